//! Translates the classes, in batches that are cached and built side by side, and indexes them.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::thread;

use dalvik_classlib_image::{ImageBuilder, TableId};
use dalvik_dex::write::write_files;
use dalvik_dex::{DexFile, model};
use dalvik_dexer::ClassFile;

use crate::Result;
use crate::cache::{Blobs, Cache, Key};
use crate::jmod::{File, Module, homes_of_packages};
use crate::merge::merge;
use crate::overlay::Overlay;
use crate::selection::BASE;

/// Of class files. A batch of this size mostly fits one DEX file; the writer splits it if not.
const BATCH_BYTES: usize = 8 << 20;

/// What hello world loads. `bench/list-start-up` writes the list; a stale one costs only memory.
const START_UP: &str = include_str!("start-up-classes.txt");

/// What the overlay adds to `java.*` is mostly from later Javas, and only these are loaded by most programs.
const COMMON_ADDITIONS: [&str; 3] =
    ["java/lang/LibraryPackages", "java/lang/ref/ReferenceAccess", "java/util/Sequenced"];

#[derive(Clone, Copy)]
enum Source<'a> {
    Jdk(File<'a>),
    Overlay(&'a [u8]),
}

type Batch<'a> = Vec<(&'a str, Source<'a>)>;

pub fn add(
    image: &mut ImageBuilder,
    modules: &[Module],
    overlay: &Overlay,
    cache: &Cache,
    translator: &Key,
) -> Result<()> {
    let batches = batches(modules, overlay)?;
    let translated = in_parallel(&batches, |batch| {
        cache.get_or_make(&key(batch, overlay, translator.clone()), || translate(batch, overlay))
    });
    let (mut files, mut packages) = (Vec::new(), std::collections::BTreeSet::new());
    for (number, bytes) in
        translated.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().enumerate()
    {
        let name = format!("classes{number}.dex");
        let dex = DexFile::open(bytes, name.as_str())?;
        let table = if number < 2 { TableId::CommonClasses } else { TableId::OtherClasses };
        for (definition, class) in dex.class_defs().enumerate() {
            let descriptor = dex.type_descriptor(class?.class)?;
            image.add_entry(table, descriptor, [number, definition]);
            packages.insert(dalvik_dex::descriptor::package(descriptor).to_vec());
        }
        image.add_file(TableId::DexFiles, &name, dex.bytes());
        files.push(dex);
    }
    packages.iter().for_each(|package| image.add_entry(TableId::ClassPackages, package, [0, 0]));
    crate::known::check(&files)
}

/// So that starting up touches few pages, the first batch has what every program loads, and the second what most do:
/// the classes that the JDK lists for its own archive, and most of what the overlay adds to `java.base`.
fn batches<'a>(modules: &'a [Module], overlay: &'a Overlay) -> Result<Vec<Batch<'a>>> {
    let classes: Vec<File> = modules.iter().flat_map(Module::classes).collect();
    let names: HashSet<&str> = classes.iter().map(|class| class.name).collect();
    if let Some(target) = overlay.patches.keys().find(|target| !names.contains(target.as_str())) {
        return Err(format!("the overlay has {target}_, but the JDK has no {target}").into());
    }
    if let Some(name) = overlay.additions.keys().find(|name| names.contains(name.as_str())) {
        return Err(
            format!("the overlay adds {name}, which the JDK has: name it {name}_ to change it").into()
        );
    }
    let list = modules[0].file("lib/classlist").map(File::read).transpose()?.unwrap_or_default();
    let ranks: HashMap<&str, usize> = str::from_utf8(&list)?.lines().zip(0..).collect();
    let (mut common, others): (Vec<File>, Vec<File>) =
        classes.iter().partition(|class| ranks.contains_key(class.name));
    common.sort_by_key(|class| ranks[class.name]);

    let from_jdk = |class: File<'a>| (class.name, Source::Jdk(class));
    let added = overlay.additions.iter().map(|(name, class)| (name.as_str(), Source::Overlay(class)));
    let homes = homes_of_packages(modules);
    let home = |name: &str| homes.get(name.rsplit_once('/')?.0).copied();
    let (added_common, added_elsewhere): (Batch, Batch) = added
        .partition(|(name, _)| is_common_addition(name) && home(name).is_none_or(|module| module == BASE));
    let mut batches: Vec<Batch> = vec![common.into_iter().map(from_jdk).chain(added_common).collect()];
    let mut total = 0;
    for class in others {
        batches.resize(2 + total / BATCH_BYTES, Vec::new());
        batches[1 + total / BATCH_BYTES].push(from_jdk(class));
        total += class.size();
    }
    batches.push(added_elsewhere);
    let start_up: HashSet<&str> = START_UP.lines().collect();
    let first = batches
        .iter_mut()
        .flat_map(|batch| batch.extract_if(.., |(name, _)| start_up.contains(name)))
        .collect();
    batches.insert(0, first);
    Ok(batches)
}

fn is_common_addition(name: &str) -> bool {
    !name.starts_with("java/") || COMMON_ADDITIONS.iter().any(|common| name.starts_with(common))
}

fn key(batch: &Batch, overlay: &Overlay, mut key: Key) -> Key {
    for &(name, source) in batch {
        key.add(name);
        match source {
            Source::Jdk(class) => key.add(class.fingerprint()),
            Source::Overlay(class) => key.add(class),
        }
        overlay.patches.get(name).into_iter().for_each(|patch| key.add(patch));
    }
    key
}

fn translate(batch: &Batch, overlay: &Overlay) -> Result<Blobs> {
    let mut classes = Vec::new();
    for &(name, source) in batch {
        classes.extend(lower(name, source, overlay).map_err(|cause| format!("{name}: {cause}"))?);
    }
    Ok(write_files(&classes)?)
}

fn lower(name: &str, source: Source, overlay: &Overlay) -> Result<Vec<model::Class>> {
    let mut class = match source {
        Source::Jdk(file) => ClassFile::parse(&file.read()?)?,
        Source::Overlay(class) => overlay.parse(class)?,
    };
    if let Some(patch) = overlay.patches.get(name) {
        merge(&mut class, overlay.parse(patch)?)
            .map_err(|cause| format!("its overlay does not fit: {cause}"))?;
    }
    class.disable_assertions();
    Ok(class.lower()?)
}

fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let take = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(take).for_each(|(item, result)| *result = Some(work(item))));
        }
    });
    results.into_iter().flatten().collect()
}

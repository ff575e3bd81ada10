//! Libraries inside the archives of a loader's class path.

use std::collections::BTreeSet;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_dex::Bytes;
use dalvik_dex::input::{Input, MAX_ENTRY_SIZE};
use dalvik_known::{self as known, Known};
use dalvik_natives::foreign;

const IN_ARCHIVE: &str = "!/";

/// The archives of a `ClassLoader`, and then those of its ancestors.
fn archives<'s>(cx: &Scope<'s>, loader: Handle<'s>) -> Vec<&'s Input> {
    let chain =
        std::iter::successors(Some(loader), |&loader| cx.object_field(loader, known::class_loader::PARENT));
    // Reflection can make a loader its own ancestor.
    let entries =
        chain.take(256).filter_map(|loader| cx.existing_loader(loader)).flat_map(|loader| loader.path());
    entries.map(|entry| &*entry.input).filter(|input| input.is_archive()).collect()
}

fn path_of(archive: &Input) -> String {
    let absolute = archive.path().and_then(|path| std::path::absolute(path).ok());
    absolute.map_or_else(|| archive.origin().to_string(), |path| path.display().to_string())
}

/// The path of an entry in the first archive that has it.
pub fn find_entry<'s>(cx: &Scope<'s>, loader: Handle<'s>, entry: &str) -> Option<String> {
    let archive = archives(cx, loader).into_iter().find(|archive| archive.locate(entry).is_some())?;
    Some([&path_of(archive), IN_ARCHIVE, entry].concat())
}

/// The archive and the entry that a path such as `a.apk!/lib/x/libb.so` stands for. An app has names of its own for its
/// APK and its splits, so any archive that has the entry will do if none has that name.
pub fn resolve<'s, 'p>(cx: &Scope<'s>, loader: Handle<'s>, path: &'p str) -> Option<(&'s Input, &'p str)> {
    let (name, entry) = path.rsplit_once(IN_ARCHIVE)?;
    let holders = archives(cx, loader).into_iter().filter(|archive| archive.locate(entry).is_some());
    holders.min_by_key(|archive| path_of(archive) != name).map(|archive| (archive, entry))
}

/// The bytes of a library, which is such an entry or a file that the program may read.
pub fn read<'s>(cx: &mut Scope<'s>, loader: Handle<'s>, path: &str) -> Throws<Bytes> {
    let read = match resolve(cx, loader, path) {
        Some((archive, entry)) => match cx.blocking(|| archive.resource(entry)) {
            Ok(resource) => {
                resource.map(|resource| resource.bytes).ok_or_else(|| format!("{path}: it is a folder"))
            }
            Err(cause) => Err(cause.to_string()),
        },
        None => foreign::read_file(cx, path.as_bytes(), MAX_ENTRY_SIZE)
            .map(Bytes::from)
            .map_err(|cause| format!("{path}: {}", foreign::describe(&cause))),
    };
    read.map_err(|cause| match cx.thread().is_unwinding() {
        true => dalvik_core::Thrown::PENDING,
        false => cx.throw_new(Known::UnsatisfiedLinkError, cause),
    })
}

/// Says which processors an archive has the library for, if it has it at all.
pub fn describe_other_abis<'s>(cx: &Scope<'s>, loader: Handle<'s>, file: &str) -> Option<String> {
    archives(cx, loader).into_iter().find_map(|archive| {
        let folders = archive.entry_names().filter_map(|name| name.strip_prefix("lib/")?.split_once('/'));
        let abis: BTreeSet<_> = folders.filter(|&(_, name)| name == file).map(|(abi, _)| abi).collect();
        let list = Vec::from_iter(abis).join(", ");
        (!list.is_empty()).then(|| {
            format!(
                "{} has {file} only for {list}, and dalvik-run runs the libraries for arm64-v8a",
                archive.origin()
            )
        })
    })
}

//! A loader's class path.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_dex::descriptor::internal_name;
use dalvik_dex::input::{Input, Packed};
use dalvik_dex::mutf8;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::dex::Provenance;
use super::{LinkError, LinkPolicy, LinkedDex, Loader, StandIns};
use crate::class::Definition;
use crate::{Class, Method, Scope, Throws, Unheld};
use dalvik_dex::read::ClassDef;

/// Of a larger archive, most is never read.
const MOST_WEIGHT_OF_FILE: u64 = 1 << 20;

/// A [`Definition`] whose file the entry has.
type Unlinked = (Unheld<LinkedDex>, ClassDef);

/// An opened file or folder in a loader.
pub struct PathEntry {
    pub input: Arc<Input>,
    dex_files: Box<[Unheld<LinkedDex>]>,
    /// The name of its class, if it is a lone class file.
    lone_class: Option<Vec<u8>>,
    translations: Mutex<Vec<Unheld<LinkedDex>>>,
    /// Translations that could not be linked, by descriptor. They are tried again, since none is ever freed.
    unlinked: Mutex<FxHashMap<Vec<u8>, Unlinked>>,
    stand_ins: OnceLock<StandIns>,
    is_element: AtomicBool,
}

impl Loader {
    /// Has each search of its class path start with `search`, a method of its object in the library, which takes a
    /// class's name and gives the class or null.
    pub fn search_elements_with(&self, search: &Method) {
        assert!(search.class().loader().is_boot(), "only the library's methods last for good");
        // SAFETY: the boot loader's group is permanent.
        self.element_search.get_or_init(|| unsafe { Unheld::new(search) });
    }
}

impl PathEntry {
    /// Whether Java decides if and when it is searched, as Android's `dexElements` do.
    pub fn is_element(&self) -> bool {
        self.is_element.load(Ordering::Relaxed)
    }

    pub fn make_element(&self) {
        self.is_element.store(true, Ordering::Relaxed);
    }

    /// Whether `class` came from here.
    pub fn defines(&self, class: &Class) -> bool {
        let holds = |all: &[Unheld<LinkedDex>], dex| all.iter().any(|each| std::ptr::eq(&**each, dex));
        class.definition().is_some_and(|Definition { dex, .. }| {
            holds(&self.dex_files, dex) || holds(&self.translations.lock(), dex)
        })
    }

    pub(super) fn stand_ins(&self, policy: &dyn LinkPolicy) -> &StandIns {
        self.stand_ins.get_or_init(|| policy.stand_ins_for(&self.input))
    }

    fn class_file(&self, name: &[u8]) -> Result<Option<Packed>, LinkError> {
        match self.input.lone_class_file() {
            Some(bytes) => Ok((self.lone_class.as_deref() == Some(name))
                .then(|| Packed::plain(bytes.clone(), self.input.origin().clone()))),
            None => self.input.packed_class_file(&mutf8::decode_lossy(name)).map_err(LinkError::format),
        }
    }
}

impl Scope<'_> {
    pub fn add_to_path(&self, loader: &Loader, input: impl Into<Arc<Input>>) -> Result<(), LinkError> {
        self.add_entry(loader, input.into(), false).map(drop)
    }

    /// The entry of `loader` for an input that another loader may have opened. A new one is an element.
    fn element_for<'a>(&self, loader: &'a Loader, input: &Arc<Input>) -> Result<&'a PathEntry, LinkError> {
        let present = loader.path().into_iter().find(|entry| Arc::ptr_eq(&entry.input, input));
        present.map_or_else(|| self.add_entry(loader, Arc::clone(input), true), Ok)
    }

    fn add_entry<'a>(
        &self,
        loader: &'a Loader,
        input: Arc<Input>,
        is_element: bool,
    ) -> Result<&'a PathEntry, LinkError> {
        let runtime = self.runtime();
        runtime.assert_owns(loader);
        let dex_files = input.dex_files().iter().map(|file| {
            runtime.link_dex(runtime.warmup.lessons_of(file, None), loader, loader.group(), Provenance::Given)
        });
        let lone_class = input.lone_class_file().and_then(|bytes| dalvik_dexer::summarize(bytes).ok());
        if let Some(path) = input.path().filter(|_| !loader.group().is_permanent()) {
            let size = path.metadata().map_or(0, |file| file.len());
            runtime.add_weight(loader.group(), size.min(MOST_WEIGHT_OF_FILE) as usize);
        }
        // SAFETY: the entry goes in the group of those files.
        let link = |dex| unsafe { Unheld::new(dex) };
        let entry = PathEntry {
            dex_files: dex_files.map(|dex| dex.map(link)).collect::<Result<_, _>>()?,
            lone_class: lone_class.map(|summary| summary.name),
            translations: Mutex::default(),
            unlinked: Mutex::default(),
            stand_ins: OnceLock::new(),
            is_element: is_element.into(),
            input: Arc::clone(&input),
        };
        loader.search_path.push(input);
        let entry = loader.group().keep(entry);
        // SAFETY: that group is the loader's own.
        loader.path.write().push(unsafe { Unheld::new(entry) });
        Ok(entry)
    }

    /// Defines the first class of this name on the loader's own class path, unless it has one already.
    pub fn load_from_path<'a>(&mut self, loader: &'a Loader, descriptor: &[u8]) -> Throws<Option<&'a Class>> {
        if let Some(class) = loader.recorded_class(descriptor) {
            return Ok(Some(class));
        }
        // An entry becomes an element only once there is a search, so with this order none is passed over.
        let others: Vec<_> = loader.path().into_iter().filter(|entry| !entry.is_element()).collect();
        if let Some(class) = self.search_elements(loader, descriptor)? {
            return Ok(Some(class));
        }
        for entry in others {
            if let Some(class) = self.define_from(loader, entry, descriptor)? {
                return Ok(Some(class));
            }
        }
        self.define_stand_in(loader, descriptor)
    }

    fn search_elements<'a>(&mut self, loader: &'a Loader, descriptor: &[u8]) -> Throws<Option<&'a Class>> {
        let Some((search, object)) = loader.element_search.get().zip(loader.object()) else {
            return Ok(None);
        };
        let dotted: Vec<u8> =
            internal_name(descriptor).iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect();
        let (name, object) = (self.new_string_from_mutf8(&dotted)?, self.root_global(object));
        let answer = self.call(search, &[object.into(), name.into()])?;
        let class = answer.object().and_then(|mirror| self.mirrored_class(mirror));
        let class = class.filter(|class| class.descriptor() == descriptor && !class.is_hidden);
        self.or_throw(class.map(|class| loader.record(class)).transpose())
    }

    /// Defines a class from one input, which need not be on the loader's class path, unless it has one already.
    pub fn load_from_input<'a>(
        &mut self,
        loader: &'a Loader,
        input: &Arc<Input>,
        descriptor: &[u8],
    ) -> Throws<Option<&'a Class>> {
        if let Some(class) = loader.recorded_class(descriptor) {
            return Ok(Some(class));
        }
        let entry = self.or_throw(self.element_for(loader, input))?;
        self.define_from(loader, entry, descriptor)
    }

    fn define_from<'a>(
        &mut self,
        loader: &'a Loader,
        entry: &'a PathEntry,
        descriptor: &[u8],
    ) -> Throws<Option<&'a Class>> {
        for dex in &entry.dex_files {
            if let Some(def) = self.or_throw(dex.file.find_class(descriptor))? {
                return self.define_named(Definition { dex, def }).map(Some);
            }
        }
        let Some(definition) = self.translation(loader, entry, descriptor)? else { return Ok(None) };
        // SAFETY: a translation is in its entry's group.
        let unlinked = (unsafe { Unheld::new(definition.dex) }, definition.def);
        let keep = |_: &_| _ = entry.unlinked.lock().insert(descriptor.to_vec(), unlinked);
        self.define_named(definition).inspect_err(keep).map(Some)
    }

    fn translation<'a>(
        &mut self,
        loader: &'a Loader,
        entry: &PathEntry,
        descriptor: &[u8],
    ) -> Throws<Option<Definition<'a>>> {
        if let Some((dex, def)) = entry.unlinked.lock().remove(descriptor) {
            // SAFETY: it is in the group of `loader`.
            return Ok(Some(Definition { dex: unsafe { dex.get() }, def }));
        }
        let name = internal_name(descriptor);
        let Some(class_file) = self.or_throw(entry.class_file(name))? else { return Ok(None) };
        // Work ahead would keep the files of a loader open after it has gone.
        let path = Some(&loader.search_path).filter(|_| loader.group().is_permanent());
        let definition = self.translate(loader, loader.group(), &class_file, path, Some(name))?;
        // SAFETY: the entry is that loader's too.
        entry.translations.lock().push(unsafe { Unheld::new(definition.dex) });
        Ok(Some(definition))
    }
}

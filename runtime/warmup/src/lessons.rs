//! What has been learned about the methods of one DEX file: which are sound, and how the hot ones behave.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_dex::DexFile;
use dalvik_dex::read::EncodedMethod;
use dalvik_dex::verify::{self, Classes};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::store::Store;
use crate::verdict::{Recorder, Silent, Verdict};
use crate::{Key, SearchPath, Shared};

pub struct Lessons {
    pub file: Arc<DexFile>,
    /// Where to look ahead for the classes that it names. Only a translation that this run made has one.
    pub(crate) path: Option<Arc<SearchPath>>,
    key: OnceLock<Key>,
    learned: OnceLock<Mutex<Learned>>,
    is_unsaved: AtomicBool,
    shared: Arc<Shared>,
}

/// By the index of the method.
#[derive(Default, Serialize, Deserialize)]
struct Learned {
    /// Those that pass whatever other classes are like, and the rest that have passed.
    sound: FxHashSet<u32>,
    verdicts: FxHashMap<u32, Verdict>,
    profiles: FxHashMap<u32, SavedProfile>,
}

/// Which counters of a method's profile were in use when it got quick code, and when it got full code: a bit for each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedProfile {
    pub quick: Option<Vec<u8>>,
    pub full: Option<Vec<u8>>,
}

impl Lessons {
    pub(crate) fn new(
        file: Arc<DexFile>,
        key: Option<Key>,
        path: Option<Arc<SearchPath>>,
        shared: &Arc<Shared>,
    ) -> Arc<Self> {
        let (key, shared) = (key.map(OnceLock::from).unwrap_or_default(), Arc::clone(shared));
        Arc::new(Self {
            file,
            path,
            key,
            learned: OnceLock::new(),
            is_unsaved: AtomicBool::new(false),
            shared,
        })
    }

    fn key(&self) -> Key {
        let file = &self.file;
        self.key.get_or_init(|| Key::of(file.bytes()).and(&file.start().to_le_bytes())).and(b"lessons")
    }

    fn learned(&self) -> &Mutex<Learned> {
        self.learned.get_or_init(|| {
            let saved = self
                .shared
                .store
                .iter()
                .filter(|store| !store.is_empty())
                .find_map(|store| store.get(self.key()));
            Mutex::new(saved.and_then(|saved| postcard::from_bytes(&saved).ok()).unwrap_or_default())
        })
    }

    fn learn(self: &Arc<Self>, change: impl FnOnce(&mut Learned)) {
        change(&mut self.learned().lock());
        if self.shared.store.is_some() && !self.is_unsaved.swap(true, Ordering::AcqRel) {
            let mut unsaved = self.shared.unsaved.lock();
            if unsaved.len() == unsaved.capacity() {
                unsaved.retain(|lessons| lessons.strong_count() != 0);
                let live = unsaved.len();
                unsaved.reserve(live);
            }
            unsaved.push(Arc::downgrade(self));
        }
    }

    pub(crate) fn save_in(&self, store: &Store) {
        self.is_unsaved.store(false, Ordering::Release);
        let bytes = postcard::to_stdvec(&*self.learned().lock()).expect("these types all have a length");
        store.replace(self.key(), bytes.into());
    }

    /// Runs `verify` on `classes`, unless the method is known to pass with the answers that they give. They must go by
    /// Android's rules.
    pub fn verify<E>(
        self: &Arc<Self>,
        method: u32,
        classes: &dyn Classes,
        verify: impl FnOnce(&dyn Classes) -> Result<(), E>,
    ) -> Result<(), E> {
        let learned = self.learned().lock();
        let (is_sound, known) = (learned.sound.contains(&method), learned.verdicts.get(&method).cloned());
        // Asking loads classes.
        drop(learned);
        if is_sound || known.is_some_and(|verdict| verdict.holds(classes)) {
            return Ok(());
        }
        if self.shared.store.is_none() {
            return verify(classes);
        }
        let recorder = Recorder { classes, verdict: Default::default() };
        verify(&recorder)?;
        self.learn(|learned| match recorder.verdict.into_inner() {
            verdict if verdict.is_unconditional() => _ = learned.sound.insert(method),
            verdict => _ = learned.verdicts.insert(method, verdict),
        });
        Ok(())
    }

    /// Notes that the method passes, if that depends on no other class.
    pub(crate) fn verify_ahead(self: &Arc<Self>, method: &EncodedMethod) {
        let silent = Silent::default();
        if method.code_offset.is_some()
            && !self.learned().lock().sound.contains(&method.index)
            && verify::method(&self.file, method, &silent).is_ok()
            && !silent.was_asked.get()
        {
            self.learn(|learned| _ = learned.sound.insert(method.index));
        }
    }

    pub fn profile(&self, method: u32) -> Option<SavedProfile> {
        self.shared.store.as_ref().filter(|store| !store.is_empty())?;
        self.learned().lock().profiles.get(&method).cloned()
    }

    pub fn has_profile(&self, method: u32) -> bool {
        self.shared.store.as_ref().is_some_and(|store| !store.is_empty())
            && self.learned().lock().profiles.contains_key(&method)
    }

    pub fn change_profile(self: &Arc<Self>, method: u32, change: impl FnOnce(&mut SavedProfile)) {
        if self.shared.store.is_some() {
            self.learn(|learned| change(learned.profiles.entry(method).or_default()));
        }
    }
}

//! Spares a starting program the work that an idle core can do ahead, or that an earlier run has done.
//!
//! All of that work is a pure function of some bytes, and is found by their hash. So a wrong guess, a stale file or a
//! lost one costs only time.

#![forbid(unsafe_code)]

mod ahead;
mod key;
mod lessons;
mod pack;
mod store;
mod translation;
mod verdict;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use ahead::Ahead;
pub use ahead::SearchPath;
use dalvik_dex::DexFile;
use dalvik_dex::input::Packed;
pub use key::Key;
pub use lessons::{Lessons, SavedProfile};
use parking_lot::Mutex;
use store::Store;
pub use translation::{Translation, TranslationError};

/// Where a program's runs leave what they have learned.
#[derive(Clone, Debug)]
pub struct CachePlace {
    pub folder: PathBuf,
    /// Tells the program, and the VM's build, from others. It only chooses a file.
    pub program: Key,
}

/// What one VM has of both.
pub struct Warmup {
    shared: Arc<Shared>,
    ahead: Ahead,
}

/// What the lessons and the threads that work ahead have of it.
struct Shared {
    store: Option<Store>,
    /// The lessons that have grown since they were saved.
    unsaved: Mutex<Vec<std::sync::Weak<Lessons>>>,
}

impl Warmup {
    pub fn new(cache: Option<CachePlace>) -> Self {
        let shared = Arc::new(Shared { store: cache.map(Store::open), unsaved: Mutex::default() });
        Self { ahead: Ahead::new(Arc::clone(&shared)), shared }
    }

    pub fn has_cache(&self) -> bool {
        self.shared.store.is_some()
    }

    /// The DEX for a class file. Idle cores go on to the classes that it names, if it was found on `path`.
    pub fn translate(
        &self,
        class_file: &Packed,
        path: Option<&Arc<SearchPath>>,
    ) -> Result<Translation, TranslationError> {
        let (key, store) = (Key::of_class_file(class_file), self.shared.store.as_ref());
        if let Some(kept) = store.and_then(|store| store.get(key)) {
            return Translation::open(kept, key, class_file.origin(), None, &self.shared);
        }
        let made = self.ahead.claim(key, class_file).map_or_else(|| translation::make(class_file), Ok)?;
        let translation = Translation::open(made.clone(), key, class_file.origin(), path, &self.shared)?;
        if path.is_some() {
            self.ahead.expect_neighbours(&translation.lessons);
        }
        store.inspect(|store| store.put(key, made));
        Ok(translation)
    }

    /// The lessons of a DEX file that was given as such. Its bytes are hashed only if there is no `key`.
    pub fn lessons_of(&self, file: &Arc<DexFile>, key: Option<Key>) -> Arc<Lessons> {
        Lessons::new(Arc::clone(file), key, None, &self.shared)
    }

    /// The method with this code is about to run for the first time.
    pub fn expect_operands(&self, lessons: &Arc<Lessons>, code_offset: u32) {
        if lessons.path.is_some() {
            self.ahead.expect_operands(lessons, code_offset);
        }
    }

    /// Writes all that is new to the cache. One that cannot be written stays as it is.
    pub fn save(&self) {
        let Some(store) = &self.shared.store else { return };
        let unsaved = std::mem::take(&mut *self.shared.unsaved.lock());
        unsaved.iter().filter_map(std::sync::Weak::upgrade).for_each(|lessons| lessons.save_in(store));
        store.flush();
    }

    /// Ends the threads that work ahead, and waits for them.
    pub fn stop(&self) {
        self.ahead.stop();
    }
}

impl Drop for Warmup {
    fn drop(&mut self) {
        self.stop();
    }
}

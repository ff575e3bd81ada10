//! Answers that are kept for the whole scan.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Cache<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    /// `find` may ask for other keys.
    pub fn get(&self, key: &K, find: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.borrow().get(key) {
            return known.clone();
        }
        let found = find();
        self.0.borrow_mut().insert(key.clone(), found.clone());
        found
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    /// While `find` runs, a question that comes back to this key is answered with `meanwhile`.
    pub fn get_or_meanwhile(&self, key: &K, meanwhile: impl FnOnce() -> V, find: impl FnOnce() -> V) -> V {
        self.get(key, || {
            self.0.borrow_mut().insert(key.clone(), meanwhile());
            find()
        })
    }
}

//! Typed indices, and the dense side tables and sets that they key.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// A small copyable index into an arena.
pub trait Entity: Copy + Eq {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! entity {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl Entity for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}{}", $prefix, self.index())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

entity!(
    /// An instruction and its result; also a constant, a frame state or a removed object.
    Value, "v"
);
entity!(
    /// A basic block.
    Block, "b"
);
entity!(
    /// A natural loop of a [`super::Cfg`].
    LoopId, "loop"
);

/// A side table with a default for every key. It grows when it is written past its end.
#[derive(Clone, Debug)]
pub struct EntityMap<K, V> {
    entries: Vec<V>,
    default: V,
    key: PhantomData<K>,
}

impl<K: Entity, V: Clone> EntityMap<K, V> {
    pub fn filled(capacity: usize, default: V) -> Self {
        Self { entries: vec![default.clone(); capacity], default, key: PhantomData }
    }
}

impl<K: Entity, V: Clone + Default> EntityMap<K, V> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self::filled(capacity, V::default())
    }
}

impl<K: Entity, V: Clone + Default> Default for EntityMap<K, V> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<K: Entity, V> Index<K> for EntityMap<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.entries.get(key.index()).unwrap_or(&self.default)
    }
}

impl<K: Entity, V: Clone> IndexMut<K> for EntityMap<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        if key.index() >= self.entries.len() {
            self.entries.resize(key.index() + 1, self.default.clone());
        }
        &mut self.entries[key.index()]
    }
}

/// A set of indices, one bit each.
#[derive(Clone, Debug)]
pub struct BitSet<K> {
    words: Vec<u64>,
    key: PhantomData<K>,
}

impl<K> Default for BitSet<K> {
    fn default() -> Self {
        Self { words: Vec::new(), key: PhantomData }
    }
}

impl<K: Entity> BitSet<K> {
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.words.get(key.index() / 64).is_some_and(|word| word >> (key.index() % 64) & 1 != 0)
    }

    /// Returns whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> bool {
        let (word, bit) = (key.index() / 64, 1 << (key.index() % 64));
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        let is_new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        is_new
    }

    #[inline]
    pub fn remove(&mut self, key: K) {
        if let Some(word) = self.words.get_mut(key.index() / 64) {
            *word &= !(1 << (key.index() % 64));
        }
    }
}

impl<K: Entity> FromIterator<K> for BitSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::default();
        for key in keys {
            set.insert(key);
        }
        set
    }
}

/// A first-in, first-out queue that holds each key at most once.
#[derive(Clone, Debug)]
pub struct WorkSet<K> {
    queue: std::collections::VecDeque<K>,
    queued: BitSet<K>,
}

impl<K> Default for WorkSet<K> {
    fn default() -> Self {
        Self { queue: Default::default(), queued: BitSet::default() }
    }
}

impl<K: Entity> WorkSet<K> {
    #[inline]
    pub fn push(&mut self, key: K) {
        if self.queued.insert(key) {
            self.queue.push_back(key);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<K> {
        self.queue.pop_front().inspect(|&key| self.queued.remove(key))
    }
}

impl<K: Entity> Extend<K> for WorkSet<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, keys: I) {
        keys.into_iter().for_each(|key| self.push(key));
    }
}

impl<K: Entity> FromIterator<K> for WorkSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::default();
        set.extend(keys);
        set
    }
}

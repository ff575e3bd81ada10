//! A map for walks of the dominator tree, whose entries hold only below the block that made them.

use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::ir::{Block, Cfg};

/// The walk is in preorder, so an entry that is out of scope once is so for good, and is dropped when met.
pub struct Scoped<'a, K, V> {
    cfg: &'a Cfg,
    stacks: FxHashMap<K, SmallVec<[(Block, V); 1]>>,
}

impl<'a, K: Eq + Hash, V: Copy> Scoped<'a, K, V> {
    pub fn with_capacity(cfg: &'a Cfg, capacity: usize) -> Self {
        Self { cfg, stacks: FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher) }
    }

    pub fn get(&mut self, block: Block, key: &K) -> Option<V> {
        top(self.cfg, block, self.stacks.get_mut(key)?)
    }

    /// Hides any entry that a dominator has made.
    pub fn set(&mut self, block: Block, key: K, value: V) {
        let stack = self.stacks.entry(key).or_default();
        top(self.cfg, block, stack);
        stack.push((block, value));
    }

    pub fn get_or_set(&mut self, block: Block, key: K, value: V) -> V {
        let stack = self.stacks.entry(key).or_default();
        top(self.cfg, block, stack).unwrap_or_else(|| {
            stack.push((block, value));
            value
        })
    }
}

fn top<V: Copy>(cfg: &Cfg, block: Block, stack: &mut SmallVec<[(Block, V); 1]>) -> Option<V> {
    while !cfg.dominates(stack.last()?.0, block) {
        stack.pop();
    }
    stack.last().map(|&(_, value)| value)
}

//! What memory is known to hold at one place in the code.

use smallvec::SmallVec;

use crate::ir::{Access, Graph, Memory, Value};
use crate::opt::aliasing::{Location, is_disturbed_by};

/// Forgetting the oldest entries beyond this many keeps the pass linear.
const MOST_ENTRIES: usize = 48;
const MOST_FRESH_OBJECTS: usize = 8;

#[derive(Clone, Copy)]
pub struct Entry {
    pub location: Location,
    pub access: Access,
    /// What a load would give.
    pub value: Value,
}

/// A new object that only its allocation's result refers to, so nothing else can read or write it.
#[derive(Clone)]
struct Fresh {
    object: Value,
    /// All else of it is still zero.
    written: SmallVec<[Memory; 4]>,
}

#[derive(Clone, Default)]
pub struct Contents {
    pub entries: Vec<Entry>,
    fresh: Vec<Fresh>,
}

impl Contents {
    pub fn get(&self, location: Location) -> Option<Entry> {
        self.entries.iter().rev().find(|entry| entry.location == location).copied()
    }

    pub fn is_still_zero(&self, location: Location) -> bool {
        self.fresh(location.object).is_some_and(|fresh| !fresh.written.contains(&location.memory))
    }

    pub fn add(&mut self, entry: Entry) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.remove(0);
        }
        self.entries.push(entry);
    }

    /// Forgets what a store here may change.
    pub fn overwrite(&mut self, graph: &Graph, location: Location) {
        let Self { entries, fresh } = self;
        let is_fresh = |object| fresh.iter().any(|fresh| fresh.object == object);
        entries.retain(|&Entry { location: other, .. }| {
            !other.may_alias(graph, location)
                || other.object != location.object && (is_fresh(other.object) || is_fresh(location.object))
        });
        if let Some(fresh) = fresh.iter_mut().find(|fresh| fresh.object == location.object) {
            fresh.note(location.memory);
        }
    }

    /// Forgets what may change when something that has no fresh object writes `written`.
    pub fn disturb(&mut self, written: Memory) {
        let Self { entries, fresh } = self;
        entries.retain(|entry| {
            !is_disturbed_by(entry.access, written)
                || fresh.iter().any(|it| it.object == entry.location.object)
        });
    }

    pub fn allocate(&mut self, object: Value) {
        if self.fresh.len() == MOST_FRESH_OBJECTS {
            self.fresh.remove(0);
        }
        self.fresh.push(Fresh { object, written: SmallVec::new() });
    }

    pub fn has_fresh_objects(&self) -> bool {
        !self.fresh.is_empty()
    }

    pub fn escape(&mut self, object: Value) {
        self.fresh.retain(|fresh| fresh.object != object);
    }

    pub fn escape_all(&mut self) {
        self.fresh.clear();
    }

    /// Keeps the objects fresh that are so on another path too.
    pub fn merge_fresh_objects(&mut self, other: &Self) {
        self.fresh.retain_mut(|fresh| {
            let same = other.fresh(fresh.object);
            same.inspect(|same| same.written.iter().for_each(|&memory| fresh.note(memory))).is_some()
        });
    }

    fn fresh(&self, object: Value) -> Option<&Fresh> {
        self.fresh.iter().find(|fresh| fresh.object == object)
    }
}

impl Fresh {
    fn note(&mut self, memory: Memory) {
        if !self.written.contains(&memory) {
            self.written.push(memory);
        }
    }
}

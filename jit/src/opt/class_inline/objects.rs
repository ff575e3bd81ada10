//! The objects that are being followed, and what each is at one point of the walk.

use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_abi::{ClassWord, Storage};
use smallvec::SmallVec;

use crate::ir::{Access, Op, Place, Value};

/// An index into the walk's objects. Where objects meet in a phi, the first goes on to stand for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectIndex(pub usize);

pub struct Object {
    /// What would allocate it.
    pub op: Op,
    pub class: ClassWord,
    /// Its fields that are ever written, or its elements.
    pub slots: SmallVec<[Access; 4]>,
    /// The allocations that it stands for, its own first.
    pub sources: SmallVec<[Value; 1]>,
    /// The allocations, phis and loads that are this object.
    pub names: SmallVec<[Value; 2]>,
}

impl Object {
    pub fn is_box(&self) -> bool {
        matches!(self.op, Op::Call(_))
    }

    pub fn length(&self) -> Option<u32> {
        matches!(self.op, Op::NewArray { .. }).then_some(self.slots.len() as u32)
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.op == other.op && self.slots.len() == other.slots.len()
    }

    pub fn layout(&self, slot: usize) -> (u32, Storage) {
        let Access { place, storage, .. } = self.slots[slot];
        match place {
            Place::Field { offset, .. } => (offset, storage),
            _ => (ARRAY_DATA_OFFSET + slot as u32 * storage.size(), storage),
        }
    }
}

/// What a slot or an instruction's input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Value(Value),
    Object(ObjectIndex),
}

#[derive(Clone, Debug)]
pub struct Virtual {
    pub slots: SmallVec<[Content; 4]>,
    pub locks: u32,
}

#[derive(Clone, Debug)]
pub enum Status {
    Virtual(Virtual),
    /// It has been allocated, and is this value.
    Real(Value),
}

/// The objects at one point.
#[derive(Clone, Debug, Default)]
pub struct Heap {
    /// In order of index.
    objects: Vec<(ObjectIndex, Status)>,
    /// A frame state since which nothing has happened that another thread or a second run could tell.
    /// The interpreter can start again from it, so it will do for an allocation that was not here before.
    pub restart: Option<Value>,
    /// The restart state at each branch since then, for the merge that closes it to fall back on.
    pub restarts_at_branches: SmallVec<[Value; 4]>,
}

impl Heap {
    pub fn note_branch(&mut self) {
        /// The list is copied at each branch, so a long run of them must not make it grow.
        const MOST_REMEMBERED: usize = 32;
        if self.restart != self.restarts_at_branches.last().copied() {
            if self.restarts_at_branches.len() == MOST_REMEMBERED {
                self.restarts_at_branches.clear();
            }
            self.restarts_at_branches.extend(self.restart);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn indices(&self) -> impl Iterator<Item = ObjectIndex> + '_ {
        self.objects.iter().map(|&(index, _)| index)
    }

    fn find(&self, index: ObjectIndex) -> Result<usize, usize> {
        self.objects.binary_search_by_key(&index, |&(index, _)| index)
    }

    pub fn contains(&self, index: ObjectIndex) -> bool {
        self.find(index).is_ok()
    }

    pub fn status(&self, index: ObjectIndex) -> &Status {
        &self.objects[self.find(index).expect("a live object is in the heap")].1
    }

    pub fn set(&mut self, index: ObjectIndex, status: Status) {
        match self.find(index) {
            Ok(position) => self.objects[position].1 = status,
            Err(position) => self.objects.insert(position, (index, status)),
        }
    }

    /// The content, with an object that has been allocated as its value.
    pub fn settle(&self, content: Content) -> Content {
        match content {
            Content::Object(index) if let Status::Real(value) = self.status(index) => Content::Value(*value),
            _ => content,
        }
    }

    pub fn virtual_state(&self, index: ObjectIndex) -> &Virtual {
        match self.status(index) {
            Status::Virtual(state) => state,
            Status::Real(value) => unreachable!("{value} has been allocated"),
        }
    }

    pub fn virtual_state_mut(&mut self, index: ObjectIndex) -> &mut Virtual {
        let position = self.find(index).expect("a live object is in the heap");
        match &mut self.objects[position].1 {
            Status::Virtual(state) => state,
            Status::Real(value) => unreachable!("{value} has been allocated"),
        }
    }

    /// These objects, if they are virtual, and the virtual objects that they reach.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Content>) -> SmallVec<[ObjectIndex; 4]> {
        let (mut found, mut work) = (SmallVec::new(), roots.into_iter().collect::<SmallVec<[_; 8]>>());
        while let Some(content) = work.pop() {
            if let Content::Object(index) = self.settle(content)
                && !found.contains(&index)
            {
                found.push(index);
                work.extend_from_slice(&self.virtual_state(index).slots);
            }
        }
        found
    }
}

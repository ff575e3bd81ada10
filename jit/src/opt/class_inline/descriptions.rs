//! Rewrites frame states to describe the objects that have not been allocated.

use smallvec::SmallVec;

use super::objects::{Content, Heap, Object, ObjectIndex};
use crate::ir::{BitSet, Constant, EntityMap, Graph, Op, RemovedShape, Type, Value, Values};

/// What has been described, for later states to share. Most of a state is its callers' frames.
#[derive(Default)]
pub struct Descriptions {
    objects: SmallVec<[(ObjectIndex, Value); 4]>,
    /// For a frame or an object that an earlier round removed: its copy, and the era in which that was made.
    copies: EntityMap<Value, Option<(Value, u32)>>,
    era: u32,
    /// The frames and removed objects that name no object, and so need no copy in any era.
    plain: BitSet<Value>,
}

impl Descriptions {
    /// An object has changed, or the walk has gone to another path.
    pub fn forget(&mut self) {
        self.objects.clear();
        self.era += 1;
    }

    fn copy_of(&self, original: Value) -> Option<Value> {
        let copy = || self.copies[original].filter(|&(_, era)| era == self.era).map(|(copy, _)| copy);
        self.plain.contains(original).then_some(original).or_else(copy)
    }
}

/// Whether a new object's slot holds this already.
pub fn is_zero(graph: &Graph, value: Value) -> bool {
    graph.as_constant(value).and_then(Constant::bits) == Some(0)
}

pub struct Describer<'a> {
    pub graph: &'a mut Graph,
    pub heap: &'a Heap,
    pub objects: &'a [Object],
    pub aliases: &'a EntityMap<Value, Option<ObjectIndex>>,
    pub known: &'a mut Descriptions,
}

impl Describer<'_> {
    /// A state like this one, with objects in the place of their names.
    pub fn state(&mut self, state: Value) -> Value {
        if let Some(copy) = self.known.copy_of(state) {
            return copy;
        }
        let caller = self.graph.state(state).map(|caller| self.state(caller));
        let mut values = Values::from_slice(self.graph.inputs(state));
        values.iter_mut().for_each(|value| *value = self.value(*value));
        if caller == self.graph.state(state) && values[..] == *self.graph.inputs(state) {
            self.known.plain.insert(state);
            return state;
        }
        let copy = self.graph.create(self.graph.op(state), Type::Void, &values, caller);
        self.known.copies[state] = Some((copy, self.known.era));
        copy
    }

    fn value(&mut self, value: Value) -> Value {
        match (self.aliases[value], self.graph.op(value)) {
            (Some(index), _) => self.content(Content::Object(index)),
            (None, Op::Removed(_)) => {
                self.known.copy_of(value).unwrap_or_else(|| self.removed_earlier(value))
            }
            (None, _) => value,
        }
    }

    /// It is copied before its fields, since they can form cycles.
    fn removed_earlier(&mut self, object: Value) -> Value {
        let mut has_names = false;
        self.graph.visit_state_values(object, |value| has_names |= self.aliases[value].is_some());
        if !has_names {
            self.known.plain.insert(object);
            return object;
        }
        let copy = self.graph.create(self.graph.op(object), Type::Reference, &[], None);
        self.known.copies[object] = Some((copy, self.known.era));
        for field in Values::from_slice(self.graph.inputs(object)) {
            let field = self.value(field);
            self.graph.push_input(copy, field);
        }
        copy
    }

    fn content(&mut self, content: Content) -> Value {
        let index = match self.heap.settle(content) {
            Content::Value(value) => return self.graph.origin(value),
            Content::Object(index) => index,
        };
        if let Some(&(_, removed)) = self.known.objects.iter().find(|(known, _)| *known == index) {
            return removed;
        }
        let (object, state) = (&self.objects[index.0], self.heap.virtual_state(index));
        let is_default = |content| matches!(content, Content::Value(value) if is_zero(self.graph, value));
        let slots: SmallVec<[usize; 8]> = (0..state.slots.len())
            .filter(|&slot| object.is_box() || !is_default(state.slots[slot]))
            .collect();
        let shape = RemovedShape {
            class: object.class,
            length: object.length(),
            fields: slots.iter().map(|&slot| object.layout(slot)).collect(),
            lock_count: state.locks,
            is_cached_box: object.is_box(),
        };
        let removed = self.graph.add_removed(shape, &[]);
        self.known.objects.push((index, removed));
        for slot in slots {
            let field = self.content(state.slots[slot]);
            self.graph.push_input(removed, field);
        }
        removed
    }
}

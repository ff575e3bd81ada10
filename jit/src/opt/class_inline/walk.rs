//! One attempt's walk over the blocks; how it allocates an object after all, and describes one in a state.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Setbacks;
use super::candidates::Candidates;
use super::liveness::Liveness;
use super::objects::{Content, Heap, Object, ObjectIndex, Status};
use crate::ir::*;
use crate::{Context, Program};

pub struct Walk<'a> {
    pub graph: &'a mut Graph,
    pub program: &'a dyn Program,
    pub candidates: &'a Candidates,
    pub liveness: &'a mut Liveness,
    pub setbacks: &'a mut Setbacks,
    pub objects: Vec<Object>,
    /// The object that each name, or refinement of one, stands for. These all go at the end.
    aliases: EntityMap<Value, Option<ObjectIndex>>,
    aliased: Vec<Value>,
    /// How states describe objects, for as long as no object changes.
    pub descriptions: SmallVec<[(ObjectIndex, Value); 4]>,
    /// The allocations whose objects have been allocated somewhere.
    escaped: Vec<Value>,
}

/// Rewrites the graph, which is of use only if there was no new setback. Returns the allocations that escape.
pub fn walk(
    graph: &mut Graph,
    cx: &Context,
    candidates: &Candidates,
    liveness: &mut Liveness,
    setbacks: &mut Setbacks,
) -> Vec<Value> {
    let (cfg, aliases) = (graph.cfg(), EntityMap::with_capacity(graph.value_count()));
    let (objects, aliased, descriptions, escaped) = Default::default();
    let mut walk = Walk {
        graph,
        program: cx.program,
        candidates,
        liveness,
        setbacks,
        objects,
        aliases,
        aliased,
        descriptions,
        escaped,
    };
    let mut at_end: EntityMap<Block, Heap> = EntityMap::with_capacity(walk.graph.block_count());
    let mut loops = FxHashMap::default();
    for &block in cfg.order() {
        let predecessors = walk.graph.predecessors(block);
        let mut heap = match *predecessors {
            [] => Heap::default(),
            _ if cfg.loop_headed_by(block).is_some() => {
                let entry = *predecessors
                    .iter()
                    .find(|&&from| cfg.rank(from) < cfg.rank(block))
                    .expect("a loop is entered");
                let (heap, header) = walk.enter_loop(entry, block, std::mem::take(&mut at_end[entry]));
                loops.insert(block, header);
                heap
            }
            [from] if walk.graph.successors(from).len() > 1 => {
                let mut heap = at_end[from].clone();
                heap.note_branch();
                walk.drop_lone_phis(block, heap)
            }
            _ => {
                let heaps = predecessors.iter().map(|&from| std::mem::take(&mut at_end[from])).collect();
                walk.merge(block, heaps)
            }
        };
        walk.descriptions.clear();
        for value in walk.graph.body(block).collect::<SmallVec<[_; 32]>>() {
            walk.instruction(&mut heap, value);
        }
        match walk.graph.successors(block) {
            [successor] if let Some(header) = loops.get(successor) => walk.close_loop(block, header, heap),
            _ => at_end[block] = heap,
        }
    }
    for phi in loops.values().flat_map(|header| header.phis()) {
        walk.graph.set_op(phi, Op::Phi);
    }
    walk.aliased.iter().for_each(|&value| walk.graph.remove(value));
    walk.escaped
}

impl Walk<'_> {
    /// A branch's successor may be left with phis of one input.
    fn drop_lone_phis(&mut self, block: Block, heap: Heap) -> Heap {
        if self.graph.phis(block).next().is_some() { self.merge(block, vec![heap]) } else { heap }
    }

    pub fn object(&self, index: ObjectIndex) -> &Object {
        &self.objects[index.0]
    }

    pub fn alias(&mut self, value: Value, index: ObjectIndex) {
        self.aliases[value] = Some(index);
        self.aliased.push(value);
        if !self.graph.op(value).is_refinement() {
            self.objects[index.0].names.push(value);
        }
    }

    /// What an input is here: a virtual object, or else a value.
    pub fn content(&self, heap: &Heap, value: Value) -> Content {
        self.aliases[value].map_or(Content::Value(value), |index| heap.settle(Content::Object(index)))
    }

    pub fn keep(&mut self, index: ObjectIndex, reason: &'static str) {
        self.setbacks.kept.extend(self.objects[index.0].sources.iter().map(|&source| (source, reason)));
    }

    /// The content as a value. A virtual object is allocated at `at`, with all that it reaches.
    pub fn realize(&mut self, heap: &mut Heap, content: Content, at: At) -> Value {
        let index = match heap.settle(content) {
            Content::Value(value) => return value,
            Content::Object(index) => index,
        };
        let group = heap.reachable([content]);
        let states: SmallVec<[_; 4]> =
            group.iter().map(|&member| heap.virtual_state(member).clone()).collect();
        for (&member, state) in group.iter().zip(&states) {
            let allocation = self.allocate(member, state.locks, heap.restart, at);
            heap.set(member, Status::Real(allocation));
        }
        for (&member, state) in group.iter().zip(states) {
            let object = self.realize(heap, Content::Object(member), at);
            for (slot, content) in state.slots.into_iter().enumerate() {
                let value = self.realize(heap, content, at);
                if !is_zero(self.graph, value) {
                    let access = Access { semantics: Semantics::Plain, ..self.object(member).slots[slot] };
                    let index = (access.place == Place::Element).then(|| self.graph.int(slot as i32));
                    let inputs: Values = [object].into_iter().chain(index).chain([value]).collect();
                    self.graph.insert(at, Op::Store(access), Type::Void, &inputs);
                }
            }
        }
        self.descriptions.clear();
        self.realize(heap, Content::Object(index), at)
    }

    fn allocate(&mut self, index: ObjectIndex, locks: u32, restart: Option<Value>, at: At) -> Value {
        let object = &self.objects[index.0];
        self.escaped.extend_from_slice(&object.sources);
        let obstacle = match restart {
            _ if object.is_box() => "it is a box that escapes",
            _ if locks > 0 => "it escapes while it is locked",
            None => "it escapes where there is no frame state",
            Some(state) => {
                let length = object.length().map(|length| self.graph.int(length as i32));
                return self.graph.insert_with_state(
                    at,
                    object.op,
                    Type::Reference,
                    length.as_slice(),
                    state,
                );
            }
        };
        self.keep(index, obstacle);
        self.graph.constant(Constant::Null)
    }

    /// A state like this one, with objects in the place of their names.
    pub fn describe_in(&mut self, heap: &Heap, state: Value) -> Value {
        let mut has_names = false;
        if !heap.is_empty() {
            self.graph.visit_state_values(state, |value| has_names |= self.aliases[value].is_some());
        }
        if !has_names {
            return state;
        }
        let mut describer = Describer { heap, objects: &self.objects, known: &mut self.descriptions };
        let aliases = &self.aliases;
        self.graph.map_state(state, &mut |graph, value| match aliases[value] {
            Some(index) => describer.describe(graph, Content::Object(index)),
            None => value,
        })
    }
}

/// Whether a new object's slot holds this already.
fn is_zero(graph: &Graph, value: Value) -> bool {
    graph.as_constant(value).and_then(Constant::bits) == Some(0)
}

struct Describer<'a> {
    heap: &'a Heap,
    objects: &'a [Object],
    known: &'a mut SmallVec<[(ObjectIndex, Value); 4]>,
}

impl Describer<'_> {
    fn describe(&mut self, graph: &mut Graph, content: Content) -> Value {
        let index = match self.heap.settle(content) {
            Content::Value(value) => return graph.origin(value),
            Content::Object(index) => index,
        };
        if let Some(&(_, removed)) = self.known.iter().find(|(known, _)| *known == index) {
            return removed;
        }
        let (object, state) = (&self.objects[index.0], self.heap.virtual_state(index));
        let is_default = |content| matches!(content, Content::Value(value) if is_zero(graph, value));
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
        let removed = graph.add_removed(shape, &[]);
        self.known.push((index, removed));
        for slot in slots {
            let field = self.describe(graph, state.slots[slot]);
            graph.push_input(removed, field);
        }
        removed
    }
}

//! One attempt's walk over the blocks, and how it allocates an object after all.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Setbacks;
use super::candidates::Candidates;
use super::descriptions::{Describer, Descriptions, is_zero};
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
    pub descriptions: Descriptions,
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
        let follows = |&from: &Block| cfg.rank(from) + 1 == cfg.rank(block);
        if !walk.graph.predecessors(block).iter().all(follows) {
            walk.descriptions.forget();
        }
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
        self.descriptions.forget();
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
        if heap.is_empty() {
            return state;
        }
        let Self { graph, objects, aliases, descriptions: known, .. } = self;
        Describer { graph, heap, objects, aliases, known }.state(state)
    }
}

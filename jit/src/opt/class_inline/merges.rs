//! Objects where edges meet.
//!
//! What a live name, a phi or a slot holds on each edge is a *column*. A column stays virtual if it has a
//! virtual object of one shape on every edge, and none of those is in another column too: an object that went
//! on under two identities would not see its own changes. Any other column's objects are allocated on the edges.

use smallvec::SmallVec;

use super::objects::{Content, Heap, ObjectIndex, Status, Virtual};
use super::walk::Walk;
use crate::ir::{At, Block, Op, Value, Values};

type Column = SmallVec<[Content; 2]>;

/// What the walk assumed at a loop's header, for its back edges to bear out.
pub struct Header {
    block: Block,
    heap: Heap,
    /// The virtual objects that keep their own names.
    named: Vec<ObjectIndex>,
    /// The header's own phis of references, with the objects that they were taken to be.
    reference_phis: Vec<(Value, Content)>,
    slot_phis: Vec<Value>,
}

impl Header {
    pub fn phis(&self) -> impl Iterator<Item = Value> + '_ {
        self.slot_phis.iter().copied()
    }
}

impl Walk<'_> {
    fn named_objects(&mut self, heap: &Heap, block: Block) -> Vec<ObjectIndex> {
        let mut is_named = |index: &ObjectIndex| {
            self.objects[index.0].names.iter().any(|&name| self.liveness.is_live_in(self.graph, name, block))
        };
        heap.indices().filter(|index| is_named(index)).collect()
    }

    fn reference_phis(&self, block: Block) -> Values {
        self.graph.phis(block).filter(|&phi| self.candidates.names.contains(phi)).collect()
    }

    pub fn merge(&mut self, block: Block, mut heaps: Vec<Heap>) -> Heap {
        let mut merged = Heap::default();
        let edges: SmallVec<[Block; 2]> = self.graph.predecessors(block).into();
        let mut named = self.named_objects(&heaps[0], block);
        named.retain(|&index| heaps.iter().all(|heap| heap.contains(index)));
        let phis = self.reference_phis(block);
        let mut roots: Vec<Column> =
            named.iter().map(|&index| Column::from_elem(Content::Object(index), heaps.len())).collect();
        for &phi in &phis {
            roots.push(
                self.graph
                    .inputs(phi)
                    .iter()
                    .zip(&heaps)
                    .map(|(&input, heap)| self.content(heap, input))
                    .collect(),
            );
        }
        while self.allocate_misfits(&roots, &edges, &mut heaps) {}

        for (&index, column) in named.iter().zip(&roots) {
            if let Content::Value(value) = self.join(block, column, &heaps, &mut merged) {
                merged.set(index, Status::Real(value));
            }
        }
        for (&phi, column) in phis.iter().zip(&roots[named.len()..]) {
            match settled(column, &heaps)[..] {
                [Content::Object(index), ..] => {
                    self.join(block, column, &heaps, &mut merged);
                    self.alias(phi, index);
                }
                ref values => self.graph.set_inputs(phi, &as_values(values)),
            }
        }
        let first = &heaps[0];
        let is_common = |&(depth, state): &(usize, &Value)| {
            heaps.iter().all(|heap| heap.restarts_at_branches.get(depth) == Some(state))
        };
        merged.restarts_at_branches = first
            .restarts_at_branches
            .iter()
            .enumerate()
            .take_while(is_common)
            .map(|(_, &state)| state)
            .collect();
        let shared = first.restart.filter(|_| heaps.iter().all(|heap| heap.restart == first.restart));
        merged.restart = shared.or(merged.restarts_at_branches.last().copied());
        merged
    }

    /// Allocates the objects of the columns that cannot stay virtual. Returns whether there were any, since
    /// that may spoil columns which seemed sound.
    fn allocate_misfits(&mut self, roots: &[Column], edges: &[Block], heaps: &mut [Heap]) -> bool {
        let mut work: Vec<Column> = roots.iter().rev().cloned().collect();
        let (mut sound, mut has_allocated) = (Vec::<Column>::new(), false);
        while let Some(column) = work.pop() {
            let column = settled(&column, heaps);
            if sound.contains(&column) || column.iter().all(|content| matches!(content, Content::Value(_))) {
                continue;
            }
            let is_shared =
                sound.iter().any(|other| other.iter().zip(&column).any(|(first, second)| first == second));
            if let Some(states) = self.states_if_alike(&column, heaps).filter(|_| !is_shared) {
                work.extend(
                    (0..states[0].slots.len())
                        .map(|slot| states.iter().map(|state| state.slots[slot]).collect()),
                );
                sound.push(column);
                continue;
            }
            for ((&content, heap), &edge) in column.iter().zip(&mut *heaps).zip(edges) {
                self.realize(heap, content, At::End(edge));
            }
            has_allocated = true;
        }
        has_allocated
    }

    /// The states of a column's objects, if all are virtual, of one shape, and locked equally often.
    fn states_if_alike<'h>(
        &self,
        column: &[Content],
        heaps: &'h [Heap],
    ) -> Option<SmallVec<[&'h Virtual; 2]>> {
        let Content::Object(first) = column[0] else { return None };
        let locks = heaps[0].virtual_state(first).locks;
        let state = |(&content, heap): (&Content, &'h Heap)| match content {
            Content::Object(index) if self.object(index).has_shape_of(self.object(first)) => {
                Some(heap.virtual_state(index)).filter(|state| state.locks == locks)
            }
            _ => None,
        };
        column.iter().zip(heaps).map(state).collect()
    }

    /// What a column is after the merge: a value, or a virtual object that this adds to `merged`.
    fn join(&mut self, block: Block, column: &[Content], heaps: &[Heap], merged: &mut Heap) -> Content {
        let column = settled(column, heaps);
        let Content::Object(index) = column[0] else {
            let values = as_values(&column);
            let is_same = values.iter().all(|&value| value == values[0]);
            return Content::Value(if is_same {
                values[0]
            } else {
                self.graph.add_phi(block, self.graph.ty(values[0]), &values)
            });
        };
        if !merged.contains(index) {
            let states = self.states_if_alike(&column, heaps).expect("misfits have been allocated");
            merged.set(index, Status::Virtual(states[0].clone()));
            column.iter().for_each(|&other| self.add_sources(index, other));
            for slot in 0..states[0].slots.len() {
                let contents: Column = states.iter().map(|state| state.slots[slot]).collect();
                merged.virtual_state_mut(index).slots[slot] = self.join(block, &contents, heaps, merged);
            }
        }
        Content::Object(index)
    }

    fn add_sources(&mut self, index: ObjectIndex, other: Content) {
        let Content::Object(other) = other else { return };
        for source in self.object(other).sources.clone() {
            if !self.object(index).sources.contains(&source) {
                self.objects[index.0].sources.push(source);
            }
        }
    }

    /// Assumes that the objects stay virtual and keep their places, and gives each slot with a value a phi.
    pub fn enter_loop(&mut self, entry: Block, block: Block, mut before: Heap) -> (Heap, Header) {
        let (position, edges) =
            (self.graph.predecessor_index(entry, block), self.graph.predecessors(block).len());
        let (mut named, phis) = (self.named_objects(&before, block), self.reference_phis(block));
        let inputs: Column =
            phis.iter().map(|&phi| self.content(&before, self.graph.input(phi, position))).collect();
        let roots = || named.iter().map(|&index| Content::Object(index)).chain(inputs.iter().copied());
        for index in before.reachable(roots()) {
            if self.setbacks.needed_by_loop.contains(&(block, self.object(index).sources[0])) {
                self.realize(&mut before, Content::Object(index), At::End(entry));
            }
        }

        let (mut heap, mut slot_phis) = (Heap::default(), Vec::new());
        named.iter().for_each(|&index| heap.set(index, before.status(index).clone()));
        for index in before.reachable(roots()) {
            let mut state = before.virtual_state(index).clone();
            for content in &mut state.slots {
                if let Content::Value(value) = before.settle(*content) {
                    let phi = self.graph.insert(
                        At::Start(block),
                        Op::OpenPhi,
                        self.graph.ty(value),
                        &Values::from_elem(value, edges),
                    );
                    slot_phis.push(phi);
                    *content = Content::Value(phi);
                }
            }
            heap.set(index, Status::Virtual(state));
        }
        let reference_phis = phis.iter().zip(&inputs).map(|(&phi, &input)| match before.settle(input) {
            Content::Object(index) => {
                self.alias(phi, index);
                (phi, Content::Object(index))
            }
            Content::Value(value) => {
                self.graph.set_input(phi, position, value);
                (phi, Content::Value(phi))
            }
        });
        let reference_phis = reference_phis.collect();
        named.retain(|&index| matches!(heap.status(index), Status::Virtual(_)));
        (heap.clone(), Header { block, heap, named, reference_phis, slot_phis })
    }

    /// Pairs what the header assumed with what a back edge brings, and feeds the header's phis.
    pub fn close_loop(&mut self, latch: Block, header: &Header, mut heap: Heap) {
        let position = self.graph.predecessor_index(latch, header.block);
        let mut work: Vec<(Content, Content)> =
            header.named.iter().map(|&index| (Content::Object(index), Content::Object(index))).collect();
        work.extend(
            header
                .reference_phis
                .iter()
                .map(|&(phi, assumed)| (assumed, self.content(&heap, self.graph.input(phi, position)))),
        );
        let (mut pairs, mut failed) = (Vec::<(ObjectIndex, ObjectIndex)>::new(), Vec::new());
        while let Some((assumed, brought)) = work.pop() {
            match (assumed, heap.settle(brought)) {
                (Content::Value(phi), _) => {
                    let value = self.realize(&mut heap, brought, At::End(latch));
                    self.graph.set_input(phi, position, value);
                }
                (Content::Object(old), Content::Object(new)) if pairs.contains(&(old, new)) => {}
                (Content::Object(old), Content::Object(new)) => {
                    let (old_state, new_state) = (header.heap.virtual_state(old), heap.virtual_state(new));
                    let is_shared = pairs.iter().any(|pair| pair.0 == old || pair.1 == new);
                    if is_shared
                        || !self.object(old).has_shape_of(self.object(new))
                        || old_state.locks != new_state.locks
                    {
                        failed.push(old);
                    } else {
                        work.extend(old_state.slots.iter().copied().zip(new_state.slots.iter().copied()));
                        pairs.push((old, new));
                        self.add_sources(old, Content::Object(new));
                    }
                }
                (Content::Object(old), Content::Value(_)) => failed.push(old),
            }
        }
        // Feeding a phi may have allocated an object that had been paired.
        failed.extend(
            pairs.iter().filter(|pair| matches!(heap.status(pair.1), Status::Real(_))).map(|pair| pair.0),
        );
        self.setbacks
            .needed_by_loop
            .extend(failed.iter().map(|old| (header.block, self.objects[old.0].sources[0])));
    }
}

fn settled(column: &[Content], heaps: &[Heap]) -> Column {
    column.iter().zip(heaps).map(|(&content, heap)| heap.settle(content)).collect()
}

fn as_values(column: &[Content]) -> Values {
    let value = |&content| match content {
        Content::Value(value) => value,
        Content::Object(_) => unreachable!("misfits have been allocated"),
    };
    column.iter().map(value).collect()
}

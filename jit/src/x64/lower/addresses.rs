//! Address modes.
//!
//! A field is at `[base + reference * 8 + offset]`. An element needs the index register for its index, so the
//! array's reference is first *decoded* to an address, which is shared until the next safepoint.

use dalvik_abi::object::{ARRAY_DATA_OFFSET, ARRAY_LENGTH_OFFSET, CLASS_OFFSET, REFERENCE_SHIFT};
use smallvec::SmallVec;

use super::{Lowering, Operand};
use crate::ir::{Access, Binary, Block, LoopId, Op, Place, Value};
use crate::regalloc::{Constraint, Kind, Role, Var};
use crate::x64::asm::{Mem, Width};

/// More decoded addresses than this would not stay in registers.
const MOST_DECODED: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Address {
    /// `None` for the base of the heap.
    pub base: Option<Operand>,
    /// With how far it is shifted left.
    pub index: Option<(Operand, u8)>,
    pub offset: i32,
}

/// What holds only until objects may move.
#[derive(Clone, Debug, Default)]
pub struct SinceSafepoint {
    decoded: SmallVec<[(Value, Var); 4]>,
    /// The object that was allocated last. Stores into it need no card marks.
    pub newest: Option<Value>,
}

fn is_safepoint(op: Op) -> bool {
    op.can_throw() || matches!(op, Op::Poll | Op::CountToLimit { .. })
}

impl Lowering<'_> {
    /// The address that a load, a store or an atomic operation goes to.
    pub(super) fn address_of(&mut self, value: Value) -> Address {
        let inputs = self.graph.inputs(value);
        let access = match self.graph.op(value) {
            Op::ClassOf => return self.field(inputs[0], CLASS_OFFSET as i32),
            Op::ArrayLength => return self.field(inputs[0], ARRAY_LENGTH_OFFSET as i32),
            Op::Load(access) | Op::Store(access) | Op::Atomic(_, access) => access,
            other => unreachable!("{other:?} has no address"),
        };
        match access.place {
            Place::Field { offset, .. } => self.field(inputs[0], offset as i32),
            Place::Element => self.element(inputs[0], inputs[1], access.storage.log2_size() as u8),
            Place::Bytes => self.element(inputs[0], inputs[1], 0),
            Place::Raw => match self.immediate(inputs[1]) {
                Some(offset) => self.field(inputs[0], offset),
                None => {
                    let base = Some(self.decoded(inputs[0]));
                    Address { base, index: Some((self.register(inputs[1]), 0)), offset: 0 }
                }
            },
            Place::Absolute => Address { base: Some(self.register(inputs[0])), index: None, offset: 0 },
            Place::Metadata { offset } => match self.immediate(inputs[0]) {
                Some(word) => Address { base: None, index: None, offset: word.wrapping_add(offset as i32) },
                None => {
                    Address { base: None, index: Some((self.register(inputs[0]), 0)), offset: offset as i32 }
                }
            },
        }
    }

    pub(super) fn field(&mut self, object: Value, offset: i32) -> Address {
        Address { base: None, index: Some((self.register(object), REFERENCE_SHIFT as u8)), offset }
    }

    /// The element at `index`, among elements of `1 << shift` bytes.
    pub(super) fn element(&mut self, array: Value, index: Value, shift: u8) -> Address {
        let (index, skipped) = self.split_index(index);
        let offset = ARRAY_DATA_OFFSET as i32 + (skipped << shift);
        match index {
            None => self.field(array, offset),
            Some(index) => {
                let base = Some(self.decoded(array));
                Address { base, index: Some((self.register(index), shift)), offset }
            }
        }
    }

    /// An index as the sum of a part that is not negative, and a small constant.
    pub(super) fn split_index(&self, index: Value) -> (Option<Value>, i32) {
        let graph = self.graph;
        let small = |value| self.immediate(value).filter(|number| number.unsigned_abs() < 1 << 24);
        let sum = graph.origin(index);
        if let Some(constant) = small(index) {
            (None, constant)
        } else if graph.op(sum) == Op::Binary(Binary::Add)
            && self.is_deferred(sum)
            && let [variable, constant] = graph.operands(sum)
            && let Some(constant) = small(constant)
            && graph.range(variable).min >= 0
        {
            (Some(variable), constant)
        } else {
            (Some(index), 0)
        }
    }

    /// Whether `value` is a deferred load of its whole width.
    pub(super) fn is_foldable_load(&self, value: Value) -> bool {
        self.is_deferred(value)
            && match self.graph.op(value) {
                Op::Load(access) => access.storage.size() >= 4,
                op => matches!(op, Op::ClassOf | Op::ArrayLength),
            }
    }

    /// Makes a deferred load part of the present instruction.
    pub(super) fn fold_load(&mut self, load: Value) -> Address {
        self.absorb(load);
        self.address_of(load)
    }

    fn decoded(&mut self, object: Value) -> Operand {
        let address = self.decode(object);
        self.operand(address, Role::Use, Constraint::Register)
    }

    /// A variable with the address of `object`.
    pub(super) fn decode(&mut self, object: Value) -> Var {
        let object = self.graph.origin(object);
        if let Some(&(_, address)) = self.since_safepoint.decoded.iter().find(|known| known.0 == object) {
            return address;
        }
        let address = self.new_var(Kind::Address);
        self.interject(self.draft.origin, |this| {
            let reference = this.register(object);
            let result = this.operand(address, Role::Def, Constraint::Register);
            this.emit(move |e| e.asm.lea(Width::Qword, e.gpr(result), Mem::field(e.gpr(reference), 0)));
        });
        let decoded = &mut self.since_safepoint.decoded;
        if decoded.len() == MOST_DECODED {
            decoded.pop();
        }
        decoded.push((object, address));
        address
    }

    /// What is known on every way into `block`.
    pub(super) fn known_on_entry(&self, block: Block) -> SinceSafepoint {
        let ends = self.graph.predecessors(block).iter().filter(|&&from| self.cfg.is_reachable(from));
        let ends = ends.map(|&from| self.at_block_ends.get(self.cfg.rank(from)));
        if ends.clone().any(|end| end.is_none()) && self.quiet_loop(block).is_none() {
            return SinceSafepoint::default();
        }
        let mut ends = ends.flatten();
        let mut known = ends.next().cloned().unwrap_or_default();
        for end in ends {
            known.decoded.retain(|decoded| end.decoded.contains(decoded));
            known.newest = known.newest.filter(|_| known.newest == end.newest);
        }
        known
    }

    /// The loop that `header` starts, if it is an inner loop with no safepoint in it.
    fn quiet_loop(&self, header: Block) -> Option<LoopId> {
        self.cfg.loop_headed_by(header).filter(|&id| {
            let mut body = self.cfg.loop_blocks(id).iter().flat_map(|&block| self.graph.body(block));
            let is_latch_or_earlier = |&from: &Block| {
                self.cfg.loop_contains(id, from) || self.cfg.rank(from) < self.cfg.rank(header)
            };
            self.cfg.get_loop(id).is_innermost
                && self.graph.predecessors(header).iter().all(is_latch_or_earlier)
                && !body.any(|value| is_safepoint(self.graph.op(value)))
        })
    }

    /// On the way into a loop with no safepoint, decodes the arrays that it indexes on its likely paths.
    pub(super) fn decode_arrays_before(&mut self, block: Block, header: Block) {
        let (graph, cfg) = (self.graph, self.cfg.clone());
        if cfg.rank(header) <= cfg.rank(block) {
            return;
        }
        let Some(id) = self.quiet_loop(header) else { return };
        let mut arrays: SmallVec<[Value; MOST_DECODED]> = SmallVec::new();
        let likely =
            cfg.loop_blocks(id).iter().filter(|&&block| cfg.frequency(block) * 4.0 >= cfg.frequency(header));
        for value in likely.flat_map(|&block| graph.body(block)) {
            if let Some(array) = self.array_decoded_by(value)
                && graph.block_of(array).is_none_or(|home| !cfg.loop_contains(id, home))
                && !arrays.contains(&array)
                && arrays.len() < MOST_DECODED - 1
            {
                arrays.push(array);
            }
        }
        self.since_safepoint.decoded.retain(|known| arrays.contains(&known.0));
        for array in arrays {
            self.decode(array);
        }
    }

    fn array_decoded_by(&self, value: Value) -> Option<Value> {
        let is_indexed = |access: Access| {
            matches!(access.place, Place::Element | Place::Bytes)
                && self.immediate(self.graph.input(value, 1)).is_none()
        };
        let decodes = match self.graph.op(value) {
            Op::Load(access) => is_indexed(access),
            Op::Store(access) => is_indexed(access) && access.storage != dalvik_abi::Storage::Reference,
            _ => false,
        };
        decodes.then(|| self.graph.origin(self.graph.input(value, 0)))
    }
}

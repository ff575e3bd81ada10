//! Address modes.
//!
//! A field is at `[base + reference * 8 + offset]`. An element needs the index register for its index, so the
//! array's reference is first *decoded* to an address, which is shared: see `decoding`.

use dalvik_abi::object::{ARRAY_DATA_OFFSET, ARRAY_LENGTH_OFFSET, CLASS_OFFSET, REFERENCE_SHIFT};

use super::{Lowering, Operand};
use crate::ir::{Binary, Op, Place, Value};
use crate::regalloc::{Constraint, Role};

#[derive(Clone, Copy, Debug)]
pub struct Address {
    /// `None` for the base of the heap.
    pub base: Option<Operand>,
    /// With how far it is shifted left.
    pub index: Option<(Operand, u8)>,
    pub offset: i32,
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
            Place::Raw | Place::RawBytes => match self.immediate(inputs[1]) {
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
            None if self.known_address(array).is_some() => {
                Address { base: Some(self.decoded(array)), index: None, offset }
            }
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
}

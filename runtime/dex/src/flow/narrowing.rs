//! What `instance-of` and a branch on its result say of the object. Android lets the code on the side where
//! the test passed use it as that type, with no cast.
//!
//! The verifier and [`ValueTypes`](super::ValueTypes) both narrow by this, so that the compiler reads an
//! array's elements as the type that the verifier has allowed.

use super::{BlockId, TypeFlow, ValueType};
use crate::code::{Condition, Instruction, Kind, Op, Register};

/// The end of a block that branches on the `instance-of` just before.
#[derive(Clone, Copy)]
pub(crate) struct InstanceTest {
    /// Which of the block's successors is taken if the test passes.
    pub edge: usize,
    pub type_index: u32,
    /// The tested register, and the one that it was copied from just before, or itself again.
    pub registers: [Register; 2],
}

impl TypeFlow {
    pub(crate) fn instance_test(&self, block: BlockId) -> Option<InstanceTest> {
        let last = self.block(block).instructions.end - 1;
        let branch = &self.instructions[last];
        let edge = match branch.op {
            Op::IfZero(Condition::Eq) => 0,
            Op::IfZero(Condition::Ne) => 1,
            _ => return None,
        };
        let decides =
            |test: &&Instruction| test.op == Op::InstanceOf && test.a == branch.a && test.a != test.b;
        let test = self.sole_predecessor(last).filter(decides)?;
        let is_copy = |copy: &&Instruction| copy.op == Op::Move(Kind::Reference) && copy.a == test.b;
        let original = self.sole_predecessor(last - 1).filter(is_copy).map_or(test.b, |copy| copy.b);
        Some(InstanceTest { edge, type_index: test.index, registers: [test.b, original] })
    }

    /// The instruction before the one at `index`, if control can come from nowhere else.
    pub(crate) fn sole_predecessor(&self, index: usize) -> Option<&Instruction> {
        let previous = &self.instructions[index.checked_sub(1)?];
        let Some(id) = self.block_at(self.instructions[index].pc) else { return Some(previous) };
        let &[source] = &self.block(id).predecessors[..] else { return None };
        let source = self.block(source);
        (source.instructions.end == index && source.successors.contains(&id)).then_some(previous)
    }
}

impl ValueType {
    /// This type, once the value has passed a test or a cast for `tested`.
    ///
    /// No array is of two kinds. So a `float[]` that has passed for an `int[]` is no object at all, and adds
    /// nothing where its path meets another.
    pub(crate) fn narrowed_to(self, tested: ValueType) -> ValueType {
        match (self, tested) {
            (ValueType::Reference, ValueType::Array { .. }) => tested,
            (ValueType::Array { .. }, ValueType::Array { .. }) if self != tested => ValueType::Null,
            _ => self,
        }
    }
}

//! The instruction set: what each opcode means, and how instructions are decoded.
//!
//! An [`Opcode`] is one encoding of an [`Op`]. Match on the `Op`: the decoder has already undone the
//! differences between `move` and `move/16`, or `add-int` and `add-int/2addr`.

mod decode;
mod op;
mod opcode;
mod payload;

pub use decode::{Arguments, Bytecode, DecodeError, Instruction, Instructions};
pub use op::{
    Access, BinaryOp, Comparison, Condition, IndexKind, InvokeKind, Kind, Narrowing, Number, Op, OperandType,
    Storage,
};
pub use opcode::{Format, Opcode};
pub(crate) use payload::PayloadKind;
pub use payload::{ArrayData, SwitchTable};

/// A register's number. A wide value takes this register and the next.
pub type Register = u16;

/// A position in a method's code, in 16-bit units.
pub type Pc = u32;

//! A method's code, as a list of instructions, labels and line numbers.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{CallSite, FieldRef, MethodHandle, MethodRef, Proto, Text};
use crate::code::{Op, Register};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    /// The size of the frame, whose last registers hold the arguments on entry.
    pub registers: u16,
    pub items: Vec<Item>,
    /// Disjoint ranges, in any order. The writer drops empty ones, and joins and splits the rest.
    pub tries: Vec<Try>,
    /// Empty, or a name for each parameter but the receiver.
    pub parameter_names: Vec<Option<Text>>,
}

impl Code {
    pub fn instructions(&self) -> impl Iterator<Item = &SymbolicInstruction> {
        self.items.iter().filter_map(|item| match item {
            Item::Instruction(instruction) => Some(instruction),
            Item::Label(_) | Item::Line(_) => None,
        })
    }
}

/// A name for a position in one method. Keep the numbers small: the writer indexes a table with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Label(Label),
    /// The source line of the instructions that follow.
    Line(u32),
    Instruction(SymbolicInstruction),
}

/// The instructions from `start` up to `end`, and where their exceptions go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    pub start: Label,
    pub end: Label,
    /// Tried in order. Any after a catch-all are dropped.
    pub handlers: Vec<Handler>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handler {
    /// `None` catches everything.
    pub exception: Option<Text>,
    pub target: Label,
}

/// An operation, for which the writer picks the shortest opcode that holds the operands.
///
/// It fails if there is none, so the registers must be in reach:
///
/// | Operation | Registers |
/// | --- | --- |
/// | `Move` | any |
/// | `If`, `InstanceGet`, `InstancePut`, `InstanceOf`, `ArrayLength`, `NewArray`, unary operations | below 16 |
/// | `BinaryLiteral`, `ReverseSub` | below 256 with an 8-bit literal; below 16 with a 16-bit one (no shifts) |
/// | `Invoke`, `FilledNewArray` | up to 5 below 16, or up to 255 consecutive ones |
/// | any other | below 256 |
#[derive(Clone, Debug, PartialEq)]
pub struct SymbolicInstruction {
    pub op: Op,
    /// `a`, `b` and `c`, as many as `op` uses; or the arguments, with both halves of each wide one.
    pub registers: SmallVec<[Register; 8]>,
    pub operand: Operand,
}

impl SymbolicInstruction {
    pub fn new(op: Op, registers: &[Register], operand: Operand) -> SymbolicInstruction {
        SymbolicInstruction { op, registers: SmallVec::from_slice(registers), operand }
    }
}

/// What an instruction has besides registers.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    None,
    /// Sign-extended: the bits of a float are `bits as i32 as i64`.
    Literal(i64),
    String(Text),
    Type(Text),
    Field(Arc<FieldRef>),
    Method(Arc<MethodRef>),
    /// The method of `invoke-polymorphic`, and the prototype of this call of it.
    Polymorphic(Arc<MethodRef>, Proto),
    CallSite(Arc<CallSite>),
    MethodHandle(Arc<MethodHandle>),
    Proto(Proto),
    /// At any distance.
    Target(Label),
    /// Distinct keys, in any order. The switch is packed if they are consecutive.
    Switch(Vec<(i32, Label)>),
    /// Little-endian elements of `width` bytes each.
    ArrayData {
        width: u16,
        bytes: Arc<[u8]>,
    },
}

impl Operand {
    /// The labels that a branch or switch can go to.
    pub fn targets(&self) -> impl Iterator<Item = Label> {
        let (target, cases) = match self {
            Operand::Target(label) => (Some(*label), &[][..]),
            Operand::Switch(cases) => (None, &cases[..]),
            _ => (None, &[][..]),
        };
        target.into_iter().chain(cases.iter().map(|&(_, label)| label))
    }
}

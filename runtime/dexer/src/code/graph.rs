//! Register code before allocation.

use dalvik_dex::code::{Kind, Op};
use dalvik_dex::model::{Operand, Proto};
use smallvec::SmallVec;

use crate::stack_code::{BlockId, Catch};

/// Written once, and read only in the block that writes it or receives it.
pub type Value = usize;

#[derive(Default)]
pub struct Graph {
    /// In the order of their layout.
    pub blocks: Vec<Block>,
    /// More than any block's id.
    pub id_limit: usize,
    /// Of each value.
    pub kinds: Vec<Kind>,
    /// The values that the method starts with.
    pub arguments: Vec<Value>,
    /// The first value of each pair becomes the second along an edge, so they must share a register.
    pub flows: Vec<(Value, Value)>,
}

#[derive(Default)]
pub struct Block {
    pub id: BlockId,
    /// The values that are there on entry.
    pub received: Vec<Value>,
    /// The last is a `Goto`, a return or a `Throw`. Only a branch or switch just before it can also leave.
    pub instrs: Vec<Instr>,
    /// Each value that another block receives, and the last instruction from which it can go there.
    pub passed: Vec<(Value, usize)>,
    pub handlers: Vec<Catch>,
}

/// Branches name blocks by their ids.
pub struct Instr {
    pub op: Op,
    /// A call has its result here, rather than in a `move-result`.
    pub result: Option<Value>,
    /// In the order of DEX's registers.
    pub inputs: SmallVec<[Value; 3]>,
    pub operand: Operand,
    /// 0 if it is not known.
    pub line: u16,
}

impl Graph {
    pub fn new_value(&mut self, kind: Kind) -> Value {
        self.kinds.push(kind);
        self.kinds.len() - 1
    }

    pub fn width(&self, value: Value) -> usize {
        self.kinds[value].width().into()
    }

    /// Their index in this order is their position.
    pub fn instrs(&self) -> impl Iterator<Item = &Instr> {
        self.blocks.iter().flat_map(|block| &block.instrs)
    }

    /// Whether a call has too many arguments to list, so that they must be in consecutive registers.
    pub fn needs_range(&self, instr: &Instr) -> bool {
        instr.inputs.len() > 2
            && instr.op.has_arguments()
            && instr.inputs.iter().map(|&input| self.width(input)).sum::<usize>() > 5
    }
}

impl Instr {
    /// Whether the registers that it names itself have only four bits.
    pub fn has_narrow_registers(&self) -> bool {
        match (self.op, &self.operand) {
            (Op::BinaryLiteral(_) | Op::ReverseSub, &Operand::Literal(literal)) => {
                i8::try_from(literal).is_err()
            }
            (Op::If(_) | Op::InstanceGet(_) | Op::InstancePut(_), _) => true,
            (Op::InstanceOf | Op::ArrayLength | Op::NewArray, _) => true,
            (Op::Neg(_) | Op::Not(_) | Op::Convert(..) | Op::Truncate(_), _) => true,
            _ => false,
        }
    }
}

/// The types of a call's arguments and result.
pub fn call_proto(operand: &Operand) -> Option<&Proto> {
    match operand {
        Operand::Method(method) => Some(&method.proto),
        Operand::Polymorphic(_, proto) => Some(proto),
        Operand::CallSite(site) => Some(&site.proto),
        _ => None,
    }
}

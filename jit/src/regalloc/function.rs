//! All that an allocator knows of the code: variables, operands, and the flow of control.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Class, Register, RegisterSet};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices!(
    /// A virtual register, defined once.
    Var,
    /// Blocks are numbered in reverse postorder.
    BlockId,
    InstructionId,
    OperandId,
    EdgeId
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// 32 bits, and in a register the upper half is zero.
    Int,
    Long,
    Reference,
    /// The address of an object: a reference that has been decoded.
    Address,
    /// A `float` or a `double`.
    Float,
    Vector128,
    Vector256,
}

impl Kind {
    pub const fn class(self) -> Class {
        match self {
            Self::Int | Self::Long | Self::Reference | Self::Address => Class::General,
            Self::Float | Self::Vector128 | Self::Vector256 => Class::Sse,
        }
    }

    pub const fn size(self) -> u32 {
        match self {
            Self::Int | Self::Reference => 4,
            Self::Long | Self::Address | Self::Float => 8,
            Self::Vector128 => 16,
            Self::Vector256 => 32,
        }
    }

    /// Whether it belongs in stack maps.
    pub const fn is_root(self) -> bool {
        matches!(self, Self::Reference | Self::Address)
    }

    /// A safepoint preserves only the low 8 bytes of a register.
    pub const fn is_vector(self) -> bool {
        self.size() > 8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Read before any `Def` is written, so the two may share a register.
    Use,
    /// Keeps its location to the end of the instruction.
    LateUse,
    /// Part of a frame state: a `LateUse` that is no reason to have the variable in a register.
    State,
    Def,
    /// Shares a register with no other operand. One that nothing uses is a temporary.
    EarlyDef,
}

impl Role {
    pub const fn is_def(self) -> bool {
        matches!(self, Self::Def | Self::EarlyDef)
    }

    pub const fn is_late_use(self) -> bool {
        matches!(self, Self::LateUse | Self::State)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Register,
    /// For uses: a register, the stack, or nowhere for a constant.
    Any,
    Fixed(Register),
    /// On a `Use` and the `Def` just after it: both are in one register.
    Reuse,
    /// For definitions: the caller has left it at this offset among the stack arguments.
    Argument(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub var: Var,
    pub role: Role,
    pub constraint: Constraint,
}

#[derive(Clone, Debug)]
pub struct MachineInstruction {
    operands: Range<u32>,
    /// Destroyed after the `Use`s are read.
    pub clobbers: RegisterSet,
    /// Objects may move during it, and then execution goes on.
    pub is_safepoint: bool,
}

impl MachineInstruction {
    pub fn is_call(&self) -> bool {
        (Class::Sse.allocatable() - self.clobbers).is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub source: BlockId,
    pub target: BlockId,
    /// One for each parameter of the target.
    pub arguments: Vec<Var>,
    pub frequency: f32,
    /// Taken when the source's last instruction throws, which loses all registers. The target has no
    /// parameters and no other predecessor.
    pub unwinds: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Its phis.
    pub parameters: Vec<Var>,
    pub frequency: f32,
    pub incoming: SmallVec<[EdgeId; 4]>,
    instructions: Range<u32>,
    outgoing: Range<u32>,
}

impl Block {
    /// Never empty: the last one leaves the block.
    pub fn instructions(&self) -> impl DoubleEndedIterator<Item = InstructionId> + use<> {
        self.instructions.clone().map(InstructionId)
    }

    pub fn first(&self) -> InstructionId {
        InstructionId(self.instructions.start)
    }

    pub fn last(&self) -> InstructionId {
        InstructionId(self.instructions.end - 1)
    }

    pub fn outgoing(&self) -> impl ExactSizeIterator<Item = EdgeId> + Clone + use<> {
        self.outgoing.clone().map(EdgeId)
    }
}

/// Built a block at a time, in order: [`Self::start_block`], operands and the instructions that end each
/// run of them, and then the outgoing edges.
#[derive(Clone, Debug)]
pub struct Function {
    kinds: Vec<Kind>,
    is_constant: Vec<bool>,
    pub(super) operands: Vec<Operand>,
    pub(super) instructions: Vec<MachineInstruction>,
    pub(super) edges: Vec<Edge>,
    blocks: Vec<Block>,
    started_blocks: usize,
}

impl Function {
    /// `size` is about how many instructions there will be.
    pub fn new(block_count: usize, size: usize) -> Self {
        Self {
            kinds: Vec::with_capacity(size),
            is_constant: Vec::with_capacity(size),
            operands: Vec::with_capacity(4 * size),
            instructions: Vec::with_capacity(size),
            edges: Vec::with_capacity(2 * block_count),
            blocks: vec![Block::default(); block_count],
            started_blocks: 0,
        }
    }

    pub fn new_var(&mut self, kind: Kind) -> Var {
        self.kinds.push(kind);
        self.is_constant.push(false);
        Var(self.kinds.len() as u32 - 1)
    }

    /// A variable with no definition, which the client can put in any location at any time.
    pub fn new_constant(&mut self, kind: Kind) -> Var {
        let var = self.new_var(kind);
        self.is_constant[var.index()] = true;
        var
    }

    pub fn start_block(&mut self, parameters: Vec<Var>, frequency: f32) -> BlockId {
        let (instruction, edge) = (self.instructions.len() as u32, self.edges.len() as u32);
        let block = &mut self.blocks[self.started_blocks];
        (block.parameters, block.frequency) = (parameters, frequency);
        (block.instructions, block.outgoing) = (instruction..instruction, edge..edge);
        self.started_blocks += 1;
        BlockId(self.started_blocks as u32 - 1)
    }

    pub fn add_operand(&mut self, var: Var, role: Role, constraint: Constraint) -> OperandId {
        self.operands.push(Operand { var, role, constraint });
        OperandId(self.operands.len() as u32 - 1)
    }

    /// Makes an instruction of the operands that were added since the last one.
    pub fn end_instruction(&mut self, clobbers: RegisterSet, is_safepoint: bool) -> InstructionId {
        let start = self.instructions.last().map_or(0, |last| last.operands.end);
        let operands = start..self.operands.len() as u32;
        self.instructions.push(MachineInstruction { operands, clobbers, is_safepoint });
        self.blocks[self.started_blocks - 1].instructions.end += 1;
        InstructionId(self.instructions.len() as u32 - 1)
    }

    pub fn add_edge(
        &mut self,
        target: BlockId,
        arguments: Vec<Var>,
        frequency: f32,
        unwinds: bool,
    ) -> EdgeId {
        let (edge, source) = (EdgeId(self.edges.len() as u32), BlockId(self.started_blocks as u32 - 1));
        self.edges.push(Edge { source, target, arguments, frequency, unwinds });
        self.blocks[source.index()].outgoing.end += 1;
        self.blocks[target.index()].incoming.push(edge);
        edge
    }

    pub fn var_count(&self) -> usize {
        self.kinds.len()
    }

    pub fn kind(&self, var: Var) -> Kind {
        self.kinds[var.index()]
    }

    pub fn is_constant(&self, var: Var) -> bool {
        self.is_constant[var.index()]
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    pub fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }

    pub fn edge(&self, edge: EdgeId) -> &Edge {
        &self.edges[edge.index()]
    }

    pub fn first_operand(&self, instruction: InstructionId) -> OperandId {
        OperandId(self.instruction(instruction).operands.start)
    }

    pub fn var_of(&self, operand: OperandId) -> Var {
        self.operands[operand.index()].var
    }

    pub(super) fn outgoing(&self, block: BlockId) -> &[Edge] {
        let range = &self.block(block).outgoing;
        &self.edges[range.start as usize..range.end as usize]
    }

    pub(super) fn incoming(&self, block: BlockId) -> impl Iterator<Item = &Edge> {
        self.block(block).incoming.iter().map(|&edge| self.edge(edge))
    }

    /// Each parameter of the edge's target, with the argument that the edge gives it.
    pub(super) fn bindings<'a>(&'a self, edge: &'a Edge) -> impl Iterator<Item = (Var, Var)> + 'a {
        self.block(edge.target).parameters.iter().copied().zip(edge.arguments.iter().copied())
    }

    pub(super) fn instruction(&self, instruction: InstructionId) -> &MachineInstruction {
        &self.instructions[instruction.index()]
    }

    pub(super) fn operands_of(
        &self,
        instruction: InstructionId,
    ) -> impl DoubleEndedIterator<Item = (OperandId, Operand)> + Clone + '_ {
        let range = self.instruction(instruction).operands.clone();
        let operands = &self.operands[range.start as usize..range.end as usize];
        range.map(OperandId).zip(operands.iter().copied())
    }
}

/// Many short lists in one buffer, filled one after another.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// With room for this many lists of one item.
    pub fn with_capacity(count: usize) -> Self {
        Self { items: Vec::with_capacity(count), ends: Vec::with_capacity(count) }
    }

    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub fn end_list(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    pub fn get(&self, index: usize) -> &[T] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.items[start as usize..self.ends[index] as usize]
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The lists that `fill` makes, one for each of these.
    pub fn map_lists<U>(&self, mut fill: impl FnMut(&[T], &mut Lists<U>)) -> Lists<U> {
        let mut mapped =
            Lists { items: Vec::with_capacity(self.items.len()), ends: Vec::with_capacity(self.ends.len()) };
        let mut start = 0;
        for &end in &self.ends {
            if end > start {
                fill(&self.items[start as usize..end as usize], &mut mapped);
            }
            mapped.end_list();
            start = end;
        }
        mapped
    }
}

impl<T> Extend<T> for Lists<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.items.extend(items);
    }
}

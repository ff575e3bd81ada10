//! Type flow: which registers are live at each instruction, and what kind of value each holds.
//!
//! The collector, deoptimization and the SSA builder all ask this one analysis, so they cannot disagree.
//! It loads no class, and it is not a verifier: a register that is read while it holds nothing usable
//! (it was never set, or paths left different kinds in it) is just not listed. Verified code reads such
//! a register only to copy it with `move`, and then never uses the copy.

mod blocks;
mod kinds;
mod liveness;
mod narrowing;
mod value_types;
mod worklist;

use std::ops::Range;

pub use blocks::{Block, BlockId};
use kinds::Kinds;
pub(crate) use narrowing::InstanceTest;
pub use value_types::{ValueType, ValueTypes};

use crate::code::{Bytecode, DecodeError, Instruction, Kind, Pc, Register};
use crate::read::{EncodedMethod, TryItem};
use crate::{DexError, DexFile, descriptor};

/// The most edges, or groups of 64 registers, that any one table of the analysis may hold.
const MAX_ENTRIES: usize = 1 << 23;

/// What a live register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Held {
    /// The constant 0 on every path, which may be used as an int, a float and null.
    Zero,
    Narrow,
    /// A wide value, in this register and the next. The next is never listed.
    Wide,
    /// A reference or null.
    Reference,
}

/// Why a method cannot be analysed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlowError {
    #[error(transparent)]
    File(#[from] DexError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error("the method has no code")]
    NoCode,
    #[error("the arguments do not match the registers set aside for them")]
    BadArguments,
    #[error("at {pc:#x}: a register is outside the frame of {registers}")]
    RegisterOutside { pc: Pc, registers: u16 },
    #[error("at {pc:#x}: control goes to {target:#x}, which is not the start of an instruction")]
    BadTarget { pc: Pc, target: Pc },
    #[error("at {pc:#x}: control runs off the end of the code or into a payload")]
    RunsOff { pc: Pc },
    #[error("the method has too many instructions, branches and registers to analyse")]
    TooLarge,
}

/// The blocks of one method, and its live registers at every instruction.
#[derive(Clone, Debug)]
pub struct TypeFlow {
    instructions: Box<[Instruction]>,
    blocks: Box<[Block]>,
    /// For each instruction, its part of `groups`; empty if it is unreachable.
    rows: Box<[Range<u32>]>,
    groups: Box<[Group]>,
}

/// 64 registers at one instruction, of which at least one is live.
#[derive(Clone, Copy, Debug)]
struct Group {
    /// The first register's number, divided by 64.
    word: u16,
    live_before: u64,
    live_during: u64,
    kinds: Kinds,
}

impl TypeFlow {
    /// Analyses a method of `dex`.
    pub fn of(dex: &DexFile, method: &EncodedMethod) -> Result<TypeFlow, FlowError> {
        let code = dex.code_item(method.code_offset.ok_or(FlowError::NoCode)?)?;
        let mut arguments = Vec::from_iter((!method.access.is_static()).then_some(Kind::Reference));
        for parameter in dex.proto_id(dex.method_id(method.index)?.proto)?.parameters.iter() {
            arguments.push(descriptor::kind(dex.type_descriptor(parameter)?).ok_or(FlowError::BadArguments)?);
        }
        if arguments.iter().map(|kind| kind.width()).sum::<u16>() != code.ins {
            return Err(FlowError::BadArguments);
        }
        TypeFlow::new(code.bytecode, code.registers, &arguments, &code.tries()?)
    }

    /// Analyses `code`, whose `arguments` (the receiver first) arrive in the last of its `registers`.
    pub fn new(
        code: Bytecode,
        registers: u16,
        arguments: &[Kind],
        tries: &[TryItem],
    ) -> Result<TypeFlow, FlowError> {
        let instructions: Box<[Instruction]> = code.instructions().collect::<Result<_, _>>()?;
        if let Some(bad) = instructions.iter().find(|each| each.registers_needed() > registers.into()) {
            return Err(FlowError::RegisterOutside { pc: bad.pc, registers });
        }
        let blocks = blocks::find(code, &instructions, tries)?;
        let graph = Graph { instructions: &instructions, blocks: &blocks, registers };
        if blocks.len() * graph.words() > MAX_ENTRIES {
            return Err(FlowError::TooLarge);
        }
        let (rows, mut groups) = liveness::analyse(graph)?;
        kinds::analyse(graph, arguments, |instruction, kinds| {
            let row = &rows[instruction];
            for group in &mut groups[row.start as usize..row.end as usize] {
                group.kinds = kinds[usize::from(group.word)];
            }
        })?;
        Ok(TypeFlow { instructions, blocks, rows, groups })
    }

    /// Every block, in order of pc. The method starts at the first, which may have predecessors too.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }

    /// The block that starts at `pc`.
    pub fn block_at(&self, pc: Pc) -> Option<BlockId> {
        self.blocks.binary_search_by_key(&pc, |block| block.start).ok().map(|index| BlockId(index as u32))
    }

    /// Every instruction in order, reachable or not.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    pub fn instructions_of(&self, block: BlockId) -> &[Instruction] {
        &self.instructions[self.block(block).instructions.clone()]
    }

    /// The live registers just before the instruction at `pc`, its own operands included.
    /// There are none if no reachable instruction starts there.
    pub fn before(&self, pc: Pc) -> LiveRegisters<'_> {
        LiveRegisters { groups: self.groups_at(pc), during: false }
    }

    /// The registers whose values must outlast the instruction at `pc`: those live after it, less what it
    /// or its `move-result` writes, and those live in its handlers. They are among those [`Self::before`].
    pub fn during(&self, pc: Pc) -> LiveRegisters<'_> {
        LiveRegisters { groups: self.groups_at(pc), during: true }
    }

    fn groups_at(&self, pc: Pc) -> &[Group] {
        let row = self.instructions.binary_search_by_key(&pc, |each| each.pc).map(|at| &self.rows[at]);
        row.map_or(&[], |row| &self.groups[row.start as usize..row.end as usize])
    }
}

/// The live registers at one point.
#[derive(Clone, Copy, Debug)]
pub struct LiveRegisters<'a> {
    groups: &'a [Group],
    during: bool,
}

impl<'a> LiveRegisters<'a> {
    /// What `register` holds; `None` if it is dead, unusable or the high half of a wide value.
    pub fn get(self, register: Register) -> Option<Held> {
        let group =
            &self.groups[self.groups.binary_search_by_key(&(register / 64), |group| group.word).ok()?];
        group.kinds.get(register).filter(|_| self.live(group) >> (register % 64) & 1 != 0)
    }

    /// Each live register in order, with what it holds.
    pub fn iter(self) -> impl Iterator<Item = (Register, Held)> + Clone + 'a {
        self.groups.iter().flat_map(move |group| {
            registers_in(group.word, self.live(group)).filter_map(|each| Some((each, group.kinds.get(each)?)))
        })
    }

    /// The registers that hold [`Held::Reference`]: the collector's roots.
    pub fn references(self) -> impl Iterator<Item = Register> + Clone + 'a {
        self.groups
            .iter()
            .flat_map(move |group| registers_in(group.word, self.live(group) & group.kinds.references()))
    }

    fn live(self, group: &Group) -> u64 {
        if self.during { group.live_during } else { group.live_before }
    }
}

fn registers_in(word: u16, mut bits: u64) -> impl Iterator<Item = Register> + Clone {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as u16)?;
        bits &= bits - 1;
        Some(word * 64 + bit)
    })
}

/// What both data-flow problems are solved over.
#[derive(Clone, Copy)]
struct Graph<'a> {
    instructions: &'a [Instruction],
    blocks: &'a [Block],
    registers: u16,
}

impl Graph<'_> {
    /// How many groups of 64 registers the frame has.
    fn words(self) -> usize {
        usize::from(self.registers).div_ceil(64)
    }

    /// Where the state of `block` is, in a table that has one for each.
    fn state_of(self, block: BlockId) -> Range<usize> {
        block.index() * self.words()..(block.index() + 1) * self.words()
    }

    fn reachable_blocks(self) -> impl Iterator<Item = BlockId> {
        (0..self.blocks.len() as u32).map(BlockId).filter(move |id| self.blocks[id.index()].is_reachable)
    }
}

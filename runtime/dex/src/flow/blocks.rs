//! Divides a method into basic blocks.

use std::ops::Range;

use smallvec::SmallVec;

use super::{FlowError, MAX_ENTRIES};
use crate::code::{Bytecode, Instruction, Op, Pc};
use crate::read::TryItem;

/// A block's position in [`TypeFlow::blocks`](super::TypeFlow::blocks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u32);

impl BlockId {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

type BlockList = SmallVec<[BlockId; 4]>;

/// A run of instructions that only its last can leave for another part of the method.
///
/// An instruction that can throw ends its block if a try range covers it. The `move-result` of such a
/// call therefore starts the next block. An unreachable block has no edges.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub start: Pc,
    /// Its part of [`TypeFlow::instructions`](super::TypeFlow::instructions), never empty.
    pub instructions: Range<usize>,
    pub is_reachable: bool,
    /// The next block if control can go on to it, then the branch's target or each case's, with repeats.
    pub successors: BlockList,
    /// The block of each handler of the last instruction, in the order of its try range. A handler sees
    /// the registers as they were before that instruction.
    pub handlers: BlockList,
    /// The source of each edge of either kind, with repeats.
    pub predecessors: BlockList,
}

/// The ways out of an instruction, other than to the next.
struct Exits<'a> {
    code: Bytecode<'a>,
    tries: &'a [TryItem],
}

impl Exits<'_> {
    fn branches(&self, instruction: &Instruction) -> Result<impl Iterator<Item = Pc>, FlowError> {
        let switch =
            (instruction.op == Op::Switch).then(|| self.code.switch_table(instruction)).transpose()?;
        let cases = switch.into_iter().flat_map(|table| table.cases().map(|(_, target)| target));
        Ok(instruction.op.can_branch().then_some(instruction.target).into_iter().chain(cases))
    }

    fn handlers(&self, instruction: &Instruction) -> impl Iterator<Item = Pc> {
        let covering = TryItem::covering(self.tries, instruction.pc).filter(|_| instruction.op.can_throw());
        covering.into_iter().flat_map(|item| item.handlers.iter().map(|handler| handler.target))
    }
}

pub(super) fn find(
    code: Bytecode,
    instructions: &[Instruction],
    tries: &[TryItem],
) -> Result<Box<[Block]>, FlowError> {
    if instructions.first().is_none_or(|first| first.pc != 0) {
        return Err(FlowError::RunsOff { pc: 0 });
    }
    let exits = Exits { code, tries };
    let mut blocks = split(instructions, &exits)?;
    let mut pending = vec![BlockId::ENTRY];
    blocks[0].is_reachable = true;
    while let Some(id) = pending.pop() {
        let last = &instructions[blocks[id.index()].instructions.end - 1];
        let block_at = |pc| match blocks.binary_search_by_key(&pc, |block| block.start) {
            Ok(index) => Ok(BlockId(index as u32)),
            // Targets were checked in splitting, so this can only be the next instruction.
            Err(_) => Err(FlowError::RunsOff { pc: last.pc }),
        };
        let next = last.op.can_continue().then(|| last.next_pc()).into_iter();
        let successors: BlockList =
            next.chain(exits.branches(last)?).map(block_at).collect::<Result<_, _>>()?;
        let handlers: BlockList = exits.handlers(last).map(block_at).collect::<Result<_, _>>()?;
        for &target in successors.iter().chain(&handlers) {
            let block = &mut blocks[target.index()];
            block.predecessors.push(id);
            if !std::mem::replace(&mut block.is_reachable, true) {
                pending.push(target);
            }
        }
        (blocks[id.index()].successors, blocks[id.index()].handlers) = (successors, handlers);
    }
    Ok(blocks)
}

/// The blocks, with no edges yet.
fn split(instructions: &[Instruction], exits: &Exits) -> Result<Box<[Block]>, FlowError> {
    let mut starts_block = vec![false; instructions.len() + 1];
    let mut edges = 0;
    for (index, instruction) in instructions.iter().enumerate() {
        let pc = instruction.pc;
        let goes_on = instructions.get(index + 1).is_some_and(|next| next.pc == instruction.next_pc());
        let mut is_last = !goes_on || !instruction.op.can_continue() || instruction.op == Op::Switch;
        for target in exits.branches(instruction)?.chain(exits.handlers(instruction)) {
            let found = instructions.binary_search_by_key(&target, |each| each.pc);
            starts_block[found.map_err(|_| FlowError::BadTarget { pc, target })?] = true;
            is_last = true;
            edges += 1;
        }
        if edges > MAX_ENTRIES {
            return Err(FlowError::TooLarge);
        }
        starts_block[index + 1] |= is_last;
    }
    let mut first = 0;
    let ends = (1..=instructions.len()).filter(|&index| starts_block[index]);
    let block = |end| {
        let start = std::mem::replace(&mut first, end);
        Block { start: instructions[start].pc, instructions: start..end, ..Block::default() }
    };
    Ok(ends.map(block).collect())
}

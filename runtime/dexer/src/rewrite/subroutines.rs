//! Removes `jsr` and `ret` by copying each subroutine for each of its callers.

use dalvik_dex::code::Kind;
use rustc_hash::FxHashMap;

use crate::error::{Fault, Result};
use crate::stack_code::{BlockId, Body, ENTRY, Exit, Insn, Variable};

/// Of instructions and edges: nested subroutines can multiply a method's size many times over.
const MAX_SIZE: usize = 1 << 20;

/// A subroutine that has been called and has not returned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Call {
    subroutine: BlockId,
    next: BlockId,
}

#[derive(Default)]
struct Copies {
    /// The original and the open calls of each block of the new body.
    sources: Vec<(BlockId, Vec<Call>)>,
    ids: FxHashMap<(BlockId, Vec<Call>), BlockId>,
}

impl Copies {
    fn of(&mut self, original: BlockId, calls: &[Call]) -> BlockId {
        *self.ids.entry((original, calls.to_vec())).or_insert_with_key(|source| {
            self.sources.push(source.clone());
            self.sources.len() - 1
        })
    }
}

pub fn inline(body: &mut Body) -> Result<()> {
    if !body.blocks.iter().any(|block| matches!(block.exit, Exit::Jsr { .. } | Exit::Ret(_))) {
        return Ok(());
    }
    let (mut copies, mut blocks, mut size) = (Copies::default(), Vec::new(), 0);
    copies.of(ENTRY, &[]);
    while let Some((original, mut calls)) = copies.sources.get(blocks.len()).cloned() {
        let mut block = body.blocks[original].clone();
        size += block.insns.len() + (1 + calls.len()) * block.successors().count();
        if size > MAX_SIZE {
            return Err(Fault::TooLarge("its subroutines nest too deeply"));
        }
        // Keeps the blocks of each copy together, after the method's own.
        block.position += calls.last().map_or(0, |call| (call.next as u64) << 32);
        block.handlers.iter_mut().for_each(|catch| catch.target = copies.of(catch.target, &calls));
        match block.exit {
            Exit::Jsr { subroutine, next } => {
                // A subroutine cannot call itself, so an earlier call of it was left by a jump or a throw.
                calls.truncate(calls.iter().take_while(|call| call.subroutine != subroutine).count());
                calls.push(Call { subroutine, next });
                block.insns.push(Insn::Const(Kind::Reference, 0));
                block.exit = Exit::Goto(copies.of(subroutine, &calls));
            }
            Exit::Ret(address) => {
                let depth = calls.iter().rposition(|call| return_address(body, call) == Some(address));
                let depth = depth.or(calls.len().checked_sub(1));
                let depth = depth.ok_or(Fault::Invalid("ret is reached outside a subroutine"))?;
                block.exit = Exit::Goto(copies.of(calls[depth].next, &calls[..depth]));
            }
            _ => block.exit.retarget(|target| copies.of(target, &calls)),
        }
        blocks.push(block);
    }
    body.blocks = blocks;
    Ok(())
}

/// Where the subroutine keeps its return address: one `ret` may leave several subroutines at once.
fn return_address(body: &Body, call: &Call) -> Option<Variable> {
    match body.blocks[call.subroutine].insns.iter().find(|insn| !insn.is_line())? {
        Insn::Store(variable) => Some(*variable),
        _ => None,
    }
}

//! Which variables may be read from the start of each block on, before they are written.

use crate::error::{Fault, Result};
use crate::stack_code::{BlockId, Body, Insn, Variable};

/// Of blocks times variables.
const MAX_BITS: usize = 1 << 28;
/// Of the variables live in all blocks together, each of which becomes a value.
const MAX_LIVE: usize = 1 << 23;

pub struct Liveness {
    words: usize,
    /// A set of `words` words for each block.
    sets: Vec<u64>,
}

impl Liveness {
    pub fn compute(body: &Body, reverse_postorder: &[BlockId]) -> Result<Self> {
        let too_large = Fault::TooLarge("too many variables are live across too many branches");
        let words = body.insns().filter_map(Insn::variable).max().map_or(0, |last| last.index() / 64 + 1);
        if 64 * words * body.blocks.len() > MAX_BITS {
            return Err(too_large);
        }
        let mut liveness = Self { words, sets: vec![0; words * body.blocks.len()] };
        let mut live = vec![0; words];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &id in reverse_postorder.iter().rev() {
                let block = &body.blocks[id];
                live.fill(0);
                block.exit.targets().into_iter().for_each(|target| liveness.add_to(&mut live, target));
                for insn in block.insns.iter().rev() {
                    let Some(index) = insn.variable().map(Variable::index) else { continue };
                    let (word, bit) = (&mut live[index / 64], 1 << (index % 64));
                    *word = if matches!(insn, Insn::Store(_)) { *word & !bit } else { *word | bit };
                }
                // An exception may come before any of the block's stores.
                block.handlers.iter().for_each(|catch| liveness.add_to(&mut live, catch.target));
                let set = &mut liveness.sets[id * words..][..words];
                if *set != *live {
                    set.copy_from_slice(&live);
                    changed = true;
                }
            }
        }
        let total: usize = liveness.sets.iter().map(|word| word.count_ones() as usize).sum();
        if total > MAX_LIVE { Err(too_large) } else { Ok(liveness) }
    }

    fn set(&self, id: BlockId) -> &[u64] {
        &self.sets[id * self.words..][..self.words]
    }

    fn add_to(&self, live: &mut [u64], id: BlockId) {
        live.iter_mut().zip(self.set(id)).for_each(|(word, other)| *word |= other);
    }

    /// In ascending order.
    pub fn live_in(&self, id: BlockId) -> impl Iterator<Item = Variable> {
        self.set(id).iter().enumerate().flat_map(|(index, &word)| {
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Variable::from_index(64 * index + rest.trailing_zeros() as usize))
        })
    }
}

//! The code that a processor has decoded.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::decode::decode;
use crate::insn::Insn;
use crate::{Fault, Memory};

const MAX_BLOCK: usize = 256;
/// With more instructions than this, a processor starts afresh. They take some 20 MiB.
const MAX_DECODED: usize = 1 << 19;

/// Instructions of which only the last can be a branch.
pub struct Block {
    pub insns: Arc<[Insn]>,
    /// How often the interpreter has run it.
    pub runs: u32,
    /// Whether compiled code depends on what it holds.
    pub relied_on: bool,
}

#[derive(Default)]
pub struct Blocks {
    by_address: FxHashMap<u64, Block>,
    addresses: BTreeSet<u64>,
    decoded: usize,
}

impl Blocks {
    #[inline]
    pub fn at(&mut self, memory: &Memory, pc: u64) -> Result<&mut Block, Fault> {
        match self.by_address.entry(pc) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(unknown) => {
                let insns = decode_block(memory, pc)?;
                self.decoded += insns.len();
                self.addresses.insert(pc);
                Ok(unknown.insert(Block { insns: insns.into(), runs: 0, relied_on: false }))
            }
        }
    }

    pub fn runs(&self, pc: u64) -> u32 {
        self.by_address.get(&pc).map_or(0, |block| block.runs)
    }

    pub fn is_full(&self) -> bool {
        self.decoded > MAX_DECODED
    }

    /// Forgets what was decoded from `range`, and tells whether compiled code relied on any of it.
    pub fn forget(&mut self, range: &Range<u64>) -> bool {
        let mut relied_on = false;
        let nearby = range.start.saturating_sub(4 * MAX_BLOCK as u64)..range.end;
        for pc in self.addresses.range(nearby).copied().collect::<Vec<_>>() {
            if let Entry::Occupied(found) = self.by_address.entry(pc)
                && pc + 4 * found.get().insns.len() as u64 > range.start
            {
                let block = found.remove();
                relied_on |= block.relied_on;
                self.decoded -= block.insns.len();
                self.addresses.remove(&pc);
            }
        }
        relied_on
    }

    /// Has every block earn its compilation anew.
    pub fn cool(&mut self) {
        for block in self.by_address.values_mut() {
            (block.runs, block.relied_on) = (0, false);
        }
    }
}

fn decode_block(memory: &Memory, start: u64) -> Result<Vec<Insn>, Fault> {
    let mut insns = vec![decode(memory.fetch(start)?, start)];
    while insns.len() < MAX_BLOCK && !matches!(insns.last(), Some(Insn::Branch(_))) {
        let pc = start + 4 * insns.len() as u64;
        // The fault is raised only if the guest gets that far.
        let Ok(word) = memory.fetch(pc) else { break };
        insns.push(decode(word, pc));
    }
    Ok(insns)
}

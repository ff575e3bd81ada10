//! The loops of a function. They only steer choices, so an irreducible one may come out incomplete.

use super::{BlockId, Function};

/// An inner loop has a lower number than the loops around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LoopId(u32);

impl LoopId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub struct Loops {
    innermost: Vec<Option<LoopId>>,
    headers: Vec<BlockId>,
    parents: Vec<Option<LoopId>>,
}

impl Loops {
    pub fn of(function: &Function) -> Self {
        let innermost = vec![None; function.block_ids().len()];
        let mut loops = Self { innermost, headers: Vec::new(), parents: Vec::new() };
        let sources = |block| function.incoming(block).map(|edge| edge.source);
        let mut work = Vec::new();
        for header in function.block_ids().rev() {
            work.extend(sources(header).filter(|&source| source >= header));
            if work.is_empty() {
                continue;
            }
            let id = LoopId(loops.headers.len() as u32);
            loops.headers.push(header);
            loops.parents.push(None);
            loops.innermost[header.index()] = Some(id);
            while let Some(block) = work.pop() {
                let entered_at = match loops.around(block).last() {
                    Some(outermost) if outermost == id => continue,
                    Some(inner) => {
                        loops.parents[inner.index()] = Some(id);
                        loops.header(inner)
                    }
                    None => {
                        loops.innermost[block.index()] = Some(id);
                        block
                    }
                };
                work.extend(sources(entered_at).filter(|&source| source > header));
            }
        }
        loops
    }

    pub fn count(&self) -> usize {
        self.headers.len()
    }

    pub fn header(&self, id: LoopId) -> BlockId {
        self.headers[id.index()]
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block.index()]
    }

    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost(block).filter(|&id| self.header(id) == block)
    }

    /// The loops that hold `block`, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + '_ {
        std::iter::successors(self.innermost(block), |id| self.parents[id.index()])
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.around(block).find(|&outer| outer >= id) == Some(id)
    }
}

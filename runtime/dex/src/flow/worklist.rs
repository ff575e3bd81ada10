//! The blocks that a data-flow problem has yet to visit.

use std::collections::VecDeque;

use super::BlockId;

/// A queue that holds no block twice.
pub(super) struct Worklist {
    queue: VecDeque<BlockId>,
    queued: Vec<bool>,
}

impl Worklist {
    pub fn new(blocks: usize) -> Worklist {
        Worklist { queue: VecDeque::with_capacity(blocks), queued: vec![false; blocks] }
    }

    pub fn push(&mut self, block: BlockId) {
        if !std::mem::replace(&mut self.queued[block.index()], true) {
            self.queue.push_back(block);
        }
    }

    pub fn pop(&mut self) -> Option<BlockId> {
        self.queue.pop_front().inspect(|block| self.queued[block.index()] = false)
    }
}

//! Fetching instructions, and telling the processors that have decoded some that they are stale.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{Ordering, fence};

use super::{Access, Fault, FaultCause, Memory, PAGE_SIZE, page, untagged};

/// A processor that is further behind than this forgets all its code.
const REMEMBERED: usize = 256;

/// The latest ranges in which code has changed.
#[derive(Default)]
pub(super) struct Log {
    latest: VecDeque<Range<u64>>,
    count: u64,
}

impl Memory {
    /// Makes every processor decode these bytes afresh, as `__clear_cache` does. As on hardware, whoever overwrites
    /// code that may have run must ask for this. Mapping, unmapping and protecting imply it.
    pub fn invalidate_code(&self, address: u64, len: u64) {
        let start = untagged(address).min(self.size());
        let end = start.saturating_add(len).min(self.size());
        // Either a decoder sees the new bytes, or we see its mark.
        fence(Ordering::SeqCst);
        let pages = &self.raw.pages()[(start / PAGE_SIZE) as usize..end.div_ceil(PAGE_SIZE) as usize];
        if pages.iter().all(|bits| bits.load(Ordering::Relaxed) & page::DECODED == 0) {
            return;
        }
        let mut log = self.rewrites.lock();
        if log.latest.len() == REMEMBERED {
            log.latest.pop_front();
        }
        log.latest.push_back(start..end);
        log.count += 1;
        self.alert();
    }

    /// The ranges that were invalidated after the first `seen`, which is brought up to date.
    pub(crate) fn rewrites_since(&self, seen: &mut u64) -> Vec<Range<u64>> {
        let log = self.rewrites.lock();
        let missed = (log.count - std::mem::replace(seen, log.count)) as usize;
        match log.latest.len().checked_sub(missed) {
            Some(known) => log.latest.range(known..).cloned().collect(),
            None => std::iter::once(0..self.size()).collect(),
        }
    }

    /// Reads an instruction, and notes that its page has been decoded.
    pub(crate) fn fetch(&self, pc: u64) -> Result<u32, Fault> {
        // Unlike a data address, the program counter holds no tag.
        let Some(bits) = self.raw.pages().get((pc / PAGE_SIZE) as usize) else {
            return Err(Fault { address: pc, access: Access::Execute, cause: FaultCause::Unmapped });
        };
        if bits.load(Ordering::SeqCst) & (page::MAPPED | page::DECODED) == page::MAPPED {
            bits.fetch_or(page::DECODED, Ordering::SeqCst);
        }
        Ok(self.aligned_span(pc, 4, Access::Execute)?.load() as u32)
    }
}

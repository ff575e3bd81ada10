//! Mapping, unmapping and protecting pages. An address must start a page, and a length is rounded up to pages.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering;

use super::{Memory, PAGE_SIZE, Protection, page, untagged};

/// Nothing is mapped below this, so that null pointers fault.
const LOWEST: u64 = 0x1_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// `EINVAL`
    #[error("the range is empty, or does not start a page")]
    Invalid,
    /// `ENOMEM`
    #[error("the address space has no room for the range")]
    NoRoom,
    /// `ENOMEM`
    #[error("part of the range is not mapped")]
    Unmapped,
    /// `EEXIST`
    #[error("part of the range is mapped already")]
    Occupied,
}

/// Adjacent pages with the same protection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub range: Range<u64>,
    pub protection: Protection,
}

impl Memory {
    /// Maps zeroed pages at the highest place that is free, and returns their address.
    pub fn map_anywhere(&self, len: u64, protection: Protection) -> Result<u64, MapError> {
        let len = whole_pages(len)?;
        let mut mapped = self.mapped.lock();
        let start = mapped.highest_gap(len, self.size()).ok_or(MapError::NoRoom)?;
        self.map_pages(&mut mapped, start..start + len, protection);
        Ok(start)
    }

    /// Maps zeroed pages in place of whatever is there, as `MAP_FIXED` does.
    pub fn map(&self, address: u64, len: u64, protection: Protection) -> Result<(), MapError> {
        let range = self.page_range(address, len)?;
        self.map_pages(&mut self.mapped.lock(), range, protection);
        Ok(())
    }

    /// Maps zeroed pages where there are none, as `MAP_FIXED_NOREPLACE` does.
    pub fn map_if_free(&self, address: u64, len: u64, protection: Protection) -> Result<(), MapError> {
        let range = self.page_range(address, len)?;
        let mut mapped = self.mapped.lock();
        if mapped.overlapping(&range).next().is_some() {
            return Err(MapError::Occupied);
        }
        self.map_pages(&mut mapped, range, protection);
        Ok(())
    }

    /// Unmaps whichever of the pages are mapped.
    pub fn unmap(&self, address: u64, len: u64) -> Result<(), MapError> {
        let range = self.page_range(address, len)?;
        let mut mapped = self.mapped.lock();
        for part in mapped.remove(&range) {
            self.set_pages(&part, 0);
            self.release(&part);
        }
        Ok(())
    }

    pub fn protect(&self, address: u64, len: u64, protection: Protection) -> Result<(), MapError> {
        let range = self.page_range(address, len)?;
        let mapped = self.mapped.lock();
        mapped.require(&range)?;
        self.set_pages(&range, mapped_bits(protection));
        self.invalidate_code(range.start, range.end - range.start);
        Ok(())
    }

    /// Zeroes pages whatever their protection, and frees their memory, as `MADV_DONTNEED` does.
    pub fn discard(&self, address: u64, len: u64) -> Result<(), MapError> {
        let range = self.page_range(address, len)?;
        let mapped = self.mapped.lock();
        mapped.require(&range)?;
        self.release(&range);
        Ok(())
    }

    /// How many bytes are mapped, with any protection.
    pub fn mapped_bytes(&self) -> u64 {
        self.mapped.lock().total
    }

    /// All that is mapped, in order of address.
    pub fn regions(&self) -> Vec<Region> {
        let mut regions: Vec<Region> = Vec::new();
        for (&start, &end) in &self.mapped.lock().ends {
            for address in (start..end).step_by(PAGE_SIZE as usize) {
                let protection = Protection::from_bits_truncate(self.page_bits(address));
                match regions.last_mut() {
                    Some(last) if last.range.end == address && last.protection == protection => {
                        last.range.end += PAGE_SIZE;
                    }
                    _ => regions.push(Region { range: address..address + PAGE_SIZE, protection }),
                }
            }
        }
        regions
    }

    fn page_range(&self, address: u64, len: u64) -> Result<Range<u64>, MapError> {
        let start = untagged(address);
        if !start.is_multiple_of(PAGE_SIZE) {
            return Err(MapError::Invalid);
        }
        match start.checked_add(whole_pages(len)?) {
            Some(end) if start >= LOWEST && end <= self.size() => Ok(start..end),
            _ => Err(MapError::NoRoom),
        }
    }

    fn map_pages(&self, mapped: &mut Intervals, range: Range<u64>, protection: Protection) {
        // Even pages that were free: a thread may have written to one just as it was unmapped.
        self.raw.release(range.start, range.end - range.start);
        self.set_pages(&range, mapped_bits(protection));
        self.invalidate_code(range.start, range.end - range.start);
        mapped.insert(range);
    }

    fn release(&self, range: &Range<u64>) {
        self.raw.release(range.start, range.end - range.start);
        self.invalidate_code(range.start, range.end - range.start);
    }

    fn set_pages(&self, range: &Range<u64>, bits: u8) {
        let pages = self.raw.pages();
        let (first, end) = ((range.start / PAGE_SIZE) as usize, (range.end / PAGE_SIZE) as usize);
        let mut next = self.page_bits(range.end);
        // The page before the range has a new neighbour too.
        for index in (first - 1..end).rev() {
            let own = if index < first { pages[index].load(Ordering::Relaxed) } else { bits };
            let own = own & (Protection::all().bits() | page::MAPPED);
            let shared = Protection::from_bits_truncate(own & next);
            let read = if shared.contains(Protection::READ) { page::READ_ONWARD } else { 0 };
            let write = if shared.contains(Protection::WRITE) { page::WRITE_ONWARD } else { 0 };
            if (pages[index].load(Ordering::Relaxed) | own) & Protection::EXECUTE.bits() == 0 {
                // Nothing can be decoded here meanwhile, and what was has been invalidated already.
                pages[index].store(own | read | write, Ordering::Relaxed);
            } else {
                pages[index].update(Ordering::SeqCst, Ordering::Relaxed, |old| {
                    old & page::DECODED | own | read | write
                });
            }
            next = own;
        }
    }
}

fn whole_pages(len: u64) -> Result<u64, MapError> {
    if len == 0 {
        return Err(MapError::Invalid);
    }
    len.checked_next_multiple_of(PAGE_SIZE).ok_or(MapError::NoRoom)
}

fn mapped_bits(mut protection: Protection) -> u8 {
    if protection.contains(Protection::WRITE) {
        protection |= Protection::READ;
    }
    if protection.contains(Protection::HOST) {
        protection -= Protection::EXECUTE;
    }
    (protection & Protection::all()).bits() | page::MAPPED
}

/// The mapped addresses, as ranges of which no two touch.
#[derive(Default)]
pub(super) struct Intervals {
    ends: BTreeMap<u64, u64>,
    total: u64,
}

impl Intervals {
    fn overlapping(&self, range: &Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let before_end = self.ends.range(..range.end).rev().map(|(&start, &end)| start..end);
        before_end.take_while(|found| found.end > range.start)
    }

    fn require(&self, range: &Range<u64>) -> Result<(), MapError> {
        match self.overlapping(range).next() {
            Some(found) if found.start <= range.start && found.end >= range.end => Ok(()),
            _ => Err(MapError::Unmapped),
        }
    }

    fn highest_gap(&self, len: u64, mut top: u64) -> Option<u64> {
        for (&start, &end) in self.ends.iter().rev() {
            if top - end >= len {
                break;
            }
            top = start;
        }
        top.checked_sub(len).filter(|&start| start >= LOWEST)
    }

    /// Returns the parts of `range` that were there.
    fn remove(&mut self, range: &Range<u64>) -> Vec<Range<u64>> {
        let mut parts: Vec<_> = self.overlapping(range).collect();
        for part in &mut parts {
            self.ends.remove(&part.start);
            if part.start < range.start {
                self.ends.insert(part.start, range.start);
                part.start = range.start;
            }
            if part.end > range.end {
                self.ends.insert(range.end, part.end);
                part.end = range.end;
            }
            self.total -= part.end - part.start;
        }
        parts
    }

    fn insert(&mut self, range: Range<u64>) {
        self.remove(&range);
        self.total += range.end - range.start;
        let end = self.ends.remove(&range.end).unwrap_or(range.end);
        match self.ends.range_mut(..range.start).next_back() {
            Some((_, previous_end)) if *previous_end == range.start => *previous_end = end,
            _ => _ = self.ends.insert(range.start, end),
        }
    }
}

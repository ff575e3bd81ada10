//! The guest's mappings: what each is called, and what they cost against the limit on memory.
//!
//! A page counts from when it first allows any access until it is unmapped. So an allocator may reserve far more
//! than the limit, as those of JavaScript engines do.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dalvik_arm64::{Memory, PAGE_SIZE, Protection};
use parking_lot::Mutex;
use rangemap::RangeMap;
use rustix::io::Errno;

use crate::failure::{Outcome, fail, require};

pub const SIZE: u64 = 1 << 36;
/// Linux's limit, which here bounds the table below.
const MAX_MAPPINGS: usize = 65_530;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub name: Option<Arc<str>>,
    /// For a file, the address at which its first byte would be.
    pub origin: Option<u64>,
}

#[derive(Clone, PartialEq, Eq)]
struct Mapping {
    label: Label,
    is_counted: bool,
}

#[derive(Clone, Copy)]
pub enum Position {
    Anywhere,
    /// There, in place of whatever is there.
    Fixed(u64),
    IfFree(u64),
}

pub struct Space {
    pub memory: Arc<Memory>,
    pub limit: u64,
    used: AtomicU64,
    mappings: Mutex<RangeMap<u64, Mapping>>,
}

impl Space {
    pub fn new(limit: u64) -> io::Result<Space> {
        let memory = Arc::new(Memory::new(SIZE)?);
        Ok(Space { memory, limit, used: AtomicU64::new(0), mappings: Mutex::default() })
    }

    pub fn used(&self) -> u64 {
        self.used.load(Ordering::Relaxed)
    }

    /// Maps zeroed pages.
    pub fn map(&self, position: Position, length: u64, protection: Protection) -> Outcome<Range<u64>> {
        let length = whole_pages(length)?;
        let mut mappings = self.mappings.lock();
        require(mappings.len() < MAX_MAPPINGS, Errno::NOMEM)?;
        let cost = if protection.is_empty() { 0 } else { length };
        self.take(cost)?;
        let start = match position {
            Position::Anywhere => self.memory.map_anywhere(length, protection),
            Position::Fixed(at) => self.memory.map(at, length, protection).map(|()| at),
            Position::IfFree(at) => self.memory.map_if_free(at, length, protection).map(|()| at),
        };
        let start = start.inspect_err(|_| self.give_back(cost))?;
        let range = start..start + length;
        self.give_back(counted(&mappings, &range));
        mappings.insert(range.clone(), Mapping { label: Label::default(), is_counted: cost > 0 });
        Ok(range)
    }

    pub fn unmap(&self, range: Range<u64>) -> Outcome {
        let mut mappings = self.mappings.lock();
        let splits = |(whole, _): (&Range<u64>, _)| whole.start < range.start && range.end < whole.end;
        let is_full = mappings.len() >= MAX_MAPPINGS;
        require(!(is_full && mappings.get_key_value(&range.start).is_some_and(splits)), Errno::NOMEM)?;
        self.memory.unmap(range.start, range.end - range.start)?;
        self.give_back(counted(&mappings, &range));
        mappings.remove(range);
        Ok(())
    }

    pub fn protect(&self, range: Range<u64>, protection: Protection) -> Outcome {
        let mut mappings = self.mappings.lock();
        require(mappings.gaps(&range).next().is_none(), Errno::NOMEM)?;
        let length = range.end - range.start;
        let cost = if protection.is_empty() { 0 } else { length - counted(&mappings, &range) };
        require(cost == 0 || mappings.len() < MAX_MAPPINGS, Errno::NOMEM)?;
        self.take(cost)?;
        self.memory.protect(range.start, length, protection).inspect_err(|_| self.give_back(cost))?;
        if cost > 0 {
            change(&mut mappings, &range, |mapping| mapping.is_counted = true);
        }
        Ok(())
    }

    /// Says what `/proc/self/maps` shows for those of the pages that are mapped.
    pub fn name(&self, range: Range<u64>, name: &str, origin: Option<u64>) {
        let (mut mappings, label) = (self.mappings.lock(), Label { name: Some(name.into()), origin });
        if mappings.len() < MAX_MAPPINGS {
            change(&mut mappings, &range, |mapping| mapping.label = label.clone());
        }
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.mappings.lock().iter().any(|(_, mapping)| mapping.label.name.as_deref() == Some(name))
    }

    pub fn is_mapped(&self, range: &Range<u64>) -> bool {
        self.mappings.lock().gaps(range).next().is_none()
    }

    /// Those of the pages that come from no file.
    pub fn anonymous_parts(&self, range: &Range<u64>) -> Vec<Range<u64>> {
        let mappings = self.mappings.lock();
        let parts = mappings.overlapping(range).filter(|(_, mapping)| mapping.label.origin.is_none());
        parts.map(|(part, _)| intersection(part, range)).collect()
    }

    /// Each run of pages that have one protection and one label.
    pub fn list(&self) -> Vec<(Range<u64>, Protection, Label)> {
        let mappings = self.mappings.lock();
        let mut runs = Vec::new();
        for region in self.memory.regions() {
            for (range, mapping) in mappings.overlapping(&region.range) {
                runs.push((intersection(range, &region.range), region.protection, mapping.label.clone()));
            }
        }
        runs
    }

    /// Counts memory that the host holds for the guest.
    pub fn charge(self: &Arc<Self>, bytes: u64) -> Outcome<Charge> {
        self.take(bytes)?;
        Ok(Charge { space: Arc::clone(self), bytes })
    }

    fn take(&self, bytes: u64) -> Outcome {
        let add = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        require(self.used.try_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok(), Errno::NOMEM)
    }

    fn give_back(&self, bytes: u64) {
        self.used.fetch_sub(bytes, Ordering::Relaxed);
    }
}

pub struct Charge {
    space: Arc<Space>,
    bytes: u64,
}

impl Charge {
    pub fn grow_to(&mut self, bytes: u64) -> Outcome {
        self.space.take(bytes.saturating_sub(self.bytes))?;
        self.bytes = self.bytes.max(bytes);
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.space.give_back(self.bytes);
    }
}

/// Pages that are unmapped when this is dropped.
pub struct Pages {
    space: Arc<Space>,
    pub range: Range<u64>,
}

impl Pages {
    /// Pages that allow no access yet.
    pub fn reserve(space: &Arc<Space>, length: u64) -> Outcome<Pages> {
        Pages::reserve_at(space, Position::Anywhere, length)
    }

    pub fn reserve_at(space: &Arc<Space>, position: Position, length: u64) -> Outcome<Pages> {
        Ok(Pages { range: space.map(position, length, Protection::empty())?, space: Arc::clone(space) })
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // With the table full, they stay.
        _ = self.space.unmap(self.range.clone());
    }
}

/// The pages that a system call means by an address and a length.
pub fn page_range(address: u64, length: u64) -> Outcome<Range<u64>> {
    let start = untagged(address);
    require(start.is_multiple_of(PAGE_SIZE), Errno::INVAL)?;
    Ok(start..start + whole_pages(length)?)
}

#[inline]
pub fn untagged(address: u64) -> u64 {
    address & (u64::MAX >> 8)
}

pub fn intersection(one: &Range<u64>, other: &Range<u64>) -> Range<u64> {
    one.start.max(other.start)..one.end.min(other.end)
}

fn whole_pages(length: u64) -> Outcome<u64> {
    match length {
        0 => fail(Errno::INVAL),
        1..=SIZE => Ok(length.next_multiple_of(PAGE_SIZE)),
        _ => fail(Errno::NOMEM),
    }
}

fn counted(mappings: &RangeMap<u64, Mapping>, range: &Range<u64>) -> u64 {
    let parts = mappings.overlapping(range).filter(|(_, mapping)| mapping.is_counted);
    parts.map(|(part, _)| intersection(part, range)).map(|part| part.end - part.start).sum()
}

fn change(mappings: &mut RangeMap<u64, Mapping>, range: &Range<u64>, change: impl Fn(&mut Mapping)) {
    let parts = mappings.overlapping(range).map(|(part, old)| (intersection(part, range), old.clone()));
    for (part, mut mapping) in parts.collect::<Vec<_>>() {
        change(&mut mapping);
        mappings.insert(part, mapping);
    }
}

//! The allocator behind `malloc`.
//!
//! A small block comes from a run of blocks of its size, and a large one has pages of its own. The 8 bytes before a
//! block say which, and whether it is in use. Free blocks are listed on the host's side, first for each thread and
//! then for all, so nothing that the guest writes to one can mislead the allocator.

use std::ops::Range;
use std::sync::Arc;

use dalvik_arm64::{PAGE_SIZE, Protection};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use rustix::io::Errno;

use crate::failure::{Outcome, Trap, require};
use crate::space::{self, Position, Space, untagged};

const ALIGNMENT: u64 = 16;
const HEADER: u64 = 8;
/// Sizes, with the header, go up by 16 to this, and then by a quarter of each power of two.
const FINE_LIMIT: u64 = 512;
const FINE_CLASSES: usize = (FINE_LIMIT / ALIGNMENT) as usize;
const SMALL_LIMIT: u64 = 256 << 10;
const CLASSES: usize = class_of(SMALL_LIMIT) + 1;
const RUN: u64 = 64 << 10;

/// What a header says of its block.
#[derive(Clone, Copy)]
enum Kind {
    Small(usize),
    Large,
    /// It lies this far into another block, for the sake of its alignment.
    Inner(u64),
}

const LARGE: u32 = 0xff;
const INNER: u32 = 1 << 31;

#[inline]
const fn class_of(size: u64) -> usize {
    if size <= FINE_LIMIT {
        return ((size - 1) / ALIGNMENT) as usize;
    }
    let power = (size - 1).ilog2();
    FINE_CLASSES + 4 * (power - FINE_LIMIT.ilog2()) as usize + ((size - 1) >> (power - 2) & 3) as usize
}

fn size_of_class(class: usize) -> u64 {
    match class.checked_sub(FINE_CLASSES) {
        None => (class as u64 + 1) * ALIGNMENT,
        Some(coarse) => (FINE_LIMIT << (coarse / 4)) / 4 * (5 + coarse as u64 % 4),
    }
}

/// How many blocks move between a thread's list and the shared one at a time.
fn batch(class: usize) -> usize {
    (RUN / size_of_class(class)).clamp(1, 64) as usize
}

/// The half of a header that shows a block to be in use.
#[inline]
fn seal(address: u64, kind: u32) -> u32 {
    ((address ^ u64::from(kind) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32 | 1
}

/// A thread's free blocks, by class.
pub struct Cache([Vec<u64>; CLASSES]);

impl Default for Cache {
    fn default() -> Cache {
        Cache(std::array::from_fn(|_| Vec::new()))
    }
}

#[derive(Default)]
struct Class {
    free: Vec<u64>,
    /// What is left of the latest run.
    fresh: Range<u64>,
    made: usize,
}

pub struct Heap {
    space: Arc<Space>,
    classes: [Mutex<Class>; CLASSES],
    large: Mutex<FxHashMap<u64, Range<u64>>>,
}

impl Heap {
    pub fn new(space: Arc<Space>) -> Heap {
        Heap { space, classes: std::array::from_fn(|_| Mutex::default()), large: Mutex::default() }
    }

    #[inline]
    pub fn allocate(&self, cache: &mut Cache, size: u64) -> Outcome<u64> {
        if size > SMALL_LIMIT - HEADER {
            return self.allocate_large(size, ALIGNMENT);
        }
        let class = class_of(size + HEADER);
        let address = match cache.0[class].pop() {
            Some(address) => address,
            None => self.refill(&mut cache.0[class], class)?,
        };
        self.mark(address, class as u32)
    }

    pub fn allocate_zeroed(&self, cache: &mut Cache, size: u64) -> Outcome<u64> {
        let address = self.allocate(cache, size)?;
        // New pages are zero, and cost nothing until they are touched.
        if size <= SMALL_LIMIT - HEADER {
            self.space.memory.fill(address, 0, size)?;
        }
        Ok(address)
    }

    /// `alignment` is a power of two.
    pub fn allocate_aligned(&self, cache: &mut Cache, size: u64, alignment: u64) -> Outcome<u64> {
        if alignment <= ALIGNMENT {
            return self.allocate(cache, size);
        }
        if size.saturating_add(alignment) > SMALL_LIMIT - HEADER {
            return self.allocate_large(size, alignment);
        }
        let outer = self.allocate(cache, size + alignment)?;
        let inner = (outer + 1).next_multiple_of(alignment);
        self.mark(inner, INNER | (inner - outer) as u32)
    }

    #[inline]
    pub fn free(&self, cache: &mut Cache, address: u64) -> Outcome {
        if address == 0 {
            return Ok(());
        }
        let mut address = untagged(address);
        loop {
            let kind = self.kind(address)?;
            self.space.memory.write(address - HEADER, 0u64)?;
            match kind {
                Kind::Small(class) => {
                    let list = &mut cache.0[class];
                    list.push(address);
                    if list.len() > 2 && list.len() > 2 * batch(class) {
                        self.spill(list, class, batch(class));
                    }
                    return Ok(());
                }
                Kind::Large => {
                    let pages = self.large.lock().remove(&address);
                    return self.space.unmap(pages.ok_or_else(|| corrupted(address))?);
                }
                Kind::Inner(distance) => address = address.wrapping_sub(distance),
            }
        }
    }

    pub fn usable_size(&self, address: u64) -> Outcome<u64> {
        let address = untagged(address);
        let (outer, kind) = match self.kind(address)? {
            Kind::Inner(distance) => {
                (address.wrapping_sub(distance), self.kind(address.wrapping_sub(distance))?)
            }
            kind => (address, kind),
        };
        let end = match kind {
            Kind::Small(class) => Some(outer + size_of_class(class) - HEADER),
            Kind::Large => self.large.lock().get(&outer).map(|pages| pages.end),
            Kind::Inner(_) => None,
        };
        end.and_then(|end| end.checked_sub(address)).ok_or_else(|| corrupted(address))
    }

    /// Takes the free blocks of a thread that ends.
    pub fn take_back(&self, cache: &mut Cache) {
        for (class, list) in cache.0.iter_mut().enumerate().filter(|(_, list)| !list.is_empty()) {
            self.spill(list, class, list.len());
        }
    }

    /// The bytes that the heap has mapped, and those of them that are in no shared list.
    pub fn statistics(&self) -> (u64, u64) {
        let large: u64 = self.large.lock().values().map(|pages| pages.end - pages.start).sum();
        self.classes.iter().enumerate().fold((large, large), |(mapped, used), (index, class)| {
            let (class, size) = (class.lock(), size_of_class(index));
            (mapped + class.made as u64 * size, used + (class.made - class.free.len()) as u64 * size)
        })
    }

    #[inline]
    fn mark(&self, address: u64, kind: u32) -> Outcome<u64> {
        self.space.memory.write(address - HEADER, u64::from(seal(address, kind)) << 32 | u64::from(kind))?;
        Ok(address)
    }

    #[inline]
    fn kind(&self, address: u64) -> Outcome<Kind> {
        let header: u64 = self.space.memory.read(address.wrapping_sub(HEADER)).unwrap_or(0);
        let kind = header as u32;
        match kind {
            _ if (header >> 32) as u32 != seal(address, kind) => Err(corrupted(address)),
            _ if (kind as usize) < CLASSES => Ok(Kind::Small(kind as usize)),
            LARGE => Ok(Kind::Large),
            _ => Ok(Kind::Inner((kind & !INNER).into())),
        }
    }

    #[cold]
    fn refill(&self, list: &mut Vec<u64>, index: usize) -> Outcome<u64> {
        let (mut class, size) = (self.classes[index].lock(), size_of_class(index));
        let kept = class.free.len().saturating_sub(batch(index));
        list.extend(class.free.drain(kept..));
        if let Some(address) = list.pop() {
            return Ok(address);
        }
        if class.fresh.end - class.fresh.start < size {
            let pages = self.map(RUN.max(size) + ALIGNMENT, "[anon:scudo:primary]")?;
            class.fresh = pages.start + HEADER..pages.end;
        }
        let count = ((class.fresh.end - class.fresh.start) / size).min(batch(index) as u64);
        let first = class.fresh.start + HEADER;
        list.extend((1..count).rev().map(|block| first + block * size));
        class.fresh.start += count * size;
        class.made += count as usize;
        Ok(first)
    }

    #[cold]
    fn spill(&self, list: &mut Vec<u64>, index: usize, count: usize) {
        let mut class = self.classes[index].lock();
        // A guest that forges headers could free more blocks than there are.
        let room = class.made - class.free.len();
        class.free.extend(list.drain(..count).take(room));
    }

    #[cold]
    fn allocate_large(&self, size: u64, alignment: u64) -> Outcome<u64> {
        require(size < space::SIZE && alignment < space::SIZE, Errno::NOMEM)?;
        let pages =
            self.map((size.max(1) + alignment).next_multiple_of(PAGE_SIZE), "[anon:scudo:secondary]")?;
        let address = (pages.start + HEADER).next_multiple_of(alignment);
        self.large.lock().insert(address, pages);
        self.mark(address, LARGE)
    }

    fn map(&self, length: u64, name: &str) -> Outcome<Range<u64>> {
        let pages = self.space.map(Position::Anywhere, length, Protection::READ_WRITE)?;
        self.space.name(pages.clone(), name, None);
        Ok(pages)
    }
}

#[cold]
fn corrupted(address: u64) -> Trap {
    Trap::Abort(format!(
        "{address:#x} was never allocated, is already free, or has had its header overwritten"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_gets_the_least_class_that_holds_it() {
        for size in 1..=SMALL_LIMIT {
            let class = class_of(size);
            assert!(size <= size_of_class(class) && (class == 0 || size > size_of_class(class - 1)));
            assert!(size_of_class(class).is_multiple_of(ALIGNMENT));
        }
    }
}

//! The references that all of a VM's threads share. Reading one takes no lock.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use dalvik_core::foreign::ForeignRoots;
use parking_lot::Mutex;

use super::{CAPACITY, Kind, Reference};

const FIRST_CHUNK: usize = 256;
const CHUNKS: usize = (CAPACITY / FIRST_CHUNK).ilog2() as usize + 1;

/// An entry is an object, a serial number above that, and this flag.
const IN_USE: u64 = 1 << 40;

pub struct SharedReferences {
    pub global: Table,
    pub weak: Table,
    /// Weak too, but ours: the classes behind field ids, and the loaders of libraries. An entry goes with its object.
    pub own: Table,
}

pub struct Table {
    kind: Kind,
    /// Each is twice as long as the last.
    chunks: [OnceLock<Box<[AtomicU64]>>; CHUNKS],
    indices: Mutex<Indices>,
}

#[derive(Default)]
struct Indices {
    ever_used: usize,
    free: Vec<usize>,
}

fn place_of(index: usize) -> (usize, usize) {
    let chunk = (index / FIRST_CHUNK + 1).ilog2() as usize;
    (chunk, index + FIRST_CHUNK - (FIRST_CHUNK << chunk))
}

fn serial_of(entry: u64) -> u8 {
    (entry >> 32) as u8
}

impl Table {
    fn new(kind: Kind) -> Self {
        Self { kind, chunks: Default::default(), indices: Mutex::default() }
    }

    #[inline]
    fn entry(&self, index: usize) -> Option<&AtomicU64> {
        let (chunk, offset) = place_of(index);
        self.chunks.get(chunk)?.get()?.get(offset)
    }

    /// `None` if the table is full.
    pub fn add(&self, object: u32) -> Option<u64> {
        let mut indices = self.indices.lock();
        let index = indices.free.pop().or(Some(indices.ever_used).filter(|&next| next < CAPACITY))?;
        indices.ever_used = indices.ever_used.max(index + 1);
        let (chunk, offset) = place_of(index);
        let make = || std::iter::repeat_with(AtomicU64::default).take(FIRST_CHUNK << chunk).collect();
        let entry = &self.chunks[chunk].get_or_init(make)[offset];
        let serial = serial_of(entry.load(Relaxed)).wrapping_add(1);
        entry.store(IN_USE | u64::from(serial) << 32 | u64::from(object), Release);
        Some(Reference { kind: self.kind, index, serial }.encode())
    }

    /// The object, which is 0 if it has been collected; `None` if there is no such reference.
    #[inline]
    pub fn get(&self, reference: Reference) -> Option<u32> {
        let entry = self.entry(reference.index)?.load(Acquire);
        let fits = entry & IN_USE != 0 && serial_of(entry) == reference.serial && reference.kind == self.kind;
        fits.then_some(entry as u32)
    }

    /// Says whether the reference was in use.
    pub fn delete(&self, reference: Reference) -> bool {
        let mut indices = self.indices.lock();
        let entry = self.get(reference).and(self.entry(reference.index));
        entry.map(|entry| Self::free(&mut indices, reference.index, entry)).is_some()
    }

    fn free(indices: &mut Indices, index: usize, entry: &AtomicU64) {
        entry.store(u64::from(serial_of(entry.load(Relaxed))) << 32, Release);
        indices.free.push(index);
    }

    fn visit(&self, visit: &mut dyn FnMut(&mut u32), frees_cleared: bool) {
        let mut indices = self.indices.lock();
        let entries = self.chunks.iter().map_while(OnceLock::get).flatten().take(indices.ever_used);
        for (index, entry) in entries.enumerate() {
            let before = entry.load(Relaxed);
            let mut object = before as u32;
            if object != 0 {
                visit(&mut object);
                entry.store(before >> 32 << 32 | u64::from(object), Relaxed);
                if object == 0 && frees_cleared {
                    Self::free(&mut indices, index, entry);
                }
            }
        }
    }
}

impl Default for SharedReferences {
    fn default() -> Self {
        Self { global: Table::new(Kind::Global), weak: Table::new(Kind::Weak), own: Table::new(Kind::Weak) }
    }
}

// SAFETY: every entry is visited, and only running threads add any.
unsafe impl ForeignRoots for SharedReferences {
    unsafe fn visit_strong(&self, visit: &mut dyn FnMut(&mut u32)) {
        self.global.visit(visit, false);
    }

    unsafe fn visit_weak(&self, visit: &mut dyn FnMut(&mut u32)) {
        self.weak.visit(visit, false);
        self.own.visit(visit, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_keep_their_objects_across_chunks_and_a_reused_one_is_another_reference() {
        let table = Table::new(Kind::Global);
        let add = |object| Reference::decode(table.add(object).unwrap()).unwrap();
        let all: Vec<_> = (1..3000).map(add).collect();
        assert!(all.iter().zip(1..).all(|(&reference, object)| table.get(reference) == Some(object)));
        assert_eq!([table.delete(all[700]), table.delete(all[700])], [true, false]);
        let again = add(9);
        assert_eq!((again.index, table.get(again), table.get(all[700])), (700, Some(9), None));
        assert_eq!(table.get(Reference { index: usize::MAX >> 10, ..again }), None);
    }
}

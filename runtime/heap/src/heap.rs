//! The heap as the runtime sees it.

use dalvik_abi::object::GRANULE;
use dalvik_abi::thread::AllocationBuffer;
use parking_lot::Mutex;

use crate::eden::Eden;
use crate::generations::{Generations, Spaces};
use crate::large::{LARGE_OBJECT, Status};
use crate::layout::{LARGEST_HEAP, Layout, granules};
use crate::memory::Reservation;
use crate::metadata::Metadata;
use crate::verify::Verifier;
use crate::{Collection, Corruption, HeapConfig, HeapError, Request, Roots, Statistics};

/// One VM's objects and metadata. Dropping it unmaps them all.
#[derive(Debug)]
pub struct Heap {
    spaces: Spaces,
    metadata: Metadata,
    generations: Mutex<Generations>,
}

impl Heap {
    /// Reserves addresses, and touches none of them.
    pub fn new(config: HeapConfig) -> Result<Self, HeapError> {
        let layout = Layout::new(config)?;
        let spaces = Spaces { reservation: Reservation::new(layout.end())?, layout, eden: Eden::default() };
        let generations = Mutex::new(Generations::new(config, &spaces)?);
        Ok(Self { spaces, metadata: Metadata::new(layout.metadata_size), generations })
    }

    /// The address that references and metadata offsets count from. Its first page is read-only zeros.
    #[inline]
    pub fn base(&self) -> *mut u8 {
        self.spaces.reservation.base()
    }

    pub fn metadata_size(&self) -> usize {
        self.spaces.layout.metadata_size
    }

    /// Returns the offset from the base of zeroed memory that never moves, aligned to 8 bytes.
    pub fn allocate_metadata(&self, bytes: usize) -> Option<u32> {
        self.metadata.allocate(bytes)
    }

    /// The same for roots, which have a reserve of their own, since adding one has no way to fail.
    pub fn allocate_roots(&self, bytes: usize) -> Option<u32> {
        self.metadata.allocate_with_reserve(bytes)
    }

    /// Takes back what [`Self::allocate_metadata`] returned for the same `bytes`.
    ///
    /// # Safety
    /// It did return that, and nothing uses the memory any more.
    pub unsafe fn free_metadata(&self, offset: u32, bytes: usize) {
        // SAFETY: the caller's promise.
        self.metadata.free(unsafe { self.spaces.reservation.memory() }, offset, bytes);
    }

    /// Returns zeroed memory for one object, refilling `buffer` if need be. Until the next collection, stores
    /// into the object need no barrier. `None` means "collect, then try again".
    ///
    /// # Safety
    /// `buffer` is empty, or holds what is left of what this heap put there since its last collection.
    pub unsafe fn allocate(&self, buffer: &AllocationBuffer, bytes: usize) -> Option<u32> {
        let size = object_size(bytes)?;
        // SAFETY: the caller's promise, and the rest is taken afresh.
        let memory = unsafe { self.spaces.reservation.memory() };
        if size < LARGE_OBJECT {
            return self.spaces.eden.allocate(memory, buffer, granules(size));
        }
        let (object, stale) = self.generations.lock().allocate_large(memory, &self.spaces, size, true)?;
        memory.zero(stale);
        Some(object)
    }

    /// As [`Self::allocate`], for an object of any size that must never move.
    pub fn allocate_fixed(&self, bytes: usize) -> Option<u32> {
        // SAFETY: the span is taken afresh.
        let memory = unsafe { self.spaces.reservation.memory() };
        let size = object_size(bytes)?;
        let (object, stale) = self.generations.lock().allocate_large(memory, &self.spaces, size, false)?;
        memory.zero(stale);
        Some(object)
    }

    /// As [`Self::allocate`], for an object that will live long: only full collections move it.
    pub fn allocate_old(&self, bytes: usize) -> Option<u32> {
        // SAFETY: the span is taken afresh.
        let memory = unsafe { self.spaces.reservation.memory() };
        self.generations.lock().allocate_old(memory, object_size(bytes)?)
    }

    /// Empties a buffer, as when its thread ends.
    pub fn retire(&self, buffer: &AllocationBuffer) {
        self.spaces.eden.retire(buffer);
    }

    /// The same for a thread that a collection is about to hold up.
    ///
    /// # Safety
    /// As for [`Self::allocate`].
    pub unsafe fn retire_for_collection(&self, buffer: &AllocationBuffer) {
        // SAFETY: the caller's promise.
        self.spaces.eden.count_if_busy(unsafe { self.spaces.reservation.memory() }, buffer);
        self.retire(buffer);
    }

    /// For testing: the next collection comes once `buffer` has handed out about `bytes` more.
    pub fn collect_after(&self, buffer: &AllocationBuffer, bytes: usize) {
        self.retire(buffer);
        self.spaces.eden.cut_to(granules(bytes));
    }

    /// For testing: whether collections share their work among threads, however little of it there is.
    pub fn force_parallel(&self, is_forced: bool) {
        self.generations.lock().forces_parallel = is_forced;
    }

    /// Once memory has run out, allows a few more small objects until the next collection, so that the error
    /// can have a stack trace.
    pub fn open_reserve(&self) {
        self.generations.lock().open_reserve(&self.spaces.eden);
    }

    /// Takes back what is left of the reserve, so that the program cannot spend it.
    pub fn close_reserve(&self, buffer: &AllocationBuffer) {
        self.retire(buffer);
        self.spaces.eden.cut_to(0);
    }

    /// Collects, and makes room for the allocation that failed if it can. Other threads may take that room,
    /// so the caller should try its allocation again before it resumes them.
    ///
    /// # Safety
    ///
    /// No other thread touches an object meanwhile, and all buffers are retired. The roots are complete.
    /// They, and the objects that they reach, are laid out and have had their cards marked as
    /// [`dalvik_abi::object`] says.
    pub unsafe fn collect(&self, request: Request, roots: &mut dyn Roots) -> Collection {
        // SAFETY: the caller's promise.
        let memory = unsafe { self.spaces.reservation.memory() };
        self.generations.lock().collect(memory, &self.spaces, request, roots)
    }

    /// Checks all that the roots reach against what [`Self::collect`] relies on, and counts those objects.
    ///
    /// # Safety
    ///
    /// No other thread touches an object meanwhile.
    pub unsafe fn verify(&self, roots: &mut dyn Roots) -> Result<usize, Corruption> {
        // SAFETY: the caller's promise, and the verifier checks each reference before it follows it.
        let memory = unsafe { self.spaces.reservation.memory() };
        Verifier::new(memory, &self.spaces, &self.generations.lock(), self.metadata.in_use()).run(roots)
    }

    /// Visits each object that `roots` reach.
    ///
    /// # Safety
    ///
    /// No other thread touches an object meanwhile, and each root is 0 or a present reference.
    pub unsafe fn walk(&self, roots: Vec<u32>, visit: &mut dyn FnMut(u32)) -> Result<(), HeapError> {
        // SAFETY: the caller's promise.
        crate::census::walk(unsafe { self.spaces.reservation.memory() }, &self.spaces.layout, roots, visit)
    }

    /// Whether a minor collection may move or free the object.
    #[inline]
    pub fn is_young(&self, reference: u32) -> bool {
        self.spaces.is_young(reference)
    }

    pub fn statistics(&self) -> Statistics {
        self.generations.lock().statistics(&self.spaces.eden)
    }
}

impl Spaces {
    #[inline]
    pub fn is_young(&self, reference: u32) -> bool {
        // SAFETY: the granule before one of the large space is in the reservation, and a status is written only in a
        // collection.
        let status = || Status::of(unsafe { self.reservation.memory() }, reference);
        self.layout.nursery().contains(reference)
            || (self.layout.large.contains(reference) && status() != Status::Tenured)
    }
}

/// Rounds up to whole granules, unless no heap could hold the object.
fn object_size(bytes: usize) -> Option<usize> {
    (bytes <= LARGEST_HEAP).then(|| bytes.max(1).next_multiple_of(GRANULE))
}

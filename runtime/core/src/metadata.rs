//! Access to the metadata space, where classes, methods, profiles and roots are named by 32-bit offsets.

use std::sync::atomic::{AtomicU32, Ordering};

use dalvik_abi::calls::MethodCell;
use dalvik_abi::class::ClassTable;
use dalvik_abi::{ClassWord, METADATA_SIZE, MethodWord};

use crate::{Class, Method};

/// The address from which one VM measures references and metadata offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base(*mut u8);

// SAFETY: the memory behind it is shared by design, and is reached only through atomics or raw pointers.
unsafe impl Send for Base {}
// SAFETY: as for `Send`.
unsafe impl Sync for Base {}

/// Every `unsafe fn` here asks the same: this VM made the word or offset that it is given, for that kind of thing,
/// and the group that owns it stays loaded during the call and for all of `'a`.
#[expect(clippy::missing_safety_doc, reason = "they share the contract above")]
impl Base {
    pub(crate) fn new(address: *mut u8) -> Self {
        Self(address)
    }

    #[inline]
    pub fn address(self) -> *mut u8 {
        self.0
    }

    #[inline]
    fn at<T>(self, offset: u32) -> *mut T {
        debug_assert!(offset != 0 && (offset as usize) < METADATA_SIZE);
        self.0.wrapping_add(offset as usize).cast()
    }

    /// A counter, a root or a table entry.
    #[inline]
    pub unsafe fn word<'a>(self, offset: u32) -> &'a AtomicU32 {
        // SAFETY: the offset came from the metadata allocator.
        unsafe { &*self.at(offset) }
    }

    #[inline]
    pub unsafe fn table<'a>(self, class: ClassWord) -> &'a ClassTable {
        // SAFETY: a class word is published only after `write_table`.
        unsafe { &*self.at(class.0) }
    }

    #[inline]
    pub unsafe fn class<'a>(self, class: ClassWord) -> &'a Class {
        // SAFETY: linking stored the address of a class in its group's arena.
        unsafe { &*(self.table(class).runtime_class as *const Class) }
    }

    #[inline]
    pub unsafe fn cell<'a>(self, method: MethodWord) -> &'a MethodCell {
        // SAFETY: the cell came from the metadata allocator, and is all atomics.
        unsafe { &*self.at(method.0) }
    }

    #[inline]
    pub unsafe fn method<'a>(self, method: MethodWord) -> &'a Method {
        // SAFETY: a method word is published only after its cell points at the method in its group's arena.
        unsafe { &*(self.cell(method).runtime_method.load(Ordering::Relaxed) as *const Method) }
    }

    /// Fills in the table of a class that no other thread knows yet.
    pub(crate) unsafe fn write_table(self, class: ClassWord, table: ClassTable) {
        // SAFETY: the memory was allocated for this table, and nothing refers to it so far.
        unsafe { self.at::<ClassTable>(class.0).write(table) }
    }
}

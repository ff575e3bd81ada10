//! Access to the metadata space, where classes, methods, profiles and roots are named by 32-bit offsets.

use std::sync::atomic::{AtomicU32, Ordering};

use dalvik_abi::calls::MethodCell;
use dalvik_abi::class::ClassTable;
use dalvik_abi::{ClassWord, METADATA_SIZE, MethodWord};

use crate::{Class, Method, Runtime};

/// The address from which one VM measures references and metadata offsets. Its methods must be given only
/// words that the same VM made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base(*mut u8);

// SAFETY: the memory behind it is shared by design, and is reached only through atomics or raw pointers.
unsafe impl Send for Base {}
// SAFETY: as for `Send`.
unsafe impl Sync for Base {}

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
    pub fn word(self, offset: u32) -> &'static AtomicU32 {
        // SAFETY: the offset came from the metadata allocator, whose memory lasts as long as the runtime.
        unsafe { &*self.at(offset) }
    }

    #[inline]
    pub fn table(self, class: ClassWord) -> &'static ClassTable {
        // SAFETY: a class word is published only after `write_table`.
        unsafe { &*self.at(class.0) }
    }

    #[inline]
    pub fn class(self, class: ClassWord) -> &'static Class {
        // SAFETY: linking stored the address of a class in its group's arena.
        unsafe { &*(self.table(class).runtime_class as *const Class) }
    }

    #[inline]
    pub fn cell(self, method: MethodWord) -> &'static MethodCell {
        // SAFETY: the cell came from the metadata allocator, and is all atomics.
        unsafe { &*self.at(method.0) }
    }

    #[inline]
    pub fn method(self, method: MethodWord) -> &'static Method {
        // SAFETY: a method word is published only after its cell points at the method in its group's arena.
        unsafe { &*(self.cell(method).runtime_method.load(Ordering::Relaxed) as *const Method) }
    }

    /// Fills in the table of a class that no other thread knows yet.
    pub(crate) fn write_table(self, class: ClassWord, table: ClassTable) {
        // SAFETY: the memory was allocated for this table, and nothing refers to it so far.
        unsafe { self.at::<ClassTable>(class.0).write(table) }
    }
}

impl Runtime {
    /// Lends the runtime out for as long as its threads and classes need it.
    pub(crate) fn as_static(&self) -> &'static Self {
        // SAFETY: each attached thread holds an `Arc` of the runtime, and classes are dropped with it.
        unsafe { &*std::ptr::from_ref(self) }
    }
}

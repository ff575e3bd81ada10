//! The one place where references are decoded and objects' memory is touched.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::atomic::AtomicU32;

use dalvik_abi::barrier;
use dalvik_abi::class::{ClassTable, Shape};
use dalvik_abi::object::{self, ARRAY_DATA_OFFSET, GRANULE};
use dalvik_abi::{ClassWord, Storage};

use crate::class::Layout;
use crate::{Base, Class};
use std::ops::Range;

/// An object at its present address, valid while no safepoint is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ref<'a> {
    base: Base,
    raw: NonZeroU32,
    no_safepoint: PhantomData<&'a *const ()>,
}

/// What a field or element can be read and written as: a [`Primitive`], or `Option<Ref>`.
///
/// # Safety
/// The type has the size of its `STORAGE`, and is a reference only if that is.
pub unsafe trait Stored<'a>: Sized {
    const STORAGE: Storage;

    /// The object that it refers to, if any.
    #[inline]
    fn object(&self) -> Option<Ref<'_>> {
        None
    }

    /// # Safety
    /// `object` has a slot of this type at `offset`.
    unsafe fn load(object: Ref<'a>, offset: usize) -> Self;

    /// # Safety
    /// As for `load`.
    unsafe fn store(self, object: Ref<'_>, offset: usize);
}

/// A number for which every bit pattern is valid. `u8` stands for `byte` as `i8` does.
///
/// # Safety
/// It is one.
pub unsafe trait Primitive: Copy + for<'a> Stored<'a> {}

macro_rules! primitives {
    ($($type:ty => $storage:ident),*) => {$(
        // SAFETY: each is a number.
        unsafe impl Primitive for $type {}

        // SAFETY: the storage is the type's own.
        unsafe impl<'a> Stored<'a> for $type {
            const STORAGE: Storage = Storage::$storage;

            #[inline]
            unsafe fn load(object: Ref<'a>, offset: usize) -> Self {
                // SAFETY: the caller's promise. Java threads may race, so the access must happen just once.
                unsafe { object.address().add(offset).cast::<Self>().read_volatile() }
            }

            #[inline]
            unsafe fn store(self, object: Ref<'_>, offset: usize) {
                // SAFETY: as for `load`.
                unsafe { object.address().add(offset).cast::<Self>().write_volatile(self) }
            }
        }
    )*};
}

primitives!(i8 => Byte, u8 => Byte, u16 => Char, i16 => Short, i32 => Int, u32 => Int, i64 => Long, u64 => Long);
primitives!(f32 => Float, f64 => Double);

// SAFETY: the storage is the type's own.
unsafe impl<'a> Stored<'a> for bool {
    const STORAGE: Storage = Storage::Boolean;

    #[inline]
    unsafe fn load(object: Ref<'a>, offset: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe { u8::load(object, offset) != 0 }
    }

    #[inline]
    unsafe fn store(self, object: Ref<'_>, offset: usize) {
        // SAFETY: the caller's promise.
        unsafe { u8::from(self).store(object, offset) }
    }
}

// SAFETY: the storage is the type's own.
unsafe impl<'a> Stored<'a> for Option<Ref<'a>> {
    const STORAGE: Storage = Storage::Reference;

    #[inline]
    fn object(&self) -> Option<Ref<'_>> {
        *self
    }

    #[inline]
    unsafe fn load(object: Ref<'a>, offset: usize) -> Self {
        // SAFETY: the caller's promise; a reachable object's references are up to date.
        unsafe { Ref::from_raw(object.base, u32::load(object, offset)) }
    }

    #[inline]
    unsafe fn store(self, object: Ref<'_>, offset: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            self.map_or(0, Ref::raw).store(object, offset);
            object.mark_card(offset);
        }
    }
}

impl<'a> Ref<'a> {
    /// # Safety
    /// `raw` is 0 or the reference to an object, which does not move during `'a`.
    #[inline]
    pub unsafe fn from_raw(base: Base, raw: u32) -> Option<Self> {
        NonZeroU32::new(raw).map(|raw| Self { base, raw, no_safepoint: PhantomData })
    }

    #[inline]
    pub fn raw(self) -> u32 {
        self.raw.get()
    }

    #[inline]
    pub fn address(self) -> *mut u8 {
        self.base.address().wrapping_add(self.raw() as usize * GRANULE)
    }

    /// # Safety
    /// The object has a slot of type `T` at `offset`.
    #[inline]
    pub unsafe fn read<T: Stored<'a>>(self, offset: u32) -> T {
        // SAFETY: the caller's promise.
        unsafe { T::load(self, offset as usize) }
    }

    /// # Safety
    /// The object has a slot of type `T` at `offset`, and an object is of its declared type.
    #[inline]
    pub unsafe fn write<'v, T: Stored<'v>>(self, offset: u32, value: T) {
        // SAFETY: the caller's promise.
        unsafe { value.store(self, offset as usize) }
    }

    /// The write barrier, for code that has stored a reference at `offset` by itself.
    ///
    /// # Safety
    /// `offset` is inside the object.
    #[inline]
    pub unsafe fn mark_card(self, offset: usize) {
        // SAFETY: the caller's promise.
        unsafe { self.mark_cards(offset, 4) };
    }

    /// The write barrier for `bytes` bytes of references from `offset` on.
    ///
    /// # Safety
    /// They are inside the object.
    #[inline]
    pub(super) unsafe fn mark_cards(self, offset: usize, bytes: usize) {
        // SAFETY: the card table covers every address that a reference and an offset in its object reach.
        unsafe { barrier::after_storing(self.base.address(), self.address().add(offset).cast(), bytes / 4) }
    }

    #[inline]
    pub fn class_word(self) -> ClassWord {
        // SAFETY: every object has a header.
        ClassWord(unsafe { self.read(object::CLASS_OFFSET) })
    }

    #[inline]
    pub fn layout(self) -> Layout {
        Layout::of(self.table())
    }

    #[inline]
    pub(crate) fn table(self) -> &'a ClassTable {
        // SAFETY: as in `class`.
        unsafe { self.base.table(self.class_word()) }
    }

    #[inline]
    pub fn class(self) -> &'a Class {
        // SAFETY: a class is unloaded only at a safepoint.
        unsafe { self.base.class(self.class_word()) }
    }

    #[inline]
    pub(crate) fn lock_word(self) -> &'a AtomicU32 {
        // SAFETY: every object has a header, and all access to this half of it is atomic.
        unsafe { AtomicU32::from_ptr(self.address().add(object::LOCK_WORD_OFFSET as usize).cast()) }
    }

    #[inline]
    pub fn is_array(self) -> bool {
        matches!(self.table().shape, Shape::PrimitiveArray | Shape::ReferenceArray)
    }

    /// # Panics
    /// If this is not an array.
    #[inline]
    pub fn length(self) -> usize {
        assert!(self.is_array());
        // SAFETY: it is an array.
        unsafe { self.read::<u32>(object::ARRAY_LENGTH_OFFSET) as usize }
    }

    /// The bytes that the object takes, header included.
    pub fn size(self) -> usize {
        let table = self.table();
        match table.shape {
            Shape::PrimitiveArray | Shape::ReferenceArray => array_size(table.element, self.length()),
            // SAFETY: it is a mirror.
            Shape::Mirror => unsafe { self.read::<u32>(object::mirror::SIZE_OFFSET) as usize },
            _ => table.instance_size as usize,
        }
    }

    /// The class that this `java.lang.Class` object stands for, if it is one.
    #[inline]
    pub fn mirrored_class(self) -> Option<&'a Class> {
        // SAFETY: a mirror holds the word of its class there.
        (self.table().shape == Shape::Mirror)
            .then(|| unsafe { self.base.class(ClassWord(self.read(object::mirror::CLASS_OFFSET))) })
    }

    /// The offset of `count` elements of type `storage` from `start` on; panics unless the array has them.
    #[inline]
    fn element_offset(self, storage: Storage, start: usize, count: usize) -> usize {
        let length = self.length();
        assert!(self.table().element == storage && start <= length && count <= length - start);
        ARRAY_DATA_OFFSET as usize + (start << storage.log2_size())
    }

    #[inline]
    pub fn element<T: Stored<'a>>(self, index: usize) -> T {
        // SAFETY: `element_offset` checks type and bounds.
        unsafe { T::load(self, self.element_offset(T::STORAGE, index, 1)) }
    }

    /// Panics where Java would throw.
    #[inline]
    pub fn set_element<'v, T: Stored<'v>>(self, index: usize, value: T) {
        if let Some(class) = value.object().map(Ref::class) {
            let fits = self.class().component().is_some_and(|component| class.is_subtype_of(component));
            assert!(fits, "{} cannot hold a {class}", self.class());
        }
        // SAFETY: `element_offset` checks type and bounds.
        unsafe { value.store(self, self.element_offset(T::STORAGE, index, 1)) }
    }

    /// A copy of all elements.
    pub fn to_vec<T: Primitive>(self) -> Vec<T> {
        self.read_elements(0..self.length())
    }

    pub fn read_elements<T: Primitive>(self, range: Range<usize>) -> Vec<T> {
        // SAFETY: the slice is gone before this thread can write.
        unsafe { self.elements()[range].to_vec() }
    }

    /// All elements, in place. A Java thread that races with the reader can change them, so read each just once.
    ///
    /// # Safety
    /// This thread writes none of them while the slice is in use.
    #[inline]
    pub unsafe fn elements<T: Primitive>(self) -> &'a [T] {
        let offset = self.element_offset(<T as Stored<'_>>::STORAGE, 0, 0);
        // SAFETY: the array holds that many of `T`, and stays in place during `'a`.
        unsafe { std::slice::from_raw_parts(self.address().add(offset).cast(), self.length()) }
    }

    /// # Safety
    /// This thread uses them in no other way while the slice is in use.
    #[inline]
    pub unsafe fn elements_mut<T: Primitive>(self) -> &'a mut [T] {
        let offset = self.element_offset(<T as Stored<'_>>::STORAGE, 0, 0);
        // SAFETY: as for `elements`.
        unsafe { std::slice::from_raw_parts_mut(self.address().add(offset).cast(), self.length()) }
    }

    pub fn set_elements<T: Primitive>(self, start: usize, values: &[T]) {
        let offset = self.element_offset(<T as Stored<'_>>::STORAGE, start, values.len());
        // SAFETY: `element_offset` checks type and bounds, and `copy` allows overlap.
        unsafe { std::ptr::copy(values.as_ptr(), self.address().add(offset).cast(), values.len()) }
    }

    /// Overwrites the first elements of an array of any primitive type with their little-endian `bytes`.
    pub fn fill_from_bytes(self, bytes: &[u8]) {
        let element = self.table().element;
        assert!(element != Storage::Reference);
        let offset = self.element_offset(element, 0, bytes.len().div_ceil(element.size() as usize));
        // SAFETY: `element_offset` checks the bounds.
        unsafe { std::ptr::copy(bytes.as_ptr(), self.address().add(offset), bytes.len()) }
    }

    /// Copies between arrays with the same storage, as `memmove` does.
    ///
    /// # Safety
    /// Each object that is copied is of the target's component type.
    pub unsafe fn copy_elements(self, from: usize, target: Ref<'_>, to: usize, count: usize) {
        let element = self.table().element;
        let (from, to) =
            (self.element_offset(element, from, count), target.element_offset(element, to, count));
        let bytes = count << element.log2_size();
        // SAFETY: `element_offset` checks types and bounds. `memmove` tears no aligned word on x86-64.
        unsafe { std::ptr::copy(self.address().add(from), target.address().add(to), bytes) };
        if element == Storage::Reference {
            // SAFETY: they were just written.
            unsafe { target.mark_cards(to, bytes) };
        }
    }
}

pub(crate) fn array_size(element: Storage, length: usize) -> usize {
    (ARRAY_DATA_OFFSET as usize + (length << element.log2_size())).next_multiple_of(GRANULE)
}

//! Makes objects, collecting when there is no room.

use std::sync::atomic::Ordering;

use dalvik_abi::Storage;
use dalvik_abi::class::Shape;
use dalvik_abi::object::{ARRAY_LENGTH_OFFSET, CLASS_OFFSET, GRANULE, HEADER_SIZE, mirror};
use dalvik_heap::Request;
use dalvik_known::{self as known, Known};

use super::reference::array_size;
use super::{Primitive, Ref, Stored};
use crate::{Class, Handle, Scope, Throws};

/// HotSpot's limit, which the library's collections are written for.
const MAX_ARRAY_LENGTH: usize = i32::MAX as usize - 2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Space {
    Young,
    /// For what is expected to last.
    Old,
    /// For what must never move.
    Fixed,
}

impl<'s> Scope<'s> {
    /// Allocates without collecting. `describe` writes what the collector needs beside the class word.
    #[inline]
    fn try_allocate(
        &self,
        class: &Class,
        bytes: usize,
        space: Space,
        describe: impl Fn(Ref<'_>),
    ) -> Option<Handle<'s>> {
        self.runtime().assert_owns(class);
        let (heap, buffer) = (&self.runtime().heap, &self.thread().context.allocation);
        let (top, granules) = (buffer.top.get(), (bytes / GRANULE) as u64);
        let reference = if space == Space::Old {
            self.thread().count_allocation(bytes, |_| heap.allocate_old(bytes))?
        } else if space == Space::Fixed {
            self.thread().count_allocation(bytes, |_| heap.allocate_fixed(bytes))?
        } else if top + granules <= buffer.end.get() {
            buffer.top.set(top + granules);
            top as u32
        } else {
            // SAFETY: the buffer is this thread's, which is running.
            self.thread().count_allocation(bytes, |buffer| unsafe { heap.allocate(buffer, bytes) })?
        };
        // SAFETY: the memory is ours and zeroed, and becomes an object before the next safepoint.
        let object = unsafe {
            let object = Ref::from_raw(self.base(), reference)?;
            object.write(CLASS_OFFSET, class.word.0);
            object
        };
        describe(object);
        Some(self.root(object))
    }

    /// Allocates, collecting if need be; `None` if the heap is full.
    #[inline]
    fn allocate(
        &mut self,
        class: &Class,
        bytes: usize,
        space: Space,
        describe: impl Fn(Ref<'_>),
    ) -> Option<Handle<'s>> {
        if let Some(object) = self.try_allocate(class, bytes, space, &describe) {
            return Some(object);
        }
        [Request::Allocation { needed: bytes }, Request::LastResort { needed: bytes }].into_iter().find_map(
            |request| self.collect_then(request, |cx| cx.try_allocate(class, bytes, space, &describe)),
        )
    }

    pub(crate) fn allocate_instance(&mut self, class: &Class, space: Space) -> Option<Handle<'s>> {
        self.allocate(class, class.table().instance_size as usize, space, |_| ())
    }

    pub(crate) fn allocate_array(
        &mut self,
        class: &Class,
        length: usize,
        space: Space,
    ) -> Option<Handle<'s>> {
        assert!(class.is_array() && length <= MAX_ARRAY_LENGTH);
        // SAFETY: it is an array of that length.
        let describe = |array: Ref<'_>| unsafe { array.write(ARRAY_LENGTH_OFFSET, length as u32) };
        self.allocate(class, array_size(class.table().element, length), space, describe)
    }

    /// Lets `body` make a few small objects though the heap is full.
    pub fn with_heap_reserve<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        self.runtime().heap.open_reserve();
        let result = body(self);
        self.thread().with_buffer(|buffer| self.runtime().heap.close_reserve(buffer));
        result
    }

    pub(crate) fn heap_exhausted(&mut self) -> crate::Thrown {
        if self.runtime().options.exit_on_full_heap {
            // The words and the status are HotSpot's.
            crate::report(format_args!("Terminating due to java.lang.OutOfMemoryError: Java heap space"));
            self.runtime().halt(3);
            if let Err(thrown) = self.check_termination() {
                return thrown;
            }
        }
        self.with_heap_reserve(|cx| cx.throw_out_of_memory("Java heap space"))
    }

    pub fn require_instantiable(&mut self, class: &Class) -> Throws<()> {
        if !class.is_instantiable() {
            Err(self.throw_new(Known::InstantiationError, class))
        } else if class.table().shape == Shape::Mirror {
            // The collector reads a mirror's size from it, and only `create_mirror` writes that.
            Err(self.throw_new(Known::IllegalAccessError, class))
        } else {
            Ok(())
        }
    }

    /// What `new-instance` does: initializes `class`, and returns an instance with no constructor run.
    pub fn new_object(&mut self, class: &Class) -> Throws<Handle<'s>> {
        self.require_instantiable(class)?;
        self.initialize(class)?;
        let object = self.allocate_instance(class, Space::Young).ok_or_else(|| self.heap_exhausted())?;
        if class.has_finalizer() {
            self.call_static(known::finalizer::REGISTER, &[object.into()])?;
        }
        Ok(object)
    }

    /// An array whose own class is `class`.
    pub fn new_array(&mut self, class: &Class, length: i32) -> Throws<Handle<'s>> {
        match usize::try_from(length) {
            Ok(length) => self.new_array_of_length(class, length),
            Err(_) => Err(self.throw_simple(Known::NegativeArraySizeException, Some(&length.to_string()))),
        }
    }

    /// A `byte[]` that no collection moves.
    pub fn new_fixed_bytes(&mut self, length: usize) -> Throws<Handle<'s>> {
        let class = self.primitive_array_class(dalvik_abi::Storage::Byte)?;
        let array = (length <= MAX_ARRAY_LENGTH).then(|| self.allocate_array(class, length, Space::Fixed));
        array.flatten().ok_or_else(|| self.heap_exhausted())
    }

    fn new_array_of_length(&mut self, class: &Class, length: usize) -> Throws<Handle<'s>> {
        if length > MAX_ARRAY_LENGTH {
            return Err(self.throw_out_of_memory("Requested array size exceeds VM limit"));
        }
        self.allocate_array(class, length, Space::Young).ok_or_else(|| self.heap_exhausted())
    }

    pub fn new_primitive_array<T: Primitive>(&mut self, values: &[T]) -> Throws<Handle<'s>> {
        let class = self.primitive_array_class(<T as Stored<'_>>::STORAGE)?;
        let array = self.new_array_of_length(class, values.len())?;
        self.get(array).set_elements(0, values);
        Ok(array)
    }

    /// An array of `component` that holds `items`, which must be of that type.
    pub fn new_object_array<'h, T>(&mut self, component: &Class, items: &[T]) -> Throws<Handle<'s>>
    where
        T: Copy + Into<Option<Handle<'h>>>,
    {
        let class = self.array_class(component)?;
        let array = self.new_array_of_length(class, items.len())?;
        for (index, &item) in items.iter().enumerate() {
            self.get(array).set_element(index, self.get_nullable(item.into()));
        }
        Ok(array)
    }

    /// A shallow copy, whether or not the class is `Cloneable`.
    pub fn clone_object(&mut self, original: Handle<'_>) -> Throws<Handle<'s>> {
        let class = self.class_of(original);
        let copy = if class.is_array() {
            self.new_array_of_length(class, self.get(original).length())?
        } else {
            self.new_object(class)?
        };
        let (from, to, header) = (self.get(original), self.get(copy), HEADER_SIZE as usize);
        let bytes = from.size() - header;
        // SAFETY: both are of one class and length.
        unsafe { std::ptr::copy_nonoverlapping(from.address().add(header), to.address().add(header), bytes) };
        if !self.runtime().heap.is_young(to.raw()) && class.table().element == Storage::Reference {
            // SAFETY: they were just written.
            unsafe { to.mark_cards(header, bytes) };
        }
        Ok(copy)
    }

    /// The `java.lang.Class` object of `class`, which also holds its static fields.
    pub fn mirror(&mut self, class: &Class) -> Throws<Handle<'s>> {
        if class.table().mirror.load(Ordering::Acquire) == 0 {
            self.nested(|cx| cx.create_mirror(class))?;
        }
        Ok(self.root(self.existing_mirror(class).expect("it was just made")))
    }

    pub fn existing_mirror(&self, class: &Class) -> Option<Ref<'_>> {
        self.runtime().assert_owns(class);
        // SAFETY: the word is a root, and the result borrows `self`.
        unsafe { Ref::from_raw(self.base(), class.table().mirror.load(Ordering::Acquire)) }
    }

    fn create_mirror(&mut self, class: &Class) -> Throws<()> {
        self.runtime().assert_owns(class);
        let class_class = self.known(Known::Class)?;
        let component = class.component().map(|component| self.mirror(component)).transpose()?;
        let statics = class.static_layout();
        let size = (class_class.table().instance_size + statics.size).next_multiple_of(GRANULE as u32);
        // SAFETY: it is a mirror, and these words are reserved in every one.
        let describe = |object: Ref<'_>| unsafe {
            object.write(mirror::CLASS_OFFSET, class.word.0);
            object.write(mirror::SIZE_OFFSET, size);
            object.write(mirror::STATIC_REFERENCES_OFFSET, statics.references);
        };
        let mirror = self.allocate(class_class, size as usize, Space::Old, describe);
        let mirror = mirror.ok_or_else(|| self.heap_exhausted())?;
        let object = self.get(mirror);
        if component.is_some() {
            object.set(known::class::COMPONENT_TYPE, self.get_nullable(component));
        }
        if let Some(loader) = class.loader().object() {
            object.set(known::class::CLASS_LOADER, Some(self.global(loader)));
        }
        if let Some(anchor) = class.group().anchor() {
            object.set(known::class::ANCHOR, Some(self.global(anchor)));
        }
        // If another thread was quicker, its mirror stays and this one is garbage.
        let _ = class.table().mirror.compare_exchange(0, object.raw(), Ordering::Release, Ordering::Relaxed);
        Ok(())
    }
}

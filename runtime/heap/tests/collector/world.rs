//! The least runtime that can use a heap: a few classes, roots, allocation and the barrier.

use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::Storage;
use dalvik_abi::class::{ClassTable, Shape};
use dalvik_abi::object::{ARRAY_DATA_OFFSET, ARRAY_LENGTH_OFFSET, CARD_DIRTY, CARD_SHIFT, CARD_TABLE_SIZE};
use dalvik_abi::thread::AllocationBuffer;
use dalvik_heap::{Collection, Corruption, Heap, HeapConfig, Request, Roots};

pub const MIB: usize = 1 << 20;

/// Offsets in a node, which is 24 bytes long.
pub const LEFT: u32 = 8;
pub const RIGHT: u32 = 12;
pub const VALUE: u32 = 16;

#[derive(Default)]
pub struct RootSet {
    pub strong: Vec<u32>,
    pub weak: Vec<u32>,
    /// What collections have reported, until a test takes it.
    pub pending: Vec<u32>,
    pub objects_keep_mirrors: bool,
}

impl Roots for RootSet {
    fn visit_strong(&mut self, _: bool, visit: &mut dyn FnMut(&mut u32)) {
        self.strong.iter_mut().chain(&mut self.pending).for_each(visit);
    }

    fn visit_weak(&mut self, _: bool, visit: &mut dyn FnMut(&mut u32)) {
        self.weak.iter_mut().for_each(visit);
    }

    fn objects_keep_mirrors(&self) -> bool {
        self.objects_keep_mirrors
    }
}

#[derive(Clone, Copy)]
pub struct Class {
    pub word: u32,
    /// Of an instance, or of an array's element.
    pub size: u32,
}

pub struct World {
    pub heap: Heap,
    pub buffer: AllocationBuffer,
    pub roots: RootSet,
    pub node: Class,
    pub bytes: Class,
    pub objects: Class,
}

impl World {
    /// Memory for an object, with no collection if there is none.
    pub fn allocate_in(&self, buffer: &AllocationBuffer, bytes: usize) -> Option<u32> {
        // SAFETY: the tests keep a buffer to one heap, and retire it before they collect.
        unsafe { self.heap.allocate(buffer, bytes) }
    }

    pub fn new(max_size: usize, stress: bool) -> Self {
        Self::with(HeapConfig { stress, ..HeapConfig::new(max_size) })
    }

    pub fn with(config: HeapConfig) -> Self {
        let heap = Heap::new(config).unwrap();
        let none = Class { word: 0, size: 0 };
        let (buffer, roots) = Default::default();
        let mut world = Self { heap, buffer, roots, node: none, bytes: none, objects: none };
        world.node = world.class(Shape::Instance, 24, &[LEFT, RIGHT]);
        world.bytes = world.array_class(Storage::Byte);
        world.objects = world.array_class(Storage::Reference);
        world
    }

    fn edit_class(&self, word: u32, edit: impl FnOnce(&mut ClassTable)) {
        // SAFETY: `word` is metadata of that size, zeros are a valid table, and no collection is running.
        edit(unsafe { &mut *self.heap.base().add(word as usize).cast() });
    }

    pub fn class(&self, shape: Shape, size: u32, references: &[u32]) -> Class {
        let (near, far): (Vec<u32>, Vec<u32>) = references.iter().partition(|&&offset| offset < 256);
        let list = self.heap.allocate_metadata(4 * far.len()).unwrap();
        for (index, &offset) in far.iter().enumerate() {
            self.set(0, list + 4 * index as u32, offset);
        }
        let word = self.heap.allocate_metadata(size_of::<ClassTable>()).unwrap();
        self.edit_class(word, |table| {
            (table.shape, table.instance_size) = (shape, size);
            table.reference_bits = near.iter().map(|offset| 1 << (offset / 4)).sum();
            (table.far_references, table.far_reference_count) = (list, far.len() as u32);
        });
        Class { word, size }
    }

    pub fn array_class(&self, element: Storage) -> Class {
        let shape = if element == Storage::Reference { Shape::ReferenceArray } else { Shape::PrimitiveArray };
        let word = self.class(shape, ARRAY_DATA_OFFSET, &[]).word;
        self.edit_class(word, |table| table.element = element);
        Class { word, size: element.size() }
    }

    pub fn set_mirror(&self, class: Class, mirror: u32) {
        self.edit_class(class.word, |table| table.mirror.store(mirror, Relaxed));
    }

    fn address(&self, object: u32, offset: u32) -> *mut u32 {
        self.heap.base().wrapping_add(8 * object as usize + offset as usize).cast()
    }

    pub fn get(&self, object: u32, offset: u32) -> u32 {
        // SAFETY: tests pass only places in the heap's spaces.
        unsafe { self.address(object, offset).read() }
    }

    /// A store with no barrier.
    pub fn set(&self, object: u32, offset: u32, value: u32) {
        // SAFETY: tests pass only places in their own objects.
        unsafe { self.address(object, offset).write(value) }
    }

    pub fn link(&self, object: u32, offset: u32, target: u32) {
        self.set(object, offset, target);
        let card = (8 * object as usize + offset as usize) >> CARD_SHIFT;
        // SAFETY: the card table lies below the base.
        unsafe { self.heap.base().sub(CARD_TABLE_SIZE).add(card).write(CARD_DIRTY) }
    }

    pub fn collect(&mut self, request: Request) -> Collection {
        self.heap.retire(&self.buffer);
        // SAFETY: there is one thread, and its buffer is retired.
        let collection = unsafe { self.heap.collect(request, &mut self.roots) };
        self.roots.pending.extend(&collection.pending);
        collection
    }

    pub fn minor(&mut self) -> Collection {
        let collection = self.collect(Request::Allocation { needed: 0 });
        assert!(!collection.full);
        collection
    }

    pub fn verify(&mut self) -> Result<usize, Corruption> {
        // SAFETY: there is one thread.
        unsafe { self.heap.verify(&mut self.roots) }
    }

    /// Allocates and gives a class, collecting as a runtime would. `None` is an `OutOfMemoryError`.
    pub fn allocate(&mut self, class: Class, needed: usize, old: bool) -> Option<u32> {
        let mut requests = [Request::Allocation { needed }, Request::LastResort { needed }].into_iter();
        loop {
            let memory =
                if old { self.heap.allocate_old(needed) } else { self.allocate_in(&self.buffer, needed) };
            if let Some(object) = memory {
                assert_eq!(self.get(object, 0), 0);
                self.set(object, 0, class.word);
                return Some(object);
            }
            self.collect(requests.next()?);
        }
    }

    pub fn instance(&mut self, class: Class) -> u32 {
        self.allocate(class, class.size as usize, false).unwrap()
    }

    pub fn new_node(&mut self, value: u32) -> u32 {
        let node = self.instance(self.node);
        self.set(node, VALUE, value);
        node
    }

    pub fn array(&mut self, class: Class, length: u32) -> Option<u32> {
        let array =
            self.allocate(class, ARRAY_DATA_OFFSET as usize + length as usize * class.size as usize, false)?;
        self.set(array, ARRAY_LENGTH_OFFSET, length);
        Some(array)
    }

    /// Returns the index of a new strong root.
    pub fn root(&mut self, object: u32) -> usize {
        self.roots.strong.push(object);
        self.roots.strong.len() - 1
    }
}

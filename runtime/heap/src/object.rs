//! An object's size and references, as its class table describes them.

use std::ops::Range;

use dalvik_abi::class::{ClassTable, REFERENT_OFFSET, Shape};
use dalvik_abi::object::{ARRAY_DATA_OFFSET, ARRAY_LENGTH_OFFSET, CLASS_OFFSET, mirror};

use crate::bitmap::ones;
use crate::layout::granules;
use crate::memory::{Memory, Slot};

#[derive(Clone, Copy)]
pub struct Object<'h> {
    memory: Memory<'h>,
    pub reference: u32,
    pub class: &'h ClassTable,
}

impl<'h> Object<'h> {
    #[inline(always)]
    pub fn at(memory: Memory<'h>, reference: u32) -> Self {
        Self::with_class(memory, reference, memory.load(Slot::of(reference, CLASS_OFFSET)))
    }

    #[inline(always)]
    pub fn with_class(memory: Memory<'h>, reference: u32, class_word: u32) -> Self {
        Self { memory, reference, class: memory.class(class_word) }
    }

    #[inline(always)]
    fn field(self, offset: u32) -> u32 {
        self.memory.load(Slot::of(self.reference, offset))
    }

    /// Whether `instance_size` and `reference_bits` say all there is to know, as they do for most objects.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.class.shape == Shape::Instance && self.class.far_reference_count == 0
    }

    #[inline(always)]
    pub fn granules(self) -> u32 {
        match self.class.shape {
            Shape::PrimitiveArray | Shape::ReferenceArray => {
                // A packed table: `Storage::log2_size` would compile to a jump.
                const LOG2_SIZES: u32 = log2_sizes();
                let log2_size = LOG2_SIZES >> (2 * self.class.element as u32) & 3;
                granules(
                    ARRAY_DATA_OFFSET as usize + ((self.field(ARRAY_LENGTH_OFFSET) as usize) << log2_size),
                )
            }
            Shape::Mirror => granules(self.field(mirror::SIZE_OFFSET) as usize),
            _ => granules(self.class.instance_size as usize),
        }
    }

    /// The slots that its class's `reference_bits` name.
    #[inline(always)]
    pub fn near_slots(self) -> impl Iterator<Item = Slot> {
        let first = Slot::of(self.reference, 0).0;
        ones(self.class.reference_bits).map(move |index| Slot(first + index))
    }

    pub fn far_slots(self) -> impl Iterator<Item = Slot> {
        let list = self.class.far_references as usize / 4;
        (list..list + self.class.far_reference_count as usize)
            .map(move |entry| Slot::of(self.reference, self.memory.load(Slot(entry))))
    }

    /// The numbers of the slots of an array's elements or a mirror's statics, if they are references.
    #[inline(always)]
    pub fn slot_run(self) -> Range<usize> {
        let (offset, count) = match self.class.shape {
            Shape::ReferenceArray => (ARRAY_DATA_OFFSET, self.field(ARRAY_LENGTH_OFFSET)),
            Shape::Mirror => (self.class.instance_size, self.field(mirror::STATIC_REFERENCES_OFFSET)),
            _ => (0, 0),
        };
        let first = Slot::of(self.reference, offset).0;
        first..first + count as usize
    }

    /// Visits every reference but the referent.
    #[inline(always)]
    pub fn for_each_slot(self, mut visit: impl FnMut(Slot)) {
        self.near_slots().for_each(&mut visit);
        self.far_slots().for_each(&mut visit);
        self.slot_run().map(Slot).for_each(visit);
    }

    /// Where the referent is, if this is a `java.lang.ref.Reference`.
    #[inline(always)]
    pub fn referent_slot(self) -> Option<Slot> {
        (self.class.shape as u8 >= Shape::SoftReference as u8)
            .then(|| Slot::of(self.reference, REFERENT_OFFSET))
    }
}

/// Two bits for each `Storage`, at twice its number.
const fn log2_sizes() -> u32 {
    use dalvik_abi::Storage::{Boolean, Byte, Char, Double, Float, Int, Long, Reference, Short};
    let all = [Boolean, Byte, Char, Short, Int, Float, Long, Double, Reference];
    let (mut packed, mut index) = (0, 0);
    while index < all.len() {
        packed |= all[index].log2_size() << (2 * all[index] as u32);
        index += 1;
    }
    packed
}

//! A thread's local references: a stack of frames, each with a list of its deleted slots.

use std::cell::{Cell, UnsafeCell};

use super::{CAPACITY, Kind, Reference};

#[derive(Clone, Copy)]
struct Slot {
    object: u32,
    /// The serial number. With no object, the next hole, or half of a saved frame.
    tag: u32,
}

/// Set in the tag of the first slot of a frame that `PushLocalFrame` has made.
const PUSHED: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Frame {
    start: u32,
    /// One more than the index of the slot that was deleted last, or 0.
    hole: u32,
}

/// What [`Locals::leave`] goes back to.
#[derive(Clone, Copy)]
pub struct Mark {
    outer: Frame,
    start: usize,
}

#[derive(Default)]
pub struct Locals {
    slots: UnsafeCell<Vec<Slot>>,
    frame: Cell<Frame>,
    serial: Cell<u8>,
}

impl Locals {
    /// A `RefCell` would cost each use of a reference two more tests.
    #[inline(always)]
    fn with_slots<R>(&self, body: impl FnOnce(&mut Vec<Slot>) -> R) -> R {
        // SAFETY: the type is not `Sync`, and no body comes back here.
        body(unsafe { &mut *self.slots.get() })
    }

    /// Starts the frame of a call into native code.
    #[inline(always)]
    pub fn enter(&self) -> Mark {
        let start = self.with_slots(|slots| slots.len());
        Mark { outer: self.frame.replace(Frame { start: start as u32, hole: 0 }), start }
    }

    #[inline(always)]
    pub fn leave(&self, mark: Mark) {
        self.with_slots(|slots| slots.truncate(mark.start));
        self.frame.set(mark.outer);
    }

    /// No [`Mark`] is outstanding.
    pub fn clear(&self) {
        self.leave(Mark { outer: Frame::default(), start: 0 });
    }

    /// `object` is not null.
    pub fn add(&self, object: u32) -> u64 {
        let (frame, serial) = (self.frame.get(), self.serial.get().wrapping_add(1));
        self.serial.set(serial);
        let slot = Slot { object, tag: serial.into() };
        let index = self.with_slots(|slots| match frame.hole.checked_sub(1) {
            Some(hole) => {
                self.frame
                    .set(Frame { hole: std::mem::replace(&mut slots[hole as usize], slot).tag, ..frame });
                hole as usize
            }
            None => {
                slots.push(slot);
                slots.len() - 1
            }
        });
        Reference { kind: Kind::Local, index, serial }.encode()
    }

    pub fn has_room_for(&self, count: usize) -> bool {
        self.with_slots(|slots| slots.len()) + count <= CAPACITY
    }

    /// Code that keeps a reference past its frame often gets by on HotSpot, since the next call puts the same object in the
    /// same slot. So the serial number counts only if `is_exact`.
    #[inline]
    pub fn get(&self, reference: Reference, is_exact: bool) -> Option<u32> {
        let slot = self.with_slots(|slots| slots.get(reference.index).copied())?;
        (slot.object != 0 && (!is_exact || slot.tag == reference.serial.into())).then_some(slot.object)
    }

    /// Says whether the reference was in use.
    pub fn delete(&self, reference: Reference, is_exact: bool) -> bool {
        let (frame, is_live) = (self.frame.get(), self.get(reference, is_exact).is_some());
        if is_live {
            self.with_slots(|slots| slots[reference.index] = Slot { object: 0, tag: frame.hole });
            // If this frame took a slot of an older one, the reference would outlast it.
            if reference.index >= frame.start as usize {
                self.frame.set(Frame { hole: reference.index as u32 + 1, ..frame });
            }
        }
        is_live
    }

    pub fn push_frame(&self) {
        let Mark { outer, .. } = self.enter();
        let saved = [PUSHED | outer.start, outer.hole].map(|tag| Slot { object: 0, tag });
        self.with_slots(|slots| slots.extend(saved));
    }

    /// Says whether there was a frame to pop.
    pub fn pop_frame(&self) -> bool {
        let start = self.frame.get().start as usize;
        let outer = self.with_slots(|slots| match slots[start..] {
            [first, second, ..] if first.tag & PUSHED != 0 => {
                Some(Frame { start: first.tag & !PUSHED, hole: second.tag })
            }
            _ => None,
        });
        outer.map(|outer| self.leave(Mark { outer, start })).is_some()
    }

    pub fn visit(&self, visit: &mut dyn FnMut(&mut u32)) {
        let mut slots = self.with_slots(std::mem::take);
        slots.iter_mut().filter(|slot| slot.object != 0).for_each(|slot| visit(&mut slot.object));
        self.with_slots(|place| *place = slots);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(locals: &Locals, object: u32) -> Reference {
        Reference::decode(locals.add(object)).unwrap()
    }

    #[test]
    fn walking_a_list_takes_two_slots() {
        let locals = Locals::default();
        let mut node = add(&locals, 1);
        for object in 2..1000 {
            let next = add(&locals, object);
            assert!(locals.delete(node, true));
            assert_eq!((locals.get(node, true), locals.get(next, true)), (None, Some(object)));
            node = next;
        }
        assert!(locals.has_room_for(CAPACITY - 2));
    }

    #[test]
    fn a_reference_ends_with_its_frame_though_an_older_one_has_a_hole() {
        let locals = Locals::default();
        let (deleted, kept) = (add(&locals, 1), add(&locals, 2));
        locals.delete(deleted, true);
        locals.push_frame();
        let inner = add(&locals, 3);
        assert!(locals.pop_frame());
        assert_eq!((locals.get(inner, false), locals.get(kept, true)), (None, Some(2)));
        assert_eq!(add(&locals, 4).index, deleted.index);
        assert_eq!((locals.get(deleted, true), locals.get(deleted, false)), (None, Some(4)));
    }

    #[test]
    fn a_call_cannot_pop_the_frames_of_its_caller() {
        let locals = Locals::default();
        locals.push_frame();
        let call = locals.enter();
        assert!(!locals.pop_frame());
        locals.push_frame();
        locals.leave(call);
        assert_eq!([locals.pop_frame(), locals.pop_frame()], [true, false]);
    }
}

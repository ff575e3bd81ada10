//! A thread's last few stack traces, and the exceptions of its last few failed checks, to be used again.
//!
//! A walk of the stack is decided by the words that it reads there. So each is kept with those words and their
//! addresses, and comparing them takes a cycle or two for each frame. All are forgotten whenever the world stops, since
//! only then do objects move, and classes and code go.

use std::cell::UnsafeCell;

use dalvik_abi::object::{GRANULE, HEADER_SIZE};
use dalvik_known::throwable::CAUSE;

use super::{ExitRecord, InterpreterFrame};
use crate::thread::Thread;
use crate::{Class, Handle, Ref, Scope};

const SLOTS: usize = 16;
const MOST_WORDS: usize = 1024;
/// The exceptions of checks have no more.
const MOST_GRANULES: usize = 6;

/// Made when the thread first throws.
#[derive(Default)]
pub(crate) struct Recent(UnsafeCell<Option<Box<Tables>>>);

#[derive(Default)]
struct Tables {
    /// A reference and a depth, by the class whose constructors are left out.
    traces: Table<(u32, i32)>,
    /// By the operands of the check.
    exceptions: Table<Template>,
}

type Key = [u32; 3];

#[derive(Default)]
struct Table<T> {
    /// For each slot, a hash of its key and of the top of its stack.
    tags: [u16; SLOTS],
    slots: [Slot<T>; SLOTS],
    /// The slot that a new tag takes.
    next: usize,
}

#[derive(Default)]
struct Slot<T> {
    key: Key,
    /// Empty while the value means nothing.
    words: Vec<(*const usize, usize)>,
    value: T,
}

/// A new exception, as it lay in the heap.
#[derive(Clone, Copy, Default)]
struct Template {
    contents: [u64; MOST_GRANULES],
    granules: u32,
    /// The offset of the field in which it refers to itself.
    cause: u32,
}

impl Tables {
    /// Inlined, it would give its callers a large frame.
    #[cold]
    #[inline(never)]
    fn new() -> Box<Self> {
        Box::default()
    }
}

impl Recent {
    /// # Safety
    /// The world is stopped.
    pub(crate) unsafe fn forget(&self) {
        // SAFETY: so its thread is in none of the methods below.
        if let Some(Tables { traces, exceptions }) = unsafe { &mut *self.0.get() }.as_deref_mut() {
            traces.slots.iter_mut().for_each(|slot| slot.words.clear());
            exceptions.slots.iter_mut().for_each(|slot| slot.words.clear());
        }
    }
}

/// A hash of the top of the stack: its address, and where its newest frame is at.
///
/// # Safety
/// `thread` is the calling thread, and it is running.
#[inline(always)]
unsafe fn top_of(thread: &Thread) -> usize {
    let frame = thread.stack.top.get();
    // SAFETY: the chain from `top` is of live frames, and above the bottom one with no method is an exit record.
    unsafe {
        let is_native = InterpreterFrame::is_outside_code((*frame).position);
        let frame = if is_native { (*frame).caller } else { frame };
        if (*frame).method.is_none() && !(*frame).caller.is_null() {
            let slot = (*frame.cast::<ExitRecord>()).return_slot;
            slot.addr() ^ slot.read()
        } else {
            frame.addr() ^ (*frame).position.addr()
        }
    }
}

#[inline(always)]
fn tag(top: usize, [first, _, last]: Key) -> u16 {
    ((top ^ (first ^ last) as usize).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}

impl<T: Copy> Table<T> {
    /// It has no branch to mispredict.
    #[inline(always)]
    fn place_of(&self, tag: u16) -> usize {
        use std::arch::x86_64::*;
        // SAFETY: every x86-64 processor has these instructions, and the tags fill two vectors.
        let matches = unsafe {
            let halves = std::mem::transmute::<[u16; SLOTS], [__m128i; 2]>(self.tags);
            let wanted = _mm_set1_epi16(tag.cast_signed());
            _mm_movemask_epi8(_mm_packs_epi16(
                _mm_cmpeq_epi16(halves[0], wanted),
                _mm_cmpeq_epi16(halves[1], wanted),
            ))
        };
        matches.trailing_zeros() as usize
    }

    /// # Safety
    /// It is of the calling thread.
    #[inline(always)]
    unsafe fn get(&self, top: usize, key: Key) -> Option<&T> {
        let slot = self.slots.get(self.place_of(tag(top, key)))?;
        // SAFETY: the words before each one, which have matched, are those that lead a walk to its address.
        let is_unchanged = |&(address, word): &(*const usize, usize)| unsafe { address.read() } == word;
        let is_same_key = slot.key.iter().zip(key).all(|(&own, other)| own == other);
        (is_same_key && !slot.words.is_empty() && slot.words.iter().all(is_unchanged)).then_some(&slot.value)
    }

    /// Reading the stack's words is put off until the same tag comes up twice.
    ///
    /// # Safety
    /// `thread` is the calling thread, and it is running.
    unsafe fn offer(&mut self, thread: &Thread, top: usize, key: Key, value: T) {
        let (tag, found) = (tag(top, key), self.place_of(tag(top, key)));
        let Some(slot) = self.slots.get_mut(found) else {
            self.next = (self.next + 1) % SLOTS;
            self.tags[self.next] = tag;
            return self.slots[self.next].words.clear();
        };
        (slot.key, slot.value) = (key, value);
        slot.words.clear();
        // SAFETY: the caller's promise.
        if unsafe { read_words(thread, &mut slot.words) }.is_none() {
            slot.words.clear();
        }
    }
}

/// Lists what a walk depends on, in its order. `None` if that is too much, or is not all on the stack.
///
/// # Safety
/// `thread` is the calling thread, and it is running.
unsafe fn read_words(thread: &Thread, words: &mut Vec<(*const usize, usize)>) -> Option<()> {
    // SAFETY: this follows the chain as `Thread::frames` does.
    unsafe {
        let mut note = |address: *const usize| {
            words.push((address, address.read()));
            (words.len() < MOST_WORDS && address.read() != thread.runtime.stubs.deoptimize_on_return)
                .then_some(())
        };
        note(thread.stack.top.as_ptr().cast())?;
        let mut frame = thread.stack.top.get();
        while !(*frame).caller.is_null() {
            // Any other position is in one method's code.
            let position = (*frame).position;
            if position.is_null() || InterpreterFrame::is_outside_code(position) {
                note((&raw const (*frame).method).cast())?;
            }
            if (*frame).method.is_some() {
                note((&raw const (*frame).position).cast())?;
            } else {
                note((&raw const (*frame.cast::<ExitRecord>()).return_slot).cast())?;
                let mut compiled = thread.compiled_frames(frame.cast());
                note(compiled.return_slot)?;
                while compiled.next().is_some() {
                    note(compiled.return_slot)?;
                }
            }
            note((&raw const (*frame).caller).cast())?;
            frame = (*frame).caller;
        }
    }
    Some(())
}

fn key_of(hidden: Option<&Class>) -> Key {
    [hidden.map_or(0, |class| class.word.0), 0, 0]
}

impl Scope<'_> {
    /// Runs `body` on the tables and the top of the stack, unless a trace now depends on more than the stack.
    #[inline(always)]
    fn with_recent<R>(&self, body: impl FnOnce(&mut Tables, usize) -> Option<R>) -> Option<R> {
        let thread = self.thread();
        if thread.posed_callers[0].get().is_some() || thread.cascade.get().is_some() {
            return None;
        }
        // SAFETY: it is this scope's thread, and no body comes here again or reaches a safepoint.
        unsafe { body((*thread.recent.0.get()).get_or_insert_with(Tables::new), top_of(thread)) }
    }

    /// The trace of the present stack and its depth, if it has been made lately.
    pub(super) fn recent_trace(&self, hidden: Option<&Class>) -> Option<(Ref<'_>, i32)> {
        let key = key_of(hidden);
        // SAFETY: the slots are this thread's, and the reference is good since the world has not stopped.
        self.with_recent(|tables, top| unsafe {
            let &(trace, depth) = tables.traces.get(top, key)?;
            Some((Ref::from_raw(self.base(), trace)?, depth))
        })
    }

    pub(super) fn remember_trace(&self, hidden: Option<&Class>, trace: Handle<'_>, depth: i32) {
        let (key, value) = (key_of(hidden), (self.get(trace).raw(), depth));
        self.with_recent(|tables, top| {
            // SAFETY: it is this scope's thread.
            unsafe { tables.traces.offer(self.thread(), top, key, value) };
            Some(())
        });
    }

    /// A new exception for a check with these [operands](crate::exception::Fault::operands), if it has failed just
    /// so lately, and the thread's buffer has room.
    #[inline(always)]
    pub fn repeat_exception(&self, operands: Key) -> Option<Ref<'_>> {
        let buffer = &self.thread().context.allocation;
        // SAFETY: as for a trace. The memory is the thread's own and zeroed, as the end of the template is.
        self.with_recent(|tables, top| unsafe {
            let Template { contents, granules, cause } = tables.exceptions.get(top, operands)?;
            let start =
                Some(buffer.top.get()).filter(|start| start + MOST_GRANULES as u64 <= buffer.end.get())?;
            buffer.top.set(start + u64::from(*granules));
            let copy = Ref::from_raw(self.base(), start as u32)?;
            copy.address().cast::<[u64; MOST_GRANULES]>().write(*contents);
            copy.address().add(*cause as usize).cast::<u32>().write(copy.raw());
            Some(copy)
        })
    }

    /// `exception` has just been made for such a check, and no Java code has seen it.
    pub(crate) fn remember_exception(&self, operands: Key, exception: Handle<'_>) {
        let exception = self.get(exception);
        let (granules, cause) = (exception.size() / GRANULE, exception.class().known_field(CAUSE).offset);
        let mut contents = [0; MOST_GRANULES];
        // SAFETY: the object has that many granules.
        contents[..granules]
            .copy_from_slice(unsafe { std::slice::from_raw_parts(exception.address().cast(), granules) });
        // A collection may have aged it.
        const { assert!(HEADER_SIZE as usize == GRANULE) };
        contents[0] = u64::from(exception.class_word().0) << (8 * dalvik_abi::object::CLASS_OFFSET);
        let template = Template { contents, granules: granules as u32, cause };
        self.with_recent(|tables, top| {
            // SAFETY: it is this scope's thread.
            unsafe { tables.exceptions.offer(self.thread(), top, operands, template) };
            Some(())
        });
    }
}

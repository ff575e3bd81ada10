//! Calls from compiled code, which do as little as they can until C uses JNI.
//!
//! The arguments that are references go in the method's frame, and C gets their addresses. That of the frame itself stands
//! for the class of a static method. The first JNI function that C calls opens a frame of local references.

use std::cell::{Cell, RefCell};
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::Storage;
use dalvik_core::stack::InterpreterFrame;
use dalvik_core::thread::Thread;
use dalvik_core::{Method, Scope, Throws};

use super::address_of;
use crate::Binding;
use crate::call::normalized;
use crate::env::Env;
use crate::references::Mark;
use crate::side::{Machine, Returned};

/// The most integer arguments after the `JNIEnv*` that [`call_directly`] takes.
pub const MOST_WORDS: usize = 13;

type Float = MaybeUninit<f64>;

#[rustfmt::skip]
type Short = unsafe extern "C" fn(
    u64, u64, u64, u64, u64, u64,
    Float, Float, Float, Float, Float, Float, Float, Float,
) -> Returned;

#[rustfmt::skip]
type Long = unsafe extern "C" fn(
    u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64,
    Float, Float, Float, Float, Float, Float, Float, Float,
) -> Returned;

/// The direct calls in progress that have used JNI.
#[derive(Default)]
pub struct Opened {
    /// The address of the newest one's frame, or 0.
    newest: Cell<usize>,
    /// For each, its mark and what `newest` was before.
    marks: RefCell<Vec<(Mark, usize)>>,
}

/// Pushes the method's frame on the exit record, calls its function, and gives the result as compiled code takes it.
/// `general` gives the integer arguments by their places. With the class of a static method they are at most `WORDS`.
///
/// # Safety
/// `thread` is the calling thread, it is running, and `record` is its top frame, which ends at `frame`. The method's
/// entrypoint has been made the direct one. The arguments are its own, and there has been no safepoint since they were read.
#[inline(always)]
#[rustfmt::skip]
pub unsafe fn call_directly<const IS_STATIC: bool, const WORDS: usize>(
    thread: &Thread,
    [record, frame]: [*mut InterpreterFrame; 2],
    method: &Method,
    general: impl Fn(usize) -> u64,
    [f0, f1, f2, f3, f4, f5, f6, f7]: [Float; 8],
) -> Throws<Returned> {
    // SAFETY: the caller's promise. Only a binding makes an entrypoint direct, and the library is trusted to have a
    // function of the method's type, which ignores further arguments.
    unsafe {
        let (binding, skipped) = (method.own_entry::<Binding>(), usize::from(!IS_STATIC));
        let (registers, mut count) = (InterpreterFrame::registers(frame), 0);
        let mut keep = |object: u64| {
            // With the zero that may have to follow it.
            registers.add(count).cast::<u64>().write_unaligned(u64::from(object as u32));
            count += 1;
            if object as u32 == 0 { 0 } else { registers.add(count - 1).addr() as u64 }
        };
        let this = if IS_STATIC { frame.addr() as u64 } else { keep(general(0)) };
        let is_given = |place: usize| place < WORDS - 1 && (place < 5 || place + skipped < binding.general_count);
        let mut w: [u64; MOST_WORDS - 1] =
            std::array::from_fn(|place| if is_given(place) { general(place + skipped) } else { 0 });
        let references = binding.references >> skipped;
        if references != 0 {
            for (place, word) in w[..WORDS - 1].iter_mut().enumerate() {
                if references >> place & 1 != 0 {
                    *word = keep(*word);
                }
            }
        }
        thread.stack().push_bare(record, frame, method, count.next_multiple_of(2));

        let env = Env::of_thread(thread);
        let (function, e) = (binding.direct.load(Relaxed) as usize, address_of(env));
        thread.block();
        let mut returned = match WORDS {
            ..=5 => std::mem::transmute::<usize, Short>(function)(
                e, this, w[0], w[1], w[2], w[3],
                f0, f1, f2, f3, f4, f5, f6, f7,
            ),
            _ => std::mem::transmute::<usize, Long>(function)(
                e, this, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11],
                f0, f1, f2, f3, f4, f5, f6, f7,
            ),
        };
        thread.unblock(env.barrier);
        if binding.result_mask == 0 || env.opened.newest.get() == frame.addr() {
            returned.general = finish(env, returned.general)?;
        } else {
            returned.general &= binding.result_mask;
        }
        Ok(returned)
    }
}

/// Converts a result that is in the general register, and closes the call's frame of local references.
///
/// # Safety
/// The thread is running, and the frame of a direct call is on top.
#[inline(never)]
unsafe fn finish(env: &Env, general: u64) -> Throws<u64> {
    // SAFETY: the caller's promise.
    let (mut cx, frame) = unsafe { (Scope::new(env.thread()), env.thread().stack().top.get()) };
    // SAFETY: the same; its frame keeps the method.
    let (method, binding) = unsafe {
        let method = (*frame).method.unwrap_unchecked().get();
        (method, method.own_entry::<Binding>())
    };
    let result = env.pass_exception_on(&cx).and_then(|()| match binding.result {
        Some(Storage::Reference) => {
            binding.convert(&mut cx, method, Machine::Host, Returned { general, floating: 0.0 })
        }
        kind => Ok(kind.map_or(0, |kind| normalized(kind, general))),
    });
    if env.opened.newest.get() == frame.addr() {
        let (mark, older) = env.opened.marks.borrow_mut().pop().expect("each has its mark");
        env.locals.leave(mark);
        env.opened.newest.set(older);
    }
    result
}

/// Any other bare frame lies on that of a native method, and not on an exit record.
///
/// # Safety
/// It is a frame of the calling thread, which is running.
#[inline(always)]
unsafe fn is_direct(frame: *mut InterpreterFrame) -> bool {
    // SAFETY: the caller's promise; a bare frame is never the bottom one.
    unsafe { (*frame).position == InterpreterFrame::BARE && (*(*frame).caller).method.is_none() }
}

impl Env {
    /// Must come before each JNI function of the host's.
    ///
    /// # Safety
    /// This is the calling thread's, which is running.
    #[inline(always)]
    pub(super) unsafe fn open_direct_call(&self) {
        // SAFETY: the caller's promise.
        let top = unsafe { self.thread().stack() }.top.get();
        // SAFETY: the caller's promise.
        if top.addr() != self.opened.newest.get() && unsafe { is_direct(top) } {
            self.opened
                .marks
                .borrow_mut()
                .push((self.locals.enter(), self.opened.newest.replace(top.addr())));
        }
    }

    /// The object that a direct call in progress has given C as `bits`. With `deletes`, the frame lets go of it.
    #[inline]
    pub(crate) fn direct_argument(&self, bits: u64, deletes: bool) -> Option<u32> {
        let (address, thread) = (bits as usize, self.thread());
        // SAFETY: only its own thread uses an `Env`, and then it is running. The chain from `top` is of live frames.
        unsafe {
            let older =
                |&frame: &*mut InterpreterFrame| Some((*frame).caller).filter(|caller| !caller.is_null());
            let mut frames = std::iter::successors(Some(thread.stack().top.get()), older);
            let frame = frames.find(|frame| frame.addr() <= address)?;
            let registers = InterpreterFrame::registers(frame);
            if !is_direct(frame) {
                None
            } else if address == frame.addr() {
                Some(thread.base.table((*frame).method?.class().word).mirror.load(Relaxed))
            } else if (registers.addr()..(*frame).end.addr()).contains(&address) {
                let slot = registers.with_addr(address);
                Some(if deletes { slot.replace(0) } else { slot.read() })
            } else {
                None
            }
        }
    }
}

//! The side stack and what lies on it.

use std::cell::{Cell, RefCell};
use std::io;
use std::sync::atomic::{Ordering, compiler_fence};

use memmap2::{MmapMut, MmapOptions};

use super::DecodedInstruction;
use crate::{Method, Unheld};

/// Room past the limit: for exit records, for the arguments of a frame that turns out not to fit, and for
/// the frames that deoptimization makes.
const SLACK: usize = 2 * SideStack::DEOPTIMIZATION_ROOM;

/// The header of a frame on the side stack. Its DEX registers follow, 4 bytes each.
#[repr(C)]
pub struct InterpreterFrame {
    pub caller: *mut InterpreterFrame,
    /// `None` in an exit record, and at the bottom. A collection keeps it for as long as the frame is on the stack.
    pub method: Option<Unheld<Method>>,
    /// The instruction in progress; it is kept up to date only where the stack can be walked. Null while
    /// compiled code has taken over the loop. See also [`Frame::AT_ENTRY`].
    pub position: *const DecodedInstruction,
    /// Where the next frame goes.
    pub end: *mut InterpreterFrame,
}

impl InterpreterFrame {
    /// The position of a frame whose registers are just the arguments: that of a native method, or of one
    /// that is about to start.
    pub const AT_ENTRY: *const DecodedInstruction = std::ptr::dangling();

    /// The position of a frame that runs no code of its method, and whose registers, if any, are all references.
    pub const BARE: *const DecodedInstruction = Self::AT_ENTRY.wrapping_add(1);

    #[inline]
    pub(crate) fn is_outside_code(position: *const DecodedInstruction) -> bool {
        position == Self::AT_ENTRY || position == Self::BARE
    }

    /// The bytes that a frame with this many registers takes.
    pub const fn size_with(registers: usize) -> usize {
        size_of::<Self>() + (registers * 4).next_multiple_of(8)
    }

    #[inline]
    pub fn registers(frame: *mut Self) -> *mut u32 {
        frame.wrapping_add(1).cast()
    }
}

/// What a stub saved of compiled code's registers, by hardware number.
#[repr(C)]
pub struct SavedRegisters {
    pub general: [u64; 16],
    pub sse: [u64; 16],
}

#[repr(C)]
pub struct ExitRecord {
    pub frame: InterpreterFrame,
    /// Where the address to return to is. Compiled frames go up from there, until a return address is not
    /// in compiled code.
    pub return_slot: *mut usize,
    /// Null unless the exit is a runtime call.
    pub saved: *mut SavedRegisters,
    /// What `return_slot` was before any frame was dropped.
    pub first_slot: *mut usize,
}

pub struct SideStack {
    /// The newest frame; never null.
    pub top: Cell<*mut InterpreterFrame>,
    /// A frame must end at or below this address.
    pub limit: usize,
    /// The slots whose return address was replaced when their code was invalidated, with what they held.
    patched: RefCell<Vec<(*mut usize, usize)>>,
    memory: MmapMut,
}

impl SideStack {
    /// How far past the limit the frames that replace a compiled one may go.
    pub const DEOPTIMIZATION_ROOM: usize = 512 << 10;

    /// How far past the limit a thread may go to take or release a lock.
    pub const LOCKING_ROOM: usize = 64 << 10;

    pub(crate) fn new(size: usize) -> io::Result<Self> {
        let mut memory = MmapOptions::new().len(size + SLACK).no_reserve_swap().map_anon()?;
        let bottom = memory.as_mut_ptr().cast::<InterpreterFrame>();
        // SAFETY: the mapping is aligned, and all zeros are a valid frame.
        unsafe { (*bottom).end = bottom.add(1) };
        Ok(Self { top: Cell::new(bottom), limit: bottom.addr() + size, patched: RefCell::default(), memory })
    }

    /// Makes a frame that has just been written the top one. A profiler's signal may come at any moment.
    #[inline(always)]
    pub fn publish(&self, frame: *mut InterpreterFrame) {
        compiler_fence(Ordering::Release);
        self.top.set(frame);
    }

    pub(crate) fn in_use(&self) -> usize {
        self.top.get().addr() - self.memory.as_ptr().addr()
    }

    /// # Safety
    /// The caller is this stack's thread, in a stub's handler, and sets `top` back before the stub returns.
    #[inline]
    pub unsafe fn push_exit(&self, return_slot: *mut usize, saved: *mut SavedRegisters) -> *mut ExitRecord {
        // SAFETY: `top` is a frame, and the slack has room for a record after any frame that fits.
        unsafe {
            let caller = self.top.get();
            let record = (*caller).end.cast::<ExitRecord>();
            let frame = InterpreterFrame {
                caller,
                method: None,
                position: std::ptr::null(),
                end: record.add(1).cast(),
            };
            record.write(ExitRecord { frame, return_slot, saved, first_slot: return_slot });
            self.publish(record.cast());
            record
        }
    }

    /// Writes the header of a [bare](InterpreterFrame::BARE) frame, and makes it the top one.
    ///
    /// # Safety
    /// The caller is this stack's thread, `caller` is the top frame, and `frame` is its end. The registers are few, an
    /// even number, and have been written.
    #[inline(always)]
    pub unsafe fn push_bare(
        &self,
        caller: *mut InterpreterFrame,
        frame: *mut InterpreterFrame,
        method: &Method,
        registers: usize,
    ) {
        // SAFETY: the slack has room for it, and a collection keeps the method of each frame.
        unsafe {
            let (method, end) =
                (Some(Unheld::new(method)), InterpreterFrame::registers(frame).add(registers).cast());
            frame.write(InterpreterFrame { caller, method, position: InterpreterFrame::BARE, end });
        }
        self.publish(frame);
    }

    /// The address that `slot` held before it was patched, if it was.
    pub(super) fn original_return(&self, slot: *mut usize) -> Option<usize> {
        // It is in use only if a signal has interrupted a change.
        let patched = self.patched.try_borrow().ok()?;
        patched.binary_search_by(|entry| slot.cmp(&entry.0)).ok().map(|index| patched[index].1)
    }

    /// # Safety
    /// `slot` holds the return address of one of this stack's compiled frames, and the world is stopped.
    pub(crate) unsafe fn patch_return(&self, slot: *mut usize, stub: usize) {
        let mut patched = self.patched.borrow_mut();
        // Sorted from the oldest frame to the newest, which is the first to go.
        if let Err(index) = patched.binary_search_by(|entry| slot.cmp(&entry.0)) {
            // SAFETY: the caller's promise.
            patched.insert(index, (slot, unsafe { slot.replace(stub) }));
        }
    }

    /// Forgets the patches of `slot` and of newer frames, which are being popped.
    pub fn forget_patches_through(&self, slot: *mut usize) {
        let mut patched = self.patched.borrow_mut();
        while patched.pop_if(|entry| entry.0 <= slot).is_some() {}
    }
}

//! The part of a thread that machine code reads and writes.

use std::cell::Cell;
use std::mem::offset_of;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

/// A thread's private, already zeroed piece of the nursery. Both ends are references, that is, granules
/// from the base: an object of `n` granules fits if `top + n <= end` (computed in 64 bits), and is `top`.
#[derive(Debug, Default)]
#[repr(C)]
pub struct AllocationBuffer {
    pub top: Cell<u64>,
    pub end: Cell<u64>,
}

/// Set in an entry of the lock stack if an older entry holds the same lock.
///
/// An entry is 8 bytes: a reference, and this flag. To lock, with room on the stack: `lock bts` the
/// `LOCKED` bit, and if it was clear, push the reference. To unlock, if the top entry equals the bare
/// reference: pop it, `lock and` the bit away, and if the result is negative call `WakeContender`. A top
/// entry with this flag is just popped, and an object that is on top may be pushed again with the flag.
/// The runtime does every other case. An entry of 0 lies under the first, so there is always a top.
pub const LOCK_REENTERED: u64 = 1 << 32;

/// A frame of up to this many bytes may be pushed after comparing only `rsp` with the stack limit.
pub const UNCHECKED_FRAME_SIZE: u32 = 4096;

#[derive(Debug, Default)]
#[repr(C)]
pub struct ThreadContext {
    /// Code must call the runtime when `rsp` is below this (unsigned). Other threads ask for a safepoint by
    /// raising it to the maximum, so one comparison is both the stack check and the poll.
    pub stack_limit: AtomicUsize,
    pub allocation: AllocationBuffer,
    /// The address after the newest entry of the lock stack, and after the last that there is room for.
    pub lock_top: Cell<usize>,
    pub lock_end: Cell<usize>,
    /// The [`crate::calls::RuntimeCall`] to make, its arguments, and afterwards its result.
    pub call: Cell<u64>,
    pub arguments: [Cell<u64>; 3],
    pub result: Cell<u64>,
    /// The stub that makes a runtime call.
    pub runtime_stub: Cell<usize>,
    /// The entrypoint of every method that has no compiled code.
    pub interpreter_stub: Cell<usize>,
    /// The reference to the `java.lang.Thread`. A root.
    pub object: AtomicU32,
    /// No other thread writes to objects, so this one needs no `lock` prefix. It changes only at a safepoint.
    pub is_alone: AtomicBool,
}

/// Offsets from the thread register, for machine code.
pub mod offsets {
    use super::{ThreadContext, offset_of};

    pub const STACK_LIMIT: i32 = offset_of!(ThreadContext, stack_limit) as i32;
    pub const ALLOCATION_TOP: i32 = offset_of!(ThreadContext, allocation.top) as i32;
    pub const ALLOCATION_END: i32 = offset_of!(ThreadContext, allocation.end) as i32;
    pub const LOCK_TOP: i32 = offset_of!(ThreadContext, lock_top) as i32;
    pub const LOCK_END: i32 = offset_of!(ThreadContext, lock_end) as i32;
    pub const CALL: i32 = offset_of!(ThreadContext, call) as i32;
    pub const ARGUMENTS: i32 = offset_of!(ThreadContext, arguments) as i32;
    pub const RESULT: i32 = offset_of!(ThreadContext, result) as i32;
    pub const RUNTIME_STUB: i32 = offset_of!(ThreadContext, runtime_stub) as i32;
    pub const OBJECT: i32 = offset_of!(ThreadContext, object) as i32;
    pub const IS_ALONE: i32 = offset_of!(ThreadContext, is_alone) as i32;
    pub const INTERPRETER_STUB: i32 = offset_of!(ThreadContext, interpreter_stub) as i32;
}

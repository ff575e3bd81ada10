//! What happens to a call at the limit of the stack.
//!
//! An error inside `lock` or `unlock` would leave the lock held, or its queue broken, with nothing that a program
//! could do about it. So the library's locks, and what they call, run in a reserve below the limit.

use dalvik_core::stack::SideStack;
use dalvik_core::{Method, Scope, Throws};

use super::Activation;

/// How far below a lock's method its helpers may be. Loading and initializing a class takes the most.
const MOST_HELPERS: usize = 64;

/// Throws `StackOverflowError`, unless `callee` may have a frame of `size` bytes in the reserve. If so, it reaches
/// no safepoint.
#[cold]
pub fn check_reserve(cx: &mut Scope<'_>, callee: &Method, size: usize) -> Throws<()> {
    let thread = cx.thread();
    // SAFETY: it is this scope's thread.
    let end = unsafe { Activation::top(thread) }.end();
    let has_room = end.addr() + size <= thread.side_stack_limit() + SideStack::LOCKING_ROOM
        && !thread.is_out_of_reserved_stack();
    if has_room && (is_of_lock(callee) || is_called_by_lock(cx)) {
        return Ok(());
    }
    Err(cx.nested(|cx| cx.throw_stack_overflow()))
}

fn is_called_by_lock(cx: &Scope<'_>) -> bool {
    let callers = cx.java_frames().map(|frame| frame.method).take(MOST_HELPERS);
    callers.take_while(|method| method.class().loader().is_boot()).any(is_of_lock)
}

fn is_of_lock(method: &Method) -> bool {
    method.class().descriptor().starts_with(b"Ljava/util/concurrent/locks/")
}

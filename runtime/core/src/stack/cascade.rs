//! How many frames a stack trace keeps.
//!
//! Recursion that wraps what it catches, as `Method.invoke` does, makes an exception at each level on its way back
//! from a stack overflow. Our stacks hold millions of levels, and that many whole traces would take gigabytes.
//! So the middle of such a cascade has none.

use crate::Scope;

/// HotSpot's limit.
const WHOLE: usize = 1024;
/// How many traces stay whole at the deep end.
const FIRST_LINKS: u32 = 100;
/// An exception that is made further than this many bytes from the last is not a part of the cascade.
const LONGEST_STEP: usize = 64 << 10;
/// Nor is one that follows this many, none of them further up the stack. A level may take 2 bytes,
/// and a constructor thousands more in one tier than in another.
const LONGEST_HALT: u32 = 4096;
/// Only in this many bytes is it worth counting whether all frames would fit.
const SHALLOW: usize = 128 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Cascade {
    /// The fewest bytes of stack that were in use at one of its exceptions, and how many have come since.
    depth: usize,
    halted: u32,
    links: u32,
}

impl Scope<'_> {
    pub(crate) fn start_cascade(&self) {
        self.thread().cascade.set(Some(Cascade { depth: self.thread().stack_in_use(), halted: 0, links: 0 }));
    }

    /// For an exception that is being made.
    #[inline]
    pub(crate) fn most_frames_of_trace(&self) -> usize {
        let cascade = &self.thread().cascade;
        cascade.update(|so_far| self.extend(so_far?));
        if cascade.get().is_some_and(|cascade| cascade.links > FIRST_LINKS) { 0 } else { WHOLE }
    }

    #[cold]
    fn extend(&self, so_far: Cascade) -> Option<Cascade> {
        let depth = self.thread().stack_in_use();
        let halted = if depth < so_far.depth { 0 } else { so_far.halted + 1 };
        let has_ended = depth.abs_diff(so_far.depth) > LONGEST_STEP
            || halted > LONGEST_HALT
            || depth < SHALLOW && self.java_frames().nth(WHOLE).is_none();
        (!has_ended).then(|| Cascade { depth: depth.min(so_far.depth), halted, links: so_far.links + 1 })
    }
}

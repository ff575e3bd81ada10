//! How many frames a stack trace keeps.
//!
//! Recursion that wraps what it catches, as `Method.invoke` does, makes an exception at each level on its way back
//! from a stack overflow. Our stacks hold some 100,000 levels, and that many whole traces would fill a gigabyte.
//! So the middle of such a cascade keeps only the newest frames.

/// HotSpot's limit.
const WHOLE: usize = 1024;
const SHORT: usize = 8;
/// How many traces stay whole at the deep end, and in how many bytes at the shallow one.
const FIRST_LINKS: u32 = 100;
const SHALLOW: usize = 128 << 10;
/// An exception that is made further than this from the last is not a part of the cascade.
const LONGEST_STEP: usize = 64 << 10;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cascade {
    /// The bytes of stack in use at its last exception, or 0 if there is no cascade.
    depth: usize,
    links: u32,
}

impl Cascade {
    pub fn from_overflow_at(depth: usize) -> Self {
        Self { depth, links: 0 }
    }

    /// Counts an exception that is made with `depth` bytes of stack in use.
    pub fn after_exception_at(self, depth: usize) -> Self {
        let goes_on = depth > SHALLOW && depth.abs_diff(self.depth) <= LONGEST_STEP;
        if goes_on { Self { depth, links: self.links.saturating_add(1) } } else { Self::default() }
    }

    pub fn most_frames(self) -> usize {
        if self.links > FIRST_LINKS { SHORT } else { WHOLE }
    }
}

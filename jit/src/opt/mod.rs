//! The passes, and the order in which they run. `order.rs` gives the reason for each place, and checks it.
//!
//! A pass leaves no unreachable block behind, and may leave dead instructions for [`dead_code`].

mod aliasing;
pub mod class_inline;
pub mod constants;
pub mod dead_code;
pub mod dead_stores;
pub mod finish;
pub mod forced_deoptimization;
pub mod identical_blocks;
pub mod inline;
pub mod linkers;
pub mod load_elimination;
pub mod loops;
pub mod merge_blocks;
pub mod merge_bytes;
pub mod merge_checks;
#[cfg(test)]
mod order;
mod places;
pub mod redundant_phis;
pub mod simplify;
pub mod sinking;
pub mod strongest_checks;
#[cfg(test)]
mod tests;
pub mod thread_jumps;
pub mod value_numbering;

use crate::Context;
use crate::ir::Graph;

#[derive(Clone, Copy)]
pub struct Pass {
    pub name: &'static str,
    pub(crate) run: fn(&mut Graph, &Context),
    pub(crate) cleans_up: bool,
}

impl Pass {
    pub const fn new(name: &'static str, run: fn(&mut Graph, &Context)) -> Self {
        Self { name, run, cleans_up: false }
    }

    /// The same, followed by [`CLEAN_UP`] if it or an earlier pass has asked for that.
    const fn then_clean_up(self) -> Self {
        Self { cleans_up: true, ..self }
    }
}

/// The builder has simplified each instruction as it made it, which is enough for code that will be replaced.
pub const QUICK: &[Pass] = &[redundant_phis::PASS, linkers::PASS];

pub const FULL: &[Pass] = &[
    // Calls and objects.
    redundant_phis::PASS,
    inline::PASS,
    constants::PASS,
    simplify::PASS,
    crate::intrinsics::CONCATENATION,
    merge_blocks::PASS,
    thread_jumps::PASS,
    loops::unrolling::OVER_NEW_ARRAYS,
    class_inline::PASS,
    inline::AGAIN,
    crate::intrinsics::INHERITED_HASH,
    // What those have left redundant.
    finish::DROP_CHECKPOINTS,
    dead_code::PASS,
    merge_blocks::PASS,
    thread_jumps::PASS,
    load_elimination::PASS,
    strongest_checks::PASS,
    value_numbering::PASS,
    simplify::SELECTS,
    simplify::PASS,
    // Loops.
    loops::unrolling::FULLY,
    loops::invariants::PASS.then_clean_up(),
    loops::peeling::PASS,
    loops::unswitching::PASS.then_clean_up(),
    loops::invariants::PASS,
    loops::counters::PASS,
    loops::closed_forms::PASS,
    loops::range_checks::PASS,
    merge_checks::PASS,
    loops::polls::PASS,
    loops::invariants::PASS,
    loops::vectorize::PASS,
    loops::division::PASS,
    loops::unrolling::PASS.then_clean_up(),
    // The last touches.
    linkers::PASS,
    dead_stores::PASS,
    merge_bytes::PASS,
    identical_blocks::PASS,
    sinking::PASS,
    simplify::LATE,
    forced_deoptimization::PASS,
];

/// These run only on request, so that a method in which the loop passes find nothing does not pay for them.
pub const CLEAN_UP: &[Pass] =
    &[simplify::PASS, merge_blocks::PASS, load_elimination::PASS, value_numbering::PASS, dead_code::PASS];

/// The back end relies on these, so they follow either list and cannot be turned off.
pub const LAST: &[Pass] = &[finish::PASS, merge_blocks::PASS, dead_code::PASS];

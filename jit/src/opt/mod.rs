//! The passes, and the order in which they run.
//!
//! A pass leaves no unreachable block behind, and may leave dead instructions for [`dead_code`].

pub mod class_inline;
pub mod constants;
pub mod dead_code;
pub mod finish;
pub mod forced_deoptimization;
pub mod identical_blocks;
pub mod inline;
pub mod merge_blocks;
pub mod redundant_phis;
pub mod simplify;
#[cfg(test)]
mod tests;
pub mod thread_jumps;

use crate::Context;
use crate::ir::Graph;

#[derive(Clone, Copy)]
pub struct Pass {
    pub name: &'static str,
    pub(crate) run: fn(&mut Graph, &Context),
}

impl Pass {
    pub const fn new(name: &'static str, run: fn(&mut Graph, &Context)) -> Self {
        Self { name, run }
    }
}

/// The builder has simplified each instruction as it made it, which is enough for code that will be replaced.
pub const QUICK: &[Pass] = &[redundant_phis::PASS];

pub const FULL: &[Pass] = &[
    redundant_phis::PASS,
    inline::PASS,
    constants::PASS,
    simplify::PASS,
    class_inline::PASS,
    inline::AGAIN,
    finish::DROP_CHECKPOINTS,
    dead_code::PASS,
    merge_blocks::PASS,
    thread_jumps::PASS,
    simplify::PASS,
    identical_blocks::PASS,
    forced_deoptimization::PASS,
];

/// The back end relies on these, so they follow either list and cannot be turned off.
pub const LAST: &[Pass] = &[finish::PASS, merge_blocks::PASS, dead_code::PASS];

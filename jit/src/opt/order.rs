//! Why the passes run in the order that they do, and the test that they still do.
//!
//! Most of these orders cost only speed when they are broken, so no other test would notice.

use super::*;
use crate::intrinsics::{CONCATENATION, INHERITED_HASH};
use loops::{
    closed_forms, counters, division, invariants, peeling, polls, range_checks, unrolling, unswitching,
    vectorize,
};

enum Rule {
    /// These run in this order, whatever else runs before, between or after them.
    Chain(&'static [Pass]),
    /// Every run of the first comes before any run of the second.
    Before(Pass, Pass),
}

use Rule::{Before, Chain};

#[rustfmt::skip]
const RULES: &[Rule] = &[
    // A phi of one value hides the class of a receiver.
    Before(redundant_phis::PASS, inline::PASS),
    // Inlining brings constant arguments to the branches on them, and what those fold to feeds the rules.
    Chain(&[inline::PASS, constants::PASS, simplify::PASS, class_inline::PASS]),
    // A chain of `append`s is recognized as calls, and the last round of inlining takes those apart.
    Chain(&[inline::PASS, CONCATENATION, inline::AGAIN]),
    // A jump is threaded past a phi and a branch in one block, and an inlined return leaves them in two.
    // Threading undoes the merge of a new object with null, where that object would escape.
    Chain(&[inline::PASS, merge_blocks::PASS, thread_jumps::PASS, class_inline::PASS]),
    // An object escapes to any call that is left. Boxes are recognized as calls of `valueOf`, so those wait.
    Chain(&[inline::PASS, class_inline::PASS, inline::AGAIN]),
    // An array is removed only if its indices are constants.
    Chain(&[inline::PASS, simplify::PASS, unrolling::OVER_NEW_ARRAYS, class_inline::PASS]),
    // The short cut is for the calls that inlining has left virtual.
    Before(inline::AGAIN, INHERITED_HASH),
    // Only a handle that has not turned out to be a constant is looked into at run time.
    Before(inline::AGAIN, linkers::PASS),
    // An allocation that has been moved borrows its frame state from a checkpoint.
    Before(class_inline::PASS, finish::DROP_CHECKPOINTS),
    // Checkpoints keep values alive and blocks from being empty, so more jumps are threaded without them.
    Chain(&[finish::DROP_CHECKPOINTS, dead_code::PASS, merge_blocks::PASS, thread_jumps::PASS, simplify::SELECTS]),
    // Two loads of one field must be one value before the checks and sums of them can be seen to be equal.
    // A branch that value numbering decides is better gone than made a select, which the rules then fold.
    Chain(&[load_elimination::PASS, value_numbering::PASS, simplify::SELECTS, simplify::PASS, unrolling::FULLY]),

    // It only adds the stronger check; value numbering and the rules remove what that settles.
    Chain(&[load_elimination::PASS, strongest_checks::PASS, value_numbering::PASS, simplify::PASS]),
    // A loop that can go altogether needs no guards before it, and no copies.
    Before(unrolling::FULLY, invariants::PASS),
    // Peeling is for the checks that could not be hoisted. Value numbering takes them out of the loop,
    // and only then can the loads that needed them leave. A loop is counted only if its limit has left.
    Chain(&[invariants::PASS, peeling::PASS, value_numbering::PASS, invariants::PASS, counters::PASS]),
    // A branch is invariant once its operands have left. Each copy may then have invariants of its own.
    Chain(&[invariants::PASS, unswitching::PASS, invariants::PASS, counters::PASS]),
    // Both work on counted loops only.
    Before(counters::PASS, range_checks::PASS),
    Before(counters::PASS, polls::PASS),
    // So does this one. A loop that has been split into strips or vectors is no longer seen to be idle.
    Chain(&[counters::PASS, closed_forms::PASS, polls::PASS]),
    // Checks that can leave their loop need not be merged within it.
    Before(range_checks::PASS, merge_checks::PASS),
    // Merging only adds the two outer checks; value numbering removes those between them.
    Chain(&[merge_checks::PASS, value_numbering::PASS]),
    // The guard that stands in for an inner loop's poll may leave the outer loop too.
    Chain(&[polls::PASS, invariants::PASS]),
    // A loop is vectorized only if it has no branch, check or poll left.
    Before(simplify::SELECTS, vectorize::PASS),
    Before(unswitching::PASS, vectorize::PASS),
    Before(range_checks::PASS, vectorize::PASS),
    Before(polls::PASS, vectorize::PASS),
    // The divisor and its check must be outside the loop. Value numbering makes divisions share a reciprocal.
    Chain(&[invariants::PASS, division::PASS, value_numbering::PASS]),
    // Unrolling takes only loops without a poll. It takes vector loops too, and would leave the original
    // too few trips to be worth vectors.
    Before(polls::PASS, unrolling::PASS),
    Before(vectorize::PASS, unrolling::PASS),

    // Dead stores are found within a block, and unrolled trips share one once their blocks are merged.
    Chain(&[unrolling::PASS, merge_blocks::PASS, dead_stores::PASS]),
    // No check may be left between the stores, and other passes know nothing of the wider accesses.
    Before(value_numbering::PASS, merge_bytes::PASS),
    // The late rules change the loads that it looks for.
    Before(merge_bytes::PASS, simplify::LATE),
    // A block that two paths share knows only what both of them do.
    Before(value_numbering::PASS, identical_blocks::PASS),
    // Two copies of a value can be merged only while one is above the other, and hoisting would undo it.
    Before(value_numbering::PASS, sinking::PASS),
    Before(invariants::PASS, sinking::PASS),
    // The late rules turn a division into a product and shifts, which neither ranges nor lanes see through.
    Before(range_checks::PASS, simplify::LATE),
    Before(vectorize::PASS, simplify::LATE),
    // Its guards would keep loops from being vectorized, and so from being tested.
    Before(vectorize::PASS, forced_deoptimization::PASS),
    // A refinement is all that keeps a load below the test that made it safe.
    Before(invariants::PASS, finish::PASS),
    // Any pass may leave dead instructions, which the back end must not be given.
    Chain(&[finish::PASS, dead_code::PASS]),
];

impl Rule {
    fn names(&self) -> Vec<&'static str> {
        match self {
            Chain(passes) => passes.iter().map(|pass| pass.name).collect(),
            Before(first, second) => vec![first.name, second.name],
        }
    }

    fn holds(&self, schedule: &[&str]) -> bool {
        match self {
            Chain(passes) => {
                let mut rest = schedule.iter();
                passes.iter().all(|pass| rest.any(|&name| name == pass.name))
            }
            Before(first, second) => {
                let last_of_first = schedule.iter().rposition(|&name| name == first.name);
                let first_of_second = schedule.iter().position(|&name| name == second.name);
                last_of_first.zip(first_of_second).is_some_and(|(first, second)| first < second)
            }
        }
    }
}

/// What full code goes through if every clean-up is asked for.
fn schedule() -> Vec<&'static str> {
    let with_clean_up =
        |pass: &'static Pass| [pass].into_iter().chain(CLEAN_UP.iter().filter(|_| pass.cleans_up));
    FULL.iter().chain(LAST).flat_map(with_clean_up).map(|pass| pass.name).collect()
}

#[test]
fn the_passes_run_in_an_order_that_keeps_every_rule() {
    let broken: Vec<_> = RULES.iter().filter(|rule| !rule.holds(&schedule())).map(Rule::names).collect();
    assert!(broken.is_empty(), "out of order: {broken:?}");
}

#[test]
fn every_pass_has_a_reason_for_its_place() {
    let named: Vec<_> = RULES.iter().flat_map(Rule::names).collect();
    let unexplained: Vec<_> = schedule().into_iter().filter(|name| !named.contains(name)).collect();
    assert!(unexplained.is_empty(), "no rule names {unexplained:?}");
}

#[test]
fn a_rule_is_broken_if_its_first_pass_is_put_off_to_the_end() {
    for rule in RULES {
        let (first, mut schedule) = (rule.names()[0], schedule());
        schedule.sort_by_key(|&name| name == first);
        assert!(!rule.holds(&schedule), "{:?}", rule.names());
    }
}

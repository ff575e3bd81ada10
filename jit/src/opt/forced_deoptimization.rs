//! For testing frame states: adds guards that fail now and then, before some instructions that have a state.
//!
//! The guards step and hash the method's invocation counter, so that the code after them still runs mostly.

use dalvik_abi::code::Failure;
use dalvik_abi::{Storage, profile};

use super::Pass;
use crate::Context;
use crate::ir::{Access, At, Binary, Check, Condition, Graph, Op, Place, Type};

pub const PASS: Pass = Pass::new("forced-deoptimization", run);

/// One in this many candidates gets a guard.
const SPARSENESS: u64 = 3;

fn run(graph: &mut Graph, cx: &Context) {
    let Some((seed, start)) = cx.options.forced_deoptimization.zip(cx.program.profile(graph.method)) else {
        return;
    };
    let counter = start + profile::header::INVOCATIONS;
    let mut random = seed ^ u64::from(graph.method.0) << 32;
    for value in graph.all_instructions() {
        let Some(state) = graph.state(value).filter(|_| graph.op(value).can_restart()) else { continue };
        let choice = split_mix(&mut random);
        if !choice.is_multiple_of(SPARSENESS) {
            continue;
        }
        let at = At::Before(value);
        let (base, multiplier) = (graph.int(0), graph.int((choice >> 32) as i32 | 1));
        // It fails once in 4 to 512 times.
        let threshold = graph.int(1 << (30 - (choice >> 8) % 8));
        graph.insert(at, Op::Count { counter }, Type::Void, &[]);
        let load = Op::Load(Access::plain(Place::Metadata { offset: counter }, Storage::Int));
        let count = graph.insert(at, load, Type::Int, &[base]);
        let hash = graph.insert(at, Op::Binary(Binary::Mul), Type::Int, &[count, multiplier]);
        let guard = Op::Check(Check::Holds(Condition::AboveOrEqual), Failure::Forced);
        graph.insert_with_state(at, guard, Type::Int, &[hash, threshold], state);
        cx.fired("forced-deoptimization");
    }
}

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

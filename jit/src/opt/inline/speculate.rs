//! Turns a virtual or interface call into direct calls, for the receiver classes that the profile has seen.

use dalvik_abi::code::Failure;
use dalvik_abi::{ClassWord, MethodWord};
use smallvec::SmallVec;

use crate::Context;
use crate::builder::{Cursor, Ended, Exits, Flow, Invocation, SOMETIMES, calls};
use crate::ir::{Callee, Check, Condition, Constant, Facts, Graph, Op, Type, Value};
use crate::profile::Receivers;

/// Of more than two classes, one is tested for only if it has this share of the calls…
const LEAST_SHARE: f32 = 0.3;
/// …or this share of a hot call, and a method that is likely to be inlined.
const LEAST_SHARE_OF_SMALL: f32 = 0.05;
const SMALL_SIZE: u32 = 100;
/// A call that has seen more classes than this is likely to see yet another.
const MOST_COMPLETE: usize = 4;

pub struct Guess {
    /// Each class with its method and its share of the calls, the likeliest first.
    targets: SmallVec<[(ClassWord, MethodWord, f32); 2]>,
    /// Whether any other class deoptimizes, instead of making the call as it was.
    is_complete: bool,
}

pub fn guess(
    graph: &Graph,
    cx: &Context,
    call: Value,
    callee: Callee,
    is_hot: bool,
) -> Result<Guess, &'static str> {
    let position = graph.position(call).expect("a call has a state");
    let seen = Receivers::read(cx.program, position);
    let mut is_complete =
        seen.others == 0.0 && !cx.program.failures(position).contains(Failure::ReceiverClass);
    // The profile covers every caller of the method, and this one may rule some classes out.
    let known = graph.facts(graph.input(call, 0));
    let is_possible =
        |class| !known.is_exact && known.class.is_none_or(|known| cx.program.is_subtype(class, known));
    let mut targets = SmallVec::new();
    for &(class, count) in seen.classes.iter().filter(|(class, _)| is_possible(*class)) {
        match cx.program.select_method(callee, class) {
            Some(method) => targets.push((class, method, count / seen.total())),
            None => is_complete = false,
        }
    }
    if targets.len() > 2 || !is_complete {
        let (count, is_small) = (targets.len(), |method| cx.program.method(method).code_units <= SMALL_SIZE);
        targets.retain(|&mut (_, method, share)| {
            share >= LEAST_SHARE || is_hot && share >= LEAST_SHARE_OF_SMALL && is_small(method)
        });
        is_complete &= targets.len() == count && count <= MOST_COMPLETE;
    }
    match (targets.is_empty(), seen.others > 0.0) {
        (false, _) => Ok(Guess { targets, is_complete }),
        (true, true) => Err("many receiver classes"),
        (true, false) => Err("no receiver profile"),
    }
}

pub fn dispatch(cursor: &mut Cursor, call: &Invocation, guess: &Guess) -> Flow<Option<Value>> {
    cursor.cx.fired(match guess.targets.len() {
        1 => "one-receiver",
        2 => "two-receivers",
        _ => "many-receivers",
    });
    let receiver = call.arguments[0];
    let direct = |cursor: &mut Cursor, method, receiver| {
        let mut call = Invocation { callee: Callee::direct(method), ..call.clone() };
        call.arguments[0] = receiver;
        calls::make(cursor, &call)
    };
    let (tested, last) = guess.targets.split_at(guess.targets.len() - usize::from(guess.is_complete));
    let (mut exits, mut remaining) = (Exits::new(), 1.0);
    for &(class, method, share) in tested {
        remaining -= share;
        let (found, wanted) =
            (cursor.emit(Op::ClassOf, Type::Int, &[receiver]), cursor.constant(Constant::Class(class)));
        let [matched, otherwise] =
            cursor.branch(Condition::Equal, found, wanted, [share, remaining.max(SOMETIMES)]);
        cursor.enter(matched);
        let known = cursor.refined(receiver, Facts::exactly(class));
        if let Ok(result) = direct(cursor, method, known) {
            exits.push(cursor.exit(result));
        }
        cursor.enter(otherwise);
    }
    let result = match *last {
        [(class, method, _)] => {
            let known = cursor.check(Check::Class(class), Failure::ReceiverClass, &[receiver], call.state);
            direct(cursor, method, known)
        }
        _ => Ok(cursor.call(call)),
    };
    if exits.is_empty() {
        return result;
    }
    if let Ok::<_, Ended>(result) = result {
        exits.push(cursor.exit(result));
    }
    Ok(cursor.join(&exits))
}

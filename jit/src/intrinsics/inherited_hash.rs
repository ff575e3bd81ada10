//! Gives a virtual call of `hashCode` a short cut for the receivers that inherit `Object`'s.
//!
//! That method is native, and so far dearer to call than a test of the receiver's vtable.

use dalvik_abi::class::offsets::VTABLE;
use dalvik_abi::{MethodWord, Storage};

use super::{Expanded, Expansion, objects};
use crate::builder::{Cursor, Invocation};
use crate::ir::{Access, At, Callee, Condition, Dispatch, Graph, Op, Type, Value, Values};
use crate::opt::Pass;
use crate::{Context, Failures};

pub const PASS: Pass = Pass::new("inherited-hash", run);

fn run(graph: &mut Graph, cx: &Context) {
    for call in graph.all_instructions() {
        if let Op::Call(callee @ Callee { method, dispatch: Dispatch::Virtual { slot } }) = graph.op(call)
            && is_identity_hash(cx, method)
            && !graph.is_caught(call)
        {
            add_short_cut(graph, cx, call, callee, slot);
            cx.fired("inherited-hash");
        }
    }
}

fn is_identity_hash(cx: &Context, method: MethodWord) -> bool {
    let method = cx.program.method(method);
    method.name == b"hashCode" && cx.program.class(method.holder).descriptor == b"Ljava/lang/Object;"
}

fn add_short_cut(graph: &mut Graph, cx: &Context, call: Value, callee: Callee, slot: u32) {
    let (arguments, state) =
        (Values::from_slice(graph.inputs(call)), graph.state(call).expect("a call has a state"));
    let invocation = Invocation {
        callee,
        arguments,
        result: Type::Int,
        state,
        failures: Failures::default(),
        is_caught: false,
    };
    let mut cursor = Cursor::new(graph, cx, At::Before(call));
    let mut x = Expansion::new(&mut cursor, &invocation, cx.program.method(callee.method));
    let (class, inherited) = (x.class_of(invocation.arguments[0]), x.int(callee.method.0 as i32));
    let selected =
        x.emit(Op::Load(Access::metadata(VTABLE + 4 * slot as i32, Storage::Int)), Type::Int, &[class]);
    x.call_unless(Condition::Equal, selected, inherited, 3.0);
    let Some(Expanded(Some(hash))) = objects::identity_hash(&mut x).map(|expanded| x.finish(expanded)) else {
        unreachable!("the intrinsic always applies, and has a result")
    };
    cursor.rejoin();
    graph.replace(call, hash);
}

//! Golden tests of what calls expand to. Whole programs in the `tests` crate check the results.

mod concatenation;
mod expansions;

use dalvik_abi::code::Failure;

use crate::builder::{Cursor, Invocation};
use crate::ir::{At, Op, Printer, Values};
use crate::opt::{dead_code, merge_blocks};
use crate::testing::TestProgram;
use crate::{Context, Failures, Options, Tier};

const LIBRARY: &str = "
    class c24 Ljava/lang/String; library final
      field value:[B stable
      field coder:B trusted
    class c40 [B
    class c48 [I
    class c56 [Ljava/lang/Object;
    object1 c24 +8=object2
    object2 c40 length3 +16=71 +17=69 +18=84";

/// What a call of `method`, of the library's `class`, becomes; `None` if it stays a call.
fn expanded(class: &str, method: &str, failures: Failures, graph: &str) -> Option<String> {
    let declared = if class == "java/lang/String" {
        LIBRARY.replace("field coder:B trusted", &format!("field coder:B trusted\n method m16 {method}"))
    } else {
        format!("{LIBRARY}\n class c64 L{class}; library\n method m16 {method}")
    };
    let (program, options) = (TestProgram::new(&declared), Options { check: true, ..Options::default() });
    let (cx, mut graph) =
        (Context::new(&program, &options, Tier::Full), program.parse(&graph.replace("; ", "\n")));
    let call = graph.previous(graph.terminator(graph.entry())).unwrap();
    let (Op::Call(callee), Some(state)) = (graph.op(call), graph.state(call)) else {
        panic!("no call ends the graph")
    };
    let (arguments, result) = (Values::from_slice(graph.inputs(call)), graph.ty(call));
    let mut cursor = Cursor::new(&mut graph, &cx, At::Before(call));
    let expanded = super::expand(
        &mut cursor,
        &Invocation { callee, arguments, result, state, failures, is_caught: false },
    )?;
    cursor.rejoin();
    graph.replace(call, expanded.0.unwrap_or(call));
    [merge_blocks::PASS, dead_code::PASS].into_iter().for_each(|pass| cx.run(pass, &mut graph));
    Some(Printer::new(&graph).renumbered_from(0).to_string())
}

fn at_first(class: &str, method: &str, graph: &str) -> String {
    expanded(class, method, Failures::default(), graph).expect("the call is intrinsic")
}

fn after_a_failure(class: &str, method: &str, graph: &str) -> String {
    expanded(class, method, Failures::default().with(Failure::Intrinsic), graph)
        .expect("the call is intrinsic")
}

fn stays_a_call(class: &str, method: &str, graph: &str) -> bool {
    expanded(class, method, Failures::default(), graph).is_none()
}

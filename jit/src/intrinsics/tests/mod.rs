//! Golden tests of what calls expand to. Whole programs in the `tests` crate check the results.

mod arrays;
mod concatenation;
mod crypto;
mod expansions;
mod math;
mod strings;
mod unsafe_access;

use dalvik_abi::code::Failure;
use dalvik_dex::descriptor;

use crate::builder::{Cursor, Invocation, type_of};
use crate::ir::{At, Op, Printer, Type, Values};
use crate::opt::{dead_code, merge_blocks, simplify};
use crate::testing::TestProgram;
use crate::{Context, Failures, Options, Tier};

const LIBRARY: &str = "
    class c24 Ljava/lang/String; library final
      field value:[B trusted stable
      field coder:B trusted
    class c40 [B
    class c48 [I
    class c56 [Ljava/lang/Object;
    class c72 [C
    class c80 [D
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
    cx.run(simplify::PASS, &mut graph);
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

/// A library class, whose methods are called one to a line: `max(II)I static`. A call passes the parameters of its
/// graph, of which the references are not null, or else what follows ` with `.
struct Calls(&'static str);

impl Calls {
    fn expanded(&self, case: &str) -> Option<String> {
        let (method, chosen) =
            case.split_once(" with ").map_or((case, None), |(method, rest)| (method, Some(rest)));
        let signature = method[method.find('(').unwrap()..].split(' ').next().unwrap().as_bytes();
        let receiver = (!method.ends_with(" static")).then_some(&b"L"[..]);
        let types =
            receiver.into_iter().chain(descriptor::parameters(signature)).map(|parameter| match parameter {
                b"[I" => "ref{non_null exact c48}",
                _ => name_of(type_of(parameter)),
            });
        let (names, parameters): (Vec<_>, Vec<_>) =
            types.enumerate().map(|(index, ty)| (format!("v{index}"), format!("v{index}: {ty}"))).unzip();
        let call = format!("call m16 {} [pc 0]", chosen.unwrap_or(&names.join(", ")));
        let body = match type_of(descriptor::return_type(signature)) {
            Type::Void => format!("{call}; return"),
            Type::Reference => format!("v20: ref = {call}; return v20"),
            ty => format!("v20: {} = {call}; return v20", name_of(ty)),
        };
        expanded(self.0, method, Failures::default(), &format!("b0({}):; {body}", parameters.join(", ")))
    }

    /// Each line, with what it becomes.
    fn expand(&self, cases: &str) -> String {
        let shown = cases.trim().lines().map(str::trim).map(|case| {
            let graph = self.expanded(case).unwrap_or_else(|| panic!("{case} stays a call"));
            let lines: Vec<_> = graph.lines().skip(1).collect();
            match lines.len() {
                ..=4 => format!(
                    "{case}\n  => {}\n",
                    lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join("; ")
                ),
                _ => format!("{case}\n  {}\n", lines.join("\n  ")),
            }
        });
        shown.collect()
    }

    #[track_caller]
    fn assert_kept(&self, cases: &str) {
        cases.trim().lines().for_each(|case| assert_eq!(self.expanded(case.trim()), None, "{case}"));
    }
}

fn name_of(ty: Type) -> &'static str {
    match ty {
        Type::Int => "int",
        Type::Long => "long",
        Type::Float => "float",
        Type::Double => "double",
        _ => "ref{non_null}",
    }
}

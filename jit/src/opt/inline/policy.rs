//! Which calls are worth inlining. Sizes are in code units, and heat is relative to the method's entry.

use dalvik_abi::MethodWord;

use super::PASS;
use crate::builder::Invocation;
use crate::ir::{Graph, Op, Value};
use crate::opt::class_inline::boxes;
use crate::{Context, Hints, MethodInfo, Tier};

/// No larger than the call that it saves, so it is inlined wherever it is called.
const TRIVIAL_SIZE: u32 = 12;
/// Inlined if the call is warm.
const SMALL_SIZE: u32 = 32;
/// Inlined if the call is hot.
const LARGE_SIZE: u32 = 260;
/// A method whose own machine code is longer than this gains little from a copy, which takes long to compile.
const LARGE_CODE_BYTES: u32 = 2000;

const COLD: f32 = 0.01;
pub const WARM: f32 = 0.04;
pub const HOT: f32 = 0.25;

const MOST_DEPTH: usize = 16;
/// Method handles nest deeply, through methods that fold away.
const MOST_FORCED_DEPTH: usize = 60;
/// How many copies of a method a chain of inlined frames may hold already.
const MOST_RECURSION: usize = 1;
const MOST_SMALL_RECURSION: usize = 2;

/// As the graph nears this many values, only ever smaller methods are inlined for their heat, and then only trivial ones.
const GRAPH_BUDGET: f32 = 5_000.0;
/// With this many values, nothing more is inlined for any reason.
const GRAPH_LIMIT: usize = 30_000;
/// How much code may be inlined by force for the sake of one allocation.
const ROOT_BUDGET: u32 = 1200;

pub type Verdict = Result<&'static str, &'static str>;

/// Why the builder should inline a direct call as soon as it meets it, if it should.
pub fn reason_to_inline_at_once(
    graph: &Graph,
    cx: &Context,
    info: &MethodInfo,
    call: &Invocation,
) -> Option<&'static str> {
    let reason = match info.code_units {
        _ if info.hints.contains(Hints::FORCE_INLINE) && cx.tier == Tier::Full => "@ForceInline",
        ..=TRIVIAL_SIZE => "trivial",
        _ => return None,
    };
    let is_allowed =
        cx.options.is_enabled(PASS) && check_limits(graph, info, call.callee.method, call.state).is_ok();
    (is_allowed && !is_held_back(cx, call.callee.method)).then_some(reason)
}

/// Boxing and string building stay calls until class inlining and the fusing of appends have seen them.
pub fn is_held_back(cx: &Context, method: MethodWord) -> bool {
    let holder = cx.program.class(cx.program.method(method).holder);
    holder.is_library
        && (holder.descriptor == b"Ljava/lang/StringBuilder;"
            || boxes::boxed_field(cx.program, method).is_some())
}

fn check_limits(
    graph: &Graph,
    info: &MethodInfo,
    method: MethodWord,
    state: Value,
) -> Result<(), &'static str> {
    let is_forced = info.hints.contains(Hints::FORCE_INLINE);
    let copies = graph.frames(state).filter(|&frame| graph.frame(frame).position.method == method).count();
    let most_copies = if info.code_units <= SMALL_SIZE { MOST_SMALL_RECURSION } else { MOST_RECURSION };
    let most_depth =
        if is_forced || info.code_units <= TRIVIAL_SIZE { MOST_FORCED_DEPTH } else { MOST_DEPTH };
    match () {
        _ if info.code_units == 0 => Err("no code"),
        _ if info.hints.intersects(Hints::DONT_INLINE | Hints::OPAQUE) => Err("@DontInline"),
        _ if graph.frames(state).count() > most_depth => Err("too deep"),
        _ if copies > most_copies && !is_forced => Err("recursive"),
        _ if graph.value_count() > GRAPH_LIMIT => Err("the graph is full"),
        _ => Ok(()),
    }
}

/// What inlining is about to spend.
#[derive(Default)]
pub struct Budget {
    /// The values that the calls accepted in this round are expected to add.
    pub promised: u32,
}

impl Budget {
    /// Decides on a direct call, and charges for it.
    pub fn judge(
        &mut self,
        graph: &Graph,
        cx: &Context,
        call: Value,
        method: MethodWord,
        heat: f32,
    ) -> Verdict {
        let info = cx.program.method(method);
        check_limits(graph, &info, method, graph.state(call).expect("a call has a state"))?;
        let size = info.code_units;
        let room = 1.0 - (graph.value_count() as f32 + self.promised as f32) / GRAPH_BUDGET;
        let reason = match () {
            _ if info.hints.contains(Hints::FORCE_INLINE) => "@ForceInline",
            _ if size <= TRIVIAL_SIZE => "trivial",
            _ if heat < COLD => return Err("cold"),
            _ if room <= 0.0 => return Err("no room is left"),
            _ if is_making_exception(cx, &info) => return Err("makes an exception"),
            _ if size <= SMALL_SIZE && heat >= WARM => "small",
            _ if size > LARGE_SIZE => return Err("too large"),
            _ if size as f32 > LARGE_SIZE as f32 * (heat / HOT).min(1.0) * (2.0 * room).min(1.0) => {
                force_for_root(graph, cx, call, size).ok_or("too large for its heat")?
            }
            _ if cx.program.history(method).code_size > LARGE_CODE_BYTES => {
                force_for_root(graph, cx, call, size).ok_or("compiled to long code already")?
            }
            _ => "hot",
        };
        self.promised += size;
        Ok(reason)
    }
}

/// An object that is passed to a call escapes, so such a call is inlined by force while the budget lasts.
fn force_for_root(graph: &Graph, cx: &Context, call: Value, size: u32) -> Option<&'static str> {
    let is_lambda = |root: Value| {
        let class = graph.facts(root).exact_class().map(|class| cx.program.class(class));
        class.is_some_and(|class| class.is_lambda)
    };
    graph.inputs(call).iter().map(|&argument| graph.origin(argument)).find_map(|root| match graph.op(root) {
        Op::NewInstance(_) | Op::Constant(_) if is_lambda(root) => Some("takes a lambda"),
        Op::NewInstance(instance) if !instance.is_slow && !is_stored(graph, root) => {
            let mut roots = cx.spent_on_roots.borrow_mut();
            let spent = roots.entry(root).or_default();
            (*spent + size <= ROOT_BUDGET).then(|| *spent += size).map(|()| "takes a new object")
        }
        _ => None,
    })
}

/// Whether an object escapes whatever is inlined: it is returned, or stored in something older.
fn is_stored(graph: &Graph, object: Value) -> bool {
    graph.users(object).any(|user| match graph.op(user) {
        Op::Return | Op::Throw => true,
        Op::Store(_) => {
            !matches!(graph.op(graph.origin(graph.input(user, 0))), Op::NewInstance(_) | Op::NewArray { .. })
        }
        _ => false,
    })
}

/// Filling in the stack trace takes far longer than the calls of the constructors.
fn is_making_exception(cx: &Context, info: &MethodInfo) -> bool {
    let throwable = || cx.program.find_class(info.holder, b"Ljava/lang/Throwable;");
    info.name == b"<init>"
        && throwable().is_some_and(|throwable| cx.program.is_subtype(info.holder, throwable))
}

/// Logs a decision, indented by the depth of the call.
pub fn log(graph: &Graph, cx: &Context, state: Value, method: MethodWord, verdict: Verdict) {
    if cx.options.log_inlining {
        let (position, depth) = (graph.frame(state).position, graph.frames(state).count());
        let (caller, callee) = (cx.program.method_name(position.method), cx.program.method_name(method));
        let (outcome, reason) =
            verdict.map_or_else(|reason| ("kept the call of", reason), |reason| ("inlined", reason));
        cx.log_decision(format!(
            "{:1$}{outcome} {callee} at {caller}@{2}: {reason}",
            "",
            2 * (depth - 1),
            position.pc
        ));
    }
}

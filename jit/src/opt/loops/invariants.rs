//! Moves out of a loop what would be the same on every trip: arithmetic, loads and, by speculation, checks.
//!
//! A load is safe wherever its inputs are, since they are the results of its checks.

use dalvik_abi::code::Failure;

use super::Shape;
use super::speculation::{Daring, Guards};
use crate::Context;
use crate::ir::{At, Binary, Block, Check, Entity, Graph, Op, Value};
use crate::opt::Pass;
use crate::opt::aliasing::{Location, Writes};

pub const PASS: Pass = Pass::new("loop-invariants", run);

/// A hoisted value takes a register throughout the loop, which is not worth it for fewer trips than one in this many.
const SELDOM: f32 = 8.0;

fn run(graph: &mut Graph, cx: &Context) {
    let shapes = Shape::all(graph);
    if shapes.is_empty() {
        return;
    }
    let writes = Writes::of_loops(graph, cx.program, &graph.cfg());
    for shape in &shapes {
        let guards = Guards::of(graph, cx, shape).filter(|guards| guards.daring == Daring::Bold);
        let at = At::End(shape.preheader(graph));
        let mut motion = Motion { graph, cx, shape, writes: &writes[shape.id.index()], guards, at };
        // What could leave an inner loop is in its preheader by now.
        let is_frequent = |block| shape.runs_per_entry(block) * SELDOM >= shape.runs_per_entry(shape.header);
        shape
            .own_blocks()
            .filter(|&block| shape.pays_to_leave(block) && is_frequent(block))
            .for_each(|block| motion.visit(block));
    }
}

struct Motion<'a> {
    graph: &'a mut Graph,
    cx: &'a Context<'a>,
    shape: &'a Shape,
    writes: &'a Writes,
    guards: Option<Guards>,
    at: At,
}

impl Motion<'_> {
    fn visit(&mut self, block: Block) {
        let mut next = self.graph.first(block);
        while let Some(value) = next {
            next = self.graph.next(value);
            if !self.graph.inputs(value).iter().all(|&input| self.is_outside(input)) {
                self.regroup(value);
            } else if let Op::Check(check, failure) = self.graph.op(value) {
                self.hoist_check(value, check, failure, block);
            } else if self.graph.op(value).is_pure() || self.is_unchanging_load(value) {
                self.graph.place(value, self.at);
                self.note("hoisted-value");
            }
        }
    }

    fn note(&self, name: &'static str) {
        self.cx.fired(name);
        self.cx.request_clean_up();
    }

    fn is_outside(&self, value: Value) -> bool {
        self.shape.is_outside(self.graph, value)
    }

    fn is_unchanging_load(&self, value: Value) -> bool {
        let Op::Load(access) = self.graph.op(value) else { return false };
        let location = Location::of(self.graph, self.cx.program, value);
        location.is_some_and(|location| !self.writes.may_change(self.graph, location, access))
    }

    fn hoist_check(&mut self, value: Value, check: Check, failure: Failure, block: Block) {
        // A test of a class or a condition that only some trips make most likely depends on why they do.
        let is_likely_to_pass = self.shape.is_on_spine(block)
            || matches!(check, Check::NotNull | Check::Bounds | Check::NonZero | Check::Store);
        let guards = self.guards.as_mut().filter(|_| is_likely_to_pass && failure != Failure::Forced);
        let Some(state) = guards.and_then(|guards| guards.state(self.graph, self.shape)) else { return };
        self.graph.set_op(value, Op::Check(check, Failure::HoistedGuard));
        self.graph.set_state(value, Some(state));
        self.graph.place(value, self.at);
        self.note("hoisted-guard");
    }

    /// `(x + a) + b` is `x + (a + b)`, of which `a + b` can leave. Constants stay outermost, for address modes.
    fn regroup(&mut self, sum: Value) -> Option<()> {
        let (inner, b) = self.as_sum_with_invariant(sum)?;
        let (x, a) = self.as_sum_with_invariant(inner).filter(|_| self.graph.has_one_use(inner))?;
        let ty = self.graph.ty(sum);
        let offset = self.graph.insert(self.at, Op::Binary(Binary::Add), ty, &[a, b]);
        self.graph.set_inputs(sum, &[x, offset]);
        self.note("regrouped-invariants");
        Some(())
    }

    fn as_sum_with_invariant(&self, sum: Value) -> Option<(Value, Value)> {
        if self.graph.op(sum) != Op::Binary(Binary::Add) || !self.graph.ty(sum).is_integer() {
            return None;
        }
        let [x, y] = self.graph.operands(sum);
        let fits = |&(varying, fixed): &(Value, Value)| {
            !self.is_outside(varying) && self.is_outside(fixed) && self.graph.as_constant(fixed).is_none()
        };
        [(x, y), (y, x)].into_iter().find(fits)
    }
}

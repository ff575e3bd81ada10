//! Computes each value once, and drops the checks and branches that earlier ones have settled.
//!
//! One walk of the dominator tree does it all. Values are compared by origin, so `length (check_null a)` is
//! the same wherever `a` was checked.

mod conditions;
mod scoped;

use dalvik_abi::code::Failure;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Pass;
use crate::ir::{At, Block, Cfg, Check, Condition, EntityMap, Graph, Op, Range, Type, Value, Values};
use crate::{Context, Program};
use conditions::{Comparison, Conditions};
use scoped::Scoped;

pub const PASS: Pass = Pass::new("value-numbering", run);

#[derive(PartialEq, Eq, Hash)]
struct Expression {
    op: Op,
    ty: Type,
    inputs: SmallVec<[Value; 4]>,
}

/// A place on the path from the entry, from which on something is known.
#[derive(Clone, Copy)]
struct Point {
    /// Greater for a later place.
    order: u32,
    at: At,
}

impl Point {
    /// Of two at one place, `other`.
    fn or_later(self, other: Self) -> Self {
        if other.order >= self.order { other } else { self }
    }
}

struct Numbering<'a> {
    graph: &'a mut Graph,
    cx: &'a Context<'a>,
    cfg: &'a Cfg,
    block: Block,
    available: Scoped<'a, Expression, Value>,
    conditions: Conditions<'a>,
    order: EntityMap<Value, u32>,
    clock: u32,
    has_merged_values: bool,
    /// Branches, and the one successor that each can take. Edges stay as they are during the walk.
    decided: Vec<(Block, usize)>,
}

fn run(graph: &mut Graph, cx: &Context) {
    let cfg = graph.cfg();
    let mut numbering = Numbering {
        block: graph.entry(),
        order: EntityMap::with_capacity(graph.value_count()),
        available: Scoped::with_capacity(&cfg, graph.value_count() / 4),
        conditions: Conditions::new(&cfg),
        clock: 0,
        has_merged_values: false,
        decided: Vec::new(),
        graph,
        cx,
        cfg: &cfg,
    };
    cfg.dominator_order().iter().for_each(|&block| numbering.visit_block(block));
    let decided = numbering.decided;
    if !decided.is_empty() {
        decided.into_iter().for_each(|(block, position)| graph.keep_only_successor(block, position));
        graph.remove_unreachable_blocks();
    }
}

impl Numbering<'_> {
    fn visit_block(&mut self, block: Block) {
        self.block = block;
        self.clock += 1;
        self.learn_from_edge();
        self.merge_equal_phis();
        let mut next = self.graph.first(block);
        while let Some(value) = next {
            next = self.graph.next(value);
            self.clock += 1;
            self.order[value] = self.clock;
            match self.graph.op(value) {
                Op::Check(check, _) => self.visit_check(value, check),
                Op::Branch(condition) => self.visit_branch(value, condition),
                Op::Compare(condition) | Op::Select(condition) if self.settle(value, condition) => {}
                Op::InitializeClass(_) => self.visit_initialization(value),
                op if op.is_pure() => self.visit_pure(value),
                _ => {}
            }
        }
    }

    fn learn_from_edge(&mut self) {
        let &[from] = self.graph.predecessors(self.block) else { return };
        let branch = self.graph.terminator(from);
        let Op::Branch(condition) = self.graph.op(branch) else { return };
        let [x, y] = self.graph.operands(branch);
        let is_taken = self.graph.successors(from)[0] == self.block;
        let condition = if is_taken { condition } else { condition.negated(self.graph.ty(x)) };
        let since = Point { order: self.clock, at: At::Start(self.block) };
        self.conditions.assume(self.graph, self.block, Comparison { condition, x, y }, since);
    }

    fn merge_equal_phis(&mut self) {
        let mut seen = FxHashMap::default();
        for phi in self.graph.phis(self.block).collect::<Values>() {
            self.order[phi] = self.clock;
            let first =
                *seen.entry(SmallVec::<[Value; 4]>::from_slice(self.graph.inputs(phi))).or_insert(phi);
            if first != phi {
                self.graph.narrow_facts(first, self.graph.facts(phi));
                self.graph.replace(phi, first);
                self.cx.fired("equal-phi");
            }
        }
    }

    fn expression(&self, op: Op, value: Value) -> Expression {
        let ty = self.graph.ty(value);
        let mut inputs: SmallVec<_> =
            self.graph.inputs(value).iter().map(|&x| self.graph.origin(x)).collect();
        if matches!(op, Op::Binary(op) if op.is_commutative()) && ty.is_integer() {
            inputs.sort_unstable();
        }
        Expression { op, ty, inputs }
    }

    /// The dominating instruction that does the same as this one. If there is none, this becomes it.
    fn earlier(&mut self, op: Op, value: Value) -> Option<Value> {
        let expression = self.expression(op, value);
        Some(self.available.get_or_set(self.block, expression, value)).filter(|&earlier| earlier != value)
    }

    fn visit_pure(&mut self, value: Value) {
        let Some(earlier) = self.earlier(self.graph.op(value), value) else { return };
        // Its inputs may have been better known than the other's, and a check may have gone for that.
        self.replace(value, earlier);
        self.has_merged_values |= matches!(self.graph.op(earlier), Op::Binary(_));
        self.cx.fired("equal-value");
    }

    fn replace(&mut self, value: Value, equal: Value) {
        let known = replace_keeping_facts(self.graph, self.cx.program, value, equal);
        if known != equal {
            self.order[known] = self.clock;
        }
    }

    fn visit_initialization(&mut self, value: Value) {
        if self.earlier(self.graph.op(value), value).is_some() {
            self.graph.remove(value);
            self.cx.fired("repeated-initialization");
        }
    }

    fn visit_check(&mut self, value: Value, check: Check) {
        let comparison = self.comparison_of(value, check);
        // Why a check would fail does not matter to whether it does.
        let op = Op::Check(check, Failure::Unreached);
        let expression = self.expression(op, value);
        if let Some(earlier) = self.available.get(self.block, &expression) {
            if check == Check::Bounds && self.has_merged_values {
                // Load elimination may have taken the two indices to differ.
                self.cx.request_clean_up();
            }
            return self.remove_repeated_check(value, earlier);
        }
        let outcome =
            comparison.and_then(|comparison| self.conditions.decide(self.graph, self.block, comparison));
        let implied = outcome.and_then(|(holds, since)| holds.then_some(since));
        let implied = implied.filter(|&since| !self.would_trap_invariant(value, since));
        match implied.or_else(|| self.implied_by_test_or_neighbours(value, check)) {
            Some(since) => {
                self.pin(value, since);
                self.cx.fired("implied-check");
            }
            None => {
                self.available.set(self.block, expression, value);
                let since = self.definition(value);
                if let Some(comparison) = comparison {
                    self.conditions.assume(self.graph, self.block, comparison, since);
                    if check == Check::Bounds {
                        self.conditions.assume_in_bounds(self.graph, self.block, comparison, since);
                    }
                }
            }
        }
    }

    /// Whether a check that could leave its loop is implied by another one inside. A refinement could not leave.
    fn would_trap_invariant(&self, check: Value, since: Point) -> bool {
        let (Some(id), At::After(reason)) = (self.cfg.loop_of(self.block), since.at) else { return false };
        let is_inside =
            |value| self.graph.block_of(value).is_some_and(|block| self.cfg.loop_contains(id, block));
        let is_invariant = |value| !self.graph.inputs(value).iter().any(|&input| is_inside(input));
        is_inside(reason) && is_invariant(check)
    }

    fn comparison_of(&mut self, value: Value, check: Check) -> Option<Comparison> {
        let x = self.graph.input(value, 0);
        let (condition, y) = match check {
            Check::NotNull | Check::NonZero => (Condition::NotEqual, self.graph.zero(self.graph.ty(x))),
            Check::Bounds => (Condition::Below, self.graph.input(value, 1)),
            Check::Holds(condition) => (condition, self.graph.input(value, 1)),
            Check::Cast(_) | Check::Class(_) | Check::Store => return None,
        };
        Some(Comparison { condition, x, y })
    }

    /// A cast passes after its `instanceof` has, and an index is in bounds between two that are.
    fn implied_by_test_or_neighbours(&mut self, value: Value, check: Check) -> Option<Point> {
        match check {
            Check::Cast(test) => {
                let expression = Expression { ty: Type::Int, ..self.expression(Op::InstanceOf(test), value) };
                let outcome = self.available.get(self.block, &expression)?;
                let (range, since) = self.conditions.range(self.graph, self.block, outcome);
                since.filter(|_| range == Range::only(1))
            }
            Check::Bounds => {
                let [index, length] = self.graph.operands(value);
                self.conditions.in_bounds_since(self.graph, self.block, index, length)
            }
            _ => None,
        }
    }

    fn remove_repeated_check(&mut self, value: Value, earlier: Value) {
        let input = self.graph.input(value, 0);
        match self.graph.common_refinement(earlier, input) {
            Some(common) if common == input => self.replace(value, earlier),
            Some(common) if common == earlier => self.replace(value, input),
            _ => self.pin(value, self.definition(earlier)),
        }
        self.cx.fired("repeated-check");
    }

    /// Turns a check that is sure to pass into a refinement. That goes as high as the reason for it, so that
    /// what needed the check can still leave loops.
    fn pin(&mut self, check: Value, since: Point) {
        // The first input last, since the refinement must follow it even where they tie.
        let inputs = self.graph.inputs(check).iter().rev().filter(|&&x| self.graph.block_of(x).is_some());
        let point = inputs.fold(since, |point, &input| point.or_later(self.definition(input)));
        let refined = self.graph.refine(point.at, self.graph.input(check, 0), self.graph.facts(check));
        self.order[refined] = point.order;
        self.graph.replace(check, refined);
    }

    /// The first place where an instruction's result can be used.
    fn definition(&self, value: Value) -> Point {
        match self.graph.block_of(value).filter(|_| self.graph.is_caught(value)) {
            Some(block) => Point { order: self.order[value], at: At::Start(self.graph.successors(block)[0]) },
            None => Point { order: self.order[value], at: At::After(value) },
        }
    }

    fn outcome(&mut self, value: Value, condition: Condition) -> Option<bool> {
        let (x, y) = (self.graph.input(value, 0), self.graph.input(value, 1));
        self.conditions.decide(self.graph, self.block, Comparison { condition, x, y }).map(|(holds, _)| holds)
    }

    fn visit_branch(&mut self, branch: Value, condition: Condition) {
        if let Some(holds) = self.outcome(branch, condition) {
            self.decided.push((self.block, usize::from(!holds)));
            self.cx.fired("implied-branch");
        }
    }

    /// Replaces a `Compare` or a `Select` if its outcome is known.
    fn settle(&mut self, value: Value, condition: Condition) -> bool {
        let Some(holds) = self.outcome(value, condition) else { return false };
        let result = match self.graph.op(value) {
            Op::Select(_) => self.graph.input(value, if holds { 2 } else { 3 }),
            _ => self.graph.int(holds.into()),
        };
        self.graph.replace(value, result);
        self.cx.fired("implied-comparison");
        true
    }
}

/// Replaces an instruction by an equal value, refined by whatever more was known of the instruction.
/// Returns what now stands for it.
pub fn replace_keeping_facts(graph: &mut Graph, program: &dyn Program, old: Value, equal: Value) -> Value {
    let (mut facts, known) = (graph.facts(old), graph.facts(equal));
    let has_better_class = match (facts.class, known.class) {
        (Some(class), Some(other)) => {
            !known.is_exact && (facts.is_exact || class != other && program.is_subtype(class, other))
        }
        (class, _) => class.is_some(),
    };
    if !has_better_class {
        (facts.class, facts.is_exact) = (None, false);
    }
    let is_better_known = graph.as_constant(equal).is_none() && known.and(facts) != known;
    let new = if is_better_known { graph.refine(At::Before(old), equal, facts) } else { equal };
    graph.replace(old, new);
    new
}

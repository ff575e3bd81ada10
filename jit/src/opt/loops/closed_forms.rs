//! Skips to the last trip of a counted loop that does nothing but add up numbers.
//!
//! If trip `k` adds `a + b * k` to a variable, `n` trips add `a * n + b * n * (n - 1) / 2`. That holds for the low
//! bits too, so it does not matter what wraps round.

use rustc_hash::FxHashMap;

use super::Shape;
use super::counted::{ExitTest, shifted};
use super::linear::Linear;
use crate::Context;
use crate::ir::{At, Binary, Graph, Op, Range, Type, Unary, Value, Values};
use crate::opt::Pass;
use crate::opt::aliasing::Offset;
use crate::opt::simplify::simplify_new;

pub const PASS: Pass = Pass::new("closed-forms", run);

/// How deep an expression is followed.
const MOST_DEPTH: u32 = 24;
/// The same for the chain of sums that leads from a variable to its next value.
const LONGEST_CHAIN: u32 = 6;

/// `start + trip * step`, both computed before the loop.
#[derive(Clone, Copy)]
struct Progression {
    start: Value,
    step: Value,
}

struct Summation<'a> {
    graph: &'a mut Graph,
    cx: &'a Context<'a>,
    shape: &'a Shape,
    test: ExitTest,
    known: FxHashMap<Value, Option<Progression>>,
}

fn run(graph: &mut Graph, cx: &Context) {
    // A loop that has lost its inner loops may go in its turn.
    loop {
        let mut has_skipped = false;
        for shape in &Shape::all(graph) {
            if skip_to_last_trip(graph, cx, shape).is_some() {
                has_skipped = true;
                cx.fired("closed-form");
                cx.request_clean_up();
            }
        }
        if !has_skipped {
            return;
        }
        graph.remove_unreachable_blocks();
    }
}

fn is_idle(graph: &Graph, shape: &Shape) -> bool {
    let does_nothing =
        |op: Op| op.is_terminator() || op == Op::Poll || op.is_removable() && !op.needs_state();
    shape.is_innermost()
        && shape.is_straight(graph)
        && shape.blocks().iter().all(|&block| graph.body(block).all(|value| does_nothing(graph.op(value))))
}

fn skip_to_last_trip(graph: &mut Graph, cx: &Context, shape: &Shape) -> Option<()> {
    let test = is_idle(graph, shape).then(|| ExitTest::counted(graph, shape))??;
    let phis: Values = graph.phis(shape.header).collect();
    let mut sum = Summation { graph, cx, shape, test, known: FxHashMap::default() };
    let added: Vec<Progression> =
        phis.iter().map(|&phi| sum.added_to(phi, MOST_DEPTH)).collect::<Option<_>>()?;
    let [trips, pairs] = sum.trips_and_pairs();
    for (phi, Progression { start, step }) in phis.into_iter().zip(added) {
        let mut last = shape.initial(sum.graph, phi);
        for (amount, times) in [(start, trips), (step, pairs)] {
            let times = sum.convert(times, sum.graph.ty(phi));
            let product = sum.binary(Binary::Mul, times, amount);
            last = sum.binary(Binary::Add, last, product);
        }
        sum.graph.set_input(phi, shape.entry_edge(sum.graph), last);
    }
    test.fail_at_once(graph, shape.poll(graph));
    Some(())
}

impl Summation<'_> {
    fn at(&self) -> At {
        At::End(self.shape.preheader(self.graph))
    }

    fn emit(&mut self, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let value = self.graph.insert(self.at(), op, ty, inputs);
        simplify_new(self.graph, self.cx, value)
    }

    fn binary(&mut self, op: Binary, x: Value, y: Value) -> Value {
        self.emit(Op::Binary(op), self.graph.ty(x), &[x, y])
    }

    fn with(&mut self, op: Binary, x: Value, number: i64) -> Value {
        let y = self.graph.integer(if op.is_shift() { Type::Int } else { Type::Long }, number);
        self.binary(op, x, y)
    }

    fn convert(&mut self, x: Value, ty: Type) -> Value {
        if self.graph.ty(x) == ty { x } else { self.emit(Op::Convert, ty, &[x]) }
    }

    fn fixed(&mut self, start: Value) -> Progression {
        Progression { start, step: self.graph.zero(self.graph.ty(start)) }
    }

    fn is_fixed(&self, progression: Progression) -> bool {
        self.graph.as_integer(progression.step) == Some(0)
    }

    fn combined(&mut self, op: Binary, x: Progression, y: Progression) -> Progression {
        Progression { start: self.binary(op, x.start, y.start), step: self.binary(op, x.step, y.step) }
    }

    /// `n`, the trips that pass the test, and `n * (n - 1) / 2`. As `n` is below `2^32`, the product fits unsigned.
    fn trips_and_pairs(&mut self) -> [Value; 2] {
        let (test, at, step) = (self.test, self.at(), i64::from(self.test.step).abs());
        let first = test.tested_for(self.graph, at, self.shape.initial(self.graph, test.counter));
        let last_passing = Linear::exact(self.graph, test.limit).offset(test.last_passing_offset());
        let distance = last_passing.minus(&Linear::exact(self.graph, first)).times(test.direction());
        let span = distance.offset(step).emit(self.graph, at, Type::Long);
        let span = self.with(Binary::Max, span, 0);
        let trips = self.with(Binary::Div, span, step);
        let fewer = self.with(Binary::Sub, trips, 1);
        let product = self.binary(Binary::Mul, trips, fewer);
        [trips, self.with(Binary::Ushr, product, 1)]
    }

    /// What each trip adds to a phi of the header.
    fn added_to(&mut self, phi: Value, depth: u32) -> Option<Progression> {
        let ty = Some(self.graph.ty(phi)).filter(|ty| ty.is_integer())?;
        let zero = self.graph.zero(ty);
        let mut total = self.fixed(zero);
        for (op, term) in terms(self.graph, phi, self.shape.next(self.graph, phi), LONGEST_CHAIN)? {
            let term = self.progression(term, depth)?;
            total = self.combined(op, total, term);
        }
        Some(total)
    }

    fn progression(&mut self, value: Value, depth: u32) -> Option<Progression> {
        self.graph.ty(value).is_integer().then_some(())?;
        if let Some(invariant) = self.shape.invariant(self.graph, value) {
            return Some(self.fixed(invariant));
        }
        let value = self.graph.origin(value);
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        // What is added to itself grows faster than this.
        self.known.insert(value, None);
        let found = self.analyse(value, depth.checked_sub(1)?);
        self.known.insert(value, found);
        found
    }

    fn analyse(&mut self, value: Value, depth: u32) -> Option<Progression> {
        let (op, ty) = (self.graph.op(value), self.graph.ty(value));
        if self.shape.is_own_phi(self.graph, value) {
            let step = self.added_to(value, depth).filter(|&added| self.is_fixed(added))?.start;
            return Some(Progression { start: self.shape.initial(self.graph, value), step });
        }
        let inputs = Values::from_slice(self.graph.inputs(value));
        let operands: Vec<Progression> =
            inputs.iter().map(|&input| self.progression(input, depth)).collect::<Option<_>>()?;
        let scaled = |this: &mut Self, op, x: Progression, y: Progression| {
            this.is_fixed(y).then(|| this.combined(op, x, Progression { step: y.start, ..y }))
        };
        match (op, &operands[..]) {
            (Op::Phi, &[x]) => Some(x),
            (Op::Binary(op @ (Binary::Add | Binary::Sub)), &[x, y]) => Some(self.combined(op, x, y)),
            (Op::Binary(Binary::Shl), &[x, y]) => scaled(self, Binary::Shl, x, y),
            (Op::Binary(Binary::Mul), &[x, y]) => {
                scaled(self, Binary::Mul, x, y).or_else(|| scaled(self, Binary::Mul, y, x))
            }
            // A divisor may be zero until the loop has been entered.
            (Op::Binary(Binary::Div | Binary::Rem), &[_, y]) if self.graph.range(y.start).contains(0) => None,
            (Op::Binary(op), &[x, y]) if self.is_fixed(x) && self.is_fixed(y) => {
                let result = self.binary(op, x.start, y.start);
                Some(self.fixed(result))
            }
            (Op::Unary(Unary::Negate), &[x]) => {
                let [start, step] = [x.start, x.step].map(|part| self.emit(op, ty, &[part]));
                Some(Progression { start, step })
            }
            (Op::Convert, &[x]) if ty == Type::Int || self.is_fixed(x) || self.never_wraps(inputs[0]) => {
                Some(Progression { start: self.convert(x.start, ty), step: self.convert(x.step, ty) })
            }
            _ => None,
        }
    }

    /// Whether an `int` is what the loop tests, or is one step behind that.
    fn never_wraps(&self, value: Value) -> bool {
        let (Offset { base, constant }, test) = (Offset::of(self.graph, value), &self.test);
        let first = shifted(self.graph.range(self.shape.initial(self.graph, test.counter)), test.bias.into());
        base == Some(test.counter)
            && (constant == test.bias
                || constant == 0 && test.bias == test.step && first.is_within(Range::INT))
    }
}

/// What is added to `phi` and subtracted from it to give `value`.
fn terms(graph: &Graph, phi: Value, value: Value, depth: u32) -> Option<Vec<(Binary, Value)>> {
    let value = graph.origin(value);
    let (op, x, y) = match (graph.op(value), graph.inputs(value)) {
        _ if value == phi => return Some(Vec::new()),
        (Op::Phi, &[only]) => return terms(graph, phi, only, depth.checked_sub(1)?),
        (Op::Binary(op @ (Binary::Add | Binary::Sub)), &[x, y]) => (op, x, y),
        _ => return None,
    };
    let mut ways = [(x, y), (y, x)].into_iter().take(if op.is_commutative() { 2 } else { 1 });
    ways.find_map(|(earlier, term)| {
        let mut terms = terms(graph, phi, earlier, depth.checked_sub(1)?)?;
        terms.push((op, term));
        Some(terms)
    })
}

//! Sums of multiples of values, in exact arithmetic, and the values of a loop that grow by one on each trip.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Shape;
use super::counted::ExitTest;
use crate::ir::{At, Binary, Graph, Op, Range, Type, Unary, Value};

/// How deep an expression is followed.
const MOST_DEPTH: u32 = 8;

#[derive(Clone, Copy, Debug)]
struct Term {
    factor: i128,
    value: Value,
    /// What tells terms apart, and sorts them.
    origin: Value,
}

#[derive(Clone, Debug, Default)]
pub struct Linear {
    terms: SmallVec<[Term; 3]>,
    pub constant: i128,
}

impl Linear {
    pub fn number(constant: impl Into<i128>) -> Self {
        Self { terms: SmallVec::new(), constant: constant.into() }
    }

    /// An `int` or a `long`, not looked into.
    pub fn atom(graph: &Graph, value: Value) -> Self {
        match graph.range(value).single() {
            Some(number) => Self::number(number),
            None => Self {
                terms: [Term { factor: 1, value, origin: graph.origin(value) }].into_iter().collect(),
                constant: 0,
            },
        }
    }

    /// An `int`, taken apart as far as its ranges show that nothing wraps round.
    pub fn exact(graph: &Graph, value: Value) -> Self {
        Self::exact_to_depth(graph, value, 3)
    }

    fn exact_to_depth(graph: &Graph, value: Value, depth: u32) -> Self {
        let origin = graph.origin(value);
        match (graph.op(origin), graph.inputs(origin)) {
            (Op::Binary(op @ (Binary::Add | Binary::Sub)), &[x, y])
                if depth > 0 && Range::of_binary(op, Type::Int, graph.range(x), graph.range(y)).is_some() =>
            {
                let [x, y] = [x, y].map(|side| Self::exact_to_depth(graph, side, depth - 1));
                if op == Binary::Add { x.plus(&y) } else { x.minus(&y) }
            }
            _ => Self::atom(graph, value),
        }
    }

    pub fn as_number(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn has_terms_of(&self, other: &Self) -> bool {
        self.terms
            .iter()
            .map(|it| (it.factor, it.origin))
            .eq(other.terms.iter().map(|it| (it.factor, it.origin)))
    }

    pub fn plus(mut self, other: &Self) -> Self {
        for &term in &other.terms {
            match self.terms.binary_search_by_key(&term.origin, |it| it.origin) {
                Ok(same) => self.terms[same].factor += term.factor,
                Err(position) => self.terms.insert(position, term),
            }
        }
        self.terms.retain(|term| term.factor != 0);
        self.offset(other.constant)
    }

    pub fn minus(self, other: &Self) -> Self {
        self.plus(&other.clone().times(-1))
    }

    pub fn offset(self, by: impl Into<i128>) -> Self {
        Self { constant: self.constant + by.into(), ..self }
    }

    pub fn times(self, factor: impl Into<i128>) -> Self {
        let factor = factor.into();
        self.map_numbers(|number| number * factor)
    }

    /// One with small numbers and the same low 32 bits.
    fn wrapped(self) -> Self {
        self.map_numbers(|number| (number as i32).into())
    }

    fn map_numbers(mut self, map: impl Fn(i128) -> i128) -> Self {
        self.terms.iter_mut().for_each(|term| term.factor = map(term.factor));
        self.terms.retain(|term| term.factor != 0);
        Self { constant: map(self.constant), ..self }
    }

    /// `None` if it may not fit a `long`.
    pub fn range(&self, graph: &Graph) -> Option<Range> {
        let (mut min, mut max) = (self.constant, self.constant);
        for term in &self.terms {
            let range = graph.range(term.value);
            let [a, b] = [range.min, range.max].map(|end| term.factor.checked_mul(end.into()));
            (min, max) = (min.checked_add(a?.min(b?))?, max.checked_add(a?.max(b?))?);
        }
        Some(Range::new(min.try_into().ok()?, max.try_into().ok()?))
    }

    /// Computes two values whose difference it is: `int`s if they cannot overflow, else `long`s.
    pub fn emit_sides(&self, graph: &mut Graph, at: At) -> [Value; 2] {
        let terms = Self { constant: 0, ..self.clone() };
        let (added, subtracted) =
            (terms.clone().map_numbers(|it| it.max(0)), terms.map_numbers(|it| (-it).max(0)));
        let is_all_subtracted = added.terms.is_empty();
        let mut ways = [
            [added.clone(), subtracted.clone().offset(-self.constant)],
            [added.offset(self.constant), subtracted],
        ];
        // A constant alone on its side needs no instruction.
        ways.rotate_left(is_all_subtracted.into());
        let fits_int = |side: &Self| side.range(graph).is_some_and(|range| range.is_within(Range::INT));
        match ways.iter().find(|sides| sides.iter().all(fits_int)) {
            Some(sides) => sides.each_ref().map(|side| side.emit(graph, at, Type::Int)),
            None => [self.emit(graph, at, Type::Long), graph.zero(Type::Long)],
        }
    }

    /// Computes as many of its low bits as `ty` has.
    pub fn emit(&self, graph: &mut Graph, at: At, ty: Type) -> Value {
        let mut terms = self.terms.clone();
        terms.sort_by_key(|term| term.factor < 0);
        let mut sum = None;
        for Term { factor, mut value, .. } in terms {
            if graph.ty(value) != ty {
                value = graph.insert(at, Op::Convert, ty, &[value]);
            }
            let (op, factor) =
                if factor < 0 && sum.is_some() { (Binary::Sub, -factor) } else { (Binary::Add, factor) };
            if factor != 1 {
                let factor = graph.integer(ty, factor as i64);
                value = graph.insert(at, Op::Binary(Binary::Mul), ty, &[value, factor]);
            }
            sum = Some(sum.map_or(value, |sum| graph.insert(at, Op::Binary(op), ty, &[sum, value])));
        }
        let constant = graph.integer(ty, self.constant as i64);
        match sum {
            Some(sum) if self.constant == 0 => sum,
            Some(sum) => graph.insert(at, Op::Binary(Binary::Add), ty, &[sum, constant]),
            None => constant,
        }
    }
}

/// `start + trip * stride`, with trips counted from 0, and nothing in either that the loop changes.
#[derive(Clone, Debug)]
pub struct Induction {
    pub start: Linear,
    pub stride: Linear,
}

impl Induction {
    pub fn fixed(start: Linear) -> Self {
        Self { start, stride: Linear::default() }
    }

    pub fn plus(self, other: &Self) -> Self {
        Self { start: self.start.plus(&other.start), stride: self.stride.plus(&other.stride) }
    }

    pub fn negated(self) -> Self {
        self.map(|part| part.times(-1))
    }

    fn map(self, mut map: impl FnMut(Linear) -> Linear) -> Self {
        Self { start: map(self.start), stride: map(self.stride) }
    }
}

/// Finds the inductions that the `int`s of a counted loop are the low 32 bits of. An induction that stays
/// within the range of an `int` is therefore the very value, whatever wrapped round on the way to it.
///
/// It may add arithmetic to the preheader, which is dead if nothing comes of the answer.
pub struct Inductions<'a> {
    shape: &'a Shape,
    /// What the first trip tests, exactly.
    pub first: Linear,
    known: FxHashMap<Value, Option<Induction>>,
}

impl<'a> Inductions<'a> {
    pub fn new(graph: &mut Graph, shape: &'a Shape, test: &ExitTest) -> Self {
        let first =
            test.tested_for(graph, At::End(shape.preheader(graph)), shape.initial(graph, test.counter));
        let first = Linear::exact(graph, first);
        let counter = Induction {
            start: first.clone().offset(-i64::from(test.bias)),
            stride: Linear::number(test.step),
        };
        Self { shape, first, known: [(test.counter, Some(counter))].into_iter().collect() }
    }

    pub fn of(&mut self, graph: &mut Graph, value: Value) -> Option<Induction> {
        self.follow(graph, value, MOST_DEPTH)
    }

    fn follow(&mut self, graph: &mut Graph, value: Value, depth: u32) -> Option<Induction> {
        if let Some(invariant) = self.shape.invariant(graph, value) {
            return Some(Induction::fixed(Linear::exact(graph, invariant)));
        }
        let value = graph.origin(value);
        if let Some(known) = self.known.get(&value) {
            return known.clone();
        }
        let found = self.analyse(graph, value, depth.checked_sub(1)?).map(|it| it.map(Linear::wrapped));
        self.known.insert(value, found.clone());
        found
    }

    fn analyse(&mut self, graph: &mut Graph, value: Value, depth: u32) -> Option<Induction> {
        match (graph.op(value), graph.inputs(value)) {
            (Op::Phi, _) if self.shape.is_own_phi(graph, value) => {
                let stride = self.increment(graph, value, self.shape.next(graph, value), depth)?;
                Some(Induction { start: Linear::exact(graph, self.shape.initial(graph, value)), stride })
            }
            (Op::Unary(Unary::Negate), &[x]) => Some(self.follow(graph, x, depth)?.negated()),
            (Op::Binary(op @ (Binary::Add | Binary::Sub)), &[x, y]) => {
                let (x, y) = (self.follow(graph, x, depth)?, self.follow(graph, y, depth)?);
                Some(x.plus(&if op == Binary::Add { y } else { y.negated() }))
            }
            (Op::Binary(Binary::Shl), &[x, distance]) => {
                let factor = 1i64 << (graph.as_integer(distance)? & 31);
                Some(self.follow(graph, x, depth)?.map(|part| part.times(factor)))
            }
            (Op::Binary(Binary::Mul), &[x, y]) => {
                let with_factor = |(x, factor)| Some((x, self.shape.invariant(graph, factor)?));
                let (x, factor) = [(x, y), (y, x)].into_iter().find_map(with_factor)?;
                Some(self.follow(graph, x, depth)?.map(|part| self.product(graph, part, factor, Type::Int)))
            }
            _ => None,
        }
    }

    /// What `next` adds to `phi`.
    fn increment(&self, graph: &Graph, phi: Value, next: Value, depth: u32) -> Option<Linear> {
        let next = graph.origin(next);
        if next == phi {
            return Some(Linear::default());
        }
        let (sign, x, y) = match (graph.op(next), graph.inputs(next)) {
            (Op::Binary(Binary::Add), &[x, y]) if self.shape.invariant(graph, x).is_some() => (1, y, x),
            (Op::Binary(Binary::Add), &[x, y]) => (1, x, y),
            (Op::Binary(Binary::Sub), &[x, y]) => (-1, x, y),
            _ => return None,
        };
        let added = Linear::exact(graph, self.shape.invariant(graph, y)?).times(sign);
        Some(self.increment(graph, phi, x, depth.checked_sub(1)?)?.plus(&added))
    }

    /// `linear * factor`, to as many bits as `ty` has.
    pub fn product(&self, graph: &mut Graph, linear: Linear, factor: Value, ty: Type) -> Linear {
        match (linear.as_number(), graph.range(factor).single()) {
            (_, Some(number)) => linear.times(number),
            (Some(number), _) => Linear::atom(graph, factor).times(number),
            _ => {
                let at = At::End(self.shape.preheader(graph));
                let inputs = [linear.emit(graph, at, ty), factor];
                let product = graph.insert(at, Op::Binary(Binary::Mul), ty, &inputs);
                Linear::atom(graph, product)
            }
        }
    }
}

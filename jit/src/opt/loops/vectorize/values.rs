//! Finds the vector for each value that a store or a reduction needs.
//!
//! In narrow lanes an `int` has only its low bits. That is enough for sums, products and bit operations; the
//! rest need its range to show that nothing is missing.

use dalvik_abi::Storage;

use super::Translation;
use super::arithmetic::Mask;
use super::draft::Part;
use crate::ir::{Binary, Condition, Lanes, Op, Range, Type, Unary, Value, Values, Vector};
use crate::opt::loops::counted::constant_step;
use crate::x64::Features;

impl Translation<'_> {
    pub(super) fn lanes_of(&self, value: Value) -> Option<Lanes> {
        match self.draft.graph.ty(value) {
            Type::Int => Some(self.ints),
            Type::Reference => None,
            ty => Some(self.ints.of(ty.storage()?)),
        }
    }

    pub(super) fn vector(&mut self, value: Value) -> Option<Value> {
        let (lanes, origin) = (self.lanes_of(value)?, self.draft.graph.origin(value));
        if self.shape.is_outside(self.draft.graph, origin) {
            return Some(self.draft.splat(origin, lanes));
        }
        if let Some(&known) = self.vectors.get(&origin) {
            return Some(known);
        }
        let vector = self.compute(origin, lanes)?;
        self.vectors.insert(origin, vector);
        Some(vector)
    }

    /// The vector, if each lane holds the whole of its number as a signed one.
    pub(super) fn whole(&mut self, value: Value) -> Option<Value> {
        let fits = self.draft.graph.ty(value) != Type::Int || self.is_within(value, self.ints.element);
        fits.then(|| self.vector(value))?
    }

    pub(super) fn is_within(&self, value: Value, storage: Storage) -> bool {
        self.draft.graph.range(value).is_within(Range::of_storage(storage))
    }

    fn compute(&mut self, value: Value, lanes: Lanes) -> Option<Value> {
        let inputs = Values::from_slice(self.draft.graph.inputs(value));
        match (self.draft.graph.op(value), &inputs[..]) {
            (Op::Phi, _) => self.counter(value),
            (Op::Unary(op), &[x]) => {
                let x = if op == Unary::Abs { self.whole(x)? } else { self.vector(x)? };
                self.draft.unary(op, lanes, x)
            }
            (Op::Binary(op), &[x, distance]) if op.is_shift() => self.shift(op, lanes, x, distance),
            (Op::Binary(op @ (Binary::Div | Binary::Rem)), &[x, y]) if !lanes.element.is_floating() => {
                self.division(op, lanes, x, y)
            }
            (Op::Binary(op @ (Binary::Min | Binary::Max)), &[x, y]) => {
                let (x, y) = (self.whole(x)?, self.whole(y)?);
                self.draft.binary(op, lanes, x, y)
            }
            (Op::Binary(Binary::Add), &[x, y]) if let Some(sum) = self.sum_of_pair(x, y) => Some(sum),
            (Op::Binary(op), &[x, y]) => {
                let (x, y) = (self.vector(x)?, self.vector(y)?);
                self.draft.binary(op, lanes, x, y)
            }
            (Op::FusedMultiplyAdd, &[x, y, z])
                if self.draft.features.contains(Features::FMA | Features::AVX) =>
            {
                let inputs = [self.vector(x)?, self.vector(y)?, self.vector(z)?];
                Some(self.draft.vector(Vector::FusedMultiplyAdd, lanes, &inputs))
            }
            (Op::Convert, &[x]) => {
                let (from, x) = (self.lanes_of(x)?, self.vector(x)?);
                self.draft.convert(from, lanes.element, x)
            }
            (Op::Bitcast, &[x]) => self.vector(x),
            (Op::Narrow(storage), &[x]) => self.narrow(storage, lanes, x),
            (Op::Compare(condition), &[x, y]) => {
                let mask = self.mask(condition, lanes, x, y)?;
                let [one, zero] = [1, 0].map(|number| self.draft.constant(number, lanes));
                Some(self.draft.blend(mask, lanes, one, zero))
            }
            (Op::Select(condition), &[x, y, then, otherwise]) => {
                let (mask, then, otherwise) =
                    (self.mask(condition, lanes, x, y)?, self.vector(then)?, self.vector(otherwise)?);
                Some(self.draft.blend(mask, lanes, then, otherwise))
            }
            _ => None,
        }
    }

    /// A counter that is used as data gets a vector of its own.
    fn counter(&mut self, phi: Value) -> Option<Value> {
        let (lanes, step) = (self.ints, i64::from(constant_step(self.draft.graph, self.shape, phi)?));
        if lanes.element != Storage::Int {
            return None;
        }
        let (count, direction) = (i64::from(lanes.count), i64::from(self.direction));
        let start = self.draft.splat(self.shape.initial(self.draft.graph, phi), lanes);
        let initial = self.draft.within(Part::Before, |draft| {
            let indices = draft.vector(Vector::Indices, lanes, &[]);
            let earliest = if direction > 0 { 0 } else { count - 1 };
            let distances = draft.with_constant(Binary::Sub, lanes, indices, earliest);
            let steps = draft.with_constant(Binary::Mul, lanes, distances, direction * step);
            draft.apply(Binary::Add, lanes, start, steps)
        });
        let vector = self.draft.phi(lanes.ty());
        let next = self
            .draft
            .within(Part::Steps, |draft| draft.with_constant(Binary::Add, lanes, vector, count * step));
        self.draft.carry(vector, initial, next);
        Some(vector)
    }

    fn shift(&mut self, op: Binary, lanes: Lanes, x: Value, distance: Value) -> Option<Value> {
        let op = match op {
            Binary::Shr | Binary::Ushr if lanes.element == Storage::Short => match op {
                _ if self.is_within(x, Storage::Char) => Binary::Ushr,
                Binary::Shr if self.is_within(x, Storage::Short) => Binary::Shr,
                _ => return None,
            },
            _ => op,
        };
        let (ty, distance) = (self.draft.graph.ty(x), self.shape.invariant(self.draft.graph, distance)?);
        let x = self.vector(x)?;
        self.draft.shift(op, lanes, x, distance, ty)
    }

    fn division(&mut self, op: Binary, lanes: Lanes, x: Value, divisor: Value) -> Option<Value> {
        let divisor = self
            .draft
            .graph
            .range(divisor)
            .single()
            .filter(|&it| it >= 2 && lanes.element == Storage::Int)?;
        let (range, x) = (self.draft.graph.range(x), self.vector(x)?);
        let quotient = self.draft.quotient(lanes, x, range, divisor);
        if op == Binary::Div {
            return Some(quotient);
        }
        let multiple = self.draft.with_constant(Binary::Mul, lanes, quotient, divisor);
        Some(self.draft.apply(Binary::Sub, lanes, x, multiple))
    }

    fn narrow(&mut self, storage: Storage, lanes: Lanes, x: Value) -> Option<Value> {
        let (x, range) = (self.vector(x)?, Range::of_storage(storage));
        let spare_bits = 8 * (i64::from(lanes.element.size()) - i64::from(storage.size()));
        Some(match spare_bits {
            ..=0 => x,
            _ if range.min == 0 => self.draft.with_constant(Binary::And, lanes, x, range.max),
            _ => {
                let raised = self.draft.with_constant(Binary::Shl, lanes, x, spare_bits);
                self.draft.with_constant(Binary::Shr, lanes, raised, spare_bits)
            }
        })
    }

    /// A mask for choosing between values in lanes like `chosen`.
    fn mask(&mut self, condition: Condition, chosen: Lanes, x: Value, y: Value) -> Option<Mask> {
        let lanes = self.lanes_of(x).filter(|lanes| lanes.bytes() == chosen.bytes())?;
        let (x, y) = (self.whole(x)?, self.whole(y)?);
        self.draft.mask(condition, lanes, x, y)
    }
}

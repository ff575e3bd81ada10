//! Java's arithmetic in terms of the vector operations that the machine has. `None` means it has no good way.

use dalvik_abi::Storage::{self, Byte, Double, Float, Int, Long, Short};

use super::draft::{Draft, Part};
use crate::ir::Binary::{self, *};
use crate::ir::{Condition, Lanes, Op, Range, Type, Unary, Value, Vector};
use crate::x64::Features;

/// All ones in the lanes where a condition holds or, if it is inverted, where it does not.
#[derive(Clone, Copy)]
pub struct Mask {
    bits: Value,
    is_inverted: bool,
}

fn bits(lanes: Lanes) -> i64 {
    8 * i64::from(lanes.element.size())
}

fn sign_bit(lanes: Lanes) -> i64 {
    1 << (bits(lanes) - 1)
}

impl Draft<'_> {
    /// An operation that is one instruction.
    pub fn apply(&mut self, op: Binary, lanes: Lanes, x: Value, y: Value) -> Value {
        self.vector(Vector::Binary(op), lanes, &[x, y])
    }

    pub fn with_constant(&mut self, op: Binary, lanes: Lanes, x: Value, number: i64) -> Value {
        let y = if op.is_shift() { self.graph.int(number as i32) } else { self.constant(number, lanes) };
        self.apply(op, lanes, x, y)
    }

    pub fn unary(&mut self, op: Unary, lanes: Lanes, x: Value) -> Option<Value> {
        Some(match (op, lanes.element) {
            (Unary::Negate, Float | Double) => self.with_constant(Xor, lanes, x, sign_bit(lanes)),
            (Unary::Abs, Float | Double) => self.with_constant(And, lanes, x, !sign_bit(lanes)),
            (Unary::Not, _) => self.with_constant(Xor, lanes, x, -1),
            (Unary::Negate, _) => {
                let zero = self.constant(0, lanes);
                self.apply(Sub, lanes, zero, x)
            }
            (Unary::Abs, Long) => {
                let negated = self.unary(Unary::Negate, lanes, x)?;
                self.binary(Max, lanes, x, negated)?
            }
            (Unary::Abs | Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Rint, _) => {
                self.vector(Vector::Unary(op), lanes, &[x])
            }
            _ => return None,
        })
    }

    /// Not for shifts, or for the division of integers.
    pub fn binary(&mut self, op: Binary, lanes: Lanes, x: Value, y: Value) -> Option<Value> {
        Some(match (op, lanes.element) {
            (Mul, Byte) => return None,
            (Mul, Long) => self.long_product(lanes, x, y),
            (Min | Max, Float | Double) => self.float_extreme(op, lanes, x, y),
            (Min | Max, Long) => {
                let is_x =
                    self.mask(if op == Min { Condition::Less } else { Condition::Greater }, lanes, x, y)?;
                self.blend(is_x, lanes, x, y)
            }
            (Add | Sub | Mul | And | Or | Xor | Min | Max, _) | (Div, Float | Double) => {
                self.apply(op, lanes, x, y)
            }
            _ => return None,
        })
    }

    fn long_product(&mut self, lanes: Lanes, x: Value, y: Value) -> Value {
        let [x_high, y_high] = [x, y].map(|side| self.with_constant(Ushr, lanes, side, 32));
        let multiply = Vector::MultiplyHalves { is_signed: false };
        let [low, first, second] =
            [[x, y], [x_high, y], [x, y_high]].map(|pair| self.vector(multiply, lanes, &pair));
        let middle = self.apply(Add, lanes, first, second);
        let high = self.with_constant(Shl, lanes, middle, 32);
        self.apply(Add, lanes, low, high)
    }

    /// The instruction gives its second input for a tie or a NaN, so it is asked both ways round.
    fn float_extreme(&mut self, op: Binary, lanes: Lanes, x: Value, y: Value) -> Value {
        let (first, second) = (self.apply(op, lanes, x, y), self.apply(op, lanes, y, x));
        let extreme = self.apply(if op == Min { Or } else { And }, lanes, first, second);
        let bits = self.vector(Vector::Mask(Condition::Equal), lanes, &[first, second]);
        let not_a_number = self.apply(Add, lanes, x, y);
        self.blend(Mask { bits, is_inverted: false }, lanes, extreme, not_a_number)
    }

    /// `distance` is an `int` from before the loop, and `ty` the type whose size masks it.
    pub fn shift(&mut self, op: Binary, lanes: Lanes, x: Value, distance: Value, ty: Type) -> Option<Value> {
        let most = i64::from(ty.bits() - 1);
        let constant = self.graph.as_integer(distance).map(|distance| distance & most);
        Some(match (op, lanes.element, constant) {
            (_, Byte, _) => return None,
            (RotateRight, Int | Long, Some(distance)) => {
                let low = self.with_constant(Ushr, lanes, x, distance);
                let high = self.with_constant(Shl, lanes, x, most + 1 - distance);
                self.apply(Or, lanes, low, high)
            }
            (RotateRight, ..) => return None,
            (Shr, Long, _) => {
                let (shifted, sign) =
                    (self.shift(Ushr, lanes, x, distance, ty)?, self.constant(i64::MIN, lanes));
                let sign = self.within(Part::Before, |draft| draft.shift(Ushr, lanes, sign, distance, ty))?;
                let flipped = self.apply(Xor, lanes, shifted, sign);
                self.apply(Sub, lanes, flipped, sign)
            }
            (_, _, Some(distance)) => self.with_constant(op, lanes, x, distance),
            (_, _, None) => {
                let most = self.graph.int(most as i32);
                let masked = self.scalar(Part::Before, Op::Binary(And), &[distance, most]);
                let masked = self.add(Part::Before, Op::Convert, Type::Long, &[masked]);
                let distance = self.splat(masked, Lanes { element: Long, count: 2 });
                self.apply(op, lanes, x, distance)
            }
        })
    }

    /// `x / divisor` for `int`s in `range`, by the method of Granlund and Montgomery. The divisor is 2 or more.
    pub fn quotient(&mut self, lanes: Lanes, x: Value, range: Range, divisor: i64) -> Value {
        let log = |number: i64| i64::from(64 - (number - 1).leading_zeros());
        // Small numbers need no more than the low half of a product.
        let scale = log(range.max.max(1) + 1) + log(divisor);
        let factor = (1 << scale.min(62)) / divisor + 1;
        if range.min >= 0 && range.max.saturating_mul(factor) < 1 << 32 {
            let product = self.with_constant(Mul, lanes, x, factor);
            return self.with_constant(Ushr, lanes, product, scale);
        }
        let (longs, multiply) = (lanes.seen_as(Long), Vector::MultiplyHalves { is_signed: true });
        let factor = self.constant((1 << (31 + log(divisor))) / divisor + 1, lanes);
        let odd = self.with_constant(Ushr, longs, x, 32);
        let [even, odd] = [x, odd].map(|half| self.vector(multiply, longs, &[half, factor]));
        let (even, odd) =
            (self.with_constant(Ushr, longs, even, 32), self.with_constant(And, longs, odd, -1 << 32));
        let high = self.apply(Or, lanes, even, odd);
        let scaled = self.apply(Add, lanes, high, x);
        let (floor, sign) =
            (self.with_constant(Shr, lanes, scaled, log(divisor) - 1), self.with_constant(Shr, lanes, x, 31));
        self.apply(Sub, lanes, floor, sign)
    }

    pub fn mask(
        &mut self,
        mut condition: Condition,
        lanes: Lanes,
        mut x: Value,
        mut y: Value,
    ) -> Option<Mask> {
        use Condition::*;
        let ty = Type::from(lanes.element);
        if ty == Type::Long && !self.features.contains(Features::AVX) {
            return None;
        }
        if ty.is_integer() && condition.is_unsigned() {
            [x, y] = [x, y].map(|side| self.with_constant(Xor, lanes, side, sign_bit(lanes)));
            condition = match condition {
                Below => Less,
                BelowOrEqual => LessOrEqual,
                Above => Greater,
                _ => GreaterOrEqual,
            };
        }
        let native: &[Condition] =
            if ty.is_floating() { &[Equal, Less, LessOrEqual] } else { &[Equal, Greater] };
        let negated = condition.negated(ty);
        let ways = [(condition, [x, y], false), (negated, [x, y], true)];
        let ways = ways
            .into_iter()
            .chain(ways.map(|(condition, _, inverts)| (condition.swapped(), [y, x], inverts)));
        let (condition, inputs, is_inverted) = ways.into_iter().find(|way| native.contains(&way.0))?;
        Some(Mask { bits: self.vector(Vector::Mask(condition), lanes, &inputs), is_inverted })
    }

    pub fn blend(&mut self, mask: Mask, lanes: Lanes, then: Value, otherwise: Value) -> Value {
        let (then, otherwise) = if mask.is_inverted { (otherwise, then) } else { (then, otherwise) };
        let difference = self.apply(Xor, lanes, then, otherwise);
        let chosen = self.apply(And, lanes, difference, mask.bits);
        self.apply(Xor, lanes, chosen, otherwise)
    }

    /// Java's cast from the lanes `from`.
    pub fn convert(&mut self, from: Lanes, to: Storage, x: Value) -> Option<Value> {
        let instruction =
            |draft: &mut Self, x| draft.vector(Vector::Convert(from.element), from.of(to), &[x]);
        if from.element.is_floating() && to == Int {
            let is_number = self.vector(Vector::Mask(Condition::Equal), from, &[x, x]);
            let x = self.apply(And, from, x, is_number);
            if from.element == Double {
                let clamped = self.with_constant(Min, from, x, f64::from(i32::MAX).to_bits() as i64);
                return Some(instruction(self, clamped));
            }
            // What is too large comes out as the least `int`, which is the greatest with every bit flipped.
            let too_large = self.constant((-(i32::MIN as f32)).to_bits().into(), from);
            let is_too_large = self.vector(Vector::Mask(Condition::LessOrEqual), from, &[too_large, x]);
            let converted = instruction(self, x);
            return Some(self.apply(Xor, from.of(Int), converted, is_too_large));
        }
        let needs_avx512 = matches!((from.element, to), (Long, Float | Double) | (Float | Double, Long));
        (!needs_avx512).then(|| instruction(self, x))
    }

    /// The low bytes of `int`s in `range`, in lanes as narrow as `to`.
    pub fn truncate(&mut self, mut from: Lanes, to: Storage, mut x: Value, range: Range) -> Value {
        let all_ones = (u64::MAX >> (64 - bits(from.of(to)))) as i64;
        if to.size() < from.element.size() && !range.is_within(Range::new(0, all_ones)) {
            x = self.with_constant(And, from, x, all_ones);
        }
        while to.size() < from.element.size() {
            let half = from.of(if from.element == Int { Short } else { Byte });
            (x, from) = (self.vector(Vector::Convert(from.element), half, &[x]), half);
        }
        x
    }
}

//! The results of operations on constants, and of conditions on what is known of their operands.

use std::cmp::Ordering;

use dalvik_abi::Storage;

use super::{Binary, Condition, Constant, Graph, Op, Range, Type, Unary, Value};

/// The result, of type `ty`, of a pure operation on constants; `None` if it takes the program to know.
pub fn evaluate(op: Op, ty: Type, inputs: &[Constant]) -> Option<Constant> {
    use Constant::{Double, Float, Int, Long};
    Some(match (op, inputs) {
        (Op::Unary(op), &[x]) => unary(op, x)?,
        (Op::Binary(op), &[x, y]) => binary(op, x, y)?,
        (Op::FusedMultiplyAdd, &[Float(x), Float(y), Float(z)]) => {
            Constant::float(f32::from_bits(x).mul_add(f32::from_bits(y), f32::from_bits(z)))
        }
        (Op::FusedMultiplyAdd, &[Double(x), Double(y), Double(z)]) => {
            Constant::double(f64::from_bits(x).mul_add(f64::from_bits(y), f64::from_bits(z)))
        }
        (Op::Convert, &[x]) => match (x.integer(), ty) {
            (Some(x), Type::Float) => Constant::float(x as f32),
            (Some(x), Type::Double) => Constant::double(x as f64),
            (Some(x), _) => Constant::from_bits(ty, x as u64),
            (None, Type::Int) => Int(floating(x)? as i32),
            (None, Type::Long) => Long(floating(x)? as i64),
            (None, _) => from_floating(ty, floating(x)?),
        },
        (Op::Bitcast, &[x]) => Constant::from_bits(ty, x.bits()?),
        (Op::Narrow(storage), &[Int(x)]) => Int(match storage {
            Storage::Boolean => (x as u8).into(),
            Storage::Byte => (x as i8).into(),
            Storage::Char => (x as u16).into(),
            Storage::Short => (x as i16).into(),
            _ => x,
        }),
        (Op::Compare(condition), &[x, y]) => Int(holds(condition, x, y).into()),
        (Op::ThreeWay { unordered }, &[x, y]) => {
            Int(order(x, y, false).map_or(unordered, |order| order as i8).into())
        }
        (Op::Select(condition), &[x, y, then, otherwise]) => {
            if holds(condition, x, y) {
                then
            } else {
                otherwise
            }
        }
        (Op::InstanceOf(_), [Constant::Null]) => Int(0),
        _ => return None,
    })
}

pub fn holds(condition: Condition, x: Constant, y: Constant) -> bool {
    condition.holds_for(order(x, y, condition.is_unsigned()))
}

fn order(x: Constant, y: Constant, is_unsigned: bool) -> Option<Ordering> {
    match (x.integer().zip(y.integer()), floating(x).zip(floating(y))) {
        (Some((x, y)), _) if !is_unsigned => Some(x.cmp(&y)),
        (_, Some((x, y))) => x.partial_cmp(&y),
        _ if x.ty() == Type::Reference => (x == y).then_some(Ordering::Equal),
        _ => Some(x.bits().cmp(&y.bits())),
    }
}

fn floating(constant: Constant) -> Option<f64> {
    match constant {
        Constant::Float(bits) => Some(f32::from_bits(bits).into()),
        Constant::Double(bits) => Some(f64::from_bits(bits)),
        _ => None,
    }
}

fn from_floating(ty: Type, number: f64) -> Constant {
    if ty == Type::Float { Constant::float(number as f32) } else { Constant::double(number) }
}

fn unary(op: Unary, x: Constant) -> Option<Constant> {
    let (ty, bits) = (x.ty(), x.bits()?);
    let (sign, unused) = (1 << (ty.bits() - 1), 64 - ty.bits());
    let same_type = |bits: u64| Constant::from_bits(ty, bits);
    Some(match op {
        Unary::Negate if ty.is_floating() => same_type(bits ^ sign),
        Unary::Abs if ty.is_floating() => same_type(bits & !sign),
        Unary::Negate => same_type(bits.wrapping_neg()),
        Unary::Abs => same_type(x.integer()?.unsigned_abs()),
        Unary::Not => same_type(!bits),
        Unary::Sqrt => from_floating(ty, floating(x)?.sqrt()),
        Unary::Floor => from_floating(ty, floating(x)?.floor()),
        Unary::Ceil => from_floating(ty, floating(x)?.ceil()),
        Unary::Rint => from_floating(ty, floating(x)?.round_ties_even()),
        Unary::BitCount => Constant::Int(bits.count_ones() as i32),
        Unary::LeadingZeros => Constant::Int((bits.leading_zeros() - unused) as i32),
        Unary::TrailingZeros => Constant::Int(bits.trailing_zeros().min(ty.bits()) as i32),
        Unary::ReverseBytes => same_type(bits.swap_bytes() >> unused),
    })
}

fn binary(op: Binary, left: Constant, right: Constant) -> Option<Constant> {
    let ty = left.ty();
    if let Some((x, y)) = floating(left).zip(floating(right)) {
        // A double has more than twice a float's precision, so rounding twice gives the same float.
        return Some(match op {
            Binary::Add => from_floating(ty, x + y),
            Binary::Sub => from_floating(ty, x - y),
            Binary::Mul => from_floating(ty, x * y),
            Binary::Div => from_floating(ty, x / y),
            Binary::Rem => from_floating(ty, x % y),
            Binary::Min | Binary::Max if x.is_nan() => left,
            Binary::Min | Binary::Max if y.is_nan() => right,
            Binary::Min | Binary::Max => {
                if x.total_cmp(&y).is_le() == (op == Binary::Min) {
                    left
                } else {
                    right
                }
            }
            _ => return None,
        });
    }
    let (x, y, unsigned) = (left.integer()?, right.integer()?, left.bits()?);
    let distance = y as u32 & (ty.bits() - 1);
    let result = match op {
        Binary::Div | Binary::Rem if y == 0 => return None,
        Binary::Add => x.wrapping_add(y),
        Binary::Sub => x.wrapping_sub(y),
        Binary::Mul => x.wrapping_mul(y),
        Binary::Div => x.wrapping_div(y),
        Binary::Rem => x.wrapping_rem(y),
        Binary::And => x & y,
        Binary::Or => x | y,
        Binary::Xor => x ^ y,
        Binary::Shl => x << distance,
        Binary::Shr => x >> distance,
        Binary::Ushr => (unsigned >> distance) as i64,
        Binary::RotateRight => (unsigned >> distance | unsigned.wrapping_shl(ty.bits() - distance)) as i64,
        Binary::Min => x.min(y),
        Binary::Max => x.max(y),
        Binary::MulHigh => ((i128::from(x) * i128::from(y)) >> ty.bits()) as i64,
    };
    Some(Constant::from_bits(ty, result as u64))
}

impl Graph {
    /// The outcome of a condition, if the facts of its operands settle it.
    pub fn decide(&self, condition: Condition, x: Value, y: Value) -> Option<bool> {
        let ty = self.ty(x);
        let (first, second) = (self.origin(x), self.origin(y));
        if let Some((x, y)) = self.as_constant(first).zip(self.as_constant(second)) {
            return Some(holds(condition, x, y));
        }
        if ty.is_floating() {
            return None;
        }
        if first == second {
            return Some(condition.holds_for(Some(Ordering::Equal)));
        }
        if ty == Type::Reference {
            return self.are_distinct(x, y).then_some(condition == Condition::NotEqual);
        }
        let can_hold = |condition: Condition| {
            let is_possible = |x: Range, condition, y| x.given(condition, y).is_some();
            is_possible(self.range(x), condition, self.range(y))
                && is_possible(self.range(y), condition.swapped(), self.range(x))
        };
        match (can_hold(condition), can_hold(condition.negated(ty))) {
            (true, true) => None,
            (can_hold, _) => Some(can_hold),
        }
    }

    /// Whether two references, of different origins, are sure to differ.
    fn are_distinct(&self, x: Value, y: Value) -> bool {
        let one_way = |x: Value, y: Value| {
            let is_new =
                |value| matches!(self.op(self.origin(value)), Op::NewInstance(_) | Op::NewArray { .. });
            let is_old = matches!(self.op(self.origin(y)), Op::Constant(_) | Op::Parameter(_));
            let classes = self.facts(x).exact_class().zip(self.facts(y).exact_class());
            self.is_non_null(x) && (self.is_null(y) || classes.is_some_and(|(x, y)| x != y))
                || is_new(x) && (is_new(y) || is_old)
        };
        one_way(x, y) || one_way(y, x)
    }
}

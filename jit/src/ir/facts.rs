//! What is known of a value.
//!
//! A value's facts hold wherever it is defined, and for a pure operation they follow from the facts of its
//! inputs alone, so they survive its being moved. What holds only past a test belongs to a `Refine` or a check.

use dalvik_abi::{ClassWord, Storage};

use super::{Atomic, Binary, Check, Condition, Constant, Graph, Op, SubtypeStrategy, Type, Unary, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts {
    /// For an integer.
    pub range: Range,
    /// For a reference: if it is not null, its class is this or a subtype.
    pub class: Option<ClassWord>,
    /// …and not a subtype.
    pub is_exact: bool,
    pub is_non_null: bool,
}

/// The signed numbers from `min` to `max`, both included. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub min: i64,
    pub max: i64,
}

impl Range {
    pub const BOOLEAN: Self = Self::new(0, 1);
    pub const INT: Self = Self::new(i32::MIN as i64, i32::MAX as i64);
    pub const LONG: Self = Self::new(i64::MIN, i64::MAX);
    pub const LENGTH: Self = Self::new(0, i32::MAX as i64);

    pub const fn new(min: i64, max: i64) -> Self {
        Self { min, max }
    }

    pub const fn only(number: i64) -> Self {
        Self::new(number, number)
    }

    pub fn of_type(ty: Type) -> Self {
        if ty == Type::Int { Self::INT } else { Self::LONG }
    }

    /// What a load can give. DEX can store any byte in a boolean.
    pub fn of_storage(storage: Storage) -> Self {
        match storage {
            Storage::Boolean => Self::new(0, 0xff),
            Storage::Byte => Self::new(-0x80, 0x7f),
            Storage::Char => Self::new(0, 0xffff),
            Storage::Short => Self::new(-0x8000, 0x7fff),
            _ => Self::of_type(storage.into()),
        }
    }

    pub fn contains(self, number: i64) -> bool {
        self.min <= number && number <= self.max
    }

    pub fn is_within(self, other: Self) -> bool {
        other.min <= self.min && self.max <= other.max
    }

    pub fn single(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = Self::new(self.min.max(other.min), self.max.min(other.max));
        (both.min <= both.max).then_some(both)
    }

    /// What is left of it for a number that stands in `condition` to one in `other`; `None` if nothing is.
    pub fn given(self, condition: Condition, other: Self) -> Option<Self> {
        use Condition::*;
        self.intersection(match condition {
            Equal => other,
            NotEqual if other.single() == Some(self.min) => Self::new(self.min.checked_add(1)?, i64::MAX),
            NotEqual if other.single() == Some(self.max) => Self::new(i64::MIN, self.max.checked_sub(1)?),
            Less => Self::new(i64::MIN, other.max.checked_sub(1)?),
            LessOrEqual => Self::new(i64::MIN, other.max),
            Greater => Self::new(other.min.checked_add(1)?, i64::MAX),
            GreaterOrEqual => Self::new(other.min, i64::MAX),
            Below if other.min >= 0 => Self::new(0, other.max - 1),
            BelowOrEqual if other.min >= 0 => Self::new(0, other.max),
            Above if self.min >= 0 && other.min >= 0 => Self::new(other.min.checked_add(1)?, i64::MAX),
            AboveOrEqual if self.min >= 0 && other.min >= 0 => Self::new(other.min, i64::MAX),
            _ => Self::LONG,
        })
    }

    /// The span of some exact results, if they all fit the type and so nothing wraps.
    fn spanning(ty: Type, results: &[i128]) -> Option<Self> {
        let (min, max) = (*results.iter().min()?, *results.iter().max()?);
        Some(Self::new(min.try_into().ok()?, max.try_into().ok()?))
            .filter(|all| all.is_within(Self::of_type(ty)))
    }

    /// The range of `x op y`, if anything better than that of the type is known.
    pub fn of_binary(op: Binary, ty: Type, x: Self, y: Self) -> Option<Self> {
        let [x0, x1, y0, y1] = [x.min, x.max, y.min, y.max].map(i128::from);
        let distance = y.single().map(|distance| distance as u32 & (ty.bits() - 1));
        let all_ones_to = |max: i64| (u64::MAX.checked_shr(max.leading_zeros()).unwrap_or(0)) as i64;
        match op {
            Binary::Add => Self::spanning(ty, &[x0 + y0, x1 + y1]),
            Binary::Sub => Self::spanning(ty, &[x0 - y1, x1 - y0]),
            Binary::Mul => Self::spanning(ty, &[x0 * y0, x0 * y1, x1 * y0, x1 * y1]),
            Binary::Div if y.min > 0 => Self::spanning(ty, &[x0 / y0, x0 / y1, x1 / y0, x1 / y1]),
            Binary::Rem => {
                let most = (y0.abs().max(y1.abs()) - 1).max(0);
                Self::spanning(ty, &[x0.clamp(-most, 0), x1.clamp(0, most)])
            }
            Binary::And => [x, y]
                .iter()
                .filter(|side| side.min >= 0)
                .map(|side| side.max)
                .min()
                .map(|max| Self::new(0, max)),
            Binary::Or | Binary::Xor if x.min >= 0 && y.min >= 0 => {
                Some(Self::new(0, all_ones_to(x.max | y.max)))
            }
            Binary::Shl => Self::spanning(ty, &[x0 << distance?, x1 << distance?]),
            Binary::Ushr if x.min < 0 => {
                let distance = distance.filter(|&distance| distance > 0)?;
                Some(Self::new(0, (u64::MAX >> (64 - ty.bits()) >> distance) as i64))
            }
            Binary::Shr | Binary::Ushr => Some(match distance {
                Some(distance) => Self::new(x.min >> distance, x.max >> distance),
                None => x.union(Self::only(0)),
            }),
            Binary::Min => Some(Self::new(x.min.min(y.min), x.max.min(y.max))),
            Binary::Max => Some(Self::new(x.min.max(y.min), x.max.max(y.max))),
            _ => None,
        }
    }

    fn of_unary(op: Unary, ty: Type, x: Self) -> Option<Self> {
        let [x0, x1] = [x.min, x.max].map(i128::from);
        match op {
            Unary::Negate => Self::spanning(ty, &[-x0, -x1]),
            Unary::Not => Some(Self::new(!x.max, !x.min)),
            Unary::Abs => Self::spanning(ty, &[0, x0.abs(), x1.abs()]),
            Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros => {
                Some(Self::new(0, ty.bits().into()))
            }
            _ => None,
        }
    }
}

impl Facts {
    /// Nothing at all; the neutral element of [`Self::and`].
    pub const NONE: Self = Self { range: Range::LONG, class: None, is_exact: false, is_non_null: false };
    pub const NON_NULL: Self = Self { is_non_null: true, ..Self::NONE };

    /// Nothing but what the type implies.
    pub fn any(ty: Type) -> Self {
        Self::within(Range::of_type(ty))
    }

    pub fn within(range: Range) -> Self {
        Self { range, ..Self::NONE }
    }

    /// Null, or an instance of this class.
    pub fn instance_of(class: ClassWord, is_exact: bool) -> Self {
        Self { class: Some(class), is_exact, ..Self::NONE }
    }

    /// An object of just this class.
    pub fn exactly(class: ClassWord) -> Self {
        Self { is_non_null: true, ..Self::instance_of(class, true) }
    }

    pub fn exact_class(self) -> Option<ClassWord> {
        self.class.filter(|_| self.is_exact)
    }

    /// Both hold. Of two inexact classes it keeps `other`'s, since comparing them takes the program.
    /// Facts that contradict each other describe unreachable code, where any answer will do.
    pub fn and(self, other: Self) -> Self {
        let typed = if self.is_exact || other.class.is_none() { self } else { other };
        Self {
            range: self.range.intersection(other.range).unwrap_or(self.range),
            is_non_null: self.is_non_null || other.is_non_null,
            ..typed
        }
    }

    /// One of the two holds.
    pub fn or(self, other: Self) -> Self {
        let class = self.class.filter(|_| self.class == other.class);
        Self {
            range: self.range.union(other.range),
            class,
            is_exact: class.is_some() && self.is_exact && other.is_exact,
            is_non_null: self.is_non_null && other.is_non_null,
        }
    }
}

impl Graph {
    pub fn range(&self, value: Value) -> Range {
        self.facts(value).range
    }

    pub fn is_non_null(&self, value: Value) -> bool {
        self.facts(value).is_non_null
    }

    /// What follows from an instruction's operation and the facts of its inputs.
    pub fn inferred_facts(&self, value: Value) -> Facts {
        let (ty, inputs) = (self.ty(value), self.inputs(value));
        let unknown = Facts::any(ty);
        let within = |range: Option<Range>| range.map_or(unknown, Facts::within);
        let range = |position: usize| self.range(inputs[position]);
        match self.op(value) {
            _ if ty == Type::Void || ty.is_floating() => unknown,
            Op::Constant(Constant::Object(_)) => Facts::NON_NULL,
            Op::Constant(constant) => within(constant.integer().map(Range::only)),
            Op::Phi => {
                self.merged_facts(inputs.iter().copied().filter(|&input| input != value)).unwrap_or(unknown)
            }
            Op::Select(_) => self.merged_facts(inputs[2..].iter().copied()).unwrap_or(unknown),
            Op::Refine => self.facts(inputs[0]),
            Op::Check(check, _) => self.facts(inputs[0]).and(self.facts_from_check(check, inputs)),
            Op::Unary(op) => within(Range::of_unary(op, self.ty(inputs[0]), range(0))),
            Op::Binary(op) => within(Range::of_binary(op, ty, range(0), range(1))),
            Op::Convert if self.ty(inputs[0]).is_integer() => {
                within(Some(range(0)).filter(|range| range.is_within(unknown.range)))
            }
            Op::Narrow(storage) => {
                let all = Range::of_storage(storage);
                Facts::within(if range(0).is_within(all) { range(0) } else { all })
            }
            Op::Compare(_) | Op::InstanceOf(_) | Op::IsSubtype | Op::Atomic(Atomic::CompareAndSet, _) => {
                Facts::within(Range::BOOLEAN)
            }
            Op::ThreeWay { .. } => Facts::within(Range::new(-1, 1)),
            Op::ArrayLength => Facts::within(Range::LENGTH),
            Op::Load(access) => Facts::within(Range::of_storage(access.storage)),
            Op::NewInstance(instance) => Facts::exactly(instance.class),
            Op::NewArray { class, .. } => Facts::exactly(class),
            Op::NewArrayOfClass | Op::NewException(_) | Op::CaughtException => Facts::NON_NULL,
            _ => unknown,
        }
    }

    /// What holds of whichever of these values is chosen. A null says nothing about the class.
    pub fn merged_facts(&self, values: impl Iterator<Item = Value>) -> Option<Facts> {
        let mut has_null = false;
        let objects = values.filter(|&value| {
            let is_null = self.as_constant(value) == Some(Constant::Null);
            has_null |= is_null;
            !is_null
        });
        let merged = objects.map(|value| self.facts(value)).reduce(Facts::or)?;
        Some(Facts { is_non_null: merged.is_non_null && !has_null, ..merged })
    }

    /// What passing a check tells of its first input.
    pub fn facts_from_check(&self, check: Check, inputs: &[Value]) -> Facts {
        let given = |condition, other| {
            self.range(inputs[0]).given(condition, other).map_or(Facts::NONE, Facts::within)
        };
        match check {
            Check::NotNull => Facts::NON_NULL,
            Check::Bounds => given(Condition::Below, self.range(inputs[1])),
            Check::NonZero => given(Condition::NotEqual, Range::only(0)),
            // A class says more about calls than an interface that it implements.
            Check::Cast(test) => match test.strategy {
                SubtypeStrategy::Hashed { .. } if self.facts(inputs[0]).class.is_some() => Facts::NONE,
                strategy => Facts::instance_of(test.class, strategy == SubtypeStrategy::Exact),
            },
            Check::Class(class) => Facts::exactly(class),
            Check::Holds(condition) if self.ty(inputs[0]).is_integer() => {
                given(condition, self.range(inputs[1]))
            }
            Check::Holds(Condition::NotEqual) if self.is_null(inputs[1]) => Facts::NON_NULL,
            Check::Holds(_) | Check::Store => Facts::NONE,
        }
    }
}

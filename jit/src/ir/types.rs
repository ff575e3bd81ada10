//! The types of values, constants, and the conditions that compare two values.

use dalvik_abi::code::ObjectId;
use dalvik_abi::{ClassWord, Storage};

named_enum! {
    /// Booleans, bytes, chars, shorts and class words are all `Int`.
    pub enum Type {
        Void = "void",
        Int = "int",
        Long = "long",
        Float = "float",
        Double = "double",
        Reference = "ref",
        Vector128 = "vector128",
        Vector256 = "vector256",
    }
}

impl Type {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Vector128 | Self::Vector256)
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    pub fn bits(self) -> u32 {
        if self.is_wide() { 64 } else { 32 }
    }

    /// The storage that holds every value of the type; `None` for `Void` and vectors.
    pub fn storage(self) -> Option<Storage> {
        Some(match self {
            Self::Void | Self::Vector128 | Self::Vector256 => return None,
            Self::Int => Storage::Int,
            Self::Long => Storage::Long,
            Self::Float => Storage::Float,
            Self::Double => Storage::Double,
            Self::Reference => Storage::Reference,
        })
    }
}

impl From<Storage> for Type {
    fn from(storage: Storage) -> Self {
        match storage {
            Storage::Boolean | Storage::Byte | Storage::Char | Storage::Short | Storage::Int => Self::Int,
            Storage::Long => Self::Long,
            Storage::Float => Self::Float,
            Storage::Double => Self::Double,
            Storage::Reference => Self::Reference,
        }
    }
}

/// Floating-point constants are kept as bits, so that equal constants are the same in every bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    Null,
    Object(ObjectId),
    /// An `Int` that is a class word.
    Class(ClassWord),
}

impl Constant {
    /// The constant of a numeric type with these low bits; null for a reference.
    pub fn from_bits(ty: Type, bits: u64) -> Self {
        match ty {
            Type::Int => Self::Int(bits as i32),
            Type::Long => Self::Long(bits as i64),
            Type::Float => Self::Float(bits as u32),
            Type::Double => Self::Double(bits),
            Type::Reference | Type::Void | Type::Vector128 | Type::Vector256 => Self::Null,
        }
    }

    pub fn float(number: f32) -> Self {
        Self::Float(number.to_bits())
    }

    pub fn double(number: f64) -> Self {
        Self::Double(number.to_bits())
    }

    pub fn ty(self) -> Type {
        match self {
            Self::Int(_) | Self::Class(_) => Type::Int,
            Self::Long(_) => Type::Long,
            Self::Float(_) => Type::Float,
            Self::Double(_) => Type::Double,
            Self::Null | Self::Object(_) => Type::Reference,
        }
    }

    /// Its bits, zero-extended; `None` for an object, which moves.
    pub fn bits(self) -> Option<u64> {
        Some(match self {
            Self::Int(number) => u64::from(number as u32),
            Self::Long(number) => number as u64,
            Self::Float(bits) | Self::Class(ClassWord(bits)) => u64::from(bits),
            Self::Double(bits) => bits,
            Self::Null => 0,
            Self::Object(_) => return None,
        })
    }

    /// An `int` or a `long`, sign-extended.
    pub fn integer(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }
}

named_enum! {
    /// A comparison of two values of one type. References are only equal or not.
    ///
    /// On integers, the last four are unsigned. On floats, they and `NotEqual` hold if either side is NaN,
    /// and the rest do not: `Below` is "less or unordered".
    pub enum Condition {
        Equal = "eq",
        NotEqual = "ne",
        Less = "lt",
        LessOrEqual = "le",
        Greater = "gt",
        GreaterOrEqual = "ge",
        Below = "ult",
        BelowOrEqual = "ule",
        Above = "ugt",
        AboveOrEqual = "uge",
    }
}

impl Condition {
    /// The condition that holds exactly when this one does not, for operands of type `ty`.
    pub fn negated(self, ty: Type) -> Self {
        use Condition::*;
        let (integer, floating) = match self {
            Equal => (NotEqual, NotEqual),
            NotEqual => (Equal, Equal),
            Less => (GreaterOrEqual, AboveOrEqual),
            LessOrEqual => (Greater, Above),
            Greater => (LessOrEqual, BelowOrEqual),
            GreaterOrEqual => (Less, Below),
            Below => (AboveOrEqual, GreaterOrEqual),
            BelowOrEqual => (Above, Greater),
            Above => (BelowOrEqual, LessOrEqual),
            AboveOrEqual => (Below, Less),
        };
        if ty.is_floating() { floating } else { integer }
    }

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Self {
        use Condition::*;
        match self {
            Equal | NotEqual => self,
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            Below => Above,
            BelowOrEqual => AboveOrEqual,
            Above => Below,
            AboveOrEqual => BelowOrEqual,
        }
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Below | Self::BelowOrEqual | Self::Above | Self::AboveOrEqual)
    }

    /// Whether it holds of operands that compare like this; `None` is unordered.
    pub fn holds_for(self, ordering: Option<std::cmp::Ordering>) -> bool {
        let Some(ordering) = ordering else { return self.is_unsigned() || self == Self::NotEqual };
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less | Self::Below => ordering.is_lt(),
            Self::LessOrEqual | Self::BelowOrEqual => ordering.is_le(),
            Self::Greater | Self::Above => ordering.is_gt(),
            Self::GreaterOrEqual | Self::AboveOrEqual => ordering.is_ge(),
        }
    }
}

//! What a register can hold, and what it holds where paths meet.

use super::classes::{ClassId, Hierarchy};
use crate::code::{Kind, Number, Pc};
use crate::descriptor::java_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    /// Never written, or different on different paths. It may be copied, but not used.
    Unusable,
    /// The constant 0: an int, a float or null.
    Zero,
    /// Another constant: an int or a float.
    NarrowConstant,
    /// A long or a double.
    WideConstant,
    /// Booleans, bytes, chars and shorts are ints, as Android lets each be used as any other.
    Number(Number),
    /// Of the wide value in the register before.
    HighHalf,
    /// An element of the null array.
    Null,
    Reference(ClassId),
    /// Made by the `new-instance` at this position, and not yet constructed.
    Uninitialized(ClassId, Pc),
    UninitializedThis(ClassId),
}

impl Type {
    pub fn is_wide(self) -> bool {
        self.has_kind(Kind::Wide)
    }

    pub fn is_uninitialized(self) -> bool {
        matches!(self, Type::Uninitialized(..) | Type::UninitializedThis(_))
    }

    pub fn has_kind(self, kind: Kind) -> bool {
        match self {
            Type::Unusable | Type::HighHalf => false,
            Type::Zero => kind != Kind::Wide,
            Type::NarrowConstant => kind == Kind::Narrow,
            Type::WideConstant => kind == Kind::Wide,
            Type::Number(number) => kind == number.kind(),
            _ => kind == Kind::Reference,
        }
    }

    pub fn can_be(self, number: Number) -> bool {
        match self {
            Type::Number(own) => own == number,
            _ => self.has_kind(number.kind()),
        }
    }

    pub fn join(self, new: Type, hierarchy: &mut Hierarchy) -> Type {
        let widens_to = |from: Type, to: Type| match to {
            Type::Number(number) => from.can_be(number),
            Type::NarrowConstant | Type::Null => from == Type::Zero,
            Type::Reference(_) => matches!(from, Type::Zero | Type::Null),
            _ => false,
        };
        match (self, new) {
            (Type::Reference(old), Type::Reference(new)) => Type::Reference(hierarchy.join(old, new)),
            _ if self == new || widens_to(new, self) => self,
            _ if widens_to(self, new) => new,
            _ => Type::Unusable,
        }
    }

    pub fn describe(self, hierarchy: &Hierarchy) -> String {
        let name = |class| java_name(hierarchy.descriptor(class));
        match self {
            Type::Unusable => "nothing usable (it is unset, or set differently, on some path)".into(),
            Type::Zero => "the constant 0".into(),
            Type::NarrowConstant => "a 32-bit constant".into(),
            Type::WideConstant => "a 64-bit constant".into(),
            Type::Number(Number::Int) => "an int".into(),
            Type::Number(Number::Long) => "a long".into(),
            Type::Number(Number::Float) => "a float".into(),
            Type::Number(Number::Double) => "a double".into(),
            Type::HighHalf => "the second half of a long or double".into(),
            Type::Null => "null".into(),
            Type::Reference(class) => format!("a reference to {}", name(class)),
            Type::Uninitialized(class, _) | Type::UninitializedThis(class) => {
                format!("an uninitialized {}", name(class))
            }
        }
    }
}

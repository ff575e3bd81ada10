//! Operations on several numbers at once. Each is about one machine instruction.
//!
//! A vector's type says only what register it needs: each operation says how it reads the bits, and ignores
//! those beyond its lanes. No vector is live at a safepoint, and none is in a frame state.

use dalvik_abi::Storage;

use super::{Binary, Condition, Effects, Memory, Type, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lanes {
    pub element: Storage,
    pub count: u8,
}

impl Lanes {
    pub fn bytes(self) -> u32 {
        self.element.size() * u32::from(self.count)
    }

    pub fn ty(self) -> Type {
        assert!(self.bytes() <= 32, "no register holds {self:?}");
        if self.bytes() > 16 { Type::Vector256 } else { Type::Vector128 }
    }

    /// As many lanes of another kind.
    pub fn of(self, element: Storage) -> Self {
        Self { element, ..self }
    }

    /// The same bytes, in lanes of another kind.
    pub fn seen_as(self, element: Storage) -> Self {
        Self { element, count: (self.bytes() / element.size()) as u8 }
    }
}

/// The lanes of an operation are those of its result, or else of its vector input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vector {
    /// `(array, index)`: the elements from there up.
    Load,
    /// `(array, index, vector)`
    Store,
    /// `(number)`, of 4 or 8 bytes: that in every lane.
    Splat,
    /// The `int`s 0, 1, 2 and so on.
    Indices,
    /// `(vector)`: the number in lane 0.
    First,
    /// `(vector)`, with twice the lanes: its upper ones.
    UpperHalf,
    /// `(vector)`: `Abs` of integers below 8 bytes; `Sqrt` and the roundings.
    Unary(Unary),
    /// `(x, y)`. A shift's distance is an `int` constant or the first `long` of a vector, and is not masked.
    /// `Min` and `Max` are signed, and give `y` unless floats compare as less or greater.
    Binary(Binary),
    /// `(x, y, z)`: `x * y + z`, rounded once.
    FusedMultiplyAdd,
    /// `(x, y)`: all ones where the condition holds, else zeros. For integers it is `Equal` or `Greater`.
    Mask(Condition),
    /// `(vector)`, with lanes of this kind. Narrowing goes by half, and below 4 bytes only from numbers that fit
    /// unsigned. A float that no `int` can hold gives the least `int`.
    Convert(Storage),
    /// `(x, y)`: the `long` products of the low halves of their lanes.
    MultiplyHalves { is_signed: bool },
    /// `(x, y)`, of `short`s: each `int` is the sum of two neighbouring products.
    MultiplyAddPairs,
}

impl Vector {
    pub fn result(self, lanes: Lanes) -> Type {
        match self {
            Self::Store => Type::Void,
            Self::First => lanes.element.into(),
            _ => lanes.ty(),
        }
    }

    pub fn takes(self, inputs: &[Type]) -> bool {
        use Type::{Int, Reference};
        match (self, inputs) {
            (Self::Load, [Reference, Int]) | (Self::Indices, []) => true,
            (Self::Store, [Reference, Int, x]) => x.is_vector(),
            (Self::Splat, [x]) => x.is_integer() || x.is_floating(),
            (Self::First | Self::UpperHalf | Self::Unary(_) | Self::Convert(_), [x]) => x.is_vector(),
            (Self::FusedMultiplyAdd, all @ [_, _, _]) => all.iter().all(|input| input.is_vector()),
            (Self::Binary(op), [x, Int]) => op.is_shift() && x.is_vector(),
            (
                Self::Binary(_) | Self::Mask(_) | Self::MultiplyHalves { .. } | Self::MultiplyAddPairs,
                [x, y],
            ) => x.is_vector() && y.is_vector(),
            _ => false,
        }
    }

    pub fn effects(self, lanes: Lanes) -> Effects {
        match self {
            Self::Load => Effects { reads: Memory::Elements(lanes.element), ..Effects::NONE },
            Self::Store => Effects { writes: Memory::Elements(lanes.element), ..Effects::NONE },
            _ => Effects::NONE,
        }
    }
}

//! Decoded floating-point and vector instructions. A scalar is a vector of one lane, and whatever writes a register
//! clears the bits above its lanes.

use super::Condition;
use crate::float::Rounding;
use crate::registers::{Flags, Reg};

#[derive(Clone, Copy, Debug)]
pub enum Simd {
    Integer(IntegerOp, Arithmetic, Lanes),
    Float(FloatOp, Lanes),
    /// `value` in the low half, and with `full` in the high half too.
    Constant {
        d: u8,
        value: u64,
        full: bool,
    },
    /// Each byte of `d` is that byte of `n` and then `m` which the pattern names, or [`ZERO_BYTE`].
    Shuffle {
        d: u8,
        n: u8,
        m: u8,
        pattern: [u8; 16],
    },
    /// `tbl` and `tbx`, in a table of `registers` from `n` on.
    Lookup {
        d: u8,
        n: u8,
        m: u8,
        registers: u8,
        lanes: u8,
        keep: bool,
    },
    Duplicate {
        size: u8,
        lanes: u8,
        d: u8,
        n: Reg,
    },
    Insert {
        size: u8,
        lane: u8,
        d: u8,
        n: Reg,
    },
    Extract {
        size: u8,
        lane: u8,
        signed: bool,
        wide: bool,
        d: Reg,
        n: u8,
    },
    Dot {
        signed: bool,
        lanes: u8,
        d: u8,
        n: u8,
        m: Second,
    },
    Crypto {
        op: CryptoOp,
        d: u8,
        n: u8,
        m: u8,
    },
    /// Compares with `m` or with zero if the condition holds.
    Compare {
        size: u8,
        n: u8,
        m: Option<u8>,
        signaling: bool,
        condition: Condition,
        otherwise: Flags,
    },
    Select {
        size: u8,
        condition: Condition,
        d: u8,
        n: u8,
        m: u8,
    },
    /// Between precisions. `upper` is the half that holds the narrower lanes.
    Convert {
        from: u8,
        to: u8,
        lanes: u8,
        upper: bool,
        rounding: Option<Rounding>,
        d: u8,
        n: u8,
    },
    ToGeneral {
        size: u8,
        wide: bool,
        fixed: Fixed,
        rounding: Rounding,
        d: Reg,
        n: u8,
    },
    FromGeneral {
        size: u8,
        wide: bool,
        fixed: Fixed,
        d: u8,
        n: Reg,
    },
    /// `fjcvtzs`
    ToJavaScript {
        d: Reg,
        n: u8,
    },
}

pub const ZERO_BYTE: u8 = 0x80;

/// The operands of an operation that is done lane by lane.
#[derive(Clone, Copy, Debug)]
pub struct Lanes {
    pub shape: Shape,
    /// Where lanes have two sizes, the smaller.
    pub size: u8,
    /// How many lanes are computed; for a reduction, how many are read.
    pub count: u8,
    pub d: u8,
    pub n: u8,
    pub m: Second,
    /// What is accumulated into: `d`, in all but the scalar fused instructions.
    pub a: u8,
}

/// `upper` is the half of its register that holds the smaller lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Same,
    /// The result's lanes are twice the size of both sources'.
    Long {
        upper: bool,
    },
    /// The result's lanes and `n`'s are twice the size of `m`'s.
    Wide {
        upper: bool,
    },
    /// The sources' lanes are twice the size of the result's.
    Narrow {
        upper: bool,
    },
    /// The operands are adjacent lanes of `n` and then `m`.
    Pairs,
    /// The operands are adjacent lanes of `n`, and the result's lanes are twice the size.
    LongPairs,
    Reduce,
    LongReduce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Second {
    Vector(u8),
    /// One lane of a register, for every lane of the operation.
    Lane(u8, u8),
    /// The same for every lane: a shift's distance, a mask or zero.
    Value(u64),
}

/// How an operation's exact result comes from lanes, and goes back into one.
#[derive(Clone, Copy, Debug)]
pub struct Arithmetic {
    pub signed: bool,
    pub accumulate: Accumulate,
    pub overflow: Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accumulate {
    No,
    Add,
    Subtract,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    Wrap,
    Saturate { signed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerOp {
    Add,
    Sub,
    Multiply,
    Difference,
    Min,
    Max,
    HalvedAdd {
        round: bool,
    },
    HalvedSub,
    AddHigh {
        round: bool,
    },
    SubHigh {
        round: bool,
    },
    /// `suqadd` and `usqadd`: adds `n` to `d`, which has the other signedness.
    AddMixed,
    /// Saturates even before it is accumulated.
    DoubledProduct,
    DoubledProductHigh {
        round: bool,
    },
    /// `sqrdmlah` and `sqrdmlsh`, which round only once.
    FusedProductHigh {
        subtract: bool,
    },
    Polynomial,
    Compare(Relation),
    AnyBits,
    And,
    AndNot,
    Or,
    OrNot,
    Xor,
    /// `bsl`
    SelectByDestination,
    /// `bit` and `bif`
    InsertWhere {
        set: bool,
    },
    ShiftLeft,
    ShiftRight {
        round: bool,
    },
    /// Left, by the signed low byte of `m`'s lane.
    ShiftByLane {
        round: bool,
    },
    ShiftLeftInsert,
    ShiftRightInsert,
    Move,
    Abs,
    Negate,
    Not,
    LeadingZeros,
    LeadingSigns,
    CountOnes,
    ReverseBits,
    ReciprocalEstimate,
    RootEstimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
}

impl Relation {
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Relation::Equal => order.is_eq(),
            Relation::Greater => order.is_gt(),
            Relation::GreaterOrEqual => order.is_ge(),
            Relation::Less => order.is_lt(),
            Relation::LessOrEqual => order.is_le(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Multiply,
    /// `fmulx`: zero times infinity is 2.
    MultiplyExtended,
    MultiplyNegated,
    Divide,
    Difference,
    /// With `numeric`, a quiet NaN loses to a number.
    Extreme {
        max: bool,
        numeric: bool,
    },
    Fused {
        negate_product: bool,
        negate_addend: bool,
    },
    ReciprocalStep,
    RootStep,
    Compare(Relation),
    CompareMagnitudes(Relation),
    Move,
    Abs,
    Negate,
    Root,
    /// To an integer, by default as FPCR says. Only with `exact` is a change reported.
    Round {
        rounding: Option<Rounding>,
        exact: bool,
    },
    ToFixed(Fixed, Rounding),
    FromFixed(Fixed),
    ReciprocalEstimate,
    RootEstimate,
    ReciprocalExponent,
}

/// An integer with some bits after its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed {
    pub signed: bool,
    pub fraction: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CryptoOp {
    AesEncrypt,
    AesDecrypt,
    AesMix,
    AesUnmix,
    /// `pmull` of 64 bits.
    Carryless {
        upper: bool,
    },
    Sha1Choose,
    Sha1Parity,
    Sha1Majority,
    Sha1Rotate,
    Sha1Schedule0,
    Sha1Schedule1,
    Sha256Hash,
    Sha256Hash2,
    Sha256Schedule0,
    Sha256Schedule1,
    Sha512Hash,
    Sha512Hash2,
    Sha512Schedule0,
    Sha512Schedule1,
    Xor3 {
        a: u8,
    },
    /// `bcax`
    ClearAndXor {
        a: u8,
    },
    /// `rax1`
    RotateAndXor,
    /// `xar`
    XorAndRotate(u8),
}

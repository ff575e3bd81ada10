//! The interpreter's instruction set.
//!
//! `a`, `b` and `c` are registers as in DEX, unless said otherwise. A *distance* is in bytes from the
//! instruction itself, and a *cell* is the metadata offset of the instruction's part of the profile.

/// Set in the `c` of a call whose arguments are the registers from `a` on. Otherwise they are `a` and then
/// the nibbles of `b`, lowest first. The rest of `c` is their count.
pub const RANGE: u16 = 0x8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
#[rustfmt::skip]
pub enum Opcode {
    /// Resolves what the DEX instruction names, and becomes one of the opcodes that need that.
    Link,
    Nop, Move, MoveWide,
    /// Also `move-exception`: a caught exception arrives as a result does.
    MoveResult, MoveResultWide,
    ReturnVoid, Return, ReturnWide,
    /// `x`, and for a wide constant `y`, are the bits.
    Const, ConstWide,
    /// `x` is the metadata offset of a root.
    ConstObject,
    MonitorEnter, MonitorExit, ArrayLength, FillArrayData, Throw,
    /// `x` is a class word. The first two have a cell in `y`; the last has the operands of a call.
    CheckCast, InstanceOf, NewInstance, NewArray, FilledNewArray,
    /// The first two, for as long as they have met only null and so have not needed their class.
    CheckCastOfNull, InstanceOfNull,

    /// `x` is the distance.
    Goto,
    /// Every backward jump is one of these, or leads to one. `y` is the method's profile.
    GotoBack,
    /// `x` is the distance, and `y` the cell.
    IfEq, IfNe, IfLt, IfGe, IfGt, IfLe, IfEqZero, IfNeZero, IfLtZero, IfGeZero, IfGtZero, IfLeZero,
    /// `x` is the metadata offset of the number of cases, the first key, and a distance for each case.
    PackedSwitch,
    /// `x` is the metadata offset of the number of cases, their keys, and their distances.
    SparseSwitch,

    ArrayGet, ArrayGetWide, ArrayGetBoolean, ArrayGetByte, ArrayGetChar, ArrayGetShort,
    /// Storing an object has a cell in `y`.
    ArrayPut, ArrayPutWide, ArrayPutObject, ArrayPutByte, ArrayPutShort,
    /// `x` is the field's offset, and `c` its `Storage`.
    Get, GetWide, GetBoolean, GetByte, GetChar, GetShort, Put, PutWide, PutObject, PutByte, PutShort, PutVolatile,
    /// As for an instance field, with the word of the field's class in `y`.
    StaticGet, StaticGetWide, StaticPut, StaticPutWide, StaticPutObject,
    /// The same for any type, and for use while the class is being initialized. Stores end in a fence.
    StaticGetAny, StaticPutAny, StaticGetEarly, StaticPutEarly,

    /// `x` is a method word.
    InvokeStatic, InvokeDirect,
    /// A static call while the class is being initialized.
    InvokeEarly,
    /// A static call with one more argument: the root at the metadata offset `y`.
    InvokeWithAppendix,
    /// `x` is the vtable slot, and `y` the cell.
    InvokeVirtual,
    /// `x` is the word of the interface's method, and `y` the cell.
    InvokeInterface,

    CompareLong, CompareFloatLess, CompareFloatGreater, CompareDoubleLess, CompareDoubleGreater,
    NegInt, NegLong, NegFloat, NegDouble, NotInt, NotLong,
    IntToLong, IntToFloat, IntToDouble, LongToInt, LongToFloat, LongToDouble,
    FloatToInt, FloatToLong, FloatToDouble, DoubleToInt, DoubleToLong, DoubleToFloat,
    IntToByte, IntToChar, IntToShort,
    AddInt, SubInt, MulInt, DivInt, RemInt, AndInt, OrInt, XorInt, ShlInt, ShrInt, UshrInt,
    AddLong, SubLong, MulLong, DivLong, RemLong, AndLong, OrLong, XorLong, ShlLong, ShrLong, UshrLong,
    AddFloat, SubFloat, MulFloat, DivFloat, RemFloat,
    AddDouble, SubDouble, MulDouble, DivDouble, RemDouble,
    /// `x` is the literal, which `SubFromLiteral` takes as its left operand.
    AddLiteral, SubFromLiteral, MulLiteral, DivLiteral, RemLiteral,
    AndLiteral, OrLiteral, XorLiteral, ShlLiteral, ShrLiteral, UshrLiteral,
}

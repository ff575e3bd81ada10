//! The families of instructions, with their operands and effects.

/// What a register holds, as far as moves and the collector care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An int (or a smaller integer) or a float.
    Narrow,
    /// A long or a double, in a pair of registers.
    Wide,
    Reference,
}

impl Kind {
    /// How many registers a value takes.
    pub const fn width(self) -> u16 {
        if matches!(self, Kind::Wide) { 2 } else { 1 }
    }
}

/// The type of an arithmetic operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Int,
    Long,
    Float,
    Double,
}

impl Number {
    pub const fn kind(self) -> Kind {
        if matches!(self, Number::Int | Number::Float) { Kind::Narrow } else { Kind::Wide }
    }

    pub const fn is_integer(self) -> bool {
        matches!(self, Number::Int | Number::Long)
    }
}

/// What a field or array instruction says of the memory that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// An int or a float.
    Narrow,
    /// A long or a double.
    Wide,
    Reference,
    Boolean,
    Byte,
    Char,
    Short,
}

impl Storage {
    /// The storage of a field or element of this type.
    pub fn of(descriptor: &[u8]) -> Storage {
        match descriptor.first() {
            Some(b'I' | b'F') => Storage::Narrow,
            Some(b'J' | b'D') => Storage::Wide,
            Some(b'Z') => Storage::Boolean,
            Some(b'B') => Storage::Byte,
            Some(b'C') => Storage::Char,
            Some(b'S') => Storage::Short,
            _ => Storage::Reference,
        }
    }

    pub const fn kind(self) -> Kind {
        match self {
            Storage::Wide => Kind::Wide,
            Storage::Reference => Kind::Reference,
            _ => Kind::Narrow,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    /// The count of any shift is an int, even when a long is shifted.
    Shl,
    Shr,
    Ushr,
}

impl BinaryOp {
    pub const fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr)
    }

    pub const fn is_division(self) -> bool {
        matches!(self, BinaryOp::Div | BinaryOp::Rem)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

impl Condition {
    pub const fn negated(self) -> Condition {
        match self {
            Condition::Eq => Condition::Ne,
            Condition::Ne => Condition::Eq,
            Condition::Lt => Condition::Ge,
            Condition::Ge => Condition::Lt,
            Condition::Gt => Condition::Le,
            Condition::Le => Condition::Gt,
        }
    }
}

/// A three-way comparison. With a NaN, the `Less` forms give -1 and the `Greater` forms give 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Long,
    FloatLess,
    FloatGreater,
    DoubleLess,
    DoubleGreater,
}

impl Comparison {
    pub const fn operand(self) -> Number {
        match self {
            Comparison::Long => Number::Long,
            Comparison::FloatLess | Comparison::FloatGreater => Number::Float,
            Comparison::DoubleLess | Comparison::DoubleGreater => Number::Double,
        }
    }
}

/// The type that an int is cut down to, and then extended from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Narrowing {
    Byte,
    Char,
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InvokeKind {
    Virtual,
    Super,
    Direct,
    Static,
    Interface,
    /// The arguments are a receiver and then those of the instruction's own prototype.
    Polymorphic,
    /// The index names a call site.
    Custom,
}

impl InvokeKind {
    pub const fn has_receiver(self) -> bool {
        !matches!(self, InvokeKind::Static | InvokeKind::Custom)
    }
}

/// The table of the file that an instruction's index refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexKind {
    String,
    Type,
    Field,
    Method,
    Proto,
    CallSite,
    MethodHandle,
}

/// What an instruction does, whatever its encoding. `a`, `b` and `c` are its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Nop,
    /// `a = b`
    Move(Kind),
    /// `a =` the result of the call or `filled-new-array` just before
    MoveResult(Kind),
    /// `a =` the exception just caught
    MoveException,
    ReturnVoid,
    /// `return a`
    Return(Kind),
    /// `a = literal`: an int, the bits of a float or, if 0, null
    Const,
    /// `a = literal`: a long or the bits of a double
    ConstWide,
    /// `a = strings[index]`
    ConstString,
    /// `a = types[index].class`
    ConstClass,
    /// `a = method_handles[index]`
    ConstMethodHandle,
    /// `a = protos[index]`
    ConstMethodType,
    /// Locks `a`.
    MonitorEnter,
    /// Unlocks `a`.
    MonitorExit,
    /// `(types[index]) a`
    CheckCast,
    /// `a = b instanceof types[index]`
    InstanceOf,
    /// `a = b.length`
    ArrayLength,
    /// `a = new types[index]`
    NewInstance,
    /// `a =` a new array of length `b`, whose own type is `types[index]`
    NewArray,
    /// The result is an array of the `arguments`, whose own type is `types[index]`.
    FilledNewArray,
    /// Copies the payload at `target` to the start of array `a`.
    FillArrayData,
    /// `throw a`
    Throw,
    /// `goto target`
    Goto,
    /// `switch (a)` by the payload at `target`; goes on to the next instruction if no case matches.
    Switch,
    /// `a =` -1, 0 or 1 as `b` is below, equal to or above `c`
    Compare(Comparison),
    /// `if (a ? b) goto target`; `Eq` and `Ne` compare references too.
    If(Condition),
    /// `if (a ? 0) goto target`; `Eq` and `Ne` test references too.
    IfZero(Condition),
    /// `a = b[c]`
    ArrayGet(Storage),
    /// `b[c] = a`
    ArrayPut(Storage),
    /// `a = b.fields[index]`
    InstanceGet(Storage),
    /// `b.fields[index] = a`
    InstancePut(Storage),
    /// `a = fields[index]`
    StaticGet(Storage),
    /// `fields[index] = a`
    StaticPut(Storage),
    /// Calls `methods[index]` with the `arguments`.
    Invoke(InvokeKind),
    /// `a = -b`
    Neg(Number),
    /// `a = ~b`
    Not(Number),
    /// `a = (second) b`, where `b` has the first type
    Convert(Number, Number),
    /// `a = (byte) b`, and the like
    Truncate(Narrowing),
    /// `a = b ? c`
    Binary(BinaryOp, Number),
    /// `a = b ? literal`, on ints; never `Sub`
    BinaryLiteral(BinaryOp),
    /// `a = literal - b`, on ints
    ReverseSub,
}

/// What an instruction demands of a register that it reads, or leaves in one that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandType {
    /// Exactly this type.
    Number(Number),
    /// Any value of this kind. What `const` writes is `Narrow`, but may also serve as null.
    Any(Kind),
    /// An operand of a test for equality.
    IntOrReference,
}

impl OperandType {
    /// `None` when only type flow can tell.
    pub const fn kind(self) -> Option<Kind> {
        match self {
            OperandType::Number(number) => Some(number.kind()),
            OperandType::Any(kind) => Some(kind),
            OperandType::IntOrReference => None,
        }
    }

    /// How many registers the operand takes.
    pub const fn width(self) -> u16 {
        if matches!(self.kind(), Some(Kind::Wide)) { 2 } else { 1 }
    }
}

/// How an instruction uses one of its registers `a`, `b` and `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Unused,
    Read(OperandType),
    /// Only `a` is ever written.
    Write(OperandType),
}

impl Access {
    pub const fn operand_type(self) -> Option<OperandType> {
        match self {
            Access::Unused => None,
            Access::Read(operand) | Access::Write(operand) => Some(operand),
        }
    }
}

impl Op {
    /// How `a`, `b` and `c` are used. The types of `arguments` come from the callee or the array type.
    pub const fn operands(self) -> [Access; 3] {
        use Access::{Read, Unused, Write};
        use OperandType::{Any, IntOrReference, Number as Exactly};
        const INT: OperandType = Exactly(Number::Int);
        const REFERENCE: OperandType = Any(Kind::Reference);
        const fn stored(storage: Storage) -> OperandType {
            match storage {
                Storage::Narrow | Storage::Wide | Storage::Reference => Any(storage.kind()),
                _ => INT,
            }
        }
        const fn tested(condition: Condition) -> Access {
            Read(if matches!(condition, Condition::Eq | Condition::Ne) { IntOrReference } else { INT })
        }
        match self {
            Op::Nop | Op::ReturnVoid | Op::Goto | Op::FilledNewArray | Op::Invoke(_) => [Unused; 3],
            Op::Move(kind) => [Write(Any(kind)), Read(Any(kind)), Unused],
            Op::MoveResult(kind) => [Write(Any(kind)), Unused, Unused],
            Op::Return(kind) => [Read(Any(kind)), Unused, Unused],
            Op::Const => [Write(Any(Kind::Narrow)), Unused, Unused],
            Op::ConstWide => [Write(Any(Kind::Wide)), Unused, Unused],
            Op::MoveException
            | Op::ConstString
            | Op::ConstClass
            | Op::ConstMethodHandle
            | Op::ConstMethodType
            | Op::NewInstance => [Write(REFERENCE), Unused, Unused],
            Op::MonitorEnter | Op::MonitorExit | Op::CheckCast | Op::FillArrayData | Op::Throw => {
                [Read(REFERENCE), Unused, Unused]
            }
            Op::InstanceOf | Op::ArrayLength => [Write(INT), Read(REFERENCE), Unused],
            Op::NewArray => [Write(REFERENCE), Read(INT), Unused],
            Op::Switch => [Read(INT), Unused, Unused],
            Op::Compare(how) => [Write(INT), Read(Exactly(how.operand())), Read(Exactly(how.operand()))],
            Op::If(condition) => [tested(condition), tested(condition), Unused],
            Op::IfZero(condition) => [tested(condition), Unused, Unused],
            Op::ArrayGet(storage) => [Write(stored(storage)), Read(REFERENCE), Read(INT)],
            Op::ArrayPut(storage) => [Read(stored(storage)), Read(REFERENCE), Read(INT)],
            Op::InstanceGet(storage) => [Write(stored(storage)), Read(REFERENCE), Unused],
            Op::InstancePut(storage) => [Read(stored(storage)), Read(REFERENCE), Unused],
            Op::StaticGet(storage) => [Write(stored(storage)), Unused, Unused],
            Op::StaticPut(storage) => [Read(stored(storage)), Unused, Unused],
            Op::Neg(number) | Op::Not(number) => [Write(Exactly(number)), Read(Exactly(number)), Unused],
            Op::Convert(from, to) => [Write(Exactly(to)), Read(Exactly(from)), Unused],
            Op::Truncate(_) | Op::BinaryLiteral(_) | Op::ReverseSub => [Write(INT), Read(INT), Unused],
            Op::Binary(op, number) => {
                let right = if op.is_shift() { INT } else { Exactly(number) };
                [Write(Exactly(number)), Read(Exactly(number)), Read(right)]
            }
        }
    }

    /// The type that is written to `a`, if any is.
    pub const fn destination(self) -> Option<OperandType> {
        if let Access::Write(written) = self.operands()[0] { Some(written) } else { None }
    }

    pub const fn index_kind(self) -> Option<IndexKind> {
        Some(match self {
            Op::ConstString => IndexKind::String,
            Op::ConstClass
            | Op::CheckCast
            | Op::InstanceOf
            | Op::NewInstance
            | Op::NewArray
            | Op::FilledNewArray => IndexKind::Type,
            Op::InstanceGet(_) | Op::InstancePut(_) | Op::StaticGet(_) | Op::StaticPut(_) => IndexKind::Field,
            Op::Invoke(InvokeKind::Custom) => IndexKind::CallSite,
            Op::Invoke(_) => IndexKind::Method,
            Op::ConstMethodType => IndexKind::Proto,
            Op::ConstMethodHandle => IndexKind::MethodHandle,
            _ => return None,
        })
    }

    /// Whether the instruction can reach a handler. If it does, it has written no register.
    pub const fn can_throw(self) -> bool {
        match self {
            Op::Binary(op, number) => op.is_division() && number.is_integer(),
            Op::BinaryLiteral(op) => op.is_division(),
            Op::MonitorEnter
            | Op::MonitorExit
            | Op::ArrayLength
            | Op::FillArrayData
            | Op::Throw
            | Op::ArrayGet(_)
            | Op::ArrayPut(_) => true,
            _ => self.index_kind().is_some(),
        }
    }

    /// Whether control can go on to the next instruction.
    pub const fn can_continue(self) -> bool {
        !matches!(self, Op::ReturnVoid | Op::Return(_) | Op::Throw | Op::Goto)
    }

    /// Whether `target` is an instruction that control can go to.
    pub const fn can_branch(self) -> bool {
        matches!(self, Op::Goto | Op::If(_) | Op::IfZero(_))
    }

    /// Whether the instruction has a list of `arguments`, and may be followed by `move-result`.
    pub const fn has_arguments(self) -> bool {
        matches!(self, Op::Invoke(_) | Op::FilledNewArray)
    }
}

//! The operations, with their inputs in parentheses, and what passes need to know of each.

use dalvik_abi::code::Failure;
use dalvik_abi::{ClassWord, MethodWord, RuntimeCheck, Storage};

use super::{
    Access, Condition, Constant, Effects, FrameId, Kernel, Lanes, Memory, RemovedId, Semantics, SwitchId,
    Vector,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    // These three float: they are in no block.
    Constant(Constant),
    /// `(registers…)`: an interpreter frame. Its own state is the frame that it was inlined into.
    State(FrameId),
    /// `(fields…)`: an object that was never allocated. Only states and other removed objects use it.
    Removed(RemovedId),

    /// The method's argument with this position. All of them, used or not, open the entry block, in order.
    Parameter(u16),
    /// `(address)`: at a loop entry, a register of the interpreter. These follow the one parameter.
    InterpreterRegister(u16),
    /// `(one value for each predecessor, in their order)`
    Phi,
    /// A phi whose inputs are still to come. None outlives the pass that made it.
    OpenPhi,
    /// Opens the second successor of a `Try`.
    CaughtException,
    /// `(x)`: `x`, with facts that hold only here, for what dominates it. It never moves, and so keeps
    /// whatever relies on those facts below it.
    Refine,

    /// `(x)`
    Unary(Unary),
    /// `(x, y)`, of one type, except that the distance of a shift is an `int`.
    Binary(Binary),
    /// `(x, y, z)`: `x * y + z`, rounded once.
    FusedMultiplyAdd,
    /// `(x)`: Java's cast between two of `int`, `long`, `float` and `double`.
    Convert,
    /// `(x)`: the same bits, between `int` and `float` or `long` and `double`.
    Bitcast,
    /// `(int)`: what storing it like this and loading it again would give.
    Narrow(Storage),
    /// `(x, y)`: 1 if the condition holds, else 0.
    Compare(Condition),
    /// `(x, y)`: -1, 0 or 1, and `unordered` if either is NaN.
    ThreeWay {
        unordered: i8,
    },
    /// `(x, y, then, otherwise)`
    Select(Condition),
    /// It is never moved or merged, so that it stays between the safepoints where it was put.
    Vector(Vector, Lanes),

    /// Deoptimizes for this reason unless the check passes. Its result is its first input, better known.
    Check(Check, Failure),
    /// `(object)`, not null: its class word.
    ClassOf,
    /// `(array)`, not null.
    ArrayLength,
    /// `(object)`: 1 or 0; 0 for null.
    InstanceOf(TypeTest),
    /// `(class word, class word)`: 1 if the first is a subtype of the second, else 0.
    IsSubtype,

    /// The `java.lang.Thread` of the running thread.
    CurrentThread,

    /// `(address…)`
    Load(Access),
    /// `(address…, value)`, with the card mark for a reference.
    Store(Access),
    /// `(address…, operands…)`: a full fence too.
    Atomic(Atomic, Access),
    /// With `full`, earlier stores complete before later loads; without, it only holds the compiler back.
    Fence {
        full: bool,
    },

    NewInstance(Instance),
    /// `(length)`: throws if that is negative.
    NewArray {
        class: ClassWord,
        element: Storage,
    },
    /// `(class word, length)`: the same, for a class of arrays of references that is not a constant.
    NewArrayOfClass,
    /// Makes, by a runtime call, the exception for a check that has failed.
    NewException(RuntimeCheck),
    /// Calls the runtime unless the class's state is `INITIALIZED`.
    InitializeClass(ClassWord),
    /// `(object)`, not null.
    MonitorEnter,
    /// `(object)`, not null. Leaves with `Failure::RareError` if the thread does not hold the lock.
    MonitorExit,

    /// `(arguments…)`, with the receiver not null.
    Call(Callee),
    /// `(arguments…)`: a function at a known address. A reference is passed as its object's address.
    LeafCall(Leaf),
    /// `(arguments…)`: the same for one of the compiler's kernels, on elements of this kind.
    Kernel(Kernel, Storage),

    /// A safepoint poll. The builder opens each loop header with one, so its state is the loop's.
    Poll,
    /// Does nothing but hold a state, from which passes may make an allocation or a check here.
    Checkpoint,
    /// `(x)`: uses the value, so that it is computed and, if it is an object, reachable until here.
    KeepAlive,
    /// Adds 1 to the `u32` at this distance from the base.
    Count {
        counter: u32,
    },
    /// Counts, and makes `RuntimeCall::Hot` if the count is then above the `u32` at `limit` (unsigned).
    CountToLimit {
        counter: u32,
        limit: u32,
    },
    /// `(object)`, perhaps null: records its class in the `profile::receivers` cell at this distance.
    ProfileReceiver {
        cell: u32,
    },

    // The rest end a block.
    Jump,
    /// `(x, y)`: to the first successor if the condition holds, else to the second.
    Branch(Condition),
    /// `(int)`: see [`super::Switch`].
    Switch(SwitchId),
    /// Directly follows a call that [`super::Graph::is_caught`]. Goes to the first successor if that returned,
    /// and to the second, its landing pad, if it threw. With no such call before it, it is a jump to the first.
    Try,
    /// `()` or `(result)`
    Return,
    /// `(exception)`, not null: `RuntimeCall::Throw`. It never has a landing pad.
    Throw,
    /// Leaves for the interpreter, which executes the state's instruction.
    Deoptimize(Failure),
}

named_enum! {
    /// Each gives its input's type, except that the three counts give an `int`.
    pub enum Unary {
        Negate = "neg",
        Not = "not",
        Abs = "abs",
        Sqrt = "sqrt",
        Floor = "floor",
        Ceil = "ceil",
        Rint = "rint",
        BitCount = "bit_count",
        LeadingZeros = "leading_zeros",
        TrailingZeros = "trailing_zeros",
        ReverseBytes = "reverse_bytes",
    }
}

named_enum! {
    /// As in Java: shifts mask their distance, `MIN / -1` wraps, `min` and `max` mind NaN and -0.0.
    /// An integer divisor is never zero.
    pub enum Binary {
        Add = "add",
        Sub = "sub",
        Mul = "mul",
        Div = "div",
        Rem = "rem",
        And = "and",
        Or = "or",
        Xor = "xor",
        Shl = "shl",
        Shr = "shr",
        Ushr = "ushr",
        RotateRight = "ror",
        Min = "min",
        Max = "max",
        /// The upper half of the signed product.
        MulHigh = "mul_high",
    }
}

impl Binary {
    pub fn is_commutative(self) -> bool {
        use Binary::*;
        matches!(self, Add | Mul | And | Or | Xor | Min | Max | MulHigh)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr | Self::Ushr | Self::RotateRight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// `(object)`
    NotNull,
    /// `(index, length)`: the index is below the length, unsigned.
    Bounds,
    /// `(int or long)`
    NonZero,
    /// `(object)`: it is null or passes the test.
    Cast(TypeTest),
    /// `(object)`, not null: it has exactly this class.
    Class(ClassWord),
    /// `(value, array)`, with the array not null: the value is null or fits the array's component type.
    Store,
    /// `(x, y)`. Its state may be that of the path that it cut off, so nothing else may borrow that.
    Holds(Condition),
}

impl Check {
    /// The reason that it fails for where the builder makes it.
    pub fn usual_failure(self) -> Failure {
        match self {
            Self::NotNull => Failure::Check(RuntimeCheck::Null),
            Self::Bounds => Failure::Check(RuntimeCheck::Bounds),
            Self::NonZero => Failure::Check(RuntimeCheck::Zero),
            Self::Cast(_) => Failure::Check(RuntimeCheck::Cast),
            Self::Store => Failure::Check(RuntimeCheck::Store),
            Self::Class(_) => Failure::ReceiverClass,
            Self::Holds(_) => Failure::Unreached,
        }
    }
}

/// A test for being a subtype of a known class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeTest {
    pub class: ClassWord,
    pub strategy: SubtypeStrategy,
}

/// How to test a class word: see `ClassTable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SubtypeStrategy {
    /// The class has no subtypes, so the words are compared.
    Exact,
    Display {
        offset: u32,
    },
    Hashed {
        key: u32,
    },
}

named_enum! {
    pub enum Atomic {
        /// `(expected, new)`: 1 if it stored, else 0.
        CompareAndSet = "compare_and_set",
        /// `(expected, new)`: the old value.
        CompareAndExchange = "compare_and_exchange",
        /// `(new)`: the old value.
        Exchange = "exchange",
        /// `(increment)`: the old value.
        Add = "fetch_add",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub class: ClassWord,
    /// In bytes, with the header.
    pub size: u32,
    /// The runtime must allocate it, as for a class with a finalizer. Such an allocation is never removed.
    pub is_slow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Callee {
    /// What the call resolved to, before any selection by the receiver's class.
    pub method: MethodWord,
    pub dispatch: Dispatch,
}

impl Callee {
    pub fn direct(method: MethodWord) -> Self {
        Self { method, dispatch: Dispatch::Direct }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dispatch {
    Direct,
    /// The last input is no argument, but the word of the method to call.
    Computed,
    /// `slot` counts method words from the start of the vtable.
    Virtual {
        slot: u32,
    },
    /// `key` is the interface's `supertype_key`. If the receiver's entry there is not for `interface`, or
    /// its slot holds 0, `RuntimeCall::SelectInterfaceMethod` finds the method or throws.
    Interface {
        interface: ClassWord,
        key: u32,
        slot: u32,
    },
}

/// A System V function that neither collects nor throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leaf {
    pub address: u64,
    pub effect: LeafEffect,
}

named_enum! {
    pub enum LeafEffect {
        Pure = "pure",
        WritesArrays = "writes_arrays",
        /// It keeps its place among all accesses to memory.
        Ordered = "ordered",
    }
}

impl Op {
    pub fn is_floating(self) -> bool {
        matches!(self, Self::Constant(_) | Self::State(_) | Self::Removed(_))
    }

    pub fn is_phi(self) -> bool {
        matches!(self, Self::Phi | Self::OpenPhi)
    }

    pub fn is_terminator(self) -> bool {
        use Op::*;
        matches!(self, Jump | Branch(_) | Switch(_) | Try | Return | Throw | Deoptimize(_))
    }

    /// Whether its result is its first input, with more known of it.
    pub fn is_refinement(self) -> bool {
        matches!(self, Self::Refine | Self::Check(..))
    }

    /// Whether it has a frame state.
    pub fn needs_state(self) -> bool {
        use Op::*;
        self.can_throw()
            || matches!(
                self,
                Check(..) | MonitorExit | Poll | Checkpoint | CountToLimit { .. } | Deoptimize(_)
            )
    }

    /// Whether the interpreter could take over from its state just before it, for any reason.
    pub fn can_restart(self) -> bool {
        use Op::*;
        match self {
            Check(check, _) => !matches!(check, self::Check::Holds(_)),
            _ => matches!(
                self,
                Call(_)
                    | NewInstance(_)
                    | NewArray { .. }
                    | NewArrayOfClass
                    | InitializeClass(_)
                    | Poll
                    | Checkpoint
            ),
        }
    }

    pub fn can_throw(self) -> bool {
        use Op::*;
        matches!(
            self,
            Call(_)
                | NewInstance(_)
                | NewArray { .. }
                | NewArrayOfClass
                | NewException(_)
                | InitializeClass(_)
                | MonitorEnter
                | Throw
        )
    }

    /// Whether its result depends on its inputs alone, so that it may be merged with its like, dropped, or
    /// moved to wherever they are available.
    pub fn is_pure(self) -> bool {
        use Op::*;
        match self {
            Unary(_) | Binary(_) | FusedMultiplyAdd | Convert | Bitcast | Narrow(_) => true,
            Compare(_) | ThreeWay { .. } | Select(_) | ClassOf | ArrayLength | InstanceOf(_) | IsSubtype => {
                true
            }
            Load(access) => {
                access.semantics == Semantics::Immutable
                    && matches!(access.place, super::Place::Metadata { .. })
            }
            LeafCall(leaf) => leaf.effect == LeafEffect::Pure,
            Kernel(kernel, elements) => kernel.effects(elements) == Effects::NONE,
            CurrentThread => true,
            _ => false,
        }
    }

    /// Whether it may be dropped when nothing uses its result. A `NewArray` may, if its length is not negative.
    pub fn is_removable(self) -> bool {
        use Op::*;
        match self {
            Constant(_) | State(_) | Removed(_) | InterpreterRegister(_) | Phi | OpenPhi | Refine => true,
            Load(access) => !access.is_ordered(),
            Kernel(kernel, elements) => kernel.effects(elements).writes == Memory::Nothing,
            NewInstance(instance) => !instance.is_slow,
            NewException(_) => true,
            Vector(op, _) => op != super::Vector::Store,
            _ => self.is_pure(),
        }
    }

    /// What it does to memory. Besides, whatever has a state may hand all memory to the interpreter.
    /// A load of an immutable field reads it, since a constructor does store there, but may ignore `Memory::Any`.
    pub fn effects(self) -> Effects {
        use Op::*;
        match self {
            _ if self.is_pure() => Effects::NONE,
            Load(access) | Store(access) if access.is_ordered() => Effects::ALL,
            Vector(op, lanes) => op.effects(lanes),
            Load(access) => Effects { reads: access.memory(), writes: Memory::Nothing },
            Store(access) => Effects { reads: Memory::Nothing, writes: access.memory() },
            Atomic(..) | Fence { .. } | Call(_) | InitializeClass(_) | MonitorEnter | MonitorExit => {
                Effects::ALL
            }
            LeafCall(Leaf { effect: LeafEffect::Ordered, .. }) => Effects::ALL,
            LeafCall(Leaf { effect: LeafEffect::WritesArrays, .. }) => {
                Effects { reads: Memory::AllElements, writes: Memory::AllElements }
            }
            Kernel(kernel, elements) => kernel.effects(elements),
            _ => Effects::NONE,
        }
    }
}

//! What the compiler hands to the runtime: machine code, and the tables that make its frames readable.

use crate::source_map::SourceMap;
use crate::{ClassWord, MethodWord, RuntimeCheck, Storage};

/// An object that the compiler knows: an index into the roots that the runtime holds for one compilation.
/// Within a compilation, equal ids are the same object and different ids are different objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u32);

/// Position-independent code, entered at its first byte, which the runtime aligns to 64.
#[derive(Clone, Debug, Default)]
pub struct MachineCode {
    pub bytes: Vec<u8>,
    /// Bytes from `rsp` to the return address, the same at every site. It is 8 more than a multiple of 16.
    pub frame_size: u32,
    /// In order of `return_offset`.
    pub sites: Vec<Site>,
    /// The offsets of 4-byte immediates that the runtime keeps equal to the reference to an object.
    pub embedded_objects: Vec<(u32, ObjectId)>,
    /// The arena that [`Site::state`] and [`Frame::caller`] index. Sites share what they have in common.
    pub frames: Vec<FrameMap>,
    /// Empty unless it was asked for.
    pub source_map: SourceMap,
}

impl MachineCode {
    /// Every object that the code or its frame states name, some more than once.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        let registers = self.frames.iter().flat_map(|frame| &frame.registers).map(|&(_, value)| value);
        let removed = self.sites.iter().flat_map(|site| &site.removed_objects);
        let fields = removed.flat_map(|object| &object.fields).map(|&(_, _, value)| value);
        let in_states = registers.chain(fields).filter_map(|value| match value {
            StateValue::Object(id) => Some(id),
            _ => None,
        });
        self.embedded_objects.iter().map(|&(_, id)| id).chain(in_states)
    }
}

/// A call at which the runtime may look at the frame.
#[derive(Clone, Debug)]
pub struct Site {
    pub return_offset: u32,
    pub kind: SiteKind,
    pub on_throw: OnThrow,
    /// Bit `n` is set if general register `n` holds a reference. Always 0 at a Java call.
    pub reference_registers: u16,
    /// The offsets from `rsp` of the 4-byte slots that hold references, each listed once.
    pub reference_slots: Box<[u32]>,
    /// The innermost interpreter frame, as an index into [`MachineCode::frames`].
    pub state: u32,
    /// The objects that were never allocated, which [`StateValue::Removed`] indexes.
    pub removed_objects: Box<[RemovedObject]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    /// A Java call. The interpreter would go on after the instruction, with the call's result.
    Invoke,
    /// A runtime call. The interpreter would execute the instruction again.
    Runtime,
    /// A `Deoptimize` call. The interpreter executes the instruction.
    Exit { reason: Failure },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnThrow {
    /// Nothing in this frame, inlined methods included, catches anything here.
    Unwind,
    /// Jump to this offset, with `rsp` as at the call, the exception in `eax`, and other registers lost.
    LandingPad(u32),
    /// There are handlers, but they were not compiled: let the interpreter throw it.
    Deoptimize,
}

/// A speculation that did not hold. The runtime records it against the instruction of the exit's innermost
/// frame, so that the next compilation does not speculate there again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Failure {
    Check(RuntimeCheck),
    /// The receiver or operand was not of a class that the profile had seen.
    ReceiverClass,
    /// The profile had never reached this code.
    Unreached,
    /// The instruction names something that was not yet loaded, linked or initialized.
    Unresolved,
    /// An exception was thrown at this instruction, or passed through it.
    Exception,
    /// A guard that was moved out of a loop or merged with others, and so may fail when they would not.
    HoistedGuard,
    /// An intrinsic met a case that it leaves to the method's own code.
    Intrinsic,
    /// The interpreter must throw an error that compiled code never builds. The code stays valid.
    RareError,
    /// Asked for by a test. The code stays valid.
    Forced,
    /// A loop that was compiled without a safepoint poll was about to make too many trips.
    LongLoop,
}

impl Failure {
    /// Its place in a set of failures.
    pub const fn bit(self) -> u16 {
        1 << match self {
            Self::Check(check) => check as u8,
            Self::ReceiverClass => 5,
            Self::Unreached => 6,
            Self::Unresolved => 7,
            Self::Exception => 8,
            Self::HoistedGuard => 9,
            Self::Intrinsic => 10,
            Self::RareError => 11,
            Self::Forced => 12,
            Self::LongLoop => 13,
        }
    }
}

/// An interpreter frame, as it is just before the instruction at `pc`.
///
/// An invoke or `filled-new-array` and its `move-result` count as one instruction, and `pc` is never that
/// of a `move-result` or `move-exception`. A frame that is calling needs only the registers that are live
/// after the call or in its handlers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameMap {
    /// The frame that this one was inlined into, which is at an invoke.
    pub caller: Option<u32>,
    pub method: MethodWord,
    /// In code units.
    pub pc: u32,
    /// The live DEX registers. A wide value is listed under the first of its pair.
    pub registers: Box<[(u16, StateValue)]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StateValue {
    /// An `int` or a `float`.
    Narrow(Location),
    /// A `long` or a `double`.
    Wide(Location),
    /// Its location is in the site's stack map too, unless it is the constant 0.
    Reference(Location),
    Object(ObjectId),
    Removed(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    General(u8),
    Sse(u8),
    /// Bytes from `rsp`.
    Stack(u32),
    Constant(u64),
}

/// An object for deoptimization to allocate. Removed objects may refer to one another, in cycles too.
#[derive(Clone, Debug, PartialEq)]
pub struct RemovedObject {
    pub class: ClassWord,
    /// For an array, its length.
    pub length: Option<u32>,
    /// By byte offset. What is not listed is zero.
    pub fields: Box<[(u32, Storage, StateValue)]>,
    /// How many times the thread holds its lock.
    pub lock_count: u32,
    /// A box from `valueOf`: it is rebuilt by calling that, so that small values keep their identity.
    pub is_cached_box: bool,
}

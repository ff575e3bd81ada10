//! The form in which the interpreter keeps a method. What the fields mean is the interpreter's business;
//! the stack walker needs only to get from an instruction back to its place in the DEX code.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, AtomicU32};

/// Linking an instruction rewrites it while others may run it: first `x` and `y`, then `op`.
#[derive(Debug, Default)]
#[repr(C)]
pub struct DecodedInstruction {
    pub op: AtomicU16,
    pub a: u16,
    pub b: u16,
    pub c: u16,
    pub x: AtomicU32,
    pub y: AtomicU32,
}

/// Only a raw pointer leads in, since whoever writes an instruction decides what the interpreter does unchecked.
#[derive(Debug)]
pub struct Instructions(Box<[DecodedInstruction]>);

impl Instructions {
    #[inline(always)]
    pub fn as_ptr(&self) -> *const DecodedInstruction {
        self.0.as_ptr()
    }
}

impl From<Vec<DecodedInstruction>> for Instructions {
    fn from(all: Vec<DecodedInstruction>) -> Self {
        Self(all.into())
    }
}

#[derive(Debug)]
pub struct DecodedCode {
    pub instructions: Instructions,
    /// The DEX pc of each instruction, in ascending order. The interpreter may add instructions of its own at
    /// the end, at which no frame ever stops.
    pub pcs: Box<[u32]>,
    /// The bytes that a frame takes, and the register of its first argument.
    pub frame_size: u32,
    pub first_argument: u32,
    /// The metadata offset of the method's profile, and the bytes of its cells.
    pub profile: u32,
    pub cells_size: u32,
    /// The metadata offsets of the profile's cells that name classes.
    pub receiver_cells: Box<[u32]>,
    /// For each instruction, the speculations that have failed there; made when the first does.
    pub failures: OnceLock<Box<[AtomicU16]>>,
}

impl DecodedCode {
    pub fn pc_of(&self, instruction: *const DecodedInstruction) -> u32 {
        self.try_pc_of(instruction).expect("the instruction is one of the method's")
    }

    pub(super) fn try_pc_of(&self, instruction: *const DecodedInstruction) -> Option<u32> {
        let distance = instruction.addr().wrapping_sub(self.instructions.as_ptr().addr());
        self.pcs.get(distance / size_of::<DecodedInstruction>()).copied()
    }

    pub fn at_pc(&self, pc: u32) -> Option<*const DecodedInstruction> {
        self.pcs.binary_search(&pc).ok().map(|index| &raw const self.instructions.0[index])
    }
}

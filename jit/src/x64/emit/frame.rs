//! The frame: stack arguments for callees at the bottom, then the spill area, then the return address.

use dalvik_abi::thread::{UNCHECKED_FRAME_SIZE, offsets};
use dynasmrt::dynasm;

use super::Emitter;
use super::source_map::Stack;
use crate::regalloc::{Allocation, Location};
use crate::x64::asm::{Alu, Cc, Gpr, Mem, RSP, Width};
use crate::x64::lower::Lowered;

/// A method that has no loop and calls no Java code may push this much with no check, out of the runtime's reserve.
const SMALL_FRAME: u32 = 256;
/// It holds no argument.
const FREE_AT_ENTRY: Gpr = Gpr(10);

/// 0 for a method that needs no frame.
pub fn size(lowered: &Lowered, allocation: &Allocation) -> u32 {
    let contents = lowered.needs.outgoing_size + allocation.spill_size();
    if contents == 0 && !lowered.needs.aligned_stack { 0 } else { (contents + 8).next_multiple_of(16) - 8 }
}

impl Emitter<'_> {
    pub(super) fn prologue(&mut self) {
        self.map_to_method(Stack::AtReturnAddress);
        if self.graph.loop_entry.is_none()
            && (self.lowered.needs.stack_check || self.frame_size > SMALL_FRAME)
        {
            let mut lowest = RSP;
            if self.frame_size > UNCHECKED_FRAME_SIZE {
                lowest = FREE_AT_ENTRY;
                self.asm.lea(Width::Qword, lowest, Mem::at(RSP, -(self.frame_size as i32)));
            }
            let interpret = self.cold(|e| {
                e.map_to_method(Stack::AtReturnAddress);
                e.asm.jump_indirect(Mem::thread(offsets::INTERPRETER_STUB));
            });
            self.asm.cmp(Width::Qword, lowest, Mem::thread(offsets::STACK_LIMIT));
            self.asm.jump_if(Cc::BELOW, interpret);
        }
        if self.frame_size > 0 {
            self.asm.alu(Alu::Sub, Width::Qword, RSP, self.frame_size as i32);
        }
    }

    pub fn epilogue(&mut self) {
        self.leave_wide_vectors();
        if self.frame_size > 0 {
            self.asm.alu(Alu::Add, Width::Qword, RSP, self.frame_size as i32);
        }
        self.map_to_method(Stack::AtReturnAddress);
        dynasm!(self.asm.draft; .arch x64; ret);
    }

    /// SSE code elsewhere runs slowly while the upper halves of the registers are in use.
    pub fn leave_wide_vectors(&mut self) {
        if self.lowered.needs.wide_vectors {
            dynasm!(self.asm.draft; .arch x64; vzeroupper);
        }
    }

    /// Bytes from `rsp` to a location on the stack.
    pub(super) fn stack_offset(&self, location: Location) -> u32 {
        match location {
            Location::Spill(offset) => self.lowered.needs.outgoing_size + offset,
            Location::Argument(offset) => self.frame_size + 8 + offset,
            Location::Register(_) | Location::Constant(_) => unreachable!("{location:?} is not on the stack"),
        }
    }
}

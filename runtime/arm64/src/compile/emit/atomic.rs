//! Atomics of up to 64 bits. A locked instruction of the host's is a full barrier, so it serves for every ordering.

use std::mem::offset_of;

use super::{Emitter, field};
use crate::Registers;
use crate::compile::asm::{RAX, RCX, RDX, Rm, cc};
use crate::compile::x86::{Alu, CMPXCHG, LOCK, MOVZX, SET, Unary, XADD, XCHG};
use crate::insn::{Atomic, AtomicOp};
use crate::interpret::Monitor;
use crate::registers::Reg;

fn monitor(member: usize) -> Rm {
    field(offset_of!(Registers, monitor) + member)
}

impl Emitter<'_> {
    pub(super) fn atomic(&mut self, atomic: &Atomic) -> Option<()> {
        let Atomic { op, size, pair, n, old: [old, _], operand: [operand, _] } = *atomic;
        if pair || matches!(op, AtomicOp::Max { .. } | AtomicOp::Min { .. }) {
            return None;
        }
        let place = self.check_aligned(n, size, !matches!(op, AtomicOp::LoadExclusive)).at(0);
        let size = usize::from(size);
        match op {
            AtomicOp::LoadExclusive => {
                self.asm.op(MOVZX[size], RAX, place);
                self.asm.store(monitor(offset_of!(Monitor, address)), RDX);
                self.asm.store(monitor(offset_of!(Monitor, value)), RAX);
                self.asm.store_immediate(monitor(offset_of!(Monitor, bytes)), 1 << size);
            }
            AtomicOp::StoreExclusive { status } => {
                self.store_exclusive(size, place, operand);
                self.write(status, RAX);
                return Some(());
            }
            AtomicOp::CompareAndSwap { expected: [expected, _] } => {
                self.asm.load(true, RAX, self.place(expected));
                self.compare_exchange(size, place, operand);
            }
            AtomicOp::Swap | AtomicOp::Add => {
                self.asm.load(true, RAX, self.place(operand));
                self.asm.raw(LOCK);
                self.asm.op(if matches!(op, AtomicOp::Add) { XADD } else { XCHG }[size], RAX, place);
            }
            _ => self.update_bits(op, size, place, operand),
        }
        self.asm.op(MOVZX[size], RAX, Rm::Reg(RAX));
        self.write(old, RAX);
        Some(())
    }

    fn compare_exchange(&mut self, size: usize, place: Rm, new: Reg) {
        let new = self.read(new, RCX);
        self.asm.raw(LOCK);
        self.asm.op(CMPXCHG[size], new, place);
    }

    /// Leaves the status in `rax`.
    fn store_exclusive(&mut self, size: usize, place: Rm, value: Reg) {
        let (decided, bytes) = (self.asm.label(), monitor(offset_of!(Monitor, bytes)));
        self.asm.alu(Alu::Cmp, true, RDX, monitor(offset_of!(Monitor, address)));
        self.asm.jump_if(cc::NOT_ZERO, decided);
        self.asm.alu_immediate(Alu::Cmp, true, bytes, 1 << size);
        self.asm.jump_if(cc::NOT_ZERO, decided);
        self.asm.load(true, RAX, monitor(offset_of!(Monitor, value)));
        self.compare_exchange(size, place, value);
        self.asm.bind(decided);
        self.asm.store_immediate(bytes, 0);
        self.asm.constant(RAX, 0);
        self.asm.op(SET.plus(cc::NOT_ZERO), 0, Rm::Reg(RAX));
    }

    /// Clears, flips or sets bits, and leaves the old value in `rax`.
    fn update_bits(&mut self, op: AtomicOp, size: usize, place: Rm, bits: Reg) {
        let retry = self.asm.label();
        self.asm.op(MOVZX[size], RAX, place);
        self.asm.bind(retry);
        self.asm.load(true, RCX, self.place(bits));
        let op = match op {
            AtomicOp::Set => Alu::Or,
            AtomicOp::Xor => Alu::Xor,
            _ => {
                self.asm.unary(Unary::Not, true, Rm::Reg(RCX));
                Alu::And
            }
        };
        self.asm.alu(op, true, RCX, Rm::Reg(RAX));
        self.asm.raw(LOCK);
        self.asm.op(CMPXCHG[size], RCX, place);
        self.asm.jump_if(cc::NOT_ZERO, retry);
    }
}

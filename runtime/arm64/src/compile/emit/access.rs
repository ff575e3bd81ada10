//! The checks that keep compiled code inside the guest's memory.
//!
//! An address is checked against the size of the space, and then against its page's byte. One check covers all that
//! the rest of the block reaches from the same base. If it fails, the interpreter takes over: so it need not say which
//! access faults, or even be sure that one does, as when the address has a tag.

use super::{Emitter, GUEST_BASE};
use crate::compile::asm::{Gpr, RAX, RDX, Rm, cc};
use crate::compile::x86::{Alu, LEA, Rotation};
use crate::insn::{Address, Indexing, Insn, Operand};
use crate::memory::page;
use crate::registers::Reg;
use crate::{Access, PAGE_SIZE};

/// The most that one check covers. It must not exceed a page.
const MAX_WINDOW: i32 = 1024;

/// Offsets from a base register's present value.
#[derive(Clone, Copy)]
pub struct Window {
    start: i32,
    end: i32,
    writable: bool,
}

impl Window {
    fn covers(self, other: Window) -> bool {
        self.start <= other.start && other.end <= self.end && self.writable >= other.writable
    }

    fn shifted(self, distance: i32) -> Window {
        Window { start: self.start + distance, end: self.end + distance, ..self }
    }

    fn joined(self, other: Window) -> Option<Window> {
        let (start, end) = (self.start.min(other.start), self.end.max(other.end));
        (end - start <= MAX_WINDOW).then_some(Window {
            start,
            end,
            writable: self.writable || other.writable,
        })
    }
}

/// Bytes that have been checked, at an offset from the value of a host register.
#[derive(Clone, Copy)]
pub struct Checked {
    base: Gpr,
    offset: i32,
}

impl Checked {
    pub fn at(self, offset: u8) -> Rm {
        Rm::Indexed(GUEST_BASE, self.base, 0, self.offset + i32::from(offset))
    }
}

/// What an instruction reaches, as an address, a number of bytes and whether it writes them.
fn reach(insn: &Insn) -> Option<(Address, i32, bool)> {
    match insn {
        Insn::Transfer(transfer) => Some((transfer.address, transfer.bytes() as i32, !transfer.is_load())),
        Insn::Structure(structure) => Some((structure.address, structure.bytes() as i32, !structure.load)),
        _ => None,
    }
}

/// The same, if it is at a known distance from `base`.
fn window(insn: &Insn, base: Reg) -> Option<Window> {
    let (address, bytes, writable) =
        reach(insn).filter(|(address, ..)| address.base == base && base != Reg::ZERO)?;
    let start = match (address.indexing, address.offset) {
        (Indexing::After, _) => 0,
        (_, Operand::Value(offset)) => offset as i32,
        _ => return None,
    };
    Some(Window { start, end: start + bytes, writable })
}

/// By how much the base is changed, if that is known.
fn step(address: &Address) -> Option<i32> {
    match (address.indexing, address.offset) {
        (Indexing::Before | Indexing::After, Operand::Value(offset)) => Some(offset as i32),
        _ => None,
    }
}

impl Emitter<'_> {
    /// Checks what the present instruction reaches. With `loads_base`, the result outlasts a change to the base.
    pub(super) fn check_access(&mut self, loads_base: bool) -> Checked {
        let insn = &self.rest[0];
        let (address, bytes, writable) = reach(insn).expect("the instruction reaches memory");
        let Some(wanted) = window(insn, address.base) else {
            self.clobber_flags();
            self.add_into_rdx(address.base, address.offset);
            self.check(RDX, Window { start: 0, end: bytes, writable });
            return Checked { base: RDX, offset: 0 };
        };
        let mut base = self.read(address.base, RDX);
        if !self.checked[usize::from(address.base.0)].is_some_and(|known| known.covers(wanted)) {
            let window = self.look_ahead(address.base, wanted);
            self.clobber_flags();
            self.check(base, window);
            self.checked[usize::from(address.base.0)] = Some(window);
        }
        if loads_base {
            self.asm.load(true, RDX, Rm::Reg(base));
            base = RDX;
        }
        Checked { base, offset: wanted.start }
    }

    /// Checks an atomic access, whose address it leaves in `rdx`.
    pub(super) fn check_aligned(&mut self, base: Reg, size: u8, writable: bool) -> Checked {
        self.clobber_flags();
        self.asm.load(true, RDX, self.place(base));
        self.asm.test_byte(Rm::Reg(RDX), (1 << size) - 1);
        let misaligned = self.way_to_give_up();
        self.asm.jump_if(cc::NOT_ZERO, misaligned);
        self.check(RDX, Window { start: 0, end: 1 << size, writable });
        Checked { base: RDX, offset: 0 }
    }

    pub(super) fn write_back(&mut self, address: &Address, checked: Checked) {
        if let Some(step) = step(address) {
            let (known, result) = (self.checked[usize::from(address.base.0)], self.target(address.base));
            self.asm.op(LEA.wide(true), result, Rm::Based(checked.base, step));
            self.write(address.base, result);
            self.checked[usize::from(address.base.0)] = known.map(|window| window.shifted(-step));
        } else if address.indexing == Indexing::After {
            self.add_into_rdx(address.base, address.offset);
            self.write(address.base, RDX);
        }
    }

    /// Widens `wanted` to what the following instructions reach, while `base` changes only by known steps.
    fn look_ahead(&self, base: Reg, mut wanted: Window) -> Window {
        let mut moved = 0;
        for insn in self.rest {
            if let Some(next) = window(insn, base) {
                wanted = wanted.joined(next.shifted(moved)).unwrap_or(wanted);
            }
            let mut writes = 0;
            insn.registers(|reg, written| writes += u8::from(written && reg == base));
            match reach(insn)
                .filter(|(address, ..)| address.base == base)
                .and_then(|(address, ..)| step(&address))
            {
                Some(step) if writes == 1 => moved += step,
                _ if writes > 0 => break,
                _ => {}
            }
        }
        wanted
    }

    fn check(&mut self, base: Gpr, window: Window) {
        let raw = &self.cache.memory().raw;
        let (pages, bits) = (raw.pages().len() as i32, Rm::Indexed(GUEST_BASE, RAX, 0, raw.pages_offset()));
        let (first, give_up, passed) =
            (Rm::Based(base, window.start), self.way_to_give_up(), self.asm.label());
        // The last page of a mapping serves too, if the window ends within it.
        let last_page = self.defer(move |Emitter { asm, .. }| {
            asm.test_byte(bits, Access::of(!window.writable).needs());
            asm.jump_if(cc::ZERO, give_up);
            asm.op(LEA, RAX, first);
            asm.alu_immediate(Alu::And, false, Rm::Reg(RAX), PAGE_SIZE as i32 - 1);
            asm.alu_immediate(Alu::Cmp, false, Rm::Reg(RAX), PAGE_SIZE as i32 - (window.end - window.start));
            asm.jump_if(cc::NOT_ABOVE, passed);
            asm.jump(give_up);
        });
        self.asm.op(LEA.wide(true), RAX, first);
        self.asm.shift(Rotation::Shr, true, RAX, PAGE_SIZE.ilog2() as u8);
        self.asm.alu_immediate(Alu::Cmp, true, Rm::Reg(RAX), pages);
        self.asm.jump_if(cc::NOT_BELOW, give_up);
        self.asm.test_byte(bits, if window.writable { page::WRITE_ONWARD } else { page::READ_ONWARD });
        self.asm.jump_if(cc::ZERO, last_page);
        self.asm.bind(passed);
    }
}

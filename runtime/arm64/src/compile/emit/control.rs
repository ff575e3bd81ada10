//! Branches, and the ways into and out of compiled code. A region is entered with the usual residents, and with the
//! flags saved. The way out takes the guest's next address in `rax`.

use std::mem::offset_of;

use super::{BIAS, Emitter, FRAME_EPOCH, FRAME_MEMORY, GUEST_BASE, HOMES, exchange, field, spill_slot};
use crate::Registers;
use crate::compile::asm::{Assembler, Gpr, Label, RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP, Rm, cc};
use crate::compile::cache::{Exit, LOOKUP_MASK, interpret_one};
use crate::compile::region::{Edge, Node, Residents, USUAL_RESIDENTS};
use crate::compile::x86::{Alu, LEA, POP, PUSH, RET, TEST};
use crate::insn::{Branch, Insn, Test};
use crate::registers::Reg;

const CALLEE_SAVED: [Gpr; 6] = [RBX, RBP, 12, 13, 14, 15];

#[derive(Clone, Copy)]
pub struct Trampolines {
    pub enter: usize,
    pub leave: usize,
    give_up: usize,
}

pub fn trampolines(origin: usize) -> (Vec<u8>, Trampolines) {
    let mut asm = Assembler::new(origin);
    // After the saved registers comes the frame: a spare word, the memory and the epoch.
    CALLEE_SAVED.into_iter().chain([RAX, RCX, 8]).for_each(|reg| asm.short(PUSH, reg));
    asm.op(LEA.wide(true), RBP, Rm::Based(RDI, BIAS));
    asm.load(true, GUEST_BASE, Rm::Reg(RSI));
    reload(&mut asm, &USUAL_RESIDENTS);
    asm.jump_to(Rm::Reg(RDX));

    let [leave, give_up] = [Exit::Jumped, Exit::GaveUp].map(|exit| {
        let address = asm.address();
        asm.store(field(offset_of!(Registers, pc)), RAX);
        spill(&mut asm, &USUAL_RESIDENTS);
        asm.constant(RAX, exit as u64);
        asm.alu_immediate(Alu::Add, true, Rm::Reg(RSP), 24);
        CALLEE_SAVED.into_iter().rev().for_each(|reg| asm.short(POP, reg));
        asm.raw(RET);
        address
    });
    (asm.finish(), Trampolines { enter: origin, leave, give_up })
}

fn spill(asm: &mut Assembler, residents: &Residents) {
    residents.iter().zip(HOMES).for_each(|(&reg, home)| asm.store(spill_slot(reg), home));
}

fn reload(asm: &mut Assembler, residents: &Residents) {
    residents.iter().zip(HOMES).for_each(|(&reg, home)| asm.load(true, home, spill_slot(reg)));
}

impl Emitter<'_> {
    /// `following` is the block whose code comes next.
    pub(super) fn branch(&mut self, branch: &Branch, node: &Node, following: Option<u64>) {
        match (*branch, node.taken, node.next) {
            (Branch::Direct { link, .. }, Some(taken), _) => {
                if link {
                    self.set_constant(Reg::LINK, self.pc + 4);
                }
                self.follow(taken, following);
            }
            (Branch::If { test, .. }, Some(taken), Some(next)) => {
                let holds = self.test(test);
                if following == Some(taken.target) {
                    self.fork(holds ^ 1, next, taken, following);
                } else {
                    self.fork(holds, taken, next, following);
                }
            }
            (Branch::Indirect { n, link }, ..) => self.indirect(n, link),
            _ => {
                self.clobber_flags();
                let way = self.way_to_give_up();
                self.asm.jump(way);
            }
        }
    }

    fn test(&mut self, test: Test) -> u8 {
        let (n, mask, set) = match test {
            Test::Flags(condition) => return self.condition(condition),
            Test::Bits { n, mask, set } => (self.place(n), mask, set),
        };
        self.clobber_flags();
        let wide = mask > u32::MAX.into();
        let mut is_set = cc::NOT_ZERO;
        match n {
            _ if mask.is_power_of_two() && wide => {
                self.asm.bit_test(n, mask.ilog2() as u8);
                is_set = cc::BELOW;
            }
            _ if mask.is_power_of_two() => self.asm.test_immediate(false, n, mask as i32),
            Rm::Reg(home) => self.asm.op(TEST.wide(wide), home, n),
            _ => self.asm.alu_immediate(Alu::Cmp, wide, n, 0),
        }
        is_set ^ u8::from(!set)
    }

    /// The flags are saved only on a path that needs them, and after the jump, which then fuses with its comparison.
    fn fork(&mut self, holds: u8, taken: Edge, other: Edge, following: Option<u64>) {
        let (flags, must_save) = (self.flags, taken.needs_flags && self.flags.is_unsaved());
        let label = match self.direct_label(taken.target) {
            Some(label) if !must_save => label,
            _ => self.defer(move |emitter| {
                emitter.flags = flags;
                emitter.follow(taken, None);
            }),
        };
        self.asm.jump_if(holds, label);
        self.follow(other, following);
    }

    pub(super) fn follow(&mut self, edge: Edge, following: Option<u64>) {
        if edge.needs_flags {
            self.save_flags();
        }
        self.go_to(edge.target, following);
    }

    pub(super) fn go_to(&mut self, target: u64, following: Option<u64>) {
        if following == Some(target) {
            return;
        }
        if let Some(label) = self.direct_label(target) {
            return self.asm.jump(label);
        }
        self.restore_residents();
        if let Some(code) = self.cache.code_for(target) {
            return self.jump_out(code);
        }
        self.asm.constant(RAX, target);
        let slot = self.asm.label_at(self.cache.slot_for(target));
        self.asm.jump_to(Rm::At(slot));
    }

    /// The code for `target`, if a bare jump can go there.
    fn direct_label(&mut self, target: u64) -> Option<Label> {
        match self.region.index_of(target) {
            Some(index) => Some(self.labels[index]),
            None if self.region.residents == USUAL_RESIDENTS => {
                Some(self.asm.label_at(self.cache.code_for(target)?))
            }
            None => None,
        }
    }

    fn indirect(&mut self, n: Reg, link: bool) {
        self.clobber_flags();
        if link {
            self.asm.load(true, RCX, self.place(n));
            self.set_constant(Reg::LINK, self.pc + 4);
        }
        self.asm.load(true, RAX, if link { Rm::Reg(RCX) } else { self.place(n) });
        self.restore_residents();
        let [table, leave] =
            [self.cache.lookup_table(), self.cache.trampolines().leave].map(|at| self.asm.label_at(at));
        self.asm.load(false, RCX, Rm::Reg(RAX));
        self.asm.alu_immediate(Alu::And, false, Rm::Reg(RCX), LOOKUP_MASK as i32);
        self.asm.op(LEA.wide(true), RDX, Rm::At(table));
        self.asm.alu(Alu::Cmp, true, RAX, Rm::Indexed(RDX, RCX, 2, 0));
        self.asm.jump_if(cc::NOT_ZERO, leave);
        self.asm.jump_to(Rm::Indexed(RDX, RCX, 2, 8));
    }

    pub(super) fn poll(&mut self) {
        self.asm.load(false, RAX, Rm::Based(GUEST_BASE, self.cache.memory().raw.epoch_offset()));
        self.asm.alu(Alu::Cmp, false, RAX, Rm::Based(RSP, FRAME_EPOCH));
        let way = self.way_to_give_up();
        self.asm.jump_if(cc::NOT_ZERO, way);
    }

    /// Code that leaves the present instruction, and the rest of its block, to the interpreter.
    pub(super) fn way_to_give_up(&mut self) -> Label {
        let shared = self.give_up.unwrap_or_else(|| {
            self.defer(|emitter| {
                emitter.restore_residents();
                emitter.jump_out(emitter.cache.trampolines().give_up);
            })
        });
        self.give_up = Some(shared);
        let pc = self.pc;
        self.defer(move |emitter| {
            emitter.asm.constant(RAX, pc);
            emitter.asm.jump(shared);
        })
    }

    /// Leaves in `al` whether it ran without a fault.
    pub(super) fn call_interpreter(&mut self, insn: &Insn) {
        let routine = self.interpreter.unwrap_or_else(|| {
            self.defer(|Emitter { asm, region, .. }| {
                spill(asm, &region.residents);
                asm.op(LEA.wide(true), RDI, field(0));
                asm.load(true, RSI, Rm::Based(RSP, FRAME_MEMORY + 8));
                asm.constant(RAX, interpret_one as *const () as u64);
                // This aligns the stack.
                asm.short(PUSH, RAX);
                asm.call_to(Rm::Reg(RAX));
                asm.short(POP, RCX);
                reload(asm, &region.residents);
                asm.raw(RET);
            })
        });
        self.interpreter = Some(routine);
        self.asm.constant(RDX, std::ptr::from_ref(insn).expose_provenance() as u64);
        self.asm.call(routine);
    }

    fn restore_residents(&mut self) {
        exchange(&mut self.asm, &self.region.residents, &USUAL_RESIDENTS);
    }

    fn jump_out(&mut self, address: usize) {
        let label = self.asm.label_at(address);
        self.asm.jump(label);
    }
}

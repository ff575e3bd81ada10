//! Machine code for a region, in one pass over its instructions.
//!
//! | Host register | Holds |
//! | --- | --- |
//! | `rbp` | the address of the [`Registers`], plus [`BIAS`] |
//! | `r15` | the address of the guest's address 0 |
//! | `rax`, `rcx`, `rdx`, and the vectors | nothing, between instructions |
//! | the other ten | the region's [`Residents`] |

mod access;
mod atomic;
mod control;
mod data;
mod flags;
mod float;
mod lanes;
mod transfer;
mod vector;

use std::mem::offset_of;

use super::asm::{Assembler, Gpr, Label, RAX, RBP, RBX, RDI, RSI, RSP, Rm, cc};
use super::cache::Cache;
use super::region::{Node, Region, Residents, USUAL_RESIDENTS};
use crate::Registers;
use crate::insn::{Insn, System, SystemRegister};
use crate::registers::Reg;

pub use control::{Trampolines, trampolines};

/// With this, a byte of displacement reaches every general register.
const BIAS: i32 = 128;
const GUEST_BASE: Gpr = 15;
const HOMES: [Gpr; 10] = [RBX, RSI, RDI, 8, 9, 10, 11, 12, 13, 14];

const FRAME_EPOCH: i32 = 0;
const FRAME_MEMORY: i32 = 8;
const FRAME_SPARE: Rm = Rm::Based(RSP, 16);

fn field(offset: usize) -> Rm {
    Rm::Based(RBP, offset as i32 - BIAS)
}

/// Where a register is while it is not resident.
fn spill_slot(reg: Reg) -> Rm {
    field(offset_of!(Registers, general) + 8 * usize::from(reg.0))
}

type Deferred<'a> = Box<dyn FnOnce(&mut Emitter<'a>) + 'a>;

struct Emitter<'a> {
    asm: Assembler,
    cache: &'a mut Cache,
    region: &'a Region,
    /// One for each node.
    labels: Vec<Label>,
    /// What is seldom run, and goes after the rest.
    deferred: Vec<(Label, Deferred<'a>)>,
    constants: Vec<(u128, Label)>,
    /// The region's routines for calling the interpreter and for giving up, if anything uses them.
    interpreter: Option<Label>,
    give_up: Option<Label>,
    pc: u64,
    /// The present instruction, and the rest of its block.
    rest: &'a [Insn],
    flags: flags::State,
    checked: [Option<access::Window>; Reg::COUNT],
}

pub fn region(region: &Region, cache: &mut Cache, origin: usize) -> Vec<u8> {
    let mut asm = Assembler::new(origin);
    let labels = region.nodes.iter().map(|_| asm.label()).collect();
    let mut emitter = Emitter {
        asm,
        cache,
        region,
        labels,
        deferred: Vec::new(),
        constants: Vec::new(),
        interpreter: None,
        give_up: None,
        pc: region.entry,
        rest: &[],
        flags: flags::State::default(),
        checked: [None; Reg::COUNT],
    };
    exchange(&mut emitter.asm, &USUAL_RESIDENTS, &region.residents);
    emitter.go_to(region.entry, Some(region.nodes[0].pc));
    for (index, node) in region.nodes.iter().enumerate() {
        emitter.asm.bind(emitter.labels[index]);
        emitter.node(node, region.nodes.get(index + 1).map(|following| following.pc));
    }
    emitter.finish()
}

/// Leaves the flags and the scratch registers alone.
fn exchange(asm: &mut Assembler, leaving: &Residents, coming: &Residents) {
    let changes = || (0..HOMES.len()).filter(|&home| leaving[home] != coming[home]);
    changes().for_each(|home| asm.store(spill_slot(leaving[home]), HOMES[home]));
    changes().for_each(|home| asm.load(true, HOMES[home], spill_slot(coming[home])));
}

impl<'a> Emitter<'a> {
    fn node(&mut self, node: &'a Node, following: Option<u64>) {
        let mut needed = vec![node.needs_flags_at_end(); node.insns.len() + 1];
        for (index, insn) in node.insns.iter().enumerate().rev() {
            needed[index] = insn.needs_flags(needed[index + 1]);
        }
        (self.pc, self.flags, self.checked) = (node.pc, flags::State::default(), [None; Reg::COUNT]);
        if node.polls {
            self.poll();
        }
        for (index, insn) in node.insns.iter().enumerate() {
            self.rest = &node.insns[index..];
            (self.flags.needed, self.flags.needed_after) = (needed[index], needed[index + 1]);
            if let Insn::Branch(branch) = insn {
                return self.branch(branch, node, following);
            }
            if self.natively(insn).is_none() {
                self.interpret();
            }
            self.pc += 4;
        }
        self.follow(node.next.expect("a block with no branch falls through"), following);
    }

    /// Whatever declines with `None` has changed only scratch registers.
    fn natively(&mut self, insn: &Insn) -> Option<()> {
        match *insn {
            Insn::Nop => {}
            Insn::Transfer(ref transfer) => self.transfer(transfer),
            Insn::Structure(ref structure) => self.structure(structure),
            Insn::Atomic(ref atomic) => return self.atomic(atomic),
            Insn::System(System::Read(SystemRegister::ThreadPointer, d)) => {
                self.copy(true, d, field(offset_of!(Registers, tpidr)));
            }
            Insn::System(System::Fence) => self.fence(),
            Insn::System(_) => return None,
            Insn::Simd(ref simd) => return self.simd(simd),
            _ => return self.data(insn),
        }
        Some(())
    }

    fn fence(&mut self) {
        self.clobber_flags();
        self.asm.fence(FRAME_SPARE);
    }

    /// Has the interpreter run the present instruction.
    fn interpret(&mut self) {
        let insn = &self.rest[0];
        self.clobber_flags();
        self.call_interpreter(insn);
        if !matches!(insn, Insn::Simd(_)) {
            self.asm.test_byte(Rm::Reg(RAX), 1);
            let fault = self.way_to_give_up();
            self.asm.jump_if(cc::ZERO, fault);
        }
        self.checked = [None; Reg::COUNT];
    }

    fn defer(&mut self, emit: impl FnOnce(&mut Emitter<'a>) + 'a) -> Label {
        let label = self.asm.label();
        self.deferred.push((label, Box::new(emit)));
        label
    }

    fn finish(mut self) -> Vec<u8> {
        while !self.deferred.is_empty() {
            for (label, emit) in std::mem::take(&mut self.deferred) {
                self.asm.bind(label);
                emit(&mut self);
            }
        }
        self.asm.align(16);
        for (value, label) in self.constants {
            self.asm.bind(label);
            self.asm.raw(&value.to_le_bytes());
        }
        self.asm.finish()
    }

    fn place(&self, reg: Reg) -> Rm {
        match self.region.residents.iter().position(|&resident| resident == reg) {
            Some(home) => Rm::Reg(HOMES[home]),
            None => spill_slot(reg),
        }
    }

    /// A host register that holds `reg`, and that must not be changed unless it is `scratch`.
    fn read(&mut self, reg: Reg, scratch: Gpr) -> Gpr {
        match self.place(reg) {
            Rm::Reg(home) => home,
            slot => {
                self.asm.load(true, scratch, slot);
                scratch
            }
        }
    }

    /// Where to compute the next value of `d`, which must then be given to [`Self::write`].
    fn target(&self, d: Reg) -> Gpr {
        if let Rm::Reg(home) = self.place(d) { home } else { RAX }
    }

    /// Every change to a general register ends here, so no check of its old value outlives that.
    fn write(&mut self, d: Reg, value: Gpr) {
        self.checked[usize::from(d.0)] = None;
        if d != Reg::DISCARD && self.place(d) != Rm::Reg(value) {
            self.asm.store(self.place(d), value);
        }
    }

    fn copy(&mut self, wide: bool, d: Reg, from: Rm) {
        match from {
            Rm::Reg(value) if wide => self.write(d, value),
            _ => {
                self.asm.load(wide, self.target(d), from);
                self.write(d, self.target(d));
            }
        }
    }

    fn set_constant(&mut self, d: Reg, value: u64) {
        self.asm.constant(self.target(d), value);
        self.write(d, self.target(d));
    }
}

//! The guest's flags stay in the host's until something is about to change those, and are saved then only if a later
//! instruction may read them. All of this uses `rax`, so it comes first in an instruction's code.

use std::mem::offset_of;

use super::{Emitter, field};
use crate::Registers;
use crate::compile::asm::{RAX, Rm, cc};
use crate::compile::x86::{CMC, LAHF, MOVZX, SAHF, SET, STORE};
use crate::insn::Condition;

/// What the host's carry flag means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carry {
    Same,
    /// As after a subtraction, and as when saved.
    Inverted,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    /// Whether the flags before the present instruction may be read, and those after it.
    pub needed: bool,
    pub needed_after: bool,
    in_host: Option<Carry>,
    saved: bool,
}

impl State {
    pub fn is_unsaved(&self) -> bool {
        self.in_host.is_some() && !self.saved
    }
}

pub fn saved_flags() -> Rm {
    field(offset_of!(Registers, flags))
}

impl Emitter<'_> {
    /// Comes before code that changes the host's flags.
    pub(super) fn clobber_flags(&mut self) {
        if self.flags.needed {
            self.save_flags();
        }
        self.lose_flags();
    }

    /// Notes that the host's flags are no longer the guest's.
    pub(super) fn lose_flags(&mut self) {
        self.flags.in_host = None;
    }

    /// Notes that the host's flags are the guest's new ones.
    pub(super) fn define_flags(&mut self, carry: Carry) {
        (self.flags.in_host, self.flags.saved) = (Some(carry), false);
    }

    pub(super) fn save_flags(&mut self) {
        if self.flags.is_unsaved() {
            self.flags_to_ax();
            self.asm.op(STORE[1], RAX, saved_flags());
            self.flags.saved = true;
        }
    }

    pub(super) fn flags_to_ax(&mut self) {
        self.flags_in_host(Some(Carry::Inverted));
        self.asm.raw(LAHF);
        self.asm.op(SET.plus(cc::OVERFLOW), 0, Rm::Reg(RAX));
    }

    pub(super) fn flags_from_ax(&mut self) {
        // This overflows if `al` is 1.
        self.asm.add_to_al(0x7f);
        self.asm.raw(SAHF);
    }

    /// Puts the guest's flags in the host's, with this meaning of the carry if that matters.
    pub(super) fn flags_in_host(&mut self, carry: Option<Carry>) {
        if self.flags.in_host.is_none() {
            self.asm.op(MOVZX[1], RAX, saved_flags());
            self.flags_from_ax();
            (self.flags.in_host, self.flags.saved) = (Some(Carry::Inverted), true);
        }
        if carry.is_some() && carry != self.flags.in_host {
            self.asm.raw(CMC);
            self.flags.in_host = carry;
        }
    }

    /// The host's condition for one of the guest's that does not always hold.
    pub(super) fn condition(&mut self, condition: Condition) -> u8 {
        let codes = [cc::ZERO, cc::NOT_BELOW, cc::SIGN, cc::OVERFLOW, cc::ABOVE, cc::NOT_LESS, cc::GREATER];
        let code = codes[usize::from(condition.0 >> 1)];
        self.flags_in_host(matches!(code, cc::NOT_BELOW | cc::ABOVE).then_some(Carry::Inverted));
        code ^ condition.0 & 1
    }
}

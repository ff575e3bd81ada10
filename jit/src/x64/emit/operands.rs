//! Where the operands of the present instruction have ended up.

use super::Emitter;
use crate::regalloc::{Location, OperandId};
use crate::x64::asm::{BASE, Gpr, Mem, RSP, Rm, Rmi, Xmm};
use crate::x64::lower::{Address, Operand, Source};

impl Emitter<'_> {
    pub(super) fn operand_id(&self, operand: Operand) -> OperandId {
        OperandId(self.lowered.function.first_operand(self.instruction).0 + operand.0)
    }

    fn register_number(&self, operand: Operand) -> u8 {
        match self.allocation.location(self.operand_id(operand)) {
            Location::Register(register) => register.number(),
            other => unreachable!("an operand that needs a register is in {other:?}"),
        }
    }

    pub fn gpr(&self, operand: Operand) -> Gpr {
        Gpr(self.register_number(operand))
    }

    pub fn xmm(&self, operand: Operand) -> Xmm {
        Xmm(self.register_number(operand))
    }

    pub fn mem(&self, address: Address) -> Mem {
        let base = Some(address.base.map_or(BASE, |base| self.gpr(base)));
        Mem {
            base,
            index: address.index.map(|(index, shift)| (self.gpr(index), shift)),
            offset: address.offset,
        }
    }

    pub fn rmi(&self, source: impl Into<Source>) -> Rmi {
        match source.into() {
            Source::Operand(operand) => self.place(self.allocation.location(self.operand_id(operand))).into(),
            Source::Memory(address) => self.mem(address).into(),
            Source::Immediate(number) => number.into(),
        }
    }

    pub fn rm(&self, source: impl Into<Source>) -> Rm {
        match self.rmi(source) {
            Rmi::Rm(rm) => rm,
            Rmi::Immediate(number) => Rm::Literal(i64::from(number) as u64),
        }
    }

    pub(super) fn place(&self, location: Location) -> Rm {
        match location {
            Location::Register(register) => Rm::Register(register.number()),
            Location::Spill(_) | Location::Argument(_) => {
                Mem::at(RSP, self.stack_offset(location) as i32).into()
            }
            Location::Constant(var) => Rm::Literal(
                self.lowered.constant(var).bits().expect("an object is only read from a register"),
            ),
        }
    }
}

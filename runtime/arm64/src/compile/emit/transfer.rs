//! Loads and stores.

use super::Emitter;
use super::access::Checked;
use super::vector::{A, RESULT, vector_slot};
use crate::compile::asm::{RAX, Rm, Xmm};
use crate::compile::x86::{PBROADCAST, PEXTR, PINSR, STORE};
use crate::insn::{Extend, Layout, Structure, Transfer, TransferKind, ZERO_BYTE};
use crate::registers::Reg;

/// Four registers for the members of a structure.
const MEMBERS: [Xmm; 4] = [8, 9, 10, 11];

impl Emitter<'_> {
    pub(super) fn transfer(&mut self, transfer: &Transfer) {
        let Transfer { kind, size, ref address, .. } = *transfer;
        let loads_base =
            transfer.is_load() && !transfer.is_vector() && transfer.registers().contains(&address.base.0);
        let checked = self.check_access(loads_base);
        for (index, &number) in (0..).zip(transfer.registers()) {
            let (place, reg) = (checked.at(index << size), Reg(number));
            match kind {
                TransferKind::Load | TransferKind::LoadSigned { .. } => {
                    let extend = Extend { signed: kind != TransferKind::Load, size };
                    self.extend(
                        extend,
                        kind != TransferKind::LoadSigned { wide: false },
                        self.target(reg),
                        place,
                    );
                    self.write(reg, self.target(reg));
                }
                TransferKind::Store | TransferKind::StoreRelease => {
                    let value = self.read(reg, RAX);
                    self.asm.op(STORE[usize::from(size)], value, place);
                }
                TransferKind::LoadVector => {
                    self.load_vector(RESULT, place, 1 << size);
                    self.set_vector(number, RESULT, 16);
                }
                TransferKind::StoreVector => {
                    self.load_vector(RESULT, vector_slot(number, 0), 16);
                    self.store_vector(place, RESULT, 1 << size);
                }
            }
        }
        self.write_back(address, checked);
        if kind == TransferKind::StoreRelease {
            self.fence();
        }
    }

    pub(super) fn structure(&mut self, structure: &Structure) {
        let (checked, size) = (self.check_access(false), structure.size);
        let members =
            (0..structure.count).map(|member| (structure.register(member), checked.at(member << size)));
        match structure.layout {
            Layout::Interleaved { lanes } => self.interleaved(structure, checked, lanes << size),
            Layout::Replicated { lanes } => {
                for (number, place) in members {
                    self.two(PBROADCAST[usize::from(size)], RESULT, place);
                    self.set_vector(number, RESULT, lanes << size);
                }
            }
            Layout::Lane(lane) => {
                for (number, place) in members {
                    self.load_vector(A, vector_slot(number, 0), 16);
                    if structure.load {
                        self.asm.vex(PINSR[usize::from(size)], RESULT, A, place, &[lane]);
                        self.set_vector(number, RESULT, 16);
                    } else {
                        self.asm.vex(PEXTR[usize::from(size)], A, 0, place, &[lane]);
                    }
                }
            }
        }
        self.write_back(&structure.address, checked);
    }

    /// Memory is taken in as many parts as there are registers, each of `bytes`.
    fn interleaved(&mut self, structure: &Structure, checked: Checked, bytes: u8) {
        let Structure { load, size, count, .. } = *structure;
        for index in 0..count {
            let place =
                if load { checked.at(index * bytes) } else { vector_slot(structure.register(index), 0) };
            self.load_vector(MEMBERS[usize::from(index)], place, bytes);
        }
        for index in 0..count {
            let mut pattern = [ZERO_BYTE; 16];
            for at in 0..bytes {
                let within = at % (1 << size);
                pattern[usize::from(at)] = if load {
                    let offset = ((at >> size) * count + index) << size | within;
                    offset / bytes * 16 + offset % bytes
                } else {
                    let element = (index * bytes + at) >> size;
                    element % count * 16 + ((element / count) << size | within)
                };
            }
            self.gather(RESULT, &MEMBERS.map(Rm::Reg), pattern);
            if load {
                self.set_vector(structure.register(index), RESULT, 16);
            } else {
                self.store_vector(checked.at(index * bytes), RESULT, bytes);
            }
        }
    }
}

//! The moves that the register allocator asks for.

use dalvik_abi::code::ObjectId;

use super::{Emitter, layout};
use crate::ir::Constant;
use crate::regalloc::{BlockId, Class, Kind, Location, Move, Register};
use crate::x64::asm::{Gpr, Mem, Rm, SseOp, Width, Xmm};

fn class_of(location: Location) -> Option<Class> {
    if let Location::Register(register) = location { Some(register.class()) } else { None }
}

fn width_of(kind: Kind) -> Width {
    if kind.size() == 4 { Width::Dword } else { Width::Qword }
}

impl<'a> Emitter<'a> {
    /// The moves of an edge from a block with a choice, which has no place for them. No edge is critical.
    pub(super) fn moves_on_entry(&self, block: BlockId) -> &'a [Move] {
        let function = &self.lowered.function;
        match function.block(block).incoming[..] {
            [edge] if layout::sole_way_out(function, function.edge(edge).source).is_none() => {
                self.allocation.moves_along(edge)
            }
            _ => &[],
        }
    }

    pub(super) fn moves_on_exit(&self, block: BlockId) -> &'a [Move] {
        layout::sole_way_out(&self.lowered.function, block)
            .map_or(&[], |edge| self.allocation.moves_along(edge))
    }

    pub(super) fn write_moves(&mut self, moves: &[Move]) {
        for &step in moves {
            match step {
                Move::Swap(a, b) => self.asm.xchg(Width::Qword, Gpr(a.number()), Gpr(b.number())),
                Move::Copy { from: Location::Constant(var), to, kind } => {
                    self.materialize(self.lowered.constant(var), to, kind);
                }
                Move::Copy { from, to, kind } => self.copy(from, to, kind),
            }
        }
    }

    fn copy(&mut self, from: Location, to: Location, kind: Kind) {
        let (source, target, width) = (self.place(from), self.place(to), width_of(kind));
        let number = |rm| if let Rm::Register(number) = rm { number } else { unreachable!("it has a class") };
        let (load, store) = if kind.is_vector() {
            (SseOp::MOVUPS.length(kind.size()), SseOp::MOVUPS_STORE.length(kind.size()))
        } else {
            (SseOp::MOVSS.precision(width), SseOp::MOVSS_STORE.precision(width))
        };
        match (class_of(from), class_of(to)) {
            (Some(Class::General) | None, Some(Class::General)) => {
                self.asm.mov(width, Gpr(number(target)), source)
            }
            (Some(Class::General), None) => self.asm.store(width, target, source),
            (Some(Class::General), Some(Class::Sse)) => {
                self.asm.sse2(SseOp::MOVD.sized(width), Xmm(number(target)), source)
            }
            (Some(Class::Sse), Some(Class::General)) => {
                self.asm.sse2(SseOp::MOVD_STORE.sized(width), Xmm(number(source)), target);
            }
            (Some(Class::Sse), Some(Class::Sse)) => {
                self.asm.sse2(SseOp::MOVAPS.length(kind.size()), Xmm(number(target)), source);
            }
            (Some(Class::Sse), None) => self.asm.sse2(store, Xmm(number(source)), target),
            (None, Some(Class::Sse)) => self.asm.sse2(load, Xmm(number(target)), source),
            (None, None) => {
                let scratch = Location::Register(Register::SCRATCH);
                self.copy(from, scratch, kind);
                self.copy(scratch, to, kind);
            }
        }
    }

    fn materialize(&mut self, constant: Constant, to: Location, kind: Kind) {
        match (constant, constant.bits(), self.place(to)) {
            (Constant::Object(object), _, Rm::Register(number)) => {
                self.asm.mov(Width::Dword, Gpr(number), 0);
                self.embed(object);
            }
            (Constant::Object(object), _, slot) => {
                self.asm.store(Width::Dword, slot, 0);
                self.embed(object);
            }
            (_, Some(bits), Rm::Register(number)) => match kind.class() {
                Class::General => self.asm.mov_bits(Gpr(number), bits),
                Class::Sse => self.asm.mov_float(constant.ty().into(), Xmm(number), Rm::Literal(bits)),
            },
            (_, Some(bits), Rm::Memory(slot)) => self.store_bits(width_of(kind), slot, bits),
            _ => unreachable!("a constant goes to a register or to the stack"),
        }
    }

    fn store_bits(&mut self, width: Width, slot: Mem, bits: u64) {
        if width == Width::Dword || i32::try_from(bits as i64).is_ok() {
            self.asm.store(width, slot, bits as i32);
        } else {
            let scratch = Xmm(Register::SCRATCH.number());
            self.asm.mov_float(width, scratch, Rm::Literal(bits));
            self.asm.sse2(SseOp::MOVSS_STORE.precision(width), scratch, slot);
        }
    }

    /// Makes the 4-byte immediate just written a reference to `object`.
    fn embed(&mut self, object: ObjectId) {
        let end = self.asm.here();
        self.embedded_objects.push((end, object));
    }
}

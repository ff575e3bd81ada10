//! Conversions between the numeric types.

use dalvik_abi::Storage;

use super::Lowering;
use crate::ir::{Range, Type, Value};
use crate::x64::asm::{Alu, Cc, SCRATCH, Single, SseOp, Width};

impl Lowering<'_> {
    pub(super) fn convert(&mut self, value: Value) {
        let [x] = self.graph.operands(value);
        let (from, to) = (self.graph.ty(x), self.graph.ty(value));
        match (from, to) {
            (Type::Long, Type::Int) if !self.graph.range(x).is_within(Range::new(0, u32::MAX.into())) => {
                self.narrow(value, Storage::Int)
            }
            (Type::Int, Type::Long) | (Type::Long, Type::Int) => {
                let is_unsigned = self.graph.range(x).min >= 0;
                let (x, result) = (self.register_or_memory(x), self.result(value));
                self.emit(move |e| match is_unsigned {
                    true => e.asm.mov(Width::Dword, e.gpr(result), e.rm(x)),
                    false => e.asm.movsxd(e.gpr(result), e.rm(x)),
                });
            }
            _ if from.is_integer() => {
                let instruction = SseOp::CVTSI2SS.precision(to.into()).sized(from.into());
                let (x, result) = (self.register_or_memory(x), self.result(value));
                self.emit(move |e| {
                    // It keeps the upper lanes, and would otherwise wait for whatever wrote them.
                    e.asm.clear(e.xmm(result));
                    e.asm.sse(instruction, e.xmm(result), e.xmm(result), e.rm(x));
                });
            }
            _ if to.is_integer() => self.truncate(value, from.into(), to.into()),
            _ => {
                let (result, x) = self.result_from(x, value);
                self.emit(move |e| {
                    e.asm.sse(SseOp::CVTSS2SD.precision(from.into()), e.xmm(result), e.xmm(x), e.xmm(x))
                });
            }
        }
    }

    /// The hardware gives the least integer for all that does not fit. Java saturates, and makes NaN 0.
    fn truncate(&mut self, value: Value, from: Width, to: Width) {
        let (x, result) = (self.register(self.graph.input(value, 0)), self.result(value));
        self.emit(move |e| {
            let (x, result, done) = (e.xmm(x), e.gpr(result), e.asm.label());
            let not_a_number = e.detour(done, move |e| e.asm.mov_bits(result, 0));
            let out_of_range = e.detour(done, move |e| {
                e.asm.clear(SCRATCH);
                e.asm.sse2(SseOp::UCOMISS.precision(from), x, SCRATCH);
                e.asm.jump_if(Cc::PARITY, not_a_number);
                e.asm.jump_if(Cc::BELOW, done);
                e.asm.single(Single::Not, to, result);
            });
            e.asm.sse_to_general(SseOp::CVTTSS2SI.precision(from).sized(to), result, x);
            // Only the least integer overflows when 1 is taken from it.
            e.asm.alu(Alu::Cmp, to, result, 1);
            e.asm.jump_if(Cc::OVERFLOW, out_of_range);
            e.asm.bind(done);
        });
    }

    pub(super) fn bitcast(&mut self, value: Value) {
        let (width, x, result) =
            (self.width(value), self.register(self.graph.input(value, 0)), self.result(value));
        if self.graph.ty(value).is_floating() {
            self.emit(move |e| e.asm.sse2(SseOp::MOVD.sized(width), e.xmm(result), e.gpr(x)));
        } else {
            self.emit(move |e| e.asm.sse2(SseOp::MOVD_STORE.sized(width), e.xmm(x), e.gpr(result)));
        }
    }

    pub(super) fn narrow(&mut self, value: Value, storage: Storage) {
        let (x, result) = (self.register_or_memory(self.graph.input(value, 0)), self.result(value));
        self.emit(move |e| e.asm.extend(storage, e.gpr(result), e.rm(x)));
    }
}

//! Arithmetic on `float` and `double`.

use dynasmrt::{DynasmApi, dynasm};

use super::{Lowering, Operand, fallbacks};
use crate::ir::{Binary, Unary, Value};
use crate::x64::Features;
use crate::x64::asm::{Cc, Mem, RAX, RSP, Rm, SseOp, Width};

impl Lowering<'_> {
    /// The result and the first input of an instruction that has three operands only with AVX.
    pub(super) fn result_from(&mut self, input: Value, value: Value) -> (Operand, Operand) {
        if self.features.contains(Features::AVX) {
            let input = self.register(input);
            (self.result(value), input)
        } else {
            let both = self.overwrite(input, value);
            (both, both)
        }
    }

    pub(super) fn float_unary(&mut self, value: Value, op: Unary) {
        let ([x], ty, width) = (self.graph.operands(value), self.graph.ty(value), self.width(value));
        let sign = 1 << (ty.bits() - 1);
        // The rounding modes, with bit 3 set so that no exception flag is raised.
        let mode =
            [(Unary::Rint, 8), (Unary::Floor, 9), (Unary::Ceil, 10)].into_iter().find(|mode| mode.0 == op);
        if mode.is_some() && !self.features.contains(Features::SSE4_1) {
            return self.leaf_call(value, fallbacks::unary(op, ty));
        }
        let (result, x) = self.result_from(x, value);
        self.emit(move |e| {
            let (to, x) = (e.xmm(result), e.xmm(x));
            match (op, mode) {
                (Unary::Negate, _) => e.asm.sse(SseOp::XORPS, to, x, Rm::Literal(sign)),
                (Unary::Abs, _) => e.asm.sse(SseOp::ANDPS, to, x, Rm::Literal(!sign)),
                (Unary::Sqrt, _) => e.asm.sse(SseOp::SQRTSS.precision(width), to, x, x),
                (_, Some((_, mode))) => {
                    e.asm.sse(if ty.is_wide() { SseOp::ROUNDSD } else { SseOp::ROUNDSS }, to, x, x);
                    e.asm.immediate(Width::Byte, mode);
                }
                _ => unreachable!("{op} is not for floating-point numbers"),
            }
        });
    }

    pub(super) fn float_binary(&mut self, value: Value, op: Binary) {
        let instruction = match op {
            Binary::Add => SseOp::ADDSS,
            Binary::Sub => SseOp::SUBSS,
            Binary::Mul => SseOp::MULSS,
            Binary::Div => SseOp::DIVSS,
            Binary::Rem => return self.float_remainder(value),
            Binary::Min => return self.float_extreme(value, SseOp::MINSS, SseOp::ORPS),
            Binary::Max => return self.float_extreme(value, SseOp::MAXSS, SseOp::ANDPS),
            _ => unreachable!("{op} is not for floating-point numbers"),
        };
        let [x, y] = if op.is_commutative() { self.commuted(value) } else { self.graph.operands(value) };
        let instruction = instruction.precision(self.width(value));
        let (y, (result, x)) = (self.register_or_memory(y), self.result_from(x, value));
        self.emit(move |e| e.asm.sse(instruction, e.xmm(result), e.xmm(x), e.rm(y)));
    }

    /// The instruction is right unless the inputs are unordered, or equal and so perhaps zeros of both signs.
    fn float_extreme(&mut self, value: Value, instruction: SseOp, merge_signs: SseOp) {
        let ([x, y], width) = (self.graph.operands(value), self.width(value));
        let (y, (result, x)) = (self.register(y), self.result_from(x, value));
        self.emit(move |e| {
            let (to, x, y, done) = (e.xmm(result), e.xmm(x), e.xmm(y), e.asm.label());
            let unordered = e.detour(done, move |e| e.asm.sse(SseOp::ADDSS.precision(width), to, x, y));
            let tied = e.detour(done, move |e| {
                e.asm.jump_if(Cc::PARITY, unordered);
                e.asm.sse(merge_signs, to, x, y);
            });
            e.asm.sse2(SseOp::UCOMISS.precision(width), x, y);
            e.asm.jump_if(Cc::EQUAL, tied);
            e.asm.sse(instruction.precision(width), to, x, y);
            e.asm.bind(done);
        });
    }

    /// `fprem` is exactly Java's remainder. The numbers reach the x87 unit through the red zone.
    fn float_remainder(&mut self, value: Value) {
        let ([x, y], width) = (self.graph.operands(value), self.width(value));
        let (x, y, result) = (self.register(x), self.register(y), self.result(value));
        self.clobber(RAX);
        self.emit(move |e| {
            let store = SseOp::MOVSS_STORE.precision(width);
            e.asm.sse2(store, e.xmm(x), Mem::at(RSP, -8));
            e.asm.sse2(store, e.xmm(y), Mem::at(RSP, -16));
            match width {
                Width::Qword => dynasm!(e.asm.draft; .arch x64; fld QWORD [rsp - 16]; fld QWORD [rsp - 8]),
                _ => dynasm!(e.asm.draft; .arch x64; fld DWORD [rsp - 16]; fld DWORD [rsp - 8]),
            }
            let partial = e.asm.here();
            dynasm!(e.asm.draft; .arch x64; fprem; fnstsw ax; test ah, 4);
            e.asm.jump_if(Cc::NOT_EQUAL, partial);
            match width {
                Width::Qword => dynasm!(e.asm.draft; .arch x64; fstp QWORD [rsp - 8]; fstp st0),
                _ => dynasm!(e.asm.draft; .arch x64; fstp DWORD [rsp - 8]; fstp st0),
            }
            e.asm.mov_float(width, e.xmm(result), Mem::at(RSP, -8));
        });
    }

    pub(super) fn fused_multiply_add(&mut self, value: Value) {
        if !self.features.contains(Features::FMA | Features::AVX) {
            return self.leaf_call(value, fallbacks::fused_multiply_add(self.graph.ty(value)));
        }
        let ([x, y, z], instruction) =
            (self.graph.operands(value), SseOp::VFMADD231SS.sized(self.width(value)));
        let (x, y, result) = (self.register(x), self.register_or_memory(y), self.overwrite(z, value));
        self.emit(move |e| e.asm.sse(instruction, e.xmm(result), e.xmm(x), e.rm(y)));
    }
}

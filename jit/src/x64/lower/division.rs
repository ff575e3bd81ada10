//! Division and the upper half of a product, which work in `rdx` and `rax`.

use dynasmrt::dynasm;

use super::{Lowering, Source};
use crate::ir::Value;
use crate::x64::asm::{Cc, RAX, RDX, Shift, Single, Width};

impl Lowering<'_> {
    pub(super) fn divide(&mut self, value: Value, wants_remainder: bool) {
        let ([x, y], width) = (self.graph.operands(value), self.width(value));
        let (dividends, divisors) = (self.graph.range(x), self.graph.range(y));
        let is_unsigned = dividends.min >= 0 && divisors.min >= 0;
        let may_overflow =
            divisors.contains(-1) && dividends.contains(-1 << (self.graph.ty(value).bits() - 1));
        self.fixed(x, RAX);
        let divisor = self.lasting(y);
        self.fixed_result(value, if wants_remainder { RDX } else { RAX });
        self.clobber(if wants_remainder { RAX } else { RDX });
        self.emit(move |e| {
            if is_unsigned {
                e.asm.mov_bits(RDX, 0);
                return e.asm.single(Single::UnsignedDivide, width, e.gpr(divisor));
            }
            let done = e.asm.label();
            if may_overflow {
                // The least number divided by -1 would trap.
                let by_minus_one = e.detour(done, move |e| {
                    e.asm.single(Single::Negate, width, RAX);
                    e.asm.mov_bits(RDX, 0);
                });
                e.asm.cmp(width, e.gpr(divisor), -1);
                e.asm.jump_if(Cc::EQUAL, by_minus_one);
            }
            match width {
                Width::Qword => dynasm!(e.asm.draft; .arch x64; cqo),
                _ => dynasm!(e.asm.draft; .arch x64; cdq),
            }
            e.asm.single(Single::Divide, width, e.gpr(divisor));
            e.asm.bind(done);
        });
    }

    pub(super) fn multiply_high(&mut self, value: Value) {
        let [x, y] = self.commuted(value);
        if self.width(value) == Width::Qword {
            // The constant of a division is cheaper to put in `rax` than the dividend, which may live on.
            let (x, y) = if self.graph.as_integer(y).is_some() { (y, x) } else { (x, y) };
            self.fixed(x, RAX);
            let y = self.anywhere(y);
            self.fixed_result(value, RDX);
            self.clobber(RAX);
            return self.emit(move |e| e.asm.single(Single::WideMultiply, Width::Qword, e.rm(y)));
        }
        let (x, y, result) = (self.anywhere(x), self.register_or_immediate(y), self.result(value));
        let extended = matches!(y, Source::Operand(_)).then(|| self.temporary());
        self.emit(move |e| {
            let product = e.gpr(result);
            extended.into_iter().for_each(|extended| e.asm.movsxd(e.gpr(extended), e.rm(y)));
            e.asm.movsxd(product, e.rm(x));
            match (y, extended) {
                (Source::Immediate(factor), _) => e.asm.imul_by(Width::Qword, product, product, factor),
                (_, extended) => e.asm.imul(Width::Qword, product, e.rm(extended.map_or(y, Source::from))),
            }
            e.asm.shift(Shift::LogicalRight, Width::Qword, product, 32);
        });
    }
}

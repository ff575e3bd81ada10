//! Floating point. The host's result is kept wherever it must be Arm's and there is no exception to record. That
//! leaves to the interpreter NaNs, overflow, underflow, the other modes of FPCR, and the first inexact result.

use std::mem::offset_of;

use super::flags::{Carry, saved_flags};
use super::vector::{A, B, RESULT, SPARE, TEMP, vector_slot};
use super::{Emitter, field};
use crate::Registers;
use crate::compile::asm::{Label, RAX, RCX, Rm, Xmm, cc};
use crate::compile::x86::*;
use crate::float::{Format, Rounding, control};
use crate::insn::{Extend, Fixed, FloatOp, Insn, Lanes, Second, Shape, Simd};

/// The code of one instruction on `count` lanes of `size`, which may jump to `slow` until it writes its result.
#[derive(Clone, Copy)]
struct Attempt {
    size: u8,
    count: u8,
    slow: Label,
    done: Label,
}

impl Attempt {
    fn pick<T: Copy>(self, by_precision: [T; 2]) -> T {
        by_precision[usize::from(self.size - 2)]
    }

    fn format(self) -> Format {
        Format::of_size(self.size)
    }
}

impl Emitter<'_> {
    pub(super) fn float(&mut self, simd: &Simd) -> Option<()> {
        let done = match *simd {
            Simd::Float(
                op @ (FloatOp::Move | FloatOp::Abs | FloatOp::Negate),
                Lanes { size, count, d, n, .. },
            ) => {
                self.load_vector(RESULT, vector_slot(n, 0), 16);
                self.adjust_sign(op, size, RESULT);
                self.set_vector(d, RESULT, count << size);
                return Some(());
            }
            Simd::Float(op, ref lanes) if lanes.size > 1 => self.float_lanes(op, lanes)?,
            Simd::Compare { size: size @ 2.., n, m, condition, .. } if condition.is_always() => {
                self.compare_floats(size, n, m)
            }
            Simd::Convert { from: 2, to: 3, lanes, upper, d, n, .. } => {
                let attempt = self.attempt(2, lanes, false);
                self.load_vector(A, vector_slot(n, 8 * u8::from(upper)), 4 * lanes);
                self.reject_nans(attempt, A, A);
                self.two(FCONVERT[0], RESULT, Rm::Reg(A));
                self.set_vector(d, RESULT, 16);
                attempt.done
            }
            Simd::Convert { from: 3, to: 2, lanes, upper, rounding: None, d, n } => {
                let attempt = self.attempt(2, lanes, true);
                self.load_vector(A, vector_slot(n, 0), 8 * lanes);
                self.two(FCONVERT[1], RESULT, Rm::Reg(A));
                self.reject_out_of_range(attempt, None);
                self.set_narrowed(d, upper);
                attempt.done
            }
            Simd::ToGeneral { size: size @ 2.., wide, fixed, rounding, d, n } => {
                let attempt = self.attempt(size, 1, true);
                self.load_vector(A, vector_slot(n, 0), 1 << size);
                self.integer_of_scalar(attempt, fixed, rounding, wide);
                self.copy(wide, d, Rm::Reg(RAX));
                attempt.done
            }
            Simd::FromGeneral { size: size @ 2.., wide, fixed, d, n } => {
                let attempt = self.attempt(size, 1, true);
                self.scalar_of_integer(attempt, fixed, wide, self.place(n));
                self.set_vector(d, RESULT, 16);
                attempt.done
            }
            _ => return None,
        };
        self.asm.bind(done);
        Some(())
    }

    /// Starts with the test of the modes. An operation that `rounds` needs more of them than one that does not.
    fn attempt(&mut self, size: u8, count: u8, rounds: bool) -> Attempt {
        self.clobber_flags();
        let (insn, done) = (&self.rest[0], self.asm.label());
        let slow = self.defer(move |emitter| {
            emitter.call_interpreter(insn);
            if let Insn::Simd(Simd::Compare { .. }) = insn {
                emitter.asm.op(MOVZX[1], RAX, saved_flags());
                emitter.flags_from_ax();
            }
            emitter.asm.jump(done);
        });
        if rounds {
            self.asm.test_byte(field(offset_of!(Registers, plain_float)), 1);
        } else {
            self.asm.test_immediate(false, field(offset_of!(Registers, fpcr)), control::FLUSH as i32);
        }
        self.asm.jump_if(if rounds { cc::ZERO } else { cc::NOT_ZERO }, slow);
        Attempt { size, count, slow, done }
    }

    fn float_lanes(&mut self, op: FloatOp, lanes: &Lanes) -> Option<Label> {
        let Lanes { shape, size, n, .. } = *lanes;
        let count = if shape == Shape::Reduce { (lanes.count == 2).then_some(1)? } else { lanes.count };
        let rounds = match op {
            FloatOp::Extreme { .. } | FloatOp::Compare(_) | FloatOp::CompareMagnitudes(_) => false,
            FloatOp::Round { rounding, .. } => rounding.is_none(),
            FloatOp::ToFixed(..) | FloatOp::FromFixed(_) if size == 3 && count > 1 => return None,
            FloatOp::MultiplyExtended
            | FloatOp::RootStep
            | FloatOp::ReciprocalEstimate
            | FloatOp::RootEstimate
            | FloatOp::ReciprocalExponent => return None,
            _ => true,
        };
        let attempt = self.attempt(size, count, rounds);
        match shape {
            Shape::Reduce => self.load_operands(&Lanes { count, m: Second::Lane(n, 1), ..*lanes }),
            _ => self.load_operands(lanes),
        }
        self.float_operation(attempt, op, lanes);
        self.set_vector(lanes.d, RESULT, count << size);
        Some(attempt.done)
    }

    /// From [`A`] and [`B`] to [`RESULT`].
    fn float_operation(&mut self, attempt: Attempt, op: FloatOp, lanes: &Lanes) {
        let size = attempt.size;
        match op {
            // A sum that is tiny is exact.
            FloatOp::Add | FloatOp::Sub | FloatOp::Difference => {
                self.three(attempt.pick(if op == FloatOp::Add { FADD } else { FSUB }), RESULT, A, B);
                self.three(attempt.pick(FSUB), TEMP, RESULT, RESULT);
                self.reject_nans(attempt, TEMP, TEMP);
                self.adjust_sign(op, size, RESULT);
            }
            FloatOp::Multiply | FloatOp::MultiplyNegated | FloatOp::Divide => {
                self.three(attempt.pick(if op == FloatOp::Divide { FDIV } else { FMUL }), RESULT, A, B);
                self.reject_out_of_range(attempt, Some([A, B]));
                self.adjust_sign(op, size, RESULT);
            }
            FloatOp::Fused { negate_product, negate_addend } => {
                self.load_vector(RESULT, vector_slot(lanes.a, 0), attempt.count << size);
                let variant = 4 * u8::from(negate_product) + 2 * u8::from(negate_addend);
                self.three(attempt.pick(FMADD231).plus(variant), RESULT, A, B);
                self.reject_out_of_range(attempt, Some([A, B]));
            }
            FloatOp::ReciprocalStep => {
                let two = self.repeated(attempt.format().power_of_two(1), size);
                self.load_vector(RESULT, two, 16);
                self.three(attempt.pick(FMADD231).plus(4), RESULT, A, B);
                self.reject_out_of_range(attempt, None);
            }
            FloatOp::Root => {
                self.two(attempt.pick(FSQRT), RESULT, Rm::Reg(A));
                self.reject_nans(attempt, RESULT, RESULT);
            }
            // Of two zeros, the host takes the second.
            FloatOp::Extreme { max, .. } => {
                self.reject_nans(attempt, A, B);
                let opcode = attempt.pick(if max { FMAX } else { FMIN });
                self.three(opcode, RESULT, A, B);
                self.three(opcode, TEMP, B, A);
                self.three(if max { PAND } else { POR }, RESULT, RESULT, TEMP);
            }
            FloatOp::Compare(relation) | FloatOp::CompareMagnitudes(relation) => {
                self.reject_nans(attempt, A, B);
                [A, B].into_iter().for_each(|operand| self.adjust_sign(op, size, operand));
                use predicate::*;
                let predicate = [EQUAL, GREATER, GREATER_OR_EQUAL, LESS, LESS_OR_EQUAL][relation as usize];
                self.asm.vex(attempt.pick(FCMP), RESULT, A, Rm::Reg(B), &[predicate]);
            }
            FloatOp::Round { rounding, .. } => {
                self.reject_nans(attempt, A, A);
                self.round(attempt, RESULT, rounding.unwrap_or(Rounding::NearestEven));
            }
            FloatOp::ToFixed(fixed, rounding) if attempt.count == 1 => {
                self.integer_of_scalar(attempt, fixed, rounding, size == 3);
                self.two(MOVQ, RESULT, Rm::Reg(RAX));
            }
            FloatOp::ToFixed(fixed, rounding) => {
                self.scale_and_round(attempt, fixed, rounding);
                self.two(CVTTPS2DQ, RESULT, Rm::Reg(A));
                // Whatever is out of range gives the lowest integer.
                if fixed.signed {
                    self.three_by(PCMPEQ[2], TEMP, RESULT, 1 << 31, 2);
                }
                self.jump_if_any(attempt, if fixed.signed { TEMP } else { RESULT }, attempt.slow);
            }
            FloatOp::FromFixed(fixed) if attempt.count == 1 => {
                self.scalar_of_integer(attempt, fixed, size == 3, vector_slot(lanes.n, 0));
            }
            FloatOp::FromFixed(fixed) => {
                if !fixed.signed {
                    self.jump_if_any(attempt, A, attempt.slow);
                }
                self.two(CVTDQ2PS, RESULT, Rm::Reg(A));
                self.scale(attempt, RESULT, -i32::from(fixed.fraction));
            }
            _ => unreachable!("{op:?} is not attempted"),
        }
    }

    /// The part of an operation that only clears or flips signs.
    fn adjust_sign(&mut self, op: FloatOp, size: u8, value: Xmm) {
        let sign = Format::of_size(size).sign();
        match op {
            FloatOp::Abs | FloatOp::Difference | FloatOp::CompareMagnitudes(_) => {
                self.three_by(PAND, value, value, !sign, size)
            }
            FloatOp::Negate | FloatOp::MultiplyNegated => self.three_by(PXOR, value, value, sign, size),
            _ => {}
        }
    }

    /// Jumps if any of the attempt's lanes has its top bit set in `mask`.
    fn jump_if_any(&mut self, attempt: Attempt, mask: Xmm, target: Label) {
        let used = self.constant(u128::MAX >> (128 - 8 * (attempt.count << attempt.size)));
        self.two(attempt.pick(VTEST), mask, used);
        self.asm.jump_if(cc::NOT_ZERO, target);
    }

    fn reject_nans(&mut self, attempt: Attempt, first: Xmm, second: Xmm) {
        if attempt.count == 1 {
            self.two(attempt.pick(UCOMIS), first, Rm::Reg(second));
            return self.asm.jump_if(cc::PARITY, attempt.slow);
        }
        self.asm.vex(attempt.pick(FCMP), TEMP, first, Rm::Reg(second), &[predicate::UNORDERED]);
        self.jump_if_any(attempt, TEMP, attempt.slow);
    }

    /// Rejects a [`RESULT`] that may have overflowed or underflowed. It has not underflowed if a factor is zero.
    fn reject_out_of_range(&mut self, attempt: Attempt, factors: Option<[Xmm; 2]>) {
        let (format, compare, passed) = (attempt.format(), attempt.pick(FCMP), self.asm.label());
        let [lowest, infinity] =
            [format.smallest_normal(), format.infinity(false)].map(|bits| self.repeated(bits, attempt.size));
        self.three_by(PAND, TEMP, RESULT, !format.sign(), attempt.size);
        self.asm.vex(compare, SPARE, TEMP, infinity, &[predicate::NOT_LESS]);
        self.asm.vex(compare, TEMP, TEMP, lowest, &[predicate::LESS_OR_EQUAL]);
        self.three(POR, TEMP, TEMP, SPARE);
        let doubtful = factors.map_or(attempt.slow, |factors| {
            self.defer(move |emitter| {
                let zero = emitter.constant(0);
                for factor in factors {
                    emitter.asm.vex(compare, factor, factor, zero, &[predicate::EQUAL]);
                    emitter.three(PANDN, TEMP, factor, TEMP);
                }
                emitter.three(POR, TEMP, TEMP, SPARE);
                emitter.jump_if_any(attempt, TEMP, attempt.slow);
                emitter.asm.jump(passed);
            })
        });
        self.jump_if_any(attempt, TEMP, doubtful);
        self.asm.bind(passed);
    }

    fn compare_floats(&mut self, size: u8, n: u8, m: Option<u8>) -> Label {
        let attempt = self.attempt(size, 1, false);
        self.load_vector(A, vector_slot(n, 0), 16);
        self.load_second(m.map_or(Second::Value(0), Second::Vector), size, 16);
        self.reject_nans(attempt, A, B);
        // Comparing "above" with "below" gives the flags of a comparison of integers.
        self.asm.op(SET.plus(cc::ABOVE), 0, Rm::Reg(RAX));
        self.asm.op(SET.plus(cc::BELOW), 0, Rm::Reg(RCX));
        self.asm.alu_bytes(Alu::Cmp, RAX, RCX);
        self.define_flags(Carry::Inverted);
        attempt.done
    }

    /// Rounds [`A`] to an integer.
    fn round(&mut self, attempt: Attempt, to: Xmm, rounding: Rounding) {
        let mode = match rounding {
            Rounding::NearestEven => 0,
            Rounding::Down => 1,
            Rounding::Up => 2,
            _ => 3,
        };
        if rounding == Rounding::NearestAway {
            // Add just less than a half, with the same sign, and truncate.
            self.three_by(PAND, TEMP, A, attempt.format().sign(), attempt.size);
            self.three_by(POR, TEMP, TEMP, attempt.format().power_of_two(-1) - 1, attempt.size);
            self.three(attempt.pick(FADD), A, A, TEMP);
        }
        self.asm.vex(attempt.pick(FROUND), to, 0, Rm::Reg(A), &[mode]);
    }

    fn scale(&mut self, attempt: Attempt, value: Xmm, exponent: i32) {
        if exponent != 0 {
            self.three_by(
                attempt.pick(FMUL),
                value,
                value,
                attempt.format().power_of_two(exponent),
                attempt.size,
            );
        }
    }

    /// Readies [`A`] for a conversion that truncates.
    fn scale_and_round(&mut self, attempt: Attempt, fixed: Fixed, rounding: Rounding) {
        self.scale(attempt, A, fixed.fraction.into());
        if rounding != Rounding::TowardZero {
            self.round(attempt, A, rounding);
        }
    }

    /// From [`A`] to `rax`. Whatever is beyond 64 signed bits gives the lowest integer.
    fn integer_of_scalar(&mut self, attempt: Attempt, fixed: Fixed, rounding: Rounding, wide: bool) {
        self.scale_and_round(attempt, fixed, rounding);
        self.two(attempt.pick(CVTTS2SI).wide(true), RAX, Rm::Reg(A));
        if wide {
            self.asm.alu_immediate(Alu::Cmp, true, Rm::Reg(RAX), fixed.signed.into());
            self.asm.jump_if(if fixed.signed { cc::OVERFLOW } else { cc::SIGN }, attempt.slow);
        } else {
            self.extend(Extend { signed: fixed.signed, size: 2 }, true, RCX, Rm::Reg(RAX));
            self.asm.alu(Alu::Cmp, true, RCX, Rm::Reg(RAX));
            self.asm.jump_if(cc::NOT_ZERO, attempt.slow);
        }
    }

    fn scalar_of_integer(&mut self, attempt: Attempt, fixed: Fixed, wide: bool, integer: Rm) {
        self.extend(Extend { signed: fixed.signed, size: 2 + u8::from(wide) }, true, RAX, integer);
        if wide && !fixed.signed {
            self.asm.op(TEST.wide(true), RAX, Rm::Reg(RAX));
            self.asm.jump_if(cc::SIGN, attempt.slow);
        }
        self.three(PXOR, RESULT, RESULT, RESULT);
        self.three(attempt.pick(CVTSI2S).wide(true), RESULT, RESULT, RAX);
        self.scale(attempt, RESULT, -i32::from(fixed.fraction));
    }
}

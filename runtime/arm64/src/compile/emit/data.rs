//! Data processing in the general registers.

use super::Emitter;
use super::flags::{Carry, saved_flags};
use crate::compile::asm::{Gpr, RAX, RCX, RDX, Rm, cc};
use crate::compile::x86::{self, Alu, LEA, Rotation, Unary};
use crate::insn::{
    AluOp, BinaryOp, Condition, Extend, Fill, Insn, Operand, Shift, UnaryOp, ones, width_bits,
};
use crate::registers::{Flags, Reg};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Immediate(i32),
    Place(Rm),
}

impl Emitter<'_> {
    pub(super) fn data(&mut self, insn: &Insn) -> Option<()> {
        match *insn {
            Insn::Constant { d, value } => self.set_constant(d, value),
            Insn::InsertConstant { wide, d, shift, value } => {
                self.clobber_flags();
                self.asm.constant(RAX, u64::from(value) << shift);
                self.merge(wide, d, 0xffff << shift);
            }
            Insn::Alu { op, sets_flags, wide, d, n, m } => {
                if sets_flags || self.move_or_add(op, wide, d, n, m).is_none() {
                    self.alu(op, sets_flags, wide, d, n, m);
                }
            }
            Insn::WithCarry { subtract, sets_flags, wide, d, n, m } => {
                let (op, carry) =
                    if subtract { (Alu::Sbb, Carry::Inverted) } else { (Alu::Adc, Carry::Same) };
                if !sets_flags && self.flags.needed_after {
                    self.save_flags();
                }
                self.flags_in_host(Some(carry));
                self.combine(op, wide, d, n, Source::Place(self.place(m)));
                if sets_flags { self.define_flags(carry) } else { self.lose_flags() }
            }
            Insn::Bitfield { fill, wide, d, n, from, to, len } => {
                self.bitfield(fill, wide, d, n, [from, to, len])
            }
            Insn::Extract { wide, d, n, m, shift } if n == m => {
                self.asm.vex(x86::RORX.wide(wide), self.target(d), 0, self.place(n), &[shift]);
                self.write(d, self.target(d));
            }
            Insn::Extract { wide, d, n, m, shift } => {
                self.clobber_flags();
                self.asm.load(wide, RAX, self.place(m));
                let high = self.read(n, RCX);
                self.asm.op_with(x86::SHRD.wide(wide), high, Rm::Reg(RAX), &[shift]);
                self.write(d, RAX);
            }
            Insn::Select { condition, .. } | Insn::CompareIf { condition, .. } if condition.is_always() => {
                return None;
            }
            Insn::Select { condition, wide, d, n, m, invert, increment } => {
                let holds = self.condition(condition);
                let result = if d == n { RAX } else { self.target(d) };
                self.asm.load(wide, result, self.place(m));
                if invert {
                    self.asm.unary(Unary::Not, wide, Rm::Reg(result));
                }
                if increment {
                    self.asm.op(LEA.wide(wide), result, Rm::Based(result, 1));
                }
                self.asm.op(x86::CMOV.plus(holds).wide(wide), result, self.place(n));
                self.write(d, result);
            }
            Insn::CompareIf { condition, subtract, wide, n, m, otherwise } => {
                self.compare_if(condition, subtract, wide, n, m, otherwise);
            }
            Insn::Unary { op, wide, d, n } => self.unary(op, wide, d, n),
            Insn::Binary { op, wide, d, n, m } => return self.binary(op, wide, d, n, m),
            Insn::MultiplyAdd { subtract, wide, factors, d, n, m, a } => {
                self.clobber_flags();
                self.extend(factors, true, RAX, self.place(n));
                let m = if factors.size == 3 {
                    self.place(m)
                } else {
                    self.operand(Operand::Extended { m, extend: factors, amount: 0 }, true)
                };
                self.asm.op(x86::IMUL.wide(wide), RAX, m);
                if a == Reg::ZERO && !subtract {
                    self.write(d, RAX);
                } else {
                    self.asm.load(wide, RCX, Rm::Reg(RAX));
                    self.combine(
                        if subtract { Alu::Sub } else { Alu::Add },
                        wide,
                        d,
                        a,
                        Source::Place(Rm::Reg(RCX)),
                    );
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub(super) fn extend(&mut self, extend: Extend, wide: bool, to: Gpr, from: Rm) {
        let size = usize::from(extend.size);
        let is_signed = extend.signed && 8 << size < width_bits(wide);
        self.asm.op(if is_signed { x86::MOVSX[size].wide(wide) } else { x86::MOVZX[size] }, to, from);
    }

    /// Where the operand is, once any work on it has been done in `rcx`.
    fn operand(&mut self, operand: Operand, wide: bool) -> Rm {
        match operand {
            Operand::Reg(m) => return self.place(m),
            Operand::Value(value) => self.asm.constant(RCX, value as u64),
            Operand::Shifted { m, shift, amount, invert } => {
                if shift == Shift::Rotate {
                    self.asm.vex(x86::RORX.wide(wide), RCX, 0, self.place(m), &[amount]);
                } else {
                    self.asm.load(wide, RCX, self.place(m));
                    self.asm.shift(rotation(shift), wide, RCX, amount);
                }
                if invert {
                    self.asm.unary(Unary::Not, wide, Rm::Reg(RCX));
                }
            }
            Operand::Extended { m, extend, amount } => {
                self.extend(extend, true, RCX, self.place(m));
                self.asm.shift(Rotation::Shl, wide, RCX, amount);
            }
        }
        Rm::Reg(RCX)
    }

    fn source(&mut self, operand: Operand, wide: bool) -> Source {
        match operand {
            Operand::Value(value) if value as i32 as i64 == value => Source::Immediate(value as i32),
            _ => Source::Place(self.operand(operand, wide)),
        }
    }

    /// `n + m` as an address for `lea`, if it can be one. That may take `rax` and `rcx`, but not the flags.
    fn sum(&mut self, n: Reg, m: Operand) -> Option<Rm> {
        let (index, shift) = match m {
            Operand::Value(value) => {
                let offset = i32::try_from(value).ok()?;
                return Some(Rm::Based(self.read(n, RAX), offset));
            }
            Operand::Reg(m) => (self.read(m, RCX), 0),
            Operand::Shifted { m, shift: Shift::Left, amount: amount @ ..4, invert: false } => {
                (self.read(m, RCX), amount)
            }
            Operand::Extended { m, extend, amount: amount @ ..4 } => {
                self.extend(extend, true, RCX, self.place(m));
                (RCX, amount)
            }
            _ => return None,
        };
        Some(Rm::Indexed(self.read(n, RAX), index, shift, 0))
    }

    /// Puts `base + offset` in `rdx`.
    pub(super) fn add_into_rdx(&mut self, base: Reg, offset: Operand) {
        let sum = self.sum(base, offset).unwrap_or_else(|| {
            self.operand(offset, true);
            Rm::Indexed(self.read(base, RAX), RCX, 0, 0)
        });
        self.asm.op(LEA.wide(true), RDX, sum);
    }

    /// What can be done without changing the host's flags.
    fn move_or_add(&mut self, op: AluOp, wide: bool, d: Reg, n: Reg, m: Operand) -> Option<()> {
        let sum = match (op, m) {
            (AluOp::Or, Operand::Reg(m)) if n == Reg::ZERO => {
                self.copy(wide, d, self.place(m));
                return Some(());
            }
            (AluOp::Add, _) => self.sum(n, m)?,
            (AluOp::Sub, Operand::Value(value)) => self.sum(n, Operand::Value(-value))?,
            _ => return None,
        };
        self.asm.op(LEA.wide(wide), self.target(d), sum);
        self.write(d, self.target(d));
        Some(())
    }

    fn alu(&mut self, op: AluOp, sets_flags: bool, wide: bool, d: Reg, n: Reg, m: Operand) {
        self.clobber_flags();
        let m = self.source(m, wide);
        match (op, d, m) {
            (AluOp::Sub, Reg::DISCARD, _) => {
                let n = self.read(n, RAX);
                self.apply(Alu::Cmp, wide, n, m);
            }
            (AluOp::And, Reg::DISCARD, Source::Immediate(mask)) => {
                self.asm.test_immediate(wide, self.place(n), mask)
            }
            _ => self.combine([Alu::Add, Alu::Sub, Alu::And, Alu::Or, Alu::Xor][op as usize], wide, d, n, m),
        }
        if sets_flags {
            self.define_flags(if op == AluOp::Sub { Carry::Inverted } else { Carry::Same });
        }
    }

    /// `d = n op m`
    fn combine(&mut self, op: Alu, wide: bool, d: Reg, n: Reg, m: Source) {
        let (mut result, mut first, mut second) = (self.target(d), self.place(n), m);
        if m == Source::Place(Rm::Reg(result)) && d != n {
            if matches!(op, Alu::Sub | Alu::Sbb) {
                result = RAX;
            } else {
                (first, second) = (Rm::Reg(result), Source::Place(first));
            }
        }
        if first != Rm::Reg(result) {
            self.asm.load(true, result, first);
        }
        self.apply(op, wide, result, second);
        self.write(d, result);
    }

    fn apply(&mut self, op: Alu, wide: bool, to: Gpr, source: Source) {
        match source {
            Source::Immediate(value) => self.asm.alu_immediate(op, wide, Rm::Reg(to), value),
            Source::Place(place) => self.asm.alu(op, wide, to, place),
        }
    }

    /// Replaces the bits of `mask` in `d` by `rax`, which has no others.
    fn merge(&mut self, wide: bool, d: Reg, mask: u64) {
        self.asm.constant(RCX, !mask);
        self.asm.alu(Alu::And, wide, RCX, self.place(d));
        self.asm.alu(Alu::Or, wide, RAX, Rm::Reg(RCX));
        self.write(d, RAX);
    }

    fn bitfield(&mut self, fill: Fill, wide: bool, d: Reg, n: Reg, [from, to, len]: [u8; 3]) {
        let (signed, bits) = (fill == Fill::Sign, width_bits(wide));
        let result = if fill == Fill::Kept { RAX } else { self.target(d) };
        let is_extension = from == 0 && matches!(len, 8 | 16 | 32);
        if !is_extension || to != 0 || fill == Fill::Kept {
            self.clobber_flags();
        }
        if is_extension {
            self.extend(Extend { signed, size: (len / 8).ilog2() as u8 }, wide, result, self.place(n));
            self.asm.shift(Rotation::Shl, wide, result, to);
        } else {
            if self.place(n) != Rm::Reg(result) {
                self.asm.load(true, result, self.place(n));
            }
            self.asm.shift(Rotation::Shl, wide, result, bits - from - len);
            self.asm.shift(if signed { Rotation::Sar } else { Rotation::Shr }, wide, result, bits - len - to);
        }
        if fill == Fill::Kept { self.merge(wide, d, ones(len) << to) } else { self.write(d, result) }
    }

    /// With no branch, since compilers choose `ccmp` where one would be hard to predict.
    fn compare_if(
        &mut self,
        condition: Condition,
        subtract: bool,
        wide: bool,
        n: Reg,
        m: Operand,
        otherwise: Flags,
    ) {
        let holds = self.condition(condition);
        self.asm.op(x86::SET.plus(holds), 0, Rm::Reg(RDX));
        let m = self.source(m, wide);
        self.combine(if subtract { Alu::Sub } else { Alu::Add }, wide, Reg::DISCARD, n, m);
        self.define_flags(if subtract { Carry::Inverted } else { Carry::Same });
        self.flags_to_ax();
        self.asm.constant(RCX, otherwise.bits().into());
        self.asm.test_byte(Rm::Reg(RDX), 1);
        self.asm.op(x86::CMOV.plus(cc::ZERO), RAX, Rm::Reg(RCX));
        self.asm.op(x86::STORE[1], RAX, saved_flags());
        self.lose_flags();
    }

    fn unary(&mut self, op: UnaryOp, wide: bool, d: Reg, n: Reg) {
        self.clobber_flags();
        let result = self.target(d);
        self.asm.load(wide, result, self.place(n));
        match op {
            UnaryOp::ReverseBytes(1) => self.swap_neighbours(wide, result, 8),
            UnaryOp::ReverseBytes(size) => {
                self.asm.short(x86::BSWAP.wide(wide), result);
                self.asm.shift(Rotation::Ror, wide, result, if wide && size == 2 { 32 } else { 0 });
            }
            UnaryOp::ReverseBits => {
                self.asm.short(x86::BSWAP.wide(wide), result);
                [4, 2, 1].into_iter().for_each(|bits| self.swap_neighbours(wide, result, bits));
            }
            UnaryOp::LeadingZeros => self.asm.op(x86::LZCNT.wide(wide), result, Rm::Reg(result)),
            UnaryOp::LeadingSigns => {
                self.asm.op(LEA.wide(wide), RCX, Rm::Indexed(result, result, 0, 0));
                self.asm.alu(Alu::Xor, wide, RCX, Rm::Reg(result));
                self.asm.alu_immediate(Alu::Or, wide, Rm::Reg(RCX), 1);
                self.asm.op(x86::LZCNT.wide(wide), result, Rm::Reg(RCX));
            }
        }
        self.write(d, result);
    }

    /// Exchanges each group of `bits` with the one beside it.
    fn swap_neighbours(&mut self, wide: bool, value: Gpr, bits: u8) {
        self.asm.constant(RCX, u64::MAX / ((1 << bits) + 1));
        self.asm.alu(Alu::And, wide, RCX, Rm::Reg(value));
        self.asm.alu(Alu::Xor, wide, value, Rm::Reg(RCX));
        self.asm.shift(Rotation::Shr, wide, value, bits);
        self.asm.shift(Rotation::Shl, wide, RCX, bits);
        self.asm.alu(Alu::Or, wide, value, Rm::Reg(RCX));
    }

    fn binary(&mut self, op: BinaryOp, wide: bool, d: Reg, n: Reg, m: Reg) -> Option<()> {
        if let BinaryOp::Shift(shift) = op
            && let Some(opcode) = [x86::SHLX, x86::SHRX, x86::SARX].get(shift as usize)
        {
            let distance = self.read(m, RCX);
            self.asm.vex(opcode.wide(wide), self.target(d), distance, self.place(n), &[]);
            self.write(d, self.target(d));
            return Some(());
        }
        self.clobber_flags();
        self.asm.load(wide, RAX, self.place(n));
        self.asm.load(wide, RCX, self.place(m));
        match op {
            BinaryOp::Shift(shift) => self.asm.shift_by_cl(rotation(shift), wide, RAX),
            BinaryOp::Divide { signed } => self.divide(signed, wide),
            BinaryOp::MultiplyHigh { signed } => {
                self.asm.unary(if signed { Unary::Imul } else { Unary::Mul }, true, Rm::Reg(RCX))
            }
            BinaryOp::Crc { castagnoli: true, size } => {
                if size == 1 {
                    self.asm.raw(x86::OPERAND_SIZE);
                }
                self.asm.op(x86::CRC32[usize::from(size)], RAX, Rm::Reg(RCX));
            }
            BinaryOp::Crc { .. } => return None,
        }
        self.write(d, if matches!(op, BinaryOp::MultiplyHigh { .. }) { RDX } else { RAX });
        Some(())
    }

    /// `rax / rcx`. The host would trap on a divisor of 0, and may on -1; for both, the quotient is the product.
    fn divide(&mut self, signed: bool, wide: bool) {
        let done = self.asm.label();
        let trivial = self.defer(move |emitter| {
            emitter.asm.op(x86::IMUL.wide(wide), RAX, Rm::Reg(RCX));
            emitter.asm.jump(done);
        });
        self.asm.op(LEA.wide(wide), RDX, Rm::Based(RCX, signed.into()));
        self.asm.alu_immediate(Alu::Cmp, wide, Rm::Reg(RDX), 1);
        self.asm.jump_if(cc::NOT_ABOVE, trivial);
        if signed {
            self.asm.short(x86::CDQ.wide(wide), RAX)
        } else {
            self.asm.constant(RDX, 0)
        }
        self.asm.unary(if signed { Unary::Idiv } else { Unary::Div }, wide, Rm::Reg(RCX));
        self.asm.bind(done);
    }
}

fn rotation(shift: Shift) -> Rotation {
    match shift {
        Shift::Left => Rotation::Shl,
        Shift::Right => Rotation::Shr,
        Shift::RightSigned => Rotation::Sar,
        Shift::Rotate => Rotation::Ror,
    }
}

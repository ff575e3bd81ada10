//! Data processing in the general registers.

use crate::Registers;
use crate::insn::{
    AluOp, BinaryOp, Extend, Fill, Insn, Operand, Shift, UnaryOp, ones, width_bits, width_mask,
};
use crate::registers::Flags;

#[inline]
pub fn run(regs: &mut Registers, insn: &Insn) {
    let (d, wide, value) = match *insn {
        Insn::Nop => return,
        Insn::Constant { d, value } => (d, true, value),
        Insn::InsertConstant { wide, d, shift, value } => {
            (d, wide, regs.get(d) & !(0xffff << shift) | u64::from(value) << shift)
        }
        Insn::Alu { op, sets_flags, wide, d, n, m } => {
            let (a, b) = (regs.get(n), operand(regs, m, wide));
            let result = match op {
                AluOp::Add => a.wrapping_add(b),
                AluOp::Sub => a.wrapping_sub(b),
                AluOp::And => a & b,
                AluOp::Or => a | b,
                AluOp::Xor => a ^ b,
            };
            if sets_flags {
                regs.flags = match op {
                    AluOp::Add => sum_flags(a, b, false, wide),
                    AluOp::Sub => sum_flags(a, !b, true, wide),
                    _ => sum_flags(result, 0, false, wide),
                };
            }
            (d, wide, result)
        }
        Insn::WithCarry { subtract, sets_flags, wide, d, n, m } => {
            let (a, b, carry) =
                (regs.get(n), if subtract { !regs.get(m) } else { regs.get(m) }, regs.flags.carry());
            if sets_flags {
                regs.flags = sum_flags(a, b, carry, wide);
            }
            (d, wide, a.wrapping_add(b).wrapping_add(carry.into()))
        }
        Insn::Bitfield { fill, wide, d, n, from, to, len } => {
            let field = regs.get(n) >> from << (64 - len);
            let field =
                if fill == Fill::Sign { (field as i64 >> (64 - len)) as u64 } else { field >> (64 - len) };
            let kept = if fill == Fill::Kept { regs.get(d) & !(ones(len) << to) } else { 0 };
            (d, wide, kept | field << to)
        }
        Insn::Extract { wide, d, n, m, shift } => {
            let both =
                u128::from(regs.get(n)) << width_bits(wide) | u128::from(regs.get(m) & width_mask(wide));
            (d, wide, (both >> shift) as u64)
        }
        Insn::Select { condition, wide, d, n, m, invert, increment } => {
            let other = if invert { !regs.get(m) } else { regs.get(m) }.wrapping_add(increment.into());
            (d, wide, if condition.holds(regs.flags) { regs.get(n) } else { other })
        }
        Insn::CompareIf { condition, subtract, wide, n, m, otherwise } => {
            let b = operand(regs, m, wide);
            let compared = sum_flags(regs.get(n), if subtract { !b } else { b }, subtract, wide);
            regs.flags = if condition.holds(regs.flags) { compared } else { otherwise };
            return;
        }
        Insn::Unary { op, wide, d, n } => (d, wide, unary(op, regs.get(n), wide)),
        Insn::Binary { op, wide, d, n, m } => (d, wide, binary(op, regs.get(n), regs.get(m), wide)),
        Insn::MultiplyAdd { subtract, wide, factors, d, n, m, a } => {
            let product = factors.apply(regs.get(n)).wrapping_mul(factors.apply(regs.get(m)));
            (d, wide, regs.get(a).wrapping_add(if subtract { product.wrapping_neg() } else { product }))
        }
        _ => unreachable!("{insn:?} is not data processing"),
    };
    regs.set(d, value & width_mask(wide));
}

#[inline(always)]
pub fn operand(regs: &Registers, operand: Operand, wide: bool) -> u64 {
    match operand {
        Operand::Value(value) => value as u64,
        Operand::Reg(m) => regs.get(m),
        Operand::Shifted { m, shift, amount, invert } => {
            let value = shifted(regs.get(m), shift, amount, wide);
            if invert { !value } else { value }
        }
        Operand::Extended { m, extend, amount } => extend.apply(regs.get(m)) << amount,
    }
}

#[inline]
fn shifted(value: u64, shift: Shift, amount: u8, wide: bool) -> u64 {
    match shift {
        Shift::Left => value << amount,
        Shift::Right => (value & width_mask(wide)) >> amount,
        Shift::RightSigned => (signed(value, wide) >> amount) as u64,
        Shift::Rotate if wide => value.rotate_right(amount.into()),
        Shift::Rotate => (value as u32).rotate_right(amount.into()).into(),
    }
}

#[inline(always)]
fn signed(value: u64, wide: bool) -> i64 {
    Extend { signed: true, size: 2 + u8::from(wide) }.apply(value) as i64
}

#[inline]
fn sum_flags(a: u64, b: u64, carry: bool, wide: bool) -> Flags {
    // At the top of a word, 32-bit operands carry and overflow as 64-bit ones do.
    let unused = 64 - width_bits(wide);
    let (a, b) = (a << unused, b << unused);
    let exact = u128::from(a) + u128::from(b) + (u128::from(carry) << unused);
    let sum = exact as u64;
    Flags::new((sum as i64) < 0, sum == 0, exact >> 64 != 0, (((a ^ sum) & (b ^ sum)) as i64) < 0)
}

fn unary(op: UnaryOp, value: u64, wide: bool) -> u64 {
    let unused = 64 - u32::from(width_bits(wide));
    match op {
        UnaryOp::ReverseBits => value.reverse_bits() >> unused,
        UnaryOp::ReverseBytes(1) => value >> 8 & 0x00ff_00ff_00ff_00ff | value << 8 & 0xff00_ff00_ff00_ff00,
        UnaryOp::ReverseBytes(2) => value.swap_bytes().rotate_right(32),
        UnaryOp::ReverseBytes(_) => value.swap_bytes(),
        UnaryOp::LeadingZeros => ((value & width_mask(wide)).leading_zeros() - unused).into(),
        UnaryOp::LeadingSigns => {
            let value = signed(value, wide);
            ((value ^ value >> 63).leading_zeros() - unused - 1).into()
        }
    }
}

fn binary(op: BinaryOp, a: u64, b: u64, wide: bool) -> u64 {
    let mask = width_mask(wide);
    match op {
        BinaryOp::Divide { .. } if b & mask == 0 => 0,
        BinaryOp::Divide { signed: true } => signed(a, wide).wrapping_div(signed(b, wide)) as u64,
        BinaryOp::Divide { signed: false } => (a & mask) / (b & mask),
        BinaryOp::MultiplyHigh { signed: true } => {
            ((i128::from(a as i64) * i128::from(b as i64)) >> 64) as u64
        }
        BinaryOp::MultiplyHigh { signed: false } => ((u128::from(a) * u128::from(b)) >> 64) as u64,
        BinaryOp::Shift(shift) => shifted(a, shift, b as u8 % width_bits(wide), wide),
        BinaryOp::Crc { castagnoli, size } => {
            let table = &CRC_TABLES[usize::from(castagnoli)];
            let bytes = b.to_le_bytes().into_iter().take(1 << size);
            bytes.fold(a as u32, |crc, byte| table[usize::from(crc as u8 ^ byte)] ^ crc >> 8).into()
        }
    }
}

static CRC_TABLES: [[u32; 256]; 2] = [crc_table(0xedb8_8320), crc_table(0x82f6_3b78)];

const fn crc_table(polynomial: u32) -> [u32; 256] {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 8 {
            crc = crc >> 1 ^ ((crc & 1) * polynomial);
            bit += 1;
        }
        table[byte] = crc;
        byte += 1;
    }
    table
}

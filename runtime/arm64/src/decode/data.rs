//! Data processing in the general registers.

use super::{Word, require};
use crate::insn::{
    AluOp, BinaryOp, Extend, Fill, Insn, Operand, Shift, UnaryOp, ones, width_bits, width_mask,
};
use crate::registers::{Flags, Reg};

const SHIFTS: [Shift; 4] = [Shift::Left, Shift::Right, Shift::RightSigned, Shift::Rotate];

pub fn immediate(word: Word, pc: u64) -> Option<Insn> {
    let (wide, d) = (word.bit(31), word.destination(0));
    match word.bits(25, 23) {
        0 | 1 => {
            let offset = word.signed(23, 5) << 2 | i64::from(word.bits(30, 29));
            let (base, offset) = if word.bit(31) { (pc & !0xfff, offset << 12) } else { (pc, offset) };
            Some(Insn::Constant { d, value: base.wrapping_add_signed(offset) })
        }
        2 => {
            let value = word.bits(21, 10) << (12 * word.bits(22, 22));
            Some(add_sub(word, word.reg_or_sp(0), word.reg_or_sp(5), Operand::Value(value.into())))
        }
        4 => {
            let mask = bitmask(word)?;
            // Extended by its sign, a 32-bit mask fits the host's immediates.
            let value = if wide { mask as i64 } else { (mask as i32).into() };
            Some(logical(word, word.reg_or_sp(0), Operand::Value(value)))
        }
        5 => {
            let (shift, value) = (word.small(22, 21) * 16, word.bits(20, 5) as u16);
            require(shift < width_bits(wide))?;
            match word.bits(30, 29) {
                0 => Some(Insn::Constant { d, value: !(u64::from(value) << shift) & width_mask(wide) }),
                2 => Some(Insn::Constant { d, value: u64::from(value) << shift }),
                3 => Some(Insn::InsertConstant { wide, d, shift, value }),
                _ => None,
            }
        }
        6 => {
            let (rotation, top, bits) = (word.small(21, 16), word.small(15, 10), width_bits(wide));
            require(word.bit(22) == wide && rotation < bits && top < bits)?;
            let fill = *[Fill::Sign, Fill::Kept, Fill::Zeros].get(word.bits(30, 29) as usize)?;
            let (from, to) = if top >= rotation { (rotation, 0) } else { (0, bits - rotation) };
            Some(Insn::Bitfield { fill, wide, d, n: word.source(5), from, to, len: top - from + 1 })
        }
        7 => {
            let shift = word.small(15, 10);
            require(
                word.bits(30, 29) == 0 && word.bit(22) == wide && !word.bit(21) && shift < width_bits(wide),
            )?;
            Some(Insn::Extract { wide, d, n: word.source(5), m: word.source(16), shift })
        }
        _ => None,
    }
}

/// A run of ones, rotated within an element that is repeated to fill the register.
fn bitmask(word: Word) -> Option<u64> {
    require(word.bit(31) || !word.bit(22))?;
    let bits = 1u8 << (word.bits(22, 22) << 6 | !word.bits(15, 10) & 63).checked_ilog2()?;
    let (run, rotation) = (word.small(15, 10) % bits + 1, word.small(21, 16) % bits);
    require(run < bits)?;
    Some((ones(run) * (u64::MAX / ones(bits))).rotate_right(rotation.into()))
}

pub fn register(word: Word) -> Option<Insn> {
    let (wide, d, n, m) = (word.bit(31), word.destination(0), word.source(5), word.source(16));
    let (op, sets_flags) = (word.bit(30), word.bit(29));
    match (word.bit(28), word.bits(24, 21)) {
        (false, 0..=7) => Some(logical(word, d, shifted(word, word.bit(21))?)),
        (false, 8 | 10 | 12) => Some(add_sub(word, d, n, shifted(word, false)?)),
        (false, 9) => {
            let amount = word.small(12, 10);
            require(amount <= 4)?;
            Some(add_sub(word, word.reg_or_sp(0), word.reg_or_sp(5), extended(word, amount)))
        }
        (true, 0) if word.bits(15, 10) == 0 => {
            Some(Insn::WithCarry { subtract: op, sets_flags, wide, d, n, m })
        }
        (true, 2) if sets_flags && !word.bit(10) && !word.bit(4) => {
            let m = if word.bit(11) { Operand::Value(word.bits(20, 16).into()) } else { Operand::Reg(m) };
            let otherwise = Flags::from_nzcv(word.small(3, 0));
            Some(Insn::CompareIf { condition: word.condition(12), subtract: op, wide, n, m, otherwise })
        }
        (true, 4) if !sets_flags && !word.bit(11) => Some(Insn::Select {
            condition: word.condition(12),
            wide,
            d,
            n,
            m,
            invert: op,
            increment: word.bit(10),
        }),
        (true, 6) if !sets_flags && op => one_source(word),
        (true, 6) if !sets_flags => Some(Insn::Binary { op: two_sources(word)?, wide, d, n, m }),
        (true, 8..) if !sets_flags && !op => three_sources(word),
        _ => None,
    }
}

fn shifted(word: Word, invert: bool) -> Option<Operand> {
    let (m, amount) = (word.source(16), word.small(15, 10));
    require(amount < width_bits(word.bit(31)))?;
    let shift = SHIFTS[word.bits(23, 22) as usize];
    Some(if amount == 0 && !invert { Operand::Reg(m) } else { Operand::Shifted { m, shift, amount, invert } })
}

pub fn extended(word: Word, amount: u8) -> Operand {
    let (m, extend) = (word.source(16), Extend { signed: word.bit(15), size: word.small(14, 13) });
    if extend.size == 3 && amount == 0 { Operand::Reg(m) } else { Operand::Extended { m, extend, amount } }
}

fn add_sub(word: Word, d: Reg, n: Reg, m: Operand) -> Insn {
    alu(word, if word.bit(30) { AluOp::Sub } else { AluOp::Add }, word.bit(29), d, n, m)
}

fn logical(word: Word, d: Reg, m: Operand) -> Insn {
    let code = word.bits(30, 29) as usize;
    alu(word, [AluOp::And, AluOp::Or, AluOp::Xor, AluOp::And][code], code == 3, d, word.source(5), m)
}

fn alu(word: Word, op: AluOp, sets_flags: bool, d: Reg, n: Reg, m: Operand) -> Insn {
    // What sets the flags never writes the stack pointer.
    let d = if sets_flags { word.destination(0) } else { d };
    Insn::Alu { op, sets_flags, wide: word.bit(31), d, n, m }
}

fn one_source(word: Word) -> Option<Insn> {
    let wide = word.bit(31);
    let op = match (word.bits(20, 16), word.small(15, 10)) {
        (0, 0) => UnaryOp::ReverseBits,
        (0, size @ 1..=3) if wide || size < 3 => UnaryOp::ReverseBytes(size),
        (0, 4) => UnaryOp::LeadingZeros,
        (0, 5) => UnaryOp::LeadingSigns,
        // Signing, authenticating and stripping leave a pointer as it is.
        (1, 0..=7) if wide => return Some(Insn::Nop),
        (1, 8..=17) if wide && word.bits(9, 5) == 31 => return Some(Insn::Nop),
        _ => return None,
    };
    Some(Insn::Unary { op, wide, d: word.destination(0), n: word.source(5) })
}

fn two_sources(word: Word) -> Option<BinaryOp> {
    let size = word.small(11, 10);
    match word.bits(15, 10) {
        2 | 3 => Some(BinaryOp::Divide { signed: word.bit(10) }),
        8..=11 => Some(BinaryOp::Shift(SHIFTS[usize::from(size)])),
        16..=23 if word.bit(31) == (size == 3) => Some(BinaryOp::Crc { castagnoli: word.bit(12), size }),
        _ => None,
    }
}

fn three_sources(word: Word) -> Option<Insn> {
    let (wide, d, n, m) = (word.bit(31), word.destination(0), word.source(5), word.source(16));
    let (signed, subtract) = (!word.bit(23), word.bit(15));
    let size = match word.bits(23, 21) {
        0 => 3,
        1 | 5 if wide => 2,
        2 | 6 if wide && !subtract => {
            return Some(Insn::Binary { op: BinaryOp::MultiplyHigh { signed }, wide, d, n, m });
        }
        _ => return None,
    };
    Some(Insn::MultiplyAdd { subtract, wide, factors: Extend { signed, size }, d, n, m, a: word.source(10) })
}

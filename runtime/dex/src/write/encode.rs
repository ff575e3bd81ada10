//! Picks the shortest opcode that can hold an instruction's operands, and encodes it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::code::{Format, Op, Opcode, Register};

pub(super) type Units = SmallVec<[u16; 8]>;

/// An instruction's operands, as numbers.
#[derive(Clone, Copy)]
pub(super) struct Operands<'a> {
    pub registers: &'a [Register],
    /// The literal, the index or the offset of the target, whichever the operation has.
    pub number: i64,
    pub proto: u16,
}

/// The opcodes of each operation, shortest first.
static ENCODINGS: LazyLock<FxHashMap<Op, Vec<Opcode>>> = LazyLock::new(|| {
    let mut encodings = FxHashMap::<Op, Vec<Opcode>>::default();
    Opcode::ALL.iter().for_each(|&opcode| encodings.entry(opcode.op()).or_default().push(opcode));
    // `/lit16` is as short as `/lit8`, but other tools prefer the latter.
    let preference = |opcode: &Opcode| (opcode.format().units(), opcode.format() == Format::F22s);
    encodings.values_mut().for_each(|opcodes| opcodes.sort_by_key(preference));
    encodings
});

/// The shortest encoding of `op` that has at least `least_units`.
pub(super) fn shortest(op: Op, operands: Operands, least_units: u32) -> Option<Units> {
    let opcodes = ENCODINGS.get(&op)?.iter().filter(|opcode| opcode.format().units() >= least_units);
    opcodes.copied().find_map(|opcode| encode(opcode, operands))
}

/// `None` if an operand does not fit.
pub(super) fn encode(opcode: Opcode, Operands { registers, number, proto }: Operands) -> Option<Units> {
    use Format::*;
    let first = |high: u16| opcode as u16 | high << 8;
    let below = |limit: u16, register: Register| (register < limit).then_some(register);
    let nibbles = |low, high| Some(below(16, low)? | below(16, high)? << 4);
    let byte = |register| below(256, register);
    let signed = |bits: u32| (matches!(number >> (bits - 1), 0 | -1)).then_some(number as u16);
    // Only `goto/32` may branch to itself.
    let offset = |bits| signed(bits).filter(|_| number != 0);
    let index = || u16::try_from(number).ok();
    let part = |position: u32| (number >> (16 * position)) as u16;

    let mut units: Units = match (opcode.format(), registers) {
        (F10x, []) => smallvec![first(0)],
        (F10t, []) => smallvec![first(offset(8)?)],
        (F20t, []) => smallvec![first(0), offset(16)?],
        (F30t, []) => smallvec![first(0), signed(32)?, part(1)],
        (F11x, &[a]) => smallvec![first(byte(a)?)],
        (F11n, &[a]) => smallvec![first(nibbles(a, signed(4)? & 15)?)],
        (F21t, &[a]) => smallvec![first(byte(a)?), offset(16)?],
        (F21s, &[a]) => smallvec![first(byte(a)?), signed(16)?],
        (F21c, &[a]) => smallvec![first(byte(a)?), index()?],
        (F21h, &[a]) => {
            let position = if opcode.op() == Op::Const { 1 } else { 3 };
            signed(16 * (position + 1)).filter(|_| number.trailing_zeros() >= 16 * position)?;
            smallvec![first(byte(a)?), part(position)]
        }
        (F31i | F31t | F31c, &[a]) => smallvec![first(byte(a)?), signed(32)?, part(1)],
        (F51l, &[a]) => smallvec![first(byte(a)?), part(0), part(1), part(2), part(3)],
        (F12x, &[a, b]) if !matches!(opcode.op(), Op::Binary(..)) => smallvec![first(nibbles(a, b)?)],
        (F12x, &[a, b, c]) if a == b && matches!(opcode.op(), Op::Binary(..)) => {
            smallvec![first(nibbles(a, c)?)]
        }
        (F22x, &[a, b]) => smallvec![first(byte(a)?), b],
        (F32x, &[a, b]) => smallvec![first(0), a, b],
        (F22b, &[a, b]) => smallvec![first(byte(a)?), byte(b)? | signed(8)? << 8],
        (F22t, &[a, b]) => smallvec![first(nibbles(a, b)?), offset(16)?],
        (F22s, &[a, b]) => smallvec![first(nibbles(a, b)?), signed(16)?],
        (F22c, &[a, b]) => smallvec![first(nibbles(a, b)?), index()?],
        (F23x, &[a, b, c]) => smallvec![first(byte(a)?), byte(b)? | byte(c)? << 8],
        (F35c | F45cc, _) if registers.len() <= 5 => {
            let at = |position: usize| registers.get(position).copied().unwrap_or(0);
            let list = nibbles(at(0), at(1))? | nibbles(at(2), at(3))? << 8;
            smallvec![first(nibbles(at(4), registers.len() as u16)?), index()?, list]
        }
        (F3rc | F4rcc, &[start, ..]) if registers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) => {
            smallvec![first(u8::try_from(registers.len()).ok()?.into()), index()?, start]
        }
        _ => return None,
    };
    if matches!(opcode.format(), F45cc | F4rcc) {
        units.push(proto);
    }
    Some(units)
}

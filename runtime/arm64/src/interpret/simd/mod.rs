//! Floating-point and vector instructions.

mod aes;
mod crypto;
mod float;
mod integer;

use crate::Registers;
use crate::float::Fpu;
use crate::insn::{Extend, Lanes, Second, Shape, Simd, ones, repeat, width_bits, width_mask};
use crate::registers::Flags;

#[inline(always)]
pub fn lane(vector: u128, size: u8, index: u8) -> u64 {
    (vector >> (u32::from(index) << (size + 3))) as u64 & ones(8 << size)
}

#[inline(always)]
pub fn set_lane(vector: &mut u128, size: u8, index: u8, value: u64) {
    let changed = (lane(*vector, size, index) ^ value) & ones(8 << size);
    *vector ^= u128::from(changed) << (u32::from(index) << (size + 3));
}

/// `value` in each of `lanes`.
pub fn spread(value: u64, size: u8, lanes: u8) -> u128 {
    let half = u128::from(repeat(value, size));
    (half << 64 | half) & u128::MAX >> (128 - (lanes << size) * 8)
}

#[inline(always)]
fn build(size: u8, lanes: u8, mut value: impl FnMut(u8) -> u64) -> u128 {
    (0..lanes)
        .rev()
        .fold(0, |vector, index| vector << (8 << size) | u128::from(value(index) & ones(8 << size)))
}

impl Registers {
    #[inline(always)]
    fn vector(&self, number: u8) -> u128 {
        self.v[usize::from(number % 32)]
    }

    #[inline(always)]
    fn set_vector(&mut self, number: u8, value: u128) {
        self.v[usize::from(number % 32)] = value;
    }

    /// Writes 64 bits of narrowed lanes, above those that are there if `upper`.
    fn set_narrowed(&mut self, number: u8, value: u128, upper: bool) {
        let kept = u128::from(self.vector(number) as u64);
        self.set_vector(number, if upper { value << 64 | kept } else { value });
    }

    #[inline]
    fn second(&self, m: Second, size: u8) -> u128 {
        match m {
            Second::Vector(m) => self.vector(m),
            Second::Lane(m, index) => spread(lane(self.vector(m), size, index), size, 16 >> size),
            Second::Value(0) => 0,
            Second::Value(value) => spread(value, size, 16 >> size),
        }
    }

    /// The two operands of an operation, arranged so that each lane of the result has the same lane of both.
    #[inline]
    fn operands(&self, lanes: &Lanes, size: u8) -> (u128, u128) {
        let (n, m, count) = (self.vector(lanes.n), self.second(lanes.m, size), lanes.count);
        match lanes.shape {
            Shape::Long { upper: true } => (n >> 64, m >> 64),
            Shape::Wide { upper: true } => (n, m >> 64),
            Shape::Pairs | Shape::LongPairs => {
                let in_n = if lanes.shape == Shape::Pairs { count } else { 2 * count };
                let source = |at| if at < in_n { lane(n, size, at) } else { lane(m, size, at - in_n) };
                (build(size, count, |at| source(2 * at)), build(size, count, |at| source(2 * at + 1)))
            }
            _ => (n, m),
        }
    }

    fn with_fpu<T>(&mut self, size: u8, work: impl FnOnce(&mut Fpu) -> T) -> T {
        let mut fpu = Fpu::new(size, self.fpcr());
        let result = work(&mut fpu);
        self.raise(fpu.raised);
        result
    }
}

pub fn run(regs: &mut Registers, simd: &Simd) {
    match *simd {
        Simd::Integer(op, arithmetic, ref lanes) => integer::run(regs, op, arithmetic, lanes),
        Simd::Float(op, ref lanes) => float::run(regs, op, lanes),
        Simd::Constant { d, value, full } => regs.set_vector(d, spread(value, 3, 1 + u8::from(full))),
        Simd::Shuffle { d, n, m, pattern } => {
            let bytes = [regs.vector(n).to_le_bytes(), regs.vector(m).to_le_bytes()];
            let chosen =
                pattern.map(|from| bytes.as_flattened().get(usize::from(from)).copied().unwrap_or(0));
            regs.set_vector(d, u128::from_le_bytes(chosen));
        }
        Simd::Lookup { d, n, m, registers, lanes, keep } => {
            let found = build(0, lanes, |at| match lane(regs.vector(m), 0, at) as u8 {
                index if index / 16 < registers => lane(regs.vector(n + index / 16), 0, index % 16),
                _ if keep => lane(regs.vector(d), 0, at),
                _ => 0,
            });
            regs.set_vector(d, found);
        }
        Simd::Duplicate { size, lanes, d, n } => regs.set_vector(d, spread(regs.get(n), size, lanes)),
        Simd::Insert { size, lane, d, n } => {
            let value = regs.get(n);
            set_lane(&mut regs.v[usize::from(d)], size, lane, value);
        }
        Simd::Extract { size, lane: index, signed, wide, d, n } => {
            regs.set(d, Extend { signed, size }.apply(lane(regs.vector(n), size, index)) & width_mask(wide));
        }
        Simd::Dot { signed, lanes, d, n, m } => {
            let (n, m) = (regs.vector(n), regs.second(m, 2));
            let byte = |vector, at| Extend { signed, size: 0 }.apply(lane(vector, 0, at)) as i64;
            let sum = |at: u8| (4 * at..4 * at + 4).map(|at| byte(n, at) * byte(m, at)).sum();
            regs.set_vector(
                d,
                build(2, lanes, |at| lane(regs.vector(d), 2, at).wrapping_add_signed(sum(at))),
            );
        }
        Simd::Crypto { op, d, n, m } => regs.set_vector(d, crypto::run(regs, op, d, n, m)),
        Simd::Compare { condition, otherwise, .. } if !condition.holds(regs.flags) => regs.flags = otherwise,
        Simd::Compare { size, n, m, signaling, .. } => {
            let [a, b] =
                [Some(n), m].map(|number| number.map_or(0, |number| lane(regs.vector(number), size, 0)));
            regs.flags = match regs.with_fpu(size, |fpu| fpu.compare(a, b, signaling)) {
                Some(order) => Flags::new(order.is_lt(), order.is_eq(), order.is_ge(), false),
                None => Flags::new(false, false, true, true),
            };
        }
        Simd::Select { size, condition, d, n, m } => {
            let chosen = if condition.holds(regs.flags) { n } else { m };
            regs.set_vector(d, lane(regs.vector(chosen), size, 0).into());
        }
        Simd::Convert { from, to, lanes, upper, rounding, d, n } => {
            let source = if upper && from < to { regs.vector(n) >> 64 } else { regs.vector(n) };
            let converted = regs.with_fpu(from, |fpu| {
                let rounding = rounding.unwrap_or(fpu.rounding());
                build(to, lanes, |at| fpu.convert(lane(source, from, at), to, rounding))
            });
            regs.set_narrowed(d, converted, upper && from > to);
        }
        Simd::ToGeneral { size, wide, fixed, rounding, d, n } => {
            let value = lane(regs.vector(n), size, 0);
            let integer =
                regs.with_fpu(size, |fpu| fpu.encode_fixed(value, fixed, width_bits(wide), rounding));
            regs.set(d, integer);
        }
        Simd::FromGeneral { size, wide, fixed, d, n } => {
            let integer = Extend { signed: fixed.signed, size: 2 + u8::from(wide) }.apply(regs.get(n));
            let value = regs.with_fpu(size, |fpu| fpu.decode_fixed(integer, fixed));
            regs.set_vector(d, value.into());
        }
        Simd::ToJavaScript { d, n } => {
            let value = regs.vector(n) as u64;
            let (integer, exact) = regs.with_fpu(3, |fpu| fpu.wrap_to_int32(value));
            regs.set(d, integer.into());
            regs.flags = Flags::new(false, exact, false, false);
        }
    }
}

//! Integer lanes: the operands are brought to one size, combined, and then narrowed or accumulated.

use std::mem::offset_of;

use super::vector::{A, B, RESULT, SPARE, TEMP, lane_pattern, vector_slot};
use super::{Emitter, field};
use crate::Registers;
use crate::compile::asm::{Opcode, Rm, Xmm};
use crate::compile::x86::*;
use crate::insn::{Accumulate, Arithmetic, IntegerOp, Lanes, Overflow, Relation, Second, Shape, ones};

/// An operation, on operands of `size`.
#[derive(Clone, Copy)]
struct Work {
    op: IntegerOp,
    size: u8,
    signed: bool,
    /// For a shift by an immediate.
    distance: u8,
    old: Rm,
}

impl Work {
    fn pick(self, if_signed: &[Opcode], if_unsigned: &[Opcode]) -> Option<Opcode> {
        if self.signed { if_signed } else { if_unsigned }.get(usize::from(self.size)).copied()
    }

    fn right(self) -> u8 {
        if self.signed { PSRA } else { PSRL }
    }
}

impl Emitter<'_> {
    pub(super) fn integer_lanes(
        &mut self,
        op: IntegerOp,
        arithmetic: Arithmetic,
        lanes: &Lanes,
    ) -> Option<()> {
        let (Lanes { shape, size, count, d, n, .. }, signed) = (*lanes, arithmetic.signed);
        if count == 1 && shape != Shape::LongPairs && size < 3 {
            return None;
        }
        let distance = if let Second::Value(value) = lanes.m { value as u8 } else { 0 };
        let doubled = !matches!(shape, Shape::Same | Shape::Pairs | Shape::Reduce);
        let work =
            Work { op, size: size + u8::from(doubled), signed, distance, old: vector_slot(lanes.a, 0) };
        match shape {
            Shape::Same | Shape::Pairs | Shape::Reduce => self.load_operands(lanes),
            Shape::Narrow { .. } => self.load_operands(&Lanes { size: work.size, ..*lanes }),
            Shape::Long { upper } | Shape::Wide { upper } => self.load_widened(lanes, signed, upper),
            Shape::LongPairs | Shape::LongReduce => {
                self.load_vector(B, vector_slot(n, 0), 16);
                self.split_pairs(signed, size, [A, B], B);
            }
        }
        match (shape, arithmetic.overflow) {
            (Shape::Reduce | Shape::LongReduce, _) => return self.reduce(work, lanes),
            (Shape::Narrow { upper }, overflow) => return self.narrow(work, overflow, d, upper),
            (_, Overflow::Wrap) => self.wrapping(work)?,
            (Shape::Same, Overflow::Saturate { .. }) => self.saturating(work)?,
            _ => return None,
        }
        let index = usize::from(work.size);
        match arithmetic.accumulate {
            Accumulate::No => {}
            Accumulate::Add => self.three_with(PADD[index], RESULT, RESULT, work.old),
            Accumulate::Subtract => {
                self.load_vector(A, work.old, 16);
                self.three(PSUB[index], RESULT, A, RESULT);
            }
        }
        self.set_vector(d, RESULT, count << work.size);
        Some(())
    }

    fn load_widened(&mut self, lanes: &Lanes, signed: bool, upper: bool) {
        let (widen, half) =
            (if signed { PMOVSX } else { PMOVZX }[usize::from(lanes.size)], 8 * u8::from(upper));
        match lanes.shape {
            Shape::Wide { .. } => self.load_vector(A, vector_slot(lanes.n, 0), 16),
            _ => self.two(widen, A, vector_slot(lanes.n, half)),
        }
        match lanes.m {
            Second::Vector(m) => self.two(widen, B, vector_slot(m, half)),
            Second::Lane(..) => {
                self.load_second(lanes.m, lanes.size, 16);
                self.two(widen, B, Rm::Reg(B));
            }
            Second::Value(_) => {}
        }
    }

    /// Combines each half with the other, until one lane is left.
    fn reduce(&mut self, work: Work, lanes: &Lanes) -> Option<()> {
        if lanes.shape == Shape::LongReduce {
            self.three(PADD[usize::from(work.size)], A, A, B);
        }
        let mut bytes = lanes.count << lanes.size;
        while bytes > 1 << work.size {
            bytes /= 2;
            self.shift_lanes(PSRLDQ, 3, B, A, bytes);
            self.wrapping(work)?;
            self.load_vector(A, Rm::Reg(RESULT), 16);
        }
        self.set_vector(lanes.d, A, bytes);
        Some(())
    }

    fn narrow(&mut self, work: Work, overflow: Overflow, d: u8, upper: bool) -> Option<()> {
        let (size, bits) = (work.size, 4 << work.size);
        self.wrapping(work)?;
        self.load_vector(A, Rm::Reg(RESULT), 16);
        if let Overflow::Saturate { signed } = overflow {
            let highest = ones(bits - u8::from(signed));
            self.three_by(work.pick(&PMINS, &PMINU)?, A, A, highest, size);
            if work.signed {
                self.three_by(PMAXS[usize::from(size)], A, A, if signed { !highest } else { 0 }, size);
            }
            self.three(PXOR, TEMP, A, RESULT);
            self.note_saturation(TEMP);
        }
        self.gather(RESULT, &[Rm::Reg(A)], lane_pattern(size - 1, 16 >> size, |at| 2 * at));
        self.set_narrowed(d, upper);
        Some(())
    }

    /// Sets QC if any bit of `evidence` is set.
    fn note_saturation(&mut self, evidence: Xmm) {
        let saturated = field(offset_of!(Registers, saturated));
        self.three_with(POR, evidence, evidence, saturated);
        self.store_vector(saturated, evidence, 16);
    }

    fn saturating(&mut self, work: Work) -> Option<()> {
        match work.op {
            IntegerOp::Add | IntegerOp::Sub if work.size == 2 && work.signed => {
                // It has overflowed if its sign is not `A`'s, though `B` took it further from zero.
                self.wrapping(work)?;
                self.three(PXOR, TEMP, A, RESULT);
                self.three(PXOR, B, A, B);
                self.three(if work.op == IntegerOp::Add { PANDN } else { PAND }, TEMP, B, TEMP);
                self.shift_lanes(PSRA, 2, A, A, 31);
                self.three_by(PXOR, A, A, i32::MAX as u64, 2);
                self.asm.vex(BLENDVPS, A, RESULT, Rm::Reg(A), &[TEMP << 4]);
                self.three(PXOR, TEMP, A, RESULT);
            }
            IntegerOp::Add | IntegerOp::Sub => {
                let opcode = if work.op == IntegerOp::Add {
                    work.pick(&PADDS, &PADDUS)
                } else {
                    work.pick(&PSUBS, &PSUBUS)
                }?;
                self.wrapping(work)?;
                self.three(opcode, A, A, B);
                self.three(PXOR, TEMP, A, RESULT);
            }
            IntegerOp::DoubledProductHigh { round } => {
                self.doubled_product_high(work.size, round);
                // Only the square of the lowest value overflows, and nothing else gives that value.
                self.three_by(
                    PCMPEQ[usize::from(work.size)],
                    TEMP,
                    RESULT,
                    1 << ((8 << work.size) - 1),
                    work.size,
                );
            }
            _ => return None,
        }
        self.three(PXOR, RESULT, RESULT, TEMP);
        self.note_saturation(TEMP);
        Some(())
    }

    fn doubled_product_high(&mut self, size: u8, round: bool) {
        if size == 1 && round {
            return self.three(PMULHRSW, RESULT, A, B);
        }
        if size == 1 {
            self.three(PMULHW, RESULT, A, B);
            self.three(PMULLW, TEMP, A, B);
            self.shift_lanes(PSLL, 1, RESULT, RESULT, 1);
            self.shift_lanes(PSRL, 1, TEMP, TEMP, 15);
            return self.three(POR, RESULT, RESULT, TEMP);
        }
        self.three(PMULDQ, RESULT, A, B);
        self.shift_lanes(PSRL, 3, A, A, 32);
        self.shift_lanes(PSRL, 3, B, B, 32);
        self.three(PMULDQ, TEMP, A, B);
        for (products, kind, distance) in [(RESULT, PSRL, 31), (TEMP, PSLL, 1)] {
            if round {
                self.three_by(PADD[3], products, products, 1 << 30, 3);
            }
            self.shift_lanes(kind, 3, products, products, distance);
        }
        self.asm.vex(PBLENDD, RESULT, RESULT, Rm::Reg(TEMP), &[0b1010]);
    }

    /// From [`A`] and [`B`] to [`RESULT`].
    fn wrapping(&mut self, work: Work) -> Option<()> {
        let Work { size, distance, old, .. } = work;
        let (index, bits) = (usize::from(size), 8 << size);
        match work.op {
            IntegerOp::Add => self.three(PADD[index], RESULT, A, B),
            IntegerOp::Sub => self.three(PSUB[index], RESULT, A, B),
            IntegerOp::Multiply => self.multiply(work),
            IntegerOp::Min => self.three(work.pick(&PMINS, &PMINU)?, RESULT, A, B),
            IntegerOp::Max => self.three(work.pick(&PMAXS, &PMAXU)?, RESULT, A, B),
            IntegerOp::Difference => {
                self.three(work.pick(&PMAXS, &PMAXU)?, RESULT, A, B);
                self.three(work.pick(&PMINS, &PMINU)?, TEMP, A, B);
                self.three(PSUB[index], RESULT, RESULT, TEMP);
            }
            // A sum is the bits that differ, plus twice those that are shared.
            IntegerOp::HalvedAdd { round } => {
                self.three(PXOR, TEMP, A, B);
                self.shift_lanes(work.right(), size, TEMP, TEMP, 1);
                self.three(if round { POR } else { PAND }, RESULT, A, B);
                self.three(if round { PSUB } else { PADD }[index], RESULT, RESULT, TEMP);
            }
            IntegerOp::AddHigh { round } | IntegerOp::SubHigh { round } => {
                self.three(
                    if matches!(work.op, IntegerOp::AddHigh { .. }) { PADD } else { PSUB }[index],
                    A,
                    A,
                    B,
                );
                self.wrapping(Work { op: IntegerOp::ShiftRight { round }, distance: bits / 2, ..work })?;
            }
            IntegerOp::Compare(relation) => self.compare_lanes(work, relation),
            IntegerOp::AnyBits => {
                self.three(PAND, A, A, B);
                self.three_by(PCMPEQ[index], RESULT, A, 0, 0);
                self.invert(RESULT, RESULT);
            }
            IntegerOp::And => self.three(PAND, RESULT, A, B),
            IntegerOp::AndNot => self.three(PANDN, RESULT, B, A),
            IntegerOp::Or => self.three(POR, RESULT, A, B),
            IntegerOp::OrNot => {
                self.invert(B, B);
                self.three(POR, RESULT, A, B);
            }
            IntegerOp::Xor => self.three(PXOR, RESULT, A, B),
            IntegerOp::SelectByDestination => {
                self.three(PXOR, A, A, B);
                self.three_with(PAND, A, A, old);
                self.three(PXOR, RESULT, A, B);
            }
            IntegerOp::InsertWhere { set } => {
                self.three_with(PXOR, A, A, old);
                self.three(if set { PAND } else { PANDN }, A, B, A);
                self.three_with(PXOR, RESULT, A, old);
            }
            IntegerOp::ShiftLeft => self.shift_lanes(PSLL, size, RESULT, A, distance),
            IntegerOp::ShiftRight { round } => {
                self.shift_lanes(work.right(), size, RESULT, A, distance);
                if round {
                    self.shift_lanes(PSRL, size, A, A, distance - 1);
                    self.three_by(PAND, A, A, 1, size);
                    self.three(PADD[index], RESULT, RESULT, A);
                }
            }
            IntegerOp::ShiftLeftInsert => self.shift_and_insert(work, PSLL, ones(bits) << distance),
            IntegerOp::ShiftRightInsert => {
                self.shift_and_insert(work, PSRL, ones(bits).unbounded_shr(distance.into()))
            }
            IntegerOp::ShiftByLane { round: false } if size == 2 || size == 3 && !work.signed => {
                self.shift_by_lanes(work)
            }
            IntegerOp::Move => self.load_vector(RESULT, Rm::Reg(A), 16),
            IntegerOp::Abs => self.two(*PABS.get(index)?, RESULT, Rm::Reg(A)),
            IntegerOp::Negate => self.three(PSUB[index], RESULT, B, A),
            IntegerOp::Not => self.invert(RESULT, A),
            IntegerOp::CountOnes => self.by_nibbles(|nibble| nibble.count_ones() as u8),
            IntegerOp::ReverseBits => self.by_nibbles(u8::reverse_bits),
            _ => return None,
        }
        Some(())
    }

    fn invert(&mut self, to: Xmm, from: Xmm) {
        self.three_by(PXOR, to, from, u64::MAX, 3);
    }

    /// Lanes of 64 bits have been widened from 32.
    fn multiply(&mut self, work: Work) {
        match work.size {
            0 => {
                self.three(PMULLW, RESULT, A, B);
                self.three_by(PAND, RESULT, RESULT, 0x00ff, 1);
                self.shift_lanes(PSRL, 1, A, A, 8);
                self.three_by(PAND, B, B, 0xff00, 1);
                self.three(PMULLW, A, A, B);
                self.three(POR, RESULT, RESULT, A);
            }
            1 => self.three(PMULLW, RESULT, A, B),
            2 => self.three(PMULLD, RESULT, A, B),
            _ => self.three(if work.signed { PMULDQ } else { PMULUDQ }, RESULT, A, B),
        }
    }

    fn compare_lanes(&mut self, work: Work, relation: Relation) {
        let (size, index) = (work.size, usize::from(work.size));
        if relation == Relation::Equal {
            return self.three(PCMPEQ[index], RESULT, A, B);
        }
        if !work.signed {
            [A, B]
                .into_iter()
                .for_each(|operand| self.three_by(PXOR, operand, operand, 1 << ((8 << size) - 1), size));
        }
        let (first, second) =
            if matches!(relation, Relation::Greater | Relation::LessOrEqual) { (A, B) } else { (B, A) };
        self.three(PCMPGT[index], RESULT, first, second);
        if matches!(relation, Relation::GreaterOrEqual | Relation::LessOrEqual) {
            self.invert(RESULT, RESULT);
        }
    }

    fn shift_and_insert(&mut self, work: Work, kind: u8, inserted: u64) {
        self.shift_lanes(kind, work.size, A, A, work.distance);
        self.load_vector(TEMP, work.old, 16);
        self.three_by(PAND, TEMP, TEMP, !inserted, work.size);
        self.three(POR, RESULT, A, TEMP);
    }

    /// Shifts both ways. The wrong one goes so far that it leaves zero, unless it copies the sign.
    fn shift_by_lanes(&mut self, work: Work) {
        let (size, wide) = (work.size, work.size == 3);
        self.three(PXOR, TEMP, TEMP, TEMP);
        self.three(PSUB[0], TEMP, TEMP, B);
        [TEMP, B].into_iter().for_each(|distance| self.three_by(PAND, distance, distance, 0xff, size));
        self.three(PSLLV.wide(wide), RESULT, A, B);
        self.three(if work.signed { PSRAV } else { PSRLV.wide(wide) }, TEMP, A, TEMP);
        if work.signed {
            self.shift_lanes(PSLL, size, B, B, 24);
            self.asm.vex(BLENDVPS, RESULT, RESULT, Rm::Reg(TEMP), &[B << 4]);
        } else {
            self.three(POR, RESULT, RESULT, TEMP);
        }
    }

    /// A function of each byte that is the sum of its values for the two nibbles.
    fn by_nibbles(&mut self, function: fn(u8) -> u8) {
        self.shift_lanes(PSRL, 0, B, A, 4);
        self.three_by(PAND, A, A, 15, 0);
        for (nibbles, shift) in [(A, 0), (B, 4)] {
            let table =
                self.constant(u128::from_le_bytes(std::array::from_fn(|at| function((at as u8) << shift))));
            self.load_vector(SPARE, table, 16);
            self.three(PSHUFB, nibbles, SPARE, nibbles);
        }
        self.three(PADD[0], RESULT, A, B);
    }
}

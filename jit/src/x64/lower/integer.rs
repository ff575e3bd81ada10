//! Arithmetic on `int` and `long`.

use dalvik_abi::Storage;

use super::{Lowering, Operand, Source, fallbacks};
use crate::ir::{Binary, Op, Type, Unary, Value};
use crate::x64::Features;
use crate::x64::asm::{Alu, Cc, Gpr, Mem, RAX, RCX, Rm, Rmi, Shift, Single, SseOp, Width};

pub(super) fn alu_for(op: Binary) -> Option<Alu> {
    Some(match op {
        Binary::Add => Alu::Add,
        Binary::Sub => Alu::Sub,
        Binary::And => Alu::And,
        Binary::Or => Alu::Or,
        Binary::Xor => Alu::Xor,
        _ => return None,
    })
}

/// Orders the inputs of a commutative operation so that `to` can be loaded with the first and the second
/// is still there: it may be `to` itself, or be addressed by it.
fn safe_order(to: Gpr, x: Rm, y: Rm) -> (Rm, Rm) {
    let needs_to = |memory: Mem| memory.base == Some(to) || memory.index.is_some_and(|index| index.0 == to);
    let is_at_risk = y == to.into() || matches!(y, Rm::Memory(memory) if needs_to(memory));
    if is_at_risk && x != to.into() { (y, x) } else { (x, y) }
}

impl Lowering<'_> {
    pub(super) fn width(&self, value: Value) -> Width {
        self.graph.ty(value).into()
    }

    /// The inputs of a commutative operation, with the one that need not be in a register second.
    pub(super) fn commuted(&self, value: Value) -> [Value; 2] {
        let [x, y] = self.graph.operands(value);
        let cheapness =
            |input| 2 * u8::from(self.immediate(input).is_some()) + u8::from(self.is_foldable_load(input));
        if cheapness(x) > cheapness(y) { [y, x] } else { [x, y] }
    }

    /// The inputs of `value`, if it is a deferred `op` that nothing else uses.
    pub(super) fn as_part(&self, value: Value, op: Op) -> Option<&[Value]> {
        let is_part =
            self.graph.op(value) == op && self.is_deferred(value) && self.usage.sole_user(value).is_some();
        is_part.then(|| self.graph.inputs(value))
    }

    /// What has the bits of `value` in a register: itself, or what it is converted from if that changes none.
    fn unconverted(&mut self, value: Value) -> Value {
        let graph = self.graph;
        let changes_no_bit = |&&from: &&Value| graph.ty(value) == Type::Int || graph.range(from).min >= 0;
        let from = self.as_part(value, Op::Convert).and_then(|inputs| inputs.first().filter(changes_no_bit));
        from.copied().filter(|&from| !self.is_deferred(from) && self.absorb(value)).unwrap_or(value)
    }

    fn unconverted_source(&mut self, value: Value) -> Source {
        match self.unconverted(value) {
            same if same == value => self.register_or_memory(value),
            from => self.register(from).into(),
        }
    }

    pub(super) fn integer_unary(&mut self, value: Value, op: Unary) {
        let [x] = self.graph.operands(value);
        let width = self.width(x);
        match op {
            Unary::Negate | Unary::Not => {
                let op = if op == Unary::Not { Single::Not } else { Single::Negate };
                let result = self.overwrite(x, value);
                self.emit(move |e| e.asm.single(op, width, e.gpr(result)));
            }
            Unary::Abs => {
                let (x, result) = (self.register(x), self.early_result(value));
                self.emit(move |e| {
                    e.asm.mov(width, e.gpr(result), e.gpr(x));
                    e.asm.single(Single::Negate, width, e.gpr(result));
                    e.asm.cmov(Cc::SIGN, width, e.gpr(result), e.gpr(x));
                });
            }
            Unary::ReverseBytes => {
                let result = self.overwrite(x, value);
                self.emit(move |e| e.asm.bswap(width, e.gpr(result)));
            }
            Unary::BitCount => self.count_bits(value, op, Features::POPCNT, SseOp::POPCNT),
            Unary::LeadingZeros => self.count_bits(value, op, Features::LZCNT, SseOp::LZCNT),
            Unary::TrailingZeros => self.count_bits(value, op, Features::BMI1, SseOp::TZCNT),
            Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Rint => {
                unreachable!("{op} is not for integers")
            }
        }
    }

    fn count_bits(&mut self, value: Value, op: Unary, feature: Features, instruction: SseOp) {
        let [x] = self.graph.operands(value);
        if !self.features.contains(feature) {
            return self.leaf_call(value, fallbacks::unary(op, self.graph.ty(x)));
        }
        let (width, x, result) = (self.width(x), self.anywhere(x), self.result(value));
        self.emit(move |e| e.asm.count_bits(instruction, width, e.gpr(result), e.rm(x)));
    }

    pub(super) fn integer_binary(&mut self, value: Value, op: Binary) {
        match op {
            Binary::Add => self.add(value),
            Binary::Sub => self.subtract(value),
            Binary::Mul => self.multiply(value),
            Binary::Div | Binary::Rem => self.divide(value, op == Binary::Rem),
            Binary::MulHigh => self.multiply_high(value),
            Binary::And => self.and(value),
            Binary::Or => self.commutative(value, Alu::Or),
            Binary::Xor => self.commutative(value, Alu::Xor),
            Binary::Shl => self.shift(value, Shift::Left),
            Binary::Shr => self.shift(value, Shift::ArithmeticRight),
            Binary::Ushr => self.shift(value, Shift::LogicalRight),
            Binary::RotateRight => self.shift(value, Shift::RotateRight),
            Binary::Min => self.choose(value, Cc::GREATER),
            Binary::Max => self.choose(value, Cc::LESS),
        }
    }

    fn commutative(&mut self, value: Value, op: Alu) {
        let ([x, y], width) = (self.commuted(value), self.width(value));
        let x =
            if self.immediate(y).is_some() { self.register_or_memory(x) } else { self.anywhere(x).into() };
        let (y, result) = (self.source(y), self.result(value));
        self.emit(move |e| {
            let to = e.gpr(result);
            let (first, second) = match e.rmi(y) {
                Rmi::Rm(y) => {
                    let (first, second) = safe_order(to, e.rm(x), y);
                    (first, second.into())
                }
                immediate => (e.rm(x), immediate),
            };
            let is_sum_elsewhere = op == Alu::Add && first != to.into();
            match (first, second) {
                (Rm::Register(x), Rmi::Immediate(y)) if is_sum_elsewhere => {
                    e.asm.lea(width, to, Mem::at(Gpr(x), y))
                }
                (Rm::Register(x), Rmi::Rm(Rm::Register(y))) if is_sum_elsewhere => {
                    e.asm.lea(width, to, Mem::indexed(Gpr(x), Gpr(y), 0, 0));
                }
                _ => {
                    e.asm.mov(width, to, first);
                    e.asm.alu(op, width, to, second);
                }
            }
        });
    }

    /// `x + (y << n)` is one `lea`, for `n` up to 3.
    fn add(&mut self, value: Value) {
        let [x, y] = self.graph.operands(value);
        let scaled = |(base, term): (Value, Value)| {
            let &[index, distance] = self.as_part(term, Op::Binary(Binary::Shl))? else { return None };
            let shift = self.immediate(distance).filter(|shift| (1..=3).contains(shift))?;
            Some((base, term, index, shift as u8))
        };
        let Some((base, term, index, shift)) = scaled((x, y)).or_else(|| scaled((y, x))) else {
            return self.commutative(value, Alu::Add);
        };
        self.absorb(term);
        let (base, index) = (self.register_or_immediate(base), self.register(index));
        let (width, result) = (self.width(value), self.result(value));
        self.emit(move |e| {
            let sum = match base {
                Source::Operand(base) => Mem::indexed(e.gpr(base), e.gpr(index), shift, 0),
                Source::Immediate(offset) => Mem::scaled(e.gpr(index), shift, offset),
                Source::Memory(_) => unreachable!("the base is in a register"),
            };
            e.asm.lea(width, e.gpr(result), sum);
        });
    }

    fn subtract(&mut self, value: Value) {
        let ([x, y], width) = (self.graph.operands(value), self.width(value));
        let (y, x) = (self.source(y), self.unconverted(x));
        let result = self.overwrite(x, value);
        self.emit(move |e| e.asm.alu(Alu::Sub, width, e.gpr(result), e.rmi(y)));
    }

    fn multiply(&mut self, value: Value) {
        let ([x, y], width) = (self.commuted(value), self.width(value));
        let is_power = |number: i32| number > 2 && number.count_ones() == 1;
        match self.immediate(y) {
            Some(factor @ (3 | 5 | 9)) => {
                let (x, result, shift) = (self.register(x), self.result(value), factor.ilog2() as u8);
                self.emit(move |e| {
                    e.asm.lea(width, e.gpr(result), Mem::indexed(e.gpr(x), e.gpr(x), shift, 0))
                });
            }
            // A hash is a chain of these, and a shift and a sum take a cycle less than a product.
            Some(factor) if is_power(factor.wrapping_add(1)) => {
                self.shift_and_combine(value, x, (factor + 1).ilog2(), Alu::Sub);
            }
            Some(factor) if is_power(factor.wrapping_sub(1)) => {
                self.shift_and_combine(value, x, factor.ilog2(), Alu::Add);
            }
            Some(factor) => {
                let (x, result) = (self.unconverted_source(x), self.result(value));
                self.emit(move |e| e.asm.imul_by(width, e.gpr(result), e.rm(x), factor));
            }
            None => {
                let (x, y, result) = (self.anywhere(x), self.register_or_memory(y), self.result(value));
                self.emit(move |e| {
                    let (first, second) = safe_order(e.gpr(result), e.rm(x), e.rm(y));
                    e.asm.mov(width, e.gpr(result), first);
                    e.asm.imul(width, e.gpr(result), second);
                });
            }
        }
    }

    /// `(x << distance) op x`
    fn shift_and_combine(&mut self, value: Value, x: Value, distance: u32, op: Alu) {
        let (width, copy, result) = (self.width(value), self.temporary(), self.overwrite(x, value));
        self.emit(move |e| {
            e.asm.mov(width, e.gpr(copy), e.gpr(result));
            e.asm.shift(Shift::Left, width, e.gpr(result), distance as u8);
            e.asm.alu(op, width, e.gpr(result), e.gpr(copy));
        });
    }

    fn and(&mut self, value: Value) {
        let ([x, y], width) = (self.commuted(value), self.width(value));
        let low_part = match self.graph.as_integer(y) {
            Some(0xff) => Some(Storage::Boolean),
            Some(0xffff) => Some(Storage::Char),
            Some(0xffff_ffff) => Some(Storage::Int),
            _ => None,
        };
        let inverted = |(term, other)| Some((term, self.as_part(term, Op::Unary(Unary::Not))?[0], other));
        if let Some(storage) = low_part {
            // The processor extends a byte with zeros in no time, but only into another register.
            let x = self.unconverted_source(x);
            let result =
                if storage == Storage::Boolean { self.early_result(value) } else { self.result(value) };
            self.emit(move |e| e.asm.extend(storage, e.gpr(result), e.rm(x)));
        } else if self.features.contains(Features::BMI1)
            && let Some((term, x, y)) = inverted((x, y)).or_else(|| inverted((y, x)))
        {
            self.absorb(term);
            let (x, y, result) = (self.register(x), self.register_or_memory(y), self.result(value));
            self.emit(move |e| e.asm.bmi(SseOp::ANDN, width, e.gpr(result), e.gpr(x), e.rm(y)));
        } else {
            self.commutative(value, Alu::And);
        }
    }

    fn shift(&mut self, value: Value, op: Shift) {
        let ([x, distance], width) = (self.graph.operands(value), self.width(value));
        let has_bmi2 = self.features.contains(Features::BMI2);
        if let Some(distance) = self.immediate(distance) {
            let distance = (distance as u32 % self.graph.ty(value).bits()) as u8;
            let (x, result) = (self.register_or_memory(x), self.result(value));
            self.emit(move |e| shift_by_constant(e, op, width, result, x, distance));
        } else if let Some(op) = SseOp::shift(op).filter(|_| has_bmi2) {
            let (x, distance, result) =
                (self.register_or_memory(x), self.register(distance), self.result(value));
            self.emit(move |e| e.asm.bmi(op, width, e.gpr(result), e.gpr(distance), e.rm(x)));
        } else {
            self.fixed(distance, RCX);
            let result = self.overwrite(x, value);
            self.emit(move |e| e.asm.shift_by_cl(op, width, e.gpr(result)));
        }
    }

    /// The first input, unless comparing it with the second gives `prefers_second`.
    fn choose(&mut self, value: Value, prefers_second: Cc) {
        let ([x, y], width) = (self.commuted(value), self.width(value));
        let (y, result) = (self.anywhere(y), self.overwrite(x, value));
        self.emit(move |e| {
            e.asm.cmp(width, e.gpr(result), e.rm(y));
            e.asm.cmov(prefers_second, width, e.gpr(result), e.rm(y));
        });
    }
}

fn shift_by_constant(
    e: &mut super::Emitter,
    op: Shift,
    width: Width,
    result: Operand,
    x: Source,
    distance: u8,
) {
    let (to, from) = (e.gpr(result), e.rm(x));
    match (op, from) {
        (Shift::Left, Rm::Register(from)) if distance == 1 => {
            e.asm.lea(width, to, Mem::scaled(Gpr(from), 1, 0))
        }
        (Shift::RotateRight, _) if from != to.into() && e.asm.features.contains(Features::BMI2) => {
            e.asm.bmi(SseOp::RORX, width, to, RAX, from);
            e.asm.immediate(Width::Byte, distance.into());
        }
        _ => {
            e.asm.mov(width, to, from);
            e.asm.shift(op, width, to, distance);
        }
    }
}

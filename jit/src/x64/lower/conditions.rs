//! Comparisons, and the values that are made from their flags.

use dalvik_abi::Storage;

use super::subtypes::ClassTest;
use super::{Lowering, Operand, Source};
use crate::ir::{Binary, Condition, Op, Value};
use crate::x64::asm::{Alu, Cc, Label, Single, SseOp, Width};
use crate::x64::emit::Emitter;

/// Instructions that set the flags, and what the flags then are if the condition holds.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub setter: Setter,
    pub holds_if: Flags,
}

#[derive(Clone, Copy, Debug)]
pub enum Setter {
    Compare(Width, Source, Source),
    And(Width, Source, Source),
    Float(Width, Operand, Source),
    Class(ClassTest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flags {
    Are(Cc),
    /// Equality of floating-point numbers takes two flags.
    OrderedAndEqual(bool),
}

impl Test {
    pub fn negated(self) -> Self {
        let holds_if = match self.holds_if {
            Flags::Are(code) => Flags::Are(code.negated()),
            Flags::OrderedAndEqual(wanted) => Flags::OrderedAndEqual(!wanted),
        };
        Self { holds_if, ..self }
    }

    /// Jumps to `target` if the condition holds, and otherwise goes on.
    pub fn jump_if(self, e: &mut Emitter, target: Label) {
        let mut otherwise = None;
        self.set_flags(e);
        match self.holds_if {
            Flags::Are(code) => e.asm.jump_if(code, target),
            Flags::OrderedAndEqual(true) => {
                let otherwise = *otherwise.insert(e.asm.label());
                e.asm.jump_if(Cc::PARITY, otherwise);
                e.asm.jump_if(Cc::EQUAL, target);
            }
            Flags::OrderedAndEqual(false) => {
                e.asm.jump_if(Cc::NOT_EQUAL, target);
                e.asm.jump_if(Cc::PARITY, target);
            }
        }
        otherwise.into_iter().for_each(|label| e.asm.bind(label));
    }

    fn set_flags(self, e: &mut Emitter) {
        match self.setter {
            Setter::Compare(width, x, y) => e.asm.cmp(width, e.rm(x), e.rmi(y)),
            Setter::And(width, x, y) => e.asm.test(width, e.rm(x), e.rmi(y)),
            Setter::Float(width, x, y) => e.asm.sse2(SseOp::UCOMISS.precision(width), e.xmm(x), e.rm(y)),
            Setter::Class(test) => test.compare(e),
        }
    }

    /// The condition code that alone decides the test, if there is one.
    fn simple_code(self) -> Option<Cc> {
        if let Flags::Are(code) = self.holds_if { Some(code) } else { None }
    }
}

fn integer_code(condition: Condition) -> Cc {
    match condition {
        Condition::Equal => Cc::EQUAL,
        Condition::NotEqual => Cc::NOT_EQUAL,
        Condition::Less => Cc::LESS,
        Condition::LessOrEqual => Cc::LESS_OR_EQUAL,
        Condition::Greater => Cc::GREATER,
        Condition::GreaterOrEqual => Cc::GREATER_OR_EQUAL,
        Condition::Below => Cc::BELOW,
        Condition::BelowOrEqual => Cc::BELOW_OR_EQUAL,
        Condition::Above => Cc::ABOVE,
        Condition::AboveOrEqual => Cc::ABOVE_OR_EQUAL,
    }
}

impl Lowering<'_> {
    pub(super) fn test(&mut self, condition: Condition, x: Value, y: Value) -> Test {
        if self.graph.ty(x).is_floating() {
            return self.float_test(condition, x, y);
        }
        if self.immediate(x).is_some() && self.immediate(y).is_none() {
            return self.test(condition.swapped(), y, x);
        }
        let is_equality = matches!(condition, Condition::Equal | Condition::NotEqual);
        let holds_if = Flags::Are(integer_code(condition));
        let (width, constant) = (self.width(x), self.immediate(y));
        let setter = match (self.graph.op(x), constant) {
            (Op::InstanceOf(test), Some(expected @ (0 | 1))) if is_equality && self.absorb(x) => {
                let is_instance = self.class_test(self.graph.input(x, 0), test);
                let wants_instance = (expected == 1) == (condition == Condition::Equal);
                return if wants_instance { is_instance } else { is_instance.negated() };
            }
            (Op::Binary(Binary::And), Some(0)) if is_equality && self.absorb(x) => match self.commuted(x) {
                [bits, mask] if self.immediate(mask).is_some() => {
                    Setter::And(width, self.register_or_memory(bits), self.source(mask))
                }
                [mask, bits] => Setter::And(width, self.register_or_memory(bits), self.register(mask).into()),
            },
            (Op::Load(access), Some(byte @ 0..0x80))
                if is_equality && access.storage.size() == 1 && self.is_deferred(x) =>
            {
                Setter::Compare(Width::Byte, Source::Memory(self.fold_load(x)), Source::Immediate(byte))
            }
            _ if constant.is_some() => Setter::Compare(width, self.register_or_memory(x), self.source(y)),
            _ if self.is_foldable_load(x) => {
                Setter::Compare(width, self.register_or_memory(x), self.register(y).into())
            }
            _ => Setter::Compare(width, self.register(x).into(), self.source(y)),
        };
        Test { setter, holds_if }
    }

    /// `ucomis` makes unordered look like both "below" and "equal", so only "above" leaves it out.
    fn float_test(&mut self, condition: Condition, x: Value, y: Value) -> Test {
        let holds_if = match condition {
            Condition::Equal => Flags::OrderedAndEqual(true),
            Condition::NotEqual => Flags::OrderedAndEqual(false),
            Condition::Greater => Flags::Are(Cc::ABOVE),
            Condition::GreaterOrEqual => Flags::Are(Cc::ABOVE_OR_EQUAL),
            Condition::Below => Flags::Are(Cc::BELOW),
            Condition::BelowOrEqual => Flags::Are(Cc::BELOW_OR_EQUAL),
            _ => return self.float_test(condition.swapped(), y, x),
        };
        Test { setter: Setter::Float(self.width(x), self.register(x), self.register_or_memory(y)), holds_if }
    }

    pub(super) fn compare(&mut self, value: Value, condition: Condition) {
        let [x, y] = self.graph.operands(value);
        let test = self.test(condition, x, y);
        self.boolean(value, test);
    }

    /// Makes `value` 1 if `test` holds, and otherwise 0.
    pub(super) fn boolean(&mut self, value: Value, test: Test) {
        // A register that is cleared first spares `setcc` a wait for its old upper bytes.
        let result = self.early_result(value);
        self.emit(move |e| {
            let result = e.gpr(result);
            e.asm.mov_bits(result, 0);
            if let Some(code) = test.simple_code() {
                test.set_flags(e);
                e.asm.set(code, result);
            } else {
                let done = e.asm.label();
                test.negated().jump_if(e, done);
                e.asm.mov_bits(result, 1);
                e.asm.bind(done);
            }
        });
    }

    pub(super) fn select(&mut self, value: Value, condition: Condition) {
        let [x, y, then, otherwise] = self.graph.operands(value);
        let (test, width) = (self.test(condition, x, y), self.width(value));
        let is_floating = self.graph.ty(value).is_floating();
        // The input that is overwritten should be one that dies here, or that must be loaded anyway.
        let expendability = |input: Value| match self.graph.op(input) {
            Op::Constant(_) => 2,
            op => u8::from(op.is_phi() || self.usage.sole_user(input).is_some()),
        };
        let (test, kept, replacement) = match expendability(then) > expendability(otherwise) {
            true => (test.negated(), then, otherwise),
            false => (test, otherwise, then),
        };
        let (replacement, result) = (self.anywhere(replacement), self.overwrite(kept, value));
        self.emit(move |e| {
            if let Some(code) = test.simple_code().filter(|_| !is_floating) {
                test.set_flags(e);
                return e.asm.cmov(code, width, e.gpr(result), e.rm(replacement));
            }
            let done = e.asm.label();
            test.negated().jump_if(e, done);
            match is_floating {
                true => e.asm.mov_float(width, e.xmm(result), e.rm(replacement)),
                false => e.asm.mov(width, e.gpr(result), e.rm(replacement)),
            }
            e.asm.bind(done);
        });
    }

    pub(super) fn three_way(&mut self, value: Value, unordered: i8) {
        let [x, y] = self.graph.operands(value);
        let width = self.width(x);
        if !self.graph.ty(x).is_floating() {
            let (x, y, is_less, result) =
                (self.register(x), self.source(y), self.temporary(), self.result(value));
            return self.emit(move |e| {
                e.asm.cmp(width, e.gpr(x), e.rmi(y));
                e.asm.set(Cc::GREATER, e.gpr(result));
                e.asm.set(Cc::LESS, e.gpr(is_less));
                e.asm.alu(Alu::Sub, Width::Byte, e.gpr(result), e.gpr(is_less));
                e.asm.extend(Storage::Byte, e.gpr(result), e.gpr(result));
            });
        }
        // Unordered looks like "below". Where it must give 1, the inputs and then the sign are turned round.
        let is_reversed = unordered > 0;
        let (x, y) = if is_reversed { (y, x) } else { (x, y) };
        let (x, y, result) = (self.register(x), self.register_or_memory(y), self.result(value));
        self.emit(move |e| {
            let result = e.gpr(result);
            e.asm.sse2(SseOp::UCOMISS.precision(width), e.xmm(x), e.rm(y));
            e.asm.set(Cc::ABOVE, result);
            e.asm.alu(Alu::SubWithBorrow, Width::Byte, result, 0);
            if is_reversed {
                e.asm.single(Single::Negate, Width::Byte, result);
            }
            e.asm.extend(Storage::Byte, result, result);
        });
    }
}

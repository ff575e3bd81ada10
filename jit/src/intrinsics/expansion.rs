//! What an intrinsic is written with.

use std::ops::{Deref, DerefMut};

use dalvik_abi::code::Failure;
use dalvik_abi::{ClassWord, Storage};

use super::Expanded;
use crate::builder::{Cursor, Exits, Invocation, RARELY};
use crate::ir::{
    Access, Binary, Check, Condition, Constant, Facts, Kernel, Op, Place, Range, Type, Unary, Value,
};
use crate::{MethodInfo, Program};

/// A call that is being replaced, with the cursor on its fast path.
pub struct Expansion<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    pub call: &'c Invocation,
    pub method: MethodInfo<'a>,
    pub program: &'a dyn Program,
    /// The paths on which the method is called after all.
    slow: Exits,
}

impl<'a> Deref for Expansion<'_, 'a> {
    type Target = Cursor<'a>;

    fn deref(&self) -> &Cursor<'a> {
        self.cursor
    }
}

impl DerefMut for Expansion<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.cursor
    }
}

/// Paths.
impl<'c, 'a> Expansion<'c, 'a> {
    pub fn new(cursor: &'c mut Cursor<'a>, call: &'c Invocation, method: MethodInfo<'a>) -> Self {
        Self { program: cursor.cx.program, cursor, call, method, slow: Exits::new() }
    }

    /// The first `N` arguments, the receiver included.
    pub fn arguments<const N: usize>(&self) -> [Value; N] {
        *self.call.arguments.first_chunk().expect("the method's descriptor has this many")
    }

    /// Whether every requirement has held at this call so far.
    pub fn may_speculate(&self) -> bool {
        !self.call.failures.contains(Failure::Intrinsic)
    }

    /// Goes on only if the condition holds, and returns `x` as it is known then. This is a guard until one has
    /// failed at this call, and a branch to the call itself from then on.
    pub fn require(&mut self, condition: Condition, x: Value, y: Value) -> Value {
        self.require_check(Check::Holds(condition), condition, &[x, y], y)
    }

    fn require_check(&mut self, check: Check, condition: Condition, inputs: &[Value], y: Value) -> Value {
        if self.may_speculate() {
            return self.cursor.check(check, Failure::Intrinsic, inputs, self.call.state);
        }
        self.call_unless(condition, inputs[0], y, RARELY);
        let facts = self.facts_from_check(check, inputs);
        self.refined(inputs[0], facts)
    }

    /// Branches to the call itself, with this weight, unless the condition holds.
    pub fn call_unless(&mut self, condition: Condition, x: Value, y: Value, weight: f32) {
        if self.decide(condition, x, y) != Some(true) {
            let [fast, slow] = self.branch(condition, x, y, [1.0, weight]);
            self.enter(slow);
            let exit = self.exit(None);
            self.slow.push(exit);
            self.enter(fast);
        }
    }

    pub fn require_against(&mut self, condition: Condition, x: Value, number: i64) -> Value {
        let y = self.like(x, number);
        self.require(condition, x, y)
    }

    pub fn require_non_null(&mut self, object: Value) -> Value {
        let null = self.constant(Constant::Null);
        self.require_check(Check::NotNull, Condition::NotEqual, &[object], null)
    }

    pub fn require_class(&mut self, object: Value, class: ClassWord) -> Value {
        let (object, wanted) = (self.require_non_null(object), self.constant(Constant::Class(class)));
        if self.may_speculate() {
            return self.cursor.check(Check::Class(class), Failure::Intrinsic, &[object], self.call.state);
        }
        let found = self.class_of(object);
        self.call_unless(Condition::Equal, found, wanted, RARELY);
        self.refined(object, Facts::exactly(class))
    }

    /// For a length that is not negative.
    pub fn require_index(&mut self, index: Value, length: Value) -> Value {
        self.require_check(Check::Bounds, Condition::Below, &[index, length], length)
    }

    /// Requires `count` elements from `from` on, in an array that is taken to hold `elements`.
    pub fn require_range(&mut self, array: Value, elements: Elements, from: Value, count: Value) -> Value {
        let array = self.require_non_null(array);
        let length = self.length_in(array, elements);
        let count = self.require(Condition::BelowOrEqual, count, length);
        if self.as_integer(from) != Some(0) {
            let room = self.binary(Binary::Sub, length, count);
            self.require(Condition::BelowOrEqual, from, room);
        }
        array
    }

    /// `if condition { then } else { otherwise }`, where each may add code.
    pub fn either(
        &mut self,
        (condition, x, y): (Condition, Value, Value),
        weights: [f32; 2],
        then: impl FnOnce(&mut Self) -> Option<Value>,
        otherwise: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if let Some(holds) = self.decide(condition, x, y) {
            return if holds { then(self) } else { otherwise(self) };
        }
        let [holds, fails] = self.branch(condition, x, y, weights);
        self.enter(holds);
        let first = then(self);
        let first = self.exit(first);
        self.enter(fails);
        let second = otherwise(self);
        let second = self.exit(second);
        self.join(&[first, second])
    }

    /// Adds the call itself, if a path needs it.
    pub fn finish(self, Expanded(result): Expanded) -> Expanded {
        let Self { cursor, call, slow, .. } = self;
        if slow.is_empty() {
            return Expanded(result);
        }
        let fast = cursor.exit(result);
        cursor.join(&slow);
        let called = cursor.call(call);
        if let Some((called, result)) = called.zip(result).filter(|_| call.result == Type::Reference) {
            let declared = dalvik_dex::descriptor::return_type(self.method.descriptor);
            let known =
                cursor.facts(result).class.filter(|&class| self.program.class(class).descriptor == declared);
            cursor.narrow_facts(called, self.program.declared_facts(known));
        }
        let slow = cursor.exit(called);
        Expanded(cursor.join(&[fast, slow]))
    }
}

/// What an array's length is counted in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Elements {
    Own,
    /// The UTF-16 units in a `byte[]`.
    BytePairs,
}

/// Instructions.
impl Expansion<'_, '_> {
    /// A constant of the type of `x`.
    pub fn like(&mut self, x: Value, number: i64) -> Value {
        let ty = self.ty(x);
        self.integer(ty, number)
    }

    pub fn unary(&mut self, op: Unary, x: Value) -> Value {
        let is_count = matches!(op, Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros);
        let ty = if is_count { Type::Int } else { self.ty(x) };
        self.emit(Op::Unary(op), ty, &[x])
    }

    /// `x op number`
    pub fn with(&mut self, op: Binary, x: Value, number: i64) -> Value {
        let y = if op.is_shift() { self.int(number as i32) } else { self.like(x, number) };
        self.binary(op, x, y)
    }

    pub fn convert(&mut self, x: Value, ty: Type) -> Value {
        if self.ty(x) == ty { x } else { self.emit(Op::Convert, ty, &[x]) }
    }

    pub fn compare(&mut self, condition: Condition, x: Value, y: Value) -> Value {
        self.emit(Op::Compare(condition), Type::Int, &[x, y])
    }

    /// A plain field of the class that declares the method.
    pub fn own_field(&self, name: &[u8]) -> Option<Access> {
        let field = self.program.find_field(self.method.holder, name)?;
        Some(Access::plain(Place::Field { holder: field.holder, offset: field.offset }, field.storage))
    }

    pub fn class_of(&mut self, object: Value) -> Value {
        self.emit(Op::ClassOf, Type::Int, &[object])
    }

    pub fn length(&mut self, array: Value) -> Value {
        self.emit(Op::ArrayLength, Type::Int, &[array])
    }

    pub fn length_in(&mut self, array: Value, elements: Elements) -> Value {
        let length = self.length(array);
        self.with(Binary::Shr, length, (elements == Elements::BytePairs).into())
    }

    /// A number that stays here, and so keeps what uses it below the tests that make that safe.
    pub fn pinned(&mut self, number: Value) -> Value {
        self.refined(number, Facts::NONE)
    }

    /// For an allocation, whose failure is the call's.
    pub fn allocate(&mut self, op: Op, inputs: &[Value]) -> Value {
        self.cursor.emit_with_state(op, Type::Reference, inputs, self.call.state)
    }

    /// Calls a kernel, below the requirements that come before it.
    pub fn kernel(&mut self, kernel: Kernel, elements: Storage, inputs: &[Value]) -> Expanded {
        let mut inputs = crate::ir::Values::from_slice(inputs);
        let is_removable = Op::Kernel(kernel, elements).is_removable();
        if let Some(number) = inputs.iter_mut().rfind(|input| self.ty(**input) == Type::Int && is_removable) {
            *number = self.pinned(*number);
        }
        let result = self.emit(Op::Kernel(kernel, elements), kernel.result(), &inputs);
        Expanded((kernel.result() != Type::Void).then_some(result))
    }

    /// The same, for a kernel whose result is within `range`.
    pub fn kernel_within(
        &mut self,
        range: Range,
        kernel: Kernel,
        elements: Storage,
        inputs: &[Value],
    ) -> Option<Value> {
        let result = self.kernel(kernel, elements, inputs).0?;
        self.narrow_facts(result, Facts::within(range));
        Some(result)
    }
}

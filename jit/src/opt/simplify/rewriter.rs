//! What rules match and build with.

use std::ops::{Deref, DerefMut};

use super::{Rule, simplify_new};
use crate::ir::{At, Binary, Condition, Constant, Graph, Op, Type, Unary, Value};
use crate::{Context, Program};

/// The graph, with new instructions going just before the one being rewritten.
pub struct Rewriter<'a> {
    graph: &'a mut Graph,
    pub program: &'a dyn Program,
    pub at: At,
    /// Whether all the blocks and uses are there, as they are not while the builder is at work.
    pub is_finished: bool,
    context: &'a Context<'a>,
}

impl Deref for Rewriter<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.graph
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Graph {
        self.graph
    }
}

/// Matching.
impl Rewriter<'_> {
    #[inline]
    pub fn as_unary(&self, op: Unary, value: Value) -> Option<Value> {
        (self.op(value) == Op::Unary(op)).then(|| self.input(value, 0))
    }

    #[inline]
    pub fn as_binary(&self, op: Binary, value: Value) -> Option<[Value; 2]> {
        (self.op(value) == Op::Binary(op)).then(|| self.operands(value))
    }

    /// The operands of an operation on integers.
    #[inline]
    pub fn integer_operands(&self, value: Value) -> Option<[Value; 2]> {
        self.ty(value).is_integer().then(|| self.operands(value))
    }

    /// Matches `x op number`.
    #[inline]
    pub fn as_with(&self, op: Binary, value: Value) -> Option<(Value, i64)> {
        let [x, y] = self.as_binary(op, value)?;
        Some((x, self.as_integer(y)?))
    }

    /// Matches the conversion of a value of type `from`.
    #[inline]
    pub fn as_converted(&self, from: Type, value: Value) -> Option<Value> {
        (self.op(value) == Op::Convert).then(|| self.input(value, 0)).filter(|&x| self.ty(x) == from)
    }

    /// The operation of a `Binary`.
    #[inline]
    pub fn operator(&self, value: Value) -> Option<Binary> {
        if let Op::Binary(op) = self.op(value) { Some(op) } else { None }
    }

    #[inline]
    pub fn are_same(&self, x: Value, y: Value) -> bool {
        self.origin(x) == self.origin(y)
    }
}

/// Tries `rule` on two operands in both orders.
pub fn either_way<T>([x, y]: [Value; 2], mut rule: impl FnMut(Value, Value) -> Option<T>) -> Option<T> {
    rule(x, y).or_else(|| rule(y, x))
}

/// Building. What a rule builds is simplified in its turn.
impl<'a> Rewriter<'a> {
    pub fn new(graph: &'a mut Graph, context: &'a Context<'a>, value: Value, is_finished: bool) -> Self {
        Self { graph, program: context.program, at: At::Before(value), is_finished, context }
    }

    #[inline]
    pub fn try_rule(&mut self, rule: &Rule, value: Value) -> Option<Value> {
        (rule.apply)(self, value).inspect(|_| self.context.fired(rule.name))
    }

    pub fn emit(&mut self, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let value = self.graph.insert(self.at, op, ty, inputs);
        simplify_new(self.graph, self.context, value)
    }

    /// Adds an instruction with the frame state of `original`.
    pub fn emit_for(&mut self, original: Value, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let value = self.graph.create(op, ty, inputs, self.graph.state(original));
        self.graph.place(value, self.at);
        simplify_new(self.graph, self.context, value)
    }

    /// `x op number`
    pub fn with(&mut self, op: Binary, x: Value, number: i64) -> Value {
        let ty = if op.is_shift() { Type::Int } else { self.ty(x) };
        let y = self.integer(ty, number);
        self.binary(op, x, y)
    }

    /// A constant of the type of `x`.
    pub fn like(&mut self, x: Value, number: i64) -> Value {
        self.graph.integer(self.graph.ty(x), number)
    }

    pub fn convert(&mut self, x: Value, ty: Type) -> Value {
        if self.ty(x) == ty { x } else { self.emit(Op::Convert, ty, &[x]) }
    }

    pub fn compare(&mut self, condition: Condition, x: Value, y: Value) -> Value {
        self.emit(Op::Compare(condition), Type::Int, &[x, y])
    }

    pub fn unary(&mut self, op: Unary, x: Value) -> Value {
        self.emit(Op::Unary(op), self.ty(x), &[x])
    }

    pub fn binary(&mut self, op: Binary, x: Value, y: Value) -> Value {
        self.emit(Op::Binary(op), self.ty(x), &[x, y])
    }

    /// A constant, with its class if it is an object.
    pub fn known(&mut self, constant: Constant) -> Value {
        match constant {
            Constant::Object(object) => self.graph.object(object, self.program.class_of(object)),
            _ => self.graph.constant(constant),
        }
    }

    /// Removes an instruction that has no result, and returns it, as a rule must.
    pub fn delete(&mut self, value: Value) -> Value {
        self.graph.remove(value);
        value
    }

    /// Makes a terminator a jump to one of its successors, and returns it, as a rule must.
    pub fn take_successor(&mut self, terminator: Value, position: usize) -> Option<Value> {
        let block = self.block_of(terminator)?;
        self.graph.keep_only_successor(block, position);
        Some(terminator)
    }
}

//! What rules match and build with.

use std::ops::{Deref, DerefMut};

use crate::ir::{At, Binary, Constant, Graph, Op, Type, Unary, Value};
use crate::{Context, Program};

/// The graph, with new instructions going just before the one being rewritten.
pub struct Rewriter<'a> {
    graph: &'a mut Graph,
    pub program: &'a dyn Program,
    pub at: At,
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

impl<'a> Rewriter<'a> {
    pub fn new(graph: &'a mut Graph, cx: &Context<'a>, value: Value) -> Self {
        Self { graph, program: cx.program, at: At::Before(value) }
    }

    pub fn emit(&mut self, op: Op, ty: Type, inputs: &[Value]) -> Value {
        self.graph.insert(self.at, op, ty, inputs)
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

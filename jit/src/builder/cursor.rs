//! Adds code at one place in a graph, simplifying it as it goes.

use std::ops::{Deref, DerefMut};

use dalvik_abi::code::Failure;
use smallvec::SmallVec;

use crate::ir::{
    At, Binary, Block, Callee, Check, Condition, Constant, Facts, Graph, Op, Type, Value, Values,
};
use crate::opt::simplify::simplify_new;
use crate::{Context, Failures};

/// The weight of a path that is taken too seldom to have been counted, beside one of weight 1.
pub const RARELY: f32 = 1e-4;
/// The weight of an exception that has been seen. Nothing counts them.
pub const SOMETIMES: f32 = 0.01;

/// A block with no terminator yet, and the result or exception that control leaves it with.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub block: Block,
    pub value: Option<Value>,
}

pub type Exits = SmallVec<[Exit; 2]>;

/// A call that is about to be made, inlined or replaced.
#[derive(Clone, Debug)]
pub struct Invocation {
    pub callee: Callee,
    /// The receiver, if there is one, is not null.
    pub arguments: Values,
    pub result: Type,
    /// From this state the interpreter would make the call itself.
    pub state: Value,
    /// What has failed at the invoke instruction.
    pub failures: Failures,
    /// Whether exceptions have compiled code to go to, by way of [`Cursor::thrown`].
    pub is_caught: bool,
}

pub struct Cursor<'a> {
    graph: &'a mut Graph,
    pub cx: &'a Context<'a>,
    at: At,
    /// The instructions that were behind the cursor when it first had to end its block.
    rest: Option<Block>,
    /// The exceptions that calls have thrown, for the cursor's owner to send on.
    pub thrown: Exits,
}

impl Deref for Cursor<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.graph
    }
}

impl DerefMut for Cursor<'_> {
    fn deref_mut(&mut self) -> &mut Graph {
        self.graph
    }
}

impl<'a> Cursor<'a> {
    /// `at` is before an instruction, or at the end of a block that has no terminator.
    pub fn new(graph: &'a mut Graph, cx: &'a Context<'a>, at: At) -> Self {
        Self { graph, cx, at, rest: None, thrown: Exits::new() }
    }

    /// Adds an instruction, and returns it or whatever it simplifies to.
    pub fn emit(&mut self, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let value = self.graph.insert(self.at, op, ty, inputs);
        simplify_new(self.graph, self.cx, value)
    }

    pub fn emit_with_state(&mut self, op: Op, ty: Type, inputs: &[Value], state: Value) -> Value {
        let value = self.graph.insert_with_state(self.at, op, ty, inputs, state);
        simplify_new(self.graph, self.cx, value)
    }

    /// Adds an instruction just as it is.
    pub fn append(&mut self, op: Op, ty: Type, inputs: &[Value]) -> Value {
        self.graph.insert(self.at, op, ty, inputs)
    }

    pub fn append_with_state(&mut self, op: Op, inputs: &[Value], state: Value) {
        self.graph.insert_with_state(self.at, op, Type::Void, inputs, state);
    }

    pub fn binary(&mut self, op: Binary, x: Value, y: Value) -> Value {
        self.emit(Op::Binary(op), self.ty(x), &[x, y])
    }

    /// Adds a check, and returns its first input as it is known afterwards.
    pub fn check(&mut self, check: Check, failure: Failure, inputs: &[Value], state: Value) -> Value {
        self.emit_with_state(Op::Check(check, failure), self.ty(inputs[0]), inputs, state)
    }

    /// `value`, with facts that hold from here on. What uses the result cannot move above this place.
    pub fn refined(&mut self, value: Value, facts: Facts) -> Value {
        self.graph.refine(self.at, value, facts)
    }

    /// A constant, with its class if it is an object.
    pub fn known(&mut self, constant: Constant) -> Value {
        match constant {
            Constant::Object(object) => self.graph.object(object, self.cx.program.class_of(object)),
            _ => self.graph.constant(constant),
        }
    }

    /// Makes the call just as it is, for good: it will not be speculated on or made intrinsic later.
    pub fn call(&mut self, invocation: &Invocation) -> Option<Value> {
        let call = self.open_call(invocation);
        self.graph.settle(call);
        (invocation.result != Type::Void).then_some(call)
    }

    /// Makes the call, and leaves the inliner free to think again.
    pub fn open_call(&mut self, invocation: &Invocation) -> Value {
        let Invocation { callee, ref arguments, result, state, is_caught, .. } = *invocation;
        let call = self.graph.insert_with_state(self.at, Op::Call(callee), result, arguments, state);
        if is_caught {
            let block = self.leave();
            self.graph.set_caught(call, true);
            let [returned, pad] = self.graph.fork(block, Op::Try, &[], [1.0, SOMETIMES]);
            let exception = self.graph.insert(At::End(pad), Op::CaughtException, Type::Reference, &[]);
            self.thrown.push(Exit { block: pad, value: Some(exception) });
            self.enter(returned);
        }
        call
    }

    /// Returns the block that the cursor is in, with nothing behind the cursor, to be given a terminator.
    /// [`Self::enter`] or [`Self::join`] must come before more code.
    pub fn leave(&mut self) -> Block {
        match self.at {
            At::End(block) => block,
            At::Before(next) => {
                let block = self.block_of(next).expect("the cursor is in a block");
                self.rest = Some(self.graph.split_before(next));
                self.at = At::End(block);
                block
            }
            At::After(_) | At::Start(_) => unreachable!("a cursor is never made so"),
        }
    }

    /// Leaves the block, with a value for [`Self::join`].
    pub fn exit(&mut self, value: Option<Value>) -> Exit {
        Exit { block: self.leave(), value }
    }

    pub fn enter(&mut self, block: Block) {
        self.at = At::End(block);
    }

    /// Ends the block with a branch. Returns the blocks for when the condition holds, and for when it does not.
    pub fn branch(&mut self, condition: Condition, x: Value, y: Value, weights: [f32; 2]) -> [Block; 2] {
        let block = self.leave();
        self.graph.fork(block, Op::Branch(condition), &[x, y], weights)
    }

    /// Ends the block with an exit to the interpreter.
    pub fn deoptimize(&mut self, failure: Failure, state: Value) {
        let block = self.leave();
        self.graph.insert_with_state(At::End(block), Op::Deoptimize(failure), Type::Void, &[], state);
    }

    /// Goes on where these paths meet, of which there is at least one, and returns their merged value.
    pub fn join(&mut self, exits: &[Exit]) -> Option<Value> {
        if let [Exit { block, value }] = *exits {
            self.enter(block);
            return value;
        }
        let merge = self.add_block();
        exits.iter().for_each(|exit| self.graph.jump(exit.block, merge));
        self.enter(merge);
        let values: Values = exits.iter().map(|exit| exit.value).collect::<Option<_>>()?;
        Some(self.emit(Op::Phi, self.ty(values[0]), &values))
    }

    /// Goes on to the instructions that the cursor was put before, if it had to leave their block.
    pub fn rejoin(&mut self) {
        if let Some(rest) = self.rest.take() {
            let block = self.leave();
            self.graph.jump(block, rest);
        }
    }
}

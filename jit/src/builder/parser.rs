//! One method's parse: its registers, its frame states, and how it starts and returns.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dalvik_abi::code::Failure;
use dalvik_abi::{MethodWord, profile};
use dalvik_dex::code::{Pc, Register};
use dalvik_dex::flow::BlockId;
use dalvik_dex::read::TryItem;
use smallvec::SmallVec;

use super::edges::Arrivals;
use super::shape::{Node, Shape};
use super::{Cursor, Ended, Exits, Flow};
use crate::ir::{Constant, FrameShape, Op, Position, SourceId, Type, Value, Values};
use crate::{Body, Failures, MethodInfo, Program, Tier};

/// The call that a method is being inlined at.
#[derive(Clone, Copy)]
pub struct Caller {
    pub state: Value,
    /// Whether exceptions that leave the method have compiled code to go to.
    pub is_caught: bool,
    pub source: SourceId,
}

pub struct Parser<'a, 'c> {
    pub cursor: &'c mut Cursor<'a>,
    pub program: &'a dyn Program,
    pub method: MethodWord,
    pub info: MethodInfo<'a>,
    pub body: Body<'a>,
    pub shape: Shape<'a>,
    pub caller: Option<Caller>,

    /// Only the entries of live registers mean anything.
    pub registers: Vec<Option<Value>>,
    pub node: Node,
    pub pc: Pc,
    /// The state before the instruction at `pc`, once something has needed it.
    state: Option<Value>,

    pub arrivals: Vec<Arrivals>,
    /// The nodes that edges have reached and that are still to be parsed, by rank.
    pub pending: BinaryHeap<Reverse<(u32, Node)>>,
    returns: Exits,
    /// The exceptions that leave an inlined method.
    pub uncaught: Exits,
    /// The result of an inlined method whose last path is its only one to return. The cursor is still there.
    sole_result: Option<Option<Value>>,
}

impl<'a, 'c> Parser<'a, 'c> {
    pub fn new(
        cursor: &'c mut Cursor<'a>,
        method: MethodWord,
        body: Body<'a>,
        loop_entry: Option<BlockId>,
        caller: Option<Caller>,
    ) -> Self {
        let program = cursor.cx.program;
        let shape = Shape::new(program, method, body.flow, loop_entry);
        Self {
            cursor,
            program,
            method,
            info: program.method(method),
            body,
            caller,
            registers: vec![None; body.registers.into()],
            node: shape.start(),
            pc: loop_entry.map_or(0, |header| body.flow.block(header).start),
            state: None,
            arrivals: Vec::new(),
            pending: BinaryHeap::new(),
            returns: Exits::new(),
            uncaught: Exits::new(),
            sole_result: None,
            shape,
        }
    }

    /// Puts the arguments in the last registers.
    pub fn receive(&mut self, arguments: &[Value]) {
        let mut register = self.registers.len();
        for &argument in arguments.iter().rev() {
            register -= if self.cursor.ty(argument).is_wide() { 2 } else { 1 };
            self.registers[register] = Some(argument);
        }
        self.count_to_limit(profile::header::INVOCATIONS, profile::header::INVOCATION_LIMIT);
    }

    /// Parses all that can be reached. For an inlined method, leaves the cursor after it and gives its result.
    pub fn run(mut self) -> Flow<Option<Value>> {
        self.parse_blocks();
        self.cursor.thrown.append(&mut self.uncaught);
        match self.sole_result {
            Some(result) => Ok(result),
            None if self.returns.is_empty() => Err(Ended),
            None => Ok(self.cursor.join(&self.returns)),
        }
    }

    pub fn return_value(&mut self, result: Option<Value>) -> Ended {
        let is_reference = result.is_some_and(|result| self.cursor.ty(result) == Type::Reference);
        if self.caller.is_none() {
            if is_reference {
                self.checkpoint();
            }
            self.cursor.append(Op::Return, Type::Void, result.as_slice());
        } else if self.returns.is_empty() && self.pending.is_empty() {
            self.sole_result = Some(result);
        } else {
            self.checkpoint();
            self.returns.push(self.cursor.exit(result));
        }
        Ended
    }

    pub fn move_to(&mut self, pc: Pc) {
        (self.pc, self.state) = (pc, None);
        let position = self.position();
        self.cursor.attribute_to_position(position, self.caller.and_then(|caller| caller.source));
    }

    pub fn position(&self) -> Position {
        Position { method: self.method, pc: self.pc }
    }

    pub fn failures(&self) -> Failures {
        self.program.failures(self.position())
    }

    pub fn has_failed(&self, failure: Failure) -> bool {
        self.failures().contains(failure)
    }

    pub fn speculates(&self) -> bool {
        self.cursor.cx.tier == Tier::Full
    }

    /// The instruction's cell of the profile, if this code is to keep that up to date.
    pub fn cell_to_update(&self) -> Option<u32> {
        (!self.speculates()).then(|| self.program.profile_cell(self.position()))?
    }

    /// In quick code, counts an entry or an iteration of the method being compiled.
    pub fn count_to_limit(&mut self, counter: u32, limit: u32) {
        let counts = !self.speculates() && self.caller.is_none();
        if let Some(start) = counts.then(|| self.program.profile(self.method)).flatten() {
            self.emit_with_state(
                Op::CountToLimit { counter: start + counter, limit: start + limit },
                Type::Void,
                &[],
            );
        }
    }

    /// The value of a register, of whatever type it has.
    pub fn held(&self, register: Register) -> Value {
        self.registers[usize::from(register)].expect("verified code reads only registers that it has set")
    }

    pub fn read(&mut self, register: Register, ty: Type) -> Value {
        self.coerce(self.held(register), ty)
    }

    pub fn write(&mut self, register: Register, value: Value) {
        self.registers[usize::from(register)] = Some(value);
    }

    /// DEX constants have no type. They are built as integers, and become floats or null where they are so used.
    pub fn coerce(&mut self, value: Value, ty: Type) -> Value {
        match self.cursor.ty(value) {
            held if held == ty => value,
            Type::Reference => self.cursor.zero(ty),
            _ if ty == Type::Reference => self.cursor.constant(Constant::Null),
            _ => self.cursor.emit(Op::Bitcast, ty, &[value]),
        }
    }

    /// Puts a better-known value in the registers that hold what it refines.
    pub fn learn(&mut self, refined: Value) {
        let graph = &*self.cursor;
        let origin = graph.origin(refined);
        if origin == refined || graph.as_constant(origin).is_some() {
            return;
        }
        let older = graph.input(refined, 0);
        for (register, _) in self.body.flow.before(self.pc).iter() {
            let held = &mut self.registers[usize::from(register)];
            if *held == Some(older) || *held == Some(origin) {
                *held = Some(refined);
            }
        }
    }

    /// The state before the current instruction.
    pub fn state(&mut self) -> Value {
        let state = self.state.unwrap_or_else(|| self.state_at(self.pc));
        *self.state.insert(state)
    }

    /// The state of an interpreter that is at `pc` with the present registers.
    pub fn state_at(&mut self, pc: Pc) -> Value {
        let registers: SmallVec<[Register; 16]> =
            self.body.flow.before(pc).iter().map(|(each, _)| each).collect();
        self.state_of(pc, &registers, 0, self.is_in_try(pc))
    }

    /// The state before the current invoke, with the registers that outlast it first.
    pub fn invoke_state(&mut self) -> Value {
        let (before, during) = (self.body.flow.before(self.pc), self.body.flow.during(self.pc));
        let mut registers: SmallVec<[Register; 16]> = during.iter().map(|(each, _)| each).collect();
        let lasting = registers.len();
        registers.extend(before.iter().map(|(each, _)| each).filter(|&each| during.get(each).is_none()));
        let state = self.state_of(self.pc, &registers, registers.len() - lasting, self.is_in_try(self.pc));
        *self.state.insert(state)
    }

    /// The state for an exception that none of this method's handlers takes. The frame is as good as gone.
    pub fn leaving_state(&mut self) -> Value {
        self.state_of(self.pc, &[], 0, false)
    }

    fn state_of(&mut self, pc: Pc, registers: &[Register], arguments_only: usize, is_in_try: bool) -> Value {
        let values: Values = registers.iter().map(|&each| self.cursor.origin(self.held(each))).collect();
        let position = Position { method: self.method, pc };
        let frame = FrameShape { position, registers, arguments_only: arguments_only as u16, is_in_try };
        self.cursor.add_state(frame, &values, self.caller.map(|caller| caller.state))
    }

    pub fn is_in_try(&self, pc: Pc) -> bool {
        TryItem::covering(self.body.tries, pc).is_some()
    }

    pub fn emit_with_state(&mut self, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let state = self.state();
        self.cursor.emit_with_state(op, ty, inputs, state)
    }

    /// Lets class inlining allocate an object here, should one escape.
    pub fn checkpoint(&mut self) {
        if self.speculates() {
            let state = self.state();
            self.cursor.append_with_state(Op::Checkpoint, &[], state);
        }
    }

    /// Leaves the current instruction to the interpreter.
    pub fn deoptimize(&mut self, failure: Failure) -> Ended {
        let state = self.state();
        self.cursor.deoptimize(failure, state);
        Ended
    }

    /// What the instruction names, or else an exit. If the interpreter has been here since the last such exit
    /// and it is still unresolved, then resolving it throws, and compiling again would not help.
    pub fn resolved<T>(&mut self, named: Option<T>) -> Flow<T> {
        named.ok_or_else(|| {
            let is_hopeless = self.has_failed(Failure::Unresolved);
            self.deoptimize(if is_hopeless { Failure::RareError } else { Failure::Unresolved })
        })
    }
}

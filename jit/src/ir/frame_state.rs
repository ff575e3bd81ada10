//! Frame states: what the interpreter needs in order to take over.
//!
//! A state is a floating node whose inputs are the live DEX registers, so replacing a value updates states
//! like any other user. Instructions share states, so a state that must differ for one of them is copied.

use std::iter::successors;

use dalvik_abi::{ClassWord, MethodWord, Storage};
use smallvec::SmallVec;

use super::{Graph, Op, Type, Value, Values};

/// An instruction of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub method: MethodWord,
    /// In code units.
    pub pc: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RemovedId(u32);

/// All of an interpreter frame but its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameShape<'a> {
    pub position: Position,
    /// The DEX register of each input of the state.
    pub registers: &'a [u16],
    /// How many of the last registers are live only as arguments of the invoke at `position`.
    pub arguments_only: u16,
    /// Whether a handler of this method covers the instruction.
    pub is_in_try: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frames {
    headers: Vec<Header>,
    registers: Vec<u16>,
}

#[derive(Clone, Copy, Debug)]
struct Header {
    position: Position,
    start: u32,
    end: u32,
    arguments_only: u16,
    is_in_try: bool,
}

/// All of a removed object but the values of its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RemovedShape {
    pub class: ClassWord,
    /// For an array, its length.
    pub length: Option<u32>,
    /// The offset and storage of each input.
    pub fields: SmallVec<[(u32, Storage); 4]>,
    pub lock_count: u32,
    pub is_cached_box: bool,
}

/// What happens when an instruction throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Unwind,
    LandingPad(super::Block),
    Deoptimize,
}

impl Graph {
    pub fn add_state(&mut self, frame: FrameShape, values: &[Value], caller: Option<Value>) -> Value {
        let FrameShape { position, registers, arguments_only, is_in_try } = frame;
        let start = self.frames.registers.len() as u32;
        self.frames.registers.extend_from_slice(registers);
        let end = self.frames.registers.len() as u32;
        self.add_state_with(Header { position, start, end, arguments_only, is_in_try }, values, caller)
    }

    fn add_state_with(&mut self, header: Header, values: &[Value], caller: Option<Value>) -> Value {
        let id = FrameId(self.frames.headers.len() as u32);
        self.frames.headers.push(header);
        self.create(Op::State(id), Type::Void, values, caller)
    }

    fn header(&self, state: Value) -> Header {
        let Op::State(id) = self.op(state) else { panic!("{state} is not a frame state") };
        self.frames.headers[id.0 as usize]
    }

    pub fn frame(&self, state: Value) -> FrameShape<'_> {
        let Header { position, start, end, arguments_only, is_in_try } = self.header(state);
        let registers = &self.frames.registers[start as usize..end as usize];
        FrameShape { position, registers, arguments_only, is_in_try }
    }

    /// The state, then the frames that it was inlined into, from the inside out.
    pub fn frames(&self, state: Value) -> impl Iterator<Item = Value> + '_ {
        successors(Some(state), |&state| self.state(state))
    }

    /// The DEX instruction that an instruction with a state came from.
    pub fn position(&self, value: Value) -> Option<Position> {
        Some(self.header(self.state(value)?).position)
    }

    /// The state of a frame while its invoke runs: `state` without the registers that are only arguments.
    pub fn calling_state(&mut self, state: Value) -> Value {
        let header = self.header(state);
        if header.arguments_only == 0 {
            return state;
        }
        let end = header.end - u32::from(header.arguments_only);
        let values = Values::from_slice(&self.inputs(state)[..(end - header.start) as usize]);
        self.add_state_with(Header { end, arguments_only: 0, ..header }, &values, self.state(state))
    }

    pub fn add_removed(&mut self, shape: RemovedShape, fields: &[Value]) -> Value {
        let id = RemovedId(self.removed_shapes.len() as u32);
        self.removed_shapes.push(shape);
        self.create(Op::Removed(id), Type::Reference, fields, None)
    }

    pub fn removed_shape(&self, id: RemovedId) -> &RemovedShape {
        &self.removed_shapes[id.0 as usize]
    }

    /// For an instruction that can throw.
    pub fn handling(&self, value: Value) -> Handling {
        let block = self.block_of(value).expect("the instruction is in a block");
        let state = self.state(value).expect("what can throw has a state");
        if self.is_caught(value) {
            Handling::LandingPad(self.successors(block)[1])
        } else if self.frames(state).any(|frame| self.header(frame).is_in_try) {
            Handling::Deoptimize
        } else {
            Handling::Unwind
        }
    }

    /// Visits the values in all frames of a state and in the removed objects that they reach, perhaps some
    /// more than once. Constants are visited; the removed objects themselves are not.
    pub fn visit_state_values(&self, state: Value, mut visit: impl FnMut(Value)) {
        let mut holders: Values = self.frames(state).collect();
        let mut done = 0;
        while let Some(&holder) = holders.get(done) {
            for &value in self.inputs(holder) {
                match self.op(value) {
                    Op::Removed(_) if holders.contains(&value) => {}
                    Op::Removed(_) => holders.push(value),
                    _ => visit(value),
                }
            }
            done += 1;
        }
    }

    /// A state like this one, with each value put through `map`. What does not change is shared.
    pub fn map_state(&mut self, state: Value, map: &mut impl FnMut(&mut Graph, Value) -> Value) -> Value {
        self.map_frame(state, map, &mut SmallVec::new())
    }

    fn map_frame(
        &mut self,
        state: Value,
        map: &mut impl FnMut(&mut Graph, Value) -> Value,
        copies: &mut SmallVec<[(Value, Value); 4]>,
    ) -> Value {
        let caller = self.state(state).map(|caller| self.map_frame(caller, map, copies));
        let mut values = Values::from_slice(self.inputs(state));
        values.iter_mut().for_each(|value| *value = self.map_state_value(*value, map, copies));
        if caller == self.state(state) && values[..] == *self.inputs(state) {
            return state;
        }
        self.create(self.op(state), Type::Void, &values, caller)
    }

    /// Removed objects are always copied, and before their fields, since they can form cycles.
    fn map_state_value(
        &mut self,
        value: Value,
        map: &mut impl FnMut(&mut Graph, Value) -> Value,
        copies: &mut SmallVec<[(Value, Value); 4]>,
    ) -> Value {
        let op @ Op::Removed(_) = self.op(value) else { return map(self, value) };
        if let Some(&(_, copy)) = copies.iter().find(|&&(original, _)| original == value) {
            return copy;
        }
        let copy = self.create(op, Type::Reference, &[], None);
        copies.push((value, copy));
        for field in Values::from_slice(self.inputs(value)) {
            let field = self.map_state_value(field, map, copies);
            self.push_input(copy, field);
        }
        copy
    }
}

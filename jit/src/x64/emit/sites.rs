//! Calls at which the runtime may look at the frame, and the tables that say what it will find.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::code::{self, Failure, Frame, OnThrow, RemovedObject, Site, SiteKind, StateValue};
use dalvik_abi::thread::offsets;

use super::Emitter;
use crate::ir::{Constant, Graph, Handling, Op, Table, Type, Value};
use crate::regalloc::{Class, Location};
use crate::x64::asm::{Gpr, Label, Mem, Rmi, Width};
use crate::x64::listing::Note;
use crate::x64::lower::{Operand, State};

pub struct Sites {
    /// Each with the labels of its return address and its landing pad.
    written: Vec<(Site, Label, Option<Label>)>,
    /// Exits that are still to be written, each with the label that guards jump to.
    exits: Vec<(Site, Label)>,
    frames: Vec<Frame>,
    /// By state: the frame that was last made of it, which the next site may well share.
    last_frames: Table<Value, Option<u32>>,
    /// By value: its location at the site in hand.
    locations: Table<Value, Option<Location>>,
    /// One for each service, so that a site is only a `call`.
    trampolines: Vec<(RuntimeCall, Label)>,
}

impl Sites {
    pub fn new(graph: &Graph) -> Self {
        let count = graph.value_count();
        let (last_frames, locations) = (Table::with_capacity(count), Table::with_capacity(count));
        let (written, exits, frames, trampolines) = Default::default();
        Self { written, exits, frames, last_frames, locations, trampolines }
    }

    pub fn finish(self, offset_of: impl Fn(Label) -> u32) -> (Vec<Site>, Vec<Frame>) {
        let sites = self.written.into_iter().map(|(site, end, pad)| Site {
            return_offset: offset_of(end),
            on_throw: pad.map_or(site.on_throw, |pad| OnThrow::LandingPad(offset_of(pad))),
            ..site
        });
        (sites.collect(), self.frames)
    }
}

impl Emitter<'_> {
    /// Calls a service that needs no site.
    pub fn call_runtime_quietly(&mut self, call: RuntimeCall, arguments: &[Rmi]) {
        for (position, &argument) in arguments.iter().enumerate() {
            self.asm.store(Width::Qword, Mem::thread(offsets::ARGUMENTS + 8 * position as i32), argument);
        }
        let known = self.sites.trampolines.iter().find(|known| known.0 == call).map(|known| known.1);
        let trampoline = known.unwrap_or_else(|| self.asm.label());
        self.sites.trampolines.extend(known.is_none().then_some((call, trampoline)));
        self.asm.call(trampoline);
    }

    /// Calls a service from an instruction that is a safepoint.
    pub fn call_runtime(&mut self, call: RuntimeCall, arguments: &[Rmi], state: State) {
        self.call_runtime_quietly(call, arguments);
        self.record_site(SiteKind::Runtime, state);
    }

    pub fn take_runtime_result(&mut self, to: Gpr) {
        self.asm.mov(Width::Dword, to, Mem::thread(offsets::RESULT));
    }

    /// Describes the frame at the call just written.
    pub fn record_site(&mut self, kind: SiteKind, state: State) {
        let map = self.allocation.stack_map(self.instruction);
        let mut site = self.describe(kind, state);
        site.reference_registers = map.registers.general_bits();
        site.reference_slots = map.slots.iter().map(|&slot| self.stack_offset(slot)).collect();
        let mut pad = None;
        if self.graph.op(state.holder).can_throw() {
            match self.graph.handling(state.holder) {
                Handling::Unwind => {}
                Handling::LandingPad(_) if site.kind == SiteKind::Invoke => pad = Some(self.successor(1)),
                Handling::LandingPad(_) | Handling::Deoptimize => site.on_throw = OnThrow::Deoptimize,
            }
        }
        let end = self.asm.here();
        self.sites.written.push((site, end, pad));
    }

    /// Where to jump in order to leave for the interpreter.
    pub fn exit(&mut self, reason: Failure, state: State) -> Label {
        let mut site = self.describe(SiteKind::Exit { reason, thrown: None }, state);
        // Nothing but the state outlives an exit.
        let mut slots = Vec::new();
        for operand in state.operands() {
            let id = self.operand_id(operand);
            let is_reference = self.graph.ty(self.lowered.value_in(id)) == Type::Reference;
            match self.allocation.location(id) {
                Location::Register(register) if is_reference => {
                    site.reference_registers |= 1 << register.number()
                }
                slot if is_reference => slots.push(self.stack_offset(slot)),
                _ => {}
            }
        }
        site.reference_slots = slots.into();
        let is_same = |(last, _): &&(Site, Label)| {
            last.state == site.state && last.kind == site.kind && last.removed_objects == site.removed_objects
        };
        if let Some(&(_, label)) = self.sites.exits.last().filter(is_same) {
            return label;
        }
        let label = self.asm.label();
        self.sites.exits.push((site, label));
        label
    }

    pub(super) fn write_stubs(&mut self) {
        self.note(Note::Stubs);
        for (site, label) in std::mem::take(&mut self.sites.exits) {
            self.asm.bind(label);
            self.call_runtime_quietly(RuntimeCall::Deoptimize, &[]);
            let end = self.asm.here();
            self.sites.written.push((site, end, None));
        }
        for (call, label) in std::mem::take(&mut self.sites.trampolines) {
            self.asm.bind(label);
            self.note(Note::Trampoline(call));
            self.leave_wide_vectors();
            self.asm.store(Width::Qword, Mem::thread(offsets::CALL), call as i32);
            self.asm.jump_indirect(Mem::thread(offsets::RUNTIME_STUB));
        }
    }

    /// A site with its frames and removed objects, and nothing else yet.
    fn describe(&mut self, kind: SiteKind, state: State) -> Site {
        for operand in state.operands() {
            self.locate(operand);
        }
        let graph = self.graph;
        let innermost = graph.state(state.holder).expect("a site has a state");
        let mut removed = Vec::new();
        let frame = self.frame(innermost, state.left_out, &mut removed);
        let mut objects = Vec::new();
        while let Some(&object) = removed.get(objects.len()) {
            objects.push(self.removed_object(object, &mut removed));
        }
        Site {
            return_offset: 0,
            kind,
            on_throw: OnThrow::Unwind,
            reference_registers: 0,
            reference_slots: Box::default(),
            state: frame,
            removed_objects: objects.into(),
        }
    }

    fn locate(&mut self, operand: Operand) {
        let id = self.operand_id(operand);
        self.sites.locations[self.lowered.value_in(id)] = Some(self.allocation.location(id));
    }

    /// The index of a frame for `state`, without its last `left_out` registers.
    fn frame(&mut self, state: Value, left_out: usize, removed: &mut Vec<Value>) -> u32 {
        let graph = self.graph;
        let caller = graph.state(state).map(|caller| self.frame(caller, 0, removed));
        let header = graph.frame(state);
        let numbers = &header.registers[..header.registers.len() - left_out];
        let described = numbers
            .iter()
            .zip(graph.inputs(state))
            .map(|(&number, &value)| (number, self.value(value, removed)));
        let registers: smallvec::SmallVec<[_; 16]> = described.collect();
        let is_same = |&index: &u32| {
            let last = &self.sites.frames[index as usize];
            last.caller == caller && *last.registers == *registers
        };
        self.sites.last_frames[state].filter(is_same).unwrap_or_else(|| {
            let (index, position) = (self.sites.frames.len() as u32, header.position);
            let registers = registers.as_slice().into();
            self.sites.frames.push(Frame { caller, method: position.method, pc: position.pc, registers });
            self.sites.last_frames[state] = Some(index);
            index
        })
    }

    fn removed_object(&self, object: Value, removed: &mut Vec<Value>) -> RemovedObject {
        let Op::Removed(id) = self.graph.op(object) else { unreachable!("{object} is a removed object") };
        let shape = self.graph.removed_shape(id);
        let fields = shape.fields.iter().zip(self.graph.inputs(object));
        RemovedObject {
            class: shape.class,
            length: shape.length,
            fields: fields
                .map(|(&(offset, storage), &value)| (offset, storage, self.value(value, removed)))
                .collect(),
            lock_count: shape.lock_count,
            is_cached_box: shape.is_cached_box,
        }
    }

    /// Adds to `removed` an object that it has not met before.
    fn value(&self, value: Value, removed: &mut Vec<Value>) -> StateValue {
        let value = self.graph.origin(value);
        let location = match self.graph.op(value) {
            Op::Removed(_) => {
                let known = removed.iter().position(|&known| known == value);
                removed.extend(known.is_none().then_some(value));
                return StateValue::Removed(known.unwrap_or(removed.len() - 1) as u32);
            }
            Op::Constant(Constant::Object(object)) => return StateValue::Object(object),
            Op::Constant(constant) => {
                code::Location::Constant(constant.bits().expect("only objects have no bits"))
            }
            _ => match self.sites.locations[value].expect("each value of a state is an operand") {
                Location::Register(register) if register.class() == Class::General => {
                    code::Location::General(register.number())
                }
                Location::Register(register) => code::Location::Sse(register.number()),
                slot => code::Location::Stack(self.stack_offset(slot)),
            },
        };
        match self.graph.ty(value) {
            Type::Reference => StateValue::Reference(location),
            ty if ty.is_wide() => StateValue::Wide(location),
            _ => StateValue::Narrow(location),
        }
    }
}

//! Calls at which the runtime may look at the frame, and the tables that say what it will find.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::code::{self, Failure, FrameMap, OnThrow, RemovedObject, Site, SiteKind, StateValue};
use dalvik_abi::object::REFERENCE_SHIFT;
use dalvik_abi::thread::offsets;
use smallvec::SmallVec;

use super::Emitter;
use super::source_map::Stack;
use crate::ir::{Constant, EntityMap, Graph, Handling, Op, Type, Value};
use crate::regalloc::{Class, Location};
use crate::x64::asm::{Alu, BASE, Gpr, Label, Mem, Rmi, Shift, Width};
use crate::x64::listing::Note;
use crate::x64::lower::{Operand, State};

pub struct Sites {
    /// Each with the labels of its return address and its landing pad.
    written: Vec<(Site, Label, Option<Label>)>,
    /// Exits that are still to be written, each with the label that guards jump to.
    exits: Vec<(Site, Label)>,
    frames: Vec<FrameMap>,
    /// By state: the frame that was last made of it, which the next site may well share.
    last_frames: EntityMap<Value, Option<u32>>,
    /// By value: its location at the site in hand.
    locations: EntityMap<Value, Option<Location>>,
    /// One for each service, so that a site is only a `call`.
    trampolines: Vec<(RuntimeCall, Label)>,
}

impl Sites {
    pub fn new(graph: &Graph) -> Self {
        let count = graph.value_count();
        let (last_frames, locations) = (EntityMap::with_capacity(count), EntityMap::with_capacity(count));
        let (written, exits, frames) =
            (Vec::with_capacity(count / 4), Vec::with_capacity(count / 8), Vec::with_capacity(count / 4));
        let trampolines = Vec::new();
        Self { written, exits, frames, last_frames, locations, trampolines }
    }

    pub fn finish(self, offset_of: impl Fn(Label) -> u32) -> (Vec<Site>, Vec<FrameMap>) {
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
        self.stop_at(SiteKind::Runtime, state, |e| e.call_runtime_quietly(call, arguments));
    }

    pub fn take_runtime_result(&mut self, to: Gpr) {
        self.asm.mov(Width::Dword, to, Mem::thread(offsets::RESULT));
    }

    /// Writes a call during which objects may move. Decoded addresses are references until it returns.
    pub fn stop_at(&mut self, kind: SiteKind, state: State, write_call: impl FnOnce(&mut Self)) {
        let roots = self.allocation.stack_map(self.instruction);
        let addresses = roots.iter().filter(|root| root.is_address);
        for root in addresses.clone() {
            self.asm.alu(Alu::Sub, Width::Qword, self.place(root.location), BASE);
            self.asm.shift(
                Shift::LogicalRight,
                Width::Qword,
                self.place(root.location),
                REFERENCE_SHIFT as u8,
            );
        }
        write_call(self);
        self.record_site(kind, state);
        for root in addresses {
            self.asm.shift(Shift::Left, Width::Qword, self.place(root.location), REFERENCE_SHIFT as u8);
            self.asm.alu(Alu::Add, Width::Qword, self.place(root.location), BASE);
        }
    }

    fn record_site(&mut self, kind: SiteKind, state: State) {
        let roots = self.allocation.stack_map(self.instruction).iter().map(|root| root.location);
        let mut site = self.describe(kind, state, roots);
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
        // Nothing but the state outlives an exit.
        let operands = state.operands().map(|operand| self.operand_id(operand));
        let references = operands.filter(|&id| self.graph.ty(self.lowered.value_in(id)) == Type::Reference);
        let roots: SmallVec<[_; 16]> = references.map(|id| self.allocation.location(id)).collect();
        let site = self.describe(SiteKind::Exit { reason }, state, roots);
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
        self.map_to_method(Stack::BelowFrame);
        for (site, label) in std::mem::take(&mut self.sites.exits) {
            self.asm.bind(label);
            self.call_runtime_quietly(RuntimeCall::Deoptimize, &[]);
            let end = self.asm.here();
            self.sites.written.push((site, end, None));
        }
        self.map_trampolines();
        for (call, label) in std::mem::take(&mut self.sites.trampolines) {
            self.asm.bind(label);
            self.note(Note::Trampoline(call));
            self.leave_wide_vectors();
            self.asm.store(Width::Qword, Mem::thread(offsets::CALL), call as i32);
            self.asm.jump_indirect(Mem::thread(offsets::RUNTIME_STUB));
        }
    }

    /// A site that is still to be given its place in the code.
    fn describe(&mut self, kind: SiteKind, state: State, roots: impl IntoIterator<Item = Location>) -> Site {
        let (mut reference_registers, mut slots) = (0, SmallVec::<[u32; 16]>::new());
        for root in roots {
            match root {
                Location::Register(register) => reference_registers |= 1 << register.number(),
                slot => slots.push(self.stack_offset(slot)),
            }
        }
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
            reference_registers,
            reference_slots: slots.as_slice().into(),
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
        let registers: SmallVec<[_; 16]> = described.collect();
        let is_same = |&index: &u32| {
            let last = &self.sites.frames[index as usize];
            last.caller == caller && *last.registers == *registers
        };
        self.sites.last_frames[state].filter(is_same).unwrap_or_else(|| {
            let (index, position) = (self.sites.frames.len() as u32, header.position);
            let registers = registers.as_slice().into();
            self.sites.frames.push(FrameMap { caller, method: position.method, pc: position.pc, registers });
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

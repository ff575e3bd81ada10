//! New objects, from the thread's buffer if they fit and otherwise from the runtime.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::object::{ARRAY_DATA_OFFSET, ARRAY_LENGTH_OFFSET, CLASS_OFFSET, GRANULE, REFERENCE_SHIFT};
use dalvik_abi::thread::offsets::{ALLOCATION_END, ALLOCATION_TOP};
use dalvik_abi::{ClassWord, RuntimeCheck, Storage};

use super::{Lowering, Source};
use crate::ir::{Instance, Value};
use crate::x64::asm::{Alu, Cc, Gpr, Label, Mem, Rmi, Shift, Width};
use crate::x64::emit::Emitter;

/// How far ahead the next piece of the nursery is. It is fetched now, so that zeroing it will be quick.
const PREFETCH_DISTANCE: u32 = 32 << 10;

/// Takes from `object` up to `end` out of the buffer and gives it a class, or jumps to `full`.
fn claim(e: &mut Emitter, object: Gpr, end: Gpr, class: Rmi, full: Label) {
    e.asm.cmp(Width::Qword, end, Mem::thread(ALLOCATION_END));
    e.asm.jump_if(Cc::ABOVE, full);
    e.asm.store(Width::Qword, Mem::thread(ALLOCATION_TOP), end);
    e.asm.store(Width::Dword, Mem::field(object, CLASS_OFFSET), class);
    e.asm.prefetch(Mem::field(object, PREFETCH_DISTANCE));
}

impl Lowering<'_> {
    pub(super) fn new_instance(&mut self, value: Value, Instance { class, size, is_slow }: Instance) {
        let (result, end, state) = (self.early_result(value), self.temporary(), self.safepoint(value));
        self.emit(move |e| {
            let (object, end) = (e.gpr(result), e.gpr(end));
            let ask_runtime = move |e: &mut Emitter| {
                e.call_runtime(RuntimeCall::NewInstance, &[(class.0 as i32).into()], state);
                e.take_runtime_result(object);
            };
            if is_slow {
                return ask_runtime(e);
            }
            let done = e.asm.label();
            let full = e.detour(done, ask_runtime);
            e.asm.mov(Width::Qword, object, Mem::thread(ALLOCATION_TOP));
            e.asm.lea(Width::Qword, end, Mem::at(object, (size >> REFERENCE_SHIFT) as i32));
            claim(e, object, end, (class.0 as i32).into(), full);
            e.asm.bind(done);
        });
        self.known.newest = Some(value);
    }

    /// A negative length is taken as unsigned, which makes the array too large for any buffer.
    pub(super) fn new_array(&mut self, value: Value, class: Option<ClassWord>, element: Storage) {
        let (class, length) = match class {
            Some(class) => (Source::Immediate(class.0 as i32), self.graph.input(value, 0)),
            None => (self.lasting(self.graph.input(value, 0)).into(), self.graph.input(value, 1)),
        };
        let length = match self.immediate(length) {
            Some(small @ 0..0x10_0000) => Source::Immediate(small),
            _ => self.lasting(length).into(),
        };
        let (result, end, state) = (self.early_result(value), self.temporary(), self.safepoint(value));
        let (shift, overhead) = (element.log2_size() as u8, ARRAY_DATA_OFFSET as i32 + GRANULE as i32 - 1);
        self.emit(move |e| {
            let (object, end, done) = (e.gpr(result), e.gpr(end), e.asm.label());
            let full = e.detour(done, move |e| {
                e.call_runtime(RuntimeCall::NewArray, &[e.rmi(class), e.rmi(length)], state);
                e.take_runtime_result(object);
            });
            e.asm.mov(Width::Qword, object, Mem::thread(ALLOCATION_TOP));
            match length {
                Source::Immediate(length) => {
                    e.asm.lea(
                        Width::Qword,
                        end,
                        Mem::at(object, ((length << shift) + overhead) >> REFERENCE_SHIFT),
                    );
                }
                Source::Operand(length) => {
                    e.asm.lea(Width::Qword, end, Mem::scaled(e.gpr(length), shift, overhead));
                    e.asm.shift(Shift::LogicalRight, Width::Qword, end, REFERENCE_SHIFT as u8);
                    e.asm.alu(Alu::Add, Width::Qword, end, object);
                }
                Source::Memory(_) => unreachable!("the length is in a register"),
            }
            claim(e, object, end, e.rmi(class), full);
            e.asm.store(Width::Dword, Mem::field(object, ARRAY_LENGTH_OFFSET), e.rmi(length));
            e.asm.bind(done);
        });
        self.known.newest = Some(value);
    }

    pub(super) fn new_exception(&mut self, value: Value, check: RuntimeCheck) {
        let arguments: Vec<_> = self.graph.inputs(value).iter().map(|&input| self.register(input)).collect();
        let (result, state) = (self.result(value), self.safepoint(value));
        self.emit(move |e| {
            let operand = |index| arguments.get(index).map_or(Rmi::from(0), |&argument| e.rmi(argument));
            let arguments = [operand(0), operand(1), (check as i32).into()];
            e.call_runtime(RuntimeCall::NewException, &arguments, state);
            e.take_runtime_result(e.gpr(result));
        });
    }
}

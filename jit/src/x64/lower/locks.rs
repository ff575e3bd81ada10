//! Monitors: a bit in the object, and an entry on the thread's stack of locks. See `LOCK_REENTERED`.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::code::Failure;
use dalvik_abi::object::{LOCK_WORD_OFFSET, lock_word};
use dalvik_abi::thread::LOCK_REENTERED;
use dalvik_abi::thread::offsets::{LOCK_END, LOCK_TOP, RESULT};

use super::Lowering;
use crate::ir::Value;
use crate::x64::asm::{Alu, Cc, Mem, Width};

const ENTRY_SIZE: i32 = 8;

impl Lowering<'_> {
    pub(super) fn monitor_enter(&mut self, value: Value) {
        let (object, top, state) =
            (self.lasting(self.graph.input(value, 0)), self.temporary(), self.safepoint(value));
        self.emit(move |e| {
            let (object, top, pushed, done) = (e.gpr(object), e.gpr(top), e.asm.label(), e.asm.label());
            let ask_runtime =
                e.detour(done, move |e| e.call_runtime(RuntimeCall::MonitorEnter, &[object.into()], state));
            let reenter = e.detour(pushed, move |e| {
                e.asm.store(Width::Dword, Mem::at(top, 0), object);
                e.asm.store(Width::Dword, Mem::at(top, 4), (LOCK_REENTERED >> 32) as i32);
            });
            e.asm.mov(Width::Qword, top, Mem::thread(LOCK_TOP));
            e.asm.cmp(Width::Qword, top, Mem::thread(LOCK_END));
            e.asm.jump_if(Cc::ABOVE_OR_EQUAL, ask_runtime);
            e.asm.cmp(Width::Dword, object, Mem::at(top, -ENTRY_SIZE));
            e.asm.jump_if(Cc::EQUAL, reenter);
            e.asm.lock_unless_alone().bts(
                Width::Dword,
                Mem::field(object, LOCK_WORD_OFFSET),
                lock_word::LOCKED.ilog2() as u8,
            );
            e.asm.jump_if(Cc::BELOW, ask_runtime);
            e.asm.store(Width::Qword, Mem::at(top, 0), object);
            e.asm.bind(pushed);
            e.asm.alu(Alu::Add, Width::Qword, top, ENTRY_SIZE);
            e.asm.store(Width::Qword, Mem::thread(LOCK_TOP), top);
            e.asm.bind(done);
        });
    }

    pub(super) fn monitor_exit(&mut self, value: Value) {
        let (object, top, state) =
            (self.register(self.graph.input(value, 0)), self.temporary(), self.exit_state(value));
        self.emit(move |e| {
            let (object, top, done) = (e.gpr(object), e.gpr(top), e.asm.label());
            let not_owner = e.exit(Failure::RareError, state);
            let ask_runtime = e.detour(done, move |e| {
                e.call_runtime_quietly(RuntimeCall::MonitorExit, &[object.into()]);
                e.asm.cmp(Width::Dword, Mem::thread(RESULT), 0);
                e.asm.jump_if(Cc::EQUAL, not_owner);
            });
            let not_outermost = e.detour(done, move |e| {
                e.asm.cmp(Width::Dword, object, Mem::at(top, 0));
                e.asm.jump_if(Cc::NOT_EQUAL, ask_runtime);
                e.asm.store(Width::Qword, Mem::thread(LOCK_TOP), top);
            });
            e.asm.mov(Width::Qword, top, Mem::thread(LOCK_TOP));
            e.asm.alu(Alu::Sub, Width::Qword, top, ENTRY_SIZE);
            e.asm.cmp(Width::Qword, object, Mem::at(top, 0));
            e.asm.jump_if(Cc::NOT_EQUAL, not_outermost);
            e.asm.store(Width::Qword, Mem::thread(LOCK_TOP), top);
            e.asm.lock_unless_alone().alu(
                Alu::And,
                Width::Dword,
                Mem::field(object, LOCK_WORD_OFFSET),
                !lock_word::LOCKED as i32,
            );
            e.detour_if(Cc::SIGN, move |e| {
                e.call_runtime_quietly(RuntimeCall::WakeContender, &[object.into()])
            });
            e.asm.bind(done);
        });
    }
}

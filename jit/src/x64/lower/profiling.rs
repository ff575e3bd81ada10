//! The counters that quick code keeps, in the interpreter's own profiles.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::object::CLASS_OFFSET;
use dalvik_abi::profile::receivers::{CLASS, COUNT, OTHERS, ROW_SIZE};

use super::Lowering;
use crate::ir::Value;
use crate::x64::asm::{Alu, BASE, Cc, Mem, Width};

fn word(distance: u32) -> Mem {
    Mem::at(BASE, distance as i32)
}

impl Lowering<'_> {
    pub(super) fn count(&mut self, counter: u32) {
        self.emit(move |e| e.asm.increment(Width::Dword, word(counter)));
    }

    pub(super) fn count_to_limit(&mut self, value: Value, counter: u32, limit: u32) {
        let (count, state) = (self.temporary(), self.safepoint(value));
        self.emit(move |e| {
            let count = e.gpr(count);
            e.asm.mov(Width::Dword, count, word(counter));
            e.asm.increment(Width::Dword, count);
            e.asm.store(Width::Dword, word(counter), count);
            e.asm.cmp(Width::Dword, count, word(limit));
            e.detour_if(Cc::ABOVE, move |e| e.call_runtime(RuntimeCall::Hot, &[], state));
        });
    }

    pub(super) fn profile_receiver(&mut self, value: Value, cell: u32) {
        let receiver = self.graph.input(value, 0);
        let may_be_null = self.may_be_null(receiver);
        let (receiver, class, row) = (self.register(receiver), self.temporary(), self.temporary());
        self.emit(move |e| {
            let (receiver, class, row, done) = (e.gpr(receiver), e.gpr(class), e.gpr(row), e.asm.label());
            let other_rows = e.detour(done, move |e| {
                let (claim, count) = (e.asm.label(), e.asm.label());
                e.asm.mov(Width::Dword, row, cell as i32);
                let search = e.asm.here();
                e.asm.cmp(Width::Dword, class, Mem::metadata(row, CLASS as i32));
                e.asm.jump_if(Cc::EQUAL, count);
                e.asm.cmp(Width::Dword, Mem::metadata(row, CLASS as i32), 0);
                e.asm.jump_if(Cc::EQUAL, claim);
                e.asm.alu(Alu::Add, Width::Dword, row, ROW_SIZE as i32);
                e.asm.cmp(Width::Dword, row, (cell + OTHERS) as i32);
                e.asm.jump_if(Cc::BELOW, search);
                e.asm.increment(Width::Dword, word(cell + OTHERS));
                e.asm.jump(done);
                e.asm.bind(claim);
                e.asm.store(Width::Dword, Mem::metadata(row, CLASS as i32), class);
                e.asm.bind(count);
                e.asm.increment(Width::Dword, Mem::metadata(row, COUNT as i32));
            });
            if may_be_null {
                e.asm.cmp(Width::Dword, receiver, 0);
                e.asm.jump_if(Cc::EQUAL, done);
            }
            e.asm.mov(Width::Dword, class, Mem::field(receiver, CLASS_OFFSET));
            e.asm.cmp(Width::Dword, class, word(cell + CLASS));
            e.asm.jump_if(Cc::NOT_EQUAL, other_rows);
            e.asm.increment(Width::Dword, word(cell + COUNT));
            e.asm.bind(done);
        });
    }
}

//! The counters that quick code keeps, in the interpreter's own profiles.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::object::CLASS_OFFSET;
use dalvik_abi::profile::receivers::{CLASS, COUNT, OTHERS, ROW_SIZE, ROWS};

use super::Lowering;
use crate::ir::Value;
use crate::x64::asm::{BASE, Cc, Mem, Width};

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
        let (receiver, class) = (self.register(receiver), self.temporary());
        self.emit(move |e| {
            let (receiver, class, first_row, done) =
                (e.gpr(receiver), e.gpr(class), e.asm.label(), e.asm.label());
            let other_rows = e.detour(done, move |e| {
                for row in (0..ROWS).map(|row| cell + row * ROW_SIZE) {
                    let (is_taken, next_row) = (e.asm.label(), e.asm.label());
                    e.asm.cmp(Width::Dword, word(row + CLASS), 0);
                    e.asm.jump_if(Cc::NOT_EQUAL, if row == cell { next_row } else { is_taken });
                    e.asm.store(Width::Dword, word(row + CLASS), class);
                    if row == cell {
                        e.asm.jump(first_row);
                    } else {
                        e.asm.bind(is_taken);
                        e.asm.cmp(Width::Dword, class, word(row + CLASS));
                        e.asm.jump_if(Cc::NOT_EQUAL, next_row);
                        e.asm.increment(Width::Dword, word(row + COUNT));
                        e.asm.jump(done);
                    }
                    e.asm.bind(next_row);
                }
                e.asm.increment(Width::Dword, word(cell + OTHERS));
            });
            if may_be_null {
                e.asm.cmp(Width::Dword, receiver, 0);
                e.asm.jump_if(Cc::EQUAL, done);
            }
            e.asm.mov(Width::Dword, class, Mem::field(receiver, CLASS_OFFSET));
            e.asm.cmp(Width::Dword, class, word(cell + CLASS));
            e.asm.jump_if(Cc::NOT_EQUAL, other_rows);
            e.asm.bind(first_row);
            e.asm.increment(Width::Dword, word(cell + COUNT));
            e.asm.bind(done);
        });
    }
}

//! Switches: jump tables where the keys are dense, and a binary search to find the table or the key.

use super::Lowering;
use crate::ir::{SwitchId, Value};
use crate::x64::asm::{Alu, Cc, Gpr, Label, Mem, Rm, Width};
use crate::x64::emit::Emitter;

/// Fewer keys than this are compared one by one.
const FEWEST_FOR_TABLE: usize = 4;
/// A table may have this many entries for each key.
const MOST_ENTRIES_PER_KEY: usize = 8;

/// `cases` are in order of key.
pub fn fits_one_table<T>(cases: &[(i32, T)]) -> bool {
    cases
        .first()
        .zip(cases.last())
        .is_none_or(|(first, last)| (last.0.abs_diff(first.0) as usize) < cases.len() * MOST_ENTRIES_PER_KEY)
}

struct Search {
    key: Gpr,
    index: Gpr,
    table: Gpr,
    default: Label,
}

impl Lowering<'_> {
    pub(super) fn switch(&mut self, value: Value, id: SwitchId) {
        let (graph, switch) = (self.graph, self.graph.switch(id).clone());
        let block = graph.block_of(value).expect("a switch is in a block");
        if graph.successors(block).len() == 1 {
            return self.emit_nothing();
        }
        let is_usual = |successor: u32| {
            self.cfg.frequency(graph.successors(block)[successor as usize]) * 2.0 > self.cfg.frequency(block)
        };
        // A key that comes up more often than not is tried first.
        let mut usual = switch.cases.iter().filter(|case| is_usual(case.1) && case.1 != switch.default);
        let favourite = usual.next().filter(|_| usual.next().is_none()).copied();
        let key = self.register(graph.input(value, 0));
        let (index, table) = match switch.cases.len() < FEWEST_FOR_TABLE {
            true => (key, key),
            false => (self.temporary(), self.temporary()),
        };
        self.emit(move |e| {
            let default = e.successor(switch.default as usize);
            let search = Search { key: e.gpr(key), index: e.gpr(index), table: e.gpr(table), default };
            let labelled = |(key, successor): (i32, u32)| (key, e.successor(successor as usize));
            let others = switch.cases.iter().copied().filter(|&case| Some(case) != favourite);
            let cases: Vec<_> = others.map(labelled).filter(|case| case.1 != default).collect();
            search.compare_each(e, favourite.map(labelled).as_slice());
            if search.dispatch(e, &cases) {
                e.jump(default);
            }
        });
    }
}

impl Search {
    /// Jumps to the label of the key. Returns whether it may instead go on, which means the default.
    fn dispatch(&self, e: &mut Emitter, cases: &[(i32, Label)]) -> bool {
        if cases.len() < FEWEST_FOR_TABLE {
            self.compare_each(e, cases);
            return true;
        }
        if fits_one_table(cases) {
            self.look_up(e, cases);
            return false;
        }
        let ((low, high), upper_half) = (cases.split_at(cases.len() / 2), e.asm.label());
        e.asm.cmp(Width::Dword, self.key, high[0].0);
        e.asm.jump_if(Cc::GREATER_OR_EQUAL, upper_half);
        if self.dispatch(e, low) {
            e.asm.jump(self.default);
        }
        e.asm.bind(upper_half);
        self.dispatch(e, high)
    }

    fn compare_each(&self, e: &mut Emitter, cases: &[(i32, Label)]) {
        for &(key, label) in cases {
            e.asm.cmp(Width::Dword, self.key, key);
            e.asm.jump_if(Cc::EQUAL, label);
        }
    }

    fn look_up(&self, e: &mut Emitter, cases: &[(i32, Label)]) {
        // A few more entries cost less than a subtraction.
        let first = if (0..8).contains(&cases[0].0) { 0 } else { cases[0].0 };
        let mut targets = vec![self.default; cases[cases.len() - 1].0.abs_diff(first) as usize + 1];
        cases.iter().for_each(|&(key, label)| targets[key.abs_diff(first) as usize] = label);
        let index = if first == 0 { self.key } else { self.index };
        if first != 0 {
            e.asm.lea(Width::Dword, index, Mem::at(self.key, first.wrapping_neg()));
        }
        e.asm.cmp(Width::Dword, index, targets.len() as i32);
        e.asm.jump_if(Cc::ABOVE_OR_EQUAL, self.default);
        let table = e.jump_table(targets);
        e.asm.lea(Width::Qword, self.table, Rm::Code(table));
        e.asm.movsxd(self.index, Mem::indexed(self.table, index, 2, 0));
        e.asm.alu(Alu::Add, Width::Qword, self.index, self.table);
        e.asm.jump_indirect(self.index);
    }
}

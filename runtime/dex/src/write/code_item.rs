//! Writes a method's code with its try ranges and debug information.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::assemble::{Assembled, Labels};
use super::sections::{Item, Place, Section};
use super::{CodeError, Writer};
use crate::code::{Bytecode, Op, Pc};
use crate::model::{Code, Handler, Method};
use crate::read::{Position, debug_opcode};

/// A range of code, with its encoded list of handlers.
type Covered = (Range<Pc>, Vec<u8>);

impl<'a> Writer<'a> {
    /// Gives the item's offset in the file.
    pub(super) fn code_item(&mut self, method: &Method, code: &'a Code) -> Result<u32, CodeError> {
        let ins = Some(method.argument_registers()).filter(|&ins| ins <= code.registers);
        let calls = code.instructions().filter(|instruction| matches!(instruction.op, Op::Invoke(_)));
        let outs = calls.map(|call| call.registers.len()).max().unwrap_or(0);
        let mut assembled = self.assemble(code)?;
        let tries = split_long_ranges(self.covered_ranges(code, &assembled.labels)?, &assembled);

        let mut item = Item::default();
        item.u16(code.registers).u16(ins.ok_or(CodeError::FrameTooSmall)?).u16(outs as u16);
        item.u16(tries.len().try_into().map_err(|_| CodeError::TooManyHandlers)?);
        item.offset(self.debug_info(method, code, &mut assembled.positions));
        item.u32(assembled.bytes.len() as u32 / 2).raw(&assembled.bytes);
        if !tries.is_empty() {
            write_tries(item.align(4), &tries)?;
        }
        Ok(self.sections.add_code(&item))
    }

    /// The try ranges in order, with neighbours joined if they have the same handlers.
    fn covered_ranges(&self, code: &Code, labels: &Labels) -> Result<Vec<Covered>, CodeError> {
        let mut ranges = Vec::new();
        for item in &code.tries {
            let range = labels.pc(item.start)?..labels.pc(item.end)?;
            if !range.is_empty() && !item.handlers.is_empty() {
                ranges.push((range, self.handler_list(&item.handlers, labels)?));
            }
        }
        ranges.sort_unstable_by_key(|(range, _)| range.start);
        if !ranges.is_sorted_by(|(first, _), (second, _)| first.end <= second.start) {
            return Err(CodeError::OverlappingTries);
        }
        ranges.dedup_by(|(next, next_handlers), (range, handlers)| {
            let joins = range.end == next.start && handlers == next_handlers;
            range.end = if joins { next.end } else { range.end };
            joins
        });
        Ok(ranges)
    }

    fn handler_list(&self, handlers: &[Handler], labels: &Labels) -> Result<Vec<u8>, CodeError> {
        let typed = handlers.iter().take_while(|handler| handler.exception.is_some()).count();
        let mut list = Item::default();
        list.sleb(if typed < handlers.len() { -(typed as i32) } else { typed as i32 });
        for handler in handlers.iter().take(typed + 1) {
            if let Some(exception) = &handler.exception {
                list.uleb(self.pools.types.index(&**exception));
            }
            list.uleb(labels.target(handler.target)?);
        }
        Ok(list.bytes.into_vec())
    }

    fn debug_info(&mut self, method: &Method, code: &Code, positions: &mut Vec<Position>) -> Option<Place> {
        use debug_opcode::{ADVANCE_LINE, ADVANCE_PC, END_SEQUENCE, FIRST_SPECIAL, LINE_BASE, LINE_RANGE};
        if positions.is_empty() && code.parameter_names.iter().all(Option::is_none) {
            return None;
        }
        // Of several lines before one instruction, the last counts.
        positions.reverse();
        positions.dedup_by_key(|position| position.pc);
        positions.reverse();
        positions.dedup_by_key(|position| position.line);

        let mut previous = Position { pc: 0, line: positions.first().map_or(0, |first| first.line) };
        let mut item = Item::default();
        let parameters = method.proto.parameters().count();
        item.uleb(previous.line).uleb(parameters as u32);
        for name in (0..parameters).map(|parameter| code.parameter_names.get(parameter)?.as_ref()) {
            item.uleb(name.map_or(0, |name| self.pools.strings.index(&**name) + 1));
        }
        for &position in &*positions {
            let mut lines = position.line.wrapping_sub(previous.line) as i32;
            if !(LINE_BASE..LINE_BASE + i32::from(LINE_RANGE)).contains(&lines) {
                item.u8(ADVANCE_LINE).sleb(std::mem::take(&mut lines));
            }
            let in_place = FIRST_SPECIAL + (lines - LINE_BASE) as u8;
            let units = position.pc - previous.pc;
            match u8::try_from(u64::from(in_place) + u64::from(units) * u64::from(LINE_RANGE)) {
                Ok(special) => item.u8(special),
                Err(_) => item.u8(ADVANCE_PC).uleb(units).u8(in_place),
            };
            previous = position;
        }
        Some(self.sections.share(Section::DebugInfo, item.u8(END_SEQUENCE)))
    }
}

/// A try item covers at most 65,535 units, and must start at an instruction.
fn split_long_ranges(ranges: Vec<Covered>, assembled: &Assembled) -> Vec<Covered> {
    const LONGEST: u32 = u16::MAX as u32;
    let mut instructions = Bytecode::new(&assembled.bytes).instructions().flatten();
    let mut split = Vec::with_capacity(ranges.len());
    for (mut range, handlers) in ranges {
        while range.len() > LONGEST as usize
            && let Some(beyond) =
                instructions.find(|instruction| instruction.next_pc() > range.start + LONGEST)
        {
            split.push((range.start..beyond.pc, handlers.clone()));
            range.start = beyond.pc;
        }
        split.push((range, handlers));
    }
    split
}

fn write_tries(item: &mut Item, tries: &[Covered]) -> Result<(), CodeError> {
    let mut lists = Vec::<u8>::new();
    let mut offsets = FxHashMap::default();
    for (_, handlers) in tries {
        offsets.entry(handlers).or_insert_with(|| {
            lists.extend(handlers);
            lists.len() - handlers.len()
        });
    }
    let mut count = Item::default();
    count.uleb(offsets.len() as u32);
    for (range, handlers) in tries {
        let offset =
            u16::try_from(count.bytes.len() + offsets[handlers]).map_err(|_| CodeError::TooManyHandlers)?;
        item.u32(range.start).u16(range.len() as u16).u16(offset);
    }
    item.raw(&count.bytes).raw(&lists);
    Ok(())
}

//! Line numbers and parameter names.

use super::Result;
use super::cursor::Cursor;
use crate::code::Pc;

/// The opcodes of the state machine that lists positions.
pub(crate) mod opcode {
    pub const END_SEQUENCE: u8 = 0;
    pub const ADVANCE_PC: u8 = 1;
    pub const ADVANCE_LINE: u8 = 2;
    pub const START_LOCAL: u8 = 3;
    pub const START_LOCAL_EXTENDED: u8 = 4;
    pub const END_LOCAL: u8 = 5;
    pub const RESTART_LOCAL: u8 = 6;
    pub const SET_PROLOGUE_END: u8 = 7;
    pub const SET_EPILOGUE_BEGIN: u8 = 8;
    pub const SET_FILE: u8 = 9;
    /// This and those above it advance both the line and the pc, and emit a position.
    pub const FIRST_SPECIAL: u8 = 10;
    pub const LINE_BASE: i32 = -4;
    pub const LINE_RANGE: u8 = 15;
}

/// The instructions from `pc` up to the next position come from `line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub pc: Pc,
    pub line: u32,
}

#[derive(Clone)]
pub struct DebugInfo<'a> {
    /// A string index for each parameter but the receiver.
    pub parameter_names: Vec<Option<u32>>,
    first_line: u32,
    program: Cursor<'a>,
}

impl<'a> DebugInfo<'a> {
    pub(super) fn read(mut cursor: Cursor<'a>) -> Result<DebugInfo<'a>> {
        let (first_line, parameters) = (cursor.uleb()?, cursor.uleb()?);
        let parameter_names = cursor.list(parameters, Cursor::optional_index)?;
        Ok(DebugInfo { parameter_names, first_line, program: cursor })
    }

    /// The positions in order of pc. It ends after an error.
    pub fn positions(&self) -> impl Iterator<Item = Result<Position>> + use<'a> {
        let mut program = Some(self.program.clone());
        let mut position = Position { pc: 0, line: self.first_line };
        std::iter::from_fn(move || {
            let next = advance(program.as_mut()?, &mut position).transpose();
            program.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        })
    }

    /// As on Android, the first position at `pc` decides, or else the last one before it.
    pub fn line_at(&self, pc: Pc) -> Result<Option<u32>> {
        let mut line = None;
        for position in self.positions() {
            let position = position?;
            if position.pc <= pc {
                line = Some(position.line);
            }
            if position.pc >= pc {
                break;
            }
        }
        Ok(line)
    }
}

/// Runs the state machine until it emits a position or ends.
fn advance(program: &mut Cursor, position: &mut Position) -> Result<Option<Position>> {
    use opcode::*;
    let skip = |program: &mut Cursor, numbers| (0..numbers).try_for_each(|_| program.uleb().map(drop));
    loop {
        match program.u8()? {
            END_SEQUENCE => return Ok(None),
            ADVANCE_PC => position.pc = position.pc.saturating_add(program.uleb()?),
            ADVANCE_LINE => position.line = position.line.wrapping_add_signed(program.sleb()?),
            START_LOCAL => skip(program, 3)?,
            START_LOCAL_EXTENDED => skip(program, 4)?,
            END_LOCAL | RESTART_LOCAL | SET_FILE => skip(program, 1)?,
            SET_PROLOGUE_END | SET_EPILOGUE_BEGIN => {}
            special @ FIRST_SPECIAL.. => {
                let steps = special - FIRST_SPECIAL;
                position.pc = position.pc.saturating_add((steps / LINE_RANGE).into());
                position.line = position.line.wrapping_add_signed(LINE_BASE + i32::from(steps % LINE_RANGE));
                return Ok(Some(*position));
            }
        }
    }
}

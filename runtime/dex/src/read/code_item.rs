//! A method's code and its exception handlers.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::{DebugInfo, DexError, DexFile, Fault, Result, Table};
use crate::code::{Bytecode, DecodeError, Pc};

#[derive(Clone)]
pub struct CodeItem<'a> {
    /// The size of the frame.
    pub registers: u16,
    /// How many of the frame's last registers hold arguments; never more than `registers`.
    pub ins: u16,
    /// The most argument registers that any call passes, if the file is to be believed.
    pub outs: u16,
    pub bytecode: Bytecode<'a>,
    dex: &'a DexFile,
    offset: u32,
    debug_offset: u32,
    tries: &'a [[u8; 8]],
    handler_lists: Cursor<'a>,
}

/// A range of code, and where its exceptions go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryItem {
    /// It covers the instructions that start inside it, and may end in the middle of one.
    pub range: Range<Pc>,
    /// To be tried in order.
    pub handlers: Arc<[CatchHandler]>,
}

impl TryItem {
    /// The one of `tries`, which are in order, that covers the instruction at `pc`.
    pub fn covering(tries: &[TryItem], pc: Pc) -> Option<&TryItem> {
        tries.get(tries.partition_point(|item| item.range.end <= pc)).filter(|item| item.range.contains(&pc))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CatchHandler {
    /// A type index; `None` catches everything.
    pub exception: Option<u32>,
    /// Inside the code.
    pub target: Pc,
}

impl DexFile {
    pub fn code_item(&self, offset: u32) -> Result<CodeItem<'_>> {
        let mut item = self.item("code item", offset);
        let (registers, ins, outs, try_count) = (item.u16()?, item.u16()?, item.u16()?, item.u16()?);
        let (debug_offset, units) = (item.u32()?, item.u32()?);
        if ins > registers {
            return Err(item.malformed("has more arguments than registers"));
        }
        let bytecode = Bytecode::new(item.records::<2>(units)?.as_flattened());
        if try_count > 0 && units % 2 == 1 {
            let _padding = item.u16()?;
        }
        let tries = item.records(try_count.into())?;
        Ok(CodeItem {
            registers,
            ins,
            outs,
            bytecode,
            dex: self,
            offset,
            debug_offset,
            tries,
            handler_lists: item,
        })
    }
}

impl<'a> CodeItem<'a> {
    pub fn has_tries(&self) -> bool {
        !self.tries.is_empty()
    }

    /// The try ranges, in order and disjoint.
    pub fn tries(&self) -> Result<Vec<TryItem>> {
        if !self.has_tries() {
            return Ok(Vec::new());
        }
        let lists = self.handlers_by_offset()?;
        let malformed = |problem| self.handler_lists.malformed(problem);
        let mut end = 0;
        let read = |&[a, b, c, d, e, f, g, h]: &[u8; 8]| {
            let start = u32::from_le_bytes([a, b, c, d]);
            let range = start..start.saturating_add(u16::from_le_bytes([e, f]).into());
            if start < end || range.end > self.bytecode.len() {
                return Err(malformed("has a try range that is out of order or outside the code"));
            }
            end = range.end;
            let handlers = lists.get(&u16::from_le_bytes([g, h]).into()).cloned();
            Ok(TryItem { range, handlers: handlers.ok_or_else(|| malformed("has a bad handler offset"))? })
        };
        self.tries.iter().map(read).collect()
    }

    fn handlers_by_offset(&self) -> Result<FxHashMap<usize, Arc<[CatchHandler]>>> {
        let mut cursor = self.handler_lists.clone();
        let mut lists = FxHashMap::default();
        for _ in 0..cursor.uleb()? {
            let offset = self.handler_lists.rest().len() - cursor.rest().len();
            let size = cursor.sleb()?;
            let mut handlers = cursor.list(size.unsigned_abs(), |cursor| {
                let exception = Some(self.dex.check_index(Table::Types, cursor.uleb()?)?);
                Ok(CatchHandler { exception, target: cursor.uleb()? })
            })?;
            if size <= 0 {
                handlers.push(CatchHandler { exception: None, target: cursor.uleb()? });
            }
            if handlers.iter().any(|handler| handler.target >= self.bytecode.len()) {
                return Err(cursor.malformed("has a handler outside the code"));
            }
            lists.insert(offset, handlers.into());
        }
        Ok(lists)
    }

    pub fn debug_info(&self) -> Result<Option<DebugInfo<'a>>> {
        let read = || DebugInfo::read(self.dex.item("debug info", self.debug_offset));
        (self.debug_offset != 0).then(read).transpose()
    }

    /// The source line of the instruction at `pc`, if the file records one.
    pub fn line_at(&self, pc: Pc) -> Result<Option<u32>> {
        self.debug_info()?.map_or(Ok(None), |info| info.line_at(pc))
    }

    /// A fault in this item's instructions, as a fault of its file.
    pub fn error(&self, cause: DecodeError) -> DexError {
        self.dex.error(Fault::BadCode { offset: self.offset, cause })
    }
}

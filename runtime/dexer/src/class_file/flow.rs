//! Reads a `Code` attribute and cuts it into basic blocks.

use std::ops::Range;

use dalvik_dex::code::Op;
use dalvik_dex::model::Text;

use super::bytecode::Decoder;
use super::pool::Pool;
use super::reader::Reader;
use super::{Attributes, optional};
use crate::error::{Fault, Result};
use crate::stack_code::{Block, BlockId, Body, Catch, ENTRY, Exit, Insn};

/// Of blocks times the handlers that cover them.
const MAX_HANDLER_EDGES: usize = 1 << 22;

struct TryRange {
    covers: Range<usize>,
    handler: usize,
    exception: Option<Text>,
}

/// One JVM instruction: how many `Insn`s it became, and its exit if it ends a block.
struct Step {
    offset: usize,
    insn_count: usize,
    exit: Option<Exit>,
}

pub fn read_code<'a>(reader: &mut Reader<'a>, pool: &Pool<'a>) -> Result<Body> {
    let (_max_stack, _max_locals) = (reader.u16()?, reader.u16()?);
    let code = reader.blob()?;
    if !(1..=0xffff).contains(&code.len()) {
        return Err(Fault::Invalid("code must be from 1 to 65535 bytes long"));
    }
    let ranges = reader.list(|row| {
        let (covers, handler) = (row.u16()?.into()..row.u16()?.into(), row.u16()?.into());
        Ok(TryRange { covers, handler, exception: optional(row.u16()?, |index| pool.class(index))? })
    })?;
    let mut lines = Vec::new();
    for mut table in Attributes::read(reader, pool)?.all("LineNumberTable") {
        lines.extend(table.list(|row| Ok((usize::from(row.u16()?), row.u16()?)))?);
    }
    lines.sort_by_key(|&(offset, _)| offset);

    let expected = code.len() * 2 / 3 + 2;
    let (mut insns, mut steps) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
    let mut decoder = Decoder::new(pool, code);
    while decoder.offset() < code.len() {
        let (offset, before) = (decoder.offset(), insns.len());
        let exit = decoder.next(&mut insns)?;
        steps.push(Step { offset, insn_count: insns.len() - before, exit });
    }
    let starts = block_starts(&steps, &ranges, code.len())?;
    let mut body = cut(steps, insns, &starts, &lines);
    add_handlers(&mut body, &ranges, &starts)?;
    Ok(body)
}

/// The offset at which each block but the entry starts, in order.
struct Starts(Vec<usize>);

impl Starts {
    fn block_at(&self, offset: usize) -> BlockId {
        1 + self.0.partition_point(|&start| start < offset)
    }
}

fn block_starts(steps: &[Step], ranges: &[TryRange], length: usize) -> Result<Starts> {
    if steps.last().is_some_and(|last| last.exit.is_none()) {
        return Err(Fault::Invalid("control can run off the end of the code"));
    }
    let mut starts = vec![0];
    for (index, step) in steps.iter().enumerate() {
        if let Some(exit) = &step.exit {
            starts.extend(exit.targets());
            starts.extend(steps.get(index + 1).map(|next| next.offset));
        }
    }
    for range in ranges {
        starts.extend([range.covers.start, range.handler]);
        starts.extend(Some(range.covers.end).filter(|&end| end != length));
    }
    starts.sort_unstable();
    starts.dedup();
    match starts.iter().find(|&start| steps.binary_search_by_key(start, |step| step.offset).is_err()) {
        Some(&stray) => Err(Fault::Offset(stray as i64)),
        None => Ok(Starts(starts)),
    }
}

fn cut(steps: Vec<Step>, insns: Vec<Insn>, starts: &Starts, lines: &[(usize, u16)]) -> Body {
    let falling_into =
        |next, position| Block { insns: Vec::new(), exit: Exit::Goto(next), handlers: Vec::new(), position };
    let mut blocks = Vec::with_capacity(starts.0.len() + 1);
    blocks.push(falling_into(ENTRY + 1, 0));
    let (mut insns, mut lines, mut line) = (insns.into_iter(), lines.iter().peekable(), None);
    for step in steps {
        let starts_block = starts.0.get(blocks.len() - 1) == Some(&step.offset);
        if starts_block {
            let most = starts.0.get(blocks.len()).map_or(insns.len(), |next| next - step.offset);
            // Even positions are left for the blocks that catch exceptions.
            blocks.push(falling_into(blocks.len() + 1, 2 * step.offset as u64 + 1));
            blocks.last_mut().expect("it was just pushed").insns.reserve_exact(most.min(insns.len()) + 2);
        }
        let line_before = line;
        while let Some(&(_, number)) = lines.next_if(|&&(offset, _)| offset <= step.offset) {
            line = Some(number);
        }
        let last = blocks.len() - 1;
        let block = &mut blocks[last];
        if starts_block || line != line_before {
            block.insns.extend(line.map(Insn::Line));
        }
        insns.by_ref().take(step.insn_count).for_each(|insn| block.insns.push(insn));
        if let Some(mut exit) = step.exit {
            exit.retarget(|offset| starts.block_at(offset));
            block.exit = exit;
        }
    }
    Body { blocks }
}

/// Gives each handler a block that takes the exception, since JVM code may also jump or fall into one.
fn add_handlers(body: &mut Body, ranges: &[TryRange], starts: &Starts) -> Result<()> {
    let mut landings = vec![None; if ranges.is_empty() { 0 } else { body.blocks.len() }];
    let mut edges = 0;
    for range in ranges {
        let handler = starts.block_at(range.handler);
        let target = *landings[handler].get_or_insert_with(|| {
            let landing = body.add(vec![Insn::plain(Op::MoveException)], Exit::Goto(handler));
            body.blocks[landing].position = body.blocks[handler].position - 1;
            landing
        });
        for id in starts.block_at(range.covers.start)..starts.block_at(range.covers.end) {
            let handlers = &mut body.blocks[id].handlers;
            edges += 1 + handlers.len();
            if !handlers.iter().any(|catch| catch.exception.is_none() || catch.exception == range.exception) {
                handlers.push(Catch { exception: range.exception.clone(), target });
            }
        }
        if edges > MAX_HANDLER_EDGES {
            return Err(Fault::TooLarge("too many exception handlers cover too much code"));
        }
    }
    Ok(())
}

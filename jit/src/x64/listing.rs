//! Machine code as text, with the blocks and instructions that it came from and what each site records.

use std::fmt::Write;

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::code::{MachineCode, OnThrow, Site, SiteKind};

use crate::ir::text::Printer;
use crate::ir::{Block, Graph, Value};

/// What starts at some point of the code.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    Block(Block),
    Instruction(Value),
    ColdPath(Value),
    Stubs,
    Trampoline(RuntimeCall),
    Data,
}

/// `notes` are in order of offset, and end with [`Note::Data`].
pub fn print(graph: &Graph, code: &MachineCode, notes: &[(u32, Note)]) -> String {
    let (printer, cfg) = (Printer::new(graph), graph.cfg());
    let code_size = notes.last().map_or(0, |note| note.0);
    let (mut notes, mut sites) = (notes.iter().peekable(), code.sites.iter().peekable());
    let mut objects = code.embedded_objects.iter().peekable();
    let mut text = format!("; {} bytes, with a frame of {}\n", code.bytes.len(), code.frame_size);
    for (start, end, instruction) in disassemble(&code.bytes[..code_size as usize]) {
        while let Some(&(_, note)) = notes.next_if(|note| note.0 <= start) {
            _ = match note {
                Note::Block(block) => writeln!(text, "{block}: ; runs {:.3}", cfg.frequency(block)),
                Note::Instruction(value) => writeln!(text, "        ; {}", printer.instruction(value)),
                Note::ColdPath(value) => writeln!(text, "cold: ; {}", printer.instruction(value)),
                Note::Stubs => writeln!(text, "stubs:"),
                Note::Trampoline(call) => writeln!(text, "        ; {call:?}"),
                Note::Data => Ok(()),
            };
        }
        _ = write!(text, "  {start:04x}  {instruction}");
        if let Some((_, object)) = objects.next_if(|object| object.0 < end) {
            _ = write!(text, " ; object {}", object.0);
        }
        if let Some(site) = sites.next_if(|site| site.return_offset == end) {
            _ = write!(text, " ; {}", describe(site, code));
        }
        text.push('\n');
    }
    text
}

/// The start, end and text of each instruction.
#[cfg(any(test, feature = "disassembler"))]
fn disassemble(bytes: &[u8]) -> Vec<(u32, u32, String)> {
    use iced_x86::{Decoder, DecoderOptions, FastFormatter, Instruction, OpKind};

    let mut formatter = FastFormatter::new();
    formatter.options_mut().set_space_after_operand_separator(true);
    formatter.options_mut().set_use_hex_prefix(true);
    formatter.options_mut().set_uppercase_hex(false);
    let line = |instruction: Instruction| {
        let mut text = String::new();
        formatter.format(&instruction, &mut text);
        if let (Some((mnemonic, _)), OpKind::NearBranch64) = (text.split_once(' '), instruction.op0_kind()) {
            text = format!("{mnemonic} {:04x}", instruction.near_branch64());
        }
        (instruction.ip() as u32, instruction.next_ip() as u32, text)
    };
    Decoder::new(64, bytes, DecoderOptions::NONE).into_iter().map(line).collect()
}

#[cfg(not(any(test, feature = "disassembler")))]
fn disassemble(_: &[u8]) -> Vec<(u32, u32, String)> {
    panic!("a listing needs the feature `disassembler`")
}

fn describe(site: &Site, code: &MachineCode) -> String {
    let mut text = match site.kind {
        SiteKind::Invoke => "invoke".to_owned(),
        SiteKind::Runtime => "runtime".to_owned(),
        SiteKind::Exit { reason } => format!("exit for {reason:?}"),
    };
    _ = write!(text, " at pc {}", code.frames[site.state as usize].pc);
    const NAMES: &str = "eax ecx edx ebx esp ebp esi edi r8d r9d r10d r11d r12d r13d r14d r15d";
    let registers =
        NAMES.split(' ').zip(0..).filter(|(_, number)| site.reference_registers >> number & 1 != 0);
    let slots = site.reference_slots.iter().map(|offset| format!("[rsp+{offset:#x}]"));
    let roots: Vec<String> = registers.map(|(name, _)| name.to_owned()).chain(slots).collect();
    if !roots.is_empty() {
        _ = write!(text, ", roots {}", roots.join(" "));
    }
    _ = match site.on_throw {
        OnThrow::Unwind => Ok(()),
        OnThrow::LandingPad(offset) => write!(text, ", lands at {offset:04x}"),
        OnThrow::Deoptimize => write!(text, ", deoptimizes if it throws"),
    };
    text
}

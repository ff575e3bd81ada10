//! Removes moves and unused registers.

use std::collections::BTreeSet;

use dalvik_dex::code::{Access, Kind, Op, Register};
use dalvik_dex::model::{Code, Item, SymbolicInstruction};

use super::Finder;
use super::opportunity::{Body, Opportunity, Program, instructions_mut};

/// A move goes, and its two registers become one in the code after it, before it, or everywhere.
pub(super) const COPIES: Finder = Finder { name: "copies", find: copies };
/// The registers are numbered anew, which brings more of them within reach of short operands.
pub(super) const GAPS: Finder = Finder { name: "gaps", find: gaps };

/// A register and its kind, to be called something else.
#[derive(Clone, Copy)]
struct Renaming {
    from: Register,
    to: Register,
    kind: Kind,
}

impl Renaming {
    fn in_reads(self, instruction: &mut SymbolicInstruction) {
        let is_call = instruction.op.has_arguments();
        let skipped = usize::from(instruction.op.destination().is_some());
        for register in &mut instruction.registers[skipped..] {
            if *register == self.from || is_call && self.kind == Kind::Wide && *register == self.from + 1 {
                *register = *register - self.from + self.to;
            }
        }
    }

    fn is_written_by(self, instruction: &SymbolicInstruction) -> bool {
        instruction.op.destination().is_some() && instruction.registers[0] == self.from
    }

    fn in_write(self, instruction: &mut SymbolicInstruction) {
        if self.is_written_by(instruction) {
            instruction.registers[0] = self.to;
        }
    }

    /// Up to the next write of the register.
    fn forwards(self, items: &mut [Item], at: usize) {
        for instruction in instructions_mut(&mut items[at..]) {
            self.in_reads(instruction);
            if self.is_written_by(instruction) {
                break;
            }
        }
    }

    /// Back to the last write of the register.
    fn backwards(self, items: &mut [Item], at: usize) {
        for instruction in Vec::from_iter(instructions_mut(&mut items[..at])).into_iter().rev() {
            if self.is_written_by(instruction) {
                return self.in_write(instruction);
            }
            self.in_reads(instruction);
        }
    }

    fn everywhere(self, items: &mut [Item], _: usize) {
        for instruction in instructions_mut(items) {
            self.in_reads(instruction);
            self.in_write(instruction);
        }
    }
}

fn copies(program: &Program) -> Vec<Opportunity> {
    let with = |rename: fn(Renaming, &mut [Item], usize), keeps_source: bool| {
        program.at_each_site(move |body, site| {
            let Op::Move(kind) = site.instruction.op else { return Vec::new() };
            let (copy, source, at) = (site.decoded.a, site.decoded.b, site.items.start);
            let (from, to) = if keeps_source { (copy, source) } else { (source, copy) };
            let expected = body.code.items[at].clone();
            vec![body.edit_code(move |code| {
                if code.items.get(at) == Some(&expected) {
                    code.items.remove(at);
                    rename(Renaming { from, to, kind }, &mut code.items, at);
                }
            })]
        })
    };
    let ways = [
        with(Renaming::forwards, true),
        with(Renaming::backwards, false),
        with(Renaming::everywhere, true),
        with(Renaming::everywhere, false),
    ];
    ways.into_iter().flatten().collect()
}

fn gaps(program: &Program) -> Vec<Opportunity> {
    let in_body = |body: Body| {
        let arguments = body.method.argument_registers();
        body.edit_code(move |code| close_gaps(code, arguments))
    };
    program.bodies().map(in_body).collect()
}

fn close_gaps(code: &mut Code, arguments: u16) {
    let mut used: BTreeSet<Register> = (code.registers - arguments..code.registers).collect();
    for instruction in code.instructions() {
        let widths = instruction
            .op
            .operands()
            .map(Access::operand_type)
            .map(|operand| operand.map_or(1, |it| it.width()));
        let widths = widths.into_iter().chain(std::iter::repeat(1));
        used.extend(
            instruction.registers.iter().zip(widths).flat_map(|(&first, width)| first..first + width),
        );
    }
    let used = Vec::from_iter(used);
    for register in instructions_mut(&mut code.items).flat_map(|instruction| &mut instruction.registers) {
        *register = used.partition_point(|other| other < register) as Register;
    }
    code.registers = used.len() as u16;
}

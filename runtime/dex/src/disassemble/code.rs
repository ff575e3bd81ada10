//! Prints instructions, handlers and payloads. A label is named for its position: `:at_1f`.

use std::fmt::{self, Display, Formatter};

use super::Listing;
use super::value::{Quoted, separated};
use crate::code::{self, Arguments, Op, Opcode};
use crate::model::{self, Code, Item, Label, Operand, Value};

impl Display for Label {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, ":at_{:x}", self.0)
    }
}

impl Listing {
    /// `decoded` has the opcode and position of each instruction of `code`.
    pub(super) fn code(&mut self, decoded: &[code::Instruction], code: &Code) {
        let mut remaining = decoded.iter();
        for item in &code.items {
            match item {
                Item::Label(label) => self.line(format_args!("    {label}")),
                Item::Line(line) => self.line(format_args!("    .line {line}")),
                Item::Instruction(instruction) => {
                    let decoded = remaining.next().expect("both lists come from one code item");
                    self.line(format_args!("    {:<59} # {:04x}", text(decoded, instruction), decoded.pc));
                }
            }
        }
        for range in &code.tries {
            for handler in &range.handlers {
                let catch = handler
                    .exception
                    .as_ref()
                    .map_or(".catchall".into(), |caught| format!(".catch {caught}"));
                self.line(format_args!(
                    "    {catch} {{{} .. {}}} {}",
                    range.start, range.end, handler.target
                ));
            }
        }
        for (decoded, instruction) in decoded.iter().zip(code.instructions()) {
            self.payload(decoded, &instruction.operand);
        }
    }

    fn payload(&mut self, user: &code::Instruction, operand: &Operand) {
        let (directive, argument, entries): (_, _, Vec<String>) = match operand {
            Operand::Switch(cases) if user.opcode == Opcode::PackedSwitch => {
                let first = cases.first().map_or(0, |&(key, _)| key);
                (
                    "packed-switch",
                    format!(" {first}"),
                    cases.iter().map(|(_, label)| label.to_string()).collect(),
                )
            }
            Operand::Switch(cases) => (
                "sparse-switch",
                String::new(),
                cases.iter().map(|(key, label)| format!("{key} -> {label}")).collect(),
            ),
            Operand::ArrayData { width, bytes } => {
                ("array-data", format!(" {width}"), bytes.chunks((*width).into()).map(element).collect())
            }
            _ => return,
        };
        self.line(format_args!("    :payload_of_{:x}\n    .{directive}{argument}", user.pc));
        entries.iter().for_each(|entry| self.line(format_args!("        {entry}")));
        self.line(format_args!("    .end {directive}"));
    }
}

fn element(bytes: &[u8]) -> String {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | i64::from(byte));
    let value = match bytes.len() {
        1 => Value::Byte(bits as i8),
        2 => Value::Short(bits as i16),
        4 => Value::Int(bits as i32),
        _ => Value::Long(bits),
    };
    value.to_string()
}

fn text(decoded: &code::Instruction, instruction: &model::SymbolicInstruction) -> String {
    let name = decoded.opcode.name();
    let skipped = usize::from(name.ends_with("/2addr"));
    let list = separated(instruction.registers.iter().skip(skipped).map(|register| format!("v{register}")));
    let registers = match (decoded.arguments, &instruction.registers[..]) {
        _ if !decoded.op.has_arguments() => list,
        (Arguments::Range { first, .. }, [.., last]) => format!("{{v{first} .. v{last}}}"),
        _ => format!("{{{list}}}"),
    };
    let operand = match &instruction.operand {
        Operand::None => String::new(),
        Operand::Literal(literal) if decoded.op == Op::ConstWide => format!("{literal}L"),
        Operand::Literal(literal) => literal.to_string(),
        Operand::String(string) => Quoted(string).to_string(),
        Operand::Type(descriptor) => descriptor.to_string(),
        Operand::Field(field) => field.to_string(),
        Operand::Method(method) => method.to_string(),
        Operand::Polymorphic(method, proto) => format!("{method}, {proto}"),
        Operand::CallSite(site) => {
            let first = [Quoted(&site.name).to_string(), site.proto.to_string()];
            let arguments = separated(first.into_iter().chain(site.arguments.iter().map(Value::to_string)));
            format!("call_site_{}({arguments})@{}", decoded.index, site.bootstrap.member)
        }
        Operand::MethodHandle(handle) => handle.to_string(),
        Operand::Proto(proto) => proto.to_string(),
        Operand::Target(label) => label.to_string(),
        Operand::Switch(_) | Operand::ArrayData { .. } => format!(":payload_of_{:x}", decoded.pc),
    };
    let operands = separated([registers, operand].iter().filter(|part| !part.is_empty()));
    format!("{name} {operands}")
}

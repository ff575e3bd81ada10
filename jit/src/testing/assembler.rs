//! Assembles the code of a test's method, which is written as in smali.
//!
//! Labels are `:name`, a switch lists `key=:label`, `fill-array-data` has a width and then its elements, and
//! `catch <type or all> :start :end :handler` makes a try range. What follows a `#` is the instruction's
//! profile: counts as they lie in its cell, classes among them as `c64`, and failures such as `!null`.

use std::sync::Arc;

use dalvik_dex::code::{IndexKind, Op, Opcode};
use dalvik_dex::flow::{TypeFlow, ValueTypes};
use dalvik_dex::model::{
    self, Code, FieldRef, Handler, Item, Label, MethodRef, Operand, SymbolicInstruction, Try,
};
use dalvik_dex::read::TryItem;
use dalvik_dex::{AccessFlags, DexFile};

use super::declarations::{Method, number};
use crate::ir::text::{parse_constant, parse_failure};
use crate::{Body, Failures};

/// A method in a DEX file of its own.
pub struct Assembled {
    pub dex: DexFile,
    code_offset: u32,
    tries: Vec<TryItem>,
    pub flow: TypeFlow,
    types: ValueTypes,
    /// For each instruction.
    pub profile: Vec<(Vec<u32>, Failures)>,
}

impl Assembled {
    pub fn new(method: &Method) -> Self {
        let registers = method.modifiers.after("registers").next().and_then(|count| count.parse().ok());
        let mut assembler = Assembler::default();
        assembler.code.registers = registers.expect("a method with code says `registers N`");
        method.code.iter().for_each(|line| assembler.line(line));

        let mut class =
            model::Class::new("LHolder;".into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()));
        let (name, proto) = (method.name.as_str().into(), method.descriptor.as_str().into());
        class.methods.push(model::Method::new(name, proto, method.modifiers.flags(), Some(assembler.code)));
        let dex = DexFile::open(dalvik_dex::write::write_file(&[class]).unwrap(), "test").unwrap();
        let encoded = *dex.class_data(&dex.class_def(0).unwrap()).unwrap().methods().next().unwrap();
        let (code_offset, flow) = (encoded.code_offset.unwrap(), TypeFlow::of(&dex, &encoded).unwrap());
        let tries = dex.code_item(code_offset).unwrap().tries().unwrap();
        let types = ValueTypes::of(&dex, &encoded, &flow).unwrap();
        Self { dex, code_offset, tries, flow, types, profile: assembler.profile }
    }

    pub fn body(&self) -> Body<'_> {
        let item = self.dex.code_item(self.code_offset).unwrap();
        let Self { tries, flow, types, .. } = self;
        Body { bytecode: item.bytecode, registers: item.registers, tries, flow, types }
    }
}

#[derive(Default)]
struct Assembler {
    code: Code,
    labels: Vec<String>,
    profile: Vec<(Vec<u32>, Failures)>,
}

impl Assembler {
    fn label(&mut self, name: &str) -> Label {
        if !self.labels.iter().any(|known| known == name) {
            self.labels.push(name.into());
        }
        Label(self.labels.iter().position(|known| known == name).unwrap() as u32)
    }

    fn line(&mut self, line: &str) {
        let (code, profile) = line.split_once('#').unwrap_or((line, ""));
        let words: Vec<&str> = code.split([' ', ',', '{', '}']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [name] if name.starts_with(':') => {
                let label = self.label(name);
                self.code.items.push(Item::Label(label));
            }
            ["catch", exception, start, end, target] => {
                let [start, end, target] = [start, end, target].map(|name| self.label(name));
                let handler = Handler { exception: (exception != "all").then(|| exception.into()), target };
                match self.code.tries.iter_mut().find(|range| range.start == start) {
                    Some(range) => range.handlers.push(handler),
                    None => self.code.tries.push(Try { start, end, handlers: vec![handler] }),
                }
            }
            _ => {
                let op = Opcode::ALL.iter().find(|opcode| opcode.name() == words[0]).expect(line).op();
                let registers: Vec<u16> =
                    words[1..].iter().map_while(|word| Some(number("v", word)? as u16)).collect();
                let operand = self.operand(op, &words[1 + registers.len()..]).expect(line);
                self.code.items.push(Item::Instruction(SymbolicInstruction::new(op, &registers, operand)));
                let counts =
                    profile.split_whitespace().filter_map(|word| Some(parse_constant(word)?.bits()? as u32));
                let failures = profile.split_whitespace().filter_map(parse_failure);
                self.profile.push((counts.collect(), failures.fold(Failures::default(), Failures::with)));
            }
        }
    }

    fn operand(&mut self, op: Op, words: &[&str]) -> Option<Operand> {
        let Some(&word) = words.first() else { return Some(Operand::None) };
        Some(match (op, op.index_kind()) {
            (Op::Switch, _) => {
                let cases = words.iter().filter_map(|case| case.split_once('='));
                Operand::Switch(cases.map(|(key, label)| (key.parse().unwrap(), self.label(label))).collect())
            }
            (Op::FillArrayData, _) => {
                let width: u16 = word.parse().ok()?;
                let elements = words[1..].iter().map(|element| element.parse::<i64>().unwrap().to_le_bytes());
                Operand::ArrayData {
                    width,
                    bytes: elements.flat_map(|bytes| bytes.into_iter().take(width.into())).collect(),
                }
            }
            (_, Some(IndexKind::String)) => Operand::String(word.into()),
            (_, Some(IndexKind::Type)) => Operand::Type(word.into()),
            (_, Some(IndexKind::Field)) => {
                let (class, member) = word.split_once("->")?;
                let (name, descriptor) = member.split_once(':')?;
                Operand::Field(Arc::new(FieldRef::new(class, name, descriptor)))
            }
            (_, Some(_)) => {
                let (class, member) = word.split_once("->")?;
                let (name, proto) = member.split_at(member.find('(')?);
                Operand::Method(Arc::new(MethodRef::new(class, name, proto)))
            }
            _ if op.can_branch() => Operand::Target(self.label(word)),
            _ => Operand::Literal(word.parse().ok()?),
        })
    }
}

//! String concatenation becomes a chain of calls on a `StringBuilder`.

use dalvik_dex::code::InvokeKind;
use dalvik_dex::model::{MethodRef, Text, Value};

use super::{Host, OBJECT, STRING, construct};
use crate::stack_code::{Dynamic, Insn};

const BUILDER: &str = "Ljava/lang/StringBuilder;";

// In a recipe, these bytes stand for the next argument and the next constant.
const ARGUMENT: u8 = 1;
const CONSTANT: u8 = 2;

/// Code that builds a string, with the builder on top of the stack between its parts.
pub struct Concatenation(Vec<Insn>);

impl Concatenation {
    pub fn new() -> Self {
        Self(construct(MethodRef::new(BUILDER, "<init>", "()V"), []))
    }

    pub fn value(&mut self, push: impl IntoIterator<Item = Insn>, descriptor: &[u8]) {
        let parameter = match descriptor {
            b"B" | b"S" | b"I" => "I",
            b"Z" => "Z",
            b"C" => "C",
            b"J" => "J",
            b"F" => "F",
            b"D" => "D",
            b"Ljava/lang/String;" => STRING,
            _ => OBJECT,
        };
        self.0.extend(push);
        self.0.push(Insn::call(InvokeKind::Virtual, BUILDER, "append", &format!("({parameter}){BUILDER}")));
    }

    pub fn text(&mut self, text: &[u8]) {
        match *text {
            [] => {}
            [letter] => self.value([Insn::int(letter.into())], b"C"),
            _ => self.value([Insn::string(Text::from_mutf8(text))], STRING.as_bytes()),
        }
    }

    pub fn finish(mut self) -> Vec<Insn> {
        self.0.push(Insn::call(InvokeKind::Virtual, BUILDER, "toString", "()Ljava/lang/String;"));
        self.0
    }
}

pub fn plain(site: &Dynamic) -> Option<Vec<Insn>> {
    follow(site, &vec![ARGUMENT; site.proto().parameters().count()], Vec::new())
}

pub fn by_recipe(host: &mut Host, site: &Dynamic) -> Option<Vec<Insn>> {
    let (recipe, constants) = site.arguments.split_first()?;
    let Value::String(recipe) = recipe.plain()? else { return None };
    follow(
        site,
        recipe,
        constants.iter().map(|constant| (host.load(constant), constant.descriptor())).collect(),
    )
}

fn follow(site: &Dynamic, recipe: &[u8], constants: Vec<(Insn, &[u8])>) -> Option<Vec<Insn>> {
    let proto = site.proto();
    let count = proto.parameters().count();
    let mut arguments = proto.parameters().enumerate().map(|(index, each)| (Insn::Pick(count - index), each));
    let mut constants = constants.into_iter();
    let mut result = Concatenation::new();
    for part in recipe.split_inclusive(|&byte| byte == ARGUMENT || byte == CONSTANT) {
        let (text, (push, descriptor)) = match part {
            [text @ .., ARGUMENT] => (text, arguments.next()?),
            [text @ .., CONSTANT] => (text, constants.next()?),
            text => {
                result.text(text);
                continue;
            }
        };
        result.text(text);
        result.value([push], descriptor);
    }
    let mut insns = result.finish();
    insns.push(Insn::Slide(count));
    (arguments.next().is_none() && constants.next().is_none()).then_some(insns)
}

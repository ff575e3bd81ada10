//! Code that converts between primitive types, their wrappers and other references.

use dalvik_dex::code::{InvokeKind, Number, Op, Storage};
use dalvik_dex::model::{FieldRef, Text};

use super::OBJECT;
use crate::stack_code::Insn;

const NUMBER: &str = "Ljava/lang/Number;";

pub struct Primitive {
    letter: &'static str,
    pub wrapper: &'static str,
    getter: &'static str,
    /// What it is on the stack.
    number: Number,
}

const fn primitive(
    letter: &'static str,
    wrapper: &'static str,
    getter: &'static str,
    number: Number,
) -> Primitive {
    Primitive { letter, wrapper, getter, number }
}

const PRIMITIVES: [Primitive; 8] = [
    primitive("Z", "Ljava/lang/Boolean;", "booleanValue", Number::Int),
    primitive("C", "Ljava/lang/Character;", "charValue", Number::Int),
    primitive("B", "Ljava/lang/Byte;", "byteValue", Number::Int),
    primitive("S", "Ljava/lang/Short;", "shortValue", Number::Int),
    primitive("I", "Ljava/lang/Integer;", "intValue", Number::Int),
    primitive("J", "Ljava/lang/Long;", "longValue", Number::Long),
    primitive("F", "Ljava/lang/Float;", "floatValue", Number::Float),
    primitive("D", "Ljava/lang/Double;", "doubleValue", Number::Double),
];

impl Primitive {
    pub fn of(descriptor: &[u8]) -> Option<&'static Primitive> {
        PRIMITIVES.iter().find(|primitive| primitive.letter.as_bytes() == descriptor)
    }

    fn wrapped_by(descriptor: &[u8]) -> Option<&'static Primitive> {
        PRIMITIVES.iter().find(|primitive| primitive.wrapper.as_bytes() == descriptor)
    }

    /// Calls a static method of the wrapper that takes so many values of this type.
    pub fn call(&self, name: &str, arity: usize, return_type: &str) -> Insn {
        let proto = format!("({}){return_type}", self.letter.repeat(arity));
        Insn::call(InvokeKind::Static, self.wrapper, name, &proto)
    }

    fn unbox(&self, class: &str) -> Insn {
        Insn::call(InvokeKind::Virtual, class, self.getter, &format!("(){}", self.letter))
    }

    fn widen(&self, to: &Primitive) -> Option<Insn> {
        (self.number != to.number).then(|| Insn::plain(Op::Convert(self.number, to.number)))
    }
}

/// Pushes the `Class` of any type but `void`.
pub fn class_object(descriptor: &[u8]) -> Insn {
    match Primitive::of(descriptor) {
        Some(primitive) => {
            Insn::field(Op::StaticGet, FieldRef::new(primitive.wrapper, "TYPE", "Ljava/lang/Class;"))
        }
        None => Insn::typed(Op::ConstClass, Text::from_mutf8(descriptor)),
    }
}

/// Converts the top of the stack, as `LambdaMetafactory` specifies for arguments and results.
pub fn convert(insns: &mut Vec<Insn>, from: &[u8], to: &[u8]) {
    match (Primitive::of(from), Primitive::of(to)) {
        (Some(from), Some(to)) => insns.extend(from.widen(to)),
        (Some(from), None) => {
            let boxed = Primitive::wrapped_by(to).unwrap_or(from);
            insns.extend(from.widen(boxed));
            insns.push(boxed.call("valueOf", 1, boxed.wrapper));
        }
        (None, Some(to)) => match Primitive::wrapped_by(from) {
            Some(boxed) => {
                insns.push(boxed.unbox(boxed.wrapper));
                insns.extend(boxed.widen(to));
            }
            None => {
                let class = if matches!(to.letter, "Z" | "C") { to.wrapper } else { NUMBER };
                convert(insns, from, class.as_bytes());
                insns.push(to.unbox(class));
            }
        },
        (None, None) if from == to || to == OBJECT.as_bytes() => {}
        (None, None) => insns.push(Insn::typed(Op::CheckCast, Text::from_mutf8(to))),
    }
}

/// Pushes an `Object[]` of the values that the instructions push, boxed if their types are primitive.
pub fn object_array(insns: &mut Vec<Insn>, elements: Vec<(Vec<Insn>, &[u8])>) {
    insns.extend([Insn::int(elements.len() as i32), Insn::typed(Op::NewArray, "[Ljava/lang/Object;")]);
    for (index, (push, descriptor)) in elements.into_iter().enumerate() {
        insns.extend([Insn::DUP, Insn::int(index as i32)].into_iter().chain(push));
        convert(insns, descriptor, OBJECT.as_bytes());
        insns.push(Insn::plain(Op::ArrayPut(Storage::Reference)));
    }
}

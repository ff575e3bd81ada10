//! Code that converts between primitive types, their wrappers and other references.

use dalvik_abi::Primitive;
use dalvik_dex::code::{InvokeKind, Number, Op, Storage};
use dalvik_dex::model::{FieldRef, Text};

use super::OBJECT;
use crate::stack_code::Insn;

const NUMBER: &str = "Ljava/lang/Number;";

/// Calls a static method of the box that takes so many values of the primitive type.
pub fn call_box(primitive: &Primitive, name: &str, arity: usize, return_type: &str) -> Insn {
    let proto = format!("({}){return_type}", primitive.descriptor.repeat(arity));
    Insn::call(InvokeKind::Static, primitive.box_descriptor, name, &proto)
}

fn unbox(primitive: &Primitive, class: &str) -> Insn {
    let Primitive { name, descriptor, .. } = primitive;
    Insn::call(InvokeKind::Virtual, class, &format!("{name}Value"), &format!("(){descriptor}"))
}

fn widen(from: &Primitive, to: &Primitive) -> Option<Insn> {
    let [from, to] = [from, to].map(|primitive| match primitive.descriptor {
        "J" => Number::Long,
        "F" => Number::Float,
        "D" => Number::Double,
        _ => Number::Int,
    });
    (from != to).then(|| Insn::plain(Op::Convert(from, to)))
}

/// Pushes the `Class` of any type but `void`.
pub fn class_object(descriptor: &[u8]) -> Insn {
    match Primitive::of(descriptor) {
        Some(primitive) => {
            Insn::field(Op::StaticGet, FieldRef::new(primitive.box_descriptor, "TYPE", "Ljava/lang/Class;"))
        }
        None => Insn::typed(Op::ConstClass, Text::from_mutf8(descriptor)),
    }
}

/// Converts the top of the stack, as `LambdaMetafactory` specifies for arguments and results.
pub fn convert(insns: &mut Vec<Insn>, from: &[u8], to: &[u8]) {
    match (Primitive::of(from), Primitive::of(to)) {
        (Some(from), Some(to)) => insns.extend(widen(from, to)),
        (Some(from), None) => {
            let boxed = Primitive::boxed_by(to).unwrap_or(from);
            insns.extend(widen(from, boxed));
            insns.push(call_box(boxed, "valueOf", 1, boxed.box_descriptor));
        }
        (None, Some(to)) => match Primitive::boxed_by(from) {
            Some(boxed) => {
                insns.push(unbox(boxed, boxed.box_descriptor));
                insns.extend(widen(boxed, to));
            }
            None => {
                let class = if matches!(to.descriptor, "Z" | "C") { to.box_descriptor } else { NUMBER };
                convert(insns, from, class.as_bytes());
                insns.push(unbox(to, class));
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

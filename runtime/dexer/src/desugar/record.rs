//! A record's `equals`, `hashCode` and `toString`, written out.

use dalvik_abi::Primitive;
use dalvik_dex::code::{BinaryOp, Comparison, Condition, InvokeKind, Kind, Number, Op};
use dalvik_dex::descriptor::internal_name;
use dalvik_dex::model::{Class, FieldRef, HandleKind, Member, MethodHandle, Value};

use super::boxing::call_box;
use super::concat::Concatenation;
use super::{OBJECT, STRING};
use crate::stack_code::{Body, Dynamic, Exit, Insn, THIS, Variable};

const OBJECTS: &str = "Ljava/util/Objects;";

pub fn expand(class: &Class, site: &Dynamic) -> Option<Body> {
    let arguments = site.plain_arguments()?;
    let [Value::Type(record), Value::String(names), getters @ ..] = &arguments[..] else { return None };
    let fields = getters.iter().map(|getter| match getter {
        Value::MethodHandle(MethodHandle { kind: HandleKind::InstanceGet, member: Member::Field(field) }) => {
            Some(field)
        }
        _ => None,
    });
    let fields = fields.collect::<Option<Vec<_>>>().filter(|_| *record == class.descriptor)?;
    match (&*site.name, site.descriptor.strip_prefix(b"(")?.strip_prefix(&**record)?) {
        (b"equals", b"Ljava/lang/Object;)Z") => Some(equals(class, &fields)),
        (b"hashCode", b")I") => Some(hash_code(&fields)),
        (b"toString", b")Ljava/lang/String;") => Some(to_string(class, names, &fields)),
        _ => None,
    }
}

fn read(object: Variable, field: &FieldRef) -> [Insn; 2] {
    [Insn::Load(object), Insn::field(Op::InstanceGet, field.clone())]
}

fn equals(class: &Class, fields: &[&FieldRef]) -> Body {
    let other = Variable::new(1, Kind::Reference);
    let unequal = fields.len() + 3;
    let mut body = Body::default();
    let test = vec![Insn::Load(other), Insn::typed(Op::InstanceOf, class.descriptor.clone())];
    body.add(test, Exit::if_zero(Condition::Eq, Kind::Narrow, unequal, 1));
    let cast = Insn::typed(Op::CheckCast, class.descriptor.clone());
    body.add(vec![Insn::Load(other), cast, Insn::Store(other)], Exit::Goto(2));
    // The JDK compares the last component first.
    for field in fields.iter().rev() {
        let (comparison, condition) = match (&*field.descriptor, Primitive::of(&field.descriptor)) {
            (b"J", _) => (Some(Insn::plain(Op::Compare(Comparison::Long))), Condition::Ne),
            (b"F" | b"D", Some(floating)) => (Some(call_box(floating, "compare", 2, "I")), Condition::Ne),
            (_, Some(_)) => (None, Condition::Ne),
            (_, None) => {
                let proto = format!("({OBJECT}{OBJECT})Z");
                (Some(Insn::call(InvokeKind::Static, OBJECTS, "equals", &proto)), Condition::Eq)
            }
        };
        let (with_zero, otherwise) = (comparison.is_some(), body.blocks.len() + 1);
        let insns = read(THIS, field).into_iter().chain(read(other, field)).chain(comparison).collect();
        body.add(insns, Exit::If { condition, kind: Kind::Narrow, with_zero, then: unequal, otherwise });
    }
    for answer in [1, 0] {
        body.add(vec![Insn::int(answer)], Exit::Return(Some(Kind::Narrow)));
    }
    body
}

fn hash_code(fields: &[&FieldRef]) -> Body {
    let arithmetic = |op| Insn::plain(Op::Binary(op, Number::Int));
    let hashes = fields.iter().map(|field| {
        let hash = match (&*field.descriptor, Primitive::of(&field.descriptor)) {
            (b"B" | b"S" | b"C" | b"I", _) => None,
            (_, Some(primitive)) => Some(call_box(primitive, "hashCode", 1, "I")),
            (_, None) => Some(Insn::call(InvokeKind::Static, OBJECTS, "hashCode", "(Ljava/lang/Object;)I")),
        };
        read(THIS, field).into_iter().chain(hash).collect::<Vec<_>>()
    });
    let combined = hashes.reduce(|mut insns, hash| {
        insns.extend([Insn::int(31), arithmetic(BinaryOp::Mul)]);
        insns.extend(hash.into_iter().chain([arithmetic(BinaryOp::Add)]));
        insns
    });
    Body::straight(combined.unwrap_or_else(|| vec![Insn::int(0)]), b"I")
}

fn to_string(class: &Class, names: &[u8], fields: &[&FieldRef]) -> Body {
    let mut result = Concatenation::new();
    let mut text = [simple_name(class), b"["].concat();
    for (index, (name, field)) in names.split(|&byte| byte == b';').zip(fields).enumerate() {
        let separator = if index == 0 { "" } else { ", " };
        result.text(&[&std::mem::take(&mut text), separator.as_bytes(), name, b"="].concat());
        result.value(read(THIS, field), &field.descriptor);
    }
    text.push(b']');
    result.text(&text);
    Body::straight(result.finish(), STRING.as_bytes())
}

fn simple_name(class: &Class) -> &[u8] {
    let inner =
        class.annotations.iter().find(|each| each.value.descriptor == "Ldalvik/annotation/InnerClass;");
    match inner.and_then(|inner| inner.value.element("name")) {
        Some(Value::String(name)) => name,
        _ => internal_name(&class.descriptor).rsplit(|&byte| byte == b'/').next().unwrap_or_default(),
    }
}

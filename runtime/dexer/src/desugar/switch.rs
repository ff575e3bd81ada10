//! Java 21's pattern switches: a function of a value and a first label, giving the first label that matches.

use dalvik_dex::code::{Condition, InvokeKind, Kind, Op};
use dalvik_dex::descriptor;
use dalvik_dex::model::{Text, Value};

use super::{OBJECT, STRING, as_method, bootstrap_name, boxing};
use crate::stack_code::{BlockId, Body, Constant, Dynamic, Exit, Insn, Variable};

const SUBJECT: Variable = Variable::new(0, Kind::Reference);
const FIRST_LABEL: Variable = Variable::new(1, Kind::Narrow);
const ENUM: &str = "Ljava/lang/Enum;";

/// Code that pushes an int which must not be 0, or two which must be equal.
enum Test {
    NonZero(Vec<Insn>),
    Equal(Vec<Insn>),
}

pub fn expand(site: &Dynamic, is_enum: bool) -> Option<Body> {
    let proto = site.proto();
    let [subject, b"I"] = proto.parameters().collect::<Vec<_>>()[..] else { return None };
    if descriptor::kind(subject) != Some(Kind::Reference) || proto.return_type() != b"I" {
        return None;
    }
    let mut body = Body::default();
    let (if_null, dispatch) = (1, 2);
    body.add(vec![Insn::Load(SUBJECT)], Exit::if_zero(Condition::Eq, Kind::Reference, if_null, dispatch));
    answer(&mut body, -1);
    body.add(vec![Insn::Load(FIRST_LABEL)], Exit::Throw);
    let mut cases = Vec::new();
    for (number, label) in (0..).zip(&site.arguments) {
        cases.push((number, body.blocks.len()));
        for tests in alternatives(label, is_enum)? {
            let on_failure = body.blocks.len() + tests.len() + 1;
            tests.into_iter().for_each(|test| add_test(&mut body, test, on_failure));
            answer(&mut body, number);
        }
    }
    let default = answer(&mut body, cases.len() as i32);
    body.blocks[dispatch].exit = Exit::Switch { cases, default };
    Some(body)
}

fn answer(body: &mut Body, label: i32) -> BlockId {
    body.add(vec![Insn::int(label)], Exit::Return(Some(Kind::Narrow)))
}

fn add_test(body: &mut Body, test: Test, on_failure: BlockId) {
    let (insns, condition, with_zero) = match test {
        Test::NonZero(insns) => (insns, Condition::Eq, true),
        Test::Equal(insns) => (insns, Condition::Ne, false),
    };
    let otherwise = body.blocks.len() + 1;
    body.add(insns, Exit::If { condition, kind: Kind::Narrow, with_zero, then: on_failure, otherwise });
}

/// The label matches if every test of one of the lists passes.
fn alternatives(label: &Constant, is_enum: bool) -> Option<Vec<Vec<Test>>> {
    Some(match label {
        Constant::Plain(Value::Type(class)) => vec![vec![is_instance(class.clone())]],
        Constant::Plain(Value::String(name)) if is_enum => vec![vec![is_named(name)]],
        Constant::Plain(Value::String(text)) => vec![vec![equals(text, [Insn::Load(SUBJECT)])]],
        &Constant::Plain(Value::Int(value)) => {
            let holds = |class: &str, primitive: &[u8]| {
                let mut insns = vec![Insn::Load(SUBJECT)];
                boxing::convert(&mut insns, OBJECT.as_bytes(), primitive);
                insns.push(Insn::int(value));
                vec![is_instance(class.into()), Test::Equal(insns)]
            };
            vec![holds("Ljava/lang/Number;", b"I"), holds("Ljava/lang/Character;", b"C")]
        }
        Constant::Plain(_) => return None,
        Constant::Dynamic(_) => {
            let (class, name) = enum_constant(label)?;
            vec![vec![is_instance(class), is_named(name)]]
        }
    })
}

fn is_instance(class: Text) -> Test {
    Test::NonZero(vec![Insn::Load(SUBJECT), Insn::typed(Op::InstanceOf, class)])
}

fn is_named(name: &Text) -> Test {
    let get_name = Insn::call(InvokeKind::Virtual, ENUM, "name", "()Ljava/lang/String;");
    equals(name, [Insn::Load(SUBJECT), Insn::typed(Op::CheckCast, ENUM), get_name])
}

fn equals(text: &Text, push: impl IntoIterator<Item = Insn>) -> Test {
    let call = Insn::call(InvokeKind::Virtual, STRING, "equals", "(Ljava/lang/Object;)Z");
    Test::NonZero([Insn::string(text.clone())].into_iter().chain(push).chain([call]).collect())
}

/// The class and name in `EnumDesc.of(ClassDesc.of(class), name)`.
fn enum_constant(label: &Constant) -> Option<(Text, &Text)> {
    let [class, Constant::Plain(Value::String(name))] =
        factory_arguments(label, "Ljava/lang/Enum$EnumDesc;")?
    else {
        return None;
    };
    let [Constant::Plain(Value::String(class))] = factory_arguments(class, "Ljava/lang/constant/ClassDesc;")?
    else {
        return None;
    };
    let class: Vec<u8> = class.iter().map(|&byte| if byte == b'.' { b'/' } else { byte }).collect();
    Some((Text::from_mutf8(&[b"L", &*class, b";"].concat()), name))
}

/// The arguments of a constant that is the result of `factory.of(…)`.
fn factory_arguments<'a>(constant: &'a Constant, factory: &str) -> Option<&'a [Constant]> {
    let Constant::Dynamic(dynamic) = constant else { return None };
    let (Constant::Plain(Value::MethodHandle(handle)), arguments) = dynamic.arguments.split_first()? else {
        return None;
    };
    let method = as_method(&handle.member)?;
    let is_call = bootstrap_name(dynamic)? == (b"Ljava/lang/invoke/ConstantBootstraps;", b"invoke");
    (is_call && method.class == factory && method.name == "of").then_some(arguments)
}

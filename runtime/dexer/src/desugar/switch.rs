//! Pattern switches: a function of a value and a first label, giving the first label that matches.

use dalvik_abi::Primitive;
use dalvik_dex::code::{Condition, InvokeKind, Kind, Op};
use dalvik_dex::model::{Text, Value};

use super::{OBJECT, as_method, bootstrap_name, boxing};
use crate::stack_code::{BlockId, Body, Constant, Dynamic, Exit, Insn, Variable};

const CONSTANTS: &[u8] = b"Ljava/lang/invoke/ConstantBootstraps;";
const EXACT_CONVERSIONS: &str = "Ljava/lang/runtime/ExactConversionsSupport;";
const ENUM: &str = "Ljava/lang/Enum;";

/// The value that is switched on.
struct Subject<'a> {
    descriptor: &'a [u8],
    variable: Variable,
}

/// Code that pushes an int which must not be 0, or two which must be equal.
enum Test {
    NonZero(Vec<Insn>),
    Equal(Vec<Insn>),
}

pub fn expand(site: &Dynamic, is_enum: bool) -> Option<Body> {
    let proto = site.proto();
    let [descriptor, b"I"] = proto.parameters().collect::<Vec<_>>()[..] else { return None };
    let [variable, first_label] = Variable::arguments(proto.parameters()).collect::<Vec<_>>()[..] else {
        return None;
    };
    if proto.return_type() != b"I" {
        return None;
    }
    let subject = Subject { descriptor, variable };
    let mut body = Body::default();
    let (if_null, dispatch) = (1, 2);
    match variable.kind() {
        Kind::Reference => {
            body.add(subject.object(), Exit::if_zero(Condition::Eq, Kind::Reference, if_null, dispatch))
        }
        _ => body.add(Vec::new(), Exit::Goto(dispatch)),
    };
    answer(&mut body, -1);
    body.add(vec![Insn::Load(first_label)], Exit::Throw);
    let mut cases = Vec::new();
    for (number, label) in (0..).zip(&site.arguments) {
        cases.push((number, body.blocks.len()));
        for tests in subject.alternatives(label, is_enum)? {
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

impl Subject<'_> {
    /// Pushes it as a value of another type, boxed or unboxed if need be.
    fn as_type(&self, descriptor: &[u8]) -> Vec<Insn> {
        let mut insns = vec![Insn::Load(self.variable)];
        boxing::convert(&mut insns, self.descriptor, descriptor);
        insns
    }

    fn object(&self) -> Vec<Insn> {
        self.as_type(OBJECT.as_bytes())
    }

    /// Its type, if that is primitive or a box.
    fn primitive(&self) -> Option<&'static Primitive> {
        Primitive::of(self.descriptor).or_else(|| Primitive::boxed_by(self.descriptor))
    }

    /// The label matches if every test of one of the lists passes.
    fn alternatives(&self, label: &Constant, is_enum: bool) -> Option<Vec<Vec<Test>>> {
        let constant = |descriptor: &[u8], mut insns: Vec<Insn>| {
            boxing::convert(&mut insns, descriptor, OBJECT.as_bytes());
            vec![vec![equals(insns, self.object())]]
        };
        Some(match label {
            Constant::Plain(Value::Type(class)) => vec![vec![self.is_instance(class.clone())]],
            Constant::Plain(Value::String(name)) if is_enum => vec![vec![self.is_named(name)]],
            &Constant::Plain(Value::Int(value)) => self.holds(value),
            Constant::Plain(Value::String(_) | Value::Long(_) | Value::Float(_) | Value::Double(_)) => {
                constant(label.descriptor(), vec![Insn::constant(label)])
            }
            Constant::Plain(_) => return None,
            Constant::Dynamic(dynamic) => match (bootstrap_name(dynamic)?, &*dynamic.name) {
                ((CONSTANTS, b"primitiveClass"), name) => self.fits(Primitive::of(name)?),
                ((CONSTANTS, b"getStaticFinal"), name @ (b"TRUE" | b"FALSE")) => (dynamic.descriptor
                    == "Ljava/lang/Boolean;")
                    .then(|| constant(b"Z", vec![Insn::int((name == b"TRUE").into())]))?,
                _ => {
                    let (class, name) = enum_constant(label)?;
                    vec![vec![self.is_instance(class), self.is_named(name)]]
                }
            },
        })
    }

    fn holds(&self, value: i32) -> Vec<Vec<Test>> {
        let is_equal = |from: &[u8], to: &[u8]| {
            let mut insns = self.as_type(from);
            boxing::convert(&mut insns, from, to);
            insns.push(Insn::int(value));
            Test::Equal(insns)
        };
        if let Some(own) = self.primitive() {
            return vec![vec![is_equal(own.descriptor.as_bytes(), b"I")]];
        }
        let boxes = [("Ljava/lang/Number;", b"I"), ("Ljava/lang/Character;", b"C")];
        boxes.map(|(class, to)| vec![self.is_instance(class.into()), is_equal(OBJECT.as_bytes(), to)]).into()
    }

    /// A primitive type's pattern matches a value that converts to it with no loss.
    fn fits(&self, target: &Primitive) -> Vec<Vec<Test>> {
        let Some(own) = self.primitive() else {
            return vec![vec![self.is_instance(target.box_descriptor.into())]];
        };
        let from = match (own.descriptor, target.descriptor) {
            (from, to) if from == to => return vec![vec![]],
            ("Z", _) | (_, "Z") => return vec![],
            ("B", "S") | ("B" | "S" | "C", "I" | "F") | ("B" | "S" | "C" | "I", "J" | "D") | ("F", "D") => {
                return vec![vec![]];
            }
            ("B" | "S" | "C", _) => "I",
            (from, _) => from,
        };
        let name = format!("is{}To{}Exact", title(from), title(target.descriptor));
        let mut insns = self.as_type(own.descriptor.as_bytes());
        insns.push(Insn::call(InvokeKind::Static, EXACT_CONVERSIONS, &name, &format!("({from})Z")));
        vec![vec![Test::NonZero(insns)]]
    }

    fn is_instance(&self, class: Text) -> Test {
        Test::NonZero([self.object(), vec![Insn::typed(Op::InstanceOf, class)]].concat())
    }

    fn is_named(&self, name: &Text) -> Test {
        let get_name = Insn::call(InvokeKind::Virtual, ENUM, "name", "()Ljava/lang/String;");
        let own_name = [self.object(), vec![Insn::typed(Op::CheckCast, ENUM), get_name]].concat();
        equals(vec![Insn::string(name.clone())], own_name)
    }
}

/// `Int` for `I`.
fn title(descriptor: &str) -> String {
    let name = Primitive::of(descriptor.as_bytes()).expect("the type is primitive").name;
    name[..1].to_uppercase() + &name[1..]
}

fn equals(label: Vec<Insn>, subject: Vec<Insn>) -> Test {
    let call = Insn::call(InvokeKind::Virtual, OBJECT, "equals", "(Ljava/lang/Object;)Z");
    Test::NonZero([label, subject, vec![call]].concat())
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
    let is_call = bootstrap_name(dynamic)? == (CONSTANTS, b"invoke");
    (is_call && method.class == factory && method.name == "of").then_some(arguments)
}

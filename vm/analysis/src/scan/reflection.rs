//! Which members a method may look up by reflection.

use dalvik_dex::model::Text;
use dalvik_jit::ir::{Constant, Op, Value};

use super::app::App;
use super::code::ScannedCode;
use super::own::OwnMethod;
use super::program::Literal;
use super::roles::{Entry, MemberKind, Role};

/// The members that one call may find. `None` stands for any class, or any name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Lookup<'d> {
    pub kind: MemberKind,
    pub class: Option<Text>,
    pub name: Option<&'d [u8]>,
}

impl<'d> Lookup<'d> {
    /// One for each call that finds members; `None` if the method's code cannot be followed.
    pub fn all_in(app: &App<'d>, method: OwnMethod<'d>) -> Option<Vec<Self>> {
        let code = ScannedCode::of(method)?;
        let lookup = |call| match app.targets(method.dex, &code.invoke(call)?).role()? {
            Role::Finds(kind) => Some(Self::at(&code, call, kind)),
            _ => None,
        };
        Some(code.calls().filter_map(lookup).collect())
    }

    fn at(code: &ScannedCode<'d>, call: Value, kind: MemberKind) -> Self {
        let callee = code.callee(call);
        let operand = |wanted: &[u8]| {
            let callee = callee.as_ref()?;
            let receiver = code.has_receiver(call).then_some(&*callee.class);
            let position =
                receiver.into_iter().chain(callee.proto.parameters()).position(|it| it == wanted)?;
            Some(code.graph.origin(code.graph.input(call, position)))
        };
        let name = match kind {
            MemberKind::Constructor => Some(&b"<init>"[..]),
            _ => operand(b"Ljava/lang/String;").and_then(|name| string(code, name)),
        };
        Self { kind, class: operand(b"Ljava/lang/Class;").and_then(|value| class(code, value)), name }
    }

    /// Whether it may lead to any member at all.
    pub fn is_open(&self) -> bool {
        match self.kind {
            MemberKind::Field => self.class.is_none() && self.name.is_none(),
            _ => Entry::may_open_up(self.class.as_deref(), self.name),
        }
    }
}

fn literal(code: &ScannedCode<'_>, value: Value) -> Option<Literal> {
    if let Op::Constant(Constant::Object(id)) = code.graph.op(value) { Some(Literal::of(id)) } else { None }
}

fn string<'d>(code: &ScannedCode<'d>, value: Value) -> Option<&'d [u8]> {
    let Literal::String(index) = literal(code, value)? else { return None };
    code.method.dex.string(index).ok()
}

/// The descriptor of a class literal, or of what `Class.forName` gives for a literal.
fn class(code: &ScannedCode<'_>, value: Value) -> Option<Text> {
    if let Some(Literal::Class(index)) = literal(code, value) {
        return code.method.dex.type_descriptor(index).ok().map(Text::from_mutf8);
    }
    code.callee(value).filter(|callee| callee.class == "Ljava/lang/Class;" && callee.name == "forName")?;
    let dotted = string(code, code.graph.origin(*code.graph.inputs(value).first()?))?;
    let path: Vec<_> = dotted.iter().map(|&byte| if byte == b'.' { b'/' } else { byte }).collect();
    Some(Text::from_mutf8(&[b"L", &path[..], b";"].concat()))
}

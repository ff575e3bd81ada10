//! Which members a method may look up by reflection.

use dalvik_dex::descriptor;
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

/// What one method does by reflection.
pub struct Reflection<'d> {
    /// One for each call that finds members.
    pub lookups: Vec<Lookup<'d>>,
    pub sets_fields: bool,
    /// Whether it sets a static field that may be any, or stores into the object that it gets from one.
    pub changes_any_static: bool,
}

impl<'d> Reflection<'d> {
    /// `None` if the method's code cannot be followed.
    pub fn of(app: &App<'d>, method: OwnMethod<'d>) -> Option<Self> {
        let code = ScannedCode::of(method)?;
        let (graph, targets) = (&code.graph, |call| Some(app.targets(method.dex, &code.invoke(call)?)));
        let roles: Vec<_> = code.calls().filter_map(|call| Some((call, targets(call)?.role()?))).collect();
        let lookup = |&(call, role): &(Value, Role)| match role {
            Role::Finds(kind) => Some(Lookup::at(&code, call, kind)),
            _ => None,
        };
        let sets_fields = roles.iter().any(|&(_, role)| role == Role::WritesField);
        let mut this = Self {
            lookups: roles.iter().filter_map(lookup).collect(),
            sets_fields,
            changes_any_static: false,
        };
        this.changes_any_static = roles.iter().any(|&(call, role)| {
            let changes =
                role == Role::WritesField || role == Role::ReadsField && is_stored_into(&code, call);
            let &[field, holder, ..] = graph.inputs(call) else { return false };
            let is_given = match graph.op(graph.origin(field)) {
                Op::Call(_) => targets(graph.origin(field)).is_some_and(|it| !it.own.is_empty()),
                op => matches!(op, Op::Parameter(_)),
            };
            changes
                && graph.as_constant(graph.origin(holder)).is_some()
                && (is_given || this.finds_any_field())
        });
        Some(this)
    }

    pub fn finds_any_field(&self) -> bool {
        self.lookups.iter().any(|lookup| lookup.kind == MemberKind::Field && lookup.is_open())
    }
}

fn is_stored_into(code: &ScannedCode<'_>, object: Value) -> bool {
    let is_array_call =
        |user| code.callee(user).is_some_and(|it| it.name == "fill" || it.name == "arraycopy");
    code.graph.users(object).filter(|&user| code.graph.block_of(user).is_some()).any(|user| {
        code.graph.op(user).is_refinement() && is_stored_into(code, user)
            || code.is_store(user) && code.graph.input(user, 0) == object
            || is_array_call(user)
    })
}

impl<'d> Lookup<'d> {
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

/// The name that a value is the class of, if `Class.forName` gives it.
pub fn name_of_class(code: &ScannedCode<'_>, value: Value) -> Option<Value> {
    code.callee(value).filter(|callee| callee.class == "Ljava/lang/Class;" && callee.name == "forName")?;
    code.graph.inputs(value).first().map(|&name| code.graph.origin(name))
}

/// The descriptor of a class literal, or of what `Class.forName` gives for a literal.
pub fn class(code: &ScannedCode<'_>, value: Value) -> Option<Text> {
    match literal(code, value) {
        Some(Literal::Class(index)) => code.method.dex.type_descriptor(index).ok().map(Text::from_mutf8),
        _ => Some(Text::from_mutf8(&descriptor::of_name(string(code, name_of_class(code, value)?)?))),
    }
}

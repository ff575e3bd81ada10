//! Has the calls of method handles that are not constants find their targets themselves, and not by the runtime.

use dalvik_abi::code::Failure;
use dalvik_abi::object::HEADER_SIZE;
use dalvik_abi::{ClassWord, Storage};

use super::Pass;
use crate::builder::Cursor;
use crate::ir::{Access, At, Callee, Check, Condition, Dispatch, Graph, Op, Place, Type, Value, Values};
use crate::{Context, FieldInfo, Hints};

pub const PASS: Pass = Pass::new("linkers", run);

fn run(graph: &mut Graph, cx: &Context) {
    if !cx.has_linkers.get() {
        return;
    }
    for call in graph.all_instructions() {
        if compute_target(graph, cx, call).is_some() {
            cx.fired("computed-target");
        }
    }
}

fn compute_target(graph: &mut Graph, cx: &Context, call: Value) -> Option<()> {
    let (Op::Call(Callee { method, dispatch: Dispatch::Direct }), Some(state)) =
        (graph.op(call), graph.state(call))
    else {
        return None;
    };
    let linker = Some(cx.program.method(method)).filter(|info| info.hints.contains(Hints::LINKER))?;
    let form = cx.program.find_field(linker.holder, b"form")?;
    let entry = cx.program.find_field(form.class?, b"vmentry")?;
    let (member_name, mut arguments) = (entry.class?, Values::from_slice(graph.inputs(call)));
    let mut reader = Reader { cursor: Cursor::new(graph, cx, At::Before(call)), state };
    let member = match linker.name {
        b"invokeBasic" => {
            let form = reader.field(arguments[0], form);
            reader.field(form, entry)
        }
        b"linkToStatic" => arguments.pop()?,
        b"linkToSpecial" => {
            arguments[0] = reader.require(Check::NotNull, &arguments[..1]);
            arguments.pop()?
        }
        // The others select by the receiver, and a handle that is called often becomes a constant in its own form.
        _ => return None,
    };
    let (word, unresolved) =
        (reader.load(member, member_name, HEADER_SIZE, Storage::Int), reader.cursor.int(0));
    arguments.push(reader.require(Check::Holds(Condition::NotEqual), &[word, unresolved]));
    graph.set_inputs(call, &arguments);
    graph.set_op(call, Op::Call(Callee { method, dispatch: Dispatch::Computed }));
    Some(())
}

/// Leaves whatever is amiss for the interpreter to throw.
struct Reader<'a> {
    cursor: Cursor<'a>,
    state: Value,
}

impl Reader<'_> {
    fn require(&mut self, check: Check, inputs: &[Value]) -> Value {
        self.cursor.check(check, Failure::RareError, inputs, self.state)
    }

    fn field(&mut self, object: Value, field: FieldInfo) -> Value {
        self.load(object, field.holder, field.offset, field.storage)
    }

    fn load(&mut self, object: Value, holder: ClassWord, offset: u32, storage: Storage) -> Value {
        let object = self.require(Check::NotNull, &[object]);
        let access = Access::plain(Place::Field { holder, offset }, storage);
        self.cursor.emit(Op::Load(access), Type::from(storage), &[object])
    }
}

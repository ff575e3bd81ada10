//! A dynamic constant becomes the static final field of a class whose initializer has the host call the
//! bootstrap method. Only the host's own code gets its original `Lookup`.

use std::sync::Arc;

use dalvik_abi::Primitive;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{FieldRef, MethodRef, Value};

use super::{Host, OBJECT, add_constant_field, boxing, construct};
use crate::stack_code::{Body, Catch, Constant, Dynamic, Exit, Insn};

const HANDLES: &str = "Ljava/lang/invoke/MethodHandles;";

pub fn load(host: &mut Host, constant: &Arc<Dynamic>) -> Insn {
    let identity = Arc::as_ptr(constant);
    if !host.constants.contains_key(&identity) {
        let field = add_holder(host, constant);
        host.constants.insert(identity, (constant.clone(), field));
    }
    Insn::field(Op::StaticGet, host.constants[&identity].1.clone())
}

fn add_holder(host: &mut Host, constant: &Dynamic) -> Arc<FieldRef> {
    let mut insns = vec![Insn::invoke(InvokeKind::Static, add_resolver(host, constant))];
    if Primitive::of(&constant.descriptor).is_some() {
        insns = without_narrowing(insns, &constant.descriptor);
    }
    let mut holder = host.next_companion();
    let field =
        Arc::new(FieldRef::new(holder.class.descriptor.clone(), "VALUE", constant.descriptor.clone()));
    boxing::convert(&mut insns, OBJECT.as_bytes(), &constant.descriptor);
    insns.push(Insn::field(Op::StaticPut, field.clone()));

    let mut body = Body::default();
    body.add(Vec::new(), Exit::Goto(1));
    let attempt = body.add(insns, Exit::Return(None));
    let wrapper = MethodRef::new("Ljava/lang/BootstrapMethodError;", "<init>", "(Ljava/lang/Throwable;)V");
    let wrap = [vec![Insn::plain(Op::MoveException)], construct(wrapper, [Insn::Pick(2)])].concat();
    let target = body.add(wrap, Exit::Throw);
    let rethrow = body.add(vec![Insn::plain(Op::MoveException)], Exit::Throw);
    body.blocks[attempt].handlers = vec![
        Catch { exception: Some("Ljava/lang/Error;".into()), target: rethrow },
        Catch { exception: Some("Ljava/lang/Throwable;".into()), target },
    ];

    add_constant_field(&mut holder, &field, body);
    host.companions.push(holder);
    field
}

/// Pushes the box that `value` does, widened to a primitive type as a method handle would, or throws as one would.
fn without_narrowing(value: Vec<Insn>, primitive: &[u8]) -> Vec<Insn> {
    let proto = "(Ljava/lang/Class;)Ljava/lang/invoke/MethodHandle;";
    let identity =
        vec![boxing::class_object(primitive), Insn::call(InvokeKind::Static, HANDLES, "identity", proto)];
    invoke_handle(identity, vec![(value, OBJECT.as_bytes())])
}

/// Gives the host a method that returns what the bootstrap method does.
fn add_resolver(host: &mut Host, constant: &Dynamic) -> MethodRef {
    let body = Body::straight(bootstrap_call(host, constant), OBJECT.as_bytes());
    host.add_method("$constant$", "()Ljava/lang/Object;".into(), body)
}

fn bootstrap_call(host: &mut Host, constant: &Dynamic) -> Vec<Insn> {
    let proto = "()Ljava/lang/invoke/MethodHandles$Lookup;";
    let lookup = vec![Insn::call(InvokeKind::Static, HANDLES, "lookup", proto)];
    let (name, class) = (Insn::string(constant.name.clone()), boxing::class_object(&constant.descriptor));
    let mut arguments = Vec::from([lookup, vec![name], vec![class]].map(|push| (push, OBJECT.as_bytes())));
    arguments.extend(constant.arguments.iter().map(|each| (vec![host.load(each)], each.descriptor())));

    let bootstrap = Insn::constant(&Constant::Plain(Value::MethodHandle(constant.bootstrap.clone())));
    invoke_handle(vec![bootstrap], arguments)
}

/// Adds a call to the instructions that push a handle.
fn invoke_handle(mut insns: Vec<Insn>, arguments: Vec<(Vec<Insn>, &[u8])>) -> Vec<Insn> {
    boxing::object_array(&mut insns, arguments);
    let proto = "([Ljava/lang/Object;)Ljava/lang/Object;";
    insns.push(Insn::call(
        InvokeKind::Virtual,
        "Ljava/lang/invoke/MethodHandle;",
        "invokeWithArguments",
        proto,
    ));
    insns
}

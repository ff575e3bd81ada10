//! Method handles and their adapters, call sites, and `VarHandle`s.

use std::sync::Arc;

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{CallSite, HandleKind, Member, MethodHandle, MethodRef, Operand, Proto, Value};

use super::branches::{branch_usually, unless};
use super::fields::storable;
use super::finals::around;
use super::library::call_with;
use super::reflection::Target;
use super::{Family, calls};
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::SHORTEST_ARRAY;
use crate::generate::types::*;
use crate::generate::world::{CONSTANT, Callable, FINAL, Signature};

pub(super) const FAMILY: Family =
    Family { statements: &[call, call, retargeted_call, field_handle, element_handle], values: &[] };

const HANDLE: Type = "Ljava/lang/invoke/MethodHandle;";
const HANDLES: Type = "Ljava/lang/invoke/MethodHandles;";
const LOOKUP: Type = "Ljava/lang/invoke/MethodHandles$Lookup;";
const METHOD_TYPE: Type = "Ljava/lang/invoke/MethodType;";
const VAR_HANDLE: Type = "Ljava/lang/invoke/VarHandle;";
const CALL_SITE: Type = "Ljava/lang/invoke/CallSite;";
const MUTABLE_SITE: Type = "Ljava/lang/invoke/MutableCallSite;";

fn proto(parameters: &[Type], returned: Type) -> Proto {
    Proto::new(parameters.iter().map(|parameter| parameter.as_bytes()), returned.as_bytes())
}

/// The parameters of a handle of the method, which has the receiver among them.
fn handle_parameters(Callable { kind, signature, .. }: &Callable) -> Vec<Type> {
    kind.has_receiver().then_some(signature.class).into_iter().chain(signature.parameters.clone()).collect()
}

fn handle_of(kind: InvokeKind, method: &Signature) -> MethodHandle {
    let kind = match kind {
        InvokeKind::Static => HandleKind::InvokeStatic,
        InvokeKind::Interface => HandleKind::InvokeInterface,
        _ => HandleKind::InvokeInstance,
    };
    MethodHandle { kind, member: Member::Method(method.reference()) }
}

fn constant_handle(body: &mut Body, kind: InvokeKind, method: &Signature) -> Variable {
    body.compute(Op::ConstMethodHandle, HANDLE, &[], Operand::MethodHandle(Arc::new(handle_of(kind, method))))
}

fn method_type(body: &mut Body, parameters: &[Type], returned: Type) -> Variable {
    body.compute(Op::ConstMethodType, METHOD_TYPE, &[], Operand::Proto(proto(parameters, returned)))
}

/// Calls a signature-polymorphic method of `handle`, whose declaration returns `declared`.
fn polymorphic(
    body: &mut Body,
    (handle, name, declared): (Variable, &str, Type),
    parameters: &[Type],
    returned: Type,
    arguments: &[Variable],
) -> Variable {
    let method = Arc::new(MethodRef::new(handle.ty, name, proto(&[OBJECTS], declared)));
    let operand = Operand::Polymorphic(method, proto(parameters, returned));
    body.with_arguments(
        Op::Invoke(InvokeKind::Polymorphic),
        returned,
        &[&[handle], arguments].concat(),
        operand,
    )
}

/// A handle of the same type that gives zero or null.
fn empty_like(body: &mut Body, handle: Variable) -> Variable {
    let ty = call_with(body, HANDLE, "type", &[], METHOD_TYPE, &[handle]);
    call_with(body, HANDLES, "empty", &[METHOD_TYPE], HANDLE, &[ty])
}

/// A handle of the same type, which calls `handle` in a roundabout way, or not always.
fn adapted(body: &mut Body, handle: Variable, parameters: &[Type], returned: Type) -> Variable {
    let adapt = |body: &mut Body, name, types: &[Type], arguments: &[Variable]| {
        call_with(body, HANDLES, name, types, HANDLE, arguments)
    };
    match body.between(0, 3) {
        0 if parameters.first().is_some_and(|first| number(first).is_none()) => {
            let test = Signature::new(
                "Ljava/util/Objects;",
                "nonNull",
                AccessFlags::STATIC,
                "(Ljava/lang/Object;)Z",
            );
            let (test, ty) =
                (constant_handle(body, InvokeKind::Static, &test), method_type(body, &parameters[..1], "Z"));
            let test = call_with(body, HANDLE, "asType", &[METHOD_TYPE], HANDLE, &[test, ty]);
            let otherwise = empty_like(body, handle);
            adapt(body, "guardWithTest", &[HANDLE; 3], &[test, handle, otherwise])
        }
        1 => {
            let (caught, ty) =
                (body.mirror(RUNTIME_EXCEPTION), method_type(body, &[RUNTIME_EXCEPTION], returned));
            let handler = adapt(body, "empty", &[METHOD_TYPE], &[ty]);
            adapt(body, "catchException", &[HANDLE, CLASS, HANDLE], &[handle, caught, handler])
        }
        2 => {
            let first = method_type(body, parameters, VOID);
            let first = adapt(body, "empty", &[METHOD_TYPE], &[first]);
            adapt(body, "foldArguments", &[HANDLE; 2], &[handle, first])
        }
        _ => {
            let types = [(&vec![OBJECT; parameters.len()][..], OBJECT), (parameters, returned)]
                .map(|(parameters, returned)| method_type(body, parameters, returned));
            types.into_iter().fold(handle, |handle, ty| {
                call_with(body, HANDLE, "asType", &[METHOD_TYPE], HANDLE, &[handle, ty])
            })
        }
    }
}

/// A method of the program that has few parameters, and arguments for it.
fn callee(body: &mut Body) -> Option<(Callable, Vec<Type>, Vec<Variable>)> {
    let returned = if body.one_in(4) { VOID } else { body.any_type() };
    let callable =
        calls::callable(body, returned).filter(|callable| callable.signature.parameters.len() <= 3)?;
    let parameters = handle_parameters(&callable);
    let arguments = body.values(parameters.iter().copied());
    Some((callable, parameters, arguments))
}

fn observe_result(body: &mut Body, result: Variable) {
    if result.ty != VOID {
        body.observe(result);
    }
}

fn call(body: &mut Body) -> Option<()> {
    let (Callable { kind, signature, .. }, parameters, arguments) = callee(body)?;
    let (returned, way) = (signature.returned, body.between(0, 4));
    let handle = match way {
        0 => {
            let result = linked_call(body, handle_of(kind, &signature), &parameters, returned, &arguments);
            observe_result(body, result);
            return Some(());
        }
        1 => constant_handle(body, kind, &signature),
        _ => body.kept(HANDLE, |body| {
            let handle = constant_handle(body, kind, &signature);
            (2..way).fold(handle, |handle, _| adapted(body, handle, &parameters, returned))
        }),
    };
    let result = if body.one_in(4) && number(returned).is_none() {
        polymorphic(body, (handle, "invoke", OBJECT), &parameters, OBJECT, &arguments)
    } else if body.one_in(3) {
        // Two conversions of one handle, the first of which drops the result.
        polymorphic(body, (handle, "invoke", OBJECT), &parameters, VOID, &arguments);
        let wider = if returned == INT { LONG } else { returned };
        polymorphic(body, (handle, "invoke", OBJECT), &parameters, wider, &arguments)
    } else {
        polymorphic(body, (handle, "invokeExact", OBJECT), &parameters, returned, &arguments)
    };
    observe_result(body, result);
    Some(())
}

/// `invoke-custom`, whose bootstrap method links the site to `target`.
fn linked_call(
    body: &mut Body,
    target: MethodHandle,
    parameters: &[Type],
    returned: Type,
    arguments: &[Variable],
) -> Variable {
    let bootstrap = Signature {
        class: MAIN,
        name: body.world.new_name("link"),
        access: AccessFlags::PUBLIC | AccessFlags::STATIC,
        parameters: vec![LOOKUP, STRING, METHOD_TYPE, HANDLE],
        returned: CALL_SITE,
    };
    body.world.define(&bootstrap, 1, |body, arguments| {
        let class = "Ljava/lang/invoke/ConstantCallSite;";
        let site = body.construct(class, "(Ljava/lang/invoke/MethodHandle;)V", &arguments[3..]);
        body.leave(Some(site));
    });
    let site = CallSite {
        bootstrap: handle_of(InvokeKind::Static, &bootstrap),
        name: "call".into(),
        proto: proto(parameters, returned),
        arguments: vec![Value::MethodHandle(target)],
    };
    body.with_arguments(
        Op::Invoke(InvokeKind::Custom),
        returned,
        arguments,
        Operand::CallSite(Arc::new(site)),
    )
}

/// A call through a site whose target is another for a while, once the method has been compiled.
fn retargeted_call(body: &mut Body) -> Option<()> {
    let (Callable { kind, signature, .. }, parameters, arguments) = callee(body)?;
    let site = body.kept(MUTABLE_SITE, |body| {
        let target = constant_handle(body, kind, &signature);
        body.construct(MUTABLE_SITE, "(Ljava/lang/invoke/MethodHandle;)V", &[target])
    });
    let target = constant_handle(body, kind, &signature);
    unless(body, branch_usually, |body| {
        let other = empty_like(body, target);
        body.assign(target, other);
    });
    let retarget =
        |body: &mut Body| _ = call_with(body, MUTABLE_SITE, "setTarget", &[HANDLE], VOID, &[site, target]);
    if body.one_in(3) {
        retarget(body)
    } else {
        unless(body, branch_usually, retarget)
    }
    let handle = call_with(body, MUTABLE_SITE, "getTarget", &[], HANDLE, &[site]);
    let result =
        polymorphic(body, (handle, "invokeExact", OBJECT), &parameters, signature.returned, &arguments);
    observe_result(body, result);
    Some(())
}

/// Reads and writes a `ty` through a `VarHandle`, in any mode.
fn access(body: &mut Body, handle: Variable, coordinates: &[Variable], ty: Type) {
    let call = |body: &mut Body, (name, declared), operands: &[Variable]| {
        let types = coordinates.iter().map(|coordinate| coordinate.ty).chain(operands.iter().map(|_| ty));
        let returned = if declared == OBJECT { ty } else { declared };
        let arguments = [coordinates, operands].concat();
        let result =
            polymorphic(body, (handle, name, declared), &Vec::from_iter(types), returned, &arguments);
        observe_result(body, result);
        result
    };
    let (getter, new) = (body.pick(&["get", "getVolatile", "getAcquire", "getOpaque"]), storable(body, ty));
    let old = call(body, (getter, OBJECT), &[]);
    let setter = body.pick(&["set", "setVolatile", "setRelease", "setOpaque"]);
    match body.between(0, 4) {
        0 => call(body, ("getAndSet", OBJECT), &[new]),
        // A NaN that has been through a register need not have kept its bits.
        1 if !matches!(ty, FLOAT | DOUBLE) => call(body, ("compareAndSet", "Z"), &[old, new]),
        2 if number(ty).is_some() => call(body, ("getAndAdd", OBJECT), &[new]),
        _ => call(body, (setter, VOID), &[new]),
    };
}

/// A `VarHandle` cannot write a final, but a setter made from its `Field` can.
fn field_handle(body: &mut Body) -> Option<()> {
    let target = Some(Target::any(body)).filter(|target| target.name != CONSTANT)?;
    let (object, is_setter) = (target.object(body), target.name == FINAL || body.one_in(3));
    let write = |body: &mut Body| {
        let (name, ty) =
            if is_setter { ("unreflectSetter", HANDLE) } else { ("unreflectVarHandle", VAR_HANDLE) };
        let handle = body.kept(ty, |body| {
            let (lookup, field) =
                (call_with(body, HANDLES, "lookup", &[], LOOKUP, &[]), target.reflect(body));
            call_with(body, LOOKUP, name, &[field.ty], ty, &[lookup, field])
        });
        if !is_setter {
            return access(body, handle, object.as_slice(), target.ty);
        }
        let types = Vec::from_iter(object.map(|object| object.ty).into_iter().chain([target.ty]));
        let arguments = Vec::from_iter(object.into_iter().chain([storable(body, target.ty)]));
        polymorphic(body, (handle, "invokeExact", OBJECT), &types, VOID, &arguments);
    };
    around(body, |body| target.read(body, object), write);
    Some(())
}

fn element_handle(body: &mut Body) -> Option<()> {
    let ty = if body.one_in(5) { NODES } else { body.pick(NUMBER_ARRAYS) };
    let (array, index) = (body.value(ty), body.masked(SHORTEST_ARRAY - 1));
    let write = |body: &mut Body| {
        let handle = body.kept(VAR_HANDLE, |body| {
            let class = body.mirror(ty);
            call_with(body, HANDLES, "arrayElementVarHandle", &[CLASS], VAR_HANDLE, &[class])
        });
        let at = if body.one_in(6) { body.masked(SHORTEST_ARRAY * 4 - 1) } else { index };
        access(body, handle, &[array, at], element(ty));
    };
    around(body, |body| body.get_element(array, index), write);
    Some(())
}

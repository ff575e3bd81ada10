//! Reflective calls, and finding out who is calling.

use dalvik_core::{Class, Handle, Method, Ref, Scope, Thrown, Throws, Value};
use dalvik_dex::mutf8;
use dalvik_known::{self as known, Known};
use smallvec::SmallVec;

use super::boxing::convert;
use super::method_of;
use crate::glue::{native, natives};

fn illegal(cx: &mut Scope<'_>, message: &str) -> Thrown {
    cx.throw_new(Known::IllegalArgumentException, message)
}

fn refuse(cx: &mut Scope<'_>, of_hotspot: &str, of_art: &str) -> Thrown {
    illegal(cx, if cx.is_android() { of_art } else { of_hotspot })
}

#[native("jdk.internal.reflect.NativeMethodAccessorImpl")]
fn invoke0<'s>(
    cx: &mut Scope<'s>,
    executable: Handle<'s>,
    receiver: Option<Handle<'s>>,
    arguments: Option<Handle<'s>>,
) -> Throws<Option<Handle<'s>>> {
    let method = method_of(cx, executable);
    refuse_borrowed_rights(cx, method)?;
    let result = if method.is_static() {
        cx.initialize(method.class())?;
        call(cx, executable, None, arguments, |_| Ok(method))?
    } else {
        let receiver = receiver.ok_or_else(|| {
            cx.throw_simple(Known::NullPointerException, cx.is_android().then_some("null receiver"))
        })?;
        let class = cx.class_of(receiver);
        if !class.is_subtype_of(method.class()) {
            let of_art =
                format!("Expected receiver of type {}, but got {}", method.class(), class.type_name());
            return Err(refuse(cx, "object is not an instance of declaring class", &of_art));
        }
        call(cx, executable, Some(receiver), arguments, |cx| cx.or_throw(class.select(method)))?
    };
    method.result_kind().map_or(Ok(None), |storage| cx.boxed(storage, result))
}

/// A method that asks who calls it would take the library for its caller, where that only passes on a program's wish.
fn refuse_borrowed_rights(cx: &mut Scope<'_>, method: &Method) -> Throws<()> {
    let is_borrowed = crate::Settings::of(cx).sandbox
        && is_caller_sensitive(method)
        && callers(cx).nth(2).is_some_and(|caller| caller.class().loader().is_boot());
    if is_borrowed { Err(cx.throw_denial(format_args!("having the library call {method}"))) } else { Ok(()) }
}

#[native("jdk.internal.reflect.NativeConstructorAccessorImpl")]
fn new_instance0<'s>(
    cx: &mut Scope<'s>,
    constructor: Handle<'s>,
    arguments: Option<Handle<'s>>,
) -> Throws<Handle<'s>> {
    construct(cx, method_of(cx, constructor).class(), constructor, arguments)
}

#[native("jdk.internal.reflect.InheritedConstructorAccessor")]
fn construct<'s>(
    cx: &mut Scope<'s>,
    class: &Class,
    constructor: Handle<'s>,
    arguments: Option<Handle<'s>>,
) -> Throws<Handle<'s>> {
    let method = method_of(cx, constructor);
    if !class.is_subtype_of(method.class()) {
        return Err(illegal(cx, "the constructor is not of an ancestor"));
    }
    let object = allocate(cx, class)?;
    call(cx, constructor, Some(object), arguments, |_| Ok(method)).map(|_| object)
}

/// An instance with no constructor run.
pub fn allocate<'s>(cx: &mut Scope<'s>, class: &Class) -> Throws<Handle<'s>> {
    if !class.is_instantiable() {
        return Err(cx.throw_new(Known::InstantiationException, class));
    }
    if class == cx.known(Known::Class)? {
        return Err(cx.throw_new(Known::IllegalAccessException, class));
    }
    cx.new_object(class)
}

/// Converts the arguments, calls the method that `select` gives, and wraps what either throws.
fn call<'s>(
    cx: &mut Scope<'s>,
    executable: Handle<'s>,
    receiver: Option<Handle<'s>>,
    arguments: Option<Handle<'s>>,
    select: impl FnOnce(&mut Scope<'s>) -> Throws<&'s Method>,
) -> Throws<Value<'s>> {
    let types =
        cx.object_field(executable, known::executable::PARAMETER_TYPES).expect("the VM made the object");
    let count = cx.get(types).length();
    let given = cx.get_nullable(arguments).map_or(0, Ref::length);
    if given != count {
        let of_art = format!("Wrong number of arguments; expected {count}, got {given}");
        return Err(refuse(cx, "wrong number of arguments", &of_art));
    }
    let mut values: SmallVec<[Value<'s>; 8]> = receiver.map(Value::from).into_iter().collect();
    for index in 0..count {
        let argument =
            cx.root_nullable(cx.get_nullable(arguments).and_then(|arguments| arguments.element(index)));
        let wanted = cx.get(types).element::<Option<Ref<'_>>>(index).and_then(Ref::mirrored_class);
        let value = wanted.and_then(|wanted| convert(cx, argument, wanted));
        let Some(value) = value else {
            let method = method_of(cx, executable);
            let of_art = format!(
                "method {}.{} argument {} has type {}, got {}",
                method.class(),
                mutf8::decode_lossy(method.name()),
                index + 1,
                wanted.map(Class::type_name).unwrap_or_default(),
                argument.map_or_else(|| "null".to_owned(), |argument| cx.class_of(argument).type_name()),
            );
            return Err(refuse(cx, "argument type mismatch", &of_art));
        };
        values.push(value);
    }
    // SAFETY: `convert` has checked each argument, and the callers the receiver.
    select(cx).and_then(|method| unsafe { cx.call_unchecked(method, &values) }).or_else(|thrown| {
        let cause = cx.catch(thrown)?;
        let wrapper = cx.construct(known::invocation_target_exception::NEW, &[cause.into()])?;
        Err(cx.rethrow(wrapper))
    })
}

/// The methods on the stack, less those by which reflection and method handles pass a call on.
pub(crate) fn callers<'a>(cx: &'a Scope<'_>) -> impl Iterator<Item = &'a Method> {
    let only_forwards = |method: &Method| match method.class().descriptor() {
        b"Ljava/lang/reflect/Method;" => method.name() == b"invoke",
        b"Ljdk/internal/reflect/NativeMethodAccessorImpl;"
        | b"Ljdk/internal/reflect/DelegatingMethodAccessorImpl;" => true,
        _ if !method.class().loader().is_boot() => true,
        class => class.starts_with(b"Ljava/lang/invoke/") && method.is_hidden(),
    };
    let methods = cx.java_frames().map(|frame| frame.method).enumerate();
    // The first two are the native that asks and the method that wants to know, which may be `Method.invoke`.
    methods
        .filter(move |&(depth, method)| {
            depth < 2 || !method.class().loader().is_trusted() || !only_forwards(method)
        })
        .map(|(_, method)| method)
}

#[native("jdk.internal.reflect.Reflection")]
fn get_caller_class<'s>(cx: &mut Scope<'s>) -> Option<&'s Class> {
    callers(cx).nth(2).map(|method| cx.keep(method.class()))
}

pub fn is_caller_sensitive(method: &Method) -> bool {
    method.class().loader().is_boot() && method.has_annotation(b"Ljdk/internal/reflect/CallerSensitive;")
}

#[native("jdk.internal.reflect.Reflection", name = "isCallerSensitive")]
fn method_is_caller_sensitive(cx: &mut Scope<'_>, method: Handle<'_>) -> bool {
    is_caller_sensitive(method_of(cx, method))
}

natives![get_caller_class, invoke0, new_instance0, construct, method_is_caller_sensitive];

//! Finding and calling methods and constructors.

use dalvik_abi::Storage;
use dalvik_core::{Class, Handle, Method, Value};
use dalvik_dex::{descriptor, mutf8};
use dalvik_known::Known;
use dalvik_natives::foreign;
use smallvec::SmallVec;

use crate::call::{Call, normalized};
use crate::side::{List, Machine, Outcome, fatal, next_word};
use crate::{access, ids};

type Values<'s> = SmallVec<[Value<'s>; 8]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dispatch {
    Virtual,
    Exact,
    Static,
}

/// How a function is given the arguments of a Java method.
#[derive(Clone, Copy)]
pub enum Form {
    Variadic,
    List,
    /// Of `jvalue`.
    Array,
}

enum Source {
    Own,
    List(List),
    Array(u64),
}

pub fn find(call: &mut Call<'_, '_>, is_static: bool) -> Outcome<u64> {
    let (class, name, signature) = (call.class()?, call.text()?, call.text()?);
    call.cx.initialize(class)?;
    let method = look_up(call, class, &name, &signature, is_static)?;
    give_id(call, class, method)
}

pub fn look_up<'s>(
    call: &mut Call<'_, 's>,
    class: &'s Class,
    name: &[u8],
    signature: &[u8],
    is_static: bool,
) -> Outcome<&'s Method> {
    let found = match name {
        b"<clinit>" => None,
        b"<init>" => class.declared_method(name, signature),
        _ => class.find_method(name, signature),
    };
    found.filter(|method| method.is_static() == is_static).ok_or_else(|| {
        if signature.starts_with(b"(") {
            call.cx.runtime().note_missing_member(class, name, Some(signature));
        }
        let [holder, name, signature] = [class.descriptor(), name, signature].map(mutf8::decode_lossy);
        let message = match (call.machine, is_static) {
            (Machine::Host, true) => format!("static {holder}.{name}{signature}"),
            (Machine::Host, false) => name.into_owned(),
            (Machine::Guest, true) => format!("no static method \"{holder}.{name}{signature}\""),
            (Machine::Guest, false) => format!("no non-static method \"{holder}.{name}{signature}\""),
        };
        call.throw(Known::NoSuchMethodError, message)
    })
}

fn give_id<'a>(call: &mut Call<'_, '_>, class: &'a Class, mut method: &'a Method) -> Outcome<u64> {
    if call.env.jni().is_sandboxed {
        method = access::offered_form(class, method);
        access::check_method(call.cx, method, Some(class))?;
    }
    Ok(ids::of_method(method))
}

pub fn from_reflected(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let object = call.object()?;
    if call.cx.class_of(object) != call.cx.known(Known::Constructor)? {
        call.require_instance(object, Known::Method)?;
    }
    let method = foreign::method_of(call.cx, object);
    call.cx.initialize(method.class())?;
    give_id(call, method.class(), method)
}

pub fn to_reflected(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (class, method) = (call.class()?, call.method()?);
    if call.env.jni().is_sandboxed {
        access::check_method(call.cx, method, Some(class))?;
    }
    let reflected = foreign::reflect_method(call.cx, method)?;
    call.give_object(reflected)
}

/// Gives `take` the bits of each argument that follows the receiver.
#[inline(always)]
fn for_each_argument<'s>(
    call: &mut Call<'_, 's>,
    method: &Method,
    form: Form,
    mut take: impl FnMut(&mut Call<'_, 's>, Storage, u64) -> Outcome<()>,
) -> Outcome<()> {
    let side = call.side;
    let mut source = match form {
        Form::Variadic => Source::Own,
        Form::List => Source::List(side.list(call.word())?),
        Form::Array => Source::Array(call.word()),
    };
    for &kind in &method.argument_kinds()[usize::from(!method.is_static())..] {
        let bits = match &mut source {
            Source::Own => call.arguments.next(side, kind.is_floating())?,
            Source::List(list) => list.next(side, kind.is_floating())?,
            Source::Array(address) => side.read_word(next_word(address))?,
        };
        let is_promoted = kind == Storage::Float && !matches!(form, Form::Array);
        take(call, kind, if is_promoted { (f64::from_bits(bits) as f32).to_bits().into() } else { bits })?;
    }
    Ok(())
}

fn read_arguments<'s>(
    call: &mut Call<'_, 's>,
    method: &Method,
    form: Form,
    values: &mut Values<'s>,
) -> Outcome<()> {
    for_each_argument(call, method, form, |call, kind, bits| {
        call.value_of(kind, bits).map(|value| values.push(value))
    })
}

/// With nothing to check or to trace, the arguments go straight to DEX registers. Returns the bits of the result.
#[inline(always)]
fn run_trusting(
    call: &mut Call<'_, '_>,
    method: &Method,
    receiver: Option<Handle<'_>>,
    form: Form,
) -> Outcome<u64> {
    if receiver.is_none() {
        call.cx.initialize(method.class())?;
    }
    let mut registers = SmallVec::<[u32; 16]>::new();
    receiver.inspect(|&receiver| registers.push(call.cx.get(receiver).raw()));
    for_each_argument(call, method, form, |call, kind, bits| {
        registers.push(if kind == Storage::Reference {
            call.decode_raw(bits)?
        } else {
            normalized(kind, bits) as u32
        });
        if kind.is_wide() {
            registers.push((bits >> 32) as u32);
        }
        Ok(())
    })?;
    // SAFETY: they were read by the method's own signature, with no safepoint since, and the caller is trusted to get their
    // classes right.
    Ok(unsafe { call.cx.runtime().engine().invoke(call.cx, method, &registers) }?)
}

/// The receiver, which `values` start with, has been checked.
fn run<'s>(call: &mut Call<'_, 's>, method: &Method, values: &[Value<'s>]) -> Outcome<Value<'s>> {
    if call.is_checked() {
        let rest = &values[usize::from(!method.is_static())..];
        for (declared, &value) in descriptor::parameters(method.descriptor()).zip(rest) {
            call.check_type(method.class(), declared, value)?;
        }
    }
    if call.env.jni().is_sandboxed {
        access::check_caller(call.cx, method)?;
    }
    // SAFETY: the classes have been checked, unless the caller is trusted to get them right.
    Ok(unsafe { call.cx.call_unchecked(method, values) }?)
}

pub fn invoke(
    call: &mut Call<'_, '_>,
    dispatch: Dispatch,
    form: Form,
    wanted: Option<Storage>,
) -> Outcome<u64> {
    let receiver = if dispatch == Dispatch::Static { None } else { call.nullable()? };
    let class = if dispatch == Dispatch::Virtual { None } else { call.redundant_class()? };
    let named = call.method()?;
    if class.is_some_and(|class| !class.is_subtype_of(named.class())) {
        return Err(fatal(format_args!("{named} is not of that class")));
    }
    if named.result_kind() != wanted && wanted.is_some() || named.is_static() && dispatch != Dispatch::Static
    {
        call.frown(format_args!("it is not the function for {named}"))?;
    }
    let (method, receiver) = match receiver {
        _ if named.is_static() => (check_static(call, named)?, None),
        _ if dispatch == Dispatch::Static => return Err(fatal(format_args!("{named} is not static"))),
        None => return Err(call.cx.throw_null_pointer().into()),
        Some(receiver) => (select(call, named, receiver, dispatch)?, Some(receiver)),
    };
    let bits = if call.is_checked() || call.is_traced() {
        run_watching(call, method, receiver, form)?
    } else {
        run_trusting(call, method, receiver, form)?
    };
    match method.result_kind().zip(wanted) {
        Some((kind, wanted)) if (kind == Storage::Reference) == (wanted == Storage::Reference) => {
            // SAFETY: there has been no safepoint since the method returned.
            call.give(unsafe { Value::from_bits(call.cx, Some(kind), bits) }, kind)
        }
        _ => Ok(0),
    }
}

#[inline(never)]
fn run_watching<'s>(
    call: &mut Call<'_, 's>,
    method: &Method,
    receiver: Option<Handle<'s>>,
    form: Form,
) -> Outcome<u64> {
    let mut values = receiver.map(Value::from).into_iter().collect();
    read_arguments(call, method, form, &mut values)?;
    Ok(run(call, method, &values)?.to_bits(call.cx))
}

#[inline]
fn check_static<'s>(call: &mut Call<'_, 's>, method: &'s Method) -> Outcome<&'s Method> {
    if call.is_checked() && method.name() == b"<clinit>" {
        return Err(fatal("an initializer cannot be called"));
    }
    if call.env.jni().is_sandboxed {
        access::check_method(call.cx, method, None)?;
    }
    Ok(method)
}

#[inline]
fn select<'s>(
    call: &mut Call<'_, 's>,
    named: &'s Method,
    receiver: Handle<'s>,
    dispatch: Dispatch,
) -> Outcome<&'s Method> {
    let class = call.cx.class_of(receiver);
    if !class.is_subtype_of(named.class()) {
        return Err(fatal(format_args!("a {class} has no method {named}")));
    }
    let dispatches = dispatch == Dispatch::Virtual && named.is_virtual();
    if call.env.jni().is_sandboxed {
        access::check_method(call.cx, named, Some(class))?;
        if !dispatches {
            access::check_exact_call(call.cx, named, class)?;
        }
    }
    Ok(if dispatches { call.cx.or_throw(class.select(named))? } else { named })
}

pub fn new_object(call: &mut Call<'_, '_>, form: Form) -> Outcome<u64> {
    let (class, constructor, mut values) = (call.class()?, call.method()?, Values::new());
    if constructor.is_static() || constructor.name() != b"<init>" || !class.is_subtype_of(constructor.class())
    {
        return Err(fatal(format_args!("{constructor} is no constructor of {class}")));
    }
    read_arguments(call, constructor, form, &mut values)?;
    let object = construct(call, class, constructor, values)?;
    call.give_object(object)
}

/// `constructor` is of `class`, or of a superclass.
pub fn construct<'s>(
    call: &mut Call<'_, 's>,
    class: &Class,
    constructor: &Method,
    mut values: Values<'s>,
) -> Outcome<Handle<'s>> {
    if call.env.jni().is_sandboxed {
        access::check_method(call.cx, constructor, None)?;
        if class != constructor.class() {
            return Err(call.cx.throw_denial(format_args!("making a {class} with {constructor}")).into());
        }
    }
    let object = foreign::allocate(call.cx, class)?;
    values.insert(0, object.into());
    run(call, constructor, &values).map(|_| object)
}

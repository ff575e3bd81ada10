//! `java.lang.invoke.MethodHandleNatives`.
//!
//! The hidden word of a resolved `MemberName` is a method word or a field's offset.

use dalvik_core::{Class, Field, Handle, Method, Ref, Scope, Thrown, Throws};
use dalvik_dex::{AccessFlags, mutf8};
use dalvik_known::{self as known, Known};

use crate::glue::{native, natives};
use crate::reflect;

/// The bits of `MemberName.flags` above the modifiers.
const IS_METHOD: i32 = 1 << 16;
const IS_CONSTRUCTOR: i32 = 1 << 17;
const IS_FIELD: i32 = 1 << 18;
const CALLER_SENSITIVE: i32 = 1 << 20;
const TRUSTED_FINAL: i32 = 1 << 21;
const KIND_SHIFT: i32 = 24;
const KIND_MASK: i32 = 0xf;

/// The reference kinds of class files.
const GET_FIELD: i32 = 1;
const GET_STATIC: i32 = 2;
const PUT_FIELD: i32 = 3;
const PUT_STATIC: i32 = 4;
const INVOKE_VIRTUAL: i32 = 5;
const INVOKE_STATIC: i32 = 6;
const INVOKE_SPECIAL: i32 = 7;
const NEW_INVOKE_SPECIAL: i32 = 8;
const INVOKE_INTERFACE: i32 = 9;

/// Fills in a member from a `Field`, `Method` or `Constructor`. The library deals with `invokeExact` and its
/// kin, which it knows by their being left empty.
#[native("java.lang.invoke.MethodHandleNatives")]
fn init(cx: &mut Scope<'_>, member: Handle<'_>, reflected: Handle<'_>) -> Throws<()> {
    if cx.class_of(reflected).descriptor() == b"Ljava/lang/reflect/Field;" {
        // The library may yet make a setter of it.
        let field = reflect::field_of(cx, reflected);
        cx.expose_field(field);
        return set_field(cx, member, field, false);
    }
    let method = reflect::method_of(cx, reflected);
    if method.class().signature_polymorphic(method.name()) == Some(method) {
        return Ok(());
    }
    set_method(cx, member, method.class(), method, true)
}

/// Finds the member by its class, name and type. The library checks access.
#[native("java.lang.invoke.MethodHandleNatives")]
fn resolve<'s>(
    cx: &mut Scope<'s>,
    member: Handle<'s>,
    _caller: Option<Handle<'s>>,
    _lookup_mode: i32,
    speculative: bool,
) -> Throws<Option<Handle<'s>>> {
    if cx.get(member).hidden_word() != 0 {
        return Ok(Some(member));
    }
    let Some(wanted) = Wanted::of(cx, member) else {
        return Err(cx.throw_new(Known::IllegalArgumentException, "nothing to resolve"));
    };
    let found = if wanted.kind <= PUT_STATIC {
        let is_setter = wanted.kind >= PUT_FIELD;
        let field = wanted.class.find_field(&wanted.name, &wanted.descriptor).ok_or(Known::NoSuchFieldError);
        field.map(|field| set_field(cx, member, field, is_setter))
    } else {
        let dispatches = matches!(wanted.kind, INVOKE_VIRTUAL | INVOKE_INTERFACE);
        wanted.find_method(cx)?.map(|method| set_method(cx, member, wanted.class, method, dispatches))
    };
    match found {
        Ok(filled) => filled.map(|()| Some(member)),
        Err(_) if speculative => Ok(None),
        Err(error) => Err(wanted.throw(cx, error)),
    }
}

/// What an unresolved member asks for.
struct Wanted<'s> {
    class: &'s Class,
    name: Vec<u8>,
    descriptor: Vec<u8>,
    kind: i32,
}

impl<'s> Wanted<'s> {
    fn of(cx: &Scope<'s>, member: Handle<'_>) -> Option<Self> {
        let member_type = cx.get(cx.object_field(member, known::member_name::TYPE)?);
        let descriptor = match member_type.mirrored_class() {
            Some(class) => class.is_nameable().then(|| class.descriptor().to_vec())?,
            None => method_descriptor(member_type)?,
        };
        Some(Self {
            class: cx.mirrored_class(cx.object_field(member, known::member_name::CLAZZ)?)?,
            name: cx.string_to_mutf8(cx.object_field(member, known::member_name::NAME)?),
            descriptor,
            kind: cx.get(member).get::<i32>(known::member_name::FLAGS) >> KIND_SHIFT & KIND_MASK,
        })
    }

    /// The method, or the class of the error to throw.
    fn find_method(&self, cx: &mut Scope<'_>) -> Throws<Result<&'s Method, Known>> {
        let Self { class, name, descriptor, kind } = self;
        let found = match class.signature_polymorphic(name) {
            Some(declared) => cx.linker_method(declared, descriptor)?,
            None if *kind == NEW_INVOKE_SPECIAL => class.declared_method(name, descriptor),
            None if name.starts_with(b"<") => None,
            None => class.find_method(name, descriptor),
        };
        Ok(match found {
            None => Err(Known::NoSuchMethodError),
            Some(method) if method.is_abstract() && *kind == INVOKE_SPECIAL => {
                Err(Known::AbstractMethodError)
            }
            Some(method) if method.is_static() == (*kind == INVOKE_STATIC) => Ok(method),
            Some(_) => Err(Known::IncompatibleClassChangeError),
        })
    }

    fn throw(&self, cx: &mut Scope<'_>, error: Known) -> Thrown {
        let (name, descriptor) = (mutf8::decode_lossy(&self.name), mutf8::decode_lossy(&self.descriptor));
        cx.throw_new(error, format_args!("{}.{name}:{descriptor}", self.class))
    }
}

fn method_descriptor(method_type: Ref<'_>) -> Option<Vec<u8>> {
    fn descriptor_of(mirror: Option<Ref<'_>>) -> Option<&[u8]> {
        Some(mirror?.mirrored_class().filter(|class| class.is_nameable())?.descriptor())
    }
    let parameters = method_type.get::<Option<Ref<'_>>>(known::method_type::PTYPES)?;
    let mut descriptor = vec![b'('];
    for index in 0..parameters.length() {
        descriptor.extend(descriptor_of(parameters.element(index))?);
    }
    descriptor.push(b')');
    descriptor.extend(descriptor_of(method_type.get(known::method_type::RTYPE))?);
    Some(descriptor)
}

fn set_field(cx: &mut Scope<'_>, member: Handle<'_>, field: &Field, is_setter: bool) -> Throws<()> {
    if is_setter && field.constancy().is_trusted() {
        cx.expose_field(field);
    }
    let kind = match (field.is_static(), is_setter) {
        (false, false) => GET_FIELD,
        (true, false) => GET_STATIC,
        (false, true) => PUT_FIELD,
        (true, true) => PUT_STATIC,
    };
    let trust = if field.constancy().is_read_only() { TRUSTED_FINAL } else { 0 };
    let flags = reflect::field_modifiers(field) | IS_FIELD | trust | kind << KIND_SHIFT;
    fill(cx, member, field.class(), flags, field.offset)
}

/// `named` is the class that the method was looked up in.
fn set_method(
    cx: &mut Scope<'_>,
    member: Handle<'_>,
    named: &Class,
    method: &Method,
    dispatches: bool,
) -> Throws<()> {
    let is_overridable =
        method.is_virtual() && !(method.flags | method.class().flags).contains(AccessFlags::FINAL);
    let (class, kind) = match () {
        () if method.is_static() => (method.class(), INVOKE_STATIC),
        () if !dispatches || !is_overridable => (method.class(), INVOKE_SPECIAL),
        () if !method.class().is_interface() => (method.class(), INVOKE_VIRTUAL),
        () if named.is_interface() => (method.class(), INVOKE_INTERFACE),
        // The library wants a virtual call to be of a class's member, even if an interface supplied it.
        () => (named, INVOKE_VIRTUAL),
    };
    let sort = if method.name() == b"<init>" { IS_CONSTRUCTOR } else { IS_METHOD };
    let sensitivity = if reflect::is_caller_sensitive(method) { CALLER_SENSITIVE } else { 0 };
    let flags = reflect::method_modifiers(method) | sort | sensitivity | kind << KIND_SHIFT;
    fill(cx, member, class, flags, method.word.0)
}

fn fill(cx: &mut Scope<'_>, member: Handle<'_>, class: &Class, flags: i32, word: u32) -> Throws<()> {
    let class = cx.mirror(class)?;
    let member = cx.get(member);
    member.set(known::member_name::CLAZZ, Some(cx.get(class)));
    member.set(known::member_name::FLAGS, flags);
    member.set_hidden_word(word);
    Ok(())
}

#[native("java.lang.invoke.MethodHandleNatives", name = "objectFieldOffset", name = "staticFieldOffset")]
fn field_offset(cx: &mut Scope<'_>, member: Handle<'_>) -> i64 {
    cx.get(member).hidden_word().into()
}

#[native("java.lang.invoke.MethodHandleNatives")]
fn static_field_base<'s>(cx: &mut Scope<'s>, member: Handle<'s>) -> Option<Handle<'s>> {
    cx.object_field(member, known::member_name::CLAZZ)
}

#[native(
    "java.lang.invoke.MethodHandleNatives",
    name = "setCallSiteTargetNormal",
    name = "setCallSiteTargetVolatile"
)]
fn set_target(cx: &mut Scope<'_>, site: Handle<'_>, target: Handle<'_>) {
    cx.get(site).set(known::call_site::TARGET, Some(cx.get(target)));
    std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
    cx.runtime().engine().handle_entry_changed(cx, site);
}

#[native("java.lang.invoke.MethodHandle")]
fn entry_changed(cx: &mut Scope<'_>, handle_or_form: Handle<'_>) {
    cx.runtime().engine().handle_entry_changed(cx, handle_or_form);
}

/// Only reflection reaches these as ordinary methods.
#[native("java.lang.invoke.MethodHandle", name = "invoke", name = "invokeExact")]
fn refuse_reflection<'s>(cx: &mut Scope<'s>, _arguments: Option<Handle<'s>>) -> Throws<Handle<'s>> {
    Err(cx.throw_new(Known::UnsupportedOperationException, "cannot reflectively invoke MethodHandle"))
}

natives![init, resolve, field_offset, static_field_base, set_target, entry_changed, refuse_reflection];

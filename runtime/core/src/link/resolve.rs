//! Resolves the classes, fields and methods that instructions name, and checks access to them.
//!
//! Each comes in two forms with the same rules: one on [`Scope`] that loads and throws, for the interpreter,
//! and one on [`Method`] that does neither, for the compiler.

use dalvik_dex::code::{Instruction, InvokeKind, Op};
use dalvik_dex::{AccessFlags, descriptor, mutf8};
use dalvik_known::Known;

use super::{Dynamic, LinkError};
use crate::{Class, Field, Global, Method, Scope, Throws};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// To the method itself.
    Direct,
    /// Through the receiver's vtable.
    Virtual,
    /// Through the receiver's table for the method's interface.
    Interface,
}

/// What an invoke does.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub method: &'a Method,
    pub dispatch: Dispatch,
    /// One more argument, for a site that was linked to an adapter.
    pub appendix: Option<Global>,
}

impl<'a> Call<'a> {
    pub fn direct(method: &'a Method) -> Self {
        Self { method, dispatch: Dispatch::Direct, appendix: None }
    }

    /// A call that selects by its receiver, if any class could override `method`.
    pub fn dispatching(method: &'a Method) -> Self {
        let is_final = (method.flags | method.class().flags).contains(AccessFlags::FINAL);
        let dispatch = match method.class().is_interface() {
            _ if !method.is_virtual() => Dispatch::Direct,
            true => Dispatch::Interface,
            false if is_final => Dispatch::Direct,
            false => Dispatch::Virtual,
        };
        Self { dispatch, ..Self::direct(method) }
    }
}

/// The library is trusted, and its overlay reaches across packages.
impl Class {
    pub fn can_access_class(&self, other: &Class) -> bool {
        let is_offered = other.flags.contains(AccessFlags::PUBLIC) && !other.is_guarded();
        is_offered || self.loader().is_trusted() || self.is_in_package_of(other)
    }

    pub fn can_access_member(&self, holder: &Class, flags: AccessFlags) -> bool {
        if flags.contains(AccessFlags::PUBLIC) || self.loader().is_trusted() {
            true
        } else if flags.contains(AccessFlags::PRIVATE) {
            self.is_nestmate_of(holder)
        } else {
            let inherits = || {
                self.is_subtype_of(holder)
                    || self.lambda_host().is_some_and(|host| host.is_subtype_of(holder))
            };
            self.is_in_package_of(holder) || flags.contains(AccessFlags::PROTECTED) && inherits()
        }
    }

    /// The class that our translator made this lambda's class for, whose protected methods it may refer to.
    /// Not in the sandbox, since nothing checks that the receiver is of that class.
    fn lambda_host(&self) -> Option<&Class> {
        const INFIX: &[u8] = b"$$Lambda$";
        let dex = self.definition()?.dex;
        let end = self.descriptor().windows(INFIX.len()).rposition(|part| part == INFIX)?;
        let host = self.loader().find_loaded(&[&self.descriptor()[..end], b";"].concat())?;
        let is_companion = dex.is_translation && std::ptr::eq(dex, host.definition()?.dex);
        (is_companion && !self.loader().is_confined()).then_some(host)
    }
}

impl Method {
    fn accessible<'a>(&self, class: &'a Class) -> Result<&'a Class, LinkError> {
        if self.class().can_access_class(class) {
            Ok(class)
        } else if class.is_guarded() {
            Err(LinkError::guarded(class))
        } else {
            let user = self.class();
            Err(LinkError::access(format!("failed to access class {class} from class {user}"))
                .on_android(format!("Illegal class access: '{user}' attempting to access '{class}'")))
        }
    }

    /// Whether its casts and `instance-of`s need no class for null, as on a JVM. Android resolves the class first.
    pub fn tests_null_unresolved(&self) -> bool {
        self.class().loader().is_boot() || self.dex().is_translation
    }

    /// The class that a type index in this method's code means, if it is loaded and may be used.
    pub fn loaded_class(&self, index: u32) -> Option<&Class> {
        self.accessible(self.dex().loaded_type(index)?).ok()
    }

    /// The field of one of this method's instructions, if resolving it would neither load nor throw.
    pub fn loaded_field(&self, access: &Instruction) -> Option<&Field> {
        let holder = self.loaded_class(self.dex().file.field_id(access.index).ok()?.class)?;
        self.field_in(holder, access).ok()
    }

    /// The call of one of this method's instructions, if resolving it would neither load nor throw.
    pub fn loaded_call(&self, invoke: &Instruction) -> Option<Call<'_>> {
        let dynamic = Dynamic::of_call(invoke).and_then(|site| self.linked_call(site));
        dynamic.or_else(|| {
            let id = self
                .dex()
                .file
                .method_id(invoke.index)
                .ok()
                .filter(|_| invoke.op != Op::Invoke(InvokeKind::Custom))?;
            self.call_in(self.loaded_class(id.class)?, invoke).ok()
        })
    }

    fn field_in<'a>(&'a self, holder: &'a Class, access: &Instruction) -> Result<&'a Field, LinkError> {
        let file = &self.dex().file;
        let id = file.field_id(access.index)?;
        let (name, descriptor) = (file.string(id.name)?, file.type_descriptor(id.field_type)?);
        let is_static = matches!(access.op, Op::StaticGet(_) | Op::StaticPut(_));
        let [wanted, other] = if is_static { ["static", "instance"] } else { ["instance", "static"] };
        let field = holder.find_field(name, descriptor).ok_or_else(|| {
            let spelled = descriptor::java_name(descriptor);
            let [name, descriptor, class] = [name, descriptor, holder.descriptor()].map(mutf8::decode_lossy);
            LinkError::new(Known::NoSuchFieldError, format!("{spelled} {holder}.{name}")).on_android(format!(
                "No {wanted} field {name} of type {descriptor} in class {class} or its superclasses"
            ))
        })?;
        let is_store = matches!(access.op, Op::StaticPut(_) | Op::InstancePut(_));
        if field.is_static() != is_static {
            let expected = if is_static { "static" } else { "non-static" };
            let spelled = descriptor::java_name(descriptor);
            return Err(LinkError::incompatible(format!("Expected {expected} field {field}")).on_android(
                format!("Expected '{spelled} {field}' to be a {wanted} field rather than a {other} field"),
            ));
        }
        if !self.class().can_access_member(field.class(), field.flags) {
            let user = self.class();
            return Err(LinkError::access(format!("class {user} tried to access field {field}"))
                .on_android(format!("Field '{field}' is inaccessible to class '{user}'")));
        }
        if is_store
            && field.flags.contains(AccessFlags::FINAL)
            && field.class() != self.class()
            && !self.class().loader().is_boot()
        {
            return Err(LinkError::access(format!(
                "class {} tried to write final field {field}",
                self.class()
            ))
            .on_android(format!("Final field '{field}' cannot be written to by method '{self}'")));
        }
        self.class().loader().agree_with(field.class().loader(), || descriptor)?;
        Ok(field)
    }

    fn call_in<'a>(&'a self, holder: &'a Class, invoke: &Instruction) -> Result<Call<'a>, LinkError> {
        let Op::Invoke(kind) = invoke.op else { unreachable!("only an invoke names a method") };
        let id = self.dex().file.method_id(invoke.index)?;
        let (name, descriptor) = (self.dex().file.string(id.name)?, self.dex().method_descriptor(id.proto)?);
        match (kind, holder.is_interface()) {
            (InvokeKind::Virtual, true) => Err(format!("Found interface {holder}, but class was expected")),
            (InvokeKind::Interface, false) => {
                Err(format!("Found class {holder}, but interface was expected"))
            }
            _ => Ok(()),
        }
        .map_err(LinkError::incompatible)?;
        let missing = |class: &Class| {
            let spelled = class.spell_method(name, &descriptor);
            let [name, descriptor, class] = [name, &descriptor, class.descriptor()].map(mutf8::decode_lossy);
            let kind = invoke.opcode.name().trim_start_matches("invoke-").trim_end_matches("/range");
            LinkError::new(Known::NoSuchMethodError, format!("'{spelled}'")).on_android(format!(
                "No {kind} method {name}{descriptor} in class {class} or its super classes"
            ))
        };
        let method = holder.find_method(name, &descriptor).filter(|_| kind != InvokeKind::Polymorphic);
        let method = method.ok_or_else(|| missing(holder))?;
        if method.is_static() != (kind == InvokeKind::Static)
            || kind == InvokeKind::Direct && method.is_virtual()
        {
            return Err(LinkError::incompatible(format!(
                "'{method}' cannot be called by {}",
                invoke.opcode.name()
            )));
        }
        // An array's `clone` is public, though it is `Object`'s.
        if !(self.class().can_access_member(method.class(), method.flags)
            || holder.is_array() && name == b"clone")
        {
            return Err(LinkError::access(format!(
                "class {} tried to access method '{method}'",
                self.class()
            ))
            .on_android(format!("Method '{method}' is inaccessible to class '{}'", self.class())));
        }
        if name == b"<init>"
            && self.class().loader().is_confined()
            && !holder.is_constructed_by(method.class())
        {
            return Err(LinkError::denial(format_args!("constructing {holder} with '{method}'")));
        }
        self.class().loader().agree_with(method.class().loader(), || &descriptor)?;
        Ok(match kind {
            InvokeKind::Super if !holder.is_interface() => {
                let superclass =
                    self.class().superclass().filter(|superclass| superclass.is_subtype_of(method.class()));
                Call::direct(superclass.ok_or_else(|| missing(self.class()))?.select(method)?)
            }
            InvokeKind::Virtual | InvokeKind::Interface => Call::dispatching(method),
            _ => Call::direct(method),
        })
    }
}

impl Scope<'_> {
    /// The class that a type index in the code of `method` means.
    pub fn resolve_class<'a>(&mut self, method: &'a Method, index: u32) -> Throws<&'a Class> {
        let class = self.resolve_type(method.dex(), index).inspect_err(|_| self.note_failed_load(method))?;
        self.or_throw(method.accessible(class))
    }

    /// The field of a get or put in `method`. Its class is not initialized.
    pub fn resolve_field<'a>(&mut self, method: &'a Method, access: &Instruction) -> Throws<&'a Field> {
        let id = self.or_throw(method.dex().file.field_id(access.index))?;
        let holder = self.resolve_class(method, id.class)?;
        let field = method.field_in(holder, access);
        self.or_throw(field.inspect_err(|cause| self.note_failed_link(method, holder, access, cause)))
    }

    /// The call that an invoke in `method` makes. The callee's class is not initialized.
    pub fn resolve_call<'a>(&mut self, method: &'a Method, invoke: &Instruction) -> Throws<Call<'a>> {
        if let Some(call) = self.link_dynamic_call(method, invoke)? {
            return Ok(call);
        }
        let id = self.or_throw(method.dex().file.method_id(invoke.index))?;
        let holder = self.resolve_class(method, id.class)?;
        let call = method.call_in(holder, invoke);
        self.or_throw(call.inspect_err(|cause| self.note_failed_link(method, holder, invoke, cause)))
    }
}

//! Method handles, `VarHandle`s and `invoke-custom`.
//!
//! The library links each such site to a static adapter method and an extra argument, so that both tiers see
//! an ordinary call. The adapters end in the [`Linker`] methods, which are all that the VM has to supply.

use dalvik_abi::Storage;
use dalvik_dex::code::{Instruction, InvokeKind, Op};
use dalvik_dex::descriptor;
use dalvik_dex::model::{self, HandleKind, Member, Value as Constant};
use dalvik_known::{self as known, KnownMethod};

use super::{Call, LinkError};
use crate::class::{Known, Linker};

use crate::{Class, Global, Handle, Method, Ref, Scope, Throws, Unheld, Value};

const METHOD_HANDLE: &[u8] = b"Ljava/lang/invoke/MethodHandle;";
const VAR_HANDLE: &[u8] = b"Ljava/lang/invoke/VarHandle;";
const REF_INVOKE_VIRTUAL: i32 = 5;

/// What is linked once for each class that uses it, by indices into that class's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dynamic {
    MethodType(u32),
    MethodHandle(u32),
    CallSite(u32),
    Polymorphic {
        method: u32,
        proto: u16,
    },
    /// An `invoke-static`, which is dynamic only if it names a `linkTo` method.
    Static(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Linked {
    Object(Global),
    /// The adapter, whose `MemberName` the caller's group keeps, and its appendix.
    Call(Unheld<Method>, Option<Global>),
    /// A call site whose bootstrap method failed goes on throwing the same error.
    Failed(Global),
}

impl Linked {
    /// # Safety
    /// The group that records the result keeps the method of `call`.
    unsafe fn call(call: Call<'_>) -> Self {
        // SAFETY: the caller's promise.
        Self::Call(unsafe { Unheld::new(call.method) }, call.appendix)
    }
}

impl Dynamic {
    pub(super) fn of_call(invoke: &Instruction) -> Option<Self> {
        match invoke.op {
            Op::Invoke(InvokeKind::Custom) => Some(Self::CallSite(invoke.index)),
            Op::Invoke(InvokeKind::Polymorphic) => {
                Some(Self::Polymorphic { method: invoke.index, proto: invoke.proto })
            }
            Op::Invoke(InvokeKind::Static) => Some(Self::Static(invoke.index)),
            _ => None,
        }
    }
}

impl Method {
    fn linked(&self, what: Dynamic) -> Option<Linked> {
        self.dex().dynamic.lock().get(&(self.class().word, what)).copied()
    }

    /// Records `linked` unless another thread was quicker, and returns what stands.
    fn record(&self, what: Dynamic, linked: Linked) -> Linked {
        *self.dex().dynamic.lock().entry((self.class().word, what)).or_insert(linked)
    }

    pub(super) fn linked_call(&self, site: Dynamic) -> Option<Call<'_>> {
        let Linked::Call(adapter, appendix) = self.linked(site)? else { return None };
        // SAFETY: this method's group keeps it.
        Some(Call { appendix, ..Call::direct(unsafe { adapter.get() }) })
    }

    /// A method type or handle of this method's code, if it has been made.
    pub fn linked_constant(&self, constant: Dynamic) -> Option<Global> {
        if let Linked::Object(object) = self.linked(constant)? { Some(object) } else { None }
    }
}

fn answer(result: Value<'_>) -> Handle<'_> {
    result.object().expect("the library throws, or answers")
}

impl<'s> Scope<'s> {
    /// What `const-method-type` or `const-method-handle` loads.
    pub fn link_constant(&mut self, method: &Method, constant: Dynamic) -> Throws<Global> {
        if method.linked(constant).is_none() {
            let file = &method.dex().file;
            let described = match constant {
                Dynamic::MethodType(index) => file.proto(index).map(Constant::MethodType),
                Dynamic::MethodHandle(index) => file.method_handle(index).map(Constant::MethodHandle),
                _ => unreachable!("{constant:?} is a call"),
            };
            let described = self.or_throw(described)?;
            let object = answer(self.constant_value(method.class(), &described)?);
            let kept = self.or_throw(self.try_keep_object(method.class().group(), self.get(object)))?;
            method.record(constant, Linked::Object(kept));
        }
        Ok(method.linked_constant(constant).expect("it was just recorded"))
    }

    /// `None` if `invoke` is an ordinary call.
    pub(super) fn link_dynamic_call<'a>(
        &mut self,
        method: &'a Method,
        invoke: &Instruction,
    ) -> Throws<Option<Call<'a>>> {
        let Some(site) = Dynamic::of_call(invoke) else { return Ok(None) };
        let linked = match method.linked(site) {
            Some(linked) => linked,
            None => match self.nested(|cx| cx.link_site(method, site))? {
                Some(linked) => method.record(site, linked),
                None => return Ok(None),
            },
        };
        match linked {
            Linked::Call(..) => Ok(method.linked_call(site)),
            Linked::Failed(error) => Err(self.rethrow(self.root_global(error))),
            Linked::Object(_) => unreachable!("{site:?} is no constant"),
        }
    }

    fn link_site(&mut self, method: &Method, site: Dynamic) -> Throws<Option<Linked>> {
        let dex = method.dex();
        let (index, proto) = match site {
            Dynamic::CallSite(index) => return self.link_call_site(method, index).map(Some),
            Dynamic::Polymorphic { method, proto } => (method, Some(proto.into())),
            Dynamic::Static(index) => (index, None),
            _ => unreachable!("{site:?} is no call"),
        };
        let id = self.or_throw(dex.file.method_id(index))?;
        let holder_name = self.or_throw(dex.file.type_descriptor(id.class))?;
        if holder_name != METHOD_HANDLE && holder_name != VAR_HANDLE {
            return Ok(None);
        }
        let (holder, name) =
            (self.resolve_class(method, id.class)?, self.or_throw(dex.file.string(id.name))?);
        let Some(declared) =
            holder.signature_polymorphic(name).filter(|declared| declared.is_static() == proto.is_none())
        else {
            return Ok(None);
        };
        if !method.class().can_access_member(holder, declared.flags) {
            return Err(self.throw_link_error(LinkError::access(format!(
                "class {} tried to access '{declared}'",
                method.class()
            ))));
        }
        let signature = self.or_throw(dex.method_descriptor(proto.unwrap_or(id.proto)))?;
        if let Some(linker) = self.linker_method(declared, &signature)? {
            // SAFETY: a linker is permanent.
            return Ok(Some(unsafe { Linked::call(Call::direct(linker)) }));
        }
        let arguments = [
            self.mirror(method.class())?.into(),
            REF_INVOKE_VIRTUAL.into(),
            self.mirror(holder)?.into(),
            self.interned_string(name)?.into(),
            self.method_type(method.class(), &signature)?.into(),
        ];
        self.ask_for_adapter(method.class(), known::method_handle_natives::LINK_METHOD, &arguments).map(Some)
    }

    fn link_call_site(&mut self, method: &Method, index: u32) -> Throws<Linked> {
        let site = self.or_throw(method.dex().file.call_site(index))?;
        self.bootstrap(method.class(), &site).or_else(|thrown| {
            let error = self.catch_only(thrown, Known::LinkageError)?;
            self.or_throw(self.try_keep_object(method.class().group(), self.get(error))).map(Linked::Failed)
        })
    }

    fn bootstrap(&mut self, caller: &Class, site: &model::CallSite) -> Throws<Linked> {
        let bootstrap = self.method_handle(caller, &site.bootstrap)?;
        let mut boxed = Vec::new();
        for argument in &site.arguments {
            let value = self.constant_value(caller, argument)?;
            boxed.push(self.boxed(storage_of(argument), value)?);
        }
        let object = self.known(Known::Object)?;
        let arguments = [
            self.mirror(caller)?.into(),
            0.into(),
            bootstrap.into(),
            self.interned_string(&site.name)?.into(),
            self.method_type(caller, &site.proto.0)?.into(),
            self.new_object_array(object, &boxed)?.into(),
        ];
        self.ask_for_adapter(caller, known::method_handle_natives::LINK_CALL_SITE, &arguments)
    }

    /// Calls a method of the library that returns an adapter, and leaves the appendix in its last argument.
    fn ask_for_adapter(
        &mut self,
        caller: &Class,
        linker: KnownMethod,
        arguments: &[Value<'s>],
    ) -> Throws<Linked> {
        let object = self.known(Known::Object)?;
        let holder = self.new_object_array(object, &[None])?;
        let member = answer(self.call_static(linker, &[arguments, &[holder.into()]].concat())?);
        let adapter = self.keep(self.member_method(self.get(member)).expect("an adapter is resolved"));
        self.initialize(adapter.class())?;
        // The adapter is a hidden class's, which nothing else need keep loaded.
        self.or_throw(self.try_keep_object(caller.group(), self.get(member)))?;
        let appendix: Option<Ref<'_>> = self.get(holder).element(0);
        let appendix = appendix.map(|appendix| self.try_keep_object(caller.group(), appendix)).transpose();
        let call = Call { appendix: self.or_throw(appendix)?, ..Call::direct(adapter) };
        // SAFETY: the caller's group now has its member.
        Ok(unsafe { Linked::call(call) })
    }

    /// The method that stands for `declared` with this signature, if `declared` is one of the linkers.
    pub fn linker_method<'a>(
        &mut self,
        declared: &'a Method,
        signature: &[u8],
    ) -> Throws<Option<&'a Method>> {
        let linker = match declared.name() {
            _ if !declared.is_native()
                || declared.class().descriptor() != METHOD_HANDLE
                || !declared.class().loader().is_boot() =>
            {
                return Ok(None);
            }
            b"invokeBasic" => Linker::InvokeBasic,
            b"linkToStatic" | b"linkToSpecial" => Linker::Exact,
            b"linkToVirtual" | b"linkToInterface" => Linker::Dispatching,
            _ => return Ok(None),
        };
        let runtime = self.runtime();
        runtime.assert_owns(declared);
        let key = (declared.word, Box::from(signature));
        if let Some(method) = runtime.loaders.linkers.lock().get(&key) {
            // SAFETY: it is in the group of `declared`.
            return Ok(Some(unsafe { method.get() }));
        }
        let word = self
            .or_throw(runtime.allocate_cells(declared.class().group(), 1))?
            .next()
            .expect("one was asked for");
        let method = declared.specialized(word, linker, signature);
        runtime.publish(method);
        // SAFETY: that group is the library's, which is permanent.
        Ok(Some(unsafe { runtime.loaders.linkers.lock().entry(key).or_insert(Unheld::new(method)).get() }))
    }

    /// The method that a `MemberName` has been resolved to.
    #[inline]
    pub fn member_method(&self, member: Ref<'_>) -> Option<&Method> {
        self.loaded_method(member.hidden_word())
    }

    /// The method that `invokeBasic` on `handle` runs.
    #[inline]
    pub fn handle_method(&self, handle: Ref<'_>) -> Option<&Method> {
        let fields = &self.runtime().known.handle_fields;
        let &(form, entry) = match fields.get() {
            Some(fields) => fields,
            None => {
                let form = handle.class().known_field(known::method_handle::FORM);
                let entry =
                    handle.get::<Option<Ref<'_>>>(form)?.class().known_field(known::lambda_form::VMENTRY);
                // SAFETY: the library's fields are permanent.
                fields.get_or_init(|| unsafe { (Unheld::new(form), Unheld::new(entry)) })
            }
        };
        self.member_method(handle.get::<Option<Ref<'_>>>(form)?.get::<Option<Ref<'_>>>(entry)?)
    }

    /// The `MethodType` that a method descriptor means in the class `context`.
    pub fn method_type(&mut self, context: &Class, signature: &[u8]) -> Throws<Handle<'s>> {
        let result = self.type_constant(context, descriptor::return_type(signature))?;
        let parameters =
            descriptor::parameters(signature).map(|parameter| self.type_constant(context, parameter));
        let parameters = parameters.collect::<Throws<Vec<_>>>()?;
        let class = self.known(Known::Class)?;
        let arguments = [result.into(), self.new_object_array(class, &parameters)?.into()];
        self.call_static(known::method_handle_natives::FIND_METHOD_HANDLE_TYPE, &arguments).map(answer)
    }

    fn type_constant(&mut self, context: &Class, descriptor: &[u8]) -> Throws<Handle<'s>> {
        let class = if descriptor == context.descriptor() {
            context
        } else {
            self.load_class(context.loader(), descriptor)?
        };
        self.mirror(class)
    }

    fn method_handle(&mut self, context: &Class, handle: &model::MethodHandle) -> Throws<Handle<'s>> {
        let (holder, name, member_type) = match &handle.member {
            Member::Field(field) => {
                (&field.class, &field.name, self.type_constant(context, &field.descriptor)?)
            }
            Member::Method(method) => {
                (&method.class, &method.name, self.method_type(context, &method.proto.0)?)
            }
        };
        // The reference kinds of class files, which the library thinks in.
        let kind = match handle.kind {
            HandleKind::InstanceGet => 1,
            HandleKind::StaticGet => 2,
            HandleKind::InstancePut => 3,
            HandleKind::StaticPut => 4,
            HandleKind::InvokeInstance => REF_INVOKE_VIRTUAL,
            HandleKind::InvokeStatic => 6,
            HandleKind::InvokeDirect => 7,
            HandleKind::InvokeConstructor => 8,
            HandleKind::InvokeInterface => 9,
        };
        let arguments = [
            self.mirror(context)?.into(),
            kind.into(),
            self.type_constant(context, holder)?.into(),
            self.interned_string(name)?.into(),
            member_type.into(),
        ];
        self.call_static(known::method_handle_natives::LINK_METHOD_HANDLE_CONSTANT, &arguments).map(answer)
    }

    /// The value of a static field's or bootstrap argument's constant, in the class `context`.
    pub fn constant_value(&mut self, context: &Class, constant: &Constant) -> Throws<Value<'s>> {
        Ok(match constant {
            Constant::Null => Value::NULL,
            &Constant::Boolean(value) => value.into(),
            &Constant::Byte(value) => value.into(),
            &Constant::Short(value) => value.into(),
            &Constant::Char(value) => value.into(),
            &Constant::Int(value) => value.into(),
            &Constant::Long(value) => value.into(),
            &Constant::Float(bits) => f32::from_bits(bits).into(),
            &Constant::Double(bits) => f64::from_bits(bits).into(),
            Constant::String(text) => self.interned_string(text)?.into(),
            Constant::Type(descriptor) => self.type_constant(context, descriptor)?.into(),
            Constant::MethodType(proto) => self.method_type(context, &proto.0)?.into(),
            Constant::MethodHandle(handle) => self.method_handle(context, handle)?.into(),
            other => {
                return Err(
                    self.throw_link_error(LinkError::format(format!("{context}: {other:?} is no constant")))
                );
            }
        })
    }
}

fn storage_of(constant: &Constant) -> Storage {
    match constant {
        Constant::Boolean(_) => Storage::Boolean,
        Constant::Byte(_) => Storage::Byte,
        Constant::Short(_) => Storage::Short,
        Constant::Char(_) => Storage::Char,
        Constant::Int(_) => Storage::Int,
        Constant::Long(_) => Storage::Long,
        Constant::Float(_) => Storage::Float,
        Constant::Double(_) => Storage::Double,
        _ => Storage::Reference,
    }
}

impl Class {
    /// The method of this name, if this is `MethodHandle` or `VarHandle` and it takes any signature.
    pub fn signature_polymorphic(&self, name: &[u8]) -> Option<&Method> {
        let is_handle = self.loader().is_boot() && matches!(self.descriptor(), METHOD_HANDLE | VAR_HANDLE);
        let mut natives = self.methods().iter().filter(|method| is_handle && method.is_native());
        natives
            .find(|method| method.name() == name && method.descriptor().starts_with(b"([Ljava/lang/Object;)"))
    }
}

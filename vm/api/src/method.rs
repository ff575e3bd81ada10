//! A method, and calls of it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use dalvik_core::{Held, Scope, Throws};
use dalvik_dex::{descriptor, mutf8};
use dalvik_known::Known;
use smallvec::SmallVec;

use super::host_thread::Attempt;
use super::vm::Shared;
use super::{Class, Error, Result, Value};

/// A method or constructor.
///
/// The arguments of an instance method start with its receiver, and the call goes to the override in the
/// receiver's class. A constructor takes no receiver, and returns the new object.
#[derive(Clone)]
pub struct Method(pub(super) Arc<Resolved>);

pub struct Resolved {
    pub(super) shared: Arc<Shared>,
    pub(super) method: Held<dalvik_core::Method>,
    types: OnceLock<Types>,
}

/// The type of a parameter or result. `None` is a class that cannot be loaded, which only null fits.
pub type Type<'a> = Option<&'a dalvik_core::Class>;

pub type HeldType = Option<Held<dalvik_core::Class>>;

pub(super) struct Types {
    /// The receiver first, for a constructor too.
    pub arguments: Box<[HeldType]>,
    pub result: HeldType,
}

pub type JavaValues<'s> = SmallVec<[dalvik_core::Value<'s>; 6]>;

impl Shared {
    pub(super) fn method(self: &Arc<Self>, method: &dalvik_core::Method) -> Method {
        Method(Arc::new(Resolved {
            shared: Arc::clone(self),
            method: self.runtime.hold(method),
            types: OnceLock::new(),
        }))
    }
}

/// The type that `descriptor` means in the class `context`.
pub(super) fn load_type<'a>(
    cx: &mut Scope<'_>,
    context: &'a dalvik_core::Class,
    descriptor: &[u8],
) -> Throws<Type<'a>> {
    cx.load_class(context.loader(), descriptor)
        .map(Some)
        .or_else(|thrown| cx.catch_only(thrown, Known::LinkageError).map(|_| None))
}

impl Resolved {
    #[inline]
    pub(super) fn types(&self, cx: &mut Scope<'_>) -> Throws<&Types> {
        if let Some(types) = self.types.get() {
            return Ok(types);
        }
        let (holder, signature) = (self.method.class(), self.method.descriptor());
        let receiver = (!self.method.is_static()).then_some(Ok(Some(holder)));
        let parameters = descriptor::parameters(signature).map(|parameter| load_type(cx, holder, parameter));
        let hold =
            |found: Throws<Type<'_>>| found.map(|class| class.map(|class| self.shared.runtime.hold(class)));
        let arguments = receiver.into_iter().chain(parameters).map(hold).collect::<Throws<_>>()?;
        let result = hold(load_type(cx, holder, descriptor::return_type(signature)))?;
        Ok(self.types.get_or_init(|| Types { arguments, result }))
    }

    #[inline]
    pub(super) fn is_constructor(&self) -> bool {
        self.method.name() == b"<init>"
    }

    /// The types of the arguments that a host gives, and of the result that it gets.
    #[inline]
    pub(super) fn call_types(&self, cx: &mut Scope<'_>) -> Throws<(&[HeldType], Type<'_>)> {
        let Types { arguments, result } = self.types(cx)?;
        Ok(if self.is_constructor() {
            (&arguments[1..], arguments[0].as_deref())
        } else {
            (arguments, result.as_deref())
        })
    }

    /// # Safety
    /// `arguments` fit [`Self::call_types`].
    #[inline]
    pub(super) unsafe fn invoke<'s>(
        &self,
        cx: &mut Scope<'s>,
        mut arguments: JavaValues<'s>,
    ) -> Attempt<dalvik_core::Value<'s>> {
        let mut method = &*self.method;
        if self.is_constructor() {
            arguments.insert(0, cx.new_object(method.class())?.into());
        } else if !method.is_static() {
            let receiver = arguments[0].object().ok_or_else(|| cx.throw_null_pointer())?;
            method = cx.or_throw(cx.class_of(receiver).select(method))?;
        }
        // SAFETY: the caller's promise, and the receiver is not null.
        let result = unsafe { cx.call_unchecked(method, &arguments) }?;
        Ok(if self.is_constructor() { arguments[0] } else { result })
    }

    fn convert_arguments<'s>(&self, cx: &mut Scope<'s>, arguments: &[Value]) -> Attempt<JavaValues<'s>> {
        let types = self.call_types(cx)?.0;
        if types.len() != arguments.len() {
            let (wanted, given) = (types.len(), arguments.len());
            return Err(
                Error::Mismatch(format!("'{}' takes {wanted} arguments, not {given}", self.method)).into()
            );
        }
        arguments
            .iter()
            .zip(types)
            .map(|(argument, wanted)| argument.to_java(&self.shared, cx, wanted.as_deref()))
            .collect()
    }
}

impl Method {
    /// Its name; `<init>` for a constructor.
    pub fn name(&self) -> String {
        mutf8::decode_lossy(self.0.method.name()).into_owned()
    }

    /// Its descriptor, such as `(ILjava/lang/String;)V`.
    pub fn descriptor(&self) -> String {
        mutf8::decode_lossy(self.0.method.descriptor()).into_owned()
    }

    /// The types of its parameters, without the receiver, as [`Class::name`] spells them.
    pub fn parameter_types(&self) -> Vec<String> {
        descriptor::parameters(self.0.method.descriptor()).map(descriptor::java_name).collect()
    }

    /// The class that declares it.
    pub fn class(&self) -> Class {
        self.0.shared.class(self.0.method.class())
    }

    /// Whether it is `static`.
    pub fn is_static(&self) -> bool {
        self.0.method.is_static()
    }

    /// Calls it. A number may be of a narrower type than its parameter, and is boxed where an object is needed.
    ///
    /// ```
    /// # use dalvik_api::{Config, Value, Vm};
    /// let vm = Vm::new(Config::new())?;
    /// let class = vm.class("java.util.ArrayList")?;
    /// let list = class.new_object(&[])?;
    /// class.method("add(java.lang.Object)")?.call(&[list.clone().into(), "pear".into()])?;
    /// assert_eq!(class.method("size")?.call(&[list.into()])?, Value::Int(1));
    /// # Ok::<(), dalvik_api::Error>(())
    /// ```
    pub fn call(&self, arguments: &[Value]) -> Result<Value> {
        let this = &*self.0;
        this.shared.enter(|cx| {
            let arguments = this.convert_arguments(cx, arguments)?;
            // SAFETY: converting them has checked them.
            let (result, result_type) = (unsafe { this.invoke(cx, arguments) }?, this.call_types(cx)?.1);
            Ok(Value::from_java(&this.shared, cx, result, result_type)?)
        })
    }

    pub(super) fn accepts(&self, arguments: &[Value]) -> Result<bool> {
        match self.0.shared.enter(|cx| self.0.convert_arguments(cx, arguments).map(drop)) {
            Err(Error::Mismatch(_)) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        self.0.method == other.0.method
    }
}

impl Eq for Method {}

/// As in `int a.b.C.name(long, java.lang.String)`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.method, f)
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

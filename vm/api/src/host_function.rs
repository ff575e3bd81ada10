//! The host's closures as Java methods.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use dalvik_abi::Storage;
use dalvik_core::class::Known;
use dalvik_core::{Arguments, Scope, Thrown, Throws, Value as Java, panic_message};

use super::host_thread::{Attempt, Stop, call_out};
use super::method::{HeldType, Resolved};
use super::{Error, Exception, JavaArguments, JavaType, Method, Result, TypedMethod, Value};
use dalvik_engine::hooks::{self, Body, Direct};
use dalvik_engine::names;

impl Method {
    /// Makes `function` the method's code, from now on and even where the method has been inlined. This is how
    /// a `native` method is implemented, and it works for any other that is not abstract.
    ///
    /// The function is given the receiver first, for a constructor too, and may call into the VM. An
    /// [`Error::Exception`] that it returns is thrown; any other error is thrown as a `RuntimeException`, and a
    /// panic as a `java.lang.Error`.
    pub fn replace(
        &self,
        function: impl Fn(&[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Result<()> {
        self.install(move |this, cx, arguments| call_dynamic(this, cx, arguments, &function))
    }

    /// Runs `body` in the method's place, and throws what it fails with.
    pub(super) fn install(
        &self,
        body: impl for<'s> Fn(&Resolved, &mut Scope<'s>, Arguments<'s>) -> Attempt<Java<'s>>
        + Send
        + Sync
        + 'static,
    ) -> Result<()> {
        let this = self.0.clone();
        self.hook(|cx, method| hooks::install(cx, method, Dynamic { this, body }))
    }

    fn hook(&self, install: impl FnOnce(&mut Scope<'_>, &dalvik_core::Method) + Send) -> Result<()> {
        let method = &*self.0.method;
        if method.is_abstract() || method.class().signature_polymorphic(method.name()).is_some() {
            return Err(Error::Mismatch(format!("'{self}' has no code of its own to replace")));
        }
        self.0.shared.enter(|cx| {
            install(cx, method);
            Ok(())
        })
    }
}

struct Dynamic<F> {
    this: Arc<Resolved>,
    body: F,
}

impl<F> Body for Dynamic<F>
where
    F: for<'s> Fn(&Resolved, &mut Scope<'s>, Arguments<'s>) -> Attempt<Java<'s>> + Send + Sync + 'static,
{
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Java<'s>> {
        (self.body)(&self.this, cx, arguments).map_err(|stop| throw(&self.this, cx, stop))
    }
}

struct Typed<A, R, F> {
    this: Arc<Resolved>,
    result: HeldType,
    function: F,
    types: PhantomData<fn(A) -> R>,
}

impl<A: JavaArguments, R: JavaType, F: Fn(A) -> Result<R> + Send + Sync + 'static> Body for Typed<A, R, F> {
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Java<'s>> {
        self.call_with(cx, arguments)
    }
}

// SAFETY: `R` fits the method, as `Method::typed` has seen, and `into_java` checks an object's class.
unsafe impl<A: JavaArguments, R: JavaType, F: Fn(A) -> Result<R> + Send + Sync + 'static> Direct
    for Typed<A, R, F>
{
    const KINDS: &'static [Storage] = A::KINDS;
    const GIVES_OBJECT: bool = matches!(R::KIND, Storage::Reference);

    #[inline(always)]
    fn call_with<'s>(
        &self,
        cx: &mut Scope<'s>,
        arguments: impl Iterator<Item = Java<'s>>,
    ) -> Throws<Java<'s>> {
        let this = &*self.this;
        let arguments = A::from_java(&this.shared, cx, arguments).map_err(|stop| throw(this, cx, stop))?;
        let result = run(this, cx, || (self.function)(arguments))?;
        result.into_java(&this.shared, cx, self.result.as_deref()).map_err(|stop| throw(this, cx, stop))
    }
}

impl<A: JavaArguments, R: JavaType> TypedMethod<A, R> {
    /// As [`Method::replace`], with typed arguments. It is not for constructors.
    ///
    /// ```
    /// # use dalvik_api::{Config, Vm};
    /// let vm = Vm::new(Config::new())?;
    /// vm.class("java.lang.System")?.method("currentTimeMillis")?.typed()?.replace(|()| Ok(86_400_000_i64))?;
    /// let date = vm.class("java.util.Date")?.new_object(&[])?;
    /// assert_eq!(date.call("getTime", &[])?, 86_400_000_i64.into());
    /// # Ok::<(), dalvik_api::Error>(())
    /// ```
    pub fn replace(&self, function: impl Fn(A) -> Result<R> + Send + Sync + 'static) -> Result<()> {
        if self.method.0.is_constructor() {
            return Err(Error::Mismatch(
                "a constructor can be replaced only through Method::replace".to_owned(),
            ));
        }
        let this = self.method.0.clone();
        let result = this.shared.enter(|cx| Ok(this.types(cx)?.result.clone()))?;
        let body = Typed { this, result, function, types: PhantomData };
        self.method.hook(|cx, method| hooks::install_direct(cx, method, body))
    }
}

pub(super) fn call_dynamic<'s>(
    this: &Resolved,
    cx: &mut Scope<'s>,
    arguments: impl Iterator<Item = Java<'s>>,
    function: &dyn Fn(&[Value]) -> Result<Value>,
) -> Attempt<Java<'s>> {
    let types = this.types(cx)?;
    let arguments = arguments
        .zip(&types.arguments)
        .map(|(value, declared)| Value::from_java(&this.shared, cx, value, declared.as_deref()));
    let arguments = arguments.collect::<Throws<Vec<_>>>()?;
    run(this, cx, || function(&arguments))?.to_java(&this.shared, cx, types.result.as_deref())
}

/// Runs the host's code. A panic stops here, since it cannot unwind through compiled frames.
///
/// The error is boxed and the rare paths have scopes of their own, so that the usual one stays in registers.
#[inline(always)]
fn run<T>(this: &Resolved, cx: &mut Scope<'_>, function: impl FnOnce() -> Result<T>) -> Throws<T> {
    let outcome = call_out(cx, || {
        catch_unwind(AssertUnwindSafe(|| function().map_err(Box::new)))
            .unwrap_or_else(|panic| Err(Box::new(panic_error(&*panic))))
    });
    // Whatever the host made of it, a request to stop goes on to stop the Java that called the host.
    if cx.thread().has_request() {
        std::hint::cold_path();
        cx.nested(|cx| cx.poll())?;
    }
    outcome.map_err(|error| cx.nested(|cx| throw(this, cx, Stop::Refused(*error))))
}

#[cold]
fn panic_error(panic: &(dyn Any + Send)) -> Error {
    Exception::new("java.lang.Error", &format!("a host function panicked: {}", panic_message(panic))).into()
}

#[cold]
fn throw(this: &Resolved, cx: &mut Scope<'_>, stop: Stop) -> Thrown {
    let Stop::Refused(error) = stop else { return Thrown::PENDING };
    let made = error.exception().map(|exception| cx.isolated(|cx| make(this, cx, exception)));
    match made {
        Some(Ok(thrown)) => thrown,
        Some(Err(Stop::Thrown)) => Thrown::PENDING,
        Some(Err(Stop::Refused(error))) => cx.throw_new(Known::RuntimeException, error),
        None => cx.throw_new(Known::RuntimeException, error),
    }
}

fn make(this: &Resolved, cx: &mut Scope<'_>, exception: &Exception) -> Attempt<Thrown> {
    let throwable = cx.known(Known::Throwable)?;
    if let Some(Ok(object)) =
        exception.object().map(|object| object.to_handle_of(&this.shared, cx, Some(throwable)))
    {
        return Ok(cx.rethrow(object));
    }
    let loader = Some(this.method.class().loader())
        .filter(|loader| !loader.is_boot())
        .unwrap_or(&this.shared.application);
    let class = cx.load_class(loader, &names::descriptor_for(exception.class_name()))?;
    let constructor =
        class.declared_method(b"<init>", b"(Ljava/lang/String;)V").filter(|_| class.is_subtype_of(throwable));
    let constructor = constructor.ok_or_else(|| {
        Error::Mismatch(format!("{class} is no exception with a constructor that takes a message"))
    })?;
    let message = exception.message().map(|message| cx.new_string(message)).transpose()?;
    let object = cx.new_object(class)?;
    cx.call(constructor, &[object.into(), message.into()])?;
    Ok(cx.rethrow(object))
}

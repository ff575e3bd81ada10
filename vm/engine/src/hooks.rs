//! Rust closures that run in place of Java methods.

use std::any::TypeId;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use dalvik_abi::Storage;
use dalvik_core::{Arguments, Method, Scope, Throws, Unheld, Value};
use parking_lot::Mutex;

use crate::bridge;
use crate::engine::Engine;
use crate::interpreter::{self, Activation};

/// What runs in a method's place.
pub trait Body: Send + Sync + 'static {
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>>;
}

impl<F> Body for F
where
    F: for<'s> Fn(&mut Scope<'s>, Arguments<'s>) -> Throws<Value<'s>> + Send + Sync + 'static,
{
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>> {
        self(cx, arguments)
    }
}

/// A body whose type says what it takes and gives. If that is a few primitives, compiled code calls it directly.
pub trait Direct: Body {
    const KINDS: &'static [Storage];
    const GIVES_OBJECT: bool;

    fn call_with<'s>(
        &self,
        cx: &mut Scope<'s>,
        arguments: impl Iterator<Item = Value<'s>>,
    ) -> Throws<Value<'s>>;
}

pub struct Hook {
    pub body: Box<dyn Body>,
    pub entrypoint: usize,
    body_type: TypeId,
    /// The hook that this one has replaced, or null.
    earlier: AtomicPtr<Hook>,
}

impl Hook {
    fn new<B: Body>(body: B, entrypoint: usize) -> Self {
        Self { body: Box::new(body), entrypoint, body_type: TypeId::of::<B>(), earlier: AtomicPtr::default() }
    }
}

/// Owns every hook that was ever installed, since a thread may still be in one that has been replaced.
#[derive(Default)]
pub struct Hooks(Mutex<Vec<(Unheld<Method>, Box<Hook>)>>);

#[inline]
pub fn of(method: &Method) -> Option<&Hook> {
    // SAFETY: the pointer is null or to a hook in `Hooks`, which keeps it while any thread can run.
    unsafe { method.hook().load(Acquire).cast::<Hook>().as_ref() }
}

/// The newest body of this type. Another hook may have taken over since compiled code read the entrypoint.
///
/// # Safety
/// The method has had such a body.
#[inline(always)]
pub unsafe fn latest<B: Body>(method: &Method) -> &B {
    // SAFETY: so the chain reaches one, and `Hooks` keeps all of its links.
    unsafe {
        let mut hook = of(method).unwrap_unchecked();
        while hook.body_type != TypeId::of::<B>() {
            std::hint::cold_path();
            hook = &*hook.earlier.load(Relaxed);
        }
        &*(&raw const *hook.body).cast()
    }
}

/// Makes every call of `method` that starts from now on run `body`, even where it has been inlined.
pub fn install(cx: &mut Scope<'_>, method: &Method, body: impl Body) {
    publish(cx, method, Hook::new(body, bridge::hooked_entrypoint()));
}

/// The same, with a direct way in if the body's types allow one.
pub fn install_direct<B: Direct>(cx: &mut Scope<'_>, method: &Method, body: B) {
    assert_eq!(B::KINDS, method.argument_kinds(), "a hook misreads the arguments of {method}");
    let entrypoint = bridge::direct_entrypoint::<B>().unwrap_or_else(bridge::hooked_entrypoint);
    publish(cx, method, Hook::new(body, entrypoint));
}

fn publish(cx: &mut Scope<'_>, method: &Method, hook: Hook) {
    let (engine, hook) = (Engine::of(cx.runtime()), Box::new(hook));
    // SAFETY: it is held for as long as the VM that has this list.
    let kept = unsafe { Unheld::new(cx.runtime().hold_for_good(method)) };
    let mut hooks = engine.hooks.0.lock();
    hook.earlier.store(method.hook().load(Relaxed).cast(), Relaxed);
    method.hook().store(std::ptr::from_ref::<Hook>(&hook).cast_mut().cast(), Release);
    hooks.push((kept, hook));
    drop(hooks);
    // The compiler knows the library's methods by name, but a program's only once they have run.
    let may_be_inlined = method.class().loader().is_boot() || method.decoded().is_some();
    engine.compiler.after_hooking(cx, method, may_be_inlined);
}

impl Hooks {
    /// Drops the hooks, which may hold the VM's own handles and so keep it alive.
    ///
    /// # Safety
    /// No thread runs in the VM, or ever will again.
    pub unsafe fn clear(&self) {
        let hooks = std::mem::take(&mut *self.0.lock());
        hooks.iter().for_each(|(method, ..)| method.hook().store(std::ptr::null_mut(), Release));
    }
}

/// Runs the code that a hook stands in for. It is the last use of the hook's arguments.
///
/// # Safety
/// The hook of `method` calls this, and afterwards uses no handle that it took from its [`Arguments`].
/// Each of `arguments` is of its parameter's type.
pub unsafe fn call_original<'s>(
    cx: &mut Scope<'s>,
    method: &Method,
    arguments: &[Value<'_>],
) -> Throws<Value<'s>> {
    // SAFETY: the caller's promise. The registers fit the method, and the argument area has room for them.
    unsafe {
        // The hook's frame would show the method twice. Hidden, it keeps no roots.
        Activation::top(cx.thread()).set_position(std::ptr::null());
        cx.call_by(method, arguments, |cx, registers| {
            interpreter::argument_area(cx.thread())
                .copy_from_nonoverlapping(registers.as_ptr(), registers.len());
            interpreter::call_past_hook(cx, method)
        })
    }
}

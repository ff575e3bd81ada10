//! Rust closures that run in place of Java methods.

use std::sync::atomic::Ordering::{Acquire, Release};

use dalvik_abi::Storage;
use dalvik_core::{Arguments, Hold, Method, Scope, Throws, Value};
use parking_lot::Mutex;

use crate::bridge::{HookEntry, enter_hook};
use crate::engine::Engine;
use crate::interpreter::{self, Activation};

/// What runs in a method's place.
pub trait Body: Send + Sync + 'static {
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>>;

    /// The method's own. Where they are a constant, a call from compiled code does not look at them.
    fn argument_kinds(method: &'static Method) -> &'static [Storage]
    where
        Self: Sized,
    {
        method.argument_kinds()
    }
}

impl<F> Body for F
where
    F: for<'s> Fn(&mut Scope<'s>, Arguments<'s>) -> Throws<Value<'s>> + Send + Sync + 'static,
{
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>> {
        self(cx, arguments)
    }
}

pub struct Hook {
    pub method: &'static Method,
    pub body: Box<dyn Body>,
    /// The way in from compiled code, which is made for the type of `body`.
    pub entry: HookEntry,
}

/// Owns every hook that was ever installed, since a thread may still be in one that has been replaced.
#[derive(Default)]
pub struct Hooks(Mutex<Vec<(&'static Method, Box<Hook>, Hold)>>);

#[inline]
pub fn of(method: &Method) -> Option<&Hook> {
    // SAFETY: the pointer is null or to a hook in `Hooks`, which keeps it while any thread can run.
    unsafe { method.hook().load(Acquire).cast::<Hook>().as_ref() }
}

/// Makes every call of `method` that starts from now on run `body`, even where it has been inlined.
pub fn install<B: Body>(cx: &mut Scope<'_>, method: &'static Method, body: B) {
    assert_eq!(
        B::argument_kinds(method),
        method.argument_kinds(),
        "a hook misreads the arguments of {method}"
    );
    publish(cx, method, Hook { method, body: Box::new(body), entry: enter_hook::<B> });
}

fn publish(cx: &mut Scope<'_>, method: &'static Method, hook: Hook) {
    let (engine, hook) = (Engine::of(cx.runtime()), Box::new(hook));
    method.hook().store(std::ptr::from_ref::<Hook>(&hook).cast_mut().cast(), Release);
    engine.hooks.0.lock().push((method, hook, cx.runtime().hold(method.class.group)));
    // The compiler knows the library's methods by name, but a program's only once they have run.
    let may_be_inlined = method.class.loader.is_boot() || method.decoded.get().is_some();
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
pub unsafe fn call_original<'s>(
    cx: &mut Scope<'s>,
    method: &'static Method,
    arguments: &[Value<'_>],
) -> Throws<Value<'s>> {
    // The hook's frame would show the method twice. Hidden, it keeps no roots.
    Activation::top(cx.thread()).set_position(std::ptr::null());
    // SAFETY: the registers fit the method, and the argument area has room for them.
    cx.call_by(method, arguments, |cx, registers| unsafe {
        interpreter::argument_area(cx.thread()).copy_from_nonoverlapping(registers.as_ptr(), registers.len());
        interpreter::call_past_hook(cx, method)
    })
}

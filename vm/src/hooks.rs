//! Rust closures that run in place of Java methods.

use std::sync::atomic::Ordering::{Acquire, Release};

use dalvik_core::{Arguments, Hold, Method, Scope, Throws, Value};
use parking_lot::Mutex;

use crate::engine::Engine;
use crate::interpreter::{self, Activation};

pub type Hook = Box<dyn for<'s> Fn(&mut Scope<'s>, Arguments<'s>) -> Throws<Value<'s>> + Send + Sync>;

/// Owns every hook that was ever installed, since a thread may still be in one that has been replaced.
#[derive(Default)]
pub struct Hooks(Mutex<Vec<(&'static Method, Box<Hook>, Hold)>>);

#[inline]
pub fn of(method: &Method) -> Option<&Hook> {
    // SAFETY: the pointer is null or to a hook in `Hooks`, which keeps it while any thread can run.
    unsafe { method.hook().load(Acquire).cast::<Hook>().as_ref() }
}

/// Makes every call of `method` that starts from now on run `hook`, even where it has been inlined.
pub fn install(cx: &mut Scope<'_>, method: &'static Method, hook: Hook) {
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

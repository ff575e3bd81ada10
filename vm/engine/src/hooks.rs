//! Rust closures that run in place of Java methods.

use dalvik_abi::Storage;
pub use dalvik_core::class::Body;
use dalvik_core::class::Implementation;
use dalvik_core::link::Privilege;
use dalvik_core::{Method, Scope, Throws, Unheld, Value};
use parking_lot::Mutex;

use crate::bridge;
use crate::engine::Engine;
use crate::interpreter::{self, Activation};

/// A body whose type says what it takes and gives. If that is a few primitives, compiled code calls it directly.
///
/// # Safety
/// `call_with` returns only what is of the type of the method that it is installed in.
pub unsafe trait Direct: Body {
    const KINDS: &'static [Storage];
    const GIVES_OBJECT: bool;

    fn call_with<'s>(
        &self,
        cx: &mut Scope<'s>,
        arguments: impl Iterator<Item = Value<'s>>,
    ) -> Throws<Value<'s>>;
}

/// Owns every hook that was ever installed, since a thread may still be in one that has been replaced.
#[derive(Default)]
pub struct Hooks(Mutex<Vec<(Unheld<Method>, Box<Implementation>)>>);

/// Makes every call of `method` that starts from now on run `body`, even where it has been inlined.
pub fn install(cx: &mut Scope<'_>, method: &Method, body: impl Body) {
    publish(cx, method, Implementation::new(method, body, Some(bridge::hooked_entrypoint())));
}

/// The same, with a direct way in if the body's types allow one.
pub fn install_direct<B: Direct>(cx: &mut Scope<'_>, method: &Method, body: B) {
    assert_eq!(B::KINDS, method.argument_kinds(), "a hook misreads the arguments of {method}");
    let entrypoint = bridge::direct_entrypoint::<B>().unwrap_or_else(bridge::hooked_entrypoint);
    publish(cx, method, Implementation::new(method, body, Some(entrypoint)));
}

fn publish(cx: &mut Scope<'_>, method: &Method, hook: Implementation) {
    let (engine, hook) = (Engine::of(cx.runtime()), Box::new(hook));
    // SAFETY: it is held for as long as the VM that has this list.
    let kept = unsafe { Unheld::new(cx.runtime().hold_for_good(method)) };
    let mut hooks = engine.hooks.0.lock();
    // SAFETY: the list keeps it until `clear`.
    unsafe { method.replace(&hook) };
    hooks.push((kept, hook));
    drop(hooks);
    // The compiler knows the library's methods by name, but a program's only once they have run.
    let may_be_inlined = method.class().loader().has(Privilege::Intrinsics) || method.decoded().is_some();
    engine.compiler.after_hooking(cx, method, may_be_inlined);
}

impl Hooks {
    /// Drops the hooks, which may hold the VM's own handles and so keep it alive.
    ///
    /// # Safety
    /// No thread runs in the VM, or ever will again.
    pub unsafe fn clear(&self) {
        let hooks = std::mem::take(&mut *self.0.lock());
        hooks.iter().for_each(|(method, ..)| method.forget_implementations());
    }
}

/// Runs the code that a hook stands in for. It is the last use of the hook's arguments.
///
/// # Safety
/// The hook of `method` calls this, and afterwards uses no handle that it took from its arguments.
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

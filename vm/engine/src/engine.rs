//! What the runtime calls to have Java run.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use dalvik_core::code::InstalledCode;
use dalvik_core::{Class, Handle, Method, Runtime, Scope, Stubs, Throws};

use crate::hooks::Hooks;
use crate::pattern::Pattern;
use crate::tiering::Compiler;
use crate::{bridge, interpreter, trace};

pub struct Engine {
    pub compiler: Compiler,
    pub hooks: Hooks,
    /// The methods whose calls are printed.
    pub(crate) traced: Option<Pattern>,
}

impl Engine {
    #[inline]
    pub fn of(runtime: &Runtime) -> &Self {
        (runtime.engine() as &dyn Any).downcast_ref().expect("this crate made the runtime")
    }
}

impl dalvik_core::Engine for Engine {
    fn stubs(&self) -> Stubs {
        bridge::stubs()
    }

    unsafe fn invoke(&self, cx: &mut Scope<'_>, method: &Method, arguments: &[u32]) -> Throws<u64> {
        // SAFETY: the caller's promise; the side stack always has room for one call's arguments.
        let result = cx.contained(|cx| unsafe {
            interpreter::argument_area(cx.thread())
                .copy_from_nonoverlapping(arguments.as_ptr(), arguments.len());
            interpreter::call_with_placed_arguments(cx, method)
        })?;
        cx.check_access_fault().map(|()| result)
    }

    fn class_initializing(&self, cx: &mut Scope<'_>, class: &Class) {
        self.compiler.before_first_instance(cx, class);
        if let Some(pattern) = &self.traced {
            trace::hook_methods(cx, class, pattern);
        }
    }

    unsafe fn classes_unloading(&self, runtime: &Runtime, dead_code: &[Arc<InstalledCode>]) {
        // SAFETY: the caller's promise.
        unsafe { self.compiler.before_unloading(runtime, dead_code) };
    }

    fn handle_entry_changed(&self, cx: &mut Scope<'_>, changed: Handle<'_>) {
        self.compiler.after_entry_change(cx, changed);
    }

    fn field_exposed(&self, cx: &mut Scope<'_>, field: &dalvik_core::Field) {
        self.compiler.distrust(cx, field);
    }

    fn references_pending(&self, cx: &mut Scope<'_>) {
        dalvik_natives::references_pending(cx);
    }

    fn compile_time(&self) -> Option<Duration> {
        self.compiler.is_profiling().then(|| self.compiler.statistics().time)
    }
}

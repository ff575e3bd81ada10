//! Loads the native libraries of an app that does so far from the class that needs them, as in its `onCreate`.

use dalvik_api::{Error, Result, Value as Java};

use super::World;
use super::evaluate::Evaluator;

impl World<'_> {
    /// Makes a call, and makes it again with the libraries if it is the first to find a native method unlinked.
    pub(super) fn with_libraries(&self, mut call: impl FnMut() -> Result<Java>) -> Result<Java> {
        let is_unlinked = |error: &Error| {
            error.exception().is_some_and(|it| it.class_name() == "java.lang.UnsatisfiedLinkError")
        };
        match call() {
            Err(error) if is_unlinked(&error) && !self.has_loaded_libraries.replace(true) => {
                if self.load_libraries()? { call() } else { Err(error) }
            }
            ended => ended,
        }
    }

    /// Makes each call of `loadLibrary` whose name is constant, and returns whether any has succeeded.
    fn load_libraries(&self) -> Result<bool> {
        let (members, mut has_any) = (&self.members, false);
        let load = members.session.vm.class("java.lang.System")?.method("loadLibrary")?;
        for (caller, pc) in self.calls.calls_in("Ljava/lang/System;", &["loadLibrary"]) {
            let code = members.state.aliases.code(self.calls.methods[caller as usize]);
            let Some((call, code)) = code.and_then(|code| Some((code.call_at(pc)?, code))) else { continue };
            let inputs = code.graph.inputs(call).to_vec();
            let mut evaluator = Evaluator::new(members, code);
            let Ok(name) = evaluator.values_at(call, &inputs) else { continue };
            match evaluator.callers.at(pc)?.pose(|| load.call(&name)) {
                Ok(_) => has_any = true,
                Err(Error::Exception(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(has_any)
    }
}

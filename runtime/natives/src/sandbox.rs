//! What the sandbox denies. It is enforced in the natives, so that reflection cannot get round it.
//!
//! The library itself needs raw memory, so that is denied by keeping programs from the library's internals.

use dalvik_core::link::LinkError;
use dalvik_core::{Class, Scope, Throws};

use crate::Settings;
use crate::glue::{native, natives};

/// What a native reaches outside the VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Files,
    Network,
    Processes,
    Environment,
}

/// Throws `SecurityException` if the VM is in the sandbox.
pub(crate) fn require(cx: &mut Scope<'_>, need: Need) -> Throws<()> {
    if !Settings::of(cx).sandbox {
        return Ok(());
    }
    let denied = match need {
        Need::Files => "files",
        Need::Network => "the network",
        Need::Processes => "processes",
        Need::Environment => "the environment",
    };
    Err(cx.throw_new("java.lang.SecurityException", format_args!("the sandbox denies access to {denied}")))
}

#[native("dalvik.run.Sandbox")]
fn is_enabled(cx: &mut Scope<'_>) -> bool {
    Settings::of(cx).sandbox
}

#[native("dalvik.run.Sandbox")]
fn require_offered(cx: &mut Scope<'_>, class: &'static Class) -> Throws<()> {
    if class.is_guarded() { Err(cx.throw_link_error(LinkError::guarded(class))) } else { Ok(()) }
}

natives![is_enabled, require_offered];

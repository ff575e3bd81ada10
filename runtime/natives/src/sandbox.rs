//! What the sandbox denies. It is enforced in the natives, so that reflection cannot get round it.

use dalvik_core::{Scope, Throws};

use crate::Settings;

/// What a native reaches outside the VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Files,
    Network,
    Processes,
    NativeLibraries,
    Environment,
    RawMemory,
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
        Need::NativeLibraries => "native libraries",
        Need::Environment => "the environment",
        Need::RawMemory => "raw memory",
    };
    Err(cx.throw_new("java.lang.SecurityException", format_args!("the sandbox denies access to {denied}")))
}

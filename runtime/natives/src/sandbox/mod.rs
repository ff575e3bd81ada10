//! What the sandbox denies. It is enforced in the natives, so that reflection cannot get round it.
//!
//! The library itself needs raw memory, so that is denied by keeping programs from the library's internals.

pub(crate) mod limits;
mod own_fields;

use std::path::Path;

use dalvik_core::link::LinkError;
use dalvik_core::{Class, Runtime, Scope, Throws};
use dalvik_dex::descriptor;

use crate::Settings;
use crate::glue::{native, natives};
use crate::os::{GrantError, Grants};

/// What a native reaches outside the VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Files,
    Network,
    Processes,
    Environment,
}

/// Before boot, gives a VM the grants and limits that its settings call for.
pub fn confine<'a>(
    runtime: &Runtime,
    settings: &mut Settings,
    class_path: impl Iterator<Item = &'a Path>,
) -> Result<(), GrantError> {
    if settings.sandbox {
        let grants = Grants::new(&settings.granted_folders, class_path)?;
        runtime.extension_or(|| grants);
        runtime.end_denials_with(settings.denial_advice);
        settings.max_threads.get_or_insert(limits::THREADS);
        settings.max_metadata.get_or_insert(limits::METADATA_BYTES);
    }
    settings.max_metadata.inspect(|&bytes| runtime.limit_metadata(bytes));
    Ok(())
}

/// Throws `SecurityException` if the VM is in the sandbox.
pub(crate) fn require(cx: &mut Scope<'_>, need: Need) -> Throws<()> {
    if !Settings::of(cx).sandbox {
        return Ok(());
    }
    Err(cx.throw_denial(match need {
        Need::Files => "access to files",
        Need::Network => "access to the network",
        Need::Processes => "access to processes",
        Need::Environment => "access to the environment",
    }))
}

#[native("dalvik.run.Sandbox")]
fn is_enabled(cx: &mut Scope<'_>) -> bool {
    Settings::of(cx).sandbox
}

#[native("dalvik.run.Sandbox")]
fn advice(cx: &mut Scope<'_>) -> &'static str {
    cx.runtime().denial_advice()
}

#[native("dalvik.run.Sandbox")]
fn require_offered(cx: &mut Scope<'_>, class: &Class) -> Throws<()> {
    if class.is_guarded() { Err(cx.throw_link_error(LinkError::guarded(class))) } else { Ok(()) }
}

#[native("dalvik.run.Sandbox")]
fn is_offered(class: &Class) -> bool {
    !class.is_guarded()
}

#[native("dalvik.run.Deputies")]
fn module_of(class: &Class) -> Option<&'static str> {
    dalvik_classlib::module_of_package(descriptor::package(class.descriptor()))
}

natives![is_enabled, advice, require_offered, is_offered, module_of; mod own_fields];

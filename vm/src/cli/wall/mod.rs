//! The sandbox's second wall: the kernel holds the whole process to what the first allows, in case a fault in the VM
//! lets a program past that.

mod calls;
mod files;

use std::path::Path;

use super::Refusal;
use super::arguments::Command;

/// Raises as much of it as the kernel has. The caller must be the only thread, since Landlock binds no other that
/// exists already.
pub fn raise<'a>(
    command: &Command,
    is_android: bool,
    inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Refusal> {
    // If there can be no temporary folder, the app learns that when it first asks for a file.
    let storage = command.options.app.app_storage.clone();
    let storage = storage.or_else(|| is_android.then(dalvik_run::make_storage_parent)?.ok());
    files::restrict(command, storage.as_deref(), inputs).map_err(|cause| Refusal(cause.to_string()))?;
    calls::restrict(storage.is_some(), !command.options.limits.grant.is_empty())
        .map_err(|cause| Refusal(cause.to_string()))
}

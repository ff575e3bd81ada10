//! The sandbox's second wall: the kernel holds the whole process to what the first allows, in case a fault in the VM
//! lets a program past that.

mod calls;
mod files;

use std::path::Path;

use super::Refusal;
use super::arguments::Command;

/// Raises as much of it as the kernel has. The caller must be the only thread, since Landlock binds no other that
/// exists already.
pub fn raise<'a>(command: &Command, inputs: impl Iterator<Item = &'a Path>) -> Result<(), Refusal> {
    files::restrict(command, inputs).map_err(|cause| Refusal(cause.to_string()))?;
    calls::restrict(!command.options.limits.grant.is_empty()).map_err(|cause| Refusal(cause.to_string()))
}

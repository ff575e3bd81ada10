//! What native libraries do through the same code as the library's natives, and so under the same rules.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use dalvik_core::{Runtime, Scope};
use rustix::fs::{AtFlags, Mode, OFlags};
use rustix::io::Errno;

use crate::Settings;
pub use crate::os::descriptor::{adopt_real_descriptor, real_descriptor};
pub use crate::os::failure::{describe, errno};
pub use crate::os::path::{read_file, rename};
use crate::os::{Entry, Target};
pub use crate::reflect::calls::{allocate, is_caller_sensitive};
pub use crate::reflect::members::{field_of, method_of, new_field, reflect_method};
use crate::sandbox::limits::{self, Purpose};
pub use crate::threads::attach_thread_to;

/// Where the JDK, and Debian's build of it, look after `LD_LIBRARY_PATH`.
const SYSTEM_LIBRARIES: &str = "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:\
    /usr/lib/x86_64-linux-gnu:/usr/lib/jni:/usr/lib64:/lib64:/lib:/usr/lib";

/// The property `java.library.path`, as it was at the start.
pub fn library_path(settings: &Settings) -> String {
    match settings.properties.iter().rfind(|(key, _)| key == "java.library.path") {
        Some((_, chosen)) => chosen.clone(),
        None if settings.sandbox => String::new(),
        None => match std::env::var("LD_LIBRARY_PATH") {
            Ok(first) if !first.is_empty() => format!("{first}:{SYSTEM_LIBRARIES}"),
            _ => SYSTEM_LIBRARIES.to_owned(),
        },
    }
}

pub fn system_loader<'s>(cx: &mut Scope<'s>) -> dalvik_core::Handle<'s> {
    crate::loader::system_loader_object(cx)
}

/// Ends the process, with a status.
pub type Exit = Arc<dyn Fn(i32) + Send + Sync>;

#[derive(Default)]
struct ProcessExit(OnceLock<Exit>);

/// From now on `Runtime.halt` calls `exit`, since threads that are in C cannot be made to unwind.
pub fn halt_by(runtime: &Runtime, exit: &Exit) {
    runtime.extension::<ProcessExit>().0.get_or_init(|| Arc::clone(exit));
}

/// Calls what [`halt_by`] was given, if anything.
pub fn exit_process(cx: &mut Scope<'_>, status: i32) {
    if let Some(exit) = cx.runtime().extension::<ProcessExit>().0.get() {
        cx.blocking(|| exit(status));
    }
}

pub fn open(cx: &mut Scope<'_>, path: &[u8], flags: OFlags, mode: Mode) -> io::Result<OwnedFd> {
    let file = match flags.contains(OFlags::PATH) {
        true => crate::os::path::open_to_examine(cx, path, flags),
        false => crate::os::path::open(cx, path, flags, mode),
    }?;
    limits::check_share(cx, file.as_fd(), Purpose::Program)?;
    Ok(file)
}

/// Changes the attributes of a file, which `call` is given a path to.
pub fn change(
    cx: &mut Scope<'_>,
    path: &[u8],
    call: impl FnOnce(&Path) -> Result<(), Errno>,
) -> io::Result<()> {
    let target = Target::find(cx, path)?;
    Ok(cx.blocking(|| call(target.path()))?)
}

pub fn remove(cx: &mut Scope<'_>, path: &[u8], flags: AtFlags) -> io::Result<()> {
    let entry = Entry::find(cx, None, path)?;
    Ok(cx.blocking(|| rustix::fs::unlinkat(entry.folder(), entry.name, flags))?)
}

pub fn make_folder(cx: &mut Scope<'_>, path: &[u8], mode: Mode) -> io::Result<()> {
    let entry = Entry::find(cx, None, path)?;
    Ok(cx.blocking(|| rustix::fs::mkdirat(entry.folder(), entry.name, mode))?)
}

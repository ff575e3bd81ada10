//! Chooses a program's file in the cache.

use std::ffi::{CStr, OsStr};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;

use dalvik_dex::input::Input;
use dalvik_warmup::{CachePlace, Key};

/// `None` if this build cannot be told from others.
pub fn place(folder: &Path, class_path: &[Arc<Input>]) -> Option<CachePlace> {
    let paths = class_path.iter().filter_map(|input| std::path::absolute(input.path()?).ok());
    let program = paths.fold(build()?, |key, path| key.and(path.as_os_str().as_bytes()));
    Some(CachePlace { folder: std::path::absolute(folder).ok()?, program })
}

/// Tells the executable, and the shared library that holds this code if there is one, from any other or earlier one.
fn build() -> Option<Key> {
    let identity = |path: &Path| {
        let file = path.metadata().ok()?;
        let facts = [file.ino(), file.len(), file.mtime().cast_unsigned(), file.mtime_nsec().cast_unsigned()];
        Some(facts.map(u64::to_le_bytes))
    };
    let executable = Key::of(identity(Path::new("/proc/self/exe"))?.as_flattened());
    match shared_library() {
        Some(library) => Some(executable.and(identity(library)?.as_flattened())),
        None => Some(executable),
    }
}

fn shared_library() -> Option<&'static Path> {
    let holder = |address: usize| {
        let mut found = MaybeUninit::<libc::Dl_info>::uninit();
        // SAFETY: it reads nothing at the address, and has filled in the record unless it returns 0.
        unsafe { (libc::dladdr(address as _, found.as_mut_ptr()) != 0).then(|| found.assume_init()) }
    };
    // SAFETY: it has no precondition.
    let executable = holder(unsafe { libc::getauxval(libc::AT_PHDR) } as usize)?;
    let own = holder(build as *const () as usize).filter(|own| own.dli_fbase != executable.dli_fbase)?;
    // SAFETY: the name lasts for as long as this code is loaded.
    Some(Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(own.dli_fname) }.to_bytes())))
}

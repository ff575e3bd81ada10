//! A shared object that the system's linker has loaded.

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::fs::File;
use std::io::Read;

use dalvik_core::{Scope, Thrown, Throws};
use dalvik_known::Known;
use dalvik_natives::foreign;
use libloading::os::unix;
use parking_lot::Mutex;
use rustix::fs::{Mode, OFlags};

/// The process has one copy of a library's variables, which hold one VM's references and ids.
static IN_USE: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub struct Library {
    object: unix::Library,
    /// After the object, so that it is closed before another VM can open it.
    claim: Claim,
}

struct Claim(String);

impl Drop for Claim {
    fn drop(&mut self) {
        IN_USE.lock().remove(&self.0);
    }
}

/// The first bytes of a file, if the program may read it.
pub fn read_header(cx: &mut Scope<'_>, path: &str) -> Throws<Vec<u8>> {
    let mut header = Vec::new();
    let file = foreign::open(cx, path.as_bytes(), OFlags::RDONLY | OFlags::NONBLOCK, Mode::empty());
    match file.and_then(|file| cx.blocking(|| File::from(file).take(64).read_to_end(&mut header))) {
        Ok(_) => Ok(header),
        Err(_) if cx.thread().is_unwinding() => Err(Thrown::PENDING),
        Err(cause) => Err(
            cx.throw_new(Known::UnsatisfiedLinkError, format_args!("{path}: {}", foreign::describe(&cause)))
        ),
    }
}

impl Library {
    pub fn open(cx: &mut Scope<'_>, path: &str) -> Throws<Self> {
        if !IN_USE.lock().insert(path.to_owned()) {
            let message = format_args!("Native Library {path} already loaded in another VM of this process");
            return Err(cx.throw_new(Known::UnsatisfiedLinkError, message));
        }
        let claim = Claim(path.to_owned());
        super::prepare(cx);
        // Its constructors may look for the VM.
        crate::env::Env::of(cx);
        let opened = cx.blocking(|| {
            super::stand_ins::install();
            // SAFETY: the program has asked for it outside the sandbox, and so trusts it.
            unsafe { unix::Library::open(Some(path), unix::RTLD_LAZY | unix::RTLD_LOCAL) }
        });
        match opened {
            Ok(object) => Ok(Self { object, claim }),
            Err(cause) => Err(cx.throw_new(Known::UnsatisfiedLinkError, format_args!("{path}: {cause}"))),
        }
    }

    pub fn find(&self, symbol: &str) -> Option<u64> {
        // SAFETY: it is taken only as an address.
        let found = unsafe { self.object.get::<*mut c_void>(symbol.as_bytes()) }.ok()?;
        Some(found.into_raw().expose_provenance() as u64).filter(|&address| address != 0)
    }

    /// Its code then outlasts this.
    pub fn keep_mapped(&self) {
        // SAFETY: it is loaded already, so none of its code runs.
        std::mem::forget(unsafe {
            unix::Library::open(Some(&self.claim.0), unix::RTLD_LAZY | libc::RTLD_NOLOAD)
        });
    }
}

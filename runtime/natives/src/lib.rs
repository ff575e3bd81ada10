//! The class library's native methods, and the start and end of a Java program.
//!
//! Each file holds the natives of one class or small package; `docs/internals/natives.md` says how to write one.

mod android;
mod boot;
mod crypto;
pub mod foreign;
mod glue;
mod internal;
mod invoke;
mod lang;
mod loader;
mod main_method;
mod management;
mod math;
mod os;
mod properties;
mod reflect;
mod sandbox;
mod settings;
mod sort;
mod threads;
mod zip;

pub use android::app_input;
pub use boot::{boot, run_main, shut_down};
use dalvik_core::Method;
use dalvik_core::link::Privilege;
pub use glue::{Native, Signature, for_each_declared};
use glue::{native, natives};
pub use lang::processors;
pub use lang::reference::references_pending;
pub use loader::{install_system_loader, named_system_loader};
pub use main_method::MainMethod;
pub use os::{
    GrantError, Input, Output, StandardStreams, Storage, make_java_home, make_storage_parent,
    user_cache_folder,
};
pub use reflect::boxing::widen;
pub use sandbox::confine;
pub use settings::{AssertionRule, Settings};
pub use threads::{attach_thread, end_thread};

/// The implementation of a native method. Only methods of the class library have one.
pub fn find(method: &Method) -> Option<&'static Native> {
    let (class, name, descriptor) = (method.class().descriptor(), method.name(), method.descriptor());
    let signature = Signature { class, name, descriptor, is_static: method.is_static() };
    method.class().loader().has(Privilege::Natives).then(|| find_by_signature(&signature)).flatten()
}

/// As [`find`], with no need for a VM.
pub fn find_by_signature(method: &Signature<'_>) -> Option<&'static Native> {
    static BINDING: Native = bind_nothing::NATIVE;
    let only_binds =
        method.descriptor == b"()V" && BINDING.names.iter().any(|name| name.as_bytes() == method.name);
    if only_binds { Some(&BINDING) } else { NATIVES.find(method) }
}

/// In any class, these let JNI code look up its methods and fields, which ours does as it goes.
#[native("java.lang.Object", name = "registerNatives", name = "initIDs", name = "initNative")]
fn bind_nothing() {}

natives![mod android, lang, internal, loader, reflect, invoke, properties, sandbox, management, math, os, zip, crypto, sort];

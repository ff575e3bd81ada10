//! Other processes, and the environment.

mod handles;
mod spawn;

use std::os::unix::ffi::OsStringExt;

use dalvik_core::{Handle, Scope, Throws};

use crate::Settings;
use crate::glue::{native, natives};

/// The overlay calls this before each use of the environment.
#[native("java.lang.ProcessEnvironment", needs = Environment)]
fn check_access() {}

/// Each name, followed by its value. A class initializer calls this, and would hide a `SecurityException`
/// inside another error; so in the sandbox it gets nothing, and `checkAccess` does the refusing.
#[native("java.lang.ProcessEnvironment")]
fn environ<'s>(cx: &mut Scope<'s>) -> Throws<Handle<'s>> {
    let is_hidden = Settings::of(cx).sandbox;
    let texts = std::env::vars_os().filter(|_| !is_hidden).flat_map(|(name, value)| [name, value]);
    let arrays =
        texts.into_iter().map(|text| cx.new_primitive_array(&text.into_vec())).collect::<Throws<Vec<_>>>()?;
    let component = cx.primitive_array_class(dalvik_abi::Storage::Byte)?;
    cx.new_object_array(component, &arrays)
}

natives![check_access, environ; mod spawn, handles];

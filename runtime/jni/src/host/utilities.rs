//! What libraries take from the JDK's own: the functions that find a VM, and the commonest helpers of `jni_util.h`.

use std::ffi::{CStr, c_char};

use super::invocation::{created_vms, is_supported};
use super::stand_ins::Exports;
use crate::functions::FUNCTIONS;

const ALREADY_EXISTS: i32 = -5;

pub fn of_jvm() -> Exports {
    extern "C" fn create() -> i32 {
        ALREADY_EXISTS
    }
    extern "C" fn default_arguments(version: &i32) -> i32 {
        if is_supported(*version) { 0 } else { -1 }
    }
    vec![
        ("JNI_CreateJavaVM", create as _),
        ("JNI_GetCreatedJavaVMs", created_vms as _),
        ("JNI_GetDefaultJavaVMInitArgs", default_arguments as _),
    ]
}

type Env = *const *const usize;

/// Calls a function of the table, as C would.
///
/// # Safety
/// `env` is the calling thread's, and the function takes those of the arguments that it reads.
unsafe fn jni(env: Env, name: &str, first: usize, second: usize) -> usize {
    let slot = FUNCTIONS.iter().position(|function| function.name == name).expect("JNI has it");
    // SAFETY: the caller's promise.
    unsafe {
        std::mem::transmute::<usize, unsafe extern "C" fn(Env, usize, usize) -> usize>(
            (*env).add(slot).read(),
        )(env, first, second)
    }
}

/// # Safety
/// The arguments of this and of the functions below are what `jni_util.h` says.
unsafe extern "C" fn throw_by_name(env: Env, class: *const c_char, message: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        let class = jni(env, "FindClass", class.expose_provenance(), 0);
        if class != 0 {
            jni(env, "ThrowNew", class, message);
        }
    }
}

unsafe extern "C" fn throw_with_last_error(env: Env, class: *const c_char, fallback: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        let message = match *libc::__errno_location() {
            0 => fallback,
            errno => libc::strerror(errno).expose_provenance(),
        };
        throw_by_name(env, class, message);
    }
}

unsafe extern "C" fn get_env(vm: *const *const usize, version: i32) -> usize {
    const GET_ENV: usize = 6;
    type GetEnv = unsafe extern "C" fn(*const *const usize, &mut usize, i32) -> i32;
    let mut env = 0;
    // SAFETY: the caller's promise.
    unsafe { std::mem::transmute::<usize, GetEnv>((*vm).add(GET_ENV).read())(vm, &mut env, version) };
    env
}

macro_rules! thrower {
    ($throw:ident, $class:literal) => {{
        unsafe extern "C" fn throw(env: Env, message: usize) {
            // SAFETY: the caller's promise.
            unsafe { $throw(env, CStr::as_ptr($class), message) }
        }
        throw as _
    }};
}

/// The platform's encoding is UTF-8 here.
macro_rules! same_as {
    ($name:literal) => {{
        unsafe extern "C" fn forward(env: Env, first: usize, second: usize) -> usize {
            // SAFETY: the caller's promise.
            unsafe { jni(env, $name, first, second) }
        }
        forward as _
    }};
}

pub fn of_java() -> Exports {
    vec![
        ("JNU_GetEnv", get_env as _),
        ("JNU_GetStringPlatformChars", same_as!("GetStringUTFChars")),
        ("JNU_NewStringPlatform", same_as!("NewStringUTF")),
        ("JNU_ReleaseStringPlatformChars", same_as!("ReleaseStringUTFChars")),
        (
            "JNU_ThrowArrayIndexOutOfBoundsException",
            thrower!(throw_by_name, c"java/lang/ArrayIndexOutOfBoundsException"),
        ),
        ("JNU_ThrowByName", throw_by_name as _),
        ("JNU_ThrowByNameWithLastError", throw_with_last_error as _),
        ("JNU_ThrowClassNotFoundException", thrower!(throw_by_name, c"java/lang/ClassNotFoundException")),
        ("JNU_ThrowIOException", thrower!(throw_by_name, c"java/io/IOException")),
        ("JNU_ThrowIOExceptionWithLastError", thrower!(throw_with_last_error, c"java/io/IOException")),
        ("JNU_ThrowIllegalArgumentException", thrower!(throw_by_name, c"java/lang/IllegalArgumentException")),
        ("JNU_ThrowInternalError", thrower!(throw_by_name, c"java/lang/InternalError")),
        ("JNU_ThrowNullPointerException", thrower!(throw_by_name, c"java/lang/NullPointerException")),
        ("JNU_ThrowOutOfMemoryError", thrower!(throw_by_name, c"java/lang/OutOfMemoryError")),
    ]
}

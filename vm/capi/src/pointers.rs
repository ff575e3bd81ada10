//! The handles that C owns, and checked forms of the pointers that it passes.

use std::ffi::{CStr, CString, OsStr, c_char};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use dalvik_run::{Class, Config, Error, Field, Loader, Method, Object, Result, Vm};

/// This and the other `_delete` functions accept NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_text_delete(text: *mut c_char) {
    // SAFETY: it came from `owned_text`.
    drop((!text.is_null()).then(|| unsafe { CString::from_raw(text) }));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_delete(handle: Option<Box<Config>>) {
    drop(handle);
}

/// Stops its threads. Its memory is returned once its handles have been deleted too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_delete(handle: Option<Box<Vm>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_loader_delete(handle: Option<Box<Loader>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_delete(handle: Option<Box<Class>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_method_delete(handle: Option<Box<Method>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_field_delete(handle: Option<Box<Field>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_object_delete(handle: Option<Box<Object>>) {
    drop(handle);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_delete(handle: Option<Box<Error>>) {
    drop(handle);
}

pub fn given<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Error::Mismatch("NULL was given where a value is needed".to_owned()))
}

pub fn status(work: impl FnOnce() -> Result<()>) -> Option<Box<Error>> {
    work().err().map(Box::new)
}

/// Stores what `work` gives in `out`, which is checked before the work is done.
pub fn output<T>(out: Option<&mut MaybeUninit<T>>, work: impl FnOnce() -> Result<T>) -> Option<Box<Error>> {
    status(|| {
        given(out)?.write(work()?);
        Ok(())
    })
}

pub fn output_handle<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    work: impl FnOnce() -> Result<T>,
) -> Option<Box<Error>> {
    output(out, || work().map(|handle| Some(Box::new(handle))))
}

/// A NUL in the text, which C could not see past, becomes U+FFFD.
pub fn owned_text(text: &str) -> *mut c_char {
    CString::new(text.replace('\0', "\u{fffd}")).expect("it has no NUL").into_raw()
}

/// A string that C has passed to the function in progress. Rust cannot make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    fn bytes(&self) -> Result<&[u8]> {
        // SAFETY: the crate's contract.
        given((!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes()))
    }

    pub fn get(&self) -> Result<&str> {
        str::from_utf8(self.bytes()?)
            .map_err(|cause| Error::Mismatch(format!("the text is not UTF-8: {cause}")))
    }

    pub fn path(&self) -> Result<&Path> {
        Ok(Path::new(OsStr::from_bytes(self.bytes()?)))
    }
}

/// # Safety
/// `first` is null, or leads to `count` values that last for `'a`.
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller's promise.
    given((!first.is_null()).then(|| unsafe { std::slice::from_raw_parts(first, count) }))
}

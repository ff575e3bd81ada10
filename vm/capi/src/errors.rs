//! Errors and exceptions.

use std::ffi::c_char;

use dalvik_run::{Error, Exception, Object};

use crate::pointers::{Text, owned_text};

/// What went wrong. Later releases may add kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Failure(u32);

impl Failure {
    pub const OTHER: Self = Self(0);
    /// Java threw.
    pub const EXCEPTION: Self = Self(1);
    /// The program called `System.exit`, or the VM was deleted.
    pub const EXIT: Self = Self(2);
    pub const TIMEOUT: Self = Self(3);
    pub const INTERRUPTED: Self = Self(4);
    /// A file cannot be loaded.
    pub const INPUT: Self = Self(5);
    pub const NOT_FOUND: Self = Self(6);
    pub const AMBIGUOUS: Self = Self(7);
    /// A value is of the wrong type, is out of bounds, is NULL, or belongs to another VM.
    pub const MISMATCH: Self = Self(8);
    /// The system refused memory or a thread.
    pub const SYSTEM: Self = Self(9);
}

fn exception_text(error: Option<&Error>, part: fn(&Exception) -> Option<&str>) -> *mut c_char {
    error.and_then(Error::exception).and_then(part).map_or(std::ptr::null_mut(), owned_text)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_kind(error: Option<&Error>) -> Failure {
    match error {
        Some(Error::Exception(_)) => Failure::EXCEPTION,
        Some(Error::Exit(_)) => Failure::EXIT,
        Some(Error::Timeout) => Failure::TIMEOUT,
        Some(Error::Interrupted) => Failure::INTERRUPTED,
        Some(Error::Input(_)) => Failure::INPUT,
        Some(Error::NotFound(_)) => Failure::NOT_FOUND,
        Some(Error::Ambiguous(_)) => Failure::AMBIGUOUS,
        Some(Error::Mismatch(_)) => Failure::MISMATCH,
        Some(Error::System(_)) => Failure::SYSTEM,
        _ => Failure::OTHER,
    }
}

/// The error in words; for an exception, with its stack trace and causes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_text(error: Option<&Error>) -> *mut c_char {
    owned_text(&error.map_or("no error".to_owned(), |error| format!("{error:#}")))
}

/// The status of a `DALVIK_FAILURE_EXIT`; 0 for any other error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_exit_status(error: Option<&Error>) -> i32 {
    if let Some(&Error::Exit(status)) = error { status } else { 0 }
}

/// This and the next two give NULL if the error is no exception, or the exception has no such part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_class_name(error: Option<&Error>) -> *mut c_char {
    exception_text(error, |exception| Some(exception.class_name()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_message(error: Option<&Error>) -> *mut c_char {
    exception_text(error, Exception::message)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_object(error: Option<&Error>) -> Option<Box<Object>> {
    error?.exception()?.object().cloned().map(Box::new)
}

/// An exception for a host function to throw. The class must have a constructor that takes a message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_error_new_exception(class_name: Text, message: Text) -> Option<Box<Error>> {
    let made = class_name.get().and_then(|class_name| Ok(Exception::new(class_name, message.get()?)));
    Some(Box::new(made.map_or_else(|refusal| refusal, Error::from)))
}

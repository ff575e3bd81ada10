//! Errors and exceptions.

use std::ffi::c_char;

use dalvik_run::{Error, Exception, Object};

use crate::declare::{enumeration, functions};
use crate::pointers::{Owned, Text, owned_text};

enumeration! {
    /// What went wrong. Later releases may add kinds.
    Failure as "dalvik_failure" {
        OTHER = 0,
        /// Java threw.
        EXCEPTION = 1,
        /// The program called `System.exit`, or the VM was deleted.
        EXIT = 2,
        TIMEOUT = 3,
        INTERRUPTED = 4,
        /// A file cannot be loaded.
        INPUT = 5,
        NOT_FOUND = 6,
        AMBIGUOUS = 7,
        /// A value is of the wrong type, is out of bounds, is NULL, or belongs to another VM.
        MISMATCH = 8,
        /// The system refused memory or a thread.
        SYSTEM = 9,
    }
}

pub fn types() -> String {
    Failure::declaration()
}

fn exception_text(error: Option<&Error>, part: fn(&Exception) -> Option<&str>) -> *mut c_char {
    error.and_then(Error::exception).and_then(part).map_or(std::ptr::null_mut(), owned_text)
}

functions! {
    fn dalvik_error_kind(error: Option<&Error>) -> Failure {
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
    fn dalvik_error_text(error: Option<&Error>) -> *mut c_char {
        owned_text(&error.map_or("no error".to_owned(), |error| format!("{error:#}")))
    }

    /// The status of a `DALVIK_FAILURE_EXIT`; 0 for any other error.
    fn dalvik_error_exit_status(error: Option<&Error>) -> i32 {
        if let Some(&Error::Exit(status)) = error { status } else { 0 }
    }

    /// This and the next two give NULL if the error is no exception, or the exception has no such part.
    fn dalvik_error_class_name(error: Option<&Error>) -> *mut c_char {
        exception_text(error, |exception| Some(exception.class_name()))
    }

    fn dalvik_error_message(error: Option<&Error>) -> *mut c_char {
        exception_text(error, Exception::message)
    }

    fn dalvik_error_object(error: Option<&Error>) -> Owned<Object> {
        error?.exception()?.object().cloned().map(Box::new)
    }

    /// An exception for a host function to throw. The class must have a constructor that takes a message.
    fn dalvik_error_new_exception(class_name: Text, message: Text) -> Owned<Error> {
        let made = class_name.get().and_then(|class_name| Ok(Exception::new(class_name, message.get()?)));
        Some(Box::new(made.map_or_else(|refusal| refusal, Error::from)))
    }
}

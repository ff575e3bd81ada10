//! Errors of the operating system, as the exception that each part of the library expects.
//!
//! A helper that returns `io::Result` may also fail because Java has thrown, or because the thread is being
//! terminated. That is pending in the thread, and wins over whatever error stands for it here.

use std::io;

use dalvik_core::{Scope, Thrown, Throws, Value};
use dalvik_known::{self as known, Known};
use rustix::io::Errno;

use crate::glue::IntoJava;

/// The error that stands for a pending exception.
pub fn pending(_: Thrown) -> io::Error {
    Errno::CANCELED.into()
}

pub fn errno(error: &io::Error) -> Errno {
    Errno::from_io_error(error).unwrap_or(match error.kind() {
        io::ErrorKind::InvalidInput => Errno::INVAL,
        _ => Errno::IO,
    })
}

/// The error in the words of `strerror`.
pub fn describe(error: &io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    text
}

/// Throws a `class` with that message, unless something is pending already.
pub fn throw(cx: &mut Scope<'_>, class: Known, message: impl std::fmt::Display) -> Thrown {
    if cx.thread().is_unwinding() { Thrown::PENDING } else { cx.throw_new(class, message) }
}

macro_rules! exceptions {
    ($($(#[$doc:meta])* $name:ident => $throw:ident;)*) => {$(
        $(#[$doc])*
        pub struct $name(io::Error);

        impl From<io::Error> for $name {
            fn from(error: io::Error) -> Self {
                Self(error)
            }
        }

        impl From<Errno> for $name {
            fn from(errno: Errno) -> Self {
                Self(errno.into())
            }
        }

        impl From<Thrown> for $name {
            fn from(thrown: Thrown) -> Self {
                Self(pending(thrown))
            }
        }

        impl<'s, T: IntoJava<'s>> IntoJava<'s> for Result<T, $name> {
            const LETTER: u8 = T::LETTER;

            fn into_java(self, cx: &mut Scope<'s>) -> Throws<Value<'s>> {
                match self {
                    Ok(value) => value.into_java(cx),
                    Err(_) if cx.thread().is_unwinding() => Err(Thrown::PENDING),
                    Err($name(error)) => Err($throw(cx, &error)),
                }
            }
        }
    )*};
}

exceptions! {
    /// `java.io.IOException`
    IoException => throw_io;
    /// `sun.nio.fs.UnixException`, which the library turns into the exception for its error number.
    UnixException => throw_unix;
    /// `java.net.SocketException`, or the subclass for the error.
    SocketException => throw_socket;
}

fn throw_io(cx: &mut Scope<'_>, error: &io::Error) -> Thrown {
    cx.throw_new(Known::IOException, describe(error))
}

fn throw_unix(cx: &mut Scope<'_>, error: &io::Error) -> Thrown {
    let made = cx.construct(known::unix_exception::NEW, &[errno(error).raw_os_error().into()]);
    made.map_or_else(|thrown| thrown, |exception| cx.rethrow(exception))
}

fn throw_socket(cx: &mut Scope<'_>, error: &io::Error) -> Thrown {
    let class = match errno(error) {
        Errno::PROTO => Known::ProtocolException,
        Errno::CONNREFUSED | Errno::TIMEDOUT | Errno::NOTCONN => Known::ConnectException,
        Errno::HOSTUNREACH => Known::NoRouteToHostException,
        Errno::ADDRINUSE | Errno::ADDRNOTAVAIL | Errno::ACCESS => Known::BindException,
        _ => Known::SocketException,
    };
    cx.throw_new(class, describe(error))
}

//! `java.io.Console`.

use dalvik_core::Scope;
use rustix::termios::{self, LocalModes, OptionalActions};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::IoException;

/// A bit for each standard stream that is a terminal.
#[native("java.io.Console")]
fn tty_status<'s>(cx: &mut Scope<'s>) -> i32 {
    (0..3)
        .filter(|&number| Fd(number).call(cx, |fd| Ok(termios::isatty(fd))) == Ok(true))
        .map(|number| 1 << number)
        .sum()
}

/// Earlier updates of the JDK have this in place of `ttyStatus`.
#[native("java.io.Console")]
fn istty<'s>(cx: &mut Scope<'s>) -> bool {
    tty_status(cx) & 0b11 == 0b11
}

/// Null stands for the default charset.
#[native("java.io.Console")]
fn encoding() -> Option<String> {
    None
}

/// Returns whether echo was on.
#[native("java.io.Console")]
fn echo<'s>(cx: &mut Scope<'s>, on: bool) -> Result<bool, IoException> {
    Ok(Fd(0).call(cx, |terminal| {
        let mut settings = termios::tcgetattr(terminal)?;
        let was_on = settings.local_modes.contains(LocalModes::ECHO);
        settings.local_modes.set(LocalModes::ECHO, on);
        termios::tcsetattr(terminal, OptionalActions::Now, &settings).map(|()| was_on)
    })?)
}

natives![tty_status, istty, encoding, echo];

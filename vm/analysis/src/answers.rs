//! What `--batch` and `--scan` share: many calls in one VM, each with a line of JSON for its answer.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use dalvik_run::{Error, Exception, Method, Result};
use rustix::stdio;

use super::json::{self, Escape};
use super::session::Session;
use super::{Refusal, advice};

/// The process's standard input and output, out of the program's reach.
pub struct Streams {
    pub requests: File,
    answers: File,
}

impl Streams {
    /// From now on, whatever else is printed goes to standard error, and whatever else reads finds nothing.
    pub fn take() -> io::Result<Self> {
        let [requests, answers] = [stdio::stdin(), stdio::stdout()].map(|stream| stream.try_clone_to_owned());
        stdio::dup2_stdin(File::open("/dev/null")?)?;
        stdio::dup2_stdout(stdio::stderr())?;
        Ok(Self { requests: requests?.into(), answers: answers?.into() })
    }

    /// Writes an object with these members. Returns whether anyone is still reading.
    pub fn answer(&self, members: &str) -> Result<bool, Refusal> {
        match (&self.answers).write_all(format!("{{{members}}}\n").as_bytes()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            Err(cause) => Err(Refusal(format!("cannot write to standard output: {cause}"))),
            Ok(()) => Ok(true),
        }
    }
}

/// Makes `System.exit` fail the one call that tries it, and not all that are to come. A stub stays in place.
pub fn forbid_exit(session: Session, stubs: &[Method]) -> Result<()> {
    let runtime = session.vm.class("java.lang.Runtime")?;
    ["exit", "halt"].into_iter().try_for_each(|name| {
        let method = runtime.method(name)?;
        if stubs.iter().any(|stub| stub.runtime_method() == method.runtime_method()) {
            return Ok(());
        }
        let refusal =
            Exception::new("java.lang.SecurityException", "the program may not exit between requests");
        method.replace(move |_| Err(refusal.clone().into()))
    })
}

pub fn within<T>(session: Session, limit: Option<Duration>, body: impl FnOnce() -> Result<T>) -> Result<T> {
    match limit {
        Some(limit) => session.vm.timeout(limit, body),
        None => body(),
    }
}

/// The members of the answer to what has failed. The end of the VM stays an error.
pub fn failure(session: Session, error: Error, limit: Option<Duration>) -> Result<String> {
    let plain = |kind, message: &str| Ok(format!(r#""error":"{kind}","message":{}"#, json::ascii(message)));
    match error {
        Error::Exception(exception) => Ok(thrown(session, &exception, limit)),
        Error::Timeout => {
            plain("timeout", &format!("stopped after {} seconds", limit.unwrap_or_default().as_secs_f64()))
        }
        Error::Exit(_) => Err(error),
        _ => plain("request", &error.to_string()),
    }
}

fn thrown(session: Session, exception: &Exception, limit: Option<Duration>) -> String {
    let name = |exception: &Exception| session.mapping.original_class(exception.class_name()).to_owned();
    // Rust's copy of the message has lost any lone surrogates.
    let exact = || exception.object()?.call("getMessage", &[]).ok()?.into_object()?.to_utf16().ok();
    let message = exception.message().map(|message| {
        let exact = message
            .contains(char::REPLACEMENT_CHARACTER)
            .then(|| within(session, limit, || Ok(exact())).ok()?);
        json::quote(exact.flatten().unwrap_or_else(|| message.encode_utf16().collect()), Escape::NonAscii)
    });
    let mut members = format!(
        r#""error":{},"message":{}"#,
        json::ascii(&name(exception)),
        message.as_deref().unwrap_or("null")
    );
    if let Some(cause) = exception.cause().filter(|_| message.is_none()) {
        let text = cause.message().map_or(name(cause), |message| format!("{}: {message}", name(cause)));
        members += &format!(r#","cause":{}"#, json::ascii(&text));
    }
    members.extend(
        advice::for_exception(session, exception)
            .map(|advice| format!(r#","hint":{}"#, json::ascii(&advice))),
    );
    members
}

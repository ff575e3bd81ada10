//! What can go wrong.

use std::fmt;
use std::sync::Arc;

use dalvik_core::stack::JavaFrame;
use dalvik_core::{Handle, Scope, Throws};
use dalvik_dex::mutf8;
use dalvik_known::{self as known, KnownField, KnownMethod};

use super::Object;
use super::vm::Shared;

/// Causes can form a cycle.
const MAX_CAUSES: usize = 16;

/// The result of anything that enters a VM.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. But for [`Error::Exit`], the VM stays usable.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Java threw this.
    #[error(transparent)]
    Exception(#[from] Exception),
    /// The program has called `System.exit` with this status, or the VM has been halted or dropped.
    #[error("the VM has exited with status {0}")]
    Exit(i32),
    /// The limit of [`Vm::timeout`](super::Vm::timeout) has passed.
    #[error("the time limit has passed")]
    Timeout,
    /// An [`Interrupter`](super::Interrupter) has stopped the call.
    #[error("the call was interrupted")]
    Interrupted,
    /// A file cannot be loaded. The message names it and the cause.
    #[error("{0}")]
    Input(String),
    /// There is no such class, method or field. The message has the nearest names.
    #[error("{0}")]
    NotFound(String),
    /// A name fits several members. The message lists them.
    #[error("{0}")]
    Ambiguous(String),
    /// The host has asked for what cannot be: a value is of the wrong type, is out of bounds, or belongs to
    /// another VM, for example.
    #[error("{0}")]
    Mismatch(String),
    /// The system refused memory or a thread.
    #[error("{0}")]
    System(String),
}

impl Error {
    /// The Java exception, if this is one.
    pub fn exception(&self) -> Option<&Exception> {
        if let Self::Exception(exception) = self { Some(exception) } else { None }
    }

    /// Its message and, if it is an exception, those of its causes, with no stack trace.
    pub fn with_causes(&self) -> String {
        dalvik_engine::with_causes(self)
    }
}

/// A Java exception. `{}` prints its class and message, and `{:#}` its stack trace and causes too.
#[derive(Clone)]
pub struct Exception(Arc<Details>);

struct Details {
    class_name: String,
    message: Option<String>,
    frames: Vec<Frame>,
    cause: Option<Exception>,
    object: Option<Object>,
}

/// One line of a stack trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Such as `java.lang.String`.
    pub class_name: String,
    /// Such as `charAt`.
    pub method_name: String,
    /// The source file, if the code records it.
    pub file: Option<String>,
    /// The line, if the code records it. For DEX that does not, the instruction's address, as on Android.
    pub line: Option<u32>,
    /// Whether the method is `native`.
    pub is_native: bool,
    /// The method's descriptor, such as `(I)C`.
    pub descriptor: String,
    /// The instruction's address in the method, in code units.
    pub offset: u32,
}

impl Exception {
    /// An exception for a host function to throw. The class must have a constructor that takes a message.
    pub fn new(class_name: &str, message: &str) -> Self {
        let (class_name, message) = (class_name.to_owned(), Some(message.to_owned()));
        Self(Arc::new(Details { class_name, message, frames: Vec::new(), cause: None, object: None }))
    }

    /// Such as `java.lang.IllegalStateException`.
    pub fn class_name(&self) -> &str {
        &self.0.class_name
    }

    /// What its `getMessage` returned.
    pub fn message(&self) -> Option<&str> {
        self.0.message.as_deref()
    }

    /// Where it was made, innermost frame first.
    pub fn stack_trace(&self) -> &[Frame] {
        &self.0.frames
    }

    /// The exception that it wraps.
    pub fn cause(&self) -> Option<&Self> {
        self.0.cause.as_ref()
    }

    /// The `Throwable` itself, unless this came from [`Self::new`].
    pub fn object(&self) -> Option<&Object> {
        self.0.object.as_ref()
    }

    /// Fails only if the thread is terminated meanwhile.
    pub(super) fn capture<'s>(
        shared: &Arc<Shared>,
        cx: &mut Scope<'s>,
        exception: Handle<'s>,
    ) -> Throws<Self> {
        let mut chain = vec![exception];
        while let Some(cause) =
            ask(cx, chain[chain.len() - 1], known::throwable::GET_CAUSE, known::throwable::CAUSE)?
            && chain.len() < MAX_CAUSES
            && chain.iter().all(|&seen| cx.get(seen) != cx.get(cause))
        {
            chain.push(cause);
        }
        let mut cause = None;
        for &exception in chain.iter().rev() {
            let message =
                ask(cx, exception, known::throwable::GET_MESSAGE, known::throwable::DETAIL_MESSAGE)?;
            cause = Some(Self(Arc::new(Details {
                class_name: cx.class_of(exception).to_string(),
                message: message.map(|message| cx.string_to_rust(message)),
                frames: cx.stack_trace(exception).into_iter().map(Frame::of).collect(),
                cause,
                object: shared.try_object(cx, exception).ok(),
            })));
        }
        Ok(cause.expect("the chain is not empty"))
    }
}

/// Calls a getter, or if that throws, as it may with no stack or heap left, reads its field.
fn ask<'s>(
    cx: &mut Scope<'s>,
    exception: Handle<'s>,
    getter: KnownMethod,
    field: KnownField,
) -> Throws<Option<Handle<'s>>> {
    match cx.call_virtual(exception, getter, &[]) {
        Ok(answer) => Ok(answer.object()),
        Err(thrown) => cx.catch(thrown).map(|_| cx.object_field(exception, field)),
    }
}

impl Frame {
    pub(super) fn of(JavaFrame { method, pc }: JavaFrame<'_>) -> Self {
        let address = method.shows_address(pc).then_some(pc);
        let file = method.class().source_file().filter(|_| address.is_none());
        Self {
            class_name: method.class().to_string(),
            method_name: mutf8::decode_lossy(method.name()).into_owned(),
            file: file.map(|file| mutf8::decode_lossy(file).into_owned()),
            line: address.or_else(|| method.line_at(pc)),
            is_native: method.is_native(),
            descriptor: mutf8::decode_lossy(method.descriptor()).into_owned(),
            offset: pc,
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class_name, self.method_name)?;
        match (&self.file, self.line) {
            _ if self.is_native => write!(f, "(Native Method)"),
            (Some(file), Some(line)) => write!(f, "({file}:{line})"),
            (Some(file), None) => write!(f, "({file})"),
            (None, Some(line)) => write!(f, "(Unknown Source:{line})"),
            (None, None) => write!(f, "(Unknown Source)"),
        }
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.class_name())?;
        self.message().map_or(Ok(()), |message| write!(f, ": {message}"))?;
        if f.alternate() {
            self.stack_trace().iter().try_for_each(|frame| write!(f, "\n\tat {frame}"))?;
            self.cause().map_or(Ok(()), |cause| write!(f, "\nCaused by: {cause:#}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl std::error::Error for Exception {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause().map(|cause| cause as _)
    }
}

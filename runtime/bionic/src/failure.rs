//! The ways in which guest code ends other than by returning.

use std::fmt;

use dalvik_arm64::{Fault, MapError};
use rustix::io::Errno;

/// Why a call did not return. The process and the thread can still be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Crash(Box<Crash>),
    /// A [`crate::Stopper`] ended it.
    #[error("native code was stopped")]
    Stopped,
    /// The guest called `exit`.
    #[error("native code exited with status {0}")]
    Exit(i32),
}

/// What would have ended the process on a device, or a call of something that is not supplied here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    pub cause: String,
    /// Where it happened, then the callers that frame pointers lead to.
    pub frames: Vec<Place>,
    /// The function that the embedder called, or that the thread began with.
    pub entry: Place,
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        let mut frames = self.frames.iter();
        let Some(first) = frames.next() else { return Ok(()) };
        write!(f, ", at {first}")?;
        let mut last = first;
        if !first.is_in_app
            && let Some(caller) = frames.next()
        {
            write!(f, ", called from {caller}")?;
            last = caller;
        }
        if last.symbol_name().is_none() || last.symbol_name() != self.entry.symbol_name() {
            write!(f, ", in a call of {}", self.entry)?;
        }
        Ok(())
    }
}

/// An address, and what is there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub address: u64,
    /// The library's name, and the address in it that a disassembler shows.
    pub library: Option<(String, u64)>,
    /// The exported symbol that holds it, and the distance from that.
    pub symbol: Option<(String, u64)>,
    /// Whether the library is one of the app's.
    pub is_in_app: bool,
}

impl Place {
    fn symbol_name(&self) -> Option<&str> {
        self.symbol.as_ref().map(|(name, _)| name.as_str())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.library {
            Some((name, offset)) if self.is_in_app => write!(f, "{name}+{offset:#x}")?,
            Some((name, _)) => f.write_str(name)?,
            None => write!(f, "{:#x}", self.address)?,
        }
        match &self.symbol {
            Some((name, 0)) => write!(f, " ({name})"),
            Some((name, distance)) => write!(f, " ({name}+{distance:#x})"),
            None => Ok(()),
        }
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Trap>;

/// Why an import has no result.
#[derive(Debug)]
pub(crate) enum Trap {
    /// It fails as C functions do, and the guest runs on.
    Errno(Errno),
    /// It was given a bad address.
    Fault(Fault),
    /// It calls `abort`, for this reason.
    Abort(String),
    /// It has set the registers itself, as `longjmp` does.
    Jumped,
    /// `pthread_exit`, with its value.
    ThreadExit(u64),
    Failed(Failure),
}

pub(crate) fn fail<T>(errno: Errno) -> Outcome<T> {
    Err(Trap::Errno(errno))
}

/// Fails with `errno` unless the condition holds.
pub(crate) fn require(condition: bool, errno: Errno) -> Outcome {
    if condition { Ok(()) } else { fail(errno) }
}

/// Sets apart the errors that C code sees from those that end the call.
pub(crate) fn attempt<T>(outcome: Outcome<T>) -> Outcome<Result<T, Errno>> {
    match outcome {
        Err(Trap::Errno(errno)) => Ok(Err(errno)),
        other => other.map(Ok),
    }
}

impl From<Errno> for Trap {
    fn from(errno: Errno) -> Trap {
        Trap::Errno(errno)
    }
}

impl From<Fault> for Trap {
    fn from(fault: Fault) -> Trap {
        Trap::Fault(fault)
    }
}

impl From<Failure> for Trap {
    fn from(failure: Failure) -> Trap {
        Trap::Failed(failure)
    }
}

impl From<MapError> for Trap {
    fn from(error: MapError) -> Trap {
        Trap::Errno(match error {
            MapError::Invalid => Errno::INVAL,
            MapError::NoRoom | MapError::Unmapped => Errno::NOMEM,
            MapError::Occupied => Errno::EXIST,
        })
    }
}

//! Why a library cannot be loaded.

use dalvik_arm64::Fault;
use elf::ParseError;

use crate::Failure;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("library \"{name}\" not found{}", needed_by.as_ref().map_or(String::new(), |by| format!(": needed by {by}")))]
    NotFound { name: String, needed_by: Option<String> },
    #[error("\"{path}\" {cause}")]
    Malformed { path: String, cause: Malformed },
    /// A constructor did not return.
    #[error(transparent)]
    Failed(#[from] Failure),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("is not an ELF file")]
    NotElf,
    #[error("is 32-bit instead of 64-bit")]
    ThirtyTwoBit,
    #[error("is for {0} instead of arm64")]
    Machine(String),
    #[error("is not a shared library")]
    NotShared,
    #[error("is cut short, in its {0}")]
    Truncated(&'static str),
    #[error("has no {0}")]
    Lacks(&'static str),
    #[error("has an invalid {0}")]
    Invalid(&'static str),
    #[error("has a table or a relocation outside its segments")]
    OutsideSegments,
    #[error("has a relocation of the unknown type {0}")]
    Relocation(u32),
    #[error("has text relocations, which Android refuses")]
    TextRelocations,
    #[error("uses the initial-exec model of thread-local storage, which Android refuses in an app")]
    StaticTls,
    #[error("refers to the thread-local variable {0}, which no library defines")]
    UndefinedTls(String),
    #[error("needs more memory than native code may have")]
    TooLarge,
    #[error("brings the process too many {0}")]
    TooMany(&'static str),
}

impl From<Fault> for Malformed {
    fn from(_: Fault) -> Malformed {
        Malformed::OutsideSegments
    }
}

impl From<ParseError> for Malformed {
    fn from(_: ParseError) -> Malformed {
        Malformed::Invalid("table")
    }
}

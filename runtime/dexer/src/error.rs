//! Why a class file cannot be translated.

use std::ops::RangeInclusive;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// From Java 1.1 to Java 25.
pub(crate) const VERSIONS: RangeInclusive<u16> = 45..=69;

/// The caller adds the name of the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Java calls this a `ClassFormatError`.
    #[error(transparent)]
    Format(#[from] Fault),
    /// Java calls this an `UnsupportedClassVersionError`.
    #[error(
        "class file version {0} is not supported: the newest is {newest}; compile with `--release 25` or lower",
        newest = VERSIONS.end()
    )]
    Version(u16),
    /// Java calls this a `VerifyError`.
    #[error("{method}: {fault}")]
    Code { method: String, fault: Fault },
    #[error("the class does not fit the DEX format: {0}")]
    Write(#[from] dalvik_dex::write::WriteError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("not a class file: it does not start with 0xCAFEBABE")]
    Magic,
    #[error("the class file is cut short")]
    Truncated,
    #[error("constant {index} is not {expected}")]
    Constant { index: u16, expected: &'static str },
    #[error("unknown {what} {value:#04x}")]
    Unknown { what: &'static str, value: u8 },
    #[error("{0} is not the offset of an instruction")]
    Offset(i64),
    #[error("{0}")]
    Invalid(&'static str),
    #[error("too large to translate: {0}")]
    TooLarge(&'static str),
    #[error("not supported: {0}")]
    Unsupported(&'static str),
}

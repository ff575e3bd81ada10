//! What can be wrong with a DEX file.

use super::Table;
use crate::Origin;
use crate::code::DecodeError;

/// A fault, and the file that has it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct DexError {
    pub file: Origin,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("not a DEX file: it does not start with the DEX magic")]
    NotDex,
    #[error("DEX version {0:03} is not supported; versions 035 to 041 are")]
    UnsupportedVersion(u16),
    #[error("truncated: it should have {size} bytes, but only {found} are there")]
    Truncated { size: u64, found: u64 },
    #[error("corrupt: {table} has {count} entries at offset {offset:#x}, which is outside the file")]
    TableOutside { table: Table, offset: u32, count: u32 },
    #[error("corrupt: index {index} is past the end of {table}, which has {count} entries")]
    IndexOutside { table: Table, index: u32, count: u32 },
    #[error("corrupt: the {item} at offset {offset:#x} runs past the end of the file")]
    ItemOutside { item: &'static str, offset: u32 },
    #[error("corrupt: the {item} at offset {offset:#x} {problem}")]
    Malformed { item: &'static str, offset: u32, problem: &'static str },
    #[error("corrupt: in the code at offset {offset:#x}, {cause}")]
    BadCode { offset: u32, cause: DecodeError },
}

pub type Result<T> = std::result::Result<T, DexError>;

//! Why an input cannot be used.

use std::io;

use crate::{DexError, Origin};

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Dex(#[from] DexError),
    #[error("{file}: cannot be read: {cause}")]
    Unreadable { file: Origin, cause: io::Error },
    #[error(
        "{file}: this is a folder with no DEX file; name a file in it, or put it on the class path with -cp"
    )]
    Folder { file: Origin },
    #[error("{file}: the file is empty")]
    Empty { file: Origin },
    #[error("{file}: this is an ODEX file, optimized for one device; use the APK that it came from")]
    Odex { file: Origin },
    #[error("{file}: this is a VDEX file, made by one device; use the APK that it came from")]
    Vdex { file: Origin },
    #[error("{file}: this is compact DEX, a format internal to Android; use the APK that it came from")]
    CompactDex { file: Origin },
    #[error("{file}: this is an ELF file (a native library or an OAT file), not bytecode")]
    Elf { file: Origin },
    #[error("{file}: this is an HTML page, not bytecode; the download may have failed")]
    Html { file: Origin },
    #[error("{file}: this is text, not bytecode; compile or assemble it first")]
    Text { file: Origin },
    #[error("{file}: not a DEX, APK, JAR, ZIP or class file")]
    UnknownKind { file: Origin },
    #[error("{file}: the ZIP archive is truncated or corrupt: {cause}")]
    BadArchive { file: Origin, cause: String },
    #[error(
        "{file}: the entry cannot be expanded: it is corrupt, encrypted or not deflated (method {method})"
    )]
    BadEntry { file: Origin, method: u16 },
    #[error("{file}: the archive has no code: no classes.dex, class file or APK is in it")]
    NoCode { file: Origin },
    #[error("{file}: too large: it expands to more than the limit of {} MiB", limit >> 20)]
    TooLarge { file: Origin, limit: u64 },
}

//! Tells a file's kind from its bytes.

use super::{Archive, Contents, InputError};
use crate::Origin;

/// The kinds of file that can hold code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Dex,
    Class,
    Zip,
}

pub(super) fn sniff(contents: &Contents, file: &Origin) -> Result<FileKind, InputError> {
    let start = contents.start(1024).map_err(|cause| InputError::Unreadable { file: file.clone(), cause })?;
    let file = file.clone();
    match *start {
        [b'd', b'e', b'x', b'\n', ..] => Ok(FileKind::Dex),
        [0xca, 0xfe, 0xba, 0xbe, ..] => Ok(FileKind::Class),
        [b'P', b'K', 3, 4, ..] => Ok(FileKind::Zip),
        [] => Err(InputError::Empty { file }),
        [b'd', b'e', b'y', b'\n', ..] => Err(InputError::Odex { file }),
        [b'v', b'd', b'e', b'x', ..] => Err(InputError::Vdex { file }),
        [b'c', b'd', b'e', b'x', ..] => Err(InputError::CompactDex { file }),
        [0x7f, b'E', b'L', b'F', ..] => Err(InputError::Elf { file }),
        // An archive is found from its end, and may follow a launcher script.
        _ if Archive::ends(contents) => Ok(FileKind::Zip),
        _ => {
            let start = start.trim_ascii_start().to_ascii_lowercase();
            if start.starts_with(b"<!doctype html") || start.starts_with(b"<html") {
                Err(InputError::Html { file })
            } else if start.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace()) {
                Err(InputError::Text { file })
            } else {
                Err(InputError::UnknownKind { file })
            }
        }
    }
}

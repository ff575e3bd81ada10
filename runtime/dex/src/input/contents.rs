//! The bytes of an input that may not have been read yet.
//!
//! A file is never mapped. Another program could then change code that has been verified, or end this process
//! by cutting the file short.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use crate::Bytes;

#[derive(Clone, Debug)]
pub(super) enum Contents {
    Read(Bytes),
    InFile(Arc<File>, Range<u64>),
}

impl Contents {
    pub fn len(&self) -> u64 {
        match self {
            Self::Read(bytes) => bytes.len() as u64,
            Self::InFile(_, range) => range.end - range.start,
        }
    }

    /// `None` unless `range` is inside.
    pub fn part(&self, Range { start, end }: Range<u64>) -> Option<Self> {
        match self {
            _ if start > end || end > self.len() => None,
            Self::Read(bytes) => bytes.slice(start as usize..end as usize).map(Self::Read),
            Self::InFile(file, outer) => {
                Some(Self::InFile(Arc::clone(file), outer.start + start..outer.start + end))
            }
        }
    }

    pub fn is_cut_short(&self) -> bool {
        matches!(self, Self::InFile(file, range) if file.metadata().is_ok_and(|now| now.len() < range.end))
    }

    /// The first `length` bytes, or all if there are fewer.
    pub fn start(&self, length: u64) -> io::Result<Bytes> {
        self.part(0..length).as_ref().unwrap_or(self).read()
    }

    pub fn read(&self) -> io::Result<Bytes> {
        match self {
            Self::Read(bytes) => Ok(bytes.clone()),
            Self::InFile(file, range) => read_part(file, range.clone()),
        }
    }
}

pub fn read_part(file: &File, range: Range<u64>) -> io::Result<Bytes> {
    let mut bytes = zeroed(range.end - range.start)?;
    file.read_exact_at(bytes.as_mut(), range.start).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => cut_short(),
        _ => cause,
    })?;
    Ok(bytes.into())
}

pub(super) fn cut_short() -> io::Error {
    io::Error::other("the file has been cut short since it was opened")
}

/// Room for bytes that are about to be written. A process under a limit may not have it.
pub(super) enum Buffer {
    Small(Vec<u8>),
    /// Filling fresh memory costs mostly page faults, which huge pages save.
    Large(memmap2::MmapMut),
}

pub(super) fn zeroed(length: u64) -> io::Result<Buffer> {
    const HUGE_PAGE: u64 = 2 << 20;
    if length < HUGE_PAGE {
        return Ok(Buffer::Small(vec![0; length as usize]));
    }
    let pages = memmap2::MmapMut::map_anon(length as usize)?;
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(Buffer::Large(pages))
}

impl AsMut<[u8]> for Buffer {
    fn as_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Small(bytes) => bytes,
            Self::Large(pages) => pages,
        }
    }
}

impl From<Buffer> for Bytes {
    fn from(buffer: Buffer) -> Self {
        match buffer {
            Buffer::Small(bytes) => Self::new(bytes),
            Buffer::Large(pages) => Self::new(pages),
        }
    }
}

impl rawzip::ReaderAt for Contents {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            Self::Read(bytes) => bytes[..].read_at(buffer, offset),
            Self::InFile(file, range) => {
                let wanted = self.len().saturating_sub(offset).min(buffer.len() as u64);
                FileExt::read_at(
                    &**file,
                    &mut buffer[..wanted as usize],
                    range.start + offset.min(self.len()),
                )
            }
        }
    }
}

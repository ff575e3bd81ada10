//! The format of a cache's file: batches of values, each appended whole.
//!
//! ```text
//! | count | checksum of the values | count × (key, length) | checksum of all that | values |
//! ```
//!
//! The first checksum is tested when a value is wanted, and the second when the file is opened. Whatever follows a
//! bad index is ignored.

use std::fs::File;
use std::io::{self, IoSlice, Seek, SeekFrom, Write};
use std::os::unix::fs::FileExt;

use dalvik_dex::Bytes;
use dalvik_dex::input::read_part;
use twox_hash::XxHash3_128;

use crate::Key;

const COUNT: usize = 4;
const CHECKSUM: usize = 16;
const HEADER: usize = COUNT + CHECKSUM;
const ENTRY: usize = 16 + 4;

/// The place of one batch's values in its file.
pub struct Batch {
    start: u64,
    pub end: u64,
    checksum: u128,
}

/// The keys of a batch's values with their lengths, in order.
pub type Index = Vec<(Key, u32)>;

impl Batch {
    /// The batch at `offset` in a file of `length` bytes, if a whole one that `owner` wrote is there.
    pub fn at(file: &File, offset: u64, length: u64, owner: Key) -> Option<(Self, Index)> {
        let mut count = [0; COUNT];
        file.read_exact_at(&mut count, offset).ok()?;
        let start = offset + (HEADER + u32::from_le_bytes(count) as usize * ENTRY + CHECKSUM) as u64;
        let head = read_part(file, offset..Some(start).filter(|&start| start <= length)?).ok()?;
        let (head, &checksum) = head.split_last_chunk()?;
        (owner.and(head).0 == u128::from_le_bytes(checksum)).then_some(())?;
        let (&checksum, entries) = head[COUNT..].split_first_chunk()?;
        let entry = |&[key @ .., a, b, c, d]: &[u8; ENTRY]| {
            (Key(u128::from_le_bytes(key)), u32::from_le_bytes([a, b, c, d]))
        };
        let index: Index = entries.as_chunks().0.iter().map(entry).collect();
        let end = start + index.iter().map(|&(_, length)| u64::from(length)).sum::<u64>();
        (end <= length).then_some((Self { start, end, checksum: u128::from_le_bytes(checksum) }, index))
    }

    /// All its values, unless they are damaged. They are copied, since another program could change a mapping.
    pub fn read(&self, file: &File) -> Option<Bytes> {
        read_part(file, self.start..self.end).ok().filter(|all| XxHash3_128::oneshot(all) == self.checksum)
    }
}

/// Writes a batch at `offset`, and returns where it ends.
pub fn write(mut file: &File, offset: u64, values: &[(Key, Bytes)], owner: Key) -> io::Result<u64> {
    let mut checksum = XxHash3_128::new();
    values.iter().for_each(|(_, value)| checksum.write(value));
    let mut head = [&(values.len() as u32).to_le_bytes()[..], &checksum.finish_128().to_le_bytes()].concat();
    for (key, value) in values {
        head.extend(key.0.to_le_bytes());
        head.extend((value.len() as u32).to_le_bytes());
    }
    head.extend(owner.and(&head).0.to_le_bytes());
    let parts = std::iter::once(&head[..]).chain(values.iter().map(|(_, value)| &value[..]));
    let mut parts: Vec<_> = parts.map(IoSlice::new).collect();
    let mut left = &mut parts[..];
    file.seek(SeekFrom::Start(offset))?;
    while !left.is_empty() {
        match file.write_vectored(left)? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => IoSlice::advance_slices(&mut left, written),
        }
    }
    file.stream_position()
}

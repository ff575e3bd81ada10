//! Reads DEX files in place.
//!
//! Opening a file checks its header alone. Everything else is found, and checked against the bounds of
//! the file, when it is asked for. Strings are MUTF-8 bytes, and an index is a `u32` into a [`Table`].

mod annotations;
mod class;
mod code_item;
mod cursor;
mod debug_info;
mod error;
mod header;
mod ids;
mod lift;
mod symbols;

use std::sync::{Mutex, OnceLock};

pub(crate) use annotations::tag as value_tag;
pub use annotations::{AnnotationDirectory, SalvagedAnnotations};
pub use class::{ClassData, ClassDef, EncodedField, EncodedMethod};
pub use code_item::{CatchHandler, CodeItem, TryItem};
use cursor::Cursor;
pub(crate) use debug_info::opcode as debug_opcode;
pub use debug_info::{DebugInfo, Position};
pub use error::{DexError, Fault, Result};
use header::Header;
pub use header::Table;
pub(crate) use header::{ENDIAN_TAG, HEADER_SIZE, NO_INDEX};
pub use ids::{FieldId, MethodHandleId, MethodId, ProtoId, TypeList};
use rustc_hash::FxHashMap;

use crate::model::Text;
use crate::{Bytes, Origin};

/// One DEX file.
#[derive(Debug)]
pub struct DexFile {
    /// The whole container, which is the file itself before version 041.
    bytes: Bytes,
    origin: Origin,
    header: Header,
    /// Each defined type with its `class_defs` index, sorted; made by the first search for a class.
    definitions: OnceLock<Box<[(u32, u32)]>>,
    /// The copies of long strings, so that a file cannot fill memory by naming one many times.
    long_texts: Mutex<FxHashMap<u32, Text>>,
}

impl DexFile {
    /// Opens the file at the start of `bytes`, and ignores what follows it.
    pub fn open(bytes: impl Into<Bytes>, origin: impl Into<Origin>) -> Result<DexFile> {
        DexFile::open_at(&bytes.into(), origin.into(), 0)
    }

    /// Opens each file of a version 041 container, or the one file of an earlier version.
    pub fn open_all(bytes: impl Into<Bytes>, origin: impl Into<Origin>) -> Result<Vec<DexFile>> {
        let (bytes, origin) = (bytes.into(), origin.into());
        let first = DexFile::open_at(&bytes, origin.clone(), 0)?;
        let (mut next, end) = (first.header.end, first.header.container_size);
        let mut files = vec![first];
        while next < end {
            let file = DexFile::open_at(&bytes, origin.entry(&(files.len() + 1).to_string()), next)?;
            next = file.header.end;
            files.push(file);
        }
        Ok(files)
    }

    fn open_at(bytes: &Bytes, origin: Origin, start: u32) -> Result<DexFile> {
        let header = Header::read(bytes, &origin, start)?;
        let bytes = bytes.slice(0..header.container_size as usize).expect("the header's size was checked");
        Ok(DexFile { bytes, origin, header, definitions: OnceLock::new(), long_texts: Mutex::default() })
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The bytes that offsets count from.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// Where it is among those bytes.
    pub fn start(&self) -> u32 {
        self.header.start
    }

    /// From 35 to 41.
    pub fn version(&self) -> u16 {
        self.header.version
    }

    /// Whether the header's checksum is that of the file. This reads every byte.
    pub fn checksum_is_right(&self) -> bool {
        let Header { start, end, checksum, .. } = self.header;
        adler2::adler32_slice(&self.bytes[start as usize + 12..end as usize]) == checksum
    }

    /// How many entries `table` has. It is less than the size of the file.
    #[inline]
    pub fn count(&self, table: Table) -> u32 {
        self.header.extent(table).count
    }

    /// Gives `index` back if `table` has such an entry.
    #[inline]
    pub fn check_index(&self, table: Table, index: u32) -> Result<u32> {
        match self.count(table) {
            count if index < count => Ok(index),
            count => Err(self.error(Fault::IndexOutside { table, index, count })),
        }
    }

    #[cold]
    fn error(&self, fault: Fault) -> DexError {
        DexError { file: self.origin.clone(), fault }
    }

    #[inline]
    fn item(&self, item: &'static str, offset: u32) -> Cursor<'_> {
        Cursor::new(&self.bytes, &self.origin, item, offset)
    }

    #[inline]
    fn entry(&self, table: Table, index: u32) -> Result<Cursor<'_>> {
        let offset = self.header.extent(table).offset + self.check_index(table, index)? * table.entry_size();
        Ok(self.item("table entry", offset))
    }
}

//! The header, and the tables of ids that it and the map list locate.

use std::fmt;

use super::cursor::Cursor;
use super::{DexError, Fault, Result};
use crate::Origin;

pub(crate) const HEADER_SIZE: u32 = 0x70;
pub(crate) const ENDIAN_TAG: u32 = 0x1234_5678;
pub(crate) const NO_INDEX: u32 = u32::MAX;
/// From this version on, several files share a container, and offsets count from its start.
const CONTAINER_VERSION: u16 = 41;

/// A table of entries of one size. The value is its type in the map list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Strings = 1,
    Types = 2,
    Protos = 3,
    Fields = 4,
    Methods = 5,
    Classes = 6,
    CallSites = 7,
    MethodHandles = 8,
}

impl Table {
    /// The tables that the header locates, in its order.
    pub(crate) const IN_HEADER: [Table; 6] =
        [Table::Strings, Table::Types, Table::Protos, Table::Fields, Table::Methods, Table::Classes];

    pub(crate) const fn entry_size(self) -> u32 {
        match self {
            Table::Strings | Table::Types | Table::CallSites => 4,
            Table::Fields | Table::Methods | Table::MethodHandles => 8,
            Table::Protos => 12,
            Table::Classes => 32,
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Table::Strings => "string_ids",
            Table::Types => "type_ids",
            Table::Protos => "proto_ids",
            Table::Fields => "field_ids",
            Table::Methods => "method_ids",
            Table::Classes => "class_defs",
            Table::CallSites => "call_site_ids",
            Table::MethodHandles => "method_handles",
        })
    }
}

/// Where a table is. All of it is inside the file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub offset: u32,
    pub count: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub version: u16,
    pub checksum: u32,
    /// Where the header is in its container.
    pub start: u32,
    /// Where the next header is, or the container ends.
    pub end: u32,
    pub container_size: u32,
    tables: [Extent; 8],
}

impl Header {
    pub fn read(bytes: &[u8], file: &Origin, start: u32) -> Result<Header> {
        let error = |fault| DexError { file: file.clone(), fault };
        let require = |size: u64| match bytes.len() as u64 {
            found if found < size => Err(error(Fault::Truncated { size, found })),
            _ => Ok(()),
        };
        let mut cursor = Cursor::new(bytes, file, "header", start);
        if !cursor.rest().starts_with(b"dex\n") {
            return Err(error(Fault::NotDex));
        }
        require(u64::from(start) + u64::from(HEADER_SIZE))?;
        let version = version(cursor.bytes(8)?).ok_or_else(|| error(Fault::NotDex))?;
        if !(35..=CONTAINER_VERSION).contains(&version) {
            return Err(error(Fault::UnsupportedVersion(version)));
        }
        let checksum = cursor.u32()?;
        let _signature = cursor.bytes(20)?;
        let (file_size, _header_size) = (cursor.u32()?, cursor.u32()?);
        if cursor.u32()? != ENDIAN_TAG {
            return Err(cursor.malformed("does not have the little-endian tag"));
        }
        let _link_section = cursor.bytes(8)?;
        let map_offset = cursor.u32()?;
        let mut tables = [Extent::default(); 8];
        for extent in &mut tables[..Table::IN_HEADER.len()] {
            *extent = Extent { count: cursor.u32()?, offset: cursor.u32()? };
        }
        let _data_section = cursor.bytes(8)?;
        let (container_size, own_offset) =
            if version == CONTAINER_VERSION { (cursor.u32()?, cursor.u32()?) } else { (file_size, 0) };
        require(container_size.into())?;
        if own_offset != start {
            return Err(cursor.malformed("is not where it says it is in the container"));
        }
        let end =
            start.checked_add(file_size).filter(|&end| file_size >= HEADER_SIZE && end <= container_size);
        let end = end.ok_or_else(|| cursor.malformed("gives an impossible file size"))?;

        let mut header = Header { version, checksum, start, end, container_size, tables };
        let bytes = &bytes[..container_size as usize];
        // The map is far from the header, and older files have nothing in it that we need.
        if version >= 38 {
            header.read_map(Cursor::new(bytes, file, "map list", map_offset))?;
        }
        for table in Table::IN_HEADER.into_iter().chain([Table::CallSites, Table::MethodHandles]) {
            let Extent { offset, count } = header.extent(table);
            let end = u64::from(offset) + u64::from(count) * u64::from(table.entry_size());
            if count > 0 && end > container_size.into() {
                return Err(error(Fault::TableOutside { table, offset, count }));
            }
        }
        Ok(header)
    }

    fn read_map(&mut self, mut map: Cursor) -> Result<()> {
        let entries = map.u32()?;
        if entries > 64 {
            return Err(map.malformed("has more entries than there are kinds of section"));
        }
        for _ in 0..entries {
            let (kind, _unused, count, offset) = (map.u16()?, map.u16()?, map.u32()?, map.u32()?);
            if kind == Table::CallSites as u16 || kind == Table::MethodHandles as u16 {
                self.tables[usize::from(kind) - 1] = Extent { offset, count };
            }
        }
        Ok(())
    }

    #[inline]
    pub fn extent(&self, table: Table) -> Extent {
        self.tables[table as usize - 1]
    }
}

fn version(magic: &[u8]) -> Option<u16> {
    std::str::from_utf8(magic[4..].strip_suffix(b"\0")?).ok()?.parse().ok()
}

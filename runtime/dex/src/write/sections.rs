//! The sections of a file that is being written, and the offsets between them.

use rustc_hash::FxHashMap;
use sha1::{Digest, Sha1};
use smallvec::SmallVec;

use super::WriteError;
use crate::read::{ENDIAN_TAG, HEADER_SIZE, Table};

/// The sections, in the order of the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    StringIds,
    TypeIds,
    ProtoIds,
    FieldIds,
    MethodIds,
    ClassDefs,
    CallSiteIds,
    MethodHandles,
    /// First of the data, since class data needs the final offsets of code before anything is laid out.
    Code,
    TypeLists,
    AnnotationSets,
    AnnotationSetLists,
    AnnotationDirectories,
    ClassData,
    Strings,
    EncodedArrays,
    Annotations,
    DebugInfo,
}

/// Each section's type in the map list, and the alignment of its items.
const KINDS: [(u16, usize); 18] = [
    (Table::Strings as u16, 4),
    (Table::Types as u16, 4),
    (Table::Protos as u16, 4),
    (Table::Fields as u16, 4),
    (Table::Methods as u16, 4),
    (Table::Classes as u16, 4),
    (Table::CallSites as u16, 4),
    (Table::MethodHandles as u16, 4),
    (0x2001, 4),
    (0x1001, 4),
    (0x1003, 4),
    (0x1002, 4),
    (0x2006, 4),
    (0x2000, 1),
    (0x2002, 1),
    (0x2005, 1),
    (0x2004, 1),
    (0x2003, 1),
];
const HEADER_KIND: u16 = 0;
const MAP_KIND: u16 = 0x1000;

/// Where an item is within its section.
#[derive(Clone, Copy)]
pub(super) struct Place {
    section: Section,
    offset: u32,
}

/// The bytes of an item, or of a run of them.
#[derive(Default)]
pub(super) struct Item {
    /// Most items are an entry of a table.
    pub bytes: SmallVec<[u8; 64]>,
    /// Where the file offsets of other items must go.
    links: SmallVec<[(usize, Place); 2]>,
}

impl Item {
    pub fn u8(&mut self, value: u8) -> &mut Item {
        self.raw(&[value])
    }

    pub fn u16(&mut self, value: u16) -> &mut Item {
        self.raw(&value.to_le_bytes())
    }

    pub fn u32(&mut self, value: u32) -> &mut Item {
        self.raw(&value.to_le_bytes())
    }

    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Item {
        self.bytes.extend_from_slice(bytes);
        self
    }

    pub fn uleb(&mut self, mut value: u32) -> &mut Item {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.u8(value as u8)
    }

    pub fn sleb(&mut self, mut value: i32) -> &mut Item {
        while !(-0x40..0x40).contains(&value) {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.u8(value as u8 & 0x7f)
    }

    /// The offset of another item, or 0.
    pub fn offset(&mut self, target: Option<Place>) -> &mut Item {
        self.links.extend(target.map(|place| (self.bytes.len(), place)));
        // Until the link is resolved, this makes items that differ only in their links compare unequal.
        self.u32(target.map_or(0, |place| place.offset.wrapping_add(1)))
    }

    pub fn align(&mut self, alignment: usize) -> &mut Item {
        while !self.bytes.len().is_multiple_of(alignment) {
            self.bytes.push(0);
        }
        self
    }

    fn append(&mut self, other: &Item) {
        let start = self.bytes.len();
        other.links.iter().for_each(|&(at, place)| self.links.push((start + at, place)));
        self.raw(&other.bytes);
    }
}

#[derive(Default)]
struct Contents {
    items: Item,
    count: u32,
    shared: FxHashMap<Box<[u8]>, Place>,
}

pub(super) struct Sections {
    contents: [Contents; KINDS.len()],
    data_offset: u32,
}

impl Sections {
    pub fn new(size_of_ids: u32) -> Sections {
        Sections { contents: Default::default(), data_offset: HEADER_SIZE + size_of_ids }
    }

    pub fn add(&mut self, section: Section, item: &Item) -> Place {
        let contents = &mut self.contents[section as usize];
        let offset = contents.items.align(KINDS[section as usize].1).bytes.len() as u32;
        contents.items.append(item);
        contents.count += 1;
        Place { section, offset }
    }

    /// Adds `item` unless the section has its like already.
    pub fn share(&mut self, section: Section, item: &Item) -> Place {
        if let Some(&place) = self.contents[section as usize].shared.get(&item.bytes[..]) {
            return place;
        }
        let place = self.add(section, item);
        self.contents[section as usize].shared.insert(item.bytes[..].into(), place);
        place
    }

    /// Adds a code item, and gives its offset in the file.
    pub fn add_code(&mut self, item: &Item) -> u32 {
        self.data_offset.wrapping_add(self.add(Section::Code, item).offset)
    }

    /// A list of type indices; `None` if it is empty.
    pub fn type_list(&mut self, types: &[u32]) -> Option<Place> {
        let mut list = Item::default();
        list.u32(types.len() as u32);
        for &index in types {
            list.u16(index as u16);
        }
        (!types.is_empty()).then(|| self.share(Section::TypeLists, &list))
    }

    pub fn into_file(self, version: u16) -> Result<Vec<u8>, WriteError> {
        let size = self.contents.iter().map(|contents| contents.items.bytes.len() + 16).sum::<usize>() + 256;
        u32::try_from(size).map_err(|_| WriteError::TooLarge)?;
        let mut file = Item { bytes: SmallVec::with_capacity(size), links: SmallVec::new() };
        file.bytes.resize(HEADER_SIZE as usize, 0);
        let mut map = vec![(HEADER_KIND, 1, 0)];
        let mut starts = Vec::new();
        for (contents, (kind, alignment)) in self.contents.iter().zip(KINDS) {
            let start = if contents.count == 0 { 0 } else { file.align(alignment).bytes.len() as u32 };
            file.append(&contents.items);
            starts.push(start);
            map.extend((contents.count > 0).then_some((kind, contents.count, start)));
        }
        let map_offset = file.align(4).bytes.len() as u32;
        map.push((MAP_KIND, 1, map_offset));
        file.u32(map.len() as u32);
        for (kind, count, offset) in map {
            file.u16(kind).u16(0).u32(count).u32(offset);
        }

        let Item { mut bytes, links } = file;
        for (at, place) in links {
            bytes[at..at + 4].copy_from_slice(&(starts[place.section as usize] + place.offset).to_le_bytes());
        }
        let size = bytes.len() as u32;
        let mut header = Item::default();
        header.raw(format!("dex\n{version:03}\0").as_bytes()).raw(&[0; 24]);
        header.u32(size).u32(HEADER_SIZE).u32(ENDIAN_TAG).raw(&[0; 8]).u32(map_offset);
        for (contents, &start) in self.contents.iter().zip(&starts).take(Table::IN_HEADER.len()) {
            header.u32(contents.count).u32(start);
        }
        header.u32(size - self.data_offset).u32(self.data_offset);
        bytes[..HEADER_SIZE as usize].copy_from_slice(&header.bytes);
        seal(&mut bytes);
        Ok(bytes.into_vec())
    }
}

/// Fills in the signature and then the checksum, each of which covers all that follows it.
fn seal(file: &mut [u8]) {
    let signature = Sha1::digest(&file[32..]);
    file[12..32].copy_from_slice(&signature);
    let checksum = adler2::adler32_slice(&file[12..]);
    file[8..12].copy_from_slice(&checksum.to_le_bytes());
}

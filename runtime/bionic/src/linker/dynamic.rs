//! The dynamic section, and the symbols that it leads to.
//!
//! All of it is read from the guest's memory when it is needed, as on a device: a packed library restores its own
//! tables in a constructor. So nothing here may trust what it reads.

use std::ops::Range;

use dalvik_arm64::Memory;
use elf::abi;
use elf::endian::LittleEndian;
use elf::file::Class;
use elf::hash::{gnu_hash, sysv_hash};
use elf::parse::ParseAt;
use elf::symbol::Symbol;

use super::Malformed;
use super::image::Image;
use crate::guest::Record;

pub const SYMBOL_SIZE: u64 = 24;
const MAX_ENTRIES: u64 = 4096;
const MAX_NAME: u64 = 16 << 10;
/// A chain of a hash table that is longer than this is taken for a loop.
const MAX_CHAIN: usize = 1 << 14;
const MAX_SYMBOLS: u32 = 1 << 20;
const HIDDEN_VERSION: u16 = 0x8000;

/// A structure of ELF's, from the guest's memory.
pub fn parse<T: ParseAt>(memory: &Memory, address: u64) -> Result<T, Malformed> {
    let mut buffer = [0; 64];
    let bytes = &mut buffer[..T::size_for(Class::ELF64)];
    memory.read_into(address, bytes)?;
    Ok(T::parse_at(LittleEndian, Class::ELF64, &mut 0, bytes)?)
}

pub struct Dynamic(Vec<(i64, u64)>);

impl Dynamic {
    pub fn read(memory: &Memory, image: &Image) -> Result<Dynamic, Malformed> {
        let segment = image.segment(abi::PT_DYNAMIC).ok_or(Malformed::Lacks("dynamic section"))?;
        let start = image.locate(segment.p_vaddr, 0)?.start;
        let mut entries = Vec::new();
        for index in 0..MAX_ENTRIES {
            match parse::<elf::dynamic::Dyn>(memory, start + 16 * index)? {
                entry if entry.d_tag == abi::DT_NULL => return Ok(Dynamic(entries)),
                entry => entries.push((entry.d_tag, entry.d_val())),
            }
        }
        Err(Malformed::Invalid("dynamic section"))
    }

    pub fn all(&self, tag: i64) -> impl Iterator<Item = u64> {
        self.0.iter().filter(move |entry| entry.0 == tag).map(|entry| entry.1)
    }

    pub fn get(&self, tag: i64) -> Option<u64> {
        self.all(tag).last()
    }

    pub fn has_flag(&self, tag: i64, flag: i64) -> bool {
        self.get(tag).is_some_and(|flags| flags & flag as u64 != 0)
    }

    /// Where the table with these tags for its address and size is in memory. It is empty if there is none.
    pub fn table(&self, image: &Image, address: i64, size: i64) -> Result<Range<u64>, Malformed> {
        match (self.get(address), self.get(size)) {
            (Some(address), Some(size @ 1..)) => image.locate(address, size),
            _ => Ok(0..0),
        }
    }
}

#[derive(Clone, Copy)]
enum HashTable {
    Gnu(u64),
    SystemV(u64),
}

pub struct Symbols {
    table: u64,
    strings: u64,
    versions: Option<u64>,
    hashes: HashTable,
}

/// A name to look for, with its hashes.
pub struct Wanted<'a> {
    name: &'a [u8],
    gnu: u32,
    system_v: u32,
}

impl<'a> Wanted<'a> {
    pub fn new(name: &'a [u8]) -> Self {
        Wanted { name, gnu: gnu_hash(name), system_v: sysv_hash(name) }
    }
}

impl Symbols {
    pub fn new(image: &Image, dynamic: &Dynamic) -> Result<Symbols, Malformed> {
        let find = |tag| dynamic.get(tag).map(|at| image.locate(at, 0).map(|range| range.start)).transpose();
        let hashes = match find(abi::DT_GNU_HASH)? {
            Some(table) => HashTable::Gnu(table),
            None => HashTable::SystemV(find(abi::DT_HASH)?.ok_or(Malformed::Lacks("hash table"))?),
        };
        Ok(Symbols {
            table: find(abi::DT_SYMTAB)?.ok_or(Malformed::Lacks("symbol table"))?,
            strings: find(abi::DT_STRTAB)?.ok_or(Malformed::Lacks("string table"))?,
            versions: find(abi::DT_VERSYM)?,
            hashes,
        })
    }

    pub fn get(&self, memory: &Memory, index: u32) -> Result<Symbol, Malformed> {
        parse(memory, self.table + SYMBOL_SIZE * u64::from(index))
    }

    pub fn string_address(&self, offset: u64) -> u64 {
        self.strings.wrapping_add(offset)
    }

    pub fn string(&self, memory: &Memory, offset: u64) -> Result<Vec<u8>, Malformed> {
        let address = self.string_address(offset);
        Ok(memory.read_bytes(address, memory.string_length(address, MAX_NAME)?)?)
    }

    /// The definition that this library exports by a name.
    pub fn find(&self, memory: &Memory, wanted: &Wanted) -> Option<Symbol> {
        self.search(memory, wanted).ok().flatten()
    }

    fn search(&self, memory: &Memory, wanted: &Wanted) -> Result<Option<Symbol>, Malformed> {
        match self.hashes {
            HashTable::Gnu(table) => {
                let table = GnuTable::new(memory, table)?;
                let Some(bucket) = wanted.gnu.checked_rem(table.bucket_count) else { return Ok(None) };
                let first = table.bucket(bucket)?;
                for index in (first..u32::MAX).take(if first == 0 { 0 } else { MAX_CHAIN }) {
                    let hash = table.hash(index)?;
                    if hash | 1 == wanted.gnu | 1
                        && let Some(symbol) = self.exported_as(memory, index, wanted.name)?
                    {
                        return Ok(Some(symbol));
                    }
                    if hash & 1 != 0 {
                        break;
                    }
                }
            }
            HashTable::SystemV(table) => {
                let word = |index: u64| memory.read::<u32>(table + 4 * index);
                let bucket_count = word(0)?;
                let Some(bucket) = wanted.system_v.checked_rem(bucket_count) else { return Ok(None) };
                let mut index = word(2 + u64::from(bucket))?;
                for _ in 0..MAX_CHAIN {
                    if index == 0 {
                        break;
                    }
                    if let Some(symbol) = self.exported_as(memory, index, wanted.name)? {
                        return Ok(Some(symbol));
                    }
                    index = word(2 + u64::from(bucket_count) + u64::from(index))?;
                }
            }
        }
        Ok(None)
    }

    fn exported_as(&self, memory: &Memory, index: u32, name: &[u8]) -> Result<Option<Symbol>, Malformed> {
        let symbol = self.get(memory, index)?;
        let own_name = Record::new(memory, self.string_address(symbol.st_name.into()));
        let same = |(at, &byte): (u64, &u8)| own_name.get::<u8>(at) == Ok(byte);
        if symbol.is_undefined()
            || symbol.st_bind() == abi::STB_LOCAL
            || !(0..).zip(name.iter().chain(&[0])).all(same)
        {
            return Ok(None);
        }
        let version =
            self.versions.map_or(Ok(0), |table| memory.read::<u16>(table + 2 * u64::from(index)))?;
        Ok((version & HIDDEN_VERSION == 0).then_some(symbol))
    }

    /// The symbol whose bytes include an address of the file's.
    pub fn holding(&self, memory: &Memory, address: u64) -> Option<Symbol> {
        let count = self.count(memory).ok()?.min(MAX_SYMBOLS);
        (1..count).map_while(|index| self.get(memory, index).ok()).find(|symbol| {
            let is_inside = address.wrapping_sub(symbol.st_value) < symbol.st_size.max(1);
            is_inside && !symbol.is_undefined() && symbol.st_symtype() != abi::STT_TLS
        })
    }

    /// Only the hash table tells.
    fn count(&self, memory: &Memory) -> Result<u32, Malformed> {
        let table = match self.hashes {
            HashTable::SystemV(table) => return Ok(memory.read(table + 4)?),
            HashTable::Gnu(table) => GnuTable::new(memory, table)?,
        };
        let mut last = 0;
        for bucket in 0..table.bucket_count.min(MAX_SYMBOLS) {
            last = last.max(table.bucket(bucket)?);
        }
        while (1..MAX_SYMBOLS).contains(&last) && table.hash(last)? & 1 == 0 {
            last += 1;
        }
        Ok(last.saturating_add(1))
    }
}

struct GnuTable<'m> {
    buckets: Record<'m>,
    bucket_count: u32,
    first_hashed: u32,
}

impl<'m> GnuTable<'m> {
    fn new(memory: &'m Memory, address: u64) -> Result<Self, Malformed> {
        let filter_words = u64::from(memory.read::<u32>(address + 8)?);
        let buckets = Record::new(memory, address + 16 + 8 * filter_words);
        Ok(GnuTable { buckets, bucket_count: memory.read(address)?, first_hashed: memory.read(address + 4)? })
    }

    fn bucket(&self, bucket: u32) -> Result<u32, Malformed> {
        Ok(self.buckets.get(4 * u64::from(bucket))?)
    }

    /// A symbol's hash, whose lowest bit says that its chain ends.
    fn hash(&self, index: u32) -> Result<u32, Malformed> {
        let position = u64::from(self.bucket_count) + u64::from(index.wrapping_sub(self.first_hashed));
        Ok(self.buckets.get(4 * position)?)
    }
}

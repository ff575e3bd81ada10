//! Putting a library's segments in memory. Section headers are never read, since packers damage them.

use std::ops::Range;
use std::sync::Arc;

use dalvik_arm64::{PAGE_SIZE, Protection};
use elf::abi;
use elf::endian::LittleEndian;
use elf::file::{Class, FileHeader};
use elf::segment::{ProgramHeader, SegmentTable};

use super::Malformed;
use crate::space::{self, Pages, Position, Space};

const HEADER_SIZE: usize = 64;
pub const PROGRAM_HEADER_SIZE: usize = 56;
/// Android's linker reads no more than 64 KiB of them.
const MAX_PROGRAM_HEADERS: usize = (64 << 10) / PROGRAM_HEADER_SIZE;

pub struct Image {
    pub pages: Pages,
    /// What is added to the file's addresses.
    pub bias: u64,
    pub segments: Vec<ProgramHeader>,
    /// Where the program headers are in memory.
    pub headers: u64,
}

impl Image {
    pub fn map(space: &Arc<Space>, path: &str, file: &[u8], position: Position) -> Result<Image, Malformed> {
        let (header_offset, segments) = program_headers(file)?;
        let loaded =
            || segments.iter().filter(|segment| segment.p_type == abi::PT_LOAD && segment.p_memsz > 0);
        if loaded().any(|it| it.p_vaddr.max(it.p_memsz) >= space::SIZE || it.p_filesz > it.p_memsz) {
            return Err(Malformed::Invalid("segment"));
        }
        let low =
            loaded().map(|segment| pages_of(segment).start).min().ok_or(Malformed::Lacks("segments"))?;
        let high = loaded().map(|segment| pages_of(segment).end).max().unwrap_or(low);
        let pages = Pages::reserve_at(space, position, high - low).map_err(|_| Malformed::TooLarge)?;
        let bias = pages.range.start.wrapping_sub(low);
        let place = |range: Range<u64>| bias.wrapping_add(range.start)..bias.wrapping_add(range.end);

        // Segments may overlap, but not so much that copying them takes long.
        if loaded().map(|segment| segment.p_memsz).sum::<u64>() > space.limit {
            return Err(Malformed::TooLarge);
        }
        for segment in loaded() {
            let range = place(pages_of(segment));
            space.protect(range.clone(), Protection::READ_WRITE).map_err(|_| Malformed::TooLarge)?;
            let (offset, bytes) = contents(segment, file)?;
            space.memory.write_bytes(range.start, bytes)?;
            space.name(range.clone(), "[anon:.bss]", None);
            if !bytes.is_empty() {
                let end = range.start + (bytes.len() as u64).next_multiple_of(PAGE_SIZE);
                space.name(range.start..end, path, Some(range.start.wrapping_sub(offset)));
            }
        }
        for segment in loaded() {
            space.protect(place(pages_of(segment)), protection(segment)).map_err(|_| Malformed::TooLarge)?;
        }

        let declared = segments.iter().find(|segment| segment.p_type == abi::PT_PHDR).map(|it| it.p_vaddr);
        let in_first = || loaded().find(|it| it.p_offset == 0).map(|it| it.p_vaddr + header_offset);
        let headers = declared.or_else(in_first).ok_or(Malformed::Lacks("program headers in memory"))?;
        Ok(Image { pages, bias, headers: bias.wrapping_add(headers), segments })
    }

    pub fn segment(&self, kind: u32) -> Option<&ProgramHeader> {
        self.segments.iter().find(|segment| segment.p_type == kind)
    }

    /// Where `length` bytes at an address of the file's are in memory.
    pub fn locate(&self, address: u64, length: u64) -> Result<Range<u64>, Malformed> {
        let (start, whole) = (self.bias.wrapping_add(address), &self.pages.range);
        let is_inside = whole.start <= start && start <= whole.end && length <= whole.end - start;
        if is_inside { Ok(start..start + length) } else { Err(Malformed::OutsideSegments) }
    }

    /// Makes read-only what only relocation had to write.
    pub fn seal(&self, space: &Space) -> Result<(), Malformed> {
        for segment in self.segments.iter().filter(|it| it.p_type == abi::PT_GNU_RELRO && it.p_memsz > 0) {
            let range = self.locate(segment.p_vaddr, segment.p_memsz)?;
            let pages = range.start / PAGE_SIZE * PAGE_SIZE..range.end.next_multiple_of(PAGE_SIZE);
            space.protect(pages, Protection::READ).map_err(|_| Malformed::TooLarge)?;
        }
        Ok(())
    }
}

/// Their offset in the file, and the headers.
fn program_headers(file: &[u8]) -> Result<(u64, Vec<ProgramHeader>), Malformed> {
    if !file.starts_with(&abi::ELFMAGIC) {
        return Err(Malformed::NotElf);
    }
    let bytes = file.get(..HEADER_SIZE).ok_or(Malformed::Truncated("header"))?;
    match (bytes[abi::EI_CLASS], bytes[abi::EI_DATA]) {
        (abi::ELFCLASS64, abi::ELFDATA2LSB) => {}
        (abi::ELFCLASS32, _) => return Err(Malformed::ThirtyTwoBit),
        _ => return Err(Malformed::Invalid("header")),
    }
    let header = FileHeader::parse_tail((LittleEndian, Class::ELF64, 0, 0), &bytes[abi::EI_NIDENT..])?;
    match header.e_machine {
        abi::EM_AARCH64 => {}
        abi::EM_X86_64 => return Err(Malformed::Machine("x86-64".into())),
        other => return Err(Malformed::Machine(format!("the machine {other}"))),
    }
    if header.e_type != abi::ET_DYN {
        return Err(Malformed::NotShared);
    }
    let count = usize::from(header.e_phnum);
    if count > MAX_PROGRAM_HEADERS {
        return Err(Malformed::Invalid("count of program headers"));
    }
    let table = file.get(header.e_phoff as usize..).and_then(|rest| rest.get(..count * PROGRAM_HEADER_SIZE));
    let table = table.ok_or(Malformed::Truncated("program headers"))?;
    Ok((header.e_phoff, SegmentTable::new(LittleEndian, Class::ELF64, table).iter().collect()))
}

fn pages_of(segment: &ProgramHeader) -> Range<u64> {
    segment.p_vaddr / PAGE_SIZE * PAGE_SIZE..(segment.p_vaddr + segment.p_memsz).next_multiple_of(PAGE_SIZE)
}

/// What a segment's pages start with, and its offset. A device maps whole pages of the file, and packers keep data
/// in the parts of them that no segment declares.
fn contents<'f>(segment: &ProgramHeader, file: &'f [u8]) -> Result<(u64, &'f [u8]), Malformed> {
    if segment.p_filesz == 0 {
        return Ok((0, &[]));
    }
    let end = segment.p_offset.checked_add(segment.p_filesz).filter(|&end| end <= file.len() as u64);
    let end = end.ok_or(Malformed::Truncated("segments"))?;
    if segment.p_offset % PAGE_SIZE != segment.p_vaddr % PAGE_SIZE {
        return Err(Malformed::Invalid("segment"));
    }
    let start = segment.p_offset / PAGE_SIZE * PAGE_SIZE;
    let is_writable = segment.p_flags & abi::PF_W != 0;
    let end = if is_writable { end } else { end.next_multiple_of(PAGE_SIZE).min(file.len() as u64) };
    Ok((start, &file[start as usize..end as usize]))
}

fn protection(segment: &ProgramHeader) -> Protection {
    let flags =
        [(abi::PF_R, Protection::READ), (abi::PF_W, Protection::WRITE), (abi::PF_X, Protection::EXECUTE)];
    flags.into_iter().filter(|(flag, _)| segment.p_flags & flag != 0).map(|(_, allows)| allows).collect()
}

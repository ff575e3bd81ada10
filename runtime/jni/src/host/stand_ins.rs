//! `libjvm.so` and `libjava.so`, which some libraries are linked against.
//!
//! The linker takes a library that is loaded already for one that is needed, if their names agree. So each is made in
//! memory, and has nothing but its name and absolute symbols for our functions.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::sync::Once;

use libloading::os::unix;
use rustix::fs::{MemfdFlags, memfd_create};

use super::utilities;

/// The version that the JDK gives its symbols, and ELF's hash of that.
const VERSION: (&str, u32) = ("SUNWprivate_1.1", elf_hash(b"SUNWprivate_1.1"));

pub type Exports = Vec<(&'static str, *const ())>;

/// Without them, only a library that needs one fails, and the linker names it.
pub fn install() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let _ =
            load("libjvm.so", &utilities::of_jvm()).and_then(|()| load("libjava.so", &utilities::of_java()));
    });
}

fn load(name: &str, exports: &Exports) -> io::Result<()> {
    let mut file = File::from(memfd_create(name, MemfdFlags::CLOEXEC)?);
    file.write_all(&shared_object(name, exports))?;
    // SAFETY: it has no code.
    let library = unsafe {
        unix::Library::open(
            Some(format!("/proc/self/fd/{}", file.as_raw_fd())),
            unix::RTLD_NOW | unix::RTLD_GLOBAL,
        )
    };
    // The linker knows it by that path too, which must therefore never mean another file.
    std::mem::forget((library.map_err(io::Error::other)?, file));
    Ok(())
}

const fn elf_hash(mut name: &[u8]) -> u32 {
    let mut hash = 0u32;
    while let [byte, rest @ ..] = name {
        hash = (hash << 4).wrapping_add(*byte as u32);
        hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fff_ffff;
        name = rest;
    }
    hash
}

/// Little-endian fields, each a value and its size.
fn record(fields: &[(u64, usize)]) -> Vec<u8> {
    fields.iter().flat_map(|&(value, size)| value.to_le_bytes().into_iter().take(size)).collect()
}

const HEADER_SIZE: u64 = 64;
const SEGMENT_SIZE: u64 = 56;
const SYMBOL_SIZE: u64 = 24;
const SEGMENTS: u64 = 3;

const DT_HASH: u64 = 4;
const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_STRSZ: u64 = 10;
const DT_SYMENT: u64 = 11;
const DT_SONAME: u64 = 14;
const DT_VERSYM: u64 = 0x6fff_fff0;
const DT_VERDEF: u64 = 0x6fff_fffc;
const DT_VERDEFNUM: u64 = 0x6fff_fffd;

/// The headers, the tables, and last the dynamic section, all in one segment.
fn shared_object(name: &str, exports: &Exports) -> Vec<u8> {
    let mut strings = vec![0];
    let mut string = |text: &str| {
        strings.extend(text.bytes().chain([0]));
        (strings.len() - text.len() - 1) as u64
    };
    let (own_name, version_name, count) = (string(name), string(VERSION.0), exports.len() as u64);
    let symbols =
        exports.iter().flat_map(|&(name, address)| symbol(string(name), address.expose_provenance() as u64));
    let symbols = [0; SYMBOL_SIZE as usize].into_iter().chain(symbols).collect();
    // One bucket, which holds the last symbol. Each leads to the one before.
    let hash =
        [1, count + 1, count, 0].into_iter().chain(0..count).flat_map(|word| record(&[(word, 4)])).collect();
    let versions_of_symbols =
        (0..=count).flat_map(|index| record(&[(if index == 0 { 0 } else { 2 }, 2)])).collect();
    let versions =
        [version(1, elf_hash(name.as_bytes()), own_name), version(2, VERSION.1, version_name)].concat();

    let mut dynamic = vec![
        (DT_SONAME, own_name),
        (DT_STRSZ, strings.len() as u64),
        (DT_SYMENT, SYMBOL_SIZE),
        (DT_VERDEFNUM, 2),
    ];
    let (mut tables, start) = (Vec::new(), HEADER_SIZE + SEGMENTS * SEGMENT_SIZE);
    for (tag, table) in [
        (DT_SYMTAB, symbols),
        (DT_HASH, hash),
        (DT_VERSYM, versions_of_symbols),
        (DT_VERDEF, versions),
        (DT_STRTAB, strings),
    ] {
        dynamic.push((tag, start + tables.len() as u64));
        tables.extend::<Vec<u8>>(table);
        tables.resize(tables.len().next_multiple_of(8), 0);
    }
    let dynamic: Vec<_> = dynamic
        .into_iter()
        .chain([(0, 0)])
        .flat_map(|(tag, value)| record(&[(tag, 8), (value, 8)]))
        .collect();
    let (dynamic_start, dynamic_size) = (start + tables.len() as u64, dynamic.len() as u64);
    let segments = [
        segment(libc::PT_LOAD, 0, dynamic_start + dynamic_size, 4096),
        segment(libc::PT_DYNAMIC, dynamic_start, dynamic_size, 8),
        segment(libc::PT_GNU_STACK, 0, 0, 16),
    ];
    [header(), segments.concat(), tables, dynamic].concat()
}

fn header() -> Vec<u8> {
    let identity = *b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0";
    let kind = record(&[(libc::ET_DYN.into(), 2), (libc::EM_X86_64.into(), 2), (1, 4)]);
    let places = record(&[(0, 8), (HEADER_SIZE, 8), (0, 8), (0, 4)]);
    let sizes = record(&[(HEADER_SIZE, 2), (SEGMENT_SIZE, 2), (SEGMENTS, 2), (0, 6)]);
    [&identity[..], &kind, &places, &sizes].concat()
}

fn segment(kind: u32, start: u64, size: u64, alignment: u64) -> Vec<u8> {
    let access = (libc::PF_R | libc::PF_W).into();
    record(&[
        (kind.into(), 4),
        (access, 4),
        (start, 8),
        (start, 8),
        (start, 8),
        (size, 8),
        (size, 8),
        (alignment, 8),
    ])
}

fn symbol(name: u64, address: u64) -> Vec<u8> {
    const GLOBAL_FUNCTION: u64 = 0x12;
    const ABSOLUTE: u64 = 0xfff1;
    record(&[(name, 4), (GLOBAL_FUNCTION, 2), (ABSOLUTE, 2), (address, 8), (0, 8)])
}

/// A definition and its one name. The first of the two is the file's own.
fn version(index: u64, hash: u32, name: u64) -> Vec<u8> {
    const DEFINITION_SIZE: u64 = 20;
    let (flags, next) = if index == 1 { (1, DEFINITION_SIZE + 8) } else { (0, 0) };
    record(&[
        (1, 2),
        (flags, 2),
        (index, 2),
        (1, 2),
        (hash.into(), 4),
        (DEFINITION_SIZE, 4),
        (next, 4),
        (name, 4),
        (0, 4),
    ])
}

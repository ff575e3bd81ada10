//! The system's libraries, as the guest sees them.
//!
//! Each is a real ELF image, since hardened apps find `libc.so` in `/proc/self/maps` and read its tables themselves.
//! Its code is pages of host functions. Each has a slot at a fixed address, so a call is told by arithmetic alone.

use std::ops::Range;
use std::sync::Arc;

use dalvik_arm64::{PAGE_SIZE, Protection};
use elf::abi;
use elf::hash::sysv_hash;

use super::dynamic::SYMBOL_SIZE;
use super::image::{Image, PROGRAM_HEADER_SIZE};
use super::{Malformed, tls};
use crate::failure::Outcome;
use crate::imports::{Import, LINKER, TABLES, Table};
use crate::kernel::signal_frame;
use crate::space::{self, Position, Space};

const SLOT: u64 = 1 << 20;
pub const ADDRESSES: Range<u64> = space::SIZE - 16 * SLOT..space::SIZE;
/// Within a slot. The tables come first.
const CODE: u64 = 0x2_0000;
const DATA: u64 = 0x4_0000;
const FUNCTION_SIZE: u64 = 16;

const HOST_SLOT: usize = 14;
const MISSING_SLOT: usize = 15;
pub const MAX_MISSING: usize = ((SLOT - CODE) / FUNCTION_SIZE) as usize;

/// Where a call by the host returns to.
pub const RETURN: u64 = function(LINKER, 0);
/// Where a signal's handler returns to.
pub const RETURN_FROM_SIGNAL: u64 = function(LINKER, 1);
pub const RESOLVE_TLS: u64 = function(LINKER, 2);

/// Libraries that Android gives to apps, and of which nothing is supplied here. They can be needed and opened.
const EMPTY_LIBRARIES: &str = "libEGL.so libGLESv1_CM.so libGLESv2.so libGLESv3.so libOpenMAXAL.so libOpenSLES.so \
    libaaudio.so libamidi.so libbinder_ndk.so libcamera2ndk.so libicu.so libjnigraphics.so libmediandk.so \
    libnativehelper.so libnativewindow.so libneuralnetworks.so libsync.so libvulkan.so";

pub fn register(t: &mut Table) {
    t.add_pure("__return_to_host", || ());
    t.add("__kernel_rt_sigreturn", signal_frame::leave);
    t.add("__tlsdesc_resolver", tls::resolve_descriptor);
}

const fn slot(index: usize) -> u64 {
    ADDRESSES.start + index as u64 * SLOT
}

const fn function(slot_index: usize, index: usize) -> u64 {
    slot(slot_index) + CODE + index as u64 * FUNCTION_SIZE
}

pub fn host_function(index: usize) -> u64 {
    function(HOST_SLOT, index)
}

pub fn missing_function(index: usize) -> u64 {
    function(MISSING_SLOT, index)
}

/// The address of a variable of one of the libraries.
pub fn variable(name: &str) -> u64 {
    let find = |(index, table)| Some(slot(index) + variables(table).find(|it| it.0 == name)?.1.start);
    TABLES.iter().enumerate().find_map(find).expect("some library has the variable")
}

fn variables(table: &Table) -> impl Iterator<Item = (&'static str, Range<u64>)> {
    table.variables.iter().scan(DATA, |next, &(name, size)| {
        let start = std::mem::replace(next, *next + size.next_multiple_of(16));
        Some((name, start..start + size))
    })
}

pub fn is_internal(address: u64) -> bool {
    (slot(LINKER)..slot(LINKER + 1)).contains(&address)
}

pub enum Entry {
    Import(&'static Import),
    OfHost(usize),
    Missing(usize),
    Nothing,
}

#[inline]
pub fn entry(address: u64) -> Entry {
    let offset = address.wrapping_sub(ADDRESSES.start + CODE);
    let index = (offset % SLOT / FUNCTION_SIZE) as usize;
    match (offset / SLOT) as usize {
        HOST_SLOT => Entry::OfHost(index),
        MISSING_SLOT => Entry::Missing(index),
        slot => TABLES
            .get(slot)
            .and_then(|table| table.functions.get(index))
            .map_or(Entry::Nothing, Entry::Import),
    }
}

/// Maps the libraries that have functions, and returns each with its path.
pub fn map_all(space: &Arc<Space>) -> Outcome<Vec<(String, Image)>> {
    space.map(Position::Fixed(ADDRESSES.start), ADDRESSES.end - ADDRESSES.start, Protection::empty())?;
    let host_functions = host_function(0)..host_function(crate::Process::HOST_FUNCTIONS);
    space.protect(host_functions.clone(), Protection::HOST | Protection::READ)?;
    space.name(host_functions, "/apex/com.android.art/lib64/libart.so", Some(slot(HOST_SLOT)));
    // What is missing may be a variable, so reading it must fail too.
    space.protect(missing_function(0)..ADDRESSES.end, Protection::HOST)?;

    let map = |(index, table): (usize, &Table)| {
        let path = path_of(table.name);
        let image = Image::map(space, &path, &elf_file(table), Position::Fixed(slot(index)));
        let image = image.map_err(|_| rustix::io::Errno::NOMEM)?;
        let code = function(index, 0)..function(index, table.functions.len()).next_multiple_of(PAGE_SIZE);
        space.protect(code.clone(), Protection::HOST | Protection::READ)?;
        space.name(code, &path, Some(slot(index)));
        Ok((path, image))
    };
    TABLES.iter().enumerate().map(map).collect()
}

/// The path and the image of one of the [`EMPTY_LIBRARIES`].
pub fn map_empty(space: &Arc<Space>, name: &str) -> Option<Result<(String, Image), Malformed>> {
    let name = EMPTY_LIBRARIES.split_whitespace().find(|&known| known == name)?;
    let (path, file) = (path_of(name), elf_file(&Table { name, ..Table::default() }));
    Some(Image::map(space, &path, &file, Position::Anywhere).map(|image| (path, image)))
}

/// The name of the system's library that a path such as `/system/lib64/libc.so` means.
pub fn name_in(path: &str) -> Option<&str> {
    let is_systems = ["/system/", "/apex/"].iter().any(|folder| path.starts_with(folder));
    is_systems.then(|| super::object::file_name(path))
}

fn path_of(name: &str) -> String {
    match name {
        "linker64" => format!("/apex/com.android.runtime/bin/{name}"),
        "libc.so" | "libm.so" | "libdl.so" => format!("/apex/com.android.runtime/lib64/bionic/{name}"),
        _ => format!("/system/lib64/{name}"),
    }
}

/// Headers, a dynamic section, symbols, their hash table and their names. The code and data are not in the file.
fn elf_file(table: &Table) -> Vec<u8> {
    const SEGMENTS: u64 = 4;
    const DYNAMIC: u64 = 64 + SEGMENTS * PROGRAM_HEADER_SIZE as u64;
    const DYNAMIC_SIZE: u64 = 7 * 16;
    let code = |index: usize| CODE + index as u64 * FUNCTION_SIZE;
    let functions = (table.functions.iter().enumerate())
        .map(|(index, import)| (import.name, abi::STT_FUNC, code(index)..code(index + 1)));
    let data = variables(table).map(|(name, range)| (name, abi::STT_OBJECT, range));
    let exports: Vec<_> = functions.chain(data).collect();

    let count = exports.len() + 1;
    let mut strings = format!("\0{}\0", table.name).into_bytes();
    let mut symbols = vec![0; 3];
    let (mut buckets, mut chains) = (vec![0; count], vec![0; count]);
    for (index, (name, kind, range)) in (1..).zip(&exports) {
        let (info, section) = (u64::from(abi::STB_GLOBAL << 4 | kind), 1);
        symbols.extend([
            strings.len() as u64 | info << 32 | section << 48,
            range.start,
            range.end - range.start,
        ]);
        strings.extend(name.bytes().chain([0]));
        let bucket = &mut buckets[sysv_hash(name.as_bytes()) as usize % count];
        chains[index] = std::mem::replace(bucket, index as u32);
    }
    let hashes = [&[count as u32; 2][..], &buckets, &chains].concat();

    let symbols_at = DYNAMIC + DYNAMIC_SIZE;
    let hashes_at = symbols_at + count as u64 * SYMBOL_SIZE;
    let strings_at = hashes_at + 4 * hashes.len() as u64;
    let size = strings_at + strings.len() as u64;
    let data_size = variables(table).last().map_or(0, |(_, range)| range.end - DATA);
    let segment = |kind: u32, flags: u32, at: u64, in_file: u64, in_memory: u64| {
        [u64::from(kind) | u64::from(flags) << 32, at, at, at, in_file, in_memory, PAGE_SIZE]
    };
    let identity = u64::from_le_bytes(*b"\x7fELF\x02\x01\x01\0");
    let kind = u64::from(abi::ET_DYN) | u64::from(abi::EM_AARCH64) << 16 | 1 << 32;
    let words = [
        &[identity, 0, kind, 0, 64, 0, 64 << 32 | (PROGRAM_HEADER_SIZE as u64) << 48, SEGMENTS][..],
        &segment(abi::PT_LOAD, abi::PF_R, 0, size, size),
        &segment(abi::PT_LOAD, abi::PF_R | abi::PF_X, CODE, 0, code(table.functions.len()) - CODE),
        &segment(abi::PT_LOAD, abi::PF_R | abi::PF_W, DATA, 0, data_size),
        &segment(abi::PT_DYNAMIC, abi::PF_R, DYNAMIC, DYNAMIC_SIZE, DYNAMIC_SIZE),
        &[abi::DT_SONAME as u64, 1, abi::DT_HASH as u64, hashes_at],
        &[abi::DT_SYMTAB as u64, symbols_at, abi::DT_SYMENT as u64, SYMBOL_SIZE],
        &[abi::DT_STRTAB as u64, strings_at, abi::DT_STRSZ as u64, strings.len() as u64, 0, 0],
        &symbols,
    ];
    let words = words.concat().into_iter().flat_map(u64::to_le_bytes);
    words.chain(hashes.into_iter().flat_map(u32::to_le_bytes)).chain(strings).collect()
}

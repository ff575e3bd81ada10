//! A processor's machine code, the tables that link it, and the way into it and back out.
//!
//! ```text
//! | lookup table | slots | trampolines, then regions |
//! ```
//!
//! Only its own thread runs this code, and never while it is being written, so no page is both writable and
//! executable. Code is never patched: a jump to a region that comes later goes through a slot.

use std::io;
use std::sync::Arc;

use memmap2::{MmapMut, MmapOptions};
use rustc_hash::FxHashMap;

use super::emit::{self, Trampolines};
use super::region::Region;
use crate::insn::Insn;
use crate::{Memory, PAGE_SIZE, Registers, interpret};

/// The bits of a guest's address that choose its entry of the lookup table: that address, and then its code's.
pub const LOOKUP_MASK: u64 = 0x3_fffc;
const LOOKUP_BYTES: usize = 4 * (LOOKUP_MASK as usize + 4);
const SLOT_BYTES: usize = 1 << 20;
const CODE_START: usize = LOOKUP_BYTES + SLOT_BYTES;
const CODE_BYTES: usize = 32 << 20;
/// More than the largest region takes.
const SPARE_CODE: usize = 2 << 20;
const SPARE_SLOTS: usize = 4096;

/// How compiled code ended. Either way, `pc` is what runs next.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Exit {
    Jumped,
    /// At something that the interpreter must do: a stop, or an access that may fault.
    GaveUp,
}

type Enter = unsafe extern "sysv64" fn(&mut Registers, *mut u8, usize, &Memory, u32) -> Exit;

pub struct Cache {
    memory: Arc<Memory>,
    mapping: MmapMut,
    /// Where the next code goes.
    end: usize,
    trampolines: Trampolines,
    regions: FxHashMap<u64, usize>,
    /// By the guest's address, the offset of the slot through which compiled code jumps there.
    slots: FxHashMap<u64, usize>,
    /// Compiled code hands pointers into these to the interpreter.
    retained: Vec<Arc<[Insn]>>,
}

impl Cache {
    pub fn new(memory: Arc<Memory>) -> io::Result<Cache> {
        let mapping = MmapOptions::new().len(CODE_START + CODE_BYTES).no_reserve_swap().map_anon()?;
        let (code, trampolines) = emit::trampolines(mapping.as_ptr().addr() + CODE_START);
        let (regions, slots) = Default::default();
        let mut cache =
            Cache { memory, mapping, end: CODE_START, trampolines, regions, slots, retained: Vec::new() };
        cache.append(&code)?;
        // Every other empty entry is in the wrong place to match its address of 0.
        cache.remember(0, trampolines.leave);
        Ok(cache)
    }

    pub fn is_full(&self) -> bool {
        self.mapping.len() - self.end < SPARE_CODE || SLOT_BYTES / 8 - self.slots.len() < SPARE_SLOTS
    }

    /// After a failure, nothing more can be run.
    pub fn add(mut self, region: &Region) -> io::Result<Cache> {
        let address = self.address(self.end);
        let code = emit::region(region, &mut self, address);
        self.append(&code)?;
        self.retained.extend(region.nodes.iter().map(|node| node.insns.clone()));
        self.regions.insert(region.entry, address);
        if let Some(&slot) = self.slots.get(&region.entry) {
            self.set_word(slot, address);
        }
        Ok(self)
    }

    /// Runs the code for `pc`, if there is any, until it ends or the memory's epoch is no longer `epoch`.
    #[inline]
    pub fn run(&mut self, regs: &mut Registers, epoch: u32) -> Option<Exit> {
        let entry = lookup_offset(regs.pc);
        let mut code = self.word(entry + 8);
        if self.word(entry) as u64 != regs.pc || regs.pc == 0 {
            code = self.code_for(regs.pc)?;
            self.remember(regs.pc, code);
        }
        // SAFETY: both addresses are of code that `emit` made for this cache and this memory, and `append` made
        // executable. It keeps to the System V convention, and reaches only `regs`, this cache, what `retained`
        // holds, and the reservation, within which it checks each of the guest's addresses to be.
        Some(unsafe {
            let enter = std::mem::transmute::<usize, Enter>(self.trampolines.enter);
            enter(regs, self.memory.raw.base(), code, &self.memory, epoch)
        })
    }

    pub fn code_for(&self, pc: u64) -> Option<usize> {
        self.regions.get(&pc).copied()
    }

    /// The address of a word that leads to the code for `pc` once there is some, and out until then.
    pub fn slot_for(&mut self, pc: u64) -> usize {
        let free = LOOKUP_BYTES + 8 * self.slots.len();
        let slot = *self.slots.entry(pc).or_insert(free);
        self.set_word(slot, self.trampolines.leave);
        self.address(slot)
    }

    pub fn lookup_table(&self) -> usize {
        self.address(0)
    }

    pub fn trampolines(&self) -> Trampolines {
        self.trampolines
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    fn remember(&mut self, pc: u64, code: usize) {
        self.set_word(lookup_offset(pc), pc as usize);
        self.set_word(lookup_offset(pc) + 8, code);
    }

    fn address(&self, offset: usize) -> usize {
        self.mapping.as_ptr().expose_provenance() + offset
    }

    #[inline]
    fn word(&self, offset: usize) -> usize {
        usize::from_le_bytes(self.mapping[offset..offset + 8].try_into().expect("eight bytes"))
    }

    fn set_word(&mut self, offset: usize, value: usize) {
        self.mapping[..CODE_START][offset..offset + 8].copy_from_slice(&value.to_le_bytes());
    }

    fn append(&mut self, code: &[u8]) -> io::Result<()> {
        let (first_page, end) = (self.end - self.end % PAGE_SIZE as usize, self.end + code.len());
        let pages = &mut self.mapping[first_page..end];
        protect(pages, libc::PROT_WRITE)?;
        pages[self.end - first_page..].copy_from_slice(code);
        protect(pages, libc::PROT_EXEC)?;
        self.end = end.next_multiple_of(32);
        Ok(())
    }
}

#[inline]
fn lookup_offset(pc: u64) -> usize {
    4 * (pc & LOOKUP_MASK) as usize
}

fn protect(pages: &mut [u8], access: i32) -> io::Result<()> {
    // SAFETY: these are a cache's pages of code, which stay readable, and which only `append` writes.
    match unsafe { libc::mprotect(pages.as_mut_ptr().cast(), pages.len(), libc::PROT_READ | access) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// What compiled code calls for an instruction that it does not do itself. Tells whether it ran without a fault.
pub extern "sysv64" fn interpret_one(regs: &mut Registers, memory: &Memory, insn: &Insn) -> bool {
    interpret::step(regs, memory, insn).is_ok()
}

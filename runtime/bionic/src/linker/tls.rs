//! ELF's thread-local storage. A thread gets its copy of a library's when it first uses it.

use elf::abi;
use rustc_hash::FxHashMap;

use crate::failure::{Outcome, Trap, attempt};
use crate::guest::Guest;
use crate::heap::{Cache, Heap};

/// That of a weak variable that is not defined, whose address is null.
pub const NO_MODULE: u64 = 0;
const OFFSET_BITS: u32 = 36;

/// A thread's copies, by the id of their library.
#[derive(Default)]
pub struct Blocks(FxHashMap<u64, Block>);

#[derive(Clone, Copy)]
struct Block {
    allocation: u64,
    start: u64,
}

impl Blocks {
    pub fn get(&self, module: u64) -> Option<u64> {
        self.0.get(&module).map(|block| block.start)
    }

    pub fn free_all(&mut self, heap: &Heap, cache: &mut Cache) {
        // One that the guest has damaged stays.
        self.0.drain().for_each(|(_, block)| _ = heap.free(cache, block.allocation));
    }
}

/// The word of a TLS descriptor that follows its resolver.
pub fn descriptor(module: u64, offset: u64) -> u64 {
    module << OFFSET_BITS | offset & ((1 << OFFSET_BITS) - 1)
}

/// Returns a variable's distance from the thread pointer, and changes no other register.
pub fn resolve_descriptor(g: &mut Guest, descriptor: u64) -> Outcome<u64> {
    let word: u64 = g.at(descriptor).get(8)?;
    let address = address(g, word >> OFFSET_BITS, word & ((1 << OFFSET_BITS) - 1))?;
    Ok(address.wrapping_sub(g.regs().tpidr))
}

pub fn address(g: &mut Guest, module: u64, offset: u64) -> Outcome<u64> {
    let known = g.thread.tls_blocks.borrow().get(module);
    let start = match known {
        Some(start) => start,
        None if module == NO_MODULE => 0,
        None => attempt(make_block(g, module))?
            .map_err(|_| Trap::Abort("there is no memory for thread-local storage".into()))?,
    };
    Ok(start.wrapping_add(offset))
}

#[cold]
fn make_block(g: &mut Guest, module: u64) -> Outcome<u64> {
    let object = g.process.linker.by_id(module);
    let found = object.as_ref().and_then(|object| Some((object, object.image.segment(abi::PT_TLS)?)));
    let (object, segment) =
        found.ok_or_else(|| Trap::Abort("no library has that thread-local storage".into()))?;
    let alignment = segment.p_align.checked_next_power_of_two().unwrap_or(1);
    // Variables are aligned as their addresses in the file are.
    let skew = segment.p_vaddr % alignment;
    let size = segment.p_memsz.saturating_add(skew);
    let allocation =
        g.process.heap.allocate_aligned(&mut g.thread.free_blocks.borrow_mut(), size, alignment)?;
    let start = allocation + skew;
    g.thread.tls_blocks.borrow_mut().0.insert(module, Block { allocation, start });
    g.memory.fill(start, 0, segment.p_memsz)?;
    g.memory.copy(
        start,
        object.image.bias.wrapping_add(segment.p_vaddr),
        segment.p_filesz.min(segment.p_memsz),
    )?;
    Ok(start)
}

//! `<malloc.h>`

use dalvik_arm64::PAGE_SIZE;
use rustix::io::Errno;

use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table};

pub fn register(t: &mut Table) {
    t.add("malloc", |g: &mut Guest, size: u64| g.allocate(size).map(Pointer));
    t.add("free", |g: &mut Guest, block: u64| g.free(block));
    t.add("calloc", |g: &mut Guest, count: u64, size: u64| {
        g.process
            .heap
            .allocate_zeroed(&mut g.thread.free_blocks.borrow_mut(), count.saturating_mul(size))
            .map(Pointer)
    });
    t.add("realloc", realloc);
    t.add("reallocarray", |g: &mut Guest, block: u64, count: u64, size: u64| {
        realloc(g, block, count.saturating_mul(size))
    });
    t.add("memalign", |g: &mut Guest, alignment: u64, size: u64| {
        aligned(g, alignment.checked_next_power_of_two().unwrap_or(0), size)
    });
    t.add("aligned_alloc", |g: &mut Guest, alignment: u64, size: u64| {
        require(size.is_multiple_of(alignment), Errno::INVAL)?;
        aligned(g, alignment, size)
    });
    t.add("valloc", |g: &mut Guest, size: u64| aligned(g, PAGE_SIZE, size));
    t.add_with_status("posix_memalign", |g: &mut Guest, out: u64, alignment: u64, size: u64| {
        require(alignment >= 8, Errno::INVAL)?;
        Ok(g.memory.write(out, aligned(g, alignment, size)?.0)?)
    });
    t.add(
        "malloc_usable_size",
        |g: &mut Guest, block: u64| if block == 0 { Ok(0) } else { g.process.heap.usable_size(block) },
    );
    t.add("mallinfo mallinfo2", |g: &mut Guest| {
        let ((mapped, used), result) = (g.process.heap.statistics(), g.regs().x(8));
        Ok(g.at(result).set_all(0, &[0, 0, 0, 0, mapped, mapped, 0, used, mapped - used, 0])?)
    });
    // Zero says that there is no such option.
    t.add_pure("mallopt", |_: i32, _: i32| 0);
}

pub fn aligned(g: &mut Guest, alignment: u64, size: u64) -> Outcome<Pointer> {
    require(alignment.is_power_of_two(), Errno::INVAL)?;
    g.process.heap.allocate_aligned(&mut g.thread.free_blocks.borrow_mut(), size, alignment).map(Pointer)
}

pub fn realloc(g: &mut Guest, block: u64, size: u64) -> Outcome<Pointer> {
    if block == 0 {
        return g.allocate(size).map(Pointer);
    }
    if size == 0 {
        return g.free(block).map(|()| Pointer(0));
    }
    let room = g.process.heap.usable_size(block)?;
    if size <= room && room - size <= 64.max(room / 2) {
        return Ok(Pointer(block));
    }
    // A block that grows by small steps would otherwise be copied at each.
    let ample = if size > room { size.max(room + room / 4) } else { size };
    let moved = g.allocate(ample).or_else(|_| g.allocate(size))?;
    g.memory.copy(moved, block, room.min(size))?;
    g.free(block).map(|()| Pointer(moved))
}

//! `<sys/mman.h>`

use std::ops::Range;
use std::sync::Arc;

use dalvik_arm64::{PAGE_SIZE, Protection};
use rustix::io::Errno;

use super::description::{Description, Object};
use super::{files, paths};
use crate::failure::{Outcome, attempt, fail, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::linker::system;
use crate::space::{Position, page_range, untagged};

const SHARED: u32 = 1;
const PRIVATE: u32 = 2;
const FIXED: u32 = 0x10;
const ANONYMOUS: u32 = 0x20;
const FIXED_IF_FREE: u32 = 0x10_0000;

pub fn register(t: &mut Table) {
    t.add_call(222, "mmap mmap64", mmap);
    t.add_call(215, "munmap", |g: &mut Guest, address: u64, length: u64| {
        unmap(g, changeable(address, length)?)
    });
    t.add_call(226, "mprotect", mprotect);
    t.add_call(216, "mremap", mremap);
    t.add_call(233, "madvise", madvise);
    t.add_with_status("posix_madvise", |g: &mut Guest, address: u64, length: u64| {
        madvise(g, address, length, 0)
    });
    t.add_call(227, "msync", |g: &mut Guest, address: u64, length: u64| {
        g.process.kernel.shared_mappings.write_back(g.memory, &mapped(g, address, length.max(1))?);
        Ok(())
    });
    // Nothing that the guest can see depends on whether a page is resident.
    let check = |g: &mut Guest, address: u64, length: u64| {
        mapped(g, address / PAGE_SIZE * PAGE_SIZE, length.saturating_add(address % PAGE_SIZE).max(1))
            .map(drop)
    };
    t.add_call(228, "mlock mlock2", check);
    t.add_call(229, "munlock", check);
    t.add_call(232, "mincore", |g: &mut Guest, address: u64, length: u64, out: u64| {
        let pages = mapped(g, address, length)?;
        Ok(g.memory.fill(out, 1, (pages.end - pages.start) / PAGE_SIZE)?)
    });
    t.add("brk sbrk", |_: &mut Guest| fail::<()>(Errno::NOMEM));
    t.add_call(
        270,
        "process_vm_readv",
        |g: &mut Guest, id: i32, own: u64, owns: u64, other: u64, others: u64| {
            copy_vectors(g, id, (own, owns), (other, others))
        },
    );
    t.add_call(
        271,
        "process_vm_writev",
        |g: &mut Guest, id: i32, own: u64, owns: u64, other: u64, others: u64| {
            copy_vectors(g, id, (other, others), (own, owns))
        },
    );
}

/// Pages that are not those of the system's libraries.
fn changeable(address: u64, length: u64) -> Outcome<Range<u64>> {
    let pages = page_range(address, length)?;
    require(pages.end <= system::ADDRESSES.start, Errno::ACCESS).map(|()| pages)
}

fn mapped(g: &Guest, address: u64, length: u64) -> Outcome<Range<u64>> {
    let pages = page_range(address, length)?;
    require(g.process.space.is_mapped(&pages), Errno::NOMEM).map(|()| pages)
}

/// Without the bits for branch targets and memory tags, which the processor lacks.
fn protection_of(bits: u32) -> Protection {
    Protection::from_bits_truncate(bits as u8 & 7)
}

fn mmap(
    g: &mut Guest,
    hint: u64,
    length: u64,
    rights: u32,
    flags: u32,
    number: i32,
    offset: i64,
) -> Outcome<u64> {
    require(
        flags & (SHARED | PRIVATE) != 0 && offset >= 0 && (offset as u64).is_multiple_of(PAGE_SIZE),
        Errno::INVAL,
    )?;
    let (space, protection, is_shared) = (&g.process.space, protection_of(rights), flags & SHARED != 0);
    let file = if flags & ANONYMOUS == 0 { Some(g.description(number)?) } else { None };
    let file = file.filter(|file| !matches!(file.object, Object::Zero));
    if let Some(file) = &file {
        require(matches!(file.object, Object::Host(_) | Object::Memory(..)), Errno::NODEV)?;
        let would_write = is_shared && protection.contains(Protection::WRITE);
        require(file.is_readable() && (file.is_writable() || !would_write), Errno::ACCESS)?;
    }
    let at_first = if file.is_some() { Protection::READ_WRITE } else { protection };
    let pages = if flags & FIXED_IF_FREE != 0 {
        space.map(Position::IfFree(changeable(hint, length)?.start), length, at_first)?
    } else if flags & FIXED != 0 {
        let pages = changeable(hint, length)?;
        g.process.kernel.shared_mappings.remove(g.memory, &pages);
        space.map(Position::Fixed(pages.start), length, at_first)?
    } else {
        let hinted = space.map(Position::IfFree(untagged(hint) / PAGE_SIZE * PAGE_SIZE), length, at_first);
        hinted.or_else(|_| space.map(Position::Anywhere, length, at_first))?
    };
    if let Some(file) = file {
        let filled = fill(g, &pages, file, offset as u64, is_shared);
        filled
            .and_then(|()| space.protect(pages.clone(), protection))
            .inspect_err(|_| _ = unmap(g, pages.clone()))?;
    }
    Ok(pages.start)
}

fn fill(g: &mut Guest, pages: &Range<u64>, file: Arc<Description>, offset: u64, is_shared: bool) -> Outcome {
    files::copy_to_guest(g, &file, offset, pages.start, pages.end - pages.start)?;
    g.process.space.name(
        pages.clone(),
        &String::from_utf8_lossy(&file.path),
        Some(pages.start.wrapping_sub(offset)),
    );
    if is_shared { g.process.kernel.shared_mappings.add(pages.clone(), file, offset) } else { Ok(()) }
}

/// Maps the first page of a file that the guest may read, unless some of it is mapped. An app that checks its own
/// signature finds its APK by looking for that in `/proc/self/maps`.
pub fn show_in_maps(g: &mut Guest, path: &str) -> Outcome {
    let space = &g.process.space;
    if space.has_name(path) {
        return Ok(());
    }
    let file = paths::open_description(g, paths::absolute(g, paths::WORKING_FOLDER, path.as_bytes())?, 0, 0)?;
    let page = space.map(Position::Anywhere, PAGE_SIZE, Protection::READ_WRITE)?;
    files::copy_to_guest(g, &file, 0, page.start, PAGE_SIZE)?;
    space.name(page.clone(), path, Some(page.start));
    space.protect(page, Protection::READ)
}

fn unmap(g: &Guest, pages: Range<u64>) -> Outcome {
    g.process.kernel.shared_mappings.remove(g.memory, &pages);
    g.process.space.unmap(pages)
}

fn mprotect(g: &mut Guest, address: u64, length: u64, rights: u32) -> Outcome {
    if length == 0 {
        return Ok(());
    }
    let (pages, protection) = (changeable(address, length)?, protection_of(rights));
    if !protection.contains(Protection::READ) {
        g.process.kernel.shared_mappings.write_back(g.memory, &pages);
    }
    g.process.space.protect(pages, protection)
}

fn mremap(
    g: &mut Guest,
    address: u64,
    old_length: u64,
    length: u64,
    flags: u32,
    target: u64,
) -> Outcome<u64> {
    const MAY_MOVE: u32 = 1;
    const TO_TARGET: u32 = 2;
    let (space, old) = (&g.process.space, changeable(address, old_length)?);
    require(space.is_mapped(&old), Errno::FAULT)?;
    let (in_place, protection) =
        (page_range(address, length)?, g.memory.protection(address).ok_or(Errno::FAULT)?);
    if flags & TO_TARGET == 0 && in_place.end <= old.end {
        if in_place.end < old.end {
            unmap(g, in_place.end..old.end)?;
        }
        return Ok(old.start);
    }
    let shared = g.process.kernel.shared_mappings.file_at(old.start);
    g.process.kernel.shared_mappings.write_back(g.memory, &old);
    let added = if flags & TO_TARGET != 0 {
        let pages = changeable(target, length)?;
        require(flags & MAY_MOVE != 0 && (pages.end <= old.start || old.end <= pages.start), Errno::INVAL)?;
        g.process.kernel.shared_mappings.remove(g.memory, &pages);
        space.map(Position::Fixed(pages.start), length, Protection::READ_WRITE)?
    } else {
        match attempt(space.map(Position::IfFree(old.end), in_place.end - old.end, Protection::READ_WRITE))? {
            Ok(tail) => {
                if let Some((file, offset)) = shared {
                    fill(g, &tail, file, offset + (old.end - old.start), true)?;
                }
                return space.protect(tail, protection).map(|()| old.start);
            }
            Err(_) if flags & MAY_MOVE != 0 => {
                space.map(Position::Anywhere, length, Protection::READ_WRITE)?
            }
            Err(_) => return fail(Errno::NOMEM),
        }
    };
    match shared {
        Some((file, offset)) => fill(g, &added, file, offset, true)?,
        None => {
            space.protect(old.clone(), Protection::READ)?;
            g.memory.copy(added.start, old.start, (old.end - old.start).min(added.end - added.start))?;
        }
    }
    unmap(g, old)?;
    space.protect(added.clone(), protection).map(|()| added.start)
}

fn madvise(g: &mut Guest, address: u64, length: u64, advice: i32) -> Outcome {
    const DONT_NEED: i32 = 4;
    const WIPE_ON_FORK: i32 = 18;
    // Random generators pass advice that does not exist, to learn whether they can trust the answer.
    require(matches!(advice, 0..=4 | 8 | 10..=WIPE_ON_FORK | 19..=21), Errno::INVAL)?;
    if length == 0 {
        return Ok(());
    }
    let pages = mapped(g, address, length)?;
    if advice == DONT_NEED {
        // A file's pages would be read again, so those stay as they are.
        for anonymous in g.process.space.anonymous_parts(&changeable(pages.start, length)?) {
            g.memory.discard(anonymous.start, anonymous.end - anonymous.start)?;
        }
    }
    Ok(())
}

/// Apps read their own memory this way, to learn with no fault whether they can.
fn copy_vectors(g: &mut Guest, process: i32, to: (u64, u64), from: (u64, u64)) -> Outcome<u64> {
    require(process == g.process.config.process_id, Errno::PERM)?;
    let read = |(list, count): (u64, u64)| -> Outcome<Vec<(u64, u64)>> {
        require(count <= 1024, Errno::INVAL)?;
        (0..count)
            .rev()
            .map(|index| Ok((g.at(list).get(16 * index)?, g.at(list).get(16 * index + 8)?)))
            .collect()
    };
    let (mut targets, mut sources, mut done) = (read(to)?, read(from)?, 0);
    while let (Some(target), Some(source)) = (targets.pop(), sources.pop()) {
        g.check_stop()?;
        let length = target.1.min(source.1);
        if g.memory.copy(target.0, source.0, length).is_err() {
            return if done > 0 { Ok(done) } else { fail(Errno::FAULT) };
        }
        done += length;
        targets.extend((target.1 > length).then(|| (target.0 + length, target.1 - length)));
        sources.extend((source.1 > length).then(|| (source.0 + length, source.1 - length)));
    }
    Ok(done)
}

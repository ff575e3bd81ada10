//! One region of code, mapped twice: to be written, and to be executed, so that no page is both.
//!
//! An emulator such as qemu-user cannot map it twice, and would not notice that code had changed by way of
//! another address. There the one mapping is both.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

use memmap2::{MmapOptions, MmapRaw};
use parking_lot::Mutex;

use super::InstalledCode;

/// Code is placed in blocks of this size, and each block records whose it is.
const BLOCK: usize = 128;
const READ_WRITE: libc::c_int = libc::PROT_READ | libc::PROT_WRITE;

/// A mapping of the region. It has no file, since `perf` reads its map only for such memory.
struct View {
    address: usize,
    size: usize,
}

impl View {
    fn new(size: usize) -> io::Result<Self> {
        let flags = libc::MAP_SHARED | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new mapping, wherever there is room.
        Self::of(unsafe { libc::mmap(std::ptr::null_mut(), size, READ_WRITE, flags, -1, 0) }, size)
    }

    fn twin(&self) -> io::Result<Self> {
        // SAFETY: with an old size of 0, this maps the same pages again and leaves the old mapping alone.
        Self::of(unsafe { libc::mremap(self.start().cast(), 0, self.size, libc::MREMAP_MAYMOVE) }, self.size)
    }

    fn allow(&mut self, access: libc::c_int) -> io::Result<()> {
        // SAFETY: the mapping is this view's own.
        let status = unsafe { libc::mprotect(self.start().cast(), self.size, access) };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    fn of(address: *mut libc::c_void, size: usize) -> io::Result<Self> {
        if address == libc::MAP_FAILED {
            Err(io::Error::last_os_error())
        } else {
            Ok(Self { address: address.expose_provenance(), size })
        }
    }

    fn start(&self) -> *mut u8 {
        std::ptr::with_exposed_provenance_mut(self.address)
    }
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: the mapping is this view's own, and no code runs once its VM is gone.
        unsafe { libc::munmap(self.start().cast(), self.size) };
    }
}

pub(super) struct CodeMemory {
    executable: View,
    /// `None` if the other is writable.
    writable: Option<View>,
    owners: MmapRaw,
    /// The lengths of the unused ranges, by offset.
    free: Mutex<BTreeMap<usize, usize>>,
    in_use: AtomicUsize,
}

/// One byte more than the code, so that a return address after a final call is still inside.
fn extent(size: usize) -> usize {
    (size + 1).next_multiple_of(BLOCK)
}

impl CodeMemory {
    pub(super) fn map(size: usize) -> io::Result<Self> {
        let mut executable = View::new(size.max(1).next_multiple_of(1 << 20))?;
        let writable = executable.twin().ok();
        executable.allow(libc::PROT_EXEC | if writable.is_some() { libc::PROT_READ } else { READ_WRITE })?;
        let owners = MmapOptions::new()
            .len(executable.size / BLOCK * size_of::<usize>())
            .no_reserve_swap()
            .map_anon()?;
        Ok(Self {
            executable,
            writable,
            owners: owners.into(),
            free: Mutex::new(BTreeMap::from([(0, size)])),
            in_use: AtomicUsize::new(0),
        })
    }

    #[inline]
    fn offset_of(&self, address: usize) -> usize {
        address.wrapping_sub(self.executable.start().addr())
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.in_use.load(Ordering::Relaxed)
    }

    pub(super) fn has_room_for(&self, size: usize) -> bool {
        self.free.lock().values().rev().any(|&length| length >= extent(size))
    }

    /// Copies `bytes` to the lowest free place, and returns their executable address.
    pub(super) fn allocate(&self, bytes: &[u8]) -> Option<usize> {
        let (mut free, needed) = (self.free.lock(), extent(bytes.len()));
        let (&offset, &length) = free.iter().find(|&(_, &length)| length >= needed)?;
        free.remove(&offset);
        self.in_use.fetch_add(needed, Ordering::Relaxed);
        if length > needed {
            free.insert(offset + needed, length - needed);
        }
        let address = self.executable.start().addr() + offset;
        self.update(address, bytes);
        Some(address)
    }

    pub(super) fn free(&self, address: usize, size: usize) {
        self.set_owner(address, size, std::ptr::null());
        let (mut free, mut offset, mut length) = (self.free.lock(), self.offset_of(address), extent(size));
        self.in_use.fetch_sub(length, Ordering::Relaxed);
        length += free.remove(&(offset + length)).unwrap_or(0);
        if let Some((&before, &before_length)) = free.range(..offset).next_back()
            && before + before_length == offset
        {
            (offset, length) = (before, before_length + length);
        }
        free.insert(offset, length);
    }

    /// Changes code that no thread is running.
    pub(super) fn update(&self, address: usize, bytes: &[u8]) {
        let offset = self.offset_of(address);
        let writable = self.writable.as_ref().unwrap_or(&self.executable);
        assert!(offset < writable.size && bytes.len() <= writable.size - offset);
        // SAFETY: the range is inside the mapping, and only the holder of the cache's lock writes there.
        let target = unsafe { std::slice::from_raw_parts_mut(writable.start().add(offset), bytes.len()) };
        // Even a store of the same bytes would make the processor decode the code again.
        if target != bytes {
            target.copy_from_slice(bytes);
        }
    }

    #[inline]
    fn owner(&self, address: usize) -> Option<&AtomicPtr<InstalledCode>> {
        // SAFETY: the mapping is zeroed, aligned, of that length, and used only as atomics.
        let owners =
            unsafe { std::slice::from_raw_parts(self.owners.as_ptr().cast(), self.executable.size / BLOCK) };
        owners.get(self.offset_of(address) / BLOCK)
    }

    pub(super) fn set_owner(&self, address: usize, size: usize, code: *const InstalledCode) {
        let blocks = (address..address + extent(size)).step_by(BLOCK).filter_map(|block| self.owner(block));
        blocks.for_each(|owner| owner.store(code.cast_mut(), Ordering::Release));
    }

    /// Null if `address` is in no installed code.
    #[inline]
    pub(super) fn owner_of(&self, address: usize) -> *const InstalledCode {
        self.owner(address).map_or(std::ptr::null(), |owner| owner.load(Ordering::Acquire))
    }
}

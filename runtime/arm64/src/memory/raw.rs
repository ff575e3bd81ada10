//! The host memory behind an address space: one reservation, which stays readable and writable as a whole.
//!
//! ```text
//! | epoch | a byte for each page | the guest's addresses, from 0 | slack |
//!                                ^ base
//! ```
//!
//! The guest's protections are only the bytes of the table. So a thread that loses a race with `munmap` touches
//! a stale page of the guest's, and never raises a signal. Other threads write the guest's bytes at any time: no
//! reference to them is ever made, and they are reached only by assembly and by the C library.

use std::arch::asm;
use std::io;
use std::sync::atomic::{AtomicU8, AtomicU32};

use memmap2::{MmapOptions, MmapRaw, UncheckedAdvice};

use super::PAGE_SIZE;

const PAGE: usize = PAGE_SIZE as usize;
/// Compiled code checks the page where an access starts, and may then reach this far.
const SLACK: usize = 2 * PAGE;

pub(crate) struct Reservation {
    mapping: MmapRaw,
    /// The offset of the guest's address 0.
    start: usize,
    size: u64,
}

/// Bytes that are known to lie inside a reservation.
#[derive(Clone, Copy)]
pub(crate) struct Span<'m> {
    first: *mut u8,
    len: usize,
    _owner: &'m Reservation,
}

impl Reservation {
    pub fn new(size: u64) -> io::Result<Reservation> {
        let start = PAGE + (size as usize / PAGE).next_multiple_of(PAGE);
        let mapping = MmapOptions::new().len(start + size as usize + SLACK).no_reserve_swap().map_anon()?;
        Ok(Reservation { mapping: mapping.into(), start, size })
    }

    #[inline(always)]
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Where the guest's address 0 is.
    #[inline(always)]
    pub fn base(&self) -> *mut u8 {
        self.mapping.as_mut_ptr().wrapping_add(self.start)
    }

    /// Where [`Self::pages`] is, from the base.
    pub fn pages_offset(&self) -> i32 {
        self.epoch_offset() + PAGE as i32
    }

    /// Where [`Self::epoch`] is, from the base.
    pub fn epoch_offset(&self) -> i32 {
        -(self.start as i32)
    }

    #[inline(always)]
    pub fn pages(&self) -> &[AtomicU8] {
        let table = self.mapping.as_mut_ptr().wrapping_add(PAGE);
        // SAFETY: `new` left a byte there for each page. No span reaches them, so all access is atomic.
        unsafe { std::slice::from_raw_parts(table.cast(), self.size as usize / PAGE) }
    }

    /// A count of the events that running threads must look up from their work for.
    #[inline(always)]
    pub fn epoch(&self) -> &AtomicU32 {
        // SAFETY: the mapping's first word is aligned, and is reached only through here and by atomic loads.
        unsafe { AtomicU32::from_ptr(self.mapping.as_mut_ptr().cast()) }
    }

    #[inline(always)]
    pub fn span(&self, address: u64, len: u64) -> Option<Span<'_>> {
        let inside = address <= self.size && len <= self.size - address;
        inside.then(|| Span {
            first: self.base().wrapping_add(address as usize),
            len: len as usize,
            _owner: self,
        })
    }

    /// Zeroes whole pages, and gives them back to the system.
    pub fn release(&self, address: u64, len: u64) {
        let span = self.span(address, len).expect("the pages are inside the reservation");
        assert!((address | len).is_multiple_of(PAGE_SIZE));
        let offset = self.start + address as usize;
        // SAFETY: these are the guest's bytes, to which there is no reference.
        let released =
            unsafe { self.mapping.unchecked_advise_range(UncheckedAdvice::DontNeed, offset, span.len) };
        // The system refuses if the host has locked its memory.
        if released.is_err() {
            span.fill(0);
        }
    }
}

impl Span<'_> {
    /// One of the values of `1 << size` bytes that the span holds.
    #[inline(always)]
    pub fn element(self, index: usize, size: u8) -> Self {
        assert!(size <= 4 && index < self.len >> size);
        Span { first: self.first.wrapping_add(index << size), len: 1 << size, ..self }
    }

    pub fn as_ptr(self) -> *mut u8 {
        self.first
    }

    /// The value of a span of 1, 2, 4, 8 or 16 bytes. Each aligned part of up to 8 bytes is read at once.
    #[inline(always)]
    pub fn load(self) -> u128 {
        let (low, mut high): (u64, u64);
        high = 0;
        // SAFETY: each arm reads exactly the span.
        unsafe {
            match self.len {
                1 => asm!("movzx {:e}, byte ptr [{}]", out(reg) low, in(reg) self.first, options(nostack)),
                2 => asm!("movzx {:e}, word ptr [{}]", out(reg) low, in(reg) self.first, options(nostack)),
                4 => asm!("mov {:e}, [{}]", out(reg) low, in(reg) self.first, options(nostack)),
                8 => asm!("mov {}, [{}]", out(reg) low, in(reg) self.first, options(nostack)),
                16 => asm!("mov {0}, [{2}]", "mov {1}, [{2} + 8]",
                    out(reg) low, out(reg) high, in(reg) self.first, options(nostack)),
                _ => unreachable!("no scalar has this size"),
            }
        }
        u128::from(high) << 64 | u128::from(low)
    }

    #[inline(always)]
    pub fn store(self, value: u128) {
        let (low, high) = (value as u64, (value >> 64) as u64);
        // SAFETY: each arm writes exactly the span.
        unsafe {
            match self.len {
                1 => asm!("mov [{}], {:l}", in(reg) self.first, in(reg) low, options(nostack)),
                2 => asm!("mov [{}], {:x}", in(reg) self.first, in(reg) low, options(nostack)),
                4 => asm!("mov [{}], {:e}", in(reg) self.first, in(reg) low, options(nostack)),
                8 => asm!("mov [{}], {}", in(reg) self.first, in(reg) low, options(nostack)),
                16 => asm!("mov [{0}], {1}", "mov [{0} + 8], {2}",
                    in(reg) self.first, in(reg) low, in(reg) high, options(nostack)),
                _ => unreachable!("no scalar has this size"),
            }
        }
    }

    /// Stores `new` if the span, which is aligned to its size, holds `expected`. Returns what it held.
    #[inline]
    pub fn compare_exchange(self, expected: u128, new: u128) -> u128 {
        assert!(self.len.is_power_of_two() && self.first.addr() & (self.len - 1) == 0);
        let (mut low, mut high) = (expected as u64, (expected >> 64) as u64);
        let (at, value) = (self.first, new as u64);
        // SAFETY: each arm reaches exactly the span, which is aligned as `cmpxchg16b` demands. `rbx` is restored.
        unsafe {
            match self.len {
                1 => asm!("lock cmpxchg [{}], {:l}", in(reg) at, in(reg) value, inout("rax") low),
                2 => asm!("lock cmpxchg [{}], {:x}", in(reg) at, in(reg) value, inout("rax") low),
                4 => asm!("lock cmpxchg [{}], {:e}", in(reg) at, in(reg) value, inout("rax") low),
                8 => asm!("lock cmpxchg [{}], {}", in(reg) at, in(reg) value, inout("rax") low),
                16 => asm!("xchg rsi, rbx", "lock cmpxchg16b [rdi]", "mov rbx, rsi", in("rdi") at,
                    inout("rsi") value => _, in("rcx") (new >> 64) as u64, inout("rax") low, inout("rdx") high),
                _ => unreachable!("no scalar has this size"),
            }
        }
        u128::from(high) << 64 | u128::from(low)
    }

    #[inline]
    pub fn read_into(self, buffer: &mut [u8]) {
        assert_eq!(self.len, buffer.len());
        // SAFETY: both are valid for `len` bytes.
        unsafe { libc::memmove(buffer.as_mut_ptr().cast(), self.first.cast(), self.len) };
    }

    #[inline]
    pub fn write_from(self, bytes: &[u8]) {
        assert_eq!(self.len, bytes.len());
        // SAFETY: both are valid for `len` bytes.
        unsafe { libc::memmove(self.first.cast(), bytes.as_ptr().cast(), self.len) };
    }

    #[inline]
    pub fn copy_from(self, source: Span<'_>) {
        assert_eq!(self.len, source.len);
        // SAFETY: both are valid for `len` bytes, and may overlap.
        unsafe { libc::memmove(self.first.cast(), source.first.cast(), self.len) };
    }

    #[inline]
    pub fn fill(self, byte: u8) {
        // SAFETY: the span is valid for `len` bytes.
        unsafe { libc::memset(self.first.cast(), byte.into(), self.len) };
    }

    #[inline]
    pub fn find(self, byte: u8) -> Option<u64> {
        // SAFETY: the span is valid for `len` bytes.
        let found = unsafe { libc::memchr(self.first.cast(), byte.into(), self.len) };
        (!found.is_null()).then(|| (found.addr() - self.first.addr()) as u64)
    }

    #[inline]
    pub fn compare(self, other: Span<'_>) -> i32 {
        assert_eq!(self.len, other.len);
        // SAFETY: both are valid for `len` bytes.
        unsafe { libc::memcmp(self.first.cast(), other.first.cast(), self.len) }
    }
}

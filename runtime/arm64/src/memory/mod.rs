//! The guest's address space: what is mapped, and checked access to it.

mod access;
mod mapping;
mod raw;
mod rewrites;

use std::sync::atomic::Ordering;
use std::{fmt, io};

use parking_lot::Mutex;

pub use access::Scalar;
pub use mapping::{MapError, Region};
pub(crate) use raw::Reservation;

pub const PAGE_SIZE: u64 = 4096;
const MAX_SIZE: u64 = 1 << 39;

bitflags::bitflags! {
    /// What may be done with a page. The first three have the values of `PROT_READ`, `PROT_WRITE` and `PROT_EXEC`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Protection: u8 {
        const READ = 1;
        /// As on arm64 Linux, this implies `READ`.
        const WRITE = 2;
        const EXECUTE = 4;
        /// Every address in the page is a host function: a jump there stops with [`crate::Stop::HostCall`].
        /// This cancels `EXECUTE`.
        const HOST = 8;
        const READ_WRITE = 3;
        const READ_EXECUTE = 5;
    }
}

/// The bits of a page's byte that are not its [`Protection`].
pub(crate) mod page {
    pub const MAPPED: u8 = 0x10;
    /// This page and the next can both be read, so an access that starts here needs no second check.
    pub const READ_ONWARD: u8 = 0x20;
    pub const WRITE_ONWARD: u8 = 0x40;
    /// Some processor has decoded instructions from this page.
    pub const DECODED: u8 = 0x80;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Execute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultCause {
    /// `SEGV_MAPERR`
    Unmapped,
    /// `SEGV_ACCERR`
    Protected,
    /// `BUS_ADRALN`: an atomic access or a jump to an address that is not a multiple of its size.
    Misaligned,
}

/// An access that was refused. `address` is the first byte that could not be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot {access} address {address:#x}, which is {cause}")]
pub struct Fault {
    pub address: u64,
    pub access: Access,
    pub cause: FaultCause,
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Access::Read => "read",
            Access::Write => "write",
            Access::Execute => "execute",
        })
    }
}

impl fmt::Display for FaultCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FaultCause::Unmapped => "not mapped",
            FaultCause::Protected => "protected",
            FaultCause::Misaligned => "misaligned",
        })
    }
}

/// An address space, shared by the guest's threads and the host. Every access is checked, and ignores the top byte
/// of its address.
pub struct Memory {
    pub(crate) raw: Reservation,
    /// Also held while the protection of any page changes.
    mapped: Mutex<mapping::Intervals>,
    rewrites: Mutex<rewrites::Log>,
}

impl Memory {
    /// An empty space with the addresses from 0 to `size`, which is whole pages and at most 512 GiB. That much of
    /// the host's address space is reserved, but only the pages that are touched cost memory.
    pub fn new(size: u64) -> io::Result<Memory> {
        if size == 0 || size > MAX_SIZE || !size.is_multiple_of(PAGE_SIZE) {
            let cause = format!("an address space cannot have {size} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        Ok(Memory { raw: Reservation::new(size)?, mapped: Mutex::default(), rewrites: Mutex::default() })
    }

    pub fn size(&self) -> u64 {
        self.raw.size()
    }

    /// The protection of the page that holds `address`, if it is mapped.
    pub fn protection(&self, address: u64) -> Option<Protection> {
        let bits = self.page_bits(untagged(address));
        (bits & page::MAPPED != 0).then_some(Protection::from_bits_truncate(bits))
    }

    #[inline(always)]
    pub(crate) fn page_bits(&self, address: u64) -> u8 {
        match self.raw.pages().get((address / PAGE_SIZE) as usize) {
            Some(bits) => bits.load(Ordering::Relaxed),
            None => 0,
        }
    }

    /// Makes every running processor look for an interrupt, and for code that has been rewritten.
    pub(crate) fn alert(&self) {
        self.raw.epoch().fetch_add(1, Ordering::SeqCst);
    }
}

#[inline(always)]
pub(crate) fn untagged(address: u64) -> u64 {
    address & (u64::MAX >> 8)
}

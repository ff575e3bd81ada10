//! Checked reads and writes. One that faults has written nothing.

use super::raw::Span;
use super::{Access, Fault, FaultCause, Memory, PAGE_SIZE, Protection, page, untagged};

/// An integer that the guest stores in little-endian order.
pub trait Scalar: Copy {
    fn from_bits(bits: u128) -> Self;
    /// The value's bytes, extended with zeros.
    fn to_bits(self) -> u128;
}

macro_rules! scalars {
    ($($scalar:ty: $unsigned:ty),*) => {$(
        impl Scalar for $scalar {
            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn to_bits(self) -> u128 {
                self as $unsigned as u128
            }
        }
    )*};
}

scalars!(u8: u8, u16: u16, u32: u32, u64: u64, u128: u128, i8: u8, i16: u16, i32: u32, i64: u64);

impl Memory {
    /// An aligned read of up to 8 bytes is atomic, and acquires.
    #[inline(always)]
    pub fn read<T: Scalar>(&self, address: u64) -> Result<T, Fault> {
        Ok(T::from_bits(self.span(address, size_of::<T>() as u64, Access::Read)?.load()))
    }

    /// An aligned write of up to 8 bytes is atomic, and releases.
    #[inline(always)]
    pub fn write<T: Scalar>(&self, address: u64, value: T) -> Result<(), Fault> {
        self.span(address, size_of::<T>() as u64, Access::Write)?.store(value.to_bits());
        Ok(())
    }

    /// Atomically stores `new` if `expected` is there, and returns what was there. It is a full barrier.
    pub fn compare_exchange<T: Scalar>(&self, address: u64, expected: T, new: T) -> Result<T, Fault> {
        let span = self.aligned_span(address, size_of::<T>() as u64, Access::Write)?;
        Ok(T::from_bits(span.compare_exchange(expected.to_bits(), new.to_bits())))
    }

    /// Atomically replaces a value by what `change` makes of it, and returns the old one. It is a full barrier.
    pub fn update<T: Scalar>(&self, address: u64, mut change: impl FnMut(T) -> T) -> Result<T, Fault> {
        let span = self.aligned_span(address, size_of::<T>() as u64, Access::Write)?;
        Ok(T::from_bits(span.update(|old| change(T::from_bits(old)).to_bits())))
    }

    /// Whether all of `len` bytes allow `access`.
    #[inline]
    pub fn check(&self, address: u64, len: u64, access: Access) -> Result<(), Fault> {
        self.span(address, len, access).map(drop)
    }

    /// Where the bytes are in the host, for a direct buffer. They stay readable and writable there for as long as
    /// this `Memory` lives, even if the guest unmaps them, and the guest may write them at any time.
    pub fn host_pointer(&self, address: u64, len: u64, access: Access) -> Result<*mut u8, Fault> {
        Ok(self.span(address, len, access)?.as_ptr())
    }

    /// The guest's address of `len` bytes of the host's, if they are inside this space.
    pub fn guest_address(&self, pointer: *const u8, len: u64) -> Option<u64> {
        let address = pointer.addr().checked_sub(self.raw.base().addr())? as u64;
        self.raw.span(address, len).map(|_| address)
    }

    #[inline]
    pub fn read_into(&self, address: u64, buffer: &mut [u8]) -> Result<(), Fault> {
        self.span(address, buffer.len() as u64, Access::Read)?.read_into(buffer);
        Ok(())
    }

    /// Allocates only once the bytes are known to be there.
    pub fn read_bytes(&self, address: u64, len: u64) -> Result<Vec<u8>, Fault> {
        let span = self.span(address, len, Access::Read)?;
        let mut bytes = vec![0; len as usize];
        span.read_into(&mut bytes);
        Ok(bytes)
    }

    #[inline]
    pub fn write_bytes(&self, address: u64, bytes: &[u8]) -> Result<(), Fault> {
        self.span(address, bytes.len() as u64, Access::Write)?.write_from(bytes);
        Ok(())
    }

    /// `memmove`
    #[inline]
    pub fn copy(&self, to: u64, from: u64, len: u64) -> Result<(), Fault> {
        let source = self.span(from, len, Access::Read)?;
        self.span(to, len, Access::Write)?.copy_from(source);
        Ok(())
    }

    /// `memset`
    #[inline]
    pub fn fill(&self, address: u64, byte: u8, len: u64) -> Result<(), Fault> {
        self.span(address, len, Access::Write)?.fill(byte);
        Ok(())
    }

    /// `memcmp`. It reads no page beyond the first difference.
    #[inline]
    pub fn compare(&self, left: u64, right: u64, len: u64) -> Result<i32, Fault> {
        let mut done = 0;
        while done < len {
            let (left, right) = (left.wrapping_add(done), right.wrapping_add(done));
            let step = (len - done).min(rest_of_page(left)).min(rest_of_page(right));
            match self.span(left, step, Access::Read)?.compare(self.span(right, step, Access::Read)?) {
                0 => done += step,
                difference => return Ok(difference),
            }
        }
        Ok(0)
    }

    /// `memchr`, as an offset from `address`. It reads no page beyond the byte that it finds.
    #[inline]
    pub fn find(&self, address: u64, byte: u8, limit: u64) -> Result<Option<u64>, Fault> {
        let mut done = 0;
        while done < limit {
            let at = address.wrapping_add(done);
            let step = (limit - done).min(rest_of_page(at));
            if let Some(offset) = self.span(at, step, Access::Read)?.find(byte) {
                return Ok(Some(done + offset));
            }
            done += step;
        }
        Ok(None)
    }

    /// `strnlen`
    #[inline]
    pub fn string_length(&self, address: u64, limit: u64) -> Result<u64, Fault> {
        Ok(self.find(address, 0, limit)?.unwrap_or(limit))
    }

    /// The bytes before the next NUL.
    pub fn c_string(&self, address: u64) -> Result<Vec<u8>, Fault> {
        self.read_bytes(address, self.string_length(address, u64::MAX)?)
    }

    #[inline(always)]
    pub(crate) fn span(&self, address: u64, len: u64, access: Access) -> Result<Span<'_>, Fault> {
        let address = untagged(address);
        if len <= rest_of_page(address)
            && self.page_bits(address) & access.needs() != 0
            && let Some(span) = self.raw.span(address, len)
        {
            return Ok(span);
        }
        self.span_of_pages(address, len, access)
    }

    pub(crate) fn aligned_span(&self, address: u64, len: u64, access: Access) -> Result<Span<'_>, Fault> {
        if address & (len - 1) != 0 {
            return Err(Fault { address: untagged(address), access, cause: FaultCause::Misaligned });
        }
        self.span(address, len, access)
    }

    #[inline(never)]
    fn span_of_pages(&self, address: u64, len: u64, access: Access) -> Result<Span<'_>, Fault> {
        let mut at = address;
        while at - address < len {
            let bits = self.page_bits(at);
            if bits & access.needs() == 0 {
                let cause =
                    if bits & page::MAPPED == 0 { FaultCause::Unmapped } else { FaultCause::Protected };
                return Err(Fault { address: at, access, cause });
            }
            at += rest_of_page(at);
        }
        // No bytes may be reached at any address.
        let address = if len == 0 { 0 } else { address };
        Ok(self.raw.span(address, len).expect("mapped pages are inside the reservation"))
    }
}

impl Span<'_> {
    #[inline]
    pub fn update(self, mut change: impl FnMut(u128) -> u128) -> u128 {
        let mut old = self.load();
        loop {
            match self.compare_exchange(old, change(old)) {
                found if found == old => return old,
                found => old = found,
            }
        }
    }
}

impl Access {
    #[inline(always)]
    pub(crate) fn of(load: bool) -> Access {
        if load { Access::Read } else { Access::Write }
    }

    #[inline(always)]
    pub(crate) fn needs(self) -> u8 {
        match self {
            Access::Read => Protection::READ.bits(),
            Access::Write => Protection::WRITE.bits(),
            Access::Execute => Protection::EXECUTE.bits(),
        }
    }
}

#[inline(always)]
fn rest_of_page(address: u64) -> u64 {
    PAGE_SIZE - address % PAGE_SIZE
}

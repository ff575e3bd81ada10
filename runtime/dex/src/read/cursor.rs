//! Reads the numbers of one item in order, checking each against the end of the file.

use super::{DexError, Fault, Result};
use crate::Origin;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    file: &'a Origin,
    item: &'static str,
    offset: u32,
}

impl<'a> Cursor<'a> {
    /// A cursor at the start of the `item` at `offset`.
    #[inline]
    pub fn new(bytes: &'a [u8], file: &'a Origin, item: &'static str, offset: u32) -> Cursor<'a> {
        Cursor { rest: bytes.get(offset as usize..).unwrap_or_default(), file, item, offset }
    }

    #[cold]
    pub fn outside(&self) -> DexError {
        DexError {
            file: self.file.clone(),
            fault: Fault::ItemOutside { item: self.item, offset: self.offset },
        }
    }

    #[cold]
    pub fn malformed(&self, problem: &'static str) -> DexError {
        let fault = Fault::Malformed { item: self.item, offset: self.offset, problem };
        DexError { file: self.file.clone(), fault }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| self.outside())
    }

    /// `count` records of `N` bytes each.
    #[inline]
    pub fn records<const N: usize>(&mut self, count: u32) -> Result<&'a [[u8; N]]> {
        Ok(self.bytes((count as usize).saturating_mul(N))?.as_chunks().0)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        Ok(u16::from_le_bytes(self.records(1)?[0]))
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.records(1)?[0]))
    }

    /// The value of a LEB128 number, and how many bits it was given in. As on Android, the fifth byte is
    /// the last whatever its high bits say.
    #[inline]
    fn leb(&mut self) -> Result<(u32, u32)> {
        let (mut value, mut bits) = (0, 0);
        loop {
            let byte = self.u8()?;
            value |= u32::from(byte & 0x7f) << bits;
            bits += 7;
            if byte < 0x80 || bits > 32 {
                return Ok((value, bits));
            }
        }
    }

    #[inline]
    pub fn uleb(&mut self) -> Result<u32> {
        Ok(self.leb()?.0)
    }

    pub fn sleb(&mut self) -> Result<i32> {
        let (value, bits) = self.leb()?;
        let unused = 32u32.saturating_sub(bits);
        Ok((value << unused) as i32 >> unused)
    }

    /// An index that is stored plus one, so that 0 is none.
    pub fn optional_index(&mut self) -> Result<Option<u32>> {
        Ok(self.uleb()?.checked_sub(1))
    }

    /// Reads `count` things of at least a byte each. A false count cannot exhaust memory.
    pub fn list<T>(&mut self, count: u32, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut list = Vec::with_capacity(count.min(256) as usize);
        for _ in 0..count {
            list.push(read(self)?);
        }
        Ok(list)
    }
}

//! Android's packed relocations, "APS2": groups that share some fields, all in signed LEB128.

use elf::relocation::Rela;

use super::Malformed;

const SHARES_INFO: u64 = 1;
const SHARES_STEP: u64 = 2;
const SHARES_ADDEND: u64 = 4;
const HAS_ADDEND: u64 = 8;

const INVALID: Malformed = Malformed::Invalid("table of packed relocations");

pub struct Unpacker<'a> {
    bytes: &'a [u8],
    pub left: u64,
    left_in_group: u64,
    flags: u64,
    step: u64,
    offset: u64,
    info: u64,
    addend: u64,
}

impl<'a> Unpacker<'a> {
    pub fn new(table: &'a [u8]) -> Result<Self, Malformed> {
        let bytes = table.strip_prefix(b"APS2").ok_or(INVALID)?;
        let mut unpacker =
            Unpacker { bytes, left: 0, left_in_group: 0, flags: 0, step: 0, offset: 0, info: 0, addend: 0 };
        unpacker.left = unpacker.number()?;
        unpacker.offset = unpacker.number()?;
        Ok(unpacker)
    }

    /// The next relocation, of those that are [`Self::left`].
    pub fn take(&mut self) -> Result<Rela, Malformed> {
        while self.left_in_group == 0 {
            self.begin_group()?;
        }
        self.left -= 1;
        self.left_in_group -= 1;
        let step = if self.has(SHARES_STEP) { self.step } else { self.number()? };
        self.offset = self.offset.wrapping_add(step);
        if !self.has(SHARES_INFO) {
            self.info = self.number()?;
        }
        if self.has(HAS_ADDEND) && !self.has(SHARES_ADDEND) {
            self.addend = self.addend.wrapping_add(self.number()?);
        }
        let (r_sym, r_type) = ((self.info >> 32) as u32, self.info as u32);
        Ok(Rela { r_offset: self.offset, r_sym, r_type, r_addend: self.addend as i64 })
    }

    fn begin_group(&mut self) -> Result<(), Malformed> {
        self.left_in_group = self.number()?;
        self.flags = self.number()?;
        if self.has(SHARES_STEP) {
            self.step = self.number()?;
        }
        if self.has(SHARES_INFO) {
            self.info = self.number()?;
        }
        if !self.has(HAS_ADDEND) {
            self.addend = 0;
        } else if self.has(SHARES_ADDEND) {
            self.addend = self.addend.wrapping_add(self.number()?);
        }
        Ok(())
    }

    fn has(&self, flag: u64) -> bool {
        self.flags & flag != 0
    }

    fn number(&mut self) -> Result<u64, Malformed> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.bytes.split_off_first().ok_or(INVALID)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                let sign = if byte & 0x40 != 0 { u64::MAX.unbounded_shl(shift + 7) } else { 0 };
                return Ok(value | sign);
            }
        }
        Err(INVALID)
    }
}

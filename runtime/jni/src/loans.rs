//! The copies of strings and arrays that native code is lent. Where types are checked, so is what it gives back.

use crate::call::Call;
use crate::side::Outcome;

impl Call<'_, '_> {
    /// Copies `bytes` to memory that native code gives back later, and reads the argument that asks whether it is a copy.
    pub fn lend(&mut self, bytes: &[u8]) -> Outcome<u64> {
        let address = self.side.allocate(bytes.len().max(1));
        let address = address.ok_or_else(|| self.cx.throw_out_of_memory("no native memory for a copy"))?;
        self.side.write(address, bytes)?;
        self.lent(address)
    }

    pub fn lent(&mut self, address: u64) -> Outcome<u64> {
        self.answer_is_copy(true)?;
        if self.is_checked() {
            self.env.jni().loans.lock().insert((self.machine, address));
        }
        self.note_result(|| format!("{address:#x}"));
        Ok(address)
    }

    pub fn answer_is_copy(&mut self, is_copy: bool) -> Outcome<()> {
        match self.word() {
            0 => Ok(()),
            address => self.side.write(address, &[is_copy.into()]),
        }
    }

    /// Says whether `address` is out on loan, as far as anyone has kept track.
    pub fn is_lent(&self, address: u64) -> Outcome<bool> {
        let is_lent = address != 0
            && (!self.is_checked() || self.env.jni().loans.lock().contains(&(self.machine, address)));
        if !is_lent {
            self.frown(format_args!(
                "{address:#x} is not what JNI handed out, or has been released already"
            ))?;
        }
        Ok(is_lent)
    }

    pub fn take_back(&self, address: u64) -> Outcome<()> {
        if self.is_checked() {
            self.env.jni().loans.lock().remove(&(self.machine, address));
        }
        self.side.free(address)
    }
}

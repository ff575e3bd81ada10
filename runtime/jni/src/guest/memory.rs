//! The guest's side of a call, whose every address is checked.

use std::cell::RefCell;

use dalvik_arm64::{Access, Memory};
use dalvik_bionic::{Arguments, Fault};

use super::ThreadState;
use crate::side::{Failure, List, Outcome, Side, fatal};

pub struct GuestSide<'a> {
    pub state: &'a ThreadState,
    /// With its registers used up.
    pub stack: RefCell<Arguments<'a>>,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        fatal(fault)
    }
}

impl GuestSide<'_> {
    fn memory(&self) -> &Memory {
        self.state.thread.process().memory()
    }
}

impl Side for GuestSide<'_> {
    fn read(&self, address: u64, buffer: &mut [u8]) -> Outcome<()> {
        Ok(self.memory().read_into(address, buffer)?)
    }

    fn write(&self, address: u64, bytes: &[u8]) -> Outcome<()> {
        Ok(self.memory().write_bytes(address, bytes)?)
    }

    fn read_vec(&self, address: u64, length: usize) -> Outcome<Vec<u8>> {
        Ok(self.memory().read_bytes(address, length as u64)?)
    }

    fn c_string(&self, address: u64) -> Outcome<Vec<u8>> {
        Ok(self.memory().c_string(address)?)
    }

    fn allocate(&self, size: usize) -> Option<u64> {
        self.state.thread.allocate(size as u64)
    }

    fn free(&self, address: u64) -> Outcome<()> {
        self.state
            .thread
            .free(address)
            .map_err(|_| fatal(format_args!("{address:#x} has been freed already")))
    }

    fn next_on_stack(&self) -> Outcome<u64> {
        Ok(self.stack.borrow_mut().integer()?)
    }

    /// It has the stack, the ends of the two areas, and how far before those the next registers are.
    fn list(&self, argument: u64) -> Outcome<List> {
        let field = |offset| argument.wrapping_add(offset);
        let rest = |end, distance| -> Outcome<_> {
            let (end, distance) =
                (self.read_word(field(end))?, self.memory().read::<u32>(field(distance))? as i32);
            Ok(end.wrapping_add_signed(distance.min(0).into())..end)
        };
        Ok(List { stack: self.read_word(argument)?, general: rest(8, 24)?, floats: rest(16, 28)? })
    }

    fn describe(&self, address: u64) -> String {
        self.state.thread.process().describe(address).to_string()
    }

    fn java_vm(&self) -> u64 {
        self.state.java_vm
    }

    /// Whatever the guest does with the bytes later, the host can reach them for as long as the VM lasts.
    fn address_for_java(&self, address: u64, length: u64) -> Outcome<u64> {
        Ok(self.memory().host_pointer(address, length, Access::Read)?.expose_provenance() as u64)
    }

    fn address_for_side(&self, address: u64, length: u64) -> Outcome<u64> {
        let found = self.memory().guest_address(std::ptr::without_provenance(address as usize), length);
        found.ok_or_else(|| {
            fatal("arm64 code cannot reach a mapped file, or a buffer that is older than its library")
        })
    }
}

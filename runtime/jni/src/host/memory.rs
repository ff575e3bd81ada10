//! The host's side of a call, whose memory is the process's own.

use std::cell::Cell;
use std::ffi::CStr;

use crate::env::Env;
use crate::side::{List, Outcome, Side, fatal};

pub struct HostSide<'a> {
    env: &'a Env,
    stack: Cell<u64>,
}

/// What a `va_list` points at.
#[repr(C)]
struct VaList {
    general_offset: u32,
    float_offset: u32,
    stack: u64,
    saved: u64,
}

impl<'a> HostSide<'a> {
    /// # Safety
    /// Each address that it is given is 0, or is valid for what is asked.
    #[inline]
    pub unsafe fn new(env: &'a Env, stack: u64) -> Self {
        Self { env, stack: Cell::new(stack) }
    }
}

#[inline]
fn pointer<T>(address: u64) -> Outcome<*mut T> {
    if address == 0 {
        Err(fatal("a pointer is NULL"))
    } else {
        Ok(std::ptr::with_exposed_provenance_mut(address as usize))
    }
}

impl Side for HostSide<'_> {
    fn read(&self, address: u64, buffer: &mut [u8]) -> Outcome<()> {
        if !buffer.is_empty() {
            // SAFETY: the promise made to `new`.
            unsafe { pointer::<u8>(address)?.copy_to(buffer.as_mut_ptr(), buffer.len()) };
        }
        Ok(())
    }

    fn write(&self, address: u64, bytes: &[u8]) -> Outcome<()> {
        if !bytes.is_empty() {
            // SAFETY: the promise made to `new`.
            unsafe { pointer::<u8>(address)?.copy_from(bytes.as_ptr(), bytes.len()) };
        }
        Ok(())
    }

    fn read_word(&self, address: u64) -> Outcome<u64> {
        // SAFETY: the promise made to `new`.
        Ok(unsafe { pointer::<u64>(address)?.read_unaligned() })
    }

    fn read_vec(&self, address: u64, length: usize) -> Outcome<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.read(address, &mut bytes).map(|()| bytes)
    }

    fn c_string(&self, address: u64) -> Outcome<Vec<u8>> {
        // SAFETY: the promise made to `new`.
        Ok(unsafe { CStr::from_ptr(pointer(address)?) }.to_bytes().to_vec())
    }

    fn allocate(&self, size: usize) -> Option<u64> {
        // SAFETY: it has no precondition.
        Some(unsafe { libc::malloc(size) }.expose_provenance() as u64).filter(|&address| address != 0)
    }

    fn free(&self, address: u64) -> Outcome<()> {
        // SAFETY: the promise made to `new`.
        pointer(address).map(|block| unsafe { libc::free(block) })
    }

    fn next_on_stack(&self) -> Outcome<u64> {
        self.read_word(self.stack.replace(self.stack.get() + 8))
    }

    fn list(&self, argument: u64) -> Outcome<List> {
        const GENERAL_END: u64 = 6 * 8;
        const FLOAT_END: u64 = GENERAL_END + 8 * 16;
        // SAFETY: the promise made to `new`.
        let VaList { general_offset, float_offset, stack, saved } =
            unsafe { pointer::<VaList>(argument)?.read() };
        let rest = |offset: u32, end| saved + u64::from(offset)..saved + end;
        Ok(List { general: rest(general_offset, GENERAL_END), floats: rest(float_offset, FLOAT_END), stack })
    }

    fn describe(&self, address: u64) -> String {
        format!("{address:#x}")
    }

    fn java_vm(&self) -> u64 {
        self.env.host.java_vm()
    }

    fn address_for_java(&self, address: u64, _: u64) -> Outcome<u64> {
        Ok(address)
    }

    fn address_for_side(&self, address: u64, _: u64) -> Outcome<u64> {
        Ok(address)
    }
}

//! The native side of a call: its memory, and where its arguments are.
//!
//! x86-64 and arm64 pass them alike: integers and floating values each in registers of their own until those run out,
//! and then in 8 bytes of stack each.

use std::ops::Range;

use dalvik_core::Thrown;

/// Why a JNI function has no result.
pub enum Failure {
    /// Java has thrown, or the thread is being terminated.
    Thrown,
    /// Native code has broken a rule, or has given up, and cannot go on. One word, so that results fit in registers.
    Fatal(Box<Cause>),
}

pub struct Cause(pub String);

impl From<Thrown> for Failure {
    fn from(_: Thrown) -> Self {
        Self::Thrown
    }
}

pub type Outcome<T> = Result<T, Failure>;

#[cold]
pub fn fatal(cause: impl std::fmt::Display) -> Failure {
    Failure::Fatal(Box::new(Cause(cause.to_string())))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Machine {
    /// Its code is trusted, and expects HotSpot's ways.
    Host,
    /// Its code is always checked, and expects Android's ways.
    Guest,
}

/// A function in native code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub machine: Machine,
    pub address: u64,
}

pub trait Side {
    fn read(&self, address: u64, buffer: &mut [u8]) -> Outcome<()>;
    fn write(&self, address: u64, bytes: &[u8]) -> Outcome<()>;
    /// Allocates only once the bytes are known to be there.
    fn read_vec(&self, address: u64, length: usize) -> Outcome<Vec<u8>>;
    fn c_string(&self, address: u64) -> Outcome<Vec<u8>>;
    /// `None` if there is no room.
    fn allocate(&self, size: usize) -> Option<u64>;
    fn free(&self, address: u64) -> Outcome<()>;
    /// The next argument that no register has taken.
    fn next_on_stack(&self) -> Outcome<u64>;
    /// Reads the `va_list` that has been passed as `argument`.
    fn list(&self, argument: u64) -> Outcome<List>;
    /// Says where in the side's code an address is.
    fn describe(&self, address: u64) -> String;
    /// Its `JavaVM*`.
    fn java_vm(&self) -> u64;
    /// Where Java finds these bytes of the side's.
    fn address_for_java(&self, address: u64, length: u64) -> Outcome<u64>;
    /// Where the side finds these bytes of a direct buffer.
    fn address_for_side(&self, address: u64, length: u64) -> Outcome<u64>;

    fn read_word(&self, address: u64) -> Outcome<u64> {
        let mut bytes = [0; 8];
        self.read(address, &mut bytes).map(|()| u64::from_le_bytes(bytes))
    }
}

/// The argument registers that a JNI function has not read yet.
pub struct Incoming<'a> {
    pub general: &'a [u64],
    pub floats: &'a [u64],
}

impl Incoming<'_> {
    #[inline]
    pub fn next(&mut self, side: &dyn Side, is_floating: bool) -> Outcome<u64> {
        let registers = if is_floating { &mut self.floats } else { &mut self.general };
        registers.split_off_first().map_or_else(|| side.next_on_stack(), |&word| Ok(word))
    }
}

/// The same in a `va_list`: where the saved registers are.
pub struct List {
    pub general: Range<u64>,
    /// These are 16 bytes apart.
    pub floats: Range<u64>,
    pub stack: u64,
}

impl List {
    #[inline]
    pub fn next(&mut self, side: &dyn Side, is_floating: bool) -> Outcome<u64> {
        let (saved, step) = if is_floating { (&mut self.floats, 16) } else { (&mut self.general, 8) };
        if saved.is_empty() {
            return side.read_word(next_word(&mut self.stack));
        }
        let address = saved.start;
        saved.start = address.saturating_add(step);
        side.read_word(address)
    }
}

/// Steps over a word, and returns its address.
pub fn next_word(address: &mut u64) -> u64 {
    std::mem::replace(address, address.wrapping_add(8))
}

/// An argument of a call into native code.
#[derive(Clone, Copy)]
pub enum Outgoing {
    General(u64),
    /// The bits of a `float` or a `double`.
    Floating(u64),
}

/// The two registers that a result may be in.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Returned {
    pub general: u64,
    pub floating: f64,
}

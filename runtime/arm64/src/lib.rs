//! An arm64 processor in user mode, and the address space that it runs in.
//!
//! Threads share a [`Memory`], and each has a [`Cpu`]. [`Cpu::run`] returns whenever the guest needs the host,
//! so a host function is an ordinary Rust call between two runs, and may itself run the guest.
//! Whatever the guest does, it reaches no memory but its own. See `docs/internals/arm64.md`.

mod blocks;
mod compile;
mod cpu;
mod decode;
mod float;
mod insn;
mod interpret;
pub mod linux;
mod memory;
mod registers;

pub use cpu::{Cpu, Interrupter, Stop, Tier};
pub use memory::{Access, Fault, FaultCause, MapError, Memory, PAGE_SIZE, Protection, Region, Scalar};
pub use registers::Registers;

/// The features of this processor, as Linux reports them in `AT_HWCAP`: FP, ASIMD, AES, PMULL, SHA1, SHA2, CRC32,
/// ATOMICS, FPHP, ASIMDHP, CPUID, ASIMDRDM, JSCVT, LRCPC, SHA3, ASIMDDP, SHA512 and ILRCPC.
pub const HWCAP: u64 = 0x0432_bffb;
/// Those in `AT_HWCAP2`.
pub const HWCAP2: u64 = 0;

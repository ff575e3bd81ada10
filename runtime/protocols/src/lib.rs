//! The steps by which threads stop for one another, take locks and sleep.
//!
//! They know nothing of a VM, so that this crate's tests can run the very same code under loom, which tries every
//! interleaving and every value that a load may see.

#![cfg_attr(not(test), forbid(unsafe_code))]

pub mod monitor;
pub mod safepoint;
pub mod sleep;
mod sync;

//! The processor against qemu-user, and against its own promises.

mod generate;
mod instructions;
mod memory;
#[path = "../../examples/linux/process.rs"]
mod process;
mod programs;
mod running;
mod tools;

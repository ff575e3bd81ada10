//! The processor against qemu-user, and against its own promises.

mod generate;
mod instructions;
mod memory;
mod programs;
mod running;
mod tools;

//! Generates valid programs that end, from a seed.
//!
//! A program is a few fixed classes ([`world`]) and methods made of random statements and values. Each file
//! of [`families`] supplies the ways to make one kind of those, and each program uses only some families, so
//! that it is dense in what it does use.
//!
//! Programs end because every loop counts, and a method calls only methods that were finished before it.

mod body;
mod emitter;
mod families;
mod instructions;
mod types;
mod world;

use dalvik_dex::model::Class;

/// The program of `seed`, to be called as [`crate::program`] says.
pub fn generate(seed: u64) -> Vec<Class> {
    world::World::new(seed).into_program()
}

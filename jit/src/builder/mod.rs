//! Builds SSA from DEX.

mod cursor;

pub use cursor::{Cursor, Exit, Exits, Invocation, RARELY, SOMETIMES};

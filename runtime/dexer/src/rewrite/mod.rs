//! Rewrites of stack code that bring it closer to DEX.

pub mod array_literals;
mod assertions;
pub mod calls;
pub mod subroutines;
pub mod synchronized;

//! The IR as text, which parses back. `docs/internals/jit.md` has the syntax.
//!
//! ```text
//! b0(v0: ref{c64}, v1: int):
//!   v2 = check_null v0 [pc 0: v0, v1]
//!   v3 = load int c64+8 v2
//!   branch lt v3, 5 -> b1 @9, b2
//! ```

mod parse;
mod print;
mod words;

pub use parse::{ParseError, parse};
pub use print::Printer;
#[cfg(test)]
pub use words::{constant_word, parse_constant, parse_failure};

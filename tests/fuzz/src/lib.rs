//! The differential fuzzer and the test-case reducer.

pub mod generate;
pub mod program;
mod random;
pub mod reduce;
pub mod validity;

//! The differential fuzzer and the test-case reducer.

#![forbid(unsafe_code)]

pub mod blame;
pub mod differential;
pub mod generate;
pub mod program;
mod random;
pub mod reduce;
pub mod settings;
pub mod validity;

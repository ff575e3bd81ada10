//! Golden tests, a file for each pass.

mod basic_rules;
mod clean_up;
mod constants;

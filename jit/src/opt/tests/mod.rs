//! Golden tests, a file for each pass.

mod basic_rules;
mod class_inline;
mod clean_up;
mod closed_forms;
mod constants;
mod control_flow;
mod handles;
mod inline;
mod inline_budgets;
mod late;
mod loop_copies;
mod loop_invariants;
mod memory;
mod object_roots;
mod range_checks;
mod reports;
mod strongest_checks;
mod value_numbering;
mod vectorize;

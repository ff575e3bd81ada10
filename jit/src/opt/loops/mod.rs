//! The loop passes, and what they share.
//!
//! Each starts from [`Shape::all`], which is empty and costs nothing in a method without loops. A pass that
//! changes something asks for [`super::CLEAN_UP`] instead of tidying up itself.

pub mod closed_forms;
mod copy;
mod counted;
pub mod counters;
pub mod division;
pub mod invariants;
mod linear;
mod main_loop;
pub mod peeling;
pub mod polls;
pub mod range_checks;
mod shape;
mod speculation;
pub mod unrolling;
pub mod unswitching;
pub mod vectorize;

use shape::Shape;

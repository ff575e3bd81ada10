//! `java.io`.

mod console;
mod file_descriptor;
mod file_system;
mod streams;

use crate::glue::natives;

natives![mod streams, file_descriptor, file_system, console];

//! `sun.nio.fs`, behind `java.nio.file`. Its natives are thin wrappers of system calls, and take the kernel's
//! own flags.

mod attributes;
mod contents;
mod folders;
mod names;
mod watch;

use crate::glue::natives;

natives![mod contents, names, folders, attributes, watch];

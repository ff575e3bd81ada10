//! Drives the heap as a runtime would, with made-up classes.

mod limits;
mod model;
mod parallel;
mod references;
mod spaces;
mod world;

//! Drives the heap as a runtime would, with made-up classes.

mod limits;
mod model;
mod references;
mod spaces;
mod world;

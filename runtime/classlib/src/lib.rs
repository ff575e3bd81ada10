//! The embedded class library.

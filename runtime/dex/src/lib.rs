//! The DEX format.

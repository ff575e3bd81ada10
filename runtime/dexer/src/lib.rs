//! Class files to DEX.

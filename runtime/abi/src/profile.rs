//! A method's profile: `u32` counters in the metadata space, which the interpreter and profiling code both
//! update, with no locks. A race loses a count at worst. The constants are offsets in bytes.

/// The start of every profile.
pub mod header {
    pub const INVOCATIONS: u32 = 0;
    pub const BACK_EDGES: u32 = 4;
    /// Whoever raises a count above its limit tells the runtime, which raises the limit.
    pub const INVOCATION_LIMIT: u32 = 8;
    pub const BACK_EDGE_LIMIT: u32 = 12;
    pub const SIZE: u32 = 16;
}

/// The cell of an `if`. That of a switch has a counter for each case in payload order, then the default.
pub mod branch {
    pub const TAKEN: u32 = 0;
    pub const NOT_TAKEN: u32 = 4;
    pub const SIZE: u32 = 8;
}

/// The cell of a virtual or interface call, `check-cast`, `instance-of` and `aput-object`. The first eight
/// classes that are seen each claim a row; null is not counted.
pub mod receivers {
    pub const ROWS: u32 = 8;
    pub const ROW_SIZE: u32 = 8;
    /// Within a row: a class word, or 0 while the row is free.
    pub const CLASS: u32 = 0;
    pub const COUNT: u32 = 4;
    /// The count of all other classes.
    pub const OTHERS: u32 = ROWS * ROW_SIZE;
    pub const SIZE: u32 = OTHERS + 4;
}

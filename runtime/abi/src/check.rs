//! The checks that instructions make as they run.

/// The compiler's guards, the profile's failures and the runtime's exceptions all name a check by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum RuntimeCheck {
    /// Its exception is made from nothing.
    Null,
    /// From the index and the length.
    Bounds,
    /// From nothing.
    Zero,
    /// From the object and the class word.
    Cast,
    /// From the value, and the class word of the array.
    Store,
}

impl RuntimeCheck {
    /// In the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Null, Self::Bounds, Self::Zero, Self::Cast, Self::Store];

    /// The descriptor of what it throws.
    pub const fn exception(self) -> &'static [u8] {
        match self {
            Self::Null => b"Ljava/lang/NullPointerException;",
            Self::Bounds => b"Ljava/lang/ArrayIndexOutOfBoundsException;",
            Self::Zero => b"Ljava/lang/ArithmeticException;",
            Self::Cast => b"Ljava/lang/ClassCastException;",
            Self::Store => b"Ljava/lang/ArrayStoreException;",
        }
    }
}

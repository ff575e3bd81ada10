//! The class library's image, which a build script writes and the VM reads in place.
//!
//! Every number is a little-endian `u32`, and every offset counts from the start of the image.
//!
//! ```text
//!   header    per table: entries offset, entry count, buckets offset, bucket count (a power of two)
//!   entry     key offset, key length, two values
//!   bucket    entry number + 1, or 0 if free; collisions go to the next bucket
//! ```

#![forbid(unsafe_code)]

pub mod jimage;
mod read;
mod write;

pub use read::{Entry, NameTable};
pub use write::ImageBuilder;

/// The tables, in the order of their headers.
#[derive(Clone, Copy)]
pub enum TableId {
    /// Descriptor to DEX file number and class definition number, for the first two files. A short program needs no
    /// other, and so touches a few pages however large the library is.
    CommonClasses,
    /// The same for the other files.
    OtherClasses,
    /// This and the rest map a name to an offset and a length.
    DexFiles,
    Resources,
    HomeFiles,
    Notices,
    /// The name of the JDK's module that has a package: of those that the library has, and of the rest.
    Packages,
    AbsentPackages,
    /// Each package that has a class, with nothing.
    ClassPackages,
    Facts,
}

/// The size of a table's header, and of an entry.
const RECORD_SIZE: usize = 16;

/// The key of the JDK's version in [`TableId::Facts`].
pub const JDK_VERSION: &str = "jdk-version";
/// The key of the modules' names there, which are joined by spaces.
pub const MODULE_NAMES: &str = "module-names";
/// The key of a hash of all [`TableId::HomeFiles`] there.
pub const HOME_KEY: &str = "home-key";
/// The home's file that is a [`jimage`].
pub const MODULES_FILE: &str = "lib/modules";

fn hash(key: &[u8]) -> usize {
    let mix = |state: u64, word: u64| (state.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5);
    let (words, rest) = key.as_chunks();
    let state = words.iter().fold(0, |state, &word| mix(state, u64::from_le_bytes(word)));
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    (mix(state, last) >> 32) as usize
}

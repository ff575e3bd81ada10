//! The names under which work is filed.

use dalvik_dex::input::Packed;
use twox_hash::XxHash3_128;

/// A hash of all that a piece of work depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) u128);

impl Key {
    pub fn of(bytes: &[u8]) -> Self {
        Self(XxHash3_128::oneshot(bytes))
    }

    /// The key of something that depends on `more` too.
    pub fn and(self, more: &[u8]) -> Self {
        Self::of([self.0, Self::of(more).0].map(u128::to_le_bytes).as_flattened())
    }

    /// It is taken before inflating, which a hit then saves.
    pub(crate) fn of_class_file(file: &Packed) -> Self {
        Self::of(file.bytes()).and(&file.inflated_size().map_or(0, |size| size + 1).to_le_bytes())
    }
}

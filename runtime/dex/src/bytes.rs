//! The bytes of an input, and where they came from.

use std::fmt;
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

/// A part of an immutable buffer: static data, a vector or a mapped file. Cloning is cheap.
#[derive(Clone)]
pub struct Bytes(bytes::Bytes);

impl Bytes {
    pub fn new(owner: impl AsRef<[u8]> + Send + 'static) -> Bytes {
        Bytes(bytes::Bytes::from_owner(owner))
    }

    /// A part of these bytes, if `range` is inside them.
    pub fn slice(&self, range: Range<usize>) -> Option<Bytes> {
        self.get(range.clone()).map(|_| Bytes(self.0.slice(range)))
    }
}

impl From<&'static [u8]> for Bytes {
    fn from(bytes: &'static [u8]) -> Bytes {
        Bytes(bytes.into())
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Bytes {
        Bytes(bytes.into())
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{} bytes>", self.len())
    }
}

/// What messages call an input: `app.dex`, or `app.apk!classes2.dex`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(Arc<str>);

impl Origin {
    /// The entry `name` of this archive.
    pub fn entry(&self, name: &str) -> Origin {
        Origin(format!("{self}!{name}").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Origin {
    fn from(name: &str) -> Origin {
        Origin(name.into())
    }
}

impl From<&Path> for Origin {
    fn from(path: &Path) -> Origin {
        Origin(path.to_string_lossy().into())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

//! A file that has been read, but not yet inflated.

use flate2::{Decompress, FlushDecompress, Status};

use super::InputError;
use super::contents::zeroed;
use crate::{Bytes, Origin};

/// Deflate cannot shrink anything by more than this factor.
const BEST_RATIO: u64 = 1032;

#[derive(Clone, Debug)]
pub struct Packed {
    bytes: Bytes,
    origin: Origin,
    deflation: Option<Deflation>,
}

/// What an archive says of an entry that is not stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deflation {
    pub method: u16,
    pub size: u64,
}

impl Packed {
    pub fn plain(bytes: Bytes, origin: Origin) -> Self {
        Self::new(bytes, origin, None)
    }

    pub(super) fn new(bytes: Bytes, origin: Origin, deflation: Option<Deflation>) -> Self {
        Self { bytes, origin, deflation }
    }

    /// As they lie in their file.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// `None` unless it is deflated.
    pub fn inflated_size(&self) -> Option<u64> {
        self.deflation.map(|deflation| deflation.size)
    }

    pub fn expand(&self) -> Result<Bytes, InputError> {
        let Some(Deflation { method, size }) = self.deflation else { return Ok(self.bytes.clone()) };
        let bad = || InputError::BadEntry { file: self.origin.clone(), method };
        if size > self.bytes.len() as u64 * BEST_RATIO {
            return Err(bad());
        }
        let mut expanded =
            zeroed(size).map_err(|cause| InputError::Unreadable { file: self.origin.clone(), cause })?;
        let mut inflater = Decompress::new(false);
        match inflater.decompress(&self.bytes, expanded.as_mut(), FlushDecompress::Finish) {
            Ok(Status::StreamEnd) if inflater.total_out() == size => Ok(expanded.into()),
            _ => Err(bad()),
        }
    }
}

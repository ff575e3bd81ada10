//! What classes take outside the heap, and the limit on that.
//!
//! A program meets the limit when it asks for another class, file or loader. The classes that it has may go a little
//! further, so that it can still run its handlers.

use std::sync::atomic::Ordering::Relaxed;

use super::Group;
use crate::link::LinkError;
use crate::{Runtime, Scope, Throws};

/// Groups may grow by this many bytes before that alone is reason to collect.
const LEAST_GROWTH: usize = 16 << 20;
/// About how much memory a class takes, with its decoded and compiled code, for each byte of its metadata.
const BYTES_PER_METADATA_BYTE: usize = 8;
/// About what a group and its loader take before they have any class.
pub(super) const EMPTY_GROUP: usize = 1 << 10;
/// The classes that exist may exceed the limit by one part in so many.
const LEEWAY_SHARE: usize = 8;

impl Runtime {
    /// Only the first call counts.
    pub fn limit_metadata(&self, bytes: usize) {
        self.groups.limit.get_or_init(|| bytes);
    }

    pub(crate) fn metadata_limit(&self) -> Option<usize> {
        self.groups.limit.get().copied()
    }

    /// Whatever the host has chosen, it leaves part of the metadata space for the leeway and the roots.
    fn weight_limit(&self) -> usize {
        let most = self.heap.metadata_size() / 4 * 3 * BYTES_PER_METADATA_BYTE;
        self.groups.limit.get().map_or(most, |&chosen| chosen.min(most))
    }

    pub(crate) fn weight(&self) -> usize {
        self.groups.permanent.weight.load(Relaxed) + self.groups.weight.load(Relaxed)
    }

    /// The offset of `bytes` zeroed bytes of metadata, which are freed with `group`.
    pub fn allocate_metadata(&self, group: &Group, bytes: usize) -> Result<u32, LinkError> {
        let (weight, limit) = (bytes * BYTES_PER_METADATA_BYTE, self.weight_limit());
        let fits = self.weight() + weight <= limit + (limit / LEEWAY_SHARE).max(LEAST_GROWTH);
        let offset = fits.then(|| self.heap.allocate_metadata(bytes)).flatten();
        let offset = offset.ok_or_else(LinkError::out_of_metadata)?;
        if !group.is_permanent {
            group.contents.lock().metadata.push((offset, bytes));
        }
        self.add_weight(group, weight);
        Ok(offset)
    }

    /// Notes that `group` has come to own `bytes` more outside the heap.
    pub fn add_weight(&self, group: &Group, bytes: usize) {
        group.weight.fetch_add(bytes, Relaxed);
        if !group.is_permanent {
            self.groups.weight.fetch_add(bytes, Relaxed);
        }
    }
}

impl Scope<'_> {
    /// Comes before a program gets another class, file or loader. It collects if groups have doubled, since they take
    /// little of the heap and that might never fill, or if they are over the limit.
    pub fn make_room_for_classes(&mut self) -> Throws<()> {
        let (runtime, groups) = (self.runtime(), &self.runtime().groups);
        let (weight, surviving) = (groups.weight.load(Relaxed), groups.surviving_weight.load(Relaxed));
        let is_full = || runtime.weight() > runtime.weight_limit();
        if weight > surviving + surviving.max(LEAST_GROWTH) || weight > 0 && is_full() {
            self.collect_garbage();
        }
        if is_full() { Err(self.throw_link_error(LinkError::out_of_metadata())) } else { Ok(()) }
    }
}

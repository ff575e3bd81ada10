//! The table of interned strings. It holds the literals of permanent classes, and the rest only while
//! something else does.

use std::hash::BuildHasher;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::allocate::Space;
use super::string::Text;
use crate::roots::Visitor;
use crate::{Global, Handle, Ref, Runtime, Scope, Throws};

#[derive(Default)]
pub(crate) struct InternTable(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    by_hash: FxHashMap<u64, SmallVec<[Entry; 1]>>,
    /// The hashes of strings that may be in the nursery: all that a minor collection needs to see.
    young: Vec<u64>,
}

struct Entry {
    /// A weak root.
    string: u32,
    literal: Option<Global>,
}

impl InternTable {
    pub(crate) fn visit(&self, full: bool, visit: &mut Visitor<'_>) {
        let Entries { by_hash, young } = &mut *self.0.lock();
        let mut visit_bucket = |bucket: &mut SmallVec<[Entry; 1]>| {
            bucket.iter_mut().for_each(|entry| visit(&mut entry.string));
            bucket.retain(|entry| entry.string != 0);
            !bucket.is_empty()
        };
        if full {
            by_hash.retain(|_, bucket| visit_bucket(bucket));
            return;
        }
        young.sort_unstable();
        young.dedup();
        for hash in young {
            if by_hash.get_mut(hash).is_some_and(|bucket| !visit_bucket(bucket)) {
                by_hash.remove(hash);
            }
        }
    }

    pub(crate) fn after_collection(&self, runtime: &Runtime) {
        let Entries { by_hash, young } = &mut *self.0.lock();
        let is_young = |entry: &Entry| runtime.heap.is_young(entry.string);
        young.retain(|hash| by_hash.get(hash).is_some_and(|bucket| bucket.iter().any(is_young)));
    }
}

impl<'s> Scope<'s> {
    /// Applies `then` to the entry for `text`, which is made from `candidate` if there is none.
    fn with_entry<R>(
        &self,
        text: &Text<'_>,
        candidate: Option<Ref<'_>>,
        then: impl FnOnce(Ref<'_>, &mut Option<Global>) -> R,
    ) -> Option<R> {
        let hash = FxBuildHasher.hash_one(text);
        let Entries { by_hash, young } = &mut *self.runtime().interned.0.lock();
        // SAFETY: entries are roots that are removed when they die, and `self` is borrowed.
        let string_of =
            |entry: &Entry| unsafe { Ref::from_raw(self.base(), entry.string).unwrap_unchecked() };
        let mut bucket = by_hash.get_mut(&hash).into_iter().flatten();
        if let Some(entry) = bucket.find(|entry| self.text(string_of(entry)) == *text) {
            return Some(then(string_of(entry), &mut entry.literal));
        }
        let candidate = candidate?;
        let mut entry = Entry { string: candidate.raw(), literal: None };
        let result = then(candidate, &mut entry.literal);
        by_hash.entry(hash).or_default().push(entry);
        if self.runtime().heap.is_young(candidate.raw()) {
            young.push(hash);
        }
        Some(result)
    }

    /// What `String.intern` does.
    pub fn intern(&self, string: Handle<'_>) -> Handle<'s> {
        let string = self.get(string);
        self.with_entry(&self.text(string), Some(string), |interned, _| self.root(interned))
            .expect("there was a candidate")
    }

    /// Applies `then` to the entry for these MUTF-8 contents; `None` if the heap has no room to make it.
    fn with_entry_for<R>(
        &mut self,
        mutf8: &[u8],
        then: impl Fn(&Self, Ref<'_>, &mut Option<Global>) -> R,
    ) -> Option<R> {
        let text = Text::from_mutf8(mutf8);
        self.with_entry(&text, None, |string, literal| then(self, string, literal)).or_else(|| {
            let candidate = self.allocate_string(&text, Space::Old).ok()??;
            self.with_entry(&text, Some(self.get(candidate)), |string, literal| then(self, string, literal))
        })
    }

    /// The interned string with these contents, kept for good.
    pub(crate) fn permanent_literal(&mut self, mutf8: &[u8]) -> Option<Global> {
        self.nested(|cx| {
            cx.with_entry_for(mutf8, |cx, string, literal| {
                *literal = literal.or_else(|| cx.try_new_global(string).ok());
                *literal
            })?
        })
    }

    pub(crate) fn try_interned_string(&mut self, mutf8: &[u8]) -> Option<Handle<'s>> {
        self.with_entry_for(mutf8, |cx, string, _| cx.root(string))
    }

    /// The interned string with these MUTF-8 contents: for the names that reflection hands out.
    pub fn interned_string(&mut self, mutf8: &[u8]) -> Throws<Handle<'s>> {
        self.try_interned_string(mutf8).ok_or_else(|| self.heap_exhausted())
    }
}

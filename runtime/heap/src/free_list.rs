//! A best-fit allocator of spans that never move.

use std::collections::{BTreeMap, BTreeSet};

use crate::layout::Span;

#[derive(Debug)]
pub struct FreeList {
    /// The free end of the space. No hole touches it or another hole.
    rest: Span,
    ends_by_start: BTreeMap<u32, u32>,
    /// The same holes, as length and start.
    by_length: BTreeSet<(u32, u32)>,
}

impl FreeList {
    pub fn new(space: Span) -> Self {
        Self { rest: space, ends_by_start: BTreeMap::new(), by_length: BTreeSet::new() }
    }

    /// The end of the last span in use.
    pub fn top(&self) -> u32 {
        self.rest.start
    }

    pub fn holes(&self) -> impl Iterator<Item = Span> {
        self.ends_by_start.iter().map(|(&start, &end)| Span::new(start, end))
    }

    pub fn take(&mut self, granules: u32) -> Option<Span> {
        if let Some(&(length, start)) = self.by_length.range((granules, 0)..).next() {
            self.remove_hole(Span::at(start, length));
            if length > granules {
                self.add_hole(Span::new(start + granules, start + length));
            }
            return Some(Span::at(start, granules));
        }
        (granules <= self.rest.len()).then(|| {
            self.rest.start += granules;
            Span::new(self.rest.start - granules, self.rest.start)
        })
    }

    pub fn give_back(&mut self, mut span: Span) {
        if let Some((&start, &end)) = self.ends_by_start.range(..span.start).next_back()
            && end == span.start
        {
            self.remove_hole(Span::new(start, end));
            span.start = start;
        }
        if let Some(&end) = self.ends_by_start.get(&span.end) {
            self.remove_hole(Span::new(span.end, end));
            span.end = end;
        }
        if span.end == self.rest.start {
            self.rest.start = span.start;
        } else {
            self.add_hole(span);
        }
    }

    fn add_hole(&mut self, hole: Span) {
        self.ends_by_start.insert(hole.start, hole.end);
        self.by_length.insert((hole.len(), hole.start));
    }

    fn remove_hole(&mut self, hole: Span) {
        self.ends_by_start.remove(&hole.start);
        self.by_length.remove(&(hole.len(), hole.start));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_holes_merge_and_the_best_fit_is_taken() {
        let mut list = FreeList::new(Span::new(0, 100));
        let spans = [10, 10, 10, 10, 5, 10].map(|granules| list.take(granules).unwrap());
        for index in [0, 2, 1, 4] {
            list.give_back(spans[index]);
        }
        assert_eq!(list.take(4), Some(Span::new(40, 44)));
        assert_eq!(list.take(30), Some(Span::new(0, 30)));
        assert_eq!(list.take(46), None);
        list.give_back(spans[5]);
        assert_eq!(list.top(), 44);
    }
}

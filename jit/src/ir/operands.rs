//! The inputs of all instructions in one arena, each threaded on the list of its value's uses.
//!
//! Setting an input takes constant time however many uses its old and new values have.

use super::{Entity, Value};

const END: u32 = u32::MAX;

/// One instruction's part of the arena.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    length: u32,
    capacity: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    user: Value,
    previous: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Operands {
    values: Vec<Value>,
    links: Vec<Link>,
    /// By value.
    first_use: Vec<u32>,
}

impl Operands {
    pub fn add_value(&mut self) {
        self.first_use.push(END);
    }

    #[inline]
    pub fn get(&self, span: Span) -> &[Value] {
        &self.values[span.start as usize..(span.start + span.length) as usize]
    }

    pub fn allocate(&mut self, user: Value, inputs: &[Value]) -> Span {
        let start = self.values.len() as u32;
        for (slot, &input) in (start..).zip(inputs) {
            self.values.push(input);
            self.links.push(Link { user, previous: END, next: END });
            self.link(slot, input);
        }
        Span { start, length: inputs.len() as u32, capacity: inputs.len() as u32 }
    }

    pub fn set(&mut self, span: Span, position: usize, value: Value) {
        assert!(position < span.length as usize);
        let slot = span.start + position as u32;
        self.unlink(slot);
        self.link(slot, value);
    }

    pub fn push(&mut self, span: &mut Span, user: Value, value: Value) {
        if span.length == span.capacity {
            let (start, capacity) = (self.values.len() as u32, (2 * span.capacity).max(2));
            self.values.resize((start + capacity) as usize, value);
            self.links.resize((start + capacity) as usize, Link { user, previous: END, next: END });
            for position in 0..span.length {
                self.unlink(span.start + position);
                self.link(start + position, self.values[(span.start + position) as usize]);
            }
            (span.start, span.capacity) = (start, capacity);
        }
        self.link(span.start + span.length, value);
        span.length += 1;
    }

    /// Removes an input, and moves the last one into its position.
    pub fn swap_remove(&mut self, span: &mut Span, position: usize) {
        let last = span.start + span.length - 1;
        self.set(*span, position, self.values[last as usize]);
        self.unlink(last);
        span.length -= 1;
    }

    pub fn clear(&mut self, span: &mut Span) {
        (span.start..span.start + span.length).for_each(|slot| self.unlink(slot));
        span.length = 0;
    }

    /// The user of each use, so one that has the value twice comes twice.
    pub fn users(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        let mut slot = self.first_use[value.index()];
        std::iter::from_fn(move || {
            let link = self.links.get(slot as usize)?;
            slot = link.next;
            Some(link.user)
        })
    }

    pub fn replace_uses(&mut self, old: Value, new: Value, mut wanted: impl FnMut(Value) -> bool) {
        let mut slot = self.first_use[old.index()];
        while slot != END {
            let Link { user, next, .. } = self.links[slot as usize];
            if wanted(user) {
                self.unlink(slot);
                self.link(slot, new);
            }
            slot = next;
        }
    }

    fn link(&mut self, slot: u32, value: Value) {
        let next = std::mem::replace(&mut self.first_use[value.index()], slot);
        self.values[slot as usize] = value;
        let link = &mut self.links[slot as usize];
        (link.previous, link.next) = (END, next);
        if next != END {
            self.links[next as usize].previous = slot;
        }
    }

    fn unlink(&mut self, slot: u32) {
        let Link { previous, next, .. } = self.links[slot as usize];
        match previous {
            END => self.first_use[self.values[slot as usize].index()] = next,
            _ => self.links[previous as usize].next = next,
        }
        if next != END {
            self.links[next as usize].previous = previous;
        }
    }
}

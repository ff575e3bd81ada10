//! Loads that skip elements, as from interleaved channels.
//!
//! The two or four elements that one trip passes over are a *group*. Groups are loaded whole, each into one wide
//! lane, from which shifts take the element that is wanted.

use dalvik_abi::Storage;

use super::Translation;
use crate::ir::{Binary, Lanes, Op, Range, Value, Vector};

/// Where a loaded element lies.
#[derive(Clone, Copy, PartialEq)]
pub struct Member {
    pub groups: Value,
    pub position: u32,
    pub stride: u32,
    pub storage: Storage,
}

/// The integer that is as wide as a group.
pub fn group_storage(element: Storage, stride: u32) -> Option<Storage> {
    [Storage::Short, Storage::Int, Storage::Long].into_iter().find(|it| it.size() == element.size() * stride)
}

impl Translation<'_> {
    /// The member of each group, in lanes like `held`.
    pub(super) fn extract(&mut self, member: Member, held: Lanes) -> Option<Value> {
        let Member { groups, position, stride, storage } = member;
        let (mut lanes, bits) = (held.of(group_storage(storage, stride)?), 8 * i64::from(storage.size()));
        let (mut vector, mut lowest_bit) = (groups, bits * i64::from(position));
        if lanes.element == Storage::Long {
            if lowest_bit >= 32 {
                vector = self.draft.with_constant(Binary::Ushr, lanes, vector, 32);
            }
            (lanes, lowest_bit) = (lanes.of(Storage::Int), lowest_bit % 32);
            vector = self.draft.vector(Vector::Convert(Storage::Long), lanes, &[vector]);
        }
        let spare_bits = 8 * i64::from(lanes.element.size()) - bits;
        if spare_bits > lowest_bit {
            vector = self.draft.with_constant(Binary::Shl, lanes, vector, spare_bits - lowest_bit);
        }
        if spare_bits > 0 {
            let shift = if Range::of_storage(storage).min < 0 { Binary::Shr } else { Binary::Ushr };
            vector = self.draft.with_constant(shift, lanes, vector, spare_bits);
        }
        if lanes.bytes() < held.bytes() {
            vector = self.draft.vector(Vector::Convert(lanes.element), held, &[vector]);
        }
        (lanes.bytes() <= held.bytes()).then_some(vector)
    }

    /// `a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1]`, of `short`s, is one instruction on their groups.
    pub(super) fn sum_of_pair(&mut self, first: Value, second: Value) -> Option<Value> {
        let ([a, b], [c, d]) = (self.paired_factors(first)?, self.paired_factors(second)?);
        let are_whole_groups = (a.groups, b.groups) == (c.groups, d.groups) && a.position != c.position;
        (are_whole_groups && self.ints.element == Storage::Int)
            .then(|| self.draft.vector(Vector::MultiplyAddPairs, self.ints, &[a.groups, b.groups]))
    }

    /// The factors of a product of `short`s that have the same position in their pairs.
    fn paired_factors(&self, product: Value) -> Option<[Member; 2]> {
        let (graph, product) = (&*self.draft.graph, self.draft.graph.origin(product));
        let (Op::Binary(Binary::Mul), &[x, y]) = (graph.op(product), graph.inputs(product)) else {
            return None;
        };
        let member = |factor| {
            let member = self.members.get(&graph.origin(factor)).copied();
            member.filter(|member| member.storage == Storage::Short && member.stride == 2)
        };
        let mut factors = [member(x)?, member(y)?];
        factors.sort_by_key(|member| member.groups);
        (factors[0].position == factors[1].position).then_some(factors)
    }
}

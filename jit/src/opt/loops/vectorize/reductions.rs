//! Sums and the like, kept as a partial result in each lane and combined after the loop.
//!
//! Only for integers: regrouping a floating-point sum would change how it rounds.

use dalvik_abi::Storage;
use smallvec::SmallVec;

use super::Translation;
use super::draft::Part;
use crate::ir::{Binary, Graph, Lanes, Op, Value, Vector};

/// The most operations by which one trip may add to a result.
const LONGEST_CHAIN: u32 = 6;

/// What a trip does to the result, in order.
type Chain = SmallVec<[(Binary, Value); 2]>;

/// The operations that lead from `phi` to `value`, if all belong with `kind`.
fn chain(graph: &Graph, phi: Value, value: Value, kind: Binary, depth: u32) -> Option<Chain> {
    let value = graph.origin(value);
    if value == phi {
        return Some(Chain::new());
    }
    let (Op::Binary(op), &[x, y]) = (graph.op(value), graph.inputs(value)) else { return None };
    let depth = depth.checked_sub(1).filter(|_| kind_of(op) == Some(kind))?;
    let ways = [(x, y), (y, x)].into_iter().take(if op.is_commutative() { 2 } else { 1 });
    ways.into_iter().find_map(|(earlier, operand)| {
        let mut chain = chain(graph, phi, earlier, kind, depth)?;
        chain.push((op, operand));
        Some(chain)
    })
}

/// The operation that combines partial results of this one.
fn kind_of(op: Binary) -> Option<Binary> {
    use Binary::*;
    match op {
        Sub => Some(Add),
        Add | Mul | And | Or | Xor | Min | Max => Some(op),
        _ => None,
    }
}

impl Translation<'_> {
    /// Returns the phi's value after the vector loop. An operand that reads the phi has no vector, so a result
    /// that the loop itself looks at is refused.
    pub(super) fn reduction(&mut self, phi: Value) -> Option<Value> {
        let graph = &*self.draft.graph;
        let (initial, next) = (self.shape.initial(graph, phi), self.shape.next(graph, phi));
        let Op::Binary(last) = graph.op(graph.origin(next)) else { return None };
        let kind = kind_of(last).filter(|_| graph.ty(phi).is_integer())?;
        let chain = chain(graph, phi, next, kind, LONGEST_CHAIN)?;
        let operands = self.lanes_of(phi)?;
        let lanes = match (operands.element, kind) {
            (Storage::Int | Storage::Long, _) => operands,
            (Storage::Short, Binary::Add) => operands.seen_as(Storage::Int),
            _ => return None,
        };

        let partial = self.draft.phi(lanes.ty());
        let mut updated = partial;
        for (op, operand) in chain {
            let operand =
                if lanes == operands { self.vector(operand)? } else { self.summed_in_pairs(operand, lanes)? };
            updated = self.draft.binary(op, lanes, updated, operand)?;
        }
        let start = match kind {
            Binary::Add | Binary::Xor => self.draft.constant(0, lanes),
            Binary::Mul => self.draft.constant(1, lanes),
            _ => self.draft.splat(initial, lanes),
        };
        self.draft.carry(partial, start, updated);
        let total = self.combine_lanes(kind, lanes, updated)?;
        Some(self.draft.scalar(Part::After, Op::Binary(kind), &[total, initial]))
    }

    /// Multiply-accumulate: `int`s that add up to the operand of two trips each, from lanes of `short`s.
    fn summed_in_pairs(&mut self, operand: Value, lanes: Lanes) -> Option<Value> {
        let (graph, product) = (&*self.draft.graph, self.draft.graph.origin(operand));
        let factors = match (graph.op(product), graph.inputs(product)) {
            (Op::Binary(Binary::Mul), &[x, y]) if !self.shape.is_outside(graph, product) => {
                [self.whole(x)?, self.whole(y)?]
            }
            _ => [self.whole(operand)?, self.draft.constant(1, self.ints)],
        };
        Some(self.draft.vector(Vector::MultiplyAddPairs, lanes, &factors))
    }

    fn combine_lanes(&mut self, kind: Binary, mut lanes: Lanes, mut vector: Value) -> Option<Value> {
        self.draft.within(Part::After, |draft| {
            while lanes.count > 1 {
                lanes.count /= 2;
                let upper = draft.vector(Vector::UpperHalf, lanes, &[vector]);
                vector = draft.binary(kind, lanes, vector, upper)?;
            }
            Some(draft.vector(Vector::First, lanes, &[vector]))
        })
    }
}

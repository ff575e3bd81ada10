//! Puts moves that happen at once into an order in which none overwrites what a later one reads.

use smallvec::{SmallVec, smallvec};

use super::{Class, Kind, Location, Move, Register};

#[derive(Clone, Copy, Debug)]
pub struct ParallelMove {
    pub from: Location,
    pub to: Location,
    pub kind: Kind,
}

impl ParallelMove {
    fn copy(self) -> Move {
        Move::Copy { from: self.from, to: self.to, kind: self.kind }
    }
}

/// Drains `moves` into `ordered`. Two moves with one destination must be the same move.
pub fn sequence(moves: &mut Vec<ParallelMove>, ordered: &mut impl Extend<Move>) {
    moves.retain(|parallel| parallel.from != parallel.to);
    if moves.len() < 2 {
        return ordered.extend(moves.pop().map(ParallelMove::copy));
    }
    moves.sort_unstable_by_key(|parallel| parallel.to);
    moves.dedup_by_key(|parallel| parallel.to);

    // For each move, the one that overwrites its source and so must wait for it.
    let writer_of = |location| moves.binary_search_by_key(&location, |parallel| parallel.to).ok();
    let waiter: SmallVec<[_; 8]> = moves.iter().map(|parallel| writer_of(parallel.from)).collect();
    let mut waits_for: SmallVec<[u32; 8]> = smallvec![0; moves.len()];
    waiter.iter().flatten().for_each(|&waiting| waits_for[waiting] += 1);

    let mut done: SmallVec<[bool; 8]> = smallvec![false; moves.len()];
    for start in 0..moves.len() {
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| !done[index] && waits_for[index] == 0) {
            ordered.extend([moves[index].copy()]);
            done[index] = true;
            next = waiter[index].inspect(|&waiting| waits_for[waiting] -= 1);
        }
    }
    // All that is left is cycles.
    for start in 0..moves.len() {
        let mut cycle: SmallVec<[ParallelMove; 8]> = SmallVec::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| !done[index]) {
            cycle.push(moves[index]);
            done[index] = true;
            next = waiter[index];
        }
        rotate(&cycle, ordered);
    }
    moves.clear();
}

/// Each move of `cycle` reads what the next one writes.
fn rotate(cycle: &[ParallelMove], ordered: &mut impl Extend<Move>) {
    let Some((&last, rest)) = cycle.split_last() else { return };
    let general = |location| match location {
        Location::Register(register) if register.class() == Class::General => Some(register),
        _ => None,
    };
    let swap = |parallel: &ParallelMove| Some(Move::Swap(general(parallel.to)?, general(parallel.from)?));
    if let Some(swaps) = rest.iter().map(swap).collect::<Option<SmallVec<[Move; 8]>>>() {
        ordered.extend(swaps);
    } else {
        let parking = Location::Register(Register::PARKING);
        ordered.extend([ParallelMove { to: parking, ..last }.copy()]);
        ordered.extend(rest.iter().map(|parallel| parallel.copy()));
        ordered.extend([ParallelMove { from: parking, ..last }.copy()]);
    }
}

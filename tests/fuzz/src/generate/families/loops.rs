//! Counted loops, loops with several entries, and loops whose variables trade places.

use dalvik_dex::code::Condition::{self, Ge, Gt, Le, Lt, Ne};
use dalvik_dex::code::{BinaryOp, Comparison, Op};
use dalvik_dex::model::{Label, Operand};

use super::Family;
use super::branches::{branch_sometimes, either};
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::{PHASE, field_name};

pub(super) const FAMILY: Family =
    Family { statements: &[counted, counted, counted, summing, flagged, irreducible, rotating], values: &[] };

/// `for (counter = start; counter ? limit; counter += step)`, on ints or on longs.
pub(super) struct Count {
    pub start: Variable,
    pub condition: Condition,
    pub limit: Variable,
    pub step: i32,
    /// The most trips that it can make.
    pub trips: u32,
}

impl Count {
    /// A count that can be afforded here. It may start anywhere, and may end at the edge of the range of ints.
    pub fn any(body: &mut Body) -> Option<Count> {
        let most = body.affordable_trips().min(body.pick(&[3, 8, 16, 40])) as i32;
        let (trips, step) =
            ((most >= 2).then(|| body.between(1, most))?, body.pick(&[1, 1, 1, 1, -1, -1, 2, 3, -4]));
        let span = trips * step;
        let last_start = if step > 0 { i32::MAX - span } else { i32::MIN - span };
        let (start, condition) =
            (body.pick(&[0, 0, 0, 1, -5, -span, last_start]), if step > 0 { Lt } else { Gt });
        let (start, condition, limit) = match body.between(0, 5) {
            0 => (body.int(start), Ne, body.int(start + span)),
            1 => (body.int(start), if step > 0 { Le } else { Ge }, body.int(start + span - step)),
            2 => (body.int(start), condition, body.int(start + span)),
            kind => {
                // With a step of 1, a limit that wraps round only ends the loop at once.
                let start = if kind == 3 && step.abs() == 1 { body.leaf(INT) } else { body.int(start) };
                let some_trips = body.masked(trips);
                let span = body.with_literal(BinaryOp::Mul, some_trips, step);
                (start, condition, body.binary(BinaryOp::Add, start, span))
            }
        };
        Some(Count { start, condition, limit, step, trips: trips as u32 })
    }

    /// Emits the loop, with its test at the top or at the bottom. `write` gets the counter.
    pub fn emit(&self, body: &mut Body, write: impl FnOnce(&mut Body, Variable)) {
        let (counter, limit) = (body.copy(self.start), body.copy(self.limit));
        let (next, end) = (body.code.label(), body.code.label());
        let test = |body: &mut Body, condition, target: Label| match counter.ty {
            INT => body.branch(condition, counter, limit, target),
            _ => {
                let ordering =
                    body.compute(Op::Compare(Comparison::Long), INT, &[counter, limit], Operand::None);
                body.branch_on_zero(condition, ordering, target);
            }
        };
        let top = body.code.label_here();
        test(body, self.condition.negated(), end);
        let inside = body.code.label_here();
        body.exits.extend([next, end]);
        body.repeated(self.trips, |body| {
            body.scope(|body| {
                body.reveal(counter);
                body.cost += body.repeats;
                write(body, counter);
            });
        });
        body.exits.truncate(body.exits.len() - 2);
        body.code.place(next);
        let step = body.constant(counter.ty, self.step.into());
        body.update(BinaryOp::Add, counter, step);
        if body.one_in(3) {
            test(body, self.condition, inside);
        } else {
            body.code.goto(top);
        }
        body.code.place(end);
        if body.one_in(4) {
            body.observe(counter);
        }
    }
}

fn counted(body: &mut Body) -> Option<()> {
    let mut count = Count::any(body)?;
    if body.one_in(6) {
        (count.start, count.limit) = (body.convert(count.start, LONG), body.convert(count.limit, LONG));
    }
    count.emit(body, |body, _| body.block());
    Some(())
}

/// A loop that only adds up invariants, its counter and the other sums, perhaps in an inner loop too.
fn summing(body: &mut Body) -> Option<()> {
    let count = Count::any(body)?;
    let sums: Vec<Variable> = (0..body.between(1, 3))
        .map(|_| {
            let ty = body.pick(&[INT, LONG]);
            let start = body.leaf(ty);
            body.copy(start)
        })
        .collect();
    let invariant = body.leaf(INT);
    let add_up = |body: &mut Body, counter| {
        for &sum in &sums {
            let other = body.pick(&sums);
            let term = body.pick(&[counter, counter, invariant, invariant, other]);
            let (mut term, operand) = (body.convert(term, sum.ty), body.convert(invariant, sum.ty));
            if body.one_in(2) {
                let op =
                    body.pick(&[BinaryOp::Mul, BinaryOp::Mul, BinaryOp::Sub, BinaryOp::Shl, BinaryOp::Xor]);
                term = body.binary(op, term, if op.is_shift() { invariant } else { operand });
            }
            let op = body.pick(&[BinaryOp::Add, BinaryOp::Add, BinaryOp::Sub]);
            body.update(op, sum, term);
        }
    };
    count.emit(body, |body, counter| match body.one_in(4).then(|| Count::any(body)).flatten() {
        Some(inner) => inner.emit(body, add_up),
        None => add_up(body, counter),
    });
    sums.into_iter().for_each(|sum| body.observe(sum));
    Some(())
}

/// A small loop with a branch that goes one way for all the trips of a call, and another way in the next call.
fn flagged(body: &mut Body) -> Option<()> {
    let count = Count::any(body)?;
    let phase = body.get_static(PHASE, INT);
    let (flag, start) = (body.with_literal(BinaryOp::And, phase, 1), body.leaf(INT));
    let total = body.copy(start);
    count.emit(body, |body, counter| {
        let is_clear = |body: &mut Body, target| body.branch_on_zero(Condition::Eq, flag, target);
        either(body, is_clear, |body, is_taken| {
            body.update(if is_taken { BinaryOp::Add } else { BinaryOp::Xor }, total, counter);
            body.put_static(field_name(INT), INT, if is_taken { total } else { counter });
        });
    });
    body.observe(total);
    Some(())
}

/// A few blocks that jump among themselves, and can each be entered from outside, until fuel runs out.
fn irreducible(body: &mut Body) -> Option<()> {
    let trips = Some(body.affordable_trips().min(12)).filter(|&trips| trips >= 3)?;
    let (fuel, end) = (body.int_between(2, trips as i32), body.code.label());
    let blocks: Vec<Label> = (0..body.between(2, 4)).map(|_| body.code.label()).collect();
    blocks[1..].iter().for_each(|&block| branch_sometimes(body, block));
    body.reveal(fuel);
    body.repeated(trips, |body| {
        for &block in &blocks {
            body.code.place(block);
            body.increment(fuel, -1);
            body.branch_on_zero(Lt, fuel, end);
            body.block();
            if body.one_in(2) {
                let other = body.pick(&blocks);
                branch_sometimes(body, other);
            }
        }
    });
    body.code.goto(blocks[0]);
    body.code.place(end);
    Some(())
}

/// Variables that take each other's values on each trip, so that their phis need a cycle of moves.
fn rotating(body: &mut Body) -> Option<()> {
    let (count, ty) = (Count::any(body)?, body.any_type());
    let ring: Vec<Variable> = (0..body.between(2, 4))
        .map(|_| {
            let value = body.value(ty);
            body.declare(value)
        })
        .collect();
    count.emit(body, |body, _| {
        let first = body.copy(ring[0]);
        ring.windows(2).for_each(|pair| body.assign(pair[0], pair[1]));
        body.assign(ring[ring.len() - 1], first);
        if body.one_in(2) {
            body.block();
        }
    });
    ring.into_iter().for_each(|variable| body.observe(variable));
    Some(())
}

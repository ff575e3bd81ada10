//! Conditions, conditional statements and values, switches, and early exits.

use dalvik_dex::code::Condition::{self, Eq, Ge, Gt, Le, Lt, Ne};
use dalvik_dex::code::{BinaryOp, Op};
use dalvik_dex::model::{Label, Operand};

use super::{Family, arithmetic};
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::PHASE;
use crate::program::CALLS;

pub(super) const FAMILY: Family = Family {
    statements: &[if_else, if_else, late_change, related_tests, switch, early_exit],
    values: &[selection, boolean, extreme],
};

pub(super) const CONDITIONS: &[Condition] = &[Eq, Ne, Lt, Ge, Gt, Le];

/// Goes to `target` on some condition.
pub(super) fn branch_sometimes(body: &mut Body, target: Label) {
    let (condition, equality) = (body.pick(CONDITIONS), body.pick(&[Eq, Ne]));
    body.scope(|body| match body.between(0, 9) {
        0..=2 => {
            let ints = body.values([INT; 2]);
            body.branch(condition, ints[0], ints[1], target);
        }
        3 => {
            let nodes = body.values([NODE; 2]);
            body.branch(equality, nodes[0], nodes[1], target);
        }
        4 => {
            let object = body.value(OBJECT);
            body.branch_on_zero(equality, object, target);
        }
        5 | 6 => {
            let mask = body.pick(&[1, 2, 3, 7]);
            let bits = body.masked(mask);
            body.branch_on_zero(equality, bits, target);
        }
        kind => {
            let ordering = if kind == 7 { None } else { arithmetic::comparison(body, INT) };
            let int = ordering.unwrap_or_else(|| body.value(INT));
            body.branch_on_zero(condition, int, target);
        }
    });
}

/// Goes to `target`, except in one or a few calls of the entry point, mostly after it has been compiled.
pub(super) fn branch_usually(body: &mut Body, target: Label) {
    body.scope(|body| {
        let (phase, call) = (body.get_static(PHASE, INT), body.int_between(CALLS / 4, CALLS - 1));
        let condition = body.pick(&[Ne, Lt]);
        body.branch(condition, phase, call, target);
    });
}

/// Runs `write` for code that `skip` jumps over.
pub(super) fn unless(body: &mut Body, skip: fn(&mut Body, Label), write: impl FnOnce(&mut Body)) {
    let end = body.code.label();
    skip(body, end);
    body.scope(|body| write(body));
    body.code.place(end);
}

/// Runs `write` for each of two arms; the second is the one that `branch` goes to.
pub(super) fn either(
    body: &mut Body,
    branch: impl FnOnce(&mut Body, Label),
    mut write: impl FnMut(&mut Body, bool),
) {
    let (taken, end) = (body.code.label(), body.code.label());
    branch(body, taken);
    body.scope(|body| write(body, false));
    body.code.goto(end);
    body.code.place(taken);
    body.scope(|body| write(body, true));
    body.code.place(end);
}

fn if_else(body: &mut Body) -> Option<()> {
    let both = |body: &mut Body, target| (0..2).for_each(|_| branch_sometimes(body, target));
    match body.between(0, 4) {
        0 | 1 => unless(body, branch_sometimes, |body| body.block()),
        2 | 3 => either(body, branch_sometimes, |body, _| body.block()),
        _ => either(body, both, |body, _| body.block()),
    }
    Some(())
}

fn late_change(body: &mut Body) -> Option<()> {
    unless(body, branch_usually, |body| body.block());
    Some(())
}

/// Tests of one int against nearly the same bound, of which one may decide the next.
fn related_tests(body: &mut Body) -> Option<()> {
    let (int, bound, end) = (body.value(INT), body.value(INT), body.code.label());
    let (int, bound) = (body.copy(int), body.copy(bound));
    body.reveal(int);
    for _ in 0..body.between(2, 3) {
        let (condition, offset) = (body.pick(CONDITIONS), body.pick(&[0, 0, 1, -1]));
        let near = body.with_literal(BinaryOp::Add, bound, offset);
        match body.between(0, 3) {
            0 => body.branch_on_zero(condition, int, end),
            1 => body.branch(condition, near, int, end),
            _ => body.branch(condition, int, near, end),
        }
        body.block();
    }
    body.code.place(end);
    Some(())
}

fn switch(body: &mut Body) -> Option<()> {
    let arms: Vec<Label> = (0..body.between(1, 4)).map(|_| body.code.label()).collect();
    let (count, first) = (body.between(0, 9), body.pick(&[0, 0, 1, -3, i32::MIN, i32::MAX - 9]));
    let mut keys: Vec<i32> = match body.between(0, 2) {
        0 => (0..count).map(|_| body.random().int()).collect(),
        1 => (0..count).map(|_| first + body.between(0, 9)).collect(),
        _ => (first..first + count).collect(),
    };
    keys.sort_unstable();
    keys.dedup();
    let selector = if body.one_in(2) {
        body.value(INT)
    } else {
        let (offset, first) = (body.masked(7), body.int(first));
        body.binary(BinaryOp::Add, offset, first)
    };
    let cases = keys.into_iter().map(|key| (key, body.pick(&arms))).collect();
    body.act(Op::Switch, &[selector], Operand::Switch(cases));
    let end = body.code.label();
    for arm in arms {
        body.block();
        if !body.one_in(4) {
            body.code.goto(end);
        }
        body.code.place(arm);
    }
    body.block();
    body.code.place(end);
    Some(())
}

/// `break`, `continue` or `return`.
fn early_exit(body: &mut Body) -> Option<()> {
    match body.world.random.choose(body.exits.iter().copied()) {
        Some(exit) => branch_sometimes(body, exit),
        None if body.is_enclosed => return None,
        None => unless(body, branch_usually, |body| body.leave_with_result()),
    }
    Some(())
}

pub(super) fn selection(body: &mut Body, ty: Type) -> Option<Variable> {
    let result = body.temporary(ty);
    let branch = body.pick(&[branch_sometimes, branch_sometimes, branch_usually]);
    either(body, branch, |body, _| body.assign_any(result));
    Some(result)
}

/// A condition as 0 or 1, perhaps negated or combined with another.
fn boolean(body: &mut Body, ty: Type) -> Option<Variable> {
    let result = (ty == INT).then(|| body.temporary(INT))?;
    either(body, branch_sometimes, |body, is_taken| {
        let flag = body.int(is_taken.into());
        body.assign(result, flag);
    });
    let op = body.pick(&[BinaryOp::Xor, BinaryOp::And, BinaryOp::Or]);
    Some(match body.between(0, 3) {
        0 => body.with_literal(op, result, 1),
        1 => boolean(body, INT).map(|other| body.binary(op, result, other))?,
        _ => result,
    })
}

/// A minimum, maximum or absolute value that is spelt with a branch, or something like one.
fn extreme(body: &mut Body, ty: Type) -> Option<Variable> {
    use dalvik_dex::code::Comparison::{DoubleGreater, DoubleLess, FloatGreater, FloatLess, Long};
    let number = number(ty)?;
    let (left, result, is_absolute) = (body.value(ty), body.temporary(ty), body.one_in(3));
    let right = if is_absolute { body.constant(ty, 0) } else { body.value(ty) };
    let other = if is_absolute { body.compute(Op::Neg(number), ty, &[left], Operand::None) } else { right };
    let (condition, is_swapped) = (body.pick(CONDITIONS), body.one_in(2));
    let comparisons = [Long, FloatLess, FloatGreater, DoubleLess, DoubleGreater];
    let how = body.random().choose(comparisons.into_iter().filter(|how| how.operand() == number));
    let branch = |body: &mut Body, target| match how {
        Some(how) => {
            let ordering = body.compute(Op::Compare(how), INT, &[left, right], Operand::None);
            body.branch_on_zero(condition, ordering, target);
        }
        None => body.branch(condition, left, right, target),
    };
    either(body, branch, |body, is_taken| {
        body.assign(result, if is_taken == is_swapped { left } else { other })
    });
    Some(result)
}

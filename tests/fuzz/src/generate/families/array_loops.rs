//! Loops over arrays: what range analysis, unrolling and the vectorizer look for.

use dalvik_dex::code::BinaryOp::{self, Add, And, Div, Mul, Or, Shl, Shr, Sub, Ushr, Xor};
use dalvik_dex::code::Condition::{Ge, Gt, Le, Lt};
use dalvik_dex::code::Op;
use dalvik_dex::model::Operand;

use super::Family;
use super::branches::{branch_sometimes, unless};
use super::library::{MATH, extreme};
use super::loops::Count;
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::{LONGEST_ARRAY, type_operand};
use crate::generate::types::*;

pub(super) const FAMILY: Family = Family {
    statements: &[map, map, reduction, reduction, interleaved, over_arguments, packed],
    values: &[],
};

/// Some arrays of one type, and a count over them.
struct Sweep {
    arrays: Vec<Variable>,
    /// A value of the elements' type that the loop does not change.
    invariant: Variable,
    count: Count,
    /// How far from the counter an index may be and stay inside.
    margin: i32,
}

impl Sweep {
    fn new(body: &mut Body) -> Option<Sweep> {
        let ty = (body.affordable_trips() >= LONGEST_ARRAY as u32).then(|| body.pick(NUMBER_ARRAYS))?;
        let mut arrays = Vec::new();
        for _ in 0..body.between(1, 3) {
            let array = body.value(ty);
            arrays.push(body.copy(array));
            body.reveal(arrays[arrays.len() - 1]);
        }
        let invariant = body.value(widened(element(ty)));
        let mut length = body.length(arrays[0]);
        // Otherwise the loop throws when it comes to the end of a shorter array.
        if !body.one_in(6) {
            for &array in &arrays[1..] {
                let other = body.length(array);
                length = body.call_static(MATH, "min", "(II)I", &[length, other]);
            }
        }
        let (margin, overrun) = (body.pick(&[0, 0, 0, 1, 3]), i32::from(body.one_in(12)));
        let first = if body.one_in(5) { body.masked(7) } else { body.int(margin) };
        let end = body.with_literal(Add, length, overrun - margin);
        let last = body.with_literal(Add, end, -1);
        let (start, condition, limit, step) = match body.between(0, 9) {
            0 => (last, Ge, first, -1),
            1 => (last, Gt, first, -2),
            2 => (first, Le, last, 1),
            3 => (first, Lt, end, 2),
            _ => (first, Lt, end, 1),
        };
        let count = Count { start, condition, limit, step, trips: LONGEST_ARRAY as u32 };
        Some(Sweep { arrays, invariant: body.copy(invariant), count, margin })
    }

    fn index(&self, body: &mut Body, counter: Variable) -> Variable {
        match body.between(-self.margin, self.margin) {
            0 => counter,
            offset => body.with_literal(Add, counter, offset),
        }
    }

    fn element(&self, body: &mut Body, counter: Variable) -> Variable {
        let (array, index) = (body.pick(&self.arrays), self.index(body, counter));
        body.get_element(array, index)
    }

    /// An expression of elements, with at most `depth` levels of operations.
    fn expression(&self, body: &mut Body, counter: Variable, depth: u32) -> Variable {
        if depth == 0 || body.one_in(4) {
            return self.element(body, counter);
        }
        let left = self.expression(body, counter, depth - 1);
        let ops: &[BinaryOp] = match left.number().is_integer() {
            true => &[Add, Add, Sub, Mul, Mul, And, Or, Xor, Shl, Shr, Ushr],
            false => &[Add, Sub, Mul, Div],
        };
        let op = body.pick(ops);
        let right = match body.between(0, 9) {
            0..=4 if op.is_shift() => body.int_between(0, 40),
            _ if op.is_shift() => body.convert(self.invariant, INT),
            0 | 1 => self.invariant,
            2 => body.literal(left.ty),
            3 => body.convert(counter, left.ty),
            _ => self.expression(body, counter, depth - 1),
        };
        match body.between(0, 11) {
            0 => body.compute(Op::Neg(left.number()), left.ty, &[left], Operand::None),
            1 if right.ty == left.ty => extreme(body, left, right),
            2 if left.ty == INT && self.invariant.ty == INT => body.binary(Div, left, self.invariant),
            3 => {
                let sum = body.binary(Add, left, self.invariant);
                body.binary(Add, sum, self.invariant)
            }
            _ => body.binary(op, left, right),
        }
    }
}

/// `a[i] = f(b[i], c[i + 1])`
fn map(body: &mut Body) -> Option<()> {
    let sweep = Sweep::new(body)?;
    let target = sweep.arrays[0];
    let store = |body: &mut Body, counter| {
        let value = if body.one_in(8) { sweep.invariant } else { sweep.expression(body, counter, 2) };
        let index = sweep.index(body, counter);
        body.put_element(target, index, value);
    };
    sweep.count.emit(body, |body, counter| match body.between(0, 7) {
        0 => unless(body, branch_sometimes, |body| store(body, counter)),
        1 => (0..2).for_each(|_| store(body, counter)),
        2 => {
            store(body, counter);
            body.block();
        }
        _ => store(body, counter),
    });
    body.observe(target);
    Some(())
}

/// `sum += f(a[i], b[i])`, perhaps in a wider type than the elements'.
fn reduction(body: &mut Body) -> Option<()> {
    let sweep = Sweep::new(body)?;
    let ty = if body.one_in(4) { body.pick(NUMBERS) } else { sweep.invariant.ty };
    let start = if body.one_in(2) { body.constant(ty, 0) } else { body.value(ty) };
    let total = body.copy(start);
    sweep.count.emit(body, |body, counter| {
        let term = sweep.expression(body, counter, 1);
        let term = body.convert(term, ty);
        let ops: &[BinaryOp] =
            if total.number().is_integer() { &[Add, Add, Add, Sub, Mul, And, Or, Xor] } else { &[Add] };
        match (body.between(0, 7), body.pick(ops)) {
            (0, _) => {
                let extreme = extreme(body, total, term);
                body.assign(total, extreme);
            }
            (kind @ (1 | 2), _) => {
                let factor = if kind == 1 { sweep.element(body, counter) } else { body.int(31) };
                let factor = body.convert(factor, ty);
                body.update(Mul, if kind == 1 { term } else { total }, factor);
                body.update(Add, total, term);
            }
            (_, op) => body.update(op, total, term),
        }
    });
    body.observe(total);
    Some(())
}

/// `a[i] = b[2 * i] * c[2 * i] + b[2 * i + 1] * c[2 * i + 1]`, or the like with other strides and positions.
fn interleaved(body: &mut Body) -> Option<()> {
    let ty = (body.affordable_trips() >= LONGEST_ARRAY as u32).then(|| body.pick(NUMBER_ARRAYS))?;
    let (ty, stride) = (body.pick(&[ty, ty, "[S"]), body.pick(&[2, 2, 2, 4]));
    let target = if widened(element(ty)) == INT { body.pick(&[ty, "[I"]) } else { ty };
    let [first, second, target] = [ty, ty, target].map(|ty| {
        let array = body.value(ty);
        body.copy(array)
    });
    let mut limit = body.length(target);
    for source in [first, second] {
        let length = body.length(source);
        let groups = body.with_literal(Div, length, stride);
        limit = body.call_static(MATH, "min", "(II)I", &[limit, groups]);
    }
    let (start, is_regular) = (body.int(0), !body.one_in(3));
    let count = Count { start, condition: Lt, limit, step: 1, trips: LONGEST_ARRAY as u32 };
    count.emit(body, |body, counter| {
        let group = body.with_literal(Mul, counter, stride);
        let [x, y] = [0, 1].map(|position| {
            let [x, y] = [first, second].map(|source| {
                let position = if is_regular { position } else { body.between(0, stride - 1) };
                let index = body.with_literal(Add, group, position);
                body.get_element(source, index)
            });
            body.binary(Mul, x, y)
        });
        let sum = body.binary(Add, x, y);
        body.put_element(target, counter, sum);
    });
    body.observe(target);
    Some(())
}

/// A loop over a few values in a new array, as in a method with a variable number of arguments.
fn over_arguments(body: &mut Body) -> Option<()> {
    let (ty, length) =
        ((body.affordable_trips() >= 5).then(|| body.pick(NUMBER_ARRAYS))?, body.between(1, 5));
    let (start, limit) = (body.int(0), body.int(length));
    let array = body.compute(Op::NewArray, ty, &[limit], type_operand(ty));
    for index in 0..length {
        let (index, value) = (body.int(index), body.leaf(widened(element(ty))));
        body.put_element(array, index, value);
    }
    Count { start, condition: Lt, limit, step: 1, trips: 5 }.emit(body, |body, counter| {
        let element = body.get_element(array, counter);
        body.observe(element);
    });
    Some(())
}

/// A number that is stored in a `byte[]` a byte at a time, and one that is read so, now and then with a byte amiss.
fn packed(body: &mut Body) -> Option<()> {
    let (array, base) = (body.value("[B"), body.masked(3));
    for is_store in [false, true] {
        let (size, is_big_endian) = (body.pick(&[2, 4, 4, 8]), body.one_in(2));
        let ty = if size == 8 || body.one_in(4) { LONG } else { INT };
        let number = if is_store { body.leaf(ty) } else { body.constant(ty, 0) };
        let (number, mut positions) = (body.copy(number), Vec::from_iter(0..size));
        body.random().shuffle(&mut positions);
        for position in positions {
            let offset =
                if is_big_endian { size - 1 - position } else { position } + i32::from(body.one_in(30));
            let (index, distance) = (body.with_literal(Add, base, offset), body.int(8 * position));
            if is_store {
                let shift = body.pick(&[Shr, Ushr]);
                let byte = body.binary(shift, number, distance);
                let byte = body.convert(byte, INT);
                body.put_element(array, index, byte);
            } else {
                let byte = body.get_element(array, index);
                let byte = if body.one_in(12) { byte } else { body.with_literal(And, byte, 0xff) };
                let byte = body.convert(byte, ty);
                let (op, part) = (body.pick(&[Or, Or, Add, Xor]), body.binary(Shl, byte, distance));
                body.update(op, number, part);
            }
        }
        body.observe(if is_store { array } else { number });
    }
    Some(())
}

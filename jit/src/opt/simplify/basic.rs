//! The rules that follow from constants and facts alone.

use dalvik_abi::object::ARRAY_DATA_OFFSET;
use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Binary, Check, Condition, Constant, Op, Place, Semantics, SubtypeStrategy, Value, evaluate};
use crate::opt::{merge_blocks, redundant_phis};

/// `2 + 3` is `5`.
pub fn fold_constants(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let inputs = cx.inputs(value).iter().map(|&input| cx.as_constant(input));
    let result = evaluate(cx.op(value), cx.ty(value), &inputs.collect::<Option<SmallVec<[_; 4]>>>()?)?;
    Some(cx.constant(result))
}

/// A value whose range is `5..5` is `5`.
pub fn single_number(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (number, ty) = (cx.range(value).single()?, cx.ty(value));
    let op = cx.op(value);
    (op.is_removable() && op != Op::Refine).then(|| cx.integer(ty, number))
}

/// `phi x, x` is `x`.
pub fn redundant_phi(cx: &mut Rewriter, value: Value) -> Option<Value> {
    redundant_phis::replacement(cx, value)
}

/// `refine object` is `object`: all is known of it already. A refined number stays, since it may be an index
/// that is in bounds only here, and so does a null, which nothing may load from.
pub fn refined_constant(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x] = cx.operands(value);
    let class = cx.program.class_of(cx.as_object(x)?);
    cx.facts(value).class.is_none_or(|known| cx.program.is_subtype(class, known)).then_some(x)
}

/// `x + 0`, `x * 1` and `x & -1` are `x`, and the like. Integers only: `-0.0 + 0.0` is `0.0`.
pub fn neutral_operand(cx: &mut Rewriter, value: Value) -> Option<Value> {
    use Binary::*;
    let [x, y] = cx.operands(value);
    match (cx.op(value), cx.as_integer(y)?) {
        (Op::Binary(Add | Sub | Or | Xor | Shl | Shr | Ushr | RotateRight), 0) => Some(x),
        (Op::Binary(Mul | Div), 1) | (Op::Binary(And), -1) => Some(x),
        _ => None,
    }
}

/// `x < y` is `1`, and `x < y ? a : b` is `a`, if the facts say so.
pub fn decided_comparison(cx: &mut Rewriter, value: Value) -> Option<Value> {
    match (cx.op(value), cx.inputs(value)) {
        (Op::Compare(condition), &[x, y]) => cx.decide(condition, x, y).map(|holds| cx.int(holds.into())),
        (Op::Select(condition), &[x, y, then, otherwise]) => {
            Some(if cx.decide(condition, x, y)? { then } else { otherwise })
        }
        _ => None,
    }
}

/// A branch or switch whose outcome is known is a jump.
pub fn decided_branch(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let position = match (cx.op(value), cx.inputs(value)) {
        (Op::Branch(condition), &[x, y]) => usize::from(!cx.decide(condition, x, y)?),
        (Op::Switch(id), &[key]) => cx.switch(id).successor_for(cx.range(key).single()? as i32),
        _ => return None,
    };
    cx.take_successor(value, position)
}

/// A `try` with no call before it is a jump.
pub fn stale_try(cx: &mut Rewriter, value: Value) -> Option<Value> {
    merge_blocks::ends_in_stale_try(cx, cx.block_of(value)?).then(|| cx.take_successor(value, 0))?
}

/// A check that the facts of its inputs pass is its first input.
pub fn passing_check(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Check(check, _) = cx.op(value) else { return None };
    let x = cx.input(value, 0);
    let holds = |condition| cx.decide(condition, x, cx.input(value, 1)) == Some(true);
    let passes = match check {
        Check::NotNull => cx.is_non_null(x),
        Check::NonZero => !cx.range(x).contains(0),
        Check::Class(class) => cx.facts(x).exact_class() == Some(class),
        Check::Store => cx.is_null(x),
        Check::Bounds => holds(Condition::Below),
        Check::Holds(condition) => holds(condition),
        Check::Cast(_) => false,
    };
    // If it took the facts of another value to know, what relied on the check must stay here, where they hold.
    let is_relative = cx.inputs(value).get(1).is_some_and(|&y| cx.as_constant(y).is_none());
    let (at, facts) = (cx.at, cx.facts(value));
    passes.then(|| if is_relative && check != Check::Store { cx.refine(at, x, facts) } else { x })
}

/// `(T) x` is `x`, if that is null or known to be a `T`. A test for exactly `T` may be the profile's guess,
/// by which calls have been bound, so for that `x` must be of no subclass.
pub fn needless_cast(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Check(Check::Cast(test), _) = cx.op(value) else { return None };
    let [x] = cx.operands(value);
    let (program, facts) = (cx.program, cx.facts(x));
    let is_exact_enough = || {
        test.strategy != SubtypeStrategy::Exact
            || facts.exact_class() == Some(test.class)
            || program.is_final(test.class)
            || program.class(test.class).element.is_none()
                && program.assume_sole_class(test.class) == Some(test.class)
    };
    (cx.is_null(x) || program.is_subtype(facts.class?, test.class) && is_exact_enough()).then_some(x)
}

/// The class of an object whose exact class is known.
pub fn known_class(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let class = cx.facts(cx.input(value, 0)).exact_class()?;
    Some(cx.constant(Constant::Class(class)))
}

/// `new T[n].length` is `n`, and the length of a constant array is constant.
pub fn known_length(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let array = cx.origin(cx.input(value, 0));
    if let Op::NewArray { .. } | Op::NewArrayOfClass = cx.op(array) {
        return cx.inputs(array).last().copied();
    }
    let length = cx.program.array_length(cx.as_object(array)?)?;
    Some(cx.int(length as i32))
}

/// A load from a constant object is constant, if the field is immutable, or stable and no longer zero.
/// The elements of an array that came from a stable field are stable.
pub fn constant_load(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Load(access) = cx.op(value) else { return None };
    let holder = cx.input(value, 0);
    let object = cx.as_object(holder)?;
    let (offset, semantics) = match access.place {
        // In code that never runs, the object may be of any class.
        Place::Field { holder, offset } => {
            let is_static = cx.program.mirrored_class(object) == Some(holder);
            let has_field = is_static || cx.program.is_subtype(cx.program.class_of(object), holder);
            (has_field.then_some(offset)?, access.semantics)
        }
        Place::Element if cx.is_stable_array(object) => {
            let index = u32::try_from(cx.as_integer(cx.origin(cx.input(value, 1)))?).ok()?;
            let has_element = cx.program.class(cx.program.class_of(object)).element == Some(access.storage)
                && index < cx.program.array_length(object)?;
            let offset = index.checked_mul(access.storage.size())?.checked_add(ARRAY_DATA_OFFSET)?;
            (has_element.then_some(offset)?, Semantics::Stable)
        }
        _ => return None,
    };
    if !matches!(semantics, Semantics::Immutable | Semantics::Stable) {
        return None;
    }
    let constant = cx.program.read(object, offset, access.storage);
    if semantics == Semantics::Stable && constant.bits() == Some(0) {
        return None;
    }
    if let Constant::Object(array) = constant
        && cx.program.array_length(array).is_some()
    {
        if let Place::Field { holder, .. } = access.place {
            let is_static = cx.program.mirrored_class(object) == Some(holder);
            if let Some(field) = cx.program.field_at(holder, offset, is_static).filter(|it| it.is_stable) {
                cx.mark_stable_array(array, field.class);
            }
        } else {
            // An array is stable in as many dimensions as its field declares.
            let row = cx.declared_class_of_stable(object).and_then(|class| cx.program.class(class).component);
            if row.is_some_and(|row| cx.program.class(row).element.is_some()) {
                cx.mark_stable_array(array, row);
            }
        }
    }
    Some(cx.known(constant))
}

/// A class that has been initialized meanwhile needs no check.
pub fn initialized_class(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::InitializeClass(class) = cx.op(value) else { return None };
    cx.program.class(class).is_initialized.then(|| cx.delete(value))
}

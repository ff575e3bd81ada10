//! Leaves a null check to a later check that null would fail too.
//!
//! Null reads as an object of zeros: it has no class, no length and null fields. So `s.value[i]` needs only its
//! bounds check. Whatever fails in the meantime looks for the nulls first, on its way out.

use dalvik_abi::code::Failure;
use dalvik_abi::object::NULL_READABLE_SIZE;
use smallvec::{SmallVec, smallvec};

use super::{Lowering, Operand, State};
use crate::ir::{Binary, Check, Condition, Constant, Graph, Op, Place, Value, holds};
use crate::regalloc::{Constraint, Role};
use crate::x64::asm::{Cc, Label, Width};
use crate::x64::emit::Emitter;

/// The values of its state stay alive for as long as a check is put off.
const FARTHEST: usize = 10;
/// Each check in between needs an exit for it.
const MOST_CHECKS_PASSED: usize = 2;

#[derive(Clone, Copy)]
pub struct PutOff {
    check: Value,
    until: Value,
}

/// For each check that has been put off, in order: its object, and how it leaves.
#[derive(Clone)]
pub struct NullExits(SmallVec<[(Operand, Failure, State); 2]>);

impl NullExits {
    /// Where a failing check jumps. If `passing` is null, it goes on at that label after all.
    pub fn before(&self, e: &mut Emitter, exit: Label, passing: Option<(Operand, Label)>) -> Label {
        let nulls = self.0.iter().map(|&(object, reason, state)| (object, e.exit(reason, state)));
        let nulls: SmallVec<[_; 2]> = nulls.chain(passing).collect();
        if nulls.is_empty() {
            return exit;
        }
        e.detour(exit, move |e| {
            for (object, target) in nulls {
                e.asm.cmp(Width::Dword, e.rm(object), 0);
                e.asm.jump_if(Cc::EQUAL, target);
            }
        })
    }
}

impl Lowering<'_> {
    /// Returns whether `check` is a null check, and a later one will stand in for it.
    pub(super) fn put_off(&mut self, check: Value) -> bool {
        let Some(until) = self.graph.is_null_check(check).then(|| stand_in(self.graph, check)).flatten()
        else {
            return false;
        };
        self.put_off.iter_mut().filter(|earlier| earlier.until == check).for_each(|it| it.until = until);
        self.put_off.push(PutOff { check, until });
        true
    }

    /// For the check that is being lowered.
    pub(super) fn null_exits(&mut self, check: Value) -> NullExits {
        let mut exits = SmallVec::new();
        for index in 0..self.put_off.len() {
            let earlier = self.put_off[index].check;
            let Op::Check(_, reason) = self.graph.op(earlier) else { unreachable!("{earlier} is a check") };
            let object = self.constrain(self.graph.input(earlier, 0), Role::State, Constraint::Any);
            exits.push((object, reason, self.exit_state(earlier)));
        }
        self.put_off.retain(|earlier| earlier.until != check);
        NullExits(exits)
    }
}

/// The next check that is sure to fail if this one's object is null, if nothing before that can come to harm.
fn stand_in(graph: &Graph, check: Value) -> Option<Value> {
    let object = Some(graph.origin(check)).filter(|&object| graph.as_constant(object).is_none())?;
    let (mut zeros, mut checks_passed): (SmallVec<[Value; 8]>, _) = (smallvec![object], 0);
    for value in std::iter::successors(graph.next(check), |&value| graph.next(value)).take(FARTHEST) {
        let is_zero = |input: Value| zeros.contains(&graph.origin(input));
        let reads_object = match graph.op(value) {
            Op::Check(Check::Store, _) | Op::Binary(Binary::Div | Binary::Rem) => return None,
            Op::Check(check, _) if fails_for_zeros(graph, check, graph.inputs(value), is_zero) => {
                return Some(value);
            }
            Op::Check(..) if checks_passed < MOST_CHECKS_PASSED => {
                checks_passed += 1;
                false
            }
            Op::Load(access) => match access.place {
                Place::Field { offset, .. } if offset + access.storage.size() <= NULL_READABLE_SIZE => true,
                _ => return None,
            },
            Op::ArrayLength | Op::ClassOf | Op::InstanceOf(_) => true,
            Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Narrow(_) | Op::Compare(_) => false,
            _ => return None,
        };
        if reads_object && is_zero(graph.input(value, 0)) {
            zeros.push(value);
        }
    }
    None
}

fn fails_for_zeros(graph: &Graph, check: Check, inputs: &[Value], is_zero: impl Fn(Value) -> bool) -> bool {
    match check {
        Check::NotNull | Check::NonZero | Check::Class(_) => is_zero(inputs[0]),
        Check::Cast(_) => is_zero(inputs[0]) && graph.is_non_null(inputs[0]),
        Check::Bounds | Check::Holds(Condition::Below) if graph.ty(inputs[1]).is_integer() => {
            is_zero(inputs[1])
        }
        Check::Holds(condition) if is_zero(inputs[0]) => graph
            .as_constant(inputs[1])
            .is_some_and(|other| !holds(condition, Constant::from_bits(other.ty(), 0), other)),
        Check::Bounds | Check::Holds(_) | Check::Store => false,
    }
}

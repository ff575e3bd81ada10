//! What one instruction does on a walk.

use std::rc::Rc;

use dalvik_api::{Error, Value as Java};
use dalvik_jit::ir::{Op, Place, Value};
use smallvec::SmallVec;

use super::objects::Objects;
use super::path::{Cause, Held, Path, name_of};
use super::plan::Touch;
use super::{Known, Unknown, Walker, as_constant};

impl Walker<'_, '_> {
    /// Does what an instruction does. Returns whether the path goes on after it.
    pub(super) fn step(&mut self, path: &mut Path, step: Value) -> Known<bool> {
        let code = Rc::clone(&self.evaluator.code);
        let mut failure = Some(Cause::Shared);
        let mut event = 0;
        if self.plan.opaque.contains(&step) {
            path.set(step, Held::Unknown(Cause::Other));
        } else if let Some(needs) = self.plan.needs.get(&step).cloned()
            && !matches!(code.graph.op(step), Op::Parameter(_))
        {
            let held: SmallVec<[_; 4]> = needs.iter().map(|&value| self.operand(path, value)).collect();
            if is_out_of_bounds(code.graph.op(step), &held) {
                self.has_thrown = true;
                return Ok(false);
            }
            let subject = code.constructed_by(step).unwrap_or(step);
            let region = self.plan.region_of.get(&subject).copied();
            let result = match self.work_out(step, &needs, &held)? {
                Ok(value) => {
                    let operands =
                        needs.iter().zip(&held).map(|(&it, held)| path.describe(&self.plan, it, held));
                    event = name_of((
                        step,
                        operands.collect::<SmallVec<[_; 4]>>(),
                        path.history(region.as_ref()),
                    ));
                    let made_at = code.graph.position(subject).map(|position| position.pc);
                    Held::new(value, || event, made_at)
                }
                Err(cause) => Held::Unknown(cause),
            };
            // Two objects from one instruction must not seem to be one.
            if let Some(region) = region.filter(|_| !matches!(code.graph.op(step), Op::Load(_))) {
                path.record(region, event);
            }
            failure = result.cause().cloned();
            path.set(step, result.clone());
            path.set(subject, result);
        }
        for &touch in self.plan.touches.get(&step).into_iter().flatten() {
            let (Touch::Changes(region) | Touch::Releases(region)) = touch;
            self.changed_at.insert(region, self.steps);
            match (touch, &failure) {
                (Touch::Changes(_), None) => path.record(region, event),
                (Touch::Changes(_), Some(cause)) => path.lose(&self.plan, region, cause),
                (Touch::Releases(_), _) => path.lose(&self.plan, region, &Cause::Shared),
            }
        }
        Ok(true)
    }

    /// It is an error only if the whole walk must end.
    fn work_out(&mut self, step: Value, needs: &[Value], held: &[Held]) -> Known<Result<Java, Cause>> {
        let code = Rc::clone(&self.evaluator.code);
        let missing = Cause::worst(held.iter().filter_map(|held| Some(((), held.cause()?)))).map(|it| it.1);
        let is_variable = || {
            let field = self.evaluator.members.state.aliases.field(&code, step);
            !code.is_store(step) && field.is_some_and(|field| !field.is_final())
        };
        let result = match (code.graph.op(step), missing) {
            (Op::Load(_), _) if code.is_static(step) => match held.first().and_then(Held::value) {
                Some(stored) => Ok(stored.clone()),
                None => self.evaluator.static_value(step, step),
            },
            (_, Some(Cause::Parameter)) if is_variable() => Err(Unknown::Varies),
            (_, Some(cause)) => return Ok(Err(cause.clone())),
            (Op::NewInstance(_) | Op::InterpreterRegister(_) | Op::NewException(_), _) => {
                Err(Unknown::Varies)
            }
            (Op::Call(_), _) if self.evaluator.inputs_to_repeat(step).is_err() => Err(Unknown::Varies),
            _ => {
                let values = held.iter().filter_map(|held| held.value().cloned());
                self.evaluator.execute(step, &needs.iter().copied().zip(values).collect::<Objects>())
            }
        };
        Ok(match result {
            Ok(value) => Ok(value),
            Err(Unknown::Failed(error @ Error::Exception(_))) => Err(Cause::Failed(Rc::new(error))),
            Err(Unknown::Varies) => Err(code
                .callee(step)
                .map(Cause::Call)
                .or(code.field(step).map(Cause::Field))
                .unwrap_or(Cause::Other)),
            Err(fatal) => return Err(fatal),
        })
    }
}

/// Where a handler would catch that, the graph has a branch of its own for it.
fn is_out_of_bounds(op: Op, operands: &[Held]) -> bool {
    let (Op::Load(access) | Op::Store(access), [array, index, ..]) = (op, operands) else { return false };
    let index = index.value().and_then(as_constant).and_then(|index| index.integer());
    match (array.value(), index) {
        (Some(Java::Object(array)), Some(index)) if access.place == Place::Element => {
            array.length().is_ok_and(|length| !(0..length as i64).contains(&index))
        }
        _ => false,
    }
}

//! Checks, and the paths of exceptions.
//!
//! A check that has never failed leaves for the interpreter when it does. One that has failed is a branch to
//! code that makes the exception, and a handler in the same compilation is reached by a jump.

use dalvik_abi::Storage;
use dalvik_abi::class::offsets;
use dalvik_abi::code::Failure;
use dalvik_dex::code::Register;
use dalvik_dex::flow::BlockId;
use dalvik_dex::read::TryItem;

use super::parser::Parser;
use super::{Ended, Exits, Flow, SOMETIMES};
use crate::ir::{Access, Block, Check, Condition, Constant, Facts, Op, Type, Value};

impl Parser<'_, '_> {
    /// The object in a register, checked against null.
    pub fn non_null(&mut self, register: Register) -> Flow<Value> {
        let object = self.read(register, Type::Reference);
        if self.cursor.is_non_null(object) {
            return Ok(object);
        }
        let checked = self.check(Check::NotNull, &[object])?;
        self.learn(checked);
        Ok(checked)
    }

    /// Returns the first input, as it is known once the check has passed.
    pub fn check(&mut self, check: Check, inputs: &[Value]) -> Flow<Value> {
        let failure = check.usual_failure();
        let is_hopeless = check == Check::NotNull && self.cursor.is_null(inputs[0]);
        if !self.has_failed(failure) {
            if is_hopeless {
                return Err(self.deoptimize(failure));
            }
            return Ok(self.emit_with_state(Op::Check(check, failure), self.cursor.ty(inputs[0]), inputs));
        }
        if is_hopeless {
            return Err(self.throw_for(check, inputs));
        }
        let (passed, failed) = self.branch_on(check, inputs);
        self.cursor.enter(failed);
        self.throw_for(check, inputs);
        self.cursor.join(&passed);
        let facts = self.cursor.facts_from_check(check, inputs);
        Ok(self.cursor.refined(inputs[0], facts))
    }

    /// Returns the paths on which the check passes, and the block in which it has failed.
    fn branch_on(&mut self, check: Check, inputs: &[Value]) -> (Exits, Block) {
        let cursor = &mut *self.cursor;
        let ty = cursor.ty(inputs[0]);
        let zero = cursor.zero(ty);
        let mut passed = Exits::new();
        let (condition, x, y) = match check {
            Check::Bounds => (Condition::Below, inputs[0], inputs[1]),
            Check::Cast(test) => {
                let is_instance = cursor.emit(Op::InstanceOf(test), Type::Int, &[inputs[0]]);
                let no = cursor.int(0);
                let [yes, otherwise] = cursor.branch(Condition::NotEqual, is_instance, no, [1.0, SOMETIMES]);
                cursor.enter(yes);
                passed.push(cursor.exit(None));
                cursor.enter(otherwise);
                (Condition::Equal, inputs[0], zero)
            }
            Check::Store => {
                let [null, object] = cursor.branch(Condition::Equal, inputs[0], zero, [SOMETIMES, 1.0]);
                cursor.enter(null);
                passed.push(cursor.exit(None));
                cursor.enter(object);
                let value = cursor.refined(inputs[0], Facts::NON_NULL);
                let [class, array_class] =
                    [value, inputs[1]].map(|each| cursor.emit(Op::ClassOf, Type::Int, &[each]));
                let load = Op::Load(Access::metadata(offsets::COMPONENT, Storage::Int));
                let component = cursor.emit(load, Type::Int, &[array_class]);
                (
                    Condition::NotEqual,
                    cursor.emit(Op::IsSubtype, Type::Int, &[class, component]),
                    cursor.int(0),
                )
            }
            _ => (Condition::NotEqual, inputs[0], zero),
        };
        let [good, failed] = cursor.branch(condition, x, y, [1.0, SOMETIMES]);
        cursor.enter(good);
        passed.push(cursor.exit(None));
        (passed, failed)
    }

    fn throw_for(&mut self, check: Check, inputs: &[Value]) -> Ended {
        let Failure::Check(failed) = check.usual_failure() else { unreachable!("{check:?} is only a guard") };
        let operands = match check {
            Check::Bounds => inputs,
            Check::Cast(test) => &[inputs[0], self.cursor.constant(Constant::Class(test.class))],
            Check::Store => &[inputs[0], self.cursor.emit(Op::ClassOf, Type::Int, &[inputs[1]])],
            _ => &[],
        };
        let made = self.emit_with_state(Op::NewException(failed), Type::Reference, operands);
        // Its class picks the handler now, so an exception that the handler ignores is never made.
        if let Some(class) = self.program.library_class(failed.exception()) {
            self.cursor.narrow_facts(made, Facts::exactly(class));
        }
        self.throw(made)
    }

    /// Whether an exception from the current instruction could go on in compiled code.
    pub fn can_catch(&self) -> bool {
        match self.is_in_try(self.pc) {
            true => self.shape.has_handlers(self.node),
            false => self.caller.is_some_and(|caller| caller.is_caught),
        }
    }

    /// Ends the cursor's block by throwing from the current instruction. The registers stay as they are.
    pub fn throw(&mut self, exception: Value) -> Ended {
        let handlers = TryItem::covering(self.body.tries, self.pc).map_or(&[][..], |item| &item.handlers);
        if !handlers.is_empty() && !self.can_catch() {
            return self.throw_to_interpreter(exception);
        }
        for (handler, &target) in
            handlers.iter().zip(&self.body.flow.block(self.shape.block(self.node)).handlers)
        {
            let Some(type_index) = handler.exception else { return self.catch(exception, target) };
            let Some(class) = self.program.resolve_class(self.method, type_index) else {
                return self.throw_to_interpreter(exception);
            };
            let is_instance =
                self.cursor.emit(Op::InstanceOf(self.program.type_test(class)), Type::Int, &[exception]);
            match self.cursor.as_integer(is_instance) {
                Some(0) => {}
                Some(_) => return self.catch(exception, target),
                None => {
                    let no = self.cursor.int(0);
                    let [caught, passed_on] =
                        self.cursor.branch(Condition::NotEqual, is_instance, no, [1.0, 0.25]);
                    self.cursor.enter(caught);
                    let known = self.cursor.refined(exception, self.program.declared_facts(Some(class)));
                    self.catch(known, target);
                    self.cursor.enter(passed_on);
                }
            }
        }
        if self.caller.is_some_and(|caller| caller.is_caught) {
            self.uncaught.push(self.cursor.exit(Some(exception)));
        } else {
            let state = self.leaving_state();
            self.end_with_throw(exception, state);
        }
        Ended
    }

    fn throw_to_interpreter(&mut self, exception: Value) -> Ended {
        let state = self.state();
        self.end_with_throw(exception, state);
        Ended
    }

    fn end_with_throw(&mut self, exception: Value, state: Value) {
        self.cursor.leave();
        self.cursor.append_with_state(Op::Throw, &[exception], state);
    }

    fn catch(&mut self, exception: Value, handler: BlockId) -> Ended {
        let Some(register) = self.opening_move(handler).map(|first| usize::from(first.a)) else {
            return self.flow_to(handler);
        };
        let before = self.registers[register].replace(exception);
        self.flow_to(handler);
        self.registers[register] = before;
        Ended
    }
}

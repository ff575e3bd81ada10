//! Branches, checks, polls, and the ways out of a method.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::class::{self, INITIALIZED};
use dalvik_abi::code::Failure;
use dalvik_abi::{ClassWord, thread};

use super::conditions::{Flags, Setter, Test};
use super::{Lowering, Source};
use crate::ir::{Check, Condition, SubtypeStrategy, TypeTest, Value};
use crate::regalloc::{Constraint, Role};
use crate::x64::asm::{BASE, Cc, Mem, RSP, Width};

impl Lowering<'_> {
    pub(super) fn branch(&mut self, branch: Value, condition: Condition) {
        let [x, y] = self.graph.operands(branch);
        let test = self.test(condition, x, y);
        let successors = self.graph.successors(self.graph.block_of(branch).expect("a branch is in a block"));
        let is_likely = self.cfg.frequency(successors[0]) >= self.cfg.frequency(successors[1]);
        self.emit(move |e| {
            let (then, otherwise) = (e.successor(0), e.successor(1));
            if e.falls_to(otherwise) || is_likely && !e.falls_to(then) {
                test.jump_if(e, then);
                e.jump(otherwise);
            } else {
                test.negated().jump_if(e, otherwise);
                e.jump(then);
            }
        });
    }

    pub(super) fn check(&mut self, value: Value, check: Check, reason: Failure) {
        let inputs = self.graph.inputs(value);
        if self.graph.is_null_check(value) {
            self.known.not_null = Some(self.graph.origin(value));
        }
        if self.put_off(value) {
            return;
        }
        let passes = match check {
            Check::NotNull | Check::NonZero => {
                let setter = Setter::Compare(
                    self.width(inputs[0]),
                    self.register(inputs[0]).into(),
                    Source::Immediate(0),
                );
                Test { setter, holds_if: Flags::Are(Cc::NOT_EQUAL) }
            }
            Check::Bounds => self.test(Condition::Below, inputs[0], inputs[1]),
            Check::Holds(condition) => self.test(condition, inputs[0], inputs[1]),
            Check::Cast(test) => self.class_test(inputs[0], test),
            Check::Class(class) => {
                self.class_test(inputs[0], TypeTest { class, strategy: SubtypeStrategy::Exact })
            }
            Check::Store => return self.check_store(value, reason),
        };
        let nullable = match (check, passes.setter) {
            (Check::Cast(_), Setter::Class(test)) if self.may_be_null(inputs[0]) => Some(test.object),
            _ => None,
        };
        let (null_exits, state) = (self.null_exits(value), self.exit_state(value));
        self.emit(move |e| {
            let (exit, passed) = (e.exit(reason, state), nullable.map(|object| (object, e.asm.label())));
            let failed = null_exits.before(e, exit, passed);
            passes.negated().jump_if(e, failed);
            passed.into_iter().for_each(|(_, label)| e.asm.bind(label));
        });
    }

    pub(super) fn deoptimize(&mut self, value: Value, reason: Failure) {
        let state = self.exit_state(value);
        self.emit(move |e| {
            let exit = e.exit(reason, state);
            e.asm.jump(exit);
        });
    }

    pub(super) fn poll(&mut self, poll: Value) {
        let state = self.safepoint(poll);
        self.emit(move |e| {
            e.asm.cmp(Width::Qword, RSP, Mem::thread(thread::offsets::STACK_LIMIT));
            e.detour_if(Cc::BELOW, move |e| e.call_runtime(RuntimeCall::Poll, &[], state));
        });
    }

    pub(super) fn initialize_class(&mut self, value: Value, class: ClassWord) {
        let (state, class) = (self.safepoint(value), class.0 as i32);
        self.emit(move |e| {
            e.asm.cmp(Width::Byte, Mem::at(BASE, class + class::offsets::STATE), i32::from(INITIALIZED));
            e.detour_if(Cc::NOT_EQUAL, move |e| {
                e.call_runtime(RuntimeCall::InitializeClass, &[class.into()], state)
            });
        });
    }

    pub(super) fn keep_alive(&mut self, value: Value) {
        self.constrain(self.graph.input(value, 0), Role::State, Constraint::Any);
        self.emit_nothing();
    }

    pub(super) fn return_from(&mut self, value: Value) {
        if let [result] = *self.graph.inputs(value) {
            self.fixed(result, super::calls::result_register(self.graph.ty(result)));
        }
        self.emit(|e| e.epilogue());
    }

    pub(super) fn throw(&mut self, throw: Value) {
        let (exception, state) = (self.register(self.graph.input(throw, 0)), self.safepoint(throw));
        self.emit(move |e| e.call_runtime(RuntimeCall::Throw, &[e.rmi(exception)], state));
    }
}

//! Calls, and the arguments that the method itself is called with.

use dalvik_abi::calls::{ARGUMENT_REGISTERS, ArgumentPlace, ArgumentPlacer, RuntimeCall};
use dalvik_abi::class::offsets;
use dalvik_abi::code::SiteKind;
use dalvik_abi::object::CLASS_OFFSET;
use dalvik_abi::{ClassWord, MethodWord, Storage};

use super::memory::write_store;
use super::subtypes::find_supertype;
use super::{Address, Lowering};
use crate::ir::{Callee, Dispatch, Op, Type, Value};
use crate::regalloc::{Constraint, Kind, Register, RegisterSet, Role, Var};
use crate::x64::asm::{BASE, Cc, Gpr, Mem, RAX, RSP, Width};

/// `rdi`, `rsi`, `rdx`, `rcx`, `r8`, `r9`.
const SYSTEM_V_ARGUMENTS: [u8; 6] = [7, 6, 2, 1, 8, 9];
/// `rbx`, `rbp`, `r12`, `r13`.
const SYSTEM_V_PRESERVED: [u8; 4] = [3, 5, 12, 13];

pub(super) fn result_register(ty: Type) -> Register {
    if ty.is_floating() { Register::sse(0) } else { RAX.into() }
}

fn constraint_for(place: ArgumentPlace) -> Constraint {
    match place {
        ArgumentPlace::General(number) => Constraint::Fixed(Register::general(number)),
        ArgumentPlace::Sse(number) => Constraint::Fixed(Register::sse(number)),
        ArgumentPlace::Stack(offset) => Constraint::Argument(offset),
    }
}

impl Lowering<'_> {
    fn storage(&self, value: Value) -> Storage {
        self.graph.ty(value).storage().expect("the value has a type")
    }

    /// Defines all the parameters at once, so that none is lost to another's spill.
    pub(super) fn parameters(&mut self, first: Value) {
        let graph = self.graph;
        let mut placer = ArgumentPlacer::default();
        let all = std::iter::successors(Some(first), |&parameter| graph.next(parameter));
        for parameter in all.take_while(|&value| matches!(graph.op(value), Op::Parameter(_))) {
            self.constrain(parameter, Role::Def, constraint_for(placer.place(self.storage(parameter))));
        }
        self.emit_nothing();
    }

    pub(super) fn interpreter_register(&mut self, value: Value, number: u16) {
        let base = Some(self.register(self.graph.input(value, 0)));
        self.load_from(
            value,
            self.storage(value),
            Address { base, index: None, offset: 4 * i32::from(number) },
        );
    }

    pub(super) fn caught_exception(&mut self, value: Value) {
        self.fixed_result(value, RAX);
        self.emit_nothing();
    }

    pub(super) fn call(&mut self, call: Value, Callee { method, dispatch }: Callee) {
        let graph = self.graph;
        if let Dispatch::Interface { interface, key, slot } = dispatch {
            let selected = self.select_interface_method(call, method, interface, key, slot);
            self.operand(selected, Role::Use, Constraint::Fixed(RAX.into()));
        }
        let (mut placer, mut arguments) = (ArgumentPlacer::default(), graph.inputs(call));
        if dispatch == Dispatch::Computed {
            self.fixed(*arguments.split_off_last().expect("the call has a target"), RAX);
        }
        for &argument in arguments {
            match placer.place(self.storage(argument)) {
                ArgumentPlace::Stack(offset) => self.pass_on_stack(argument, offset),
                place => _ = self.constrain(argument, Role::Use, constraint_for(place)),
            }
        }
        let arguments_only = graph.frame(graph.state(call).expect("a call has a state")).arguments_only;
        let state = self.state(call, arguments_only.into());
        self.end_with_result(call, RegisterSet::ALLOCATABLE);
        self.draft.is_safepoint = true;
        self.lowered.needs.stack_check = true;
        self.known.forget_addresses();
        self.emit(move |e| {
            e.leave_wide_vectors();
            let mut entrypoint = Mem::metadata(RAX, 0);
            match dispatch {
                Dispatch::Direct => {
                    e.asm.mov(Width::Dword, RAX, method.0 as i32);
                    entrypoint = Mem::at(BASE, method.0 as i32);
                }
                Dispatch::Virtual { slot } => {
                    e.asm.mov(Width::Dword, RAX, Mem::field(Gpr(ARGUMENT_REGISTERS[0]), CLASS_OFFSET));
                    e.asm.mov(Width::Dword, RAX, Mem::metadata(RAX, offsets::VTABLE + 4 * slot as i32));
                }
                Dispatch::Interface { .. } | Dispatch::Computed => {}
            }
            e.stop_at(SiteKind::Invoke, state, |e| e.asm.call_indirect(entrypoint));
        });
    }

    /// A variable with the method word that the receiver has for an interface's method.
    fn select_interface_method(
        &mut self,
        call: Value,
        method: MethodWord,
        interface: ClassWord,
        key: u32,
        slot: u32,
    ) -> Var {
        let selected = self.new_var(Kind::Int);
        let (receiver, class) = (self.lasting(self.graph.input(call, 0)), self.temporary());
        let result = self.operand(selected, Role::EarlyDef, Constraint::Fixed(RAX.into()));
        let state = self.safepoint(call);
        self.emit(move |e| {
            let (receiver, class, result, done) =
                (e.gpr(receiver), e.gpr(class), e.gpr(result), e.asm.label());
            let missing = e.detour(done, move |e| {
                e.call_runtime(
                    RuntimeCall::SelectInterfaceMethod,
                    &[receiver.into(), (method.0 as i32).into()],
                    state,
                );
                e.take_runtime_result(result);
            });
            e.asm.mov(Width::Dword, class, Mem::field(receiver, CLASS_OFFSET));
            let entry = find_supertype(e, result, class, (key as i32).into());
            e.asm.cmp(Width::Dword, entry, interface.0 as i32);
            e.asm.jump_if(Cc::NOT_EQUAL, missing);
            e.asm.mov(Width::Dword, result, Mem::metadata(result, offsets::SUPERTYPE_METHODS));
            e.asm.mov(Width::Dword, result, Mem::metadata(result, 4 * slot as i32));
            e.asm.cmp(Width::Dword, result, 0);
            e.asm.jump_if(Cc::EQUAL, missing);
            e.asm.bind(done);
        });
        selected
    }

    fn pass_on_stack(&mut self, argument: Value, offset: u32) {
        let (is_floating, width) = (self.graph.ty(argument).is_floating(), self.width(argument));
        self.fill_stack_argument(offset, is_floating, width, |this| this.register_or_immediate(argument));
    }

    fn fill_stack_argument(
        &mut self,
        offset: u32,
        is_floating: bool,
        width: Width,
        source: impl FnOnce(&mut Self) -> super::Source,
    ) {
        let needs = &mut self.lowered.needs;
        needs.outgoing_size = needs.outgoing_size.max(offset + 8);
        self.interject(self.draft.origin, |this| {
            let source = source(this);
            this.emit(move |e| write_store(e, is_floating, width, Mem::at(RSP, offset as i32), source));
        });
    }

    fn end_with_result(&mut self, call: Value, clobbers: RegisterSet) {
        if self.graph.ty(call) != Type::Void {
            self.fixed_result(call, result_register(self.graph.ty(call)));
        }
        self.draft.clobbers = clobbers;
    }

    /// Calls the System V function at `address` with the inputs of `call`.
    pub(super) fn leaf_call(&mut self, call: Value, address: u64) {
        let graph = self.graph;

        let mut general = SYSTEM_V_ARGUMENTS.into_iter().map(Register::general);
        let (mut sse, mut stack) = ((0..8).map(Register::sse), (0..).step_by(8));
        for &argument in graph.inputs(call) {
            let ty = graph.ty(argument);
            let var = if ty == Type::Reference { self.decode(argument) } else { self.var(argument) };
            if let Some(register) = if ty.is_floating() { sse.next() } else { general.next() } {
                self.operand(var, Role::Use, Constraint::Fixed(register));
            } else if let Some(offset) = stack.next() {
                let source = |this: &mut Self| this.operand(var, Role::Use, Constraint::Register).into();
                self.fill_stack_argument(offset, ty.is_floating(), Width::Qword, source);
            }
        }
        let preserved = SYSTEM_V_PRESERVED.into_iter().map(Register::general).collect();
        self.end_with_result(call, RegisterSet::ALLOCATABLE - preserved);
        self.lowered.needs.aligned_stack = true;
        let has_narrow_result = matches!(graph.ty(call), Type::Int | Type::Reference);
        self.emit(move |e| {
            e.leave_wide_vectors();
            e.asm.mov_bits(RAX, address);
            e.asm.call_indirect(RAX);
            if has_narrow_result {
                e.asm.extend(Storage::Int, RAX, RAX);
            }
        });
    }
}

//! The words in which an instruction names its operands.

use smallvec::SmallVec;

use super::{Address, Lowering};
use crate::ir::{Constant, Op, Type, Value};
use crate::regalloc::{Constraint, Kind, Register, Role, Var};

/// The position of an operand among those of its instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand(pub u32);

/// An input in whatever form is cheapest.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Operand(Operand),
    Memory(Address),
    Immediate(i32),
}

impl From<Operand> for Source {
    fn from(operand: Operand) -> Self {
        Self::Operand(operand)
    }
}

/// The frame state of an instruction. Each of its values but the constants is an operand, once.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// The instruction.
    pub holder: Value,
    /// How many of the last registers of the innermost frame are not needed.
    pub left_out: usize,
    first: u32,
    end: u32,
}

impl State {
    pub fn operands(self) -> impl Iterator<Item = Operand> {
        (self.first..self.end).map(Operand)
    }
}

fn kind_of(ty: Type) -> Kind {
    match ty {
        Type::Int => Kind::Int,
        Type::Long => Kind::Long,
        Type::Float | Type::Double => Kind::Float,
        Type::Reference => Kind::Reference,
        Type::Vector128 => Kind::Vector128,
        Type::Vector256 => Kind::Vector256,
        Type::Void => unreachable!("no variable is void"),
    }
}

impl Lowering<'_> {
    /// The variable that holds `value`, which is computed now if it has been deferred.
    pub(super) fn var(&mut self, value: Value) -> Var {
        let value = self.graph.origin(value);
        if self.vars[value].is_none() && self.absorb(value) {
            self.interject(value, |this| this.lower(value));
        }
        self.vars[value].unwrap_or_else(|| {
            let (kind, constant) = (kind_of(self.graph.ty(value)), self.graph.as_constant(value));
            let function = &mut self.lowered.function;
            let var = if constant.is_some() { function.new_constant(kind) } else { function.new_var(kind) };
            self.lowered.needs.wide_vectors |= kind == Kind::Vector256;
            self.lowered.values.push(Some((value, constant)));
            *self.vars[value].insert(var)
        })
    }

    pub(super) fn new_var(&mut self, kind: Kind) -> Var {
        self.lowered.values.push(None);
        self.lowered.function.new_var(kind)
    }

    pub(super) fn operand(&mut self, var: Var, role: Role, constraint: Constraint) -> Operand {
        self.draft.operands.push((var, role, constraint));
        Operand(self.draft.operands.len() as u32 - 1)
    }

    pub(super) fn constrain(&mut self, value: Value, role: Role, constraint: Constraint) -> Operand {
        let var = self.var(value);
        self.operand(var, role, constraint)
    }

    /// An input in a register, which the result may take over.
    pub(super) fn register(&mut self, value: Value) -> Operand {
        self.constrain(value, Role::Use, Constraint::Register)
    }

    /// An input in a register that is still good after the result is written, or after a runtime call.
    pub(super) fn lasting(&mut self, value: Value) -> Operand {
        self.constrain(value, Role::LateUse, Constraint::Register)
    }

    pub(super) fn fixed(&mut self, value: Value, register: impl Into<Register>) -> Operand {
        self.constrain(value, Role::Use, Constraint::Fixed(register.into()))
    }

    /// An input in a register, on the stack or among the literals.
    pub(super) fn anywhere(&mut self, value: Value) -> Operand {
        match self.graph.as_object(value) {
            Some(_) => self.register(value),
            None => self.constrain(value, Role::Use, Constraint::Any),
        }
    }

    /// Like [`Self::anywhere`], but a deferred load becomes a memory operand.
    pub(super) fn register_or_memory(&mut self, value: Value) -> Source {
        if self.is_foldable_load(value) {
            Source::Memory(self.fold_load(value))
        } else {
            self.anywhere(value).into()
        }
    }

    /// An integer or a reference, in any form at all.
    pub(super) fn source(&mut self, value: Value) -> Source {
        self.immediate(value).map_or_else(|| self.register_or_memory(value), Source::Immediate)
    }

    pub(super) fn register_or_immediate(&mut self, value: Value) -> Source {
        self.immediate(value).map_or_else(|| self.register(value).into(), Source::Immediate)
    }

    /// The 32 bits that give a constant when they are sign-extended to its width.
    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        let constant: Constant = self.graph.as_constant(self.graph.origin(value))?;
        let bits = constant.bits()?;
        if constant.ty().is_wide() { i32::try_from(bits as i64).ok() } else { Some(bits as i32) }
    }

    /// A result that is written after all the inputs have been read.
    pub(super) fn result(&mut self, value: Value) -> Operand {
        self.constrain(value, Role::Def, Constraint::Register)
    }

    /// A result that may be written at any time.
    pub(super) fn early_result(&mut self, value: Value) -> Operand {
        self.constrain(value, Role::EarlyDef, Constraint::Register)
    }

    pub(super) fn fixed_result(&mut self, value: Value, register: impl Into<Register>) -> Operand {
        self.constrain(value, Role::Def, Constraint::Fixed(register.into()))
    }

    /// A register that holds `input` before the instruction, and `result` after it.
    pub(super) fn overwrite(&mut self, input: Value, result: Value) -> Operand {
        self.constrain(input, Role::Use, Constraint::Reuse);
        self.constrain(result, Role::Def, Constraint::Reuse)
    }

    /// A general register for the length of the instruction.
    pub(super) fn temporary(&mut self) -> Operand {
        let var = self.new_var(Kind::Long);
        self.operand(var, Role::EarlyDef, Constraint::Register)
    }

    /// Notes that the instruction destroys `register`, after it has read its inputs.
    pub(super) fn clobber(&mut self, register: impl Into<Register>) {
        self.draft.clobbers.insert(register.into());
    }

    /// The state of an instruction that may leave for the interpreter.
    pub(super) fn exit_state(&mut self, holder: Value) -> State {
        self.state(holder, 0)
    }

    /// The state of an instruction during which objects may move.
    pub(super) fn safepoint(&mut self, holder: Value) -> State {
        self.draft.is_safepoint = true;
        self.state(holder, 0)
    }

    pub(super) fn state(&mut self, holder: Value, left_out: usize) -> State {
        let graph = self.graph;
        let innermost = graph.state(holder).expect("the instruction has a state");
        let mut holders: SmallVec<[Value; 8]> = graph.frames(innermost).collect();
        let first = self.draft.operands.len() as u32;
        self.lowered.needs.aligned_stack = true;
        self.state_count += 1;
        while let Some(holder) = holders.pop() {
            let values = graph.inputs(holder);
            for &value in &values[..values.len() - if holder == innermost { left_out } else { 0 }] {
                let value = graph.origin(value);
                if std::mem::replace(&mut self.last_states[value], self.state_count) == self.state_count {
                    continue;
                }
                match graph.op(value) {
                    Op::Constant(_) => {}
                    Op::Removed(_) => holders.push(value),
                    _ => _ = self.constrain(value, Role::State, Constraint::Any),
                }
            }
        }
        State { holder, left_out, first, end: self.draft.operands.len() as u32 }
    }
}

//! The state of the method that is being generated: its variables, its budgets and its way out.

use dalvik_dex::code::{BinaryOp, Kind, Op, Register};
use dalvik_dex::model::{Code, Label, Operand};

use super::emitter::{Emitter, FIRST_ARGUMENT};
use super::types::*;
use super::world::{HASH, Signature, World};
use crate::random::Random;

/// The most times that one statement may run in one call of the entry point.
const MAX_REPEATS: u32 = 160;
/// How deeply values nest in values.
const MAX_DEPTH: u32 = 3;
/// How often to try another way, when one cannot make what is wanted here.
const ATTEMPTS: u32 = 8;

/// A register, and the type of what it holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Variable {
    pub register: Register,
    pub ty: Type,
}

pub struct Body<'w> {
    pub world: &'w mut World,
    pub code: Emitter,
    /// Those in scope, each with whether statements may assign to it.
    variables: Vec<(Variable, bool)>,
    /// The long into which [`Self::observe`] mixes values, in a method that has one.
    digest: Option<Variable>,
    returned: Type,
    /// Where a `break` or `continue` may go.
    pub exits: Vec<Label>,
    /// Whether the present statement is inside one that must be left by its end or by an exception.
    pub is_enclosed: bool,
    /// How many times the present statement may run in one call of the entry point.
    pub repeats: u32,
    /// The sum of `repeats` over the statements so far.
    pub cost: u32,
    depth: u32,
    /// The size of the code at which statements stop nesting.
    size_limit: usize,
}

impl Body<'_> {
    /// Has `write` make a method's code from its arguments, and gives the code and the cost of one call.
    pub fn write(
        world: &mut World,
        signature: &Signature,
        repeats: u32,
        write: impl FnOnce(&mut Body, &[Variable]),
    ) -> (Code, u32) {
        let code = Emitter::new(if world.random.one_in(40) { 245 } else { 0 });
        let mut body = Body {
            world,
            code,
            variables: Vec::new(),
            digest: None,
            returned: signature.returned,
            exits: Vec::new(),
            is_enclosed: false,
            repeats,
            cost: 0,
            depth: 0,
            size_limit: 0,
        };
        let receiver = (!signature.access.is_static()).then_some(signature.class);
        let (mut arguments, mut next) = (Vec::new(), FIRST_ARGUMENT);
        for ty in receiver.into_iter().chain(signature.parameters.iter().copied()) {
            let argument = body.copy(Variable { register: next, ty });
            body.variables.push((argument, next != FIRST_ARGUMENT));
            arguments.push(argument);
            next += width(ty);
        }
        write(&mut body, &arguments);
        (body.code.finish(next - FIRST_ARGUMENT), body.cost / repeats + 1)
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.world.random
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.random().one_in(times)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random().pick(choices)
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.random().between(least, most)
    }

    /// Makes the rest of the method: about `size` instructions, and a return.
    pub fn fill(&mut self, size: usize) {
        self.size_limit = self.code.size() + size;
        if size > 0 {
            let zero = self.constant(LONG, 0);
            self.digest = Some(zero);
            for _ in 0..self.between(0, 1 + size as i32 / 16) {
                self.declare_any();
            }
        }
        while self.code.size() < self.size_limit {
            self.statement();
        }
        for (variable, is_assignable) in self.variables.clone() {
            if is_assignable && size > 0 && !self.one_in(3) {
                self.scope(|body| body.observe(variable));
            }
        }
        self.leave_with_result();
    }

    /// Returns a value, and sees to it that the digest is not lost.
    pub fn leave_with_result(&mut self) {
        match self.digest {
            Some(digest) if self.returned == LONG => return self.leave(Some(digest)),
            Some(digest) => {
                let hash = self.get_static(HASH, LONG);
                self.mix(hash, digest);
                self.put_static(HASH, LONG, hash);
            }
            None => {}
        }
        let result = (self.returned != VOID).then(|| self.value(self.returned));
        self.leave(result);
    }

    /// Makes the program's outcome depend on `value`.
    pub fn observe(&mut self, value: Variable) {
        let Some(digest) = self.digest else { return };
        let bits = match value.ty {
            INT | LONG => value,
            FLOAT => self.call_static("Ljava/lang/Float;", "floatToIntBits", "(F)I", &[value]),
            DOUBLE => self.call_static("Ljava/lang/Double;", "doubleToLongBits", "(D)J", &[value]),
            _ if self.world.ways.are_confined => return,
            // What the static fields lead to is compared after each call.
            _ => return self.put_static(super::world::field_name(OBJECT), OBJECT, value),
        };
        let bits = self.convert(bits, LONG);
        self.mix(digest, bits);
    }

    fn mix(&mut self, into: Variable, bits: Variable) {
        if self.one_in(2) {
            let multiplier = self.constant(LONG, 31);
            self.update(BinaryOp::Mul, into, multiplier);
        }
        let op = self.pick(&[BinaryOp::Add, BinaryOp::Sub, BinaryOp::Xor]);
        self.update(op, into, bits);
    }

    /// Runs `write`, and then takes back its registers and variables.
    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (top, variables) = (self.code.top, self.variables.len());
        let result = write(self);
        self.code.top = top;
        self.variables.truncate(variables);
        result
    }

    /// A register that holds nothing yet, until the end of the scope.
    pub fn temporary(&mut self, ty: Type) -> Variable {
        Variable { register: self.code.allocate(width(ty)), ty }
    }

    /// A new variable that holds `value`, which the statements of this scope may read and assign.
    pub fn declare(&mut self, value: Variable) -> Variable {
        let variable = self.copy(value);
        self.variables.push((variable, true));
        variable
    }

    pub fn declare_any(&mut self) -> Variable {
        let ty = self.any_type();
        let variable = self.temporary(ty);
        self.assign_any(variable);
        self.variables.push((variable, true));
        variable
    }

    /// Lets the statements of this scope read `variable`, but not assign to it.
    pub fn reveal(&mut self, variable: Variable) {
        self.variables.push((variable, false));
    }

    pub fn assign_any(&mut self, variable: Variable) {
        self.scope(|body| {
            let value = body.value(variable.ty);
            body.assign(variable, value);
        });
    }

    pub fn any_type(&mut self) -> Type {
        let types = if self.one_in(3) { REFERENCES } else { NUMBERS };
        self.pick(types)
    }

    /// A variable in scope that statements may assign to.
    pub fn assignable(&mut self, is_wanted: impl Fn(Type) -> bool) -> Option<Variable> {
        let matching = self
            .variables
            .iter()
            .filter(|(variable, is_assignable)| *is_assignable && is_wanted(variable.ty));
        self.world.random.choose(matching.map(|&(variable, _)| variable))
    }

    /// A variable in scope, or else a literal.
    pub fn leaf(&mut self, ty: Type) -> Variable {
        let matching = self.variables.iter().filter(|(variable, _)| is_assignable(variable.ty, ty));
        match self.world.random.choose(matching.map(|&(variable, _)| variable)) {
            Some(variable) if !self.one_in(6) => Variable { ty, ..variable },
            _ => self.literal(ty),
        }
    }

    /// Computes some value of type `ty`. It may be in a variable, and so must not be assigned to.
    pub fn value(&mut self, ty: Type) -> Variable {
        let is_deep =
            self.between(0, MAX_DEPTH as i32) < self.depth as i32 + 1 && (self.depth > 0 || self.one_in(2));
        if is_deep || self.depth >= MAX_DEPTH {
            return self.leaf(ty);
        }
        self.depth += 1;
        let value = (0..ATTEMPTS).find_map(|_| self.world.random.pick(&self.world.ways.values)(self, ty));
        self.depth -= 1;
        value.map_or_else(|| self.leaf(ty), |value| Variable { ty, ..value })
    }

    pub fn values(&mut self, types: impl IntoIterator<Item = Type>) -> Vec<Variable> {
        types.into_iter().map(|ty| self.value(ty)).collect()
    }

    pub fn statement(&mut self) {
        self.cost += self.repeats;
        if self.one_in(8) {
            self.declare_any();
        } else if self.code.size() < self.size_limit {
            (0..ATTEMPTS)
                .find_map(|_| self.scope(|body| body.world.random.pick(&body.world.ways.statements)(body)));
        } else if let Some(variable) = self.assignable(|_| true) {
            self.assign_any(variable);
        }
    }

    /// A few statements, in a scope of their own.
    pub fn block(&mut self) {
        self.scope(|body| (0..body.between(1, 2)).for_each(|_| body.statement()));
    }

    /// How many trips a loop here can afford.
    pub fn affordable_trips(&self) -> u32 {
        MAX_REPEATS / self.repeats
    }

    /// Runs `write`, whose code runs up to `trips` times.
    pub fn repeated<T>(&mut self, trips: u32, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.repeats;
        self.repeats *= trips.max(1);
        let result = write(self);
        self.repeats = outer;
        result
    }

    pub fn leave(&mut self, result: Option<Variable>) {
        match result {
            Some(value) => self.code.emit(Op::Return(kind(value.ty)), &[value.register], Operand::None),
            None => self.code.emit(Op::ReturnVoid, &[], Operand::None),
        }
    }
}

impl Variable {
    pub fn kind(self) -> Kind {
        kind(self.ty)
    }
}

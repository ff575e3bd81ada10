//! Finds registers for the operands of one instruction.

use smallvec::SmallVec;

use super::state::RegisterState;
use super::{Scan, Step};
use crate::regalloc::function::Operand;
use crate::regalloc::liveness::{FAR, distance};
use crate::regalloc::plan::{Place, Transfer};
use crate::regalloc::{BlockId, Constraint, InstructionId, OperandId, Register, RegisterSet, Role, Var};

/// What one instruction has done with the registers so far.
struct Claims {
    instruction: InstructionId,
    /// The registers before the instruction's transfers, all of which read from this.
    before: RegisterState,
    /// Its operands, except the many that belong to frame states.
    operands: SmallVec<[(OperandId, Operand); 8]>,
    /// Taken by an operand as the instruction starts.
    at_start: RegisterSet,
    /// Taken by an operand, or destroyed, as it ends.
    at_end: RegisterSet,
    /// Values to bring to registers.
    fills: SmallVec<[(Register, Var); 8]>,
}

impl Claims {
    fn all(&self) -> RegisterSet {
        self.at_start | self.at_end
    }

    fn take(&mut self, register: Register, role: Role) {
        if role != Role::Def {
            self.at_start.insert(register);
        }
        if role != Role::Use {
            self.at_end.insert(register);
        }
    }
}

impl Scan<'_> {
    pub(super) fn assign(&mut self, instruction: InstructionId, block: BlockId) {
        let function = self.function;
        let is_last = instruction == function.block(block).last();
        let claims = &mut self.survey(instruction);
        if function.instruction(instruction).is_safepoint {
            self.evict_vectors(claims);
        }
        self.assign_fixed(claims);
        self.assign_inputs(claims);
        self.assign_early_outputs(claims);
        self.assign_flexible_inputs(claims, block);
        for (register, var) in std::mem::take(&mut claims.fills) {
            if claims.before.holder(register) != Some(var) {
                let from = self.source(var, claims.before.find(var));
                self.steps.push(Step::Always(Transfer { var, from, to: Place::Register(register) }));
            }
        }
        self.assign_late_outputs(claims);
        if is_last {
            self.save_for_handlers(claims, block);
        }
        self.steps.end_list();
        self.retire_inputs(claims);
        self.define_outputs(claims, is_last);
    }

    /// Looks past the instruction: when each input is next used, and which end here.
    fn survey(&mut self, instruction: InstructionId) -> Claims {
        let mut operands = SmallVec::new();
        for (id, operand) in self.function.operands_of(instruction).filter(|(_, op)| op.role != Role::State) {
            operands.push((id, operand));
            match self.next_uses[id.index()] {
                Some(position) if !operand.role.is_def() => self.live.set(operand.var, position),
                None if operand.role == Role::Use => {
                    self.last_early_uses[operand.var.index()] = instruction.0
                }
                _ => {}
            }
        }
        for (_, operand) in self.function.operands_of(instruction).filter(|(_, op)| op.role.is_late_use()) {
            self.last_early_uses[operand.var.index()] = u32::MAX;
        }
        let at_end = self.function.instruction(instruction).clobbers;
        let (at_start, fills) = (RegisterSet::EMPTY, SmallVec::new());
        Claims { instruction, before: self.state, operands, at_start, at_end, fills }
    }

    /// Whether `var` is dead by the time that the instruction writes its results.
    fn ends_early(&self, var: Var, claims: &Claims) -> bool {
        self.last_early_uses[var.index()] == claims.instruction.0
    }

    fn place(&mut self, claims: &mut Claims, id: OperandId, register: Register) {
        claims.take(register, self.function.operands[id.index()].role);
        self.plan.places[id.index()] = Place::Register(register);
    }

    fn evict_vectors(&mut self, claims: &mut Claims) {
        for (_, var) in self.state.holders() {
            if self.function.kind(var).is_vector() {
                self.evict(var, claims);
            }
        }
    }

    /// Serves the operands that name their registers, and clears those and the clobbered ones of others.
    fn assign_fixed(&mut self, claims: &mut Claims) {
        let mut in_place = RegisterSet::EMPTY;
        for index in 0..claims.operands.len() {
            let (id, operand) = claims.operands[index];
            let Constraint::Fixed(register) = operand.constraint else { continue };
            self.place(claims, id, register);
            if operand.role.is_def() {
                continue;
            }
            claims.fills.push((register, operand.var));
            if self.state.holder(register) == Some(operand.var) {
                in_place.insert(register);
            }
        }
        if claims.all().is_empty() {
            return;
        }
        for (register, var) in self.state.holders_of(claims.all()) {
            let may_start_here = in_place.contains(register) || !claims.at_start.contains(register);
            let may_end_here = self.ends_early(var, claims) || !claims.at_end.contains(register);
            if !(may_start_here && may_end_here) {
                self.displace(var, claims);
            }
        }
    }

    /// Takes `var` out of its register, to a free one if it has a use for that.
    fn displace(&mut self, var: Var, claims: &mut Claims) {
        let is_flexible =
            |(_, op): &(_, Operand)| op.var == var && !matches!(op.constraint, Constraint::Fixed(_));
        if self.ends_early(var, claims) && !claims.operands.iter().any(is_flexible) {
            return self.release(var);
        }
        let is_wanted = self.is_dirty(var) || self.distance_to(var, claims) < FAR;
        match self.choose(var, self.free(var) - claims.all()) {
            Some(register) if is_wanted => self.relocate(var, register, claims),
            _ => self.evict(var, claims),
        }
    }

    fn assign_inputs(&mut self, claims: &mut Claims) {
        let operands = SmallVec::<[_; 8]>::from_slice(&claims.operands);
        let inputs = |constraint| {
            operands.iter().copied().filter(move |(_, op)| op.constraint == constraint && !op.role.is_def())
        };
        // What is in a register already must not be evicted for the sake of what is not.
        let needed = inputs(Constraint::Register).chain(inputs(Constraint::Reuse));
        let resident: RegisterSet = needed.filter_map(|(_, op)| self.registers[op.var.index()]).collect();
        for (id, operand) in inputs(Constraint::Register) {
            let register = self.registers[operand.var.index()].unwrap_or_else(|| {
                let register = self.make_room(operand.var, claims.all() | resident, claims);
                self.load(operand.var, register, claims);
                register
            });
            self.place(claims, id, register);
        }
        for (id, operand) in inputs(Constraint::Reuse) {
            let output = OperandId(id.0 + 1);
            let register =
                self.register_to_overwrite(operand.var, self.function.operands[output.index()].var, claims);
            self.place(claims, id, register);
            self.place(claims, output, register);
        }
    }

    /// A register that holds `input` as the instruction starts, and that is free to become `output`.
    fn register_to_overwrite(&mut self, input: Var, output: Var, claims: &mut Claims) -> Register {
        if let Some(current) = self.registers[input.index()].filter(|&held| !claims.at_end.contains(held)) {
            if self.ends_early(input, claims) {
                return current;
            }
            // One of the two must move, and here it is the output that has a reason to stay.
            if self.hints.get(output) == Some(current)
                && let Some(spare) = self.choose(input, self.free(input) - claims.all())
            {
                self.relocate(input, spare, claims);
                claims.fills.push((current, input));
                return current;
            }
        }
        let register = self.make_room(output, claims.all(), claims);
        claims.fills.push((register, input));
        register
    }

    fn assign_early_outputs(&mut self, claims: &mut Claims) {
        for index in 0..claims.operands.len() {
            if let (id, Operand { var, role: Role::EarlyDef, constraint: Constraint::Register }) =
                claims.operands[index]
            {
                let register = self.make_room(var, claims.all(), claims);
                self.place(claims, id, register);
            }
        }
    }

    /// Reads from memory what is there, unless the block will use it again and a register is going spare.
    fn assign_flexible_inputs(&mut self, claims: &mut Claims, block: BlockId) {
        let block_end = self.liveness.position(self.function.block(block).last());
        for index in 0..claims.operands.len() {
            let (id, Operand { var, role: Role::Use, constraint: Constraint::Any }) = claims.operands[index]
            else {
                continue;
            };
            if self.registers[var.index()].is_none()
                && self.next_uses[id.index()].is_some_and(|position| position <= block_end)
                && self.distance_to(var, claims) < FAR
                && let spare = self.free(var) - claims.all()
                && spare.len() > 1
                && let Some(register) = self.choose(var, spare)
            {
                self.load(var, register, claims);
            }
            self.plan.places[id.index()] = self.source(var, self.registers[var.index()]);
        }
    }

    fn assign_late_outputs(&mut self, claims: &mut Claims) {
        for index in 0..claims.operands.len() {
            let (id, Operand { var, role: Role::Def, constraint: Constraint::Register }) =
                claims.operands[index]
            else {
                continue;
            };
            let allowed = self.function.kind(var).class().allocatable() - claims.at_end;
            let inputs = claims.operands.iter().filter(|(_, operand)| self.ends_early(operand.var, claims));
            let mut vacated = inputs.filter_map(|(_, operand)| self.registers[operand.var.index()]);
            let choices = (self.free(var) | vacated.clone().collect()) & allowed;
            // In an input's register, a result can often be computed with no move.
            let register = (self.hints.get(var).filter(|&hint| choices.contains(hint)))
                .or_else(|| vacated.find(|&register| allowed.contains(register)))
                .unwrap_or_else(|| self.make_room(var, claims.at_end, claims));
            self.place(claims, id, register);
        }
    }

    /// An exception loses the registers, so whatever its handler needs must be at home.
    fn save_for_handlers(&mut self, claims: &Claims, block: BlockId) {
        for edge in self.function.outgoing(block).iter().filter(|edge| edge.unwinds) {
            for &(var, _) in self.liveness.live_in(edge.target) {
                self.save(var, claims);
            }
        }
    }

    /// Locates what is read late, makes the stack map, and frees the registers of what has died.
    fn retire_inputs(&mut self, claims: &Claims) {
        let (function, instruction) = (self.function, claims.instruction);
        for (_, operand) in &claims.operands {
            if self.ends_early(operand.var, claims) {
                self.release(operand.var);
                self.live.remove(operand.var);
            }
        }
        if function.instruction(instruction).is_safepoint {
            self.map_roots(claims);
        }
        self.roots.end_list();
        let late_uses = function.operands_of(instruction).filter(|(_, operand)| operand.role.is_late_use());
        for (id, operand) in late_uses.clone().filter(|(_, operand)| operand.constraint == Constraint::Any) {
            self.plan.places[id.index()] = self.source(operand.var, self.registers[operand.var.index()]);
        }
        for (id, operand) in late_uses {
            if self.next_uses[id.index()].is_none() {
                self.release(operand.var);
                self.live.remove(operand.var);
            }
        }
    }

    fn map_roots(&mut self, claims: &Claims) {
        let is_root = |var| self.function.kind(var).is_root();
        for (var, _) in self.live.iter().filter(|&(var, _)| is_root(var)) {
            let register = self.registers[var.index()];
            self.roots.extend(register.map(|register| (var, Place::Register(register), true)));
            if !self.function.is_constant(var) {
                let is_saved = !register.is_some_and(|held| self.state.dirty.contains(held));
                self.roots.push((var, Place::Home(var), is_saved));
            }
        }
        for &(_, Operand { var, role, constraint }) in &claims.operands {
            if let (Role::LateUse, Constraint::Fixed(copy)) = (role, constraint)
                && is_root(var)
                && self.registers[var.index()] != Some(copy)
            {
                self.roots.push((var, Place::Register(copy), true));
            }
        }
    }

    fn define_outputs(&mut self, claims: &Claims, is_last: bool) {
        for &(id, Operand { var, .. }) in claims.operands.iter().filter(|(_, operand)| operand.role.is_def())
        {
            let Some(position) = self.next_uses[id.index()] else { continue };
            self.live.set(var, position);
            if let Place::Register(register) = self.plan.places[id.index()] {
                self.hold(register, var, true);
                self.hints.suggest(var, register);
                if !is_last {
                    self.offer_store(var, register);
                }
            }
        }
    }

    fn free(&self, var: Var) -> RegisterSet {
        self.function.kind(var).class().allocatable() - self.state.occupied
    }

    fn is_dirty(&self, var: Var) -> bool {
        self.registers[var.index()].is_some_and(|register| self.state.dirty.contains(register))
    }

    fn distance_to(&self, var: Var, claims: &Claims) -> u32 {
        let here = self.liveness.position(claims.instruction);
        self.live.next_use(var).map_or(FAR, |position| distance(here, position))
    }

    /// The best of `choices` for `var`.
    pub(super) fn choose(&self, var: Var, choices: RegisterSet) -> Option<Register> {
        let hint = self.hints.get(var).filter(|&hint| choices.contains(hint));
        hint.or_else(|| (choices - self.spoken_for).first()).or_else(|| choices.first())
    }

    /// A free register for `var`, from which another variable may have had to be evicted.
    fn make_room(&mut self, var: Var, excluded: RegisterSet, claims: &mut Claims) -> Register {
        let allowed = self.function.kind(var).class().allocatable() - excluded;
        if let Some(register) = self.choose(var, allowed - self.state.occupied) {
            return register;
        }
        let appeal = |&(_, holder): &(Register, Var)| {
            // It costs less to lose a variable that needs no store, and less still one that needs no load.
            let cheapness =
                if self.function.is_constant(holder) { 4 } else { 2 - u32::from(self.is_dirty(holder)) };
            self.distance_to(holder, claims) * cheapness
        };
        let victim = self.state.holders_of(allowed).max_by_key(appeal);
        let (register, victim) = victim.expect("an instruction needs no more registers than there are");
        self.evict(victim, claims);
        register
    }

    fn load(&mut self, var: Var, register: Register, claims: &mut Claims) {
        self.hold(register, var, false);
        claims.fills.push((register, var));
    }

    fn relocate(&mut self, var: Var, register: Register, claims: &mut Claims) {
        let is_dirty = self.is_dirty(var);
        self.vacate(var, claims);
        self.hold(register, var, is_dirty);
        claims.fills.push((register, var));
    }

    fn evict(&mut self, var: Var, claims: &mut Claims) {
        self.save(var, claims);
        self.vacate(var, claims);
    }

    /// Frees the register of `var`, and forgets any plan to bring it there that no operand relies on.
    fn vacate(&mut self, var: Var, claims: &mut Claims) {
        if let Some(register) = self.registers[var.index()].filter(|&held| !claims.at_start.contains(held)) {
            claims.fills.retain(|fill| fill.0 != register);
        }
        self.release(var);
    }

    /// Makes sure that `var` is at home.
    fn save(&mut self, var: Var, claims: &Claims) {
        if let Some(register) = self.registers[var.index()].filter(|&held| self.state.dirty.contains(held)) {
            let origin = claims.before.find(var).expect("what is not at home came in a register");
            let store = self.eviction_store(var, origin);
            self.steps.push(store);
            self.state.dirty.remove(register);
        }
    }
}

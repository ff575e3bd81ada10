//! What the registers hold at one point of the code.

use crate::regalloc::{Register, RegisterSet, Var};

/// A variable is in one register at most. One that is live and in none is at home.
#[derive(Clone, Copy, Debug)]
pub struct RegisterState {
    holders: [Var; Register::COUNT],
    pub occupied: RegisterSet,
    /// The registers whose variables are not also at home.
    pub dirty: RegisterSet,
}

impl Default for RegisterState {
    fn default() -> Self {
        Self { holders: [Var(0); Register::COUNT], occupied: RegisterSet::EMPTY, dirty: RegisterSet::EMPTY }
    }
}

impl RegisterState {
    pub fn holder(&self, register: Register) -> Option<Var> {
        self.occupied.contains(register).then(|| self.holders[register.index()])
    }

    pub fn holders(&self) -> impl Iterator<Item = (Register, Var)> + use<> {
        self.holders_of(self.occupied)
    }

    pub fn holders_of(&self, registers: RegisterSet) -> impl Iterator<Item = (Register, Var)> + use<> {
        let holders = self.holders;
        (registers & self.occupied).iter().map(move |register| (register, holders[register.index()]))
    }

    pub fn find(&self, var: Var) -> Option<Register> {
        self.occupied.iter().find(|register| self.holders[register.index()] == var)
    }

    pub fn hold(&mut self, register: Register, var: Var, is_dirty: bool) {
        debug_assert!(!self.occupied.contains(register));
        self.holders[register.index()] = var;
        self.occupied.insert(register);
        if is_dirty {
            self.dirty.insert(register);
        }
    }

    pub fn release(&mut self, register: Register) {
        self.occupied.remove(register);
        self.dirty.remove(register);
    }
}

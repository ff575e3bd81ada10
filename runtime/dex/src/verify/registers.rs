//! The types of the registers at the instruction being checked.

use super::types::Type;
use crate::code::Register;

pub(super) struct Registers {
    types: Vec<Type>,
    /// So that clearing costs no more than the writes did, however large the frame is.
    written: Vec<Register>,
    /// Those that may hold an uninitialized object.
    uninitialized: Vec<Register>,
    /// In a constructor, until it has called another.
    pub this_is_uninitialized: bool,
    /// A measure of the time spent.
    pub steps: usize,
}

impl Registers {
    pub fn new(count: u16) -> Self {
        let types = vec![Type::Unusable; count.into()];
        Self { types, written: Vec::new(), uninitialized: Vec::new(), this_is_uninitialized: false, steps: 0 }
    }

    pub fn clear(&mut self) {
        self.written.drain(..).for_each(|register| self.types[usize::from(register)] = Type::Unusable);
        self.uninitialized.clear();
    }

    pub fn get(&self, register: Register) -> Type {
        self.types[usize::from(register)]
    }

    /// Type flow has checked that the register, and the next one for a wide value, is in the frame.
    pub fn set(&mut self, register: Register, value: Type) {
        if register > 0 && self.get(register - 1).is_wide() {
            self.store(register - 1, Type::Unusable);
        }
        self.store(register, value);
        if value.is_wide() {
            self.store(register + 1, Type::HighHalf);
        } else if value.is_uninitialized() {
            self.uninitialized.push(register);
        }
    }

    fn store(&mut self, register: Register, value: Type) {
        self.types[usize::from(register)] = value;
        self.written.push(register);
        self.steps += 1;
    }

    /// Changes every copy of an uninitialized object.
    pub fn replace(&mut self, uninitialized: Type, value: Type) {
        self.steps += self.uninitialized.len();
        self.uninitialized.retain(|&register| {
            let held = &mut self.types[usize::from(register)];
            if *held == uninitialized {
                *held = value;
            }
            held.is_uninitialized()
        });
    }
}

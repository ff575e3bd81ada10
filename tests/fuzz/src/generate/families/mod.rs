//! The ways to make statements and values, by subject.

mod arithmetic;
mod array_loops;
mod arrays;
mod branches;
mod calls;
mod escapes;
mod exceptions;
mod fields;
mod identities;
mod library;
mod locks;
mod loops;
mod pressure;
mod type_tests;

use super::body::{Body, Variable};
use super::types::Type;
use crate::random::Random;

/// Emits a statement; or emits nothing and gives `None`, if its kind cannot be made here.
pub type MakeStatement = fn(&mut Body) -> Option<()>;
/// Emits what computes a value of the type; or emits nothing and gives `None`.
pub type MakeValue = fn(&mut Body, Type) -> Option<Variable>;

/// What is listed twice is chosen twice as often.
struct Family {
    statements: &'static [MakeStatement],
    values: &'static [MakeValue],
}

const OPTIONAL: &[Family] = &[
    array_loops::FAMILY,
    arrays::FAMILY,
    branches::FAMILY,
    calls::FAMILY,
    escapes::FAMILY,
    exceptions::FAMILY,
    fields::FAMILY,
    identities::FAMILY,
    library::FAMILY,
    locks::FAMILY,
    loops::FAMILY,
    pressure::FAMILY,
    type_tests::FAMILY,
];

/// The ways that one program uses: arithmetic, and those of some other families.
pub fn choose(random: &mut Random) -> (Vec<MakeStatement>, Vec<MakeValue>) {
    let share = random.between(2, 6);
    let chosen = OPTIONAL.iter().filter(|_| random.between(1, 8) <= share);
    let families: Vec<&Family> = chosen.chain([&arithmetic::FAMILY]).collect();
    let statements = families.iter().flat_map(|family| family.statements).copied().collect();
    (statements, families.iter().flat_map(|family| family.values).copied().collect())
}

//! The ways to make statements and values, by subject.

mod arithmetic;
mod array_loops;
mod arrays;
mod branches;
mod bulk;
mod calls;
mod escapes;
mod exceptions;
mod fields;
mod finals;
mod handles;
mod identities;
mod library;
mod locks;
mod loops;
mod pressure;
mod reflection;
mod threads;
mod type_tests;

use super::body::{Body, Variable};
use super::types::Type;
use crate::random::Random;

/// Emits a statement; or emits nothing and gives `None`, if its kind cannot be made here.
type MakeStatement = fn(&mut Body) -> Option<()>;
/// Emits what computes a value of the type; or emits nothing and gives `None`.
type MakeValue = fn(&mut Body, Type) -> Option<Variable>;

/// What is listed twice is chosen twice as often.
struct Family {
    statements: &'static [MakeStatement],
    values: &'static [MakeValue],
}

const OPTIONAL: &[Family] = &[
    array_loops::FAMILY,
    arrays::FAMILY,
    branches::FAMILY,
    bulk::FAMILY,
    calls::FAMILY,
    escapes::FAMILY,
    exceptions::FAMILY,
    fields::FAMILY,
    finals::FAMILY,
    identities::FAMILY,
    library::FAMILY,
    locks::FAMILY,
    loops::FAMILY,
    pressure::FAMILY,
    type_tests::FAMILY,
];

/// These take many times as long to run, so fewer programs have them.
const COSTLY: &[Family] = &[handles::FAMILY, reflection::FAMILY, threads::FAMILY];

/// These write no static field, and read none but [`PHASE`](super::world::PHASE).
const CONFINED: &[Family] = &[
    arrays::FAMILY,
    branches::FAMILY,
    exceptions::FAMILY,
    identities::FAMILY,
    library::FAMILY,
    locks::FAMILY,
    pressure::FAMILY,
];

/// The ways that some code is made in: arithmetic, and those of some other families.
pub struct Ways {
    pub statements: Vec<MakeStatement>,
    pub values: Vec<MakeValue>,
    /// Whether the code must share no object with other code.
    pub are_confined: bool,
}

impl Ways {
    fn of(mut families: Vec<&Family>, are_confined: bool) -> Ways {
        families.push(&arithmetic::FAMILY);
        let statements = families.iter().flat_map(|family| family.statements).copied().collect();
        let values = families.iter().flat_map(|family| family.values).copied().collect();
        Ways { statements, values, are_confined }
    }
}

/// The ways of one program.
pub fn choose(random: &mut Random) -> Ways {
    let share = random.between(2, 6);
    let mut chosen = Vec::from_iter(OPTIONAL.iter().filter(|_| random.between(1, 8) <= share));
    chosen.extend(COSTLY.iter().filter(|_| random.one_in(6)));
    Ways::of(chosen, false)
}

/// The ways of code that another thread runs.
fn confined(random: &mut Random) -> Ways {
    Ways::of(CONFINED.iter().filter(|_| random.one_in(2)).collect(), true)
}

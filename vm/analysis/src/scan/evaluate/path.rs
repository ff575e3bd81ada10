//! What one path through a method has worked out.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use dalvik_api::{Error, Value as Java};
use dalvik_dex::code::Pc;
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_jit::ir::{Block, Condition, Value};
use rustc_hash::FxHashMap;

use super::as_constant;
use super::plan::Plan;

/// Why a value is not known.
#[derive(Clone)]
pub enum Cause {
    /// A parameter of the outermost method that is in view.
    Parameter,
    Field(FieldRef),
    Call(MethodRef),
    /// An object that other code may change.
    Shared,
    /// Several choices, not all of whose combinations need occur.
    Choices,
    /// A loop with no known end, or too much work.
    Endless,
    Unreached,
    Other,
    Failed(Rc<Error>),
}

#[derive(Clone)]
pub enum Held {
    Known {
        value: Java,
        /// Equal for equal numbers, and for objects that have been made in the same way.
        name: u64,
        /// The instruction that has made an object.
        made_at: Option<Pc>,
    },
    Unknown(Cause),
}

pub fn name_of(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

impl Held {
    /// `history` names the value, unless that is a number.
    pub fn new(value: Java, history: impl FnOnce() -> u64, made_at: Option<Pc>) -> Self {
        match as_constant(&value) {
            Some(number) => Self::Known { value, name: name_of(number), made_at: None },
            None => Self::Known { value, name: history(), made_at },
        }
    }

    pub fn value(&self) -> Option<&Java> {
        if let Self::Known { value, .. } = self { Some(value) } else { None }
    }

    pub fn cause(&self) -> Option<&Cause> {
        if let Self::Unknown(cause) = self { Some(cause) } else { None }
    }
}

impl Cause {
    /// A parameter is to blame only if nothing else is, since only then can a caller help.
    pub fn worst<'a, T>(causes: impl Iterator<Item = (T, &'a Self)>) -> Option<(T, &'a Self)> {
        causes.min_by_key(|(_, cause)| matches!(cause, Self::Parameter))
    }
}

/// A test of values that are not known, and what a path has taken its outcome to be.
#[derive(Clone, Copy, Hash)]
pub struct Assumption {
    pub operands: [Value; 2],
    pub holding: Condition,
}

#[derive(Clone, Default)]
pub struct Path {
    held: FxHashMap<Value, Held>,
    /// For each region, a name for all that has been done to its objects.
    histories: FxHashMap<usize, u64>,
    pub assumptions: Vec<Assumption>,
    /// The way that it has taken at each fork.
    pub ways: Vec<usize>,
    /// How often it has reached the call.
    pub arrivals: usize,
}

impl Path {
    pub fn get(&self, value: Value) -> Held {
        self.held.get(&value).cloned().unwrap_or(Held::Unknown(Cause::Other))
    }

    pub fn set(&mut self, value: Value, held: Held) {
        self.assumptions.retain(|assumption| !assumption.operands.contains(&value));
        self.held.insert(value, held);
    }

    /// Equal where a value, and all that it leads to, is the same.
    pub fn describe(&self, plan: &Plan, value: Value, held: &Held) -> (u64, u64) {
        match held {
            Held::Known { name, .. } => (*name, self.history(plan.region_of.get(&value))),
            Held::Unknown(cause) => (0, matches!(cause, Cause::Parameter).into()),
        }
    }

    pub fn history(&self, region: Option<&usize>) -> u64 {
        region.and_then(|region| self.histories.get(region)).copied().unwrap_or_default()
    }

    pub fn record(&mut self, region: usize, event: u64) {
        let history = self.histories.entry(region).or_default();
        *history = name_of((*history, event));
    }

    /// From now on, nothing is known of the objects that a region has so far.
    pub fn lose(&mut self, plan: &Plan, region: usize, cause: &Cause) {
        for (&value, held) in &mut self.held {
            if plan.regions[region].members.contains(value) && matches!(held.value(), Some(Java::Object(_))) {
                *held = Held::Unknown(cause.clone());
            }
        }
    }

    /// Those that it has objects of. One may come twice.
    pub fn regions(&self, plan: &Plan) -> impl Iterator<Item = usize> {
        let known = self.held.iter().filter(|(_, held)| held.value().is_some());
        known.filter_map(|(value, _)| plan.region_of.get(value).copied())
    }

    /// Forgets what a block and those after it have no use for, and names the rest.
    pub fn settle_at(&mut self, plan: &Plan, block: Block, is_constant: impl Fn(Value) -> bool) -> u64 {
        let live = plan.live.get(&block).map_or(&[][..], Vec::as_slice);
        self.held = live.iter().filter_map(|value| self.held.remove_entry(value)).collect();
        let held = &self.held;
        self.assumptions.retain(|it| it.operands.iter().all(|&it| is_constant(it) || live.contains(&it)));
        self.histories.retain(|region, _| {
            held.iter()
                .any(|(value, held)| held.value().is_some() && plan.region_of.get(value) == Some(region))
        });
        let values: Vec<_> = live.iter().map(|&value| self.describe(plan, value, &self.get(value))).collect();
        name_of((block, values, &self.assumptions))
    }
}

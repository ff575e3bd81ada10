//! What is to be measured, and how. It holds names and no handles, since each fork is another VM.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use dalvik_dex::code::InvokeKind;
use dalvik_dex::model::{MethodRef, Text};

#[derive(Clone)]
pub struct Benchmark {
    /// `a.b.C.method`, with the parameter types if another benchmark has that name too.
    pub name: String,
    pub call: Call,
    /// The nest that the loop joins, to reach a private method.
    pub nest_host: Text,
    /// Each comes after those that its fixtures take.
    pub states: Vec<State>,
    /// The type and text of each argument from the command line.
    pub given: Vec<(String, String)>,
    /// The value of each `@Param` field.
    pub parameters: BTreeMap<String, String>,
    pub schedule: Schedule,
    pub operations_per_call: u32,
    pub metrics: Vec<Metric>,
    pub unit: Option<Unit>,
}

#[derive(Clone)]
pub struct Call {
    pub method: MethodRef,
    pub kind: InvokeKind,
    /// The receiver first.
    pub arguments: Vec<Source>,
}

/// Where an argument comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Blackhole,
    State(usize),
    Given(usize),
}

#[derive(Clone)]
pub struct State {
    pub class: String,
    /// The names of its `@Param` fields.
    pub parameters: Vec<String>,
    pub fixtures: Vec<Fixture>,
}

/// A `@Setup` or `@TearDown` method.
#[derive(Clone)]
pub struct Fixture {
    pub edge: Edge,
    pub level: Level,
    pub call: Call,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Before,
    After,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Trial,
    Iteration,
    Invocation,
}

#[derive(Clone)]
pub struct Schedule {
    pub forks: u32,
    /// Forks whose results are thrown away.
    pub warmup_forks: u32,
    /// `None` is until the JIT has settled.
    pub warmup_iterations: Option<u32>,
    pub warmup_time: Duration,
    pub iterations: u32,
    pub iteration_time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    AverageTime,
    Throughput,
}

#[derive(Clone, Copy)]
pub struct Unit {
    /// Its constant in `TimeUnit`.
    pub constant: &'static str,
    pub symbol: &'static str,
    pub nanoseconds: u64,
}

const fn unit(constant: &'static str, symbol: &'static str, nanoseconds: u64) -> Unit {
    Unit { constant, symbol, nanoseconds }
}

pub const SECOND: Unit = unit("SECONDS", "s", 1_000_000_000);

/// The shortest first.
pub const UNITS: [Unit; 7] = [
    unit("NANOSECONDS", "ns", 1),
    unit("MICROSECONDS", "us", 1_000),
    unit("MILLISECONDS", "ms", 1_000_000),
    SECOND,
    unit("MINUTES", "min", 60 * SECOND.nanoseconds),
    unit("HOURS", "hr", 3_600 * SECOND.nanoseconds),
    unit("DAYS", "day", 86_400 * SECOND.nanoseconds),
];

impl Schedule {
    pub fn all_forks(&self) -> u32 {
        self.warmup_forks.saturating_add(self.forks)
    }
}

impl Benchmark {
    /// States are set up in order, and torn down in reverse.
    pub fn fixtures(&self, edge: Edge, level: Level) -> Vec<&Call> {
        let mut states: Vec<_> = self.states.iter().collect();
        if edge == Edge::After {
            states.reverse();
        }
        let all = states.into_iter().flat_map(|state| &state.fixtures);
        all.filter(|fixture| (fixture.edge, fixture.level) == (edge, level))
            .map(|fixture| &fixture.call)
            .collect()
    }

    pub fn is_counterpart_of(&self, other: &Self) -> bool {
        (&self.name, &self.parameters) == (&other.name, &other.parameters)
    }
}

impl fmt::Display for Benchmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.parameters.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

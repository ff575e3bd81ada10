//! Guards before a loop, which stand in for checks inside it and may fail where those would not.
//!
//! Such a guard leaves for the interpreter at the loop's header, so that is where its failure is recorded.

use dalvik_abi::RuntimeCheck;
use dalvik_abi::code::Failure;

use super::Shape;
use crate::Context;
use crate::ir::{At, Check, Graph, Op, Value};

/// How much a loop's guards may assume. Each failure takes it down a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Daring {
    /// That the loop runs, and that its checks would pass even on trips that do not reach them.
    Bold,
    /// Only that the checks which every trip makes would pass up to the counter's limit.
    Careful,
}

pub struct Guards {
    pub daring: Daring,
    /// Made when it is first needed.
    state: Option<Value>,
}

impl Guards {
    /// `None` if the loop can have none.
    pub fn of(graph: &Graph, cx: &Context, shape: &Shape) -> Option<Self> {
        let failures = cx.program.failures(graph.position(shape.poll(graph)?)?);
        let daring =
            [Daring::Bold, Daring::Careful].into_iter().find(|it| !failures.contains(it.failure()))?;
        Some(Self { daring, state: None })
    }

    pub fn state(&mut self, graph: &mut Graph, shape: &Shape) -> Option<Value> {
        self.state = self.state.or_else(|| shape.state_before(graph));
        self.state
    }

    /// Adds a guard, and returns its result.
    pub fn add(&mut self, graph: &mut Graph, shape: &Shape, check: Check, inputs: &[Value]) -> Option<Value> {
        let (at, state) = (At::End(shape.preheader(graph)), self.state(graph, shape)?);
        Some(graph.insert_with_state(
            at,
            Op::Check(check, self.daring.failure()),
            graph.ty(inputs[0]),
            inputs,
            state,
        ))
    }
}

impl Daring {
    pub fn failure(self) -> Failure {
        match self {
            Self::Bold => Failure::HoistedGuard,
            Self::Careful => Failure::Check(RuntimeCheck::Bounds),
        }
    }
}

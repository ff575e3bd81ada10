//! Inlines the calls that the builder left, the most rewarding first, while the budget lasts.
//!
//! It works in rounds. Each weighs the open calls by the frequencies of their blocks, takes the best, and
//! simplifies what used their results, so that a later call may find its receiver's class known.

pub mod policy;
mod speculate;

use std::hash::{Hash, Hasher};

use policy::Budget;
use rustc_hash::FxHasher;
use speculate::Guess;

use super::class_inline::is_short_new_array;
use super::{Pass, simplify};
use crate::Context;
use crate::builder::{Cursor, Flow, Invocation, calls};
use crate::ir::{At, BitSet, Dispatch, Entity, EntityMap, Graph, Op, Type, Value, Values, WorkSet};

pub const PASS: Pass = Pass::new("inline", |graph, cx| _ = inline_calls(graph, cx, Stage::First));
pub const AGAIN: Pass = Pass::new("inline", |graph, cx| _ = inline_calls(graph, cx, Stage::Last));

/// Each stage takes up calls that the one before has left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Does not guess at a receiver that is read from a new object, since class inlining may make it known.
    First,
    /// Leaves only the calls that other passes must recognize: see [`policy::is_held_back`].
    Middle,
    Last,
}

/// Returns whether it changed any call.
pub fn inline_calls(graph: &mut Graph, cx: &Context, stage: Stage) -> bool {
    let (budget, open, tried, touched) = Default::default();
    Inliner { graph, cx, stage, budget, open, tried, first_unseen: 0, touched }.run()
}

const MOST_ROUNDS: usize = 40;
/// A round takes the calls that are at least this rewarding, beside its best. The rest wait their turn.
const ROUND_SHARE: f32 = 1.0 / 64.0;

enum Plan {
    Inline,
    Speculate(Guess),
}

struct Inliner<'a> {
    graph: &'a mut Graph,
    cx: &'a Context<'a>,
    stage: Stage,
    budget: Budget,
    /// The calls that may yet be changed.
    open: Vec<Value>,
    /// For each call, a hash of what was known of its arguments when it was last found to stay as it is.
    tried: EntityMap<Value, u32>,
    /// Calls among the values from this index up are not in `open` yet.
    first_unseen: usize,
    /// What may have become simpler in this round.
    touched: WorkSet<Value>,
}

impl<'a> Inliner<'a> {
    fn run(mut self) -> bool {
        let (mut refusals, first_new) = (Vec::new(), self.graph.value_count());
        for _ in 0..MOST_ROUNDS {
            refusals.clear();
            self.find_new_calls();
            let mut has_changed = false;
            for call in self.open.clone() {
                has_changed |= self.rebind(call);
            }
            if !has_changed {
                let mut plans = self.choose(&mut refusals);
                has_changed = !plans.is_empty();
                // From the last, so that splitting a block at each of its calls moves no instruction twice.
                plans.sort_by_key(|&(call, _)| std::cmp::Reverse(call));
                plans.iter().for_each(|(call, plan)| self.carry_out(*call, plan));
            }
            if !has_changed {
                break;
            }
            self.clean_up();
        }
        for (call, reason) in refusals.into_iter().filter(|_| self.stage == Stage::Last) {
            if let (Op::Call(callee), Some(state)) = (self.graph.op(call), self.graph.state(call)) {
                policy::log(self.graph, self.cx, state, callee.method, Err(reason));
            }
        }
        self.graph.value_count() > first_new
    }

    fn find_new_calls(&mut self) {
        let graph = &*self.graph;
        let unseen = (self.first_unseen..graph.value_count()).map(Value::new);
        self.open.extend(unseen.filter(|&value| matches!(graph.op(value), Op::Call(_))));
        self.open.retain(|&call| {
            !graph.is_removed(call) && matches!(graph.op(call), Op::Call(_)) && !graph.is_settled(call)
        });
        self.first_unseen = graph.value_count();
    }

    fn clean_up(&mut self) {
        let graph = &mut *self.graph;
        if graph.remove_unreachable_blocks() {
            self.touched.extend(graph.blocks().flat_map(|block| graph.phis(block)));
        }
        let new = (self.first_unseen..graph.value_count()).map(Value::new);
        self.touched.extend(new.filter(|&value| graph.op(value) == Op::Phi));
        simplify::run_on(graph, self.cx, std::mem::take(&mut self.touched));
    }

    /// Tries again what the builder tried, with what is known now. Returns whether the call has been replaced.
    fn rebind(&mut self, call: Value) -> bool {
        let mut hasher = FxHasher::default();
        for &argument in self.graph.inputs(call) {
            (self.graph.origin(argument), self.graph.facts(argument)).hash(&mut hasher);
        }
        let known = hasher.finish() as u32 | 1;
        if std::mem::replace(&mut self.tried[call], known) == known {
            return false;
        }
        self.replace(call, |cursor, invocation| {
            if calls::bind(cursor, invocation) {
                Some(calls::make(cursor, invocation))
            } else {
                calls::expand(cursor, invocation)
            }
        })
    }

    fn choose(&mut self, refusals: &mut Vec<(Value, &'static str)>) -> Vec<(Value, Plan)> {
        let (graph, cx, cfg) = (&*self.graph, self.cx, self.graph.cfg());
        let frequency = |call| graph.block_of(call).map_or(0.0, |block| cfg.frequency(block));
        // Beside a hot loop, what runs once a call matters less.
        let scale = cfg.order().iter().map(|&block| cfg.frequency(block)).fold(1.0, f32::max).powf(0.25);
        let reward = |call| match graph.op(call) {
            Op::Call(callee) => frequency(call) / (16 + cx.program.method(callee.method).code_units) as f32,
            _ => 0.0,
        };
        let mut candidates: Vec<(f32, Value)> = self.open.iter().map(|&call| (reward(call), call)).collect();
        candidates.sort_by(|first, second| second.0.total_cmp(&first.0));

        self.budget.promised = 0;
        let (mut plans, mut least_reward) = (Vec::new(), 0.0);
        let (mut judged, mut accepted) = (BitSet::default(), BitSet::default());
        for (reward, call) in candidates {
            if reward < least_reward {
                break;
            }
            // The call that makes a receiver goes first, and is as hot as the call that its class would settle.
            let producer = producer_of_receiver(graph, call).filter(|&producer| !graph.is_settled(producer));
            for next in producer.into_iter().chain([call]) {
                if judged.insert(next) {
                    match plan(
                        graph,
                        cx,
                        &mut self.budget,
                        next,
                        frequency(next).max(frequency(call)) / scale,
                        self.stage,
                    ) {
                        Ok(plan) => {
                            accepted.insert(next);
                            plans.push((next, plan));
                            least_reward = f32::max(least_reward, reward * ROUND_SHARE);
                        }
                        Err(reason) => refusals.push((next, reason)),
                    }
                }
                if accepted.contains(next) {
                    break;
                }
            }
        }
        plans
    }

    fn carry_out(&mut self, call: Value, plan: &Plan) {
        self.replace(call, |cursor, invocation| {
            Some(match plan {
                Plan::Inline => calls::inline(cursor, invocation),
                Plan::Speculate(guess) => speculate::dispatch(cursor, invocation, guess),
            })
        });
    }

    /// Lets `build` put code in a call's place, if it will, and wires up that code's result and exceptions.
    fn replace(
        &mut self,
        call: Value,
        build: impl FnOnce(&mut Cursor, &mut Invocation) -> Option<Flow<Option<Value>>>,
    ) -> bool {
        let graph = &mut *self.graph;
        let (Op::Call(callee), Some(state)) = (graph.op(call), graph.state(call)) else { return false };
        let (arguments, result) = (Values::from_slice(graph.inputs(call)), graph.ty(call));
        let (failures, is_caught) =
            (self.cx.program.failures(graph.frame(state).position), graph.is_caught(call));
        let mut invocation = Invocation { callee, arguments, result, state, failures, is_caught };
        graph.attribute_to(graph.source_of(call));
        let mut cursor = Cursor::new(graph, self.cx, At::Before(call));
        let built = build(&mut cursor, &mut invocation);
        cursor.attribute_to(None);
        let Some(returned) = built else { return false };
        if returned.is_ok() {
            cursor.rejoin();
        }
        let thrown = std::mem::take(&mut cursor.thrown);

        if let Some(block) = graph.block_of(call).filter(|_| is_caught) {
            let pad = graph.successors(block)[1];
            graph.keep_only_successor(block, 0);
            thrown.iter().for_each(|exit| graph.jump(exit.block, pad));
            let exceptions: Values = thrown.iter().filter_map(|exit| exit.value).collect();
            let (caught, phi) =
                (graph.first(pad).expect("a pad catches"), graph.add_phi(pad, Type::Reference, &exceptions));
            self.touched.extend(graph.users(caught));
            graph.replace(caught, phi);
        }
        self.touched.extend(graph.users(call));
        if result != Type::Void {
            // If the callee never returns, the users are unreachable and any value will do.
            let value = returned.ok().flatten().unwrap_or_else(|| graph.zero(result));
            graph.replace_uses(call, value);
        }
        graph.remove(call);
        true
    }
}

fn plan(
    graph: &Graph,
    cx: &Context,
    budget: &mut Budget,
    call: Value,
    heat: f32,
    stage: Stage,
) -> Result<Plan, &'static str> {
    let (Op::Call(callee), Some(state)) = (graph.op(call), graph.state(call)) else {
        return Err("not a call");
    };
    if callee.dispatch != Dispatch::Direct {
        return match () {
            _ if heat < policy::WARM => Err("cold"),
            _ if stage == Stage::First && is_read_from_new_object(graph, graph.input(call, 0)) => {
                Err("held back")
            }
            _ => speculate::guess(graph, cx, call, callee, heat >= policy::HOT).map(Plan::Speculate),
        };
    }
    if stage != Stage::Last && policy::is_held_back(cx, callee.method) {
        return Err("held back");
    }
    let reason = budget.judge(graph, cx, call, callee.method, heat)?;
    cx.program.body(callee.method).ok_or("not verified")?;
    policy::log(graph, cx, state, callee.method, Ok(reason));
    Ok(Plan::Inline)
}

fn is_read_from_new_object(graph: &Graph, value: Value) -> bool {
    let load = graph.origin(value);
    let is_new = |object| matches!(graph.op(object), Op::NewInstance(_)) || is_short_new_array(graph, object);
    matches!(graph.op(load), Op::Load(_)) && is_new(graph.origin(graph.input(load, 0)))
}

/// The call whose result is the receiver of this virtual or interface call.
fn producer_of_receiver(graph: &Graph, call: Value) -> Option<Value> {
    let Op::Call(callee) = graph.op(call) else { return None };
    let receiver = graph.origin(*graph.inputs(call).first().filter(|_| callee.dispatch != Dispatch::Direct)?);
    matches!(graph.op(receiver), Op::Call(_)).then_some(receiver)
}

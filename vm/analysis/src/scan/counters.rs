//! Static counters that change all the time, and yet decide nothing.
//!
//! Obfuscators test them for what always holds: `b = (a + 57) % 128; if (b % 2 == 0) { junk }`. Such fields have few
//! values, so each is tried.

use std::collections::BTreeSet;
use std::rc::Rc;

use dalvik_dex::model;
use dalvik_jit::ir::{self, Constant, Op, Value};
use rustc_hash::FxHashMap;

use super::aliases::Aliases;
use super::code::ScannedCode;
use super::own::OwnField;

const MOST_FIELDS: usize = 8;
const MOST_VALUES: usize = 512;

struct Counter<'d> {
    field: OwnField<'d>,
    values: BTreeSet<i32>,
    loads: Vec<(Rc<ScannedCode<'d>>, Value)>,
}

/// Whether every use of a field comes to the same whatever it holds, but for stores to others of its kind.
pub fn is_inert<'d>(aliases: &Aliases<'d>, field: OwnField<'d>) -> bool {
    check(aliases, field).is_some()
}

fn check<'d>(aliases: &Aliases<'d>, field: OwnField<'d>) -> Option<()> {
    let (mut counters, mut work) = (Vec::<Counter<'d>>::new(), vec![field]);
    while let Some(field) = work.pop() {
        if counters.iter().all(|counter| counter.field != field) {
            (counters.len() < MOST_FIELDS).then_some(())?;
            counters.push(Counter::of(aliases, field, &mut work)?);
        }
    }
    let mut untried: Vec<_> =
        (0..).zip(&counters).flat_map(|(at, it)| it.values.iter().map(move |&value| (at, value))).collect();
    let mut outcomes = FxHashMap::default();
    while let Some((at, number)) = untried.pop() {
        for (code, load) in counters[at].loads.clone() {
            let (graph, values) = (&code.graph, derive(&code, load, number));
            let value_of = |input: Value| values.get(&input).copied().or_else(|| graph.as_constant(input));
            for (&value, &constant) in &values {
                for user in
                    graph.users(value).filter(|it| graph.block_of(*it).is_some() && !values.contains_key(it))
                {
                    let outcome = match (graph.op(user), graph.inputs(user), constant) {
                        (Op::Store(_), _, Constant::Int(number)) if code.is_static(user) => {
                            let stored = aliases.field(&code, user)?;
                            let to = counters.iter().position(|counter| counter.field == stored)?;
                            untried.extend(counters[to].values.insert(number).then_some((to, number)));
                            (counters[to].values.len() <= MOST_VALUES).then_some(())?;
                            continue;
                        }
                        (Op::Branch(test), &[x, y], _) if let Some((x, y)) = value_of(x).zip(value_of(y)) => {
                            Constant::Int(ir::holds(test, x, y).into())
                        }
                        _ => constant,
                    };
                    (*outcomes.entry((code.method, value, user)).or_insert(outcome) == outcome)
                        .then_some(())?;
                }
            }
        }
    }
    Some(())
}

impl<'d> Counter<'d> {
    /// Adds the fields that its values come from, or go to, to `others`.
    fn of(aliases: &Aliases<'d>, field: OwnField<'d>, others: &mut Vec<OwnField<'d>>) -> Option<Self> {
        (field.is_static() && field.descriptor() == b"I").then_some(())?;
        let (app, mut counter) =
            (&aliases.references.app, Self { field, values: BTreeSet::new(), loads: Vec::new() });
        let mut is_initialized = false;
        for &user in aliases.references.users(field)? {
            let code = aliases.code(user)?;
            for &access in code.instructions.iter().filter(|&&it| aliases.field(&code, it) == Some(field)) {
                if !code.is_store(access) {
                    let derived = derive(&code, access, 1);
                    let users = derived.keys().flat_map(|&value| code.graph.users(value));
                    others.extend(
                        users.filter(|&it| code.is_static(it)).filter_map(|it| aliases.field(&code, it)),
                    );
                    counter.loads.push((Rc::clone(&code), access));
                } else if let Some(number) = code.graph.as_integer(code.stored_value(access)) {
                    counter.values.insert(number as i32);
                    is_initialized |= Some(user) == app.initializer(field.class());
                } else {
                    let stored = code.stored_value(access);
                    let source = std::iter::successors(Some(stored), |&value| {
                        let mut inputs = code.graph.inputs(value).iter().copied();
                        inputs
                            .find(|&it| code.graph.as_constant(it).is_none())
                            .filter(|_| code.graph.op(value) != Op::Phi)
                    });
                    let load = source.last().filter(|&it| code.is_static(it))?;
                    derive(&code, load, 1).contains_key(&stored).then_some(())?;
                    others.push(aliases.field(&code, load)?);
                }
            }
        }
        match app.initial_value(field) {
            Some(model::Value::Int(number)) if number != 0 || !is_initialized => {
                _ = counter.values.insert(number)
            }
            _ => counter.values.extend((!is_initialized).then_some(0)),
        }
        Some(counter)
    }
}

/// All that can be worked out from one load and constants, if that has given `number`.
fn derive(code: &ScannedCode<'_>, load: Value, number: i32) -> FxHashMap<Value, Constant> {
    let (graph, mut work) = (&code.graph, vec![load]);
    let mut values = FxHashMap::from_iter([(load, Constant::Int(number))]);
    while let Some(value) = work.pop() {
        for user in
            graph.users(value).filter(|&user| graph.op(user).is_pure() || graph.op(user) == Op::Refine)
        {
            let inputs =
                graph.inputs(user).iter().map(|&it| values.get(&it).copied().or(graph.as_constant(it)));
            let result = inputs.collect::<Option<Vec<_>>>().and_then(|inputs| match graph.op(user) {
                Op::Refine => inputs.first().copied(),
                op => ir::evaluate(op, graph.ty(user), &inputs),
            });
            work.extend(result.filter(|&result| values.insert(user, result).is_none()).map(|_| user));
        }
    }
    values
}

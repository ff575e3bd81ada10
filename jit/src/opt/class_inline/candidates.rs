//! Finds the allocations that are worth a try, and the values that may come to stand for their objects.

use dalvik_abi::ClassWord;

use super::{Setbacks, boxes};
use crate::ir::{Access, BitSet, Cfg, Graph, Op, Place, Type, Value};
use crate::{Context, Program};

/// The most elements of an array that are kept as values.
const LONGEST_ARRAY: i64 = 16;
/// An object that escapes at least this often for each time that it is made stays as it is…
const USUALLY: f32 = 0.7;
/// …unless it is read or written this many times, as it is in a loop.
const BUSY: f32 = 8.0;

pub struct Candidates {
    pub allocations: Vec<Value>,
    /// The allocations that are not kept, the phis that they may reach, and the loads from all these.
    pub names: BitSet<Value>,
    /// The fields that are stored into through those names.
    pub stored_fields: Vec<Access>,
}

pub fn has_any(graph: &Graph, program: &dyn Program) -> bool {
    graph.blocks().any(|block| graph.body(block).any(|value| is_allocation(graph, program, value)))
}

fn is_allocation(graph: &Graph, program: &dyn Program, value: Value) -> bool {
    match graph.op(value) {
        Op::NewInstance(_) | Op::NewArray { .. } => true,
        Op::Call(callee) => {
            graph.inputs(value).len() == 1 && boxes::boxed_field(program, callee.method).is_some()
        }
        _ => false,
    }
}

pub fn is_short_new_array(graph: &Graph, value: Value) -> bool {
    matches!(graph.op(value), Op::NewArray { .. })
        && matches!(graph.as_integer(graph.input(value, 0)), Some(0..=LONGEST_ARRAY))
}

pub fn class_of(graph: &Graph, program: &dyn Program, allocation: Value) -> ClassWord {
    match graph.op(allocation) {
        Op::NewInstance(instance) => instance.class,
        Op::NewArray { class, .. } => class,
        Op::Call(callee) => program.method(callee.method).holder,
        op => unreachable!("{op:?} allocates nothing"),
    }
}

impl Candidates {
    pub fn find(graph: &mut Graph, cx: &Context, setbacks: &mut Setbacks) -> Self {
        let mut allocations = graph.all_instructions();
        allocations.retain(|&value| is_allocation(graph, cx.program, value));
        allocations.iter().for_each(|&allocation| boxes::skip_unboxing(graph, cx, allocation));
        setbacks
            .kept
            .extend(allocations.iter().filter_map(|&each| Some((each, obstacle(graph, cx.program, each)?))));
        let mut candidates = Self { allocations, names: BitSet::default(), stored_fields: Vec::new() };
        // Keeping an object makes those that are stored in it escape. The walk finds any that are nested deeper.
        for _ in 0..2 {
            candidates.find_names(graph, setbacks);
            for &allocation in candidates.allocations.iter().filter(|&&each| candidates.names.contains(each))
            {
                if let Some(reason) = candidates.likely_escape(graph, &graph.cfg(), allocation) {
                    setbacks.kept.insert(allocation, reason);
                }
            }
        }
        candidates.find_names(graph, setbacks);
        candidates
    }

    fn find_names(&mut self, graph: &Graph, setbacks: &Setbacks) {
        let mut work: Vec<Value> =
            self.allocations.iter().copied().filter(|each| !setbacks.kept.contains_key(each)).collect();
        self.names = work.iter().copied().collect();
        self.stored_fields.clear();
        while let Some(name) = work.pop() {
            visit_uses(graph, name, &mut |user, used| match graph.op(user) {
                Op::Phi | Op::Load(_) if graph.ty(user) == Type::Reference && self.names.insert(user) => {
                    work.push(user)
                }
                Op::Store(access @ Access { place: Place::Field { .. }, .. })
                    if graph.input(user, 0) == used =>
                {
                    let is_new = self.stored_fields.iter().all(|known| known.place != access.place);
                    self.stored_fields.extend(is_new.then_some(access));
                }
                _ => {}
            });
        }
    }

    /// Why the walk would gain nothing for this allocation, as far as its direct uses show.
    fn likely_escape(&self, graph: &Graph, cfg: &Cfg, allocation: Value) -> Option<&'static str> {
        let home = graph.block_of(allocation)?;
        let (mut escapes, mut accesses, mut reason, mut is_certain) = (0.0, 0.0, None, false);
        visit_uses(graph, allocation, &mut |user, used| {
            let Some(block) = graph.block_of(user) else { return };
            let is_stored = || {
                graph.inputs(user).last() == Some(&used)
                    && !self.names.contains(graph.origin(graph.input(user, 0)))
            };
            let escape = match graph.op(user) {
                Op::Call(_) | Op::LeafCall(_) => "it is passed to a call that is not inlined",
                Op::Return => "it is returned",
                Op::Throw => "it is thrown",
                Op::Store(_) if is_stored() => "it is stored in the heap",
                Op::Load(access) | Op::Store(access)
                    if graph.input(user, 0) == used && !is_fixed(graph, user, access) =>
                {
                    "it is indexed by a variable"
                }
                Op::Load(_) | Op::Store(_) => return accesses += cfg.frequency(block),
                _ => return,
            };
            escapes += cfg.frequency(block);
            reason = Some(escape);
            // Only `valueOf` can make a box, and a loop cannot allocate an older object on one of its turns.
            is_certain |= matches!(graph.op(allocation), Op::Call(_))
                || cfg.loop_of(block).is_some_and(|id| !cfg.loop_contains(id, home));
        });
        let made = cfg.frequency(home);
        reason.filter(|_| is_certain || escapes >= USUALLY * made && accesses < BUSY * made)
    }
}

fn is_fixed(graph: &Graph, user: Value, access: Access) -> bool {
    match access.place {
        Place::Element => graph.as_integer(graph.origin(graph.input(user, 1))).is_some(),
        place => matches!(place, Place::Field { .. }),
    }
}

fn obstacle(graph: &Graph, program: &dyn Program, allocation: Value) -> Option<&'static str> {
    match graph.op(allocation) {
        Op::NewInstance(instance) if instance.is_slow => Some("it has a finalizer"),
        Op::NewInstance(instance) if program.class(instance.class).is_reference => {
            Some("the collector must see it")
        }
        Op::NewArray { .. } if !is_short_new_array(graph, allocation) => {
            Some("its length is not a small constant")
        }
        _ => None,
    }
}

/// Visits each user of a value or of a refinement of it, with which of these it uses.
pub fn visit_uses(graph: &Graph, value: Value, visit: &mut impl FnMut(Value, Value)) {
    for user in graph.users(value) {
        if graph.op(user).is_refinement() && graph.input(user, 0) == value {
            visit_uses(graph, user, visit);
        } else {
            visit(user, value);
        }
    }
}

//! Tells one choice among several values from two choices, whose combinations may not all occur.
//!
//! In `decode(a ? x : y, b ? 1 : 2)`, `a` and `b` may always agree, and half the results would be nonsense.

use dalvik_jit::ir::Block;
use rustc_hash::{FxHashMap, FxHashSet};

/// The states that a walk has been in, each at the start of a block, and what has led from one to another.
#[derive(Default)]
pub struct Choices {
    by_name: FxHashMap<u64, usize>,
    states: Vec<State>,
}

struct State {
    block: Block,
    before: Vec<usize>,
    after: Vec<usize>,
    /// Which of the walk's arrivals at the call is made in it.
    arrival: Option<usize>,
}

impl Choices {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Returns the state's number, unless the walk has been in it before.
    pub fn enter(&mut self, from: Option<usize>, block: Block, name: u64) -> Option<usize> {
        let new = self.states.len();
        let state = *self.by_name.entry(name).or_insert(new);
        if state == new {
            self.states.push(State { block, before: Vec::new(), after: Vec::new(), arrival: None });
        }
        if let Some(from) = from {
            self.states[from].after.push(state);
            self.states[state].before.push(from);
        }
        (state == new).then_some(state)
    }

    pub fn arrive(&mut self, state: usize, arrival: usize) {
        self.states[state].arrival = Some(arrival);
    }

    /// Whether some fork chooses among other arrivals at one time than at another.
    pub fn are_combined(&self) -> bool {
        let (next, mut first) = (self.next_arrivals(), FxHashMap::default());
        self.states.iter().any(|state| {
            let mut options: Vec<_> =
                state.after.iter().map(|&it| &next[it]).filter(|it| !it.is_empty()).collect();
            options.sort_unstable();
            options.dedup();
            options.len() > 1 && *first.entry(state.block).or_insert_with(|| options.clone()) != options
        })
    }

    /// For each state, the arrivals that can come first from there on, in order.
    fn next_arrivals(&self) -> Vec<Vec<usize>> {
        let mut ends: Vec<_> =
            (0..).zip(&self.states).filter_map(|(at, it)| Some((it.arrival?, at))).collect();
        ends.sort_unstable();
        let mut next = vec![Vec::new(); self.states.len()];
        for same in ends.chunk_by(|a, b| a.0 == b.0) {
            let (mut work, mut seen): (Vec<usize>, _) =
                (same.iter().map(|end| end.1).collect(), FxHashSet::default());
            while let Some(state) = work.pop() {
                if seen.insert(state) {
                    next[state].push(same[0].0);
                    work.extend(
                        self.states[state].before.iter().filter(|&&it| self.states[it].arrival.is_none()),
                    );
                }
            }
        }
        next
    }
}

//! Checks that a graph is well formed and in SSA form.

use super::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("{0} {1}")]
    Block(Block, &'static str),
    #[error("{0} {1}")]
    Instruction(Value, &'static str),
    #[error("{user} uses {input}, which is not available there")]
    Unavailable { user: Value, input: Value },
}

pub fn check(graph: &Graph) -> Result<(), Malformed> {
    graph
        .blocks()
        .try_for_each(|block| check_edges(graph, block).map_err(|fault| Malformed::Block(block, fault)))?;
    let cfg = graph.cfg();
    let mut is_defined = BitSet::default();
    for &block in cfg.dominator_order() {
        for value in graph.instructions(block) {
            check_instruction(graph, block, value).map_err(|fault| Malformed::Instruction(value, fault))?;
            let mut unavailable = None;
            if graph.op(value) == Op::Phi {
                let mut edges = graph.inputs(value).iter().zip(graph.predecessors(block));
                unavailable =
                    edges.find(|&(&input, &from)| !reaches(graph, &cfg, input, from)).map(|edge| *edge.0);
            } else {
                let mut visit = |input| {
                    let comes_later = graph.block_of(input) == Some(block) && !is_defined.contains(input);
                    if comes_later || !reaches(graph, &cfg, input, block) {
                        unavailable = Some(input);
                    }
                };
                graph.inputs(value).iter().copied().for_each(&mut visit);
                graph.state(value).into_iter().for_each(|state| graph.visit_state_values(state, &mut visit));
            }
            if let Some(input) = unavailable {
                return Err(Malformed::Unavailable { user: value, input });
            }
            is_defined.insert(value);
        }
    }
    Ok(())
}

/// Whether a value has been computed by the end of a block. The result of a call has not, where it threw.
fn reaches(graph: &Graph, cfg: &Cfg, value: Value, block: Block) -> bool {
    match graph.block_of(value) {
        Some(home) if graph.is_caught(value) => cfg.dominates(graph.successors(home)[0], block),
        Some(home) => cfg.dominates(home, block),
        None => graph.as_constant(value).is_some(),
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

fn check_edges(graph: &Graph, block: Block) -> Result<(), &'static str> {
    let terminator = graph.try_terminator(block).ok_or("has no terminator")?;
    let (predecessors, successors) = (graph.predecessors(block), graph.successors(block));
    let expected = match graph.op(terminator) {
        Op::Jump => 1,
        Op::Branch(_) | Op::Try => 2,
        Op::Switch(id) => {
            let Switch { cases, default } = graph.switch(id);
            require(cases.is_sorted_by(|a, b| a.0 < b.0), "has a switch whose keys do not ascend")?;
            cases.iter().map(|case| case.1).fold(*default, u32::max) as usize + 1
        }
        _ => 0,
    };
    require(successors.len() == expected, "has the wrong number of successors for its terminator")?;
    require(successors.iter().all(|&to| !graph.is_block_removed(to)), "goes to a removed block")?;
    require(
        successors.iter().all(|&to| graph.predecessors(to).contains(&block)),
        "is unknown to a successor",
    )?;
    require(
        predecessors.iter().all(|&from| graph.successors(from).contains(&block)),
        "is unknown to a predecessor",
    )?;
    let has_critical_edge = expected > 1 && successors.iter().any(|&to| graph.predecessors(to).len() > 1);
    require(!has_critical_edge, "has a critical edge")?;
    require(block != graph.entry() || predecessors.is_empty(), "is the entry, but has predecessors")?;
    if graph.op(terminator) == Op::Try {
        let first = graph.first(successors[1]).map(|first| graph.op(first));
        require(first == Some(Op::CaughtException), "has a landing pad that does not start by catching")?;
    }
    Ok(())
}

fn check_instruction(graph: &Graph, block: Block, value: Value) -> Result<(), &'static str> {
    let op = graph.op(value);
    require(!op.is_floating() && op != Op::OpenPhi, "cannot be in a block")?;
    require(
        !op.is_terminator() || graph.next(value).is_none(),
        "is a terminator in the middle of its block",
    )?;
    require(graph.has_right_inputs(value), "has the wrong inputs for its operation")?;
    require(graph.implied_type(value).is_none_or(|ty| ty == graph.ty(value)), "has the wrong type")?;
    require(graph.range(value).is_within(Range::of_type(graph.ty(value))), "has a range beyond its type")?;
    require(graph.state(value).is_some() == op.needs_state(), "lacks a frame state, or has a needless one")?;
    for frame in graph.state(value).into_iter().flat_map(|state| graph.frames(state)) {
        require(
            matches!(graph.op(frame), Op::State(_)) && !graph.is_removed(frame),
            "has a removed frame state",
        )?;
        require(
            graph.frame(frame).registers.len() == graph.inputs(frame).len(),
            "has a state of the wrong size",
        )?;
    }
    if graph.is_caught(value) {
        require(
            graph.next(value).is_some_and(|next| graph.op(next) == Op::Try),
            "is caught, but no `try` follows",
        )?;
    }
    let previous = graph.previous(value).map(|previous| graph.op(previous));
    match op {
        Op::Phi => require(
            graph.inputs(value).len() == graph.predecessors(block).len(),
            "lacks an input for some edge",
        ),
        Op::Parameter(position) => {
            let expected = position.checked_sub(1).map(Op::Parameter);
            require(block == graph.entry() && previous == expected, "is a parameter out of place")
        }
        Op::CaughtException => {
            let is_pad =
                matches!(*graph.predecessors(block), [from] if graph.successors(from).get(1) == Some(&block));
            require(is_pad && previous.is_none(), "catches outside a landing pad")
        }
        _ => Ok(()),
    }
}

//! Translates the blocks in turn, and then connects what each leaves to what its successors start with.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{Block, Graph, Value};
use super::liveness::Liveness;
use super::stack::{Exposure, Machine, Slot, State};
use crate::error::{Fault, Result};
use crate::stack_code::{self, BlockId, Body, ENTRY, Variable};

const UNEVEN: Fault = Fault::Invalid("paths with different stacks meet");

#[derive(Default)]
struct Translated {
    block: Block,
    entry: State,
    /// The slots of the entry's stack on which predecessors differ, so that each must supply a copy.
    merged: Vec<usize>,
    exit: State,
    /// Where the instructions that leave the block start.
    tail: usize,
    exposures: Vec<Exposure>,
}

struct Builder {
    graph: Graph,
    liveness: Liveness,
    /// Not counting exceptions.
    predecessors: Vec<SmallVec<[BlockId; 2]>>,
    done: Vec<Option<Translated>>,
    /// For a value that came on the stack, unchanged, from other blocks: the value that it first was.
    origins: FxHashMap<Value, Value>,
}

pub fn build(mut body: Body, arguments: &[&[u8]]) -> Result<Graph> {
    let mut order = body.reverse_postorder();
    let mut builder = Builder {
        graph: Graph { id_limit: body.blocks.len(), kinds: Vec::with_capacity(256), ..Graph::default() },
        liveness: Liveness::compute(&body, &order)?,
        predecessors: vec![SmallVec::new(); body.blocks.len()],
        done: body.blocks.iter().map(|_| None).collect(),
        origins: FxHashMap::default(),
    };
    for &id in &order {
        body.blocks[id].exit.targets().into_iter().for_each(|target| builder.predecessors[target].push(id));
    }
    for &id in &order {
        let (entry, merged) =
            if id == ENTRY { (builder.arguments(arguments)?, Vec::new()) } else { builder.entry(id) };
        builder.done[id] = Some(builder.translate(id, &mut body.blocks[id], entry, merged)?);
    }
    let mut done: Vec<Translated> = builder.done.into_iter().map(Option::unwrap_or_default).collect();
    let mut graph = builder.graph;
    graph.blocks.reserve_exact(order.len());
    graph.flows.reserve(graph.kinds.len());
    order.sort_unstable_by_key(|&id| (body.blocks[id].position, id));
    for id in order {
        let mut block = std::mem::take(&mut done[id].block);
        connect(&mut graph, &mut block, &body.blocks[id], &done)?;
        graph.blocks.push(block);
    }
    Ok(graph)
}

impl Builder {
    fn arguments(&mut self, types: &[&[u8]]) -> Result<State> {
        let variables = Variable::arguments(types.iter().copied());
        let variables: Vec<_> = variables.map(|each| (each, self.graph.new_value(each.kind()))).collect();
        self.graph.arguments = variables.iter().map(|&(_, value)| value).collect();
        let state = State { variables, stack: Vec::new() };
        if self.liveness.live_in(ENTRY).any(|variable| state.value_of(variable).is_none()) {
            return Err(Fault::Invalid("a variable may be read before a value of that type is stored in it"));
        }
        Ok(state)
    }

    /// A slot stays as it is if every predecessor is known to leave the same there.
    fn entry(&mut self, id: BlockId) -> (State, Vec<usize>) {
        let origins = &self.origins;
        let origin = |slot| match slot {
            Slot::Value(value) => Slot::Value(origins.get(&value).copied().unwrap_or(value)),
            other => other,
        };
        let stacks =
            self.predecessors[id].iter().map(|&from| self.done[from].as_ref().map(|it| &it.exit.stack));
        let first = stacks.clone().flatten().next().map_or(&[][..], |stack| stack);
        let mut variables = SmallVec::<[Variable; 32]>::new();
        self.liveness.live_in(id).for_each(|variable| variables.push(variable));
        let live = variables.len();
        let (mut stack, mut merged, mut renamed) = (Vec::new(), Vec::new(), Vec::new());
        for (index, slot) in first.iter().copied().map(origin).enumerate() {
            let agrees = |stack: Option<&Vec<Slot>>| stack.and_then(|it| it.get(index).copied()).map(origin);
            let kind = slot.kind(&self.graph);
            stack.push(match slot {
                _ if !stacks.clone().all(|stack| agrees(stack) == Some(slot)) => {
                    merged.push(index);
                    Slot::Value(self.graph.new_value(kind))
                }
                Slot::Const(..) => slot,
                Slot::Variable(variable) => {
                    variables.push(variable);
                    slot
                }
                Slot::Value(first) => {
                    let known = renamed.iter().find(|&&(_, origin)| origin == first).map(|&(value, _)| value);
                    let value = known.unwrap_or_else(|| self.graph.new_value(kind));
                    renamed.push((value, first));
                    Slot::Value(value)
                }
            });
        }
        self.origins.extend(renamed);
        if variables.len() > live {
            variables.sort_unstable();
            variables.dedup();
        }
        let variables = variables.iter().map(|&each| (each, self.graph.new_value(each.kind()))).collect();
        (State { variables, stack }, merged)
    }

    fn translate(
        &mut self,
        id: BlockId,
        source: &mut stack_code::Block,
        entry: State,
        merged: Vec<usize>,
    ) -> Result<Translated> {
        let on_stack =
            entry.stack.iter().filter_map(|slot| if let Slot::Value(it) = slot { Some(*it) } else { None });
        let mut received = Vec::with_capacity(entry.variables.len() + entry.stack.len());
        received.extend(entry.variables.iter().map(|&(_, value)| value));
        received.extend(on_stack);
        let mut machine = Machine::new(&mut self.graph, entry.with_room(), !source.handlers.is_empty());
        // In a loop, the next round's value may be ready while this round's is still in use.
        for &index in &merged {
            machine.state.stack[index] = Slot::Value(machine.copy(entry.stack[index]));
        }
        machine.instrs.reserve(source.insns.len() + 2);
        std::mem::take(&mut source.insns).into_iter().try_for_each(|insn| machine.run(insn))?;
        let tail = machine.leave(&source.exit)?;
        let Machine { instrs, state: exit, exposures, .. } = machine;
        let block = Block { id, received, instrs, passed: Vec::new(), handlers: source.handlers.clone() };
        Ok(Translated { block, entry, merged, exit, tail, exposures: exposures.unwrap_or_default() })
    }
}

fn connect(
    graph: &mut Graph,
    block: &mut Block,
    source: &stack_code::Block,
    done: &[Translated],
) -> Result<()> {
    let Translated { exit, tail, exposures, .. } = &done[block.id];
    let (first_flow, mut copies) = (graph.flows.len(), Vec::new());
    for target in source.exit.targets() {
        let Translated { entry, merged, .. } = &done[target];
        if entry.stack.len() != exit.stack.len() {
            return Err(UNEVEN);
        }
        // Both lists are sorted.
        let mut left = exit.variables.iter();
        for &(variable, value) in &entry.variables {
            graph.flows.push((left.find(|binding| binding.0 == variable).ok_or(UNEVEN)?.1, value));
        }
        for (index, (&from, &to)) in exit.stack.iter().zip(&entry.stack).enumerate() {
            match (from, to) {
                _ if from.kind(graph) != to.kind(graph) => return Err(UNEVEN),
                (_, Slot::Value(to)) if merged.binary_search(&index).is_ok() => {
                    let (instr, copy) = from.copy(graph, exit);
                    copies.push(instr);
                    graph.flows.push((copy, to));
                }
                (Slot::Value(from), Slot::Value(to)) => graph.flows.push((from, to)),
                _ => {}
            }
        }
    }
    if !copies.is_empty() {
        block.instrs.splice(*tail..*tail, copies);
    }
    block.passed.extend(graph.flows[first_flow..].iter().map(|&(from, _)| (from, block.instrs.len() - 1)));
    for catch in &block.handlers {
        for &Exposure { variable, value, instr } in exposures {
            if let Some(to) = done[catch.target].entry.value_of(variable) {
                graph.flows.push((value, to));
                block.passed.push((value, instr));
            }
        }
    }
    Ok(())
}

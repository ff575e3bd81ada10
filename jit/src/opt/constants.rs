//! Sparse conditional constant propagation.
//!
//! It assumes that no block runs and that every value is constant until it learns better, so it finds what
//! folding one instruction at a time cannot: a value that a loop changes only in code that it never reaches.

use smallvec::SmallVec;

use super::Pass;
use crate::Context;
use crate::ir::{BitSet, Block, Constant, EntityMap, Graph, Op, Type, Value, WorkSet, evaluate, holds};

pub const PASS: Pass = Pass::new("constants", run);

#[derive(Clone, Copy, Default, PartialEq)]
enum Known {
    #[default]
    Unreached,
    Constant(Constant),
    Varies,
}

impl Known {
    fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreached, known) | (known, Self::Unreached) => known,
            _ if self == other => self,
            _ => Self::Varies,
        }
    }
}

struct Propagation<'a> {
    graph: &'a Graph,
    known: EntityMap<Value, Known>,
    reached: BitSet<Block>,
    /// The reached blocks whose terminator has been looked at. No edge is critical, so this tells of edges too.
    left: BitSet<Block>,
    work: WorkSet<Value>,
}

fn run(graph: &mut Graph, cx: &Context) {
    let known = EntityMap::with_capacity(graph.value_count());
    let mut propagation = Propagation {
        graph,
        known,
        reached: BitSet::default(),
        left: BitSet::default(),
        work: WorkSet::default(),
    };
    propagation.reach(graph.entry());
    while let Some(value) = propagation.work.pop() {
        propagation.visit(value);
    }
    let Propagation { known, reached, .. } = propagation;

    for value in graph.all_instructions() {
        if let Known::Constant(constant) = known[value] {
            let constant = graph.constant(constant);
            graph.replace(value, constant);
            cx.fired("propagated-constant");
        }
    }
    for block in graph.blocks().filter(|&block| reached.contains(block)).collect::<Vec<_>>() {
        let successors = graph.successors(block);
        let mut taken = (0..successors.len()).filter(|&position| reached.contains(successors[position]));
        if let (Some(only), None, 2..) = (taken.next(), taken.next(), successors.len()) {
            graph.keep_only_successor(block, only);
            cx.fired("constant-condition");
        }
    }
    graph.remove_unreachable_blocks();
}

impl Propagation<'_> {
    fn get(&self, value: Value) -> Known {
        self.graph.as_constant(value).map_or(self.known[value], Known::Constant)
    }

    fn reach(&mut self, block: Block) {
        self.work.extend(self.graph.phis(block));
        if self.reached.insert(block) {
            self.work.extend(self.graph.body(block));
        }
    }

    fn visit(&mut self, value: Value) {
        let graph = self.graph;
        let Some(block) = graph.block_of(value).filter(|&block| self.reached.contains(block)) else { return };
        let op = graph.op(value);
        if op.is_terminator() {
            return self.leave(block, value);
        }
        let known = match op {
            _ if graph.ty(value) == Type::Void || self.known[value] == Known::Varies => return,
            Op::Phi => {
                let edges = graph.inputs(value).iter().zip(graph.predecessors(block));
                let taken = edges.filter(|&(_, &from)| self.left.contains(from));
                taken.fold(Known::Unreached, |known, (&input, _)| known.meet(self.get(input)))
            }
            _ if op.is_pure() => {
                self.with_constant_inputs(value, |inputs| evaluate(op, graph.ty(value), inputs))
            }
            _ => Known::Varies,
        };
        if std::mem::replace(&mut self.known[value], known) != known {
            self.work.extend(graph.users(value).filter(|&user| graph.block_of(user).is_some()));
        }
    }

    fn with_constant_inputs(
        &self,
        value: Value,
        result: impl FnOnce(&[Constant]) -> Option<Constant>,
    ) -> Known {
        let mut constants = SmallVec::<[Constant; 4]>::new();
        for &input in self.graph.inputs(value) {
            match self.get(input) {
                Known::Constant(constant) => constants.push(constant),
                other => return other,
            }
        }
        result(&constants).map_or(Known::Varies, Known::Constant)
    }

    fn leave(&mut self, block: Block, terminator: Value) {
        let graph = self.graph;
        self.left.insert(block);
        let position = self.with_constant_inputs(terminator, |inputs| match (graph.op(terminator), inputs) {
            (Op::Branch(condition), &[x, y]) => Some(Constant::Int((!holds(condition, x, y)).into())),
            (Op::Switch(id), &[Constant::Int(key)]) => {
                Some(Constant::Int(graph.switch(id).successor_for(key) as i32))
            }
            _ => None,
        });
        match position {
            Known::Unreached => {}
            Known::Constant(Constant::Int(position)) => {
                self.reach(graph.successors(block)[position as usize])
            }
            _ => graph.successors(block).iter().for_each(|&successor| self.reach(successor)),
        }
    }
}

//! Carries registers along edges, and merges them in phis where edges meet.

use std::cmp::Reverse;

use dalvik_abi::profile;
use dalvik_dex::code::{self, Instruction, Kind, Number, Pc, Register};
use dalvik_dex::flow::{BlockId, Held, ValueType};
use smallvec::SmallVec;

use super::Ended;
use super::parser::Parser;
use super::shape::Node;
use crate::ir::{At, Block, Op, Type, Value, Values};

/// The edges that have reached a node.
#[derive(Default)]
pub struct Arrivals {
    /// Until the node is parsed: blocks with no terminator, each with the values of the node's slots.
    waiting: SmallVec<[(Block, Values); 1]>,
    /// Once an open node has been parsed: its block, and its phis with their registers.
    open: Option<(Block, Vec<(Register, Value)>)>,
}

/// A register that is live into a node, with the type of a phi for it; `None` if it is always zero.
type Slot = (Register, Option<Type>);

pub fn number_type(number: Number) -> Type {
    match number {
        Number::Int => Type::Int,
        Number::Long => Type::Long,
        Number::Float => Type::Float,
        Number::Double => Type::Double,
    }
}

impl<'a> Parser<'a, '_> {
    pub fn parse_blocks(&mut self) {
        let start = self.shape.start();
        if self.shape.is_open(start) {
            self.wait_at(start);
        } else {
            self.parse_from(start);
        }
        while let Some(Reverse((_, node))) = self.pending.pop() {
            self.enter(node);
            self.parse_from(node);
        }
        for (_, phis) in self.arrivals.iter().filter_map(|arrivals| arrivals.open.as_ref()) {
            for &(_, phi) in phis {
                self.cursor.set_op(phi, Op::Phi);
            }
        }
    }

    /// Parses a node, and goes straight on to its successor for as long as nothing else can reach that.
    fn parse_from(&mut self, mut node: Node) {
        loop {
            self.node = node;
            let next = match self.body.flow.blocks().get(node) {
                None => self.shape.block(node),
                Some(block) => {
                    let mut instructions = self.body.flow.instructions()[block.instructions.clone()].iter();
                    let parsed = instructions.try_fold(None, |_, instruction| self.instruction(instruction));
                    let Ok(taken) = parsed else { return };
                    taken.unwrap_or_else(|| block.successors[0])
                }
            };
            node = self.shape.target(node, next);
            let is_next = self.pending.peek().is_none_or(|&Reverse((rank, _))| rank > self.shape.rank(node));
            let is_private = self.body.flow.block(next).predecessors.len() == 1 && next != BlockId::ENTRY;
            if self.shape.is_open(node) || !(is_next || is_private) || self.is_awaited(node) {
                self.flow_to(next);
                return;
            }
        }
    }

    fn is_awaited(&self, node: Node) -> bool {
        self.arrivals.get(node).is_some_and(|arrivals| !arrivals.waiting.is_empty())
    }

    /// The `move-result` or `move-exception` that opens a block. The edge into the block does that move.
    pub fn opening_move(&self, block: BlockId) -> Option<&'a Instruction> {
        let first = &self.body.flow.instructions_of(block)[0];
        matches!(first.op, code::Op::MoveResult(_) | code::Op::MoveException).then_some(first)
    }

    /// Where the interpreter can be on entering a block.
    fn entry_pc(&self, block: BlockId) -> Pc {
        self.opening_move(block).map_or(self.body.flow.block(block).start, Instruction::next_pc)
    }

    fn slots(&self, block: BlockId) -> impl Iterator<Item = Slot> + use<'a> {
        let live = self.body.flow.before(self.body.flow.block(block).start);
        let typed = self.body.types.at_entry(block).iter().map(move |&(register, ty)| {
            match (ty, live.get(register)) {
                (ValueType::Number(number), _) => (register, Some(number_type(number))),
                (_, Some(Held::Narrow)) => (register, Some(Type::Int)),
                (_, Some(Held::Wide)) => (register, Some(Type::Long)),
                (_, Some(Held::Reference)) => (register, Some(Type::Reference)),
                _ => (register, None),
            }
        });
        let moved = self.opening_move(block).map(|first| match first.op {
            code::Op::MoveResult(Kind::Narrow) => (first.a, Some(Type::Int)),
            code::Op::MoveResult(Kind::Wide) => (first.a, Some(Type::Long)),
            _ => (first.a, Some(Type::Reference)),
        });
        typed.chain(moved)
    }

    /// At a loop entry, fills the registers from the interpreter's.
    pub fn read_interpreter_frame(&mut self) {
        let address = self.cursor.append(Op::Parameter(0), Type::Long, &[]);
        for (register, ty) in self.slots(self.shape.block(self.shape.start())) {
            let value = match ty {
                Some(ty) => self.cursor.append(Op::InterpreterRegister(register), ty, &[address]),
                None => self.cursor.int(0),
            };
            self.write(register, value);
        }
    }

    /// Ends the cursor's block with an edge to a successor or a handler of the current node.
    pub fn flow_to(&mut self, target: BlockId) -> Ended {
        let node = self.shape.target(self.node, target);
        let Some((header, phis)) = self.arrivals.get_mut(node).and_then(|arrivals| arrivals.open.take())
        else {
            self.wait_at(node);
            return Ended;
        };
        for &(register, phi) in &phis {
            let input = self.read(register, self.cursor.ty(phi));
            self.cursor.push_input(phi, input);
        }
        self.checkpoint_before(target);
        let block = self.cursor.leave();
        self.cursor.jump(block, header);
        self.arrivals[node].open = Some((header, phis));
        Ended
    }

    fn wait_at(&mut self, node: Node) {
        self.arrivals.resize_with(self.shape.start() + 1, Arrivals::default);
        if !self.is_awaited(node) {
            self.pending.push(Reverse((self.shape.rank(node), node)));
        }
        let values = self.slots(self.shape.block(node)).map(|(register, _)| self.held(register)).collect();
        let block = self.cursor.leave();
        self.arrivals[node].waiting.push((block, values));
    }

    fn checkpoint_before(&mut self, target: BlockId) {
        if self.speculates() {
            let state = self.state_at(self.entry_pc(target));
            self.cursor.append_with_state(Op::Checkpoint, &[], state);
        }
    }

    /// Puts the cursor at the start of a node, with the registers that its edges have brought.
    fn enter(&mut self, node: Node) {
        let target = self.shape.block(node);
        let slots: SmallVec<[Slot; 16]> = self.slots(target).collect();
        let mut edges = std::mem::take(&mut self.arrivals[node].waiting);
        if edges.len() == 1 {
            self.resume(&slots, &edges[0]);
        } else {
            self.merge(target, &slots, &mut edges);
        }
        if self.shape.is_open(node) {
            self.open(node, &slots);
        }
    }

    fn resume(&mut self, slots: &[Slot], (block, values): &(Block, Values)) {
        self.cursor.enter(*block);
        slots.iter().zip(values).for_each(|(&(register, _), &value)| self.write(register, value));
    }

    fn merge(&mut self, target: BlockId, slots: &[Slot], edges: &mut [(Block, Values)]) {
        let merge = self.cursor.add_block();
        for edge in edges.iter_mut() {
            self.resume(slots, edge);
            for (&(_, ty), value) in slots.iter().zip(&mut edge.1) {
                *value = self.coerce(*value, ty.unwrap_or(Type::Int));
            }
            self.checkpoint_before(target);
            self.cursor.jump(edge.0, merge);
        }
        self.cursor.enter(merge);
        for (index, &(register, ty)) in slots.iter().enumerate() {
            let inputs: Values = edges.iter().map(|(_, values)| values[index]).collect();
            let is_same = inputs.iter().all(|&input| input == inputs[0]);
            let merged =
                if is_same { inputs[0] } else { self.cursor.emit(Op::Phi, ty.unwrap_or(Type::Int), &inputs) };
            self.write(register, merged);
        }
    }

    /// Starts a block that later edges can join, with a phi for each register that they may change.
    fn open(&mut self, node: Node, slots: &[Slot]) {
        let target = self.shape.block(node);
        self.checkpoint_before(target);
        let header = self.cursor.add_block();
        let mut phis = Vec::new();
        for &(register, ty) in slots {
            if let Some(ty) = ty.filter(|_| self.shape.may_change(node, register)) {
                let input = self.read(register, ty);
                let phi = self.cursor.insert(At::Start(header), Op::OpenPhi, ty, &[input]);
                self.write(register, phi);
                phis.push((register, phi));
            }
        }
        let block = self.cursor.leave();
        self.cursor.jump(block, header);
        self.cursor.enter(header);
        self.arrivals[node].open = Some((header, phis));
        if self.shape.is_loop_header(node) {
            self.move_to(self.entry_pc(target));
            self.emit_with_state(Op::Poll, Type::Void, &[]);
            self.count_to_limit(profile::header::BACK_EDGES, profile::header::BACK_EDGE_LIMIT);
        }
    }
}

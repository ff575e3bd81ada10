//! Writes the instructions with their registers, and leaves out the moves and jumps that do nothing.

use dalvik_dex::code::{BinaryOp, Kind, Op, Register};
use dalvik_dex::model::{Code, Handler, Item, Label, Operand, SymbolicInstruction, Try};
use smallvec::SmallVec;

use super::allocate::{NARROW_REACH, RegisterPlan};
use super::graph::{Block, Graph, Instr, Value};
use crate::stack_code::BlockId;

/// How many registers an 8-bit operand can name.
const WIDE_REACH: usize = 256;

type Registers = SmallVec<[Register; 8]>;

struct Emitter<'a> {
    graph: &'a Graph,
    frame: &'a RegisterPlan,
    ranges: std::slice::Iter<'a, Register>,
    /// For each block, the one to branch to instead: itself, unless all that it does is jump.
    shortcuts: Vec<BlockId>,
    items: Vec<Item>,
    line: u16,
    /// How many scratch registers the current instruction has taken.
    scratch_taken: Register,
}

/// `None` if the frame has too few scratch registers.
pub fn emit(graph: &Graph, frame: &RegisterPlan) -> Option<Code> {
    let items = Vec::with_capacity(graph.blocks.iter().map(|block| 2 * block.instrs.len() + 2).sum());
    let (ranges, shortcuts) = (frame.ranges.iter(), shortcuts(graph, frame));
    let mut emitter = Emitter { graph, frame, ranges, shortcuts, items, line: 0, scratch_taken: 0 };
    emitter.move_arguments();
    let is_kept = |&(index, block): &(usize, &Block)| index == 0 || emitter.shortcuts[block.id] == block.id;
    let blocks: Vec<&Block> =
        graph.blocks.iter().enumerate().filter(is_kept).map(|(_, block)| block).collect();
    let (mut tries, mut last_handlers): (Vec<Try>, &[_]) = (Vec::new(), &[]);
    for (index, block) in blocks.iter().enumerate() {
        emitter.block(block, blocks.get(index + 1).map(|next| label(next.id)))?;
        if !block.instrs.iter().any(|instr| instr.op.can_throw()) {
            continue;
        }
        if !block.handlers.is_empty() {
            let end = label(graph.id_limit + block.id);
            emitter.items.push(Item::Label(end));
            match tries.last_mut() {
                Some(last) if last_handlers == block.handlers => last.end = end,
                _ => tries.push(Try { start: label(block.id), end, handlers: handlers(block) }),
            }
        }
        last_handlers = &block.handlers;
    }
    Some(Code { registers: frame.size, items: emitter.items, tries, parameter_names: Vec::new() })
}

fn label(id: BlockId) -> Label {
    Label(id as u32)
}

fn handlers(block: &Block) -> Vec<Handler> {
    let catches = block.handlers.iter();
    catches.map(|catch| Handler { exception: catch.exception.clone(), target: label(catch.target) }).collect()
}

fn does_nothing(instr: &Instr, frame: &RegisterPlan) -> bool {
    match (instr.op, instr.result) {
        (Op::Move(_), Some(result)) => frame.registers[result] == frame.registers[instr.inputs[0]],
        (op, _) => op == Op::Nop,
    }
}

fn shortcuts(graph: &Graph, frame: &RegisterPlan) -> Vec<BlockId> {
    let mut shortcuts: Vec<BlockId> = (0..graph.id_limit).collect();
    let follow = |shortcuts: &mut [BlockId], mut id: BlockId| {
        while shortcuts[id] != id {
            shortcuts[id] = shortcuts[shortcuts[id]];
            id = shortcuts[id];
        }
        id
    };
    for block in &graph.blocks {
        if let Some(Instr { op: Op::Goto, operand: Operand::Target(target), .. }) =
            block.instrs.iter().find(|instr| !does_nothing(instr, frame))
        {
            // An endless loop of jumps leads back to this block, which therefore stays.
            shortcuts[block.id] = follow(&mut shortcuts, target.0 as usize);
        }
    }
    (0..graph.id_limit).map(|id| follow(&mut shortcuts, id)).collect()
}

impl Emitter<'_> {
    fn move_arguments(&mut self) {
        let mut arrival = self.frame.size;
        for &argument in self.graph.arguments.iter().rev() {
            let kind = self.graph.kinds[argument];
            arrival -= kind.width();
            self.copy(kind, self.frame.registers[argument], arrival);
        }
    }

    /// `next` is the block that control falls into.
    fn block(&mut self, block: &Block, next: Option<Label>) -> Option<()> {
        self.items.push(Item::Label(label(block.id)));
        for (index, instr) in block.instrs.iter().enumerate() {
            let operand = self.retarget(&instr.operand);
            let falls_through = next.is_some_and(|next| operand == Operand::Target(next));
            match instr.op {
                Op::Nop => {}
                Op::Goto if falls_through => {}
                Op::If(condition) | Op::IfZero(condition) if falls_through => {
                    let test = if matches!(instr.op, Op::If(_)) { Op::If } else { Op::IfZero };
                    let otherwise = self.retarget(&block.instrs[index + 1].operand);
                    return self.instr(instr, test(condition.negated()), otherwise);
                }
                op => self.instr(instr, op, operand)?,
            }
        }
        Some(())
    }

    #[inline(always)]
    fn retarget(&self, operand: &Operand) -> Operand {
        let shortcut = |target: Label| label(self.shortcuts[target.0 as usize]);
        match operand {
            Operand::Target(target) => Operand::Target(shortcut(*target)),
            Operand::Switch(cases) => {
                Operand::Switch(cases.iter().map(|&(key, to)| (key, shortcut(to))).collect())
            }
            other => other.clone(),
        }
    }

    #[inline(always)]
    fn instr(&mut self, instr: &Instr, op: Op, operand: Operand) -> Option<()> {
        // Only an instruction that can throw or call can appear in a stack trace.
        if op.can_throw() && instr.line != self.line && instr.line != 0 {
            self.line = instr.line;
            self.items.push(Item::Line(instr.line.into()));
        }
        self.scratch_taken = 0;
        if let (Op::Move(kind), Some(result)) = (op, instr.result) {
            self.copy(kind, self.frame.registers[result], self.frame.registers[instr.inputs[0]]);
            return Some(());
        }
        if op.has_arguments() {
            let registers = self.arguments(instr)?;
            self.push(op, registers, operand);
            let Some(result) = instr.result else { return Some(()) };
            let op = Op::MoveResult(self.graph.kinds[result]);
            return self.write(op, result, Registers::new(), Operand::None, WIDE_REACH);
        }
        let reach = if instr.has_narrow_registers() { NARROW_REACH } else { WIDE_REACH };
        let mut inputs = Registers::new();
        for &input in &instr.inputs {
            inputs.push(self.read(input, reach)?);
        }
        match instr.result {
            Some(result) => self.write(op, result, inputs, operand, reach)?,
            None if op == Op::CheckCast => {
                self.push(op, inputs.clone(), operand);
                self.copy(Kind::Reference, self.frame.registers[instr.inputs[0]], inputs[0]);
            }
            None => self.push(op, inputs, operand),
        }
        Some(())
    }

    fn arguments(&mut self, call: &Instr) -> Option<Registers> {
        let Emitter { graph, frame, .. } = *self;
        let halves = |value: Value, first: Register| first..first + graph.kinds[value].width();
        let mut registers = Registers::new();
        if graph.needs_range(call) {
            let base = *self.ranges.next()?;
            for &input in &call.inputs {
                let register = base + registers.len() as Register;
                self.copy(graph.kinds[input], register, frame.registers[input]);
                registers.extend(halves(input, register));
            }
            return Some(registers);
        }
        call.inputs
            .iter()
            .flat_map(|&input| halves(input, frame.registers[input]))
            .for_each(|half| registers.push(half));
        if !registers.is_sorted_by(|first, second| first + 1 == *second) {
            registers.clear();
            for &input in &call.inputs {
                // A list names both halves of a pair.
                registers.extend(halves(input, self.read(input, NARROW_REACH + 1 - graph.width(input))?));
            }
        }
        Some(registers)
    }

    /// A register below `reach` that holds the value.
    fn read(&mut self, value: Value, reach: usize) -> Option<Register> {
        let (kind, register) = (self.graph.kinds[value], self.frame.registers[value]);
        if usize::from(register) < reach {
            return Some(register);
        }
        let scratch = self.scratch_taken;
        self.scratch_taken += kind.width();
        (self.scratch_taken <= self.frame.scratch).then(|| {
            self.copy(kind, scratch, register);
            scratch
        })
    }

    #[inline(always)]
    fn write(
        &mut self,
        op: Op,
        result: Value,
        mut registers: Registers,
        operand: Operand,
        reach: usize,
    ) -> Option<()> {
        use BinaryOp::*;
        let (kind, register) = (self.graph.kinds[result], self.frame.registers[result]);
        let is_in_reach = usize::from(register) < reach;
        if !is_in_reach && kind.width() > self.frame.scratch {
            return None;
        }
        let written = if is_in_reach { register } else { 0 };
        // Swapping gives the two-address form. It would change which NaN a floating operation returns.
        if matches!(op, Op::Binary(Add | Mul | And | Or | Xor, number) if number.is_integer())
            && registers[1] == written
        {
            registers.swap(0, 1);
        }
        registers.insert(0, written);
        self.push(op, registers, operand);
        self.copy(kind, register, written);
        Some(())
    }

    fn copy(&mut self, kind: Kind, to: Register, from: Register) {
        if to != from {
            self.push(Op::Move(kind), Registers::from_slice(&[to, from]), Operand::None);
        }
    }

    #[inline(always)]
    fn push(&mut self, op: Op, registers: Registers, operand: Operand) {
        self.items.push(Item::Instruction(SymbolicInstruction { op, registers, operand }));
    }
}

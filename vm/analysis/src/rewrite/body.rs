//! One method's code while it is edited.

use dalvik_dex::code::{Bytecode, InvokeKind, Kind, Op, Pc, Register};
use dalvik_dex::descriptor;
use dalvik_dex::model::{Code, Item, Label, Method, Operand, SymbolicInstruction, Text, Try};
use rustc_hash::FxHashMap;

use super::{MethodEdits, Spare};

/// `const-string` reaches no further.
const MOST_REGISTERS: Register = 256;

#[derive(Clone)]
pub struct Node {
    pub item: Item,
    /// Where it was, unless it is new.
    pub pc: Option<Pc>,
    pub spare: Option<Spare>,
    /// Whether it is, or stands in for, the call of a site, and may go if nothing needs it.
    pub is_site: bool,
    /// Whether it is kept out of any try range, to whose handlers it would add a path.
    pub is_uncovered: bool,
}

pub struct Body {
    pub nodes: Vec<Node>,
    pub tries: Vec<Try>,
    /// Those from `first_scratch` on are new. The arguments are still taken to be where they were.
    registers: Register,
    first_scratch: Register,
}

impl Node {
    pub fn new(op: Op, registers: &[Register], operand: Operand) -> Self {
        Self::of(Item::Instruction(SymbolicInstruction::new(op, registers, operand)))
    }

    fn of(item: Item) -> Self {
        Self { item, pc: None, spare: None, is_site: false, is_uncovered: false }
    }

    pub fn string(register: Register, text: &Text) -> Self {
        Self::new(Op::ConstString, &[register], Operand::String(text.clone()))
    }

    pub fn instruction(&self) -> Option<&SymbolicInstruction> {
        if let Item::Instruction(instruction) = &self.item { Some(instruction) } else { None }
    }

    pub fn op(&self) -> Op {
        self.instruction().map_or(Op::Nop, |instruction| instruction.op)
    }

    /// The register `a`, `b` or `c`, or one of a list.
    pub fn register(&self, position: usize) -> Register {
        self.instruction().expect("it is an instruction").registers[position]
    }

    /// The register of a call's argument, where the receiver counts, and a wide value once.
    pub fn argument(&self, position: usize) -> Option<Register> {
        let SymbolicInstruction { op: Op::Invoke(kind), registers, operand: Operand::Method(callee) } =
            self.instruction()?
        else {
            return None;
        };
        let widths = callee.proto.parameters().map(|it| descriptor::kind(it).map_or(1, Kind::width));
        let before: u16 =
            (*kind != InvokeKind::Static).then_some(1).into_iter().chain(widths).take(position).sum();
        registers.get(usize::from(before)).copied()
    }
}

impl Body {
    pub fn new(method: &Method, bytecode: Bytecode<'_>, edits: &MethodEdits) -> Option<Self> {
        let code = method.code.as_ref()?;
        // The model has left out those that only pad.
        let mut addresses = bytecode.instructions().flatten().filter(|it| it.op != Op::Nop).map(|it| it.pc);
        let mut nodes: Vec<_> = code.items.iter().cloned().map(Node::of).collect();
        for node in nodes.iter_mut().filter(|node| node.op() != Op::Nop) {
            let pc = addresses.next()?;
            (node.pc, node.spare) = (Some(pc), edits.spare.get(&pc).cloned());
        }
        Some(Self {
            nodes,
            tries: code.tries.clone(),
            registers: code.registers,
            first_scratch: code.registers,
        })
    }

    /// A register that nothing else uses.
    pub fn scratch(&mut self) -> Option<Register> {
        let register = Some(self.registers).filter(|&register| register < MOST_REGISTERS)?;
        self.registers += 1;
        Some(register)
    }

    pub fn labels(&self) -> FxHashMap<Label, usize> {
        let label =
            |(at, node): (usize, &Node)| if let Item::Label(it) = node.item { Some((it, at)) } else { None };
        self.nodes.iter().enumerate().filter_map(label).collect()
    }

    /// The instruction before a node, or after it.
    pub fn before(&self, at: usize) -> Option<usize> {
        (0..at).rfind(|&at| self.nodes[at].instruction().is_some())
    }

    pub fn after(&self, at: usize) -> Option<usize> {
        (at + 1..self.nodes.len()).find(|&at| self.nodes[at].instruction().is_some())
    }

    pub fn finish(mut self, method: &Method) -> Code {
        let used = self.nodes.iter().filter_map(Node::instruction).flat_map(|it| &it.registers).max();
        let registers = used.map_or(0, |last| last + 1).max(self.first_scratch);
        let mut items = self.prologue(method, registers - self.first_scratch);
        let mut next_label = self.labels().keys().map(|label| label.0 + 1).max().unwrap_or(0);
        let mut open = None;
        for node in std::mem::take(&mut self.nodes) {
            if let Item::Label(label) = node.item {
                let is_open = |&at: &usize| self.tries[at].end != label;
                open = self.tries.iter().position(|range| range.start == label).or(open).filter(is_open);
            }
            match open.filter(|_| node.is_uncovered) {
                None => items.push(node.item),
                Some(at) => {
                    let [end, start] = [Label(next_label), Label(next_label + 1)];
                    next_label += 2;
                    items.extend([Item::Label(end), node.item, Item::Label(start)]);
                    self.tries.push(Try { end, ..self.tries[at].clone() });
                    self.tries[at].start = start;
                }
            }
        }
        let parameter_names = method.code.iter().flat_map(|code| code.parameter_names.clone()).collect();
        Code { registers, items, tries: self.tries, parameter_names }
    }

    /// A larger frame has its arguments further on, so this moves them back.
    fn prologue(&self, method: &Method, growth: Register) -> Vec<Item> {
        let receiver = (!method.access.is_static()).then_some(Kind::Reference);
        let kinds = receiver.into_iter().chain(method.proto.parameters().filter_map(descriptor::kind));
        let mut register = self.first_scratch - method.argument_registers();
        let shift = |kind: Kind| {
            let to = register;
            register += kind.width();
            Node::new(Op::Move(kind), &[to, to + growth], Operand::None).item
        };
        kinds.filter(|_| growth > 0).map(shift).collect()
    }
}

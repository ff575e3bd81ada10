//! Translates one block by running it on a symbolic stack.
//!
//! Constants and variables are pushed by name, and cost no instruction until something needs a register.

use dalvik_dex::code::{Access, BinaryOp, Condition, InvokeKind, Kind, Number, Op};
use dalvik_dex::descriptor;
use dalvik_dex::model::{Label, Operand};
use smallvec::{SmallVec, smallvec};

use super::graph::{Graph, Instr, Value, call_proto};
use crate::error::{Fault, Result};
use crate::stack_code::{BlockId, Exit, Insn, Variable};

const UNDERFLOW: Fault = Fault::Invalid("an instruction finds too few values on the stack");
const WRONG_KIND: Fault = Fault::Invalid("an instruction finds a value of the wrong type on the stack");

/// Far above what compilers need. It bounds the cost of passing the stack between blocks.
const MAX_DEPTH: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Const(Kind, i64),
    /// Whatever the variable holds now: the slot gets a copy before the variable is written.
    Variable(Variable),
    Value(Value),
}

/// What the variables and the stack hold at some point of a block.
#[derive(Clone, Default)]
pub struct State {
    /// Sorted by variable.
    pub variables: Vec<(Variable, Value)>,
    pub stack: Vec<Slot>,
}

/// A value that a variable held while an instruction could throw, and the last such instruction.
pub struct Exposure {
    pub variable: Variable,
    pub value: Value,
    pub instr: usize,
}

pub struct Machine<'a> {
    graph: &'a mut Graph,
    pub state: State,
    pub instrs: Vec<Instr>,
    /// Kept only if the block has handlers.
    pub exposures: Option<Vec<Exposure>>,
    /// The last instruction that can throw, and the first value made after it.
    last_throw: Option<(usize, Value)>,
    line: u16,
}

impl State {
    /// A copy that a usual block will not outgrow.
    pub fn with_room(&self) -> Self {
        fn copy<T: Copy>(items: &[T]) -> Vec<T> {
            let mut copy = Vec::with_capacity(items.len() + 8);
            copy.extend_from_slice(items);
            copy
        }
        Self { variables: copy(&self.variables), stack: copy(&self.stack) }
    }

    pub fn value_of(&self, variable: Variable) -> Option<Value> {
        let index = self.variables.binary_search_by_key(&variable, |binding| binding.0).ok()?;
        Some(self.variables[index].1)
    }
}

impl Slot {
    pub fn kind(self, graph: &Graph) -> Kind {
        match self {
            Slot::Const(kind, _) => kind,
            Slot::Variable(variable) => variable.kind(),
            Slot::Value(value) => graph.kinds[value],
        }
    }

    /// The instruction that copies the slot into a new value.
    pub fn copy(self, graph: &mut Graph, state: &State) -> (Instr, Value) {
        let kind = self.kind(graph);
        let (op, inputs, operand) = match self {
            Slot::Const(Kind::Wide, bits) => (Op::ConstWide, smallvec![], Operand::Literal(bits)),
            Slot::Const(_, bits) => (Op::Const, smallvec![], Operand::Literal(bits)),
            Slot::Variable(variable) => (Op::Move(kind), smallvec![read(state, variable)], Operand::None),
            Slot::Value(value) => (Op::Move(kind), smallvec![value], Operand::None),
        };
        let result = graph.new_value(kind);
        (Instr { op, result: Some(result), inputs, operand, line: 0 }, result)
    }
}

fn read(state: &State, variable: Variable) -> Value {
    state.value_of(variable).expect("a variable that is read is live, so it has a value")
}

impl<'a> Machine<'a> {
    pub fn new(graph: &'a mut Graph, state: State, has_handlers: bool) -> Self {
        let exposures = has_handlers.then(Vec::new);
        Self { graph, state, instrs: Vec::new(), exposures, last_throw: None, line: 0 }
    }

    pub fn run(&mut self, insn: Insn) -> Result<()> {
        match insn {
            Insn::Line(line) => self.line = line,
            Insn::Const(kind, bits) => self.state.stack.push(Slot::Const(kind, bits)),
            Insn::Load(variable) => self.state.stack.push(Slot::Variable(variable)),
            Insn::Store(variable) => self.store(variable)?,
            Insn::Increment(variable, amount) => {
                self.detach(variable);
                let old = smallvec![read(&self.state, variable)];
                let new = self.graph.new_value(Kind::Narrow);
                self.emit(Op::BinaryLiteral(BinaryOp::Add), Some(new), old, Operand::Literal(amount.into()));
                self.bind(variable, new);
            }
            Insn::Pop { words } => {
                let start = self.below(self.state.stack.len(), words)?;
                self.state.stack.truncate(start);
            }
            Insn::Dup { words, under } => {
                let start = self.below(self.state.stack.len(), words)?;
                let (place, count) = (self.below(start, under)?, self.state.stack.len() - start);
                self.state.stack.extend_from_within(start..);
                self.state.stack[place..].rotate_right(count);
            }
            Insn::Swap => {
                let second = self.top(2)?;
                self.state.stack.swap(second, second + 1);
            }
            Insn::Pick(depth) => self.state.stack.push(self.state.stack[self.top(depth + 1)?]),
            Insn::Slide(count) => {
                let start = self.top(count + 1)?;
                self.state.stack.drain(start..start + count);
            }
            Insn::FilledArray(array, length) => {
                let kind = if *array == *b"[I" { Kind::Narrow } else { Kind::Reference };
                let elements = self.pop_arguments(&vec![kind; length])?;
                self.push(Op::FilledNewArray, Some(Kind::Reference), elements, Operand::Type(array));
            }
            Insn::Op(op, operand) => self.operate(op, operand)?,
            Insn::InvokeDynamic(_) | Insn::DynamicConstant(_) => unreachable!("these have been desugared"),
        }
        if self.state.stack.len() > MAX_DEPTH {
            return Err(Fault::TooLarge("its stack holds more than 1024 values"));
        }
        Ok(())
    }

    /// Emits the instructions that leave the block, and returns the index of the first.
    pub fn leave(&mut self, exit: &Exit) -> Result<usize> {
        let label = |id: BlockId| Label(id as u32);
        let (op, inputs, operand, next) = match *exit {
            Exit::Goto(next) => (Op::Goto, smallvec![], Operand::Target(label(next)), None),
            Exit::If { condition, kind, with_zero, then, otherwise } => {
                let (op, inputs) = self.test(condition, kind, with_zero)?;
                (op, inputs, Operand::Target(label(then)), Some(otherwise))
            }
            Exit::Switch { ref cases, default } => {
                let key = self.pop_arguments(&[Kind::Narrow])?;
                let cases = cases.iter().map(|&(key, target)| (key, label(target))).collect();
                (Op::Switch, key, Operand::Switch(cases), Some(default))
            }
            Exit::Return(None) => (Op::ReturnVoid, smallvec![], Operand::None, None),
            Exit::Return(Some(kind)) => (Op::Return(kind), self.pop_arguments(&[kind])?, Operand::None, None),
            Exit::Throw => (Op::Throw, self.pop_arguments(&[Kind::Reference])?, Operand::None, None),
            Exit::Jsr { .. } | Exit::Ret(_) => unreachable!("subroutines have been inlined"),
        };
        let first = self.instrs.len();
        if !matches!(&operand, Operand::Switch(cases) if cases.is_empty()) {
            self.emit(op, None, inputs, operand);
        }
        if let Some(next) = next {
            self.emit(Op::Goto, None, smallvec![], Operand::Target(label(next)));
        }
        for index in 0..self.state.variables.len() {
            self.expose(self.state.variables[index]);
        }
        Ok(first)
    }

    fn test(
        &mut self,
        condition: Condition,
        kind: Kind,
        with_zero: bool,
    ) -> Result<(Op, SmallVec<[Value; 3]>)> {
        let right = if with_zero { Slot::Const(kind, 0) } else { self.pop(kind)? };
        Ok(match (self.pop(kind)?, right) {
            (left, Slot::Const(_, 0)) => (Op::IfZero(condition), smallvec![self.value(left)]),
            (Slot::Const(_, 0), right) => (Op::IfZero(mirrored(condition)), smallvec![self.value(right)]),
            (left, right) => (Op::If(condition), smallvec![self.value(left), self.value(right)]),
        })
    }

    fn operate(&mut self, op: Op, operand: Operand) -> Result<()> {
        match op {
            Op::Invoke(kind) => return self.invoke(kind, operand),
            Op::CheckCast => {
                // The cast changes its register's type, which other readers of the value may still need.
                let object = self.pop(Kind::Reference)?;
                let copy = self.copy(object);
                self.emit(op, None, smallvec![copy], operand);
                self.state.stack.push(Slot::Value(copy));
                return Ok(());
            }
            Op::Binary(binary, Number::Int) if self.with_literal(binary)? => return Ok(()),
            _ => {}
        }
        let read_kind = |access| if let Access::Read(operand) = access { operand.kind() } else { None };
        let [a, b, c] = op.operands().map(read_kind);
        // What is stored comes last on the stack, but first among the registers.
        let mut kinds = SmallVec::<[_; 3]>::new();
        [b, c, a].into_iter().flatten().for_each(|kind| kinds.push(kind));
        let mut inputs = self.pop_arguments(&kinds)?;
        if a.is_some() {
            (1..inputs.len()).rev().for_each(|index| inputs.swap(index - 1, index));
        }
        self.push(op, op.destination().and_then(|written| written.kind()), inputs, operand);
        Ok(())
    }

    /// Emits the form of an int operation that holds a constant operand, if there is one.
    fn with_literal(&mut self, op: BinaryOp) -> Result<bool> {
        use BinaryOp::*;
        let start = self.top(2)?;
        let (other, op, literal) = match (self.state.stack[start], self.state.stack[start + 1]) {
            (left, Slot::Const(Kind::Narrow, -1)) if op == Xor => (left, Op::Not(Number::Int), 0),
            (left, Slot::Const(Kind::Narrow, right)) => match op {
                Sub => (left, Op::BinaryLiteral(Add), -right),
                Shl | Shr | Ushr => (left, Op::BinaryLiteral(op), right & 31),
                _ => (left, Op::BinaryLiteral(op), right),
            },
            (Slot::Const(Kind::Narrow, left), right) => match op {
                Sub => (right, Op::ReverseSub, left),
                Add | Mul | And | Or | Xor => (right, Op::BinaryLiteral(op), left),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        };
        if i16::try_from(literal).is_err() || other.kind(self.graph) != Kind::Narrow {
            return Ok(false);
        }
        self.state.stack.truncate(start);
        let input = smallvec![self.value(other)];
        let operand = if matches!(op, Op::Not(_)) { Operand::None } else { Operand::Literal(literal) };
        self.push(op, Some(Kind::Narrow), input, operand);
        Ok(true)
    }

    fn invoke(&mut self, kind: InvokeKind, operand: Operand) -> Result<()> {
        let proto = call_proto(&operand).expect("a call has a prototype");
        let receiver = kind.has_receiver().then_some(Kind::Reference);
        let (mut kinds, mut length) = (SmallVec::<[Kind; 16]>::from_slice(receiver.as_slice()), "()".len());
        for parameter in proto.parameters() {
            length += parameter.len();
            descriptor::kind(parameter).inspect(|&kind| kinds.push(kind));
        }
        if kinds.iter().map(|kind| usize::from(kind.width())).sum::<usize>() > 255 {
            return Err(Fault::Invalid("a call has more than 255 words of arguments"));
        }
        let (arguments, result) = (self.pop_arguments(&kinds)?, descriptor::kind(&proto.0[length..]));
        self.push(Op::Invoke(kind), result, arguments, operand);
        Ok(())
    }

    fn store(&mut self, variable: Variable) -> Result<()> {
        let source = self.pop(variable.kind())?;
        if source == Slot::Variable(variable) {
            return Ok(());
        }
        self.detach(variable);
        let value = self.copy(source);
        self.bind(variable, value);
        // After `dup; store`, reading the variable lets the source die at the move, and share its register.
        if !matches!(source, Slot::Const(..)) {
            self.replace(source, Slot::Variable(variable));
        }
        Ok(())
    }

    /// Gives a copy of the variable to the slots that name it.
    fn detach(&mut self, variable: Variable) {
        let slot = Slot::Variable(variable);
        if self.state.stack.contains(&slot) {
            let copy = self.copy(slot);
            self.replace(slot, Slot::Value(copy));
        }
    }

    fn replace(&mut self, old: Slot, new: Slot) {
        self.state.stack.iter_mut().filter(|slot| **slot == old).for_each(|slot| *slot = new);
    }

    fn bind(&mut self, variable: Variable, value: Value) {
        match self.state.variables.binary_search_by_key(&variable, |binding| binding.0) {
            Ok(index) => {
                self.expose(self.state.variables[index]);
                self.state.variables[index].1 = value;
            }
            Err(index) => self.state.variables.insert(index, (variable, value)),
        }
    }

    fn expose(&mut self, (variable, value): (Variable, Value)) {
        if let (Some(exposures), Some((instr, first_later))) = (&mut self.exposures, self.last_throw)
            && value < first_later
        {
            exposures.push(Exposure { variable, value, instr });
        }
    }

    /// The index of the deepest of the top `count` slots.
    fn top(&self, count: usize) -> Result<usize> {
        self.state.stack.len().checked_sub(count).ok_or(UNDERFLOW)
    }

    /// The index of the slot that is so many words below `index`.
    fn below(&self, mut index: usize, mut words: u16) -> Result<usize> {
        while words > 0 {
            index = index.checked_sub(1).ok_or(UNDERFLOW)?;
            words = words.checked_sub(self.state.stack[index].kind(self.graph).width()).ok_or(WRONG_KIND)?;
        }
        Ok(index)
    }

    fn pop(&mut self, kind: Kind) -> Result<Slot> {
        let slot = self.state.stack.pop().ok_or(UNDERFLOW)?;
        if slot.kind(self.graph) == kind { Ok(slot) } else { Err(WRONG_KIND) }
    }

    #[inline(always)]
    fn pop_arguments(&mut self, kinds: &[Kind]) -> Result<SmallVec<[Value; 3]>> {
        let start = self.top(kinds.len())?;
        let mut values = SmallVec::with_capacity(kinds.len());
        for (index, &kind) in (start..).zip(kinds) {
            let slot = self.state.stack[index];
            if slot.kind(self.graph) != kind {
                return Err(WRONG_KIND);
            }
            values.push(self.value(slot));
        }
        self.state.stack.truncate(start);
        Ok(values)
    }

    fn value(&mut self, slot: Slot) -> Value {
        match slot {
            Slot::Const(..) => self.copy(slot),
            Slot::Variable(variable) => read(&self.state, variable),
            Slot::Value(value) => value,
        }
    }

    pub fn copy(&mut self, slot: Slot) -> Value {
        let (instr, value) = slot.copy(self.graph, &self.state);
        self.instrs.push(instr);
        value
    }

    #[inline(always)]
    fn push(&mut self, op: Op, result: Option<Kind>, inputs: SmallVec<[Value; 3]>, operand: Operand) {
        let result = result.map(|kind| self.graph.new_value(kind));
        self.emit(op, result, inputs, operand);
        result.inspect(|&result| self.state.stack.push(Slot::Value(result)));
    }

    #[inline(always)]
    fn emit(&mut self, op: Op, result: Option<Value>, inputs: SmallVec<[Value; 3]>, operand: Operand) {
        if op.can_throw() {
            self.last_throw = Some((self.instrs.len(), self.graph.kinds.len()));
        }
        self.instrs.push(Instr { op, result, inputs, operand, line: self.line });
    }
}

/// The condition that holds when the operands change places.
fn mirrored(condition: Condition) -> Condition {
    match condition {
        Condition::Lt => Condition::Gt,
        Condition::Gt => Condition::Lt,
        Condition::Le => Condition::Ge,
        Condition::Ge => Condition::Le,
        Condition::Eq | Condition::Ne => condition,
    }
}

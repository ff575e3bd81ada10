//! Collects one method's instructions, and hides the limits of their encodings.

use dalvik_dex::code::{Access, Kind, Op, Register};
use dalvik_dex::model::{Code, Handler, Item, Label, Operand, SymbolicInstruction, Try};

/// Two low registers for each operand, through which those that are out of its reach pass.
const SCRATCH: Register = 6;
/// It may hold a result until the next instruction has read that.
pub const FIRST_SCRATCH: Register = 0;
/// Arguments are numbered from here until the size of the frame is known.
pub const FIRST_ARGUMENT: Register = 0x8000;

pub struct Emitter {
    code: Code,
    /// The first register that is not in use. They are handed out and taken back as a stack.
    pub top: Register,
    labels: u32,
    /// Innermost first.
    handlers: Vec<Handler>,
    covered_since: Option<Label>,
}

impl Emitter {
    /// `unused` registers push the others up, into other encodings.
    pub fn new(unused: Register) -> Emitter {
        let top = SCRATCH + unused;
        let code = Code { registers: top, ..Code::default() };
        Emitter { code, top, labels: 0, handlers: Vec::new(), covered_since: None }
    }

    pub fn allocate(&mut self, width: u16) -> Register {
        self.top += width;
        self.code.registers = self.code.registers.max(self.top);
        self.top - width
    }

    /// A measure of how much has been emitted.
    pub fn size(&self) -> usize {
        self.code.items.len()
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.code.items.push(Item::Label(label));
    }

    pub fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    pub fn goto(&mut self, label: Label) {
        self.emit(Op::Goto, &[], Operand::Target(label));
    }

    pub fn copy(&mut self, kind: Kind, to: Register, from: Register) {
        self.push(Op::Move(kind), &[to, from], Operand::None);
    }

    /// Emits an instruction whose operands are `a`, `b` and `c`. Those of a test for equality are ints.
    pub fn emit(&mut self, op: Op, registers: &[Register], operand: Operand) {
        self.emit_testing(Kind::Narrow, op, registers, operand);
    }

    /// As [`Self::emit`], where a test for equality is of two values of the kind `tested`.
    pub fn emit_testing(&mut self, tested: Kind, op: Op, registers: &[Register], operand: Operand) {
        let reach = reach(op, &operand);
        let mut named = registers.to_vec();
        let mut write_back = None;
        for ((position, register), access) in (0..).zip(&mut named).zip(op.operands()) {
            if *register >= reach {
                let kind = access.operand_type().and_then(|operand| operand.kind()).unwrap_or(tested);
                let far = std::mem::replace(register, position * 2);
                if let Access::Read(_) = access {
                    self.copy(kind, *register, far);
                }
                // A cast changes what is known of the register that it names.
                if matches!(access, Access::Write(_)) || op == Op::CheckCast {
                    write_back = Some((kind, far));
                }
            }
        }
        self.push(op, &named, operand);
        if let Some((kind, far)) = write_back {
            self.copy(kind, far, 0);
        }
    }

    /// Emits a call or `filled-new-array`.
    pub fn emit_with_arguments(&mut self, op: Op, arguments: &[(Register, Kind)], operand: Operand) {
        let halves = |&(first, kind): &(Register, Kind)| first..first + kind.width();
        let mut registers: Vec<Register> = arguments.iter().flat_map(halves).collect();
        let is_list = registers.len() <= 5 && registers.iter().all(|&register| register < 16);
        if !is_list && !registers.is_sorted_by(|a, b| a + 1 == *b) {
            let first = self.top;
            for &(register, kind) in arguments {
                let slot = self.allocate(kind.width());
                self.copy(kind, slot, register);
            }
            registers = (first..std::mem::replace(&mut self.top, first)).collect();
        }
        self.push(op, &registers, operand);
    }

    fn push(&mut self, op: Op, registers: &[Register], operand: Operand) {
        self.code.items.push(Item::Instruction(SymbolicInstruction::new(op, registers, operand)));
    }

    /// What follows is covered by `handlers`, and then by those that cover this point.
    pub fn enter_try(&mut self, handlers: &[Handler]) {
        self.cut_range();
        self.handlers.splice(0..0, handlers.iter().cloned());
    }

    pub fn leave_try(&mut self, handlers: usize) {
        self.cut_range();
        self.handlers.drain(..handlers);
    }

    fn cut_range(&mut self) {
        let end = self.label_here();
        let start = self.covered_since.replace(end).filter(|_| !self.handlers.is_empty());
        self.code.tries.extend(start.map(|start| Try { start, end, handlers: self.handlers.clone() }));
    }

    pub fn finish(mut self, argument_registers: u16) -> Code {
        for item in &mut self.code.items {
            if let Item::Instruction(instruction) = item {
                for register in
                    instruction.registers.iter_mut().filter(|register| **register >= FIRST_ARGUMENT)
                {
                    *register = *register - FIRST_ARGUMENT + self.code.registers;
                }
            }
        }
        self.code.registers += argument_registers;
        self.code
    }
}

/// The first register that `op` cannot name.
fn reach(op: Op, operand: &Operand) -> Register {
    match (op, operand) {
        (Op::BinaryLiteral(_) | Op::ReverseSub, Operand::Literal(-128..=127)) => 256,
        (Op::BinaryLiteral(_) | Op::ReverseSub | Op::If(_) | Op::InstanceGet(_) | Op::InstancePut(_), _)
        | (Op::InstanceOf | Op::ArrayLength | Op::NewArray, _)
        | (Op::Neg(_) | Op::Not(_) | Op::Convert(..) | Op::Truncate(_), _) => 16,
        _ => 256,
    }
}

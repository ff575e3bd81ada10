//! A method as the JVM runs it, on an operand stack, but in basic blocks and with DEX's operations.

use std::sync::Arc;

use dalvik_dex::code::{Condition, InvokeKind, Kind, Op, Storage};
use dalvik_dex::descriptor;
use dalvik_dex::model::{FieldRef, MethodHandle, MethodRef, Operand, Text, Value};
use smallvec::SmallVec;

pub type BlockId = usize;

/// Nothing branches to the first block, and no handler covers it.
pub const ENTRY: BlockId = 0;

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub insns: Vec<Insn>,
    pub exit: Exit,
    pub handlers: Vec<Catch>,
    /// Blocks are laid out in this order, and by number where it is the same.
    pub position: u64,
}

/// Its target starts with `MoveException`, and is reached in no other way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catch {
    pub exception: Option<Text>,
    pub target: BlockId,
}

/// A slot that holds values of different kinds at different times is several variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable(u32);

#[derive(Clone, Debug)]
pub enum Insn {
    Line(u16),
    /// Null is the reference 0.
    Const(Kind, i64),
    Load(Variable),
    Store(Variable),
    Increment(Variable, i16),
    /// Like the JVM's, these two count words: a wide value is two.
    Pop {
        words: u16,
    },
    Dup {
        words: u16,
        under: u16,
    },
    Swap,
    /// Pushes the value that has so many above it.
    Pick(usize),
    /// Drops so many values from under the top one.
    Slide(usize),
    /// Pops what the operation reads and pushes what it writes. `CheckCast` pushes its operand back.
    /// Arrays of booleans are accessed as arrays of bytes, as in the JVM.
    Op(Op, Operand),
    /// Makes an array, of the given type, of so many values.
    FilledArray(Text, usize),
    InvokeDynamic(Arc<Dynamic>),
    DynamicConstant(Arc<Dynamic>),
}

#[derive(Clone, Debug)]
pub enum Exit {
    Goto(BlockId),
    /// Compares two values, or one with zero or null.
    If {
        condition: Condition,
        kind: Kind,
        with_zero: bool,
        then: BlockId,
        otherwise: BlockId,
    },
    Switch {
        cases: Vec<(i32, BlockId)>,
        default: BlockId,
    },
    Return(Option<Kind>),
    Throw,
    Jsr {
        subroutine: BlockId,
        next: BlockId,
    },
    Ret(Variable),
}

/// A call site or a constant that a bootstrap method supplies.
#[derive(Debug)]
pub struct Dynamic {
    pub bootstrap: MethodHandle,
    pub name: Text,
    pub descriptor: Text,
    pub arguments: Vec<Constant>,
}

#[derive(Clone, Debug)]
pub enum Constant {
    Plain(Value),
    Dynamic(Arc<Dynamic>),
}

impl Body {
    pub fn continue_with(&mut self, next: Body) {
        let start = self.blocks.len();
        for block in self.blocks.iter_mut().filter(|block| matches!(block.exit, Exit::Return(None))) {
            block.exit = Exit::Goto(start);
        }
        self.blocks.extend(next.blocks.into_iter().map(|mut block| {
            block.exit.retarget(|target| start + target);
            block.handlers.iter_mut().for_each(|handler| handler.target += start);
            Block { position: u64::MAX, ..block }
        }));
    }

    /// Code with no branch, which returns a value of the given type.
    pub fn straight(insns: Vec<Insn>, return_type: &[u8]) -> Body {
        let mut body = Body::default();
        body.add(insns, Exit::Return(descriptor::kind(return_type)));
        body
    }

    /// Adds a block that is laid out after all others.
    pub fn add(&mut self, insns: Vec<Insn>, exit: Exit) -> BlockId {
        self.blocks.push(Block { insns, exit, handlers: Vec::new(), position: u64::MAX });
        self.blocks.len() - 1
    }

    pub fn insns(&self) -> impl Iterator<Item = &Insn> {
        self.blocks.iter().flat_map(|block| &block.insns)
    }

    /// The blocks that can be reached, each before its successors except along loops.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut seen = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut work = vec![(ENTRY, false)];
        while let Some((id, finished)) = work.pop() {
            if finished {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id], true) {
                work.push((id, true));
                work.extend(
                    self.blocks[id].successors().filter(|&next| !seen[next]).map(|next| (next, false)),
                );
            }
        }
        order.reverse();
        order
    }
}

impl Block {
    /// Where control can go, by exceptions too.
    pub fn successors(&self) -> impl Iterator<Item = BlockId> {
        self.exit.targets().into_iter().chain(self.handlers.iter().map(|catch| catch.target))
    }

    pub fn can_throw(&self) -> bool {
        matches!(self.exit, Exit::Throw)
            || self.insns.iter().any(|insn| match insn {
                Insn::Op(op, _) => op.can_throw(),
                _ => {
                    matches!(insn, Insn::FilledArray(..) | Insn::InvokeDynamic(_) | Insn::DynamicConstant(_))
                }
            })
    }
}

impl Exit {
    pub fn if_zero(condition: Condition, kind: Kind, then: BlockId, otherwise: BlockId) -> Exit {
        Exit::If { condition, kind, with_zero: true, then, otherwise }
    }

    /// Each once.
    #[inline]
    pub fn targets(&self) -> SmallVec<[BlockId; 2]> {
        let (first, second) = match *self {
            Exit::Goto(target) => (target, target),
            Exit::If { then, otherwise, .. } => (then, otherwise),
            Exit::Jsr { subroutine, next } => (subroutine, next),
            Exit::Switch { ref cases, default } => {
                let mut targets: Vec<_> = cases.iter().map(|case| case.1).chain([default]).collect();
                targets.sort_unstable();
                targets.dedup();
                return targets.into();
            }
            Exit::Return(_) | Exit::Throw | Exit::Ret(_) => return SmallVec::new(),
        };
        SmallVec::from_buf_and_len([first.min(second), first.max(second)], 1 + usize::from(first != second))
    }

    pub fn retarget(&mut self, mut change: impl FnMut(BlockId) -> BlockId) {
        match self {
            Exit::Goto(target) => *target = change(*target),
            Exit::If { then: first, otherwise: second, .. }
            | Exit::Jsr { subroutine: first, next: second } => {
                (*first, *second) = (change(*first), change(*second));
            }
            Exit::Switch { cases, default } => {
                cases.iter_mut().for_each(|(_, target)| *target = change(*target));
                *default = change(*default);
            }
            Exit::Return(_) | Exit::Throw | Exit::Ret(_) => {}
        }
    }
}

impl Variable {
    const KINDS: [Kind; 3] = [Kind::Narrow, Kind::Wide, Kind::Reference];

    pub const fn new(slot: u32, kind: Kind) -> Variable {
        Variable(3 * slot + kind as u32)
    }

    /// The variables that hold arguments of these types on entry.
    pub fn arguments<'a>(types: impl IntoIterator<Item = &'a [u8]>) -> impl Iterator<Item = Variable> {
        types.into_iter().filter_map(descriptor::kind).scan(0, |slot, kind| {
            let variable = Variable::new(*slot, kind);
            *slot += u32::from(kind.width());
            Some(variable)
        })
    }

    pub fn from_index(index: usize) -> Variable {
        Variable(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn slot(self) -> u32 {
        self.0 / 3
    }

    pub fn kind(self) -> Kind {
        Self::KINDS[self.index() % 3]
    }
}

/// The receiver of an instance method.
pub const THIS: Variable = Variable::new(0, Kind::Reference);

impl Insn {
    pub const DUP: Insn = Insn::Dup { words: 1, under: 0 };

    pub fn plain(op: Op) -> Insn {
        Insn::Op(op, Operand::None)
    }

    pub fn int(value: i32) -> Insn {
        Insn::Const(Kind::Narrow, value.into())
    }

    pub fn string(text: impl Into<Text>) -> Insn {
        Insn::Op(Op::ConstString, Operand::String(text.into()))
    }

    pub fn typed(op: Op, descriptor: impl Into<Text>) -> Insn {
        Insn::Op(op, Operand::Type(descriptor.into()))
    }

    pub fn field(op: fn(Storage) -> Op, field: impl Into<Arc<FieldRef>>) -> Insn {
        let field = field.into();
        Insn::Op(op(Storage::of(&field.descriptor)), Operand::Field(field))
    }

    pub fn invoke(kind: InvokeKind, method: impl Into<Arc<MethodRef>>) -> Insn {
        Insn::Op(Op::Invoke(kind), Operand::Method(method.into()))
    }

    pub fn call(kind: InvokeKind, class: impl Into<Text>, name: &str, proto: &str) -> Insn {
        Insn::invoke(kind, MethodRef::new(class, name, proto))
    }

    /// What `ldc` of the constant does.
    pub fn constant(constant: &Constant) -> Insn {
        let value = match constant {
            Constant::Plain(value) => value,
            Constant::Dynamic(dynamic) => return Insn::DynamicConstant(dynamic.clone()),
        };
        match *value {
            Value::Int(value) => Insn::int(value),
            Value::Float(bits) => Insn::int(bits as i32),
            Value::Long(value) => Insn::Const(Kind::Wide, value),
            Value::Double(bits) => Insn::Const(Kind::Wide, bits as i64),
            Value::String(ref text) => Insn::string(text.clone()),
            Value::Type(ref descriptor) => Insn::typed(Op::ConstClass, descriptor.clone()),
            Value::MethodType(ref proto) => Insn::Op(Op::ConstMethodType, Operand::Proto(proto.clone())),
            Value::MethodHandle(ref handle) => {
                Insn::Op(Op::ConstMethodHandle, Operand::MethodHandle(Arc::new(handle.clone())))
            }
            _ => unreachable!("the constant pool holds no other kind of value"),
        }
    }

    pub fn variable(&self) -> Option<Variable> {
        match *self {
            Insn::Load(variable) | Insn::Store(variable) | Insn::Increment(variable, _) => Some(variable),
            _ => None,
        }
    }

    pub fn is_line(&self) -> bool {
        matches!(self, Insn::Line(_))
    }
}

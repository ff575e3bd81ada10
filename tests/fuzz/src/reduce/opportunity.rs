//! What finders look at, and what they find.

use std::ops::Range;

use dalvik_dex::code::{self, Kind, Op, Register};
use dalvik_dex::flow::{LiveRegisters, TypeFlow};
use dalvik_dex::model::{Class, Code, Item, Method, Operand, SymbolicInstruction};
use dalvik_dex::{DexError, DexFile};

/// A change that may make a program smaller. Others may have been applied since it was found.
pub struct Opportunity(Box<Change>);

type Change = dyn Fn(&mut Vec<Class>);

impl Opportunity {
    /// `change` must do nothing if it no longer applies.
    pub fn new(change: impl Fn(&mut Vec<Class>) + 'static) -> Opportunity {
        Opportunity(Box::new(change))
    }

    pub fn apply_if_possible(&self, classes: &mut Vec<Class>) {
        self.0(classes);
    }
}

/// A file, and its classes in the same order.
pub struct Program {
    dex: DexFile,
    pub classes: Vec<Class>,
}

impl Program {
    pub fn read(file: &[u8]) -> Result<Program, DexError> {
        let dex = DexFile::open(file.to_vec(), "the reduced file")?;
        Ok(Program { classes: dex.to_model()?, dex })
    }

    /// Each method whose code can be analysed.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        let methods = self.dex.class_defs().flatten().flat_map(|class| {
            let methods: Vec<_> =
                self.dex.class_data(&class).unwrap_or_default().methods().copied().collect();
            methods
                .into_iter()
                .enumerate()
                .map(move |(method, encoded)| ((class.index as usize, method), encoded))
        });
        methods.filter_map(|(position, encoded)| {
            let method = &self.classes[position.0].methods[position.1];
            Some(Body {
                position,
                method,
                code: method.code.as_ref()?,
                flow: TypeFlow::of(&self.dex, &encoded).ok()?,
            })
        })
    }

    /// The opportunities that `find` sees at each instruction, the last of a method first.
    pub fn at_each_site(&self, find: impl Fn(&Body, &Site) -> Vec<Opportunity>) -> Vec<Opportunity> {
        let in_body =
            |body: Body| Vec::from_iter(body.sites().iter().rev().flat_map(|site| find(&body, site)));
        self.bodies().flat_map(in_body).collect()
    }
}

/// A method with code.
pub struct Body<'a> {
    /// The indices of its class, and of itself in that class.
    pub position: (usize, usize),
    pub method: &'a Method,
    pub code: &'a Code,
    pub flow: TypeFlow,
}

/// An instruction, with the `move-result` that follows it if one does.
pub struct Site<'a> {
    pub items: Range<usize>,
    pub instruction: &'a SymbolicInstruction,
    pub decoded: &'a code::Instruction,
    /// Where its value goes.
    pub result: Option<(Register, Kind)>,
    pub live_after: LiveRegisters<'a>,
}

impl Body<'_> {
    pub fn sites(&self) -> Vec<Site<'_>> {
        let instructions = self.code.items.iter().enumerate().filter_map(|(at, item)| match item {
            Item::Instruction(instruction) => Some((at, instruction)),
            _ => None,
        });
        let mut sites: Vec<Site> = Vec::new();
        for ((at, instruction), decoded) in instructions.zip(self.flow.instructions()) {
            let result = decoded.op.destination().and_then(|written| Some((decoded.a, written.kind()?)));
            let site = Site {
                items: at..at + 1,
                instruction,
                decoded,
                result,
                live_after: self.flow.before(decoded.next_pc()),
            };
            match sites.last_mut() {
                Some(call) if matches!(decoded.op, Op::MoveResult(_)) => {
                    (call.items.end, call.result, call.live_after) = (at + 1, result, site.live_after);
                }
                _ => sites.push(site),
            }
        }
        sites
    }

    /// Changes the method, unless it has gone.
    pub fn edit(&self, change: impl Fn(&mut Method) + 'static) -> Opportunity {
        let ((class, method), name) = (self.position, self.method.name.clone());
        Opportunity::new(move |classes| {
            let method = classes.get_mut(class).and_then(|class| class.methods.get_mut(method));
            method.filter(|method| method.name == name).into_iter().for_each(&change);
        })
    }

    pub fn edit_code(&self, change: impl Fn(&mut Code) + 'static) -> Opportunity {
        self.edit(move |method| method.code.iter_mut().for_each(&change))
    }

    /// Puts `new` in the place of the instructions among `items`, unless those have changed. Labels stay.
    pub fn replace(&self, items: Range<usize>, new: Vec<SymbolicInstruction>) -> Opportunity {
        let old = self.code.items[items.clone()].to_vec();
        self.edit_code(move |code| {
            if code.items.get(items.clone()) == Some(&old) {
                let labels = old.iter().filter(|item| matches!(item, Item::Label(_))).cloned();
                code.items.splice(items.clone(), new.iter().cloned().map(Item::Instruction).chain(labels));
            }
        })
    }

    pub fn remove(&self, items: Range<usize>) -> Opportunity {
        self.replace(items, Vec::new())
    }
}

pub fn constant((register, kind): (Register, Kind), literal: i64) -> SymbolicInstruction {
    SymbolicInstruction::new(
        if kind == Kind::Wide { Op::ConstWide } else { Op::Const },
        &[register],
        Operand::Literal(literal),
    )
}

/// Returns zero, null or nothing, by way of register 0.
pub fn return_zero(kind: Option<Kind>) -> Vec<SymbolicInstruction> {
    match kind {
        Some(kind) => {
            vec![constant((0, kind), 0), SymbolicInstruction::new(Op::Return(kind), &[0], Operand::None)]
        }
        None => vec![SymbolicInstruction::new(Op::ReturnVoid, &[], Operand::None)],
    }
}

pub fn instructions_mut(items: &mut [Item]) -> impl Iterator<Item = &mut SymbolicInstruction> {
    items.iter_mut().filter_map(|item| match item {
        Item::Instruction(instruction) => Some(instruction),
        _ => None,
    })
}

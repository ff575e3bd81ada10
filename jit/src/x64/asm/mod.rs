//! An assembler whose operands are chosen at run time, and whose jumps are as short as they can be.
//!
//! `dynasm!` fixes the form of an address when the compiler is built, and pads a register that is chosen
//! later with a prefix. So the operand bytes are made here, and `dynasm!` writes what has a fixed form.
//! Code goes into a draft, with gaps for jumps and padding; [`Assembler::link`] sizes and fills them.

mod encoding;
mod integer;
mod link;
mod operands;
mod sse;

use dynasmrt::SimpleAssembler;
use rustc_hash::FxHashMap;

pub use integer::{Alu, Shift, Single};
pub use operands::*;
pub use sse::SseOp;

use super::Features;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

/// A point of the draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    offset: u32,
    gaps_before: u32,
}

#[derive(Clone, Copy, Debug)]
enum Gap {
    Jump {
        condition: Option<Cc>,
        target: Label,
    },
    /// Padding before a loop that ends at this label.
    LoopPadding {
        end: Label,
    },
    DataPadding,
}

/// Four bytes that are to hold a distance to `target`.
#[derive(Clone, Copy, Debug)]
struct Reference {
    field: Mark,
    origin: Mark,
    target: Label,
}

/// How much the assembler had written at some time.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    mark: Mark,
    labels: usize,
    references: usize,
}

pub struct Assembler {
    pub draft: SimpleAssembler,
    pub features: Features,
    /// Each with its offset in the draft.
    gaps: Vec<(u32, Gap)>,
    labels: Vec<Option<Mark>>,
    references: Vec<Reference>,
    literals: FxHashMap<u64, Label>,
}

impl Assembler {
    /// `size` is about how many instructions there will be.
    pub fn new(features: Features, size: usize) -> Self {
        Self {
            draft: SimpleAssembler { ops: Vec::with_capacity(16 * size) },
            features,
            gaps: Vec::with_capacity(size),
            labels: Vec::with_capacity(2 * size),
            references: Vec::with_capacity(size / 2),
            literals: FxHashMap::default(),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { offset: self.draft.ops.len() as u32, gaps_before: self.gaps.len() as u32 }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() as u32 - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = Some(self.mark());
    }

    /// A new label, bound here.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    pub fn jump(&mut self, target: Label) {
        self.leave_gap(Gap::Jump { condition: None, target });
    }

    pub fn jump_if(&mut self, condition: Cc, target: Label) {
        self.leave_gap(Gap::Jump { condition: Some(condition), target });
    }

    pub fn call(&mut self, target: Label) {
        self.byte(0xe8);
        self.distance_to(target);
    }

    /// Pads here if the loop from here to `end` then spans fewer cache lines.
    pub fn align_loop(&mut self, end: Label) {
        self.leave_gap(Gap::LoopPadding { end });
    }

    /// Pads to a multiple of 16, where nothing is executed.
    pub fn align_data(&mut self) {
        self.leave_gap(Gap::DataPadding);
    }

    /// For each target, four bytes with its distance from the start of the table.
    pub fn jump_table(&mut self, targets: &[Label]) {
        let origin = self.mark();
        for &target in targets {
            self.references.push(Reference { field: self.mark(), origin, target });
            self.bytes(&[0; 4]);
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { mark: self.mark(), labels: self.labels.len(), references: self.references.len() }
    }

    /// What has been written since `start`, if it means the same wherever it is and nothing points into it.
    pub fn movable_since(&self, start: Progress) -> Option<&[u8]> {
        let counts = |at: Progress| (at.mark.gaps_before, at.labels, at.references);
        (counts(start) == counts(self.progress())).then(|| &self.draft.ops[start.mark.offset as usize..])
    }

    /// Takes back the movable code since `start`, and makes `label` stand for its twin at `twin`.
    pub fn retract(&mut self, start: Progress, label: Label, twin: Label) {
        self.draft.ops.truncate(start.mark.offset as usize);
        self.labels[label.0 as usize] = self.labels[twin.0 as usize];
    }

    fn leave_gap(&mut self, gap: Gap) {
        self.gaps.push((self.mark().offset, gap));
    }

    /// The distance from the end of this instruction.
    fn distance_to(&mut self, target: Label) {
        let field = self.mark();
        self.bytes(&[0; 4]);
        self.references.push(Reference { field, origin: self.mark(), target });
    }

    fn literal(&mut self, bits: u64) -> Label {
        self.literals.get(&bits).copied().unwrap_or_else(|| {
            let label = self.label();
            self.literals.insert(bits, label);
            label
        })
    }

    fn byte(&mut self, byte: u8) {
        self.draft.ops.push(byte);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.draft.ops.extend_from_slice(bytes);
    }
}

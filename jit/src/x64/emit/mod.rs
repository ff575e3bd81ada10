//! Writes the lowered blocks, now that their operands have locations.

mod frame;
mod layout;
mod moves;
mod operands;
mod sites;
mod source_map;

use dalvik_abi::code::{MachineCode, ObjectId};
use dalvik_abi::source_map::Stretch;
use rustc_hash::FxHashMap;

use self::layout::Layout;
use self::sites::Sites;
use super::asm::{Assembler, Cc, Label, Mark, Progress};
use super::listing::{self, Note};
use super::lower::{Lowered, fits_one_table};
use super::{Features, Generated, Wanted};
use crate::ir::{Graph, Op};
use crate::regalloc::{Allocation, BlockId, Coalesced, InstructionId, Loops};

type ColdPath = Box<dyn FnOnce(&mut Emitter)>;

pub struct Emitter<'a> {
    pub asm: Assembler,
    graph: &'a Graph,
    lowered: &'a Lowered,
    allocation: &'a Allocation,
    frame_size: u32,
    /// By block; an empty one has the label of where it leads.
    labels: Vec<Label>,
    block: BlockId,
    instruction: InstructionId,
    /// The block that comes next, while a terminator is being written.
    next: Option<Label>,
    cold: Vec<(BlockId, InstructionId, Label, ColdPath)>,
    tables: Vec<(Label, Vec<Label>)>,
    /// The blocks that others may be merged with, by their code and where they go next.
    tails: FxHashMap<(Vec<u8>, Option<Label>), Label>,
    sites: Sites,
    /// Each with the end of its immediate.
    embedded_objects: Vec<(Label, ObjectId)>,
    stretches: Vec<(Mark, Stretch)>,
    notes: Option<Vec<(Mark, Note)>>,
    fired: Option<Vec<&'static str>>,
}

impl<'a> Emitter<'a> {
    pub fn new(
        graph: &'a Graph,
        lowered: &'a Lowered,
        allocation: &'a Allocation,
        features: Features,
        wanted: Wanted,
    ) -> Self {
        Self {
            asm: Assembler::new(features, lowered.writers.len()),
            graph,
            lowered,
            allocation,
            frame_size: frame::size(lowered, allocation),
            labels: Vec::new(),
            block: BlockId(0),
            instruction: InstructionId(0),
            next: None,
            cold: Vec::new(),
            tables: Vec::new(),
            tails: FxHashMap::default(),
            sites: Sites::new(graph),
            embedded_objects: Vec::new(),
            stretches: Vec::new(),
            notes: wanted.listing.then(Vec::new),
            fired: wanted.counts.then(Vec::new),
        }
    }

    pub fn run(mut self, loops: &Loops) -> Generated {
        let function = &self.lowered.function;
        let layout = Layout::new(function, loops, |block| self.is_empty(block));
        let own_labels: Vec<Label> = function.block_ids().map(|_| self.asm.label()).collect();
        self.labels = layout.destinations.iter().map(|block| own_labels[block.index()]).collect();

        if self.fired.is_some() {
            self.count_allocation_and_layout(&layout);
        }

        self.prologue();
        let mut loop_end = None;
        for (position, &block) in layout.order.iter().enumerate() {
            if let Some(last) = layout.loop_ends[position] {
                let end = self.asm.label();
                self.asm.align_loop(end);
                loop_end = Some((last, end));
            }
            let next = layout.order.get(position + 1).map(|next| self.labels[next.index()]);
            let copied = layout.worth_copying_after(block, function).filter(|&tail| self.is_small(tail));
            self.asm.bind(self.labels[block.index()]);
            if let Some(tail) = copied {
                self.count("copied-block", 1);
                self.write_block(block, None);
                self.write_block(tail, next).into_iter().for_each(|target| self.jump(target));
            } else {
                self.write_or_merge(
                    block,
                    next,
                    !layout.may_fall_into(position, function) && loop_end.is_none(),
                );
            }
            if let Some((_, end)) = loop_end.take_if(|(last, _)| *last == position) {
                self.asm.bind(end);
            }
        }
        self.write_cold_paths();
        self.write_data();
        self.finish()
    }

    /// How many instructions and moves the block has.
    fn weight(&self, id: BlockId) -> impl Iterator<Item = usize> {
        let block = self.lowered.function.block(id);
        let steps = block.instructions().map(|step| {
            usize::from(self.lowered.writers[step.index()].is_some())
                + self.allocation.moves_before(step).len()
        });
        steps.chain([self.moves_on_entry(id).len(), self.moves_on_exit(id).len()])
    }

    /// Whether the block does nothing but go to another.
    fn is_empty(&self, id: BlockId) -> bool {
        id != BlockId(0)
            && self.lowered.function.block(id).outgoing().len() == 1
            && self.weight(id).all(|count| count == 0)
    }

    fn is_small(&self, id: BlockId) -> bool {
        const MOST_COPIED: usize = 8;
        let last = self.graph.op(self.graph.terminator(self.lowered.blocks[id.index()]));
        let is_search =
            matches!(last, Op::Switch(switch) if !fits_one_table(&self.graph.switch(switch).cases));
        !is_search && self.weight(id).try_fold(MOST_COPIED, usize::checked_sub).is_some()
    }

    /// Returns where it goes on to, unless its last instruction has seen to that.
    fn write_block(&mut self, id: BlockId, next: Option<Label>) -> Option<Label> {
        let block = self.lowered.function.block(id);
        (self.block, self.instruction) = (id, block.instructions().next().unwrap_or(block.last()));
        self.map_instruction(true);
        self.note(Note::Block(self.lowered.blocks[id.index()]));
        self.write_moves(self.moves_on_entry(id));
        for instruction in block.instructions() {
            self.instruction = instruction;
            self.next = next.filter(|_| instruction == block.last());
            self.map_instruction(false);
            self.write_moves(self.allocation.moves_before(instruction));
            if let Some(write) = &self.lowered.writers[instruction.index()] {
                self.note(Note::Instruction(self.lowered.origins[instruction.index()]));
                write(self);
            }
        }
        self.write_moves(self.moves_on_exit(id));
        layout::sole_way_out(&self.lowered.function, id).map(|_| self.successor(0))
    }

    fn write_or_merge(&mut self, id: BlockId, next: Option<Label>, may_merge: bool) {
        let (start, note_count) = (self.asm.progress(), self.notes.as_ref().map_or(0, Vec::len));
        let stretch_count = self.stretches.len();
        let target = self.write_block(id, next);
        let has_one_end = self.lowered.function.block(id).outgoing().len() < 2;
        if has_one_end
            && self.merge_with_twin(start, target, may_merge && (target.is_none() || target != next))
        {
            self.notes.iter_mut().for_each(|notes| notes.truncate(note_count));
            self.stretches.truncate(stretch_count);
        } else if let Some(target) = target {
            self.jump(target);
        }
    }

    /// Takes back the block just written if an earlier one has the same code and goes to the same place.
    fn merge_with_twin(&mut self, start: Progress, target: Option<Label>, may_merge: bool) -> bool {
        const LONGEST: usize = 48;
        let Some(code) = self.asm.movable_since(start).filter(|code| code.len() <= LONGEST) else {
            return false;
        };
        let label = self.labels[self.block.index()];
        let twin = *self.tails.entry((code.to_vec(), target)).or_insert(label);
        let merges = may_merge && twin != label;
        if merges {
            self.count("merged-twin-block", 1);
            self.asm.retract(start, label, twin);
        }
        merges
    }

    fn write_cold_paths(&mut self) {
        self.next = None;
        while !self.cold.is_empty() {
            for (block, instruction, label, write) in std::mem::take(&mut self.cold) {
                (self.block, self.instruction) = (block, instruction);
                self.asm.bind(label);
                self.map_instruction(true);
                self.note(Note::ColdPath(self.lowered.origins[instruction.index()]));
                write(self);
            }
        }
        self.write_stubs();
    }

    fn write_data(&mut self) {
        self.note(Note::Data);
        for (label, targets) in std::mem::take(&mut self.tables) {
            self.asm.align_data();
            self.asm.bind(label);
            self.asm.jump_table(&targets);
        }
        self.asm.write_literals();
    }

    fn finish(self) -> Generated {
        let (bytes, offsets) = self.asm.link();
        let (sites, frames) = self.sites.finish(|label| offsets.of(label));
        let embedded_objects =
            self.embedded_objects.iter().map(|&(end, object)| (offsets.of(end) - 4, object)).collect();

        let frame_size = self.frame_size.max(8);
        let source_map = source_map::finish(self.graph, &self.stretches, |mark| offsets.of_mark(mark));
        let code = MachineCode { bytes, frame_size, sites, embedded_objects, frames, source_map };
        let listing = self.notes.map_or_else(String::new, |notes| {
            let notes: Vec<_> = notes.into_iter().map(|(mark, note)| (offsets.of_mark(mark), note)).collect();
            listing::print(self.graph, &code, &notes)
        });
        Generated { code, listing, fired: self.fired.unwrap_or_default() }
    }

    fn count(&mut self, improvement: &'static str, times: usize) {
        self.fired.iter_mut().for_each(|fired| fired.extend(std::iter::repeat_n(improvement, times)));
    }

    fn count_allocation_and_layout(&mut self, layout: &Layout) {
        let coalesced = Coalesced::count(&self.lowered.function, self.allocation);
        self.count("coalesced-phi", coalesced.phis);
        self.count("coalesced-parameter", coalesced.parameters);
        self.count("coalesced-argument", coalesced.arguments);
        self.count("skipped-empty-block", layout.destinations.len() - layout.order.len());
        self.count("reordered-block", layout.order.windows(2).filter(|pair| pair[0] > pair[1]).count());
    }

    fn note(&mut self, note: Note) {
        if let Some(notes) = &mut self.notes {
            notes.push((self.asm.mark(), note));
        }
    }

    /// The label of a successor of the present block.
    pub fn successor(&self, position: usize) -> Label {
        let function = &self.lowered.function;
        let edge = function.block(self.block).outgoing().nth(position).expect("there is such a successor");
        self.labels[function.edge(edge).target.index()]
    }

    /// Whether the present instruction falls through to `target`.
    pub fn falls_to(&self, target: Label) -> bool {
        self.next == Some(target)
    }

    /// Ends the present block.
    pub fn jump(&mut self, target: Label) {
        if !self.falls_to(target) {
            self.asm.jump(target);
        }
    }

    /// Code for the present instruction that goes after all the blocks, and must not fall off its end.
    pub fn cold(&mut self, write: impl FnOnce(&mut Emitter) + 'static) -> Label {
        let label = self.asm.label();
        self.cold.push((self.block, self.instruction, label, Box::new(write)));
        label
    }

    /// Like [`Self::cold`], but it goes on at `resume`.
    pub fn detour(&mut self, resume: Label, write: impl FnOnce(&mut Emitter) + 'static) -> Label {
        self.cold(move |e| {
            write(e);
            e.asm.jump(resume);
        })
    }

    /// Makes a detour from here, and back to here, if the flags say so.
    pub fn detour_if(&mut self, condition: Cc, write: impl FnOnce(&mut Emitter) + 'static) {
        let resume = self.asm.label();
        let detour = self.detour(resume, write);
        self.asm.jump_if(condition, detour);
        self.asm.bind(resume);
    }

    pub fn jump_table(&mut self, targets: Vec<Label>) -> Label {
        if let Some((label, _)) = self.tables.last().filter(|last| last.1 == targets) {
            return *label;
        }
        let label = self.asm.label();
        self.tables.push((label, targets));
        label
    }
}

//! Shrinks a DEX file while a test says that it still fails.
//!
//! Each kind of step is a [`Finder`] of [`Opportunity`]s. The driver applies a finder's opportunities in
//! batches of shrinking size, and keeps a batch if the file is smaller, as valid as before, and still fails.
//! It goes round the finders until none of them gains anything.

mod control;
mod inlining;
mod instructions;
mod members;
mod operands;
mod opportunity;
mod registers;
mod signatures;

use dalvik_dex::code::Op;
use dalvik_dex::model::{Class, Code, Operand};
use dalvik_dex::write::{WriteError, write_file};
use dalvik_dex::{DexError, DexFile};
use opportunity::{Opportunity, Program};
use rustc_hash::FxHashSet;

use crate::validity;

/// One kind of step. It lists opportunities from the end of a method to its start, so that applying one
/// does not move the instructions of those that follow.
struct Finder {
    name: &'static str,
    find: fn(&Program) -> Vec<Opportunity>,
}

const FINDERS: &[Finder] = &[
    instructions::UNUSED_RESULTS,
    control::UNREACHABLE_BLOCKS,
    members::BODIES,
    signatures::EARLY_RETURNS,
    control::BRANCHES,
    instructions::BLOCKS,
    control::HANDLERS,
    members::METHODS,
    members::FIELDS,
    members::CLASSES,
    instructions::EFFECTS,
    instructions::UNUSED_RESULTS,
    operands::CONSTANTS,
    operands::SHORTCUTS,
    registers::COPIES,
    registers::GAPS,
    signatures::PARAMETERS,
    inlining::INLINING,
    members::ANCESTORS,
    members::METADATA,
];

#[derive(Debug, thiserror::Error)]
pub enum ReduceError {
    #[error(transparent)]
    Read(#[from] DexError),
    #[error("the file cannot be written back: {0}")]
    Write(#[from] WriteError),
    #[error("the file does not show the failure once it has been read and written back")]
    DoesNotFail,
}

/// Gives the smallest file that was found for which `fails` is true. `progress` hears of each gain, with the
/// finder's name and the number of instructions that are left.
pub fn reduce(
    dex: &DexFile,
    mut fails: impl FnMut(&[u8]) -> bool,
    mut progress: impl FnMut(&str, usize),
) -> Result<Vec<u8>, ReduceError> {
    let file = write_file(&dex.to_model()?)?;
    if !fails(&file) {
        return Err(ReduceError::DoesNotFail);
    }
    let allowed_faults = validity::faults(dex)?.len();
    let mut reducer = Reducer { file, allowed_faults, fails: &mut fails, rejected: FxHashSet::default() };
    loop {
        let mut has_gained = false;
        for finder in FINDERS {
            while reducer.apply_in_batches(finder)? {
                has_gained = true;
                progress(finder.name, instruction_count(&Program::read(&reducer.file)?.classes));
            }
        }
        if !has_gained {
            return Ok(reducer.file);
        }
    }
}

struct Reducer<'a> {
    /// The smallest so far.
    file: Vec<u8>,
    /// A file that the verifier had objections to may keep as many.
    allowed_faults: usize,
    fails: &'a mut dyn FnMut(&[u8]) -> bool,
    /// The SHA-1 signatures of the files that have been tried in vain.
    rejected: FxHashSet<Vec<u8>>,
}

impl Reducer<'_> {
    /// Whether anything was gained.
    fn apply_in_batches(&mut self, finder: &Finder) -> Result<bool, DexError> {
        let (mut has_gained, mut batch_size) = (false, usize::MAX);
        while batch_size > 0 {
            let program = Program::read(&self.file)?;
            let opportunities = (finder.find)(&program);
            let mut classes = program.classes;
            batch_size = batch_size.min(opportunities.len()).max(1);
            for batch in opportunities.chunks(batch_size) {
                let mut candidate = classes.clone();
                batch.iter().for_each(|opportunity| opportunity.apply_if_possible(&mut candidate));
                if size(&candidate) < size(&classes) && self.accept(&candidate) {
                    (classes, has_gained) = (candidate, true);
                }
            }
            batch_size = if batch_size > 1 { batch_size.div_ceil(4) } else { 0 };
        }
        Ok(has_gained)
    }

    fn accept(&mut self, candidate: &[Class]) -> bool {
        let Ok(file) = write_file(candidate) else { return false };
        let is_valid = || {
            let faults = DexFile::open(file.clone(), "candidate").and_then(|dex| validity::faults(&dex));
            faults.is_ok_and(|faults| faults.len() <= self.allowed_faults)
        };
        let is_accepted = self.rejected.insert(file[12..32].to_vec()) && is_valid() && (self.fails)(&file);
        if is_accepted {
            self.file = file;
        }
        is_accepted
    }
}

fn codes(classes: &[Class]) -> impl Iterator<Item = &Code> {
    classes.iter().flat_map(|class| &class.methods).flat_map(|method| &method.code)
}

/// The instructions of all the methods.
pub fn instruction_count(classes: &[Class]) -> usize {
    codes(classes).map(|code| code.instructions().count()).sum()
}

/// What every step must lessen, so that reduction ends: first the work that is done, then the instructions,
/// then everything else.
fn size(classes: &[Class]) -> [usize; 3] {
    let is_work = |op| {
        !matches!(op, Op::Const | Op::ConstWide | Op::Move(_) | Op::Goto | Op::Return(_) | Op::ReturnVoid)
    };
    let mut work = 0;
    let mut clutter: usize = classes.iter().map(members::clutter).sum();
    for code in codes(classes) {
        clutter +=
            usize::from(code.registers) + code.tries.iter().map(|range| range.handlers.len()).sum::<usize>();
        for instruction in code.instructions() {
            work += usize::from(is_work(instruction.op));
            clutter += instruction.registers.len() + instruction.operand.targets().count();
            clutter += usize::from(matches!(instruction.operand, Operand::Literal(literal) if literal != 0));
            clutter += members::depth_of_named_class(classes, &instruction.operand);
        }
    }
    [work, instruction_count(classes), clutter]
}

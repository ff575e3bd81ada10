//! Reads the classes that a profile has seen at an instruction.

use dalvik_abi::ClassWord;
use dalvik_abi::profile::receivers;
use smallvec::SmallVec;

use crate::Program;
use crate::ir::Position;

#[derive(Clone, Debug, Default)]
pub struct Receivers {
    /// With their counts, the commonest first.
    pub classes: SmallVec<[(ClassWord, f32); 2]>,
    /// The count of the classes for which there was no row.
    pub others: f32,
}

impl Receivers {
    pub fn read(program: &dyn Program, instruction: Position) -> Self {
        let Some(cell) = program.profile_cell(instruction) else { return Self::default() };
        let rows = (0..receivers::ROWS).map(|row| cell + row * receivers::ROW_SIZE).filter_map(|row| {
            let class = program.read_receiver(row + receivers::CLASS)?;
            Some((class, program.read_counter(row + receivers::COUNT).max(1) as f32))
        });
        let mut classes: SmallVec<[_; 2]> = rows.collect();
        classes.sort_by(|first, second| second.1.total_cmp(&first.1));
        classes.dedup_by_key(|row| row.0);
        Self { classes, others: program.read_counter(cell + receivers::OTHERS) as f32 }
    }

    pub fn total(&self) -> f32 {
        self.classes.iter().map(|&(_, count)| count).sum::<f32>() + self.others
    }

    /// The class, if just one has been seen.
    pub fn only(&self) -> Option<ClassWord> {
        matches!(self.classes[..], [_] if self.others == 0.0).then(|| self.classes[0].0)
    }
}

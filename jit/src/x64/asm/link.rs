//! Turns a draft into code: sizes the jumps and the padding, and fills in every distance.

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, VecAssembler};

use super::{Assembler, Cc, Gap, Label, Mark};

const CACHE_LINE: u32 = 64;
const SHORT_JUMP: u32 = 2;
/// A jump that grows can make others grow. After this many rounds they are all made long.
const MOST_ROUNDS: usize = 12;

/// Where the marks and labels of a draft have ended up.
pub struct Offsets {
    /// For each number of gaps, the bytes in that many.
    growth: Vec<u32>,
    labels: Vec<Option<Mark>>,
}

impl Offsets {
    pub fn of_mark(&self, mark: Mark) -> u32 {
        mark.offset + self.growth[mark.gaps_before as usize]
    }

    pub fn of(&self, label: Label) -> u32 {
        self.of_mark(self.mark(label))
    }

    fn mark(&self, label: Label) -> Mark {
        self.labels[label.0 as usize].expect("every label that is used is bound")
    }

    /// The offsets of the start and the end of a gap.
    fn around(&self, index: usize, offset: u32) -> (u32, u32) {
        (offset + self.growth[index], offset + self.growth[index + 1])
    }
}

impl Assembler {
    /// Adds the literals that the code has used.
    pub fn write_literals(&mut self) {
        let mut literals: Vec<(u64, Label)> = self.literals.drain().collect();
        literals.sort_unstable_by_key(|literal| literal.1.0);
        for (bits, label) in literals {
            self.align_data();
            self.bind(label);
            self.bytes([bits.to_le_bytes(); 2].as_flattened());
        }
    }

    pub fn link(mut self) -> (Vec<u8>, Offsets) {
        let offsets = self.size_gaps();
        for reference in &self.references {
            let distance = offsets.of(reference.target).wrapping_sub(offsets.of_mark(reference.origin));
            self.draft.ops[reference.field.offset as usize..][..4].copy_from_slice(&distance.to_le_bytes());
        }
        let mut code = VecAssembler::<X64Relocation>::new(0);
        code.reserve_ops(self.draft.ops.len() + offsets.growth[self.gaps.len()] as usize);
        let mut copied = 0;
        for (index, &(offset, gap)) in self.gaps.iter().enumerate() {
            code.extend(&self.draft.ops[copied..offset as usize]);
            copied = offset as usize;
            let (start, end) = offsets.around(index, offset);
            match gap {
                Gap::Jump { condition, target } => {
                    let distance = offsets.of(target).wrapping_sub(end) as i32;
                    write_jump(&mut code, condition, distance, end - start == SHORT_JUMP);
                }
                Gap::LoopPadding { .. } => write_nops(&mut code, end - start),
                Gap::DataPadding => (start..end).for_each(|_| code.push(0xcc)),
            }
        }
        code.extend(&self.draft.ops[copied..]);
        (code.finalize().expect("every distance has been filled in"), offsets)
    }

    /// Starts with every jump short, and lengthens those that do not reach until all do.
    fn size_gaps(&mut self) -> Offsets {
        let labels = std::mem::take(&mut self.labels);
        let mut offsets = Offsets { growth: vec![0; self.gaps.len() + 1], labels };
        let initial = |&(_, gap): &(u32, Gap)| if matches!(gap, Gap::Jump { .. }) { SHORT_JUMP } else { 0 };
        let mut jump_sizes: Vec<u32> = self.gaps.iter().map(initial).collect();
        for round in 0.. {
            self.place_gaps(&jump_sizes, &mut offsets);
            let mut has_grown = false;
            for (index, &(offset, gap)) in self.gaps.iter().enumerate() {
                let (Gap::Jump { condition, target }, SHORT_JUMP) = (gap, jump_sizes[index]) else {
                    continue;
                };
                let distance = offsets.of(target).wrapping_sub(offsets.around(index, offset).1) as i32;
                if i8::try_from(distance).is_err() || round == MOST_ROUNDS {
                    jump_sizes[index] = if condition.is_some() { 6 } else { 5 };
                    has_grown = true;
                }
            }
            if !has_grown {
                break;
            }
        }
        offsets
    }

    fn place_gaps(&self, jump_sizes: &[u32], offsets: &mut Offsets) {
        for (index, &(offset, gap)) in self.gaps.iter().enumerate() {
            let start = offset + offsets.growth[index];
            let size = match gap {
                Gap::Jump { .. } => jump_sizes[index],
                Gap::DataPadding => start.next_multiple_of(16) - start,
                Gap::LoopPadding { end } => {
                    let end = offsets.mark(end);
                    let jumps: u32 = jump_sizes[index..end.gaps_before as usize].iter().sum();
                    loop_padding(start, end.offset - offset + jumps)
                }
            };
            offsets.growth[index + 1] = offsets.growth[index] + size;
        }
    }
}

/// The least padding, to a multiple of 16, with which `size` bytes span as few cache lines as they can.
fn loop_padding(start: u32, size: u32) -> u32 {
    let lines_from = |start: u32| (start % CACHE_LINE + size).div_ceil(CACHE_LINE);
    let mut starts = [1, 16, 32, CACHE_LINE].into_iter().map(|alignment| start.next_multiple_of(alignment));
    let is_small = size <= 4 * CACHE_LINE;
    starts.find(|&aligned| is_small && lines_from(aligned) == lines_from(0)).unwrap_or(start) - start
}

fn write_jump(code: &mut impl DynasmApi, condition: Option<Cc>, distance: i32, is_short: bool) {
    match (condition, is_short) {
        (None, true) => code.extend([0xeb, distance as u8]),
        (Some(condition), true) => code.extend([0x70 | condition.0, distance as u8]),
        (None, false) => code.push(0xe9),
        (Some(condition), false) => code.extend([0x0f, 0x80 | condition.0]),
    }
    if !is_short {
        code.push_i32(distance);
    }
}

fn write_nops(code: &mut impl DynasmApi, mut size: u32) {
    const NOPS: [&[u8]; 10] = [
        &[0x90],
        &[0x66, 0x90],
        &[0x0f, 0x1f, 0x00],
        &[0x0f, 0x1f, 0x40, 0x00],
        &[0x0f, 0x1f, 0x44, 0x00, 0x00],
        &[0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00],
        &[0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00],
        &[0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
        &[0x66, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
        &[0x66, 0x66, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
    ];
    while size > 0 {
        let nop = NOPS[(size as usize).min(NOPS.len()) - 1];
        code.extend(nop);
        size -= nop.len() as u32;
    }
}

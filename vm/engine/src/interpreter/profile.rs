//! Records what a method does, in the layout of [`dalvik_abi::profile`].

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::ClassWord;
use dalvik_abi::code::Failure;
use dalvik_abi::profile::{header, receivers};
use dalvik_core::{Base, Method};
use dalvik_jit::Failures;

/// The two counts that make a method hot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counter {
    Invocations,
    BackEdges,
}

impl Counter {
    /// The offsets of the count and of its limit.
    #[inline(always)]
    const fn offsets(self) -> (u32, u32) {
        match self {
            Self::Invocations => (header::INVOCATIONS, header::INVOCATION_LIMIT),
            Self::BackEdges => (header::BACK_EDGES, header::BACK_EDGE_LIMIT),
        }
    }

    pub fn read(self, base: Base, profile: u32) -> u32 {
        base.word(profile + self.offsets().0).load(Relaxed)
    }

    pub fn is_over_limit(self, base: Base, profile: u32) -> bool {
        self.read(base, profile) > base.word(profile + self.offsets().1).load(Relaxed)
    }

    /// Asks to be told again after `more` further counts.
    pub fn raise_limit(self, base: Base, profile: u32, more: u32) {
        base.word(profile + self.offsets().1).store(self.read(base, profile).saturating_add(more), Relaxed);
    }

    /// Counts one, and says whether that passed the limit.
    #[inline(always)]
    pub fn tick(self, base: Base, profile: u32) -> bool {
        count(base, profile + self.offsets().0) > base.word(profile + self.offsets().1).load(Relaxed)
    }
}

/// Not atomic as a whole: a locked add would cost more than a lost count does.
#[inline(always)]
pub fn count(base: Base, counter: u32) -> u32 {
    let counted = base.word(counter).load(Relaxed).wrapping_add(1);
    base.word(counter).store(counted, Relaxed);
    counted
}

#[inline(always)]
pub fn count_receiver(base: Base, cell: u32, class: ClassWord) {
    for row in (0..receivers::ROWS).map(|row| cell + row * receivers::ROW_SIZE) {
        let seen = base.word(row + receivers::CLASS);
        if seen.load(Relaxed) == 0 {
            seen.store(class.0, Relaxed);
        }
        if seen.load(Relaxed) == class.0 {
            count(base, row + receivers::COUNT);
            return;
        }
    }
    count(base, cell + receivers::OTHERS);
}

/// Frees the rows of the classes that are being unloaded. The world is stopped.
pub fn forget_unloading(base: Base, method: &Method) {
    for &cell in method.decoded.get().iter().flat_map(|code| &code.receiver_cells) {
        let (mut kept, word) = (cell, |offset| base.word(offset));
        for row in (0..receivers::ROWS).map(|row| cell + row * receivers::ROW_SIZE) {
            let class = word(row + receivers::CLASS).swap(0, Relaxed);
            let count = word(row + receivers::COUNT).swap(0, Relaxed);
            // Rows move up, or else a class that stays would claim the free one too.
            if class != 0 && !base.class(ClassWord(class)).group().is_unloading() {
                word(kept + receivers::CLASS).store(class, Relaxed);
                word(kept + receivers::COUNT).store(count, Relaxed);
                kept += receivers::ROW_SIZE;
            }
        }
    }
}

/// The metadata offset of the cell of the instruction at `pc`, if it has one.
pub fn cell(method: &Method, pc: u32) -> Option<u32> {
    let (decoded, bytecode) = (method.decoded.get()?, method.code()?.bytecode);
    let has_cell =
        decoded.profile != 0 && super::decode::cell_size(bytecode, &bytecode.decode(pc).ok()?) != 0;
    Some(decoded.at_pc(pc).filter(|_| has_cell)?.y.load(Relaxed))
}

pub fn record_failure(method: &Method, pc: u32, failure: Failure) {
    let Some(code) = method.decoded.get().filter(|code| code.profile != 0) else { return };
    let all = code.failures.get_or_init(|| code.pcs.iter().map(|_| AtomicU16::new(0)).collect());
    let bit = Failures::default().with(failure).0;
    if let Ok(index) = code.pcs.binary_search(&pc)
        && all[index].load(Relaxed) & bit == 0
    {
        all[index].fetch_or(bit, Relaxed);
    }
}

pub fn failures(method: &Method, pc: u32) -> Failures {
    let read = || {
        let code = method.decoded.get()?;
        Some(code.failures.get()?[code.pcs.binary_search(&pc).ok()?].load(Relaxed))
    };
    Failures(read().unwrap_or(0))
}

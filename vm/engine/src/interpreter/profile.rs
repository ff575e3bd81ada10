//! Records what a method does, in the layout of [`dalvik_abi::profile`].

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32};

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

/// The start of one method's profile.
#[derive(Clone, Copy)]
pub struct Counters<'a>(&'a [AtomicU32; header::SIZE as usize / 4]);

impl<'a> Counters<'a> {
    /// # Safety
    /// `profile` is the metadata offset of a profile, whose method stays loaded for `'a`.
    #[inline(always)]
    pub unsafe fn at(base: Base, profile: u32) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &*base.address().add(profile as usize).cast() })
    }

    /// # Panics
    /// If the method has no profile.
    #[inline]
    pub fn of(method: &'a Method) -> Self {
        let profile = method.decoded().map_or(0, |code| code.profile);
        assert!(profile != 0, "{method} has no profile");
        // SAFETY: decoding allocated it in the method's group.
        unsafe { Self::at(method.class().base(), profile) }
    }
}

impl Counter {
    /// The count and its limit.
    #[inline(always)]
    fn words(self, Counters(words): Counters<'_>) -> [&AtomicU32; 2] {
        let offsets = match self {
            Self::Invocations => [header::INVOCATIONS, header::INVOCATION_LIMIT],
            Self::BackEdges => [header::BACK_EDGES, header::BACK_EDGE_LIMIT],
        };
        [&words[offsets[0] as usize / 4], &words[offsets[1] as usize / 4]]
    }

    pub fn read(self, counters: Counters<'_>) -> u32 {
        self.words(counters)[0].load(Relaxed)
    }

    pub fn is_over_limit(self, counters: Counters<'_>) -> bool {
        self.read(counters) > self.words(counters)[1].load(Relaxed)
    }

    /// Asks to be told again after `more` further counts.
    pub fn raise_limit(self, counters: Counters<'_>, more: u32) {
        self.words(counters)[1].store(self.read(counters).saturating_add(more), Relaxed);
    }

    /// Counts one, and says whether that passed the limit.
    #[inline(always)]
    pub fn tick(self, counters: Counters<'_>) -> bool {
        let [counter, limit] = self.words(counters);
        count(counter) > limit.load(Relaxed)
    }
}

/// Not atomic as a whole: a locked add would cost more than a lost count does.
#[inline(always)]
pub fn count(counter: &AtomicU32) -> u32 {
    let counted = counter.load(Relaxed).wrapping_add(1);
    counter.store(counted, Relaxed);
    counted
}

/// # Safety
/// `cell` is the metadata offset of a cell of receivers, in the profile of a method that is loaded.
#[inline(always)]
pub unsafe fn count_receiver(base: Base, cell: u32, class: ClassWord) {
    // SAFETY: the caller's promise.
    let word = |offset| unsafe { base.word(offset) };
    for row in (0..receivers::ROWS).map(|row| cell + row * receivers::ROW_SIZE) {
        let seen = word(row + receivers::CLASS);
        if seen.load(Relaxed) == 0 {
            seen.store(class.0, Relaxed);
        }
        if seen.load(Relaxed) == class.0 {
            count(word(row + receivers::COUNT));
            return;
        }
    }
    count(word(cell + receivers::OTHERS));
}

/// Frees the rows of the classes that are being unloaded.
///
/// # Safety
/// The world is stopped, and those classes have not been freed yet.
pub unsafe fn forget_unloading(method: &Method) {
    let base = method.class().base();
    // SAFETY: the cells are the method's own, and each row names a class or holds 0.
    let (word, class_of) = unsafe { (|offset| base.word(offset), |word| base.class(ClassWord(word))) };
    for &cell in method.decoded().iter().flat_map(|code| &code.receiver_cells) {
        let mut kept = cell;
        for row in (0..receivers::ROWS).map(|row| cell + row * receivers::ROW_SIZE) {
            let class = word(row + receivers::CLASS).swap(0, Relaxed);
            let count = word(row + receivers::COUNT).swap(0, Relaxed);
            // Rows move up, or else a class that stays would claim the free one too.
            if class != 0 && !class_of(class).group().is_unloading() {
                word(kept + receivers::CLASS).store(class, Relaxed);
                word(kept + receivers::COUNT).store(count, Relaxed);
                kept += receivers::ROW_SIZE;
            }
        }
    }
}

/// All the words of the cells of a method's profile.
pub fn cells(method: &Method) -> &[AtomicU32] {
    let Some(code) = method.decoded().filter(|code| code.profile != 0) else { return &[] };
    // SAFETY: decoding allocated them in the method's group.
    unsafe {
        let first = method.class().base().address().add((code.profile + header::SIZE) as usize);
        std::slice::from_raw_parts(first.cast(), code.cells_size as usize / 4)
    }
}

/// The metadata offset of the cell of the instruction at `pc`, if it has one.
pub fn cell(method: &Method, pc: u32) -> Option<u32> {
    let (decoded, bytecode) = (method.decoded()?, method.code()?.bytecode);
    let has_cell =
        decoded.profile != 0 && super::decode::cell_size(bytecode, &bytecode.decode(pc).ok()?) != 0;
    let instruction = decoded.at_pc(pc).filter(|_| has_cell)?;
    // SAFETY: it is one of the method's.
    Some(unsafe { &*instruction }.y.load(Relaxed))
}

pub fn record_failure(method: &Method, pc: u32, failure: Failure) {
    let Some(code) = method.decoded().filter(|code| code.profile != 0) else { return };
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
        let code = method.decoded()?;
        Some(code.failures.get()?[code.pcs.binary_search(&pc).ok()?].load(Relaxed))
    };
    Failures(read().unwrap_or(0))
}

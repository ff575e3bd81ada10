//! What each machine instruction was made for, so that a profiler can read a frame that is at no site.

use crate::MethodWord;

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// In order of `start`. Each lasts until the next.
    pub stretches: Box<[Stretch]>,
    /// What [`Stretch::source`] and [`Source::caller`] index.
    pub sources: Box<[Source]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub start: u32,
    /// `None` in a trampoline, which the same code has called.
    pub source: Option<u32>,
    /// Bytes from `rsp` to the return address.
    pub frame_size: u32,
    /// Whether control may come here from anywhere but the instruction before.
    pub is_jumped_to: bool,
}

/// A DEX instruction, in the method being compiled or in one that was inlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub method: MethodWord,
    pub pc: u32,
    /// The call that it was inlined at.
    pub caller: Option<u32>,
}

impl SourceMap {
    pub fn stretch_at(&self, offset: u32) -> Option<Stretch> {
        self.stretches[..self.stretches.partition_point(|stretch| stretch.start <= offset)].last().copied()
    }

    /// The methods that are in progress in a stretch, innermost first.
    pub fn sources_of(&self, stretch: Stretch) -> impl Iterator<Item = Source> {
        let source = |index: Option<u32>| index.map(|index| self.sources[index as usize]);
        std::iter::successors(source(stretch.source), move |inner| source(inner.caller))
    }
}

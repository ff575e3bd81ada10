//! Notes what the code is for as it is written, if the graph has kept its sources.

use dalvik_abi::source_map::{SourceMap, Stretch};

use super::Emitter;
use crate::x64::asm::Mark;

/// Where the stack pointer is in the code that follows.
#[derive(Clone, Copy)]
pub(super) enum Stack {
    AtReturnAddress,
    BelowFrame,
}

impl Emitter<'_> {
    /// The code from here on is for the present instruction.
    pub(super) fn map_instruction(&mut self, is_jumped_to: bool) {
        if let Some(&(_, last)) = self.stretches.last() {
            let source = self.graph.source_of(self.lowered.origins[self.instruction.index()]).or(last.source);
            self.begin_stretch(source, Stack::BelowFrame, is_jumped_to);
        }
    }

    /// The code from here on enters or leaves the method.
    pub(super) fn map_to_method(&mut self, stack: Stack) {
        self.begin_stretch(Some(0), stack, false);
    }

    pub(super) fn map_trampolines(&mut self) {
        self.begin_stretch(None, Stack::AtReturnAddress, true);
    }

    fn begin_stretch(&mut self, source: Option<u32>, stack: Stack, is_jumped_to: bool) {
        if self.graph.sources().is_none() {
            return;
        }
        let frame_size = if let Stack::BelowFrame = stack { self.frame_size } else { 0 };
        let goes_on = |(_, last): &(Mark, Stretch)| (last.source, last.frame_size) == (source, frame_size);
        if is_jumped_to || !self.stretches.last().is_some_and(goes_on) {
            self.stretches.push((self.asm.mark(), Stretch { start: 0, source, frame_size, is_jumped_to }));
        }
    }
}

pub(super) fn finish(
    graph: &crate::ir::Graph,
    marked: &[(Mark, Stretch)],
    offset_of: impl Fn(Mark) -> u32,
) -> SourceMap {
    let mut stretches: Vec<_> =
        marked.iter().map(|&(mark, stretch)| Stretch { start: offset_of(mark), ..stretch }).collect();
    stretches.dedup_by(|next, empty| {
        let is_empty = next.start == empty.start;
        if is_empty {
            *empty = Stretch { is_jumped_to: next.is_jumped_to || empty.is_jumped_to, ..*next };
        }
        is_empty
    });
    SourceMap { stretches: stretches.into(), sources: graph.sources().unwrap_or_default().into() }
}

//! The stack trace in an exception: an `int[]` of methods and pcs. If any could be unloaded, that goes first in an
//! `Object[]` with the anchors of their groups. Nothing changes a trace, so exceptions may share one.

use dalvik_abi::Storage;
use dalvik_known::Known;
use dalvik_known::throwable::{BACKTRACE, DEPTH};

use super::JavaFrame;
use crate::object::Space;
use crate::{Class, Handle, Ref, Scope, Throws};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Maker {
    Vm,
    /// The exception's own constructors are on top of the stack, and the trace leaves them out.
    Java,
}

impl<'s> Scope<'s> {
    /// What `Throwable.fillInStackTrace` does: the trace starts at the code that made the exception.
    pub fn fill_in_stack_trace(&mut self, exception: Handle<'_>) -> Throws<()> {
        self.store_trace(exception, Maker::Java)
    }

    /// With no room for the trace, it is empty.
    pub(crate) fn store_trace(&mut self, exception: Handle<'_>, maker: Maker) -> Throws<()> {
        let class = self.class_of(exception);
        let (most_frames, hidden) = (self.most_frames_of_trace(), (maker == Maker::Java).then_some(class));
        let recent = self.recent_trace(hidden).map(|(trace, depth)| (self.root(trace), depth));
        let Some((trace, depth)) =
            recent.map_or_else(|| self.new_trace(hidden, most_frames), |it| Ok(Some(it)))?
        else {
            self.get(exception).set(DEPTH, 0);
            return Ok(());
        };
        if recent.is_none() {
            self.remember_trace(hidden, trace, depth);
        }
        self.get(exception).set(BACKTRACE, Some(self.get(trace)));
        self.get(exception).set(DEPTH, depth);
        Ok(())
    }

    /// A trace and its depth, without the constructors of `hidden`.
    fn new_trace(&mut self, hidden: Option<&Class>, most_frames: usize) -> Throws<Option<(Handle<'s>, i32)>> {
        let is_making = |frame: &JavaFrame<'_>| {
            matches!(frame.method.name(), b"fillInStackTrace" | b"<init>")
                && hidden.is_some_and(|class| class.is_subtype_of(frame.method.class()))
        };
        let frames =
            self.java_frames().skip_while(is_making).filter(|frame| self.shows_frame_of(frame.method));
        let (mut words, mut anchors) = (Vec::with_capacity(64), Vec::new());
        frames.take(most_frames).for_each(|frame| {
            words.extend([frame.method.word.0, frame.pc]);
            anchors.extend(frame.method.class().group().anchor().filter(|anchor| !anchors.contains(anchor)));
        });
        if words.is_empty() {
            return Ok(None);
        }
        let class = self.primitive_array_class(Storage::Int)?;
        let Some(mut trace) = self.allocate_array(class, words.len(), Space::Young) else { return Ok(None) };
        self.get(trace).set_elements(0, &words);
        if !anchors.is_empty() {
            let object = self.known(Known::Object)?;
            let class = self.array_class(object)?;
            let Some(whole) = self.allocate_array(class, 1 + anchors.len(), Space::Young) else {
                return Ok(None);
            };
            let parts =
                [self.get(trace)].into_iter().chain(anchors.iter().map(|&anchor| self.global(anchor)));
            parts.enumerate().for_each(|(index, part)| self.get(whole).set_element(index, Some(part)));
            trace = whole;
        }
        Ok(Some((trace, words.len() as i32 / 2)))
    }

    /// The frames that were recorded in `exception`, innermost first.
    pub fn stack_trace(&self, exception: Handle<'_>) -> Vec<JavaFrame<'s>> {
        let trace: Option<Ref<'_>> = self.get(exception).get(BACKTRACE);
        let trace = trace.and_then(|trace| match trace.class().table().element {
            Storage::Reference => trace.element(0),
            _ => Some(trace),
        });
        let words = trace.map(Ref::to_vec::<u32>).unwrap_or_default();
        let frame = |&[word, pc]: &[u32; 2]| Some(JavaFrame { method: self.method_with_word(word)?, pc });
        words.as_chunks().0.iter().filter_map(frame).collect()
    }
}

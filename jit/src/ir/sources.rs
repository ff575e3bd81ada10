//! The DEX instruction that each value was made for, which is kept only for a profiler.
//!
//! The builder says where it is. What a pass adds has the source of the instruction that it is put beside, or
//! failing that of an input, unless the pass says otherwise.

use dalvik_abi::source_map::Source;

use super::{At, EntityMap, Graph, Position, Value};

/// An index into [`Graph::sources`]; `None` if it is not known.
pub type SourceId = Option<u32>;

#[derive(Clone, Debug)]
pub(super) struct Sources {
    all: Vec<Source>,
    of_values: EntityMap<Value, SourceId>,
    /// That of whatever is added now.
    present: SourceId,
}

impl Graph {
    /// The first source is the start of the method.
    pub fn keep_sources(&mut self) {
        let all = vec![Source { method: self.method, pc: self.loop_entry.unwrap_or(0), caller: None }];
        self.sources = Some(Box::new(Sources { all, of_values: EntityMap::default(), present: None }));
    }

    pub fn sources(&self) -> Option<&[Source]> {
        self.sources.as_ref().map(|sources| &sources.all[..])
    }

    pub fn source_of(&self, value: Value) -> SourceId {
        self.sources.as_ref()?.of_values[value]
    }

    pub fn present_source(&self) -> SourceId {
        self.sources.as_ref()?.present
    }

    /// What is added from now on has this source.
    pub fn attribute_to(&mut self, source: SourceId) {
        if let Some(sources) = &mut self.sources {
            sources.present = source;
        }
    }

    /// The same, for an instruction of a method that is inlined at `caller`, if anywhere.
    pub fn attribute_to_position(&mut self, Position { method, pc }: Position, caller: SourceId) {
        if let Some(sources) = &mut self.sources {
            sources.present = Some(sources.all.len() as u32);
            sources.all.push(Source { method, pc, caller });
        }
    }

    pub fn copy_source(&mut self, original: Value, copy: Value) {
        if let Some(sources) = &mut self.sources {
            sources.of_values[copy] = sources.of_values[original];
        }
    }

    /// An instruction that is only moved keeps its source.
    pub(super) fn note_source(&mut self, value: Value, at: At) {
        let Some(sources) = &self.sources else { return };
        let inherited = || match at {
            At::Before(other) | At::After(other) => sources.of_values[other],
            At::Start(_) | At::End(_) => {
                self.inputs(value).iter().find_map(|&input| sources.of_values[input])
            }
        };
        let source = sources.of_values[value].or(sources.present).or_else(inherited);
        self.sources.iter_mut().for_each(|sources| sources.of_values[value] = source);
    }
}

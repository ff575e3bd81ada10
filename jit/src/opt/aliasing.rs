//! Which accesses may touch the same bytes, and what each loop may write.

use smallvec::SmallVec;

use crate::Program;
use crate::ir::{
    Access, Binary, Cfg, Condition, Entity, Graph, LoopId, Memory, Op, Place, Semantics, Type, Value,
};

/// An `int` as `base + constant`, where the sum may wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    /// An origin; `None` for zero.
    pub base: Option<Value>,
    pub constant: i32,
}

impl Offset {
    const ZERO: Self = Self { base: None, constant: 0 };

    pub fn of(graph: &Graph, value: Value) -> Self {
        /// The simplifier merges added constants, except across checks.
        const MOST_TERMS: usize = 16;
        debug_assert_eq!(graph.ty(value), Type::Int);
        let (mut base, mut constant) = (graph.origin(value), 0i32);
        for _ in 0..MOST_TERMS {
            let number = |value| graph.as_integer(graph.origin(value)).map(|number| number as i32);
            if let Some(number) = number(base) {
                return Self { base: None, constant: constant.wrapping_add(number) };
            }
            let added = match (graph.op(base), graph.inputs(base)) {
                (Op::Binary(Binary::Add), &[_, y]) => number(y),
                (Op::Binary(Binary::Sub), &[_, y]) => number(y).map(i32::wrapping_neg),
                _ => None,
            };
            let Some(added) = added else { break };
            (base, constant) = (graph.origin(graph.input(base, 0)), constant.wrapping_add(added));
        }
        Self { base: Some(base), constant }
    }
}

/// One field of one object, or one element of one array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub memory: Memory,
    /// An origin.
    pub object: Value,
    index: Offset,
}

impl Location {
    /// What a load or a store accesses, if the program's own plain accesses are all that can change it.
    pub fn of(graph: &Graph, program: &dyn Program, value: Value) -> Option<Self> {
        let (Op::Load(access) | Op::Store(access)) = graph.op(value) else { return None };
        let index = match access.place {
            _ if access.is_ordered() => return None,
            // The collector clears and links references.
            Place::Field { holder, .. } if program.class(holder).is_reference => return None,
            Place::Field { .. } => Offset::ZERO,
            Place::Element => Offset::of(graph, graph.input(value, 1)),
            _ => return None,
        };
        Some(Self { memory: access.memory(), object: graph.origin(graph.input(value, 0)), index })
    }

    pub fn may_alias(self, graph: &Graph, other: Self) -> bool {
        let indices_differ = self.index.base == other.index.base && self.index != other.index;
        self.memory == other.memory && !indices_differ && may_be_one_object(graph, self.object, other.object)
    }
}

pub fn may_be_one_object(graph: &Graph, first: Value, second: Value) -> bool {
    graph.decide(Condition::Equal, first, second) != Some(false)
}

/// Whether a load could give something new after an operation that writes `written`.
pub fn is_disturbed_by(access: Access, written: Memory) -> bool {
    access.memory().overlaps(written) && !(access.semantics == Semantics::Immutable && written == Memory::Any)
}

/// What a loop may write, in its inner loops too.
#[derive(Clone, Default)]
pub struct Writes {
    /// Stores that have a [`Location`], one for each.
    stores: SmallVec<[(Location, Value); 4]>,
    /// What is written in other ways.
    regions: SmallVec<[Memory; 2]>,
    /// Whether there was too much to keep track of.
    is_everything: bool,
}

impl Writes {
    /// Keeps each query quick. Further stores are taken to write all of their field or kind of element.
    const MOST: usize = 24;

    /// For each loop, by index.
    pub fn of_loops(graph: &Graph, program: &dyn Program, cfg: &Cfg) -> Vec<Self> {
        let mut all = vec![Self::default(); cfg.loops().count()];
        for &block in cfg.order() {
            let Some(id) = cfg.loop_of(block) else { continue };
            for value in graph.body(block) {
                match graph.op(value).effects().writes {
                    Memory::Nothing => {}
                    written => match Location::of(graph, program, value) {
                        Some(location) => all[id.index()].add_store(location, value),
                        None => all[id.index()].add_region(written),
                    },
                }
            }
        }
        let parent = |id: LoopId| Some((id.index(), cfg.get_loop(id).parent?.index()));
        for (inner, outer) in cfg.loops().filter_map(parent) {
            let Self { stores, regions, is_everything } = all[inner].clone();
            stores.into_iter().for_each(|(location, store)| all[outer].add_store(location, store));
            regions.into_iter().for_each(|region| all[outer].add_region(region));
            all[outer].is_everything |= is_everything;
        }
        all
    }

    fn add_store(&mut self, location: Location, store: Value) {
        if self.stores.len() == Self::MOST {
            self.add_region(location.memory);
        } else if self.stores.iter().all(|&(known, _)| known != location) {
            self.stores.push((location, store));
        }
    }

    fn add_region(&mut self, region: Memory) {
        if self.regions.len() == Self::MOST {
            self.is_everything = true;
        } else if !self.regions.contains(&region) {
            self.regions.push(region);
        }
    }

    /// One store for each location that is stored to.
    pub fn stores(&self) -> impl Iterator<Item = (Location, Value)> + '_ {
        self.stores.iter().copied()
    }

    /// Whether the loop may change a location whose object and index are the same throughout.
    pub fn may_change(&self, graph: &Graph, location: Location, access: Access) -> bool {
        self.stores().any(|(stored, _)| stored == location) || self.may_change_unseen(graph, location, access)
    }

    /// The same, apart from stores that are sure to be to that very location.
    pub fn may_change_unseen(&self, graph: &Graph, location: Location, access: Access) -> bool {
        self.is_everything
            || self.regions.iter().any(|&region| is_disturbed_by(access, region))
            || self.stores().any(|(stored, _)| stored != location && stored.may_alias(graph, location))
    }
}

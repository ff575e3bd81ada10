//! The array accesses of a loop, and whether doing each for several trips at once could change what they see.

use dalvik_abi::Storage;

use super::Translation;
use super::draft::Part;
use super::strides::{Member, group_storage};
use crate::ir::{At, Binary, Condition, Facts, Graph, Op, Place, Range, Type, Value, Vector};
use crate::opt::aliasing::may_be_one_object;
use crate::opt::loops::Shape;
use crate::opt::loops::counted::ExitTest;
use crate::opt::loops::linear::{Inductions, Linear};
use crate::opt::loops::main_loop::MainLoop;

const MOST_ACCESSES: usize = 32;
const MOST_HAZARDS: usize = 8;

struct Access {
    instruction: Value,
    is_store: bool,
    storage: Storage,
    array: Value,
    /// The index on the first trip.
    start: Linear,
    /// How many elements it moves by on each trip. With 0, it is a load of one element over and over.
    stride: u32,
}

impl Access {
    /// How far it is ahead of `other` on each trip, if they walk one array together.
    fn lead_over(&self, other: &Self) -> Option<i128> {
        let is_alike = self.array == other.array && self.stride == other.stride;
        (is_alike && self.start.has_terms_of(&other.start))
            .then(|| ((self.start.constant - other.start.constant) as i32).into())
    }
}

pub struct Accesses {
    /// In the order of the loop.
    all: Vec<Access>,
    /// What each trip adds to every index that moves: 1 or -1.
    pub direction: i32,
    /// No fewer than the loop's trips, if the counter steps by one.
    most_trips: Option<Linear>,
}

/// An index of the vector loop.
struct Counter {
    start: Linear,
    stride: u32,
    value: Value,
}

/// Two accesses that get in each other's way if they are to one array, and `distance` is below `span` (unsigned).
pub struct Hazard {
    arrays: [Value; 2],
    distance: Linear,
    span: Linear,
}

impl Accesses {
    /// `None` unless all else in the loop is arithmetic.
    pub fn of(graph: &mut Graph, shape: &Shape, test: &ExitTest) -> Option<Self> {
        let mut instructions = shape.own_instructions(graph);
        instructions.retain(|&value| {
            let op = graph.op(value);
            !(op.is_pure() || op.is_terminator() || matches!(op, Op::Refine | Op::Phi))
        });
        let storage = |&value: &Value| match graph.op(value) {
            Op::Load(access) | Op::Store(access)
                if access.place == Place::Element && !access.is_ordered() =>
            {
                Some(access.storage).filter(|&storage| storage != Storage::Reference)
            }
            _ => None,
        };
        let storages: Vec<Storage> = instructions.iter().map(storage).collect::<Option<_>>()?;
        if storages.len() > MOST_ACCESSES || test.step.unsigned_abs() > 1 << 16 {
            return None;
        }

        let mut inductions = Inductions::new(graph, shape, test);
        let (mut all, mut direction) = (Vec::new(), None);
        for (instruction, storage) in instructions.into_iter().zip(storages) {
            let array = shape.invariant(graph, graph.input(instruction, 0))?;
            let index = inductions.of(graph, graph.input(instruction, 1))?;
            let is_store = matches!(graph.op(instruction), Op::Store(_));
            let stride = match index.stride.as_number()? {
                0 if !is_store => 0,
                stride @ (1 | -1) if *direction.get_or_insert(stride) == stride => 1,
                stride @ (2 | 4) if !is_store && *direction.get_or_insert(1) == 1 => {
                    group_storage(storage, stride as u32).and(Some(stride as u32))?
                }
                _ => return None,
            };
            all.push(Access { instruction, is_store, storage, array, start: index.start, stride });
        }
        let distance = Linear::exact(graph, test.limit).minus(&inductions.first).times(test.direction());
        let most_trips = (test.step.abs() == 1)
            .then(|| distance.offset(test.last_passing_offset() * test.direction() + 1));
        Some(Self { all, direction: direction.unwrap_or(1) as i32, most_trips })
    }

    /// The bytes in the widest group of a load that skips elements; 0 if none does.
    pub fn widest_group(&self) -> u32 {
        self.skipping().map(|access| access.stride * access.storage.size()).max().unwrap_or(0)
    }

    /// Whether a group ends in an element that no trip loads. Only a further trip shows that the array has it.
    pub fn reads_ahead(&self) -> bool {
        self.skipping().any(|access| {
            let to_end = i128::from(access.stride - 1 - self.position_in_group(access));
            !self.all.iter().any(|other| other.lead_over(access).is_some_and(|lead| lead >= to_end))
        })
    }

    fn skipping(&self) -> impl Iterator<Item = &Access> {
        self.all.iter().filter(|access| access.stride > 1)
    }

    /// Groups start at the lowest element that is loaded.
    fn position_in_group(&self, access: &Access) -> u32 {
        let lead = self.all.iter().filter_map(|other| access.lead_over(other)).max().unwrap_or(0);
        (lead % i128::from(access.stride)) as u32
    }

    /// What must be ruled out before making `count` trips at once. `None` if something is sure to go wrong.
    pub fn hazards(&self, graph: &Graph, count: u8) -> Option<Vec<Hazard>> {
        let mut hazards: Vec<Hazard> = Vec::new();
        for (position, later) in self.all.iter().enumerate() {
            for earlier in &self.all[..position] {
                let may_meet = (earlier.is_store || later.is_store)
                    && earlier.storage == later.storage
                    && may_be_one_object(graph, earlier.array, later.array);
                if may_meet {
                    let hazard = self.hazard(earlier, later, count)?;
                    let is_one_array = graph.origin(earlier.array) == graph.origin(later.array);
                    match hazard.is_close() {
                        Some(false) => {}
                        Some(true) if is_one_array => return None,
                        _ => hazards.push(hazard),
                    }
                }
            }
        }
        (hazards.len() <= MOST_HAZARDS).then_some(hazards)
    }

    fn hazard(&self, earlier: &Access, later: &Access, count: u8) -> Option<Hazard> {
        // How many trips it takes one access to get to where another starts.
        let trips = |from: &Access, to: &Access| to.start.clone().minus(&from.start).times(self.direction);
        let (distance, span) = match (earlier.stride, later.stride) {
            // At different speeds they may meet anywhere.
            (2.., _) | (_, 2..) => (Linear::number(0), Linear::number(1)),
            // The earlier one would get to an element first that the later one should have had first.
            (1, 1) => (trips(earlier, later).offset(-1), Linear::number(count - 1)),
            // An element that is loaded only once must not be stored to at all.
            (1, 0) => (trips(earlier, later), self.most_trips.clone()?),
            (0, _) => (trips(later, earlier), self.most_trips.clone()?),
        };
        Some(Hazard { arrays: [earlier.array, later.array], distance, span })
    }
}

impl Hazard {
    fn is_close(&self) -> Option<bool> {
        let distance = self.distance.as_number()? as i32;
        if distance < 0 { Some(false) } else { Some(i128::from(distance) < self.span.as_number()?) }
    }

    pub fn rule_out(&self, graph: &mut Graph, main: &mut MainLoop) {
        let at = At::End(main.entry.block);
        let [distance, span] = [&self.distance, &self.span].map(|number| number.emit(graph, at, Type::Int));
        let choice = [self.arrays[0], self.arrays[1], distance, span];
        let distance = graph.insert(at, Op::Select(Condition::Equal), Type::Int, &choice);
        main.enter_only_if(graph, Condition::AboveOrEqual, distance, span);
    }
}

impl Translation<'_> {
    /// `counter` is the loop's counter on the earliest trip of the vector.
    pub(super) fn translate_accesses(
        &mut self,
        accesses: &Accesses,
        test: &ExitTest,
        counter: Value,
    ) -> Option<()> {
        // Indices that differ by a constant share a counter, so that they differ only in their address modes.
        let (mut counters, mut groups) = (Vec::<Counter>::new(), Vec::new());
        if test.step.signum() == self.direction {
            let start = Linear::exact(self.draft.graph, self.shape.initial(self.draft.graph, test.counter));
            counters.push(Counter { start, stride: test.step.unsigned_abs(), value: counter });
        }
        for access in &accesses.all {
            if access.stride == 0 {
                self.load_once(access)?;
                continue;
            }
            let (memory, held) =
                (self.ints.of(access.storage), self.ints.of(self.element_for(access.storage)));
            if access.stride > 1 {
                let position = accesses.position_in_group(access);
                let member = self.load_groups(access, position, &mut counters, &mut groups)?;
                let vector = self.extract(member, held)?;
                self.members.insert(access.instruction, member);
                self.vectors.insert(access.instruction, vector);
                continue;
            }
            if memory.bytes() < 4 || memory.bytes() > held.bytes() {
                return None;
            }
            let index = self.lowest_index(&access.start, 1, &mut counters);
            if access.is_store {
                let stored = self.draft.graph.input(access.instruction, 2);
                let (range, vector) = (self.draft.graph.range(stored), self.vector(stored)?);
                let vector = self.draft.truncate(held, access.storage, vector, range);
                self.draft.vector(Vector::Store, memory, &[access.array, index, vector]);
            } else {
                let mut vector = self.draft.vector(Vector::Load, memory, &[access.array, index]);
                if memory.bytes() < held.bytes() {
                    vector = self.draft.vector(Vector::Convert(access.storage), held, &[vector]);
                }
                self.vectors.insert(access.instruction, vector);
            }
        }
        Some(())
    }

    /// `loaded` has the groups that other members have brought.
    fn load_groups<'a>(
        &mut self,
        access: &'a Access,
        position: u32,
        counters: &mut Vec<Counter>,
        loaded: &mut Vec<(&'a Access, Member)>,
    ) -> Option<Member> {
        let Access { array, stride, storage, .. } = *access;
        let shared = loaded.iter().find(|(other, member)| {
            access.lead_over(other) == Some(i128::from(position) - i128::from(member.position))
        });
        if let Some(&(_, member)) = shared {
            return Some(Member { position, ..member });
        }
        let lanes = self.ints.of(group_storage(storage, stride)?).seen_as(storage);
        let index = self.lowest_index(&access.start.clone().offset(-i64::from(position)), stride, counters);
        let groups = self.draft.vector(Vector::Load, lanes, &[array, index]);
        let member = Member { groups, position, stride, storage };
        loaded.push((access, member));
        Some(member)
    }

    fn element_for(&self, storage: Storage) -> Storage {
        if Type::from(storage) == Type::Int { self.ints.element } else { storage }
    }

    /// The first trip is sure to be made, so its load is safe before the loop.
    fn load_once(&mut self, access: &Access) -> Option<()> {
        let index = self.first_index(&access.start);
        let index = self.draft.scalar(Part::Before, Op::Refine, &[index]);
        let op = self.draft.graph.op(access.instruction);
        let element = self.draft.add(Part::Before, op, access.storage.into(), &[access.array, index]);
        let splat = self.draft.splat(element, self.lanes_of(element)?);
        self.vectors.insert(access.instruction, splat);
        Some(())
    }

    fn first_index(&mut self, start: &Linear) -> Value {
        let at = At::End(self.shape.preheader(self.draft.graph));
        start.emit(self.draft.graph, at, Type::Int)
    }

    fn lowest_index(&mut self, start: &Linear, stride: u32, counters: &mut Vec<Counter>) -> Value {
        let shared = counters.iter().find(|other| other.stride == stride && other.start.has_terms_of(start));
        let (base, offset) = match shared {
            Some(other) => (other.value, (start.constant - other.start.constant) as i32),
            None => {
                let first = self.first_index(start);
                let (counter, _) = self.stepping(first, self.direction * stride as i32);
                self.draft.graph.narrow_facts(counter, Facts::within(Range::LENGTH));
                counters.push(Counter { start: start.clone(), stride, value: counter });
                (counter, 0)
            }
        };
        let back = if self.direction > 0 { 0 } else { i32::from(self.ints.count) - 1 };
        match offset.wrapping_sub(back) {
            0 => base,
            offset => {
                let offset = self.draft.graph.int(offset);
                self.draft.scalar(Part::Body, Op::Binary(Binary::Add), &[base, offset])
            }
        }
    }
}

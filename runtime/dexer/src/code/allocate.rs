//! Gives each web a register.
//!
//! The arguments arrive in the frame's last registers, whose numbers depend on the frame's size. So this
//! works with *places*, which number the arguments' registers first, and turns those into registers at the end.

use dalvik_dex::code::{Op, Register};
use dalvik_dex::model::Operand;
use smallvec::SmallVec;

use super::graph::{Graph, Instr, Value};
use super::webs::{Span, Webs};

/// How many registers a 4-bit operand can name.
pub const NARROW_REACH: usize = 16;

/// Bounds the search for a register. No compiler's output comes near it.
const MAX_PLACES: usize = 1 << 14;

pub struct RegisterPlan {
    pub size: Register,
    /// How many registers from 0 on hold no value.
    pub scratch: Register,
    /// Of each value.
    pub registers: Vec<Register>,
    /// The first register of each call that needs a range, in order. Those of its registers that do not
    /// hold the right argument are free.
    pub ranges: Vec<Register>,
}

struct Allocator<'a> {
    graph: &'a Graph,
    webs: &'a Webs,
    /// How many places the arguments take.
    incoming: usize,
    /// The first place that a web may get.
    floor: usize,
    /// By leader.
    places: Vec<Option<usize>>,
    /// For each place, a set of the points at which it is in use.
    busy: Vec<SmallVec<[u64; 4]>>,
}

/// A frame in which every instruction reaches every register, if one is found. Arguments stay where they
/// arrive, and their registers are used again once they are dead.
pub fn small_frame(graph: &Graph, webs: &Webs) -> Option<RegisterPlan> {
    let mut allocator = Allocator::new(graph, webs);
    for (leader, place) in allocator.arguments() {
        allocator.assign(leader, place);
    }
    let mut order = allocator.unassigned();
    order.sort_unstable_by_key(|&leader| webs.spans[leader][0]);
    let preferences = allocator.first_operands();
    for leader in order {
        let preferred = preferences[leader].and_then(|operand| allocator.places[operand]);
        let place =
            preferred.into_iter().chain(0..NARROW_REACH).find(|&place| allocator.fits(leader, place))?;
        allocator.assign(leader, place);
    }
    allocator.finish(0).filter(|frame| usize::from(frame.size) <= NARROW_REACH)
}

/// A frame whose lowest registers go to the webs that 4-bit operands name most. An argument that gets one
/// is moved there on entry.
pub fn large_frame(graph: &Graph, webs: &Webs, scratch: usize) -> Option<RegisterPlan> {
    let mut allocator = Allocator::new(graph, webs);
    allocator.floor = allocator.incoming + scratch;
    allocator.busy.resize_with(allocator.floor, SmallVec::new);
    let (arguments, demand) = (allocator.arguments(), allocator.demand_for_low_registers());
    let mut order = allocator.unassigned();
    order.sort_by(|&first, &second| demand[second].total_cmp(&demand[first]));
    for leader in order {
        let mut place = (allocator.floor..MAX_PLACES).find(|&place| allocator.fits(leader, place))?;
        if let Some(&(_, arrival)) = arguments.iter().find(|argument| argument.0 == leader)
            && (demand[leader] == 0.0 || place >= allocator.incoming + NARROW_REACH)
        {
            place = arrival;
        }
        allocator.assign(leader, place);
    }
    allocator.finish(scratch)
}

impl<'a> Allocator<'a> {
    fn new(graph: &'a Graph, webs: &'a Webs) -> Self {
        let incoming = graph.arguments.iter().map(|&argument| graph.width(argument)).sum();
        let (places, mut busy) = (vec![None; webs.leaders.len()], Vec::with_capacity(NARROW_REACH));
        busy.resize_with(incoming, SmallVec::new);
        Self { graph, webs, incoming, floor: 0, places, busy }
    }

    /// Each argument's web, and where it arrives.
    fn arguments(&self) -> Vec<(Value, usize)> {
        self.lay_out(&self.graph.arguments).collect()
    }

    /// The web of each value, and its offset if they are side by side.
    fn lay_out(&self, values: &'a [Value]) -> impl Iterator<Item = (Value, usize)> + use<'a> {
        let Self { graph, webs, .. } = *self;
        values.iter().scan(0, |next, &value| {
            Some((webs.leaders[value], std::mem::replace(next, *next + graph.width(value))))
        })
    }

    /// With the point at which each reads its arguments.
    fn range_calls(&self) -> impl Iterator<Item = (usize, &'a Instr)> + use<'a> {
        let graph = self.graph;
        (0..).step_by(2).zip(graph.instrs()).filter(|(_, instr)| graph.needs_range(instr))
    }

    /// The webs that need a place, but for those that end in a range: `finish` computes them right there.
    fn unassigned(&self) -> Vec<Value> {
        let spans = &self.webs.spans;
        let mut wanted: Vec<bool> = spans
            .iter()
            .zip(&self.places)
            .map(|(spans, place)| !spans.is_empty() && place.is_none())
            .collect();
        for (point, call) in self.range_calls() {
            for (leader, _) in self.lay_out(&call.inputs) {
                let is_argument = spans[leader][0].0 == 0;
                wanted[leader] &= is_argument || spans[leader].last().is_some_and(|span| span.1 != point);
            }
        }
        (0..wanted.len()).filter(|&leader| wanted[leader]).collect()
    }

    /// An operation whose result replaces its first operand has a shorter form.
    fn first_operands(&self) -> Vec<Option<Value>> {
        let leaders = &self.webs.leaders;
        let mut operands = vec![None; leaders.len()];
        for instr in self.graph.instrs() {
            if let (Op::Binary(..), Some(result)) = (instr.op, instr.result) {
                operands[leaders[result]] = Some(leaders[instr.inputs[0]]);
            }
        }
        operands
    }

    /// For each web, the moves that a high register would cost, over the time for which it would take a low one.
    fn demand_for_low_registers(&self) -> Vec<f32> {
        let mut demand = vec![0.0; self.places.len()];
        for (block, depth) in self.graph.blocks.iter().zip(loop_depths(self.graph)) {
            for instr in &block.instrs {
                let is_narrow = instr.has_narrow_registers();
                let lists_inputs = instr.op.has_arguments() && instr.inputs.len() > 1;
                if is_narrow || lists_inputs && !self.graph.needs_range(instr) {
                    for value in instr.inputs.iter().copied().chain(instr.result.filter(|_| is_narrow)) {
                        demand[self.webs.leaders[value]] += 4f32.powi(depth.min(8));
                    }
                }
            }
        }
        for (demand, spans) in demand.iter_mut().zip(&self.webs.spans) {
            *demand /= 1.0 + spans.iter().map(|&(start, end)| end - start).sum::<usize>() as f32;
        }
        demand
    }

    /// The last argument's register and the first other one are neighbours only as places.
    fn is_contiguous(&self, place: usize, width: usize) -> bool {
        place >= self.incoming || place + width <= self.incoming
    }

    fn is_free(&self, place: usize, width: usize, spans: &[Span]) -> bool {
        self.busy.iter().skip(place).take(width).all(|busy| {
            let is_clear = |(index, mask): (usize, u64)| busy.get(index).is_none_or(|word| word & mask == 0);
            spans.iter().all(|&span| masks(span).all(is_clear))
        })
    }

    fn fits(&self, leader: Value, place: usize) -> bool {
        let width = self.graph.width(leader);
        self.is_contiguous(place, width) && self.is_free(place, width, &self.webs.spans[leader])
    }

    fn occupy(&mut self, place: usize, width: usize, spans: &[Span]) {
        self.busy.resize_with(self.busy.len().max(place + width), SmallVec::new);
        for busy in &mut self.busy[place..place + width] {
            for &span in spans {
                while busy.len() <= span.1 / 64 {
                    busy.push(0);
                }
                masks(span).for_each(|(index, mask)| busy[index] |= mask);
            }
        }
    }

    fn assign(&mut self, leader: Value, place: usize) {
        self.occupy(place, self.graph.width(leader), &self.webs.spans[leader]);
        self.places[leader] = Some(place);
    }

    /// How many arguments would have to be moved into a range at `base`; `None` if it cannot be there.
    fn range_cost(&self, call: &'a Instr, point: usize, base: usize) -> Option<usize> {
        self.lay_out(&call.inputs).try_fold(0, |moves, (leader, offset)| {
            let (place, width) = (base + offset, self.graph.width(leader));
            match self.places[leader] {
                _ if !self.is_contiguous(base, offset + width) => None,
                Some(current) if current == place => Some(moves),
                _ if place < self.floor => None,
                Some(_) => self.is_free(place, width, &[(point, point)]).then_some(moves + 1),
                None => self.fits(leader, place).then_some(moves),
            }
        })
    }

    fn place_range(&mut self, call: &'a Instr, point: usize) -> Option<usize> {
        let bases = 0..=self.busy.len().min(MAX_PLACES);
        let (_, base) = bases.filter_map(|base| Some((self.range_cost(call, point, base)?, base))).min()?;
        for (leader, offset) in self.lay_out(&call.inputs) {
            match self.places[leader] {
                None => self.assign(leader, base + offset),
                Some(_) => self.occupy(base + offset, self.graph.width(leader), &[(point, point)]),
            }
        }
        Some(base)
    }

    fn finish(mut self, scratch: usize) -> Option<RegisterPlan> {
        let ranges = self.range_calls().map(|(point, call)| self.place_range(call, point));
        let ranges: Vec<usize> = ranges.collect::<Option<_>>()?;
        let size = Register::try_from(self.busy.len()).ok()?;
        let register =
            |place: usize| ((place + self.busy.len() - self.incoming) % self.busy.len()) as Register;
        let registers =
            self.webs.leaders.iter().map(|&leader| self.places[leader].map_or(0, register)).collect();
        let ranges = ranges.into_iter().map(register).collect();
        Some(RegisterPlan { size, scratch: scratch as Register, registers, ranges })
    }
}

/// The words of a set of points that a span touches, and its bits in each.
fn masks((start, end): Span) -> impl Iterator<Item = (usize, u64)> {
    (start / 64..end / 64 + 1).map(move |index| {
        let from_start = if index == start / 64 { !0 << (start % 64) } else { !0 };
        let to_end = if index == end / 64 { !0 >> (63 - end % 64) } else { !0 };
        (index, from_start & to_end)
    })
}

/// For each block, an estimate of how many loops it is in: the number of backward branches over it.
fn loop_depths(graph: &Graph) -> impl Iterator<Item = i32> {
    let mut seen_at = vec![None; graph.id_limit];
    let mut changes = vec![0; graph.blocks.len() + 1];
    for (index, block) in graph.blocks.iter().enumerate() {
        seen_at[block.id] = Some(index);
        for target in block.instrs.iter().map(|instr| &instr.operand).flat_map(Operand::targets) {
            if let Some(header) = seen_at[target.0 as usize] {
                changes[header] += 1;
                changes[index + 1] -= 1;
            }
        }
    }
    changes.into_iter().scan(0, |depth, change| {
        *depth += change;
        Some(*depth)
    })
}

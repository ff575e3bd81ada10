//! Puts before a loop over arrays one that makes several of its trips at once, a lane for each.
//!
//! The loop must be counted, straight, and free of checks and polls, which the earlier passes see to. Each lane
//! computes just what its trip would, so floating-point results are the same in every bit. Only integer
//! reductions are regrouped.

mod arithmetic;
mod draft;
mod memory;
mod reductions;
mod strides;
mod values;

use dalvik_abi::Storage;
use rustc_hash::FxHashMap;

use super::Shape;
use super::copy::Between;
use super::counted::{ExitTest, constant_step};
use super::main_loop::MainLoop;
use crate::Context;
use crate::ir::{Binary, Graph, Lanes, Op, Type, Value, Values};
use crate::opt::Pass;
use crate::x64::Features;
use draft::{Draft, Part};
use memory::Accesses;
use strides::Member;

pub const PASS: Pass = Pass::new("vectorize", run);

const LARGEST: usize = 150;
/// The loop must be expected to fill this many vectors.
const FEWEST_VECTORS: f32 = 2.5;

/// One try at translating a loop, with a given choice of lanes.
struct Translation<'a> {
    draft: Draft<'a>,
    shape: &'a Shape,
    /// The lanes of an `int`. If they are narrower than that, they hold its low bits.
    ints: Lanes,
    /// 1 if the loop walks its arrays upward, so that lane 0 is the earliest trip; -1 if downward.
    direction: i32,
    /// By origin.
    vectors: FxHashMap<Value, Value>,
    /// The loads that skip elements.
    members: FxHashMap<Value, Member>,
}

fn run(graph: &mut Graph, cx: &Context) {
    let features = cx.options.back_end.features;
    if !features.contains(Features::SSE4_1) {
        return;
    }
    for shape in &Shape::worth_copying(graph) {
        graph.attribute_to(graph.source_of(graph.terminator(shape.header)));
        if let Some(accesses) = vectorize(graph, shape, features) {
            cx.fired("vectorized-loop");
            if accesses.widest_group() > 0 {
                cx.fired("strided-vectors");
            }
            cx.request_clean_up();
        }
    }
    graph.attribute_to(None);
}

fn vectorize(graph: &mut Graph, shape: &Shape, features: Features) -> Option<Accesses> {
    let size = shape.size(graph);
    let test = ExitTest::counted(graph, shape).filter(|_| size <= LARGEST && shape.is_straight(graph))?;
    let accesses = Accesses::of(graph, shape, &test)?;
    for ints in choices(graph, shape, &test, &accesses, features) {
        let Some(hazards) = accesses.hazards(graph, ints.count) else { continue };
        let draft = Draft::new(graph, features);
        let mut translation = Translation {
            draft,
            shape,
            ints,
            direction: accesses.direction,
            vectors: FxHashMap::default(),
            members: FxHashMap::default(),
        };
        let ends = translation.translate(&test, &accesses);
        let mut plan = translation.draft.plan;
        let Some((counter, results)) = ends.filter(|_| plan.size() < size * usize::from(ints.count)) else {
            plan.discard(graph);
            continue;
        };
        let mut main =
            MainLoop::new(graph, shape, &test, i32::from(ints.count) + i32::from(accesses.reads_ahead()));
        hazards.iter().for_each(|hazard| hazard.rule_out(graph, &mut main));
        plan.place(graph, Part::Before, main.entry.block);
        let (header, next) = plan.open_loop(graph, main.entry.block);
        let block = main.repeat(graph, header, header, &next, counter);
        plan.place(graph, Part::After, block);
        main.finish(graph, Between { block, values: results });
        return Some(accesses);
    }
    None
}

/// The lanes to try for `int`s: narrow ones first, since more of them fit.
fn choices(
    graph: &Graph,
    shape: &Shape,
    test: &ExitTest,
    accesses: &Accesses,
    features: Features,
) -> Vec<Lanes> {
    // An invariant that is only stored is the result of nothing in the loop.
    let with_inputs = |value| graph.inputs(value).iter().copied().chain([value]);
    let others = shape.own_instructions(graph).into_iter().flat_map(with_inputs).map(|value| graph.ty(value));
    let widest_other =
        others.filter(|&ty| ty == Type::Long || ty.is_floating()).map(|ty| ty.bits() / 8).max();
    let register = if features.contains(Features::AVX2 | Features::AVX) { 32 } else { 16 };
    let trips = shape.expected_trips().min(test.most_trips(graph, shape) as f32);
    let choose = |element: Storage| {
        let most = register / widest_other.unwrap_or(element.size()).max(accesses.widest_group());
        let count = [most, most / 2].into_iter().find(|&count| trips >= FEWEST_VECTORS * count as f32)?;
        (count >= 2).then_some(Lanes { element, count: count as u8 })
    };
    let elements = [Storage::Byte, Storage::Short, Storage::Int].into_iter();
    elements.filter(|&element| element == Storage::Int || widest_other.is_none()).filter_map(choose).collect()
}

impl Translation<'_> {
    /// Returns the counter for the next vector trip, and the values that the original's phis go on from.
    fn translate(&mut self, test: &ExitTest, accesses: &Accesses) -> Option<(Value, Values)> {
        let phis: Values = self.draft.graph.phis(self.shape.header).collect();
        let counter = self.scalar_counter(test.counter, test.step);
        self.translate_accesses(accesses, test, counter.0)?;
        let results = phis.iter().map(|&phi| match constant_step(self.draft.graph, self.shape, phi) {
            _ if phi == test.counter => Some(counter.1),
            Some(step) => Some(self.scalar_counter(phi, step).1),
            None => self.reduction(phi),
        });
        Some((counter.1, results.collect::<Option<_>>()?))
    }

    /// A phi of the original as it is on the earliest trip of this vector, and of the next.
    fn scalar_counter(&mut self, phi: Value, step: i32) -> (Value, Value) {
        let stepping = self.stepping(self.shape.initial(self.draft.graph, phi), step);
        self.draft.graph.set_facts(stepping.0, self.draft.graph.facts(phi));
        stepping
    }

    fn stepping(&mut self, initial: Value, step: i32) -> (Value, Value) {
        let phi = self.draft.phi(Type::Int);
        let step = self.draft.graph.int(step.wrapping_mul(self.ints.count.into()));
        let next = self.draft.scalar(Part::Steps, Op::Binary(Binary::Add), &[phi, step]);
        self.draft.carry(phi, initial, next);
        (phi, next)
    }
}

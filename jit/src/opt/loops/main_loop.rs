//! Builds a loop that makes several trips of a counted loop at a time, for as long as all would pass its test.
//!
//! The original stays behind it, and makes whatever trips are left:
//!
//! ```text
//! if (i < limit - 3) do { four trips; i += 4 } while (i < limit - 3);
//! for (; i < limit; i++) one trip;
//! ```

use super::Shape;
use super::copy::Between;
use super::counted::{ExitTest, add_constant, shifted};
use super::shape::jump_with;
use crate::ir::{At, Binary, Block, Condition, Graph, Op, Range, Type, Value};

/// What the original is expected to be left with: too few for any pass to work on it again.
const TRIPS_LEFT: f32 = 2.0;
const BYPASS_WEIGHT: f32 = 0.05;

pub struct MainLoop<'a> {
    shape: &'a Shape,
    test: &'a ExitTest,
    trips: i32,
    /// The tested value must be short of this.
    limit: Value,
    /// Where the way into the main loop has got to.
    pub entry: Between,
    /// The blocks that go round it.
    bypasses: Vec<Block>,
}

impl<'a> MainLoop<'a> {
    /// The loop goes on while `trips` more would pass the test. That is at least 2, and that many steps come to a small number.
    pub fn new(graph: &mut Graph, shape: &'a Shape, test: &'a ExitTest, trips: i32) -> Self {
        let at = At::End(shape.preheader(graph));
        let first = test.tested_for(graph, at, shape.initial(graph, test.counter));
        let margin = (trips - 1) * test.step - (test.last_passing_offset() + test.direction()) as i32;
        // A limit so near the end of the range that it would wrap round becomes one that nothing is short of.
        let (clamp, end) = if test.step > 0 { (Binary::Max, i32::MIN) } else { (Binary::Min, i32::MAX) };
        let mut limit = test.limit;
        if !shifted(graph.range(limit), (-margin).into()).is_within(Range::INT) {
            let inputs = [limit, graph.int(end + margin)];
            limit = graph.insert(at, Op::Binary(clamp), Type::Int, &inputs);
        }
        let limit = add_constant(graph, at, limit, -margin);
        let entry = Between::before(graph, shape);
        let mut main = Self { shape, test, trips, limit, entry, bypasses: Vec::new() };
        main.enter_only_if(graph, test.strict_condition(), first, limit);
        main
    }

    pub fn enter_only_if(&mut self, graph: &mut Graph, condition: Condition, x: Value, y: Value) {
        let [onward, bypass] =
            graph.fork(self.entry.block, Op::Branch(condition), &[x, y], [1.0, BYPASS_WEIGHT]);
        self.entry.block = onward;
        self.bypasses.push(bypass);
    }

    /// Ends the body, whose last block is `end`, with the jump back to `header`. `next` are the values for the
    /// header's phis, `counter` among them. Returns the block that follows the loop.
    pub fn repeat(
        &self,
        graph: &mut Graph,
        header: Block,
        end: Block,
        next: &[Value],
        counter: Value,
    ) -> Block {
        let inputs = [self.test.tested_for(graph, At::End(end), counter), self.limit];
        let repeats = (self.shape.expected_trips() / self.trips as f32).max(1.0);
        let [latch, after] =
            graph.fork(end, Op::Branch(self.test.strict_condition()), &inputs, [repeats, 1.0]);
        jump_with(graph, latch, header, next);
        after
    }

    /// Leads the end of the main loop, and the ways round it, into the original.
    pub fn finish(self, graph: &mut Graph, after: Between) {
        let merge = after.open_loop(graph, self.shape);
        self.bypasses.iter().for_each(|&bypass| jump_with(graph, bypass, merge.block, &self.entry.values));
        merge.enter(graph, self.shape);
        graph.set_weight(self.test.stay, TRIPS_LEFT);
        graph.set_weight(self.test.exit, 1.0);
    }
}

//! Moves arithmetic down past a branch, if only one way from there needs it.

use super::Pass;
use super::places::Places;
use crate::Context;
use crate::ir::{At, Graph, Op};

pub const PASS: Pass = Pass::new("sinking", run);

/// A way that is taken more often than this gains too little for the longer lives of the inputs.
const LIKELIEST: f32 = 0.95;

fn run(graph: &mut Graph, cx: &Context) {
    let cfg = graph.cfg();
    let mut places = None;
    for &block in cfg.order() {
        let terminator = graph.terminator(block);
        let mut next = graph.previous(terminator).filter(|_| matches!(graph.op(terminator), Op::Branch(_)));
        // The inputs would have to outlive a call.
        while let Some(value) =
            next.filter(|&value| !matches!(graph.op(value), Op::Call(_) | Op::LeafCall(_)))
        {
            next = graph.previous(value);
            if !graph.op(value).is_pure() || !graph.is_used(value) {
                continue;
            }
            let places = places.get_or_insert_with(|| Places::new(graph, &cfg));
            let needs_it_alone = |&&way: &&_| {
                cfg.frequency(way) <= LIKELIEST * cfg.frequency(block)
                    && graph.users(value).all(|user| places.is_below(graph, user, value, way))
            };
            if let Some(&way) = graph.successors(block).iter().find(needs_it_alone) {
                graph.place(value, At::Start(way));
                cx.fired("sunk-value");
            }
        }
    }
}

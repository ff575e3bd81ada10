mod arithmetic;
mod coalescing;
mod layout;
mod listings;
mod machine;
mod memory;
mod vectors;

use super::{Allocator, Features, Options, Wanted, generate};
use crate::ir::text::parse;

/// How often an improvement is made in the code for a graph.
fn fired(graph: &str, improvement: &str) -> usize {
    let generated =
        generate(&parse(graph).unwrap(), &Options::default(), Wanted { listing: false, counts: true });
    generated.fired.into_iter().filter(|&name| name == improvement).count()
}

/// The best and the least that the back end can do, and the reference allocator.
fn settings() -> [Options; 3] {
    let options = |features, allocator| Options { features, allocator, check_allocation: true };
    [
        options(Features::detect(), Allocator::LinearScan),
        options(Features::empty(), Allocator::LinearScan),
        options(Features::detect(), Allocator::SpillAll),
    ]
}

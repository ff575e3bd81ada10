mod arithmetic;
mod listings;
mod machine;
mod memory;
mod vectors;

use super::{Allocator, Features, Options};

/// The best and the least that the back end can do, and the reference allocator.
fn settings() -> [Options; 3] {
    let options = |features, allocator| Options { features, allocator, check_allocation: true };
    [
        options(Features::detect(), Allocator::LinearScan),
        options(Features::empty(), Allocator::LinearScan),
        options(Features::detect(), Allocator::SpillAll),
    ]
}

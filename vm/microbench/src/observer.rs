//! How a host follows a run.

use std::sync::Arc;

use dalvik_analysis::Profile;
use dalvik_api::Vm;

use crate::{Failure, Iteration};

/// Is told how a run goes. `()` is one that takes no notice.
#[allow(unused_variables)]
pub trait Observer {
    /// Something is skipped or ignored, or a result is in doubt.
    fn warn(&mut self, warning: &str) {}

    /// A benchmark has been given up, and the others go on.
    fn fail(&mut self, failure: &Failure) {}

    /// The run's fork `number`, of `count` in all, starts to measure what has this name.
    fn start_fork(&mut self, name: &str, number: u64, count: u64, vm: &Arc<Vm>) {}

    /// An iteration of that fork is over.
    fn end_iteration(&mut self, stage: Stage, iteration: &Iteration) {}

    /// That fork is over, in whichever way.
    fn end_fork(&mut self) {}

    /// Where the measured iterations are to be sampled into, if anywhere.
    fn profile(&self) -> Option<Arc<Profile>> {
        None
    }
}

impl Observer for () {}

/// Which of a fork's iterations one is. They count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// This one of the warm-up.
    WarmUp(u32),
    /// This one of that many.
    Measured(u32, u32),
}

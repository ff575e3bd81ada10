//! Samples the stacks of the threads that are running.

mod flame_graph;

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use dalvik_api::{Error, Frame, Result, Vm};
use parking_lot::Mutex;

use super::mapping::Mapping;

const INTERVAL: Duration = Duration::from_millis(1);
/// Of a deeper stack, only the innermost frames are kept.
const MAX_DEPTH: usize = 256;

/// How often each stack was seen. A stack is the names of its methods, the outermost first.
type Stacks = BTreeMap<Vec<String>, u64>;

/// How often each stack was seen. It may be read while it is being taken.
#[derive(Debug, Default)]
pub struct Profile {
    stacks: Mutex<Stacks>,
}

impl Clone for Profile {
    fn clone(&self) -> Self {
        Self { stacks: Mutex::new(self.stacks()) }
    }
}

impl Profile {
    /// Runs `body`, and meanwhile samples the threads of `vm` every millisecond. See [`Vm::sampler`].
    pub fn sample_during<T>(&self, vm: &Vm, mapping: &Mapping, body: impl FnOnce() -> T) -> Result<T> {
        let (mut sampler, (running, ended)) = (vm.sampler()?, mpsc::channel::<()>());
        std::thread::scope(|scope| {
            std::thread::Builder::new()
                .name("profiler".to_owned())
                .spawn_scoped(scope, move || {
                    while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                        sampler.sample().iter().for_each(|frames| self.record(frames, mapping));
                    }
                })
                .map_err(|cause| Error::System(cause.to_string()))?;
            let _running = running;
            Ok(body())
        })
    }

    fn record(&self, frames: &[Frame], mapping: &Mapping) {
        let names = frames
            .iter()
            .take(MAX_DEPTH)
            .rev()
            .flat_map(|frame| mapping.original_frames(frame).into_iter().rev());
        let cut = (frames.len() > MAX_DEPTH).then(|| "(deeper)".to_owned());
        *self.stacks.lock().entry(cut.into_iter().chain(names).collect()).or_default() += 1;
    }

    /// How many stacks have been taken.
    pub fn samples(&self) -> u64 {
        self.stacks.lock().values().sum()
    }

    /// Each stack, as the names of its methods with the outermost first, and how often it was seen.
    pub fn stacks(&self) -> BTreeMap<Vec<String>, u64> {
        self.stacks.lock().clone()
    }

    /// The stacks, in the form that other viewers of profiles read.
    pub fn folded(&self) -> String {
        self.stacks.lock().iter().map(|(names, count)| format!("{} {count}\n", names.join(";"))).collect()
    }

    /// The stacks, as a flame graph in SVG.
    pub fn flame_graph(&self) -> String {
        flame_graph::draw(&self.stacks.lock())
    }
}

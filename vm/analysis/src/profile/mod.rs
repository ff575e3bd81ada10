//! `--profile`: samples the stacks of the threads that are running.

mod flame_graph;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use dalvik_run::{Frame, Vm};
use parking_lot::Mutex;

use super::Refusal;
use super::mapping::Mapping;

const INTERVAL: Duration = Duration::from_millis(1);
/// Of a deeper stack, only the innermost frames are kept.
const MAX_DEPTH: usize = 256;

/// How often each stack was seen. A stack is the names of its methods, the outermost first.
type Stacks = BTreeMap<Vec<String>, u64>;

pub struct Profile {
    path: PathBuf,
    stacks: Mutex<Stacks>,
}

impl Profile {
    /// Fails now, and not after the run, if the file cannot be written.
    pub fn create(path: &Path) -> Result<Self, Refusal> {
        let this = Self { path: path.to_owned(), stacks: Mutex::default() };
        this.save("").map(|()| this)
    }

    pub fn sample_during<T>(
        &self,
        vm: &Vm,
        mapping: &Mapping,
        body: impl FnOnce() -> T,
    ) -> Result<T, Refusal> {
        let (mut sampler, (running, ended)) = (vm.sampler()?, mpsc::channel::<()>());
        std::thread::scope(|scope| {
            std::thread::Builder::new().name("profiler".to_owned()).spawn_scoped(scope, move || {
                while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    sampler.sample().iter().for_each(|frames| self.record(frames, mapping));
                }
            })?;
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

    /// Returns what to tell the user.
    pub fn write(&self) -> Result<String, Refusal> {
        let stacks = self.stacks.lock();
        let is_folded = self.path.extension().is_some_and(|end| end == "txt" || end == "folded");
        self.save(&if is_folded { folded(&stacks) } else { flame_graph::draw(&stacks) })?;
        Ok(format!("wrote {} samples to {}", stacks.values().sum::<u64>(), self.path.display()))
    }

    fn save(&self, text: &str) -> Result<(), Refusal> {
        std::fs::write(&self.path, text)
            .map_err(|cause| Refusal(format!("cannot write {}: {cause}", self.path.display())))
    }
}

/// The form that other viewers of profiles read.
fn folded(stacks: &Stacks) -> String {
    stacks.iter().map(|(names, count)| format!("{} {count}\n", names.join(";"))).collect()
}

//! What surrounds a command in every mode: its time limit, its profile, and the reports at its end.

use std::sync::OnceLock;
use std::time::Duration;

use dalvik_run::Vm;
use parking_lot::Mutex;

use super::arguments::Command;
use super::mapping::Mapping;
use super::profile::Profile;
use super::{Refusal, complain, stats};

const TIMEOUT_STATUS: i32 = 124;

pub struct Supervisor {
    stats: bool,
    profile: Option<Profile>,
    vm: OnceLock<Vm>,
    /// Held from the first report to the end of the process, by the main thread or by the timer.
    ending: Mutex<()>,
}

impl Supervisor {
    pub fn start(command: &Command) -> Result<&'static Self, Refusal> {
        let profile = command.profile.as_deref().map(Profile::create).transpose()?;
        let this = Self { stats: command.stats, profile, vm: OnceLock::new(), ending: Mutex::new(()) };
        // Taking the VM apart at the end would only cost time.
        let this: &'static Self = Box::leak(Box::new(this));
        if let Some(limit) = command.timeout {
            std::thread::Builder::new().name("timeout".to_owned()).spawn(move || this.end_after(limit))?;
        }
        Ok(this)
    }

    /// Takes the VM that the reports are about.
    pub fn keep(&'static self, vm: Vm) -> &'static Vm {
        let vm = self.vm.get_or_init(|| vm);
        super::crash::watch(vm);
        vm
    }

    /// Runs `body`, and samples `vm` meanwhile if a profile is wanted.
    pub fn profile<T>(&self, vm: &Vm, mapping: &Mapping, body: impl FnOnce() -> T) -> Result<T, Refusal> {
        match &self.profile {
            Some(profile) => profile.sample_during(vm, mapping, body),
            None => Ok(body()),
        }
    }

    pub fn exit(&self, status: i32) -> ! {
        let _ending = self.ending.lock();
        self.report_and_exit(status)
    }

    fn end_after(&self, limit: Duration) {
        std::thread::sleep(limit);
        let _ending = self.ending.lock();
        self.vm.get().inspect(|vm| vm.halt(TIMEOUT_STATUS));
        complain(format_args!("stopped after {} seconds", limit.as_secs_f64()));
        self.report_and_exit(TIMEOUT_STATUS)
    }

    fn report_and_exit(&self, status: i32) -> ! {
        if let Some(Err(Refusal(cause))) = self.profile.as_ref().map(Profile::write) {
            complain(cause);
        }
        if self.stats {
            // A mode such as `--verify` starts no VM, so every count is zero.
            stats::print(&self.vm.get().map(Vm::statistics).unwrap_or_default());
        }
        std::process::exit(status)
    }
}

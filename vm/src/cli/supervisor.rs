//! What surrounds a command in every mode: its time limit, signals, its profile, and the reports at its end.
//!
//! The process's first thread watches the clock and the signals. It leaves each report to another thread, since a
//! stream that nobody reads, or a VM that cannot be stopped, must not keep it from ending the process.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use dalvik_core::BROKEN_STATUS;
use dalvik_run::Vm;
use parking_lot::Mutex;

use super::arguments::Command;
use super::mapping::Mapping;
use super::profile::Profile;
use super::{Refusal, complain, signals, stats};

const TIMEOUT_STATUS: i32 = 124;
/// How long the reports may take, once the process has to end.
const GRACE: Duration = Duration::from_secs(2);

pub struct Supervisor {
    stats: bool,
    profile: Option<Profile>,
    limit: Option<(Duration, Instant)>,
    /// The process's one VM, in a mode that has just one.
    kept: OnceLock<(Arc<Vm>, &'static Mapping)>,
    /// The VM that is at work.
    present: Mutex<Weak<Vm>>,
    /// Held from the first report to the end of the process.
    ending: Mutex<()>,
}

impl Supervisor {
    /// The calling thread is to [`Self::watch`].
    pub fn start(command: &Command) -> Result<&'static Self, Refusal> {
        let profile = command.profile.as_deref().map(Profile::create).transpose()?;
        signals::listen_to(libc::SIGQUIT);
        // With nothing to report, a signal's default action does as well. Java takes these over if it has hooks to run.
        if command.stats || profile.is_some() {
            let endings = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter();
            endings.filter(|&signal| !signals::is_ignored(signal)).for_each(signals::listen_to);
        }
        let limit = command.timeout.and_then(|limit| Some((limit, Instant::now().checked_add(limit)?)));
        let (kept, present, ending) = Default::default();
        // Taking the VM apart at the end would only cost time.
        Ok(Box::leak(Box::new(Self { stats: command.stats, profile, limit, kept, present, ending })))
    }

    /// Takes the VM that the reports are about.
    pub fn keep(&'static self, vm: Vm, mapping: &'static Mapping) -> &'static Vm {
        let (vm, _) = self.kept.get_or_init(|| (self.attend(vm), mapping));
        super::crash::watch(vm);
        vm
    }

    /// For as long as it lasts, this is the VM whose threads are dumped.
    pub fn attend(&self, vm: Vm) -> Arc<Vm> {
        let vm = Arc::new(vm);
        *self.present.lock() = Arc::downgrade(&vm);
        vm
    }

    /// Runs `body`, and samples `vm` meanwhile if a profile is wanted.
    pub fn profile<T>(&self, vm: &Vm, mapping: &Mapping, body: impl FnOnce() -> T) -> Result<T, Refusal> {
        match &self.profile {
            Some(profile) => profile.sample_during(vm, mapping, body),
            None => Ok(body()),
        }
    }

    /// Ends the process with the status that `command` gives.
    pub fn run(&self, command: impl FnOnce() -> i32) -> ! {
        self.exit(self.exit_on_panic(command))
    }

    fn exit_on_panic<T>(&self, work: impl FnOnce() -> T) -> T {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| self.exit(BROKEN_STATUS))
    }

    /// Does work that may never end, such as reading a pipe, and leaves no thread behind.
    pub fn during<T: Send>(&'static self, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
        if self.limit.is_none() && !self.stats && self.profile.is_none() {
            return Ok(self.exit_on_panic(work));
        }
        let (watcher, is_done) = (std::thread::current(), AtomicBool::new(false));
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().spawn_scoped(scope, || {
                let result = self.exit_on_panic(work);
                is_done.store(true, Ordering::Release);
                watcher.unpark();
                result
            })?;
            while !is_done.load(Ordering::Acquire) {
                self.wait_once();
            }
            Ok(worker.join().expect("a panic would have ended the process"))
        })
    }

    pub fn exit(&self, status: i32) -> ! {
        self.report_and_exit(status, || ())
    }

    /// Waits for the time limit and for signals, until the process ends.
    pub fn watch(&'static self) -> ! {
        loop {
            self.wait_once();
        }
    }

    fn wait_once(&'static self) {
        for signal in signals::take() {
            match signal {
                libc::SIGQUIT => _ = std::thread::Builder::new().spawn(|| self.print_threads()),
                _ => self.end_soon(128 + signal, || ()),
            }
        }
        match self.limit {
            Some((limit, end)) if Instant::now() >= end => self.end_soon(TIMEOUT_STATUS, move || {
                complain(format_args!("stopped after {} seconds", limit.as_secs_f64()));
                self.print_threads();
            }),
            Some((_, end)) => std::thread::park_timeout(end.saturating_duration_since(Instant::now())),
            None => std::thread::park(),
        }
    }

    fn end_soon(&'static self, status: i32, explain: impl FnOnce() + Send + 'static) -> ! {
        if std::thread::Builder::new().spawn(move || self.report_and_exit(status, explain)).is_ok() {
            std::thread::sleep(GRACE);
        }
        // SAFETY: it has no precondition. Unlike `exit`, it flushes no stream, and may race with that.
        unsafe { libc::_exit(status) }
    }

    fn print_threads(&self) {
        let vm = self.present.lock().upgrade();
        let Some(Ok(dump)) = vm.map(|vm| vm.thread_dump()) else { return };
        let text = match self.kept.get().filter(|(_, mapping)| !mapping.is_empty()) {
            Some((_, mapping)) => mapping.retrace(&dump.to_string(), &[]),
            None => dump.to_string(),
        };
        let _ = std::io::stderr().write_all(format!("\n{text}\n").as_bytes());
    }

    /// The profile is saved first, as all else is printed.
    fn report_and_exit(&self, status: i32, explain: impl FnOnce()) -> ! {
        let _ending = self.ending.lock();
        let saved = self.profile.as_ref().map(Profile::write);
        explain();
        self.present.lock().upgrade().inspect(|vm| vm.halt(status));
        if let Some(Ok(message) | Err(Refusal(message))) = saved {
            complain(message);
        }
        if self.stats {
            // A mode such as `--verify` starts no VM, so every count is zero.
            stats::print(&self.kept.get().map(|(vm, _)| vm.statistics()).unwrap_or_default());
        }
        std::process::exit(status)
    }
}

//! What surrounds a command in every mode: its time limit, signals, its profile, and the reports at its end.
//!
//! The process's first thread watches the clock and the signals. It leaves each report to another thread, since a
//! stream that nobody reads, or a VM that cannot be stopped, must not keep it from ending the process.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use dalvik_run::analysis::{App, Profile};
use dalvik_run::{BROKEN_STATUS, Vm};
use parking_lot::Mutex;

use super::arguments::Options;
use super::profile::ProfileFile;
use super::{Refusal, complain, signals, stats};

const TIMEOUT_STATUS: i32 = 124;
/// How long the reports may take, once the process has to end.
const GRACE: Duration = Duration::from_secs(2);

pub struct Supervisor {
    stats: bool,
    profile: Option<ProfileFile>,
    limit: Option<(Duration, Instant)>,
    /// The process's one VM, in a mode that has just one.
    kept: OnceLock<App>,
    /// The VM that is at work, in a mode that has several.
    present: Mutex<Weak<Vm>>,
    /// Held from the first report to the end of the process.
    ending: Mutex<()>,
}

impl Supervisor {
    /// The calling thread is to [`Self::watch`].
    pub fn start(Options { watch, limits, .. }: &Options) -> Result<&'static Self, Refusal> {
        let stats = watch.stats.is_some();
        let profile = watch.profile.as_deref().map(ProfileFile::create).transpose()?;
        signals::listen_to(libc::SIGQUIT);
        // With nothing to report, a signal's default action does as well. Java takes these over if it has hooks to run.
        if stats || profile.is_some() {
            let endings = [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter();
            endings.filter(|&signal| !signals::is_ignored(signal)).for_each(signals::listen_to);
        }
        let limit = limits.timeout.and_then(|limit| Some((limit, Instant::now().checked_add(limit)?)));
        let (kept, present, ending) = Default::default();
        // Taking the VM apart at the end would only cost time.
        Ok(Box::leak(Box::new(Self { stats, profile, limit, kept, present, ending })))
    }

    /// Takes the VM that the reports are about.
    pub fn keep(&'static self, app: App) -> &'static App {
        let app = self.kept.get_or_init(|| app);
        super::crash::watch(app.vm());
        app
    }

    /// For as long as it lasts, this is the VM whose threads are dumped.
    pub fn attend(&self, vm: &Arc<Vm>) {
        *self.present.lock() = Arc::downgrade(vm);
    }

    fn with_vm<T>(&self, work: impl FnOnce(&Vm) -> T) -> Option<T> {
        let present = self.present.lock().upgrade();
        self.kept.get().map(App::vm).or(present.as_deref()).map(work)
    }

    /// Where samples go, if a profile is wanted.
    pub fn profile(&self) -> Option<&Arc<Profile>> {
        self.profile.as_ref().map(|file| &file.profile)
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
        let Some(Ok(dump)) = self.with_vm(Vm::thread_dump) else { return };
        let text = match self.kept.get().map(App::mapping).filter(|mapping| !mapping.is_empty()) {
            Some(mapping) => mapping.retrace(&dump.to_string(), &[]),
            None => dump.to_string(),
        };
        let _ = std::io::stderr().write_all(format!("\n{text}\n").as_bytes());
    }

    /// The profile is saved first, as all else is printed.
    fn report_and_exit(&self, status: i32, explain: impl FnOnce()) -> ! {
        let _ending = self.ending.lock();
        let saved = self.profile.as_ref().map(ProfileFile::write);
        explain();
        self.with_vm(|vm| vm.halt(status));
        if let Some(Ok(message) | Err(Refusal(message))) = saved {
            complain(message);
        }
        if self.stats {
            // A mode such as `--verify` starts no VM, so every count is zero.
            stats::print(&self.kept.get().map(|app| app.vm().statistics()).unwrap_or_default());
        }
        self.kept.get().inspect(|app| app.vm().save_cache());
        std::process::exit(status)
    }
}

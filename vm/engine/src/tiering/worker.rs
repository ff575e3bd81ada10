//! The queue of requests, and the threads that compile them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use dalvik_core::code::InstallError;
use dalvik_core::thread::{Attachment, Thread};
use dalvik_core::{Group, Held, Method, OwnedGlobal, Runtime, Scope, Unheld};
use dalvik_jit::{Compiled, Request, Tier};

use super::program::{Findings, RunningProgram};
use super::settings::Counts;
use super::{Compiler, log};
use crate::engine::Engine;

/// Passes recurse over dominator trees and inlined calls. Only the pages that are used cost anything.
const STACK_SIZE: usize = 256 << 20;
/// What that allows for each code unit of the longest method that is compiled.
const STACK_PER_CODE_UNIT: usize = STACK_SIZE / dalvik_jit::builder::MOST_CODE_UNITS as usize;

const MOST_WORKERS: usize = 4;
/// Another worker is started when so many jobs wait for each that there is.
const JOBS_PER_WORKER: usize = 8;

/// One core is left to the program. Each stack takes its share of a limited address space, so there it is one.
fn most_workers(runtime: &Runtime) -> usize {
    let spare = dalvik_natives::processors(runtime) - 1;
    if runtime.options.address_room.is_some() { 1 } else { spare.min(MOST_WORKERS) }
}

fn stack_size(runtime: &Runtime) -> usize {
    runtime.options.within_room(STACK_SIZE, 16).max(8 << 20)
}

#[derive(Default)]
pub(super) struct Queue {
    jobs: Vec<Job>,
    /// How many workers there are, and those of them that have nothing to do.
    workers: usize,
    idle: Vec<Arc<Thread>>,
}

impl Queue {
    pub(super) fn forget_unloading(&mut self) {
        self.jobs.retain(|job| !job.method.class().group().is_unloading());
    }
}

struct Job {
    method: Unheld<Method>,
    request: Request,
    counts_when_queued: Counts,
    /// Who waits for it, and the flag that tells them that it is done. They cannot go by whether the request is
    /// pending, since another thread may have made the same request again by the time that they wake.
    waiter: Option<(Arc<Thread>, Arc<AtomicBool>)>,
}

impl Job {
    /// Quick jobs go first, as they cost little and end interpretation. Among equals, the hottest does.
    fn priority(&self) -> (bool, u32) {
        let (then, now) = (self.counts_when_queued, Counts::of(&self.method));
        let heat = now.calls.saturating_sub(then.calls).saturating_add(now.edges.saturating_sub(then.edges));
        (self.request.tier == Tier::Quick, heat)
    }
}

/// How a request ended.
pub(super) enum Outcome {
    Installed {
        start: usize,
        size: usize,
    },
    /// What the code assumed ceased to hold while it was being compiled, or better code came first.
    Stale,
    Declined(String),
    Failed(String),
}

impl Compiler {
    pub(super) fn enqueue(&self, cx: &mut Scope<'_>, method: &Method, request: Request, wait: bool) {
        let runtime = cx.runtime();
        let mut queue = self.queue.lock();
        let is_behind = queue.idle.is_empty() && queue.jobs.len() >= JOBS_PER_WORKER * queue.workers;
        if is_behind && (queue.workers == 0 || queue.workers < most_workers(runtime)) {
            queue.workers += usize::from(start_worker(runtime).is_ok());
        }
        if queue.workers == 0 {
            drop(queue);
            return self.finish(method, request, None, false);
        }
        let is_done = wait.then(|| Arc::new(AtomicBool::new(false)));
        let waiter =
            is_done.clone().and_then(|is_done| Some((runtime.threads.find(cx.thread().id)?, is_done)));
        let counts_when_queued = Counts::of(method);
        // SAFETY: `forget_unloading` takes the job out of the queue, and `take_job` holds its method.
        queue.jobs.push(Job { method: unsafe { Unheld::new(method) }, request, counts_when_queued, waiter });
        let worker = queue.idle.pop();
        drop(queue);
        worker.inspect(|worker| worker.wake());
        if let Some(is_done) = is_done {
            // A thread that is told to terminate meanwhile finds that out again at its next poll.
            let _ = cx.sleep_until(None, |_| is_done.load(Ordering::Acquire));
        }
    }

    /// The best job, and its method.
    fn take_job(&self, cx: &Scope<'_>) -> Option<(Job, Held<Method>)> {
        let jobs = &mut self.queue.lock().jobs;
        let best = (0..jobs.len()).max_by_key(|&index| jobs[index].priority())?;
        let method = cx.runtime().hold(&*jobs[best].method);
        Some((jobs.swap_remove(best), method))
    }

    /// Compiles until the VM halts.
    fn work(&self, attachment: &mut Attachment) {
        let this = Arc::clone(attachment.thread());
        let has_job = || {
            let Queue { jobs, idle, .. } = &mut *self.queue.lock();
            idle.retain(|worker| worker.id != this.id);
            idle.extend(jobs.is_empty().then(|| Arc::clone(&this)));
            !jobs.is_empty()
        };
        while attachment.enter(|cx| cx.sleep_until(None, |_| has_job())).is_ok() {
            let Some((Job { request, waiter, .. }, method)) = attachment.enter(|cx| self.take_job(cx)) else {
                continue;
            };
            self.run_job(attachment, &method, request);
            drop(method);
            if let Some((thread, is_done)) = waiter {
                is_done.store(true, Ordering::Release);
                thread.wake();
            }
        }
    }

    fn run_job(&self, attachment: &mut Attachment, method: &Method, request: Request) {
        let (settings, started) = (self.settings_for(method), Instant::now());
        if self.is_overtaken(method, request) {
            return self.finish(method, request, None, false);
        }
        let mut options = log::options_for(&settings, method);
        let runtime = Arc::clone(attachment.runtime());
        let most_code_units = stack_size(&runtime) / STACK_PER_CODE_UNIT;
        // SAFETY: only the compiler is given it, with a request for that method.
        let program = unsafe { RunningProgram::new(self, &runtime, attachment, method) };
        if self.keeps_source_maps.load(Ordering::SeqCst) {
            options.to_mut().source_map = true;
        }
        let compiled = catch_unwind(AssertUnwindSafe(|| {
            let is_doomed = settings.panic_on.as_ref().is_some_and(|pattern| pattern.matches_method(method));
            assert!(!is_doomed, "the compiler was asked to panic");
            match method.code().map_or(0, |code| code.bytecode.len() as usize) {
                length if length > most_code_units => {
                    Err(format!("it has more than {most_code_units} code units"))
                }
                _ => dalvik_jit::compile(&program, request, &options).map_err(|reason| reason.to_string()),
            }
        }));
        let mut findings = program.into_findings();
        let time = started.elapsed();

        let (outcome, report) = match compiled {
            Ok(Ok(Compiled { code, report })) => {
                (attachment.enter(|cx| self.install(cx, method, request, code, &findings)), report)
            }
            Ok(Err(reason)) => (Outcome::Declined(reason), Default::default()),
            Err(_) => (Outcome::Failed("the compiler panicked".to_owned()), Default::default()),
        };
        attachment.enter(|cx| findings.objects.drain(..).for_each(|object| cx.release(object)));
        log::compilation(&settings, method, request, &outcome, time, &report);

        let mut statistics = self.statistics.lock();
        statistics.time += time;
        report
            .fired
            .iter()
            .for_each(|(rule, &count)| *statistics.fired.entry(rule).or_default() += u64::from(count));
        match outcome {
            Outcome::Installed { .. } if request.loop_entry.is_some() => statistics.loop_compilations += 1,
            Outcome::Installed { .. } => statistics.compiled_methods += 1,
            Outcome::Stale => {}
            Outcome::Declined(_) => statistics.declined_methods += 1,
            Outcome::Failed(_) => statistics.failures += 1,
        }
        drop(statistics);
        if !matches!(outcome, Outcome::Installed { .. }) {
            self.finish(method, request, None, !matches!(outcome, Outcome::Stale));
        }
    }

    fn install(
        &self,
        cx: &mut Scope<'_>,
        method: &Method,
        request: Request,
        machine: dalvik_abi::code::MachineCode,
        findings: &Findings,
    ) -> Outcome {
        if !cx.runtime().code.has_room_for(&machine) {
            cx.sweep_code();
        }

        // Nothing can break an assumption between the check and the publication, since that takes this lock.
        let mut assumptions = self.assumptions.lock();
        if findings.ran_out_of_memory
            || findings.methods_replaced != assumptions.methods_replaced
            || !findings.assumptions.iter().all(|assumption| assumptions.holds(assumption))
            || !findings.handles.iter().all(|linked| linked.holds(cx))
        {
            return Outcome::Stale;
        }
        let groups: Vec<&Group> = findings.groups.iter().map(|group| &**group).collect();
        let objects: Vec<_> = findings.objects.iter().map(OwnedGlobal::global).collect();
        // SAFETY: the compiler has just made it, and has found those groups.
        match unsafe { cx.install_code(method, request.loop_entry, machine, &objects, &groups) } {
            Ok(code) => {
                let installed = Outcome::Installed { start: code.start, size: code.size };
                findings
                    .assumptions
                    .iter()
                    .for_each(|&assumption| assumptions.add_dependent(assumption, &code));
                findings.handles.iter().for_each(|linked| assumptions.handles.add(cx, linked, &code));
                self.finish(method, request, Some(code), false);
                installed
            }
            Err(cause @ InstallError::Full) => Outcome::Declined(cause.to_string()),
            Err(cause) => Outcome::Failed(cause.to_string()),
        }
    }
}

fn start_worker(runtime: &Runtime) -> std::io::Result<()> {
    let (sender, receiver) = std::sync::mpsc::channel::<Attachment>();
    // The thread comes first, because a running thread may not drop an attachment.
    let worker = std::thread::Builder::new()
        .name("compiler".to_owned())
        .stack_size(stack_size(runtime))
        .spawn(move || {
            if let Ok(mut attachment) = receiver.recv() {
                let runtime = Arc::clone(attachment.runtime());
                runtime.halting_on_panic(|| Engine::of(&runtime).compiler.work(&mut attachment));
            }
        })?;
    runtime.threads.adopt(worker);
    sender.send(runtime.attach(None)?.into_bystander()).expect("the thread is waiting for it");
    Ok(())
}

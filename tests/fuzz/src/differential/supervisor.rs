//! Starts workers, hands them programs, and notices when they die or hang.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::{Failure, Symptom, word};
use crate::settings::Settings;

/// The loaders that a worker makes are never unloaded, so each program makes collections slower.
const PROGRAMS_PER_WORKER: u32 = 400;
/// A worker that uses no processor time is hung after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

pub struct Supervisor {
    /// The `dalvik-fuzz` executable.
    executable: PathBuf,
    worker: Option<Worker>,
    /// The processor time after which the interpreter's run, and the JIT's, is taken to hang.
    pub limits: [Duration; 2],
    /// Whether new workers print each compilation and deoptimization.
    pub traces: bool,
    counts: BTreeMap<String, u64>,
}

impl Supervisor {
    pub fn new(executable: PathBuf) -> Supervisor {
        Supervisor {
            executable,
            worker: None,
            limits: [Duration::from_secs(5); 2],
            traces: false,
            counts: BTreeMap::new(),
        }
    }

    /// Runs a program both ways. An error is a worker that cannot be started.
    pub fn run(&mut self, file: &[u8], settings: &Settings) -> io::Result<Option<Failure>> {
        if self.worker.as_ref().is_some_and(|worker| worker.programs >= PROGRAMS_PER_WORKER) {
            self.retire_worker();
        }
        let mut worker =
            self.worker.take().map_or_else(|| Worker::start(&self.executable, self.traces), Ok)?;
        worker.programs += 1;
        // If the worker has died, the wait for its answer will say how.
        _ = worker
            .input
            .write_all(&[format!("{} {settings} {}\n", word::RUN, file.len()).as_bytes(), file].concat());
        let mut stages = [(word::INTERPRETED, false), (word::AGREE, true)].into_iter().zip(self.limits);
        let failure = stages.find_map(|((expected, is_under_jit), limit)| {
            let (symptom, detail) = worker.expect(expected, limit).err()?;
            Some(Failure { symptom, is_under_jit, detail })
        });
        // Wrong code may have damaged the heap, so a worker is not used again after any failure of its own.
        self.worker =
            failure.as_ref().is_none_or(|failure| failure.symptom == Symptom::Unusable).then_some(worker);
        Ok(failure)
    }

    /// What the compiler has done, and how often, in the workers that ended well. The next program gets a new VM.
    pub fn retire_worker(&mut self) -> &BTreeMap<String, u64> {
        if let Some(mut worker) = self.worker.take() {
            _ = writeln!(worker.input, "{}", word::COUNTS);
            let line = worker.expect(word::COUNTS, LONGEST_WAIT).unwrap_or_default();
            for (name, count) in line.split('\t').filter_map(|entry| entry.rsplit_once('=')) {
                *self.counts.entry(name.to_owned()).or_default() += count.parse().unwrap_or(0);
            }
        }
        &self.counts
    }
}

struct Worker {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    programs: u32,
}

impl Worker {
    fn start(executable: &Path, traces: bool) -> io::Result<Worker> {
        let mut process = Command::new(executable)
            .arg("worker")
            .args(traces.then_some("tracing"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut worker = Worker { process, input, lines, programs: 0 };
        let started = worker.expect(word::READY, LONGEST_WAIT);
        started.map_err(|(symptom, detail)| {
            io::Error::other(format!("the VM did not start: {symptom:?}: {detail}"))
        })?;
        Ok(worker)
    }

    /// The rest of the next line, if it starts with `expected`.
    fn expect(&mut self, expected: &str, limit: Duration) -> Result<String, (Symptom, String)> {
        let line = self.next_line(limit)?;
        let (first, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match (first, rest.split_once(' ')) {
            _ if first == expected => Ok(rest.to_owned()),
            (word::PANIC, Some((place, message))) => {
                Err((Symptom::Panic(place.to_owned()), message.to_owned()))
            }
            (word::DIFFER, _) => Err((Symptom::Mismatch, rest.to_owned())),
            (word::UNUSABLE, _) => Err((Symptom::Unusable, rest.to_owned())),
            _ => Err((Symptom::Unusable, format!("it printed {line:?}"))),
        }
    }

    /// The limit is on processor time, so that a busy machine does not look like a hang.
    fn next_line(&mut self, limit: Duration) -> Result<String, (Symptom, String)> {
        let (started, mut first_reading) = (Instant::now(), None);
        loop {
            match self.lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err((
                        Symptom::Crash,
                        self.process.wait().map_or_else(|it| it.to_string(), |it| it.to_string()),
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {
                    let reading = self.processor_time().unwrap_or_default();
                    let used = reading.saturating_sub(*first_reading.get_or_insert(reading));
                    if used > limit || started.elapsed() > LONGEST_WAIT {
                        return Err((Symptom::Hang, format!("no answer after {used:?} of processor time")));
                    }
                }
            }
        }
    }

    fn processor_time(&self) -> Option<Duration> {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id())).ok()?;
        // The 12th and 13th fields after the name are user and system time, in hundredths of a second.
        let times = status.rsplit(')').next()?.split_whitespace().skip(11).take(2);
        times.map(|ticks| Some(Duration::from_millis(10) * ticks.parse().ok()?)).sum()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

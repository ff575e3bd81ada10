//! Every thread's stack and locks, in words that are close to HotSpot's.

use std::fmt::{self, Write as _};

use dalvik_core::thread::{Awaited, Lock, ThreadState, ThreadStatus, deadlocks};
use rustc_hash::FxHashMap;

use super::{Frame, Result, Vm};

const MOST_FRAMES: usize = 1024;

/// What a VM's threads were doing at one moment. `{}` prints their stacks and locks, and any deadlock.
#[derive(Clone, Debug)]
pub struct ThreadDump {
    text: String,
    deadlocks: Vec<Vec<String>>,
}

impl Vm {
    /// Pauses every thread for a moment. It runs no Java, so it works whatever state the program is in.
    pub fn thread_dump(&self) -> Result<ThreadDump> {
        Ok(self.observer()?.enter(|cx| ThreadDump::of(&cx.thread_states())))
    }
}

impl ThreadDump {
    /// The names of the threads in each cycle that waits for monitors, locks or class initializers.
    pub fn deadlocks(&self) -> &[Vec<String>] {
        &self.deadlocks
    }

    fn of(states: &[ThreadState<'_>]) -> Self {
        let threads = Threads(states.iter().map(|state| (state.id, state)).collect());
        let cycles = deadlocks(states, |_| true);
        let mut text = "Full thread dump of dalvik-run:\n".to_owned();
        let _ = states.iter().try_for_each(|state| threads.write_thread(&mut text, state));
        let _ = cycles.iter().try_for_each(|cycle| threads.write_deadlock(&mut text, cycle));
        let names = |cycle: &Vec<&ThreadState<'_>>| cycle.iter().map(|state| state.name.clone()).collect();
        Self { text, deadlocks: cycles.iter().map(names).collect() }
    }
}

impl fmt::Display for ThreadDump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// By id.
struct Threads<'a>(FxHashMap<u64, &'a ThreadState<'a>>);

impl<'a> Threads<'a> {
    fn awaited_by(&self, state: &ThreadState<'_>) -> Option<&'a ThreadState<'a>> {
        self.0.get(&state.awaited?.1?).copied()
    }

    fn write_thread(&self, text: &mut String, state: &ThreadState<'_>) -> fmt::Result {
        let daemon = if state.is_daemon { " daemon" } else { "" };
        writeln!(text, "\n{:?} #{}{daemon}", state.name, state.id)?;
        writeln!(text, "   java.lang.Thread.State: {}", status_in_words(state.status))?;
        let mut frames = state.frames.iter().filter(|frame| !frame.method.is_hidden());
        frames
            .by_ref()
            .take(MOST_FRAMES)
            .try_for_each(|&frame| writeln!(text, "\tat {}", Frame::of(frame)))?;
        if let left @ 1.. = frames.count() {
            writeln!(text, "\t... {left} more")?;
        }
        self.wait_in_words(state).map_or(Ok(()), |wait| writeln!(text, "\t- {wait}"))?;
        state.locks.iter().rev().try_for_each(|&lock| writeln!(text, "\t- locked {}", lock_in_words(lock)))
    }

    fn write_deadlock(&self, text: &mut String, cycle: &[&ThreadState<'_>]) -> fmt::Result {
        writeln!(text, "\nFound one Java-level deadlock:")?;
        let mut write = |state: &ThreadState| {
            writeln!(text, "  {:?}: {}", state.name, self.wait_in_words(state).unwrap_or_default())
        };
        cycle.iter().try_for_each(|state| write(state))
    }

    fn wait_in_words(&self, state: &ThreadState<'_>) -> Option<String> {
        let (what, link) = match state.awaited?.0 {
            Awaited::Monitor(lock) => (format!("waiting to lock {}", lock_in_words(lock)), "held"),
            Awaited::Notification(lock) => (format!("waiting on {}", lock_in_words(lock)), "held"),
            Awaited::Synchronizer(lock) => (format!("parking to wait for {}", lock_in_words(lock)), "held"),
            Awaited::Initialization(class) => (format!("waiting for class {class}"), "being initialized"),
        };
        let owner = self.awaited_by(state).map(|owner| format!(", which is {link} by {:?}", owner.name));
        Some(what + &owner.unwrap_or_default())
    }
}

fn lock_in_words(Lock { class, mirrored, identity, .. }: Lock<'_>) -> String {
    let of = mirrored.map(|mirrored| format!(" for {mirrored}")).unwrap_or_default();
    format!("<{identity:#010x}> (a {class}{of})")
}

fn status_in_words(status: ThreadStatus) -> &'static str {
    match status {
        ThreadStatus::Terminated => "TERMINATED",
        ThreadStatus::Runnable => "RUNNABLE",
        ThreadStatus::Sleeping => "TIMED_WAITING (sleeping)",
        ThreadStatus::Waiting => "WAITING (on object monitor)",
        ThreadStatus::TimedWaiting => "TIMED_WAITING (on object monitor)",
        ThreadStatus::Parked => "WAITING (parking)",
        ThreadStatus::TimedParked => "TIMED_WAITING (parking)",
        ThreadStatus::Blocked => "BLOCKED (on object monitor)",
    }
}

//! The timer of `alarm` and `setitimer`. A thread of the host's waits for it while it is set.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use rustix::io::Errno;

use super::{clock, signals};
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::thread::Shared;

const SIGNAL: i32 = 14;
/// A timer that repeats faster would keep a core busy.
const LEAST_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Alarm {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    due: Option<Instant>,
    interval: Duration,
    /// The thread that set it, which gets the signal.
    target: Weak<Shared>,
    has_waiter: bool,
}

impl State {
    /// The interval and the time that is left, as in a `struct itimerval`.
    fn setting(&self) -> [Duration; 2] {
        [self.interval, self.due.map_or(Duration::ZERO, |due| due.saturating_duration_since(Instant::now()))]
    }
}

impl Alarm {
    pub fn cancel(&self) {
        self.state.lock().due = None;
        self.changed.notify_one();
    }

    /// Returns the setting that it had.
    fn set(
        self: &Arc<Self>,
        target: &Arc<Shared>,
        [interval, delay]: [Duration; 2],
    ) -> Outcome<[Duration; 2]> {
        let mut state = self.state.lock();
        let (old, due) = (state.setting(), Instant::now().checked_add(delay).filter(|_| !delay.is_zero()));
        if due.is_some() && !state.has_waiter {
            let alarm = Arc::clone(self);
            std::thread::Builder::new().spawn(move || alarm.wait()).map_err(|_| Errno::AGAIN)?;
            state.has_waiter = true;
        }
        (state.due, state.interval, state.target) = (due, interval, Arc::downgrade(target));
        self.changed.notify_one();
        Ok(old)
    }

    fn wait(&self) {
        let mut state = self.state.lock();
        while let Some(due) = state.due {
            if Instant::now() < due {
                self.changed.wait_until(&mut state, due);
                continue;
            }
            let target = state.target.upgrade().inspect(|target| signals::post(target, SIGNAL));
            let repeats = target.is_some() && !state.interval.is_zero();
            state.due = Instant::now().checked_add(state.interval.max(LEAST_INTERVAL)).filter(|_| repeats);
        }
        state.has_waiter = false;
    }
}

pub fn register(t: &mut Table) {
    t.add("alarm", |g: &mut Guest, seconds: u32| {
        let setting = [Duration::ZERO, Duration::from_secs(seconds.into())];
        let [_, left] = g.process.kernel.alarm.set(&g.thread.shared, setting)?;
        Ok(left.as_secs_f64().ceil() as u32)
    });
    t.add_call(103, "setitimer", |g: &mut Guest, which: i32, new: u64, old: u64| {
        require_real_time(which)?;
        let setting = [clock::read_timeval(g, new)?, clock::read_timeval(g, new + 16)?];
        write(g, old, g.process.kernel.alarm.set(&g.thread.shared, setting)?)
    });
    t.add_call(102, "getitimer", |g: &mut Guest, which: i32, out: u64| {
        require_real_time(which)?;
        write(g, out, g.process.kernel.alarm.state.lock().setting())
    });
}

/// There are no timers of processor time.
fn require_real_time(which: i32) -> Outcome {
    require(which == 0, Errno::INVAL)
}

fn write(g: &Guest, out: u64, setting: [Duration; 2]) -> Outcome {
    if out != 0 {
        g.at(out).set_all(0, &setting.map(clock::timeval))?;
    }
    Ok(())
}

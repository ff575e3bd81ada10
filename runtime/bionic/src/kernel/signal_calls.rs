//! `<signal.h>`

use std::time::Instant;

use rustix::io::Errno;

use super::clock;
use super::signal_frame::{self, Cause};
use super::signals::{self, Action, LAST, bit};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::wait::{Event, Woke};

/// Bionic keeps those before it for itself.
const FIRST_REAL_TIME: i32 = 41;

pub fn register(t: &mut Table) {
    t.add("sigaction sigaction64", |g: &mut Guest, signal: i32, new: u64, old: u64| {
        sigaction(g, signal, new, old, &LIBC_LAYOUT)
    });
    t.add_bare_call(134, "rt_sigaction", |g: &mut Guest, signal: i32, new: u64, old: u64| {
        sigaction(g, signal, new, old, &KERNEL_LAYOUT)
    });
    t.add("signal bsd_signal", |g: &mut Guest, signal: i32, handler: u64| {
        const RESTART: u32 = 0x1000_0000;
        Ok(exchange(g, signal, Some(Action { handler, flags: RESTART, ..Action::default() }))?.handler)
    });
    t.add_call(135, "sigprocmask sigprocmask64", sigprocmask);
    t.add_with_status("pthread_sigmask pthread_sigmask64", sigprocmask);
    t.add_call(132, "sigaltstack", sigaltstack);
    t.add_call(133, "sigsuspend sigsuspend64", sigsuspend);
    t.add_call(136, "sigpending sigpending64", |g: &mut Guest, set: u64| {
        Ok(g.memory.write(set, g.thread.shared.signals.pending())?)
    });
    t.add_call(137, "sigtimedwait sigtimedwait64", sigtimedwait);
    t.add("sigwaitinfo sigwaitinfo64", |g: &mut Guest, set: u64, info: u64| sigtimedwait(g, set, info, 0));
    t.add_with_status("sigwait sigwait64", |g: &mut Guest, set: u64, signal: u64| {
        Ok(g.memory.write(signal, sigtimedwait(g, set, 0, 0)?)?)
    });
    t.add_bare_call(139, "rt_sigreturn", signal_frame::leave);
    t.add("pause", |g: &mut Guest| g.sleep_until(None).and_then(|_| fail::<()>(Errno::INTR)));

    t.add("raise", |g: &mut Guest, signal: i32| tkill(g, g.thread.shared.id, signal));
    t.add_call(129, "kill", kill);
    t.add_bare_call(130, "tkill", tkill);
    t.add_call(131, "tgkill", tgkill);
    t.add_bare_call(240, "rt_tgsigqueueinfo", tgkill);
    t.add_with_status("pthread_kill", |g: &mut Guest, handle: u64, signal: i32| {
        tkill(g, g.process.threads.get(handle).ok_or(Errno::SRCH)?.id, signal)
    });

    t.add("sigemptyset sigemptyset64", |g: &mut Guest, set: u64| Ok(g.memory.write(set, 0u64)?));
    t.add("sigfillset sigfillset64", |g: &mut Guest, set: u64| Ok(g.memory.write(set, u64::MAX)?));
    t.add("sigaddset sigaddset64", |g: &mut Guest, set: u64, signal: i32| {
        Ok(g.memory.write(set, g.memory.read::<u64>(set)? | checked_bit(signal)?)?)
    });
    t.add("sigdelset sigdelset64", |g: &mut Guest, set: u64, signal: i32| {
        Ok(g.memory.write(set, g.memory.read::<u64>(set)? & !checked_bit(signal)?)?)
    });
    t.add("sigismember sigismember64", |g: &mut Guest, set: u64, signal: i32| {
        Ok(g.memory.read::<u64>(set)? & checked_bit(signal)? != 0)
    });
    t.add_pure("__libc_current_sigrtmin", || FIRST_REAL_TIME);
    t.add_pure("__libc_current_sigrtmax", || LAST);
}

fn checked_bit(signal: i32) -> Outcome<u64> {
    require((1..=LAST).contains(&signal), Errno::INVAL).map(|()| bit(signal))
}

/// The offsets of the fields of a `struct sigaction`.
struct Layout {
    handler: u64,
    flags: u64,
    mask: u64,
    restorer: u64,
}

const LIBC_LAYOUT: Layout = Layout { flags: 0, handler: 8, mask: 16, restorer: 24 };
const KERNEL_LAYOUT: Layout = Layout { handler: 0, flags: 8, restorer: 16, mask: 24 };

fn sigaction(g: &mut Guest, signal: i32, new: u64, old: u64, layout: &Layout) -> Outcome {
    let (new, old) = (g.at(new), g.at(old));
    let action = match new.address {
        0 => None,
        _ => Some(Action {
            handler: new.get(layout.handler)?,
            flags: new.get(layout.flags)?,
            mask: new.get(layout.mask)?,
            restorer: new.get(layout.restorer)?,
        }),
    };
    let previous = exchange(g, signal, action)?;
    if old.address != 0 {
        old.set(layout.handler, previous.handler)?;
        old.set(layout.flags, u64::from(previous.flags))?;
        old.set(layout.mask, previous.mask)?;
        old.set(layout.restorer, previous.restorer)?;
    }
    Ok(())
}

fn exchange(g: &Guest, signal: i32, new: Option<Action>) -> Outcome<Action> {
    checked_bit(signal)?;
    require(new.is_none() || !matches!(signal, signals::KILL | signals::STOP), Errno::INVAL)?;
    let action = &mut g.process.kernel.actions.0.lock()[signal as usize];
    Ok(std::mem::replace(action, new.unwrap_or(*action)))
}

fn sigprocmask(g: &mut Guest, how: i32, new: u64, old: u64) -> Outcome {
    let signals = &g.thread.shared.signals;
    let before = signals.blocked();
    if new != 0 {
        let set: u64 = g.memory.read(new)?;
        let after = [before | set, before & !set, set];
        signals.set_blocked(*after.get(how as usize).ok_or(Errno::INVAL)?);
    }
    g.put_optional(old, before)?;
    signals::run_pending_handlers(g)
}

fn sigaltstack(g: &mut Guest, new: u64, old: u64) -> Outcome {
    const DISABLE: u32 = 2;
    const LEAST_SIZE: u64 = 5120;
    let new = g.at(new);
    let wanted = match new.address {
        0 => None,
        _ if new.get::<u32>(8)? & DISABLE != 0 => Some(None),
        _ if new.get::<u64>(16)? < LEAST_SIZE => return fail(Errno::NOMEM),
        _ => Some(Some((new.get(0)?, new.get(16)?))),
    };
    if old != 0 {
        signal_frame::write_alternate_stack(g, g.at(old))?;
    }
    if let Some(stack) = wanted {
        *g.thread.shared.signals.alternate_stack.lock() = stack;
    }
    Ok(())
}

fn sigsuspend(g: &mut Guest, mask: u64) -> Outcome {
    let signals = &g.thread.shared.signals;
    let before = signals.blocked();
    signals.set_blocked(g.memory.read(mask)?);
    g.sleep_until(None)?;
    signals::restore_mask(g, before);
    fail(Errno::INTR)
}

fn sigtimedwait(g: &mut Guest, set: u64, info: u64, timeout: u64) -> Outcome<i32> {
    /// A blocked signal ends no wait, so this one looks again at intervals.
    const INTERVAL: std::time::Duration = std::time::Duration::from_millis(10);
    let set: u64 = g.memory.read(set)?;
    let deadline =
        if timeout == 0 { None } else { Instant::now().checked_add(clock::read_duration(g, timeout)?) };
    loop {
        if let Some(signal) = g.thread.shared.signals.take(set) {
            if info != 0 {
                Cause::sent(signal).write_info(g, g.at(info))?;
            }
            return Ok(signal);
        }
        require(deadline.is_none_or(|deadline| Instant::now() < deadline), Errno::AGAIN)?;
        require(
            g.wait(Event::Nothing, Some(Instant::now() + INTERVAL), || Ok(true))? != Woke::Signalled,
            Errno::INTR,
        )?;
    }
}

/// The sender gets it, unless it blocks it and some other thread does not.
fn kill(g: &mut Guest, process: i32, signal: i32) -> Outcome {
    require(process == g.process.config.process_id || process == 0, Errno::SRCH)?;
    let mask = if signal == 0 { 0 } else { checked_bit(signal)? };
    let (me, all) = (&g.thread.shared, g.process.threads.list());
    let willing = [me].into_iter().chain(&all).find(|thread| thread.signals.blocked() & mask == 0);
    signals::send(g, willing.unwrap_or(me), signal)
}

fn tgkill(g: &mut Guest, process: i32, thread: i32, signal: i32) -> Outcome {
    require(process == g.process.config.process_id, Errno::SRCH)?;
    tkill(g, thread, signal)
}

fn tkill(g: &mut Guest, thread: i32, signal: i32) -> Outcome {
    require((0..=LAST).contains(&signal), Errno::INVAL)?;
    let target = g.process.threads.list().into_iter().find(|candidate| candidate.id == thread);
    signals::send(g, &*target.ok_or(Errno::SRCH)?, signal)
}

//! Signals, which exist only within the guest: sending them, and what then happens.

use std::sync::atomic::{AtomicU64, Ordering};

use dalvik_arm64::{Fault, FaultCause, PAGE_SIZE};
use parking_lot::Mutex;

use super::signal_frame::{self, Cause};
use crate::failure::{Outcome, Trap};
use crate::guest::Guest;
use crate::linker::system::{self, Entry};
use crate::thread::Shared;

pub const ILLEGAL_INSTRUCTION: i32 = 4;
pub const TRAP: i32 = 5;
pub const ABORT: i32 = 6;
pub const BUS_ERROR: i32 = 7;
pub const KILL: i32 = 9;
pub const SEGMENTATION_FAULT: i32 = 11;
const BROKEN_PIPE: i32 = 13;
pub const STOP: i32 = 19;
pub const LAST: i32 = 64;

pub const DEFAULT: u64 = 0;
pub const IGNORE: u64 = 1;
pub const ON_ALTERNATE_STACK: u32 = 0x0800_0000;
pub const NO_DEFER: u32 = 0x4000_0000;
pub const RESET_HANDLER: u32 = 0x8000_0000;

const NAMES: &str = "HUP:Hangup,INT:Interrupt,QUIT:Quit,ILL:Illegal instruction,TRAP:Trap,ABRT:Aborted,BUS:Bus error,\
    FPE:Floating point exception,KILL:Killed,USR1:User signal 1,SEGV:Segmentation fault,USR2:User signal 2,\
    PIPE:Broken pipe,ALRM:Alarm clock,TERM:Terminated,STKFLT:Stack fault,CHLD:Child exited,CONT:Continue,\
    STOP:Stopped (signal),TSTP:Stopped,TTIN:Stopped (tty input),TTOU:Stopped (tty output),\
    URG:Urgent I/O condition,XCPU:CPU time limit exceeded,XFSZ:File size limit exceeded,\
    VTALRM:Virtual timer expired,PROF:Profiling timer expired,WINCH:Window size changed,IO:I/O possible,\
    PWR:Power failure,SYS:Bad system call";

/// A signal's name after `SIG`, and its description.
pub fn names(signal: i32) -> Option<(&'static str, &'static str)> {
    NAMES.split(',').nth(usize::try_from(signal).ok()?.checked_sub(1)?)?.split_once(':')
}

pub fn bit(signal: i32) -> u64 {
    1 << (signal - 1)
}

#[derive(Clone, Copy, Default)]
pub struct Action {
    pub handler: u64,
    pub flags: u32,
    pub mask: u64,
    pub restorer: u64,
}

impl Action {
    fn ignores(&self, signal: i32) -> bool {
        // SIGCHLD, SIGCONT, SIGURG and SIGWINCH.
        self.handler == IGNORE || self.handler == DEFAULT && matches!(signal, 17 | 18 | 23 | 28)
    }
}

pub struct Actions(pub Mutex<[Action; LAST as usize + 1]>);

impl Default for Actions {
    fn default() -> Actions {
        let mut actions = [Action::default(); LAST as usize + 1];
        actions[BROKEN_PIPE as usize].handler = IGNORE;
        Actions(Mutex::new(actions))
    }
}

#[derive(Default)]
pub struct ThreadSignals {
    pending: AtomicU64,
    blocked: AtomicU64,
    /// Its start and size.
    pub alternate_stack: Mutex<Option<(u64, u64)>>,
}

impl ThreadSignals {
    #[inline]
    pub fn blocked(&self) -> u64 {
        self.blocked.load(Ordering::SeqCst)
    }

    pub fn set_blocked(&self, set: u64) {
        self.blocked.store(set & !bit(KILL) & !bit(STOP), Ordering::SeqCst);
    }

    pub fn pending(&self) -> u64 {
        self.pending.load(Ordering::SeqCst)
    }

    pub fn has_deliverable(&self) -> bool {
        self.pending() & !self.blocked() != 0
    }

    /// Takes the lowest pending signal of a set.
    pub fn take(&self, set: u64) -> Option<i32> {
        let signal = (self.pending() & set).trailing_zeros() as i32 + 1;
        (signal <= LAST).then(|| self.pending.fetch_and(!bit(signal), Ordering::SeqCst)).map(|_| signal)
    }
}

fn action(g: &Guest, signal: i32) -> Action {
    g.process.kernel.actions.0.lock()[signal as usize]
}

pub fn send(g: &mut Guest, target: &Shared, signal: i32) -> Outcome {
    if signal == 0 || action(g, signal).ignores(signal) && target.signals.blocked() & bit(signal) == 0 {
        return Ok(());
    }
    post(target, signal);
    run_pending_handlers(g)
}

pub fn post(target: &Shared, signal: i32) {
    target.signals.pending.fetch_or(bit(signal), Ordering::SeqCst);
    target.bell.alert();
}

/// Changes the thread's mask. What that lets through is delivered as the guest next runs.
pub fn restore_mask(g: &Guest, mask: u64) {
    let me = &g.thread.shared;
    me.signals.set_blocked(mask);
    if me.signals.has_deliverable() {
        me.bell.alert();
    }
}

/// Makes the thread go on in the handlers of its pending signals, which return to where it is.
pub fn enter_pending_handlers(g: &mut Guest) -> Outcome {
    let signals = &g.thread.shared.signals;
    while let Some(signal) = signals.take(!signals.blocked()) {
        let action = action(g, signal);
        if !action.ignores(signal) && !enter_handler(g, Cause::sent(signal), action) {
            return Err(g.thread.crash(describe(signal, "native code sent it to itself")).into());
        }
    }
    Ok(())
}

/// Runs those handlers to their ends, from within an import.
pub fn run_pending_handlers(g: &mut Guest) -> Outcome {
    if !g.thread.shared.signals.has_deliverable() {
        return Ok(());
    }
    run_handlers(g, enter_pending_handlers)
}

fn run_handlers(g: &mut Guest, enter: impl FnOnce(&mut Guest) -> Outcome) -> Outcome {
    g.call_back(|g| {
        let base = g.regs().sp();
        let import = std::mem::replace(&mut g.regs().pc, system::RETURN);
        if let Err(trap) = enter(g) {
            return Err(match trap {
                Trap::Failed(crate::Failure::Crash(crash)) => {
                    g.regs().pc = import;
                    g.thread.crash(crash.cause).into()
                }
                trap => trap,
            });
        }
        g.run(base)
    })
}

/// Returns whether there is a handler, and room on the stack for it.
fn enter_handler(g: &mut Guest, cause: Cause, action: Action) -> bool {
    if action.handler <= IGNORE || signal_frame::enter(g, cause, &action).is_err() {
        return false;
    }
    let signals = &g.thread.shared.signals;
    let own = if action.flags & NO_DEFER == 0 { bit(cause.signal) } else { 0 };
    signals.set_blocked(signals.blocked() | action.mask | own);
    if action.flags & RESET_HANDLER != 0 {
        g.process.kernel.actions.0.lock()[cause.signal as usize] = Action::default();
    }
    true
}

/// A signal that an instruction causes can be neither blocked nor ignored.
fn force(g: &mut Guest, cause: Cause, detail: impl FnOnce(&Guest) -> String) -> Outcome {
    let (action, is_blocked) =
        (action(g, cause.signal), g.thread.shared.signals.blocked() & bit(cause.signal) != 0);
    if !is_blocked && enter_handler(g, cause, action) {
        g.check_stop()
    } else {
        Err(g.thread.crash(detail(g)).into())
    }
}

pub fn memory_fault(g: &mut Guest, fault: Fault) -> Outcome {
    let (signal, code) = signal_of(fault);
    if missing_variable(g, fault).is_some() {
        return Err(g.thread.crash(describe_fault(g, fault)).into());
    }
    force(g, Cause { signal, code, address: Some(fault.address) }, |g| describe_fault(g, fault))
}

pub fn undefined_instruction(g: &mut Guest, word: u32) -> Outcome {
    let cause = Cause { signal: ILLEGAL_INSTRUCTION, code: 1, address: Some(g.regs().pc) };
    force(g, cause, |_| {
        describe(ILLEGAL_INSTRUCTION, &format!("{word:#010x} is no instruction of this processor"))
    })
}

pub fn breakpoint(g: &mut Guest, number: u16) -> Outcome {
    let cause = Cause { signal: TRAP, code: 1, address: Some(g.regs().pc) };
    force(g, cause, |_| describe(TRAP, &format!("the instruction brk #{number:#x}")))
}

/// Runs the handler of `SIGABRT`, which may jump away, and otherwise crashes.
pub fn abort(g: &mut Guest, reason: &str) -> Trap {
    let (crash, action) = (g.thread.crash(describe(ABORT, reason)), action(g, ABORT));
    let handled = run_handlers(g, |g| {
        enter_handler(g, Cause::sent(ABORT), action);
        Ok(())
    });
    match handled {
        // A crash reporter raises the signal again, which says less than the reason does.
        Ok(()) | Err(Trap::Failed(crate::Failure::Crash(_))) => crash.into(),
        Err(trap) => trap,
    }
}

pub fn describe(signal: i32, detail: &str) -> String {
    match names(signal) {
        Some((name, meaning)) => format!("SIG{name} ({}): {detail}", meaning.to_lowercase()),
        None => format!("signal {signal}: {detail}"),
    }
}

pub fn describe_fault(g: &Guest, fault: Fault) -> String {
    if let Some(name) = missing_variable(g, fault) {
        return format!("the import {name} is not supplied");
    }
    let (bottom, sp) = (g.thread.shared.stack.start, g.regs().sp());
    let is_overflow =
        fault.address < bottom && sp < bottom + PAGE_SIZE && fault.address.abs_diff(sp) < 1 << 20;
    describe(signal_of(fault).0, &format!("{}{fault}", if is_overflow { "stack overflow: " } else { "" }))
}

fn missing_variable(g: &Guest, fault: Fault) -> Option<String> {
    let Entry::Missing(index) = system::entry(fault.address) else { return None };
    g.process.linker.missing_name(index)
}

/// With its `si_code`.
fn signal_of(fault: Fault) -> (i32, i32) {
    match fault.cause {
        FaultCause::Unmapped => (SEGMENTATION_FAULT, 1),
        FaultCause::Protected => (SEGMENTATION_FAULT, 2),
        FaultCause::Misaligned => (BUS_ERROR, 1),
    }
}

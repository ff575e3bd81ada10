//! Making, ending and joining threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustix::io::Errno;

use super::attributes::{DETACHED, STACK_BASE, STACK_SIZE};
use super::{MAX_NAME, keys};
use crate::failure::{Outcome, Trap, attempt, fail, require};
use crate::guest::Guest;
use crate::imports::{Table, Text, WrittenText};
use crate::kernel::clock::Clock;
use crate::thread::{DEFAULT_STACK, Shared};
use crate::wait::Event;
use crate::{Crash, Failure, Host, Process, Thread, space};

/// What a thread of the guest's is to run.
pub struct Start {
    function: u64,
    argument: u64,
    is_detached: bool,
    /// The embedder's thread and call that made it, or made the thread that did.
    origin: (Weak<Shared>, u64),
}

pub struct Lifetime {
    is_the_guests: bool,
    state: Mutex<State>,
    /// The serial number of the embedder's outermost call, or zero.
    call: AtomicU64,
    /// The crash of a thread that such a call has made, with that number.
    inherited: Mutex<Option<(u64, Box<Crash>)>>,
    has_inherited: AtomicBool,
}

#[derive(Default)]
struct State {
    /// Whether it has been detached, or is being joined.
    is_claimed: bool,
    is_detached: bool,
    result: Option<Result<u64, Failure>>,
    has_ended: bool,
}

impl Lifetime {
    pub fn new(start: Option<&Start>) -> Lifetime {
        let is_detached = start.is_none_or(|start| start.is_detached);
        Lifetime {
            is_the_guests: start.is_some(),
            state: Mutex::new(State { is_detached, is_claimed: is_detached, ..State::default() }),
            call: AtomicU64::new(0),
            inherited: Mutex::default(),
            has_inherited: AtomicBool::new(false),
        }
    }

    pub fn is_detached(&self) -> bool {
        self.state.lock().is_detached
    }

    #[inline]
    pub fn begin_call(&self, serial: u64) {
        self.call.store(serial, Ordering::Relaxed);
    }

    #[inline]
    pub fn inherited_crash(&self) -> Option<Box<Crash>> {
        if !self.has_inherited.load(Ordering::SeqCst) {
            return None;
        }
        let mut inherited = self.inherited.lock();
        inherited.take_if(|(call, _)| *call != self.call.load(Ordering::Relaxed));
        self.has_inherited.store(inherited.is_some(), Ordering::SeqCst);
        inherited.as_ref().map(|(_, crash)| crash.clone())
    }

    fn inherit(&self, call: u64, crash: &Crash) {
        let mut inherited = self.inherited.lock();
        if self.call.load(Ordering::Relaxed) == call && inherited.as_ref().is_none_or(|(old, _)| *old != call)
        {
            *inherited = Some((call, Box::new(crash.clone())));
            self.has_inherited.store(true, Ordering::SeqCst);
        }
    }

    pub fn end(&self, process: &Process, thread: &Shared) {
        let is_detached = {
            let mut state = self.state.lock();
            state.has_ended = true;
            state.is_detached
        };
        if is_detached {
            process.threads.remove(thread);
        }
        process.waiters.wake_all(Event::ThreadEnd(thread.id));
    }
}

pub fn register(t: &mut Table) {
    t.add_with_status("pthread_create", create);
    t.add_with_status("pthread_join", join);
    t.add_with_status("pthread_detach", detach);
    t.add("pthread_exit", |_: &mut Guest, value: u64| Err::<(), _>(Trap::ThreadExit(value)));
    t.add_bare_call(93, "exit", |_: &mut Guest| Err::<(), _>(Trap::ThreadExit(0)));
    t.add("pthread_self", |g: &mut Guest| Ok(g.thread.shared.block));
    t.add_pure("pthread_equal", |one: u64, other: u64| one == other);
    t.add("pthread_gettid_np", |g: &mut Guest, handle: u64| Ok(find(g, handle)?.id));
    t.add_with_status("pthread_setname_np", |g: &mut Guest, handle: u64, Text(name): Text| {
        let name = g.string(name)?;
        require(name.len() <= MAX_NAME, Errno::RANGE)?;
        *find(g, handle)?.name.lock() = name;
        Ok(())
    });
    t.add_with_status(
        "pthread_getname_np",
        |g: &mut Guest, handle: u64, WrittenText(out): WrittenText, room: u64| {
            require(room > MAX_NAME as u64, Errno::RANGE)?;
            g.put_string(out, &find(g, handle)?.name.lock()).map(drop)
        },
    );
    t.add_with_status("pthread_getschedparam", |g: &mut Guest, handle: u64, policy: u64, priority: u64| {
        find(g, handle)?;
        Ok(g.memory.write(policy, 0u32).and(g.memory.write(priority, 0u32))?)
    });
    t.add_with_status(
        "pthread_setschedparam pthread_setschedprio",
        |g: &mut Guest, handle: u64, policy: i32| find(g, handle).and(require(policy == 0, Errno::PERM)),
    );
    t.add_with_status("pthread_getcpuclockid", |g: &mut Guest, handle: u64, out: u64| {
        require(handle == g.thread.shared.block, Errno::NOENT)?;
        Ok(g.memory.write(out, Clock::THREAD.0)?)
    });
    // No process ever forks, so no such handler is ever due.
    t.add_pure("pthread_atfork __register_atfork", || ());
}

fn find(g: &Guest, handle: u64) -> Outcome<Arc<Shared>> {
    Ok(g.process.threads.get(handle).ok_or(Errno::SRCH)?)
}

fn create(g: &mut Guest, out: u64, attributes: u64, function: u64, argument: u64) -> Outcome {
    let (me, attributes) = (&g.thread.shared, g.at(attributes));
    let (flags, base, size): (u32, u64, u64) = match attributes.address {
        0 => (0, 0, DEFAULT_STACK),
        _ => (attributes.get(0)?, attributes.get(STACK_BASE)?, attributes.get(STACK_SIZE)?),
    };
    let made = g.process.threads.list().iter().filter(|thread| thread.lifetime.is_the_guests).count();
    require(made < g.process.config.max_threads && size < space::SIZE, Errno::AGAIN)?;
    let origin = match &g.thread.start {
        Some(start) => start.origin.clone(),
        None => (Arc::downgrade(me), me.lifetime.call.load(Ordering::Relaxed)),
    };
    let start = Start { function, argument, is_detached: flags & DETACHED != 0, origin };
    let given_stack = (base != 0).then(|| space::untagged(base)).map(|base| base..base + size);
    g.memory.write(out, 0u64)?;
    let thread =
        attempt(Thread::new(&g.thread.process, size, given_stack, Some(start)))?.map_err(|_| Errno::AGAIN)?;
    let shared = Arc::clone(&thread.shared);
    shared.signals.set_blocked(me.signals.blocked());
    shared.name.lock().clone_from(&me.name.lock());
    let spawned =
        g.memory.write(out, shared.block).map_err(Trap::from).and_then(|()| Ok(g.host.spawn(thread)?));
    spawned.inspect_err(|_| g.process.threads.remove(&shared))
}

pub fn run(thread: &Thread, host: &mut dyn Host) -> Result<(), Failure> {
    let Some(start) = &thread.start else { return Err(thread.crash("the thread is not one of the guest's")) };
    let result = Guest::enter(thread, host, start.function, |g| {
        let value = match g.invoke(start.function, &[crate::Value::Integer(start.argument)]) {
            Err(Trap::ThreadExit(value)) => keys::run_cleanups(g).map(|()| value)?,
            returned => returned?.integer,
        };
        keys::run_destructors(g).map(|()| value)
    });
    if let (Err(Failure::Crash(crash)), Some(origin)) = (&result, start.origin.0.upgrade()) {
        origin.lifetime.inherit(start.origin.1, crash);
        origin.bell.alert();
    }
    thread.shared.lifetime.state.lock().result = Some(result.clone());
    thread.shared.lifetime.end(&thread.process, &thread.shared);
    result.map(drop)
}

fn claim(thread: &Shared) -> Outcome {
    require(!std::mem::replace(&mut thread.lifetime.state.lock().is_claimed, true), Errno::INVAL)
}

fn join(g: &mut Guest, handle: u64, out: u64) -> Outcome {
    require(handle != g.thread.shared.block, Errno::DEADLK)?;
    let thread = find(g, handle)?;
    claim(&thread)?;
    let state = &thread.lifetime.state;
    while !state.lock().has_ended {
        let waited = g.wait(Event::ThreadEnd(thread.id), None, || Ok(!state.lock().has_ended));
        // Whoever was to join it is gone.
        waited.inspect_err(|_| let_go(g, &thread))?;
    }
    g.process.threads.remove(&thread);
    let result = state.lock().result.take();
    match result {
        Some(result) => g.put_optional(out, result?),
        None => fail(Errno::SRCH),
    }
}

fn detach(g: &mut Guest, handle: u64) -> Outcome {
    let thread = find(g, handle)?;
    claim(&thread).map(|()| let_go(g, &thread))
}

fn let_go(g: &Guest, thread: &Shared) {
    let has_ended = {
        let mut state = thread.lifetime.state.lock();
        state.is_detached = true;
        state.has_ended
    };
    if has_ended {
        g.process.threads.remove(thread);
    }
}

//! Thread-specific values, and what runs as a thread ends.

use std::sync::atomic::{AtomicU64, Ordering};

use rustix::io::Errno;

use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::space::Charge;

const MAX_KEYS: usize = 128;
/// Bionic sets it in every key, and some libraries take a key of zero for none.
const VALID: u32 = 1 << 31;
const DESTRUCTOR_ROUNDS: usize = 4;

#[derive(Default)]
struct Key {
    /// Odd while it is in use. It goes up at each creation and deletion, which makes older values stale.
    generation: AtomicU64,
    destructor: AtomicU64,
}

pub struct Keys([Key; MAX_KEYS]);

impl Default for Keys {
    fn default() -> Keys {
        Keys(std::array::from_fn(|_| Key::default()))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Value {
    generation: u64,
    value: u64,
}

/// That of a `thread_local` object.
pub struct Destructor {
    function: u64,
    object: u64,
    _charge: Charge,
}

pub fn register(t: &mut Table) {
    t.add_with_status("pthread_key_create", |g: &mut Guest, out: u64, destructor: u64| {
        let claim = |key: &Key| key.generation.fetch_or(1, Ordering::SeqCst) & 1 == 0;
        let keys = &g.process.libc.keys.0;
        let index = keys.iter().position(claim).ok_or(Errno::AGAIN)?;
        keys[index].destructor.store(destructor, Ordering::SeqCst);
        Ok(g.memory.write(out, VALID | index as u32)?)
    });
    t.add_with_status("pthread_key_delete", |g: &mut Guest, key: u32| {
        let (index, generation) = in_use(g, key).ok_or(Errno::INVAL)?;
        let slot = &g.process.libc.keys.0[index].generation;
        require(
            slot.compare_exchange(generation, generation + 1, Ordering::SeqCst, Ordering::SeqCst).is_ok(),
            Errno::INVAL,
        )
    });
    t.add("pthread_getspecific", |g: &mut Guest, key: u32| Ok(get(g, key)));
    t.add_with_status("pthread_setspecific", set);
    t.add("__cxa_thread_atexit_impl", |g: &mut Guest, function: u64, object: u64| {
        let _charge = g.process.space.charge(2 * size_of::<Destructor>() as u64)?;
        g.process.linker.pin(function);
        g.thread.locals.threading.borrow_mut().destructors.push(Destructor { function, object, _charge });
        Ok(())
    });
    // The caller supplies the record: the one before it, a function and its argument.
    t.add("__pthread_cleanup_push", |g: &mut Guest, record: u64, function: u64, argument: u64| {
        let previous = std::mem::replace(&mut g.thread.locals.threading.borrow_mut().cleanup, record);
        Ok(g.at(record).set_all(0, &[previous, function, argument])?)
    });
    t.add("__pthread_cleanup_pop", |g: &mut Guest, record: u64, runs: i32| pop_cleanup(g, record, runs != 0));
}

#[inline]
fn in_use(g: &Guest, key: u32) -> Option<(usize, u64)> {
    let index = (key ^ VALID) as usize;
    let generation = g.process.libc.keys.0.get(index)?.generation.load(Ordering::Acquire);
    (generation & 1 == 1).then_some((index, generation))
}

#[inline]
fn get(g: &Guest, key: u32) -> u64 {
    let Some((index, generation)) = in_use(g, key) else { return 0 };
    let locals = g.thread.locals.threading.borrow();
    locals.values.get(index).filter(|it| it.generation == generation).map_or(0, |it| it.value)
}

fn set(g: &mut Guest, key: u32, value: u64) -> Outcome {
    let (index, generation) = in_use(g, key).ok_or(Errno::INVAL)?;
    let values = &mut g.thread.locals.threading.borrow_mut().values;
    values.resize(values.len().max(index + 1), Value::default());
    values[index] = Value { generation, value };
    Ok(())
}

fn pop_cleanup(g: &mut Guest, record: u64, runs: bool) -> Outcome {
    let record = g.at(record);
    g.thread.locals.threading.borrow_mut().cleanup = record.get(0)?;
    if runs { g.call(record.get(8)?, &[record.get(16)?]).map(drop) } else { Ok(()) }
}

pub fn run_cleanups(g: &mut Guest) -> Outcome {
    loop {
        let record = g.thread.locals.threading.borrow().cleanup;
        if record == 0 {
            return Ok(());
        }
        pop_cleanup(g, record, true)?;
    }
}

pub fn run_destructors(g: &mut Guest) -> Outcome {
    let next = |g: &Guest| g.thread.locals.threading.borrow_mut().destructors.pop();
    while let Some(destructor) = next(g) {
        g.call(destructor.function, &[destructor.object])?;
    }
    for _ in 0..DESTRUCTOR_ROUNDS {
        for index in 0..MAX_KEYS {
            let (key, destructor) =
                (VALID | index as u32, g.process.libc.keys.0[index].destructor.load(Ordering::SeqCst));
            let value = get(g, key);
            if value != 0 && destructor != 0 && set(g, key, 0).is_ok() {
                g.call(destructor, &[value])?;
            }
        }
    }
    Ok(())
}

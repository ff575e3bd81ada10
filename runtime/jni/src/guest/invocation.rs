//! The guest's `JavaVM`, and its threads. Each of those is a Java thread from its start, so attaching one changes little.

use std::sync::atomic::{AtomicU64, Ordering};

use dalvik_bionic::Thread;
use dalvik_core::{Scope, Throws};
use dalvik_known as known;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::memory::GuestSide;
use super::{ThreadState, enter};
use crate::env::Env;
use crate::functions::is_known_version;
use crate::side::{Outcome, Side, fatal};

pub const SLOTS: usize = 8;

const OK: i64 = 0;
const ERROR: i64 = -1;
const DETACHED: i64 = -2;
const WRONG_VERSION: i64 = -3;

/// The threads that Java has been asked to start, each with the word of the method in whose call it was made.
#[derive(Default)]
pub struct Births {
    waiting: Mutex<FxHashMap<u64, (Thread, Option<u32>)>>,
    count: AtomicU64,
}

pub fn spawn(cx: &mut Scope<'_>, thread: Thread) -> Throws<()> {
    let births = &Env::of(cx).jni().guests.births;
    let (number, maker) = (births.count.fetch_add(1, Ordering::Relaxed) + 1, cx.java_frames().next());
    births.waiting.lock().insert(number, (thread, maker.map(|frame| frame.method.word.0)));
    let started = cx.call_static(known::native_calls::START_THREAD, &[(number as i64).into()]);
    started.map(drop).inspect_err(|_| _ = births.waiting.lock().remove(&number))
}

/// The whole work of such a thread. It acts for the method that made it, and so finds the app's classes.
pub fn run_thread(cx: &mut Scope<'_>, number: u64) -> Throws<()> {
    let env = Env::of(cx);
    // The app can get at the `Thread`, and call its `run`.
    let birth = env.guest.get().is_none().then(|| env.jni().guests.births.waiting.lock().remove(&number));
    let Some((thread, maker)) = birth.flatten() else { return Ok(()) };
    ThreadState::adopt(cx, thread, Some(false))?;
    let run = |cx: &mut Scope<'_>| {
        enter(cx, |thread, embedder| thread.run(embedder)).and_then(|()| env.pass_exception_on(cx))
    };
    match maker.and_then(|word| cx.method_with_word(word)) {
        Some(method) => cx.on_behalf_of(method, |cx| run(cx)),
        None => run(cx),
    }
}

/// `arguments` are those after the `JavaVM*`.
pub fn serve(cx: &mut Scope<'_>, side: &GuestSide<'_>, slot: usize, arguments: &[u64]) -> Outcome<i64> {
    let (state, place) = (side.state, arguments[0]);
    let give_env = |env: u64, status| side.write(place, &env.to_le_bytes()).map(|()| status);
    match slot {
        3 => Ok(ERROR),
        4 | 7 => attach(cx, side, arguments[1]).and_then(|()| give_env(state.env, OK)),
        5 => Ok(detach(cx, state)),
        6 if !is_known_version(arguments[1] as i32) => give_env(0, WRONG_VERSION),
        6 if state.is_attached.get() == Some(false) => give_env(0, DETACHED),
        6 => give_env(state.env, OK),
        _ => Err(fatal("that slot of the JavaVM has no function")),
    }
}

fn attach(cx: &mut Scope<'_>, side: &GuestSide<'_>, arguments: u64) -> Outcome<()> {
    if side.state.is_attached.get() != Some(false) {
        return Ok(());
    }
    side.state.is_attached.set(Some(true));
    let name = if arguments == 0 { 0 } else { side.read_word(arguments.wrapping_add(8))? };
    if name != 0 {
        let name = cx.new_string_from_mutf8(&side.c_string(name)?)?;
        cx.call_static(known::native_calls::NAME_THREAD, &[name.into()])?;
    }
    Ok(())
}

fn detach(cx: &mut Scope<'_>, state: &ThreadState) -> i64 {
    let env = Env::of(cx);
    if state.is_attached.get() != Some(true) || state.depth.get() > 1 {
        return ERROR;
    }
    state.is_attached.set(Some(false));
    env.let_go(cx);
    OK
}

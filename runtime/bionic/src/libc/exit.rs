//! Ending the process, in order or not.

use std::ops::Range;

use parking_lot::Mutex;

use super::stdio;
use crate::Failure;
use crate::failure::{Outcome, Trap};
use crate::guest::Guest;
use crate::imports::{Table, Text};
use crate::space::Charge;

const MAX_ABORT_MESSAGE: u64 = 4096;

struct Handler {
    function: u64,
    argument: u64,
    library: u64,
    _charge: Charge,
}

#[derive(Default)]
pub struct Handlers(Mutex<Vec<Handler>>);

pub fn register(t: &mut Table) {
    t.add("__cxa_atexit", add_handler);
    t.add("atexit", |g: &mut Guest, function: u64| add_handler(g, function, 0, 0));
    t.add("__cxa_finalize", finalize);
    t.add("exit", |g: &mut Guest, status: i32| {
        finalize(g, 0)?;
        stdio::flush_all(g)?;
        exit_at_once(g, status)
    });
    t.add_call(94, "_exit _Exit quick_exit", exit_at_once);

    t.add("abort", |g: &mut Guest| match g.process.libc.abort_message.lock().take() {
        Some(message) => abort(format!("abort was called: {message}")),
        None => abort("abort was called".into()),
    });
    t.add("android_set_abort_message", |g: &mut Guest, Text(message): Text| {
        let bytes = g.bytes(message, g.memory.string_length(message, MAX_ABORT_MESSAGE)?)?;
        set_abort_message(g, &String::from_utf8_lossy(&bytes));
        Ok(())
    });
    t.add("__stack_chk_fail", |_: &mut Guest| abort("stack corruption detected (-fstack-protector)".into()));
    t.add("__assert", |g: &mut Guest, Text(file): Text, line: i32, Text(claim): Text| {
        abort(format!("{}:{line}: assertion \"{}\" failed", g.text(file)?, g.text(claim)?))
    });
    t.add(
        "__assert2",
        |g: &mut Guest, Text(file): Text, line: i32, Text(function): Text, Text(claim): Text| {
            abort(format!(
                "{}:{line}: {}: assertion \"{}\" failed",
                g.text(file)?,
                g.text(function)?,
                g.text(claim)?
            ))
        },
    );
}

fn abort(reason: String) -> Outcome {
    Err(Trap::Abort(reason))
}

/// What the next `abort` is to give as its reason.
pub fn set_abort_message(g: &Guest, message: &str) {
    *g.process.libc.abort_message.lock() = Some(message.into());
}

fn exit_at_once(g: &mut Guest, status: i32) -> Outcome {
    g.process.kernel.shared_mappings.write_all_back(g.memory);
    Err(Failure::Exit(status).into())
}

fn add_handler(g: &mut Guest, function: u64, argument: u64, library: u64) -> Outcome {
    let _charge = g.process.space.charge(2 * size_of::<Handler>() as u64)?;
    g.process.libc.exit_handlers.0.lock().push(Handler { function, argument, library, _charge });
    Ok(())
}

/// Runs a library's handlers, or with zero all of them, the latest first.
fn finalize(g: &mut Guest, library: u64) -> Outcome {
    let next = |handlers: &mut Vec<Handler>| {
        let place = handlers.iter().rposition(|handler| library == 0 || handler.library == library)?;
        Some(handlers.remove(place))
    };
    loop {
        let Some(handler) = next(&mut g.process.libc.exit_handlers.0.lock()) else { return Ok(()) };
        if handler.function != 0 {
            g.call(handler.function, &[handler.argument])?;
        }
    }
}

/// Drops the handlers of a library that is gone.
pub fn forget_handlers_in(g: &Guest, library: &Range<u64>) {
    let is_its =
        |handler: &Handler| library.contains(&handler.function) || library.contains(&handler.library);
    g.process.libc.exit_handlers.0.lock().retain(|handler| !is_its(handler));
}

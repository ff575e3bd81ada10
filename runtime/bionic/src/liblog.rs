//! `liblog.so`

use std::sync::atomic::{AtomicI32, Ordering};

use crate::failure::{Outcome, Trap};
use crate::guest::Guest;
use crate::imports::{Rest, Table, Text};
use crate::libc::exit;
use crate::libc::printf::{add_variadic, formatted};

const FATAL: i32 = 7;
/// A device cuts a message about here.
const MAX_MESSAGE: usize = 4068;

#[derive(Default)]
pub struct Log {
    least_priority: AtomicI32,
}

pub fn register(t: &mut Table) {
    t.add("__android_log_write", |g: &mut Guest, priority: i32, tag: Text, Text(text): Text| {
        write(g, priority, tag, &g.string(text)?)
    });
    t.add("__android_log_buf_write", |g: &mut Guest, _: i32, priority: i32, tag: Text, Text(text): Text| {
        write(g, priority, tag, &g.string(text)?)
    });
    add_variadic!(t, "__android_log_print", "__android_log_vprint", |g, priority: i32, tag: Text, pattern: Text; rest| {
        write(g, priority, tag, &formatted(g, pattern, rest)?)
    });
    t.add(
        "__android_log_buf_print",
        |g: &mut Guest, _: i32, priority: i32, tag: Text, pattern: Text, rest: Rest| {
            write(g, priority, tag, &formatted(g, pattern, g.rest(rest))?)
        },
    );
    t.add(
        "__android_log_assert",
        |g: &mut Guest, Text(claim): Text, tag: Text, pattern: Text, rest: Rest| {
            let message = match (pattern.0, claim) {
                (0, 0) => b"Unspecified assertion failed".to_vec(),
                (0, _) => format!("Assertion failed: {}", g.text(claim)?).into_bytes(),
                _ => formatted(g, pattern, g.rest(rest))?,
            };
            write(g, FATAL, tag, &message)?;
            Err::<(), _>(Trap::Abort(format!("abort was called: {}", cut(&message))))
        },
    );
    t.add("__android_log_is_loggable", |g: &mut Guest, priority: i32, _: Text, default: i32| {
        Ok(is_loggable(g, priority, default))
    });
    t.add("__android_log_is_loggable_len", |g: &mut Guest, priority: i32, _: Text, _: u64, default: i32| {
        Ok(is_loggable(g, priority, default))
    });
    t.add("__android_log_set_minimum_priority", |g: &mut Guest, priority: i32| {
        Ok(g.process.log.least_priority.swap(priority, Ordering::Relaxed))
    });
    t.add("__android_log_get_minimum_priority", |g: &mut Guest| {
        Ok(g.process.log.least_priority.load(Ordering::Relaxed))
    });
}

fn is_loggable(g: &Guest, priority: i32, default: i32) -> bool {
    match g.process.log.least_priority.load(Ordering::Relaxed) {
        0 => priority >= default,
        least => priority >= least,
    }
}

fn cut(message: &[u8]) -> String {
    String::from_utf8_lossy(&message[..message.len().min(MAX_MESSAGE)]).trim_end_matches('\n').into()
}

fn write(g: &mut Guest, priority: i32, Text(tag): Text, message: &[u8]) -> Outcome<i32> {
    if !is_loggable(g, priority, 0) {
        return Ok(-1);
    }
    let tag = if tag == 0 { g.process.config.name.clone() } else { cut(&g.string(tag)?) };
    let message = cut(message);
    if priority == FATAL {
        exit::set_abort_message(g, &message);
    }
    g.host.log(priority, &tag, &message);
    Ok(1)
}

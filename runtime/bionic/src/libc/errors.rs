//! `errno`, and the words for errors and signals.

use rustix::io::Errno;

use super::stdio;
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Table, Text, WrittenText};
use crate::kernel::signals;
use crate::thread::block;

/// Where bionic's words are not the GNU library's.
const OWN_MESSAGES: [(Errno, &str); 19] = [
    (Errno::IO, "I/O error"),
    (Errno::AGAIN, "Try again"),
    (Errno::NOMEM, "Out of memory"),
    (Errno::XDEV, "Cross-device link"),
    (Errno::NFILE, "File table overflow"),
    (Errno::DOM, "Math argument out of domain of func"),
    (Errno::RANGE, "Math result not representable"),
    (Errno::DEADLK, "Resource deadlock would occur"),
    (Errno::NOLCK, "No record locks available"),
    (Errno::LOOP, "Too many symbolic links encountered"),
    (Errno::BADMSG, "Not a data message"),
    (Errno::ILSEQ, "Illegal byte sequence"),
    (Errno::OPNOTSUPP, "Operation not supported on transport endpoint"),
    (Errno::NETRESET, "Network dropped connection because of reset"),
    (Errno::STALE, "Stale NFS file handle"),
    (Errno::DQUOT, "Quota exceeded"),
    (Errno::CANCELED, "Operation Canceled"),
    (Errno::NOTTY, "Inappropriate ioctl for device"),
    (Errno::REMOTEIO, "Remote I/O error"),
];

pub fn message(errno: i32) -> String {
    if let Some((_, own)) = OWN_MESSAGES.iter().find(|(known, _)| known.raw_os_error() == errno) {
        return own.to_string();
    }
    let text = std::io::Error::from_raw_os_error(errno).to_string();
    text.rsplit_once(" (os error").map_or(text.as_str(), |(words, _)| words).into()
}

fn signal_message(signal: i32) -> String {
    match signals::names(signal) {
        Some((_, words)) => words.into(),
        None if (32..=signals::LAST).contains(&signal) => format!("Real-time signal {}", signal - 32),
        None => format!("Unknown signal {signal}"),
    }
}

pub fn register(t: &mut Table) {
    t.add("__errno", |g: &mut Guest| Ok(g.own(block::ERRNO)));
    t.add("__get_h_errno", |g: &mut Guest| Ok(g.own(block::RESOLVER_ERROR)));
    t.add("strerror strerror_l", |g: &mut Guest, errno: i32| {
        lasting(g, &message(errno), (0..134).contains(&errno))
    });
    t.add("strsignal", |g: &mut Guest, signal: i32| {
        lasting(g, &signal_message(signal), (1..32).contains(&signal))
    });
    t.add_with_status("strerror_r", |g: &mut Guest, errno: i32, WrittenText(out): WrittenText, room: u64| {
        let message = message(errno);
        g.put_string_within(out, room, message.as_bytes())?;
        require((message.len() as u64) < room, Errno::RANGE)
    });
    t.add("__gnu_strerror_r", |g: &mut Guest, errno: i32, out: u64, room: u64| {
        g.put_string_within(out, room, message(errno).as_bytes()).map(Text)
    });
    t.add("perror", |g: &mut Guest, prefix: Text| report(g, prefix, message(g.errno()?)));
    t.add("psignal", |g: &mut Guest, signal: i32, prefix: Text| report(g, prefix, signal_message(signal)));
}

/// One that is not among the few that are known lasts only until the next.
fn lasting(g: &Guest, text: &str, is_known: bool) -> Outcome<Text> {
    if is_known { g.constant(text) } else { g.put_string(g.own(block::SHORT_TEXT), text.as_bytes()) }
        .map(Text)
}

fn report(g: &mut Guest, Text(prefix): Text, message: String) -> Outcome {
    let prefix = if prefix == 0 { String::new() } else { g.text(prefix)? };
    let line = if prefix.is_empty() { format!("{message}\n") } else { format!("{prefix}: {message}\n") };
    stdio::put(g, stdio::standard(2), line.as_bytes())
}

//! `ProcessHandleImpl`: waiting for, listing and ending processes.

use std::os::unix::fs::MetadataExt;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known as known;
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions};

use crate::glue::{IntoJava, native, natives};
use crate::os::descriptor::{Descriptor, Source};
use crate::os::failure::IoException;
use crate::os::raw::system;
use crate::os::wait;
use crate::sandbox::{self, Need};

/// What `/proc` says of a process. Its start, in milliseconds since 1970, tells it from a later one with its id.
struct Status {
    parent: i64,
    started: i64,
    cpu_nanoseconds: i64,
}

impl Status {
    fn of(id: i64, booted: i64) -> Option<Self> {
        let line = std::fs::read(format!("/proc/{id}/stat")).ok()?;
        // The name comes second, in brackets, and may hold anything.
        let line = String::from_utf8_lossy(&line);
        let fields: Vec<_> = line.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        let ticks_per_second = rustix::param::clock_ticks_per_second() as i64;
        Some(Self {
            parent: field(4)?,
            started: booted + field(22)? * 1000 / ticks_per_second,
            cpu_nanoseconds: (field(14)? + field(15)?) * (1_000_000_000 / ticks_per_second),
        })
    }

    /// A start of 0 stands for any.
    fn of_same(cx: &Scope<'_>, id: i64, started: i64) -> Option<Self> {
        Self::of(id, boot_time(cx)).filter(|status| started == 0 || status.started == started)
    }
}

/// It is read once, since the kernel's figure drifts.
fn boot_time(cx: &Scope<'_>) -> i64 {
    struct Booted(i64);
    let read = || {
        let statistics = std::fs::read_to_string("/proc/stat").ok()?;
        statistics.lines().find_map(|line| line.strip_prefix("btime ")?.parse::<i64>().ok())
    };
    cx.runtime().extension_or(|| Booted(1000 * read().unwrap_or(0))).0
}

fn pid(id: i64) -> Result<Pid, Errno> {
    i32::try_from(id).ok().filter(|&id| id > 0).and_then(Pid::from_raw).ok_or(Errno::SRCH)
}

#[native("java.lang.ProcessHandleImpl")]
fn get_current_pid0() -> i64 {
    std::process::id().into()
}

/// Returns when the process started, or -1 if there is none.
#[native("java.lang.ProcessHandleImpl")]
fn is_alive0<'s>(cx: &mut Scope<'s>, id: i64) -> Throws<i64> {
    // The class initializer asks about this process.
    if id != get_current_pid0() {
        sandbox::require(cx, Need::Processes)?;
    }
    Ok(Status::of_same(cx, id, 0).map_or(-1, |status| status.started))
}

#[native("java.lang.ProcessHandleImpl", needs = Processes)]
fn wait_for_process_exit0<'s>(cx: &mut Scope<'s>, id: i64, reaps: bool) -> Result<i32, IoException> {
    const NOT_A_CHILD: i32 = -2;
    let mut options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG;
    options.set(WaitIdOptions::NOWAIT, !reaps);
    let notice =
        process::pidfd_open(pid(id)?, PidfdFlags::empty()).map(|fd| Descriptor::new(Source::Owned(fd)));
    loop {
        match (process::waitid(WaitId::Pid(pid(id)?), options), &notice) {
            (Ok(Some(end)), _) => {
                // As a shell reports it.
                return Ok(end
                    .exit_status()
                    .or(end.terminating_signal().map(|signal| 128 + signal))
                    .unwrap_or(-1));
            }
            (Ok(None), Ok(notice)) => _ = wait::until_ready(cx, notice, PollFlags::IN, None)?,
            (Ok(None), Err(_)) => wait::pause(cx)?,
            (Err(_), _) => return Ok(NOT_A_CHILD),
        }
    }
}

#[native("java.lang.ProcessHandleImpl", needs = Processes)]
fn parent0<'s>(cx: &mut Scope<'s>, id: i64, started: i64) -> i64 {
    Status::of_same(cx, id, started).map_or(-1, |status| status.parent)
}

#[native("java.lang.ProcessHandleImpl", needs = Processes)]
fn destroy0<'s>(cx: &mut Scope<'s>, id: i64, started: i64, forcibly: bool) -> bool {
    let signal = if forcibly { Signal::KILL } else { Signal::TERM };
    Status::of_same(cx, id, started).is_some()
        && pid(id).and_then(|pid| process::kill_process(pid, signal)).is_ok()
}

/// Lists the children of `parent`, or for 0 all processes, as far as the arrays go. Returns how many there are.
#[native("java.lang.ProcessHandleImpl", needs = Processes)]
fn get_process_pids0<'s>(
    cx: &mut Scope<'s>,
    parent: i64,
    ids: Handle<'s>,
    parents: Option<Handle<'s>>,
    starts: Option<Handle<'s>>,
) -> Result<i32, IoException> {
    let booted = boot_time(cx);
    let all = std::fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let all = all.filter_map(|id| Some((id, Status::of(id, booted)?)));
    let found: Vec<_> =
        cx.blocking(|| all.filter(|(_, status)| parent == 0 || status.parent == parent).collect());
    for (index, (id, status)) in found.iter().enumerate().take(cx.get(ids).length()) {
        for (array, value) in [(Some(ids), *id), (parents, status.parent), (starts, status.started)] {
            cx.get_nullable(array).inspect(|array| array.set_element(index, value));
        }
    }
    Ok(found.len() as i32)
}

/// Fills in what can be found out, and leaves the rest.
#[native("java.lang.ProcessHandleImpl$Info", needs = Processes)]
fn info0<'s>(cx: &mut Scope<'s>, this: Handle<'s>, id: i64) -> Throws<()> {
    let Some(status) = Status::of_same(cx, id, 0) else { return Ok(()) };
    cx.get(this).set(known::process_handle_info::START_TIME, status.started);
    cx.get(this).set(known::process_handle_info::TOTAL_TIME, status.cpu_nanoseconds);

    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let line = text(&std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default());
    let mut words = line.split_terminator('\0').map(str::to_owned);
    let program =
        std::fs::read_link(format!("/proc/{id}/exe")).map(|path| text(path.as_os_str().as_encoded_bytes()));
    let command = program.ok().into_iter().chain(words.next()).next();
    let arguments = Vec::from_iter(words);
    let line = command
        .as_ref()
        .map(|command| arguments.iter().fold(command.clone(), |line, word| line + " " + word));
    let owner = std::fs::metadata(format!("/proc/{id}")).ok().map(|folder| folder.uid());
    let user = cx.blocking(|| system::user_name(owner?).ok().flatten()).map(|name| text(&name));

    let fields = [
        (known::process_handle_info::ARGUMENTS, (!arguments.is_empty()).then_some(arguments).into_java(cx)?),
        (known::process_handle_info::COMMAND, command.into_java(cx)?),
        (known::process_handle_info::COMMAND_LINE, line.into_java(cx)?),
        (known::process_handle_info::USER, user.into_java(cx)?),
    ];
    for (field, value) in fields {
        if let dalvik_core::Value::Object(value) = value {
            cx.get(this).set(field, cx.get_nullable(value));
        }
    }
    Ok(())
}

natives![get_current_pid0, is_alive0, wait_for_process_exit0, parent0, destroy0, get_process_pids0, info0];

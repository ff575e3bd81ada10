//! `LinuxWatchService`, on inotify.

use std::mem::offset_of;
use std::os::unix::net::UnixStream;

use dalvik_core::{Handle, Scope};
use libc::inotify_event as Event;
use rustix::event::PollFlags;
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::UnixException;
use crate::os::grants::Target;
use crate::os::raw::memory::Address;
use crate::os::wait;

#[native("sun.nio.fs.LinuxWatchService")]
fn event_size() -> i32 {
    size_of::<Event>() as i32
}

/// The last is that of the name, which follows the event.
#[native("sun.nio.fs.LinuxWatchService")]
fn event_offsets() -> Vec<i32> {
    let fields =
        [offset_of!(Event, wd), offset_of!(Event, mask), offset_of!(Event, cookie), offset_of!(Event, len)];
    fields.into_iter().map(|offset| offset as i32).chain([event_size()]).collect()
}

#[native("sun.nio.fs.LinuxWatchService")]
fn inotify_init<'s>(cx: &mut Scope<'s>) -> Result<i32, UnixException> {
    Ok(Fd::adopt(cx, inotify::init(CreateFlags::CLOEXEC)?)?.0)
}

#[native("sun.nio.fs.LinuxWatchService")]
fn inotify_add_watch<'s>(
    cx: &mut Scope<'s>,
    fd: i32,
    name: Address<'s>,
    mask: i32,
) -> Result<i32, UnixException> {
    let folder = Target::find(cx, name.text())?;
    Ok(Fd(fd).call(cx, |watcher| {
        inotify::add_watch(watcher, folder.path(), WatchFlags::from_bits_retain(mask as u32))
    })?)
}

#[native("sun.nio.fs.LinuxWatchService")]
fn inotify_rm_watch<'s>(cx: &mut Scope<'s>, fd: i32, watch: i32) -> Result<(), UnixException> {
    Ok(Fd(fd).call(cx, |watcher| inotify::remove_watch(watcher, watch))?)
}

#[native("sun.nio.fs.LinuxWatchService")]
fn configure_blocking<'s>(cx: &mut Scope<'s>, fd: i32, blocking: bool) -> Result<(), UnixException> {
    Fd(fd).get(cx)?.set_blocking(blocking);
    Ok(())
}

#[native("sun.nio.fs.LinuxWatchService")]
fn socketpair<'s>(cx: &mut Scope<'s>, fds: Handle<'s>) -> Result<(), UnixException> {
    let (first, second) = UnixStream::pair()?;
    cx.get(fds).set_elements(0, &Fd::adopt_pair(cx, first, second)?.map(|end| end.0));
    Ok(())
}

/// Waits until either can be read, and returns how many can.
#[native("sun.nio.fs.LinuxWatchService")]
fn poll<'s>(cx: &mut Scope<'s>, first: i32, second: i32) -> Result<i32, UnixException> {
    let (first, second) = (Fd(first).get(cx)?, Fd(second).get(cx)?);
    let events = wait::until_any_ready(cx, &[(&first, PollFlags::IN), (&second, PollFlags::IN)], None)?;
    Ok(events.iter().filter(|events| !events.is_empty()).count() as i32)
}

natives![
    event_size,
    event_offsets,
    inotify_init,
    inotify_add_watch,
    inotify_rm_watch,
    configure_blocking,
    socketpair,
    poll
];

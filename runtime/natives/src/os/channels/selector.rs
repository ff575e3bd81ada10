//! `EPoll` and `EventFD`, behind selectors and asynchronous channels.

use std::io::{self, IoSlice};
use std::mem::offset_of;

use dalvik_core::Scope;
use rustix::buffer::spare_capacity;
use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use rustix::event::{EventfdFlags, PollFlags, Timespec};

use super::status;
use crate::glue::{native, natives};
use crate::os::descriptor::{Descriptor, Fd};
use crate::os::failure::IoException;
use crate::os::raw::memory::Address;
use crate::os::wait;

/// An event, as the library is told to find it.
#[repr(C)]
struct Event {
    events: u32,
    fd: u32,
}

#[native("sun.nio.ch.EPoll")]
fn event_size() -> i32 {
    size_of::<Event>() as i32
}

#[native("sun.nio.ch.EPoll")]
fn events_offset() -> i32 {
    offset_of!(Event, events) as i32
}

#[native("sun.nio.ch.EPoll")]
fn data_offset() -> i32 {
    offset_of!(Event, fd) as i32
}

#[native("sun.nio.ch.EPoll")]
fn create<'s>(cx: &mut Scope<'s>) -> Result<i32, IoException> {
    Ok(Fd::adopt(cx, epoll::create(CreateFlags::CLOEXEC)?)?.0)
}

/// Returns an error number, or 0.
#[native("sun.nio.ch.EPoll")]
fn ctl<'s>(cx: &mut Scope<'s>, poller: i32, operation: i32, fd: i32, events: i32) -> i32 {
    let (data, events) = (EventData::new_u64(fd as u64), EventFlags::from_bits_retain(events as u32));
    let result = Fd(fd).get(cx).and_then(|watched| {
        Fd(poller).call(cx, |poller| match operation {
            libc::EPOLL_CTL_ADD => epoll::add(poller, watched.fd()?, data, events),
            libc::EPOLL_CTL_DEL => epoll::delete(poller, watched.fd()?),
            _ => epoll::modify(poller, watched.fd()?, data, events),
        })
    });
    result.map_or_else(|errno| errno.raw_os_error(), |()| 0)
}

#[native("sun.nio.ch.EPoll", name = "wait")]
fn wait_for_events<'s>(
    cx: &mut Scope<'s>,
    poller: i32,
    events: Address<'s>,
    most: i32,
    timeout: i32,
) -> Result<i32, IoException> {
    let (poller, places) = (Fd(poller).get(cx)?, events.bytes(most * event_size()));
    Ok(status(collect_events(cx, &poller, places, timeout))? as i32)
}

fn collect_events(
    cx: &mut Scope<'_>,
    poller: &Descriptor,
    places: &mut [u8],
    timeout: i32,
) -> io::Result<usize> {
    let (places, deadline) =
        (places.as_chunks_mut::<{ size_of::<Event>() }>().0, wait::deadline_in(timeout.into()));
    let mut found = Vec::with_capacity(places.len());
    while epoll::wait(poller.fd()?, spare_capacity(&mut found), Some(&Timespec::default()))? == 0 {
        if timeout == 0 || wait::until_ready(cx, poller, PollFlags::IN, deadline)?.is_empty() {
            break;
        }
    }
    for (place, &epoll::Event { flags, data }) in places.iter_mut().zip(&found) {
        place.copy_from_slice([flags.bits(), data.u64() as u32].map(u32::to_ne_bytes).as_flattened());
    }
    Ok(found.len())
}

#[native("sun.nio.ch.EventFD")]
fn eventfd0<'s>(cx: &mut Scope<'s>) -> Result<i32, IoException> {
    Ok(Fd::adopt(cx, rustix::event::eventfd(0, EventfdFlags::CLOEXEC)?)?.0)
}

#[native("sun.nio.ch.EventFD")]
fn set0<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<i32, IoException> {
    Ok(status(Fd(fd).get(cx)?.write(cx, &mut [IoSlice::new(&1u64.to_ne_bytes())]))? as i32)
}

natives![event_size, events_offset, data_offset, create, ctl, wait_for_events, eventfd0, set0];

//! Pipes, socket pairs and event counters, which join only the guest's own threads.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use rustix::io::Errno;

use super::description::{Description, Object, flag};
use super::poll::ready;
use super::{descriptors, files};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Bytes, Table, WrittenBytes};
use crate::wait::Event;

const CAPACITY: usize = 64 << 10;
/// A write of no more than this is never split.
const ATOMIC: usize = 4096;
const OPTIONS: u32 = flag::NONBLOCKING | flag::CLOSE_ON_EXEC;

#[derive(Default)]
struct Buffer {
    bytes: VecDeque<u8>,
    /// Whether either end has been closed.
    is_broken: bool,
}

type Shared = Arc<Mutex<Buffer>>;

pub struct Ends {
    incoming: Option<Shared>,
    outgoing: Option<Shared>,
}

impl Drop for Ends {
    fn drop(&mut self) {
        self.incoming.iter().chain(&self.outgoing).for_each(|buffer| buffer.lock().is_broken = true);
    }
}

impl Ends {
    pub fn is_socket(&self) -> bool {
        self.incoming.is_some() && self.outgoing.is_some()
    }

    pub fn bytes_ready(&self) -> usize {
        self.incoming.as_ref().map_or(0, |buffer| buffer.lock().bytes.len())
    }

    pub fn readiness(&self) -> u32 {
        let when = |condition: bool, events| if condition { events } else { 0 };
        let incoming = self.incoming.as_ref().map_or(0, |buffer| {
            let buffer = buffer.lock();
            when(!buffer.bytes.is_empty(), ready::IN) | when(buffer.is_broken, ready::HUNG_UP)
        });
        let outgoing = self.outgoing.as_ref().map_or(0, |buffer| {
            let buffer = buffer.lock();
            let is_cut_off = buffer.is_broken && !self.is_socket();
            when(buffer.bytes.len() + ATOMIC <= CAPACITY, ready::OUT) | when(is_cut_off, ready::ERROR)
        });
        incoming | outgoing
    }

    pub fn read(&self, g: &mut Guest, into: &mut [u8], is_nonblocking: bool) -> Outcome<usize> {
        let shared = self.incoming.as_ref().ok_or(Errno::BADF)?;
        when_possible(g, is_nonblocking, || {
            let mut buffer = shared.lock();
            let count = into.len().min(buffer.bytes.len());
            into.iter_mut().zip(buffer.bytes.drain(..count)).for_each(|(to, byte)| *to = byte);
            Ok((count > 0 || into.is_empty() || buffer.is_broken).then_some(count))
        })
    }

    pub fn write(&self, g: &mut Guest, bytes: &[u8], is_nonblocking: bool) -> Outcome<usize> {
        let (shared, mut done) = (self.outgoing.as_ref().ok_or(Errno::BADF)?, 0);
        for piece in bytes.chunks(ATOMIC) {
            let written = when_possible(g, is_nonblocking, || {
                let mut buffer = shared.lock();
                require(!buffer.is_broken, Errno::PIPE)?;
                Ok((buffer.bytes.len() + piece.len() <= CAPACITY).then(|| buffer.bytes.extend(piece)))
            });
            match crate::failure::attempt(written)? {
                Err(_) if done > 0 => break,
                result => result?,
            }
            done += piece.len();
        }
        Ok(done)
    }
}

/// `eventfd`
pub struct Counter {
    value: Mutex<u64>,
    is_semaphore: bool,
}

impl Counter {
    pub fn readiness(&self) -> u32 {
        if *self.value.lock() > 0 { ready::IN | ready::OUT } else { ready::OUT }
    }

    pub fn read(&self, g: &mut Guest, into: &mut [u8], is_nonblocking: bool) -> Outcome<usize> {
        let into = into.first_chunk_mut().ok_or(Errno::INVAL)?;
        let taken = when_possible(g, is_nonblocking, || {
            let mut value = self.value.lock();
            let taken = if self.is_semaphore { (*value).min(1) } else { *value };
            *value -= taken;
            Ok((taken > 0).then_some(taken))
        })?;
        *into = taken.to_le_bytes();
        Ok(8)
    }

    pub fn write(&self, g: &mut Guest, bytes: &[u8]) -> Outcome<usize> {
        let amount = u64::from_le_bytes(*bytes.first_chunk().ok_or(Errno::INVAL)?);
        when_possible(g, true, || {
            let mut value = self.value.lock();
            Ok(value.checked_add(amount).map(|sum| *value = sum).map(|()| 8))
        })
    }
}

/// Tries `step` at each change to any descriptor, until it gives a result.
fn when_possible<T>(
    g: &mut Guest,
    is_nonblocking: bool,
    mut step: impl FnMut() -> Outcome<Option<T>>,
) -> Outcome<T> {
    loop {
        let mut result = None;
        g.wait(Event::Descriptors, None, || {
            result = step()?;
            require(result.is_some() || !is_nonblocking, Errno::AGAIN)?;
            Ok(result.is_none())
        })?;
        if let Some(result) = result {
            g.process.waiters.wake_all(Event::Descriptors);
            return Ok(result);
        }
    }
}

pub fn register(t: &mut Table) {
    t.add_call(59, "pipe2", pipe2);
    t.add("pipe", |g: &mut Guest, out: u64| pipe2(g, out, 0));
    t.add_call(199, "socketpair", socketpair);
    t.add_call(
        206,
        "sendto send __sendto_chk",
        |g: &mut Guest, number: i32, bytes: Bytes<2>, length: u64| {
            require(g.description(number)?.is_socket(), Errno::NOTSOCK)?;
            files::write(g, number, bytes, length)
        },
    );
    t.add_call(
        207,
        "recvfrom recv",
        |g: &mut Guest, number: i32, out: WrittenBytes, room: u64, flags: u32| {
            require(g.description(number)?.is_socket(), Errno::NOTSOCK)?;
            require(flags == 0, Errno::OPNOTSUPP)?;
            files::read(g, number, out, room)
        },
    );
    t.add_call(19, "eventfd", |g: &mut Guest, value: u32, flags: u32| {
        let counter = Counter { value: Mutex::new(value.into()), is_semaphore: flags & 1 != 0 };
        let flags = flag::READ_WRITE | flags & OPTIONS;
        g.add_descriptor(Description::new("anon_inode:[eventfd]", flags, Object::Counter(counter)))
    });
    t.add("eventfd_read", |g: &mut Guest, number: i32, out: u64| {
        files::read(g, number, WrittenBytes(out), 8).map(drop)
    });
    t.add("eventfd_write", |g: &mut Guest, number: i32, amount: u64| {
        g.description(number)?.write(g, &amount.to_le_bytes()).map(drop)
    });
}

fn pipe2(g: &mut Guest, out: u64, flags: u32) -> Outcome {
    let buffer = Shared::default();
    let reading = Ends { incoming: Some(Arc::clone(&buffer)), outgoing: None };
    let writing = Ends { incoming: None, outgoing: Some(buffer) };
    add_pair(g, out, "pipe:[1]", flags, [(flag::READ_ONLY, reading), (flag::WRITE_ONLY, writing)])
}

fn socketpair(g: &mut Guest, domain: i32, kind: u32, _protocol: i32, out: u64) -> Outcome {
    const LOCAL: i32 = 1;
    const STREAM: u32 = 1;
    if domain != LOCAL || kind & !OPTIONS != STREAM {
        return fail(Errno::ACCESS);
    }
    let (one, other) = (Shared::default(), Shared::default());
    let end = |from: &Shared, to: &Shared| {
        (flag::READ_WRITE, Ends { incoming: Some(Arc::clone(from)), outgoing: Some(Arc::clone(to)) })
    };
    add_pair(g, out, "socket:[1]", kind, [end(&one, &other), end(&other, &one)])
}

fn add_pair(g: &mut Guest, out: u64, name: &str, flags: u32, ends: [(u32, Ends); 2]) -> Outcome {
    g.memory.write(out, u64::MAX)?;
    let [first, second] =
        ends.map(|(access, ends)| Description::new(name, access | flags & OPTIONS, Object::Pipe(ends)));
    let first = g.add_descriptor(first)?;
    let second = g.add_descriptor(second).inspect_err(|_| _ = descriptors::close(g, first))?;
    Ok(g.at(out).set_all(0, &[first, second])?)
}

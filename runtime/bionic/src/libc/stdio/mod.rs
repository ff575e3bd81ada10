//! `<stdio.h>`. A `FILE` in the guest's memory holds only its lock and its descriptor, and names a [`Stream`].

mod backing;
mod opening;
mod stream;
mod transfer;

use std::sync::LazyLock;

pub use backing::Backing;
pub use opening::{fclose, new_file, open, parse_mode};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use rustix::io::Errno;
pub use stream::{Buffering, Stream};
pub use transfer::{fgetc, fgets, fputc, fread, fwrite};

use super::pthread;
use crate::Process;
use crate::failure::{Outcome, Trap, attempt, fail};
use crate::guest::{Guest, Record};
use crate::imports::Table;
use crate::kernel::description::flag;
use crate::linker::system;
use crate::space::untagged;

/// Code for old versions of Android indexes `__sF` itself, so this size is fixed.
const FILE_SIZE: u64 = 152;
const DESCRIPTOR: u64 = 20;
const LOCK: u64 = 96;
const STANDARD: [&str; 3] = ["stdin", "stdout", "stderr"];

/// By the address of their `FILE`. One that is in use has been taken out, since using it may run guest code.
#[derive(Default)]
pub struct Streams(Mutex<FxHashMap<u64, Option<Box<Stream>>>>);

pub fn register(t: &mut Table) {
    t.add_variable("__sF", 3 * FILE_SIZE);
    STANDARD.into_iter().for_each(|name| t.add_variable(name, 8));
    opening::register(t);
    transfer::register(t);
    t.add("flockfile", |g: &mut Guest, file: u64| pthread::lock(g, file.wrapping_add(LOCK)));
    t.add_with_status("ftrylockfile", |g: &mut Guest, file: u64| {
        pthread::try_lock(g, file.wrapping_add(LOCK))
    });
    t.add("funlockfile", |g: &mut Guest, file: u64| pthread::unlock(g, file.wrapping_add(LOCK)));
}

/// The standard streams are not buffered, since nothing would flush them when the VM ends.
pub fn start(process: &Process) -> Outcome {
    for (number, name) in (0..).zip(STANDARD) {
        let flags = if number == 0 { flag::READ_ONLY } else { flag::WRITE_ONLY };
        install(
            process,
            standard(number),
            Stream::new(process, Backing::Descriptor(number), flags, Buffering::None)?,
        )?;
        process.memory().write(system::variable(name), standard(number))?;
    }
    Ok(())
}

pub fn standard(descriptor: i32) -> u64 {
    static FIRST: LazyLock<u64> = LazyLock::new(|| system::variable("__sF"));
    *FIRST + descriptor as u64 * FILE_SIZE
}

fn install(process: &Process, file: u64, stream: Stream) -> Outcome {
    let (memory, number) =
        (process.memory(), if let Backing::Descriptor(number) = stream.backing { number } else { -1 });
    memory.fill(file, 0, FILE_SIZE)?;
    Record::new(memory, file).set(DESCRIPTOR, number)?;
    pthread::make_recursive(memory, file + LOCK)?;
    process.libc.streams.0.lock().insert(file, Some(Box::new(stream)));
    Ok(())
}

/// Locks a stream and works on it.
pub fn with<T>(
    g: &mut Guest,
    file: u64,
    work: impl FnOnce(&mut Guest, &mut Stream) -> Outcome<T>,
) -> Outcome<T> {
    let (streams, file) = (&g.process.libc.streams.0, untagged(file));
    if !streams.lock().contains_key(&file) {
        return if file == 0 { Err(Trap::Abort("FORTIFY: null FILE*".into())) } else { fail(Errno::BADF) };
    }
    pthread::with_lock(g, file + LOCK, |g| {
        let mut stream = streams.lock().get_mut(&file).and_then(Option::take).ok_or(Errno::BADF)?;
        let result = work(g, &mut stream);
        if let Some(slot) = streams.lock().get_mut(&file) {
            *slot = Some(stream);
        }
        result
    })
}

/// Fails with the `errno` that the stream has just set.
fn failed<T>(g: &Guest) -> Outcome<T> {
    fail(Errno::from_raw_os_error(g.errno()?.clamp(1, 4095)))
}

pub fn put(g: &mut Guest, file: u64, bytes: &[u8]) -> Outcome {
    if with(g, file, |g, stream| stream.write(g, bytes))? { Ok(()) } else { failed(g) }
}

pub fn flush_all(g: &mut Guest) -> Outcome {
    let writable = |(&file, stream): (&u64, &Option<Box<Stream>>)| {
        stream.as_ref().is_some_and(|stream| stream.flags & flag::ACCESS != flag::READ_ONLY).then_some(file)
    };
    let files: Vec<_> = g.process.libc.streams.0.lock().iter().filter_map(writable).collect();
    files.into_iter().try_for_each(|file| attempt(with(g, file, |g, stream| stream.flush(g))).map(drop))
}

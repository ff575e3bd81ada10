//! The environment, which is an app's on a device and never the host's, and the program's name and user.

use rustix::io::Errno;

use crate::Process;
use crate::failure::{Outcome, require};
use crate::guest::{Guest, Record};
use crate::imports::{Pointer, Table, Text};
use crate::linker::system;

const VARIABLES: [&str; 7] = [
    "PATH=/product/bin:/apex/com.android.runtime/bin:/apex/com.android.art/bin:/system/bin:/system/xbin:/vendor/bin",
    "ANDROID_ROOT=/system",
    "ANDROID_DATA=/data",
    "ANDROID_STORAGE=/storage",
    "ANDROID_ART_ROOT=/apex/com.android.art",
    "ANDROID_ASSETS=/system/app",
    "EXTERNAL_STORAGE=/sdcard",
];
/// The array that `environ` starts as has room for this many.
const CAPACITY: u64 = 1024;

pub fn register(t: &mut Table) {
    t.add_variable("environ", 8);
    t.add_variable("__environment", 8 * CAPACITY);
    // With a null after it, it is `argv` too.
    t.add_variable("__progname", 16);
    t.add_variable("__passwd", 48);
    t.add("getenv secure_getenv", |g: &mut Guest, Text(name): Text| {
        Ok(Text(value_of(g, &g.string(name)?)?.unwrap_or(0)))
    });
    t.add("setenv", |g: &mut Guest, name: Text, Text(value): Text, replaces: i32| {
        let name = read_name(g, name)?;
        if replaces == 0 && value_of(g, &name)?.is_some() {
            return Ok(());
        }
        set(g, &name, Some(g.new_string(&[&name[..], b"=", &g.string(value)?].concat())?))
    });
    t.add("unsetenv", |g: &mut Guest, name: Text| set(g, &read_name(g, name)?, None));
    t.add("putenv", |g: &mut Guest, Text(entry): Text| {
        let text = g.string(entry)?;
        set(g, &text[..memchr::memchr(b'=', &text).ok_or(Errno::INVAL)?], Some(entry))
    });
    t.add("clearenv", |g: &mut Guest| store(g.process, &[]));
    t.add("getprogname", |g: &mut Guest| Ok(Text(g.memory.read(system::variable("__progname"))?)));
    t.add("setprogname", |g: &mut Guest, Text(name): Text| {
        Ok(g.memory.write(system::variable("__progname"), name)?)
    });
    register_users(t);
}

/// The app's own account is the only one.
fn register_users(t: &mut Table) {
    t.add("getlogin", |g: &mut Guest| g.constant(&user_name(g)).map(Text));
    t.add("getpwuid", |g: &mut Guest, user: u32| {
        account(g, user == g.process.config.user_id, system::variable("__passwd"))
    });
    t.add("getpwnam", |g: &mut Guest, Text(name): Text| {
        account(g, g.text(name)? == user_name(g), system::variable("__passwd"))
    });
    let into = |g: &mut Guest, is_own: bool, out: u64, result: u64| {
        g.memory.write(result, 0u64)?;
        Ok(g.memory.write(result, account(g, is_own, out)?.0)?)
    };
    t.add_with_status(
        "getpwuid_r",
        move |g: &mut Guest, user: u32, out: u64, _: u64, _: u64, result: u64| {
            into(g, user == g.process.config.user_id, out, result)
        },
    );
    t.add_with_status(
        "getpwnam_r",
        move |g: &mut Guest, Text(name): Text, out: u64, _: u64, _: u64, result: u64| {
            into(g, g.text(name)? == user_name(g), out, result)
        },
    );
}

fn user_name(g: &Guest) -> String {
    format!("u0_a{}", g.process.config.user_id % 10_000)
}

fn account(g: &Guest, is_own: bool, out: u64) -> Outcome<Pointer> {
    require(is_own, Errno::NOENT)?;
    let (name, id) = (g.constant(&user_name(g))?, u64::from(g.process.config.user_id));
    g.at(out).set_all(0, &[name, 0, id << 32 | id, 0, g.constant("/data")?, g.constant("/bin/sh")?])?;
    Ok(Pointer(out))
}

pub fn start(process: &Process) -> Outcome {
    process.memory().write(system::variable("__progname"), process.constant(&process.config.name)?)?;
    store(process, &VARIABLES.iter().map(|entry| process.constant(entry)).collect::<Outcome<Vec<_>>>()?)
}

/// `argc`, `argv` and `envp`
pub fn main_arguments(g: &Guest) -> Outcome<[u64; 3]> {
    Ok([1, system::variable("__progname"), g.memory.read(system::variable("environ"))?])
}

fn read_name(g: &Guest, Text(name): Text) -> Outcome<Vec<u8>> {
    let name = if name == 0 { Vec::new() } else { g.string(name)? };
    require(!name.is_empty() && !name.contains(&b'='), Errno::INVAL).map(|()| name)
}

fn entries(g: &Guest) -> Outcome<Vec<u64>> {
    let (list, mut entries) = (g.at(g.memory.read(system::variable("environ"))?), Vec::new());
    for index in (0..CAPACITY).take_while(|_| list.address != 0) {
        match list.get(8 * index)? {
            0 => break,
            entry => entries.push(entry),
        }
    }
    Ok(entries)
}

fn is_named(g: &Guest, entry: u64, name: &[u8]) -> bool {
    (0..).zip(name.iter().chain(b"=")).all(|(at, &byte)| g.at(entry).get(at) == Ok(byte))
}

/// Where a variable's value is.
pub fn value_of(g: &Guest, name: &[u8]) -> Outcome<Option<u64>> {
    Ok(entries(g)?
        .into_iter()
        .find(|&entry| is_named(g, entry, name))
        .map(|entry| entry + name.len() as u64 + 1))
}

fn set(g: &Guest, name: &[u8], entry: Option<u64>) -> Outcome {
    let mut entries = entries(g)?;
    entries.retain(|&old| !is_named(g, old, name));
    entries.extend(entry);
    store(g.process, &entries)
}

fn store(process: &Process, entries: &[u64]) -> Outcome {
    require((entries.len() as u64) < CAPACITY, Errno::NOMEM)?;
    let list = Record::new(process.memory(), system::variable("__environment"));
    list.set_all(0, &[entries, &[0]].concat())?;
    Ok(process.memory().write(system::variable("environ"), list.address)?)
}

//! Imports that the host watches: their traces and their stubs.

use dalvik_arm64::{Memory, Registers};

use super::{Import, Kind};
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::libc::{errors, numbers};
use crate::linker::system;

/// The most bytes of a string or a buffer that are shown.
const SHOWN: u64 = 256;

pub fn call_watched(g: &mut Guest, import: &Import) -> Outcome {
    if system::is_internal(g.regs().pc) {
        return import.call(g);
    }
    let caller = g.regs().x(30);
    trace(g, import, 0, caller, |g| match g.host.stub(import.name) {
        Some(value) => {
            value.set_as_result(&mut g.regs());
            Ok(())
        }
        None => import.call(g),
    })
}

pub fn call_missing(g: &mut Guest, index: usize) -> Outcome {
    let name = g.process.linker.missing_name(index).unwrap_or_default();
    let Some(value) = g.host.stub(&name) else {
        return Err(g.thread.crash(format!("the import {name} is not supplied")).into());
    };
    let caller = g.regs().x(30);
    if let Some(library) = tracing_library(g, &name, caller) {
        g.host.trace(&library, &format!("{name}(…) = {}", describe_stub(value)));
    }
    value.set_as_result(&mut g.regs());
    Ok(())
}

fn describe_stub(value: crate::Value) -> String {
    match value {
        crate::Value::Integer(value) => (value as i64).to_string(),
        crate::Value::Float(value) => value.to_string(),
        crate::Value::Double(value) => value.to_string(),
    }
}

fn tracing_library(g: &mut Guest, import: &str, caller: u64) -> Option<String> {
    if !g.is_watched {
        return None;
    }
    // A tail call leaves no return address in its library.
    let name_at = |address| g.process.linker.app_library_name(address);
    let library = name_at(caller).or_else(|| name_at(g.thread.calls.entry.get())).unwrap_or_default();
    g.host.is_tracing(&library, import).then_some(library)
}

/// Does `work`, which is a call of `import`, and tells the host of it if that is wanted.
pub fn trace(
    g: &mut Guest,
    import: &Import,
    first_integer: usize,
    caller: u64,
    work: impl FnOnce(&mut Guest) -> Outcome,
) -> Outcome {
    let Some(library) = tracing_library(g, import.name, caller) else { return work(g) };
    let (memory, before, old_errno) = (g.memory, g.regs().clone(), g.errno()?);
    let (mut integer, mut vector) = (first_integer, 0);
    let mut arguments = Vec::new();
    for &kind in import.parameters {
        let is_vector = matches!(kind, Kind::Float | Kind::Double | Kind::LongDouble);
        let register = if is_vector { &mut vector } else { &mut integer };
        let shown = match kind {
            Kind::Bytes(length) => bytes(memory, before.x(*register), before.x(first_integer + length)),
            _ => show(memory, kind, &before, *register),
        };
        arguments.push((kind, *register, shown));
        *register += 1;
    }

    let outcome = work(g);

    let after = g.regs().clone();
    let has_written = outcome.is_ok() && after.x(0) as i64 >= 0;
    let arguments: Vec<_> = (arguments.into_iter())
        .map(|(kind, register, shown)| match kind {
            Kind::WrittenText if has_written => text(memory, before.x(register)),
            Kind::WrittenBytes if has_written => bytes(memory, before.x(register), after.x(0)),
            _ => shown,
        })
        .collect();
    let mut line = format!("{}({})", import.name, arguments.join(", "));
    if outcome.is_ok() {
        line += &format!(" = {}", show(memory, import.result, &after, 0));
        if let Some(errno) = g.errno().ok().filter(|&errno| errno != old_errno) {
            line += &format!(" ({})", errors::message(errno));
        }
    }
    g.host.trace(&library, &line);
    outcome
}

fn show(memory: &Memory, kind: Kind, regs: &Registers, register: usize) -> String {
    let (integer, vector) = (regs.x(register), regs.v[register]);
    match kind {
        Kind::Int | Kind::Status => (integer as i32).to_string(),
        Kind::Unsigned => (integer as u32).to_string(),
        Kind::Long => (integer as i64).to_string(),
        Kind::Word if (integer as i64).unsigned_abs() < 1 << 24 => (integer as i64).to_string(),
        Kind::Float => f32::from_bits(vector as u32).to_string(),
        Kind::Double => f64::from_bits(vector as u64).to_string(),
        Kind::LongDouble => numbers::narrow(vector).to_string(),
        Kind::Text => text(memory, integer),
        Kind::Rest => "…".into(),
        _ => address(integer),
    }
}

fn address(address: u64) -> String {
    if address == 0 { "NULL".into() } else { format!("{address:#x}") }
}

fn text(memory: &Memory, at: u64) -> String {
    memory.string_length(at, SHOWN + 1).map_or_else(|_| address(at), |length| bytes(memory, at, length))
}

/// As a string if they look like one, and otherwise in hexadecimal.
fn bytes(memory: &Memory, at: u64, length: u64) -> String {
    let Ok(bytes) = memory.read_bytes(at, length.min(SHOWN)) else { return address(at) };
    let more = if length > SHOWN { "…" } else { "" };
    let is_plain = |text: &&str| {
        let text = text.strip_suffix('\0').unwrap_or(text);
        text.chars().all(|c| !c.is_control() || c.is_ascii_whitespace())
    };
    match str::from_utf8(&bytes).ok().filter(is_plain) {
        Some(text) => format!("{text:?}{more}"),
        None => format!("<{}>{more}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>()),
    }
}

//! Making, deleting and comparing references; and their objects' monitors.

use dalvik_abi::Storage;
use dalvik_core::Value;

use crate::call::Call;
use crate::references::{Kind, Reference, Table};
use crate::side::{Outcome, fatal};

pub fn new_local(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let object = call.nullable()?;
    call.give_object(object)
}

pub fn delete_local(call: &mut Call<'_, '_>) -> Outcome<()> {
    let (env, is_exact) = (call.env, call.is_checked());
    delete(call, |bits| match Reference::decode(bits) {
        Some(reference) => reference.kind == Kind::Local && env.locals.delete(reference, is_exact),
        None => !is_exact && env.direct_argument(bits, true).is_some(),
    })
}

pub fn new_shared(call: &mut Call<'_, '_>, table: &Table) -> Outcome<u64> {
    let Some(object) = call.nullable()? else { return Ok(0) };
    let reference =
        table.add(call.cx.get(object).raw()).ok_or_else(|| fatal("there are too many global references"))?;
    call.note_result(|| format!("{reference:#x}"));
    Ok(reference)
}

pub fn delete_shared(call: &mut Call<'_, '_>, table: &Table) -> Outcome<()> {
    delete(call, |bits| Reference::decode(bits).is_some_and(|reference| table.delete(reference)))
}

fn delete(call: &mut Call<'_, '_>, remove: impl FnOnce(u64) -> bool) -> Outcome<()> {
    let bits = call.pointer();
    if bits == 0 || remove(bits) {
        return Ok(());
    }
    call.frown(format_args!("{bits:#x} is no reference of that kind, or is a deleted one"))
}

pub fn is_same(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (left, right) = (call.nullable()?, call.nullable()?);
    call.give_boolean(call.cx.get_nullable(left) == call.cx.get_nullable(right))
}

pub fn kind(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let bits = call.pointer();
    let is_valid = bits != 0 && call.env.decode(bits, call.is_checked()).is_some();
    let kind = Reference::decode(bits).map_or(Kind::Local, |reference| reference.kind);
    call.give(Value::Int(if is_valid { kind as i32 } else { 0 }), Storage::Int)
}

pub fn ensure_capacity(call: &mut Call<'_, '_>) -> Outcome<()> {
    match usize::try_from(call.int()) {
        // A frame takes two slots itself.
        Ok(count) if call.env.locals.has_room_for(count + 2) => Ok(()),
        _ => Err(call.cx.throw_out_of_memory("there cannot be that many local references").into()),
    }
}

pub fn push_frame(call: &mut Call<'_, '_>) -> Outcome<()> {
    ensure_capacity(call).map(|()| call.env.locals.push_frame())
}

pub fn pop_frame(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let kept = call.nullable()?;
    if !call.env.locals.pop_frame() {
        call.frown(format_args!("no frame has been pushed"))?;
    }
    call.give_object(kept)
}

pub fn enter_monitor(call: &mut Call<'_, '_>) -> Outcome<()> {
    let object = call.nullable()?.ok_or_else(|| call.cx.throw_null_pointer())?;
    Ok(call.cx.monitor_enter(object)?)
}

pub fn exit_monitor(call: &mut Call<'_, '_>) -> Outcome<()> {
    let object = call.nullable()?.ok_or_else(|| call.cx.throw_null_pointer())?;
    Ok(call.cx.monitor_exit(object)?)
}

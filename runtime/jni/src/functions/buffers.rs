//! Direct buffers.

use dalvik_abi::Storage;
use dalvik_core::{Handle, Value};
use dalvik_known::{self as known, Known};

use crate::call::Call;
use crate::side::Outcome;

pub fn new(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (address, capacity) = (call.pointer(), call.word() as i64);
    call.note(|| capacity.to_string());
    let Ok(length @ 0..) = i32::try_from(capacity) else {
        return Err(call
            .throw(Known::IllegalArgumentException, format_args!("a buffer cannot have {capacity} bytes")));
    };
    let address = call.side.address_for_java(address, length as u64)?;
    let buffer = call.cx.call_static(known::native_calls::WRAP, &[(address as i64).into(), length.into()])?;
    call.give_object(buffer.object())
}

/// `None` for any other object.
fn direct_buffer<'s>(call: &mut Call<'_, 's>) -> Outcome<Option<Handle<'s>>> {
    let class = call.cx.known(Known::Buffer)?;
    let Some(buffer) = call.nullable()?.filter(|&object| call.cx.class_of(object).is_subtype_of(class))
    else {
        return Ok(None);
    };
    Ok((call.cx.call_virtual(buffer, known::buffer::IS_DIRECT, &[])?.int() == Some(1)).then_some(buffer))
}

pub fn address(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let Some(buffer) = direct_buffer(call)? else { return Ok(0) };
    let buffer = call.cx.get(buffer);
    let (address, capacity) =
        (buffer.get(known::buffer::ADDRESS), buffer.get::<u32>(known::buffer::CAPACITY));
    let address = call.side.address_for_side(address, capacity.into())?;
    call.note_result(|| format!("{address:#x}"));
    Ok(address)
}

pub fn capacity(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let capacity =
        direct_buffer(call)?.map_or(-1, |buffer| call.cx.get(buffer).get::<i32>(known::buffer::CAPACITY));
    call.give(Value::Long(capacity.into()), Storage::Long)
}

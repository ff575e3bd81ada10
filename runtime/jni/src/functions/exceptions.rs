//! Throwing, and looking at what is pending.

use dalvik_core::Value;
use dalvik_known::{self as known, Known};

use super::{methods, strings};
use crate::call::Call;
use crate::side::{Outcome, fatal};

pub fn throw(call: &mut Call<'_, '_>) -> Outcome<()> {
    let exception = call.instance_of(Known::Throwable)?;
    call.env.set_exception(call.cx, exception);
    Ok(())
}

pub fn throw_new(call: &mut Call<'_, '_>) -> Outcome<()> {
    let (class, message) = (call.class()?, call.nullable_text()?);
    if !class.is_subtype_of(call.cx.known(Known::Throwable)?) {
        return Err(fatal(format_args!("{class} is no Throwable")));
    }
    call.env.take_exception(call.cx);
    let message = message.map(|text| strings::decode(call.cx, &text)).transpose()?.map(Value::from);
    let descriptor: &[u8] = if message.is_some() { b"(Ljava/lang/String;)V" } else { b"()V" };
    let constructor = methods::look_up(call, class, b"<init>", descriptor, false)?;
    let exception = methods::construct(call, class, constructor, message.into_iter().collect())?;
    call.env.set_exception(call.cx, exception);
    Ok(())
}

pub fn occurred(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let pending = call.env.take_exception(call.cx);
    pending.inspect(|&exception| call.env.set_exception(call.cx, exception));
    call.give_object(pending)
}

pub fn check(call: &mut Call<'_, '_>) -> Outcome<u64> {
    call.give_boolean(call.env.has_exception())
}

pub fn clear(call: &mut Call<'_, '_>) -> Outcome<()> {
    call.env.take_exception(call.cx);
    Ok(())
}

pub fn describe(call: &mut Call<'_, '_>) -> Outcome<()> {
    let Some(exception) = call.env.take_exception(call.cx) else { return Ok(()) };
    if let Err(thrown) = call.cx.call_static(known::native_calls::DESCRIBE, &[exception.into()]) {
        call.cx.catch(thrown)?;
    }
    Ok(())
}

pub fn give_up(call: &mut Call<'_, '_>) -> Outcome<()> {
    Err(fatal(String::from_utf8_lossy(&call.nullable_text()?.unwrap_or_default())))
}

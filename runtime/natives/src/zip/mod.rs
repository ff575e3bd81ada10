//! `java.util.zip`. It is built on zlib itself, so that it compresses to the same bytes as the JDK.

mod checksums;
mod deflater;
mod inflater;
mod zlib;

use std::sync::Arc;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::Known;
use parking_lot::Mutex;

use crate::glue::natives;
use crate::os::array_range;
use crate::os::handles::Handles;
use crate::sandbox::limits;
use zlib::{Buffer, Stream};

natives![mod checksums, inflater, deflater];

fn register(cx: &mut Scope<'_>, stream: Result<Stream, zlib::Status>) -> Throws<i64> {
    match stream {
        Ok(stream) => {
            limits::reserve_buffer(cx, stream.footprint())?;
            Ok(Handles::<Mutex<Stream>>::of(cx).insert(Mutex::new(stream)).into())
        }
        Err(zlib::Status::OutOfMemory) => Err(cx.throw_out_of_memory("no memory for a zlib stream")),
        Err(_) => Err(cx.throw_new(Known::IllegalArgumentException, "invalid compression settings")),
    }
}

fn stream(cx: &mut Scope<'_>, handle: i64) -> Throws<Arc<Mutex<Stream>>> {
    Handles::of(cx)
        .get(handle)
        .map_err(|_| cx.throw_new(Known::IllegalStateException, "the stream is closed"))
}

fn unregister(cx: &mut Scope<'_>, handle: i64) -> Throws<()> {
    let footprint = Handles::<Mutex<Stream>>::of(cx).remove(handle).map(|stream| stream.lock().footprint());
    footprint.map_or(Ok(()), |bytes| limits::release_buffer(cx, bytes))
}

fn array<'s>(cx: &mut Scope<'s>, array: Handle<'s>, offset: i32, length: i32) -> Throws<Buffer<'s>> {
    Ok(Buffer::Array(array, array_range(cx, array, offset, length)?))
}

fn use_dictionary<'s>(cx: &mut Scope<'s>, handle: i64, dictionary: Buffer<'s>) -> Throws<()> {
    let status = stream(cx, handle)?.lock().set_dictionary(cx, dictionary);
    match status {
        zlib::Status::Ok => Ok(()),
        _ => Err(cx.throw_new(Known::IllegalArgumentException, "the stream does not take this dictionary")),
    }
}

/// Defines the natives that `Inflater` and `Deflater` both have.
macro_rules! stream_natives {
    ($class:literal) => {
        #[native($class)]
        fn set_dictionary<'s>(
            cx: &mut Scope<'s>,
            handle: i64,
            bytes: Handle<'s>,
            offset: i32,
            length: i32,
        ) -> Throws<()> {
            let dictionary = array(cx, bytes, offset, length)?;
            super::use_dictionary(cx, handle, dictionary)
        }

        #[native($class)]
        fn set_dictionary_buffer<'s>(
            cx: &mut Scope<'s>,
            handle: i64,
            address: Address<'s>,
            length: i32,
        ) -> Throws<()> {
            super::use_dictionary(cx, handle, Buffer::Direct(address.bytes(length)))
        }

        #[native($class)]
        fn get_adler<'s>(cx: &mut Scope<'s>, handle: i64) -> Throws<i32> {
            Ok(stream(cx, handle)?.lock().checksum() as i32)
        }

        #[native($class)]
        fn reset<'s>(cx: &mut Scope<'s>, handle: i64) -> Throws<()> {
            stream(cx, handle)?.lock().reset();
            Ok(())
        }

        #[native($class)]
        fn end<'s>(cx: &mut Scope<'s>, handle: i64) -> Throws<()> {
            super::unregister(cx, handle)
        }
    };
}
use stream_natives;

/// The library takes a step's result as one `long`: two counts of 31 bits, and two flags.
fn pack(step: &zlib::Step, flag: bool) -> i64 {
    let is_finished = step.status == zlib::Status::End;
    i64::from(step.consumed)
        | i64::from(step.produced) << 31
        | i64::from(is_finished) << 62
        | i64::from(flag) << 63
}

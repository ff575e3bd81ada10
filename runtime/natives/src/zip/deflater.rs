//! `java.util.zip.Deflater`.

#![allow(clippy::too_many_arguments, reason = "the library declares them")]

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::Known;

use super::zlib::{Action, Buffer, Status, Stream};
use super::{array, pack, register, stream};
use crate::glue::{native, natives};
use crate::os::raw::memory::Address;

#[native("java.util.zip.Deflater")]
fn init<'s>(cx: &mut Scope<'s>, level: i32, strategy: i32, bare: bool) -> Throws<i64> {
    register(cx, Stream::deflating(level, strategy, bare))
}

/// The lowest bit of `change` says whether the others hold a new strategy (two bits) and level.
fn deflate<'s>(
    cx: &mut Scope<'s>,
    handle: i64,
    [input, output]: [Buffer<'s>; 2],
    flush: i32,
    change: i32,
) -> Throws<i64> {
    let changes = change & 1 != 0;
    let action = if changes {
        Action::SetParameters { level: change >> 3, strategy: change >> 1 & 3 }
    } else {
        Action::Deflate { flush }
    };
    let step = stream(cx, handle)?.lock().run(cx, action, input, output);
    match &step.status {
        Status::OutOfMemory => Err(cx.throw_out_of_memory("no memory to deflate")),
        Status::Invalid(message) => Err(cx.throw_new(Known::InternalError, message)),
        // A change that ran out of room is still to be made.
        status => Ok(pack(&step, changes && *status == Status::Stalled)),
    }
}

#[native("java.util.zip.Deflater")]
fn deflate_bytes_bytes<'s>(
    cx: &mut Scope<'s>,
    handle: i64,
    input: Handle<'s>,
    input_offset: i32,
    input_length: i32,
    output: Handle<'s>,
    output_offset: i32,
    output_length: i32,
    flush: i32,
    change: i32,
) -> Throws<i64> {
    let buffers =
        [array(cx, input, input_offset, input_length)?, array(cx, output, output_offset, output_length)?];
    deflate(cx, handle, buffers, flush, change)
}

#[native("java.util.zip.Deflater")]
fn deflate_bytes_buffer<'s>(
    cx: &mut Scope<'s>,
    handle: i64,
    input: Handle<'s>,
    input_offset: i32,
    input_length: i32,
    output: Address<'s>,
    output_length: i32,
    flush: i32,
    change: i32,
) -> Throws<i64> {
    let buffers =
        [array(cx, input, input_offset, input_length)?, Buffer::Direct(output.bytes(output_length))];
    deflate(cx, handle, buffers, flush, change)
}

#[native("java.util.zip.Deflater")]
fn deflate_buffer_bytes<'s>(
    cx: &mut Scope<'s>,
    handle: i64,
    input: Address<'s>,
    input_length: i32,
    output: Handle<'s>,
    output_offset: i32,
    output_length: i32,
    flush: i32,
    change: i32,
) -> Throws<i64> {
    let buffers =
        [Buffer::Direct(input.bytes(input_length)), array(cx, output, output_offset, output_length)?];
    deflate(cx, handle, buffers, flush, change)
}

#[native("java.util.zip.Deflater")]
fn deflate_buffer_buffer<'s>(
    cx: &mut Scope<'s>,
    handle: i64,
    input: Address<'s>,
    input_length: i32,
    output: Address<'s>,
    output_length: i32,
    flush: i32,
    change: i32,
) -> Throws<i64> {
    let buffers = [Buffer::Direct(input.bytes(input_length)), Buffer::Direct(output.bytes(output_length))];
    deflate(cx, handle, buffers, flush, change)
}

super::stream_natives!("java.util.zip.Deflater");

natives![
    init,
    deflate_bytes_bytes,
    deflate_bytes_buffer,
    deflate_buffer_bytes,
    deflate_buffer_buffer,
    set_dictionary,
    set_dictionary_buffer,
    get_adler,
    reset,
    end,
];

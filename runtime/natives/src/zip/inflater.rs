//! `java.util.zip.Inflater`.

#![allow(clippy::too_many_arguments, reason = "the library declares them")]

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::{self as known, Known};

use super::zlib::{Action, Buffer, Status, Stream};
use super::{array, pack, register, stream};
use crate::glue::{native, natives};
use crate::os::raw::memory::Address;

#[native("java.util.zip.Inflater")]
fn init<'s>(cx: &mut Scope<'s>, bare: bool) -> Throws<i64> {
    register(cx, Stream::inflating(bare))
}

fn inflate<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    handle: i64,
    [input, output]: [Buffer<'s>; 2],
) -> Throws<i64> {
    let step = stream(cx, handle)?.lock().run(cx, Action::Inflate, input, output);
    match &step.status {
        Status::OutOfMemory => Err(cx.throw_out_of_memory("no memory to inflate")),
        Status::Invalid(message) => {
            cx.get(this).set(known::inflater::INPUT_CONSUMED, step.consumed);
            cx.get(this).set(known::inflater::OUTPUT_CONSUMED, step.produced);
            Err(cx.throw_new(Known::DataFormatException, message))
        }
        status => Ok(pack(&step, *status == Status::NeedsDictionary)),
    }
}

#[native("java.util.zip.Inflater")]
fn inflate_bytes_bytes<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    handle: i64,
    input: Handle<'s>,
    input_offset: i32,
    input_length: i32,
    output: Handle<'s>,
    output_offset: i32,
    output_length: i32,
) -> Throws<i64> {
    let buffers =
        [array(cx, input, input_offset, input_length)?, array(cx, output, output_offset, output_length)?];
    inflate(cx, this, handle, buffers)
}

#[native("java.util.zip.Inflater")]
fn inflate_bytes_buffer<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    handle: i64,
    input: Handle<'s>,
    input_offset: i32,
    input_length: i32,
    output: Address<'s>,
    output_length: i32,
) -> Throws<i64> {
    let buffers =
        [array(cx, input, input_offset, input_length)?, Buffer::Direct(output.bytes(output_length))];
    inflate(cx, this, handle, buffers)
}

#[native("java.util.zip.Inflater")]
fn inflate_buffer_bytes<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    handle: i64,
    input: Address<'s>,
    input_length: i32,
    output: Handle<'s>,
    output_offset: i32,
    output_length: i32,
) -> Throws<i64> {
    let buffers =
        [Buffer::Direct(input.bytes(input_length)), array(cx, output, output_offset, output_length)?];
    inflate(cx, this, handle, buffers)
}

#[native("java.util.zip.Inflater")]
fn inflate_buffer_buffer<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    handle: i64,
    input: Address<'s>,
    input_length: i32,
    output: Address<'s>,
    output_length: i32,
) -> Throws<i64> {
    let buffers = [Buffer::Direct(input.bytes(input_length)), Buffer::Direct(output.bytes(output_length))];
    inflate(cx, this, handle, buffers)
}

super::stream_natives!("java.util.zip.Inflater");

natives![
    init,
    inflate_bytes_bytes,
    inflate_bytes_buffer,
    inflate_buffer_bytes,
    inflate_buffer_buffer,
    set_dictionary,
    set_dictionary_buffer,
    get_adler,
    reset,
    end,
];

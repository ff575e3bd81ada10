//! `libz.so`

mod codec;
mod gzip_file;

use codec::*;
pub use gzip_file::GzipFile;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::failure::{Outcome, attempt};
use crate::guest::Guest;
use crate::imports::{Bytes, Pointer, Table, Text};
use crate::space::{Charge, untagged};

/// Offsets in a `z_stream`. Input and output each have a pointer, a count and a total.
const INPUT: u64 = 0;
const OUTPUT: u64 = 24;
const AVAILABLE: u64 = 8;
const TOTAL: u64 = 16;
const MESSAGE: u64 = 48;
const STATE: u64 = 56;
const CHECKSUM: u64 = 96;

/// The most that is moved at a time, since it passes through the host's memory.
const CHUNK: u64 = 32 << 10;

/// By the address of their `z_stream`. One that is in use has been taken out.
#[derive(Default)]
pub struct Streams(Mutex<FxHashMap<u64, (Codec, Charge)>>);

pub fn register(t: &mut Table) {
    t.add("zlibVersion", |g: &mut Guest| g.constant("1.2.13").map(Text));
    t.add("zError", |g: &mut Guest, status: i32| {
        const WORDS: &str = "need dictionary,stream end,,file error,stream error,data error,insufficient memory,\
            buffer error,incompatible version";
        g.constant(WORDS.split(',').nth(NEED_DICTIONARY.wrapping_sub(status) as usize).unwrap_or("")).map(Text)
    });
    register_checksums(t);
    register_streams(t);
    gzip_file::register(t);

    t.add_pure("compressBound", bound);
    t.add("compress2", compress2);
    t.add("compress", |g: &mut Guest, out: u64, room: u64, input: Bytes<3>, size: u64| {
        compress2(g, out, room, input, size, -1)
    });
    t.add("uncompress", |g: &mut Guest, out: u64, room: u64, Bytes(input): Bytes<3>, size: u64| {
        Ok(at_once(g, None, out, room, Span { address: input, size })?.0)
    });
    t.add("uncompress2", |g: &mut Guest, out: u64, room: u64, input: u64, size: u64| {
        let (status, consumed) =
            at_once(g, None, out, room, Span { address: input, size: g.memory.read(size)? })?;
        Ok(g.memory.write(size, consumed).map(|()| status)?)
    });
}

fn register_checksums(t: &mut Table) {
    let sums =
        [("crc32", "crc32_z", 0, crc32 as fn(u32, &[u8]) -> u32), ("adler32", "adler32_z", 1, adler32)];
    for (name, long_name, initial, add) in sums {
        let sum = move |g: &mut Guest, start: u32, Bytes(bytes): Bytes<2>, size: u64| -> Outcome<u32> {
            let mut pieces = (0..size).step_by(CHUNK as usize);
            match bytes {
                0 => Ok(initial),
                _ => pieces.try_fold(start, |sum, done| {
                    Ok(add(sum, &g.bytes(bytes + done, (size - done).min(CHUNK))?))
                }),
            }
        };
        t.add(long_name, sum);
        t.add(name, move |g: &mut Guest, start: u32, bytes: Bytes<2>, size: u32| {
            sum(g, start, bytes, size.into())
        });
    }
    t.add_pure("crc32_combine crc32_combine64", |first: u32, second: u32, second_size: u64| {
        let mut hasher = crc32fast::Hasher::new_with_initial(first);
        hasher.combine(&crc32fast::Hasher::new_with_initial_len(second, second_size));
        hasher.finalize()
    });
    t.add_variable("crc_table", 1024);
    t.add("get_crc_table", |g: &mut Guest| {
        let table = crate::linker::system::variable("crc_table");
        g.at(table).set_all(0, &std::array::from_fn::<_, 256, _>(|byte| !crc32(!0, &[byte as u8])))?;
        Ok(Pointer(table))
    });
}

fn register_streams(t: &mut Table) {
    t.add("inflateInit_", |g: &mut Guest, stream: u64| begin(g, stream, 15, None));
    t.add("inflateInit2_", |g: &mut Guest, stream: u64, bits: i32| begin(g, stream, bits, None));
    t.add("deflateInit_", |g: &mut Guest, stream: u64, level: i32| begin(g, stream, 15, Some(level)));
    t.add("deflateInit2_", |g: &mut Guest, stream: u64, level: i32, method: i32, bits: i32| {
        const DEFLATED: i32 = 8;
        if method == DEFLATED && bits < 32 { begin(g, stream, bits, Some(level)) } else { Ok(STREAM_ERROR) }
    });
    t.add("inflateEnd deflateEnd", |g: &mut Guest, stream: u64| {
        let ended = g.process.zlib.0.lock().remove(&untagged(stream));
        ended.map_or(Ok(STREAM_ERROR), |_| Ok(g.at(stream).set(STATE, 0u64).map(|()| OK)?))
    });
    let reset = |g: &mut Guest, stream: u64, format: Option<Format>| {
        with(g, stream, |g, codec| {
            codec.reset(format);
            clear(g, stream, codec)
        })
    };
    t.add("inflateReset deflateReset", move |g: &mut Guest, stream: u64| reset(g, stream, None));
    t.add("inflateReset2", move |g: &mut Guest, stream: u64, bits: i32| {
        Format::parse(bits).map_or(Ok(STREAM_ERROR), |format| reset(g, stream, Some(format)))
    });
    for (name, deflates) in [("inflate", false), ("deflate", true)] {
        t.add(name, move |g: &mut Guest, stream: u64, flush: i32| {
            with(g, stream, |g, codec| match codec.deflates() == deflates && (0..=6).contains(&flush) {
                true => advance(g, stream, codec, flush),
                false => Ok(STREAM_ERROR),
            })
        });
    }
    t.add(
        "inflateSetDictionary deflateSetDictionary",
        |g: &mut Guest, stream: u64, Bytes(bytes): Bytes<2>, size: u32| {
            with(g, stream, |g, codec| Ok(codec.set_dictionary(&g.bytes(bytes, size.into())?)))
        },
    );
    t.add("deflateParams", |g: &mut Guest, stream: u64, level: i32| {
        with(
            g,
            stream,
            |_, codec| Ok(compression(level).map_or(STREAM_ERROR, |level| codec.set_level(level))),
        )
    });
    // The looser of zlib's bounds, which holds for any window and wrapper.
    t.add_pure("deflateBound", |_: u64, size: u64| size.saturating_add((size >> 3) + (size >> 6) + 32));
}

/// About what zlib allocates for a stream.
fn charge(g: &Guest, deflates: bool) -> Outcome<Charge> {
    g.process.space.charge(if deflates { 272 << 10 } else { 48 << 10 })
}

fn bound(size: u64) -> u64 {
    size.saturating_add((size >> 12) + (size >> 14) + (size >> 25) + 13)
}

/// It deflates if there is a level.
fn begin(g: &mut Guest, stream: u64, bits: i32, level: Option<i32>) -> Outcome<i32> {
    let (Some(format), compression) = (Format::parse(bits), level.and_then(compression)) else {
        return Ok(STREAM_ERROR);
    };
    if stream == 0 || level.is_some() != compression.is_some() {
        return Ok(STREAM_ERROR);
    }
    let Ok(charge) = attempt(charge(g, level.is_some()))? else {
        return Ok(MEMORY_ERROR);
    };
    let codec = Codec::new(format, compression);
    g.at(stream).set(STATE, stream)?;
    clear(g, stream, &codec)?;
    g.process.zlib.0.lock().insert(untagged(stream), (codec, charge));
    Ok(OK)
}

fn clear(g: &Guest, stream: u64, codec: &Codec) -> Outcome<i32> {
    let fields =
        [(INPUT + TOTAL, 0), (OUTPUT + TOTAL, 0), (MESSAGE, 0), (CHECKSUM, u64::from(codec.checksum))];
    Ok(fields.into_iter().try_for_each(|(offset, value)| g.at(stream).set(offset, value)).map(|()| OK)?)
}

fn with(
    g: &mut Guest,
    stream: u64,
    work: impl FnOnce(&mut Guest, &mut Codec) -> Outcome<i32>,
) -> Outcome<i32> {
    let (streams, key) = (&g.process.zlib.0, untagged(stream));
    let Some((mut codec, charge)) = streams.lock().remove(&key) else { return Ok(STREAM_ERROR) };
    let status = work(g, &mut codec);
    streams.lock().insert(key, (codec, charge));
    status
}

/// What is left of an input or of the room for output.
#[derive(Clone, Copy)]
struct Span {
    address: u64,
    size: u64,
}

impl Span {
    fn skip(&mut self, count: usize) {
        (self.address, self.size) = (self.address + count as u64, self.size - count as u64);
    }
}

/// Goes as far as one call of zlib's would. Returns the status, and the checksum for the stream to show.
fn pump(
    g: &Guest,
    codec: &mut Codec,
    input: &mut Span,
    output: &mut Span,
    flush: i32,
) -> Outcome<(i32, u32)> {
    let (mut buffer, mut has_moved) = (vec![0; output.size.min(CHUNK) as usize], false);
    loop {
        g.check_stop()?;
        let piece = g.bytes(input.address, input.size.min(CHUNK))?;
        let (room, is_last) = (&mut buffer[..output.size.min(CHUNK) as usize], input.size <= CHUNK);
        let step = codec.step(&piece, room, if is_last { flush } else { 0 });
        g.memory.write_bytes(output.address, &room[..step.produced])?;
        input.skip(step.consumed);
        output.skip(step.produced);
        let moved = step.consumed + step.produced > 0;
        has_moved |= moved;
        let has_more = input.size > 0 || step.produced == room.len();
        if step.status != OK || !moved || !has_more || output.size == 0 && codec.deflates() {
            let is_cut_short = flush == FINISH && !codec.deflates();
            let status = match step.status {
                OK | BUFFER_ERROR if is_cut_short => BUFFER_ERROR,
                BUFFER_ERROR if has_moved => OK,
                status => status,
            };
            return Ok((status, step.wanted_dictionary.unwrap_or(codec.checksum)));
        }
    }
}

fn advance(g: &Guest, stream: u64, codec: &mut Codec, flush: i32) -> Outcome<i32> {
    let fields = g.at(stream);
    let span = |at| -> Outcome<Span> {
        Ok(Span { address: fields.get(at)?, size: fields.get::<u32>(at + AVAILABLE)?.into() })
    };
    let (mut input, mut output) = (span(INPUT)?, span(OUTPUT)?);
    if output.address == 0 || input.address == 0 && input.size > 0 {
        return Ok(STREAM_ERROR);
    }
    let (status, checksum) = pump(g, codec, &mut input, &mut output, flush)?;
    for (at, left) in [(INPUT, input), (OUTPUT, output)] {
        let moved = left.address.wrapping_sub(fields.get(at)?);
        fields.set(at, left.address)?;
        fields.set(at + AVAILABLE, left.size as u32)?;
        fields.set(at + TOTAL, fields.get::<u64>(at + TOTAL)?.wrapping_add(moved))?;
    }
    fields.set(CHECKSUM, u64::from(checksum))?;
    if let Some(message) = codec.message.take() {
        fields.set(MESSAGE, g.constant(&message)?)?;
    }
    Ok(status)
}

fn compress2(
    g: &mut Guest,
    out: u64,
    room: u64,
    Bytes(input): Bytes<3>,
    size: u64,
    level: i32,
) -> Outcome<i32> {
    let Some(level) = compression(level) else { return Ok(STREAM_ERROR) };
    Ok(at_once(g, Some(level), out, room, Span { address: input, size })?.0)
}

/// Deflates or inflates a whole buffer. `room` is where the size of the output is. Returns how much was read too.
fn at_once(
    g: &Guest,
    level: Option<flate2::Compression>,
    out: u64,
    room: u64,
    mut input: Span,
) -> Outcome<(i32, u64)> {
    let (mut output, size) = (Span { address: out, size: g.memory.read(room)? }, input.size);
    let (status, _) = pump(g, &mut Codec::new(Format::ZLIB, level), &mut input, &mut output, FINISH)?;
    g.memory.write(room, output.address - out)?;
    let status = match status {
        STREAM_END => OK,
        OK | BUFFER_ERROR if level.is_some() || output.size == 0 => BUFFER_ERROR,
        _ => DATA_ERROR,
    };
    Ok((status, size - input.size))
}

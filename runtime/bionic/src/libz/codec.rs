//! The state behind a `z_stream`, which is the host's zlib.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

pub const OK: i32 = 0;
pub const STREAM_END: i32 = 1;
pub const NEED_DICTIONARY: i32 = 2;
pub const STREAM_ERROR: i32 = -2;
pub const DATA_ERROR: i32 = -3;
pub const MEMORY_ERROR: i32 = -4;
pub const BUFFER_ERROR: i32 = -5;

pub const FINISH: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrapper {
    None,
    Zlib,
    Gzip,
    /// Whichever of those two the first byte shows.
    Either,
}

#[derive(Clone, Copy)]
pub struct Format {
    wrapper: Wrapper,
    window: u8,
}

impl Format {
    pub const GZIP: Format = Format { wrapper: Wrapper::Gzip, window: 15 };
    pub const ZLIB: Format = Format { wrapper: Wrapper::Zlib, window: 15 };

    /// From zlib's `windowBits`.
    pub fn parse(bits: i32) -> Option<Format> {
        let (wrapper, window) = match bits {
            -15..=-8 => (Wrapper::None, -bits),
            0..=15 => (Wrapper::Zlib, bits),
            16..=31 => (Wrapper::Gzip, bits - 16),
            32..=47 => (Wrapper::Either, bits - 32),
            _ => return None,
        };
        match window {
            0 => Some(Format { wrapper, window: 15 }),
            8.. => Some(Format { wrapper, window: window.max(9) as u8 }),
            _ => None,
        }
    }
}

pub fn compression(level: i32) -> Option<Compression> {
    match level {
        -1 => Some(Compression::default()),
        0..=9 => Some(Compression::new(level as u32)),
        _ => None,
    }
}

enum Engine {
    Deflate(Compress),
    Inflate(Decompress),
}

pub struct Codec {
    engine: Engine,
    format: Format,
    /// The format as it was asked for, and the level if this deflates.
    origin: (Format, Option<Compression>),
    pub checksum: u32,
    pub message: Option<String>,
}

pub struct Step {
    pub consumed: usize,
    pub produced: usize,
    pub status: i32,
    /// The checksum of the dictionary that is needed.
    pub wanted_dictionary: Option<u32>,
}

impl Codec {
    /// It deflates if there is a level.
    pub fn new(format: Format, level: Option<Compression>) -> Codec {
        let (window, has_header) = (format.window, format.wrapper != Wrapper::None);
        let engine = match (level, format.wrapper) {
            (Some(level), Wrapper::Gzip) => Engine::Deflate(Compress::new_gzip(level, window)),
            (Some(level), _) => Engine::Deflate(Compress::new_with_window_bits(level, has_header, window)),
            (None, Wrapper::Gzip) => Engine::Inflate(Decompress::new_gzip(window)),
            (None, _) => Engine::Inflate(Decompress::new_with_window_bits(has_header, window)),
        };
        Codec {
            engine,
            format,
            origin: (format, level),
            checksum: (format.wrapper != Wrapper::Gzip).into(),
            message: None,
        }
    }

    pub fn deflates(&self) -> bool {
        matches!(self.engine, Engine::Deflate(_))
    }

    pub fn reset(&mut self, format: Option<Format>) {
        *self = Codec::new(format.unwrap_or(self.origin.0), self.origin.1);
    }

    pub fn set_level(&mut self, level: Compression) -> i32 {
        let Engine::Deflate(engine) = &mut self.engine else { return STREAM_ERROR };
        // Setting a level flushes, and there is nowhere to write that. So only a stream that has not begun changes.
        if engine.total_in() > 0 || engine.total_out() > 0 {
            return if self.origin.1 == Some(level) { OK } else { BUFFER_ERROR };
        }
        *self = Codec::new(self.format, Some(level));
        OK
    }

    pub fn set_dictionary(&mut self, dictionary: &[u8]) -> i32 {
        match &mut self.engine {
            Engine::Deflate(engine) => engine.set_dictionary(dictionary).map_or(STREAM_ERROR, |_| OK),
            Engine::Inflate(engine) => engine.set_dictionary(dictionary).map_or(DATA_ERROR, |_| OK),
        }
    }

    /// `flush` is zlib's, from 0 to 6.
    pub fn step(&mut self, input: &[u8], output: &mut [u8], flush: i32) -> Step {
        if let (Wrapper::Either, Some(&first)) = (self.format.wrapper, input.first()) {
            let wrapper = if first == 0x1f { Wrapper::Gzip } else { Wrapper::Zlib };
            *self = Codec { origin: self.origin, ..Codec::new(Format { wrapper, ..self.format }, None) };
        }
        let (before, mut wanted_dictionary) = (self.totals(), None);
        let status = match &mut self.engine {
            Engine::Deflate(engine) => {
                use FlushCompress::*;
                let flush = [None, Partial, Sync, Full, Finish].get(flush as usize).copied().unwrap_or(Sync);
                engine.compress(input, output, flush).map_err(|_| STREAM_ERROR)
            }
            Engine::Inflate(engine) => {
                engine.decompress(input, output, FlushDecompress::None).map_err(|error| {
                    (wanted_dictionary, self.message) =
                        (error.needs_dictionary(), error.message().map(Into::into));
                    if wanted_dictionary.is_some() { NEED_DICTIONARY } else { DATA_ERROR }
                })
            }
        };
        let after = self.totals();
        let (consumed, produced) = ((after.0 - before.0) as usize, (after.1 - before.1) as usize);
        let plain = if self.deflates() { &input[..consumed] } else { &output[..produced] };
        self.checksum = match self.format.wrapper {
            Wrapper::Gzip => crc32(self.checksum, plain),
            Wrapper::Zlib => adler32(self.checksum, plain),
            _ => self.checksum,
        };
        let status = status.map_or_else(
            |code| code,
            |status| match status {
                Status::Ok => OK,
                Status::BufError => BUFFER_ERROR,
                Status::StreamEnd => STREAM_END,
            },
        );
        Step { consumed, produced, status, wanted_dictionary }
    }

    fn totals(&self) -> (u64, u64) {
        match &self.engine {
            Engine::Deflate(engine) => (engine.total_in(), engine.total_out()),
            Engine::Inflate(engine) => (engine.total_in(), engine.total_out()),
        }
    }
}

pub fn crc32(start: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(start);
    hasher.update(bytes);
    hasher.finalize()
}

pub fn adler32(start: u32, bytes: &[u8]) -> u32 {
    let mut hasher = adler2::Adler32::from_checksum(start);
    hasher.write_slice(bytes);
    hasher.checksum()
}

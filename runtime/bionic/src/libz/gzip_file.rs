//! `gzopen` and its kin. A `gzFile` is one of libc's streams, over a codec.

use rustix::io::Errno;

use super::codec::{self, BUFFER_ERROR, Codec, FINISH, Format, OK, STREAM_END};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Bytes, Pointer, Table, Text, WrittenBytes};
use crate::kernel::description::flag;
use crate::kernel::descriptors;
use crate::libc::stdio::{self, Backing, Buffering};
use crate::space::Charge;

const PIECE: usize = 8 << 10;
const MAGIC: &[u8] = &[0x1f, 0x8b];

pub struct GzipFile {
    descriptor: i32,
    codec: Codec,
    /// What has been read and not yet inflated.
    input: Vec<u8>,
    reading: Reading,
    _charge: Charge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    NotBegun,
    /// The file is not compressed, and is passed on as it is.
    Plain,
    InMember,
    AfterMember,
}

pub fn register(t: &mut Table) {
    t.add("gzopen gzopen64", |g: &mut Guest, path: Text, mode: Text| {
        let flags = stdio::parse_mode(g, mode)?;
        let descriptor = stdio::open(g, path, flags)?;
        gzdopen(g, descriptor, mode).inspect_err(|_| _ = descriptors::close(g, descriptor))
    });
    t.add("gzdopen", gzdopen);
    t.add("gzclose gzclose_r gzclose_w", stdio::fclose);
    t.add("gzread", |g: &mut Guest, file: u64, WrittenBytes(out): WrittenBytes, size: u32| {
        let count = stdio::fread(g, out, 1, size.into(), file)?;
        let has_failed = count == 0 && stdio::with(g, file, |_, stream| Ok(stream.has_failed))?;
        Ok(if has_failed { -1 } else { count as i32 })
    });
    t.add("gzwrite", |g: &mut Guest, file: u64, Bytes(bytes): Bytes<2>, size: u32| {
        stdio::fwrite(g, bytes, 1, size.into(), file)
    });
    t.add("gzputs", |g: &mut Guest, file: u64, Text(text): Text| {
        let bytes = g.string(text)?;
        stdio::put(g, file, &bytes).map(|()| bytes.len() as i32)
    });
    t.add("gzgets", |g: &mut Guest, file: u64, out: u64, size: i32| stdio::fgets(g, out, size, file));
    t.add("gzgetc gzgetc_", stdio::fgetc);
    t.add("gzputc", |g: &mut Guest, file: u64, c: i32| stdio::fputc(g, c, file));
    t.add("gzeof", |g: &mut Guest, file: u64| stdio::with(g, file, |_, stream| Ok(stream.is_at_end)));
}

fn gzdopen(g: &mut Guest, descriptor: i32, mode: Text) -> Outcome<Pointer> {
    let flags = stdio::parse_mode(g, mode)?;
    require(flags & flag::ACCESS != flag::READ_WRITE, Errno::INVAL)?;
    let digit = g.string(mode.0)?.into_iter().find(u8::is_ascii_digit);
    let level = codec::compression(digit.map_or(-1, |digit| (digit - b'0').into()));
    let level = level.filter(|_| flags & flag::ACCESS == flag::WRITE_ONLY);
    let (_charge, codec) = (super::charge(g, level.is_some())?, Codec::new(Format::GZIP, level));
    let file = GzipFile { descriptor, codec, input: Vec::new(), reading: Reading::NotBegun, _charge };
    stdio::new_file(g, Backing::Gzip(Box::new(file)), flags, Buffering::Full)
}

impl GzipFile {
    pub fn read(&mut self, g: &mut Guest, into: &mut [u8]) -> Outcome<usize> {
        loop {
            g.check_stop()?;
            while self.input.len() < MAGIC.len() && self.read_more(g)? {}
            self.reading = match self.reading {
                Reading::NotBegun | Reading::AfterMember if self.input.starts_with(MAGIC) => {
                    Reading::InMember
                }
                Reading::NotBegun => Reading::Plain,
                // Whatever follows the last member is ignored.
                Reading::AfterMember => return Ok(0),
                going_on => going_on,
            };
            if self.reading == Reading::Plain {
                let count = into.len().min(self.input.len());
                into[..count].copy_from_slice(self.input.drain(..count).as_slice());
                return Ok(count);
            }
            let step = self.codec.step(&self.input, into, 0);
            self.input.drain(..step.consumed);
            match step.status {
                OK => {}
                STREAM_END => {
                    self.codec.reset(None);
                    self.reading = Reading::AfterMember;
                }
                _ => return fail(Errno::IO),
            }
            if step.produced > 0 {
                return Ok(step.produced);
            }
        }
    }

    fn read_more(&mut self, g: &mut Guest) -> Outcome<bool> {
        let mut piece = [0; PIECE];
        let count = g.description(self.descriptor)?.read(g, &mut piece)?;
        self.input.extend(&piece[..count]);
        Ok(count > 0)
    }

    pub fn write(&mut self, g: &mut Guest, bytes: &[u8]) -> Outcome<usize> {
        self.deflate(g, bytes, 0).map(|()| bytes.len())
    }

    pub fn close(&mut self, g: &mut Guest) -> Outcome {
        let finished = if self.codec.deflates() { self.deflate(g, &[], FINISH) } else { Ok(()) };
        finished.and(descriptors::close(g, self.descriptor))
    }

    fn deflate(&mut self, g: &mut Guest, mut bytes: &[u8], flush: i32) -> Outcome {
        let (file, mut piece) = (g.description(self.descriptor)?, [0; PIECE]);
        loop {
            let step = self.codec.step(bytes, &mut piece, flush);
            require(matches!(step.status, OK | STREAM_END | BUFFER_ERROR), Errno::IO)?;
            require(file.write(g, &piece[..step.produced])? == step.produced, Errno::NOSPC)?;
            bytes = &bytes[step.consumed..];
            if step.status != OK || bytes.is_empty() && flush != FINISH {
                return Ok(());
            }
        }
    }
}

//! A `FILE`'s buffers and flags.

use std::collections::VecDeque;

use rustix::fs::SeekFrom;
use rustix::io::Errno;

use super::backing::Backing;
use crate::failure::{Outcome, attempt, require};
use crate::guest::Guest;
use crate::kernel::description::flag;
use crate::space::Charge;

pub const BUFFER: usize = 4096;
/// The most that may be looked at ahead, or pushed back.
const MAX_AHEAD: usize = 4 * BUFFER;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffering {
    Full,
    Line,
    None,
}

pub struct Stream {
    pub backing: Backing,
    /// As for `open`.
    pub flags: u32,
    pub buffering: Buffering,
    pub is_at_end: bool,
    pub has_failed: bool,
    input: VecDeque<u8>,
    output: Vec<u8>,
    _charge: Charge,
}

impl Stream {
    pub fn new(
        process: &crate::Process,
        backing: Backing,
        flags: u32,
        buffering: Buffering,
    ) -> Outcome<Stream> {
        let (input, output, _charge) =
            (VecDeque::new(), Vec::new(), process.space.charge(2 * MAX_AHEAD as u64)?);
        Ok(Stream { backing, flags, buffering, is_at_end: false, has_failed: false, input, output, _charge })
    }

    /// An error is noted in the stream and in `errno`, and gives `None`.
    fn noting<T>(&mut self, g: &Guest, outcome: Outcome<T>) -> Outcome<Option<T>> {
        let result = attempt(outcome)?;
        if let Err(errno) = result {
            self.has_failed = true;
            g.set_errno(errno)?;
        }
        Ok(result.ok())
    }

    /// Reads more into the buffer, and says whether there was any.
    fn fill(&mut self, g: &mut Guest, wanted: usize) -> Outcome<bool> {
        g.check_stop()?;
        let mut bytes = vec![0; wanted];
        let read = require(self.flags & flag::ACCESS != flag::WRITE_ONLY, Errno::BADF)
            .and_then(|()| self.write_out(g))
            .and_then(|()| self.backing.read(g, &mut bytes));
        let count = self.noting(g, read)?;
        self.is_at_end |= count == Some(0);
        self.input.extend(&bytes[..count.unwrap_or(0)]);
        Ok(count.is_some_and(|count| count > 0))
    }

    pub fn peek(&mut self, g: &mut Guest, ahead: usize) -> Outcome<Option<u8>> {
        while self.input.len() <= ahead && ahead < MAX_AHEAD - BUFFER && self.fill(g, BUFFER)? {}
        Ok(self.input.get(ahead).copied())
    }

    pub fn skip(&mut self, count: usize) {
        self.input.drain(..count.min(self.input.len()));
    }

    pub fn push_back(&mut self, byte: u8) -> bool {
        self.is_at_end = false;
        (self.input.len() < MAX_AHEAD).then(|| self.input.push_front(byte)).is_some()
    }

    /// Gives `keep` up to `most` bytes in pieces, and ends after a `delimiter`. Says how many there were.
    pub fn read(
        &mut self,
        g: &mut Guest,
        most: u64,
        delimiter: Option<u8>,
        mut keep: impl FnMut(&mut Guest, u64, &[u8]) -> Outcome,
    ) -> Outcome<u64> {
        let mut done = 0;
        let piece = if delimiter.is_none() && most > BUFFER as u64 { MAX_AHEAD } else { BUFFER };
        while done < most && (!self.input.is_empty() || self.fill(g, piece)?) {
            let ready = self.input.as_slices().0;
            let ready = &ready[..ready.len().min((most - done) as usize)];
            let found = delimiter.and_then(|delimiter| memchr::memchr(delimiter, ready));
            let count = found.map_or(ready.len(), |at| at + 1);
            keep(g, done, &ready[..count])?;
            self.skip(count);
            done += count as u64;
            if found.is_some() {
                break;
            }
        }
        Ok(done)
    }

    /// Says whether it succeeded.
    pub fn write(&mut self, g: &mut Guest, bytes: &[u8]) -> Outcome<bool> {
        let written = require(self.flags & flag::ACCESS != flag::READ_ONLY, Errno::BADF).and_then(|()| {
            self.give_back_input(g)?;
            let must_flush = match self.buffering {
                Buffering::Full => false,
                Buffering::Line => bytes.contains(&b'\n'),
                Buffering::None => true,
            };
            if !must_flush && self.output.len() + bytes.len() <= BUFFER {
                self.output.extend(bytes);
                return Ok(());
            }
            self.write_out(g)?;
            write_all(g, &mut self.backing, bytes)
        });
        Ok(self.noting(g, written)?.is_some())
    }

    pub fn flush(&mut self, g: &mut Guest) -> Outcome {
        let flushed = self.write_out(g).and_then(|()| self.give_back_input(g));
        flushed.inspect_err(|_| self.has_failed = true)
    }

    pub fn seek(&mut self, g: &mut Guest, to: SeekFrom) -> Outcome {
        self.flush(g)?;
        self.backing.seek(g, to)?;
        self.input.clear();
        self.is_at_end = false;
        Ok(())
    }

    pub fn position(&mut self, g: &mut Guest) -> Outcome<u64> {
        self.write_out(g)?;
        Ok(self.backing.seek(g, SeekFrom::Current(0))?.saturating_sub(self.input.len() as u64))
    }

    fn write_out(&mut self, g: &mut Guest) -> Outcome {
        let written = write_all(g, &mut self.backing, &self.output);
        self.output.clear();
        written
    }

    /// Moves the file's position back to the stream's, if it can be moved.
    fn give_back_input(&mut self, g: &mut Guest) -> Outcome {
        if !self.input.is_empty()
            && attempt(self.backing.seek(g, SeekFrom::Current(-(self.input.len() as i64))))?.is_ok()
        {
            self.input.clear();
        }
        Ok(())
    }
}

fn write_all(g: &mut Guest, backing: &mut Backing, mut bytes: &[u8]) -> Outcome {
    while !bytes.is_empty() {
        let count = backing.write(g, bytes)?;
        require(count > 0, Errno::IO)?;
        bytes = &bytes[count..];
    }
    Ok(())
}

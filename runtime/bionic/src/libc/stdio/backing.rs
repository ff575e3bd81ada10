//! What a stream reads and writes.

use rustix::fs::SeekFrom;
use rustix::io::Errno;

use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::kernel::descriptors;
use crate::libc::malloc;
use crate::libz::GzipFile;

pub enum Backing {
    Descriptor(i32),
    /// `fmemopen` and `open_memstream`
    Memory(Buffer),
    /// `gzopen`
    Gzip(Box<GzipFile>),
    /// `funopen`
    Functions {
        cookie: u64,
        read: u64,
        write: u64,
        seek: u64,
        close: u64,
    },
}

pub struct Buffer {
    pub address: u64,
    pub capacity: u64,
    pub size: u64,
    pub position: u64,
    pub owner: Owner,
}

pub enum Owner {
    Caller,
    Stream,
    /// It grows, and the caller is told its address and its size at these two addresses.
    Shared(u64, u64),
}

impl Backing {
    pub fn read(&mut self, g: &mut Guest, into: &mut [u8]) -> Outcome<usize> {
        match self {
            Backing::Descriptor(number) => g.description(*number)?.read(g, into),
            Backing::Memory(buffer) => {
                let count = buffer.size.saturating_sub(buffer.position).min(into.len() as u64);
                g.memory
                    .read_into(buffer.address.wrapping_add(buffer.position), &mut into[..count as usize])?;
                buffer.position += count;
                Ok(count as usize)
            }
            Backing::Gzip(file) => file.read(g, into),
            Backing::Functions { cookie, read, .. } => transfer(g, *read, *cookie, into),
        }
    }

    pub fn write(&mut self, g: &mut Guest, bytes: &[u8]) -> Outcome<usize> {
        match self {
            Backing::Descriptor(number) => g.description(*number)?.write(g, bytes),
            Backing::Memory(buffer) => buffer.write(g, bytes),
            Backing::Gzip(file) => file.write(g, bytes),
            Backing::Functions { cookie, write, .. } => transfer(g, *write, *cookie, &mut bytes.to_vec()),
        }
    }

    pub fn seek(&mut self, g: &mut Guest, to: SeekFrom) -> Outcome<u64> {
        let (offset, whence) = match to {
            SeekFrom::Start(offset) => (offset as i64, 0),
            SeekFrom::Current(offset) => (offset, 1),
            SeekFrom::End(offset) => (offset, 2),
            _ => return fail(Errno::INVAL),
        };
        match self {
            Backing::Descriptor(number) => g.description(*number)?.seek(to),
            Backing::Memory(buffer) => {
                let target = [0, buffer.position, buffer.size][whence].checked_add_signed(offset);
                buffer.position = target.filter(|&target| target <= buffer.capacity).ok_or(Errno::INVAL)?;
                Ok(buffer.position)
            }
            Backing::Gzip(_) | Backing::Functions { seek: 0, .. } => fail(Errno::SPIPE),
            Backing::Functions { cookie, seek, .. } => {
                let position = g.call(*seek, &[*cookie, offset as u64, whence as u64])?;
                require(position as i64 >= 0, Errno::IO).map(|()| position)
            }
        }
    }

    pub fn close(&mut self, g: &mut Guest) -> Outcome {
        match self {
            Backing::Descriptor(number) => descriptors::close(g, *number),
            Backing::Gzip(file) => file.close(g),
            Backing::Memory(Buffer { address, owner: Owner::Stream, .. }) => g.free(*address),
            Backing::Memory(_) | Backing::Functions { close: 0, .. } => Ok(()),
            Backing::Functions { cookie, close, .. } => {
                require(g.call(*close, &[*cookie])? as i32 == 0, Errno::IO)
            }
        }
    }
}

/// Has a function of the guest's read or write a copy of the bytes.
fn transfer(g: &mut Guest, function: u64, cookie: u64, bytes: &mut [u8]) -> Outcome<usize> {
    let copy = g.new_string(bytes)?;
    let count = g.call(function, &[cookie, copy, bytes.len() as u64]);
    g.memory.read_into(copy, bytes)?;
    g.free(copy)?;
    Ok(usize::try_from(count? as i32).map_err(|_| Errno::IO)?.min(bytes.len()))
}

impl Buffer {
    pub fn write(&mut self, g: &mut Guest, bytes: &[u8]) -> Outcome<usize> {
        let wanted = self.position.saturating_add(bytes.len() as u64);
        if matches!(self.owner, Owner::Shared(..)) && wanted >= self.capacity {
            self.address = malloc::realloc(g, self.address, 2 * wanted + 1)?.0;
            self.capacity = 2 * wanted + 1;
        }
        let count = wanted.min(self.capacity) - self.position;
        require(count > 0 || bytes.is_empty(), Errno::NOSPC)?;
        g.memory.write_bytes(self.address.wrapping_add(self.position), &bytes[..count as usize])?;
        self.position += count;
        self.size = self.size.max(self.position);
        if self.size < self.capacity {
            g.at(self.address).set(self.size, 0u8)?;
        }
        if let Owner::Shared(address, size) = self.owner {
            g.memory.write(address, self.address)?;
            g.memory.write(size, self.position)?;
        }
        Ok(count as usize)
    }
}

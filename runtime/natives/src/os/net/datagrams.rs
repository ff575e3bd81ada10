//! Sending and receiving datagrams.

use std::io::{self, IoSlice, IoSliceMut};

use dalvik_core::Scope;
use dalvik_known as known;
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::net::{self, RecvFlags, SendFlags};

use crate::glue::{native, natives};
use crate::os::channels::{read_status, status};
use crate::os::descriptor::Fd;
use crate::os::failure::{SocketException, errno};
use crate::os::raw::memory::Address;
use crate::os::raw::network::{decode_address, encoded_address};

/// A refusal is the news that an earlier datagram found nobody listening.
fn report(cx: &mut Scope<'_>, result: io::Result<i64>) -> Result<i64, SocketException> {
    match result {
        Err(error) if errno(&error) == Errno::CONNREFUSED => {
            let exception = cx.construct(known::port_unreachable_exception::NEW, &[])?;
            Err(cx.rethrow(exception).into())
        }
        result => Ok(result?),
    }
}

#[native("sun.nio.ch.DatagramChannelImpl")]
fn receive0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    buffer: Address<'s>,
    length: i32,
    sender: Address<'s>,
    is_connected: bool,
) -> Result<i32, SocketException> {
    let socket = fd.get(cx)?;
    let received = socket.retry(cx, PollFlags::IN, || {
        match net::recvfrom(socket.fd()?, buffer.bytes(length), RecvFlags::empty()) {
            Ok((count, _, from)) => {
                let from = from.as_ref().map_or(&[][..], encoded_address);
                sender.bytes(from.len() as i32).copy_from_slice(from);
                Ok(count)
            }
            Err(Errno::CONNREFUSED) if !is_connected => Err(Errno::AGAIN.into()),
            Err(errno) => Err(errno.into()),
        }
    });
    Ok(report(cx, status(received))? as i32)
}

#[native("sun.nio.ch.DatagramChannelImpl")]
fn send0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    buffer: Address<'s>,
    length: i32,
    target: Address<'s>,
    target_length: i32,
) -> Result<i32, SocketException> {
    let (socket, target) = (fd.get(cx)?, decode_address(target.bytes(target_length))?);
    let sent = socket.retry(cx, PollFlags::OUT, || {
        Ok(net::sendto(socket.fd()?, buffer.bytes(length), SendFlags::NOSIGNAL, &target)?)
    });
    Ok(report(cx, status(sent))? as i32)
}

#[native("sun.nio.ch.DatagramChannelImpl")]
fn disconnect0<'s>(cx: &mut Scope<'s>, fd: Fd, _is_ipv6: bool) -> Result<(), SocketException> {
    Ok(fd.call(cx, |socket| net::connect_unspec(socket))?)
}

#[native("sun.nio.ch.DatagramDispatcher")]
fn read0<'s>(cx: &mut Scope<'s>, fd: Fd, buffer: Address<'s>, length: i32) -> Result<i32, SocketException> {
    let count = fd.get(cx)?.read(cx, &mut [IoSliceMut::new(buffer.bytes(length))]);
    Ok(report(cx, read_status(count))? as i32)
}

#[native("sun.nio.ch.DatagramDispatcher")]
fn readv0<'s>(cx: &mut Scope<'s>, fd: Fd, vectors: Address<'s>, count: i32) -> Result<i64, SocketException> {
    let count = fd.get(cx)?.read(cx, &mut vectors.targets(count));
    report(cx, read_status(count))
}

#[native("sun.nio.ch.DatagramDispatcher")]
fn write0<'s>(cx: &mut Scope<'s>, fd: Fd, buffer: Address<'s>, length: i32) -> Result<i32, SocketException> {
    let count = fd.get(cx)?.write(cx, &mut [IoSlice::new(buffer.bytes(length))]);
    Ok(report(cx, status(count))? as i32)
}

#[native("sun.nio.ch.DatagramDispatcher")]
fn writev0<'s>(cx: &mut Scope<'s>, fd: Fd, vectors: Address<'s>, count: i32) -> Result<i64, SocketException> {
    let count = fd.get(cx)?.write(cx, &mut vectors.sources(count));
    report(cx, status(count))
}

#[native("java.net.DatagramPacket")]
fn init() {}

natives![receive0, send0, disconnect0, read0, readv0, write0, writev0, init];

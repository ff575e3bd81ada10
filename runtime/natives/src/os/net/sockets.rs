//! Making, connecting and accepting sockets. The kernel always has them in non-blocking mode.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::os::fd::{AsFd, OwnedFd};

use dalvik_core::{Handle, Scope};
use dalvik_known::{self as known, Known};
use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::net::{
    self, AddressFamily, RecvFlags, SendFlags, Shutdown, SocketAddrAny, SocketFlags, SocketType, sockopt,
};

use super::address::{Inet, has_ipv6};
use crate::glue::{native, natives};
use crate::os::channels::{UNAVAILABLE, read_status, status};
use crate::os::descriptor::{Descriptor, Fd};
use crate::os::failure::{IoException, SocketException, errno};
use crate::os::raw::memory::Address;
use crate::os::raw::network::set_option;
use crate::os::wait;

const FLAGS: SocketFlags = SocketFlags::CLOEXEC.union(SocketFlags::NONBLOCK);
/// The status of a connection that was made or accepted.
pub const DONE: i32 = 1;

pub fn new_socket(family: AddressFamily, kind: SocketType) -> Result<OwnedFd, Errno> {
    net::socket_with(family, kind, FLAGS, None)
}

#[native("sun.nio.ch.Net", needs = Network)]
fn socket0<'s>(
    cx: &mut Scope<'s>,
    prefers_ipv6: bool,
    is_stream: bool,
    reuses: bool,
    _fast_loopback: bool,
) -> Result<i32, SocketException> {
    let is_ipv6 = prefers_ipv6 && has_ipv6(cx)?;
    let family = if is_ipv6 { AddressFamily::INET6 } else { AddressFamily::INET };
    let socket = new_socket(family, if is_stream { SocketType::STREAM } else { SocketType::DGRAM })?;
    if is_ipv6 {
        sockopt::set_ipv6_v6only(&socket, false)?;
    }
    if reuses {
        sockopt::set_socket_reuseaddr(&socket, true)?;
    }
    if !is_stream {
        // Java's sockets hear only the groups that they joined. Old kernels lack the options, and do no harm.
        for (level, name) in
            [(libc::IPPROTO_IP, libc::IP_MULTICAST_ALL), (libc::IPPROTO_IPV6, libc::IPV6_MULTICAST_ALL)]
        {
            _ = set_option(socket.as_fd(), level, name, &0i32.to_ne_bytes());
        }
    }
    Ok(Fd::adopt(cx, socket)?.0)
}

#[native("sun.nio.ch.Net")]
fn bind0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    prefers_ipv6: bool,
    _exclusive: bool,
    address: Inet,
    port: i32,
) -> Result<(), SocketException> {
    let address = address.with_port(port, prefers_ipv6 && has_ipv6(cx)?);
    Ok(fd.call(cx, |socket| net::bind(socket, &address))?)
}

#[native("sun.nio.ch.Net")]
fn listen<'s>(cx: &mut Scope<'s>, fd: Fd, backlog: i32) -> Result<(), SocketException> {
    Ok(fd.call(cx, |socket| net::listen(socket, backlog))?)
}

#[native("sun.nio.ch.Net")]
fn connect0<'s>(
    cx: &mut Scope<'s>,
    prefers_ipv6: bool,
    fd: Fd,
    address: Inet,
    port: i32,
) -> Result<i32, SocketException> {
    let address = address.with_port(port, prefers_ipv6 && has_ipv6(cx)?);
    connect(cx, fd, &address.into())
}

pub fn connect(cx: &mut Scope<'_>, fd: Fd, address: &SocketAddrAny) -> Result<i32, SocketException> {
    let socket = fd.get(cx)?;
    let connected = loop {
        match cx.blocking(|| net::connect(socket.fd()?, address)) {
            Err(Errno::INPROGRESS) if !socket.is_blocking() => return Ok(UNAVAILABLE),
            Err(Errno::INPROGRESS) => break finish_connecting(cx, &socket, -1).map(drop),
            // A local server's backlog is full.
            Err(Errno::AGAIN) if socket.is_blocking() => {
                if let Err(error) = wait::pause(cx) {
                    break Err(error);
                }
            }
            Err(Errno::AGAIN) => return Err(Errno::AGAIN.into()),
            result => break result.map_err(io::Error::from),
        }
    };
    Ok(status(connected.map(|()| DONE as usize))? as i32)
}

/// Returns false if the time runs out first.
pub fn finish_connecting(cx: &mut Scope<'_>, socket: &Descriptor, timeout: i64) -> io::Result<bool> {
    let events = wait::until_ready(cx, socket, PollFlags::OUT, wait::deadline_in(timeout))?;
    if !events.is_empty() {
        sockopt::socket_error(socket.fd()?)??;
    }
    if events.contains(PollFlags::HUP) { Err(Errno::NOTCONN.into()) } else { Ok(!events.is_empty()) }
}

#[native("sun.nio.ch.Net")]
fn poll_connect<'s>(cx: &mut Scope<'s>, fd: Fd, timeout: i64) -> Result<bool, SocketException> {
    let socket = fd.get(cx)?;
    match finish_connecting(cx, &socket, timeout) {
        Err(error) if errno(&error) == Errno::INTR => Ok(false),
        result => Ok(result?),
    }
}

#[native("sun.nio.ch.UnixAsynchronousSocketChannelImpl")]
fn check_connect<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<(), SocketException> {
    Ok(Fd(fd).call(cx, |socket| sockopt::socket_error(socket)?)?)
}

/// Puts the new socket in `holder` and returns its peer, or returns the status that says why there is none.
pub fn accept_into(
    cx: &mut Scope<'_>,
    server: Fd,
    holder: Handle<'_>,
) -> io::Result<Result<Option<SocketAddrAny>, i32>> {
    let server = server.get(cx)?;
    let accepted = server.retry(cx, PollFlags::IN, || match net::acceptfrom_with(server.fd()?, FLAGS) {
        Err(Errno::CONNABORTED) => Err(Errno::AGAIN.into()),
        result => Ok(result?),
    });
    match accepted {
        Ok((socket, peer)) => {
            Fd::adopt(cx, socket)?.store_in(cx, holder);
            Ok(Ok(peer))
        }
        Err(error) => Ok(Err(status(Err(error))? as i32)),
    }
}

#[native("sun.nio.ch.Net")]
fn accept<'s>(
    cx: &mut Scope<'s>,
    server: Fd,
    holder: Handle<'s>,
    peers: Handle<'s>,
) -> Result<i32, IoException> {
    let peer = match accept_into(cx, server, holder)? {
        Ok(peer) => SocketAddr::try_from(peer.ok_or(Errno::NOTCONN)?)?,
        Err(status) => return Ok(status),
    };
    let arguments = [Inet::from(peer).to_java(cx, None)?.into(), i32::from(peer.port()).into()];
    let peer = cx.construct(known::inet_socket_address::NEW, &arguments)?;
    cx.get(peers).set_element(0, Some(cx.get(peer)));
    Ok(DONE)
}

#[native("sun.nio.ch.Net")]
fn shutdown<'s>(cx: &mut Scope<'s>, fd: Fd, how: i32) -> Result<(), SocketException> {
    let how = match how {
        libc::SHUT_RD => Shutdown::Read,
        libc::SHUT_WR => Shutdown::Write,
        _ => Shutdown::Both,
    };
    match fd.call(cx, |socket| net::shutdown(socket, how)) {
        Err(Errno::NOTCONN) => Ok(()),
        result => Ok(result?),
    }
}

fn local_address(cx: &mut Scope<'_>, fd: Fd) -> Result<SocketAddr, Errno> {
    fd.call(cx, |socket| net::getsockname(socket)?.try_into())
}

pub fn remote_address(cx: &mut Scope<'_>, fd: Fd) -> Result<SocketAddr, Errno> {
    fd.call(cx, |socket| net::getpeername(socket)?.ok_or(Errno::NOTCONN)?.try_into())
}

#[native("sun.nio.ch.Net")]
fn local_port<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i32, SocketException> {
    Ok(local_address(cx, fd)?.port().into())
}

#[native("sun.nio.ch.Net")]
fn local_inet_address<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<Handle<'s>, SocketException> {
    Ok(Inet::from(local_address(cx, fd)?).to_java(cx, None)?)
}

#[native("sun.nio.ch.Net")]
fn remote_port<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i32, SocketException> {
    Ok(remote_address(cx, fd)?.port().into())
}

#[native("sun.nio.ch.Net")]
fn remote_inet_address<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<Handle<'s>, SocketException> {
    Ok(Inet::from(remote_address(cx, fd)?).to_java(cx, None)?)
}

#[native("sun.nio.ch.Net")]
fn poll<'s>(cx: &mut Scope<'s>, fd: Fd, events: i32, timeout: i64) -> Result<i32, SocketException> {
    let socket = fd.get(cx)?;
    match wait::until_ready(
        cx,
        &socket,
        PollFlags::from_bits_retain(events as u16),
        wait::deadline_in(timeout),
    ) {
        Err(error) if errno(&error) == Errno::INTR => Ok(0),
        result => Ok(result?.bits().into()),
    }
}

#[native("sun.nio.ch.Net")]
fn available<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i32, SocketException> {
    Ok(fd.call(cx, |socket| rustix::io::ioctl_fionread(socket))? as i32)
}

#[native("sun.nio.ch.Net", name = "sendOOB")]
fn send_urgent<'s>(cx: &mut Scope<'s>, fd: Fd, byte: i8) -> Result<i32, IoException> {
    let socket = fd.get(cx)?;
    let send = || Ok(net::send(socket.fd()?, &[byte as u8], SendFlags::OOB | SendFlags::NOSIGNAL)?);
    Ok(status(socket.retry(cx, PollFlags::OUT, send))? as i32)
}

#[native("sun.nio.ch.Net", name = "discardOOB")]
fn discard_urgent<'s>(cx: &mut Scope<'s>, fd: Fd) -> bool {
    fd.call(cx, |socket| net::recv(socket, &mut [0; 8], RecvFlags::OOB)).is_ok_and(|(count, _)| count > 0)
}

fn read(cx: &mut Scope<'_>, fd: Fd, buffers: &mut [IoSliceMut<'_>]) -> Result<i64, IoException> {
    match fd.get(cx)?.read(cx, buffers) {
        Err(error) if errno(&error) == Errno::CONNRESET => {
            Err(cx.throw_new(Known::ConnectionResetException, "Connection reset").into())
        }
        result => Ok(read_status(result)?),
    }
}

#[native("sun.nio.ch.SocketDispatcher")]
fn read0<'s>(cx: &mut Scope<'s>, fd: Fd, buffer: Address<'s>, length: i32) -> Result<i32, IoException> {
    Ok(read(cx, fd, &mut [IoSliceMut::new(buffer.bytes(length))])? as i32)
}

#[native("sun.nio.ch.SocketDispatcher")]
fn readv0<'s>(cx: &mut Scope<'s>, fd: Fd, vectors: Address<'s>, count: i32) -> Result<i64, IoException> {
    read(cx, fd, &mut vectors.targets(count))
}

#[native("java.net.SocketCleanable")]
fn cleanup_close0<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<(), IoException> {
    Ok(Fd(fd).close(cx)?)
}

super::constants! {
    "sun.nio.ch.Net" {
        readable = "pollinValue": i16 = libc::POLLIN;
        writable = "polloutValue": i16 = libc::POLLOUT;
        connected = "pollconnValue": i16 = libc::POLLOUT;
        failed = "pollerrValue": i16 = libc::POLLERR;
        hung_up = "pollhupValue": i16 = libc::POLLHUP;
        invalid = "pollnvalValue": i16 = libc::POLLNVAL;
        exclusive_bind = "isExclusiveBindAvailable": i32 = -1;
        shuts_down_first = "shouldShutdownWriteBeforeClose0": bool = false;
    }
}

natives![
    socket0, bind0, listen, connect0, poll_connect, check_connect, accept, shutdown, local_port, local_inet_address,
    remote_port, remote_inet_address, poll, available, send_urgent, discard_urgent, read0, readv0, cleanup_close0;
    mod constants
];

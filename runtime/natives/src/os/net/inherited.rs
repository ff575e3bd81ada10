//! `System.inheritedChannel`: the socket that is the standard input of a program started by inetd or systemd.

use dalvik_core::{Handle, Scope};
use rustix::fs::{self, Mode, OFlags};
use rustix::io::ioctl_fionbio;
use rustix::net::{self, AddressFamily, SocketType, sockopt};

use super::address::Inet;
use super::sockets::remote_address;
use super::unix::path_of;
use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::{IoException, SocketException};

/// The library's code for a type or a family that it has no channel for.
const UNKNOWN: i32 = -1;

/// The library first opens the null device, to put behind the standard streams when the channel is closed.
#[native("sun.nio.ch.InheritedChannel", needs = Network)]
fn open0<'s>(cx: &mut Scope<'s>, _path: Handle<'s>, _flags: i32) -> Result<i32, IoException> {
    Ok(Fd::adopt(cx, fs::open("/dev/null", OFlags::RDWR | OFlags::CLOEXEC, Mode::empty())?)?.0)
}

#[native("sun.nio.ch.InheritedChannel", needs = Network)]
fn dup<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<i32, IoException> {
    // A closed input is no channel, and no error: the library finds no socket by this number, and closes nothing.
    let Ok(descriptor) = Fd(fd).get(cx) else { return Ok(-1) };
    // Reading and writing ask not to wait each time, but accepting cannot.
    if descriptor.fd().and_then(sockopt::socket_acceptconn) == Ok(true) {
        ioctl_fionbio(descriptor.fd()?, true)?;
    }
    Ok(Fd::table(cx).insert(descriptor))
}

#[native("sun.nio.ch.InheritedChannel", needs = Network)]
fn dup2<'s>(cx: &mut Scope<'s>, from: i32, to: i32) -> Result<(), IoException> {
    Ok(Fd::table(cx).replace(to, Fd(from).get(cx)?)?)
}

#[native("sun.nio.ch.InheritedChannel", needs = Network)]
fn close0<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<(), IoException> {
    Ok(Fd(fd).close(cx)?)
}

#[native("sun.nio.ch.InheritedChannel")]
fn so_type0(cx: &mut Scope<'_>, fd: i32) -> i32 {
    match Fd(fd).call(cx, |socket| sockopt::socket_type(socket)) {
        Ok(SocketType::STREAM) => 1,
        Ok(SocketType::DGRAM) => 2,
        _ => UNKNOWN,
    }
}

#[native("sun.nio.ch.InheritedChannel")]
fn address_family(cx: &mut Scope<'_>, fd: i32) -> i32 {
    match Fd(fd).call(cx, |socket| sockopt::socket_domain(socket)) {
        Ok(AddressFamily::INET) => 1,
        Ok(AddressFamily::INET6) => 2,
        Ok(AddressFamily::UNIX) => 3,
        _ => UNKNOWN,
    }
}

#[native("sun.nio.ch.InheritedChannel")]
fn is_connected(cx: &mut Scope<'_>, fd: i32) -> bool {
    Fd(fd).call(cx, |socket| net::getpeername(socket)).is_ok()
}

#[native("sun.nio.ch.InheritedChannel")]
fn inet_peer_address0<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<Option<Handle<'s>>, SocketException> {
    let Ok(peer) = remote_address(cx, Fd(fd)) else { return Ok(None) };
    Ok(Some(Inet::from(peer).to_java(cx, None)?))
}

#[native("sun.nio.ch.InheritedChannel")]
fn peer_port0<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<i32, SocketException> {
    Ok(remote_address(cx, Fd(fd))?.port().into())
}

#[native("sun.nio.ch.InheritedChannel")]
fn unix_peer_address0<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<Vec<u8>, SocketException> {
    Ok(path_of(Fd(fd).call(cx, |socket| net::getpeername(socket))?))
}

natives![
    open0,
    dup,
    dup2,
    close0,
    so_type0,
    address_family,
    is_connected,
    inet_peer_address0,
    peer_port0,
    unix_peer_address0
];

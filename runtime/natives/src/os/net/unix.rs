//! Sockets that are named by a path.

use dalvik_core::{Handle, Scope};
use rustix::net::{self, AddressFamily, SocketAddrAny, SocketAddrUnix, SocketType};

use super::sockets::{DONE, accept_into, connect, new_socket};
use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::{IoException, SocketException};

/// Empty for a socket with no name.
pub fn path_of(address: Option<SocketAddrAny>) -> Vec<u8> {
    let address = address.and_then(|address| SocketAddrUnix::try_from(address).ok());
    address.and_then(|address| Some(address.path_bytes()?.to_vec())).unwrap_or_default()
}

/// Returns whether there are such sockets.
#[native("sun.nio.ch.UnixDomainSockets")]
fn init() -> bool {
    true
}

#[native("sun.nio.ch.UnixDomainSockets", needs = Network)]
fn socket0<'s>(cx: &mut Scope<'s>) -> Result<i32, SocketException> {
    Ok(Fd::adopt(cx, new_socket(AddressFamily::UNIX, SocketType::STREAM)?)?.0)
}

#[native("sun.nio.ch.UnixDomainSockets", needs = Files)]
fn bind0<'s>(cx: &mut Scope<'s>, fd: Fd, path: Vec<u8>) -> Result<(), SocketException> {
    Ok(fd.call(cx, |socket| net::bind(socket, &SocketAddrUnix::new(path)?))?)
}

#[native("sun.nio.ch.UnixDomainSockets", needs = Files)]
fn connect0<'s>(cx: &mut Scope<'s>, fd: Fd, path: Vec<u8>) -> Result<i32, SocketException> {
    connect(cx, fd, &SocketAddrUnix::new(path)?.into())
}

#[native("sun.nio.ch.UnixDomainSockets")]
fn accept0<'s>(
    cx: &mut Scope<'s>,
    server: Fd,
    holder: Handle<'s>,
    peers: Handle<'s>,
) -> Result<i32, IoException> {
    let path = match accept_into(cx, server, holder)? {
        Ok(peer) => cx.new_primitive_array(&path_of(peer))?,
        Err(status) => return Ok(status),
    };
    cx.get(peers).set_element(0, Some(cx.get(path)));
    Ok(DONE)
}

#[native("sun.nio.ch.UnixDomainSockets")]
fn local_address0<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<Vec<u8>, SocketException> {
    Ok(path_of(Some(fd.call(cx, |socket| net::getsockname(socket))?)))
}

natives![init, socket0, bind0, connect0, accept0, local_address0];

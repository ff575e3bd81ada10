//! The socket options of `jdk.net` that are Linux's own.

use dalvik_core::Scope;
use libc::{IPPROTO_TCP, SOL_SOCKET};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::SocketException;
use crate::os::raw::network::{option, set_option};

#[native("jdk.net.LinuxSocketOptions")]
fn get_tcp_option(cx: &mut Scope<'_>, fd: i32, name: i32) -> Result<i32, SocketException> {
    Ok(Fd(fd).call(cx, |socket| option(socket, IPPROTO_TCP, name)).map(|[value]| value)?)
}

#[native("jdk.net.LinuxSocketOptions")]
fn set_tcp_option(cx: &mut Scope<'_>, fd: i32, name: i32, value: i32) -> Result<(), SocketException> {
    Ok(Fd(fd).call(cx, |socket| set_option(socket, IPPROTO_TCP, name, &value.to_ne_bytes()))?)
}

#[native("jdk.net.LinuxSocketOptions")]
fn get_incoming_napi_id0(cx: &mut Scope<'_>, fd: i32) -> Result<i32, SocketException> {
    Ok(Fd(fd).call(cx, |socket| option(socket, SOL_SOCKET, libc::SO_INCOMING_NAPI_ID)).map(|[id]| id)?)
}

/// The peer's user in the high half, and its group in the low.
#[native("jdk.net.LinuxSocketOptions")]
fn get_so_peer_cred0(cx: &mut Scope<'_>, fd: i32) -> Result<i64, SocketException> {
    const NOBODY: i32 = -1;
    match Fd(fd).call(cx, |socket| option(socket, SOL_SOCKET, libc::SO_PEERCRED))? {
        [_, NOBODY, _] => Err(rustix::io::Errno::NOTCONN.into()),
        [_process, user, group] => Ok(i64::from(user) << 32 | i64::from(group.cast_unsigned())),
    }
}

#[native(
    "jdk.net.LinuxSocketOptions",
    name = "keepAliveOptionsSupported0",
    name = "quickAckSupported0",
    name = "incomingNapiIdSupported0"
)]
fn is_supported() -> bool {
    true
}

natives![get_tcp_option, set_tcp_option, get_incoming_napi_id0, get_so_peer_cred0, is_supported];

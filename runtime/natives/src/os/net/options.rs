//! Socket options and multicast groups. The library passes the kernel's own numbers.

use dalvik_core::Scope;
use libc::{IPPROTO_IP, IPPROTO_IPV6, SOL_SOCKET};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::SocketException;
use crate::os::raw::network::{option, set_option};

fn set(cx: &mut Scope<'_>, fd: Fd, level: i32, name: i32, parts: &[&[u8]]) -> Result<i32, SocketException> {
    Ok(fd.call(cx, |socket| set_option(socket, level, name, &parts.concat())).map(|()| 0)?)
}

#[native("sun.nio.ch.Net")]
fn get_int_option0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    converts: bool,
    level: i32,
    name: i32,
) -> Result<i32, SocketException> {
    Ok(fd.call(cx, |socket| match (level, name) {
        (SOL_SOCKET, libc::SO_LINGER) => {
            option(socket, level, name).map(|[on, seconds]| if on != 0 { seconds } else { -1 })
        }
        // The kernel doubles what it is given, for its own overhead.
        (SOL_SOCKET, libc::SO_SNDBUF | libc::SO_RCVBUF) if converts => {
            option(socket, level, name).map(|[size]| size / 2)
        }
        _ => option(socket, level, name).map(|[value]| value),
    })?)
}

#[native("sun.nio.ch.Net")]
fn set_int_option0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    _converts: bool,
    level: i32,
    name: i32,
    value: i32,
    _is_ipv6: bool,
) -> Result<(), SocketException> {
    let ints: &[i32] = match (level, name) {
        (SOL_SOCKET, libc::SO_LINGER) => &[(value >= 0).into(), value.max(0)],
        _ => &[value],
    };
    set(cx, fd, level, name, &[&Vec::from_iter(ints.iter().flat_map(|int| int.to_ne_bytes()))]).map(drop)
}

/// A source of 0 means any.
#[native("sun.nio.ch.Net")]
fn join_or_drop4<'s>(
    cx: &mut Scope<'s>,
    joins: bool,
    fd: Fd,
    group: i32,
    interface: i32,
    source: i32,
) -> Result<i32, SocketException> {
    let name = match (joins, source) {
        (true, 0) => libc::IP_ADD_MEMBERSHIP,
        (false, 0) => libc::IP_DROP_MEMBERSHIP,
        (true, _) => libc::IP_ADD_SOURCE_MEMBERSHIP,
        (false, _) => libc::IP_DROP_SOURCE_MEMBERSHIP,
    };
    set(cx, fd, IPPROTO_IP, name, &[[group, interface, source].map(i32::to_be_bytes).as_flattened()])
}

#[native("sun.nio.ch.Net")]
fn block_or_unblock4<'s>(
    cx: &mut Scope<'s>,
    blocks: bool,
    fd: Fd,
    group: i32,
    interface: i32,
    source: i32,
) -> Result<i32, SocketException> {
    let name = if blocks { libc::IP_BLOCK_SOURCE } else { libc::IP_UNBLOCK_SOURCE };
    set(cx, fd, IPPROTO_IP, name, &[[group, interface, source].map(i32::to_be_bytes).as_flattened()])
}

/// Sets an option whose value is a `group_source_req`.
fn set_source6(
    cx: &mut Scope<'_>,
    fd: Fd,
    name: i32,
    group: &[u8],
    interface: i32,
    source: &[u8],
) -> Result<i32, SocketException> {
    let storage = |address: &[u8]| {
        let mut storage = (libc::AF_INET6 as u16).to_ne_bytes().to_vec();
        storage.resize(std::mem::offset_of!(libc::sockaddr_in6, sin6_addr), 0);
        storage.extend(address);
        storage.resize(size_of::<libc::sockaddr_storage>(), 0);
        storage
    };
    set(cx, fd, IPPROTO_IPV6, name, &[&interface.to_ne_bytes(), &[0; 4], &storage(group), &storage(source)])
}

#[native("sun.nio.ch.Net")]
fn join_or_drop6<'s>(
    cx: &mut Scope<'s>,
    joins: bool,
    fd: Fd,
    group: Vec<u8>,
    interface: i32,
    source: Option<Vec<u8>>,
) -> Result<i32, SocketException> {
    if let Some(source) = source {
        let name = if joins { libc::MCAST_JOIN_SOURCE_GROUP } else { libc::MCAST_LEAVE_SOURCE_GROUP };
        return set_source6(cx, fd, name, &group, interface, &source);
    }
    let name = if joins { libc::IPV6_ADD_MEMBERSHIP } else { libc::IPV6_DROP_MEMBERSHIP };
    set(cx, fd, IPPROTO_IPV6, name, &[&group, &interface.to_ne_bytes()])
}

#[native("sun.nio.ch.Net")]
fn block_or_unblock6<'s>(
    cx: &mut Scope<'s>,
    blocks: bool,
    fd: Fd,
    group: Vec<u8>,
    interface: i32,
    source: Vec<u8>,
) -> Result<i32, SocketException> {
    let name = if blocks { libc::MCAST_BLOCK_SOURCE } else { libc::MCAST_UNBLOCK_SOURCE };
    set_source6(cx, fd, name, &group, interface, &source)
}

#[native("sun.nio.ch.Net")]
fn set_interface4<'s>(cx: &mut Scope<'s>, fd: Fd, address: i32) -> Result<(), SocketException> {
    set(cx, fd, IPPROTO_IP, libc::IP_MULTICAST_IF, &[&address.to_be_bytes()]).map(drop)
}

#[native("sun.nio.ch.Net")]
fn get_interface4<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i32, SocketException> {
    get_int_option0(cx, fd, false, IPPROTO_IP, libc::IP_MULTICAST_IF).map(i32::from_be)
}

#[native("sun.nio.ch.Net")]
fn set_interface6<'s>(cx: &mut Scope<'s>, fd: Fd, index: i32) -> Result<(), SocketException> {
    set_int_option0(cx, fd, false, IPPROTO_IPV6, libc::IPV6_MULTICAST_IF, index, true)
}

#[native("sun.nio.ch.Net")]
fn get_interface6<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i32, SocketException> {
    get_int_option0(cx, fd, false, IPPROTO_IPV6, libc::IPV6_MULTICAST_IF)
}

super::constants! {
    "sun.nio.ch.Net" {
        reuse_port = "isReusePortAvailable0": bool = true;
        sets_both_families = "shouldSetBothIPv4AndIPv6Options0": bool = true;
        joins_ipv4_groups = "canIPv6SocketJoinIPv4Group0": bool = true;
        joins_them_as_ipv6 = "canJoin6WithIPv4Group0": bool = false;
        mixes_options = "canUseIPv6OptionsWithIPv4LocalAddress0": bool = true;
    }
}

natives![
    get_int_option0, set_int_option0, join_or_drop4, block_or_unblock4, join_or_drop6, block_or_unblock6,
    set_interface4, get_interface4, set_interface6, get_interface6;
    mod constants
];

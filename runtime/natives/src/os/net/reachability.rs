//! `InetAddress.isReachable`. Like HotSpot without the right to send ICMP, it tries the TCP echo port.

use std::net::SocketAddr;
use std::time::Duration;

use dalvik_core::{Handle, Scope};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::net::{self, AddressFamily, SocketType, sockopt};

use super::address::Inet;
use super::sockets::new_socket;
use crate::glue::{native, natives};
use crate::os::failure::SocketException;
use crate::os::wait;

const ECHO_PORT: i32 = 7;

struct Probe {
    target: SocketAddr,
    source: Option<SocketAddr>,
    /// 0 for the default.
    hops: u8,
    timeout: Duration,
}

impl Probe {
    /// A refusal is an answer too.
    fn is_answered(&self) -> Result<bool, Errno> {
        let family = if self.target.is_ipv4() { AddressFamily::INET } else { AddressFamily::INET6 };
        let socket = new_socket(family, SocketType::STREAM)?;
        match self.hops {
            0 => {}
            hops if self.target.is_ipv4() => sockopt::set_ip_ttl(&socket, hops.into())?,
            hops => sockopt::set_ipv6_unicast_hops(&socket, Some(hops))?,
        }
        self.source.map_or(Ok(()), |source| net::bind(&socket, &source))?;
        let mut connected = net::connect(&socket, &self.target);
        if connected == Err(Errno::INPROGRESS) {
            let (mut polled, timeout) =
                ([PollFd::new(&socket, PollFlags::OUT)], Timespec::try_from(self.timeout));
            let ready =
                rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, timeout.as_ref().ok()))?;
            connected = if ready == 0 { Err(Errno::TIMEDOUT) } else { sockopt::socket_error(&socket)? };
        }
        match connected {
            Ok(()) | Err(Errno::CONNREFUSED) => Ok(true),
            Err(
                Errno::TIMEDOUT | Errno::NETUNREACH | Errno::HOSTUNREACH | Errno::ADDRNOTAVAIL | Errno::INVAL,
            ) => Ok(false),
            Err(other) => Err(other),
        }
    }
}

/// A scope is negative if there is none.
#[native("java.net.Inet6AddressImpl", name = "isReachable0", needs = Network)]
fn is_reachable<'s>(
    cx: &mut Scope<'s>,
    address: Handle<'s>,
    scope: i32,
    timeout: i32,
    source: Option<Handle<'s>>,
    hops: i32,
    source_scope: i32,
) -> Result<bool, SocketException> {
    let place = |bytes: Handle<'_>, scope: i32, port| {
        let address = Inet::from_bytes(&cx.get(bytes).to_vec()).ok_or(Errno::INVAL)?;
        Ok::<_, Errno>(Inet { scope: scope.max(0) as u32, ..address }.with_port(port, false))
    };
    let probe = Probe {
        target: place(address, scope, ECHO_PORT)?,
        source: source.map(|source| place(source, source_scope, 0)).transpose()?,
        hops: hops.clamp(0, 255) as u8,
        timeout: Duration::from_millis(timeout.max(0) as u64),
    };
    Ok(wait::in_background(cx, move || probe.is_answered())??)
}

#[native("java.net.Inet4AddressImpl", name = "isReachable0", needs = Network)]
fn is_reachable4<'s>(
    cx: &mut Scope<'s>,
    address: Handle<'s>,
    timeout: i32,
    source: Option<Handle<'s>>,
    hops: i32,
) -> Result<bool, SocketException> {
    is_reachable(cx, address, -1, timeout, source, hops, -1)
}

natives![is_reachable, is_reachable4];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_an_answer_and_silence_is_not() {
        let loopback = SocketAddr::from(([127, 0, 0, 1], 0));
        let server = new_socket(AddressFamily::INET, SocketType::STREAM).unwrap();
        net::bind(&server, &loopback).unwrap();
        let target = net::getsockname(&server).unwrap().try_into().unwrap();
        let probe = |millis| Probe {
            target,
            source: Some(loopback),
            hops: 1,
            timeout: Duration::from_millis(millis),
        };
        assert_eq!(probe(60_000).is_answered(), Ok(true));
        net::listen(&server, 0).unwrap();
        assert_eq!(probe(60_000).is_answered(), Ok(true));
        // Nothing accepts, so the backlog fills, and the kernel then ignores requests.
        assert!((0..10).any(|_| probe(50).is_answered() == Ok(false)));
    }
}

//! `java.net.InetAddress` to and from Rust's addresses.

use std::mem::offset_of;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};

use dalvik_core::{Arguments, Handle, Scope, Throws, Value};
use dalvik_known as known;
use libc::{sockaddr_in, sockaddr_in6};

use crate::glue::{FromJava, native, natives};

/// Whether this VM uses IPv6, and then for IPv4 too. It is settled when first asked.
struct Ipv6(bool);

#[native("java.net.InetAddressImplFactory", name = "isIPv6Supported")]
pub fn has_ipv6<'s>(cx: &mut Scope<'s>) -> Throws<bool> {
    let settled = cx.runtime().extension::<std::sync::OnceLock<Ipv6>>();
    if let Some(Ipv6(has_ipv6)) = settled.get() {
        return Ok(*has_ipv6);
    }
    let is_refused =
        property(cx, "java.net.preferIPv4Stack")?.is_some_and(|value| value.eq_ignore_ascii_case("true"));
    let has_address = || std::fs::read("/proc/net/if_inet6").is_ok_and(|addresses| !addresses.is_empty());
    Ok(settled.get_or_init(|| Ipv6(!is_refused && has_address())).0)
}

#[native("sun.nio.ch.Net", name = "isIPv6Available0")]
fn channels_have_ipv6<'s>(cx: &mut Scope<'s>) -> Throws<bool> {
    has_ipv6(cx)
}

pub fn property(cx: &mut Scope<'_>, key: &str) -> Throws<Option<String>> {
    let key = cx.new_string(key)?;
    Ok(match cx.call_static(known::system::GET_PROPERTY, &[key.into()])? {
        Value::Object(Some(value)) => Some(cx.string_to_rust(value)),
        _ => None,
    })
}

/// An `InetAddress`.
#[derive(Clone, Copy)]
pub struct Inet {
    pub ip: IpAddr,
    pub scope: u32,
}

impl Inet {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let ip = <[u8; 4]>::try_from(bytes)
            .map(IpAddr::from)
            .or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from));
        Some(Self { ip: ip.ok()?, scope: 0 })
    }

    /// As a socket of that family takes it.
    pub fn with_port(self, port: i32, for_ipv6: bool) -> SocketAddr {
        let ip = match self.ip {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) if for_ipv6 => Ipv6Addr::UNSPECIFIED,
            IpAddr::V4(ip) if for_ipv6 => ip.to_ipv6_mapped(),
            IpAddr::V4(ip) => return (ip, port as u16).into(),
            IpAddr::V6(ip) => ip,
        };
        SocketAddrV6::new(ip, port as u16, 0, self.scope).into()
    }

    pub fn to_java<'s>(self, cx: &mut Scope<'s>, host: Option<Handle<'s>>) -> Throws<Handle<'s>> {
        let (constructor, bytes) = match self.ip {
            IpAddr::V4(ip) => (known::inet4_address::NEW, cx.new_primitive_array(&ip.octets())?),
            IpAddr::V6(ip) => (known::inet6_address::NEW, cx.new_primitive_array(&ip.octets())?),
        };
        let (host, bytes) = (Value::Object(host), bytes.into());
        if self.ip.is_ipv6() && self.scope != 0 {
            cx.construct(known::inet6_address::NEW_SCOPED, &[host, bytes, (self.scope as i32).into()])
        } else {
            cx.construct(constructor, &[host, bytes])
        }
    }
}

impl From<SocketAddr> for Inet {
    fn from(address: SocketAddr) -> Self {
        let scope = if let SocketAddr::V6(address) = address { address.scope_id() } else { 0 };
        Self { ip: address.ip().to_canonical(), scope }
    }
}

impl<'s> FromJava<'s> for Inet {
    const LETTER: u8 = b'L';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let address = Handle::take(cx, arguments)?;
        let Value::Object(Some(bytes)) = cx.call_virtual(address, known::inet_address::GET_ADDRESS, &[])?
        else {
            return Err(cx.throw_null_pointer());
        };
        let mut inet = Self::from_bytes(&cx.get(bytes).to_vec()).ok_or_else(|| cx.throw_null_pointer())?;
        if inet.ip.is_ipv6()
            && let Value::Int(scope) = cx.call_virtual(address, known::inet6_address::GET_SCOPE_ID, &[])?
        {
            inet.scope = scope as u32;
        }
        Ok(inet)
    }
}

super::constants! {
    "sun.nio.ch.NativeSocketAddress" {
        inet4 = "AFINET": i32 = libc::AF_INET;
        inet6 = "AFINET6": i32 = libc::AF_INET6;
        size4 = "sizeofSockAddr4": i32 = size_of::<sockaddr_in>() as i32;
        size6 = "sizeofSockAddr6": i32 = size_of::<sockaddr_in6>() as i32;
        family_size = "sizeofFamily": i32 = size_of::<libc::sa_family_t>() as i32;
        family = "offsetFamily": i32 = offset_of!(sockaddr_in, sin_family) as i32;
        port4 = "offsetSin4Port": i32 = offset_of!(sockaddr_in, sin_port) as i32;
        address4 = "offsetSin4Addr": i32 = offset_of!(sockaddr_in, sin_addr) as i32;
        port6 = "offsetSin6Port": i32 = offset_of!(sockaddr_in6, sin6_port) as i32;
        address6 = "offsetSin6Addr": i32 = offset_of!(sockaddr_in6, sin6_addr) as i32;
        scope6 = "offsetSin6ScopeId": i32 = offset_of!(sockaddr_in6, sin6_scope_id) as i32;
        flow6 = "offsetSin6FlowInfo": i32 = offset_of!(sockaddr_in6, sin6_flowinfo) as i32;
    }
    "java.net.InetAddress" { init = "init": () = (); }
    "java.net.Inet4Address" { init4 = "init": () = (); }
    "java.net.Inet6Address" { init6 = "init": () = (); }
}

natives![has_ipv6, channels_have_ipv6; mod constants];

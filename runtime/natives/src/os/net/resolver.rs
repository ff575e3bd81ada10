//! Host names. The library has one class for machines with IPv6, and one for those without.

use std::net::ToSocketAddrs;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::Known;

use super::address::{Inet, has_ipv6, property};
use crate::glue::{native, natives, object_array};
use crate::os::raw::network;
use crate::os::{failure, wait};

const UNKNOWN_HOST: Known = Known::UnknownHostException;

#[native("java.net.Inet6AddressImpl", name = "getLocalHostName", needs = Network)]
fn local_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// What JNDI's DNS provider searches if `resolv.conf` names no domain.
#[native("sun.net.dns.ResolverConfigurationImpl", name = "fallbackDomain0", needs = Network)]
fn local_domain() -> Option<String> {
    local_name().split_once('.').map(|(_, domain)| domain.to_owned())
}

#[native("java.net.Inet6AddressImpl", name = "lookupAllHostAddr", needs = Network)]
fn addresses_of<'s>(cx: &mut Scope<'s>, host: Handle<'s>) -> Throws<Handle<'s>> {
    let query = (cx.string_to_rust(host), 0);
    let found = wait::in_background(cx, move || query.to_socket_addrs()).flatten().map_err(|error| {
        let cause = failure::describe(&error);
        let cause = cause.rsplit(": ").next().unwrap_or_default();
        failure::throw(cx, UNKNOWN_HOST, format!("{}: {cause}", cx.string_to_rust(host)))
    })?;
    let has_ipv6 = has_ipv6(cx)?;
    let mut addresses: Vec<Inet> = Vec::new();
    for address in found.map(Inet::from).filter(|address| has_ipv6 || address.ip.is_ipv4()) {
        if addresses.iter().all(|earlier| earlier.ip != address.ip) {
            addresses.push(address);
        }
    }
    match property(cx, "java.net.preferIPv6Addresses")?.unwrap_or_default().to_lowercase().as_str() {
        _ if addresses.is_empty() => return Err(cx.throw_new(UNKNOWN_HOST, cx.string_to_rust(host))),
        "system" => {}
        "true" => addresses.sort_by_key(|address| address.ip.is_ipv4()),
        _ => addresses.sort_by_key(|address| address.ip.is_ipv6()),
    }
    object_array(cx, Known::InetAddress, addresses, |cx, address| address.to_java(cx, Some(host)))
}

#[native("java.net.Inet6AddressImpl", name = "getHostByAddr", needs = Network)]
fn name_of<'s>(cx: &mut Scope<'s>, address: Vec<u8>) -> Throws<String> {
    let name = wait::in_background(cx, move || network::host_name(Inet::from_bytes(&address)?.ip));
    name.ok().flatten().ok_or_else(|| failure::throw(cx, UNKNOWN_HOST, "the address has no name"))
}

#[native("java.net.Inet4AddressImpl", name = "getLocalHostName", needs = Network)]
fn local_name4() -> String {
    local_name()
}

#[native("java.net.Inet4AddressImpl", name = "lookupAllHostAddr", needs = Network)]
fn addresses_of4<'s>(cx: &mut Scope<'s>, host: Handle<'s>) -> Throws<Handle<'s>> {
    addresses_of(cx, host)
}

#[native("java.net.Inet4AddressImpl", name = "getHostByAddr", needs = Network)]
fn name_of4<'s>(cx: &mut Scope<'s>, address: Vec<u8>) -> Throws<String> {
    name_of(cx, address)
}

/// Returns whether the desktop's proxy settings can be read.
#[native("sun.net.spi.DefaultProxySelector", name = "init")]
fn has_system_proxies() -> bool {
    false
}

natives![
    local_name,
    local_domain,
    addresses_of,
    name_of,
    local_name4,
    addresses_of4,
    name_of4,
    has_system_proxies
];

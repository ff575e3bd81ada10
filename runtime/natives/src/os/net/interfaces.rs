//! `java.net.NetworkInterface`.

use std::net::IpAddr;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::{self as known, Known, KnownField};
use rustix::io::Errno;

use super::address::{Inet, has_ipv6};
use crate::glue::{native, natives, object_array};
use crate::os::failure::SocketException;
use crate::os::raw::network::{self, InterfaceEntry};

const CLASS: Known = Known::NetworkInterface;

/// The entries with an address that this VM can use. Java sees only the interfaces that have one.
fn entries(cx: &mut Scope<'_>) -> Result<Vec<InterfaceEntry>, SocketException> {
    let has_ipv6 = has_ipv6(cx)?;
    let mut entries = cx.blocking(network::interfaces)?;
    entries.retain(|entry| entry.address.is_some_and(|address| has_ipv6 || address.is_ipv4()));
    entries.sort_by_key(|entry| {
        std::cmp::Reverse((entry.index, entry.address.map(|address| address.is_ipv6())))
    });
    Ok(entries)
}

fn set_field(cx: &Scope<'_>, object: Handle<'_>, field: KnownField, value: Handle<'_>) {
    cx.get(object).set(field, Some(cx.get(value)));
}

/// Makes an `InterfaceAddress`.
fn binding<'s>(cx: &mut Scope<'s>, entry: &InterfaceEntry, interface: Handle<'s>) -> Throws<Handle<'s>> {
    let binding = cx.construct(known::interface_address::NEW, &[])?;
    for (field, ip) in [
        (known::interface_address::ADDRESS, entry.address),
        (known::interface_address::BROADCAST, entry.broadcast.filter(IpAddr::is_ipv4)),
    ] {
        let Some(ip) = ip else { continue };
        let address = Inet { ip, scope: entry.index }.to_java(cx, None)?;
        set_field(cx, binding, field, address);
        if let Some(holder) =
            ip.is_ipv6().then(|| cx.object_field(address, known::inet6_address::HOLDER6)).flatten()
        {
            set_field(cx, holder, known::inet6_address_holder::SCOPE_IFNAME, interface);
            cx.get(holder).set(known::inet6_address_holder::SCOPE_IFNAME_SET, true);
        }
    }
    let mask_length = entry.mask.map_or(0, |mask| match mask {
        IpAddr::V4(mask) => mask.to_bits().count_ones(),
        IpAddr::V6(mask) => mask.to_bits().count_ones(),
    });
    cx.get(binding).set(known::interface_address::MASK_LENGTH, mask_length as i16);
    Ok(binding)
}

/// Makes the interface that `chosen` is an entry of.
fn interface<'s>(cx: &mut Scope<'s>, all: &[InterfaceEntry], chosen: &InterfaceEntry) -> Throws<Handle<'s>> {
    let (interface, name) = (cx.construct(known::network_interface::NEW, &[])?, cx.new_string(&chosen.name)?);
    let own = all.iter().filter(|entry| entry.name == chosen.name);
    let bindings = own.map(|entry| binding(cx, entry, interface)).collect::<Throws<Vec<_>>>()?;
    let fields = [
        (known::network_interface::NAME, name),
        (known::network_interface::DISPLAY_NAME, name),
        (
            known::network_interface::ADDRS,
            object_array(cx, Known::InetAddress, &bindings, |cx, &binding| {
                Ok(cx.object_field(binding, known::interface_address::ADDRESS))
            })?,
        ),
        (
            known::network_interface::BINDINGS,
            object_array(cx, Known::InterfaceAddress, bindings, |_, binding| Ok(binding))?,
        ),
        (known::network_interface::CHILDS, object_array(cx, CLASS, [], |_, child: Handle<'s>| Ok(child))?),
    ];
    fields.into_iter().for_each(|(field, value)| set_field(cx, interface, field, value));
    cx.get(interface).set(known::network_interface::INDEX, chosen.index);
    Ok(interface)
}

fn find<'s>(
    cx: &mut Scope<'s>,
    matches: impl Fn(&&InterfaceEntry) -> bool,
) -> Result<Option<Handle<'s>>, SocketException> {
    let all = entries(cx)?;
    Ok(all.iter().find(matches).map(|entry| interface(cx, &all, entry)).transpose()?)
}

/// Libraries call this from their initializers, and are ready only for its checked exception.
#[native("java.net.NetworkInterface")]
fn get_all<'s>(cx: &mut Scope<'s>) -> Result<Option<Handle<'s>>, SocketException> {
    if crate::Settings::of(cx).sandbox {
        let denial = format!("the sandbox denies listing interfaces{}", cx.runtime().denial_advice());
        return Err(std::io::Error::other(denial).into());
    }
    let all = entries(cx)?;
    let firsts = all
        .iter()
        .enumerate()
        .filter(|&(at, entry)| all[..at].iter().all(|earlier| earlier.name != entry.name));
    let interfaces = object_array(cx, CLASS, firsts, |cx, (_, entry)| interface(cx, &all, entry))?;
    Ok((!all.is_empty()).then_some(interfaces))
}

#[native("java.net.NetworkInterface", needs = Network)]
fn get_by_name0<'s>(cx: &mut Scope<'s>, name: String) -> Result<Option<Handle<'s>>, SocketException> {
    find(cx, |entry| entry.name == name)
}

#[native("java.net.NetworkInterface", needs = Network)]
fn get_by_index0<'s>(cx: &mut Scope<'s>, index: i32) -> Result<Option<Handle<'s>>, SocketException> {
    find(cx, |entry| entry.index == index as u32)
}

#[native("java.net.NetworkInterface", needs = Network)]
fn get_by_inet_address0<'s>(
    cx: &mut Scope<'s>,
    address: Inet,
) -> Result<Option<Handle<'s>>, SocketException> {
    find(cx, |entry| entry.address == Some(address.ip))
}

#[native("java.net.NetworkInterface", needs = Network)]
fn bound_inet_address0<'s>(cx: &mut Scope<'s>, address: Inet) -> Result<bool, SocketException> {
    Ok(entries(cx)?.iter().any(|entry| entry.address == Some(address.ip)))
}

fn has_flags(cx: &mut Scope<'_>, name: &str, flags: i32) -> Result<bool, SocketException> {
    let entry =
        cx.blocking(network::interfaces)?.into_iter().find(|entry| entry.name == name).ok_or(Errno::NODEV)?;
    Ok(entry.flags & flags == flags)
}

#[native("java.net.NetworkInterface", needs = Network)]
fn is_up0<'s>(cx: &mut Scope<'s>, name: String, _index: i32) -> Result<bool, SocketException> {
    has_flags(cx, &name, libc::IFF_UP | libc::IFF_RUNNING)
}

#[native("java.net.NetworkInterface", needs = Network)]
fn is_loopback0<'s>(cx: &mut Scope<'s>, name: String, _index: i32) -> Result<bool, SocketException> {
    has_flags(cx, &name, libc::IFF_LOOPBACK)
}

#[native("java.net.NetworkInterface", needs = Network)]
fn supports_multicast0<'s>(cx: &mut Scope<'s>, name: String, _index: i32) -> Result<bool, SocketException> {
    has_flags(cx, &name, libc::IFF_MULTICAST)
}

#[native("java.net.NetworkInterface", name = "isP2P0", needs = Network)]
fn is_point_to_point<'s>(cx: &mut Scope<'s>, name: String, _index: i32) -> Result<bool, SocketException> {
    has_flags(cx, &name, libc::IFF_POINTOPOINT)
}

/// An alias such as `eth0:1` has the settings of its device.
fn setting(name: &str, setting: &str) -> std::io::Result<String> {
    let device = name.split(':').next().unwrap_or(name);
    std::fs::read_to_string(format!("/sys/class/net/{device}/{setting}"))
}

#[native("java.net.NetworkInterface", needs = Network)]
fn get_mac_addr0(
    _address: Option<Vec<u8>>,
    name: String,
    _index: i32,
) -> Result<Option<Vec<u8>>, SocketException> {
    let bytes: Option<Vec<u8>> =
        setting(&name, "address")?.trim().split(':').map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    Ok(bytes.filter(|bytes| bytes.iter().any(|&byte| byte != 0)))
}

#[native("java.net.NetworkInterface", name = "getMTU0", needs = Network)]
fn largest_packet(name: String, _index: i32) -> Result<i32, SocketException> {
    Ok(setting(&name, "mtu")?.trim().parse().map_err(|_| Errno::INVAL)?)
}

#[native("java.net.NetworkInterface")]
fn init() {}

natives![
    get_all,
    get_by_name0,
    get_by_index0,
    get_by_inet_address0,
    bound_inet_address0,
    is_up0,
    is_loopback0,
    supports_multicast0,
    is_point_to_point,
    get_mac_addr0,
    largest_packet,
    init,
];

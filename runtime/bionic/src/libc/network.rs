//! Addresses as values. No name resolves, as on a device where the app may not use the network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use rustix::io::Errno;

use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text};
use crate::thread::block;

const VERSION_4: i32 = 2;
const VERSION_6: i32 = 10;
const HOST_NOT_FOUND: i32 = 1;
const NO_DATA: i32 = 7;

pub fn register(t: &mut Table) {
    t.add_variable("in6addr_any", 16);
    t.add_pure("htonl ntohl", u32::swap_bytes);
    t.add_pure("htons ntohs", |port: u32| u32::from((port as u16).swap_bytes()));
    t.add("inet_pton", inet_pton);
    t.add("inet_aton", |g: &mut Guest, text: Text, out: u64| inet_pton(g, VERSION_4, text, out));
    t.add("inet_addr", |g: &mut Guest, Text(text): Text| {
        Ok(g.text(text)?.parse::<Ipv4Addr>().map_or(u32::MAX, |address| address.to_bits().swap_bytes()))
    });
    t.add("inet_ntoa", |g: &mut Guest, address: u32| {
        g.put_string(g.own(block::SHORT_TEXT), Ipv4Addr::from(address.swap_bytes()).to_string().as_bytes())
            .map(Text)
    });
    t.add("inet_ntop", |g: &mut Guest, family: i32, address: u64, out: u64, room: u32| {
        let text = match family {
            VERSION_4 => Ipv4Addr::from(g.memory.read::<u32>(address)?.swap_bytes()).to_string(),
            VERSION_6 => Ipv6Addr::from(g.memory.read::<u128>(address)?.swap_bytes()).to_string(),
            _ => return fail(Errno::AFNOSUPPORT),
        };
        require(text.len() < room as usize, Errno::NOSPC)?;
        g.put_string(out, text.as_bytes()).map(Text)
    });

    t.add("getaddrinfo", |g: &mut Guest, _: Text, _: Text| g.set_errno(Errno::PERM).map(|()| NO_DATA));
    t.add("getnameinfo", |g: &mut Guest| g.set_errno(Errno::PERM).map(|()| NO_DATA));
    t.add("res_search res_query", |_: &mut Guest, _: Text| fail::<()>(Errno::PERM));
    t.add("freeaddrinfo freeifaddrs", |g: &mut Guest, list: u64| g.free(list));
    t.add("gai_strerror", |g: &mut Guest, error: i32| {
        g.constant(if error == NO_DATA { "No address associated with hostname" } else { "Unknown error" })
            .map(Text)
    });
    t.add("gethostbyname gethostbyname2", |g: &mut Guest, _: Text| {
        g.memory.write(g.own(block::RESOLVER_ERROR), HOST_NOT_FOUND)?;
        fail::<Pointer>(Errno::PERM)
    });
}

fn inet_pton(g: &mut Guest, family: i32, Text(text): Text, out: u64) -> Outcome<bool> {
    require(matches!(family, VERSION_4 | VERSION_6), Errno::AFNOSUPPORT)?;
    match (family, g.text(text)?.parse()) {
        (VERSION_4, Ok(IpAddr::V4(address))) => g.memory.write_bytes(out, &address.octets())?,
        (VERSION_6, Ok(IpAddr::V6(address))) => g.memory.write_bytes(out, &address.octets())?,
        _ => return Ok(false),
    }
    Ok(true)
}

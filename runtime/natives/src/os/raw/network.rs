//! Socket options by number, interfaces, and addresses as the kernel lays them out.

use std::ffi::{CStr, c_int};
use std::net::{IpAddr, SocketAddr};
use std::os::fd::{AsRawFd, BorrowedFd};

use rustix::io::{Errno, Result};
use rustix::net::SocketAddrAny;

use super::check;

pub fn set_option(socket: BorrowedFd<'_>, level: c_int, name: c_int, value: &[u8]) -> Result<()> {
    // SAFETY: the pointer and the length are those of a slice.
    check(unsafe {
        libc::setsockopt(socket.as_raw_fd(), level, name, value.as_ptr().cast(), value.len() as u32)
    })
    .map(drop)
}

/// An option that consists of `N` `int`s.
pub fn option<const N: usize>(socket: BorrowedFd<'_>, level: c_int, name: c_int) -> Result<[c_int; N]> {
    let mut value = [0; N];
    let mut length = size_of_val(&value) as u32;
    // SAFETY: the kernel writes at most `length` bytes.
    check(unsafe {
        libc::getsockopt(socket.as_raw_fd(), level, name, value.as_mut_ptr().cast(), &raw mut length)
    })?;
    Ok(value)
}

/// Reads a `sockaddr`.
pub fn decode_address(bytes: &[u8]) -> Result<SocketAddrAny> {
    if !(size_of::<libc::sa_family_t>()..=size_of::<libc::sockaddr_storage>()).contains(&bytes.len()) {
        return Err(Errno::INVAL);
    }
    // SAFETY: the length is in range, and the bytes are only copied.
    Ok(unsafe { SocketAddrAny::read(bytes.as_ptr().cast(), bytes.len() as u32) })
}

pub fn encoded_address(address: &SocketAddrAny) -> &[u8] {
    // SAFETY: that many of its bytes are initialized.
    unsafe { std::slice::from_raw_parts(address.as_ptr().cast(), address.addr_len() as usize) }
}

/// Asks the resolver for the name of an address, which may take long.
pub fn host_name(address: IpAddr) -> Option<String> {
    let address = SocketAddrAny::from(SocketAddr::new(address, 0));
    let mut name = [0u8; libc::NI_MAXHOST as usize];
    let (place, length, no_service) = (name.as_mut_ptr().cast(), name.len() as u32, std::ptr::null_mut());
    // SAFETY: each pointer comes with its length.
    let status = unsafe {
        libc::getnameinfo(
            address.as_ptr().cast(),
            address.addr_len(),
            place,
            length,
            no_service,
            0,
            libc::NI_NAMEREQD,
        )
    };
    Some(CStr::from_bytes_until_nul(&name).ok().filter(|_| status == 0)?.to_string_lossy().into_owned())
}

/// One address of an interface. Each interface also has an entry with none.
pub struct InterfaceEntry {
    pub name: String,
    pub index: u32,
    pub flags: c_int,
    pub address: Option<IpAddr>,
    pub mask: Option<IpAddr>,
    pub broadcast: Option<IpAddr>,
}

pub fn interfaces() -> Result<Vec<InterfaceEntry>> {
    let mut list = std::ptr::null_mut();
    // SAFETY: on success this makes a linked list whose pointers are null or valid until it is freed. The family
    // of an address says which structure it is.
    unsafe {
        check(libc::getifaddrs(&raw mut list))?;
        let ip = |address: *mut libc::sockaddr| match c_int::from(address.as_ref()?.sa_family) {
            libc::AF_INET => {
                Some(IpAddr::from((*address.cast::<libc::sockaddr_in>()).sin_addr.s_addr.to_ne_bytes()))
            }
            libc::AF_INET6 => Some(IpAddr::from((*address.cast::<libc::sockaddr_in6>()).sin6_addr.s6_addr)),
            _ => None,
        };
        let entries = std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()).map(|entry| {
            InterfaceEntry {
                name: CStr::from_ptr(entry.ifa_name).to_string_lossy().into_owned(),
                index: libc::if_nametoindex(entry.ifa_name),
                flags: entry.ifa_flags as c_int,
                address: ip(entry.ifa_addr),
                mask: ip(entry.ifa_netmask),
                broadcast: ip(entry.ifa_ifu).filter(|_| entry.ifa_flags as c_int & libc::IFF_BROADCAST != 0),
            }
        });
        let entries = entries.collect();
        libc::freeifaddrs(list);
        Ok(entries)
    }
}

//! What `_FORTIFY_SOURCE` calls: each function is also told how much room there really is, and aborts if that is
//! too little. Those of `printf` and of streams are with their plain forms.

use super::string::{self, length};
use crate::failure::{Outcome, Trap};
use crate::guest::Guest;
use crate::imports::{Bytes, Pointer, Table, Text, WrittenBytes, WrittenText};
use crate::kernel::{files, paths};

#[inline]
pub fn check(function: &str, size: u64, room: u64) -> Outcome {
    if size <= room { Ok(()) } else { Err(overflow(function, size, room)) }
}

#[cold]
fn overflow(function: &str, size: u64, room: u64) -> Trap {
    Trap::Abort(format!("FORTIFY: {function}: prevented {size}-byte access to {room}-byte buffer"))
}

pub fn register(t: &mut Table) {
    t.add("__memcpy_chk __memmove_chk", |g: &mut Guest, to: u64, from: Bytes<2>, size: u64, room: u64| {
        check("memcpy", size, room)?;
        string::memmove(g, to, from, size)
    });
    t.add("__mempcpy_chk", |g: &mut Guest, to: u64, from: Bytes<2>, size: u64, room: u64| {
        check("mempcpy", size, room)?;
        Ok(Pointer(string::memmove(g, to, from, size)?.0 + size))
    });
    t.add("__memset_chk", |g: &mut Guest, to: u64, byte: i32, size: u64, room: u64| {
        check("memset", size, room)?;
        string::memset(g, to, byte, size)
    });
    t.add("__memchr_chk", |g: &mut Guest, all: Bytes<2>, byte: i32, size: u64, room: u64| {
        check("memchr", size, room)?;
        string::memchr(g, all, byte, size)
    });
    t.add("__memrchr_chk", |g: &mut Guest, all: Bytes<2>, byte: i32, size: u64, room: u64| {
        check("memrchr", size, room)?;
        string::memrchr(g, all, byte, size)
    });
    register_strings(t);
    register_descriptors(t);
}

fn register_strings(t: &mut Table) {
    t.add("__strlen_chk", |g: &mut Guest, Text(text): Text, room: u64| {
        let length = length(g, text)?;
        check("strlen", length + 1, room).map(|()| length)
    });
    t.add("__strchr_chk", |g: &mut Guest, text: Text, byte: i32, room: u64| {
        let found = string::strchr(g, text, byte)?;
        let read = if found.0 == 0 { length(g, text.0)? } else { found.0 - text.0 };
        check("strchr", read + 1, room).map(|()| found)
    });
    t.add("__strrchr_chk", |g: &mut Guest, text: Text, byte: i32, room: u64| {
        check("strrchr", length(g, text.0)? + 1, room)?;
        string::strrchr(g, text, byte)
    });
    for (name, gives_end) in [("__strcpy_chk", false), ("__stpcpy_chk", true)] {
        t.add(name, move |g: &mut Guest, to: u64, from: Text, room: u64| {
            check("strcpy", length(g, from.0)? + 1, room)?;
            string::stpcpy(g, to, from).map(|end| if gives_end { end } else { Pointer(to) })
        });
    }
    for (names, gives_end) in
        [("__strncpy_chk __strncpy_chk2", false), ("__stpncpy_chk __stpncpy_chk2", true)]
    {
        t.add(names, move |g: &mut Guest, to: u64, from: Text, size: u64, room: u64| {
            check("strncpy", size, room)?;
            string::stpncpy(g, to, from, size).map(|end| if gives_end { end } else { Pointer(to) })
        });
    }
    let strncat = |g: &mut Guest, to: Text, from: Text, limit: u64, room: u64| {
        check("strcat", length(g, to.0)? + g.memory.string_length(from.0, limit)? + 1, room)?;
        string::strncat(g, to, from, limit)
    };
    t.add("__strncat_chk", strncat);
    t.add("__strcat_chk", move |g: &mut Guest, to: Text, from: Text, room: u64| {
        strncat(g, to, from, u64::MAX, room)
    });
    t.add("__strlcpy_chk", |g: &mut Guest, to: WrittenText, from: Text, size: u64, room: u64| {
        check("strlcpy", size, room)?;
        string::strlcpy(g, to, from, size)
    });
    t.add("__strlcat_chk", |g: &mut Guest, to: WrittenText, from: Text, size: u64, room: u64| {
        check("strlcat", size, room)?;
        string::strlcat(g, to, from, size)
    });
}

fn register_descriptors(t: &mut Table) {
    t.add(
        "__read_chk __recvfrom_chk",
        |g: &mut Guest, number: i32, out: WrittenBytes, size: u64, room: u64| {
            check("read", size, room)?;
            files::read(g, number, out, size)
        },
    );
    t.add("__write_chk", |g: &mut Guest, number: i32, bytes: Bytes<2>, size: u64, room: u64| {
        check("write", size, room)?;
        files::write(g, number, bytes, size)
    });
    t.add(
        "__pread_chk __pread64_chk",
        |g: &mut Guest, number: i32, out: WrittenBytes, size: u64, at: i64, room: u64| {
            check("pread", size, room)?;
            files::pread(g, number, out, size, at)
        },
    );
    t.add(
        "__pwrite_chk __pwrite64_chk",
        |g: &mut Guest, number: i32, bytes: Bytes<2>, size: u64, at: i64, room: u64| {
            check("pwrite", size, room)?;
            files::pwrite(g, number, bytes, size, at)
        },
    );
    let readlinkat = |g: &mut Guest, folder: i32, path: Text, out: WrittenBytes, size: u64, room: u64| {
        check("readlink", size, room)?;
        paths::readlinkat(g, folder, path, out, size)
    };
    t.add("__readlinkat_chk", readlinkat);
    t.add("__readlink_chk", move |g: &mut Guest, path: Text, out: WrittenBytes, size: u64, room: u64| {
        readlinkat(g, paths::WORKING_FOLDER, path, out, size, room)
    });
    t.add("__getcwd_chk", |g: &mut Guest, out: WrittenText, size: u64, room: u64| {
        check("getcwd", size, room)?;
        paths::getcwd(g, out, size)
    });

    t.add("__FD_ISSET_chk", |g: &mut Guest, number: u32, set: u64, room: u64| {
        let (address, bit) = place_in_set(number, set, room)?;
        Ok(g.memory.read::<u8>(address)? & bit != 0)
    });
    for (name, is_member) in [("__FD_SET_chk", true), ("__FD_CLR_chk", false)] {
        t.add(name, move |g: &mut Guest, number: u32, set: u64, room: u64| {
            let (address, bit) = place_in_set(number, set, room)?;
            Ok(g.memory
                .update(address, |byte: u8| if is_member { byte | bit } else { byte & !bit })
                .map(drop)?)
        });
    }
}

fn place_in_set(descriptor: u32, set: u64, room: u64) -> Outcome<(u64, u8)> {
    let offset = u64::from(descriptor / 8);
    check("FD_SET", offset + 1, room.min(128))?;
    Ok((set.wrapping_add(offset), 1 << (descriptor % 8)))
}

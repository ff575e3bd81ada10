//! `java.lang.String`, and the encoding of strings for the standard streams.

use dalvik_core::{Handle, Scope};

use crate::glue::{native, natives};

#[native("java.lang.String")]
fn intern<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Handle<'s> {
    cx.intern(this)
}

#[native("java.lang.StringUTF16")]
fn is_big_endian() -> bool {
    cfg!(target_endian = "big")
}

#[native("java.io.PrintStream")]
fn encode_utf8(cx: &mut Scope<'_>, text: Handle<'_>, end_line: bool) -> Option<Vec<u8>> {
    let mut bytes = String::from_utf16(&cx.string_to_utf16(text)).ok()?.into_bytes();
    bytes.extend(end_line.then_some(b'\n'));
    Some(bytes)
}

natives![intern, is_big_endian, encode_utf8];

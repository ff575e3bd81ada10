//! Ciphers and Base64, many blocks at a time. They are natives and not kernels, so that they are as fast in a program
//! that calls them once. The overlay leaves short inputs, and the odd bytes at each end, to the library's own code.

mod aes;
mod base64;
mod chacha20;
mod poly1305;

use dalvik_core::{Handle, Scope, Throws};

use crate::glue::natives;
use crate::os::array_range;

natives![mod aes, base64, chacha20, poly1305];

/// Copies a range of one array to another, which may overlap it, and lets `transform` change the copy.
fn copy_and_transform(
    cx: &mut Scope<'_>,
    (source, from): (Handle<'_>, i32),
    (target, to): (Handle<'_>, i32),
    length: i32,
    transform: impl FnOnce(&mut [u8]),
) -> Throws<()> {
    let (from, to) = (array_range(cx, source, from, length)?, array_range(cx, target, to, length)?);
    let (source, target) = (cx.get(source), cx.get(target));
    // SAFETY: each slice is the only one in use, and the first only as the source of a copy that allows overlap.
    unsafe {
        if (source.raw(), from.start) != (target.raw(), to.start) {
            target.set_elements::<u8>(to.start, &source.elements()[from]);
        }
        transform(&mut target.elements_mut()[to]);
    }
    Ok(())
}

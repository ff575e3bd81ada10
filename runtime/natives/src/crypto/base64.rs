//! Base64 over whole groups, with no padding and no lines.

use std::sync::OnceLock;

use base64::Engine;
use base64::engine::Simd;
use base64::engine::general_purpose::NO_PAD;
use dalvik_core::{Handle, Scope, Throws};

use crate::glue::{native, natives};
use crate::os::array_range;

/// Returns false, with some of the target written, if the source is not Base64, the result does not fit, or both are
/// one array.
#[native("java.util.Base64Groups")]
#[expect(clippy::too_many_arguments)]
fn convert<'s>(
    cx: &mut Scope<'s>,
    encodes: bool,
    is_for_urls: bool,
    source: Handle<'s>,
    from: i32,
    length: i32,
    target: Handle<'s>,
    to: i32,
) -> Throws<bool> {
    static ENGINES: [OnceLock<Box<Simd>>; 2] = [const { OnceLock::new() }; 2];
    let make = if is_for_urls { Simd::url_safe } else { Simd::standard };
    let engine = ENGINES[usize::from(is_for_urls)].get_or_init(|| Box::new(make(NO_PAD)));
    let from = array_range(cx, source, from, length)?;
    let to = to as usize..to as usize + if encodes { from.len() / 3 * 4 } else { from.len() / 4 * 3 };
    let (source, target) = (cx.get(source), cx.get(target));
    if source.raw() == target.raw() {
        return Ok(false);
    }
    // SAFETY: they are two arrays.
    let (source, target) = unsafe { (&source.elements::<u8>()[from], target.elements_mut().get_mut(to)) };
    Ok(target.is_some_and(|target| match encodes {
        true => engine.encode_slice(source, target).is_ok(),
        false => engine.decode_slice(source, target).is_ok(),
    }))
}

natives![convert];

//! ChaCha20, from the first state that the class library keeps.

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use dalvik_core::{Handle, Scope, Throws};

use crate::glue::{native, natives};
use crate::os::array_range;

/// `state` has the key from its word 4 and the nonce from 13. `counter` stays within 32 bits.
#[native("com.sun.crypto.provider.ChaCha20Cipher")]
#[expect(clippy::too_many_arguments)]
fn transform_blocks<'s>(
    cx: &mut Scope<'s>,
    state: Handle<'s>,
    counter: i64,
    source: Handle<'s>,
    from: i32,
    target: Handle<'s>,
    to: i32,
    length: i32,
) -> Throws<()> {
    // SAFETY: they are copied at once.
    let words: [_; 16] =
        std::array::from_fn(|word| unsafe { cx.get(state).elements::<i32>() }[word].to_le_bytes());
    let mut cipher = ChaCha20::new_from_slices(words[4..12].as_flattened(), words[13..].as_flattened())
        .expect("these are the lengths of a key and a nonce");
    cipher.seek(64 * counter as u64);
    let (from, to) = (array_range(cx, source, from, length)?, array_range(cx, target, to, length)?);
    let (source, target) = (cx.get(source), cx.get(target));
    // SAFETY: each slice is the only one in use, and the first only as the source of a copy that allows overlap.
    unsafe {
        target.set_elements::<u8>(to.start, &source.elements()[from]);
        cipher.apply_keystream(&mut target.elements_mut()[to]);
    }
    Ok(())
}

natives![transform_blocks];

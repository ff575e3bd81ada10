//! Poly1305 over whole blocks. It continues from the class library's sum, which no crate would take.

use dalvik_core::{Handle, Scope, Throws};

use crate::glue::{native, natives};
use crate::os::array_range;

/// The bits of the key's first half that the multiplier keeps.
const CLAMP: u128 = 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff;

/// `sum` is 17 bytes, least significant first.
#[native("com.sun.crypto.provider.Poly1305")]
fn add_blocks<'s>(
    cx: &mut Scope<'s>,
    sum: Handle<'s>,
    key: Handle<'s>,
    bytes: Handle<'s>,
    from: i32,
    length: i32,
) -> Throws<()> {
    let range = array_range(cx, bytes, from, length)?;
    // SAFETY: none is written until the result is known.
    let [so_far, key, bytes] = [sum, key, bytes].map(|array| unsafe { cx.get(array).elements::<u8>() });
    let number = |bytes: &[u8]| u128::from_le_bytes(bytes.as_chunks().0[0]);
    let (low, top) =
        absorb((number(so_far), so_far[16].into()), number(key) & CLAMP, bytes[range].as_chunks().0);
    cx.get(sum).set_elements(0, &low.to_le_bytes());
    cx.get(sum).set_elements(16, &[top as u8]);
    Ok(())
}

/// Adds each block and multiplies, modulo 2¹³⁰ − 5. A sum is its low 128 bits and the rest, which stays below 5.
fn absorb((mut low, mut top): (u128, u64), multiplier: u128, blocks: &[[u8; 16]]) -> (u128, u64) {
    let times = |x: u64, y: u64| u128::from(x) * u128::from(y);
    let (r0, r1) = (multiplier as u64, (multiplier >> 64) as u64);
    // `r1` is a multiple of 4, so `r1` × 2¹²⁸ is this.
    let folded = r1 / 4 * 5;
    for &block in blocks {
        let (sum, carry) = low.overflowing_add(u128::from_le_bytes(block));
        let (h0, h1, h2) = (sum as u64, (sum >> 64) as u64, top + u64::from(carry) + 1);
        let first = times(h0, r0) + times(h1, folded);
        let second = times(h0, r1) + times(h1, r0) + times(h2, folded) + (first >> 64);
        let third = h2 * r0 + (second >> 64) as u64;
        let (product, carry) = (second << 64 | u128::from(first as u64)).overflowing_add(times(third / 4, 5));
        (low, top) = (product, third % 4 + u64::from(carry));
    }
    (low, top)
}

natives![add_blocks];

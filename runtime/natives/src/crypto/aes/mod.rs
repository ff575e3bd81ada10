//! AES in its modes, on the key schedule that the class library keeps.

mod modes;

use dalvik_core::{Handle, Scope, Throws};

use super::copy_and_transform;
use crate::glue::{native, natives};
use modes::{MODES, Schedule};

#[native("com.sun.crypto.provider.AesBlocks")]
fn has_instructions() -> bool {
    modes::is_supported()
}

/// `register` is the block that the mode carries from one block to the next.
#[native("com.sun.crypto.provider.AesBlocks")]
#[expect(clippy::too_many_arguments)]
fn transform<'s>(
    cx: &mut Scope<'s>,
    mode: i32,
    keys: Handle<'s>,
    register: Option<Handle<'s>>,
    source: Handle<'s>,
    from: i32,
    target: Handle<'s>,
    to: i32,
    length: i32,
) -> Throws<()> {
    let (mode, mut carried) = (MODES[mode as usize], [0; 16]);
    // SAFETY: both are copied at once.
    let schedule = unsafe {
        register.inspect(|&register| carried.copy_from_slice(cx.get(register).elements()));
        Schedule::new(cx.get(keys).elements(), mode)
    };
    let crypt = |bytes: &mut [u8]| schedule.transform(&mut carried, bytes.as_chunks_mut().0);
    copy_and_transform(cx, (source, from), (target, to), length, crypt)?;
    register.inspect(|&register| cx.get(register).set_elements(0, &carried));
    Ok(())
}

natives![has_instructions, transform];

//! AES in its modes, on the key schedule that the class library keeps.

mod modes;

use std::cell::Cell;
use std::ops::Range;

use dalvik_core::{Handle, Scope, Throws};

use crate::glue::{native, natives};
use crate::os::array_range;
use modes::{Block, MODES, Schedule};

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
    let (from, to) = (array_range(cx, source, from, length)?, array_range(cx, target, to, length)?);
    // SAFETY: an array is taken once, and used in no other way meanwhile.
    let cells = |array| Cell::from_mut(unsafe { cx.get(array).elements_mut() }).as_slice_of_cells();
    let read = cells(source);
    let written = if cx.get(source).raw() == cx.get(target).raw() { read } else { cells(target) };
    schedule.transform(&mut carried, [blocks(read, from), blocks(written, to)]);
    register.inspect(|&register| cx.get(register).set_elements(0, &carried));
    Ok(())
}

fn blocks(bytes: &[Cell<u8>], range: Range<usize>) -> &[Cell<Block>] {
    let blocks = bytes[range].as_chunks::<16>().0;
    // SAFETY: an array of cells is laid out as a cell of an array.
    unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), blocks.len()) }
}

natives![has_instructions, transform];

//! `CRC32` and `Adler32`.

use dalvik_core::{Handle, Scope, Throws};

use crate::glue::{native, natives};
use crate::os::array_range;
use crate::os::raw::memory::Address;

fn crc32(so_far: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
    hasher.update(bytes);
    hasher.finalize()
}

fn adler32(so_far: u32, bytes: &[u8]) -> u32 {
    let mut hasher = simd_adler32::Adler32::from_checksum(so_far);
    hasher.write(bytes);
    hasher.finish()
}

macro_rules! checksum {
    ($module:ident, $class:literal, $update:ident) => {
        mod $module {
            use super::*;

            #[native($class, name = "updateBytes", name = "updateBytes0")]
            fn update_array<'s>(
                cx: &mut Scope<'s>,
                so_far: i32,
                array: Handle<'s>,
                offset: i32,
                length: i32,
            ) -> Throws<i32> {
                let range = array_range(cx, array, offset, length)?;
                // SAFETY: a checksum only reads.
                Ok($update(so_far as u32, &unsafe { cx.get(array).elements() }[range]) as i32)
            }

            #[native($class, name = "updateByteBuffer", name = "updateByteBuffer0")]
            fn update_buffer<'s>(so_far: i32, buffer: Address<'s>, offset: i32, length: i32) -> i32 {
                $update(so_far as u32, &buffer.bytes(offset + length)[offset as usize..]) as i32
            }

            natives![update_array, update_buffer];
        }
    };
}

checksum!(crc, "java.util.zip.CRC32", crc32);
checksum!(adler, "java.util.zip.Adler32", adler32);

natives![mod crc, adler];

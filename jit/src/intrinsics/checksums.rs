//! The checksums of `java.util.zip`, over arrays and direct buffers.

use dalvik_abi::Storage;
use dalvik_abi::object::ARRAY_DATA_OFFSET;

use super::crypto::needs;
use super::expansion::Elements;
use super::{Expanded, Expansion, Intrinsic};
use crate::ir::{Binary, Condition, Constant, Kernel, Type, Value};
use crate::x64::Features;

pub const CRC32: &[Intrinsic] = intrinsics![CRC32:
    "updateBytes0(" | "updateByteBuffer0(" => |x| update(x, Kernel::Crc32, x.arguments()),
];
pub const ADLER32: &[Intrinsic] = intrinsics![Adler32:
    "updateBytes(" | "updateByteBuffer(" => |x| update(x, Kernel::Adler32, x.arguments()),
];
pub const CRC32C: &[Intrinsic] = intrinsics![CRC32C: "updateBytes(" | "updateDirectByteBuffer(" => crc32c];

/// `bytes` is an array, or an address that the library answers for.
fn update(x: &mut Expansion, kernel: Kernel, [so_far, bytes, from, count]: [Value; 4]) -> Option<Expanded> {
    let base = x.constant(Constant::Null);
    let (array, start) = if x.ty(bytes) == Type::Long {
        x.require_against(Condition::GreaterOrEqual, count, 0);
        (base, bytes)
    } else {
        (x.require_range(bytes, Elements::Own, from, count), x.integer(Type::Long, ARRAY_DATA_OFFSET.into()))
    };
    let from = x.convert(from, Type::Long);
    let offset = x.binary(Binary::Add, start, from);
    Some(x.kernel(kernel, Storage::Byte, &[so_far, array, offset, count, base]))
}

fn crc32c(x: &mut Expansion) -> Option<Expanded> {
    needs(x, Features::SSE4_2)?;
    let [so_far, bytes, from, end] = x.arguments();
    let count = x.binary(Binary::Sub, end, from);
    update(x, Kernel::Crc32c, [so_far, bytes, from, count])
}

//! What the library's method handles ask of a compiler.

use super::{Expanded, Expansion, Intrinsic, gives};

pub const METHOD_HANDLE_IMPL: &[Intrinsic] = intrinsics![MethodHandleImpl:
    "isCompileConstant(" => is_constant,
    // Nothing reads the counts.
    "profileBoolean(" => |x| gives(x.arguments::<1>()[0]),
];

/// The library does not count the calls of a constant handle, nor make a class for it alone.
fn is_constant(x: &mut Expansion) -> Option<Expanded> {
    x.as_object(x.arguments::<1>()[0])?;
    gives(x.int(1))
}

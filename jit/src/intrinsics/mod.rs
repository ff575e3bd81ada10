//! Library methods that compile to instructions instead of calls.
//!
//! An intrinsic covers the common case, and states what that is with [`Expansion::require`]. Everything else,
//! and so every exception, is left to the method's own code.

/// A table of [`Intrinsic`]s, which are counted under the name of the class that comes first.
macro_rules! intrinsics {
    ($class:ident: $($($pattern:literal)|+ => $expand:expr),* $(,)?) => {
        &[$($($crate::intrinsics::Intrinsic {
            name: concat!(stringify!($class), ".", $pattern),
            pattern: $pattern,
            expand: $expand,
        }),+),*]
    };
}

mod arrays;
mod big_integer;
mod checksums;
mod classes;
mod clones;
mod concatenation;
mod crypto;
mod expansion;
mod handles;
mod inherited_hash;
mod math;
mod objects;
mod strings;
#[cfg(test)]
mod tests;
mod unsafe_access;

pub use concatenation::PASS as CONCATENATION;
use expansion::Expansion;
pub use inherited_hash::PASS as INHERITED_HASH;

use crate::MethodInfo;
use crate::builder::{Cursor, Invocation};
use crate::ir::{Leaf, LeafEffect, Op, Value};

/// A call has been replaced by code with this result, if it has one.
pub struct Expanded(pub Option<Value>);

const NO_RESULT: Option<Expanded> = Some(Expanded(None));

fn gives(result: Value) -> Option<Expanded> {
    Some(Expanded(Some(result)))
}

struct Intrinsic {
    name: &'static str,
    /// How the method's name and descriptor start: `abs(` is every `abs`, and `abs(I` is one of them.
    pattern: &'static str,
    /// It returns `None` only before it has added any code.
    expand: fn(&mut Expansion) -> Option<Expanded>,
}

impl Intrinsic {
    fn is_for(&self, method: &MethodInfo) -> bool {
        let pattern = self.pattern.as_bytes();
        match pattern.strip_prefix(method.name) {
            Some(rest) => method.descriptor.starts_with(rest),
            None => method.name.starts_with(pattern),
        }
    }
}

fn intrinsics_of(class: &[u8]) -> &'static [Intrinsic] {
    match class {
        b"Ljava/lang/Object;" => objects::OBJECT,
        b"Ljava/lang/System;" => objects::SYSTEM,
        b"Ljava/lang/Thread;" => objects::THREAD,
        b"Ljava/lang/ref/Reference;" | b"Ljava/lang/ref/PhantomReference;" => objects::REFERENCE,
        b"Ljava/util/Objects;" | b"Ljdk/internal/util/Preconditions;" => objects::PRECONDITIONS,
        b"Ljava/lang/invoke/MethodHandle;" => handles::METHOD_HANDLE,
        b"Ljava/lang/invoke/MethodHandleImpl;" => handles::METHOD_HANDLE_IMPL,
        b"Ljava/lang/invoke/MutableCallSite;" => handles::MUTABLE_CALL_SITE,
        b"Ljava/lang/Class;" => classes::CLASS,
        b"Ljava/lang/reflect/Array;" => classes::ARRAY,
        b"Ljdk/internal/reflect/Reflection;" => classes::REFLECTION,
        b"Ljava/util/Arrays;" => arrays::ARRAYS,
        b"Ljdk/internal/util/ArraysSupport;" => arrays::ARRAYS_SUPPORT,
        b"Ljava/lang/Math;" | b"Ljava/lang/StrictMath;" => math::MATH,
        b"Ljava/lang/Integer;" | b"Ljava/lang/Long;" => math::INTEGER,
        b"Ljava/lang/Short;" | b"Ljava/lang/Character;" => math::SHORT,
        b"Ljava/lang/Float;" | b"Ljava/lang/Double;" => math::FLOAT,
        b"Ljava/lang/String;" => strings::STRING,
        b"Ljava/lang/StringLatin1;" => strings::LATIN1,
        b"Ljava/lang/StringUTF16;" => strings::UTF16,
        b"Ljava/lang/StringCoding;" | b"Lsun/nio/cs/ISO_8859_1$Encoder;" => strings::CODING,
        b"Ljava/math/BigInteger;" | b"Ljava/math/MutableBigInteger;" => big_integer::BIG_INTEGER,
        b"Lsun/security/provider/MD5;" => crypto::MD5,
        b"Lsun/security/provider/SHA3;" => crypto::SHA3,
        b"Lsun/security/provider/SHA;" => crypto::SHA1,
        b"Lsun/security/provider/SHA2;" => crypto::SHA256,
        b"Lsun/security/provider/SHA5;" => crypto::SHA512,
        b"Lcom/sun/crypto/provider/AESCrypt;" => crypto::AES,
        b"Lcom/sun/crypto/provider/GHASH;" => crypto::GHASH,
        b"Ljava/util/zip/CRC32;" => checksums::CRC32,
        b"Ljava/util/zip/CRC32C;" => checksums::CRC32C,
        b"Ljava/util/zip/Adler32;" => checksums::ADLER32,
        b"Ljdk/internal/misc/Unsafe;" => unsafe_access::UNSAFE,
        _ => &[],
    }
}

/// Replaces a direct call with code at the cursor, or returns `None` having added none.
///
/// A call that is declined is offered again after each round of inlining, when more may be known of its
/// arguments, unless it has been inlined by then.
pub fn expand(cursor: &mut Cursor, call: &Invocation) -> Option<Expanded> {
    let cx = cursor.cx;
    let method = cx.program.method(call.callee.method);
    let holder = cx.program.class(method.holder);
    let candidates = if holder.is_library { intrinsics_of(holder.descriptor) } else { &[] };
    if let Some(intrinsic) = candidates.iter().find(|intrinsic| intrinsic.is_for(&method)) {
        let mut expansion = Expansion::new(cursor, call, method);
        if let Some(expanded) = (intrinsic.expand)(&mut expansion) {
            cx.fired(intrinsic.name);
            return Some(expansion.finish(expanded));
        }
    }
    let address = cx.program.leaf_native(call.callee.method)?;
    let effect = if call.arguments.is_empty() { LeafEffect::Ordered } else { LeafEffect::Pure };
    let leaf = Op::LeafCall(Leaf { address, effect });
    gives(cursor.emit(leaf, call.result, &call.arguments))
}

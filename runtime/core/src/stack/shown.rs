//! Which frames a stack trace has. Obfuscators take keys from a caller at a fixed depth, so in Android mode the
//! frames of reflection must be as many as ART's.

use crate::{Method, Scope};

/// The classes of the JDK that do the work of what is a native method in ART.
const HELPERS: [&[u8]; 4] = [
    b"Ljdk/internal/reflect/",
    b"Ljava/lang/reflect/ReflectAccess;",
    b"Ljava/lang/StringLatin1;",
    b"Ljava/lang/StringUTF16;",
];

const NATIVE_IN_ART: [(&[u8], &[u8]); 4] = [
    (b"Ljava/lang/reflect/Method;", b"invoke"),
    (b"Ljava/lang/reflect/Constructor;", b"newInstance0"),
    (b"Ljava/lang/Class;", b"newInstance"),
    (b"Ljava/lang/String;", b"charAt"),
];

impl Scope<'_> {
    #[inline]
    pub fn shows_frame_of(&self, method: &Method) -> bool {
        !(method.is_hidden() || self.is_android() && is_absent_from_art(method))
    }

    pub fn shows_as_native(&self, method: &Method) -> bool {
        method.is_native()
            || self.is_android() && NATIVE_IN_ART.contains(&(method.class().descriptor(), method.name()))
    }
}

fn is_absent_from_art(method: &Method) -> bool {
    let class = method.class();
    class.loader().is_trusted()
        && (HELPERS.iter().any(|prefix| class.descriptor().starts_with(prefix))
            || method.name() == b"newInstanceWithCaller")
}

//! What a scan takes for granted about the class library.

use dalvik_dex::descriptor;
use dalvik_dex::model::MethodRef;
use dalvik_run::Class;

const BUILDERS: [&[u8]; 3] =
    [b"Ljava/lang/StringBuilder;", b"Ljava/lang/StringBuffer;", b"Ljava/lang/AbstractStringBuilder;"];

/// Whether the instances of a library class never change.
pub fn is_immutable(class: &[u8]) -> bool {
    matches!(
        class,
        b"Ljava/lang/String;"
            | b"Ljava/lang/Boolean;"
            | b"Ljava/lang/Byte;"
            | b"Ljava/lang/Character;"
            | b"Ljava/lang/Short;"
            | b"Ljava/lang/Integer;"
            | b"Ljava/lang/Long;"
            | b"Ljava/lang/Float;"
            | b"Ljava/lang/Double;"
            | b"Ljava/math/BigInteger;"
    )
}

/// Whether an instance of a class is immutable, or is one of a fixed set whose members stand for their names.
pub fn is_constant(class: &Class) -> bool {
    std::iter::successors(Some(class.clone()), Class::superclass).any(|class| {
        let class = class.runtime_class().descriptor;
        is_immutable(class)
            || matches!(class, b"Ljava/lang/Class;" | b"Ljava/lang/Enum;" | b"Ljava/nio/charset/Charset;")
    })
}

pub fn is_builder(class: &[u8]) -> bool {
    BUILDERS.contains(&class)
}

fn is_collection(class: &[u8]) -> bool {
    const KINDS: [&[u8]; 6] = [b"Collection;", b"Deque;", b"List;", b"Map;", b"Queue;", b"Set;"];
    class.starts_with(b"Ljava/util/") && KINDS.iter().any(|kind| class.ends_with(kind))
}

/// Whether a library method of this name asks the objects that it is given for their text or their hash codes.
pub fn describes_arguments(name: &[u8]) -> bool {
    matches!(
        name,
        b"append" | b"insert" | b"valueOf" | b"toString" | b"format" | b"formatted" | b"hash" | b"hashCode"
    )
}

/// Whether what a library method does depends on its arguments alone, and touches nothing else.
pub fn is_repeatable(class: &[u8], name: &[u8]) -> bool {
    match (class, name) {
        (_, b"random" | b"getInteger" | b"getLong" | b"getBoolean") => false,
        _ if is_immutable(class) || is_builder(class) => true,
        (b"Ljava/lang/Math;" | b"Ljava/lang/StrictMath;" | b"Ljava/lang/CharSequence;", _) => true,
        (b"Ljava/util/Arrays;" | b"Ljava/util/Objects;" | b"Ljava/util/HexFormat;", _) => true,
        (b"Ljava/util/Base64;" | b"Ljava/util/Base64$Decoder;" | b"Ljava/util/Base64$Encoder;", _) => true,
        (b"Landroid/util/Base64;" | b"Landroid/text/TextUtils;", _) => true,
        (b"Ljava/lang/System;", b"arraycopy") | (b"Ljava/nio/charset/Charset;", b"forName") => true,
        (b"Ljava/lang/Object;", b"<init>" | b"getClass" | b"clone") => true,
        (b"Ljava/lang/Class;", b"getName" | b"getSimpleName" | b"getCanonicalName") => true,
        (b"Ljava/lang/Enum;", b"name" | b"ordinal") => true,
        (_, b"<init>") => class.ends_with(b"Exception;") || class.ends_with(b"Error;"),
        _ => false,
    }
}

/// Whether a call gives back the argument at this position, where the receiver counts as the first.
pub fn returns_argument(method: &MethodRef, position: usize) -> bool {
    let is_fluent = is_builder(&method.class) && is_builder(method.proto.return_type());
    position == 0 && (is_fluent || method.class == "Ljava/util/Objects;" && method.name == "requireNonNull")
}

/// Whether a library method may change, or keep and later change, the array or builder at this position.
///
/// A method that fills an array that it is given returns nothing or a count, unless it is a buffer's or a
/// collection's.
pub fn may_change(method: &MethodRef, position: usize) -> bool {
    let result = descriptor::return_type(&method.proto.0);
    match (&*method.class, &*method.name) {
        (b"Ljava/util/Formatter;", _) => true,
        (_, b"<init>") => position == 0,
        (class, _) if is_collection(class) => true,
        (b"Ljava/lang/System;", b"arraycopy") => position == 2,
        (b"Ljava/util/Arrays;", b"asList") => true,
        (class, _) if is_builder(class) => result == b"V" || position == 0 && is_builder(result),
        (class, _) if class.starts_with(b"Ljava/nio/") && class.ends_with(b"Buffer;") => true,
        (b"Ljava/security/MessageDigest;" | b"Ljavax/crypto/Mac;", b"update") => false,
        _ => matches!(result, b"V" | b"I"),
    }
}

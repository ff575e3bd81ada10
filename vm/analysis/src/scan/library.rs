//! What a scan takes for granted about the class library.

use dalvik_abi::Primitive;
use dalvik_api::Class;
use dalvik_dex::model::MethodRef;
use dalvik_engine::inside::InsideClass;

use super::contracts;

pub const OBJECT: &[u8] = b"Ljava/lang/Object;";
pub const STRING: &[u8] = b"Ljava/lang/String;";

const BUILDERS: [&[u8]; 3] =
    [b"Ljava/lang/StringBuilder;", b"Ljava/lang/StringBuffer;", b"Ljava/lang/AbstractStringBuilder;"];

/// Whether a class's instances are plain values, which its methods only compute with.
pub fn is_value(class: &[u8]) -> bool {
    matches!(class, b"Ljava/lang/String;" | b"Ljava/math/BigInteger;") || Primitive::boxed_by(class).is_some()
}

/// Whether what a variable of this type holds could change in a way that a result would show.
pub fn can_change(declared: &[u8]) -> bool {
    let is_immutable = matches!(
        declared,
        b"Ljava/lang/Class;"
            | b"Ljava/lang/invoke/MethodHandle;"
            | b"Ljava/lang/reflect/Method;"
            | b"Ljava/math/BigDecimal;"
            | b"Ljava/nio/charset/Charset;"
            | b"Ljava/security/Key;"
            | b"Ljava/security/PrivateKey;"
            | b"Ljava/security/PublicKey;"
            | b"Ljava/util/Base64$Decoder;"
            | b"Ljava/util/Base64$Encoder;"
            | b"Ljava/util/HexFormat;"
            | b"Ljava/util/Locale;"
            | b"Ljava/util/UUID;"
            | b"Ljava/util/logging/Logger;"
            | b"Ljava/util/regex/Pattern;"
            | b"Ljavax/crypto/SecretKey;"
            | b"Ljavax/crypto/spec/GCMParameterSpec;"
            | b"Ljavax/crypto/spec/IvParameterSpec;"
            | b"Ljavax/crypto/spec/SecretKeySpec;"
    );
    declared.len() > 1 && !is_value(declared) && !is_immutable
}

/// Whether such an object may lead to another that can change.
pub fn has_parts(declared: &[u8]) -> bool {
    can_change(declared.strip_prefix(b"[").unwrap_or(declared))
}

/// Whether a subclass inherits nothing from it that could change.
pub fn adds_no_state(class: &[u8]) -> bool {
    matches!(class, OBJECT | b"Ljava/lang/Enum;" | b"Ljava/lang/Record;")
}

/// Whether an instance of a class is a value, or is one of a fixed set whose members stand for their names.
pub fn is_constant(class: &Class) -> bool {
    std::iter::successors(Some(class.clone()), Class::superclass).any(|class| {
        let class = class.runtime_class().descriptor();
        is_value(class)
            || matches!(class, b"Ljava/lang/Class;" | b"Ljava/lang/Enum;" | b"Ljava/nio/charset/Charset;")
    })
}

/// Whether all that its instances hold is in their fields, and means nothing to the VM or the system.
pub fn keeps_state_in_fields(class: &[u8]) -> bool {
    let is_collection = class.starts_with(b"Ljava/util/") && contracts::is_self_contained(class);
    is_collection
        || adds_no_state(class)
        || is_builder(class)
        || [&b"Landroid/util/"[..], b"Ljava/io/ByteArray", b"Ljava/lang/Number;"]
            .iter()
            .any(|it| class.starts_with(it))
        || matches!(class, b"Ljava/io/InputStream;" | b"Ljava/io/OutputStream;")
}

/// Whether its instances never change, or are engines that each use sets up or leaves as it found them.
pub fn remembers_no_call(class: &[u8]) -> bool {
    !can_change(class)
        || matches!(
            class,
            b"Ljava/security/KeyFactory;"
                | b"Ljava/security/MessageDigest;"
                | b"Ljavax/crypto/Cipher;"
                | b"Ljavax/crypto/Mac;"
                | b"Ljavax/crypto/SecretKeyFactory;"
        )
}

/// Whether a field of a collection only counts how it has been used.
pub fn is_tally(name: &[u8]) -> bool {
    name.ends_with(b"Count")
}

/// Whether a method of a collection touches only the entry that its first argument names.
pub fn is_keyed_access(method: &MethodRef) -> bool {
    (method.class.starts_with(b"Ljava/util/") || method.class.starts_with(b"Landroid/util/"))
        && matches!(
            &*method.name,
            b"get" | b"getOrDefault" | b"containsKey" | b"put" | b"putIfAbsent" | b"computeIfAbsent"
        )
}

pub fn is_builder(class: &[u8]) -> bool {
    BUILDERS.contains(&class)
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
        _ if is_value(class) || is_builder(class) => true,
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

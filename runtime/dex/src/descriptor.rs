//! Type descriptors (`[Ljava/lang/String;`) and method descriptors (`(IJ)V`), as MUTF-8 bytes.

use dalvik_abi::Primitive;

use crate::code::Kind;
use crate::mutf8;

/// The kind of register that holds a value of this type; `None` for `V`. A letter of a shorty will do.
pub fn kind(descriptor: &[u8]) -> Option<Kind> {
    match descriptor.first()? {
        b'V' => None,
        b'J' | b'D' => Some(Kind::Wide),
        b'L' | b'[' => Some(Kind::Reference),
        _ => Some(Kind::Narrow),
    }
}

/// The letter that stands for this type in a shorty.
pub fn shorty_letter(descriptor: &[u8]) -> u8 {
    match descriptor.first() {
        Some(b'[') | None => b'L',
        Some(&letter) => letter,
    }
}

/// Splits the first type descriptor from the rest.
fn split_type(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let element = bytes.iter().position(|&byte| byte != b'[')?;
    let last = match bytes[element] {
        b')' => return None,
        b'L' => memchr::memchr(b';', bytes)?,
        _ => element,
    };
    Some(bytes.split_at(last + 1))
}

/// The parameter types of a method descriptor.
pub fn parameters(method: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let mut rest = method.get(1..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (first, others) = split_type(rest)?;
        rest = others;
        Some(first)
    })
}

/// The return type of a method descriptor.
pub fn return_type(method: &[u8]) -> &[u8] {
    method.get(parameters(method).map(<[u8]>::len).sum::<usize>() + 2..).unwrap_or_default()
}

/// The descriptor of a class that is named `a.b.C` or `a/b/C`, or of an array as `Class.getName` names it.
pub fn of_name(name: &[u8]) -> Vec<u8> {
    let slashed = name.iter().map(|&byte| if byte == b'.' { b'/' } else { byte });
    if name.starts_with(b"[") {
        slashed.collect()
    } else {
        [b'L'].into_iter().chain(slashed).chain([b';']).collect()
    }
}

/// `a/b/C`, as class files name a class. An array's name is its descriptor.
pub fn internal_name(descriptor: &[u8]) -> &[u8] {
    if let [b'L', name @ .., b';'] = descriptor { name } else { descriptor }
}

/// `java/lang` for `String` and for arrays of it; empty for the unnamed package, and for a primitive type.
pub fn package(descriptor: &[u8]) -> &[u8] {
    let name = internal_name(&descriptor[descriptor.iter().take_while(|&&byte| byte == b'[').count()..]);
    &name[..name.iter().rposition(|&byte| byte == b'/').unwrap_or(0)]
}

/// The type as Java source spells it: `java.lang.String[]`.
pub fn java_name(descriptor: &[u8]) -> String {
    let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
    let element = match &descriptor[dimensions..] {
        b"V" => "void".into(),
        letter if let Some(primitive) = Primitive::of(letter) => primitive.name.into(),
        [b'L', name @ .., b';'] | name => mutf8::decode_lossy(name).replace('/', "."),
    };
    element + &"[]".repeat(dimensions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_descriptor_splits_even_if_a_name_holds_a_bracket() {
        let method = b"(I[[JLa)b;)[La/B;";
        assert!(parameters(method).eq([&b"I"[..], b"[[J", b"La)b;"]));
        assert_eq!(java_name(return_type(method)), "a.B[]");
    }

    #[test]
    fn names_and_packages() {
        assert_eq!([of_name(b"a.b.C"), of_name(b"[La.C;")], [&b"La/b/C;"[..], b"[La/C;"]);
        assert_eq!([internal_name(b"La/C;"), internal_name(b"[I")], [&b"a/C"[..], b"[I"]);
        assert_eq!([package(b"[[La/b/C;"), package(b"LC;"), package(b"I")], [&b"a/b"[..], b"", b""]);
    }
}

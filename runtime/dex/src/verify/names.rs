//! Whether names and descriptors are well formed.
//!
//! These are the JVM's rules, which allow a few more characters than Android's, since translated class
//! files must pass too.

use crate::descriptor;

/// Of a member, or one part of a class's name.
pub fn is_simple_name(name: &[u8]) -> bool {
    !name.is_empty() && !name.iter().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
}

/// Simple names joined by slashes. Names are long, so this has no branch that would keep it from being vectorized.
fn is_class_name(name: &[u8]) -> bool {
    let ([first, rest @ ..], [.., last]) = (name, name) else { return false };
    let is_wrong = |(&before, &byte): (&u8, &u8)| {
        (byte == b'.') | (byte == b';') | (byte == b'[') | (byte == b'/') & (before == b'/')
    };
    is_simple_name(&[*first, *last])
        && !name.iter().zip(rest).map(is_wrong).fold(false, |any, each| any | each)
}

pub fn is_field_type(descriptor: &[u8]) -> bool {
    let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
    dimensions <= 255
        && match &descriptor[dimensions..] {
            [b'Z' | b'B' | b'S' | b'C' | b'I' | b'J' | b'F' | b'D'] => true,
            [b'L', name @ .., b';'] => is_class_name(name),
            _ => false,
        }
}

pub fn is_return_type(descriptor: &[u8]) -> bool {
    descriptor == b"V" || is_field_type(descriptor)
}

pub fn is_method_descriptor(method: &[u8]) -> bool {
    let end = descriptor::parameters(method)
        .try_fold(1, |end, parameter| is_field_type(parameter).then_some(end + parameter.len()));
    let rest = end.and_then(|end| method.get(end..)?.strip_prefix(b")"));
    method.starts_with(b"(") && rest.is_some_and(is_return_type)
}

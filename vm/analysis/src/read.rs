//! Makes a Java value from text, as the type of its parameter directs. What cannot be read is a `Mismatch`.

use dalvik_abi::Primitive;
use dalvik_api::{Error, Object, Result, Value, Vm};
use dalvik_engine::inside::InsideVm;
use dalvik_engine::names::descriptor_for;

use crate::Argument;

/// The argument that stands for our `Context`.
pub const CONTEXT: &str = "context";

const APPLICATION: &str = "android.app.Application";

/// [`read_value`] for each of `types`. An error says which argument it is about.
pub fn read_arguments(vm: &Vm, types: &[String], texts: &[String]) -> Result<Vec<Value>> {
    if types.len() != texts.len() {
        return Err(Error::Mismatch(format!("{} arguments are needed, not {}", types.len(), texts.len())));
    }
    let read = |(position, (wanted, text)): (usize, (&String, &String))| {
        read_value(vm, wanted, text).map_err(|error| of_argument(position, error))
    };
    types.iter().zip(texts).enumerate().map(read).collect()
}

/// Says which argument could not be read.
pub fn of_argument(position: usize, error: Error) -> Error {
    match error {
        Error::Mismatch(fault) => Error::Mismatch(format!("argument {}: {fault}", position + 1)),
        other => other,
    }
}

/// Whether a parameter of this type is given our `Context`.
pub fn is_context(vm: &Vm, type_name: &str) -> bool {
    matches!(type_name, "android.content.Context" | "android.content.ContextWrapper" | APPLICATION)
        && vm.with_scope(|cx, _| Ok(cx.runtime().options.android)).unwrap_or(false)
}

/// It starts the app only once it is asked for the application.
pub fn context(vm: &Vm) -> Result<Object> {
    let base = vm.class("android.app.ActivityThread")?.method("appContext")?.call(&[])?;
    vm.class("android.content.ContextWrapper")?.new_object(&[base])
}

/// Makes a value of a type, which is spelt as in Java, from the text that `--call` takes: `0xff`, `hex:00ff`,
/// `[1,2]`, `{"a":1}`, `null`, `context` or an enum's constant. What cannot be read is an [`Error::Mismatch`].
pub fn read_value(vm: &Vm, wanted: &str, text: &str) -> Result<Value> {
    match wanted {
        "java.lang.String" | "java.lang.CharSequence" => Ok(text.into()),
        _ if is_context(vm, wanted) => match text {
            CONTEXT | "null" if wanted == APPLICATION => context(vm)?.call("getApplicationContext", &[]),
            CONTEXT | "null" => context(vm).map(Value::from),
            _ => Err(unreadable(text, wanted, "; write context, or leave it out")),
        },
        _ if text == "null" && !is_primitive(wanted) => Ok(Value::Null),
        _ if let Some(Primitive { name, .. }) = Primitive::named(wanted).or_else(|| boxed_by(wanted)) => {
            primitive(name, text).ok_or_else(|| unreadable(text, wanted, ""))
        }
        "byte[]" if let Some(digits) = text.strip_prefix("hex:") => {
            let bytes = hex_bytes(digits)
                .ok_or_else(|| unreadable(text, wanted, "; write two hex digits for each byte"))?;
            vm.array(&bytes).map(Value::from)
        }
        _ if let Some(component) = wanted.strip_suffix("[]") => {
            let advice =
                if component == "byte" { "; write it as in hex:00ff" } else { "; write a JSON array" };
            let elements =
                Argument::from_json(text, &mut |_| None).ok().filter(|it| matches!(it, Argument::List(_)));
            elements.ok_or_else(|| unreadable(text, wanted, advice))?.read(vm, wanted)
        }
        _ if text.starts_with(['[', '{'])
            && let Ok(elements) = Argument::from_json(text, &mut |_| None) =>
        {
            elements.read(vm, wanted)
        }
        _ => {
            let names = enum_constants(vm, wanted);
            // An obfuscator renames the constant's field, but the constant keeps its name.
            if let Some(ordinal) = names.iter().position(|name| name == text) {
                let all = vm.class(wanted)?.object()?.call("getEnumConstants", &[])?.into_object();
                return all.map_or(Ok(Value::Null), |all| all.get(ordinal));
            }
            let choices: String = names.iter().map(|name| format!("{name}, or ")).collect();
            Err(unreadable(text, wanted, &format!("; it can only be {choices}null")))
        }
    }
}

/// The names of a class's constants, in order. Empty unless it is an enum.
pub fn enum_constants(vm: &Vm, class_name: &str) -> Vec<String> {
    let constants = || -> Result<Vec<String>> {
        let Some(all) = vm.class(class_name)?.object()?.call("getEnumConstants", &[])?.into_object() else {
            return Ok(Vec::new());
        };
        let name = vm.class("java.lang.Enum")?.method("name")?.typed::<(Option<Object>,), String>()?;
        (0..all.length()?).map(|index| name.call((all.get(index)?.into_object(),))).collect()
    };
    constants().unwrap_or_default()
}

pub fn is_primitive(type_name: &str) -> bool {
    Primitive::named(type_name).is_some()
}

pub fn boxed_by(type_name: &str) -> Option<&'static Primitive> {
    Primitive::boxed_by(&descriptor_for(type_name))
}

pub fn unreadable(text: &str, wanted: &str, advice: &str) -> Error {
    Error::Mismatch(format!("'{text}' cannot be read as {wanted}{advice}"))
}

pub fn primitive(type_name: &str, text: &str) -> Option<Value> {
    let whole = || integer(text, i64::BITS);
    Some(match type_name {
        "boolean" => Value::Boolean(text.parse().ok()?),
        "byte" => Value::Byte(integer(text, i8::BITS)? as i8),
        "short" => Value::Short(integer(text, i16::BITS)? as i16),
        "int" => Value::Int(integer(text, i32::BITS)? as i32),
        "long" => Value::Long(whole()?),
        "float" => Value::Float(text.parse().ok().or_else(|| Some(whole()? as f32))?),
        "double" => Value::Double(text.parse().ok().or_else(|| Some(whole()? as f64))?),
        _ => match text.encode_utf16().collect::<Vec<_>>()[..] {
            [unit] => Value::Char(unit),
            _ => Value::Char(text.starts_with("0x").then(|| integer(text, u16::BITS))?? as u16),
        },
    })
}

/// A number whose low `bits` bits are the value. As in Java source, hex may set the sign bit: `0xffffffff` is -1.
fn integer(text: &str, bits: u32) -> Option<i64> {
    let (sign, magnitude) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let hex = magnitude.strip_prefix("0x").or_else(|| magnitude.strip_prefix("0X"));
    let value = sign
        * i128::from(
            u64::from_str_radix(hex.unwrap_or(magnitude), if hex.is_some() { 16 } else { 10 }).ok()?,
        );
    let end = 1_i128 << (bits - u32::from(hex.is_none()));
    (-(1_i128 << (bits - 1))..end).contains(&value).then_some(value as i64)
}

fn hex_bytes(digits: &str) -> Option<Vec<i8>> {
    let digit = |letter: u8| char::from(letter).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair[0])? << 4 | digit(*pair.get(1)?)?) as i8);
    digits.as_bytes().chunks(2).map(byte).collect()
}

#[cfg(test)]
mod tests {
    use super::{Value, hex_bytes, primitive};

    #[test]
    fn hex_may_set_the_sign_bit_but_decimal_may_not() {
        assert_eq!(primitive("byte", "0xff"), Some(Value::Byte(-1)));
        assert_eq!(primitive("byte", "-0x80"), Some(Value::Byte(-128)));
        assert_eq!(primitive("long", "0x8000000000000000"), Some(Value::Long(i64::MIN)));
        for refused in ["128", "-129", "0x100", "-0x81", "", "-", "0x", "1.0"] {
            assert_eq!(primitive("byte", refused), None, "{refused}");
        }
    }

    #[test]
    fn a_char_is_one_unit_or_its_code() {
        assert_eq!(primitive("char", "7"), Some(Value::Char(55)));
        assert_eq!(primitive("char", "0xd800"), Some(Value::Char(0xd800)));
        assert_eq!(
            [primitive("char", "77"), primitive("char", "😀"), primitive("char", "")],
            [None, None, None]
        );
    }

    #[test]
    fn hex_bytes_come_in_whole_pairs() {
        assert_eq!(hex_bytes("00fF"), Some(vec![0, -1]));
        assert_eq!([hex_bytes("0"), hex_bytes("+1"), hex_bytes("é")], [None, None, None]);
    }
}

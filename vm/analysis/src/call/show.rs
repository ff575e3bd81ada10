//! Writes a Java value as text.

use std::fmt::Write;

use dalvik_run::{Error, Object, Result, Value, Vm};

use super::read::BOXES;
use crate::cli::json::{Escape, quote};

/// No array type has more dimensions, but an `Object[]` can hold itself.
const MAX_DEPTH: usize = 255;

/// `hex:…` for a `byte[]`, JSON for another array, and otherwise what `String.valueOf` gives.
pub fn plain(vm: &Vm, value: &Value) -> Result<String> {
    let java_text = |spelling| {
        let text = vm.class("java.lang.String")?.method(spelling)?.call(std::slice::from_ref(value))?;
        plain(vm, &text)
    };
    Ok(match value {
        Value::Boolean(value) => value.to_string(),
        Value::Byte(value) => value.to_string(),
        Value::Char(unit) => String::from_utf16_lossy(&[*unit]),
        Value::Short(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Long(value) => value.to_string(),
        Value::Float(_) => java_text("valueOf(float)")?,
        Value::Double(_) => java_text("valueOf(double)")?,
        Value::Text(text) => text.clone(),
        Value::Object(object) => {
            match object.class().component().map(|component| component.name()).as_deref() {
                None => object.to_text()?,
                Some("byte") => hex(object)?,
                Some(_) => json(vm, value, Escape::Least)?,
            }
        }
        _ => "null".to_owned(),
    })
}

fn hex(bytes: &Object) -> Result<String> {
    Ok(bytes.to_vec::<i8>()?.iter().fold("hex:".to_owned(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    }))
}

pub fn json(vm: &Vm, value: &Value, escape: Escape) -> Result<String> {
    nested_json(vm, value, escape, 0)
}

fn nested_json(vm: &Vm, value: &Value, escape: Escape, depth: usize) -> Result<String> {
    if depth > MAX_DEPTH {
        return Err(Error::Mismatch(
            "the result is an array that holds itself, or is nested too deeply".to_owned(),
        ));
    }
    let literal = || {
        let text = plain(vm, value)?;
        Ok(if text == "NaN" || text.ends_with("Infinity") { format!("\"{text}\"") } else { text })
    };
    let object = match value {
        Value::Object(object) => object,
        Value::Char(unit) => return Ok(quote([*unit], escape)),
        _ => return literal(),
    };
    match &*object.class().name() {
        "byte[]" => Ok(format!("\"{}\"", hex(object)?)),
        name if name.ends_with("[]") => {
            let elements =
                (0..object.length()?).map(|index| nested_json(vm, &object.get(index)?, escape, depth + 1));
            Ok(format!("[{}]", elements.collect::<Result<Vec<_>>>()?.join(",")))
        }
        name if BOXES.iter().any(|&(primitive, boxed)| boxed == name && primitive != "char") => literal(),
        _ => Ok(quote(object.to_utf16()?, escape)),
    }
}

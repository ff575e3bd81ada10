//! The conversions that reflection makes: unboxing and widening.

use dalvik_abi::{Primitive, Storage};
use dalvik_core::{Class, Handle, Scope, Value};

/// `object` as a value of type `wanted`, if a call could pass it as one.
pub(super) fn convert<'s>(cx: &Scope<'s>, object: Option<Handle<'s>>, wanted: &Class) -> Option<Value<'s>> {
    match wanted.storage()? {
        Storage::Reference => {
            object.is_none_or(|object| cx.class_of(object).is_subtype_of(wanted)).then_some(object.into())
        }
        primitive => unbox(cx, object?).and_then(|(storage, value)| widen(value, storage, primitive)),
    }
}

fn unbox<'s>(cx: &Scope<'s>, object: Handle<'_>) -> Option<(Storage, Value<'s>)> {
    let class = cx.class_of(object);
    Primitive::boxed_by(class.descriptor()).filter(|_| class.loader().is_boot())?;
    let field = class.instance_fields().first()?;
    Some((field.storage, cx.field_value(object, field)))
}

/// The identity or widening conversion between two primitive types, if there is one.
pub fn widen(value: Value<'_>, from: Storage, to: Storage) -> Option<Value<'_>> {
    use Storage::{Boolean, Byte, Double, Float, Int, Long, Short};
    Some(match (value, from, to) {
        _ if from == to => value,
        (_, Boolean, _) => return None,
        (Value::Int(_), _, Int) | (_, Byte, Short) => value,
        (Value::Int(number), _, Long) => Value::Long(number.into()),
        (Value::Int(number), _, Float) => Value::Float(number as f32),
        (Value::Int(number), _, Double) => Value::Double(number.into()),
        (Value::Long(number), _, Float) => Value::Float(number as f32),
        (Value::Long(number), _, Double) => Value::Double(number as f64),
        (Value::Float(number), _, Double) => Value::Double(number.into()),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_conversions_of_the_language_widen() {
        let widens = |from, to| widen(Value::Int(1), from, to).is_some();
        assert!(widens(Storage::Byte, Storage::Short) && widens(Storage::Char, Storage::Float));
        assert!(!widens(Storage::Byte, Storage::Char) && !widens(Storage::Char, Storage::Short));
        assert!(!widens(Storage::Boolean, Storage::Int) && !widens(Storage::Int, Storage::Short));
        assert!(widen(Value::Float(1.0), Storage::Float, Storage::Long).is_none());
    }
}

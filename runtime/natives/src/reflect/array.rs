//! `java.lang.reflect.Array`.

use dalvik_abi::Storage;
use dalvik_core::{Class, Handle, Scope, Thrown, Throws, Value};
use dalvik_known::{self as known, Known};

use super::boxing::{convert, widen};
use crate::glue::{native, natives};

const MAX_DIMENSIONS: usize = 255;

fn illegal(cx: &mut Scope<'_>, message: &str) -> Thrown {
    cx.throw_new(Known::IllegalArgumentException, message)
}

#[native("java.lang.reflect.Array")]
fn get_length(cx: &mut Scope<'_>, array: Handle<'_>) -> Throws<i32> {
    let object = cx.get(array);
    if object.is_array() { Ok(object.length() as i32) } else { Err(illegal(cx, "Argument is not an array")) }
}

/// The type of the elements, and the checked index.
fn locate(cx: &mut Scope<'_>, array: Handle<'_>, index: i32) -> Throws<(Storage, usize)> {
    let length = get_length(cx, array)?;
    if !(0..length).contains(&index) {
        let message = cx.is_android().then(|| format!("length={length}; index={index}"));
        return Err(cx.throw_simple(Known::ArrayIndexOutOfBoundsException, message.as_deref()));
    }
    Ok((cx.get(array).layout().element, index as usize))
}

fn load<'s>(cx: &mut Scope<'s>, array: Handle<'_>, index: i32) -> Throws<(Storage, Value<'s>)> {
    let (storage, index) = locate(cx, array, index)?;
    let array = cx.get(array);
    let value = match storage {
        Storage::Boolean => array.element::<bool>(index).into(),
        Storage::Byte => array.element::<i8>(index).into(),
        Storage::Char => array.element::<u16>(index).into(),
        Storage::Short => array.element::<i16>(index).into(),
        Storage::Int => array.element::<i32>(index).into(),
        Storage::Long => array.element::<i64>(index).into(),
        Storage::Float => array.element::<f32>(index).into(),
        Storage::Double => array.element::<f64>(index).into(),
        Storage::Reference => cx.root_nullable(array.element(index)).into(),
    };
    Ok((storage, value))
}

/// Stores a value of the elements' type; `None` is one that could not be converted to it.
fn store(cx: &mut Scope<'_>, array: Handle<'_>, index: usize, value: Option<Value<'_>>) -> Throws<()> {
    let array = cx.get(array);
    match (value, array.layout().element) {
        (Some(Value::Int(value)), Storage::Boolean) => array.set_element(index, value != 0),
        (Some(Value::Int(value)), Storage::Byte) => array.set_element(index, value as i8),
        (Some(Value::Int(value)), Storage::Char) => array.set_element(index, value as u16),
        (Some(Value::Int(value)), Storage::Short) => array.set_element(index, value as i16),
        (Some(Value::Int(value)), _) => array.set_element(index, value),
        (Some(Value::Long(value)), _) => array.set_element(index, value),
        (Some(Value::Float(value)), _) => array.set_element(index, value),
        (Some(Value::Double(value)), _) => array.set_element(index, value),
        (Some(Value::Object(value)), _) => array.set_element(index, cx.get_nullable(value)),
        (_, Storage::Reference) => return Err(illegal(cx, "array element type mismatch")),
        _ => return Err(illegal(cx, "argument type mismatch")),
    }
    Ok(())
}

#[native("java.lang.reflect.Array")]
fn get<'s>(cx: &mut Scope<'s>, array: Handle<'s>, index: i32) -> Throws<Option<Handle<'s>>> {
    let (storage, value) = load(cx, array, index)?;
    cx.boxed(storage, value)
}

#[native("java.lang.reflect.Array")]
fn set<'s>(cx: &mut Scope<'s>, array: Handle<'s>, index: i32, value: Option<Handle<'s>>) -> Throws<()> {
    let (_, index) = locate(cx, array, index)?;
    let converted = cx.class_of(array).component().and_then(|component| convert(cx, value, component));
    store(cx, array, index, converted)
}

macro_rules! primitive_accessors {
    ($($type:ty: $storage:ident, $get:ident, $set:ident, $variant:ident($value:ident) => $narrow:expr;)*) => {$(
        #[native("java.lang.reflect.Array")]
        fn $get(cx: &mut Scope<'_>, array: Handle<'_>, index: i32) -> Throws<$type> {
            let (storage, value) = load(cx, array, index)?;
            match widen(value, storage, Storage::$storage) {
                Some(Value::$variant($value)) => Ok($narrow),
                _ => Err(illegal(cx, "argument type mismatch")),
            }
        }

        #[native("java.lang.reflect.Array")]
        fn $set(cx: &mut Scope<'_>, array: Handle<'_>, index: i32, value: $type) -> Throws<()> {
            let (storage, index) = locate(cx, array, index)?;
            store(cx, array, index, widen(value.into(), Storage::$storage, storage))
        }
    )*};
}

primitive_accessors! {
    bool: Boolean, get_boolean, set_boolean, Int(value) => value != 0;
    i8: Byte, get_byte, set_byte, Int(value) => value as i8;
    u16: Char, get_char, set_char, Int(value) => value as u16;
    i16: Short, get_short, set_short, Int(value) => value as i16;
    i32: Int, get_int, set_int, Int(value) => value;
    i64: Long, get_long, set_long, Long(value) => value;
    f32: Float, get_float, set_float, Float(value) => value;
    f64: Double, get_double, set_double, Double(value) => value;
}

#[native("java.lang.reflect.Array")]
fn new_array<'s>(cx: &mut Scope<'s>, component: &Class, length: i32) -> Throws<Handle<'s>> {
    let array = create(cx, component, &[length])?;
    if !component.is_primitive() {
        let (mirror, class) = (cx.mirror(component)?, cx.mirror(cx.class_of(array))?);
        cx.get(mirror).set(known::class::ARRAY_CLASS, Some(cx.get(class)));
    }
    Ok(array)
}

#[native("java.lang.reflect.Array")]
fn multi_new_array<'s>(cx: &mut Scope<'s>, element: &Class, lengths: Handle<'s>) -> Throws<Handle<'s>> {
    let lengths = cx.get(lengths).to_vec();
    create(cx, element, &lengths)
}

fn create<'s>(cx: &mut Scope<'s>, element: &Class, lengths: &[i32]) -> Throws<Handle<'s>> {
    // An inner length is checked even if an outer one is 0.
    if let Some(negative) = lengths.iter().find(|&&length| length < 0) {
        return Err(cx.throw_simple(Known::NegativeArraySizeException, Some(&negative.to_string())));
    }
    let dimensions =
        lengths.len() + element.descriptor().iter().take_while(|&&letter| letter == b'[').count();
    if lengths.is_empty() || dimensions > MAX_DIMENSIONS {
        return Err(illegal(cx, "Wrong number of dimensions"));
    }
    if element.descriptor() == b"V" {
        return Err(illegal(cx, "there are no arrays of void"));
    }
    let class = lengths.iter().try_fold(element, |component, _| cx.array_class(component))?;
    fill(cx, class, lengths)
}

fn fill<'s>(cx: &mut Scope<'s>, class: &Class, lengths: &[i32]) -> Throws<Handle<'s>> {
    let array = cx.new_array(class, lengths[0])?;
    if let (Some(row_class), [count, inner @ ..]) = (class.component(), lengths)
        && !inner.is_empty()
    {
        for index in 0..*count as usize {
            cx.nested(|cx| {
                fill(cx, row_class, inner).map(|row| cx.get(array).set_element(index, Some(cx.get(row))))
            })?;
        }
    }
    Ok(array)
}

natives![
    new_array,
    multi_new_array,
    get_length,
    get,
    set,
    get_boolean,
    set_boolean,
    get_byte,
    set_byte,
    get_char,
    set_char,
    get_short,
    set_short,
    get_int,
    set_int,
    get_long,
    set_long,
    get_float,
    set_float,
    get_double,
    set_double,
];

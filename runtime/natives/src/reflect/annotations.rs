//! Annotations, re-encoded from DEX into the class-file form that the library's parser reads.
//!
//! That form names its constants by index, so each class gets a constant pool, which grows as needed.

use dalvik_abi::ClassWord;
use dalvik_core::{Class, Handle, Scope, Thrown, Throws};
use dalvik_dex::model::{Annotation, EncodedAnnotation, Text, Value, Visibility};
use dalvik_known::{self as known, Known};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::glue::{native, natives};

/// Its entries are strings, ints, longs, floats and doubles.
#[derive(Default)]
struct Pool {
    entries: Vec<Value>,
    indices: FxHashMap<Value, u16>,
}

/// Those of one group's classes.
#[derive(Default)]
struct Pools(Mutex<FxHashMap<ClassWord, Pool>>);

fn with_pool<R>(class: &Class, body: impl FnOnce(&mut Pool) -> R) -> R {
    body(class.group().extension::<Pools>().0.lock().entry(class.word).or_default())
}

/// Each method fails if the class-file form cannot say what it is given.
struct Encoder<'a> {
    pool: &'a mut Pool,
    bytes: Vec<u8>,
}

impl Encoder<'_> {
    fn count(&mut self, count: usize) -> Option<()> {
        self.bytes.extend(u16::try_from(count).ok()?.to_be_bytes());
        Some(())
    }

    fn constant(&mut self, value: Value) -> Option<()> {
        let index = match self.pool.indices.get(&value) {
            Some(&index) => index,
            None => {
                let index = u16::try_from(self.pool.entries.len()).ok()?;
                self.pool.entries.push(value.clone());
                self.pool.indices.insert(value, index);
                index
            }
        };
        self.count(index.into())
    }

    fn text(&mut self, text: &Text) -> Option<()> {
        self.constant(Value::String(text.clone()))
    }

    /// The pool's `Null` is of no type that the parser asks for, as a bad index is.
    fn verbatim(&mut self, tokens: &[Value]) -> Option<()> {
        tokens.iter().try_for_each(|token| match token {
            Value::Byte(byte) => {
                self.bytes.push(byte.cast_unsigned());
                Some(())
            }
            constant => self.constant(constant.clone()),
        })
    }

    fn set(&mut self, set: &[Annotation]) -> Option<()> {
        if let Some(tokens) = set.iter().find_map(|annotation| annotation.value.as_written()) {
            return self.verbatim(tokens);
        }
        self.count(visible(set).count())?;
        visible(set).try_for_each(|annotation| self.annotation(annotation))
    }

    fn annotation(&mut self, annotation: &EncodedAnnotation) -> Option<()> {
        self.text(&annotation.descriptor)?;
        self.count(annotation.elements.len())?;
        annotation
            .elements
            .iter()
            .try_for_each(|(name, value)| self.text(name).and_then(|()| self.value(value)))
    }

    fn value(&mut self, value: &Value) -> Option<()> {
        match value {
            &Value::Boolean(flag) => self.tagged(b'Z').constant(Value::Int(flag.into())),
            &Value::Byte(number) => self.tagged(b'B').constant(Value::Int(number.into())),
            &Value::Short(number) => self.tagged(b'S').constant(Value::Int(number.into())),
            &Value::Char(unit) => self.tagged(b'C').constant(Value::Int(unit.into())),
            Value::Int(_) => self.tagged(b'I').constant(value.clone()),
            Value::Long(_) => self.tagged(b'J').constant(value.clone()),
            Value::Float(_) => self.tagged(b'F').constant(value.clone()),
            Value::Double(_) => self.tagged(b'D').constant(value.clone()),
            Value::String(text) => self.tagged(b's').text(text),
            Value::Type(descriptor) => self.tagged(b'c').text(descriptor),
            Value::Enum(field) => self.tagged(b'e').text(&field.class).and_then(|()| self.text(&field.name)),
            Value::Annotation(annotation) => self.tagged(b'@').annotation(annotation),
            Value::Array(items) => {
                self.tagged(b'[').count(items.len())?;
                items.iter().try_for_each(|item| self.value(item))
            }
            Value::Null
            | Value::Field(_)
            | Value::Method(_)
            | Value::MethodType(_)
            | Value::MethodHandle(_) => None,
        }
    }

    fn tagged(&mut self, tag: u8) -> &mut Self {
        self.bytes.push(tag);
        self
    }
}

fn visible(set: &[Annotation]) -> impl Iterator<Item = &EncodedAnnotation> {
    set.iter()
        .filter(|annotation| annotation.visibility == Visibility::Runtime)
        .map(|annotation| &annotation.value)
}

/// The tokens that stand for the whole attribute, if a set has them.
fn verbatim(set: &[Annotation]) -> Option<&[Value]> {
    visible(set).find_map(EncodedAnnotation::as_verbatim)
}

/// What cannot be encoded becomes an empty array, so that it is `AnnotationFormatError` only to who reads it.
fn encode<'s>(
    cx: &mut Scope<'s>,
    class: &Class,
    write: impl FnOnce(&mut Encoder<'_>) -> Option<()>,
) -> Throws<Option<Handle<'s>>> {
    let bytes = with_pool(class, |pool| {
        let mut encoder = Encoder { pool, bytes: Vec::new() };
        write(&mut encoder).map(|()| encoder.bytes)
    });
    cx.new_primitive_array(&bytes.unwrap_or_default()).map(Some)
}

/// The annotations of `class` or one of its members; null if there are none.
pub(super) fn of_element<'s>(
    cx: &mut Scope<'s>,
    class: &Class,
    set: &[Annotation],
) -> Throws<Option<Handle<'s>>> {
    match verbatim(set) {
        Some(tokens) => encode(cx, class, |encoder| encoder.verbatim(tokens)),
        None if visible(set).next().is_none() => Ok(None),
        None => encode(cx, class, |encoder| encoder.set(set)),
    }
}

/// The annotations on the types that `class` or one of its members uses; null if there are none.
pub(super) fn of_types<'s>(
    cx: &mut Scope<'s>,
    class: &Class,
    set: &[Annotation],
) -> Throws<Option<Handle<'s>>> {
    match set.iter().find_map(|annotation| annotation.value.as_of_types()) {
        Some(tokens) => encode(cx, class, |encoder| encoder.verbatim(tokens)),
        None => Ok(None),
    }
}

pub(super) fn of_parameters<'s>(
    cx: &mut Scope<'s>,
    class: &Class,
    sets: &[Vec<Annotation>],
) -> Throws<Option<Handle<'s>>> {
    if let Some(tokens) = sets.first().and_then(|first| verbatim(first)) {
        return encode(cx, class, |encoder| encoder.verbatim(tokens));
    }
    if sets.iter().all(|set| visible(set).next().is_none()) {
        return Ok(None);
    }
    encode(cx, class, |encoder| {
        encoder.bytes.push(u8::try_from(sets.len()).ok()?);
        sets.iter().try_for_each(|set| encoder.set(set))
    })
}

/// The default of an element of the annotation type `class`.
pub(super) fn of_default<'s>(
    cx: &mut Scope<'s>,
    class: &Class,
    value: Option<&Value>,
) -> Throws<Option<Handle<'s>>> {
    match value {
        Some(Value::Annotation(annotation)) if let Some(tokens) = annotation.as_verbatim() => {
            encode(cx, class, |encoder| encoder.verbatim(tokens))
        }
        Some(value) => encode(cx, class, |encoder| encoder.value(value)),
        None => Ok(None),
    }
}

#[native("java.lang.Class")]
fn get_constant_pool<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Throws<Handle<'s>> {
    let pool = cx.construct(known::constant_pool::NEW, &[])?;
    cx.get(pool).set(known::constant_pool::CONSTANT_POOL_OOP, Some(cx.get(this)));
    Ok(pool)
}

fn entry<T>(
    cx: &mut Scope<'_>,
    class: &Class,
    index: i32,
    read: impl FnOnce(&Value) -> Option<T>,
) -> Throws<T> {
    with_pool(class, |pool| pool.entries.get(index as usize).and_then(read)).ok_or_else(|| wrong_entry(cx))
}

fn wrong_entry(cx: &mut Scope<'_>) -> Thrown {
    cx.throw_new(Known::IllegalArgumentException, "Wrong type at constant pool index")
}

macro_rules! numbers {
    ($($function:ident: $variant:ident -> $type:ty = $convert:expr;)*) => {$(
        #[native("jdk.internal.reflect.ConstantPool")]
        fn $function(cx: &mut Scope<'_>, class: &Class, index: i32) -> Throws<$type> {
            entry(cx, class, index, |value| if let &Value::$variant(number) = value { Some($convert(number)) } else { None })
        }
    )*};
}

numbers! {
    get_int_at0: Int -> i32 = i32::from;
    get_long_at0: Long -> i64 = i64::from;
    get_float_at0: Float -> f32 = f32::from_bits;
    get_double_at0: Double -> f64 = f64::from_bits;
}

#[native("jdk.internal.reflect.ConstantPool", name = "getUTF8At0")]
fn get_text<'s>(cx: &mut Scope<'s>, class: &Class, index: i32) -> Throws<Handle<'s>> {
    let text =
        entry(
            cx,
            class,
            index,
            |value| if let Value::String(text) = value { Some(text.clone()) } else { None },
        )?;
    cx.interned_string(&text)
}

natives![get_constant_pool, get_text, get_int_at0, get_long_at0, get_float_at0, get_double_at0];

//! Reads the annotations that are visible at run time.

use dalvik_dex::model::{Annotation, EncodedAnnotation, FieldRef, Text, Value, Visibility};

use super::Attributes;
use super::pool::Pool;
use super::reader::Reader;
use crate::error::{Fault, Result};

const MAX_NESTING: u32 = 64;

pub fn annotation(
    visibility: Visibility,
    descriptor: &str,
    elements: impl IntoIterator<Item = (&'static str, Value)>,
) -> Annotation {
    let elements = elements.into_iter().map(|(name, value)| (name.into(), value)).collect();
    Annotation { visibility, value: EncodedAnnotation { descriptor: descriptor.into(), elements } }
}

pub(super) fn visible(pool: &Pool, attributes: &Attributes) -> Result<Vec<Annotation>> {
    Ok(attributes.parse("RuntimeVisibleAnnotations", |reader| read_set(pool, reader))?.unwrap_or_default())
}

pub(super) fn of_parameters(pool: &Pool, attributes: &Attributes) -> Result<Vec<Vec<Annotation>>> {
    let sets = attributes.parse("RuntimeVisibleParameterAnnotations", |reader| {
        (0..reader.u8()?).map(|_| read_set(pool, reader)).collect()
    });
    Ok(sets?.unwrap_or_default())
}

pub(super) fn default_value(pool: &Pool, attributes: &Attributes) -> Result<Option<Value>> {
    attributes.parse("AnnotationDefault", |reader| read_value(pool, reader, 0))
}

fn read_set(pool: &Pool, reader: &mut Reader) -> Result<Vec<Annotation>> {
    reader
        .list(|reader| Ok(Annotation { visibility: Visibility::Runtime, value: read_one(pool, reader, 0)? }))
}

fn read_one(pool: &Pool, reader: &mut Reader, depth: u32) -> Result<EncodedAnnotation> {
    let descriptor = pool.field_type(reader.u16()?)?;
    let elements =
        reader.list(|reader| Ok((pool.member_name(reader.u16()?)?, read_value(pool, reader, depth + 1)?)))?;
    Ok(EncodedAnnotation { descriptor, elements })
}

fn read_value(pool: &Pool, reader: &mut Reader, depth: u32) -> Result<Value> {
    if depth > MAX_NESTING {
        return Err(Fault::TooLarge("annotations nest more than 64 deep"));
    }
    Ok(match reader.u8()? {
        tag @ (b'Z' | b'B' | b'S' | b'C' | b'I' | b'J' | b'F' | b'D') => pool.value(reader.u16()?, &[tag])?,
        b's' => Value::String(pool.text(reader.u16()?)?),
        b'c' => Value::Type(pool.return_type(reader.u16()?)?),
        b'e' => {
            let class: Text = pool.field_type(reader.u16()?)?;
            Value::Enum(FieldRef::new(class.clone(), pool.member_name(reader.u16()?)?, class))
        }
        b'@' => Value::Annotation(read_one(pool, reader, depth)?),
        b'[' => Value::Array(reader.list(|reader| read_value(pool, reader, depth + 1))?),
        value => return Err(Fault::Unknown { what: "kind of annotation value", value }),
    })
}

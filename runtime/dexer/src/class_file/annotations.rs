//! Reads the annotations that are visible at run time.
//!
//! A JVM does not look at them until reflection asks, so an attribute that DEX cannot hold is [`transcribe`]d.

use dalvik_dex::model::{Annotation, EncodedAnnotation, FieldRef, Text, Value, Visibility};
use rustc_hash::FxHashSet;

use super::Attributes;
use super::pool::Pool;
use super::reader::Reader;
use super::verbatim::{Part, transcribe};
use crate::error::{Fault, Result};

/// Well within what a reader of DEX accepts, since system annotations add levels of their own.
const MAX_NESTING: u32 = 32;

pub fn annotation(
    visibility: Visibility,
    descriptor: &str,
    elements: impl IntoIterator<Item = (&'static str, Value)>,
) -> Annotation {
    let elements = elements.into_iter().map(|(name, value)| (name.into(), value)).collect();
    Annotation { visibility, value: EncodedAnnotation { descriptor: descriptor.into(), elements } }
}

pub(super) fn visible(pool: &Pool, attributes: &Attributes) -> Vec<Annotation> {
    let Some(attribute) = find(attributes, "RuntimeVisibleAnnotations") else { return Vec::new() };
    read_set(pool, &mut { attribute })
        .unwrap_or_else(|_| vec![Annotation::verbatim(transcribe(pool, attribute, Part::Set))])
}

pub(super) fn of_types(pool: &Pool, attributes: &Attributes) -> Option<Annotation> {
    let attribute = find(attributes, "RuntimeVisibleTypeAnnotations")?;
    Some(Annotation::of_types(transcribe(pool, attribute, Part::TypeSet)))
}

pub(super) fn of_parameters(pool: &Pool, attributes: &Attributes) -> Vec<Vec<Annotation>> {
    let Some(attribute) = find(attributes, "RuntimeVisibleParameterAnnotations") else { return Vec::new() };
    let read =
        |mut reader: Reader| (0..reader.u8()?).map(|_| read_set(pool, &mut reader)).collect::<Result<_>>();
    read(attribute)
        .unwrap_or_else(|_| vec![vec![Annotation::verbatim(transcribe(pool, attribute, Part::Parameters))]])
}

pub(super) fn default_value(pool: &Pool, attributes: &Attributes) -> Option<Value> {
    let attribute = find(attributes, "AnnotationDefault")?;
    Some(read_value(pool, &mut { attribute }, 0).unwrap_or_else(|_| {
        Value::Annotation(EncodedAnnotation::verbatim(transcribe(pool, attribute, Part::Value)))
    }))
}

/// An attribute with no contents counts as none.
fn find<'a>(attributes: &Attributes<'a>, name: &str) -> Option<Reader<'a>> {
    attributes.find(name).filter(|attribute| !attribute.rest().is_empty())
}

fn read_set(pool: &Pool, reader: &mut Reader) -> Result<Vec<Annotation>> {
    let start = *reader;
    let set = reader.list(|reader| read_one(pool, reader, 0))?;
    require_distinct(set.iter().map(|annotation| &annotation.descriptor))?;
    let keeps_order =
        set.is_sorted_by_key(|annotation| &annotation.descriptor) && set.iter().all(has_sorted_elements);
    let written = (!keeps_order).then(|| Annotation::written(transcribe(pool, start, Part::Set)));
    let visible = set.into_iter().map(|value| Annotation { visibility: Visibility::Runtime, value });
    Ok(visible.chain(written).collect())
}

fn has_sorted_elements(annotation: &EncodedAnnotation) -> bool {
    annotation.elements.is_sorted_by_key(|(name, _)| name)
        && annotation.elements.iter().all(|(_, value)| is_sorted_within(value))
}

fn is_sorted_within(value: &Value) -> bool {
    match value {
        Value::Annotation(annotation) => has_sorted_elements(annotation),
        Value::Array(items) => items.iter().all(is_sorted_within),
        _ => true,
    }
}

fn read_one(pool: &Pool, reader: &mut Reader, depth: u32) -> Result<EncodedAnnotation> {
    let descriptor = pool.field_type(reader.u16()?)?;
    let elements =
        reader.list(|reader| Ok((pool.member_name(reader.u16()?)?, read_value(pool, reader, depth + 1)?)))?;
    require_distinct(elements.iter().map(|(name, _)| name))?;
    Ok(EncodedAnnotation { descriptor, elements })
}

fn require_distinct<'a>(mut names: impl ExactSizeIterator<Item = &'a Text>) -> Result<()> {
    let mut seen = FxHashSet::default();
    let are_distinct = names.len() < 2 || names.all(|name| seen.insert(name));
    if are_distinct { Ok(()) } else { Err(Fault::Invalid("an annotation or an element is repeated")) }
}

fn read_value(pool: &Pool, reader: &mut Reader, depth: u32) -> Result<Value> {
    if depth > MAX_NESTING {
        return Err(Fault::TooLarge("annotations nest too deeply"));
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

//! Turns the attributes that reflection reads into DEX's system annotations.

use dalvik_dex::model::{Annotation, EncodedAnnotation, MethodRef, Text, Value, Visibility};

use super::annotations::{self, annotation};
use super::pool::Pool;
use super::reader::Reader;
use super::{Attributes, Outline, class_list, optional};
use crate::error::Result;

/// What classes, fields and methods can all have.
pub fn of_member(pool: &Pool, attributes: &Attributes) -> Result<Vec<Annotation>> {
    let mut all = annotations::visible(pool, attributes);
    all.extend(annotations::of_types(pool, attributes));
    all.extend(signature(pool, attributes)?);
    Ok(all)
}

pub fn of_method(pool: &Pool, attributes: &Attributes) -> Result<Vec<Annotation>> {
    let mut all = of_member(pool, attributes)?;
    all.extend(attributes.parse("Exceptions", |reader| Ok(classes("Throws", class_list(pool, reader)?)))?);
    all.extend(attributes.parse("MethodParameters", |reader| parameters(pool, reader))?);
    Ok(all)
}

pub fn of_class(outline: &Outline, class: &Text) -> Result<Vec<Annotation>> {
    let Outline { pool, attributes, .. } = outline;
    let mut all = of_member(pool, attributes)?;
    all.extend(nesting(pool, attributes, class)?);
    all.extend(defaults(outline, class)?);
    all.extend(attributes.parse("Record", |reader| record(pool, reader))?);
    all.extend(attributes.parse("PermittedSubclasses", |reader| {
        Ok(classes("PermittedSubclasses", class_list(pool, reader)?))
    })?);
    Ok(all)
}

fn system(name: &str, elements: impl IntoIterator<Item = (&'static str, Value)>) -> Annotation {
    annotation(Visibility::System, &["Ldalvik/annotation/", name, ";"].concat(), elements)
}

fn classes(name: &str, classes: Vec<Text>) -> Annotation {
    system(name, [("value", Value::Array(classes.into_iter().map(Value::Type).collect()))])
}

fn name_or_null(pool: &Pool, index: u16) -> Result<Value> {
    Ok(optional(index, |index| pool.text(index))?.map_or(Value::Null, Value::String))
}

fn signature(pool: &Pool, attributes: &Attributes) -> Result<Option<Annotation>> {
    attributes.parse("Signature", |reader| {
        Ok(system("Signature", [("value", Value::Array(vec![Value::String(pool.text(reader.u16()?)?)]))]))
    })
}

fn parameters(pool: &Pool, reader: &mut Reader) -> Result<Annotation> {
    let (mut names, mut flags) = (Vec::new(), Vec::new());
    for _ in 0..reader.u8()? {
        // A bad name is an error only to reflection, which refuses an empty one in the same way.
        names.push(name_or_null(pool, reader.u16()?).unwrap_or_else(|_| Value::String("".into())));
        flags.push(Value::Int(reader.u16()?.into()));
    }
    Ok(system("MethodParameters", [("accessFlags", Value::Array(flags)), ("names", Value::Array(names))]))
}

fn nesting(pool: &Pool, attributes: &Attributes, class: &Text) -> Result<Vec<Annotation>> {
    let mut enclosing = attributes.parse("EnclosingMethod", |reader| enclosing_code(pool, reader))?;
    let (mut inner_class, mut members) = (None, Vec::new());
    let table = attributes.parse("InnerClasses", |table| {
        table.list(|row| Ok([row.u16()?, row.u16()?, row.u16()?, row.u16()?]))
    });
    for [inner, outer, name, flags] in table?.unwrap_or_default() {
        let (inner, outer) = (pool.class(inner)?, optional(outer, |index| pool.class(index))?);
        if inner == *class {
            let elements = [("accessFlags", Value::Int(flags.into())), ("name", name_or_null(pool, name)?)];
            inner_class = Some(system("InnerClass", elements));
            enclosing = enclosing.or(outer.map(enclosing_class));
        } else if outer.as_ref() == Some(class) {
            members.push(inner);
        }
    }
    let members = (!members.is_empty()).then(|| classes("MemberClasses", members));
    Ok([inner_class, enclosing, members].into_iter().flatten().collect())
}

fn enclosing_code(pool: &Pool, reader: &mut Reader) -> Result<Annotation> {
    let class = pool.class(reader.u16()?)?;
    // A JVM does not check that the type is a method's.
    let method = optional(reader.u16()?, |index| pool.name_and_type(index))?;
    Ok(match method.and_then(|(name, proto)| Some((name, pool.proto(proto).ok()?))) {
        Some((name, proto)) => {
            system("EnclosingMethod", [("value", Value::Method(MethodRef::new(class, name, proto)))])
        }
        None => enclosing_class(class),
    })
}

fn enclosing_class(class: Text) -> Annotation {
    system("EnclosingClass", [("value", Value::Type(class))])
}

/// DEX gathers the defaults of an annotation type's elements in one annotation of that type.
fn defaults(outline: &Outline, class: &Text) -> Result<Option<Annotation>> {
    let mut elements = Vec::new();
    for method in &outline.methods {
        if let Some(value) = annotations::default_value(&outline.pool, &method.attributes) {
            elements.push((outline.pool.member_name(method.name)?, value));
        }
    }
    Ok((!elements.is_empty()).then(|| {
        let defaults = EncodedAnnotation { descriptor: class.clone(), elements };
        system("AnnotationDefault", [("value", Value::Annotation(defaults))])
    }))
}

fn record<'a>(pool: &Pool<'a>, reader: &mut Reader<'a>) -> Result<Annotation> {
    const COLUMNS: [&str; 5] = [
        "componentNames",
        "componentTypes",
        "componentSignatures",
        "componentAnnotationVisibilities",
        "componentAnnotations",
    ];
    let mut columns: [Vec<Value>; 5] = Default::default();
    for _ in 0..reader.u16()? {
        let (name, descriptor) = (pool.member_name(reader.u16()?)?, pool.field_type(reader.u16()?)?);
        let attributes = Attributes::read(reader, pool)?;
        let mut visible = annotations::visible(pool, &attributes);
        visible.extend(annotations::of_types(pool, &attributes));
        let row = [
            Value::String(name),
            Value::Type(descriptor),
            signature(pool, &attributes)?.map_or(Value::Null, |signature| Value::Annotation(signature.value)),
            Value::Array(visible.iter().map(|each| Value::Byte(each.visibility as i8)).collect()),
            Value::Array(visible.into_iter().map(|each| Value::Annotation(each.value)).collect()),
        ];
        columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
    }
    Ok(system("Record", COLUMNS.into_iter().zip(columns.map(Value::Array))))
}

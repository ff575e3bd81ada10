//! Writes annotations and encoded values.

use super::Writer;
use super::pools::{Pools, field_key, method_key};
use super::sections::{Item, Place, Section};
use crate::model::{Annotation, CallSite, EncodedAnnotation, Field, Method, Value};
use crate::read::value_tag as tag;

impl Writer<'_> {
    /// The directory of a class with these annotations and members, if there is anything to put in it.
    pub(super) fn annotation_directory(
        &mut self,
        of_class: &[Annotation],
        fields: &[(u32, &Field)],
        methods: &[(u32, &Method)],
    ) -> Option<Place> {
        let of_class = self.annotation_set(of_class);
        let lists: [Vec<(u32, Place)>; 3] = [
            fields
                .iter()
                .filter_map(|&(index, field)| Some((index, self.annotation_set(&field.annotations)?)))
                .collect(),
            methods
                .iter()
                .filter_map(|&(index, method)| Some((index, self.annotation_set(&method.annotations)?)))
                .collect(),
            methods
                .iter()
                .filter_map(|&(index, method)| Some((index, self.parameter_annotations(method)?)))
                .collect(),
        ];
        if of_class.is_none() && lists.iter().all(Vec::is_empty) {
            return None;
        }
        let mut directory = Item::default();
        directory.offset(of_class);
        for list in &lists {
            directory.u32(list.len() as u32);
        }
        for &(index, place) in lists.iter().flatten() {
            directory.u32(index).offset(Some(place));
        }
        Some(self.sections.share(Section::AnnotationDirectories, &directory))
    }

    fn parameter_annotations(&mut self, method: &Method) -> Option<Place> {
        if method.parameter_annotations.iter().all(Vec::is_empty) {
            return None;
        }
        let mut list = Item::default();
        list.u32(method.parameter_annotations.len() as u32);
        for annotations in &method.parameter_annotations {
            list.offset(self.annotation_set(annotations));
        }
        Some(self.sections.share(Section::AnnotationSetLists, &list))
    }

    /// Of several annotations of one type, which the format forbids, the first is kept.
    fn annotation_set(&mut self, annotations: &[Annotation]) -> Option<Place> {
        if annotations.is_empty() {
            return None;
        }
        let mut sorted: Vec<&Annotation> = annotations.iter().collect();
        sorted.sort_by_key(|annotation| &annotation.value.descriptor);
        sorted.dedup_by_key(|annotation| &annotation.value.descriptor);
        let mut set = Item::default();
        set.u32(sorted.len() as u32);
        for annotation in sorted {
            let mut item = Item::default();
            self.pools.annotation(item.u8(annotation.visibility as u8), &annotation.value);
            set.offset(Some(self.sections.share(Section::Annotations, &item)));
        }
        Some(self.sections.share(Section::AnnotationSets, &set))
    }
}

impl Pools<'_> {
    pub(super) fn call_site(&self, site: &CallSite) -> Item {
        let first = [
            Value::MethodHandle(site.bootstrap.clone()),
            Value::String(site.name.clone()),
            Value::MethodType(site.proto.clone()),
        ];
        let mut item = Item::default();
        self.array(&mut item, &[&first, &site.arguments[..]].concat());
        item
    }

    pub(super) fn array(&self, item: &mut Item, values: &[Value]) {
        item.uleb(values.len() as u32);
        values.iter().for_each(|value| self.value(item, value));
    }

    fn annotation(&self, item: &mut Item, annotation: &EncodedAnnotation) {
        let mut elements: Vec<_> = annotation.elements.iter().collect();
        elements.sort_by_key(|(name, _)| name);
        elements.dedup_by_key(|(name, _)| name);
        item.uleb(self.types.index(&*annotation.descriptor)).uleb(elements.len() as u32);
        for (name, value) in elements {
            self.value(item.uleb(self.strings.index(&**name)), value);
        }
    }

    fn value(&self, item: &mut Item, value: &Value) {
        match value {
            Value::Null => _ = item.u8(tag::NULL),
            Value::Boolean(value) => _ = item.u8(tag::BOOLEAN | u8::from(*value) << 5),
            Value::Byte(value) => signed(item, tag::BYTE, (*value).into()),
            Value::Short(value) => signed(item, tag::SHORT, (*value).into()),
            Value::Char(value) => unsigned(item, tag::CHAR, (*value).into()),
            Value::Int(value) => signed(item, tag::INT, (*value).into()),
            Value::Long(value) => signed(item, tag::LONG, *value),
            Value::Float(bits) => high_bytes(item, tag::FLOAT, u64::from(*bits) << 32),
            Value::Double(bits) => high_bytes(item, tag::DOUBLE, *bits),
            Value::String(string) => unsigned(item, tag::STRING, self.strings.index(&**string)),
            Value::Type(descriptor) => unsigned(item, tag::TYPE, self.types.index(&**descriptor)),
            Value::Field(field) => unsigned(item, tag::FIELD, self.fields.index(&field_key(field))),
            Value::Enum(field) => unsigned(item, tag::ENUM, self.fields.index(&field_key(field))),
            Value::Method(method) => unsigned(item, tag::METHOD, self.methods.index(&method_key(method))),
            Value::MethodType(proto) => unsigned(item, tag::METHOD_TYPE, self.protos.index(&*proto.0)),
            Value::MethodHandle(handle) => unsigned(item, tag::METHOD_HANDLE, self.handles.index(handle)),
            Value::Array(values) => self.array(item.u8(tag::ARRAY), values),
            Value::Annotation(annotation) => self.annotation(item.u8(tag::ANNOTATION), annotation),
        }
    }
}

fn sized(item: &mut Item, tag: u8, bytes: &[u8]) {
    item.u8((bytes.len() as u8 - 1) << 5 | tag).raw(bytes);
}

fn signed(item: &mut Item, tag: u8, value: i64) {
    let bits = 65 - (value ^ value >> 63).leading_zeros() as usize;
    sized(item, tag, &value.to_le_bytes()[..bits.div_ceil(8)]);
}

fn unsigned(item: &mut Item, tag: u8, value: u32) {
    let bits = 32 - (value | 1).leading_zeros() as usize;
    sized(item, tag, &value.to_le_bytes()[..bits.div_ceil(8)]);
}

/// A floating-point value drops its low bytes if they are zero.
fn high_bytes(item: &mut Item, tag: u8, bits: u64) {
    sized(item, tag, &bits.to_le_bytes()[bits.trailing_zeros().min(63) as usize / 8..]);
}

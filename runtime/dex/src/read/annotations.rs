//! Annotations and encoded values.

use super::cursor::Cursor;
use super::{ClassDef, DexFile, Result};
use crate::model::{Annotation, EncodedAnnotation, Value, Visibility};

/// How deeply arrays and annotations may nest in one value.
const MAX_DEPTH: u32 = 64;
/// How many annotations of a set may be unreadable before the rest is given up: each may take long to refuse.
const MAX_FAULTS: usize = 16;

/// The low five bits of an encoded value's first byte.
pub(crate) mod tag {
    pub const BYTE: u8 = 0x00;
    pub const SHORT: u8 = 0x02;
    pub const CHAR: u8 = 0x03;
    pub const INT: u8 = 0x04;
    pub const LONG: u8 = 0x06;
    pub const FLOAT: u8 = 0x10;
    pub const DOUBLE: u8 = 0x11;
    pub const METHOD_TYPE: u8 = 0x15;
    pub const METHOD_HANDLE: u8 = 0x16;
    pub const STRING: u8 = 0x17;
    pub const TYPE: u8 = 0x18;
    pub const FIELD: u8 = 0x19;
    pub const METHOD: u8 = 0x1a;
    pub const ENUM: u8 = 0x1b;
    pub const ARRAY: u8 = 0x1c;
    pub const ANNOTATION: u8 = 0x1d;
    pub const NULL: u8 = 0x1e;
    pub const BOOLEAN: u8 = 0x1f;
}

/// Pairs of a member's index and an offset, in order of index.
type MemberOffsets<'a> = &'a [[u8; 8]];

/// Finds the annotations of one class and its members.
#[derive(Clone, Copy)]
pub struct AnnotationDirectory<'a> {
    dex: &'a DexFile,
    class: u32,
    fields: MemberOffsets<'a>,
    methods: MemberOffsets<'a>,
    parameters: MemberOffsets<'a>,
}

/// The annotations of one class and its members, as far as they can be read. What cannot is one
/// [verbatim](Annotation::verbatim) annotation with no tokens.
#[derive(Clone, Copy)]
pub struct SalvagedAnnotations<'a>(AnnotationDirectory<'a>);

impl SalvagedAnnotations<'_> {
    pub fn of_class(&self) -> Vec<Annotation> {
        self.set(self.0.class)
    }

    pub fn of_field(&self, field: u32) -> Vec<Annotation> {
        self.set(offset_of(self.0.fields, field))
    }

    pub fn of_method(&self, method: u32) -> Vec<Annotation> {
        self.set(offset_of(self.0.methods, method))
    }

    pub fn of_parameters(&self, method: u32) -> Vec<Vec<Annotation>> {
        self.0.of_parameters(method).unwrap_or_else(|_| vec![vec![unreadable()]])
    }

    fn set(&self, offset: u32) -> Vec<Annotation> {
        let dex = self.0.dex;
        let Ok(offsets) = dex.offsets("annotation set", offset) else { return vec![unreadable()] };
        let (mut set, mut faults) = (Vec::new(), 0);
        for offset in offsets {
            match dex.annotation_after(set.last(), offset) {
                Ok(annotation) => set.push(annotation),
                Err(_) if faults == MAX_FAULTS => break,
                Err(_) => faults += 1,
            }
        }
        set.extend((faults > 0).then(unreadable));
        set
    }
}

fn unreadable() -> Annotation {
    Annotation::verbatim(Vec::new())
}

impl<'a> AnnotationDirectory<'a> {
    pub fn salvaged(self) -> SalvagedAnnotations<'a> {
        SalvagedAnnotations(self)
    }

    pub fn of_class(&self) -> Result<Vec<Annotation>> {
        self.dex.annotation_set(self.class)
    }

    pub fn of_field(&self, field: u32) -> Result<Vec<Annotation>> {
        self.dex.annotation_set(offset_of(self.fields, field))
    }

    pub fn of_method(&self, method: u32) -> Result<Vec<Annotation>> {
        self.dex.annotation_set(offset_of(self.methods, method))
    }

    /// A list for each parameter, or none. As in class files, implicit parameters may be left out.
    pub fn of_parameters(&self, method: u32) -> Result<Vec<Vec<Annotation>>> {
        let sets = self.dex.offsets("list of annotation sets", offset_of(self.parameters, method))?;
        sets.map(|set| self.dex.annotation_set(set)).collect()
    }

    /// Whether the method has an annotation of this type. It decodes no values, and so is cheap.
    pub fn method_has(&self, method: u32, descriptor: &[u8]) -> Result<bool> {
        for offset in self.dex.offsets("annotation set", offset_of(self.methods, method))? {
            let mut item = self.dex.item("annotation", offset);
            let _visibility = item.u8()?;
            if self.dex.type_descriptor(item.uleb()?)? == descriptor {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// 0 if the member is not listed.
fn offset_of(members: MemberOffsets, index: u32) -> u32 {
    let found = members.binary_search_by_key(&index, |&pair| u64::from_le_bytes(pair) as u32);
    found.map_or(0, |at| (u64::from_le_bytes(members[at]) >> 32) as u32)
}

impl DexFile {
    pub fn annotations(&self, class: &ClassDef) -> Result<AnnotationDirectory<'_>> {
        if class.annotations_offset == 0 {
            return Ok(AnnotationDirectory {
                dex: self,
                class: 0,
                fields: &[],
                methods: &[],
                parameters: &[],
            });
        }
        let mut item = self.item("annotation directory", class.annotations_offset);
        let (class, fields, methods, parameters) = (item.u32()?, item.u32()?, item.u32()?, item.u32()?);
        Ok(AnnotationDirectory {
            dex: self,
            class,
            fields: item.records(fields)?,
            methods: item.records(methods)?,
            parameters: item.records(parameters)?,
        })
    }

    /// A counted list of offsets, which is empty if its own offset is 0.
    fn offsets(&self, item: &'static str, offset: u32) -> Result<impl Iterator<Item = u32>> {
        let mut list = self.item(item, offset);
        let count = if offset == 0 { 0 } else { list.u32()? };
        Ok(list.records(count)?.iter().map(|&offset| u32::from_le_bytes(offset)))
    }

    fn annotation_set(&self, offset: u32) -> Result<Vec<Annotation>> {
        let mut set: Vec<Annotation> = Vec::new();
        for offset in self.offsets("annotation set", offset)? {
            set.push(self.annotation_after(set.last(), offset)?);
        }
        Ok(set)
    }

    fn annotation_after(&self, previous: Option<&Annotation>, offset: u32) -> Result<Annotation> {
        let mut item = self.item("annotation", offset);
        let visibility = match item.u8()? {
            0 => Visibility::Build,
            1 => Visibility::Runtime,
            2 => Visibility::System,
            _ => return Err(item.malformed("has an unknown visibility")),
        };
        let value = self.encoded_annotation(&mut item, 0)?;
        // The order also keeps a set from listing one large annotation many times.
        if previous.is_some_and(|previous| previous.value.descriptor >= value.descriptor) {
            return Err(item.malformed("is out of order in its set"));
        }
        Ok(Annotation { visibility, value })
    }

    fn encoded_annotation(&self, item: &mut Cursor, depth: u32) -> Result<EncodedAnnotation> {
        let (descriptor, count) = (self.type_text(item.uleb()?)?, item.uleb()?);
        let element =
            |item: &mut Cursor| Ok((self.text(item.uleb()?)?, self.encoded_value(item, depth + 1)?));
        Ok(EncodedAnnotation { descriptor, elements: item.list(count, element)? })
    }

    pub(super) fn encoded_array(&self, item: &mut Cursor, depth: u32) -> Result<Vec<Value>> {
        let count = item.uleb()?;
        item.list(count, |item| self.encoded_value(item, depth + 1))
    }

    fn encoded_value(&self, item: &mut Cursor, depth: u32) -> Result<Value> {
        if depth > MAX_DEPTH {
            return Err(item.malformed("nests values too deeply"));
        }
        let first = item.u8()?;
        let size = u32::from(first >> 5) + 1;
        // The bytes that follow, at the top of a word, from where a shift extends them as the type wants.
        let mut bits = |most: u32| {
            if size > most {
                return Err(item.malformed("has a value too wide for its type"));
            }
            Ok(item.bytes(size as usize)?.iter().fold(0, |bits, &byte| bits >> 8 | u64::from(byte) << 56))
        };
        let signed = |bits: u64| bits as i64 >> (64 - 8 * size);
        let unsigned = |bits: u64| (bits >> (64 - 8 * size)) as u32;
        Ok(match first & 0x1f {
            tag::BYTE => Value::Byte(signed(bits(1)?) as i8),
            tag::SHORT => Value::Short(signed(bits(2)?) as i16),
            tag::CHAR => Value::Char(unsigned(bits(2)?) as u16),
            tag::INT => Value::Int(signed(bits(4)?) as i32),
            tag::LONG => Value::Long(signed(bits(8)?)),
            tag::FLOAT => Value::Float((bits(4)? >> 32) as u32),
            tag::DOUBLE => Value::Double(bits(8)?),
            tag::METHOD_TYPE => Value::MethodType(self.proto(unsigned(bits(4)?))?),
            tag::METHOD_HANDLE => Value::MethodHandle(self.method_handle(unsigned(bits(4)?))?),
            tag::STRING => Value::String(self.text(unsigned(bits(4)?))?),
            tag::TYPE => Value::Type(self.type_text(unsigned(bits(4)?))?),
            tag::FIELD => Value::Field(self.field_ref(unsigned(bits(4)?))?),
            tag::METHOD => Value::Method(self.method_ref(unsigned(bits(4)?))?),
            tag::ENUM => Value::Enum(self.field_ref(unsigned(bits(4)?))?),
            tag::ARRAY => Value::Array(self.encoded_array(item, depth)?),
            tag::ANNOTATION => Value::Annotation(self.encoded_annotation(item, depth)?),
            tag::NULL => Value::Null,
            tag::BOOLEAN => Value::Boolean(size > 1),
            _ => return Err(item.malformed("has a value of an unknown type")),
        })
    }
}

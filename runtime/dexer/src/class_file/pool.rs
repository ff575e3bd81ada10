//! The constant pool. Each entry is checked and converted on first use.

use std::cell::OnceCell;
use std::sync::Arc;

use dalvik_dex::model::{FieldRef, HandleKind, Member, MethodHandle, MethodRef, Proto, Text, Value};
use dalvik_dex::mutf8;
use dalvik_dex::verify::names::{is_field_type, is_method_descriptor, is_return_type, is_simple_name};

use super::reader::Reader;
use crate::error::{Fault, Result};
use crate::stack_code::{Constant, Dynamic};

const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const INTERFACE_METHOD: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;
const METHOD_TYPE: u8 = 16;
const DYNAMIC: u8 = 17;
const INVOKE_DYNAMIC: u8 = 18;
const MODULE: u8 = 19;
const PACKAGE: u8 = 20;

/// How deep dynamic constants may nest. It also stops one that depends on itself.
const MAX_NESTING: u32 = 64;

/// The kinds of method handle, in the order of the JVM's numbers for them, which start at 1.
pub const HANDLE_KINDS: [HandleKind; 9] = [
    HandleKind::InstanceGet,
    HandleKind::StaticGet,
    HandleKind::InstancePut,
    HandleKind::StaticPut,
    HandleKind::InvokeInstance,
    HandleKind::InvokeStatic,
    HandleKind::InvokeDirect,
    HandleKind::InvokeConstructor,
    HandleKind::InvokeInterface,
];

pub struct Pool<'a> {
    /// The file's major version.
    pub version: u16,
    entries: Vec<Entry<'a>>,
    /// Each bootstrap method's handle and arguments.
    pub bootstraps: Vec<(u16, Vec<u16>)>,
}

#[derive(Default)]
struct Entry<'a> {
    tag: u8,
    bytes: &'a [u8],
    converted: OnceCell<Converted>,
}

enum Converted {
    Text(Text),
    Field(Arc<FieldRef>),
    Method(Arc<MethodRef>),
    Dynamic(Arc<Dynamic>),
}

/// Converts an entry with `$convert` unless that has been done.
macro_rules! cached {
    ($entry:expr, $variant:ident, $convert:expr) => {
        if let Some(Converted::$variant(known)) = $entry.converted.get() {
            Ok(known.clone())
        } else {
            let value = $convert;
            $entry.converted.get_or_init(|| Converted::$variant(value.clone()));
            Ok(value)
        }
    };
}

impl<'a> Pool<'a> {
    pub fn read(reader: &mut Reader<'a>, version: u16) -> Result<Self> {
        let count = usize::from(reader.u16()?);
        let mut entries = Vec::with_capacity(count.min(reader.rest().len()));
        entries.push(Entry::default());
        while entries.len() < count {
            let tag = reader.u8()?;
            let size = match tag {
                UTF8 => reader.u16()?.into(),
                CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => 2,
                METHOD_HANDLE => 3,
                INTEGER | FLOAT | FIELD..=NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC => 4,
                LONG | DOUBLE => 8,
                value => return Err(Fault::Unknown { what: "constant tag", value }),
            };
            entries.push(Entry { tag, bytes: reader.bytes(size)?, converted: OnceCell::new() });
            if matches!(tag, LONG | DOUBLE) {
                entries.push(Entry::default());
            }
        }
        Ok(Self { version, entries, bootstraps: Vec::new() })
    }

    /// Replaces each string for which `rename` has an answer.
    pub fn rename(&mut self, rename: impl Fn(&[u8]) -> Option<Vec<u8>>) {
        for entry in self.entries.iter_mut().filter(|entry| entry.tag == UTF8) {
            if let Some(renamed) = rename(entry.bytes) {
                entry.converted = Converted::Text(Text::from_mutf8(&renamed)).into();
            }
        }
    }

    fn entry(&self, index: u16, tags: &[u8], expected: &'static str) -> Result<&Entry<'a>> {
        let entry = self.entries.get(usize::from(index)).filter(|entry| tags.contains(&entry.tag));
        entry.ok_or(Fault::Constant { index, expected })
    }

    /// A string's bytes as the file has them, unchecked.
    pub fn raw(&self, index: u16) -> Result<&'a [u8]> {
        Ok(self.entry(index, &[UTF8], "a string")?.bytes)
    }

    pub fn text(&self, index: u16) -> Result<Text> {
        let entry = self.entry(index, &[UTF8], "a string")?;
        cached!(entry, Text, {
            let text = Text::from_mutf8(entry.bytes);
            checked(text, mutf8::is_valid, index, "valid modified UTF-8")?
        })
    }

    pub fn member_name(&self, index: u16) -> Result<Text> {
        checked(self.text(index)?, is_simple_name, index, "a member's name")
    }

    pub fn field_type(&self, index: u16) -> Result<Text> {
        checked(self.text(index)?, is_field_type, index, "a type descriptor")
    }

    pub fn return_type(&self, index: u16) -> Result<Text> {
        checked(self.text(index)?, is_return_type, index, "a type descriptor")
    }

    pub fn proto(&self, index: u16) -> Result<Proto> {
        checked(self.text(index)?, is_method_descriptor, index, "a method descriptor").map(Proto)
    }

    /// The descriptor of a class or array type.
    pub fn class(&self, index: u16) -> Result<Text> {
        let entry = self.entry(index, &[CLASS], "a class")?;
        cached!(entry, Text, {
            let name = self.text(entry.reader().u16()?)?;
            let is_array = name.starts_with(b"[");
            let descriptor = if is_array { name } else { Text::from_mutf8(&[b"L", &*name, b";"].concat()) };
            checked(descriptor, is_field_type, index, "a class with a valid name")?
        })
    }

    pub fn name_and_type(&self, index: u16) -> Result<(Text, u16)> {
        let mut reader = self.entry(index, &[NAME_AND_TYPE], "a name and a type")?.reader();
        Ok((self.member_name(reader.u16()?)?, reader.u16()?))
    }

    pub fn field(&self, index: u16) -> Result<Arc<FieldRef>> {
        let entry = self.entry(index, &[FIELD], "a field")?;
        cached!(entry, Field, {
            let mut reader = entry.reader();
            let class = self.class(reader.u16()?)?;
            let (name, descriptor) = self.name_and_type(reader.u16()?)?;
            Arc::new(FieldRef { class, name, descriptor: self.field_type(descriptor)? })
        })
    }

    pub fn method(&self, index: u16) -> Result<Arc<MethodRef>> {
        let entry = self.entry(index, &[METHOD, INTERFACE_METHOD], "a method")?;
        cached!(entry, Method, {
            let mut reader = entry.reader();
            let class = self.class(reader.u16()?)?;
            let (name, proto) = self.name_and_type(reader.u16()?)?;
            Arc::new(MethodRef { class, name, proto: self.proto(proto)? })
        })
    }

    fn handle(&self, index: u16) -> Result<MethodHandle> {
        let mut reader = self.entry(index, &[METHOD_HANDLE], "a method handle")?.reader();
        let (value, member) = (reader.u8()?, reader.u16()?);
        let kind = HANDLE_KINDS.get(usize::from(value).wrapping_sub(1));
        let kind = *kind.ok_or(Fault::Unknown { what: "kind of method handle", value })?;
        let member = if kind.is_accessor() {
            Member::Field(Arc::unwrap_or_clone(self.field(member)?))
        } else {
            Member::Method(Arc::unwrap_or_clone(self.method(member)?))
        };
        Ok(MethodHandle { kind, member })
    }

    pub fn call_site(&self, index: u16) -> Result<Arc<Dynamic>> {
        self.dynamic(self.entry(index, &[INVOKE_DYNAMIC], "a call site")?, 0)
    }

    /// What `ldc` can load.
    pub fn constant(&self, index: u16) -> Result<Constant> {
        self.nested_constant(index, 0)
    }

    /// A constant in a field or an annotation, where an int stands for each smaller type too.
    pub fn value(&self, index: u16, descriptor: &[u8]) -> Result<Value> {
        let mismatch = Fault::Constant { index, expected: "of the type that its use needs" };
        let Constant::Plain(value) = self.constant(index)? else { return Err(mismatch) };
        match (descriptor, value) {
            (b"Z", Value::Int(value)) => Ok(Value::Boolean(value & 1 != 0)),
            (b"B", Value::Int(value)) => Ok(Value::Byte(value as i8)),
            (b"S", Value::Int(value)) => Ok(Value::Short(value as i16)),
            (b"C", Value::Int(value)) => Ok(Value::Char(value as u16)),
            (b"I", value @ Value::Int(_))
            | (b"J", value @ Value::Long(_))
            | (b"F", value @ Value::Float(_))
            | (b"D", value @ Value::Double(_))
            | (b"Ljava/lang/String;", value @ Value::String(_)) => Ok(value),
            _ => Err(mismatch),
        }
    }

    fn nested_constant(&self, index: u16, depth: u32) -> Result<Constant> {
        let tags = [INTEGER, FLOAT, LONG, DOUBLE, CLASS, STRING, METHOD_HANDLE, METHOD_TYPE, DYNAMIC];
        let entry = self.entry(index, &tags, "a loadable constant")?;
        let mut reader = entry.reader();
        Ok(Constant::Plain(match entry.tag {
            INTEGER => Value::Int(reader.u32()? as i32),
            FLOAT => Value::Float(reader.u32()?),
            LONG => Value::Long(reader.u64()? as i64),
            DOUBLE => Value::Double(reader.u64()?),
            CLASS => Value::Type(self.class(index)?),
            STRING => Value::String(self.text(reader.u16()?)?),
            METHOD_HANDLE => Value::MethodHandle(self.handle(index)?),
            METHOD_TYPE => Value::MethodType(self.proto(reader.u16()?)?),
            _ => return self.dynamic(entry, depth).map(Constant::Dynamic),
        }))
    }

    fn dynamic(&self, entry: &Entry, depth: u32) -> Result<Arc<Dynamic>> {
        if depth > MAX_NESTING {
            return Err(Fault::Invalid("dynamic constants nest too deeply, or in a circle"));
        }
        cached!(entry, Dynamic, {
            let mut reader = entry.reader();
            let bootstrap = self.bootstraps.get(usize::from(reader.u16()?));
            let (handle, arguments) = bootstrap.ok_or(Fault::Invalid("a bootstrap method is missing"))?;
            let (name, descriptor) = self.name_and_type(reader.u16()?)?;
            let descriptor =
                if entry.tag == DYNAMIC { self.field_type(descriptor)? } else { self.proto(descriptor)?.0 };
            let arguments = arguments.iter().map(|&argument| self.nested_constant(argument, depth + 1));
            let arguments = arguments.collect::<Result<_>>()?;
            Arc::new(Dynamic { bootstrap: self.handle(*handle)?, name, descriptor, arguments })
        })
    }
}

impl<'a> Entry<'a> {
    fn reader(&self) -> Reader<'a> {
        Reader::new(self.bytes)
    }
}

fn checked(text: Text, is_valid: fn(&[u8]) -> bool, index: u16, expected: &'static str) -> Result<Text> {
    if is_valid(&text) { Ok(text) } else { Err(Fault::Constant { index, expected }) }
}

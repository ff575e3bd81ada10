//! Checks a file's tables and its classes' definitions. The reader has checked the header, and checks every
//! index and offset that it follows, so here they only have to be followed.

use std::cmp::Ordering;
use std::fmt::Display;

use super::error::StructureError;
use super::names;
use crate::descriptor::shorty_letter;
use crate::model::Value;
use crate::read::{ClassDef, EncodedField, EncodedMethod, ProtoId, Table};
use crate::{AccessFlags, DexFile, mutf8};

type Result<T = ()> = std::result::Result<T, StructureError>;

/// Reads the whole file, but verifies no method's instructions.
pub fn structure(dex: &DexFile) -> Result {
    strings(dex)?;
    types(dex)?;
    protos(dex)?;
    members(dex)?;
    (0..dex.count(Table::MethodHandles)).try_for_each(|index| dex.method_handle(index).map(drop))?;
    (0..dex.count(Table::CallSites)).try_for_each(|index| dex.call_site(index).map(drop))?;
    for definition in dex.class_defs() {
        let definition = definition?;
        class(dex, &definition)?;
        details(dex, &definition)?;
    }
    Ok(())
}

/// The rules that linking a class relies on. It reads nothing that linking would not.
pub fn class(dex: &DexFile, class: &ClassDef) -> Result {
    let name = dex.type_text(class.class)?;
    for index in [class.class].into_iter().chain(class.superclass).chain(dex.interfaces(class)?.iter()) {
        let descriptor = dex.type_descriptor(index)?;
        let is_class = descriptor.starts_with(b"L") && names::is_field_type(descriptor);
        require(dex, is_class, &name, "is, extends or implements something that is no class")?;
    }
    let data = dex.class_data(class)?;
    for (fields, are_static) in [(&data.static_fields, true), (&data.instance_fields, false)] {
        require(dex, fields.is_sorted_by(|a, b| a.index < b.index), &name, "has a field twice")?;
        fields.iter().try_for_each(|each| field(dex, class, each, are_static))?;
    }
    for (methods, are_direct) in [(&data.direct_methods, true), (&data.virtual_methods, false)] {
        require(dex, methods.is_sorted_by(|a, b| a.index < b.index), &name, "has a method twice")?;
        methods.iter().try_for_each(|each| method(dex, class, each, are_direct))?;
    }
    let values = dex.static_values(class)?;
    require(
        dex,
        values.len() <= data.static_fields.len(),
        &name,
        "has more initial values than static fields",
    )?;
    for (field, value) in data.static_fields.iter().zip(&values) {
        if !is_value_of(value, dex.type_descriptor(dex.field_id(field.index)?.field_type)?) {
            return Err(invalid(dex, dex.field_ref(field.index)?, "has an initial value of another type"));
        }
    }
    Ok(())
}

fn field(dex: &DexFile, class: &ClassDef, field: &EncodedField, is_static: bool) -> Result {
    let id = dex.field_id(field.index)?;
    let problem = if id.class != class.class {
        "is declared by another class than its own"
    } else if field.access.is_static() != is_static {
        "is in the wrong list for its `static` flag"
    } else if !is_static && class.access.contains(AccessFlags::INTERFACE) {
        "is an instance field of an interface"
    } else if !names::is_field_type(dex.type_descriptor(id.field_type)?) {
        "has an invalid type"
    } else {
        return Ok(());
    };
    Err(invalid(dex, dex.field_ref(field.index)?, problem))
}

fn method(dex: &DexFile, class: &ClassDef, method: &EncodedMethod, is_direct: bool) -> Result {
    let (id, access) = (dex.method_id(method.index)?, method.access);
    let name = dex.string(id.name)?;
    let is_initializer = matches!(name, b"<init>" | b"<clinit>");
    let problem = if id.class != class.class {
        "is declared by another class than its own"
    } else if is_direct != (is_initializer || access.intersects(AccessFlags::STATIC | AccessFlags::PRIVATE)) {
        "is in the wrong list of methods for its flags"
    } else if method.code_offset.is_some() == access.intersects(AccessFlags::ABSTRACT | AccessFlags::NATIVE) {
        "must have code unless it is abstract or native, and only then"
    } else if is_initializer && access.is_static() != (name == b"<clinit>") {
        "has the wrong `static` flag for an initializer"
    } else if !shorty_fits(dex, dex.proto_id(id.proto)?)? {
        "has a shorty that does not match its types"
    } else if is_initializer && !dex.shorty(id.proto)?.starts_with(b"V") {
        "is an initializer, but returns a value"
    } else {
        return Ok(());
    };
    Err(invalid(dex, dex.method_ref(method.index)?, problem))
}

/// The runtime passes arguments by the shorty, so it must say what the types say.
pub(super) fn shorty_fits(dex: &DexFile, proto: ProtoId) -> crate::read::Result<bool> {
    let shorty = dex.string(proto.shorty)?;
    for (&letter, index) in shorty.iter().zip([proto.return_type].into_iter().chain(proto.parameters.iter()))
    {
        if letter != shorty_letter(dex.type_descriptor(index)?) {
            return Ok(false);
        }
    }
    Ok(shorty.len() == 1 + proto.parameters.len() && !shorty[1..].contains(&b'V'))
}

fn is_value_of(value: &Value, descriptor: &[u8]) -> bool {
    let class: &[u8] = match value {
        Value::String(_) => b"Ljava/lang/String;",
        Value::Type(_) => b"Ljava/lang/Class;",
        Value::MethodType(_) => b"Ljava/lang/invoke/MethodType;",
        Value::MethodHandle(_) => b"Ljava/lang/invoke/MethodHandle;",
        _ => return std::mem::discriminant(value) == std::mem::discriminant(&Value::default_of(descriptor)),
    };
    // Without loading the field's class, only these supertypes are known.
    let is_string = matches!(value, Value::String(_));
    descriptor == class
        || matches!(descriptor, b"Ljava/lang/Object;" | b"Ljava/io/Serializable;")
        || is_string && matches!(descriptor, b"Ljava/lang/CharSequence;" | b"Ljava/lang/Comparable;")
}

/// What is otherwise read only when reflection or a stack trace asks for it.
fn details(dex: &DexFile, class: &ClassDef) -> Result {
    let (data, annotations) = (dex.class_data(class)?, dex.annotations(class)?);
    annotations.of_class()?;
    data.fields().try_for_each(|field| annotations.of_field(field.index).map(drop))?;
    for method in data.methods() {
        annotations.of_method(method.index)?;
        annotations.of_parameters(method.index)?;
        if let Some(offset) = method.code_offset
            && let Some(debug_info) = dex.code_item(offset)?.debug_info()?
        {
            debug_info.positions().try_for_each(|position| position.map(drop))?;
        }
    }
    Ok(())
}

fn strings(dex: &DexFile) -> Result {
    table(
        dex,
        Table::Strings,
        |a: &&[u8], b| mutf8::compare(a, b),
        |index| Ok(Some(dex.string(index)?).filter(|string| mutf8::is_valid(string))),
    )
}

fn types(dex: &DexFile) -> Result {
    table(
        dex,
        Table::Types,
        |a: &&[u8], b| mutf8::compare(a, b),
        |index| Ok(Some(dex.type_descriptor(index)?).filter(|descriptor| names::is_return_type(descriptor))),
    )
}

fn protos(dex: &DexFile) -> Result {
    table(dex, Table::Protos, Ord::cmp, |index| {
        let id = dex.proto_id(index)?;
        let types: Vec<u32> = [id.return_type].into_iter().chain(id.parameters.iter()).collect();
        Ok(shorty_fits(dex, id)?.then_some(types))
    })
}

fn members(dex: &DexFile) -> Result {
    let is_named = |class, name| -> Result<bool> {
        Ok(shorty_letter(dex.type_descriptor(class)?) == b'L' && names::is_simple_name(dex.string(name)?))
    };
    table(dex, Table::Fields, Ord::cmp, |index| {
        let id = dex.field_id(index)?;
        let is_valid = is_named(id.class, id.name)? && dex.type_descriptor(id.field_type)? != b"V";
        Ok(is_valid.then_some((id.class, id.name, id.field_type)))
    })?;
    table(dex, Table::Methods, Ord::cmp, |index| {
        let id = dex.method_id(index)?;
        Ok(is_named(id.class, id.name)?.then_some((
            id.class,
            id.name,
            dex.check_index(Table::Protos, id.proto)?,
        )))
    })
}

/// `key` is `None` for a malformed entry. The keys must ascend, since lookups are binary searches.
fn table<K>(
    dex: &DexFile,
    table: Table,
    compare: impl Fn(&K, &K) -> Ordering,
    key: impl Fn(u32) -> Result<Option<K>>,
) -> Result {
    let mut previous = None;
    for index in 0..dex.count(table) {
        let fault = |problem| invalid(dex, format_args!("entry {index} of {table}"), problem);
        let key = key(index)?.ok_or_else(|| fault("is malformed"))?;
        if previous.is_some_and(|previous| compare(&previous, &key).is_ge()) {
            return Err(fault("is out of order"));
        }
        previous = Some(key);
    }
    Ok(())
}

fn require(dex: &DexFile, holds: bool, subject: impl Display, problem: &'static str) -> Result {
    if holds { Ok(()) } else { Err(invalid(dex, subject, problem)) }
}

fn invalid(dex: &DexFile, subject: impl Display, problem: &'static str) -> StructureError {
    StructureError::Invalid { file: dex.origin().clone(), subject: subject.to_string(), problem }
}

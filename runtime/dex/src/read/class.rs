//! Class definitions and their members.

use super::cursor::Cursor;
use super::header::NO_INDEX;
use super::{DexFile, Result, Table, TypeList};
use crate::AccessFlags;
use crate::model::Value;

/// An entry of `class_defs`. It borrows nothing, so it can be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassDef {
    /// Its index in `class_defs`.
    pub index: u32,
    /// A type index.
    pub class: u32,
    pub access: AccessFlags,
    /// A type index.
    pub superclass: Option<u32>,
    /// A string index.
    pub source_file: Option<u32>,
    interfaces_offset: u32,
    pub(super) annotations_offset: u32,
    data_offset: u32,
    static_values_offset: u32,
}

/// The members of a class. Each list is in order of index, and so of name.
#[derive(Clone, Debug, Default)]
pub struct ClassData {
    pub static_fields: Vec<EncodedField>,
    pub instance_fields: Vec<EncodedField>,
    pub direct_methods: Vec<EncodedMethod>,
    pub virtual_methods: Vec<EncodedMethod>,
}

impl ClassData {
    /// Static fields, then instance fields.
    pub fn fields(&self) -> impl Iterator<Item = &EncodedField> {
        self.static_fields.iter().chain(&self.instance_fields)
    }

    /// Direct methods, then virtual methods.
    pub fn methods(&self) -> impl Iterator<Item = &EncodedMethod> {
        self.direct_methods.iter().chain(&self.virtual_methods)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodedField {
    /// A field index.
    pub index: u32,
    pub access: AccessFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodedMethod {
    /// A method index.
    pub index: u32,
    pub access: AccessFlags,
    /// For [`DexFile::code_item`]; `None` if the method is abstract or native.
    pub code_offset: Option<u32>,
}

impl DexFile {
    pub fn class_def(&self, index: u32) -> Result<ClassDef> {
        let mut entry = self.entry(Table::Classes, index)?;
        let optional = |table, index| (index != NO_INDEX).then(|| self.check_index(table, index)).transpose();
        Ok(ClassDef {
            index,
            class: self.check_index(Table::Types, entry.u32()?)?,
            access: AccessFlags::from_bits_retain(entry.u32()?),
            superclass: optional(Table::Types, entry.u32()?)?,
            interfaces_offset: entry.u32()?,
            source_file: optional(Table::Strings, entry.u32()?)?,
            annotations_offset: entry.u32()?,
            data_offset: entry.u32()?,
            static_values_offset: entry.u32()?,
        })
    }

    pub fn class_defs(&self) -> impl Iterator<Item = Result<ClassDef>> {
        (0..self.count(Table::Classes)).map(|index| self.class_def(index))
    }

    /// The first definition of the class with this descriptor.
    pub fn find_class(&self, descriptor: &[u8]) -> Result<Option<ClassDef>> {
        self.find_type(descriptor)?.map_or(Ok(None), |wanted| self.definition_of(wanted))
    }

    /// The same for a type index.
    pub fn definition_of(&self, wanted: u32) -> Result<Option<ClassDef>> {
        let definitions = self.definitions.get_or_init(|| {
            let defined = |index| Some((self.entry(Table::Classes, index).ok()?.u32().ok()?, index));
            let mut definitions: Box<[_]> = (0..self.count(Table::Classes)).filter_map(defined).collect();
            definitions.sort_unstable();
            definitions
        });
        let first = definitions.get(definitions.partition_point(|&(class, _)| class < wanted));
        first.filter(|&&(class, _)| class == wanted).map(|&(_, index)| self.class_def(index)).transpose()
    }

    pub fn interfaces(&self, class: &ClassDef) -> Result<TypeList<'_>> {
        self.type_list(class.interfaces_offset)
    }

    pub fn class_data(&self, class: &ClassDef) -> Result<ClassData> {
        if class.data_offset == 0 {
            return Ok(ClassData::default());
        }
        let mut data = self.item("class data", class.data_offset);
        let counts = [data.uleb()?, data.uleb()?, data.uleb()?, data.uleb()?];
        Ok(ClassData {
            static_fields: self.encoded_fields(&mut data, counts[0])?,
            instance_fields: self.encoded_fields(&mut data, counts[1])?,
            direct_methods: self.encoded_methods(&mut data, counts[2])?,
            virtual_methods: self.encoded_methods(&mut data, counts[3])?,
        })
    }

    fn encoded_fields(&self, data: &mut Cursor, count: u32) -> Result<Vec<EncodedField>> {
        let mut index = 0u32;
        data.list(count, |data| {
            index = self.check_index(Table::Fields, index.saturating_add(data.uleb()?))?;
            Ok(EncodedField { index, access: AccessFlags::from_bits_retain(data.uleb()?) })
        })
    }

    fn encoded_methods(&self, data: &mut Cursor, count: u32) -> Result<Vec<EncodedMethod>> {
        let mut index = 0u32;
        data.list(count, |data| {
            index = self.check_index(Table::Methods, index.saturating_add(data.uleb()?))?;
            let access = AccessFlags::from_bits_retain(data.uleb()?);
            Ok(EncodedMethod { index, access, code_offset: Some(data.uleb()?).filter(|&offset| offset != 0) })
        })
    }

    /// The initial values of the first static fields; the rest start as zero. Types are not checked.
    pub fn static_values(&self, class: &ClassDef) -> Result<Vec<Value>> {
        match class.static_values_offset {
            0 => Ok(Vec::new()),
            offset => self.encoded_array(&mut self.item("array of static values", offset), 0),
        }
    }
}

//! Strings, types, prototypes, fields, methods and method handles, by index.

use std::cmp::Ordering;

use super::{DexFile, Result, Table};
use crate::model::HandleKind;
use crate::mutf8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldId {
    /// A type index.
    pub class: u32,
    /// A type index.
    pub field_type: u32,
    /// A string index.
    pub name: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodId {
    /// A type index.
    pub class: u32,
    /// A prototype index.
    pub proto: u32,
    /// A string index.
    pub name: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct ProtoId<'a> {
    /// A string index. The string has a letter for the return type, then one for each parameter.
    pub shorty: u32,
    /// A type index.
    pub return_type: u32,
    /// At most 255.
    pub parameters: TypeList<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodHandleId {
    pub kind: HandleKind,
    /// A field index if the kind is an accessor, else a method index.
    pub member: u32,
}

/// A list of type indices.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypeList<'a>(&'a [[u8; 2]]);

impl<'a> TypeList<'a> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone + 'a {
        self.0.iter().map(|&index| u16::from_le_bytes(index).into())
    }
}

impl DexFile {
    /// The MUTF-8 bytes of a string. They are not checked to be well formed.
    pub fn string(&self, index: u32) -> Result<&[u8]> {
        let mut data = self.item("string", self.entry(Table::Strings, index)?.u32()?);
        // A unit takes at least one byte, so the end of an ASCII string is found at once.
        let units = data.uleb()? as usize;
        let beyond = data.rest().iter().skip(units).position(|&byte| byte == 0);
        data.bytes(units + beyond.ok_or_else(|| data.outside())?)
    }

    /// The descriptor of a type, such as `[Ljava/lang/String;`.
    pub fn type_descriptor(&self, index: u32) -> Result<&[u8]> {
        self.string(self.entry(Table::Types, index)?.u32()?)
    }

    pub fn proto_id(&self, index: u32) -> Result<ProtoId<'_>> {
        let mut entry = self.entry(Table::Protos, index)?;
        let (shorty, return_type, parameters) = (entry.u32()?, entry.u32()?, self.type_list(entry.u32()?)?);
        if parameters.len() > 255 {
            return Err(entry.malformed("is a prototype with more than 255 parameters"));
        }
        Ok(ProtoId { shorty, return_type, parameters })
    }

    /// The shorty of a prototype: `VLI` for `([JI)V`.
    pub fn shorty(&self, proto: u32) -> Result<&[u8]> {
        self.string(self.entry(Table::Protos, proto)?.u32()?)
    }

    #[inline]
    pub fn field_id(&self, index: u32) -> Result<FieldId> {
        let mut entry = self.entry(Table::Fields, index)?;
        Ok(FieldId { class: entry.u16()?.into(), field_type: entry.u16()?.into(), name: entry.u32()? })
    }

    #[inline]
    pub fn method_id(&self, index: u32) -> Result<MethodId> {
        let mut entry = self.entry(Table::Methods, index)?;
        Ok(MethodId { class: entry.u16()?.into(), proto: entry.u16()?.into(), name: entry.u32()? })
    }

    pub fn method_handle_id(&self, index: u32) -> Result<MethodHandleId> {
        let mut entry = self.entry(Table::MethodHandles, index)?;
        let (kind, _unused, member) = (entry.u16()?, entry.u16()?, entry.u16()?.into());
        let kind = HandleKind::from_code(kind);
        Ok(MethodHandleId {
            kind: kind.ok_or_else(|| entry.malformed("is no kind of method handle"))?,
            member,
        })
    }

    pub(super) fn type_list(&self, offset: u32) -> Result<TypeList<'_>> {
        if offset == 0 {
            return Ok(TypeList::default());
        }
        let mut list = self.item("type list", offset);
        let count = list.u32()?;
        Ok(TypeList(list.records(count)?))
    }

    /// The index of a string, by binary search.
    pub fn find_string(&self, text: &[u8]) -> Result<Option<u32>> {
        self.search(Table::Strings, |index| Ok(mutf8::compare(self.string(index)?, text)))
    }

    /// The index of a type, by binary search.
    pub fn find_type(&self, descriptor: &[u8]) -> Result<Option<u32>> {
        self.search(Table::Types, |index| Ok(mutf8::compare(self.type_descriptor(index)?, descriptor)))
    }

    fn search(&self, table: Table, compare: impl Fn(u32) -> Result<Ordering>) -> Result<Option<u32>> {
        let (mut low, mut high) = (0, self.count(table));
        while low < high {
            let middle = low.midpoint(high);
            match compare(middle)? {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Ok(Some(middle)),
            }
        }
        Ok(None)
    }
}

//! Turns indices into the owned names of the [`model`](crate::model).

use std::sync::PoisonError;

use super::{DexFile, Result, Table};
use crate::model::{CallSite, FieldRef, Member, MethodHandle, MethodRef, Proto, Text, Value};

/// Strings of more bytes than this are copied only once.
const LONG_TEXT: usize = 256;

impl DexFile {
    pub fn text(&self, string: u32) -> Result<Text> {
        let bytes = self.string(string)?;
        if bytes.len() <= LONG_TEXT {
            return Ok(Text::from_mutf8(bytes));
        }
        let mut texts = self.long_texts.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(texts.entry(string).or_insert_with(|| Text::from_mutf8(bytes)).clone())
    }

    pub fn type_text(&self, index: u32) -> Result<Text> {
        self.text(self.entry(Table::Types, index)?.u32()?)
    }

    /// A prototype as a method descriptor.
    pub fn proto(&self, index: u32) -> Result<Proto> {
        let id = self.proto_id(index)?;
        let parameters = id.parameters.iter().map(|parameter| self.type_descriptor(parameter));
        Ok(Proto::new(parameters.collect::<Result<Vec<_>>>()?, self.type_descriptor(id.return_type)?))
    }

    pub fn field_ref(&self, index: u32) -> Result<FieldRef> {
        let id = self.field_id(index)?;
        Ok(FieldRef::new(self.type_text(id.class)?, self.text(id.name)?, self.type_text(id.field_type)?))
    }

    pub fn method_ref(&self, index: u32) -> Result<MethodRef> {
        let id = self.method_id(index)?;
        Ok(MethodRef::new(self.type_text(id.class)?, self.text(id.name)?, self.proto(id.proto)?))
    }

    pub fn method_handle(&self, index: u32) -> Result<MethodHandle> {
        let id = self.method_handle_id(index)?;
        let member = if id.kind.is_accessor() {
            Member::Field(self.field_ref(id.member)?)
        } else {
            Member::Method(self.method_ref(id.member)?)
        };
        Ok(MethodHandle { kind: id.kind, member })
    }

    pub fn call_site(&self, index: u32) -> Result<CallSite> {
        let mut item = self.item("call site", self.entry(Table::CallSites, index)?.u32()?);
        let mut values = self.encoded_array(&mut item, 0)?.into_iter();
        match [values.next(), values.next(), values.next()] {
            [
                Some(Value::MethodHandle(bootstrap)),
                Some(Value::String(name)),
                Some(Value::MethodType(proto)),
            ] => Ok(CallSite { bootstrap, name, proto, arguments: values.collect() }),
            _ => Err(item.malformed("does not start with a method handle, a name and a method type")),
        }
    }
}

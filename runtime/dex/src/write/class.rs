//! Writes a class's definition and its members.

use super::sections::{Item, Place, Section};
use super::{WriteError, Writer};
use crate::AccessFlags;
use crate::model::{Class, Field, Method, Text, Value};
use crate::read::NO_INDEX;

impl<'a> Writer<'a> {
    pub(super) fn class(&mut self, class: &'a Class) -> Result<(), WriteError> {
        let pools = &self.pools;
        let fields = by_index(class, &class.fields, |field| {
            (pools.fields.index(&[&*class.descriptor, &field.name, &field.descriptor]), &field.name)
        })?;
        let methods = by_index(class, &class.methods, |method| {
            (pools.methods.index(&[&*class.descriptor, &method.name, &method.proto.0]), &method.name)
        })?;
        let type_index = |descriptor: &Text| pools.types.index(&**descriptor);
        let interfaces: Vec<u32> = class.interfaces.iter().map(type_index).collect();

        let mut definition = Item::default();
        definition
            .u32(type_index(&class.descriptor))
            .u32(class.access.bits())
            .u32(class.superclass.as_ref().map_or(NO_INDEX, type_index))
            .offset(self.sections.type_list(&interfaces))
            .u32(class.source_file.as_ref().map_or(NO_INDEX, |name| pools.strings.index(&**name)))
            .offset(self.annotation_directory(&class.annotations, &fields, &methods))
            .offset(self.class_data(class, &fields, &methods)?)
            .offset(self.static_values(&fields));
        self.sections.add(Section::ClassDefs, &definition);
        Ok(())
    }

    fn class_data(
        &mut self,
        class: &Class,
        fields: &[(u32, &Field)],
        methods: &[(u32, &'a Method)],
    ) -> Result<Option<Place>, WriteError> {
        if fields.is_empty() && methods.is_empty() {
            return Ok(None);
        }
        let (statics, instance): (Vec<_>, Vec<_>) =
            fields.iter().partition(|(_, field)| field.access.is_static());
        let (direct, virtuals): (Vec<_>, Vec<_>) =
            methods.iter().partition(|(_, method)| flags(method).is_direct());
        let mut data = Item::default();
        for count in [statics.len(), instance.len(), direct.len(), virtuals.len()] {
            data.uleb(count as u32);
        }
        for (step, field) in [statics, instance].into_iter().flat_map(with_index_steps) {
            data.uleb(step).uleb(field.access.bits());
        }
        for (step, method) in [direct, virtuals].into_iter().flat_map(with_index_steps) {
            let code = method.code.as_ref().map(|code| self.code_item(method, code)).transpose();
            let name = || format!("{}->{}{}", class.descriptor, method.name, method.proto);
            let code = code.map_err(|cause| WriteError::Code { method: name(), cause })?;
            data.uleb(step).uleb(flags(method).bits()).uleb(code.unwrap_or(0));
        }
        Ok(Some(self.sections.add(Section::ClassData, &data)))
    }

    fn static_values(&mut self, fields: &[(u32, &Field)]) -> Option<Place> {
        let last = fields
            .iter()
            .rposition(|(_, field)| field.access.is_static() && field.initial_value.is_some())?;
        let statics =
            fields[..=last].iter().map(|&(_, field)| field).filter(|field| field.access.is_static());
        let value =
            |field: &Field| field.initial_value.clone().unwrap_or(Value::default_of(&field.descriptor));
        let mut array = Item::default();
        self.pools.array(&mut array, &statics.map(value).collect::<Vec<_>>());
        Some(self.sections.share(Section::EncodedArrays, &array))
    }
}

fn flags(method: &Method) -> AccessFlags {
    match method.name.as_bytes() {
        b"<init>" | b"<clinit>" => method.access | AccessFlags::CONSTRUCTOR,
        _ => method.access,
    }
}

/// The members with their indices, in that order.
fn by_index<'a, M>(
    class: &Class,
    members: &'a [M],
    identify: impl Fn(&'a M) -> (u32, &'a Text),
) -> Result<Vec<(u32, &'a M)>, WriteError> {
    let mut sorted: Vec<_> = members.iter().map(|member| (identify(member).0, member)).collect();
    sorted.sort_unstable_by_key(|&(index, _)| index);
    match sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => {
            Err(WriteError::Duplicate { name: format!("{}->{}", class.descriptor, identify(pair[0].1).1) })
        }
        None => Ok(sorted),
    }
}

/// Class data gives each index as the step from the one before.
fn with_index_steps<M>(members: Vec<(u32, &M)>) -> impl Iterator<Item = (u32, &M)> {
    let mut previous = 0;
    members.into_iter().map(move |(index, member)| (index - std::mem::replace(&mut previous, index), member))
}

//! Collects the strings, types and members that classes name, and numbers them.

use std::borrow::{Borrow, Cow};
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::sections::{Item, Section, Sections};
use crate::model::{
    Annotation, Class, Code, EncodedAnnotation, FieldRef, Member, MethodHandle, MethodRef, Operand, Proto,
    Value,
};
use crate::read::Table;
use crate::{descriptor, mutf8};

/// A member's class, name, and type or method descriptor.
pub(super) type MemberKey<'a> = [&'a [u8]; 3];

pub(super) fn field_key(field: &FieldRef) -> MemberKey<'_> {
    [&field.class, &field.name, &field.descriptor]
}

pub(super) fn method_key(method: &MethodRef) -> MemberKey<'_> {
    [&method.class, &method.name, &method.proto.0]
}

/// Distinct keys, numbered first in order of arrival and then in the order of the file.
pub(super) struct Pool<K>(FxHashMap<K, u32>);

impl<K> Default for Pool<K> {
    fn default() -> Self {
        Pool(FxHashMap::default())
    }
}

impl<K: Hash + Eq> Pool<K> {
    /// Whether `key` is new.
    fn add(&mut self, key: K) -> bool {
        let next = self.len();
        let entry = self.0.entry(key);
        let is_new = matches!(entry, Entry::Vacant(_));
        entry.or_insert(next);
        is_new
    }

    fn len(&self) -> u32 {
        self.0.len() as u32
    }

    fn truncate(&mut self, length: u32) {
        self.0.retain(|_, index| *index < length);
    }

    /// Renumbers the keys in the order of their ranks, and gives those ranks in that order.
    fn sort<'s, R: Ord>(&'s mut self, rank: impl Fn(&'s K) -> R) -> impl Iterator<Item = R> {
        let mut entries: Vec<_> = self.0.iter_mut().map(|(key, index)| (rank(key), index)).collect();
        entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
        (0..).zip(&mut entries).for_each(|(position, (_, index))| **index = position);
        entries.into_iter().map(|(rank, _)| rank)
    }

    /// The number of a key that was collected.
    pub fn index<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> u32
    where
        K: Borrow<Q>,
    {
        self.0[key]
    }
}

/// A string, in the order of the format.
#[derive(PartialEq, Eq)]
struct Sorted<'a>(&'a [u8]);

impl Ord for Sorted<'_> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        mutf8::compare(self.0, other.0)
    }
}

impl PartialOrd for Sorted<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Default)]
pub(super) struct Pools<'a> {
    pub strings: Pool<Cow<'a, [u8]>>,
    pub types: Pool<&'a [u8]>,
    pub protos: Pool<&'a [u8]>,
    pub fields: Pool<MemberKey<'a>>,
    pub methods: Pool<MemberKey<'a>>,
    pub handles: Pool<&'a MethodHandle>,
    call_sites: u32,
    /// Whether anything needs `java.lang.invoke`.
    uses_handles: bool,
}

fn shorty(proto: &[u8]) -> Vec<u8> {
    let types = std::iter::once(descriptor::return_type(proto)).chain(descriptor::parameters(proto));
    types.map(descriptor::shorty_letter).collect()
}

impl<'a> Pools<'a> {
    /// The names of as many of the first `classes` as one file has room for, and how many that is.
    pub fn collect(classes: &'a [Class]) -> (Pools<'a>, usize) {
        let mut pools = Pools::default();
        // Growing a table hashes its keys again.
        let members: usize =
            classes.iter().take(64).map(|class| class.methods.len() + class.fields.len()).sum();
        pools.strings.0.reserve(6 * members + 16);
        pools.methods.0.reserve(3 * members);
        [&mut pools.types, &mut pools.protos].into_iter().for_each(|pool| pool.0.reserve(2 * members + 8));
        for (position, class) in classes.iter().enumerate() {
            let [strings, types, protos, fields, methods, handles, call_sites] = pools.counts();
            pools.add_class(class);
            if pools.counts()[1..].iter().any(|&count| count > u16::MAX.into()) {
                pools.strings.truncate(strings);
                pools.types.truncate(types);
                pools.protos.truncate(protos);
                pools.fields.truncate(fields);
                pools.methods.truncate(methods);
                pools.handles.truncate(handles);
                pools.call_sites = call_sites;
                return (pools, position);
            }
        }
        (pools, classes.len())
    }

    fn counts(&self) -> [u32; 7] {
        let Pools { strings, types, protos, fields, methods, handles, call_sites, .. } = self;
        [strings.len(), types.len(), protos.len(), fields.len(), methods.len(), handles.len(), *call_sites]
    }

    /// The bytes between the header and the data.
    pub fn size_of_ids(&self, classes: usize) -> u32 {
        use Table::*;
        let tables = [Strings, Types, Protos, Fields, Methods, MethodHandles, CallSites];
        let ids: u32 =
            tables.into_iter().zip(self.counts()).map(|(table, count)| table.entry_size() * count).sum();
        ids + classes as u32 * Classes.entry_size()
    }

    /// 037 has default methods, 039 method handles, and 040 spaces in names.
    pub fn version(&self) -> u16 {
        let is_space = |unit| matches!(unit, 0x20 | 0xa0 | 0x2000..=0x200a | 0x202f);
        let members = self.fields.0.keys().chain(self.methods.0.keys()).map(|[_, name, _]| name);
        if members.chain(self.types.0.keys()).any(|name| mutf8::units(name).any(is_space)) {
            40
        } else if self.uses_handles {
            39
        } else {
            37
        }
    }

    /// Gives everything its final index, and writes the tables of ids.
    pub fn sort_and_write(&mut self, sections: &mut Sections) {
        for Sorted(string) in self.strings.sort(|string| Sorted(string)) {
            let length = mutf8::utf16_length(string) as u32;
            let data = sections.add(Section::Strings, Item::default().uleb(length).raw(string).u8(0));
            sections.add(Section::StringIds, Item::default().offset(Some(data)));
        }
        let string = |string: &[u8]| self.strings.index(string);
        for descriptor in self.types.sort(|descriptor| string(descriptor)) {
            sections.add(Section::TypeIds, Item::default().u32(descriptor));
        }
        let type_index = |descriptor: &[u8]| self.types.index(descriptor);
        for (returned, parameters, shorty) in self.protos.sort(|proto| {
            let parameters: Vec<u32> = descriptor::parameters(proto).map(type_index).collect();
            (type_index(descriptor::return_type(proto)), parameters, string(&shorty(proto)))
        }) {
            let parameters = sections.type_list(&parameters);
            sections.add(Section::ProtoIds, Item::default().u32(shorty).u32(returned).offset(parameters));
        }
        let members = [
            (&mut self.fields, &self.types, Section::FieldIds),
            (&mut self.methods, &self.protos, Section::MethodIds),
        ];
        for (pool, types, section) in members {
            let rank = |&[class, name, of]: &MemberKey| (type_index(class), string(name), types.index(of));
            for (class, name, of) in pool.sort(rank) {
                sections.add(section, Item::default().u16(class as u16).u16(of as u16).u32(name));
            }
        }
        for (kind, member) in self.handles.sort(|handle| match &handle.member {
            Member::Field(field) => (handle.kind as u16, self.fields.index(&field_key(field))),
            Member::Method(method) => (handle.kind as u16, self.methods.index(&method_key(method))),
        }) {
            sections.add(Section::MethodHandles, Item::default().u32(kind.into()).u32(member));
        }
    }

    fn add_string(&mut self, string: &'a [u8]) {
        self.strings.add(Cow::Borrowed(string));
    }

    fn add_type(&mut self, descriptor: &'a [u8]) {
        if self.types.add(descriptor) {
            self.add_string(descriptor);
        }
    }

    fn add_proto(&mut self, proto: &'a [u8]) {
        if self.protos.add(proto) {
            self.strings.add(Cow::Owned(shorty(proto)));
            self.add_type(descriptor::return_type(proto));
            descriptor::parameters(proto).for_each(|parameter| self.add_type(parameter));
        }
    }

    fn add_field(&mut self, key @ [class, name, descriptor]: MemberKey<'a>) {
        if self.fields.add(key) {
            self.add_type(class);
            self.add_string(name);
            self.add_type(descriptor);
        }
    }

    fn add_method(&mut self, key @ [class, name, proto]: MemberKey<'a>) {
        if self.methods.add(key) {
            self.add_type(class);
            self.add_string(name);
            self.add_proto(proto);
        }
    }

    fn add_method_type(&mut self, proto: &'a Proto) {
        self.uses_handles = true;
        self.add_proto(&proto.0);
    }

    fn add_handle(&mut self, handle: &'a MethodHandle) {
        self.uses_handles = true;
        self.handles.add(handle);
        match &handle.member {
            Member::Field(field) => self.add_field(field_key(field)),
            Member::Method(method) => self.add_method(method_key(method)),
        }
    }

    fn add_class(&mut self, class: &'a Class) {
        self.add_type(&class.descriptor);
        class.superclass.iter().chain(&class.interfaces).for_each(|supertype| self.add_type(supertype));
        class.source_file.iter().for_each(|name| self.add_string(name));
        self.add_annotations(&class.annotations);
        for field in &class.fields {
            self.add_field([&class.descriptor, &field.name, &field.descriptor]);
            field.initial_value.iter().for_each(|value| self.add_value(value));
            self.add_annotations(&field.annotations);
        }
        for method in &class.methods {
            self.add_method([&class.descriptor, &method.name, &method.proto.0]);
            method.code.iter().for_each(|code| self.add_code(code));
            self.add_annotations(&method.annotations);
            method.parameter_annotations.iter().for_each(|annotations| self.add_annotations(annotations));
        }
    }

    fn add_code(&mut self, code: &'a Code) {
        code.parameter_names.iter().flatten().for_each(|name| self.add_string(name));
        let handlers = code.tries.iter().flat_map(|range| &range.handlers);
        handlers.flat_map(|handler| &handler.exception).for_each(|exception| self.add_type(exception));
        for instruction in code.instructions() {
            match &instruction.operand {
                Operand::String(string) => self.add_string(string),
                Operand::Type(descriptor) => self.add_type(descriptor),
                Operand::Field(field) => self.add_field(field_key(field)),
                Operand::Method(method) => self.add_method(method_key(method)),
                Operand::Polymorphic(method, proto) => {
                    self.add_method(method_key(method));
                    self.add_method_type(proto);
                }
                Operand::CallSite(site) => {
                    self.call_sites += 1;
                    self.add_handle(&site.bootstrap);
                    self.add_string(&site.name);
                    self.add_method_type(&site.proto);
                    site.arguments.iter().for_each(|argument| self.add_value(argument));
                }
                Operand::MethodHandle(handle) => self.add_handle(handle),
                Operand::Proto(proto) => self.add_method_type(proto),
                Operand::None
                | Operand::Literal(_)
                | Operand::Target(_)
                | Operand::Switch(_)
                | Operand::ArrayData { .. } => {}
            }
        }
    }

    fn add_annotations(&mut self, annotations: &'a [Annotation]) {
        annotations.iter().for_each(|annotation| self.add_annotation(&annotation.value));
    }

    fn add_annotation(&mut self, annotation: &'a EncodedAnnotation) {
        self.add_type(&annotation.descriptor);
        for (name, value) in &annotation.elements {
            self.add_string(name);
            self.add_value(value);
        }
    }

    fn add_value(&mut self, value: &'a Value) {
        match value {
            Value::String(string) => self.add_string(string),
            Value::Type(descriptor) => self.add_type(descriptor),
            Value::Field(field) | Value::Enum(field) => self.add_field(field_key(field)),
            Value::Method(method) => self.add_method(method_key(method)),
            Value::MethodType(proto) => self.add_method_type(proto),
            Value::MethodHandle(handle) => self.add_handle(handle),
            Value::Array(values) => values.iter().for_each(|value| self.add_value(value)),
            Value::Annotation(annotation) => self.add_annotation(annotation),
            _ => {}
        }
    }
}

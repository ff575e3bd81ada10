//! Answers the verifier's questions from DEX files alone, for use with no VM.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::OBJECT;
use super::{Ancestry, Classes};
use crate::model::{Member, Text};
use crate::read::{ClassDef, Result, Table};
use crate::{AccessFlags, DexFile, mutf8};

/// The classes of some files. The first definition of a class wins.
pub struct ClassPath<'a> {
    definitions: FxHashMap<&'a [u8], (&'a DexFile, ClassDef)>,
    /// The name and descriptor of each member, for the classes that have been searched.
    members: Mutex<FxHashMap<&'a [u8], Members>>,
}

type Members = FxHashSet<(Text, Text)>;

#[derive(PartialEq)]
struct ClassIsMissing;

impl<'a> ClassPath<'a> {
    pub fn new(files: impl IntoIterator<Item = &'a DexFile>) -> Result<Self> {
        Self { definitions: FxHashMap::default(), members: Mutex::default() }.followed_by(files)
    }

    pub fn followed_by(mut self, files: impl IntoIterator<Item = &'a DexFile>) -> Result<Self> {
        for dex in files {
            for class in dex.class_defs() {
                let class = class?;
                self.definitions.entry(dex.type_descriptor(class.class)?).or_insert((dex, class));
            }
        }
        Ok(self)
    }

    pub fn without(mut self, is_left_out: impl Fn(&[u8]) -> bool) -> Self {
        self.definitions.retain(|descriptor, _| !is_left_out(descriptor));
        self
    }

    /// The classes that the file names but that are not here, and such members of the classes that are.
    pub fn missing_from(&self, dex: &DexFile) -> Result<BTreeSet<String>> {
        let mut missing = BTreeSet::new();
        for index in 0..dex.count(Table::Types) {
            let descriptor = dex.type_descriptor(index)?;
            let element = &descriptor[descriptor.iter().take_while(|&&byte| byte == b'[').count()..];
            // System annotations are names that no class stands behind.
            let is_system =
                element.starts_with(b"Ldalvik/annotation/") || element.starts_with(b"Ldalvik/run/");
            if element.starts_with(b"L") && !is_system && !self.definitions.contains_key(element) {
                missing.insert(mutf8::decode_lossy(element).into_owned());
            }
        }
        let fields = (0..dex.count(Table::Fields)).map(|index| dex.field_ref(index).map(Member::Field));
        let methods = (0..dex.count(Table::Methods)).map(|index| dex.method_ref(index).map(Member::Method));
        for member in fields.chain(methods) {
            let member = member?;
            if self.resolve(&member) == Ok(None) {
                missing.insert(match member {
                    Member::Field(field) => field.to_string(),
                    Member::Method(method) => method.to_string(),
                });
            }
        }
        Ok(missing)
    }

    /// The class or interface that declares the member, if any does.
    fn resolve(&self, member: &Member) -> std::result::Result<Option<&'a [u8]>, ClassIsMissing> {
        let (named, key) = match member {
            Member::Field(field) => (&field.class, (field.name.clone(), field.descriptor.clone())),
            Member::Method(method) => (&method.class, (method.name.clone(), method.proto.0.clone())),
        };
        let mut classes =
            self.lineage(if named.starts_with(b"[") { OBJECT } else { named }).ok_or(ClassIsMissing)?;
        let mut seen = FxHashSet::default();
        for next in 0.. {
            let Some(&(dex, class)) = classes.get(next) else { break };
            let descriptor = dex.type_descriptor(class.class).or(Err(ClassIsMissing))?;
            let mut members = self.members.lock().unwrap_or_else(PoisonError::into_inner);
            if members.entry(descriptor).or_insert_with(|| members_of(dex, &class)).contains(&key) {
                return Ok(Some(descriptor));
            }
            let interfaces = dex.interfaces(&class).unwrap_or_default().iter();
            for interface in
                interfaces.flat_map(|index| dex.type_descriptor(index)).filter(|&it| seen.insert(it))
            {
                classes.push(*self.definitions.get(interface).ok_or(ClassIsMissing)?);
            }
        }
        Ok(None)
    }

    /// The class and its superclasses; `None` if one is missing, or they go round in a circle.
    fn lineage(&self, descriptor: &[u8]) -> Option<Vec<(&'a DexFile, ClassDef)>> {
        let mut lineage = vec![*self.definitions.get(descriptor)?];
        while let Some(&(dex, ClassDef { superclass: Some(superclass), .. })) = lineage.last() {
            let is_circular = lineage.len() > self.definitions.len();
            lineage
                .push(*self.definitions.get(dex.type_descriptor(superclass).ok()?).filter(|_| !is_circular)?);
        }
        Some(lineage)
    }
}

impl Classes for ClassPath<'_> {
    fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry> {
        let lineage = self.lineage(descriptor)?;
        let superclasses = lineage[1..].iter().map(|(dex, class)| dex.type_text(class.class).ok());
        let is_interface = lineage[0].1.access.contains(AccessFlags::INTERFACE);
        Some(Ancestry { is_interface, superclasses: superclasses.collect::<Option<_>>()? })
    }

    fn declaring_class(&self, member: &Member) -> Option<Text> {
        self.resolve(member).ok()?.map(Text::from_mutf8)
    }

    fn trusts_missing_classes(&self) -> bool {
        true
    }
}

fn members_of(dex: &DexFile, class: &ClassDef) -> Members {
    let data = dex.class_data(class).unwrap_or_default();
    let fields =
        data.fields().flat_map(|field| dex.field_ref(field.index)).map(|it| (it.name, it.descriptor));
    let methods =
        data.methods().flat_map(|method| dex.method_ref(method.index)).map(|it| (it.name, it.proto.0));
    fields.chain(methods).collect()
}

//! Answers the verifier's questions from DEX files alone, for use with no VM.

use rustc_hash::FxHashMap;

use super::{Ancestry, Classes};
use crate::model::{Member, Text};
use crate::read::{ClassDef, Result};
use crate::{AccessFlags, DexFile};

/// The classes of some files. The first definition of a class wins.
pub struct ClassPath<'a> {
    definitions: FxHashMap<&'a [u8], (&'a DexFile, ClassDef)>,
}

impl<'a> ClassPath<'a> {
    pub fn new(files: impl IntoIterator<Item = &'a DexFile>) -> Result<Self> {
        let mut definitions = FxHashMap::default();
        for dex in files {
            for class in dex.class_defs() {
                let class = class?;
                definitions.entry(dex.type_descriptor(class.class)?).or_insert((dex, class));
            }
        }
        Ok(Self { definitions })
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
        let named = match member {
            Member::Field(field) => &field.class,
            Member::Method(method) => &method.class,
        };
        let declares = |dex: &DexFile, class: &ClassDef| {
            let data = dex.class_data(class).unwrap_or_default();
            match member {
                Member::Field(wanted) => data
                    .fields()
                    .filter_map(|each| dex.field_ref(each.index).ok())
                    .any(|each| each.name == wanted.name && each.descriptor == wanted.descriptor),
                Member::Method(wanted) => data
                    .methods()
                    .filter_map(|each| dex.method_ref(each.index).ok())
                    .any(|each| each.name == wanted.name && each.proto == wanted.proto),
            }
        };
        let (dex, class) = self.lineage(named)?.into_iter().find(|(dex, class)| declares(dex, class))?;
        dex.type_text(class.class).ok()
    }

    fn trusts_missing_classes(&self) -> bool {
        true
    }
}

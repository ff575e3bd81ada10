//! A DEX file in a loader, with what its indices have been resolved to.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_abi::ClassWord;
use dalvik_dex::read::Table;
use dalvik_dex::{DexError, DexFile};
use dalvik_warmup::Lessons;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::dynamic::{Dynamic, Linked};
use super::{LinkError, Loader};
use crate::{Base, Class, Group, Runtime, Unheld};

pub struct LinkedDex {
    pub file: Arc<DexFile>,
    pub lessons: Arc<Lessons>,
    loader: Unheld<Loader>,
    group: Unheld<Group>,
    /// The translation of one class file. Its classes know one another directly, not through the loader.
    pub is_translation: bool,
    /// Whether the definitions of its classes need no check.
    pub(super) is_sound: bool,
    /// The descriptor of the host of the nest that those classes have joined, if they are a hidden class's.
    pub(super) joined_nest: OnceLock<Box<[u8]>>,
    pub(super) dynamic: Mutex<FxHashMap<(ClassWord, Dynamic), Linked>>,
    base: Base,
    /// The metadata offset of a class word for each type; those that are never used cost no memory.
    types: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Provenance {
    Given,
    Translated { is_sound: bool },
}

impl LinkedDex {
    #[inline]
    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    #[inline]
    pub(super) fn group(&self) -> &Group {
        &self.group
    }

    fn type_slot(&self, index: u32) -> Result<&AtomicU32, DexError> {
        let offset = self.types + self.file.check_index(Table::Types, index)? * 4;
        // SAFETY: the index is in the file's own table.
        Ok(unsafe { self.base.word(offset) })
    }

    /// The class that a type index has been resolved to.
    #[inline]
    pub fn resolved_type(&self, index: u32) -> Option<&Class> {
        let word = self.type_slot(index).ok()?.load(Ordering::Acquire);
        // SAFETY: the promise made to `record_type`.
        (word != 0).then(|| unsafe { self.base.class(ClassWord(word)) })
    }

    /// Resolves a type index to `class`, unless another thread was quicker, and returns what stands.
    ///
    /// # Safety
    /// `class` is this file's own, or its loader has recorded it.
    pub(super) unsafe fn record_type(&self, index: u32, class: &Class) -> Result<&Class, DexError> {
        let _ = self.type_slot(index)?.compare_exchange(0, class.word.0, Ordering::AcqRel, Ordering::Acquire);
        Ok(self.resolved_type(index).expect("it was just recorded"))
    }

    /// The class that a type index would be resolved to, if that would need no loading.
    pub fn loaded_type(&self, index: u32) -> Option<&Class> {
        self.resolved_type(index)
            .or_else(|| self.loader().find_loaded(self.file.type_descriptor(index).ok()?))
    }

    /// A prototype as `(I[J)V`.
    pub fn method_descriptor(&self, proto: u32) -> Result<Vec<u8>, DexError> {
        let proto = self.file.proto_id(proto)?;
        let mut descriptor = Vec::with_capacity(64);
        descriptor.push(b'(');
        for parameter in proto.parameters.iter() {
            descriptor.extend_from_slice(self.file.type_descriptor(parameter)?);
        }
        descriptor.push(b')');
        descriptor.extend_from_slice(self.file.type_descriptor(proto.return_type)?);
        Ok(descriptor)
    }
}

impl Runtime {
    /// `group` is that of `loader`, or of one of its hidden classes.
    pub(super) fn link_dex<'a>(
        &self,
        lessons: Arc<Lessons>,
        loader: &Loader,
        group: &'a Group,
        provenance: Provenance,
    ) -> Result<&'a LinkedDex, LinkError> {
        let file = Arc::clone(&lessons.file);
        self.assert_owns(loader);
        let types = self.allocate_metadata(group, file.count(Table::Types) as usize * 4 + 8)?;
        self.add_weight(group, file.bytes().len());
        let (base, joined_nest, dynamic) = (self.base(), OnceLock::new(), Mutex::default());
        // SAFETY: the result goes in `group`, which keeps that loader.
        let (loader, own) = unsafe { (Unheld::new(loader), Unheld::new(group)) };
        Ok(group.keep(LinkedDex {
            file,
            loader,
            group: own,
            lessons,
            is_translation: provenance != Provenance::Given,
            is_sound: provenance == Provenance::Translated { is_sound: true } || loader.is_boot(),
            joined_nest,
            dynamic,
            base,
            types,
        }))
    }
}

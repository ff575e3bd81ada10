//! A DEX file in a loader, with what its indices have been resolved to.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_abi::ClassWord;
use dalvik_dex::read::Table;
use dalvik_dex::{DexError, DexFile};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::dynamic::{Dynamic, Linked};
use super::{LinkError, Loader};
use crate::{Base, Class, Group, Runtime};

pub struct LinkedDex {
    pub file: Arc<DexFile>,
    pub(crate) loader: &'static Loader,
    pub(crate) group: &'static Group,
    /// The translation of one class file. Its classes know one another directly, not through the loader.
    pub is_translation: bool,
    /// The descriptor of the host of the nest that those classes have joined, if they are a hidden class's.
    pub(super) joined_nest: OnceLock<Box<[u8]>>,
    pub(super) dynamic: Mutex<FxHashMap<(ClassWord, Dynamic), Linked>>,
    base: Base,
    /// The metadata offset of a class word for each type; those that are never used cost no memory.
    types: u32,
}

impl LinkedDex {
    #[inline]
    pub fn loader(&self) -> &'static Loader {
        self.loader
    }

    #[inline]
    pub(super) fn group(&self) -> &'static Group {
        self.group
    }

    fn type_slot(&self, index: u32) -> Result<&'static AtomicU32, DexError> {
        Ok(self.base.word(self.types + self.file.check_index(Table::Types, index)? * 4))
    }

    /// The class that a type index has been resolved to.
    #[inline]
    pub fn resolved_type(&self, index: u32) -> Option<&'static Class> {
        let word = self.type_slot(index).ok()?.load(Ordering::Acquire);
        (word != 0).then(|| self.base.class(ClassWord(word)))
    }

    /// Resolves a type index to `class`, unless another thread was quicker, and returns what stands.
    pub(super) fn record_type(&self, index: u32, class: &'static Class) -> Result<&'static Class, DexError> {
        let first =
            self.type_slot(index)?.compare_exchange(0, class.word.0, Ordering::AcqRel, Ordering::Acquire);
        Ok(first.map_or_else(|word| self.base.class(ClassWord(word)), |_| class))
    }

    /// The class that a type index would be resolved to, if that would need no loading.
    pub fn loaded_type(&self, index: u32) -> Option<&'static Class> {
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
    pub(super) fn link_dex(
        &self,
        file: Arc<DexFile>,
        loader: &'static Loader,
        group: &'static Group,
        is_translation: bool,
    ) -> Result<&'static LinkedDex, LinkError> {
        let types = self.allocate_metadata(group, file.count(Table::Types) as usize * 4 + 8)?;
        self.add_weight(group, file.bytes().len());
        let (base, joined_nest, dynamic) = (self.base(), OnceLock::new(), Mutex::default());
        Ok(group.keep(LinkedDex { file, loader, group, is_translation, joined_nest, dynamic, base, types }))
    }
}

//! A field of a linked class.

use std::fmt;

use dalvik_abi::Storage;
use dalvik_dex::model::Annotation;
use dalvik_dex::{AccessFlags, mutf8};

use super::{Class, Definition, identified_by_address};
use crate::Unheld;
use std::sync::atomic::AtomicU32;

pub struct Field {
    pub(crate) class: Unheld<Class>,
    pub(crate) name: Unheld<[u8]>,
    pub(crate) descriptor: Unheld<[u8]>,
    pub flags: AccessFlags,
    pub storage: Storage,
    /// From the start of an instance or, if it is static, of its class's mirror.
    pub offset: u32,
    /// Its index in its file.
    pub index: u32,
    /// The word of the permanent class whose instance was last found to fit it, or 0.
    pub(crate) last_admitted: AtomicU32,
}

impl Field {
    #[inline]
    pub fn class(&self) -> &Class {
        &self.class
    }

    #[inline]
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    #[inline]
    pub fn descriptor(&self) -> &[u8] {
        &self.descriptor
    }

    #[inline]
    pub fn is_static(&self) -> bool {
        self.flags.is_static()
    }

    pub fn is_volatile(&self) -> bool {
        self.flags.contains(AccessFlags::VOLATILE)
    }

    /// Its annotations of every visibility; none if the file is damaged there.
    pub fn annotations(&self) -> Vec<Annotation> {
        let read = |Definition { dex, def }| {
            dex.file.annotations(&def).and_then(|all| all.of_field(self.index)).ok()
        };
        self.class().definition().and_then(read).unwrap_or_default()
    }
}

identified_by_address!(Field);

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class(), mutf8::decode_lossy(self.name()))
    }
}

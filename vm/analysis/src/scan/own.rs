//! The methods and fields that the app declares, as its files have them.

use std::hash::{Hash, Hasher};

use dalvik_dex::code::Instruction;
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_dex::read::{EncodedField, EncodedMethod};
use dalvik_dex::{AccessFlags, DexFile};

/// A member that the app declares.
#[derive(Clone, Copy)]
pub struct Own<'d, T> {
    pub dex: &'d DexFile,
    pub encoded: T,
}

pub type OwnMethod<'d> = Own<'d, EncodedMethod>;
pub type OwnField<'d> = Own<'d, EncodedField>;

impl<'d> OwnMethod<'d> {
    pub fn named(self) -> Option<MethodRef> {
        self.dex.method_ref(self.encoded.index).ok()
    }

    pub fn class(self) -> &'d [u8] {
        self.dex
            .method_id(self.encoded.index)
            .and_then(|id| self.dex.type_descriptor(id.class))
            .unwrap_or_default()
    }

    pub fn name(self) -> &'d [u8] {
        self.dex.method_id(self.encoded.index).and_then(|id| self.dex.string(id.name)).unwrap_or_default()
    }

    pub fn is_abstract(self) -> bool {
        self.encoded.access.contains(AccessFlags::ABSTRACT)
    }

    pub fn is_native(self) -> bool {
        self.encoded.access.contains(AccessFlags::NATIVE)
    }

    /// As far as they decode.
    pub fn instructions(self) -> impl Iterator<Item = Instruction> {
        let code = self.encoded.code_offset.and_then(|offset| self.dex.code_item(offset).ok());
        code.into_iter().flat_map(|code| code.bytecode.instructions().map_while(Result::ok))
    }
}

impl<'d> OwnField<'d> {
    pub fn named(self) -> Option<FieldRef> {
        self.dex.field_ref(self.encoded.index).ok()
    }

    pub fn class(self) -> &'d [u8] {
        self.dex
            .field_id(self.encoded.index)
            .and_then(|id| self.dex.type_descriptor(id.class))
            .unwrap_or_default()
    }

    pub fn name(self) -> &'d [u8] {
        self.dex.field_id(self.encoded.index).and_then(|id| self.dex.string(id.name)).unwrap_or_default()
    }

    pub fn descriptor(self) -> &'d [u8] {
        let id = self.dex.field_id(self.encoded.index);
        id.and_then(|id| self.dex.type_descriptor(id.field_type)).unwrap_or_default()
    }

    pub fn is_static(self) -> bool {
        self.encoded.access.is_static()
    }

    pub fn is_final(self) -> bool {
        self.encoded.access.contains(AccessFlags::FINAL)
    }
}

macro_rules! identified_by_index {
    ($($member:ty),*) => {$(
        impl PartialEq for $member {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.dex, other.dex) && self.encoded.index == other.encoded.index
            }
        }

        impl Eq for $member {}

        impl Hash for $member {
            fn hash<H: Hasher>(&self, state: &mut H) {
                (std::ptr::from_ref(self.dex), self.encoded.index).hash(state);
            }
        }
    )*};
}

identified_by_index!(OwnMethod<'_>, OwnField<'_>);

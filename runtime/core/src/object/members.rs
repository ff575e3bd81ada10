//! Checked access to fields.

use dalvik_abi::Storage;
use dalvik_known::KnownField;

use super::{Ref, Stored, Value};
use crate::{Class, Field, Handle, Scope, Unheld};

/// A field: a `&Field`, or an instance field of the library.
pub trait FieldName {
    fn in_class<'a>(&'a self, class: &'a Class) -> &'a Field;
}

impl FieldName for &Field {
    #[inline]
    fn in_class<'a>(&'a self, _: &'a Class) -> &'a Field {
        self
    }
}

impl FieldName for Unheld<Field> {
    #[inline]
    fn in_class<'a>(&'a self, _: &'a Class) -> &'a Field {
        self
    }
}

impl FieldName for KnownField {
    #[inline(always)]
    fn in_class<'a>(&'a self, class: &'a Class) -> &'a Field {
        class.known_field(*self)
    }
}

/// A static field belongs to its class's mirror. Naming a field that the object lacks, or with the wrong
/// type, is a bug in the VM, and panics.
impl<'a> Ref<'a> {
    #[inline]
    fn offset_of(self, field: &Field, storage: Storage) -> u32 {
        let is_holder = if field.is_static() {
            self.mirrored_class() == Some(field.class())
        } else {
            self.class().is_subtype_of(field.class())
        };
        assert!(is_holder && field.storage == storage, "{} has no {storage:?} {field}", self.class());
        field.offset
    }

    #[inline(always)]
    pub fn get<T: Stored<'a>>(self, field: impl FieldName) -> T {
        // SAFETY: `offset_of` checks that the slot is there.
        unsafe { self.read(self.offset_of(field.in_class(self.class()), T::STORAGE)) }
    }

    /// A plain store: for a volatile field, follow it with a fence.
    #[inline(always)]
    pub fn set<'v, T: Stored<'v>>(self, field: impl FieldName, value: T) {
        let field = field.in_class(self.class());
        check_admitted(field, value.object());
        // SAFETY: `offset_of` checks that the slot is there.
        unsafe { self.write(self.offset_of(field, T::STORAGE), value) }
    }

    /// The value at `offset` as a DEX register, or pair, would hold it.
    ///
    /// # Safety
    /// The object has a slot of that storage there.
    pub unsafe fn read_bits(self, offset: u32, storage: Storage) -> u64 {
        // SAFETY: the caller's promise.
        unsafe {
            match storage {
                Storage::Boolean => self.read::<u8>(offset).into(),
                Storage::Byte => (self.read::<i8>(offset) as u32).into(),
                Storage::Char => self.read::<u16>(offset).into(),
                Storage::Short => (self.read::<i16>(offset) as u32).into(),
                Storage::Int | Storage::Float | Storage::Reference => self.read::<u32>(offset).into(),
                Storage::Long | Storage::Double => self.read(offset),
            }
        }
    }

    /// # Safety
    /// The object has a slot of that storage at `offset`, and a reference in `bits` is up to date and of its type.
    pub unsafe fn write_bits(self, offset: u32, storage: Storage, bits: u64) {
        // SAFETY: the caller's promise.
        unsafe {
            match storage.size() {
                1 => self.write(offset, bits as u8),
                2 => self.write(offset, bits as u16),
                4 => self.write(offset, bits as u32),
                _ => self.write(offset, bits),
            }
        }
        if storage == Storage::Reference {
            // SAFETY: the caller's promise.
            unsafe { self.mark_card(offset as usize) };
        }
    }

    /// The word that the VM adds to a `ClassLoader` or `MemberName`.
    pub fn hidden_word(self) -> u32 {
        // SAFETY: `hidden_word_offset` checks that it is there.
        unsafe { self.read(self.hidden_word_offset()) }
    }

    pub fn set_hidden_word(self, word: u32) {
        // SAFETY: `hidden_word_offset` checks that it is there.
        unsafe { self.write(self.hidden_word_offset(), word) }
    }

    fn hidden_word_offset(self) -> u32 {
        assert!(self.class().has_hidden_word, "{} has no hidden word", self.class());
        dalvik_abi::object::HEADER_SIZE
    }
}

#[inline]
fn check_admitted(field: &Field, value: Option<Ref<'_>>) {
    if let Some(class) = value.map(Ref::class) {
        assert!(field.admits(class), "{field} cannot hold a {class}");
    }
}

impl<'s> Scope<'s> {
    /// A reference field of `object`, as a handle.
    #[inline(always)]
    pub fn object_field(&self, object: Handle<'_>, field: impl FieldName) -> Option<Handle<'s>> {
        self.root_nullable(self.get(object).get(field))
    }

    pub fn field_value(&self, object: Handle<'_>, field: &Field) -> Value<'s> {
        let object = self.get(object);
        // SAFETY: `offset_of` checks that the slot is there, and its bits are used at once.
        unsafe {
            let bits = object.read_bits(object.offset_of(field, field.storage), field.storage);
            Value::from_bits(self, Some(field.storage), bits)
        }
    }

    /// The field's type has been loaded, unless it is the library's.
    pub fn set_field_value(&self, object: Handle<'_>, field: &Field, value: Value<'_>) {
        assert!(value.fits(field.storage), "{value:?} does not fit {field}");
        check_admitted(field, self.get_nullable(value.object()));
        let object = self.get(object);
        // SAFETY: `offset_of` checks that the slot is there, and the value is of its kind.
        unsafe {
            object.write_bits(object.offset_of(field, field.storage), field.storage, value.to_bits(self))
        }
    }

    pub fn element_value(&self, array: Handle<'_>, index: usize) -> Value<'s> {
        let array = self.get(array);
        match array.table().element {
            Storage::Boolean => array.element::<bool>(index).into(),
            Storage::Byte => array.element::<i8>(index).into(),
            Storage::Char => array.element::<u16>(index).into(),
            Storage::Short => array.element::<i16>(index).into(),
            Storage::Int => array.element::<i32>(index).into(),
            Storage::Float => array.element::<f32>(index).into(),
            Storage::Long => array.element::<i64>(index).into(),
            Storage::Double => array.element::<f64>(index).into(),
            Storage::Reference => self.root_nullable(array.element(index)).into(),
        }
    }

    /// Panics where Java would throw.
    pub fn set_element_value(&self, array: Handle<'_>, index: usize, value: Value<'_>) {
        let array = self.get(array);
        match (value, array.table().element) {
            (Value::Int(value), Storage::Boolean) => array.set_element(index, value != 0),
            (Value::Int(value), Storage::Byte) => array.set_element(index, value as i8),
            (Value::Int(value), Storage::Char) => array.set_element(index, value as u16),
            (Value::Int(value), Storage::Short) => array.set_element(index, value as i16),
            (Value::Int(value), _) => array.set_element(index, value),
            (Value::Float(value), _) => array.set_element(index, value),
            (Value::Long(value), _) => array.set_element(index, value),
            (Value::Double(value), _) => array.set_element(index, value),
            (Value::Object(_) | Value::Void, _) => {
                array.set_element(index, self.get_nullable(value.object()))
            }
        }
    }
}

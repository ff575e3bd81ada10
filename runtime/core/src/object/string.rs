//! `java.lang.String`: a `byte[]` of Latin-1 if that can hold the text, else of UTF-16.

use std::borrow::Cow;

use dalvik_abi::Storage;
use dalvik_dex::mutf8;
use dalvik_known::Known;
use dalvik_known::string::{CODER, VALUE};

use super::allocate::Space;
use crate::{Handle, Ref, Scope, Throws};

/// The contents of a string, in the one form that the library accepts for them.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Text<'a> {
    bytes: Cow<'a, [u8]>,
    is_utf16: bool,
}

impl<'a> Text<'a> {
    fn from_utf16(units: &[u16]) -> Text<'static> {
        let is_utf16 = units.iter().any(|&unit| unit > 0xff);
        let bytes = if is_utf16 {
            units.iter().flat_map(|unit| unit.to_le_bytes()).collect()
        } else {
            units.iter().map(|&unit| unit as u8).collect()
        };
        Text { bytes: Cow::Owned(bytes), is_utf16 }
    }

    fn from_ascii(bytes: &'a [u8]) -> Option<Self> {
        bytes.is_ascii().then_some(Self { bytes: bytes.into(), is_utf16: false })
    }

    pub(crate) fn from_str(text: &'a str) -> Self {
        Self::from_ascii(text.as_bytes())
            .unwrap_or_else(|| Text::from_utf16(&Vec::from_iter(text.encode_utf16())))
    }

    pub(crate) fn from_mutf8(bytes: &'a [u8]) -> Self {
        Self::from_ascii(bytes).unwrap_or_else(|| Text::from_utf16(&Vec::from_iter(mutf8::units(bytes))))
    }
}

impl<'s> Scope<'s> {
    pub(crate) fn text<'a>(&self, string: Ref<'a>) -> Text<'a> {
        // The value is null only in a string whose constructor has not run.
        let array = string.get::<Option<Ref<'_>>>(VALUE);
        // SAFETY: nothing writes the value of a string.
        let bytes = array.map_or(&[][..], |array| unsafe { array.elements() });
        Text { bytes: bytes.into(), is_utf16: string.get::<u8>(CODER) != 0 }
    }

    /// `None` if the heap is full.
    pub(crate) fn allocate_string(&mut self, text: &Text<'_>, space: Space) -> Throws<Option<Handle<'s>>> {
        let (class, array_class) = (self.known(Known::String)?, self.primitive_array_class(Storage::Byte)?);
        let Some(array) = self.allocate_array(array_class, text.bytes.len(), space) else { return Ok(None) };
        let Some(string) = self.allocate_instance(class, space) else { return Ok(None) };
        self.get(array).set_elements(0, &text.bytes);
        self.get(string).set(VALUE, Some(self.get(array)));
        self.get(string).set(CODER, u8::from(text.is_utf16));
        Ok(Some(string))
    }

    fn new_text(&mut self, text: &Text<'_>) -> Throws<Handle<'s>> {
        self.allocate_string(text, Space::Young)?.ok_or_else(|| self.heap_exhausted())
    }

    pub fn new_string(&mut self, text: &str) -> Throws<Handle<'s>> {
        self.new_text(&Text::from_str(text))
    }

    pub fn new_string_from_utf16(&mut self, units: &[u16]) -> Throws<Handle<'s>> {
        self.new_text(&Text::from_utf16(units))
    }

    pub fn new_string_from_mutf8(&mut self, bytes: &[u8]) -> Throws<Handle<'s>> {
        self.new_text(&Text::from_mutf8(bytes))
    }

    pub fn string_to_utf16(&self, string: Handle<'_>) -> Vec<u16> {
        let text = self.text(self.get(string));
        if text.is_utf16 {
            text.bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
        } else {
            text.bytes.iter().map(|&byte| byte.into()).collect()
        }
    }

    /// An unpaired surrogate becomes U+FFFD.
    pub fn string_to_rust(&self, string: Handle<'_>) -> String {
        String::from_utf16_lossy(&self.string_to_utf16(string))
    }

    pub fn string_to_mutf8(&self, string: Handle<'_>) -> Vec<u8> {
        mutf8::from_units(self.string_to_utf16(string))
    }
}

//! Objects, strings and arrays.

use std::ffi::{c_char, c_void};

use dalvik_run::{Class, Element, Error, Object, Result, Vm};

use crate::declare::functions;
use crate::pointers::{Out, Owned, Status, Text, given, output, output_handle, owned_text, slice, status};
use crate::values::{CValue, Type};

/// Evaluates `$body` with `$element` as the Rust type of the elements of type `$kind`.
macro_rules! with_element {
    ($kind:expr, $element:ident => $body:expr) => {
        with_element!($kind, $element => $body; BOOLEAN bool, BYTE i8, CHAR u16, SHORT i16, INT i32, LONG i64, FLOAT f32, DOUBLE f64)
    };
    ($kind:expr, $element:ident => $body:expr; $($constant:ident $type:ty),*) => {
        match $kind {
            $(Type::$constant => {
                type $element = $type;
                $body
            })*
            _ => Err(Error::Mismatch("the elements must be of a primitive type".to_owned())),
        }
    };
}

/// # Safety
/// `target` is null, or has room for `count` elements.
unsafe fn read<T: Element>(array: &Object, start: usize, target: *mut T, count: usize) -> Result<()> {
    let elements = array.read::<T>(start, count)?;
    if count != 0 {
        // SAFETY: the caller's promise.
        unsafe {
            given((!target.is_null()).then_some(target))?.copy_from_nonoverlapping(elements.as_ptr(), count)
        };
    }
    Ok(())
}

functions! {
    fn dalvik_vm_string(vm: Option<&Vm>, text: Text, made: Out<'_, Owned<Object>>) -> Status {
        output_handle(made, || given(vm)?.string(text.get()?))
    }

    /// A new array of a primitive type, with a copy of `elements`.
    fn dalvik_vm_array(vm: Option<&Vm>, kind: Type, elements: *const c_void, count: usize, made: Out<'_, Owned<Object>>) -> Status {
        // SAFETY: the crate's contract.
        output_handle(made, || with_element!(kind, T => given(vm)?.array(unsafe { slice(elements.cast::<T>(), count) }?)))
    }

    /// Another handle to the same object.
    fn dalvik_object_clone(object: Option<&Object>) -> Owned<Object> {
        object.cloned().map(Box::new)
    }

    /// Java's `==`.
    fn dalvik_object_is_same(left: Option<&Object>, right: Option<&Object>) -> bool {
        left == right
    }

    fn dalvik_object_class(object: Option<&Object>, found: Out<'_, Owned<Class>>) -> Status {
        output_handle(found, || Ok(given(object)?.class()))
    }

    /// The text of a string, or what `toString` gives. A NUL or lone surrogate becomes U+FFFD.
    fn dalvik_object_text(object: Option<&Object>, text: Out<'_, *mut c_char>) -> Status {
        output(text, || Ok(owned_text(&given(object)?.to_text()?)))
    }

    fn dalvik_array_length(array: Option<&Object>, length: Out<'_, usize>) -> Status {
        output(length, || given(array)?.length())
    }

    fn dalvik_array_get(array: Option<&Object>, index: usize, value: Out<'_, CValue>) -> Status {
        output(value, || given(array)?.get(index).map(CValue::from))
    }

    fn dalvik_array_set(array: Option<&Object>, index: usize, value: Option<&CValue>) -> Status {
        status(|| given(array)?.set(index, given(value)?.to_value()?))
    }

    /// Copies elements of a primitive type out of an array.
    fn dalvik_array_read(array: Option<&Object>, start: usize, kind: Type, elements: *mut c_void, count: usize) -> Status {
        // SAFETY: the crate's contract.
        status(|| with_element!(kind, T => unsafe { read(given(array)?, start, elements.cast::<T>(), count) }))
    }

    fn dalvik_array_write(array: Option<&Object>, start: usize, kind: Type, elements: *const c_void, count: usize) -> Status {
        // SAFETY: the crate's contract.
        status(|| with_element!(kind, T => given(array)?.write(start, unsafe { slice(elements.cast::<T>(), count) }?)))
    }
}

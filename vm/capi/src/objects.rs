//! Objects, strings and arrays.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use dalvik_run::{Class, Element, Error, Object, Result, Vm};

use crate::pointers::{Text, given, output, output_handle, owned_text, slice, status};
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

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_string(
    vm: Option<&Vm>,
    text: Text,
    made: Option<&mut MaybeUninit<Option<Box<Object>>>>,
) -> Option<Box<Error>> {
    output_handle(made, || given(vm)?.string(text.get()?))
}

/// A new array of a primitive type, with a copy of `elements`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_array(
    vm: Option<&Vm>,
    kind: Type,
    elements: *const c_void,
    count: usize,
    made: Option<&mut MaybeUninit<Option<Box<Object>>>>,
) -> Option<Box<Error>> {
    output_handle(made, || {
        with_element!(kind, T => {
            // SAFETY: the crate's contract.
            let elements = unsafe { slice(elements.cast::<T>(), count) };
            given(vm)?.array(elements?)
        })
    })
}

/// Another handle to the same object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_object_clone(object: Option<&Object>) -> Option<Box<Object>> {
    object.cloned().map(Box::new)
}

/// Java's `==`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_object_is_same(left: Option<&Object>, right: Option<&Object>) -> bool {
    left == right
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_object_class(
    object: Option<&Object>,
    found: Option<&mut MaybeUninit<Option<Box<Class>>>>,
) -> Option<Box<Error>> {
    output_handle(found, || Ok(given(object)?.class()))
}

/// The text of a string, or what `toString` gives. A NUL or lone surrogate becomes U+FFFD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_object_text(
    object: Option<&Object>,
    text: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    output(text, || Ok(owned_text(&given(object)?.to_text()?)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_array_length(
    array: Option<&Object>,
    length: Option<&mut MaybeUninit<usize>>,
) -> Option<Box<Error>> {
    output(length, || given(array)?.length())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_array_get(
    array: Option<&Object>,
    index: usize,
    value: Option<&mut MaybeUninit<CValue>>,
) -> Option<Box<Error>> {
    output(value, || given(array)?.get(index).map(CValue::from))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_array_set(
    array: Option<&Object>,
    index: usize,
    value: Option<&CValue>,
) -> Option<Box<Error>> {
    status(|| given(array)?.set(index, given(value)?.to_value()?))
}

/// Copies elements of a primitive type out of an array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_array_read(
    array: Option<&Object>,
    start: usize,
    kind: Type,
    elements: *mut c_void,
    count: usize,
) -> Option<Box<Error>> {
    // SAFETY: the crate's contract.
    status(|| with_element!(kind, T => unsafe { read(given(array)?, start, elements.cast::<T>(), count) }))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_array_write(
    array: Option<&Object>,
    start: usize,
    kind: Type,
    elements: *const c_void,
    count: usize,
) -> Option<Box<Error>> {
    status(|| {
        with_element!(kind, T => {
            // SAFETY: the crate's contract.
            let elements = unsafe { slice(elements.cast::<T>(), count) };
            given(array)?.write(start, elements?)
        })
    })
}

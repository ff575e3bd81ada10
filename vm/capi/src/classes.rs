//! Classes, methods and fields.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use dalvik_run::{Class, Error, Field, Loader, Method, Object, Vm};

use crate::pointers::{Text, given, output, output_handle, owned_text, status};
use crate::values::{CValue, Closure, Finalizer, Function, values};

/// A class of the library or the class path, by a name such as `a.b.C`, `int` or `byte[]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_class(
    vm: Option<&Vm>,
    name: Text,
    found: Option<&mut MaybeUninit<Option<Box<Class>>>>,
) -> Option<Box<Error>> {
    output_handle(found, || given(vm)?.class(name.get()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_loader_class(
    loader: Option<&Loader>,
    name: Text,
    found: Option<&mut MaybeUninit<Option<Box<Class>>>>,
) -> Option<Box<Error>> {
    output_handle(found, || given(loader)?.class(name.get()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_name(
    holder: Option<&Class>,
    name: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    output(name, || Ok(owned_text(&given(holder)?.name())))
}

/// A method by its name, or if that is overloaded, as in `scale(int,java.lang.String)`. A constructor is
/// named `<init>`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_method(
    holder: Option<&Class>,
    name: Text,
    found: Option<&mut MaybeUninit<Option<Box<Method>>>>,
) -> Option<Box<Error>> {
    output_handle(found, || given(holder)?.method(name.get()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_field(
    holder: Option<&Class>,
    name: Text,
    found: Option<&mut MaybeUninit<Option<Box<Field>>>>,
) -> Option<Box<Error>> {
    output_handle(found, || given(holder)?.field(name.get()?))
}

/// A new object, from the one constructor that the arguments fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_new_object(
    of: Option<&Class>,
    arguments: *const CValue,
    count: usize,
    made: Option<&mut MaybeUninit<Option<Box<Object>>>>,
) -> Option<Box<Error>> {
    // SAFETY: the crate's contract.
    output_handle(made, || given(of)?.new_object(&unsafe { values(arguments, count) }?))
}

/// A new array of zeros or nulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_new_array(
    element: Option<&Class>,
    length: usize,
    made: Option<&mut MaybeUninit<Option<Box<Object>>>>,
) -> Option<Box<Error>> {
    output_handle(made, || given(element)?.new_array(length))
}

/// An object that implements a public interface. Any Java thread may call `function`, with no receiver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_class_implement(
    interface: Option<&Class>,
    function: Function,
    data: *mut c_void,
    finalizer: Finalizer,
    made: Option<&mut MaybeUninit<Option<Box<Object>>>>,
) -> Option<Box<Error>> {
    let closure = Closure { function, data, finalizer };
    output_handle(made, || {
        given(interface)?.implement(move |method, arguments| closure.call(method, arguments))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_method_name(
    method: Option<&Method>,
    name: Option<&mut MaybeUninit<*mut c_char>>,
) -> Option<Box<Error>> {
    output(name, || Ok(owned_text(&given(method)?.name())))
}

/// Calls a method, with its receiver first if it has one. A constructor takes none, and gives its object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_method_call(
    method: Option<&Method>,
    arguments: *const CValue,
    count: usize,
    result: Option<&mut MaybeUninit<CValue>>,
) -> Option<Box<Error>> {
    // SAFETY: the crate's contract.
    output(result, || given(method)?.call(&unsafe { values(arguments, count) }?).map(CValue::from))
}

/// Makes `function` the code of a method, native or not, even where that has been inlined. Any Java thread
/// may call it, with the receiver first if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_method_replace(
    method: Option<&Method>,
    function: Function,
    data: *mut c_void,
    finalizer: Finalizer,
) -> Option<Box<Error>> {
    let closure = Closure { function, data, finalizer };
    status(|| {
        let replaced = given(method)?.clone();
        given(method)?.replace(move |arguments| closure.call(&replaced, arguments))
    })
}

/// For a static field, `object` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_field_get(
    field: Option<&Field>,
    object: Option<&Object>,
    value: Option<&mut MaybeUninit<CValue>>,
) -> Option<Box<Error>> {
    output(value, || given(field)?.get(object).map(CValue::from))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_field_set(
    field: Option<&Field>,
    object: Option<&Object>,
    value: Option<&CValue>,
) -> Option<Box<Error>> {
    status(|| given(field)?.set(object, given(value)?.to_value()?))
}

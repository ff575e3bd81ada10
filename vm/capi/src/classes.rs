//! Classes, methods and fields.

use std::ffi::{c_char, c_void};

use dalvik_run::{Class, Field, Loader, Method, Object, Vm};

use crate::declare::functions;
use crate::pointers::{Out, Owned, Status, Text, given, output, output_handle, owned_text, status};
use crate::values::{CValue, Closure, Finalizer, Function, values};

functions! {
    /// A class of the library or the class path, by a name such as `a.b.C`, `int` or `byte[]`.
    fn dalvik_vm_class(vm: Option<&Vm>, name: Text, found: Out<'_, Owned<Class>>) -> Status {
        output_handle(found, || given(vm)?.class(name.get()?))
    }

    fn dalvik_loader_class(loader: Option<&Loader>, name: Text, found: Out<'_, Owned<Class>>) -> Status {
        output_handle(found, || given(loader)?.class(name.get()?))
    }

    fn dalvik_class_name(holder: Option<&Class>, name: Out<'_, *mut c_char>) -> Status {
        output(name, || Ok(owned_text(&given(holder)?.name())))
    }

    /// A method by its name, or if that is overloaded, as in `scale(int,java.lang.String)`. A constructor is
    /// named `<init>`.
    fn dalvik_class_method(holder: Option<&Class>, name: Text, found: Out<'_, Owned<Method>>) -> Status {
        output_handle(found, || given(holder)?.method(name.get()?))
    }

    fn dalvik_class_field(holder: Option<&Class>, name: Text, found: Out<'_, Owned<Field>>) -> Status {
        output_handle(found, || given(holder)?.field(name.get()?))
    }

    /// A new object, from the one constructor that the arguments fit.
    fn dalvik_class_new_object(of: Option<&Class>, arguments: *const CValue, count: usize, made: Out<'_, Owned<Object>>) -> Status {
        // SAFETY: the crate's contract.
        output_handle(made, || given(of)?.new_object(&unsafe { values(arguments, count) }?))
    }

    /// A new array of zeros or nulls.
    fn dalvik_class_new_array(element: Option<&Class>, length: usize, made: Out<'_, Owned<Object>>) -> Status {
        output_handle(made, || given(element)?.new_array(length))
    }

    /// An object that implements a public interface. Any Java thread may call `function`, with no receiver.
    fn dalvik_class_implement(interface: Option<&Class>, function: Function, data: *mut c_void, finalizer: Finalizer, made: Out<'_, Owned<Object>>) -> Status {
        let closure = Closure { function, data, finalizer };
        output_handle(made, || given(interface)?.implement(move |method, arguments| closure.call(method, arguments)))
    }

    fn dalvik_method_name(method: Option<&Method>, name: Out<'_, *mut c_char>) -> Status {
        output(name, || Ok(owned_text(&given(method)?.name())))
    }

    /// Calls a method, with its receiver first if it has one. A constructor takes none, and gives its object.
    fn dalvik_method_call(method: Option<&Method>, arguments: *const CValue, count: usize, result: Out<'_, CValue>) -> Status {
        // SAFETY: the crate's contract.
        output(result, || given(method)?.call(&unsafe { values(arguments, count) }?).map(CValue::from))
    }

    /// Makes `function` the code of a method, native or not, even where that has been inlined. Any Java thread
    /// may call it, with the receiver first if there is one.
    fn dalvik_method_replace(method: Option<&Method>, function: Function, data: *mut c_void, finalizer: Finalizer) -> Status {
        let closure = Closure { function, data, finalizer };
        status(|| {
            let replaced = given(method)?.clone();
            given(method)?.replace(move |arguments| closure.call(&replaced, arguments))
        })
    }

    /// For a static field, `object` is NULL.
    fn dalvik_field_get(field: Option<&Field>, object: Option<&Object>, value: Out<'_, CValue>) -> Status {
        output(value, || given(field)?.get(object).map(CValue::from))
    }

    fn dalvik_field_set(field: Option<&Field>, object: Option<&Object>, value: Option<&CValue>) -> Status {
        status(|| given(field)?.set(object, given(value)?.to_value()?))
    }
}

//! The messages of `NullPointerException`, in Android's words. One is worked out only when it is asked for.

use dalvik_core::stack::JavaFrame;
use dalvik_core::{Handle, Scope};
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_dex::{descriptor, mutf8};

use crate::glue::{native, natives};

/// Null for an exception that the program made, or that a native method threw.
#[native("java.lang.NullPointerException", name = "getExtendedNPEMessage")]
fn extended_message(cx: &mut Scope<'_>, this: Handle<'_>) -> Option<String> {
    let JavaFrame { method, pc } = *cx.stack_trace(this).first()?;
    let (file, instruction) = (&method.dex().file, method.code()?.bytecode.decode(pc).ok()?);
    let on_null = |action: String| format!("Attempt to {action} on a null object reference");
    let field = || file.field_ref(instruction.index).ok().map(spell_field);
    let place = || if cx.is_android() { format!(" in method '{method}'") } else { String::new() };
    Some(match instruction.op {
        Op::InstanceGet(_) => on_null(format!("read from field '{}'", field()?)) + &place(),
        Op::InstancePut(_) => on_null(format!("write to field '{}'", field()?)) + &place(),
        Op::Invoke(kind) => {
            let callee = file.method_ref(instruction.index).ok().filter(|callee| callee.name != "<init>")?;
            let kind = match kind {
                InvokeKind::Virtual | InvokeKind::Polymorphic => "virtual",
                InvokeKind::Super => "super",
                InvokeKind::Direct => "direct",
                InvokeKind::Interface => "interface",
                InvokeKind::Static | InvokeKind::Custom => return None,
            };
            on_null(format!("invoke {kind} method '{}'", spell_method(callee)))
        }
        Op::ArrayGet(_) => "Attempt to read from null array".to_owned(),
        Op::ArrayPut(_) | Op::FillArrayData => "Attempt to write to null array".to_owned(),
        Op::ArrayLength => "Attempt to get length of null array".to_owned(),
        Op::MonitorEnter | Op::MonitorExit => {
            "Attempt to do a synchronize operation on a null object".to_owned()
        }
        Op::Throw => "throw with null exception".to_owned(),
        _ => return None,
    })
}

fn spell_field(field: FieldRef) -> String {
    let [field_type, class] = [&field.descriptor, &field.class].map(|name| descriptor::java_name(name));
    format!("{field_type} {class}.{}", mutf8::decode_lossy(&field.name))
}

fn spell_method(method: MethodRef) -> String {
    let parameters: Vec<_> = descriptor::parameters(&method.proto.0).map(descriptor::java_name).collect();
    let [result, class] =
        [descriptor::return_type(&method.proto.0), &method.class].map(descriptor::java_name);
    format!("{result} {class}.{}({})", mutf8::decode_lossy(&method.name), parameters.join(", "))
}

natives![extended_message];

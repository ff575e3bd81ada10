//! Versions, and telling the VM where a class's native methods are.

use dalvik_core::{Class, Method};
use dalvik_dex::{descriptor, mutf8};
use dalvik_known::Known;

use crate::binding::Binding;
use crate::call::Call;
use crate::side::{Code, Machine, Outcome, fatal};

const GUEST_VERSION: i32 = 0x0001_0006;
/// That of JDK 17.
const HOST_VERSION: i32 = 0x000a_0000;

/// The table has the functions of later JDKs too.
pub fn is_known_version(version: i32) -> bool {
    matches!((version >> 16, version & 0xffff), (1, 1 | 2 | 4 | 6 | 8) | (9 | 10 | 19..=21 | 24, 0))
}

pub fn version(call: &mut Call<'_, '_>) -> Outcome<u64> {
    Ok(if call.machine == Machine::Host { HOST_VERSION } else { GUEST_VERSION } as u64)
}

pub fn java_vm(call: &mut Call<'_, '_>) -> Outcome<()> {
    let address = call.pointer();
    call.side.write(address, &call.side.java_vm().to_le_bytes())
}

fn require_program(call: &mut Call<'_, '_>, class: &Class) -> Outcome<()> {
    match class.loader().is_boot() {
        true if call.env.jni().is_sandboxed => {
            Err(call.cx.throw_denial(format_args!("changing the natives of {class}")).into())
        }
        true => Err(call.throw(
            Known::UnsupportedOperationException,
            format_args!("the natives of {class} are built into the VM"),
        )),
        false => Ok(()),
    }
}

pub fn register(call: &mut Call<'_, '_>) -> Outcome<()> {
    /// The size of a `JNINativeMethod`.
    const ROW: u64 = 24;
    let (class, rows, count) = (call.class()?, call.word(), call.word() as i32);
    for row in (0..count.max(0) as u64).map(|index| rows.wrapping_add(index * ROW)) {
        let [name, signature, address] =
            [0, 8, 16].map(|offset| call.side.read_word(row.wrapping_add(offset)));
        if name.as_ref().is_ok_and(|&name| name == 0)
            || signature.as_ref().is_ok_and(|&signature| signature == 0)
        {
            return Err(fatal("a name or a signature is NULL"));
        }
        let (name, signature, address) =
            (call.side.c_string(name?)?, call.side.c_string(signature?)?, address?);
        let side = call.side;
        call.note(|| {
            format!(
                "{}{} at {}",
                mutf8::decode_lossy(&name),
                mutf8::decode_lossy(&signature),
                side.describe(address)
            )
        });
        // Old versions of Android took the mark to mean a fast call.
        let method = find_native(call, class, &name, signature.strip_prefix(b"!").unwrap_or(&signature))?;
        require_program(call, method.class())?;
        let code = (address != 0).then_some(Code { machine: call.machine, address });
        Binding::of(method).point_at(call.cx, method, code);
    }
    Ok(())
}

fn find_native<'a>(
    call: &mut Call<'_, '_>,
    class: &'a Class,
    name: &[u8],
    signature: &[u8],
) -> Outcome<&'a Method> {
    let complaint = match class.find_method(name, signature) {
        Some(method) if method.is_native() => return Ok(method),
        Some(_) => "is not declared as native",
        None => "name or signature does not match",
    };
    let parameters: Vec<_> = descriptor::parameters(signature).map(descriptor::java_name).collect();
    let (result, name) =
        (descriptor::java_name(descriptor::return_type(signature)), mutf8::decode_lossy(name));
    let message = format_args!("Method '{result} {class}.{name}({})' {complaint}", parameters.join(", "));
    Err(call.throw(Known::NoSuchMethodError, message))
}

pub fn unregister(call: &mut Call<'_, '_>) -> Outcome<()> {
    let class = call.class()?;
    require_program(call, class)?;
    for method in class.methods().iter().filter(|method| method.is_native() && method.native_code().is_some())
    {
        Binding::of(method).point_at(call.cx, method, None);
    }
    Ok(())
}

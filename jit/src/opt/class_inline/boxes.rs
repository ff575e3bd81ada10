//! The `valueOf` methods that return cached boxes for small values.

use dalvik_abi::MethodWord;

use crate::{FieldInfo, Program};

/// If this is such a method, the field of the box that holds its argument.
pub fn boxed_field(program: &dyn Program, method: MethodWord) -> Option<FieldInfo> {
    let info = Some(program.method(method)).filter(|info| info.name == b"valueOf")?;
    let is_boxing = matches!(
        info.descriptor,
        b"(I)Ljava/lang/Integer;"
            | b"(J)Ljava/lang/Long;"
            | b"(S)Ljava/lang/Short;"
            | b"(B)Ljava/lang/Byte;"
            | b"(C)Ljava/lang/Character;"
    );
    let holder = program.class(info.holder);
    (is_boxing && holder.is_library && info.descriptor.ends_with(holder.descriptor))
        .then(|| program.find_field(info.holder, b"value"))?
}

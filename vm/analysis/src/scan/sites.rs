//! Finds the instructions that call a method.

use dalvik_dex::code::{InvokeKind, Op, Pc};
use dalvik_dex::model::MethodRef;
use dalvik_dex::read::{ClassDef, EncodedMethod, Table};
use dalvik_dex::{DexError, DexFile};

/// A method, and its calls of the one that was looked for, in order.
pub struct CallingMethod {
    pub class: ClassDef,
    pub method: EncodedMethod,
    pub calls: Vec<Call>,
}

impl CallingMethod {
    /// The method once for each call, with that one alone.
    pub fn one_by_one(&self) -> impl Iterator<Item = Self> {
        self.calls.iter().map(|&call| Self { calls: vec![call], ..*self })
    }
}

#[derive(Clone, Copy)]
pub struct Call {
    pub pc: Pc,
    pub kind: InvokeKind,
    /// Of the method that it names.
    pub index: u32,
}

/// The methods that call one with this name for which `is_wanted` holds. Code is searched as far as it decodes.
pub fn find_callers(
    dex: &DexFile,
    name: &[u8],
    is_wanted: impl Fn(&MethodRef) -> bool,
) -> Result<Vec<CallingMethod>, DexError> {
    let (name, mut wanted, mut found) = (dex.find_string(name)?, Vec::new(), Vec::new());
    for index in 0..dex.count(Table::Methods) {
        if Some(dex.method_id(index)?.name) == name
            && dex.method_ref(index).is_ok_and(|method| is_wanted(&method))
        {
            wanted.push(index);
        }
    }
    for class in dex.class_defs().take_while(|_| !wanted.is_empty()) {
        let class = class?;
        for &method in dex.class_data(&class)?.methods() {
            let Some(Ok(code)) = method.code_offset.map(|offset| dex.code_item(offset)) else { continue };
            let calls =
                code.bytecode.instructions().map_while(Result::ok).filter_map(
                    |instruction| match instruction.op {
                        Op::Invoke(kind)
                            if kind != InvokeKind::Custom
                                && wanted.binary_search(&instruction.index).is_ok() =>
                        {
                            Some(Call { pc: instruction.pc, kind, index: instruction.index })
                        }
                        _ => None,
                    },
                );
            let calls: Vec<_> = calls.collect();
            if !calls.is_empty() {
                found.push(CallingMethod { class, method, calls });
            }
        }
    }
    Ok(found)
}

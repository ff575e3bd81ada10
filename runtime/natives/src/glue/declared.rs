//! The native methods that the class library declares, to hold the table against.

use dalvik_dex::{AccessFlags, DexError, DexFile};

use super::Signature;

/// Visits each, but for the signature-polymorphic ones, which the VM links by itself.
pub fn for_each_declared(mut visit: impl FnMut(&Signature<'_>)) {
    for bytes in dalvik_classlib::dex_files() {
        let visited =
            DexFile::open(bytes, "the class library").and_then(|file| visit_file(&file, &mut visit));
        visited.expect("the build checks the library");
    }
}

fn visit_file(file: &DexFile, visit: &mut impl FnMut(&Signature<'_>)) -> Result<(), DexError> {
    for class in file.class_defs() {
        for method in
            file.class_data(&class?)?.methods().filter(|method| method.access.contains(AccessFlags::NATIVE))
        {
            let named = file.method_ref(method.index)?;
            let is_polymorphic = method.access.contains(AccessFlags::VARARGS)
                && named.class.starts_with(b"Ljava/lang/invoke/");
            if !is_polymorphic {
                let is_static = method.access.is_static();
                visit(&Signature {
                    class: &named.class,
                    name: &named.name,
                    descriptor: &named.proto.0,
                    is_static,
                });
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glue::{Native, NativeTable};

    /// Natives that only some updates of JDK 17 declare, and those that are only reached by reflection.
    const NOT_ALWAYS_DECLARED: &[&str] = &[
        "isAlive",
        "istty",
        "ttyStatus",
        "supportPendingSignals0",
        "shouldShutdownWriteBeforeClose0",
        "invoke",
        "invokeExact",
    ];

    fn all(table: &'static NativeTable) -> Vec<&'static Native> {
        table.natives.iter().chain(table.modules.iter().flat_map(|module| all(module))).collect()
    }

    #[test]
    fn each_native_implements_a_declared_method_and_no_method_has_two() {
        let natives = all(&crate::NATIVES);
        let mut used = vec![false; natives.len()];
        for_each_declared(|method| {
            let matches: Vec<_> =
                (0..natives.len()).filter(|&index| natives[index].implements(method)).collect();
            assert!(matches.len() <= 1, "{method} has several implementations");
            matches.iter().for_each(|&index| used[index] = true);
        });
        let unused = natives
            .iter()
            .zip(used)
            .filter(|(native, used)| !used && !NOT_ALWAYS_DECLARED.contains(&native.names[0]));
        let unused: Vec<_> = unused.map(|(native, _)| (native.class, native.names)).collect();
        assert!(unused.is_empty(), "the library declares none of {unused:?}");
    }
}

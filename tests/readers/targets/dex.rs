//! Reads every item of a DEX file, and prints it.
#![no_main]

use dalvik_dex::{DexFile, disassemble};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(files) = DexFile::open_all(bytes.to_vec(), "input.dex").map_err(|fault| fault.to_string()) else {
        return;
    };
    for dex in files {
        dex.checksum_is_right();
        for definition in dex.class_defs().flatten() {
            let _ = dex.type_descriptor(definition.class).and_then(|name| dex.find_class(name));
            let _ = dex.class_model(&definition).map_err(|fault| fault.to_string());
            let _ = disassemble::class(&dex, &definition);
            for method in dex.class_data(&definition).unwrap_or_default().methods() {
                let _ = dex.annotations(&definition).and_then(|all| all.method_has(method.index, b"LA;"));
                let _ = method.code_offset.map(|offset| dex.code_item(offset)?.line_at(7));
            }
        }
    }
});

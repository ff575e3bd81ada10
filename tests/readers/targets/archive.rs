//! Opens a file of any kind as an entry of a class path, and expands what it holds.
#![no_main]

use dalvik_dex::input::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(input) = Input::from_bytes(bytes.to_vec(), "input.zip").map_err(|fault| fault.to_string()) else {
        return;
    };
    let _ = input.require_code();
    input.manifest().main_class();
    input.manifest().class_path().for_each(drop);
    for name in input.class_file_names() {
        let _ = input.class_file(&name).map_err(|fault| fault.to_string());
        input.locate(&name);
    }
    let _ = input.resource("AndroidManifest.xml");
});

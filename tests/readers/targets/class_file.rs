//! Reads a class file and translates it. What comes out must be a DEX file that can be read back.
#![no_main]

use dalvik_dex::DexFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = dalvik_dexer::summarize(bytes);
    let _ = dalvik_dexer::module_services(bytes);
    if let Ok(translated) = dalvik_dexer::translate(bytes).map_err(|fault| fault.to_string()) {
        let dex = DexFile::open(translated, "input.class").expect("the translator writes a DEX file");
        dalvik_readers_fuzz::verify_all(&dex);
    }
});

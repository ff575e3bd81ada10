//! Verifies a DEX file's tables, classes and methods.
#![no_main]

use dalvik_dex::DexFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(dex) = DexFile::open(bytes.to_vec(), "input.dex") {
        dalvik_readers_fuzz::verify_all(&dex);
    }
});

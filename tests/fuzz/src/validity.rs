//! Verifies a file against the class library, with no VM.

use std::sync::LazyLock;

use dalvik_dex::{DexError, DexFile, verify};

static LIBRARY: LazyLock<Vec<DexFile>> = LazyLock::new(|| {
    let files = dalvik_classlib::dex_files().map(|bytes| DexFile::open(bytes, "the class library"));
    files.collect::<Result<_, _>>().expect("the class library is well formed")
});

/// What the verifier has against `dex`.
pub fn faults(dex: &DexFile) -> Result<Vec<String>, DexError> {
    Ok(verify::faults(dex, &verify::ClassPath::new(LIBRARY.iter().chain([dex]))?))
}

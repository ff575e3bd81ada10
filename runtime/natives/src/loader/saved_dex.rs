//! Keeps a copy of each DEX file that a program loads for itself, such as one that it has just decrypted.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use dalvik_core::Scope;
use dalvik_dex::input::Input;
use sha1::{Digest, Sha1};

use crate::Settings;

/// A sandboxed program must not be able to fill the disk this way.
const MOST_BYTES: usize = 1 << 30;
/// What the smallest file takes on a disk.
const BLOCK_SIZE: usize = 4096;

#[derive(Default)]
struct BytesSaved(AtomicUsize);

pub(super) fn save_all(cx: &mut Scope<'_>, input: &Input) {
    input.dex_files().iter().filter(|dex| dex.start() == 0).for_each(|dex| save(cx, dex.bytes()));
}

/// Does nothing unless the settings name a folder. The program is not told of a failure.
pub(super) fn save(cx: &mut Scope<'_>, bytes: &[u8]) {
    let Some(folder) = &Settings::of(cx).dex_folder else { return };
    let saved = cx.runtime().extension::<BytesSaved>();
    cx.blocking(|| {
        let digest: String = Sha1::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        let path = folder.join(digest + ".dex");
        let _ = match write(&path, bytes, saved) {
            Ok(()) => writeln!(io::stderr(), "dalvik-run: saved {} ({} bytes)", path.display(), bytes.len()),
            Err(cause) => writeln!(io::stderr(), "dalvik-run: cannot save {}: {cause}", path.display()),
        };
    });
}

fn write(path: &Path, bytes: &[u8], BytesSaved(saved): &BytesSaved) -> io::Result<()> {
    let size = if path.exists() { 0 } else { bytes.len().next_multiple_of(BLOCK_SIZE) };
    if saved.fetch_add(size, Ordering::Relaxed) + size > MOST_BYTES {
        return Err(io::Error::other("one run saves no more than 1 GiB"));
    }
    std::fs::write(path, bytes)
}

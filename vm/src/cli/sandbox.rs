//! Whether a command runs in the sandbox.

use std::path::Path;

use dalvik_dex::input::{Input, InputKind};

use super::Refusal;
use super::arguments::{Command, Mode};

const WAYS_OUT: &str = " (--grant <folder> allows the files in a folder, and --no-sandbox allows everything)";

/// Settles the command's options for the files that it has turned out to name.
pub fn choose<'a>(command: &mut Command, mut inputs: impl Iterator<Item = &'a Input>) -> Result<(), Refusal> {
    let library = &mut command.options.library;
    library.denial_advice = WAYS_OUT;
    library.sandbox = command.sandbox.unwrap_or_else(|| match command.mode {
        Mode::Call(_) | Mode::Batch | Mode::Scan(_) => true,
        Mode::Main | Mode::Bench(_) | Mode::Compile(_) => inputs.any(is_app),
        Mode::List(_) | Mode::Verify(_) | Mode::WriteDex(_) => false,
    });
    if !library.sandbox && !library.granted_folders.is_empty() {
        return Err(Refusal("--grant needs --sandbox; without it, every file is open".to_owned()));
    }
    Ok(())
}

/// The name counts too, or leaving out its manifest would take a stranger's APK out of the sandbox.
fn is_app(input: &Input) -> bool {
    let has_app_extension = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        ["apk", "apks", "apkm", "xapk"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    matches!(input.kind(), InputKind::Apk | InputKind::Bundle) || input.path().is_some_and(has_app_extension)
}

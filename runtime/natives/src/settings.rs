//! What a host chooses about the class library.

use dalvik_android::device::Device;
use dalvik_core::Scope;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// System properties, which override the defaults. The last value of a key wins.
    pub properties: Vec<(String, String)>,
    /// The options that a program is told that its VM was started with.
    pub input_arguments: Vec<String>,
    /// `-ea` and `-da`, in order.
    pub assertions: Vec<AssertionRule>,
    pub sandbox: bool,
    /// Ends the message of each denial, so that it can name the host's own ways out.
    pub denial_advice: &'static str,
    /// About how many bytes classes may take outside the heap.
    pub max_metadata: Option<usize>,
    /// How many threads that the program has started may be alive at once.
    pub max_threads: Option<usize>,
    /// What the program is told, in place of a count.
    pub processors: Option<std::num::NonZeroUsize>,
    /// The command that `bin/java` of `java.home` starts. With none, that folder is never made.
    pub launcher: Option<std::path::PathBuf>,
    /// The folders whose files a sandboxed program may read and change.
    pub granted_folders: Vec<std::path::PathBuf>,
    pub device: Device,
    /// Where an app's private files are kept. With none, they last as long as the VM.
    pub storage_folder: Option<std::path::PathBuf>,
    /// Where to write a copy of each DEX file that the program loads for itself.
    pub dex_folder: Option<std::path::PathBuf>,
    /// Lets Java install handlers for signals, which are the whole process's: so Ctrl-C runs shutdown hooks.
    pub handle_signals: bool,
}

/// Turns assertions on or off.
#[derive(Clone, Debug)]
pub struct AssertionRule {
    /// As after `-ea:`: a class, a package followed by `...`, or nothing for every class of the program.
    pub target: String,
    pub enabled: bool,
}

impl Settings {
    pub(crate) fn of<'s>(cx: &Scope<'s>) -> &'s Self {
        cx.runtime().extension()
    }
}

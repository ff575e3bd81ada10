//! A device's writable folders, such as `/data/data`. They lie in one folder of the host's, which the user names or which
//! lasts as long as the VM.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, Weak};
use std::time::Duration;

use dalvik_core::{Runtime, Scope};
use parking_lot::Mutex;
use walkdir::WalkDir;

use super::Grants;
use crate::Settings;
use crate::os::java_home::make_temporary_root;

/// What a device calls each, and where it is below the host's folder.
const FOLDERS: [(&str, &str); 7] = [
    ("/data/data", "data/data"),
    ("/data/user/0", "data/data"),
    ("/data/user_de/0", "data/user_de"),
    ("/data/misc", "data/misc"),
    ("/data/local/tmp", "data/local/tmp"),
    ("/storage/emulated/0", "sdcard"),
    ("/sdcard", "sdcard"),
];

/// A sandboxed app must not be able to fill the disk. The user answers for a folder that they have named.
const MOST_TEMPORARY_BYTES: u64 = 1 << 30;
/// What the smallest file takes on a disk.
const BLOCK_SIZE: u64 = 4096;
const WATCH_INTERVAL: Duration = Duration::from_millis(200);
/// As for a full heap that ends the VM.
const FULL_STATUS: i32 = 3;

/// Nothing is made until the program first names one of them.
#[derive(Default)]
pub struct Storage {
    folders: OnceLock<Grants>,
    temporary: Mutex<Option<Temporary>>,
}

/// Its lock tells other processes that it is in use.
struct Temporary {
    folder: tempfile::TempDir,
    _lock: File,
}

/// Makes the folder in which each VM that has no storage of the user's gets a temporary one, and returns its path.
pub fn make_storage_parent() -> io::Result<PathBuf> {
    let parent = make_temporary_root()?.join("apps");
    fs::create_dir_all(&parent).map(|()| parent)
}

impl Temporary {
    /// It also removes those of processes that were killed.
    fn make() -> io::Result<Self> {
        let parent = make_storage_parent()?;
        let turn = File::open(&parent)?;
        turn.lock()?;
        for path in fs::read_dir(&parent)?.flatten().map(|entry| entry.path()) {
            if File::open(&path).is_ok_and(|folder| folder.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(path);
            }
        }
        let folder = tempfile::tempdir_in(parent)?;
        let lock = File::open(&folder)?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }
}

/// Halts the VM once the files are too large. Native code writes them too, so no native could count the bytes.
fn watch(runtime: Weak<Runtime>, root: PathBuf) -> io::Result<()> {
    let watcher = move || {
        while runtime.upgrade().is_some_and(|runtime| runtime.exit_status().is_none()) {
            let files = WalkDir::new(&root).into_iter().filter_map(|entry| entry.ok()?.metadata().ok());
            let size = files.map(|file| file.len().max(BLOCK_SIZE)).fold(0, u64::saturating_add);
            if let Some(runtime) = runtime.upgrade().filter(|_| size > MOST_TEMPORARY_BYTES) {
                let message = "the app's private files have passed 1 GiB; with --app-storage <folder> there is no limit";
                let _ = writeln!(io::stderr(), "dalvik-run: {message}");
                runtime.halt(FULL_STATUS);
            }
            std::thread::sleep(WATCH_INTERVAL);
        }
    };
    std::thread::Builder::new().name("storage".to_owned()).spawn(watcher).map(drop)
}

impl Storage {
    pub(crate) fn has(cx: &Scope<'_>, path: &Path) -> bool {
        cx.runtime().options.android && FOLDERS.iter().any(|(name, _)| path.starts_with(name))
    }

    /// `None` until the program has used them.
    pub(super) fn folders_in_use(runtime: &Runtime) -> Option<&Grants> {
        runtime.extension::<Self>().folders.get()
    }

    pub(super) fn folders<'s>(cx: &mut Scope<'s>) -> io::Result<&'s Grants> {
        let (runtime, settings) = (cx.runtime(), Settings::of(cx));
        let storage = runtime.extension::<Self>();
        if let Some(folders) = storage.folders.get() {
            return Ok(folders);
        }
        cx.blocking(|| {
            let mut temporary = storage.temporary.lock();
            if storage.folders.get().is_none() {
                let root = match &settings.storage_folder {
                    Some(root) => root.to_owned(),
                    None => temporary.insert(Temporary::make()?).folder.path().to_owned(),
                };
                if settings.sandbox && settings.storage_folder.is_none() {
                    watch(runtime.downgrade(), root.clone())?;
                }
                FOLDERS.iter().try_for_each(|(_, place)| fs::create_dir_all(root.join(place)))?;
                let places = FOLDERS.into_iter().map(|(name, place)| (name, root.join(place)));
                let _ = storage.folders.set(Grants::under_names(places)?);
            }
            Ok(storage.folders.get().expect("it has been set"))
        })
    }

    /// Removes the files, unless the user has named their folder. For a VM that has halted.
    pub fn discard(runtime: &Runtime) {
        if runtime.options.android {
            runtime.extension::<Self>().temporary.lock().take();
        }
    }
}

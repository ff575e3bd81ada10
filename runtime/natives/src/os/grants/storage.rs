//! A device's writable folders, such as `/data/data`. They lie in one folder of the host's, which the user names or which
//! lasts as long as the VM.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use dalvik_core::{Runtime, Scope};
use parking_lot::Mutex;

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

impl Storage {
    pub(crate) fn has(cx: &Scope<'_>, path: &Path) -> bool {
        cx.runtime().options.android && FOLDERS.iter().any(|(name, _)| path.starts_with(name))
    }

    /// `None` until the program has used them.
    pub(super) fn folders_in_use(runtime: &Runtime) -> Option<&Grants> {
        runtime.extension::<Self>().folders.get()
    }

    pub(super) fn folders<'s>(cx: &mut Scope<'s>) -> io::Result<&'s Grants> {
        let (runtime, named) = (cx.runtime(), Settings::of(cx).storage_folder.as_deref());
        let storage = runtime.extension::<Self>();
        if let Some(folders) = storage.folders.get() {
            return Ok(folders);
        }
        cx.blocking(|| {
            let mut temporary = storage.temporary.lock();
            if storage.folders.get().is_none() {
                let root = match named {
                    Some(root) => root.to_owned(),
                    None => temporary.insert(Temporary::make()?).folder.path().to_owned(),
                };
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

//! `java.home` on disk: the embedded files, and a link to the launcher.
//!
//! Its name has a hash of both, so nothing in it ever has to change. Each file is checked before use, and is put in
//! place by a rename, so any number of processes may make or mend it at once.

use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use dalvik_core::without_write_signals;
use rustix::fs::Access;
use rustix::process::geteuid;

pub const LAUNCHER: &str = "bin/java";

/// For how long a home stays after it was made, if its launcher has gone or has a newer one.
const GRACE: Duration = Duration::from_secs(7 * 24 * 3600);

pub struct Folder {
    pub path: String,
    launcher: PathBuf,
    /// A folder above it, if that is in a place where all users may write.
    shared_root: Option<PathBuf>,
}

/// `dalvik-run` in `$XDG_CACHE_HOME`, or else in `~/.cache`. It may not exist.
pub fn user_cache_folder() -> Option<PathBuf> {
    let named = |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = || Some(named("HOME").filter(|home| home.is_dir())?.join(".cache"));
    Some(named("XDG_CACHE_HOME").or_else(in_home)?.join("dalvik-run"))
}

fn own_folder_in(shared: &Path) -> PathBuf {
    shared.join(format!("dalvik-run-{}", geteuid().as_raw()))
}

/// This user's folder in the temporary one.
pub fn make_temporary_root() -> io::Result<PathBuf> {
    let root = own_folder_in(&std::env::temp_dir());
    make_private(&root).map(|()| root)
}

impl Folder {
    /// In the user's cache or, if that cannot be written, in the temporary folder. Nothing is written yet.
    pub fn choose(launcher: &Path) -> io::Result<Self> {
        let launcher = launcher
            .canonicalize()
            .map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", launcher.display())))?;
        let launcher_key = crc32fast::hash(launcher.as_os_str().as_encoded_bytes());
        let name = format!("home/{}-{launcher_key:08x}", dalvik_classlib::home_key());
        let below = |root: &Path| root.join(&name).into_os_string().into_string().ok();

        if let Some(path) = user_cache_folder().and_then(|cache| below(&if_writable(&cache)?)) {
            return Ok(Self { path, launcher, shared_root: None });
        }
        let shared_root = if_writable(&std::env::temp_dir()).map(|folder| own_folder_in(&folder));
        let path = shared_root.as_deref().and_then(below).ok_or_else(|| {
            io::Error::other(
                "neither the cache folder nor the temporary one can be written; set XDG_CACHE_HOME",
            )
        })?;
        Ok(Self { path, launcher, shared_root })
    }

    pub fn make(&self) -> io::Result<()> {
        self.shared_root.iter().try_for_each(|root| make_private(root))?;
        let home = Path::new(&self.path);
        let is_new = !home.exists();
        for (name, contents) in dalvik_classlib::home_files() {
            keep_file(&home.join(name), contents)?;
        }
        let link = home.join(LAUNCHER);
        if !link.read_link().is_ok_and(|target| target == self.launcher) {
            let made =
                tempfile::Builder::new().make_in(clear(&link)?, |path| symlink(&self.launcher, path))?;
            made.persist(&link)?;
        }
        if is_new {
            self.remove_old_homes();
        }
        Ok(())
    }

    fn remove_old_homes(&self) {
        let homes = Path::new(&self.path).with_file_name("").read_dir().into_iter().flatten().flatten();
        for home in homes.map(|home| home.path()) {
            let link = home.join(LAUNCHER);
            let age = link.symlink_metadata().ok().and_then(|link| link.modified().ok()?.elapsed().ok());
            let is_outdated =
                link.read_link().is_ok_and(|target| target == self.launcher || !target.exists());
            if is_outdated && age.is_some_and(|age| age > GRACE) {
                let _ = fs::remove_dir_all(home);
            }
        }
    }
}

/// The path with no links, if that folder can be written or made.
fn if_writable(folder: &Path) -> Option<PathBuf> {
    let (found, real) = folder.ancestors().find_map(|above| Some((above, above.canonicalize().ok()?)))?;
    // The slash makes this fail for a file.
    rustix::fs::access(real.join(""), Access::WRITE_OK | Access::EXEC_OK).ok()?;
    // Nothing is made at the root for an account whose home is `/nonexistent`.
    real.parent()?;
    Some(real.components().chain(folder.strip_prefix(found).ok()?.components()).collect())
}

/// Another user could have made it first, and put a program of theirs in it.
fn make_private(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let found = folder.symlink_metadata()?;
    let is_private = found.is_dir() && found.uid() == geteuid().as_raw() && found.mode() & 0o022 == 0;
    if is_private { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

/// Any write would have changed the file's time, so its contents need not be read.
fn keep_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Some file systems keep no earlier time.
    let stamp = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let is_intact = |found: fs::Metadata| {
        found.is_file()
            && found.len() == contents.len() as u64
            && found.modified().is_ok_and(|time| time == stamp)
    };
    if path.symlink_metadata().is_ok_and(is_intact) {
        return Ok(());
    }
    let mut file =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o444)).tempfile_in(clear(path)?)?;
    without_write_signals(|| file.write_all(contents))?;
    file.as_file().set_modified(stamp)?;
    file.persist(path)?;
    Ok(())
}

/// Makes way for a file, and returns the folder that it goes in.
fn clear(path: &Path) -> io::Result<PathBuf> {
    if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        fs::remove_dir_all(path)?;
    }
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

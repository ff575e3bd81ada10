//! Archives that hold an app's parts: split APKs, the modules of an App Bundle, and the JARs of a library.

use super::archive::{Archive, Entry};
use super::has_class_files;

const BASE_MODULE: &str = "base";

/// The APKs of a bundle, the base first; none if the archive is an app or a library itself.
pub(super) fn splits(archive: &Archive) -> Vec<&Entry> {
    if ["classes.dex", "AndroidManifest.xml"].iter().any(|name| archive.find(name).is_some())
        || has_class_files(archive)
    {
        return Vec::new();
    }
    let mut splits: Vec<&Entry> =
        archive.entries().iter().filter(|entry| entry.name.ends_with(".apk")).collect();
    // Beside the splits, bundletool puts a whole copy of the app for each kind of old device.
    if splits.iter().any(|entry| entry.name.starts_with("splits/")) {
        splits.retain(|entry| entry.name.starts_with("splits/"));
    }
    splits
        .sort_by_key(|entry| !matches!(entry.name.rsplit('/').next(), Some("base.apk" | "base-master.apk")));
    splits
}

/// The names of an App Bundle's modules, the base first; none if it is no such bundle.
pub(super) fn modules(archive: &Archive) -> Vec<&str> {
    if archive.find("BundleConfig.pb").is_none() || archive.find("classes.dex").is_some() {
        return Vec::new();
    }
    let names = archive.entries().iter().filter_map(|entry| entry.name.split_once('/'));
    let mut modules: Vec<_> =
        names.filter(|&(_, name)| name == "manifest/AndroidManifest.xml").map(|(module, _)| module).collect();
    modules.sort_by_key(|&module| module != BASE_MODULE);
    modules
}

/// A module, with its files where the APK that is made of it has them.
pub(super) fn open_module(bundle: &Archive, module: &str) -> Archive {
    bundle.folder(module, |name| {
        ["dex/", "manifest/", "root/"].iter().find_map(|folder| name.strip_prefix(folder)).unwrap_or(name)
    })
}

/// The JARs of an Android library, its own first; none if it is no such library.
pub(super) fn jars(archive: &Archive) -> Vec<&Entry> {
    let is_library = archive.find("AndroidManifest.xml").is_some() && archive.find("classes.dex").is_none();
    let Some(own) = archive.find("classes.jar").filter(|_| is_library) else { return Vec::new() };
    let is_bundled = |entry: &&Entry| entry.name.starts_with("libs/") && entry.name.ends_with(".jar");
    [own].into_iter().chain(archive.entries().iter().filter(is_bundled)).collect()
}

//! Builds the class library's image from an installed JDK 17 and our own Java sources, the overlay.

mod cache;
mod classes;
mod data;
mod home;
mod jdk;
mod jmod;
mod known;
mod merge;
mod overlay;
mod selection;
mod signatures;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use cache::{Cache, Key};
use dalvik_classlib_image::{ImageBuilder, JDK_VERSION, TableId};
use jdk::Jdk;
use overlay::Overlay;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The sources that decide what a class is translated to.
const TRANSLATOR_SOURCES: [&str; 3] = ["build", dalvik_dexer::SOURCE_FOLDER, dalvik_dex::SOURCE_FOLDER];

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot build the class library: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?);
    let jdk = Jdk::find()?;
    let base = jdk.jmod("java.base");
    for input in overlay::ROOTS.map(Path::new).into_iter().chain([Path::new("NOTICE.md"), &base]) {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    let modules = jmod::open_modules(&jdk)?;
    let cache = Cache::open(&out)?;
    let overlay = Overlay::compile(&jdk, &modules, &cache, &out.join("overlay"))?;
    let mut image = ImageBuilder::new();
    classes::add(&mut image, &modules, &overlay, &cache, &translator_key()?)?;
    data::add(&mut image, &modules)?;
    for (package, module) in jmod::homes_of_packages(&modules) {
        image.add_file(TableId::Packages, package, module.as_bytes());
    }
    for (package, module) in jmod::absent_packages(&jdk)? {
        image.add_file(TableId::AbsentPackages, &package, module.as_bytes());
    }
    image.add_file(TableId::Facts, JDK_VERSION, jdk.version.as_bytes());
    home::add(&mut image, &modules, &overlay, &cache, &jdk.version)?;
    cache.trim();
    embed(&image.finish(), &out)
}

fn translator_key() -> Result<Key> {
    let mut key = Key::default();
    for folder in TRANSLATOR_SOURCES {
        for file in files_under(Path::new(folder))? {
            key.add(fs::read(file)?);
        }
    }
    Ok(key)
}

/// Writes what `embedded.rs` includes.
fn embed(image: &[u8], out: &Path) -> Result<()> {
    let path = out.join("image");
    fs::write(&path, image)?;
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).collect();
    // rustc does not look at the file, so only the hash tells an incremental build that it has changed.
    let hash = Key::default().with(image);
    fs::write(out.join("incbin.s"), format!(".incbin \"{escaped}\" /* {hash} */"))?;
    Ok(fs::write(out.join("image_size.rs"), image.len().to_string())?)
}

/// In the same order on every machine.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| format!("{}: {cause}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}

/// This project's folder in one of the XDG base directories.
fn user_folder(variable: &str, default: &str) -> Option<PathBuf> {
    let base = env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    Some(base.or_else(|| Some(env::home_dir()?.join(default)))?.join("dalvik-run"))
}

//! Compiles the overlay, our own Java sources, against the JDK's internals.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dalvik_dexer::ClassFile;

use crate::cache::{Blobs, Cache, Key};
use crate::jdk::Jdk;
use crate::jmod::{Module, homes_of_packages};
use crate::selection::BASE;
use crate::{Result, files_under};

pub const ROOTS: [&str; 2] = ["java", dalvik_android_classes::SOURCE_FOLDER];

/// The text of each source, by a path such as `java/lang/System_.java`.
type Sources = BTreeMap<PathBuf, Vec<u8>>;

const JAVAC_OPTIONS: &[&str] = &[
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-XDignore.symbol.file",
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    // The VM's memory pools make the beans of its collectors.
    "--add-reads=java.management=jdk.management",
    "--add-exports=jdk.management/com.sun.management.internal=java.management",
    // Android's classes, which go in `java.base`, use SAX.
    "--add-reads=java.base=java.xml",
];

/// Class files, by names such as `java/lang/System`.
#[derive(Default)]
pub struct Overlay {
    /// `X_` is here under the name of its target, `X`.
    pub patches: BTreeMap<String, Vec<u8>>,
    pub additions: BTreeMap<String, Vec<u8>>,
}

impl Overlay {
    pub fn compile(jdk: &Jdk, modules: &[Module], cache: &Cache, scratch: &Path) -> Result<Overlay> {
        let sources = read_sources()?;
        let mut key = Key::default().with(&jdk.version).with(include_str!("overlay.rs"));
        for (path, text) in &sources {
            key = key.with(path.as_os_str().as_encoded_bytes()).with(text);
        }
        let mut overlay = Overlay::default();
        for class in cache.get_or_make(&key, || run_javac(jdk, &by_module(sources, modules), scratch))? {
            let name = String::from_utf8(dalvik_dexer::summarize(&class)?.name)?;
            match name.strip_suffix('_') {
                Some(target) => overlay.patches.insert(target.to_owned(), class),
                None => overlay.additions.insert(name, class),
            };
        }
        let additions = std::mem::take(&mut overlay.additions).into_iter();
        overlay.additions =
            additions.map(|(name, class)| (overlay.final_name(&name).unwrap_or(name), class)).collect();
        Ok(overlay)
    }

    /// Parses one of the overlay's classes, with each mention of a patch turned into one of its target.
    pub fn parse(&self, class: &[u8]) -> Result<ClassFile> {
        Ok(ClassFile::parse_renamed(class, |text| {
            let text = str::from_utf8(text).ok()?;
            // The target has lambdas of its own, numbered from 0 too.
            if let Some(rest) = text.strip_prefix("lambda$") {
                return Some(format!("lambda$overlay${rest}").into_bytes());
            }
            if let Some(renamed) = self.final_name(text) {
                return Some(renamed.into_bytes());
            }
            // In a descriptor or a signature, a class's name follows an `L` and ends at `;` or `<`.
            let mut renamed = String::new();
            for part in text.split_inclusive([';', '<']) {
                let changed = part.strip_suffix([';', '<']).and_then(|before| {
                    before.match_indices('L').find_map(|(index, _)| {
                        let name = self.final_name(&before[index + 1..])?;
                        Some([&before[..=index], &name, &part[before.len()..]].concat())
                    })
                });
                renamed += changed.as_deref().unwrap_or(part);
            }
            Some(renamed.into_bytes())
        })?)
    }

    /// `X` for a patch `X_`, and `X$Y` for its member `X_$Y`. The target numbers its own anonymous classes.
    fn final_name(&self, name: &str) -> Option<String> {
        let (target, rest) = name.rsplit_once("_$").or_else(|| Some((name.strip_suffix('_')?, "")))?;
        match rest.bytes().next() {
            _ if !self.patches.contains_key(target) => None,
            None => Some(target.to_owned()),
            Some(first) => (!first.is_ascii_digit()).then(|| format!("{target}${rest}")),
        }
    }
}

fn read_sources() -> Result<Sources> {
    let mut sources = Sources::new();
    for root in ROOTS {
        for file in files_under(Path::new(root))? {
            if file.extension().is_some_and(|extension| extension == "java") {
                sources.insert(file.strip_prefix(root)?.to_owned(), fs::read(&file)?);
            }
        }
    }
    Ok(sources)
}

/// A source goes in the module that has its package, and in `java.base` if none has.
fn by_module(sources: Sources, modules: &[Module]) -> BTreeMap<&'static str, Sources> {
    let homes = homes_of_packages(modules);
    let mut groups = BTreeMap::<_, Sources>::new();
    for (path, text) in sources {
        let package = path.parent().and_then(Path::to_str);
        groups
            .entry(*package.and_then(|package| homes.get(package)).unwrap_or(&BASE))
            .or_default()
            .insert(path, text);
    }
    groups
}

/// One run compiles all the modules' sources, and each may use what the overlay adds to `java.base`.
fn run_javac(jdk: &Jdk, groups: &BTreeMap<&str, Sources>, scratch: &Path) -> Result<Blobs> {
    if scratch.exists() {
        fs::remove_dir_all(scratch)?;
    }
    // javac patches several modules at once only if it has a path for the sources of new ones.
    fs::create_dir_all(scratch.join("none"))?;
    let mut javac = Command::new(jdk.javac());
    javac.current_dir(scratch).args(JAVAC_OPTIONS).args(["--module-source-path", "none", "-d", "classes"]);
    for (&module, sources) in groups {
        // javac takes every package in a patch's folder to be part of the module, so each gets its own.
        javac.arg(format!("--patch-module={module}={module}"));
        if module != BASE {
            javac.arg(format!("--add-exports={BASE}/dalvik.run={module}"));
        }
        for (path, text) in sources {
            let copy = Path::new(module).join(path);
            fs::create_dir_all(scratch.join(&copy).with_file_name(""))?;
            fs::write(scratch.join(&copy), text)?;
            javac.arg(copy);
        }
    }
    let output = javac.output().map_err(|cause| format!("cannot run javac: {cause}"))?;
    if !output.status.success() {
        return Err(format!("javac rejects the overlay:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    files_under(&scratch.join("classes"))?.into_iter().map(|class| Ok(fs::read(class)?)).collect()
}

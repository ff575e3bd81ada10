//! An app's files, and what can be learnt of them with no VM.

mod entries;
mod list;
mod main_class;
mod verify;
mod write_dex;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dalvik_android::framework::Framework;
use dalvik_api::{Config, Result};
use dalvik_dex::input::{ClassPath, Input};
use dalvik_dex::{DexFile, Origin, descriptor};
use dalvik_engine::inside::InsideConfig;
pub use entries::Skipped;
use entries::expand;
pub use list::{Detail, ListedClass, Listing};
pub use verify::{Verdict, Verification};
pub use write_dex::save_dex;

use crate::Mapping;
use crate::fault::Fault;

/// A class path that has been opened. The first file is the app's own, and the rest are what it uses.
#[derive(Debug)]
pub struct Files {
    inputs: Vec<Arc<Input>>,
    entries: Vec<PathBuf>,
    skipped: Vec<Skipped>,
}

impl Files {
    /// Opens a DEX, APK, split-APK bundle, AAB, AAR, JAR, ZIP or class file, or a folder of DEX files.
    pub fn open(program: impl AsRef<Path>) -> Result<Self> {
        Self::with_class_path(Some(program.as_ref()), &[])
    }

    /// Opens such a file, if there is one, and then the entries of a class path, as `-cp` takes them. As in `java`,
    /// an entry that cannot be opened is [skipped](Self::skipped).
    pub fn with_class_path(program: Option<&Path>, entries: &[PathBuf]) -> Result<Self> {
        let mut class_path = ClassPath::default();
        program.into_iter().try_for_each(|program| class_path.add_program(program)).map_err(Fault::from)?;
        let mut entries: Vec<_> = entries.iter().flat_map(|entry| expand(entry)).collect();
        let skipped = entries.iter().filter_map(|entry| entries::add(&mut class_path, entry).err()).collect();
        entries.splice(0..0, program.map(Path::to_owned));
        Ok(Self::of(class_path, entries, skipped))
    }

    /// Opens a folder of class files, or a file that need not hold any code.
    pub fn open_file_or_folder(path: impl AsRef<Path>) -> Result<Self> {
        let mut class_path = ClassPath::default();
        class_path.add_path(path.as_ref()).map_err(Fault::from)?;
        Ok(Self::of(class_path, vec![path.as_ref().into()], Vec::new()))
    }

    fn of(class_path: ClassPath, entries: Vec<PathBuf>, mut skipped: Vec<Skipped>) -> Self {
        let inputs: Vec<_> = class_path.into_inputs().into_iter().map(Arc::new).collect();
        let left_out = inputs.iter().flat_map(|input| input.left_out());
        skipped.extend(left_out.map(|cause| Skipped { cause: cause.to_string(), is_missing: false }));
        Self { inputs, entries, skipped }
    }

    /// Puts them at the start of the class path of `config`.
    pub fn add_to(self, config: Config) -> Config {
        config.with_first(self.inputs)
    }

    /// What messages call each.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| input.origin().as_str())
    }

    /// Where they are, with those that a JAR's manifest has added.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter_map(|input| input.path())
    }

    /// The file and the entries as they were given, the skipped ones too, but with each `*` replaced by its JARs.
    pub fn entries(&self) -> impl Iterator<Item = &Path> {
        self.entries.iter().map(PathBuf::as_path)
    }

    /// The entries that could not be opened.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// An attribute in the main section of the first file's `META-INF/MANIFEST.MF`.
    pub fn manifest_attribute(&self, name: &str) -> Option<&str> {
        self.inputs.first()?.manifest().attribute(name)
    }

    /// Whether any is an APK, a bundle, an Android library or a dump, or is named as one. The name counts, or leaving out its manifest would
    /// take a stranger's APK out of the sandbox.
    pub fn has_app(&self) -> bool {
        let has_app_extension = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            ["aab", "aar", "apk", "apks", "apkm", "xapk"]
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        };
        self.is_for_android() || self.paths().chain(self.entries()).any(has_app_extension)
    }

    /// The names of the DEX files whose checksum is wrong. They are used all the same.
    pub fn damaged(&self) -> impl Iterator<Item = &str> {
        let all = self.inputs.iter().flat_map(|input| input.dex_files());
        all.filter(|dex| !dex.checksum_is_right()).map(|dex| dex.origin().as_str())
    }

    /// The original name of the first file's main class: the manifest's choice, else the only class with a `main`,
    /// else `Main` among several.
    pub fn main_class(&self, mapping: &Mapping) -> Result<String> {
        let found = main_class::choose(self.first()?)?;
        Ok(mapping.original_class(&descriptor::java_name(&found)).to_owned())
    }

    /// The classes and methods of the first file, by their original names.
    pub fn list<'a>(&self, mapping: &'a Mapping) -> Result<Listing<'a>> {
        Ok(Listing::of(self.first()?, mapping)?)
    }

    /// Verifies every class of the first file.
    pub fn verify(&self, verification: Verification) -> Result<Verdict> {
        let framework = Framework { is_device: self.is_for_android(), class_path: self.inputs.clone() };
        Ok(verify::run(self.first()?, &framework, verification)?)
    }

    /// Writes the DEX that the first file's class files are translated to. `output` is one file if its name ends in
    /// `.dex`, and otherwise a folder for as many as it takes.
    pub fn write_dex(&self, output: impl AsRef<Path>) -> Result<()> {
        Ok(write_dex::run(self.first()?, output.as_ref())?)
    }

    /// Fails now if [`Rewritten::save`](crate::Rewritten::save) would, and otherwise makes the folder or the file.
    pub fn prepare_output(&self, output: impl AsRef<Path>) -> Result<()> {
        let (count, inputs) = (self.first()?.dex_files().len().max(1), self.paths().collect::<Vec<_>>());
        Ok(write_dex::prepare(output.as_ref(), count, &inputs).map(drop)?)
    }

    fn is_for_android(&self) -> bool {
        self.inputs.iter().any(|input| input.kind().is_for_android())
    }

    fn first(&self) -> Result<&Input, Fault> {
        self.inputs.first().map(Arc::as_ref).ok_or_else(no_file)
    }
}

pub fn no_file() -> Fault {
    Fault("the class path is empty".to_owned())
}

/// The input's DEX files, and the translations of its class files. Those that have none are reported.
pub fn dex_files(input: &Input, report: &mut impl FnMut(String)) -> Vec<Arc<DexFile>> {
    let lone = input.lone_class_file().map(|bytes| translate(bytes, input.origin()));
    let listed = input.class_file_names().into_iter().filter_map(|name| {
        let file = input.class_file(&name).transpose()?;
        Some(file.map_err(Into::into).and_then(|file| translate(&file.bytes, &file.origin)))
    });
    let translated = lone.into_iter().chain(listed);
    let translated = translated.filter_map(|dex| dex.map_err(|fault| report(fault.to_string())).ok());
    input.dex_files().iter().cloned().chain(translated).collect()
}

fn translate(class_file: &[u8], origin: &Origin) -> Result<Arc<DexFile>, Box<dyn Error>> {
    let dex = dalvik_dexer::translate(class_file).map_err(|fault| format!("{origin}: {fault}"))?;
    Ok(DexFile::open(dex, origin.clone())?.into())
}

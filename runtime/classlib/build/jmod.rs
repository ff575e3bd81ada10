//! The JDK's modules that the library is made of. A `.jmod` file is a ZIP archive behind four bytes.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::ops::Range;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipSliceArchive};

use crate::Result;
use crate::jdk::Jdk;
use crate::selection::{MODULES, takes};

const MAGIC: &[u8] = b"JM\x01\x00";

pub struct Module {
    pub name: &'static str,
    archive: Vec<u8>,
    /// By path, without the classes and resources that are not taken.
    files: BTreeMap<String, Stored>,
}

struct Stored {
    place: Range<usize>,
    is_deflated: bool,
    crc: u32,
    size: usize,
}

#[derive(Clone, Copy)]
pub struct File<'a> {
    /// Its path, without the folder that it was looked for in.
    pub name: &'a str,
    module: &'a Module,
    stored: &'a Stored,
}

/// `java.base` is the first.
pub fn open_modules(jdk: &Jdk) -> Result<Vec<Module>> {
    MODULES.iter().map(|name| with_archive(jdk, name, |archive| Module::new(name, archive))).collect()
}

/// The module of each package, such as `java/lang`.
pub fn homes_of_packages(modules: &[Module]) -> BTreeMap<&str, &'static str> {
    let classes = modules.iter().flat_map(Module::classes);
    classes.filter_map(|class| Some((class.name.rsplit_once('/')?.0, class.module.name))).collect()
}

/// The packages that the JDK has and the library has not, such as `jdk/jfr`, each with its module.
pub fn absent_packages(jdk: &Jdk) -> Result<BTreeMap<String, String>> {
    let mut packages = BTreeMap::new();
    for module in jdk.modules()? {
        with_archive(jdk, &module, |archive| {
            for header in open_zip(&archive)?.entries() {
                let header = header?;
                let path = str::from_utf8(header.file_path().as_bytes())?;
                let class = path.strip_prefix("classes/").filter(|name| name.ends_with(".class"));
                let absent = class.filter(|name| !MODULES.contains(&module.as_str()) || !takes(name));
                if let Some((package, _)) = absent.and_then(|name| name.rsplit_once('/')) {
                    packages.insert(package.to_owned(), module.clone());
                }
            }
            Ok(())
        })?;
    }
    Ok(packages)
}

fn with_archive<T>(jdk: &Jdk, module: &str, read: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    let path = jdk.jmod(module);
    let result = fs::read(&path).map_err(Into::into).and_then(read);
    result.map_err(|cause| format!("{}: {cause}", path.display()).into())
}

fn open_zip(archive: &[u8]) -> Result<ZipSliceArchive<&[u8]>> {
    Ok(ZipArchive::from_slice(archive.strip_prefix(MAGIC).ok_or("not a JMOD file")?)?)
}

impl Module {
    fn new(name: &'static str, archive: Vec<u8>) -> Result<Module> {
        let zip = open_zip(&archive)?;
        let mut files = BTreeMap::new();
        for header in zip.entries() {
            let header = header?;
            let path = str::from_utf8(header.file_path().as_bytes())?;
            if !header.is_dir() && path.strip_prefix("classes/").is_none_or(takes) {
                let (start, end) = zip.get_entry(header.wayfinder())?.compressed_data_range();
                let stored = Stored {
                    place: MAGIC.len() + start as usize..MAGIC.len() + end as usize,
                    is_deflated: header.compression_method() != CompressionMethod::STORE,
                    crc: header.crc32(),
                    size: header.uncompressed_size_hint() as usize,
                };
                files.insert(path.to_owned(), stored);
            }
        }
        Ok(Module { name, archive, files })
    }

    pub fn file(&self, path: &str) -> Option<File<'_>> {
        self.files.get_key_value(path).map(|(name, stored)| File { name, module: self, stored })
    }

    pub fn files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = File<'a>> {
        self.files.range(folder.to_owned()..).map_while(move |(path, stored)| {
            Some(File { name: path.strip_prefix(folder)?, module: self, stored })
        })
    }

    /// With names such as `java/lang/String`.
    pub fn classes(&self) -> impl Iterator<Item = File<'_>> {
        let classes = self
            .files_in("classes/")
            .filter_map(|file| Some(File { name: file.name.strip_suffix(".class")?, ..file }));
        classes.filter(|file| file.name != "module-info")
    }
}

impl File<'_> {
    pub fn size(self) -> usize {
        self.stored.size
    }

    /// Changes with the contents, and costs nothing to find.
    pub fn fingerprint(self) -> [u8; 8] {
        (u64::from(self.stored.crc) << 32 | self.stored.size as u64).to_le_bytes()
    }

    pub fn read(self) -> Result<Vec<u8>> {
        let bytes = &self.module.archive[self.stored.place.clone()];
        if !self.stored.is_deflated {
            return Ok(bytes.to_vec());
        }
        let mut contents = Vec::with_capacity(self.stored.size);
        DeflateDecoder::new(bytes)
            .read_to_end(&mut contents)
            .map_err(|cause| format!("{} in module {}: {cause}", self.name, self.module.name))?;
        Ok(contents)
    }
}

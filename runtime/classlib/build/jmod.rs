//! The JDK's modules that the library is made of. A `.jmod` file is a ZIP archive behind four bytes.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::ops::Range;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use crate::Result;
use crate::jdk::Jdk;

pub const BASE: &str = "java.base";

const WHOLE: &[&str] = &[""];

/// Each module, and how the names of the classes and resources taken from it start.
const MODULES: [(&str, &[&str]); 13] = [
    (BASE, WHOLE),
    ("java.logging", WHOLE),
    ("java.sql", WHOLE),
    ("java.transaction.xa", WHOLE),
    ("java.compiler", WHOLE),
    ("jdk.unsupported", WHOLE),
    ("jdk.crypto.ec", WHOLE),
    ("jdk.charsets", WHOLE),
    ("jdk.zipfs", WHOLE),
    ("jdk.random", WHOLE),
    ("java.desktop", &["java/beans/", "com/sun/beans/", "javax/swing/SwingContainer."]),
    ("java.xml", WHOLE),
    ("jdk.localedata", WHOLE),
];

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
    let open = |(name, taken)| {
        let path = jdk.jmod(name);
        let module =
            fs::read(&path).map_err(Into::into).and_then(|archive| Module::new(name, archive, taken));
        module.map_err(|cause| format!("{}: {cause}", path.display()).into())
    };
    MODULES.into_iter().map(open).collect()
}

impl Module {
    fn new(name: &'static str, archive: Vec<u8>, taken: &[&str]) -> Result<Module> {
        const MAGIC: &[u8] = b"JM\x01\x00";
        let zip = ZipArchive::from_slice(archive.strip_prefix(MAGIC).ok_or("not a JMOD file")?)?;
        let mut files = BTreeMap::new();
        for header in zip.entries() {
            let header = header?;
            let path = str::from_utf8(header.file_path().as_bytes())?;
            let is_taken = |name: &str| taken.iter().any(|start| name.starts_with(start));
            if !header.is_dir() && path.strip_prefix("classes/").is_none_or(is_taken) {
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

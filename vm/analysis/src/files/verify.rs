//! Checks every class of a file, with no VM.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use dalvik_android::framework::is_device_only;
use dalvik_dex::input::Input;
use dalvik_dex::read::Table;
use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{DexFile, mutf8};

use super::dex_files;
use crate::fault::Fault;

/// What [`Files::verify`](super::Files::verify) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// Code that would be refused.
    Faults,
    /// That, and what the file uses and nothing defines.
    FaultsAndMissing,
}

/// What verifying has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Each names its place and its cause.
    pub faults: Vec<String>,
    /// Classes and members as smali spells them, in order, if they were looked for.
    pub missing: Vec<String>,
}

pub fn run(input: &Input, class_path: &[Input], verification: Verification) -> Result<Verdict, Fault> {
    let (mut faults, mut reported) = (Vec::new(), HashSet::new());
    let mut report = |fault: String| {
        if reported.insert(fault.clone()) {
            faults.push(fault);
        }
    };
    let library = dalvik_classlib::dex_files().map(|bytes| DexFile::open(bytes, "the class library"));
    let library = library.collect::<Result<Vec<_>, _>>()?;
    let own = dex_files(input, &mut report);
    // A class of the class path that cannot be translated is just missing.
    let others: Vec<_> = class_path.iter().flat_map(|input| dex_files(input, &mut drop)).collect();
    let mut missing = BTreeSet::new();
    let mut check = || -> Result<(), Fault> {
        let classes = ClassPath::new(library.iter().chain(own.iter().chain(&others).map(Arc::as_ref)))?;
        for dex in &own {
            verify::faults(dex, &classes).into_iter().for_each(&mut report);
            if verification == Verification::FaultsAndMissing {
                let found = classes.missing_from(dex)?.into_iter();
                missing.extend(found.filter(|name| !is_device_only(name.as_bytes())));
                missing.extend(missing_device_classes(dex, own.iter().chain(&others))?);
            }
        }
        Ok(())
    };
    check().map_err(|fault| fault.after(&faults))?;
    Ok(Verdict { faults, missing: missing.into_iter().collect() })
}

/// The library has a few of a device's classes, but hides them from a program that runs without `--android`.
fn missing_device_classes<'a>(
    dex: &DexFile,
    files: impl Iterator<Item = &'a Arc<DexFile>> + Clone,
) -> Result<Vec<String>, Fault> {
    let mut missing = Vec::new();
    for index in 0..dex.count(Table::Types) {
        let named = dex.type_descriptor(index)?;
        let class = &named[named.iter().take_while(|&&letter| letter == b'[').count()..];
        if is_device_only(class) && !files.clone().any(|file| matches!(file.find_class(class), Ok(Some(_)))) {
            missing.push(mutf8::decode_lossy(class).into_owned());
        }
    }
    Ok(missing)
}

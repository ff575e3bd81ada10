//! `--verify`: checks every class of a file, with no VM.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use dalvik_core::link::is_device_only;
use dalvik_dex::input::Input;
use dalvik_dex::read::Table;
use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{DexFile, mutf8};

use super::class_path::dex_files;
use super::{Refusal, complain, print};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verification {
    Faults,
    FaultsAndMissing,
}

/// Verifies the first input, with the others as its class path, and returns the exit status.
pub fn run(inputs: &[Input], verification: Verification) -> Result<i32, Refusal> {
    let mut reported = HashSet::new();
    let mut report = |fault: String| {
        if reported.insert(fault.clone()) {
            complain(fault);
        }
    };
    let library = dalvik_classlib::dex_files().map(|bytes| DexFile::open(bytes, "the class library"));
    let library = library.collect::<Result<Vec<_>, _>>()?;
    let own = dex_files(&inputs[0], &mut report);
    // A class of the class path that cannot be translated is just missing.
    let others: Vec<_> = inputs[1..].iter().flat_map(|input| dex_files(input, &mut drop)).collect();
    let classes = ClassPath::new(library.iter().chain(own.iter().chain(&others).map(Arc::as_ref)))?;

    let mut missing = BTreeSet::new();
    for dex in &own {
        verify::faults(dex, &classes).into_iter().for_each(&mut report);
        if verification == Verification::FaultsAndMissing {
            let found = classes.missing_from(dex)?.into_iter();
            missing.extend(found.filter(|name| !is_device_only(name.as_bytes())));
            missing.extend(missing_device_classes(dex, own.iter().chain(&others))?);
        }
    }
    missing.into_iter().for_each(|name| print(&(name + "\n")));
    Ok(i32::from(!reported.is_empty()))
}

/// The library has a few of a device's classes, but hides them from a program that runs without `--android`.
fn missing_device_classes<'a>(
    dex: &DexFile,
    files: impl Iterator<Item = &'a Arc<DexFile>> + Clone,
) -> Result<Vec<String>, Refusal> {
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

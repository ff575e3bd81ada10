//! `--verify`: checks every class of a file, with no VM.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::sync::Arc;

use dalvik_dex::input::Input;
use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{DexFile, Origin};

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
            missing.extend(classes.missing_from(dex)?);
        }
    }
    missing.into_iter().for_each(|name| print(&(name + "\n")));
    Ok(i32::from(!reported.is_empty()))
}

/// The input's DEX files, and the translations of its class files.
fn dex_files(input: &Input, report: &mut impl FnMut(String)) -> Vec<Arc<DexFile>> {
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

//! Checks every class of a file, with no VM.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use dalvik_android::framework::Framework;
use dalvik_core::link::LinkPolicy;
use dalvik_dex::input::Input;
use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{DexFile, descriptor};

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

/// Checks the first file of the class path, with the classes that it would see as it ran.
pub fn run(input: &Input, framework: &Framework, verification: Verification) -> Result<Verdict, Fault> {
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
    let others: Vec<_> =
        framework.class_path[1..].iter().flat_map(|input| dex_files(input, &mut drop)).collect();
    let mut missing = BTreeSet::new();
    let mut check = || -> Result<(), Fault> {
        let classes =
            ClassPath::new(&library)?.without(|class| framework.hides(class) || framework.yields(class));
        let classes = classes.followed_by(own.iter().chain(&others).map(Arc::as_ref))?;
        // A file's copy of a package of the library is hidden when it runs, and agrees only with itself.
        let as_built =
            LazyCell::new(|| ClassPath::new(own.iter().chain(&others).map(Arc::as_ref).chain(&library)));
        for dex in &own {
            verify::structure(dex).err().into_iter().for_each(|fault| report(fault.to_string()));
            for class in dex.class_defs().flatten() {
                let package = descriptor::package(dex.type_descriptor(class.class).unwrap_or_default());
                let is_copy = dalvik_classlib::has_package(package);
                let visible = is_copy.then(|| as_built.as_ref().ok()).flatten().unwrap_or(&classes);
                verify::class(dex, &class).err().into_iter().for_each(|fault| report(fault.to_string()));
                for method in dex.class_data(&class).unwrap_or_default().methods() {
                    verify::method(dex, method, visible)
                        .err()
                        .into_iter()
                        .for_each(|fault| report(fault.to_string()));
                }
            }
            if verification == Verification::FaultsAndMissing {
                missing.extend(classes.missing_from(dex)?);
            }
        }
        Ok(())
    };
    check().map_err(|fault| fault.after(&faults))?;
    Ok(Verdict { faults, missing: missing.into_iter().collect() })
}

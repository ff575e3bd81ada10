//! The verifier: whether a file is well formed, and whether a method's code is safe to run, by Android's rules.
//!
//! A method is verified alone, just before it first runs. What depends on other files is left to linking:
//! a class or member that is missing or private is no fault here, and neither are locks that do not pair up.

mod calls;
mod classes;
mod encoding;
mod error;
mod files;
pub mod names;
mod registers;
mod rules;
mod solver;
mod structure;
mod types;

#[cfg(test)]
mod tests;

pub use classes::{Ancestry, Classes};
pub use error::{Rule, StructureError, VerifyError};
pub use files::ClassPath;
pub use structure::{class, structure};

use crate::DexFile;
use crate::flow::{FlowError, TypeFlow};
use crate::read::EncodedMethod;
use error::Fault;

/// The message of each fault in the file: of its tables, and of every class and method. One may come twice.
pub fn faults(dex: &DexFile, classes: &dyn Classes) -> Vec<String> {
    let mut faults = Vec::from_iter(structure(dex).err().map(|fault| fault.to_string()));
    for definition in dex.class_defs().flatten() {
        faults.extend(class(dex, &definition).err().map(|fault| fault.to_string()));
        let data = dex.class_data(&definition).unwrap_or_default();
        faults.extend(data.methods().filter_map(|each| Some(method(dex, each, classes).err()?.to_string())));
    }
    faults
}

/// Verifies a method's code, if it has any.
pub fn method(dex: &DexFile, method: &EncodedMethod, classes: &dyn Classes) -> Result<(), Box<VerifyError>> {
    analysed_method(dex, method, TypeFlow::of(dex, method).as_ref(), classes)
}

/// The same, for a caller that keeps the method's type flow.
pub fn analysed_method(
    dex: &DexFile,
    method: &EncodedMethod,
    flow: Result<&TypeFlow, &FlowError>,
    classes: &dyn Classes,
) -> Result<(), Box<VerifyError>> {
    let Some(offset) = method.code_offset else { return Ok(()) };
    let verify = || -> Result<(), Fault> {
        let (code, flow) = (dex.code_item(offset)?, flow.map_err(FlowError::clone)?);
        let tries = code.tries()?;
        encoding::check(dex, code.bytecode, flow, &tries)?;
        solver::solve(rules::Checker::new(dex, method, &code, flow, &tries, classes)?)
    };
    verify().map_err(|Fault { pc, rule }| {
        let name = dex
            .method_ref(method.index)
            .map_or_else(|_| format!("method {}", method.index), |it| it.to_string());
        Box::new(VerifyError { file: dex.origin().clone(), method: name, pc, rule })
    })
}

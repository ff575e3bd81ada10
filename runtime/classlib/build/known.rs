//! Checks the table of members that the VM names against the classes as they have been translated.

use dalvik_dex::DexFile;
use dalvik_dex::model::Class;
use dalvik_known::{FIELDS, Known, METHODS};

use crate::Result;

pub fn check(files: &[DexFile]) -> Result<()> {
    let classes = Known::ALL.iter().map(|&known| find(files, known)).collect::<Result<Vec<_>>>()?;
    let mut missing = Vec::new();
    for (field, holder) in
        FIELDS.iter().flat_map(|field| field.holders.iter().map(move |&holder| (field, holder)))
    {
        let mut declared = classes[holder as usize].fields.iter();
        if !declared.any(|each| each.name == field.name && each.descriptor == field.descriptor) {
            missing.push(format!("{}->{}:{}", holder.descriptor(), field.name, field.descriptor));
        }
    }
    for method in
        METHODS.iter().copied().chain(Known::THROWN.iter().map(|class| class.constructor_with_message()))
    {
        let mut declared = classes[method.holder as usize].methods.iter();
        if !declared.any(|each| each.name == method.name && each.proto.0 == method.descriptor) {
            missing.push(format!("{}->{}{}", method.holder.descriptor(), method.name, method.descriptor));
        }
    }
    if missing.is_empty() { Ok(()) } else { Err(format!("the VM needs {}", missing.join(", ")).into()) }
}

fn find(files: &[DexFile], known: Known) -> Result<Class> {
    for file in files {
        if let Some(definition) = file.find_class(known.descriptor().as_bytes())? {
            return Ok(file.class_model(&definition)?);
        }
    }
    Err(format!("the VM needs the class {}", known.descriptor()).into())
}

//! Writes the DEX that a file's class files are translated to.

use std::path::{Path, PathBuf};

use dalvik_dex::input::{Input, Resource};
use dalvik_dex::model;
use dalvik_dex::write::write_files;
use dalvik_dexer::ClassFile;

use crate::fault::Fault;

pub fn run(input: &Input, output: &Path) -> Result<(), Fault> {
    let classes = translate(input)?;
    if classes.is_empty() {
        return Err(Fault::at(input.origin(), "it has no class files for --write-dex to translate"));
    }
    let files = write_files(&classes).map_err(|cause| Fault::at(input.origin(), cause))?;
    let paths: Vec<PathBuf> = if output.extension().is_none_or(|end| end != "dex") {
        std::fs::create_dir_all(output).map_err(|cause| Fault::at(output.display(), cause))?;
        let suffixes = [String::new()].into_iter().chain((2..=files.len()).map(|number| number.to_string()));
        suffixes.map(|suffix| output.join(format!("classes{suffix}.dex"))).collect()
    } else if files.len() == 1 {
        vec![output.to_owned()]
    } else {
        let cause = format!("its classes need {} DEX files; give --write-dex a folder", files.len());
        return Err(Fault::at(input.origin(), cause));
    };
    paths.iter().zip(files).try_for_each(|(path, bytes)| {
        std::fs::write(path, bytes).map_err(|cause| Fault::at(path.display(), cause))
    })
}

fn translate(input: &Input) -> Result<Vec<model::Class>, Fault> {
    let lone = |bytes: &dalvik_dex::Bytes| Resource { bytes: bytes.clone(), origin: input.origin().clone() };
    let listed = input.class_file_names().into_iter().filter_map(|name| input.class_file(&name).transpose());
    let mut classes = Vec::new();
    for file in input.lone_class_file().map(lone).map(Ok).into_iter().chain(listed) {
        let Resource { bytes, origin } = file?;
        let lowered = ClassFile::parse(&bytes).and_then(ClassFile::lower);
        classes.extend(lowered.map_err(|cause| Fault::at(origin, cause))?);
    }
    Ok(classes)
}

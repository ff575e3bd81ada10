//! `--write-dex`: writes the DEX that a file's class files are translated to.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use dalvik_dex::input::{Input, Resource};
use dalvik_dex::model;
use dalvik_dex::write::write_files;
use dalvik_dexer::ClassFile;

use super::Refusal;

/// `output` is one DEX file if its name says so, and otherwise a folder for as many as it takes.
pub fn run(input: &Input, output: &Path) -> Result<(), Refusal> {
    let classes = translate(input)?;
    if classes.is_empty() {
        return Err(refusal(input.origin(), "it has no class files for --write-dex to translate"));
    }
    let files = write_files(&classes).map_err(|cause| refusal(input.origin(), cause))?;
    let paths: Vec<PathBuf> = if output.extension().is_none_or(|end| end != "dex") {
        std::fs::create_dir_all(output).map_err(|cause| refusal(output.display(), cause))?;
        let suffixes = [String::new()].into_iter().chain((2..=files.len()).map(|number| number.to_string()));
        suffixes.map(|suffix| output.join(format!("classes{suffix}.dex"))).collect()
    } else if files.len() == 1 {
        vec![output.to_owned()]
    } else {
        let cause = format!("its classes need {} DEX files; give --write-dex a folder", files.len());
        return Err(refusal(input.origin(), cause));
    };
    paths.iter().zip(files).try_for_each(|(path, bytes)| {
        std::fs::write(path, bytes).map_err(|cause| refusal(path.display(), cause))
    })
}

fn translate(input: &Input) -> Result<Vec<model::Class>, Refusal> {
    let lone = |bytes: &dalvik_dex::Bytes| Resource { bytes: bytes.clone(), origin: input.origin().clone() };
    let listed = input.class_file_names().into_iter().filter_map(|name| input.class_file(&name).transpose());
    let mut classes = Vec::new();
    for file in input.lone_class_file().map(lone).map(Ok).into_iter().chain(listed) {
        let Resource { bytes, origin } = file?;
        let lowered = ClassFile::parse(&bytes).and_then(ClassFile::lower);
        classes.extend(lowered.map_err(|cause| refusal(origin, cause))?);
    }
    Ok(classes)
}

fn refusal(file: impl Display, cause: impl Display) -> Refusal {
    Refusal(format!("{file}: {cause}"))
}

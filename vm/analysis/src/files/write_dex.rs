//! Writes the DEX that a file's class files are translated to, and saves any DEX.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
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
    save_dex(&files, output, &[])
}

fn is_one_file(output: &Path) -> bool {
    output.extension().is_some_and(|end| end == "dex")
}

/// Where `count` files go, which is never over or inside any of `inputs`.
fn paths(output: &Path, count: usize, inputs: &[&Path]) -> Result<Vec<PathBuf>, Fault> {
    let suffixes = [String::new()].into_iter().chain((2..=count).map(|number| number.to_string()));
    let paths = match is_one_file(output) {
        false => suffixes.map(|suffix| output.join(format!("classes{suffix}.dex"))).collect(),
        true if count == 1 => vec![output.to_owned()],
        true => {
            return Err(Fault::at(
                output.display(),
                format!("the classes need {count} DEX files; give --write-dex a folder"),
            ));
        }
    };
    let identity = |path: &Path| path.metadata().ok().map(|found| (found.dev(), found.ino()));
    for path in &paths {
        let whole = std::path::absolute(path).map_err(|cause| Fault::at(path.display(), cause))?;
        let real = whole.ancestors().find_map(|place| place.canonicalize().ok()).unwrap_or(whole);
        let places: Vec<_> = real.ancestors().filter_map(identity).collect();
        if let Some(input) =
            inputs.iter().find(|input| identity(input).is_some_and(|it| places.contains(&it)))
        {
            return Err(Fault::at(
                path.display(),
                format!("writing this would change the input, {}", input.display()),
            ));
        }
    }
    Ok(paths)
}

/// Makes the folder or the empty file, if it is not there, and changes nothing that is.
pub fn prepare(output: &Path, count: usize, inputs: &[&Path]) -> Result<Vec<PathBuf>, Fault> {
    let paths = paths(output, count, inputs)?;
    let made = match is_one_file(output) {
        true => File::options().append(true).create(true).open(output).map(drop),
        false => std::fs::create_dir_all(output),
    };
    made.map(|()| paths).map_err(|cause| Fault::at(output.display(), cause))
}

pub fn save_dex(files: &[Vec<u8>], output: &Path, inputs: &[&Path]) -> Result<(), Fault> {
    prepare(output, files.len(), inputs)?.iter().zip(files).try_for_each(|(path, bytes)| {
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

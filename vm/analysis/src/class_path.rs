//! Opens the files that a command names.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dalvik_dex::input::{ClassPath, Input};
use dalvik_dex::{DexFile, Origin};

use super::{Refusal, complain};

/// The program's file, if there is one, and then the entries of `-cp`.
pub fn open(program: Option<&Path>, entries: &[PathBuf]) -> Result<Vec<Input>, Refusal> {
    let mut class_path = ClassPath::default();
    program.into_iter().try_for_each(|program| class_path.add_program(program))?;
    entries.iter().try_for_each(|entry| add_entry(&mut class_path, entry))?;
    Ok(class_path.into_inputs())
}

pub fn open_file_or_folder(path: &Path) -> Result<Vec<Input>, Refusal> {
    let mut class_path = ClassPath::default();
    class_path.add_path(path)?;
    Ok(class_path.into_inputs())
}

pub fn warn_of_damage(inputs: &[Input]) {
    for dex in inputs.iter().flat_map(Input::dex_files).filter(|dex| !dex.checksum_is_right()) {
        complain(format_args!(
            "warning: {}: the checksum is wrong; the file has been changed or damaged",
            dex.origin()
        ));
    }
}

/// As in `java`, an empty entry is the current folder, and `folder/*` is the JARs in a folder.
fn add_entry(class_path: &mut ClassPath, entry: &Path) -> Result<(), Refusal> {
    fn or_current(path: &Path) -> &Path {
        if path.as_os_str().is_empty() { Path::new(".") } else { path }
    }

    let Some(folder) = entry.parent().filter(|_| entry.ends_with("*")).map(or_current) else {
        return Ok(class_path.add_path(or_current(entry))?);
    };
    let listing = folder.read_dir().map_err(|cause| Refusal(format!("{}: {cause}", folder.display())))?;
    let mut jars: Vec<_> = listing.flatten().map(|file| file.path()).collect();
    jars.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("jar")));
    jars.sort();
    Ok(jars.iter().try_for_each(|jar| class_path.add_path(jar))?)
}

/// The input's DEX files, and the translations of its class files. Those that have none are reported.
pub fn dex_files(input: &Input, report: &mut impl FnMut(String)) -> Vec<Arc<DexFile>> {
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

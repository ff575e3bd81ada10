//! `translate <folder> <class file>…` writes each class file to the folder as a DEX file.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().ok_or("usage: translate <folder> <class file>…")?;
    for path in paths {
        let name = path.file_name().ok_or("a class file has a name")?;
        fs::write(folder.join(name).with_extension("dex"), dalvik_dexer::translate(&fs::read(&path)?)?)?;
    }
    Ok(())
}

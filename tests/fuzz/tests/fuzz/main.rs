mod arithmetic;
mod command_line;
mod generator;
mod reducer;

use dalvik_dex::DexFile;
use dalvik_dex::write::write_file;

fn generated(seed: u64) -> DexFile {
    let file = write_file(&dalvik_fuzz::generate::generate(seed))
        .unwrap_or_else(|cause| panic!("seed {seed}: {cause}"));
    DexFile::open(file, &*format!("seed {seed}")).unwrap()
}

/// Every instruction of a file.
fn instructions(dex: &DexFile) -> Vec<dalvik_dex::code::Instruction> {
    let classes: Vec<_> = dex.class_defs().map(|class| dex.class_data(&class.unwrap()).unwrap()).collect();
    let offsets = classes.iter().flat_map(|class| class.methods()).filter_map(|method| method.code_offset);
    offsets
        .flat_map(|offset| dex.code_item(offset).unwrap().bytecode.instructions())
        .map(Result::unwrap)
        .collect()
}

/// Has `smali` assemble some classes, each of which starts at a line with `.class`.
fn assemble(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    for (number, class) in format!("\n{source}").split("\n.class").enumerate().skip(1) {
        std::fs::write(folder.path().join(format!("{number}.smali")), format!(".class{class}")).unwrap();
    }
    let mut smali = std::process::Command::new("smali");
    let output = smali
        .args(["assemble", "--api", "28", "."])
        .current_dir(&folder)
        .output()
        .expect("smali is installed");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    std::fs::read(folder.path().join("out.dex")).unwrap()
}

//! Translates small classes, made by `javac` or by hand, and looks at the result.

mod assembler;
mod bad_files;
mod desugaring;
mod hand_built;
mod reflection;
mod registers;

use std::fs;
use std::process::Command;

use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{DexFile, disassemble};

/// The class file of `T`, which the source declares.
fn javac(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("T.java"), source).unwrap();
    let options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "T.java"];
    let output = Command::new("javac").current_dir(&folder).args(options).output();
    let output = output.expect("javac is needed: run the tests with runtime/classlib/with-jdk");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.path().join("T.class")).unwrap()
}

/// A translation that the verifier has accepted.
struct Translation(DexFile);

impl Translation {
    fn of(class_file: &[u8]) -> Translation {
        let dex = DexFile::open(dalvik_dexer::translate(class_file).unwrap(), "T.class").unwrap();
        verify::structure(&dex).unwrap();
        let classes = ClassPath::new([&dex]).unwrap();
        for class in dex.class_defs() {
            for method in dex.class_data(&class.unwrap()).unwrap().methods() {
                verify::method(&dex, method, &classes).unwrap();
            }
        }
        Translation(dex)
    }

    fn class(&self, name: &str) -> String {
        let class = self.0.find_class(format!("L{name};").as_bytes()).unwrap().unwrap();
        disassemble::class(&self.0, &class).unwrap().replace("java/lang/", "")
    }

    /// The method's instructions, labels and handlers.
    fn code_in(&self, class: &str, method: &str) -> String {
        let listing = self.class(class);
        let is_header = |line: &str| line.starts_with(".method") && line.contains(&format!(" {method}("));
        let lines = listing.lines().skip_while(|line| !is_header(line)).skip(1);
        let lines = lines
            .take_while(|&line| line != ".end method")
            .map(|line| line.split(" # ").next().unwrap().trim());
        let is_noise = |line: &&str| {
            [".line", ".annotation", ".end annotation", "value = "].iter().any(|it| line.starts_with(it))
        };
        lines.filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n")
    }

    fn code(&self, method: &str) -> String {
        self.code_in("T", method)
    }
}

/// Translates a class `T` with these members.
fn members(source: &str) -> Translation {
    Translation::of(&javac(&format!(
        "import java.lang.invoke.*; import java.util.function.*; class T {{ {source} }}"
    )))
}

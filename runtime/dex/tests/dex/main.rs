//! Tests against Debian's `smali`, `baksmali` and `dexdump`, so that the reader and the writer cannot share
//! a misreading of the format.

mod flow;
mod inputs;
mod reading;
mod writing;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use dalvik_dex::model::{Class, Code, Method};
use dalvik_dex::read::EncodedMethod;
use dalvik_dex::{AccessFlags, DexFile};

/// A class with one of everything, assembled by smali.
static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| assemble(include_str!("Sample.smali")));

/// Runs a tool in `folder`, and gives what it prints. It must succeed and have no complaint.
fn run(folder: &Path, command: &[&str]) -> String {
    let output = Command::new(command[0]).args(&command[1..]).current_dir(folder).output();
    let output = output.unwrap_or_else(|cause| panic!("cannot run {}: {cause}", command[0]));
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn folder_with(name: &str, contents: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    folder
}

fn assemble(source: &str) -> Vec<u8> {
    let folder = folder_with("in.smali", source.as_bytes());
    run(folder.path(), &["smali", "assemble", "--api", "28", "in.smali"]);
    std::fs::read(folder.path().join("out.dex")).unwrap()
}

/// The listing of a file, which has then passed Android's structural verifier.
fn dexdump(file: &[u8]) -> String {
    run(folder_with("in.dex", file).path(), &["dexdump", "-d", "in.dex"])
}

fn open(file: &[u8]) -> DexFile {
    DexFile::open(file.to_vec(), "test.dex").unwrap()
}

fn method(dex: &DexFile, name: &str) -> EncodedMethod {
    let data = dex.class_data(&dex.class_def(0).unwrap()).unwrap();
    *data.methods().find(|method| dex.method_ref(method.index).unwrap().name == name).unwrap()
}

fn class(descriptor: &str) -> Class {
    Class::new(descriptor.into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()))
}

/// A class with the one method `static void run()`.
fn class_running(code: Code) -> Class {
    let methods = vec![Method::new("run".into(), "()V".into(), AccessFlags::STATIC, Some(code))];
    Class { methods, ..class("LTest;") }
}

//! Building the libraries in `c`, and a host to run them with.

use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use dalvik_bionic::*;
use rustix::fs::{AtFlags, CWD};
use tempfile::TempDir;

/// Compiles `c/<name>.c`, with the flags on its first line and those given.
pub fn build(folder: &Path, name: &str, flags: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/guest/c/{name}.c"));
    let text = fs::read_to_string(&source).unwrap();
    let own_flags = text.lines().next().and_then(|line| line.strip_prefix("// flags:")).unwrap_or_default();
    let output = Command::new("clang")
        .args(
            "--target=aarch64-linux-android29 -O1 -w -fno-builtin -fno-emulated-tls -mno-outline-atomics"
                .split(' '),
        )
        .args("-nostdlibinc -fPIC -shared -nostdlib -fuse-ld=lld -L. -o".split(' '))
        .args([format!("lib{name}.so"), format!("-Wl,-soname,lib{name}.so")])
        .arg(source)
        .args(own_flags.split_whitespace().chain(flags.iter().copied()))
        .current_dir(folder)
        .output()
        .expect("the tests need clang and lld");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

type HostFunction = fn(&mut World, &Thread) -> Result<Value, Failure>;

/// A device whose only files are those of one folder.
#[derive(Clone, Default)]
pub struct World {
    libraries: PathBuf,
    files: PathBuf,
    /// What has been printed, logged and traced.
    pub output: Arc<Mutex<String>>,
    pub stubs: HashMap<&'static str, Value>,
    pub is_tracing: bool,
    pub function: Option<HostFunction>,
    pub library: Option<Library>,
}

impl World {
    fn say(&self, text: &str) {
        self.output.lock().unwrap().push_str(text);
    }

    fn allows(&self, path: &Path) -> bool {
        path.starts_with(&self.files) && path.components().filter(|part| part.as_os_str() == "..").count() < 2
    }
}

impl Host for World {
    fn call(&mut self, _: usize, thread: &Thread) -> Result<Value, Failure> {
        self.function.unwrap()(self, thread)
    }

    fn find_library(&mut self, name: &str) -> Option<LibraryFile> {
        let bytes = fs::read(self.libraries.join(name)).ok().filter(|_| !name.contains('/'))?;
        Some(LibraryFile { path: format!("/data/app/lib/arm64/{name}"), bytes })
    }

    fn open(&mut self, path: &Path, flags: OFlags, mode: Mode) -> Result<OwnedFd, Errno> {
        if self.allows(path) { rustix::fs::open(path, flags, mode) } else { Err(Errno::NOENT) }
    }

    fn change(&mut self, path: &Path, change: Change) -> Result<(), Errno> {
        match change {
            _ if !self.allows(path) => Err(Errno::ACCESS),
            Change::MakeFolder(mode) => rustix::fs::mkdir(path, mode),
            Change::RemoveFile => rustix::fs::unlink(path),
            Change::RemoveFolder => rustix::fs::unlinkat(CWD, path, AtFlags::REMOVEDIR),
            Change::RenameTo(new) if self.allows(new) => rustix::fs::rename(path, new),
            Change::MakeSymbolicLink(text) => rustix::fs::symlink(text, path),
            _ => Err(Errno::ACCESS),
        }
    }

    fn write_output(&mut self, _: StandardStream, bytes: &[u8]) -> Result<(), Errno> {
        self.say(&String::from_utf8_lossy(bytes));
        Ok(())
    }

    fn log(&mut self, priority: i32, tag: &str, message: &str) {
        self.say(&format!("{priority}/{tag}: {message}\n"));
    }

    fn property(&mut self, name: &str) -> Option<String> {
        (name == "ro.build.version.sdk").then(|| "34".into())
    }

    /// Each asset holds its own name.
    fn asset(&mut self, name: &str) -> Option<Vec<u8>> {
        self.asset_names().into_iter().find(|known| known == name).map(String::into_bytes)
    }

    fn asset_names(&mut self) -> Vec<String> {
        ["top", "keys/a.txt", "keys/deeper/b.txt"].map(String::from).into()
    }

    fn zone_at(&mut self, seconds: i64) -> Zone {
        let is_summer_time = (90..273).contains(&(seconds.rem_euclid(31_556_952) / 86_400));
        let (offset, name) = if is_summer_time { (7200, "CEST") } else { (3600, "CET") };
        Zone { offset, is_summer_time, abbreviation: name.into() }
    }

    fn spawn(&mut self, guest: Thread) -> Result<(), Errno> {
        let mut world = self.clone();
        thread::spawn(move || guest.run(&mut world));
        Ok(())
    }

    fn watches_imports(&mut self) -> bool {
        self.is_tracing || !self.stubs.is_empty()
    }

    fn stub(&mut self, import: &str) -> Option<Value> {
        self.stubs.get(import).copied()
    }

    fn is_tracing(&mut self, _: &str, _: &str) -> bool {
        self.is_tracing
    }

    fn trace(&mut self, library: &str, call: &str) {
        self.say(&format!("{library}: {call}\n"));
    }
}

/// A process, with its main thread.
pub struct App {
    pub thread: Thread,
    pub world: World,
    pub folder: TempDir,
}

impl App {
    pub fn new() -> App {
        App::with(Config::default())
    }

    pub fn with(config: Config) -> App {
        let folder = TempDir::new().unwrap();
        let (libraries, files) =
            (folder.path().to_owned(), folder.path().canonicalize().unwrap().join("files"));
        fs::create_dir(&files).unwrap();
        let config = Config { name: "org.example.app".into(), working_folder: files.clone(), ..config };
        let thread = Process::new(config).unwrap().new_thread().unwrap();
        App { thread, world: World { libraries, files, ..World::default() }, folder }
    }

    pub fn build(&self, name: &str, flags: &[&str]) -> Vec<u8> {
        build(self.folder.path(), name, flags);
        fs::read(self.folder.path().join(format!("lib{name}.so"))).unwrap()
    }

    pub fn load(&mut self, name: &str) -> Result<(), LoadError> {
        self.world.library = Some(self.thread.load_library(&mut self.world, name)?);
        Ok(())
    }

    /// Builds a library and loads it.
    pub fn running(mut self, name: &str) -> App {
        self.build(name, &[]);
        self.load(&format!("lib{name}.so")).unwrap();
        self
    }

    pub fn address(&mut self, name: &str) -> u64 {
        let library = self.world.library.clone().unwrap();
        self.thread.symbol(&mut self.world, &library, name).unwrap().expect(name)
    }

    pub fn call(&mut self, name: &str, arguments: &[Value]) -> Result<Returned, Failure> {
        let function = self.address(name);
        self.thread.call(&mut self.world, function, arguments)
    }

    pub fn put(&self, bytes: &[u8]) -> Value {
        let address = self.thread.allocate(bytes.len() as u64).unwrap();
        self.thread.process().memory().write_bytes(address, bytes).unwrap();
        Value::Integer(address)
    }

    pub fn take_output(&self) -> String {
        std::mem::take(&mut self.world.output.lock().unwrap())
    }

    /// Calls each `test_` function of a source, in order. None may fail, or print anything.
    pub fn check(&mut self, source: &str) {
        let tests: Vec<_> =
            source.lines().filter_map(|line| line.strip_prefix("void ")?.split_once('(')).collect();
        let tests: Vec<_> =
            tests.into_iter().map(|(name, _)| name).filter(|name| name.starts_with("test_")).collect();
        assert!(!tests.is_empty());
        for name in tests {
            if let Err(failure) = self.call(name, &[]) {
                self.world.say(&format!("{name}: {failure}\n"));
            }
        }
        let output = self.take_output();
        assert!(output.is_empty(), "\n{output}");
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.thread.process().shut_down();
    }
}

//! scrypt and SQLite as the NDK built them, here and under qemu-user. It fetches them, and needs npm, apt-get, clang and lld.

use std::process::Command;

use dalvik_bench::{Outcome, best_of_each, compile, jni_headers, print_ratios, run, scratch, sources};

const TURNS: usize = 3;

/// Lets glibc's functions stand for bionic's, by hiding the versions that a library asks for.
fn forget_versions(library: &mut [u8]) {
    const DT_DEBUG: u64 = 21;
    const DT_VERSYM: u64 = 0x6fff_fff0;
    const DT_VERNEED: u64 = 0x6fff_fffe;
    for tag in library.as_chunks_mut::<8>().0 {
        if [DT_VERSYM, DT_VERNEED].contains(&u64::from_le_bytes(*tag)) {
            *tag = DT_DEBUG.to_le_bytes();
        }
    }
}

fn main() -> Outcome<()> {
    let (sources, folder) = (sources("emulation"), scratch("emulation"));
    let (classes, headers) = (compile(&sources, "")?, jni_headers(&dalvik_tests::jdk_home()));
    run(Command::new(sources.join("prepare")).args([&folder, &classes]).args(headers))?;
    for entry in folder.join("app/lib/arm64-v8a").read_dir()? {
        let entry = entry?;
        let mut library = std::fs::read(entry.path())?;
        forget_versions(&mut library);
        std::fs::write(folder.join("linux").join(entry.file_name()), library)?;
    }
    let [mut ours, mut qemu] = [dalvik_tests::executable(), "qemu-aarch64"].map(Command::new);
    ours.current_dir(&folder).args(["--sandbox", "--main", "Work", "app.apk"]);
    qemu.current_dir(&folder).args([
        "-L",
        "glibc/usr/aarch64-linux-gnu",
        "-E",
        "LD_LIBRARY_PATH=linux",
        "linux/program",
    ]);
    print_ratios("qemu-user", "ms", &best_of_each(&mut [ours, qemu], TURNS)?);
    Ok(())
}

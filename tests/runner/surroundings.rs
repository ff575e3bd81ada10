//! The limits, signals and streams that a process is given, and where its time goes.

use std::io::{BufRead, BufReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use dalvik_tests::executable;
use libtest_mimic::Trial;

use crate::process::{self, dalvik_run};

const CHURNED: &str = "key6=642214 0\n";

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("surroundings");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("Hosted.java"), include_str!("sources/Hosted.java")).unwrap();
    process::javac(&folder.join("Hosted.java"), &folder.join("classes")).unwrap();
    let written = dalvik_run(&folder, &["--write-dex", "hosted.dex", "classes"], "");
    assert_eq!(written.status, Some(0), "{}", written.stderr);
    folder
});

/// Runs a line of the shell, in which `$VM` is the VM, and checks that it compiled and churned with no fault.
fn churn(line: &str) {
    let line = format!("{line} --jit=eager --stats=json -cp classes Hosted churn");
    let output =
        Command::new("sh").args(["-c", &line]).env("VM", executable()).current_dir(&*FILES).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), CHURNED, "{line}: {errors}");
    let stats: serde_json::Value = serde_json::from_str(&errors).expect(&errors);
    assert!(stats["compiled_methods"] != 0 && stats["compile_failures"] == 0, "{line}: {stats}");
}

fn reservations_fit_the_limits_on_addresses() {
    for limit in ["-v 16000000", "-v 600000", "-d 400000"] {
        churn(&format!("ulimit {limit}; $VM"));
    }
    churn("ulimit -v 4000000; $VM -Xmx2g");
}

fn code_is_compiled_and_patched_under_an_emulator() {
    churn("qemu-x86_64 $VM -Xmx64m");
}

/// Returns once the program has printed a line.
fn start(arguments: &str, input: &str) -> Child {
    let mut command = Command::new(executable());
    command.args(arguments.split(' ')).current_dir(&*FILES);
    // SAFETY: `signal` may be called between `fork` and `exec`. Tests in the background inherit a deaf SIGINT.
    unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), input.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn send(child: &Child, signal: i32) {
    // SAFETY: the process is our child, and has not been waited for.
    unsafe { libc::kill(child.id().cast_signed(), signal) };
}

/// Its exit status and standard error, with its input still open.
fn outcome(mut child: Child) -> (Option<i32>, String) {
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    (child.wait().unwrap().code(), errors)
}

fn assert_shows_deadlocks(dump: &str) {
    for words in [
        "\"main\" #1\n   java.lang.Thread.State: RUNNABLE",
        "\tat Hosted.deadlocks(Hosted.java:",
        "(a java.lang.Class for Hosted)\n",
        "BLOCKED (on object monitor)",
        "(a [I), which is held by \"left\"",
        "ReentrantLock$NonfairSync), which is held by \"right\"",
        "\"hen\": waiting for class Hosted$Egg, which is being initialized by \"egg\"",
    ] {
        assert!(dump.contains(words), "no {words:?} in {dump}");
    }
    assert_eq!(dump.matches("Found one Java-level deadlock").count(), 2, "{dump}");
}

fn sigquit_prints_the_threads_and_the_program_goes_on() {
    let mut child = start("--timeout=120 -cp classes Hosted deadlocks", "");
    send(&child, libc::SIGQUIT);
    let mut dump = String::new();
    let mut errors = BufReader::new(child.stderr.take().unwrap());
    while !dump.contains("\"egg\": waiting") && errors.read_line(&mut dump).unwrap() != 0 {}
    assert_shows_deadlocks(&dump);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"went on\n"[..]));
}

fn a_timeout_prints_the_threads() {
    let (status, errors) = outcome(start("--timeout=8 -cp classes Hosted deadlocks", ""));
    assert_eq!(status, Some(124));
    assert_shows_deadlocks(&errors);
}

fn a_timeout_holds_when_nobody_reads_the_errors() {
    let arguments = "--timeout=1 --stats=json --profile=flood.txt -cp classes Hosted flood".split(' ');
    let mut child = Command::new(executable())
        .args(arguments)
        .current_dir(&*FILES)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(124));
}

fn a_signal_leaves_the_profile_and_the_statistics() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let child = start("--timeout=120 --stats=json --profile=ended.txt -cp classes Hosted spin", "");
        send(&child, signal);
        let (status, errors) = outcome(child);
        assert!(status == Some(128 + signal) && errors.contains("allocated_bytes"), "{status:?}: {errors}");
        assert!(std::fs::read_to_string(FILES.join("ended.txt")).unwrap().contains("Hosted.main"));
    }
}

fn a_signal_ends_a_batch_that_has_hooks() {
    let child = start("--timeout=60 --batch hosted.dex", "{\"call\":\"Hosted.addHook\"}\n");
    send(&child, libc::SIGTERM);
    assert_eq!(outcome(child), (Some(143), "hook ran\n".to_owned()));
}

fn a_profile_gives_each_method_its_share() {
    let never_inline = "--jit-no-inline=*.most,*.least";
    for (kind, option) in [
        ("arithmetic", "--jit=on"),
        ("arithmetic", never_inline),
        ("arithmetic", "--jit=off"),
        ("copies", "--jit=on"),
        ("natives", "--jit=on"),
    ] {
        dalvik_run(&FILES, &["--profile=shares.txt", option, "-cp", "classes", "Hosted", kind], "");
        let stacks = std::fs::read_to_string(FILES.join("shares.txt")).unwrap();
        let count = |name: &str| -> f64 {
            let lines = stacks.lines().filter(|line| line.contains(name));
            lines.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).sum()
        };
        let (most, least, all) = (count("Shares.most"), count("Shares.least"), count("Shares.main"));
        // Five points, and four standard errors of the sampling.
        let is_near = |share: f64, truth: f64| (share - truth).abs() < 0.05 + 4.0 * 0.43 / all.sqrt();
        // The loop that calls them has time of its own, up to a tenth when it is interpreted.
        let called = most + least;
        assert!(
            all > 100.0 && is_near(most / called, 0.75) && called / all > 0.8,
            "{kind} {option}:\n{stacks}"
        );
    }
}

fn a_socket_that_is_the_input_is_the_inherited_channel() {
    let arguments = ["-cp", "classes", "Hosted", "inherited"];
    assert_eq!(dalvik_run(&FILES, &arguments, "").stdout, "null");
    assert_eq!(dalvik_run(&FILES, &["-cp", "classes", "Hosted", "closed"], "").stdout, "null");
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let input = OwnedFd::from(theirs);
    let status = Command::new(executable()).args(arguments).current_dir(&*FILES).stdin(input).status();
    let mut greeting = String::new();
    ours.read_to_string(&mut greeting).unwrap();
    assert_eq!((status.unwrap().code(), &*greeting), (Some(0), "hello"));
}

pub fn trials() -> Vec<Trial> {
    let tests: [(&str, fn()); 9] = [
        ("limits on addresses", reservations_fit_the_limits_on_addresses),
        ("an emulator", code_is_compiled_and_patched_under_an_emulator),
        ("SIGQUIT", sigquit_prints_the_threads_and_the_program_goes_on),
        ("a timeout prints the threads", a_timeout_prints_the_threads),
        ("a timeout with errors blocked", a_timeout_holds_when_nobody_reads_the_errors),
        ("a signal leaves the reports", a_signal_leaves_the_profile_and_the_statistics),
        ("a signal ends a batch", a_signal_ends_a_batch_that_has_hooks),
        ("an inherited channel", a_socket_that_is_the_input_is_the_inherited_channel),
        ("shares of a profile", a_profile_gives_each_method_its_share),
    ];
    process::trials("surroundings", &tests)
}

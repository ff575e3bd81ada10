//! Programs that run out of something or are ended from outside, and a VM that breaks.
//!
//! Where HotSpot has the same situation, the expected ending is its own.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, Kind, Op};
use dalvik_dex::model::{Class, Code, Item, Method, Operand, SymbolicInstruction};
use dalvik_tests::executable;
use libtest_mimic::Trial;
use serde_json::Value;

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stress");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("Stress.java"), include_str!("sources/Stress.java")).unwrap();
    process::javac(&folder.join("Stress.java"), &folder).unwrap();
    std::fs::write(folder.join("huge.dex"), huge_method()).unwrap();
    folder
});

/// `Huge.add(n)` adds one 150,000 times. `Huge.repeat()` calls it until it is hot.
fn huge_method() -> Vec<u8> {
    use dalvik_dex::code::InvokeKind::Static;
    let method = |name: &str, proto: &str, body: Vec<SymbolicInstruction>| {
        let code = Code {
            registers: 1,
            items: body.into_iter().map(Item::Instruction).collect(),
            ..Code::default()
        };
        Method::new(name.into(), proto.into(), AccessFlags::STATIC, Some(code))
    };
    let on_v0 = |op, operand| SymbolicInstruction::new(op, &[0], operand);
    let leave = vec![on_v0(Op::Return(Kind::Narrow), Operand::None)];
    let additions =
        vec![
            SymbolicInstruction::new(Op::BinaryLiteral(BinaryOp::Add), &[0, 0], Operand::Literal(1));
            150_000
        ];
    let add = Operand::Method(dalvik_dex::model::MethodRef::new("LHuge;", "add", "(I)I").into());
    let call = [on_v0(Op::Invoke(Static), add), on_v0(Op::MoveResult(Kind::Narrow), Operand::None)];
    let calls = [vec![on_v0(Op::Const, Operand::Literal(0))], vec![call; 10].concat(), leave.clone()];

    let mut class = Class::new("LHuge;".into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()));
    class.methods =
        vec![method("add", "(I)I", [additions, leave].concat()), method("repeat", "()I", calls.concat())];
    dalvik_dex::write::write_file(&[class]).unwrap()
}

const WORK_DONE: &str = "key6=5934251\n";

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("a heap that stays full gives 1", "-Xmx16m -cp . Stress heap", 1, "", "java.lang.OutOfMemoryError"),
    ("runaway recursion gives 1", "-cp . Stress recursion", 1, "", "StackOverflowError\n\tat Stress.recurse("),
    ("runaway compiled recursion gives 1", "--jit=eager -cp . Stress recursion", 1, "", "StackOverflowError\n\tat Stress.recurse("),
    ("a panic in a native is an error", "-cp . Stress panic", 1, "", "Exception in thread \"main\" java.lang.InternalError"),
    ("thousands of threads live at once", "-cp . Stress threads", 0, "3000 threads\n", ""),
    ("a huge method is interpreted", "--jit=eager --jit-log=compile --call Huge.repeat huge.dex", 0, "1500000\n", "Huge.add (quick): left to the interpreter"),
];

/// The statistics of a run that must do its work, and all of its standard error.
fn work(options: &str) -> (Value, String) {
    let arguments = format!("--jit=eager --stats=json {options} -cp . Stress work");
    let output = dalvik_run(&FILES, &Vec::from_iter(arguments.split(' ')), "");
    assert_eq!((output.status, &*output.stdout), (Some(0), WORK_DONE), "{}", output.stderr);
    (serde_json::from_str(output.stderr.lines().last().unwrap()).unwrap(), output.stderr)
}

fn a_full_code_cache_leaves_the_rest_interpreted() {
    let (stats, errors) = work("--jit-cache=4k --jit-log=compile");
    assert!(errors.contains("left to the interpreter: the code cache is full"), "{errors}");
    assert!(stats["compiled_methods"] != 0 && stats["declined_methods"] != 0, "{stats}");
    assert_eq!(stats["compile_failures"], 0);
}

fn a_panic_of_the_compiler_is_counted_and_logged() {
    let (stats, errors) = work("--jit-panic=Stress.square");
    assert!(errors.contains("Stress.square (quick): failed, and left to the interpreter"), "{errors}");
    assert!(stats["compile_failures"] == 1 && stats["compiled_methods"] != 0, "{stats}");
}

/// Starts the VM, waits for it to print `ready`, closes its output, and sends it `signal` if there is one.
fn disturb(arguments: &str, signal: Option<i32>) -> (i32, String) {
    let mut command = Command::new(executable());
    command.arg("--timeout=120").args(arguments.split(' ')).current_dir(&*FILES);
    // SAFETY: `signal` may be called between `fork` and `exec`. Tests in the background inherit a deaf SIGINT.
    unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.map(Result::unwrap).find(|line| line == "ready");
    if let Some(signal) = signal {
        // SAFETY: the process is our child, and has not been waited for.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
    }
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    let status = child.wait().unwrap();
    (status.code().or(status.signal().map(|signal| 128 + signal)).unwrap(), errors)
}

fn a_closed_pipe_is_an_io_error() {
    for option in ["--jit=on", "-verbose:gc", "-verbose:class"] {
        assert_eq!(disturb(&format!("{option} -cp . Stress pipe"), None), (0, "Broken pipe\n".to_owned()));
    }
}

fn a_signal_runs_the_shutdown_hooks() {
    for (signal, status) in [(libc::SIGINT, 130), (libc::SIGTERM, 143)] {
        for (program, errors) in [("spin", "hook ran\n"), ("sleep", "hook ran\n"), ("unhooked", "")] {
            let arguments = format!("--jit=eager -cp . Stress {program}");
            assert_eq!(disturb(&arguments, Some(signal)), (status, errors.to_owned()), "{program}");
        }
    }
}

fn a_crash_prints_the_java_stack() {
    for (options, newest) in [
        ("--jit=off", "Stress.poke(Stress.java:"),
        ("--jit=eager --jit-no-inline=Stress.poke", "Stress.poke(Stress.java)"),
    ] {
        let (status, errors) = disturb(&format!("{options} -cp . Stress fault"), None);
        let report = errors.split_once("dalvik-run: the VM crashed with SIGSEGV at ").expect(&errors).1;
        let frames: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("\tat ")).collect();
        let [.., inner, outer] = frames[..] else { panic!("{errors}") };
        assert!(inner.starts_with(newest) && outer.starts_with("Stress.main(Stress.java:"), "{errors}");
        assert_eq!(status, 128 + libc::SIGSEGV);
    }
}

pub fn trials() -> Vec<Trial> {
    let tests: [(&str, fn()); 5] = [
        ("a full code cache", a_full_code_cache_leaves_the_rest_interpreted),
        ("a panic of the compiler", a_panic_of_the_compiler_is_counted_and_logged),
        ("a closed pipe", a_closed_pipe_is_an_io_error),
        ("a signal", a_signal_runs_the_shutdown_hooks),
        ("a crash", a_crash_prints_the_java_stack),
    ];
    CASES.iter().map(|case| trial(&FILES, case)).chain(process::trials("stress", &tests)).collect()
}

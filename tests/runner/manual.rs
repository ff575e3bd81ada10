//! The grammar of the options, and what the command says about itself.

use std::path::Path;
use std::process::Command;

use dalvik_tests::in_repository;
use libtest_mimic::Trial;

use crate::process::{self, dalvik_run};

/// The arguments, and all that is said about them.
#[rustfmt::skip]
const REFUSALS: &[(&str, &str)] = &[
    ("--timeot 3 a.dex", "unknown option --timeot; did you mean --timeout?"),
    ("-Xpast a.dex", "unknown option -Xpast; see --help"),
    ("--call", "missing argument for option '--call'"),
    ("-cp", "-cp needs a path"),
    ("--sandbox", "there is no file or class to run; see --help"),
    ("--sandbox=yes a.dex", "unexpected argument for option '--sandbox': \"yes\""),
    ("--batch=yes a.dex", "unexpected argument for option '--batch': \"yes\""),
    ("--timeout -1 a.dex", "--timeout takes seconds, not '-1'"),
    ("--list=all a.dex", "--list cannot be 'all'; it takes code"),
    ("--jit-log=compile,x a.dex", "--jit-log cannot be 'x'; it takes compile, passes, deopt, inlining, class-inlining"),
    ("--jit-cache=big a.dex", "--jit-cache needs a size, such as 64m"),
    ("--bench x --forks 0 a.dex", "--forks takes a count above 0, not '0'"),
    ("--scan a --batch a.dex", "--scan cannot be combined with --batch"),
    ("--call a --call b a.dex", "--call cannot be combined with --call"),
    ("--jit=on -Xint --jit-compile x a.dex", "--jit=off cannot be combined with this use of --jit-compile"),
    ("--sandbox --no-sandbox --grant . a.dex", "--grant cannot be combined with --no-sandbox, which opens every file"),
    ("--batch a.dex --stats=json", "--batch has no use for '--stats=json'; options come before the file"),
];

fn printed(arguments: &[&str]) -> String {
    let output = dalvik_run(Path::new("/"), arguments, "");
    assert_eq!((output.status, &*output.stderr), (Some(0), ""));
    output.stdout
}

fn a_refusal_is_one_line() {
    for (arguments, message) in REFUSALS {
        let output = dalvik_run(Path::new("/"), &arguments.split(' ').collect::<Vec<_>>(), "");
        assert_eq!((output.status, output.stderr), (Some(2), format!("dalvik-run: {message}\n")));
    }
}

fn each_option_is_in_the_help_the_manual_page_and_the_completions() {
    let help = printed(&["-h", "--unheard-of"]);
    let (manual, completions) =
        (printed(&["--man-page"]).replace("\\-", "-"), printed(&["--completions", "bash"]));
    let page = std::fs::read_to_string(in_repository("docs/guide/command-line.md")).unwrap();
    let words = page.split(|letter: char| letter != '-' && !letter.is_ascii_alphabetic());
    let options: Vec<_> = words.filter(|word| word.starts_with("--") && !word.ends_with('-')).collect();
    assert!(options.len() > 30);
    for option in options {
        assert!([&help, &manual, &completions].iter().all(|text| text.contains(option)), "{option}");
    }
    assert!(
        help.contains("-Xmx<size>") && manual.contains("-Xmx<size>") && manual.contains(".TH dalvik-run 1")
    );
    process::succeed(Command::new("bash").args(["-n", "-c", &completions])).unwrap();
}

pub fn trials() -> Vec<Trial> {
    let all: [(&str, fn()); 2] = [
        ("a refusal is one line", a_refusal_is_one_line),
        ("each option is described", each_option_is_in_the_help_the_manual_page_and_the_completions),
    ];
    process::trials("manual", &all)
}

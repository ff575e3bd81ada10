//! The command line of the fuzzer and the reducer.

use std::error::Error;
use std::ffi::OsString;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use dalvik_dex::write::write_file;
use dalvik_dex::{DexFile, disassemble};
use dalvik_fuzz::blame::blame;
use dalvik_fuzz::differential::{Supervisor, worker};
use dalvik_fuzz::generate::generate;
use dalvik_fuzz::reduce::{instruction_count, reduce};
use dalvik_fuzz::settings::Settings;
use lexopt::prelude::*;

const USAGE: &str = "\
usage: dalvik-fuzz run <first seed>..<end>      compare the interpreter with the JIT on generated programs
           --stop-after <n>                     end once so many have failed (default: 20)
           --counts                             print how often each rule and transformation applied
       dalvik-fuzz show <program>               print a program as smali
       dalvik-fuzz trace <program>              run one, and print its graphs, code and deoptimizations
       dalvik-fuzz reduce <program>             shrink one on which the interpreter and the JIT differ
       dalvik-fuzz reduce <file> -- <command>   shrink a file while `<command> <smaller file>` exits with 0
           --output <file>                      where the result goes (default: reduced.dex)
           --timeout <seconds>                  the limit on one run of the command (default: 10)

A <program> is a seed or a DEX file. --settings <seed>[,<tweak>...] says how to run it; a seed has its own.
--worker <executable> runs programs in the VM of another build of this tool.";

/// Many steps of reduction leave a loop with no end, and each costs this much. A program takes a few ms.
const LIMITS_WHILE_REDUCING: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(300)];

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

struct Arguments {
    action: String,
    subject: String,
    settings: Option<Settings>,
    worker: Option<PathBuf>,
    stop_after: u64,
    counts: bool,
    output: PathBuf,
    timeout: u32,
    command: Vec<OsString>,
}

fn main() -> ExitCode {
    let succeeded = parse_arguments().and_then(|arguments| match &*arguments.action {
        "run" => run(&arguments),
        "show" => show(&arguments).map(|()| true),
        "trace" => trace(&arguments),
        "reduce" => shrink(&arguments).map(|()| true),
        "worker" => worker::serve(arguments.subject == "tracing").map(|()| true),
        _ => Err(USAGE.into()),
    });
    succeeded.map(|succeeded| ExitCode::from(u8::from(!succeeded))).unwrap_or_else(|cause| {
        eprintln!("{cause}");
        ExitCode::from(2)
    })
}

fn parse_arguments() -> Result<Arguments> {
    let mut parser = lexopt::Parser::from_env();
    let (action, subject, settings, counts, command) = Default::default();
    let mut arguments = Arguments {
        action,
        subject,
        settings,
        worker: None,
        stop_after: 20,
        counts,
        output: "reduced.dex".into(),
        timeout: 10,
        command,
    };
    while let Some(argument) = parser.next()? {
        match argument {
            Long("settings") => arguments.settings = Some(parser.value()?.parse()?),
            Long("stop-after") => arguments.stop_after = parser.value()?.parse()?,
            Long("worker") => arguments.worker = Some(parser.value()?.into()),
            Long("counts") => arguments.counts = true,
            Long("output") => arguments.output = parser.value()?.into(),
            Long("timeout") => arguments.timeout = parser.value()?.parse()?,
            Long("help") => return Err(USAGE.into()),
            Value(word) if arguments.action.is_empty() => arguments.action = word.string()?,
            Value(word) if arguments.subject.is_empty() => arguments.subject = word.string()?,
            Value(word) if arguments.action == "reduce" => arguments.command.push(word),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if arguments.subject.is_empty() && arguments.action != "worker" {
        Err(USAGE.into())
    } else {
        Ok(arguments)
    }
}

fn supervisor(arguments: &Arguments) -> Result<Supervisor> {
    Ok(Supervisor::new(arguments.worker.clone().map_or_else(std::env::current_exe, Ok)?))
}

/// The program that the arguments name, and its settings.
fn program(arguments: &Arguments) -> Result<(DexFile, Settings)> {
    let name = &*arguments.subject;
    let (file, settings) = match name.parse() {
        Ok(seed) => (write_file(&generate(seed))?, Settings::random(seed)),
        Err(_) => (std::fs::read(name).map_err(|cause| format!("{name}: {cause}"))?, Settings::default()),
    };
    Ok((DexFile::open(file, name)?, arguments.settings.clone().unwrap_or(settings)))
}

/// Whether every program agreed.
fn run(arguments: &Arguments) -> Result<bool> {
    let range = arguments
        .subject
        .split_once("..")
        .and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    let seeds: Range<u64> = range.ok_or("seeds are given as a range, such as 0..1000")?;
    let (mut supervisor, started) = (supervisor(arguments)?, Instant::now());
    let (mut programs, mut instructions, mut failures) = (0u64, 0, 0);
    for seed in seeds {
        let classes = generate(seed);
        let settings = arguments
            .settings
            .clone()
            .map_or_else(|| Settings::random(seed), |given| Settings { seed, ..given });
        (programs, instructions) = (programs + 1, instructions + instruction_count(&classes));
        if let Some(failure) = supervisor.run(&write_file(&classes)?, &settings)? {
            println!("seed {seed}: {failure}");
            failures += 1;
            if failures == arguments.stop_after {
                break;
            }
        }
    }
    let counts =
        supervisor.retire_worker().iter().filter(|(name, _)| arguments.counts || name.starts_with('['));
    counts.for_each(|(name, count)| println!("{count:>10} {name}"));
    println!(
        "{programs} programs of {instructions} instructions in {:.1?}: {failures} failed",
        started.elapsed()
    );
    Ok(failures == 0)
}

fn show(arguments: &Arguments) -> Result<()> {
    let (dex, settings) = program(arguments)?;
    Ok(write!(std::io::stdout(), "# settings: {settings}\n{}", disassemble::file(&dex)?)?)
}

fn trace(arguments: &Arguments) -> Result<bool> {
    let ((dex, settings), mut supervisor) = (program(arguments)?, supervisor(arguments)?);
    supervisor.traces = true;
    let failure = supervisor.run(dex.bytes(), &settings)?;
    println!(
        "{}",
        failure.as_ref().map_or("the interpreter and the JIT agree".to_owned(), |it| it.to_string())
    );
    Ok(failure.is_none())
}

/// Says whether a file still fails under some settings.
type Test<'a> = Box<dyn FnMut(&[u8], &Settings) -> bool + 'a>;

fn shrink(arguments: &Arguments) -> Result<()> {
    let (dex, settings) = program(arguments)?;
    let mut fails = if arguments.command.is_empty() {
        differential_test(arguments, &dex, &settings)?
    } else {
        command_test(arguments)
    };
    let settings = settings.reduced(|settings| fails(dex.bytes(), settings));
    let before = instruction_count(&dex.to_model()?);
    let progress = |finder: &str, left| eprintln!("{left:>7} instructions after {finder}");
    let file = reduce(&dex, |file| fails(file, &settings), progress)?;
    std::fs::write(&arguments.output, &file)
        .map_err(|cause| format!("{}: {cause}", arguments.output.display()))?;

    let reduced = DexFile::open(file, &*arguments.output)?;
    let settings = settings.reduced(|settings| fails(reduced.bytes(), settings));
    println!(
        "# {}: {} instructions, from {before}",
        reduced.origin(),
        instruction_count(&reduced.to_model()?)
    );
    if arguments.command.is_empty() {
        println!("# settings: {settings}");
        supervisor(arguments)?.run(reduced.bytes(), &settings)?.inspect(|failure| println!("# {failure}"));
    }
    println!("# first pass at fault: {}", blame(&settings, |settings| fails(reduced.bytes(), settings)));
    Ok(write!(std::io::stdout(), "{}", disassemble::file(&reduced)?)?)
}

fn differential_test(arguments: &Arguments, dex: &DexFile, settings: &Settings) -> Result<Test<'static>> {
    let mut supervisor = supervisor(arguments)?;
    let original =
        supervisor.run(dex.bytes(), settings)?.ok_or("the interpreter and the JIT agree on this program")?;
    supervisor.limits = LIMITS_WHILE_REDUCING;
    Ok(Box::new(move |file, settings| {
        supervisor
            .run(file, settings)
            .is_ok_and(|failure| failure.is_some_and(|failure| failure.resembles(&original)))
    }))
}

fn command_test(arguments: &Arguments) -> Test<'_> {
    Box::new(move |file, settings| {
        let path = arguments.output.with_extension("candidate.dex");
        // `timeout` ends the command's own children too.
        let mut command = Command::new("timeout");
        command.args(["--kill-after=1", &arguments.timeout.to_string()]).args(&arguments.command).arg(&path);
        command
            .env("JIT_OPTIONS", settings.as_options())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let status = std::fs::write(&path, file).and_then(|()| command.status());
        _ = std::fs::remove_file(&path);
        status.is_ok_and(|status| status.success())
    })
}

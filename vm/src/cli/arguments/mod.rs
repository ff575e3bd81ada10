//! Reads the command line: first Java's options, and then the rest with `clap`.

mod java;
mod launch;
mod manual;
mod options;
mod sorted;
mod target;
mod values;
mod words;

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use dalvik_run::analysis::{Detail, Verification, suggestion};
use dalvik_run::{Config, JitMode};
pub use launch::Launch;
use options::Modes;
pub use options::{App, Format, Options};
use sorted::{Grammar, Sorted};
pub use target::Kind;
use target::Target;
use words::Words;

use super::{OWN_EXECUTABLE, Refusal};

/// The launchers that this command stands in for, when a link gives it their name.
const ALIASES: [&str; 3] = ["java", "dalvikvm", "app_process"];

pub enum Action {
    Print(String),
    PrintJavaHome,
    /// Only what Java's options print.
    Report(Launch, Box<Config>),
    Run(Box<Command>, Box<Config>),
}

/// What is done with the file.
pub enum Mode {
    Main,
    Call(String),
    Batch,
    /// With no method, for whatever decodes.
    Scan(Option<String>),
    Bench(String),
    List(Detail),
    Verify(Verification),
    Compile(String),
    WriteDex(PathBuf),
}

pub struct Command {
    pub mode: Mode,
    pub options: Options,
    pub launch: Launch,
    pub class_path: Vec<PathBuf>,
    /// The file or class.
    pub target: PathBuf,
    pub kind: Kind,
    pub arguments: Vec<String>,
}

/// The first word is the command's own name.
pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Action, Refusal> {
    let is_alias = words.next().is_some_and(|name| is_alias(Path::new(&name)));
    let mut grammar = Grammar::new(grammar);
    let mut sorted = Sorted::new(Words::new(words), &grammar)?;
    let (mut options, mode) = long_options(&sorted, &mut grammar)?;
    if options.about.java_home {
        return Ok(Action::PrintJavaHome);
    }
    if let Some(text) = manual::text(&options.about, is_alias) {
        return Ok(Action::Print(text));
    }
    let runs_main = matches!(mode, Mode::Main);
    if runs_main && sorted.add_variables(&grammar)? {
        options = match long_options(&sorted, &mut grammar)? {
            (options, Mode::Main) => options,
            (_, mode) => {
                return Err(Refusal(format!("{} can be given only on the command line", mode.name())));
            }
        };
    }
    let (launch, config) = Launch::new(&sorted, Config::new().launcher(OWN_EXECUTABLE))?;
    if launch.stops {
        return Ok(Action::Report(launch, Box::new(config)));
    }
    let (rest, class_path) = (&mut sorted.rest, options.program.class_path.as_ref());
    let Target { kind, name: target, mut class_path } = if launch.is_jar {
        Target::file(rest, Kind::Jar, None)?
    } else if runs_main && options.program.main.is_none() {
        Target::file_or_class(rest, class_path, is_alias)?
    } else {
        Target::file(rest, Kind::File, class_path)?
    };
    class_path.splice(0..0, launch.first_entries.iter().cloned());
    let read = |argument: OsString| match argument.into_string() {
        Err(argument) if matches!(mode, Mode::Call(_)) => {
            Err(Refusal(format!("the argument {argument:?} is not UTF-8; --batch takes any string, as JSON")))
        }
        text => Ok(text.unwrap_or_else(|argument| argument.to_string_lossy().into_owned())),
    };
    let arguments = sorted.rest.into_iter().map(read).collect::<Result<_, _>>()?;
    let command = Command { mode, options, launch, class_path, target, kind, arguments };
    command.check()?;
    let config = command.options.configure(config);
    Ok(Action::Run(Box::new(command), Box::new(config)))
}

fn is_alias(command: &Path) -> bool {
    let name = command.file_name().unwrap_or_default().to_string_lossy();
    // Android has a `dalvikvm64`, and so on.
    ALIASES.contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

fn grammar() -> clap::Command {
    Options::command().no_binary_name(true)
}

fn long_options(sorted: &Sorted, grammar: &mut Grammar) -> Result<(Options, Mode), Refusal> {
    if sorted.long.is_empty() {
        return Ok((Options::default(), Mode::Main));
    }
    let matches = grammar.try_get_matches_from_mut(&sorted.long).map_err(reword)?;
    let options = Options::from_arg_matches(&matches).map_err(reword)?;
    let mode = mode(&options.modes, &matches)?;
    Ok((options, mode))
}

fn unknown_option(option: &str) -> Refusal {
    let grammar = grammar();
    let names = grammar.get_arguments().filter_map(clap::Arg::get_long).map(|name| format!("--{name}"));
    let hint = suggestion(option, names);
    Refusal(format!("unknown option {option}{}", if hint.is_empty() { "; see --help" } else { &hint }))
}

/// Puts what `clap` has found in one line.
fn reword(error: clap::Error) -> Refusal {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let usage = context(ContextKind::InvalidArg);
    let option = usage.split([' ', '=', '[']).next().unwrap_or_default();
    Refusal(match (error.kind(), error.source()) {
        (ErrorKind::UnknownArgument, _) => return unknown_option(option),
        (ErrorKind::ValueValidation, Some(complaint)) => format!("{option} {complaint}"),
        (ErrorKind::TooManyValues, _) => {
            format!("unexpected argument for option '{option}': {:?}", context(ContextKind::InvalidValue))
        }
        (ErrorKind::InvalidValue, _) => {
            match (context(ContextKind::InvalidValue), context(ContextKind::ValidValue)) {
                (value, choices) if choices.is_empty() => format!("{option} cannot be '{value}'"),
                (value, choices) => format!("{option} cannot be '{value}'; it takes {choices}"),
            }
        }
        (kind, _) => format!("{kind}; see --help"),
    })
}

/// The one that was given, if any.
fn mode(modes: &Modes, matches: &ArgMatches) -> Result<Mode, Refusal> {
    let mut given = Vec::new();
    let mut add = |id, each: Vec<Mode>| given.extend(matches.indices_of(id).into_iter().flatten().zip(each));
    add("call", modes.call.iter().cloned().map(Mode::Call).collect());
    add("batch", modes.batch.iter().map(|_| Mode::Batch).collect());
    add(
        "scan",
        modes.scan.iter().map(|it| Mode::Scan(Some(it.clone()).filter(|it| !it.is_empty()))).collect(),
    );
    add("bench", modes.bench.iter().cloned().map(Mode::Bench).collect());
    add("list", modes.list.iter().copied().map(Mode::List).collect());
    add("verify", modes.verify.iter().copied().map(Mode::Verify).collect());
    // Beside a scan, one says where that writes.
    let outputs = modes.write_dex.iter().skip((!modes.scan.is_empty()).into());
    add("write_dex", outputs.cloned().map(Mode::WriteDex).collect());
    add("jit_compile", modes.jit_compile.iter().cloned().map(Mode::Compile).collect());
    given.sort_by_key(|&(position, _)| position);
    match &given[..] {
        [(_, first), (_, second), ..] => {
            Err(Refusal(format!("{} cannot be combined with {}", first.name(), second.name())))
        }
        _ => Ok(given.pop().map_or(Mode::Main, |(_, mode)| mode)),
    }
}

impl Mode {
    fn name(&self) -> &'static str {
        match self {
            Self::Main => "a program's main method",
            Self::Call(_) => "--call",
            Self::Batch => "--batch",
            Self::Scan(_) => "--scan",
            Self::Bench(_) => "--bench",
            Self::List(_) => "--list",
            Self::Verify(_) => "--verify",
            Self::Compile(_) => "--jit-compile",
            Self::WriteDex(_) => "--write-dex",
        }
    }
}

impl Command {
    /// Where a scan writes the code with its strings decoded.
    pub fn rewritten(&self) -> Option<&Path> {
        let output = self.options.modes.write_dex.first().filter(|_| matches!(self.mode, Mode::Scan(_)));
        output.map(PathBuf::as_path)
    }

    /// Refuses what would otherwise be ignored.
    fn check(&self) -> Result<(), Refusal> {
        let Options { program, limits, app, watch, bench, jit, .. } = &self.options;
        let refuse = |message: &str| Err(Refusal(message.to_owned()));
        if bench.against.len() + bench.against_interpreter.len() > 1 {
            return refuse("only one of --against and --against-interpreter can be given, once");
        }
        let (most_arguments, runs_java) = match self.mode {
            Mode::Main | Mode::Call(_) | Mode::Bench(_) => (usize::MAX, true),
            Mode::Batch | Mode::Scan(_) => (0, true),
            Mode::List(_) => (1, false),
            Mode::Verify(_) | Mode::Compile(_) | Mode::WriteDex(_) => (0, false),
        };
        if let Some(extra) = self.arguments.get(most_arguments) {
            let mode = self.mode.name();
            return refuse(&format!("{mode} has no use for '{extra}'; options come before the file"));
        }
        if matches!(self.mode, Mode::WriteDex(_)) && !self.class_path.is_empty() {
            return refuse("--write-dex translates one file, and has no use for a class path");
        }
        let is_bench = matches!(self.mode, Mode::Bench(_));
        let has_bench_option = bench.options() != Default::default() || bench.format == Some(Format::Json);
        if !is_bench && has_bench_option {
            return refuse("an option that is only for --bench was given without it; see --help");
        }
        if limits.no_sandbox && !limits.grant.is_empty() {
            return refuse("--grant cannot be combined with --no-sandbox, which opens every file");
        }
        let has_app = runs_java && !is_bench || matches!(self.mode, Mode::Compile(_));
        let needs_jit = matches!(self.mode, Mode::Compile(_)) || !bench.against_interpreter.is_empty();
        let conflicts = [
            ("--stub", !app.stub.is_empty() && !has_app),
            ("--android", app.android.is_some() && !has_app && !is_bench),
            ("--device", app.device.is_some() && !has_app && !is_bench),
            ("--app-storage", app.app_storage.is_some() && !has_app && !is_bench),
            ("--mapping", app.mapping.is_some() && !has_app && !matches!(self.mode, Mode::List(_))),
            ("--save-dex", app.save_dex.is_some() && !has_app),
            ("--caller", app.caller.is_some() && !matches!(self.mode, Mode::Call(_))),
            (
                "--call-timeout",
                app.call_timeout.is_some() && !matches!(self.mode, Mode::Batch | Mode::Scan(_)),
            ),
            ("--closed-world", app.closed_world && !matches!(self.mode, Mode::Scan(_))),
            ("--main", program.main.is_some() && !matches!(self.mode, Mode::Main)),
            ("-XshowSettings", self.launch.show_settings.is_some() && !has_app),
            ("--profile", watch.profile.is_some() && !runs_java),
            ("--stats", watch.stats.is_some() && is_bench),
            ("--jit=off", jit.jit == Some(JitMode::Off) && needs_jit),
        ];
        match conflicts.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) => {
                refuse(&format!("{option} cannot be combined with this use of {}", self.mode.name()))
            }
            None => Ok(()),
        }
    }
}

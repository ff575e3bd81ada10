//! Reads the command line: first Java's options, and then the rest with `clap`.

mod java;
mod manual;
mod options;
mod values;

use std::cell::LazyCell;
use std::error::Error;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use dalvik_run::analysis::{Detail, Verification, suggestion};
use dalvik_run::{Config, JitMode};
use java::Effect;
use options::Modes;
pub use options::{Format, Options};

use super::Refusal;

pub enum Action {
    Print(String),
    Run(Box<Command>, Box<Config>),
}

/// What is done with the file.
pub enum Mode {
    Main,
    Call(String),
    Batch,
    Scan(String),
    Bench(String),
    List(Detail),
    Verify(Verification),
    Compile(String),
    WriteDex(PathBuf),
}

pub struct Command {
    pub mode: Mode,
    pub options: Options,
    pub class_path: Vec<PathBuf>,
    /// The file or class.
    pub target: PathBuf,
    pub arguments: Vec<String>,
}

pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Action, Refusal> {
    // Building the grammar takes time that a plain run can do without.
    let mut grammar = LazyCell::new(grammar as fn() -> _);
    let Words { config, long_options, mut rest } = Words::sort(words, &grammar)?;
    let (options, mode) = if long_options.is_empty() {
        (Options::default(), Mode::Main)
    } else {
        let matches = grammar.try_get_matches_from_mut(long_options).map_err(reword)?;
        let options = Options::from_arg_matches(&matches).map_err(reword)?;
        if let Some(text) = manual::text(&options.about) {
            return Ok(Action::Print(text));
        }
        let mode = mode(&options.modes, &matches)?;
        (options, mode)
    };
    let target =
        rest.next().ok_or(Refusal("there is no file or class to run; see --help".to_owned()))?.into();
    let read = |argument: OsString| match argument.into_string() {
        Err(argument) if matches!(mode, Mode::Call(_)) => {
            Err(Refusal(format!("the argument {argument:?} is not UTF-8; --batch takes any string, as JSON")))
        }
        text => Ok(text.unwrap_or_else(|argument| argument.to_string_lossy().into_owned())),
    };
    let arguments = rest.map(read).collect::<Result<_, _>>()?;
    let class_path = options.program.class_path.iter().flat_map(std::env::split_paths).collect();
    let command = Command { mode, options, class_path, target, arguments };
    command.check()?;
    let config = command.options.configure(config);
    Ok(Action::Run(Box::new(command), Box::new(config)))
}

fn grammar() -> clap::Command {
    Options::command().no_binary_name(true)
}

/// A command line, in its three parts.
struct Words {
    /// What Java's options have set.
    config: Config,
    /// Each has its value after a `=`.
    long_options: Vec<OsString>,
    /// The file or class, and its arguments.
    rest: std::vec::IntoIter<OsString>,
}

impl Words {
    fn sort(
        words: impl Iterator<Item = OsString>,
        grammar: &LazyCell<clap::Command>,
    ) -> Result<Self, Refusal> {
        let (mut words, mut config, mut long_options) = (words.peekable(), Config::new(), Vec::new());
        while let Some(word) = words.next_if(|word| matches!(word.as_encoded_bytes(), [b'-', _, ..])) {
            let text = word.to_string_lossy();
            if text == "--" {
                break;
            }
            let long = if let Some(name) = text.strip_prefix("--") {
                let takes_next_word = |option: &clap::Arg| {
                    option.get_long() == Some(name)
                        && option.get_action().takes_values()
                        && option.get_num_args().is_none()
                };
                if !name.contains('=') && grammar.get_arguments().any(takes_next_word) {
                    let value =
                        words.next().ok_or_else(|| Refusal(format!("missing argument for option '{text}'")));
                    joined(&text, value?)
                } else {
                    word.clone()
                }
            } else {
                let (option, value) = java::find(&text).ok_or_else(|| unknown_option(&text))?;
                let sizeless = || Refusal(format!("{text} has no valid size, such as 512m"));
                config = option.apply(config, value).ok_or_else(sizeless)?;
                match option.effect {
                    Effect::Long(name) if option.takes_next_word() => {
                        joined(name, words.next().ok_or_else(|| Refusal(format!("{text} needs a path")))?)
                    }
                    Effect::Long(name) => name.into(),
                    _ => continue,
                }
            };
            // These are heeded whatever follows them.
            let is_last = ["--help", "--version", "--licenses"].iter().any(|name| long == *name);
            long_options.push(long);
            if is_last {
                break;
            }
        }
        Ok(Self { config, long_options, rest: words.collect::<Vec<_>>().into_iter() })
    }
}

fn joined(name: &str, value: OsString) -> OsString {
    [format!("{name}=").into(), value].into_iter().collect()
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
    add("scan", modes.scan.iter().cloned().map(Mode::Scan).collect());
    add("bench", modes.bench.iter().cloned().map(Mode::Bench).collect());
    add("list", modes.list.iter().copied().map(Mode::List).collect());
    add("verify", modes.verify.iter().copied().map(Mode::Verify).collect());
    add("write_dex", modes.write_dex.iter().cloned().map(Mode::WriteDex).collect());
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

    pub fn calls_into_app(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Batch | Self::Scan(_))
    }
}

impl Command {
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
            ("--android", app.android.is_some() && !has_app),
            ("--mapping", app.mapping.is_some() && !has_app && !matches!(self.mode, Mode::List(_))),
            ("--save-dex", app.save_dex.is_some() && !has_app),
            ("--caller", app.caller.is_some() && !matches!(self.mode, Mode::Call(_))),
            (
                "--call-timeout",
                app.call_timeout.is_some() && !matches!(self.mode, Mode::Batch | Mode::Scan(_)),
            ),
            ("--closed-world", app.closed_world && !matches!(self.mode, Mode::Scan(_))),
            ("--main", program.main.is_some() && !matches!(self.mode, Mode::Main)),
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

//! Reads the command line. Java's options (`-Xmx1g`, `-cp`, `-Dk=v`) fit no option parser's grammar, so
//! `lexopt` splits only the long ones.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use dalvik_natives::AssertionRule;
use dalvik_run::internal::{JitMode, MachineOptions, Pattern, suggestion};
use lexopt::{Arg, Parser, ValueExt};

use super::list::Detail;
use super::verify::Verification;
use super::{HELP, Refusal, bench, jit_options};

pub enum Action {
    Help,
    Version,
    Licenses,
    Run(Box<Command>),
}

/// What is done with the file.
#[derive(Default)]
pub enum Mode {
    #[default]
    Main,
    Call(String),
    Batch,
    Scan(String),
    Bench(String),
    List(Detail),
    Verify(Verification),
    Compile(Pattern),
    WriteDex(PathBuf),
}

#[derive(Default)]
pub struct Command {
    pub mode: Mode,
    pub options: MachineOptions,
    pub class_path: Vec<PathBuf>,
    pub main_class: Option<String>,
    pub stats: bool,
    pub timeout: Option<Duration>,
    pub profile: Option<PathBuf>,
    pub bench: bench::Options,
    pub stubs: Vec<String>,
    pub caller: Option<String>,
    pub mapping: Option<PathBuf>,
    /// `None` leaves it to the mode and the kind of file.
    pub android: Option<bool>,
    /// `None` leaves it to the mode and the kinds of file.
    pub sandbox: Option<bool>,
    /// For each request or call site.
    pub call_timeout: Option<Duration>,
    /// The file or class.
    pub target: OsString,
    pub arguments: Vec<String>,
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

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Action, Refusal> {
    let (mut parser, mut command) = (Parser::from_args(arguments), Command::default());
    let is_java_style = |argument: &std::ffi::OsStr| matches!(argument.as_encoded_bytes(), [b'-', second, ..] if *second != b'-');
    loop {
        if let Some(option) = parser.raw_args()?.next_if(is_java_style) {
            match &*option.to_string_lossy() {
                "-h" | "-help" | "-?" => return Ok(Action::Help),
                "-version" => return Ok(Action::Version),
                "-cp" | "-classpath" => command.set_class_path(
                    parser.value().map_err(|_| Refusal(format!("{} needs a path", option.display())))?,
                ),
                option => command.java_option(option)?,
            }
            continue;
        }
        match parser.next()? {
            Some(Arg::Long("help")) => return Ok(Action::Help),
            Some(Arg::Long("version")) => return Ok(Action::Version),
            Some(Arg::Long("licenses")) => return Ok(Action::Licenses),
            Some(Arg::Long(name)) => {
                let name = name.to_owned();
                command.long_option(&name, &mut parser)?;
            }
            Some(Arg::Value(target)) => {
                command.target = target;
                for argument in parser.raw_args()? {
                    if argument.to_str().is_none() && matches!(command.mode, Mode::Call(_)) {
                        return Err(Refusal(format!(
                            "the argument {argument:?} is not UTF-8; --batch takes any string, as JSON"
                        )));
                    }
                    command.arguments.push(argument.to_string_lossy().into_owned());
                }
                return command.check().map(|()| Action::Run(Box::new(command)));
            }
            Some(other) => return Err(other.unexpected().into()),
            None => return Err(Refusal("there is no file or class to run; see --help".to_owned())),
        }
    }
}

pub fn unknown_option(option: &str) -> Refusal {
    let words = HELP.split(|letter: char| letter != '-' && !letter.is_alphabetic());
    let hint = suggestion(option, words.filter(|word| word.starts_with("--")).map(str::to_owned));
    Refusal(format!("unknown option {option}{}", if hint.is_empty() { "; see --help" } else { &hint }))
}

pub fn seconds(option: &str, value: &str) -> Result<Duration, Refusal> {
    let time = value.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| Refusal(format!("--{option} takes seconds, not '{value}'")))
}

/// The one of `choices` that `value` names.
pub fn choose<T: Copy>(option: &str, value: &str, choices: &[(&str, T)]) -> Result<T, Refusal> {
    choices.iter().find(|(name, _)| *name == value).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        Refusal(format!("--{option} cannot be '{value}'; it takes {}", names.join(", ")))
    })
}

/// For an option that stands alone, or has one word after `=`.
fn variant<T: Copy>(option: &str, parser: &mut Parser, plain: T, other: (&str, T)) -> Result<T, Refusal> {
    parser.optional_value().map_or(Ok(plain), |value| choose(option, &value.to_string_lossy(), &[other]))
}

impl Command {
    fn set_class_path(&mut self, path: OsString) {
        self.class_path = std::env::split_paths(&path).collect();
    }

    fn set_mode(&mut self, mode: Mode) -> Result<(), Refusal> {
        match std::mem::replace(&mut self.mode, mode) {
            Mode::Main => Ok(()),
            earlier => {
                Err(Refusal(format!("{} cannot be combined with {}", earlier.name(), self.mode.name())))
            }
        }
    }

    /// Refuses what would otherwise be ignored.
    fn check(&self) -> Result<(), Refusal> {
        let (most_arguments, runs_java) = match self.mode {
            Mode::Main | Mode::Call(_) | Mode::Bench(_) => (usize::MAX, true),
            Mode::Batch | Mode::Scan(_) => (0, true),
            Mode::List(_) => (1, false),
            Mode::Verify(_) | Mode::Compile(_) | Mode::WriteDex(_) => (0, false),
        };
        if let Some(extra) = self.arguments.get(most_arguments) {
            return Err(Refusal(format!(
                "{} has no use for '{extra}'; options come before the file",
                self.mode.name()
            )));
        }
        if matches!(self.mode, Mode::WriteDex(_)) && !self.class_path.is_empty() {
            return Err(Refusal(
                "--write-dex translates one file, and has no use for a class path".to_owned(),
            ));
        }
        let is_bench = matches!(self.mode, Mode::Bench(_));
        if !is_bench && self.bench != bench::Options::default() {
            return Err(Refusal(
                "an option that is only for --bench was given without it; see --help".to_owned(),
            ));
        }
        if self.sandbox == Some(false) && !self.options.library.granted_folders.is_empty() {
            return Err(Refusal(
                "--grant cannot be combined with --no-sandbox, which opens every file".to_owned(),
            ));
        }
        let has_session = runs_java && !is_bench || matches!(self.mode, Mode::Compile(_));
        let conflicts = [
            ("--stub", !self.stubs.is_empty() && !has_session),
            ("--android", self.android.is_some() && !has_session),
            ("--mapping", self.mapping.is_some() && !has_session && !matches!(self.mode, Mode::List(_))),
            ("--save-dex", self.options.library.dex_folder.is_some() && !has_session),
            ("--caller", self.caller.is_some() && !matches!(self.mode, Mode::Call(_))),
            (
                "--call-timeout",
                self.call_timeout.is_some() && !matches!(self.mode, Mode::Batch | Mode::Scan(_)),
            ),
            ("--main", self.main_class.is_some() && !matches!(self.mode, Mode::Main)),
            ("--profile", self.profile.is_some() && !runs_java),
            ("--stats", self.stats && is_bench),
            ("--jit=off", self.options.jit.mode == JitMode::Off && matches!(self.mode, Mode::Compile(_))),
            ("--jit=off", self.options.jit.mode == JitMode::Off && self.bench.needs_jit()),
        ];
        match conflicts.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) => {
                Err(Refusal(format!("{option} cannot be combined with this use of {}", self.mode.name())))
            }
            None => Ok(()),
        }
    }

    fn long_option(&mut self, name: &str, parser: &mut Parser) -> Result<(), Refusal> {
        match name {
            "class-path" => self.set_class_path(parser.value()?),
            "main" => self.main_class = Some(parser.value()?.string()?),
            "timeout" => self.timeout = Some(seconds(name, &parser.value()?.string()?)?),
            "profile" => self.profile = Some(parser.optional_value().unwrap_or("profile.svg".into()).into()),
            "trace" => self.options.traced = Some(Pattern::new(parser.value()?.string()?)),
            "sandbox" => self.sandbox = Some(true),
            "no-sandbox" => self.sandbox = Some(false),
            "grant" => self.options.library.granted_folders.push(parser.value()?.into()),
            "gc-stress" => self.options.runtime.gc_stress = true,
            "stats" => self.stats = choose(name, &parser.value()?.string()?, &[("json", true)])?,
            "call" => self.set_mode(Mode::Call(parser.value()?.string()?))?,
            "batch" => self.set_mode(Mode::Batch)?,
            "scan" => self.set_mode(Mode::Scan(parser.value()?.string()?))?,
            "stub" => self.stubs.push(parser.value()?.string()?),
            "caller" => self.caller = Some(parser.value()?.string()?),
            "mapping" => self.mapping = Some(parser.value()?.into()),
            "android" => {
                let value = parser.optional_value().unwrap_or("on".into());
                self.android = Some(choose(name, &value.to_string_lossy(), &[("on", true), ("off", false)])?);
            }
            "call-timeout" => self.call_timeout = Some(seconds(name, &parser.value()?.string()?)?),
            "save-dex" => self.options.library.dex_folder = Some(parser.value()?.into()),
            "bench" => self.set_mode(Mode::Bench(parser.value()?.string()?))?,
            "list" => {
                self.set_mode(Mode::List(variant(name, parser, Detail::Names, ("code", Detail::Code))?))?
            }
            "verify" => {
                let missing = ("missing", Verification::FaultsAndMissing);
                self.set_mode(Mode::Verify(variant(name, parser, Verification::Faults, missing)?))?;
            }
            "jit-cache" => {
                let refusal = || Refusal("--jit-cache needs a size, such as 64m".to_owned());
                self.options.runtime.max_code =
                    Some(parse_size(&parser.value()?.string()?).ok_or_else(refusal)?);
            }
            "jit-compile" => self.set_mode(Mode::Compile(Pattern::new(parser.value()?.string()?)))?,
            "write-dex" => self.set_mode(Mode::WriteDex(parser.value()?.into()))?,
            _ if self.bench.apply(name, parser)? => {}
            _ => jit_options::apply(&mut self.options.jit, name, parser)?,
        }
        Ok(())
    }

    fn java_option(&mut self, option: &str) -> Result<(), Refusal> {
        let (runtime, library) = (&mut self.options.runtime, &mut self.options.library);
        let size = |text| {
            parse_size(text).ok_or_else(|| Refusal(format!("{option} has no valid size, such as 512m")))
        };
        let (name, target) = option.split_once(':').unwrap_or((option, ""));
        let assertions = |enabled| AssertionRule { target: target.to_owned(), enabled };
        match name {
            _ if let Some(property) = option.strip_prefix("-D") => {
                let (key, value) = property.split_once('=').unwrap_or((property, ""));
                library.properties.push((key.to_owned(), value.to_owned()));
            }
            _ if let Some(text) = option.strip_prefix("-Xmx") => runtime.max_heap = size(text)?,
            _ if let Some(text) = option.strip_prefix("-Xms") => runtime.initial_heap = Some(size(text)?),
            _ if let Some(text) = option.strip_prefix("-Xss") => runtime.stack_size = size(text)?,
            "-XX" if let Some(text) = target.strip_prefix("MaxMetaspaceSize=") => {
                library.max_metadata = Some(size(text)?)
            }
            "-Xint" => self.options.jit.mode = JitMode::Off,
            "-ea" | "-enableassertions" => library.assertions.push(assertions(true)),
            "-da" | "-disableassertions" => library.assertions.push(assertions(false)),
            "-verbose" if target == "gc" => runtime.verbose_gc = true,
            "-verbose" if target == "class" || target.is_empty() => runtime.verbose_class = true,
            _ => return Err(unknown_option(option)),
        }
        Ok(())
    }
}

/// Bytes, or with a suffix kibibytes and so on.
fn parse_size(text: &str) -> Option<usize> {
    let unit = ['k', 'm', 'g', 't'].iter().position(|&unit| text.to_ascii_lowercase().ends_with(unit));
    let (digits, shift) = unit.map_or((text, 0), |unit| (&text[..text.len() - 1], 10 * (unit + 1)));
    digits.parse::<usize>().ok()?.checked_mul(1 << shift)
}

//! Reads the command line. Java's options (`-Xmx1g`, `-cp`, `-Dk=v`) fit no option parser's grammar, so
//! `lexopt` splits only the long ones.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use dalvik_natives::AssertionRule;
use dalvik_run::internal::{JitMode, MachineOptions, Pattern};
use lexopt::{Arg, Parser, ValueExt};

use super::verify::Verification;
use super::{Refusal, jit_options};

pub enum Action {
    Help,
    Version,
    Licenses,
    Run(Box<Command>),
}

#[derive(Default)]
pub struct Command {
    pub options: MachineOptions,
    pub class_path: Option<Vec<PathBuf>>,
    pub main_class: Option<String>,
    pub stats: bool,
    pub timeout: Option<Duration>,
    /// Compile these methods instead of running the program.
    pub compile_only: Option<Pattern>,
    /// Verify the file instead of running it.
    pub verify: Option<Verification>,
    /// The file or class.
    pub target: OsString,
    pub arguments: Vec<String>,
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
                command.arguments =
                    parser.raw_args()?.map(|argument| argument.to_string_lossy().into_owned()).collect();
                return Ok(Action::Run(Box::new(command)));
            }
            Some(other) => return Err(other.unexpected().into()),
            None => return Err(Refusal("there is no file or class to run; see --help".to_owned())),
        }
    }
}

pub fn unknown_option(option: &str) -> Refusal {
    Refusal(format!("unknown option {option}; see --help"))
}

/// The one of `choices` that `value` names.
pub fn choose<T: Copy>(option: &str, value: &str, choices: &[(&str, T)]) -> Result<T, Refusal> {
    choices.iter().find(|(name, _)| *name == value).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        Refusal(format!("--{option} cannot be '{value}'; it takes {}", names.join(", ")))
    })
}

impl Command {
    fn set_class_path(&mut self, path: OsString) {
        self.class_path = Some(std::env::split_paths(&path).collect());
    }

    fn long_option(&mut self, name: &str, parser: &mut Parser) -> Result<(), Refusal> {
        match name {
            "class-path" => self.set_class_path(parser.value()?),
            "main" => self.main_class = Some(parser.value()?.string()?),
            "timeout" => {
                let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
                self.timeout =
                    Some(parser.value()?.parse_with(|text| seconds(text).ok_or("--timeout takes seconds"))?);
            }
            "trace" => self.options.traced = Some(Pattern::new(parser.value()?.string()?)),
            "sandbox" => self.options.library.sandbox = true,
            "grant" => self.options.library.granted_folders.push(parser.value()?.into()),
            "gc-stress" => self.options.runtime.gc_stress = true,
            "stats" => self.stats = choose(name, &parser.value()?.string()?, &[("json", true)])?,
            "verify" => {
                let choices = [("missing", Verification::FaultsAndMissing)];
                let choice =
                    parser.optional_value().map(|value| choose(name, &value.to_string_lossy(), &choices));
                self.verify = Some(choice.unwrap_or(Ok(Verification::Faults))?);
            }
            "jit-compile" => self.compile_only = Some(Pattern::new(parser.value()?.string()?)),
            _ => jit_options::apply(&mut self.options.jit, name, parser)?,
        }
        Ok(())
    }

    fn java_option(&mut self, option: &str) -> Result<(), Refusal> {
        let (runtime, library) = (&mut self.options.runtime, &mut self.options.library);
        let size = || {
            parse_size(&option[4..])
                .ok_or_else(|| Refusal(format!("{option} has no valid size, such as 512m")))
        };
        let (name, target) = option.split_once(':').unwrap_or((option, ""));
        let assertions = |enabled| AssertionRule { target: target.to_owned(), enabled };
        match name {
            _ if let Some(property) = option.strip_prefix("-D") => {
                let (key, value) = property.split_once('=').unwrap_or((property, ""));
                library.properties.push((key.to_owned(), value.to_owned()));
            }
            _ if option.starts_with("-Xmx") => runtime.max_heap = size()?,
            _ if option.starts_with("-Xms") => runtime.initial_heap = Some(size()?),
            _ if option.starts_with("-Xss") => runtime.stack_size = size()?,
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

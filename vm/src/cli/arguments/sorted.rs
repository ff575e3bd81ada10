//! Sorts a command line's words, and those that variables add, into Java's options, ours, and the rest.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;

use super::java::{self, Effect, JavaOption, Value};
use super::words::Words;
use crate::cli::Refusal;

/// Each variable that holds options, what `java` says of it, and whether it overrides the command line.
const VARIABLES: [(&str, &str, bool); 3] = [
    ("JDK_JAVA_OPTIONS", "NOTE: Picked up", false),
    ("JAVA_TOOL_OPTIONS", "Picked up", false),
    ("_JAVA_OPTIONS", "Picked up", true),
];

/// These are heeded whatever follows them.
const LAST: [&str; 3] = ["--help", "--version", "--licenses"];

/// Only the command itself may take an app out of the sandbox.
const LOOSENING: [&str; 2] = ["--no-sandbox", "--grant"];

/// Building it takes time that a plain run can do without.
pub type Grammar = LazyCell<clap::Command>;

#[derive(Default)]
pub struct Sorted {
    pub java: Vec<Given>,
    /// The words that start with `-X`, and are no option.
    pub unknown: Vec<String>,
    /// Each has its value after a `=`.
    pub long: Vec<OsString>,
    /// The file or class, and its arguments.
    pub rest: VecDeque<OsString>,
}

/// One use of one of Java's options.
pub struct Given {
    pub option: &'static JavaOption,
    pub word: String,
    pub value: String,
    is_two_words: bool,
}

impl Given {
    pub fn as_one_word(&self) -> String {
        if self.is_two_words { format!("{}={}", self.word, self.value) } else { self.word.clone() }
    }
}

impl Sorted {
    pub fn new(mut words: Words, grammar: &Grammar) -> Result<Self, Refusal> {
        let mut sorted = Self::default();
        while let Some(word) = words.next()? {
            if word == "--" {
                break;
            }
            if !matches!(word.as_bytes(), [b'-', _, ..]) {
                sorted.rest.push_back(word);
                break;
            }
            sorted.add_option(word, &mut words, grammar)?;
            if sorted.stops() {
                break;
            }
        }
        sorted.rest.append(&mut words.rest());
        Ok(sorted)
    }

    fn add_option(&mut self, word: OsString, words: &mut Words, grammar: &Grammar) -> Result<(), Refusal> {
        let text = word.to_string_lossy().into_owned();
        let Some((option, value)) = java::find(word.as_bytes()) else {
            match text.strip_prefix("--") {
                // The last word is the file.
                Some("scan") => {
                    let method = words.next_unless_last_or_option()?.unwrap_or_default();
                    self.long.push(joined(&text, &method));
                }
                Some(name) if takes_next_word(name, grammar) => {
                    let missing = || Refusal(format!("missing argument for option '{text}'"));
                    self.long.push(joined(&text, &words.next()?.ok_or_else(missing)?));
                }
                Some(_) => self.long.push(word),
                None if text.starts_with("-X") => self.unknown.push(text),
                None => return Err(super::unknown_option(&text)),
            }
            return Ok(());
        };
        let is_two_words = matches!(value, Value::Next(_));
        let value = match value {
            Value::None => OsString::new(),
            Value::Attached(value) => OsStr::from_bytes(value).into(),
            Value::Next(name) => {
                let article = if name.ends_with('s') { "" } else { "a " };
                words.next()?.ok_or_else(|| Refusal(format!("{text} needs {article}{name}")))?
            }
        };
        match option.effect {
            Effect::Long(name @ "--class-path") => self.long.push(joined(name, &value)),
            Effect::Long(name) => self.long.push(name.into()),
            Effect::NoArgumentFiles => words.expands_files = false,
            _ => {}
        }
        self.java.push(Given {
            option,
            word: text,
            value: value.to_string_lossy().into_owned(),
            is_two_words,
        });
        Ok(())
    }

    fn stops(&self) -> bool {
        let stops = |given: &Given| {
            matches!(given.option.effect, Effect::Version { stops: true, .. } | Effect::ListModules)
        };
        self.java.last().is_some_and(stops)
            || self.long.last().is_some_and(|long| LAST.iter().any(|it| long == it))
    }

    /// Adds the options of the variables that `java` reads, and says so as it does. Returns whether there were any.
    pub fn add_variables(&mut self, grammar: &Grammar) -> Result<bool, Refusal> {
        let mut has_any = false;
        for (name, note, overrides) in VARIABLES {
            let Some(text) = std::env::var_os(name) else { continue };
            let _ = writeln!(std::io::stderr(), "{note} {name}: {}", text.display());
            let added = Self::of_variable(&text, grammar)
                .map_err(|Refusal(cause)| Refusal(format!("{name}: {cause}")))?;
            let (java, long) = if overrides { (self.java.len(), self.long.len()) } else { (0, 0) };
            self.java.splice(java..java, added.java);
            self.long.splice(long..long, added.long);
            self.unknown.extend(added.unknown);
            has_any = true;
        }
        Ok(has_any)
    }

    fn of_variable(text: &OsStr, grammar: &Grammar) -> Result<Self, Refusal> {
        let sorted = Self::new(Words::of_variable(text)?, grammar)?;
        let loosens = |name| sorted.long.iter().any(|long| long.as_bytes().starts_with(str::as_bytes(name)));
        let is_jar = |given: &Given| matches!(given.option.effect, Effect::Jar);
        let cause = if sorted.stops() || sorted.java.iter().any(is_jar) || !sorted.rest.is_empty() {
            "it may hold only options, and none that says what is run or printed".to_owned()
        } else if let Some(name) = LOOSENING.into_iter().find(|&name| loosens(name)) {
            format!("{name} can be given only on the command line")
        } else {
            return Ok(sorted);
        };
        Err(Refusal(cause))
    }
}

fn takes_next_word(name: &str, grammar: &Grammar) -> bool {
    let fits = |option: &clap::Arg| {
        option.get_long() == Some(name)
            && option.get_action().takes_values()
            && option.get_num_args().is_none()
    };
    !name.contains('=') && grammar.get_arguments().any(fits)
}

fn joined(name: &str, value: &OsStr) -> OsString {
    [name.as_ref(), "=".as_ref(), value].into_iter().collect()
}

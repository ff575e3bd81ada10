//! The options of `--bench`. Each overrides the annotation that says the same.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lexopt::{Parser, ValueExt};

use crate::cli::Refusal;
use crate::cli::arguments::{choose, seconds};

#[derive(Default, PartialEq)]
pub struct Options {
    pub forks: Option<u32>,
    pub warmup_iterations: Option<u32>,
    pub iterations: Option<u32>,
    pub iteration_time: Option<Duration>,
    pub parameters: BTreeMap<String, Vec<String>>,
    pub json: bool,
    pub rival: Option<Rival>,
}

/// What the file is compared with.
#[derive(PartialEq)]
pub enum Rival {
    File(PathBuf),
    Interpreter,
}

impl Options {
    pub fn rival_file(&self) -> Option<&Path> {
        if let Some(Rival::File(file)) = &self.rival { Some(file) } else { None }
    }

    /// Whether `name` was one of these options.
    pub fn apply(&mut self, name: &str, parser: &mut Parser) -> Result<bool, Refusal> {
        let wrong = |wanted: &str, text: &str| Refusal(format!("--{name} takes {wanted}, not '{text}'"));
        let mut value = || parser.value().and_then(ValueExt::string);
        let positive =
            |text: String| text.parse().map(NonZeroU32::get).map_err(|_| wrong("a count above 0", &text));
        match name {
            "forks" => self.forks = Some(positive(value()?)?),
            "iterations" => self.iterations = Some(positive(value()?)?),
            "warmup" => {
                let text = value()?;
                self.warmup_iterations = Some(text.parse().map_err(|_| wrong("a count", &text))?);
            }
            "iteration-time" => self.iteration_time = Some(seconds(name, &value()?)?),
            "param" => {
                let text = value()?;
                let (key, values) = text.split_once('=').ok_or_else(|| wrong("name=value,value", &text))?;
                self.parameters.insert(key.to_owned(), values.split(',').map(str::to_owned).collect());
            }
            "format" => self.json = choose(name, &value()?, &[("table", false), ("json", true)])?,
            "against" => self.set_rival(Rival::File(parser.value()?.into()))?,
            "against-interpreter" => self.set_rival(Rival::Interpreter)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn needs_jit(&self) -> bool {
        self.rival == Some(Rival::Interpreter)
    }

    fn set_rival(&mut self, rival: Rival) -> Result<(), Refusal> {
        match self.rival.replace(rival) {
            None => Ok(()),
            Some(_) => {
                Err(Refusal("only one of --against and --against-interpreter can be given, once".to_owned()))
            }
        }
    }
}

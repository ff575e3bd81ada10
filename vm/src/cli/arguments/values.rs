//! Reads the values of options. A complaint is worded to follow the option's name.

use std::ffi::OsStr;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};

pub fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| format!("takes seconds, not '{text}'"))
}

pub fn number<T: FromStr>(wanted: &'static str) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| text.parse().map_err(|_| format!("takes {wanted}, not '{text}'"))
}

pub fn parameter(text: &str) -> Result<(String, Vec<String>), String> {
    let (name, values) =
        text.split_once('=').ok_or_else(|| format!("takes name=value,value, not '{text}'"))?;
    Ok((name.to_owned(), values.split(',').map(str::to_owned).collect()))
}

/// One of some words, each with its meaning. The empty word is for an option that may stand alone.
#[derive(Clone)]
pub struct Choice<T>(Vec<(&'static str, T)>);

pub fn choice<T>(choices: impl IntoIterator<Item = (&'static str, T)>) -> Choice<T> {
    Choice(choices.into_iter().collect())
}

impl<T> Choice<T> {
    fn words(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(word, _)| word).filter(|word| !word.is_empty())
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        if let Some((_, meaning)) = self.0.iter().find(|(word, _)| text == *word) {
            return Ok(meaning.clone());
        }
        let words = self.words().collect::<Vec<_>>().join(", ");
        let refuse = move |text: &str| Err::<T, _>(format!("cannot be '{text}'; it takes {words}"));
        refuse.parse_ref(command, option, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.words().map(PossibleValue::new)))
    }
}

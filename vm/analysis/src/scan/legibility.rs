//! Tells text that people can read from what is encoded.

use super::answer::Answer;
use crate::Datum;

/// Whether a value is of the kind that decoders are given.
pub fn looks_encoded(datum: &Datum) -> bool {
    let is_digits = |text: &str| {
        text.len() >= 8
            && text.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"+/=".contains(&letter))
    };
    match datum {
        &Datum::Integer(number) => i32::try_from(number).is_err() && ![i64::MIN, i64::MAX].contains(&number),
        Datum::Text(text) if text.0.len() > 3 => {
            text_in(datum).is_none_or(|it| !it.is_ascii() || is_digits(&it))
        }
        Datum::Bytes(bytes) => bytes.iter().any(|&byte| byte != 0),
        _ => false,
    }
}

/// The text in a value, if people could read it.
pub fn text_in(datum: &Datum) -> Option<String> {
    let text = match datum {
        Datum::Text(text) => String::from_utf16(&text.0).ok()?,
        Datum::Bytes(bytes) => String::from_utf8(bytes.clone())
            .ok()
            .filter(|text| text.chars().filter(|letter| letter.is_alphanumeric()).count() > 2)?,
        Datum::Array(elements) => elements.iter().filter_map(text_in).collect(),
        _ => return None,
    };
    let is_odd = |letter: char| {
        letter.is_control() && !letter.is_whitespace() || letter == char::REPLACEMENT_CHARACTER
    };
    Some(text).filter(|text| !text.is_empty() && !text.chars().any(is_odd))
}

/// The text of each answer that has some which its arguments do not show.
pub fn hidden_texts(answers: &[Answer<'_>]) -> impl Iterator<Item = String> {
    answers.iter().filter_map(|Answer { site, .. }| {
        let mut outputs =
            site.outcome.result().into_iter().chain(site.changed.iter().map(|(_, datum)| datum));
        let text = outputs.find_map(text_in)?;
        let folded = text.to_lowercase();
        let shows = |argument: &Datum| match argument {
            Datum::Integer(number) => folded == number.to_string(),
            Datum::Text(_) => text_in(argument).map(|it| it.to_lowercase()).is_some_and(|given| {
                given == folded
                    || folded.len() > 2 && given.contains(&folded)
                    || given.len() > 2 && folded.contains(&given)
            }),
            _ => false,
        };
        (!site.arguments.iter().flatten().any(shows)).then_some(text)
    })
}

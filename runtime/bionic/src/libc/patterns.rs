//! `<fnmatch.h>`

use super::characters::class_named;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Table, Text};

const NO_ESCAPE: u32 = 1;
const PATH_NAME: u32 = 2;
const PERIOD: u32 = 4;
const IGNORE_CASE: u32 = 16;

pub fn register(t: &mut Table) {
    t.add("fnmatch", |g: &mut Guest, Text(pattern): Text, Text(name): Text, flags: u32| {
        let (mut pattern, mut name) = (g.string(pattern)?, g.string(name)?);
        if flags & IGNORE_CASE != 0 {
            pattern.make_ascii_lowercase();
            name.make_ascii_lowercase();
        }
        let divides = |byte: &u8| flags & PATH_NAME != 0 && *byte == b'/';
        let mut differs = pattern.split(divides).count() != name.split(divides).count();
        for (pattern, name) in pattern.split(divides).zip(name.split(divides)) {
            let is_hidden = flags & PERIOD != 0 && name.starts_with(b".") && !pattern.starts_with(b".");
            differs = differs || is_hidden || !matches(g, pattern, name, flags & NO_ESCAPE == 0)?;
        }
        Ok(differs)
    });
}

/// Only the latest `*` ever needs to take more.
fn matches(g: &Guest, mut pattern: &[u8], mut name: &[u8], has_escapes: bool) -> Outcome<bool> {
    let mut retry = None;
    loop {
        if let [b'*', rest @ ..] = pattern {
            (pattern, retry) = (rest, Some((rest, name)));
            continue;
        }
        let Some((&byte, after)) = name.split_first() else { return Ok(pattern.is_empty()) };
        match (after_match(pattern, byte, has_escapes), retry) {
            (Some(rest), _) => (pattern, name) = (rest, after),
            (None, Some((rest, [_, later @ ..]))) => {
                g.check_stop()?;
                (pattern, name, retry) = (rest, later, Some((rest, later)));
            }
            (None, _) => return Ok(false),
        }
    }
}

/// The rest of the pattern, if its first item matches a byte.
fn after_match(pattern: &[u8], byte: u8, has_escapes: bool) -> Option<&[u8]> {
    match pattern {
        [b'?', rest @ ..] => Some(rest),
        [b'\\', plain, rest @ ..] if has_escapes => (*plain == byte).then_some(rest),
        [b'[', set @ ..] if let Some((is_member, rest)) = look_in_set(set, byte) => is_member.then_some(rest),
        [plain, rest @ ..] => (*plain == byte).then_some(rest),
        [] => None,
    }
}

/// Whether a byte is in the set, and what follows its `]`, if there is one.
fn look_in_set(set: &[u8], byte: u8) -> Option<(bool, &[u8])> {
    let is_inverted = matches!(set.first(), Some(b'!' | b'^'));
    let (mut rest, mut is_member, mut is_first) = (&set[usize::from(is_inverted)..], false, true);
    loop {
        let (has_it, after) = match rest {
            [b']', after @ ..] if !is_first => return Some((is_member != is_inverted, after)),
            [b'[', b':', after @ ..] if let Some(end) = memchr::memmem::find(after, b":]") => {
                (byte.is_ascii() && class_named(&after[..end])?(byte.into()), &after[end + 2..])
            }
            [low, b'-', high, after @ ..] if *high != b']' => ((*low..=*high).contains(&byte), after),
            [single, after @ ..] => (*single == byte, after),
            [] => return None,
        };
        (rest, is_member, is_first) = (after, is_member || has_it, false);
    }
}

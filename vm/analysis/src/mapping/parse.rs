//! Reads a mapping. R8 adds to ProGuard's format in comments that hold JSON, each about the line above it.
//!
//! ```text
//! shop.Codec -> a.a:
//!     int rounds -> a
//!     1:4:int shop.Keys.next():20:23 -> b
//!     1:4:int check(int):9 -> b
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{ClassEntry, Entries, FieldEntry, Source, Stretch};

/// What the last line that was not a comment declared.
#[derive(Clone, Copy)]
enum Subject {
    Class,
    Field,
    Method,
}

/// A comment in JSON. Its id says which of the other members it has.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Note {
    id: String,
    file_name: Option<String>,
    signature: Option<String>,
    positions: BTreeMap<u32, u32>,
    conditions: Vec<String>,
    actions: Vec<String>,
}

pub(super) fn entries(text: &str) -> Result<Entries<'_>, String> {
    let (mut mapping, mut subject) = (Entries::default(), Subject::Class);
    for (index, line) in text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate() {
        let fault = |expected| format!("line {}: expected {expected}, but found '{line:.80}'", index + 1);
        if let Some(comment) = line.strip_prefix('#') {
            if let (Some(class), Ok(note)) = (mapping.classes.last_mut(), serde_json::from_str(comment)) {
                apply_note(class, subject, note);
            }
        } else if !line.is_empty() {
            subject = declare(&mut mapping, line).map_err(fault)?;
        }
    }
    Ok(mapping)
}

/// Fails with what was expected.
fn declare<'a>(mapping: &mut Entries<'a>, line: &'a str) -> Result<Subject, &'static str> {
    const CLASS: &str = "a class of an R8 or ProGuard mapping, as in 'a.b.Name -> a.a:'";
    const MEMBER: &str = "a member, as in 'int name -> a' or '1:2:void name(int):3:4 -> a'";
    let sides = line.split_once("->").map(|(left, right)| (left.trim(), right.trim()));
    if let Some((original, obfuscated)) =
        sides.and_then(|(left, right)| Some((left, right.strip_suffix(':')?.trim())))
    {
        (is_name(original) && is_name(obfuscated)).then_some(()).ok_or(CLASS)?;
        let index = mapping.classes.len();
        if mapping.by_original.insert(original, index).is_some() {
            return Err("a class that has not been listed before");
        }
        mapping.by_obfuscated.insert(obfuscated, index);
        mapping.classes.push(ClassEntry { original, obfuscated, ..ClassEntry::default() });
        return Ok(Subject::Class);
    }
    let class = mapping.classes.last_mut().ok_or(CLASS)?;
    let (original, obfuscated) = sides.filter(|&(_, obfuscated)| is_name(obfuscated)).ok_or(MEMBER)?;
    match original.contains('(') {
        true => add_method(class, original, obfuscated).map(|()| Subject::Method),
        false => add_field(class, original, obfuscated).map(|()| Subject::Field),
    }
    .ok_or(MEMBER)
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.contains([' ', '\t', ':', ';', '(', ')'])
}

/// The type, the class and the name in `int name` or `int a.b.C.name`.
fn declaration<'a>(class: &ClassEntry<'a>, text: &'a str) -> Option<[&'a str; 3]> {
    let (declared, name) = text.trim().split_once([' ', '\t'])?;
    let (holder, name) = name.trim().rsplit_once('.').unwrap_or((class.original, name.trim()));
    Some([declared, holder, name]).filter(|parts| parts.iter().all(|part| is_name(part)))
}

fn add_field<'a>(class: &mut ClassEntry<'a>, original: &'a str, obfuscated: &'a str) -> Option<()> {
    let [original_type, holder, name] = declaration(class, original)?;
    class.fields.push(FieldEntry { holder, name, original_type, obfuscated, residual: None });
    Some(())
}

fn add_method<'a>(class: &mut ClassEntry<'a>, original: &'a str, obfuscated: &'a str) -> Option<()> {
    let (head, tail) = original.split_once('(')?;
    let (parameters, tail) = tail.split_once(')')?;
    let (lines, head) = match head.rsplit_once(':') {
        Some((lines, head)) => (Some(range(lines)?), head),
        None => (None, head),
    };
    let original_lines = if tail.is_empty() { None } else { Some(range(tail.trim().strip_prefix(':')?)?) };
    let [result, holder, name] = declaration(class, head)?;
    // A call is on one line. That tells the caller of inlined code from an overload that shares its lines.
    let is_call =
        lines.is_some() && original_lines.as_ref().is_some_and(|lines| lines.start() == lines.end());
    let source = Source { holder, name, parameters, result, lines: original_lines, is_synthesized: false };
    match class.stretches.last_mut() {
        Some(last) if is_call && last.obfuscated == obfuscated && last.lines == lines => {
            last.sources.push(source)
        }
        _ => class.stretches.push(Stretch { obfuscated, lines, sources: vec![source], ..Stretch::default() }),
    }
    Some(())
}

/// `3:5`, or `3` alone.
fn range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
}

/// As the format requires, a note of an unknown kind is passed over.
fn apply_note(class: &mut ClassEntry, subject: Subject, note: Note) {
    let kind = note.id.trim_start_matches("com.android.tools.r8.");
    match (subject, class.fields.last_mut(), class.stretches.last_mut()) {
        _ if kind == "sourceFile" => class.source_file = note.file_name,
        (Subject::Field, Some(field), _) if kind == "residualsignature" => field.residual = note.signature,
        (Subject::Method, _, Some(stretch)) => match kind {
            "residualsignature" => stretch.residual = note.signature,
            "synthesized" => {
                stretch.sources.iter_mut().rev().take(1).for_each(|last| last.is_synthesized = true)
            }
            "outline" => stretch.is_outline = true,
            "outlineCallsite" => stretch.outlined_lines = note.positions.into_iter().collect(),
            "rewriteFrame" => {
                let count = operand(&note.actions, "removeInnerFrames(").and_then(|count| count.parse().ok());
                stretch.unentered.extend(operand(&note.conditions, "throws(").map(str::to_owned).zip(count));
            }
            _ => {}
        },
        _ => {}
    }
}

/// What the first of `terms` has between `opening` and its closing bracket.
fn operand<'a>(terms: &'a [String], opening: &str) -> Option<&'a str> {
    terms.first()?.strip_prefix(opening)?.strip_suffix(')')
}

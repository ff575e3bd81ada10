//! Reads a mapping. R8 adds to ProGuard's format in comments that hold JSON, each about the line above it.
//!
//! ```text
//! shop.Codec -> a.a:
//!     int rounds -> a
//!     1:4:int shop.Keys.next():20:23 -> b
//!     1:4:int check(int):9 -> b
//! ```

use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::{ClassEntry, FieldEntry, Mapping, Source, Stretch};

/// What the last line that was not a comment declared.
#[derive(Clone, Copy)]
enum Subject {
    Class,
    Field,
    Method,
}

pub(super) fn mapping(text: &'static str) -> Result<Mapping, String> {
    let (mut mapping, mut subject) = (Mapping::default(), Subject::Class);
    for (index, line) in text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate() {
        let fault = |expected| format!("line {}: expected {expected}, but found '{line:.80}'", index + 1);
        if let Some(comment) = line.strip_prefix('#') {
            if let (Some(class), Ok(note)) = (mapping.classes.last_mut(), serde_json::from_str(comment)) {
                apply_note(class, subject, &note);
            }
        } else if !line.is_empty() {
            subject = declare(&mut mapping, line).map_err(fault)?;
        }
    }
    Ok(mapping)
}

/// Fails with what was expected.
fn declare(mapping: &mut Mapping, line: &'static str) -> Result<Subject, &'static str> {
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
fn declaration(class: &ClassEntry, text: &'static str) -> Option<[&'static str; 3]> {
    let (declared, name) = text.trim().split_once([' ', '\t'])?;
    let (holder, name) = name.trim().rsplit_once('.').unwrap_or((class.original, name.trim()));
    Some([declared, holder, name]).filter(|parts| parts.iter().all(|part| is_name(part)))
}

fn add_field(class: &mut ClassEntry, original: &'static str, obfuscated: &'static str) -> Option<()> {
    let [original_type, holder, name] = declaration(class, original)?;
    class.fields.push(FieldEntry { holder, name, original_type, obfuscated, residual: None });
    Some(())
}

fn add_method(class: &mut ClassEntry, original: &'static str, obfuscated: &'static str) -> Option<()> {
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
fn apply_note(class: &mut ClassEntry, subject: Subject, note: &Json) {
    let text = |key: &str| note[key].as_str().map(str::to_owned);
    let kind = note["id"].as_str().unwrap_or_default().trim_start_matches("com.android.tools.r8.");
    match (subject, class.fields.last_mut(), class.stretches.last_mut()) {
        _ if kind == "sourceFile" => class.source_file = text("fileName"),
        (Subject::Field, Some(field), _) if kind == "residualsignature" => field.residual = text("signature"),
        (Subject::Method, _, Some(stretch)) => match kind {
            "residualsignature" => stretch.residual = text("signature"),
            "synthesized" => {
                stretch.sources.iter_mut().rev().take(1).for_each(|last| last.is_synthesized = true)
            }
            "outline" => stretch.is_outline = true,
            "outlineCallsite" => {
                let pair =
                    |(from, to): (&String, &Json)| Some((from.parse().ok()?, to.as_u64()?.try_into().ok()?));
                stretch.outlined_lines =
                    note["positions"].as_object().into_iter().flatten().filter_map(pair).collect();
            }
            "rewriteFrame" => {
                let operand =
                    |key: &str, of: &str| note[key][0].as_str()?.strip_prefix(of)?.strip_suffix(')');
                let count = operand("actions", "removeInnerFrames(").and_then(|count| count.parse().ok());
                stretch.unentered.extend(operand("conditions", "throws(").map(str::to_owned).zip(count));
            }
            _ => {}
        },
        _ => {}
    }
}

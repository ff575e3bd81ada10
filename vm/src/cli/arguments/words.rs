//! The words of a command line, with those of `@files` and of variables, split as `java` splits them.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use crate::cli::Refusal;

/// A device may never end.
const LARGEST_FILE: u64 = 64 << 20;

pub struct Words {
    /// What is left of the last `@file`. A word of it names no further file.
    expanded: VecDeque<OsString>,
    given: VecDeque<OsString>,
    pub expands_files: bool,
}

impl Words {
    pub fn new(given: impl IntoIterator<Item = OsString>) -> Self {
        Self { expanded: VecDeque::new(), given: given.into_iter().collect(), expands_files: true }
    }

    /// Quotes join words, and nothing else is special.
    pub fn of_variable(text: &OsStr) -> Result<Self, Refusal> {
        let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
        for &byte in text.as_bytes() {
            match (quote, byte) {
                (None, b'"' | b'\'') => quote = Some(byte),
                (Some(open), _) if open == byte => quote = None,
                (None, _) if byte.is_ascii_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(byte),
            }
        }
        match quote {
            None => Ok(Self::new(words.into_iter().chain(word).map(OsString::from_vec))),
            Some(_) => Err(Refusal("a quote is not closed".to_owned())),
        }
    }

    pub fn next(&mut self) -> Result<Option<OsString>, Refusal> {
        loop {
            if let Some(word) = self.expanded.pop_front() {
                return Ok(Some(word));
            }
            let Some(word) = self.given.pop_front() else { return Ok(None) };
            match word.as_bytes().strip_prefix(b"@").filter(|_| self.expands_files) {
                None | Some([]) => return Ok(Some(word)),
                Some(escaped @ [b'@', ..]) => return Ok(Some(OsStr::from_bytes(escaped).into())),
                Some(path) => self.expanded = read(Path::new(OsStr::from_bytes(path)))?.into(),
            }
        }
    }

    /// For an option whose value may be left out.
    pub fn next_unless_last_or_option(&mut self) -> Result<Option<OsString>, Refusal> {
        let Some(word) = self.next()? else { return Ok(None) };
        if word.as_bytes().starts_with(b"-") || self.expanded.is_empty() && self.given.is_empty() {
            self.expanded.push_front(word);
            return Ok(None);
        }
        Ok(Some(word))
    }

    /// As they stand: these are the program's.
    pub fn rest(mut self) -> VecDeque<OsString> {
        self.expanded.append(&mut self.given);
        self.expanded
    }
}

fn read(path: &Path) -> Result<Vec<OsString>, Refusal> {
    let refusal = |cause: &dyn std::fmt::Display| {
        Refusal(format!("{}: cannot be read as a file of arguments: {cause}", path.display()))
    };
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|cause| refusal(&cause))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(refusal(&format_args!("it has more than {} MiB", LARGEST_FILE >> 20)));
    }
    // With no mark, the bytes stay as they are, since a path need not be UTF-8.
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&bytes) {
        bytes = encoding.decode_with_bom_removal(&bytes).0.into_owned().into_bytes();
    }
    match bytes.contains(&0) {
        true => Err(refusal(&"it is not text, or is UTF-16 with no byte order mark")),
        false => Ok(split_file(&bytes)),
    }
}

fn split_file(mut text: &[u8]) -> Vec<OsString> {
    let (mut words, mut word) = (Vec::new(), None::<Vec<u8>>);
    while let Some(&byte) = text.split_off_first() {
        match byte {
            b'"' | b'\'' => take_quoted(&mut text, byte, word.get_or_insert_default()),
            // As in `java`, a comment takes with it the word that it interrupts.
            b'#' => {
                text = &text[text.iter().position(is_line_end).unwrap_or(text.len())..];
                word = None;
            }
            _ if byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

/// Up to the closing quote, or the end of a line that no backslash continues.
fn take_quoted(text: &mut &[u8], quote: u8, word: &mut Vec<u8>) {
    while let Some(&byte) = text.first().filter(|byte| !is_line_end(byte)) {
        *text = &text[1..];
        match byte {
            _ if byte == quote => return,
            b'\\' => match text.split_off_first() {
                Some(b'\n' | b'\r') | None => *text = text.trim_ascii_start(),
                Some(b'n') => word.push(b'\n'),
                Some(b'r') => word.push(b'\r'),
                Some(b't') => word.push(b'\t'),
                Some(b'f') => word.push(b'\x0c'),
                Some(&other) => word.push(other),
            },
            _ => word.push(byte),
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_split_as_java_splits_it() {
        let cases: [(&str, &[&str]); 8] = [
            ("a  b\r\n\tc\rd", &["a", "b", "c", "d"]),
            ("# all\na # rest\nb#c d\n'#'", &["a", "#"]),
            (r#"-Da="b c"'d "e"'"#, &[r#"-Da=b cd "e""#]),
            (r#"a\n "b\\c\td\"""#, &[r"a\n", "b\\c\td\""]),
            ("\"a:\\\r\n    b\" c", &["a:b", "c"]),
            ("\"not closed\nnext", &["not closed", "next"]),
            ("a '' b", &["a", "", "b"]),
            ("\"ends\\", &["ends"]),
        ];
        for (text, words) in cases {
            assert_eq!(split_file(text.as_bytes()), words, "{text}");
        }
    }
}

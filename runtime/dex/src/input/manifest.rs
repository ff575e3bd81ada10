//! The main section of a JAR's manifest.

use std::path::PathBuf;

/// The attributes of a manifest's main section. An input with no manifest has none.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    attributes: Vec<(String, String)>,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Manifest {
        // A line is folded at a byte, which may be in the middle of a character.
        let mut lines: Vec<Vec<u8>> = Vec::new();
        let physical =
            bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        for line in physical.flat_map(|line| line.split(|&byte| byte == b'\r')) {
            match (line, lines.last_mut()) {
                ([], _) => break,
                ([b' ', rest @ ..], Some(folded)) => folded.extend(rest),
                _ => lines.push(line.to_vec()),
            }
        }
        let attribute = |line: &Vec<u8>| {
            let line = String::from_utf8_lossy(line);
            line.split_once(':').map(|(name, value)| (name.to_owned(), value.trim().to_owned()))
        };
        Manifest { attributes: lines.iter().filter_map(attribute).collect() }
    }

    /// The last value given for `name`, whatever its case.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub fn main_class(&self) -> Option<&str> {
        self.attribute("Main-Class")
    }

    pub fn is_multi_release(&self) -> bool {
        self.attribute("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// The URLs of `Class-Path` as paths. A relative one starts from the archive's folder.
    pub fn class_path(&self) -> impl Iterator<Item = PathBuf> {
        let urls = self.attribute("Class-Path").unwrap_or_default().split_ascii_whitespace();
        urls.map(|url| percent_decode(url.strip_prefix("file:").unwrap_or(url)).into())
    }
}

fn percent_decode(url: &str) -> String {
    let mut pieces = url.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape =
            piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

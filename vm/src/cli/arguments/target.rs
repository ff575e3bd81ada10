//! Tells whether the first word after the options is a file or a class, and which class path goes with it.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::java::{self, Effect};
use crate::cli::Refusal;

/// Compiles the source file that is its first argument, and runs it.
const SOURCE_LAUNCHER: &str = "com.sun.tools.javac.launcher.Main";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    /// A file that `-jar` names.
    Jar,
    Class,
}

pub struct Target {
    pub kind: Kind,
    pub name: PathBuf,
    pub class_path: Vec<PathBuf>,
}

impl Target {
    /// Takes a file from the front of `words`.
    pub fn file(
        words: &mut VecDeque<OsString>,
        kind: Kind,
        class_path: Option<&OsString>,
    ) -> Result<Self, Refusal> {
        let name =
            words.pop_front().ok_or(Refusal("there is no file or class to run; see --help".to_owned()))?;
        let class_path = class_path.into_iter().flat_map(std::env::split_paths).collect();
        Ok(Self { kind, name: name.into(), class_path })
    }

    /// Takes a file or a class. A command that `is_alias` of a Java launcher expects a class or a source file.
    pub fn file_or_class(
        words: &mut VecDeque<OsString>,
        class_path: Option<&OsString>,
        is_alias: bool,
    ) -> Result<Self, Refusal> {
        let first = &words.front().map(PathBuf::from).unwrap_or_default();
        if is_file(first, is_alias) {
            return Self::file(words, Kind::File, class_path);
        }
        if is_alias && first.extension().is_some_and(|end| end == "java") && first.is_file() {
            words.push_front(SOURCE_LAUNCHER.into());
        }
        match class_path.cloned().or_else(|| std::env::var_os("CLASSPATH")) {
            Some(class_path) => {
                pass_over_command_folder(words)?;
                Self::file(words, Kind::Class, Some(&class_path))
            }
            None if is_alias
                || Path::new(&(first.to_string_lossy().replace('.', "/") + ".class")).is_file() =>
            {
                Self::file(words, Kind::Class, Some(&".".into()))
            }
            None => Self::file(words, Kind::File, None),
        }
    }
}

fn is_file(word: &Path, is_alias: bool) -> bool {
    let is_named_so =
        word.extension().is_some_and(|end| ["dex", "apk", "jar", "zip"].iter().any(|known| end == *known));
    let exists = || word.metadata().is_ok_and(|found| !found.is_dir());
    // A start script may lie beside a class of the same name, and a class may be called `zip`.
    if is_alias { is_named_so && exists() } else { is_named_so || exists() }
}

/// `app_process` takes a folder that it does not use, such as `/system/bin`, and then options of its own.
fn pass_over_command_folder(words: &mut VecDeque<OsString>) -> Result<(), Refusal> {
    let is_folder = |word: &OsString| {
        matches!(word.as_bytes(), [b'/' | b'.', ..]) && Path::new(word).extension().is_none()
    };
    if words.len() < 2 || !is_folder(&words[0]) {
        return Ok(());
    }
    words.pop_front();
    while let Some(word) = words.pop_front_if(|word| word.as_bytes().starts_with(b"--")) {
        let cause = match java::find(word.as_bytes()) {
            Some((option, java::Value::None | java::Value::Attached(_))) => match option.effect {
                Effect::Nothing => continue,
                Effect::Lacking => option.help,
                _ => "options come before the folder",
            },
            _ => "options come before the folder",
        };
        return Err(Refusal(format!("{} is not supported here: {cause}", word.display())));
    }
    Ok(())
}

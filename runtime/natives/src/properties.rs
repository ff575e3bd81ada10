//! The system properties that a program starts with.

use dalvik_core::Scope;

use crate::Settings;
use crate::glue::{native, natives};
use crate::os::JavaHome;
use crate::os::raw::system;

/// What the JDK reports for a name that it cannot find out.
const UNKNOWN: &str = "?";

const DEFAULTS: &[(&str, &str)] = &[
    ("file.encoding", "UTF-8"),
    ("file.separator", "/"),
    ("java.class.path", ""),
    ("java.io.tmpdir", "/tmp"),
    ("java.vm.info", "mixed mode"),
    ("java.vm.name", "dalvik-run"),
    ("java.vm.specification.name", "Java Virtual Machine Specification"),
    ("java.vm.specification.vendor", "Oracle Corporation"),
    ("java.vm.specification.version", "17"),
    ("java.vm.vendor", "dalvik-run"),
    ("java.vm.version", env!("CARGO_PKG_VERSION")),
    ("line.separator", "\n"),
    ("native.encoding", "UTF-8"),
    ("os.arch", "amd64"),
    ("os.name", "Linux"),
    ("path.separator", ":"),
    ("sun.arch.data.model", "64"),
    ("sun.boot.library.path", ""),
    ("sun.cpu.endian", "little"),
    ("sun.io.unicode.encoding", "UnicodeLittle"),
    ("sun.jnu.encoding", "UTF-8"),
];

/// A property whose value needs no word with the operating system.
pub(crate) fn fixed<'a>(settings: &'a Settings, key: &str) -> Option<&'a str> {
    let chosen = settings.properties.iter().rev().map(|(key, value)| (key.as_str(), value.as_str()));
    chosen.chain(DEFAULTS.iter().copied()).find(|&(name, _)| name == key).map(|(_, value)| value)
}

#[native("dalvik.run.Startup")]
fn property<'s>(cx: &mut Scope<'s>, key: String) -> Option<&'s str> {
    fixed(Settings::of(cx), &key)
}

/// Later pairs override earlier ones.
#[native("dalvik.run.Startup")]
fn properties(cx: &mut Scope<'_>) -> Vec<String> {
    let settings = Settings::of(cx);
    let defaults = DEFAULTS.iter().map(|&(key, value)| (key, value.to_owned()));
    let home = ("java.home", JavaHome::of(cx).path().to_owned());
    let found = defaults.chain([home]).chain(of_system(settings)).map(|(key, value)| (key.to_owned(), value));
    found.chain(settings.properties.iter().cloned()).flat_map(<[String; 2]>::from).collect()
}

#[native("dalvik.run.Startup")]
fn chosen_keys(cx: &mut Scope<'_>) -> Vec<String> {
    Settings::of(cx).properties.iter().map(|(key, _)| key.clone()).collect()
}

/// In the sandbox, nothing is told of the user.
fn of_system(settings: &Settings) -> Vec<(&'static str, String)> {
    let account = if settings.sandbox { None } else { system::own_account().ok().flatten() };
    let (name, home) = account.unwrap_or_else(|| (UNKNOWN.to_owned(), UNKNOWN.to_owned()));
    let folder = std::env::current_dir().map_or_else(|_| "/".to_owned(), |path| path.display().to_string());
    let mut found = vec![
        ("user.name", name),
        ("user.home", home),
        ("user.dir", folder),
        ("java.library.path", crate::foreign::library_path(settings)),
        ("os.version", rustix::system::uname().release().to_string_lossy().into_owned()),
    ];

    let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter(|_| !settings.sandbox);
    let locale = variables.filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty());
    let (language, country) = split_locale(locale.as_deref().unwrap_or("C"));
    found.push(("user.language", language.to_owned()));
    found.extend(country.map(|country| ("user.country", country.to_owned())));
    found
}

/// The language and country of a name such as `de_AT.UTF-8@euro`.
fn split_locale(name: &str) -> (&str, Option<&str>) {
    match name.split(['.', '@']).next().unwrap_or_default() {
        "C" | "POSIX" | "" => ("en", None),
        name => name.split_once('_').map_or((name, None), |(language, country)| (language, Some(country))),
    }
}

natives![property, properties, chosen_keys];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_loses_its_encoding_and_modifier() {
        assert_eq!(split_locale("de_AT.UTF-8@euro"), ("de", Some("AT")));
        assert_eq!(split_locale("eo"), ("eo", None));
        assert_eq!(split_locale("C.UTF-8"), ("en", None));
    }

    #[test]
    fn the_last_value_given_overrides_the_default() {
        let pair = |value: &str| ("java.vm.name".to_owned(), value.to_owned());
        let settings = Settings { properties: vec![pair("first"), pair("Dalvik")], ..Settings::default() };
        assert_eq!(fixed(&settings, "java.vm.name"), Some("Dalvik"));
        assert_eq!(fixed(&settings, "os.name"), Some("Linux"));
    }
}

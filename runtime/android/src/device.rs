//! The device profile: what an app learns of its phone, as system properties.

use std::collections::BTreeMap;

const DEFAULT: &str = include_str!("device.properties");

/// Properties that the library reads as numbers.
const NUMBERS: [&str; 6] = [
    "ro.build.version.sdk",
    "ro.build.version.preview_sdk",
    "ro.build.date.utc",
    "ro.sf.lcd_density",
    "display.width",
    "display.height",
];

/// The default profile, with a user's changes.
#[derive(Clone, Debug, Default)]
pub struct Device {
    changes: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ProfileError {
    #[error("line {line} is neither name=value nor [name]: [value]")]
    Malformed { line: usize },
    #[error("line {line}: {name} takes a whole number, not \"{value}\"")]
    NotANumber { line: usize, name: String, value: String },
}

impl Device {
    /// Takes in lines as `build.prop` has them, or as `getprop` prints them. The last value of a name wins.
    pub fn change(&mut self, text: &str) -> Result<(), ProfileError> {
        for property in properties_in(text) {
            let (line, name, value) = property?;
            if NUMBERS.contains(&name) && !value.parse::<i32>().is_ok_and(|number| number >= 0) {
                return Err(ProfileError::NotANumber { line, name: name.to_owned(), value });
            }
            self.changes.insert(name.to_owned(), value);
        }
        Ok(())
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        let by_default = || defaults().find(|&(known, _)| known == name).map(|(_, value)| value);
        self.changes.get(name).map(String::as_str).or_else(by_default)
    }

    /// Every property, by name.
    pub fn properties(&self) -> BTreeMap<&str, &str> {
        let changes = self.changes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        changes.fold(defaults().collect(), |mut all, (name, value)| {
            all.insert(name, value);
            all
        })
    }
}

fn defaults<'a>() -> impl Iterator<Item = (&'a str, &'a str)> {
    DEFAULT.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('='))
}

/// The line, name and value of each.
fn properties_in(text: &str) -> impl Iterator<Item = Result<(usize, &str, String), ProfileError>> {
    let mut lines = text.lines().map(str::trim).zip(1..);
    std::iter::from_fn(move || {
        // `build.prop` may import files, which only the device has.
        let (text, line) = lines
            .find(|(text, _)| !(text.is_empty() || text.starts_with('#') || text.starts_with("import ")))?;
        let property = match text.strip_prefix('[').and_then(|rest| rest.split_once("]: [")) {
            Some((name, start)) => {
                bracketed(start, lines.by_ref().map(|(text, _)| text)).map(|value| (name, value))
            }
            None => {
                text.split_once('=').map(|(name, value)| (name.trim_end(), value.trim_start().to_owned()))
            }
        };
        let property = property.filter(|(name, _)| !name.is_empty() && !name.contains(char::is_whitespace));
        Some(property.map(|(name, value)| (line, name, value)).ok_or(ProfileError::Malformed { line }))
    })
}

/// A value of `getprop`'s, which may go on for several lines.
fn bracketed<'a>(start: &str, mut lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut value = start.to_owned();
    while !value.ends_with(']') {
        value = format!("{value}\n{}", lines.next()?);
    }
    value.pop();
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(text: &str) -> Result<Device, ProfileError> {
        let mut device = Device::default();
        device.change(text).map(|()| device)
    }

    #[test]
    fn a_change_in_either_form_overrides_only_its_own_name() {
        let text =
            "# mine\r\nro.product.model = A 1\r\n\r\n[ro.hardware]: [x=y]\n[history]: [first\nsecond]\n";
        let device = changed(text).unwrap();
        let values = ["ro.product.model", "ro.hardware", "history", "ro.product.brand"]
            .map(|name| device.property(name));
        assert_eq!(values, ["A 1", "x=y", "first\nsecond", "google"].map(Some));
        assert_eq!((device.property("ro.unset"), device.properties()["ro.hardware"]), (None, "x=y"));
    }

    #[test]
    fn a_fault_is_reported_with_its_line() {
        assert_eq!(changed("a=1\n\nmodel: x").unwrap_err(), ProfileError::Malformed { line: 3 });
        assert_eq!(changed("[a]: [never closed\nb=2").unwrap_err(), ProfileError::Malformed { line: 1 });
        let fault = changed("ro.build.version.sdk=U").unwrap_err();
        assert_eq!(fault.to_string(), "line 1: ro.build.version.sdk takes a whole number, not \"U\"");
    }

    #[test]
    fn the_default_profile_is_a_valid_one() {
        assert_eq!(changed(DEFAULT).unwrap().changes.len(), defaults().count());
    }
}

//! Which classes have assertions turned on.

use dalvik_core::{Class, Handle, Scope, Throws};
use dalvik_known::{self as known, Known};

use crate::glue::{native, natives, object_array};
use crate::{AssertionRule, Settings};

impl AssertionRule {
    /// The package that it names; empty for the unnamed one.
    fn package(&self) -> Option<&str> {
        self.target.strip_suffix("...")
    }

    /// How closely the rule names this class, if it applies to it.
    fn closeness(&self, class: &str) -> Option<usize> {
        match self.package() {
            Some("") => (!class.contains('.')).then_some(1),
            Some(package) => class.strip_prefix(package)?.starts_with('.').then_some(package.len()),
            None if self.target.is_empty() => Some(0),
            None => (self.target == class).then_some(usize::MAX),
        }
    }
}

/// The closest rule decides, and the last among equals.
fn is_enabled(rules: &[AssertionRule], class: &str) -> bool {
    let applying = rules.iter().filter_map(|rule| Some((rule.closeness(class)?, rule.enabled)));
    applying.max_by_key(|&(closeness, _)| closeness).is_some_and(|(_, enabled)| enabled)
}

#[native("java.lang.Class")]
fn desired_assertion_status0(cx: &mut Scope<'_>, class: &Class) -> bool {
    !class.loader().is_boot() && is_enabled(&Settings::of(cx).assertions, &class.to_string())
}

#[native("java.lang.ClassLoader")]
fn retrieve_directives<'s>(cx: &mut Scope<'s>) -> Throws<Handle<'s>> {
    let rules = &Settings::of(cx).assertions;
    let named = rules.iter().filter(|rule| !rule.target.is_empty());
    let (packages, classes): (Vec<_>, Vec<_>) = named.partition(|rule| rule.package().is_some());
    let directives = cx.construct(known::assertion_status_directives::NEW, &[])?;
    for (rules, names_field, flags_field) in [
        (
            classes,
            known::assertion_status_directives::CLASSES,
            known::assertion_status_directives::CLASS_ENABLED,
        ),
        (
            packages,
            known::assertion_status_directives::PACKAGES,
            known::assertion_status_directives::PACKAGE_ENABLED,
        ),
    ] {
        let names = object_array(cx, Known::String, &rules, |cx, rule| match rule.package() {
            Some("") => Ok(None),
            package => cx.new_string(package.unwrap_or(&rule.target)).map(Some),
        })?;
        let booleans = cx.primitive_array_class(dalvik_abi::Storage::Boolean)?;
        let flags = cx.new_array(booleans, rules.len() as i32)?;
        rules.iter().enumerate().for_each(|(index, rule)| cx.get(flags).set_element(index, rule.enabled));
        cx.get(directives).set(names_field, Some(cx.get(names)));
        cx.get(directives).set(flags_field, Some(cx.get(flags)));
    }
    cx.get(directives).set(
        known::assertion_status_directives::DEFLT,
        rules.iter().rfind(|rule| rule.target.is_empty()).is_some_and(|rule| rule.enabled),
    );
    Ok(directives)
}

natives![desired_assertion_status0, retrieve_directives];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_beats_its_package_which_beats_the_default() {
        let rules =
            [("a.b.C", true), ("a.b...", false), ("a...", true), ("...", true), ("", true), ("", false)]
                .map(|(target, enabled)| AssertionRule { target: target.to_owned(), enabled });
        let enabled = ["a.b.C", "a.b.D", "a.bc.D", "Plain", "z.Z"].map(|class| is_enabled(&rules, class));
        assert_eq!(enabled, [true, false, true, true, false]);
    }
}

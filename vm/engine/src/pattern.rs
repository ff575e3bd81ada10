//! The patterns by which options name methods.

use dalvik_core::Method;
use dalvik_dex::mutf8;

/// Alternatives, separated by commas, for a name such as `a.b.C.method`. A `*` stands for any text.
#[derive(Clone, Debug)]
pub struct Pattern(String);

impl Pattern {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.split(',').any(|alternative| matches_wildcards(alternative, name))
    }

    pub fn matches_method(&self, method: &Method) -> bool {
        self.matches(&qualified_name(method))
    }
}

/// `a.b.C.method`, as it was before any obfuscation that a mapping undoes.
pub fn qualified_name(method: &Method) -> String {
    match method.class().loader().original_names.get() {
        Some(names) => names.method(method),
        None => format!("{}.{}", method.class(), mutf8::decode_lossy(method.name())),
    }
}

fn matches_wildcards(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(rest) = parts.next().and_then(|first| name.strip_prefix(first)) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)).is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn a_pattern_covers_the_whole_name() {
        let matches = |pattern| Pattern::new(pattern).matches("a.b.Calc.scale");
        assert!(["a.b.Calc.scale", "*", "*.scale", "a.*Calc*", "x,a.*.s*e"].into_iter().all(matches));
        assert!(!["Calc", "a.b.Calc", "*.scal", "a.b.Calc.scale*e", ""].into_iter().any(matches));
    }
}

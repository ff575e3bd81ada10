//! Finds which part of the compiler a failure comes from, by turning parts off.

use std::fmt;

use dalvik_jit::Options;

use crate::settings::{Settings, TIERS, Tweak};

#[derive(Debug, PartialEq, Eq)]
pub enum Blame {
    /// It fails with no code compiled.
    NotTheCompiler,
    /// It fails with no pass, but not with the spill-everything allocator.
    Allocator,
    /// It fails with no pass and either allocator.
    BuilderOrBackEnd,
    /// With the passes up to `first` it fails, and with those before it it does not. It also passes when any
    /// one of `needed` is left out: the others among those only prepare the ground, or else expose the fault.
    Pass { first: &'static str, needed: Vec<&'static str> },
}

/// `fails` must be true of `settings`.
pub fn blame(settings: &Settings, mut fails: impl FnMut(&Settings) -> bool) -> Blame {
    let without = |parts: &[&'static str]| settings.with(parts.iter().copied().map(Tweak::Without));
    if fails(&without(&TIERS)) {
        return Blame::NotTheCompiler;
    }
    let passes = Options::pass_names();
    match (0..passes.len()).find(|&enabled| fails(&without(&passes[enabled..]))).unwrap_or(passes.len()) {
        0 if fails(&without(&passes).with([Tweak::SpillAll])) => Blame::BuilderOrBackEnd,
        0 => Blame::Allocator,
        enabled => {
            let needed = passes.iter().copied().filter(|&pass| !fails(&without(&[pass]))).collect();
            Blame::Pass { first: passes[enabled - 1], needed }
        }
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Blame::NotTheCompiler => f.write_str("none: it fails with no code compiled"),
            Blame::Allocator => {
                f.write_str("register allocation: it fails with no pass, but not with spill-all")
            }
            Blame::BuilderOrBackEnd => {
                f.write_str("the builder or the back end: it fails with no pass and either allocator")
            }
            Blame::Pass { first, needed } if needed.is_empty() => f.write_str(first),
            Blame::Pass { first, needed } => {
                write!(f, "{first} (it does not fail without: {})", needed.join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blame_goes_to_what_the_failure_cannot_do_without() {
        let passes = Options::pass_names();
        let blamed = |needs: &[&'static str], hidden_by_spilling: bool| {
            blame(&Settings::default(), |settings| {
                let is_hidden = hidden_by_spilling && settings.has(Tweak::SpillAll);
                !is_hidden && needs.iter().all(|part| !settings.has(Tweak::Without(part)))
            })
        };
        let needed = vec![passes[1], passes[3]];
        assert_eq!(blamed(&["full", passes[1], passes[3]], false), Blame::Pass { first: passes[3], needed });
        assert_eq!(blamed(&["full"], true), Blame::Allocator);
        assert_eq!(blamed(&["full"], false), Blame::BuilderOrBackEnd);
        assert_eq!(blamed(&[], false), Blame::NotTheCompiler);
    }
}

//! What an earlier run says of when to compile a method.
//!
//! The thresholds make sure of two things: that a method is worth compiling, and that its profile has seen what it
//! usually does. For a method that was compiled before, the first is known, and the second holds as soon as each counter
//! that was in use then is again. The compiler still reads only this run's counts, so what another input did costs no
//! peak speed.

use std::sync::atomic::Ordering::Relaxed;

use dalvik_core::Method;
use dalvik_jit::Tier;
use dalvik_warmup::SavedProfile;

use super::settings::Counts;
use crate::interpreter::profile;

#[derive(Default)]
pub(super) struct Hindsight(SavedProfile);

impl Hindsight {
    pub(super) fn of(method: &Method) -> Self {
        Self(method.dex().lessons.profile(method.index).unwrap_or_default())
    }

    /// The fewest counts at which a setting may be due.
    pub(super) fn earliest(tier: Tier) -> Counts {
        match tier {
            Tier::Quick => Counts { calls: 4, edges: 200 },
            // Inlining and layout go by how often each way is taken, and the callees must have settled too.
            Tier::Full => Counts { calls: 1000, edges: 8000 },
        }
    }

    fn saved(&self, tier: Tier) -> Option<&Vec<u8>> {
        match tier {
            Tier::Quick => self.0.quick.as_ref(),
            Tier::Full => self.0.full.as_ref(),
        }
    }

    pub(super) fn expects(&self, tier: Tier) -> bool {
        self.saved(tier).is_some()
    }

    /// Whether `method` has done again all that it had done when it got that code.
    pub(super) fn has_caught_up(&self, method: &Method, tier: Tier) -> bool {
        self.saved(tier)
            .is_some_and(|then| then.iter().zip(counters_in_use(method)).all(|(then, now)| then & !now == 0))
    }

    /// `method` has got code. What is saved is kept unless that has turned out too early or never comes about.
    pub(super) fn learn(&self, method: &Method, tier: Tier, is_second_try: bool) {
        if is_second_try || !self.has_caught_up(method, tier) {
            let now = Some(counters_in_use(method).collect());
            method.dex().lessons.change_profile(method.index, |saved| match tier {
                Tier::Quick => saved.quick = now,
                Tier::Full => saved.full = now,
            });
        }
    }
}

fn counters_in_use(method: &Method) -> impl Iterator<Item = u8> {
    let bits = |eight: &[std::sync::atomic::AtomicU32]| {
        eight.iter().fold(0, |bits, counter| bits << 1 | u8::from(counter.load(Relaxed) != 0))
    };
    profile::cells(method).chunks(8).map(bits)
}

//! The settings that one program is compiled and run under.

use std::fmt;
use std::str::FromStr;

use dalvik_engine::{JitMode, JitSettings};
use dalvik_jit::Options;
use dalvik_jit::x64::{Allocator, Features};

use crate::random::Random;

/// The kinds of code that can be turned off, by the names that `--jit-disable` has for them.
pub const TIERS: [&str; 3] = ["quick", "full", "loop-entry"];

/// One departure from the VM's usual ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweak {
    /// Turns off a pass, or one of [`TIERS`].
    Without(&'static str),
    SpillAll,
    Sse2,
    /// Full code deoptimizes at random points.
    Deoptimize,
    /// A collection is forced at a random allocation of each call.
    Collect,
    /// Threads share every collection, and one call starts with a full one.
    Parallel,
    /// The checkers of the graph and of the register allocation run.
    Check,
    /// Some calls are first tried with too little stack.
    Overflow,
    /// One call is first tried with too little heap.
    FullHeap,
}

const PLAIN_TWEAKS: [(Tweak, &str); 8] = [
    (Tweak::SpillAll, "spill-all"),
    (Tweak::Sse2, "sse2"),
    (Tweak::Deoptimize, "deoptimize"),
    (Tweak::Collect, "collect"),
    (Tweak::Parallel, "parallel"),
    (Tweak::Check, "check"),
    (Tweak::Overflow, "overflow"),
    (Tweak::FullHeap, "full-heap"),
];

/// Spelt as the seed and then the tweaks, with commas between: `12,no-quick,collect`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Decides the arguments, and where deoptimizations and collections come.
    pub seed: u64,
    pub tweaks: Vec<Tweak>,
}

impl Settings {
    /// The settings that the fuzzer runs the program of `seed` under.
    pub fn random(seed: u64) -> Settings {
        let mut random = Random::new(!seed);
        let odds = [
            (Tweak::Without("quick"), 2),
            (Tweak::Without("full"), 10),
            (Tweak::Without("loop-entry"), 4),
            (Tweak::SpillAll, 8),
            (Tweak::Sse2, 5),
            (Tweak::Deoptimize, 3),
            (Tweak::Collect, 3),
            (Tweak::Check, 4),
            (Tweak::Overflow, 5),
            (Tweak::FullHeap, 40),
        ];
        let mut tweaks =
            Vec::from_iter(odds.into_iter().filter(|&(_, odds)| random.one_in(odds)).map(|(tweak, _)| tweak));
        // Half the programs get every pass, since that is what users get.
        if random.one_in(2) {
            let odds = random.pick(&[2, 4, 10]);
            tweaks.extend(
                Options::pass_names().into_iter().filter(|_| random.one_in(odds)).map(Tweak::Without),
            );
        }
        if tweaks.contains(&Tweak::Collect) && random.one_in(3) {
            tweaks.push(Tweak::Parallel);
        }
        Settings { seed, tweaks }
    }

    pub fn has(&self, tweak: Tweak) -> bool {
        self.tweaks.contains(&tweak)
    }

    pub fn with(&self, more: impl IntoIterator<Item = Tweak>) -> Settings {
        let added = more.into_iter().filter(|&tweak| !self.has(tweak));
        Settings { seed: self.seed, tweaks: self.tweaks.iter().copied().chain(added).collect() }
    }

    /// These settings, less each tweak that `fails` does not need.
    pub fn reduced(mut self, mut fails: impl FnMut(&Settings) -> bool) -> Settings {
        for tweak in self.tweaks.clone() {
            let mut fewer = self.clone();
            fewer.tweaks.retain(|&other| other != tweak);
            if fails(&fewer) {
                self = fewer;
            }
        }
        self
    }

    pub fn for_compiler(&self) -> JitSettings {
        let [quick, full, loop_entry] = TIERS.map(|tier| !self.has(Tweak::Without(tier)));
        let mut jit = JitSettings { mode: JitMode::Eager, quick, full, loop_entry, ..JitSettings::default() };
        let options = &mut jit.options;
        (options.check, options.back_end.check_allocation, options.measure) = (false, false, true);
        for &tweak in &self.tweaks {
            match tweak {
                Tweak::Without(pass) if !TIERS.contains(&pass) => {
                    options.disabled_passes.push(pass.to_owned())
                }
                Tweak::SpillAll => options.back_end.allocator = Allocator::SpillAll,
                Tweak::Sse2 => options.back_end.features = Features::empty(),
                Tweak::Deoptimize => options.forced_deoptimization = Some(self.seed),
                Tweak::Check => (options.check, options.back_end.check_allocation) = (true, true),
                Tweak::Without(_) | Tweak::Collect | Tweak::Parallel | Tweak::Overflow | Tweak::FullHeap => {}
            }
        }
        jit
    }

    /// The options of `dalvik-run` that come nearest.
    pub fn as_options(&self) -> String {
        let option = |tweak: &Tweak| match tweak {
            Tweak::Without(part) => format!("--jit-disable={part}"),
            Tweak::SpillAll => "--jit-allocator=spill-all".to_owned(),
            Tweak::Sse2 => "--jit-cpu=sse2".to_owned(),
            Tweak::Deoptimize => format!("--jit-deoptimize={}", self.seed),
            Tweak::Collect | Tweak::Parallel => "--gc-stress".to_owned(),
            Tweak::Check => "--jit-check".to_owned(),
            Tweak::Overflow => "-Xss128k".to_owned(),
            Tweak::FullHeap => "-Xmx16m".to_owned(),
        };
        Vec::from_iter(self.tweaks.iter().map(option)).join(" ")
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.seed)?;
        self.tweaks.iter().try_for_each(|&tweak| match tweak {
            Tweak::Without(part) => write!(f, ",no-{part}"),
            _ => PLAIN_TWEAKS
                .iter()
                .filter(|plain| plain.0 == tweak)
                .try_for_each(|(_, word)| write!(f, ",{word}")),
        })
    }
}

impl FromStr for Settings {
    type Err = String;

    fn from_str(text: &str) -> Result<Settings, String> {
        let mut words = text.split(',');
        let seed = words.next().and_then(|seed| seed.parse().ok()).ok_or("settings start with a seed")?;
        let parts = [&TIERS[..], &Options::pass_names()].concat();
        let tweak = |word: &str| {
            let plain = PLAIN_TWEAKS.iter().find(|plain| plain.1 == word).map(|plain| plain.0);
            let without = || {
                parts.iter().copied().find(|&part| word.strip_prefix("no-") == Some(part)).map(Tweak::Without)
            };
            plain.or_else(without).ok_or_else(|| format!("{word} is not a setting"))
        };
        Ok(Settings { seed, tweaks: words.map(tweak).collect::<Result<_, _>>()? })
    }
}

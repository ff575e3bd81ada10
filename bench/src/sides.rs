//! The two VMs, and taking turns on them.

use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;

use crate::{Outcome, run, scratch};

/// The `java` of a JDK 25, if `NEWEST_JAVA` names one. Otherwise HotSpot is the one on the `PATH`.
static NEWEST_JAVA: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("NEWEST_JAVA").ok());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// With the path of the command.
    Ours(&'static str),
    HotSpot,
}

impl Side {
    /// Both take the same arguments after these. On 2 cores, Serial is HotSpot's fastest collector.
    pub fn words(self) -> Vec<&'static str> {
        match self {
            Self::Ours(executable) => vec![executable],
            Self::HotSpot => match NEWEST_JAVA.as_deref() {
                Some(java) => vec![java, "-XX:+UseSerialGC", "-XX:+UseCompactObjectHeaders"],
                None => vec!["java", "-XX:+UseSerialGC"],
            },
        }
    }

    /// For a first run.
    pub fn command(self) -> Command {
        let _ = std::fs::remove_dir_all(scratch("cache"));
        self.command_with_cache()
    }

    /// Ours starts from what it has learned since the last [`Self::command`].
    pub fn command_with_cache(self) -> Command {
        let mut command = Command::new(self.words()[0]);
        command.args(&self.words()[1..]).env("XDG_CACHE_HOME", scratch("cache"));
        command
    }
}

/// A figure, and the result that the program gave on the way to it.
pub type Sample = (f64, String);

/// The milliseconds that a whole process takes.
pub fn time(command: &mut Command) -> Outcome<Sample> {
    let start = Instant::now();
    let printed = run(command)?;
    Ok((start.elapsed().as_secs_f64() * 1e3, printed))
}

/// Each side's median, ours first, of `rounds` turns that must all give the same result.
pub fn in_turns(
    ours: &'static str,
    rounds: usize,
    mut measure: impl FnMut(Side) -> Outcome<Sample>,
) -> Outcome<[f64; 2]> {
    let (mut figures, mut first_result) = ([Vec::new(), Vec::new()], None);
    for side in [Side::Ours(ours), Side::HotSpot].repeat(rounds) {
        let (figure, result) = measure(side)?;
        let expected = first_result.get_or_insert_with(|| result.clone());
        if *expected != result {
            return Err(format!("the results differ:\n{expected}\n{result}").into());
        }
        figures[usize::from(side == Side::HotSpot)].push(figure);
    }
    Ok(figures.map(|mut figures| {
        figures.sort_by(f64::total_cmp);
        figures[rounds / 2]
    }))
}

//! Times this VM beside HotSpot, and draws the README's chart. `bench/compare/run [measure…]` starts it.

mod chart;
mod measures;

use dalvik_bench::{Outcome, compile, scratch, sides, sources};
use dalvik_tests::{executable, in_repository};
use measures::{LUCENE, MEASURES};

/// Our figure over HotSpot's, for each subject of one measure.
pub struct Ratios {
    pub title: &'static str,
    pub each: Vec<(&'static str, f64)>,
}

impl Ratios {
    pub fn geometric_mean(&self) -> f64 {
        (self.each.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / self.each.len() as f64).exp()
    }
}

fn main() -> Outcome<()> {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = MEASURES.each_ref().map(|measure| measure.name);
    if let Some(unknown) = chosen.iter().find(|word| !names.contains(&word.as_str())) {
        return Err(format!("there is no measure {unknown}; choose from {}", names.join(", ")).into());
    }
    let _ = std::fs::remove_dir_all(scratch("classes"));
    let workloads = compile(&sources("workloads"), "")?.display().to_string();
    let programs = compile(&sources("programs"), &format!("{workloads}:{LUCENE}"))?;
    let classes = format!("{workloads}:{}", programs.display());

    let mut results = Vec::new();
    for measure in MEASURES.iter().filter(|it| chosen.is_empty() || chosen.contains(&it.name.to_owned())) {
        println!("\n{:36}{:>12}{:>12}{:>8}", measure.title, "dalvik-run", "HotSpot", "ratio");
        let mut ratios = Ratios { title: measure.title, each: Vec::new() };
        for &subject in measure.subjects {
            let [ours, theirs] = sides::in_turns(executable(), measure.rounds, |side| {
                (measure.sample)(side, &classes, subject)
            })
            .map_err(|cause| format!("{subject}: {cause}"))?;
            println!(
                "  {subject:34}{ours:>8.1} {0:3}{theirs:>8.1} {0:3}{1:>8.2}",
                measure.unit,
                ours / theirs
            );
            ratios.each.push((subject, ours / theirs));
        }
        println!("  {:58}{:>8.2}", "geometric mean", ratios.geometric_mean());
        results.push(ratios);
    }
    if chosen.is_empty() {
        std::fs::write(in_repository("docs/guide/performance.svg"), chart::draw(&results))?;
    }
    Ok(())
}

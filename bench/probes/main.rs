//! Small operations of the class library, each timed on its own against HotSpot, to find the few that are far slower.

use std::path::Path;

use dalvik_bench::sides::Side;
use dalvik_bench::{Outcome, compile, run, sources};
use dalvik_tests::executable;

const GROUPS: [&str; 6] = ["Buffers", "Ciphers", "Machinery", "Numbers", "Services", "Text"];

struct Probe {
    name: String,
    nanoseconds: f64,
    result: String,
}

fn probe(side: Side, classes: &Path, group: &str) -> Outcome<Vec<Probe>> {
    let printed = run(side.command().arg("-cp").arg(classes).args(["Probes", group]))?;
    let parse = |line: &str| match Vec::from_iter(line.split('\t'))[..] {
        [name, time, result] => {
            Ok(Probe { name: name.into(), nanoseconds: time.parse()?, result: result.into() })
        }
        _ => Err(format!("{group} printed {line}").into()),
    };
    printed.lines().map(parse).collect()
}

/// Runs the groups that the arguments name, or all.
fn main() -> Outcome<()> {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let (classes, mut ratios) = (compile(&sources("probes"), "")?, Vec::new());
    for group in GROUPS.into_iter().filter(|group| named.is_empty() || named.iter().any(|name| name == group))
    {
        println!("\n{:36}{:>12}{:>12}   ratio", format!("{group}, ns"), "dalvik-run", "HotSpot");
        let ours = probe(Side::Ours(executable()), &classes, group)?;
        for (ours, theirs) in ours.into_iter().zip(probe(Side::HotSpot, &classes, group)?) {
            if ours.result != theirs.result {
                return Err(
                    format!("{}: {} here, but {} on HotSpot", ours.name, ours.result, theirs.result).into()
                );
            }
            let ratio = ours.nanoseconds / theirs.nanoseconds;
            println!("  {:34}{:>12.1}{:>12.1}{ratio:>8.2}", ours.name, ours.nanoseconds, theirs.nanoseconds);
            ratios.push((ratio, ours.name));
        }
    }
    let mean = (ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let (worst, name) = ratios.iter().max_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no group has such a name")?;
    println!("\n{} probes: geometric mean {mean:.2}, worst {worst:.2} ({name})", ratios.len());
    Ok(())
}

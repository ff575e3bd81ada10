//! The results, for people.

use super::results::{Measurements, Scale};

/// The sides of a row stand next to each other, in the first one's unit.
pub fn write(rows: &[Vec<Measurements>], sides: &[String]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut heading = vec!["Benchmark".to_owned(), "Unit".to_owned()];
    for side in sides {
        heading.extend(
            [if sides.len() > 1 { side.as_str() } else { "Score" }, "Error", "B/op"].map(str::to_owned),
        );
    }
    heading.extend(sides.get(1).map(|second| format!("{second} is")));

    let mut lines = vec![heading];
    for row in rows {
        for scale in row[0].scales(row[0].fitting_unit()) {
            let mut line = vec![row[0].benchmark.to_string(), scale.symbol()];
            for side in sides {
                let entry = row.iter().find(|entry| entry.side == *side);
                line.extend(entry.map_or_else(|| ["-"; 3].map(str::to_owned), |entry| cells(entry, scale)));
            }
            if let [first, second] = &row[..] {
                line.push(verdict(first, second));
            }
            lines.push(line);
        }
    }
    align(&lines)
}

fn cells(entry: &Measurements, scale: Scale) -> [String; 3] {
    let scores = entry.sample(|iteration| scale.score(iteration));
    let error = scores.error().map_or("-".to_owned(), |error| format!("± {}", figure(error)));
    [figure(scores.mean()), error, format!("{:.1}", entry.bytes().mean())]
}

/// A ratio counts only if the confidence intervals are apart.
fn verdict(first: &Measurements, second: &Measurements) -> String {
    let [first, second] = [first, second].map(Measurements::nanoseconds);
    let is_clear = first
        .error()
        .zip(second.error())
        .is_some_and(|(one, other)| (first.mean() - second.mean()).abs() > one + other);
    let ratio = second.mean() / first.mean();
    let claim =
        if ratio < 1.0 { format!("{:.2}x faster", ratio.recip()) } else { format!("{ratio:.2}x slower") };
    if is_clear { claim } else { format!("({claim}, within the error)") }
}

/// Three decimals, or more if it would otherwise look like 0.
pub fn figure(value: f64) -> String {
    if value != 0.0 && value < 0.001 { format!("{value:.2e}") } else { format!("{value:.3}") }
}

/// Names go to the left, and the rest to the right.
fn align(lines: &[Vec<String>]) -> String {
    let width = |column: usize| {
        lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if column == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") }
    };
    lines
        .iter()
        .map(|line| line.iter().zip(&widths).enumerate().map(pad).collect::<String>() + "\n")
        .collect()
}

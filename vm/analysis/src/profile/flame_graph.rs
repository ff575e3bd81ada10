//! Draws stacks as an SVG flame graph: a box for each method, as wide as its samples, on top of its caller's.

use super::Stacks;

/// In pixels.
const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 10.0;
const ROW: usize = 17;
const LETTER_WIDTH: f64 = 7.3;
const NARROWEST_BOX: f64 = 0.2;

/// One box. Its start and width count samples.
#[derive(Debug, PartialEq)]
struct Span<'a> {
    name: &'a str,
    depth: usize,
    start: u64,
    samples: u64,
}

/// The stacks are sorted, so those that share their outer frames are neighbours.
fn spans(stacks: &Stacks) -> Vec<Span<'_>> {
    let (mut open, mut closed, mut start) = (Vec::<Span<'_>>::new(), Vec::new(), 0);
    for (names, &samples) in stacks {
        let names = || std::iter::once("all").chain(names.iter().map(String::as_str));
        let shared = open.iter().zip(names()).take_while(|(span, name)| span.name == *name).count();
        closed.extend(open.drain(shared..));
        open.extend(names().enumerate().skip(shared).map(|(depth, name)| Span {
            name,
            depth,
            start,
            samples: 0,
        }));
        open.iter_mut().for_each(|span| span.samples += samples);
        start += samples;
    }
    closed.extend(open);
    closed
}

pub fn draw(stacks: &Stacks) -> String {
    let total: u64 = stacks.values().sum();
    let pixels = |samples: u64| samples as f64 * (WIDTH - 2.0 * MARGIN) / total as f64;
    let mut spans = spans(stacks);
    spans.retain(|span| pixels(span.samples) >= NARROWEST_BOX);
    let height = ROW * (spans.iter().map(|span| span.depth).max().unwrap_or(0) + 4);
    let draw_span = |span: &Span<'_>| {
        let (x, y, width) =
            (MARGIN + pixels(span.start), height - ROW * (span.depth + 2), pixels(span.samples));
        let (name, share) = (escape(span.name), 100.0 * span.samples as f64 / total as f64);
        format!(
            "<g><title>{name}: {} samples, {share:.1}%</title>\
             <rect x=\"{x:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"{}\" fill=\"{}\"/>\
             <text x=\"{:.1}\" y=\"{}\">{}</text></g>\n",
            span.samples,
            ROW - 1,
            colour(span.name),
            x + 3.0,
            y + ROW - 5,
            escape(&label(span.name, ((width - 4.0) / LETTER_WIDTH) as usize)),
        )
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"monospace\" font-size=\"12\">\n\
         <style>g:hover rect {{ stroke: black }}</style>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"{MARGIN}\" y=\"{ROW}\">{total} samples; the program is orange, and the class library blue</text>\n\
         {}</svg>\n",
        spans.iter().map(draw_span).collect::<String>()
    )
}

/// The end of the name, which tells the most, in at most `room` letters.
fn label(name: &str, room: usize) -> String {
    match name.chars().count() {
        length if length <= room => name.to_owned(),
        _ if room < 4 => String::new(),
        length => std::iter::once('…').chain(name.chars().skip(length + 1 - room)).collect(),
    }
}

/// The shade follows from the name, so a method looks the same wherever it appears.
fn colour(name: &str) -> String {
    let shade = name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) % 30;
    let is_library = ["java.", "javax.", "jdk.", "sun.", "com.sun.", "dalvik."]
        .iter()
        .any(|start| name.starts_with(start));
    format!("hsl({}, 85%, 72%)", shade + if is_library { 190 } else { 15 })
}

/// A name in a DEX file can hold anything, even what XML cannot.
fn escape(text: &str) -> String {
    let text = text
        .replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::{Stacks, draw, spans};

    fn stacks(lines: &[(&str, u64)]) -> Stacks {
        lines.iter().map(|&(names, count)| (names.split(';').map(str::to_owned).collect(), count)).collect()
    }

    #[test]
    fn a_caller_spans_its_callees() {
        let stacks = stacks(&[("main;a", 2), ("main;b;a", 3), ("main", 1)]);
        let mut found: Vec<_> =
            spans(&stacks).iter().map(|span| (span.depth, span.name, span.start, span.samples)).collect();
        found.sort_unstable();
        assert_eq!(
            found,
            [(0, "all", 0, 6), (1, "main", 0, 6), (2, "a", 1, 2), (2, "b", 3, 3), (3, "a", 3, 3)]
        );
    }

    #[test]
    fn names_are_escaped() {
        assert!(
            draw(&stacks(&[("A.<init>", 1)])).contains("<title>A.&lt;init&gt;: 1 samples, 100.0%</title>")
        );
    }
}

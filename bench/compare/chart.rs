//! Draws a row for each measure: a bar for its mean, and a dot for each subject.

use crate::Ratios;

const LEFT: f64 = 220.0;
const PLOT_WIDTH: f64 = 460.0;
const WIDTH: f64 = 740.0;
const TOP: f64 = 54.0;
const ROW: f64 = 30.0;
const TICK: f64 = 0.25;

pub fn draw(rows: &[Ratios]) -> String {
    let worst = rows.iter().flat_map(|row| &row.each).fold(1.0, |worst, &(_, ratio)| ratio.max(worst));
    let ticks = (worst / TICK).ceil();
    let x_of = |ratio: f64| LEFT + PLOT_WIDTH * ratio / (ticks * TICK);
    let bottom = TOP + ROW * rows.len() as f64;
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{words}</text>"#)
    };

    let mut shapes = vec![
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(
            12.0,
            22.0,
            "start",
            "dalvik-run over HotSpot 25: lower is better. A bar is the geometric mean of its dots.",
        ),
        text(x_of(1.0), TOP - 8.0, "middle", "HotSpot"),
    ];
    for ratio in (0..=ticks as u32).map(|tick| f64::from(tick) * TICK) {
        let colour = if ratio == 1.0 { "#c0392b" } else { "#ddd" };
        shapes.push(format!(r#"<path d="M{:.0} {TOP}V{bottom}" stroke="{colour}"/>"#, x_of(ratio)));
        shapes.push(text(x_of(ratio), bottom + 16.0, "middle", &ratio.to_string()));
    }
    for (index, row) in rows.iter().enumerate() {
        let (y, mean) = (TOP + ROW * (index as f64 + 0.5), row.geometric_mean());
        shapes.push(text(LEFT - 10.0, y + 4.0, "end", row.title));
        shapes.push(text(WIDTH - 12.0, y + 4.0, "end", &format!("{mean:.2}")));
        shapes.push(format!(
            r##"<path d="M{LEFT} {y}H{:.0}" stroke="#9cc3e6" stroke-width="18"/>"##,
            x_of(mean)
        ));
        shapes.extend(row.each.iter().map(|&(subject, ratio)| {
            let label = format!("<title>{subject}: {ratio:.2}</title>");
            format!(r##"<circle cx="{:.0}" cy="{y}" r="3" fill="#1f4e79">{label}</circle>"##, x_of(ratio))
        }));
    }
    let size = format!(r#"width="{WIDTH}" height="{}""#, bottom + 28.0);
    let style = r#"font-family="sans-serif" font-size="13""#;
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {style}>\n{}\n</svg>\n", shapes.join("\n"))
}

//! The table of results, and its chart.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

const HEADING: &str = "| Work | Figures | Ratio | Target |\n|---|---|---|---|";
const MARKS: [&str; 2] = ["<!-- results -->\n", "<!-- end of results -->"];

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The speed-ups over other programs.
static BARS: Mutex<Vec<(String, f64)>> = Mutex::new(Vec::new());

/// What a ratio should be.
pub enum Target {
    /// A speed-up over another program, which the chart shows.
    Beats(f64),
    AtLeast(f64),
    AtMost(f64),
    /// Within this factor of 1, either way.
    Near(f64),
}

pub fn line(text: impl Into<String>) {
    let text = text.into();
    println!("{text}");
    LINES.lock().expect("one thread reports").push(text);
}

pub fn section(title: &str) {
    line(format!("\n### {title}\n\n{HEADING}"));
}

/// A row for the ratio of two figures.
pub fn report(work: &str, above: f64, below: f64, target: Target) {
    let ratio = above / below;
    if let (Target::Beats(_), true) = (&target, ratio.is_finite()) {
        BARS.lock().expect("one thread reports").push((work.replace(", in ms", ""), ratio));
    }
    let (is_met, target) = match target {
        Target::Beats(bound) | Target::AtLeast(bound) => (ratio >= bound, format!("≥ {bound}")),
        Target::AtMost(bound) => (ratio <= bound, format!("≤ {bound}")),
        Target::Near(factor) => (ratio.max(1.0 / ratio) <= factor, format!("within {factor}×")),
    };
    let verdict = if is_met { "" } else { " **missed**" };
    match ratio.is_finite() {
        true => {
            line(format!("| {work} | {above:.3} / {below:.3} | {ratio:.2} | {target}{verdict} |"))
        }
        false => skip(work, "a binary"),
    }
}

/// A row for work that needs something that was not given.
pub fn skip(work: &str, missing: &str) {
    line(format!("| {work} | skipped: it needs {missing} | | |"));
}

/// Puts the results between the marks in a page, and the chart beside it.
pub fn save(page: &Path) {
    let text =
        fs::read_to_string(page).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
    let parts = text
        .split_once(MARKS[0])
        .and_then(|(before, rest)| Some((before, rest.split_once(MARKS[1])?.1)));
    let (before, after) = parts.expect("the page marks the place of its results");
    let lines = LINES.lock().expect("one thread reports").join("\n");
    fs::write(page, [before, MARKS[0], &lines, "\n", MARKS[1], after].concat())
        .expect("a writable page");
    fs::write(page.with_extension("svg"), chart()).expect("a writable chart");
}

/// Bars on a logarithmic scale, from a ratio of 1.
fn chart() -> String {
    const ROW: usize = 22;
    let (bars, x) =
        (BARS.lock().expect("one thread reports"), |ratio: f64| 520.0 + 70.0 * ratio.log10());
    let height = ROW * (bars.len() + 2);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="920" height="{height}" font-family="sans-serif" font-size="13" fill="#1c2430"><rect width="920" height="{height}" fill="#fff"/>"##
    );
    for ratio in [1.0, 10.0, 100.0, 1000.0, 10000.0] {
        let x = x(ratio);
        svg += &format!(
            "\n<path d=\"M{x} {ROW}V{height}\" stroke=\"#d5d9df\"/><text x=\"{x}\" y=\"15\" text-anchor=\"middle\">{ratio}×</text>"
        );
    }
    for ((work, ratio), y) in bars.iter().zip((2 * ROW..).step_by(ROW)) {
        let (one, end, colour) =
            (x(1.0), x(*ratio), if *ratio < 1.0 { "#c2410c" } else { "#0b5cad" });
        let digits = usize::from(*ratio < 20.0);
        svg += &format!(
            "\n<text x=\"8\" y=\"{y}\" dy=\".35em\">{work}</text><path d=\"M{one} {y}H{end:.1}\" stroke=\"{colour}\" stroke-width=\"14\"/><text x=\"{:.1}\" y=\"{y}\" dy=\".35em\">{ratio:.digits$}×</text>",
            end.max(one) + 6.0
        );
    }
    svg + "\n</svg>\n"
}

//! Estimates in words.

use backtrail::{Estimate, Forecast};
use backtrail_catalog::Question;
use backtrail_problems::Format;
use serde_json::json;

pub fn describe(estimate: &Estimate, question: Question, format: Format) -> String {
    let Estimate { nodes, solutions, seconds, probes, .. } = *estimate;
    if format.is_json() {
        let [nodes, solutions, seconds] = [nodes, solutions, seconds]
            .map(|Forecast { low, likely, high, .. }| json!({"low": low, "likely": likely, "high": high}));
        return format!(
            "{}\n",
            json!({"nodes": nodes, "solutions": solutions, "seconds": seconds, "probes": probes})
        );
    }
    let figure = |forecast: Forecast, words: fn(f64) -> String| {
        let [low, likely, high] = [forecast.low, forecast.likely, forecast.high].map(words);
        if forecast.likely.is_nan() {
            return format!("cannot tell (over {low})");
        }
        if low == high { likely } else { format!("{likely} ({low} to {high})") }
    };
    let is_unseen = probes > 0 && solutions.likely == 0.0;
    let solutions =
        if is_unseen { "none in the samples".to_owned() } else { figure(solutions, amount) };
    let basis = match probes {
        0 => "running the whole search".to_owned(),
        _ => format!("{probes} random samples of the tree"),
    };
    let scope = match question {
        _ if estimate.shares_counts => {
            "; this count shares equal subtrees, which samples cannot foresee"
        }
        Question::First | Question::Any | Question::One => {
            "; the search ends sooner if there is a solution"
        }
        Question::Best | Question::FirstBest => "; bounds on the objective will skip some of it",
        _ => "",
    };
    let (nodes, time) = (figure(nodes, amount), figure(seconds, span));
    format!("nodes:     {nodes}\nsolutions: {solutions}\ntime:      {time}\nfrom {basis}{scope}\n")
}

/// A number, rounded to three digits if it is long.
pub fn amount(number: f64) -> String {
    match number {
        ..1e6 => format!("{number:.0}"),
        f64::INFINITY => "over 1e308".to_owned(),
        _ => format!("{number:.2e}"),
    }
}

/// A time in the largest unit that it has a few of.
pub fn span(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("h", 3600.0), ("min", 60.0)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("s", 1.0));
    match seconds / length {
        count @ ..0.1 => format!("{count:.3} {unit}"),
        count @ ..10.0 if count.fract() != 0.0 => {
            format!("{count:.*} {unit}", if count < 1.0 { 2 } else { 1 })
        }
        count => format!("{} {unit}", amount(count)),
    }
}

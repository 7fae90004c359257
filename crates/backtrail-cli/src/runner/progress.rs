//! What the user sees on standard error while a search runs.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use backtrail::Progress;
use backtrail_catalog::{Bounds, Question, Report, SolverStats};
use indicatif::{ProgressBar, ProgressStyle};

use super::forecast::{amount, span};
use crate::exit::note;

const BAR_DELAY: Duration = Duration::from_secs(1);
const ADVICE_DELAY: Duration = Duration::from_secs(2);
const STEPS: f64 = 1000.0;

pub struct Display {
    has_bar: bool,
    question: Question,
    limit: Option<u64>,
    bar: OnceLock<ProgressBar>,
    advice: Mutex<Option<&'static str>>,
    started: Instant,
}

impl Display {
    pub fn new(has_bar: bool, question: Question, limit: Option<u64>) -> Self {
        let (bar, advice) = Default::default();
        Self { has_bar, question, limit, bar, advice, started: Instant::now() }
    }

    pub fn advise_if_slow(&self, advice: Option<&'static str>) {
        *self.advice.lock().unwrap_or_else(PoisonError::into_inner) = advice;
    }

    /// Whether a search should spend time on working out its progress.
    pub fn is_wanted(&self) -> bool {
        self.has_bar || self.advice.lock().is_ok_and(|advice| advice.is_some())
    }

    pub fn show(&self, report: Report<'_>) {
        if self.started.elapsed() >= ADVICE_DELAY {
            self.suspend(|| self.advise());
        }
        let (fraction, message) = match report {
            Report::Search(progress, bounds) => {
                describe(progress, bounds, self.question, self.limit)
            }
            Report::Solver(solver_stats) => {
                let mut parts =
                    vec![summary(solver_stats), span(solver_stats.elapsed.as_secs() as f64)];
                if solver_stats.conflicts > 0 {
                    parts.push(format!("{} conflicts", amount(solver_stats.conflicts as f64)));
                }
                parts.retain(|part| !part.is_empty());
                (solver_stats.gap().map_or(0.0, |gap| 1.0 - gap.min(1.0)), parts.join(", "))
            }
            Report::Bounds(bounds) => {
                let elapsed = span(self.started.elapsed().as_secs() as f64);
                (0.0, format!("{}, {elapsed}", range(bounds)))
            }
            Report::Share(share) => (share, format!("{:.1}%", 100.0 * share)),
            Report::Fallback => {
                return self
                    .suspend(|| note("going on by a slower way; more --memory may avoid that"));
            }
        };
        if self.has_bar && self.started.elapsed() >= BAR_DELAY {
            self.show_bar(fraction, message);
        }
    }

    /// Shows that so many inputs of a batch are `done`, of about `expected` in all.
    pub fn show_batch(&self, done: u64, expected: Option<f64>, noun: &str) {
        let (done, elapsed) = (done as f64, self.started.elapsed());
        if !self.has_bar || elapsed < BAR_DELAY || done == 0.0 && expected.is_none() {
            return;
        }
        let rate = done / elapsed.as_secs_f64();
        let fraction = expected.map(|expected| done / expected.max(done));
        let seconds_left = expected.filter(|_| done > 0.0).map(|all| (all - done).max(0.0) / rate);

        let mut parts =
            Vec::from_iter(fraction.map(|fraction| format!("{:.1}%", 100.0 * fraction)));
        parts.push(format!("{} {noun}, {} a second", amount(done), amount(rate)));
        parts.extend(seconds_left.map(|seconds| format!("ETA {}", span(seconds.ceil()))));
        self.show_bar(fraction.unwrap_or(0.0), parts.join(", "));
    }

    /// Takes the bar off the screen while `write` uses standard error.
    pub fn suspend(&self, write: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn show_bar(&self, fraction: f64, message: String) {
        let bar = self.bar.get_or_init(|| {
            let style =
                ProgressStyle::with_template("{bar:20} {wide_msg}").expect("a valid template");
            ProgressBar::new(STEPS as u64).with_style(style)
        });
        bar.set_position((fraction * STEPS) as u64);
        bar.set_message(message);
    }

    /// Gives the advice, unless it has been given.
    pub fn advise(&self) {
        if let Some(advice) = self.advice.lock().ok().and_then(|mut advice| advice.take()) {
            note(advice);
        }
    }

    pub fn clear(&self) {
        self.bar.get().map(ProgressBar::finish_and_clear);
    }
}

/// The best objective, the bound and the gap between them, as far as they are known.
pub fn summary(solver_stats: &SolverStats) -> String {
    let mut parts = Vec::new();
    parts.extend(solver_stats.objective.as_ref().map(|objective| format!("best {objective}")));
    parts.extend(solver_stats.bound.as_ref().map(|bound| format!("bound {bound}")));
    parts.extend(solver_stats.gap().map(|gap| format!("gap {:.2}%", 100.0 * gap)));
    match solver_stats.rank {
        0 => parts.join(", "),
        rank => format!("objective {}: {}", rank + 1, parts.join(", ")),
    }
}

/// The best objective and the bound, as far as they are known.
pub fn range(Bounds { best, bound }: &Bounds) -> String {
    let best = best.iter().map(|best| format!("best {best}"));
    Vec::from_iter(best.chain(bound.iter().map(|bound| format!("bound {bound}")))).join(", ")
}

/// The share that is done, and the words beside the bar.
fn describe(
    progress: &Progress,
    bounds: &Bounds,
    question: Question,
    limit: Option<u64>,
) -> (f64, String) {
    let (found, elapsed) =
        (progress.stats.solutions.to_f64(), progress.stats.elapsed.as_secs_f64());
    let of_limit = limit
        .map(|limit| found / limit as f64)
        .filter(|&share| share > progress.fraction.unwrap_or(0.0));
    let fraction = of_limit.or(progress.fraction);
    let seconds_left = of_limit.map(|share| elapsed * (1.0 - share) / share);
    let seconds_left = seconds_left.or(progress.remaining.map(|time| time.as_secs_f64()));

    let mut parts = Vec::new();
    parts.extend(fraction.map(|fraction| format!("{:.1}%", 100.0 * fraction)));
    parts.extend(Some(range(bounds)).filter(|range| !range.is_empty()));
    parts.push(format!("{} nodes/s", amount(progress.nodes_per_second)));
    let ends_at_a_solution = matches!(question, Question::First | Question::Any);
    let at_most = if ends_at_a_solution { "at most " } else { "" };
    parts.extend(seconds_left.map(|seconds| format!("ETA {at_most}{}", span(seconds.ceil()))));
    if !ends_at_a_solution {
        parts.push(format!("{} found", amount(found)));
    }
    (fraction.unwrap_or(0.0), parts.join(", "))
}

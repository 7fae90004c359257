//! A forecast of a whole search, before it runs.
//!
//! At each node of a random walk, the real search runs on a small budget. If it finishes the
//! subtree, the walk ends there with exact figures. That removes the noise of the lowest levels,
//! and times the code that will do the work, kernels included.

use std::time::Duration;

use web_time::Instant;

use super::known_solutions;
use crate::cancel::StopCondition;
use crate::task::Task;
use crate::walk::{Pacer, SliceBudget, SliceEnd, SliceInput, Walk};
use crate::{Stop, Watch};

/// A search that takes no longer than this is simply run.
const WHOLE_TRIAL: Duration = Duration::from_millis(100);
const SHARING_TRIAL: Duration = Duration::from_millis(600);
const SUBTREE_TRIAL: Duration = Duration::from_micros(100);

/// Below this, a trial's time is mostly the clock's own.
const SHORTEST_TIMING: f64 = 5e-6;

/// Walks start for this long. Slow ones go on until there are enough, or it is too late.
const USUAL_TIME: Duration = Duration::from_millis(900);
const ENOUGH_PROBES: u64 = 4;
const LONGEST_TIME: Duration = Duration::from_secs(5);

/// Where the solutions are known, the rest of the tree is taken to cost the same for each as the
/// samples did, to within this factor.
const COST_FACTOR: f64 = 2.0;

/// A forecast of a search, from [`Search::estimate`](crate::Search::estimate).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The nodes that it will enter.
    pub nodes: Forecast,
    /// The solutions that it will find.
    pub solutions: Forecast,
    /// The time that it will take, if each thread has a core to itself.
    pub seconds: Forecast,
    /// The number of random walks behind the figures, or 0 where the whole search was run.
    pub probes: u64,
    /// The count shares equal subtrees, and no sample can tell how much that saves. The `likely`
    /// nodes and seconds are then NaN, `low` is the work that was seen, and `high` is infinite.
    pub shares_counts: bool,
}

/// A figure, and a range of two standard errors each way. On a lopsided tree, the truth may be far
/// above it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The low end of the range.
    pub low: f64,
    /// The mean of the samples.
    pub likely: f64,
    /// The high end of the range.
    pub high: f64,
}

impl Forecast {
    fn exact(value: f64) -> Self {
        Self { low: value, likely: value, high: value }
    }

    /// The range is symmetric on a log scale, since sizes vary by factors.
    fn from_samples(samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let count = samples.len() as f64;
        let likely = samples.clone().sum::<f64>() / count;
        if likely == 0.0 || likely.is_infinite() {
            return Self::exact(likely);
        }
        let squares: f64 = samples.map(|sample| (sample / likely - 1.0).powi(2)).sum();
        let error = if count > 1.0 { (squares / (count - 1.0) / count).sqrt() } else { 1.0 };
        let factor = (2.0 * error).exp();
        Self { low: likely / factor, likely, high: likely * factor }
    }

    fn unknown_above(low: f64) -> Self {
        Self { low, likely: f64::NAN, high: f64::INFINITY }
    }

    pub(crate) fn divided_by(self, parts: f64) -> Self {
        Self { low: self.low / parts, likely: self.likely / parts, high: self.high / parts }
    }
}

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: f64,
    solutions: f64,
    seconds: f64,
}

impl Size {
    fn add(&mut self, other: Self, weight: f64) {
        // An infinite weight times nothing is nothing.
        let scaled = |figure: f64| if figure == 0.0 { 0.0 } else { weight * figure };
        self.nodes += scaled(other.nodes);
        self.solutions += scaled(other.solutions);
        self.seconds += scaled(other.seconds);
    }
}

/// Forecasts a walk of the whole tree, on one thread.
pub(crate) fn estimate(
    walk: &mut dyn Walk,
    stop_condition: &StopCondition,
) -> Result<Estimate, Stop> {
    let started = Instant::now();
    let past = |time| stop_condition.check().is_err() || started.elapsed() >= time;
    let random = fastrand::Rng::with_seed(0);
    let mut prober = Prober { walk, pacer: Pacer::new(), random, node_seconds: f64::INFINITY };

    prober.walk.cursor().start(&Task::whole_tree())?;
    let (mut size, mut finished) = prober.trial(u64::MAX, WHOLE_TRIAL, &|| past(WHOLE_TRIAL));
    if prober.walk.collector().keeps_counts() && !finished {
        // Samples will tell little, so most of their time goes to the search itself.
        let more;
        (more, finished) = prober.trial(u64::MAX, SHARING_TRIAL, &|| past(USUAL_TIME));
        size.add(more, 1.0);
    }
    prober.node_seconds = size.seconds / size.nodes;
    if finished {
        let [nodes, solutions, seconds] =
            [size.nodes, size.solutions, size.seconds].map(Forecast::exact);
        return Ok(Estimate { nodes, solutions, seconds, probes: 0, shares_counts: false });
    }
    let mut samples = Vec::new();
    while !past(if (samples.len() as u64) < ENOUGH_PROBES { LONGEST_TIME } else { USUAL_TIME }) {
        samples.extend(prober.probe(&|| past(LONGEST_TIME))?);
    }
    if samples.is_empty() || stop_condition.cancel.is_cancelled() {
        return Err(stop_condition.check().err().unwrap_or(Stop::Timeout));
    }
    let known = known_solutions(prober.walk.cursor()).filter(|&solutions| solutions > 0.0);
    let mut estimate = from_samples(&samples, known);
    if prober.walk.collector().keeps_counts() {
        estimate.nodes = Forecast::unknown_above(size.nodes);
        estimate.seconds = Forecast::unknown_above(size.seconds);
        estimate.shares_counts = true;
    }
    Ok(estimate)
}

/// The forecast from `samples`, and from the number of solutions if that is `known`.
fn from_samples(samples: &[Size], known: Option<f64>) -> Estimate {
    let (probes, shares_counts) = (samples.len() as u64, false);
    if let Some(solutions) = known.filter(|_| samples.iter().any(|size| size.solutions > 0.0)) {
        // The samples then need only tell what one solution costs.
        let scaled = |cost: fn(&Size) -> f64| {
            let total = |figure: fn(&Size) -> f64| samples.iter().map(figure).sum::<f64>();
            let likely = solutions * (total(cost) / total(|size| size.solutions));
            let likely = if likely.is_nan() { f64::INFINITY } else { likely };
            Forecast { low: likely / COST_FACTOR, likely, high: likely * COST_FACTOR }
        };
        let (nodes, seconds) = (scaled(|size| size.nodes), scaled(|size| size.seconds));
        let solutions = Forecast::exact(solutions);
        return Estimate { nodes, solutions, seconds, probes, shares_counts };
    }
    Estimate {
        nodes: Forecast::from_samples(samples.iter().map(|size| size.nodes)),
        solutions: Forecast::from_samples(samples.iter().map(|size| size.solutions)),
        seconds: Forecast::from_samples(samples.iter().map(|size| size.seconds)),
        probes,
        shares_counts,
    }
}

struct Prober<'a> {
    walk: &'a mut dyn Walk,
    pacer: Pacer,
    random: fastrand::Rng,
    /// The mean time of a node at the start of the search.
    node_seconds: f64,
}

impl Prober<'_> {
    /// One random walk, unless it is told to `give_up` first.
    fn probe(&mut self, give_up: &dyn Fn() -> bool) -> Result<Option<Size>, Stop> {
        let (mut total, mut weight, mut path) = (Size::default(), 1.0, Vec::new());
        loop {
            self.walk.cursor().start(&Task::subtree(path.clone()))?;
            let (node, is_leaf) = self.trial(1, LONGEST_TIME, give_up);
            total.add(node, weight);
            if is_leaf {
                return Ok(Some(total));
            }
            // A slow kernel further down is told not to start, and so ends the trial at no cost.
            if let (below, true) = self.trial_without_slow_kernels() {
                total.add(below, weight);
                return Ok(Some(total));
            }
            self.walk.cursor().go_to(&path)?;
            let drawn =
                self.walk.cursor().draw_choice(0..u64::MAX, &mut self.random, &Watch::new(give_up));
            if give_up() {
                return Ok(None);
            }
            let Some((index, choices)) = drawn else { return Ok(Some(total)) };
            path.push(index);
            weight *= choices;
        }
    }

    fn trial_without_slow_kernels(&mut self) -> (Size, bool) {
        self.pacer.refuses_slow_kernels = true;
        let result = self.trial(u64::MAX, SUBTREE_TRIAL, &|| false);
        self.pacer.refuses_slow_kernels = false;
        result
    }

    /// Walks on in the walker's task, and says what that took and whether it finished.
    fn trial(&mut self, nodes: u64, time: Duration, halt: &dyn Fn() -> bool) -> (Size, bool) {
        let started = Instant::now();
        let mut budget = SliceBudget::new(nodes, started + time);
        let mut size = Size::default();
        let mut input = SliceInput::unlimited();
        loop {
            self.walk.collector().begin(input);
            let end = self.pacer.walk(&mut budget, halt, |limits| self.walk.advance(limits));
            let findings = self.walk.collector().end();
            size.solutions += findings.found.to_f64();
            size.nodes = budget.nodes as f64;
            size.seconds = started.elapsed().as_secs_f64();
            if end != SliceEnd::Full || size.seconds >= time.as_secs_f64() {
                if size.seconds < SHORTEST_TIMING {
                    size.seconds = size.seconds.min(size.nodes * self.node_seconds);
                }
                return (size, end == SliceEnd::Finished);
            }
            input = SliceInput { batch: findings.batch.cleared(), ..SliceInput::unlimited() };
        }
    }
}

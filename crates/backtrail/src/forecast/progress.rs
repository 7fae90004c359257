//! How far a running search has come: the nodes it has entered, against those plus a guess at the
//! tasks that are left. The guess matters less and less as the search goes on. Where the problem
//! knows its number of solutions, those are the measure instead.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::time::Duration;

use web_time::Instant;

use super::known_solutions;
use super::levels::LevelProgress;
use crate::shard::ShardCut;
use crate::task::Task;
use crate::walk::{Incumbent, SliceInput, Walk};
use crate::{Cost, Stats, Watch};

const INTERVAL: Duration = Duration::from_millis(100);

/// Guessing takes this long, or else at most a hundredth of the time, and is given up at the last.
const GUESSING_TIME: Duration = Duration::from_micros(400);
const TIME_PER_GUESSING_TIME: u32 = 100;
const LONGEST_GUESS: Duration = Duration::from_millis(30);

/// A deep task is sampled at about so many of its levels.
const LEVELS_PER_GUESS: usize = 64;

/// The guesses that are averaged.
const WINDOW: usize = 50;
const FEWEST_FOR_A_FORECAST: usize = 4;

/// No time is forecast while the standard error is above this share of the whole.
const STEADY: f64 = 0.1;

/// A report on a running search, for [`Search::on_progress`](crate::Search::on_progress).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub stats: Stats,
    /// The rate of this run.
    pub nodes_per_second: f64,
    /// The estimated share of the tree that is done, from 0 to 1.
    pub fraction: Option<f64>,
    /// The estimated time to the end of the tree. It is `None` while the estimates disagree.
    pub remaining: Option<Duration>,
    /// In a search for the best, the [rank](crate::Cost::rank) of the least cost so far.
    pub best_rank: Option<i128>,
}

impl Progress {
    /// In a search for the best, the least cost so far. `C` is the problem's type of cost.
    pub fn best_cost<C: Cost>(&self) -> Option<C> {
        C::from_rank(self.best_rank?.into())
    }
}

pub(crate) type Reporter<'a> = Box<dyn FnMut(&Progress) + Send + 'a>;

pub(crate) struct ProgressTracker<'a> {
    report: Reporter<'a>,
    started: Instant,
    at_start: Stats,
    report_due: Instant,
    /// Never, where the tree is walked an unknown number of times.
    guess_due: Option<Instant>,
    random: fastrand::Rng,
    /// Recent guesses at the nodes in the whole tree.
    totals: VecDeque<f64>,
    /// Whether the search is to find every solution, and the problem is yet to be asked how many.
    may_know_solutions: bool,
    solutions: Option<f64>,
    levels: LevelProgress,
}

impl<'a> ProgressTracker<'a> {
    pub fn new(
        report: Reporter<'a>,
        started: Instant,
        at_start: Stats,
        finds_all: bool,
        walks_once: bool,
    ) -> Self {
        Self {
            report,
            started,
            random: fastrand::Rng::with_seed(at_start.nodes),
            at_start,
            report_due: started + INTERVAL,
            guess_due: walks_once.then_some(started),
            totals: VecDeque::new(),
            may_know_solutions: finds_all,
            solutions: None,
            levels: LevelProgress::default(),
        }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.report_due
    }

    /// Reports, with `tasks` left to walk, the `best` rank that was found, and the `incumbent` to beat.
    pub fn report(
        &mut self,
        stats: Stats,
        tasks: &[Task],
        best: Option<i128>,
        incumbent: Option<Incumbent>,
        share: ShardCut,
        walk: &mut dyn Walk,
    ) {
        if mem::take(&mut self.may_know_solutions) {
            self.solutions = known_solutions(walk.cursor()).filter(|&solutions| solutions > 0.0);
        }
        let levels = walk.collector().shares_counts().then(|| self.levels.fraction(tasks));
        let is_due = self.guess_due.is_some_and(|due| Instant::now() >= due);
        if self.solutions.is_none() && levels.is_none() && is_due {
            walk.collector().begin(SliceInput { incumbent, ..SliceInput::unlimited() });
            let left = self.guess(tasks, share, walk);
            self.totals.extend(left.map(|left| stats.nodes as f64 + left));
        }
        self.report_due = Instant::now() + INTERVAL;

        let seconds = self.started.elapsed().as_secs_f64();
        let nodes_per_second = (stats.nodes - self.at_start.nodes) as f64 / seconds;
        let (fraction, seconds_left) = match self.solutions {
            Some(all) => {
                let found = stats.solutions.to_f64();
                let rate = (found - self.at_start.solutions.to_f64()) / seconds;
                (Some(found / all), Some((all - found) / rate))
            }
            None if levels.is_some() => (levels.flatten(), None),
            None => self.by_nodes(stats.nodes as f64, nodes_per_second),
        };
        let remaining = seconds_left.and_then(|left| Duration::try_from_secs_f64(left).ok());
        (self.report)(&Progress { stats, nodes_per_second, fraction, remaining, best_rank: best });
    }

    /// A guess at the nodes in `tasks`.
    fn guess(&mut self, tasks: &[Task], share: ShardCut, walk: &mut dyn Walk) -> Option<f64> {
        let began = Instant::now();
        let too_late = || began.elapsed() > LONGEST_GUESS;
        let mut sampler =
            Sampler { walk, share, random: &mut self.random, watch: Watch::new(&too_late) };
        let mut guesses = Vec::new();
        while let Some(guess) = sampler.nodes_in(tasks) {
            guesses.push(guess);
            if began.elapsed() >= GUESSING_TIME {
                break;
            }
        }
        self.guess_due =
            Some(began + began.elapsed().min(2 * LONGEST_GUESS) * TIME_PER_GUESSING_TIME);
        mean(&guesses)
    }

    /// The share that is done and the seconds left, going by the guesses.
    fn by_nodes(&mut self, done: f64, nodes_per_second: f64) -> (Option<f64>, Option<f64>) {
        // Old guesses that the search has overtaken say nothing about what is left.
        self.totals.retain(|&total| total >= done);
        self.totals.drain(..self.totals.len().saturating_sub(WINDOW));
        let totals = self.totals.make_contiguous();
        let total = mean(totals).filter(|&total| total > 0.0);
        let steady = total.filter(|&total| is_steady(totals, total));
        (total.map(|total| done / total), steady.map(|total| (total - done) / nodes_per_second))
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Guesses that are too low keep rising as the search goes on, so drift is as bad as noise.
fn is_steady(totals: &[f64], total: f64) -> bool {
    let squares: f64 = totals.iter().map(|guess| (guess / total - 1.0).powi(2)).sum();
    let (older, newer) = totals.split_at(totals.len() / 2);
    let drift = mean(older).zip(mean(newer)).map_or(0.0, |(older, newer)| (newer - older) / total);
    let error = squares.sqrt() / totals.len() as f64;
    totals.len() >= FEWEST_FOR_A_FORECAST && error < STEADY && drift.abs() < 2.0 * STEADY
}

struct Sampler<'a> {
    walk: &'a mut dyn Walk,
    share: ShardCut,
    random: &'a mut fastrand::Rng,
    watch: Watch<'a>,
}

impl Sampler<'_> {
    /// One guess at the nodes in `tasks`: a random walk into the later choices of each level.
    fn nodes_in(&mut self, tasks: &[Task]) -> Option<f64> {
        let mut nodes = 0.0;
        for task in tasks {
            let (_, parent) = task.path.split_last()?;
            self.walk.cursor().go_to(parent).ok()?;
            let stride = (task.path.len() - task.floor).div_ceil(LEVELS_PER_GUESS);
            let levels = (task.floor..task.path.len()).rev().skip(self.random.usize(..stride));
            for level in levels.step_by(stride) {
                self.walk.cursor().branch_off(level, &[]).ok()?;
                let from = task.path[level] + u64::from(level < parent.len());
                let until = if level == task.floor { task.until } else { u64::MAX };
                nodes += stride as f64 * self.nodes_below(from..until)?;
            }
        }
        Some(nodes)
    }

    fn nodes_below(&mut self, mut among: Range<u64>) -> Option<f64> {
        let share = self.share;
        let (mut nodes, mut weight) = (0.0, 1.0);
        while let Some((index, choices)) =
            self.walk.cursor().draw_choice(among, self.random, &self.watch)
            && !self.walk.cuts_off(index)
        {
            let depth = self.walk.cursor().depth();
            self.walk.cursor().branch_off(depth, &[index]).ok()?;
            weight *=
                if share.cut == Some(depth + 1) { choices / share.of as f64 } else { choices };
            nodes += weight;
            let is_late = depth % 16 == 15 && self.watch.should_stop();
            if is_late || self.walk.is_leaf() {
                break;
            }
            among = 0..u64::MAX;
        }
        (!self.watch.should_stop()).then_some(nodes)
    }
}

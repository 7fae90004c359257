//! Walking a problem by the textbook algorithm, and noting every choice that is tried.

use std::cell::RefCell;
use std::fmt::Debug;
use std::path::Path;
use std::{fs, io};

use backtrail::{Cost, ExactRank, Objective, Problem, Watch};
use serde::Serialize;

use crate::animation::{Animation, FrameRecorder, Texts};
use crate::page;

/// A trace also ends when its pictures have taken so many numbers.
const MOST_FRAME_WORDS: usize = 1 << 25;

const LONGEST_LABEL: usize = 200;

/// The settings of a page that plays a search. The page is one file, and needs no network.
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    title: String,
    max_nodes: u64,
    limit: u64,
    starting_bound: Option<ExactRank>,
}

/// What became of a choice. `page/trace.js` has the same numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Entered = 0,
    Solution = 1,
    Rejected = 2,
    Pruned = 3,
}

/// The nodes in the order in which they were tried: the `Recording` of `page/trace.js`.
#[derive(Default, Serialize)]
pub(crate) struct Recording {
    pub title: String,
    /// `complete`, `enough`, `cut` or `stopped`.
    ending: &'static str,
    depths: Vec<usize>,
    fates: Vec<u8>,
    labels: Vec<usize>,
    /// The cell that each label points at.
    cells: Vec<Option<(usize, usize)>>,
    texts: Vec<String>,
    animation: Option<Animation>,
}

impl Trace {
    /// The nodes that are recorded unless [`nodes`](Self::nodes) says otherwise.
    pub const DEFAULT_NODES: u64 = 100_000;

    /// The most that it can say.
    pub const MAX_NODES: u64 = 5_000_000;

    /// A trace of the search for every solution.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            max_nodes: Self::DEFAULT_NODES,
            limit: u64::MAX,
            starting_bound: None,
        }
    }

    /// Cuts the trace after so many nodes, rejected choices included. The page then says so.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { max_nodes: nodes.min(Self::MAX_NODES), ..self }
    }

    /// Ends the trace at so many solutions.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: solutions, ..self }
    }

    /// Gives a trace of the best solution a [starting bound](backtrail::Search::better_than).
    pub fn better_than(self, cost: impl Cost) -> Self {
        Self { starting_bound: Some(cost.exact_rank()), ..self }
    }

    /// Walks `problem` on this thread, with none of its kernels, and writes the page. The problem is
    /// left as it was found.
    pub fn write<P: Problem<Choice: Debug>>(
        &self,
        problem: &mut P,
        file: impl AsRef<Path>,
    ) -> io::Result<()> {
        fs::write(file, self.page(problem, &Watch::never()))
    }

    /// The same for [`Search::best`](backtrail::Search::best). A solution is shown only if it is
    /// the best so far, and a node is pruned if its bound cannot beat that.
    pub fn write_best<P: Objective<Choice: Debug>>(
        &self,
        problem: &mut P,
        file: impl AsRef<Path>,
    ) -> io::Result<()> {
        fs::write(file, self.page_of_best(problem, &Watch::never()))
    }

    /// The HTML that [`write`](Self::write) saves. If `watch` says stop, it has what was walked so far.
    pub fn page<P: Problem<Choice: Debug>>(&self, problem: &mut P, watch: &Watch<'_>) -> String {
        let judge = |state: &P| if state.is_solution() { Fate::Solution } else { Fate::Entered };
        self.record(problem, watch, judge, |_, _| false)
    }

    /// The HTML that [`write_best`](Self::write_best) saves, as far as `watch` allows.
    pub fn page_of_best<P: Objective<Choice: Debug>>(
        &self,
        problem: &mut P,
        watch: &Watch<'_>,
    ) -> String {
        let best = RefCell::new(self.starting_bound.clone());
        let cuts_off = |state: &P, choice| {
            let best = best.borrow().clone().and_then(Cost::from_rank);
            best.is_some_and(|best| state.cuts_off(choice, best))
        };
        let judge = |state: &P| {
            let mut best = best.borrow_mut();
            let improves = |rank: &ExactRank| best.as_ref().is_none_or(|best| rank < best);
            if best.is_some() && state.bound().is_some_and(|bound| !improves(&bound.exact_rank())) {
                return Fate::Pruned;
            }
            let cost = state.is_solution().then(|| state.cost().exact_rank()).filter(improves);
            if cost.is_none() {
                return Fate::Entered;
            }
            *best = cost;
            Fate::Solution
        };
        self.record(problem, watch, judge, cuts_off)
    }

    fn record<P: Problem<Choice: Debug>>(
        &self,
        problem: &mut P,
        watch: &Watch<'_>,
        mut judge: impl FnMut(&P) -> Fate,
        cuts_off: impl Fn(&P, P::Choice) -> bool,
    ) -> String {
        let mut recorder = Recorder::new();
        let fate = judge(problem);
        recorder.add(0, fate, "".into(), problem);
        let (mut open, mut made) = (vec![problem.choices().into_iter()], Vec::new());
        recorder.recording.ending = loop {
            if recorder.solutions >= self.limit {
                break "enough";
            }
            let Some(choice) = open.last_mut().and_then(Iterator::next) else {
                open.pop();
                let Some(last) = made.pop() else { break "complete" };
                problem.undo(last);
                continue;
            };
            if recorder.is_full(self.max_nodes) {
                break "cut";
            }
            if watch.should_stop() {
                break "stopped";
            }
            let label =
                problem.label(choice.clone()).unwrap_or_else(|| format!("{choice:?}").into());
            if cuts_off(problem, choice.clone()) {
                recorder.add(open.len(), Fate::Pruned, label, problem);
                open.pop();
                let Some(last) = made.pop() else { break "complete" };
                problem.undo(last);
                continue;
            }
            if !problem.is_valid(choice.clone()) {
                recorder.add(open.len(), Fate::Rejected, label, problem);
                continue;
            }
            problem.make(choice.clone());
            let fate = judge(problem);
            recorder.add(open.len(), fate, label, problem);
            if fate == Fate::Pruned {
                problem.undo(choice);
            } else {
                open.push(problem.choices().into_iter());
                made.push(choice);
            }
        };
        made.into_iter().rev().for_each(|choice| problem.undo(choice));
        let (texts, animation) =
            (recorder.texts.in_order(), recorder.frames.and_then(FrameRecorder::finish));
        page::assemble(&Recording {
            title: self.title.clone(),
            texts,
            animation,
            ..recorder.recording
        })
    }
}

struct Recorder {
    recording: Recording,
    texts: Texts,
    frames: Option<FrameRecorder>,
    solutions: u64,
}

impl Recorder {
    fn new() -> Self {
        let frames = Some(FrameRecorder::new());
        Self { recording: Recording::default(), texts: Texts::default(), frames, solutions: 0 }
    }

    fn is_full(&self, max_nodes: u64) -> bool {
        self.recording.fates.len() as u64 >= max_nodes
            || self.frames.as_ref().is_some_and(|frames| frames.len() > MOST_FRAME_WORDS)
    }

    fn add(&mut self, depth: usize, fate: Fate, label: backtrail::Label, problem: &impl Problem) {
        let Recording { depths, fates, labels, cells, .. } = &mut self.recording;
        let end =
            label.text.char_indices().nth(LONGEST_LABEL).map_or(label.text.len(), |(at, _)| at);
        depths.push(depth);
        fates.push(fate as u8);
        labels.push(self.texts.number(&label.text[..end]));
        cells.push(label.cell);
        self.solutions += u64::from(fate == Fate::Solution);
        if fate != Fate::Rejected {
            self.frames = self.frames.take().and_then(|frames| frames.with(problem.picture()));
        }
    }
}

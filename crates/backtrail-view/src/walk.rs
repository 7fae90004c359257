//! Walking a problem by the textbook algorithm, and judging every choice that is tried.

use std::fmt::Debug;

use backtrail::{ExactRank, Label, Problem, Watch};

use crate::record::{Ending, Fate, Recorder};
use crate::{Figure, Page, Trace};

/// What a search for the best asks of a state.
pub struct Costs<'a, P: Problem> {
    pub cost: &'a dyn Fn(&P) -> ExactRank,
    pub bound: &'a dyn Fn(&P) -> Option<ExactRank>,
    pub cuts_off: &'a dyn Fn(&P, P::Choice, ExactRank) -> bool,
    pub text: &'a dyn Fn(&P, Figure) -> String,
}

struct Walk<'a, P: Problem> {
    trace: &'a Trace,
    costs: Option<Costs<'a, P>>,
    recorder: Recorder,
    /// The choices still to try at each depth.
    open: Vec<<P::Choices as IntoIterator>::IntoIter>,
    made: Vec<P::Choice>,
    /// The first invalid choice that a plain search has made on its way here, and its depth.
    fault: Option<(usize, Label)>,
    best: Option<ExactRank>,
    nodes: u64,
    /// The solutions that count towards the limit.
    found: u64,
    is_cut: bool,
}

pub fn walk<'a, P: Problem<Choice: Debug>>(
    trace: &'a Trace,
    problem: &mut P,
    costs: Option<Costs<'a, P>>,
    watch: &Watch<'_>,
) -> Page {
    let is_plain = trace.is_plain && (trace.takes_invalid || costs.is_some());
    let mut walk = Walk {
        trace,
        recorder: Recorder::new(trace, costs.is_some()),
        costs,
        open: Vec::new(),
        made: Vec::new(),
        fault: None,
        best: trace.starting_bound.clone().map(|(rank, _)| rank),
        nodes: 0,
        found: 0,
        is_cut: false,
    };
    walk.enter(problem, Some(Label::from("").forcing(trace.forced.clone())));
    let ending = walk.run(problem, watch);
    let Walk { recorder, made, nodes, is_cut, .. } = walk;
    made.into_iter().rev().for_each(|choice| problem.undo(choice));
    let is_whole = matches!(ending, Ending::Complete | Ending::Enough);
    let (recorded, solutions) = (recorder.recorded(), recorder.solutions());
    let html = recorder.into_page(if is_cut { Ending::Cut } else { ending });
    Page { html, nodes, recorded, solutions, is_whole, is_cut, is_plain }
}

impl<P: Problem<Choice: Debug>> Walk<'_, P> {
    fn run(&mut self, problem: &mut P, watch: &Watch<'_>) -> Ending {
        while self.found < self.trace.limit {
            // A pruned node has no entry in `open`.
            let choices = self.open.get_mut(self.made.len());
            let Some(choice) = choices.and_then(Iterator::next) else {
                self.open.truncate(self.made.len());
                self.fault.take_if(|(depth, _)| *depth == self.made.len());
                let Some(last) = self.made.pop() else { return Ending::Complete };
                problem.undo(last);
                continue;
            };
            self.is_cut |= self.recorder.is_full(self.trace.max_nodes);
            if self.is_cut && self.nodes >= self.trace.max_measured {
                return Ending::Cut;
            }
            if watch.should_stop() {
                return Ending::Stopped;
            }
            self.try_choice(problem, choice);
        }
        Ending::Enough
    }

    fn try_choice(&mut self, problem: &mut P, choice: P::Choice) {
        let name = || problem.label(choice.clone()).unwrap_or_else(|| format!("{choice:?}").into());
        let (depth, label) = (self.made.len() + 1, (!self.is_cut).then(name));
        if let Some((costs, best)) = self.pruning()
            && (costs.cuts_off)(problem, choice.clone(), best.clone())
        {
            self.open.pop();
            return self.record(depth, Fate::CutOff, label, problem);
        }
        if self.fault.is_none() && !problem.is_valid(choice.clone()) {
            if !(self.trace.is_plain && self.trace.takes_invalid) {
                return self.record(depth, Fate::Rejected, label, problem);
            }
            self.fault = Some((depth, label.clone().unwrap_or_else(|| "".into())));
        }
        problem.make(choice.clone());
        self.made.push(choice);
        self.enter(problem, label);
    }

    /// Judges the state that was just reached, and opens its choices unless it is pruned.
    fn enter(&mut self, problem: &P, mut label: Option<Label>) {
        let is_pruned = self.pruning().is_some_and(|(costs, best)| {
            (costs.bound)(problem).is_some_and(|bound| bound >= *best)
        });
        let fate = if self.fault.is_none() && problem.is_solution() {
            self.score(problem)
        } else if is_pruned {
            Fate::Pruned(self.text(problem, Figure::Bound))
        } else {
            Fate::Entered
        };
        if let Some((label, (_, fault))) = label.as_mut().zip(self.fault.as_ref()) {
            let why = fault.reason.as_ref().map_or(String::new(), |why| format!(", since {why}"));
            label.reason = Some(format!("{} is not valid{why}", fault.text));
            label.culprit = fault.culprit;
        }
        self.nodes += 1;
        self.record(self.made.len(), fate, label, problem);
        if !is_pruned {
            self.open.push(problem.choices().into_iter());
        }
    }

    fn score(&mut self, solution: &P) -> Fate {
        let rank = self.costs.as_ref().map(|costs| (costs.cost)(solution));
        let is_improvement = rank.is_some() && (self.best.is_none() || rank < self.best);
        self.found += u64::from(is_improvement || rank.is_none());
        if is_improvement {
            self.best = rank;
        }
        Fate::Solution { cost: self.text(solution, Figure::Cost), is_improvement }
    }

    /// The costs and the one to beat, if the search prunes and has one.
    fn pruning(&self) -> Option<(&Costs<'_, P>, &ExactRank)> {
        self.costs.as_ref().zip(self.best.as_ref()).filter(|_| !self.trace.is_plain)
    }

    fn text(&self, state: &P, figure: Figure) -> String {
        let costs = self.costs.as_ref().filter(|_| !self.is_cut);
        costs.map(|costs| (costs.text)(state, figure)).unwrap_or_default()
    }

    /// After the cut there are no labels, and nothing is recorded.
    fn record(&mut self, depth: usize, fate: Fate, label: Option<Label>, problem: &P) {
        if let Some(label) = label {
            self.recorder.add(depth, fate, label, problem);
        }
    }
}

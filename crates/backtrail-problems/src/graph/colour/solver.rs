//! The fewest colours, or a colouring with a set number.
//!
//! It asks whether the lower bound is enough, and raises it until it is. Each question is about
//! less than the whole graph: one component at a time of what a [`Reduction`] leaves.

use backtrail::Watch;
use serde::{Deserialize, Serialize};

use super::adjacency::Adjacency;
use super::race::{Paused, Race};
use super::reduce::Reduction;
use super::saturation::greedy;
use super::{bounds, colours_in, renumbered};
use crate::graph::Graph;

/// What a [`Solver`] has found and proven, and all that another needs to go on from there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    /// The best colouring so far.
    pub colours: Vec<u32>,
    /// No colouring has fewer colours.
    pub lower_bound: u32,
    /// Whether the question is settled.
    pub is_finished: bool,
    /// The first vertex of the component at hand, and the work on that.
    race: Option<(u32, Paused)>,
}

impl State {
    /// The number of colours in the best colouring.
    pub fn upper_bound(&self) -> u32 {
        colours_in(&self.colours)
    }
}

type Reporter<'a> = Box<dyn FnMut(&dyn Fn() -> State) + 'a>;

/// A search for a colouring with few colours. It gives the same answer on every run.
pub struct Solver<'a> {
    graph: Adjacency,
    /// The number of colours that is wanted, if not the fewest.
    k: Option<u32>,
    state: State,
    report: Reporter<'a>,
}

impl<'a> Solver<'a> {
    /// The version of a [`State`]'s meaning, for checkpoints.
    pub const VERSION: u32 = 1;

    /// Finds the fewest colours, and proves it.
    pub fn fewest(graph: &Graph) -> Self {
        Self::new(Adjacency::new(graph), None)
    }

    /// Ends once either bound shows whether `k` colours will do.
    pub fn at_most(graph: &Graph, k: u32) -> Self {
        Self::new(Adjacency::new(graph), Some(k))
    }

    pub(super) fn new(graph: Adjacency, k: Option<u32>) -> Self {
        let colours = greedy(&graph);
        let lower_bound = bounds::at_a_glance(&graph, colours_in(&colours));
        let state = State { colours, lower_bound, ..State::default() };
        Self { graph, k, state, report: Box::new(|_| ()) }
    }

    /// Goes on from where a search of the same graph and question stood.
    pub fn resume(self, state: State) -> Self {
        Self { state, ..self }
    }

    /// Calls `report` after every turn, with a way to get the state, which takes a pass over the graph.
    pub fn on_progress(self, report: impl FnMut(&dyn Fn() -> State) + 'a) -> Self {
        Self { report: Box::new(report), ..self }
    }

    /// Settles the question, unless `watch` says stop first.
    pub fn solve(mut self, watch: &Watch<'_>) -> State {
        loop {
            (self.report)(&|| self.state.clone());
            let k = self.k.unwrap_or(self.state.lower_bound);
            self.state.is_finished = self.state.upper_bound() <= k || self.state.lower_bound > k;
            if self.state.is_finished || watch.should_stop() {
                return State { colours: renumbered(self.state.colours), ..self.state };
            }
            let reduction = Reduction::new(&self.graph, k);
            for vertices in self.graph.components(reduction.is_left.clone()) {
                if watch.should_stop() || !self.colour_component(&vertices, k, &reduction, watch) {
                    break;
                }
            }
            reduction.extend(&self.graph, &mut self.state.colours);
        }
    }

    /// Says whether it has coloured `vertices` with `k` colours. If they need more, it raises the bound.
    fn colour_component(
        &mut self,
        vertices: &[u32],
        k: u32,
        reduction: &Reduction,
        watch: &Watch<'_>,
    ) -> bool {
        let Self { graph: whole, state, report, .. } = self;
        let graph = whole.induced(vertices);
        let known = renumbered(vertices.iter().map(|&it| state.colours[it as usize]).collect());
        let colours = std::cmp::min_by_key(known, greedy(&graph), |it| colours_in(it));
        let adopt = |state: &mut State, colours: &[u32]| {
            vertices
                .iter()
                .zip(colours)
                .for_each(|(&at, &colour)| state.colours[at as usize] = colour);
        };
        adopt(state, &colours);
        let upper = colours_in(&colours);
        if upper <= k {
            return true;
        }

        let earlier = state.race.take().filter(|race| race.0 == vertices[0]).map(|race| race.1);
        let earlier =
            earlier.unwrap_or_else(|| Paused::at_start(bounds::clique(&graph, upper, watch)));
        let bound = bounds::mycielski(&graph).max(earlier.clique.len() as u32);
        state.lower_bound = state.lower_bound.max(bound);
        if bound > k {
            return false;
        }

        let mut race = Race::new(&graph, k, colours, self.k.is_none(), earlier);
        let paused = race.run(watch, &mut |colours, paused| {
            report(&|| {
                let mut state = State { race: Some((vertices[0], paused())), ..state.clone() };
                adopt(&mut state, colours);
                reduction.extend(whole, &mut state.colours);
                state
            });
        });
        adopt(state, &race.colours);
        if race.is_refuted {
            state.lower_bound = k + 1;
        } else if !race.is_settled() {
            state.race = Some((vertices[0], paused));
        }
        colours_in(&race.colours) <= k
    }
}

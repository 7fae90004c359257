//! Letting the tree and the solver take turns at a question that has only one answer.
//!
//! Either can be far quicker than the other. The clock decides only which of them gives the answer.

use std::cell::RefCell;
use std::time::Duration;

use backtrail::Watch;
use backtrail_cp::{Search, Status};
use backtrail_problems::model::{Flattened, Model, Solving};
use web_time::Instant;

use super::walk::Walk;
use crate::Budget;

/// Most easy models are settled in the tree's first turn, and so are never flattened.
const FIRST_TURN: Duration = Duration::from_millis(20);

/// After this work, of several seconds, the solver leaves a count or a listing to the tree.
const MOST_REFUTING_WORK: u64 = 2_000_000_000;

/// A tree that has no solution after so long is slow.
const PATIENCE: Duration = Duration::from_secs(1);

/// The answer of whichever finds it first, or `None` if the solver gives up or `watch` says stop.
///
/// `tree` works for the time that it is given. Its later turns, each twice as long as the last, run
/// inside the solver's watch, so the solver loses nothing by waiting.
pub fn race<T>(
    watch: &Watch<'_>,
    mut tree: impl FnMut(Duration) -> Option<T>,
    solver: impl FnOnce(&Watch<'_>) -> Option<T>,
) -> Option<T> {
    if let Some(answer) = tree(FIRST_TURN) {
        return Some(answer);
    }
    let turns = RefCell::new((tree, 2 * FIRST_TURN, Instant::now(), None));
    let is_over = || {
        let (tree, turn, waiting_since, answer) = &mut *turns.borrow_mut();
        if waiting_since.elapsed() >= *turn && !watch.should_stop() {
            *answer = tree(*turn);
            (*turn, *waiting_since) = (2 * *turn, Instant::now());
        }
        answer.is_some() || watch.should_stop()
    };
    let solved = solver(&Watch::new(&is_over));
    turns.into_inner().3.or(solved)
}

/// Whether the model is quickly shown to have no solution.
pub fn is_refuted(model: &Model, root: &Solving, budget: &Budget<'_>) -> bool {
    let settings = budget.settings;
    // A count shares equal subtrees, so it can settle what a plain walk cannot.
    let tree = |turn: Duration| {
        let left = settings.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let threads = if turn == FIRST_TURN { 1 } else { settings.threads };
        let search = backtrail::Search::new(root.clone()).threads(threads).limit(1);
        let search = search.memory(budget.memory()).cancel_on(&settings.cancel);
        let count = search.timeout(turn.min(left.unwrap_or(turn))).count().answer();
        count.ok().map(|count| count == 0)
    };
    let solver = |watch: &Watch<'_>| {
        // A function may be slow, or fail on values that the tree would never give it.
        let flattened = Flattened::new(&model.without_functions(), watch)?
            .ok()?
            .without_objective()
            .without_symmetry();
        let search = Search::new(flattened.solver()).threads(settings.thread_count()).racing();
        Some(search.most_work(MOST_REFUTING_WORK).solve(watch).ok()?.status == Status::Infeasible)
    };
    race(budget.watch, tree, solver) == Some(true)
}

/// Whether the solver soon finds a solution of a model whose tree is slow to reach its first.
pub fn is_stalled(model: &Model, root: &Solving, budget: &Budget<'_>) -> bool {
    let Budget { watch, settings, .. } = *budget;
    let is_solved = || {
        let flattened = Flattened::new(model, watch)?.ok()?.without_objective();
        let search = Search::new(flattened.solver()).threads(settings.thread_count());
        search.most_work(MOST_REFUTING_WORK / 10).solve(watch).ok()?.solution
    };
    !model.has_functions()
        && Walk::new(root.clone()).advance(PATIENCE, watch).is_pending()
        && is_solved().is_some()
}

//! The solver for every size but 9 × 9.
//!
//! Most puzzles fall to a [`walk`] that costs next to nothing to set up. One that leads it into too
//! many dead ends is narrowed by [`matching`], written as a [`formula`], and given to a [`learner`]
//! that never makes the same mistake twice.
//!
//! Each stage counts its steps and never the time, and looks at the limit only when it has a
//! solution. So the first solution depends on the puzzle alone.

mod formula;
mod learner;
mod matching;
#[cfg(test)]
mod tests;
mod walk;

use backtrail::Watch;

use super::{Found, Puzzle, rules};
use formula::Formula;
use learner::Learner;

/// Counts the solutions of `puzzle` up to `limit`, which is 1 or more, unless told to stop. The
/// solution that it gives depends on the puzzle alone.
pub(super) fn search(puzzle: &Puzzle, limit: u64, watch: &Watch<'_>) -> Option<Found> {
    Query { puzzle, ban: None, limit }.answer(&Settings::TUNED, watch)
}

/// Whether `puzzle` has a solution in which the blank `cell` is not `value`, unless told to stop.
pub(super) fn can_avoid(
    puzzle: &Puzzle,
    cell: usize,
    value: u8,
    watch: &Watch<'_>,
) -> Option<bool> {
    let query = Query { puzzle, ban: Some((cell, 1 << (value - 1))), limit: 1 };
    Some(query.answer(&Settings::TUNED, watch)?.count > 0)
}

/// When the search changes course. No count depends on these.
#[derive(Clone, Copy, Debug)]
struct Settings {
    /// The dead ends that the walk may meet, and as many again for each solution.
    dead_ends: u64,
    /// The conflicts in the shortest run between two restarts.
    restart_unit: u64,
    /// The learned clauses that there is room for at first.
    first_room: usize,
    /// The learned clauses that there is ever room for.
    most_room: usize,
}

impl Settings {
    const TUNED: Self =
        Self { dead_ends: 100, restart_unit: 100, first_room: 2000, most_room: 50_000 };
}

#[derive(Clone, Copy)]
struct Query<'a> {
    puzzle: &'a Puzzle,
    /// A blank cell, and the set of values that it may not take.
    ban: Option<(usize, u32)>,
    limit: u64,
}

/// Why a search ended before it had seen every solution.
enum Halt {
    Limit,
    Stopped,
    /// The walk has met too many dead ends.
    TooManyDeadEnds,
}

impl Query<'_> {
    fn answer(self, settings: &Settings, watch: &Watch<'_>) -> Option<Found> {
        // A batch of quick puzzles would otherwise never ask.
        (!watch.should_stop()).then_some(())?;
        let mut tally = Tally { found: Found::default(), limit: self.limit, watch, steps: 0 };
        let mut end = walk::count(self.puzzle, self.ban, settings.dead_ends, &mut tally);
        if let Err(Halt::TooManyDeadEnds) = end {
            // The count starts again, but a solution stays: a lower limit would have given it.
            tally.found.count = 0;
            end = self.learn(settings, &mut tally);
        }
        matches!(end, Ok(()) | Err(Halt::Limit)).then_some(tally.found)
    }

    fn learn(self, settings: &Settings, tally: &mut Tally<'_>) -> Result<(), Halt> {
        let (shape, mut cells) = (self.puzzle.shape(), rules::candidates_of(self.puzzle));
        if let Some((cell, values)) = self.ban {
            cells[cell] &= !values;
        }
        if matching::narrow(shape, &mut cells).is_err() {
            return Ok(());
        }
        Learner::new(&Formula::new(shape, &cells), settings).count(tally)
    }
}

/// What a search has found, and whether it should go on.
struct Tally<'a> {
    found: Found,
    limit: u64,
    watch: &'a Watch<'a>,
    /// The work since the last poll, in steps of a few nanoseconds.
    steps: usize,
}

impl Tally<'_> {
    const STEPS_PER_POLL: usize = 100_000;

    fn add(&mut self, solution: impl FnOnce() -> Puzzle) -> Result<(), Halt> {
        self.found.solution.get_or_insert_with(solution);
        self.found.count += 1;
        if self.found.count < self.limit { Ok(()) } else { Err(Halt::Limit) }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps;
        if self.steps < Self::STEPS_PER_POLL {
            return Ok(());
        }
        self.steps = 0;
        if self.watch.should_stop() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

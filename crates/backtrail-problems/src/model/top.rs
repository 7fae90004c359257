//! The several best solutions.
//!
//! The solver ranks by one cost, which may be rounded. So what it gives is completed by a search for
//! any solution that beats the last, and then by the next objective among those that tie with the last.

use backtrail::Watch;
use backtrail_cp::Search;
use foldhash::HashSet;

use super::expression::Comparison;
use super::{Error, Flattened, Model, Solution};

struct Top<'a> {
    model: &'a Model,
    size: usize,
    threads: usize,
    watch: &'a Watch<'a>,
    /// Best first. Those that tie are in the order in which they were found.
    found: Vec<Solution>,
}

impl Model {
    /// Up to `size` different solutions, best first, that no other beats. It starts from `best`, which
    /// must be optimal. It also says whether it got to the end before `watch` said stop. The error is
    /// for a model that is past the solver's limits.
    pub fn top(
        &self,
        size: usize,
        best: Solution,
        threads: usize,
        watch: &Watch<'_>,
    ) -> Result<(Vec<Solution>, bool), Error> {
        let mut top = Top { model: self, size, threads, watch, found: vec![best] };
        top.found.truncate(size);
        let is_finished = size <= 1 || top.complete()?;
        Ok((top.found, is_finished))
    }
}

impl Top<'_> {
    /// Says whether it got to the end.
    fn complete(&mut self) -> Result<bool, Error> {
        // Its solutions are no worse than the last one on any of the objectives so far.
        let mut tied = self.model.clone();
        for (rank, goal) in self.model.0.definition.goals.iter().enumerate() {
            let stage = tied.at_rank(rank, None);
            let mut candidates = stage.clone();
            loop {
                let Some((count, is_exact)) = self.add_best_of(&candidates, rank)? else {
                    return Ok(false);
                };
                if is_exact || count < self.size {
                    break;
                }
                let Some(last) = self.last().objectives().swap_remove(rank) else { break };
                candidates =
                    stage.changed(|it| it.conditions.push(goal.compared(Comparison::Less, last)));
            }
            if self.found.len() < self.size || rank + 1 == self.model.objective_count() {
                break;
            }
            // Where the last has no value, all that have one are ahead, and so are left out.
            if let Some(last) = self.last().objectives().swap_remove(rank) {
                tied =
                    tied.changed(|it| it.conditions.push(goal.compared(Comparison::AtMost, last)));
            }
        }
        Ok(true)
    }

    fn last(&self) -> &Solution {
        self.found.last().expect("it starts with one")
    }

    /// Adds the best solutions of a model with just objective number `rank`. Unless it is stopped,
    /// it gives their number, and whether the solver's ranking is exact.
    fn add_best_of(&mut self, stage: &Model, rank: usize) -> Result<Option<(usize, bool)>, Error> {
        let Some(mut flattened) = Flattened::new(stage, self.watch).transpose()? else {
            return Ok(None);
        };
        let costs = |solution: &Solution| self.model.costs(&solution.positions);
        let last = costs(self.last());
        let ahead = self.found.partition_point(|it| costs(it)[..rank] < last[..rank]);
        if ahead == 0 {
            flattened.take_as_optimal(&stage.adopt(self.found[0].clone()));
        }
        // With all those that are ahead left out, only the places after them need filling.
        self.found[..ahead].iter().for_each(|solution| flattened.exclude(solution));
        let wanted = self.size - ahead;
        let search = Search::new(flattened.solver()).threads(self.threads);
        let search = search.hint(flattened.hint(&self.found[ahead]));
        let (found, is_finished) = search
            .top(flattened.variables(), wanted, self.watch)
            .map_err(|error| Error::new(error.to_string()))?;
        let known: HashSet<_> = self.found.iter().map(|it| it.positions.clone()).collect();
        for solution in &found {
            let solution = self.model.adopt(flattened.solution(solution)?);
            self.found.extend((!known.contains(&solution.positions)).then_some(solution));
        }
        self.found.sort_by_cached_key(|solution| self.model.costs(&solution.positions));
        self.found.truncate(self.size);
        Ok(is_finished.then_some((ahead + found.len(), flattened.is_exact())))
    }
}

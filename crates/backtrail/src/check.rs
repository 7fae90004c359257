//! Testing a problem against its contract.
//!
//! One copy of the problem makes and undoes choices, as a search does. Beside it go fresh clones
//! that only ever make choices. The two must look the same wherever they are compared.

use std::collections::HashMap;
use std::fmt::{self, Debug};

use crate::{Cost, ExactRank, Objective, Problem, Watch};

/// The nodes that are walked, spread over the tree, and the deepest of them.
const NODES: u64 = 5_000;
const DEPTH: usize = 400;

/// The choices looked at in one node.
const WIDTH: usize = 1_000;

/// The nodes below two states that are compared, since damage may show only further down.
const LOOKAHEAD: u32 = 12;

/// Where and how a problem breaks its contract.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", if .path.is_empty() { "at the root".into() } else { format!("after choices [{}]", .path.join(", ")) })]
pub struct Violation {
    path: Vec<String>,
    fault: String,
}

/// Shows the message, which is what a failed `unwrap` in a test should print.
impl Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Tests `problem` on a few thousand nodes: that `undo` takes back everything that `make` did, that
/// choices and their order depend on the path alone, that kernels agree with the plain walk, and
/// that nodes with one key have one count.
///
/// Passing is no proof, so run it on several inputs, some small enough to be walked whole.
pub fn check<P>(problem: P) -> Result<(), Violation>
where
    P: Problem<Choice: PartialEq + Debug, Solution: PartialEq + Debug> + Clone,
{
    Checker::run(problem, NODES, None)
}

/// Does what [`check`] does, and also tests that no solution beats a bound above it, or lies past a
/// choice that is cut off.
pub fn check_objective<P>(problem: P) -> Result<(), Violation>
where
    P: Objective<Choice: PartialEq + Debug, Solution: PartialEq + Debug> + Clone,
{
    check_nodes(problem, NODES, true)
}

/// Does what [`check`] does on about so many nodes, or with `has_costs` what [`check_objective`] does.
pub fn check_nodes<P>(problem: P, nodes: u64, has_costs: bool) -> Result<(), Violation>
where
    P: Objective<Choice: PartialEq + Debug, Solution: PartialEq + Debug> + Clone,
{
    let costs = Costs {
        cost: |state: &P| state.cost().exact_rank(),
        bound: |state| state.bound().map(Cost::exact_rank),
        loses: |state, choice, cost| {
            cost.next_worse().is_some_and(|best| state.cuts_off(choice, best))
        },
    };
    Checker::run(problem, nodes, has_costs.then_some(costs))
}

/// The methods of an [`Objective`], in ranks.
struct Costs<P: Problem> {
    cost: fn(&P) -> ExactRank,
    bound: fn(&P) -> Option<ExactRank>,
    /// Whether a choice is cut off while a solution of this cost is still wanted.
    loses: fn(&P, P::Choice, &ExactRank) -> bool,
}

struct Checker<P: Problem> {
    problem: P,
    path: Vec<P::Choice>,
    /// Every solution met so far, in order, with its rank.
    found: Vec<(P::Solution, Option<ExactRank>)>,
    /// The count below each key, and the choices that first led to it.
    counts: HashMap<Vec<u64>, (usize, Vec<P::Choice>)>,
    costs: Option<Costs<P>>,
}

impl<P> Checker<P>
where
    P: Problem<Choice: PartialEq + Debug, Solution: PartialEq + Debug> + Clone,
{
    fn run(problem: P, nodes: u64, costs: Option<Costs<P>>) -> Result<(), Violation> {
        let fresh = problem.clone();
        let (path, found, counts) = Default::default();
        let mut checker = Self { problem, path, found, counts, costs };
        checker.subtree(&fresh, nodes).map(drop).map_err(|fault| Violation {
            path: checker.path.iter().map(|choice| format!("{choice:?}")).collect(),
            fault,
        })
    }

    /// Walks about `budget` nodes from the current one, of which `fresh` is a clone that has undone
    /// nothing. Returns how many it walked, and whether that was all. A fault leaves the path at it.
    fn subtree(&mut self, fresh: &P, budget: u64) -> Result<(u64, bool), String> {
        let choices = listed(&self.problem);
        if choices != listed(&self.problem) {
            return Err("`choices` gives a different list each time it is called".to_owned());
        }
        self.compare(fresh, "an earlier `undo` left something behind")?;
        let first_found = self.found.len();
        if self.problem.is_solution() {
            let cost = self.costs.as_ref().map(|costs| (costs.cost)(&self.problem));
            self.found.push((self.problem.solution(), cost));
        }

        let (mut nodes, mut is_whole) = (1, choices.len() < WIDTH);
        let valid: Vec<_> =
            (0..choices.len()).filter(|&index| fresh.is_valid(choices[index].clone())).collect();
        for (position, &index) in valid.iter().enumerate() {
            let (choice, earlier) = (&choices[index], self.found.len());
            // The first child is always walked, so that every branch reaches a leaf.
            if self.path.len() >= DEPTH || (position > 0 && nodes >= budget) {
                is_whole = false;
                break;
            }
            let mut fresh_child = Box::new(fresh.clone());
            fresh_child.make(choice.clone());
            self.problem.make(choice.clone());
            self.path.push(choice.clone());
            let share = budget.saturating_sub(nodes) / (valid.len() - position).min(2) as u64;
            let (walked, whole) = self.subtree(&fresh_child, share)?;
            (nodes, is_whole) = (nodes + walked, is_whole && whole);
            self.path.pop();
            self.problem.undo(choice.clone());
            self.compare(fresh, &format!("`undo({choice:?})` does not restore the state"))?;
            self.check_cuts(&choices[..=index], earlier)?;
        }
        self.check_bound(first_found)?;
        if is_whole {
            self.check_key(self.found.len() - first_found)?;
            self.check_kernels(first_found)?;
            self.compare(fresh, "a kernel does not restore the state")?;
        }
        Ok((nodes, is_whole))
    }

    fn compare(&self, fresh: &P, blame: &str) -> Result<(), String> {
        difference(fresh, &self.problem, &mut { LOOKAHEAD })
            .map_or(Ok(()), |how| Err(format!("{blame}: {how}")))
    }

    fn check_bound(&self, first_found: usize) -> Result<(), String> {
        let bound = self.costs.as_ref().and_then(|costs| (costs.bound)(&self.problem));
        let Some(bound) = bound else { return Ok(()) };
        let beats = |rank: &Option<ExactRank>| rank.as_ref().is_some_and(|rank| *rank < bound);
        let better = self.found[first_found..].iter().find(|(_, rank)| beats(rank));
        let Some((solution, _)) = better else { return Ok(()) };
        Err(format!("`bound` is worse than the cost of {solution:?}, which it would prune"))
    }

    /// None of these `choices` may cut off the solutions below the last of them.
    fn check_cuts(&self, choices: &[P::Choice], first_found: usize) -> Result<(), String> {
        let best = self.found[first_found..].iter().min_by_key(|(_, cost)| cost);
        let (Some(costs), Some((solution, Some(cost)))) = (&self.costs, best) else {
            return Ok(());
        };
        match choices.iter().find(|&choice| (costs.loses)(&self.problem, choice.clone(), cost)) {
            Some(choice) => Err(format!(
                "`cuts_off({choice:?}, best)` would lose {solution:?}, which beats `best`"
            )),
            None => Ok(()),
        }
    }

    fn check_key(&mut self, count: usize) -> Result<(), String> {
        let Some(key) = self.problem.key().map(|key| key.as_ref().to_vec()) else { return Ok(()) };
        match self.counts.entry(key).or_insert_with(|| (count, self.path.clone())) {
            (other, path) if *other != count => Err(format!(
                "`key` is the same as after choices {path:?}, but the solutions from here number \
                 {count}, and from there {other}"
            )),
            _ => Ok(()),
        }
    }

    fn check_kernels(&mut self, first_found: usize) -> Result<(), String> {
        let below = &self.found[first_found..];
        let walked = below.len() as u64;
        let counted = self.problem.count_subtree(&Watch::never());
        if let Some(count) = counted.filter(|count| *count != walked) {
            return Err(format!("`count_subtree` gives {count}, but the walk finds {walked}"));
        }
        let mut visited = Vec::new();
        let claimed = self.problem.visit_subtree(u64::MAX, |state| visited.push(state.solution()));
        let expected = if claimed.is_some() { below } else { &[] };
        if claimed.is_some_and(|claimed| claimed != walked)
            || !visited.iter().eq(expected.iter().map(|(solution, _)| solution))
        {
            return Err(
                "`visit_subtree` does not give the solutions that the walk finds".to_owned()
            );
        }
        Ok(())
    }
}

fn listed<P: Problem>(state: &P) -> Vec<P::Choice> {
    state.choices().into_iter().take(WIDTH).collect()
}

/// How `actual` differs from `expected`, here or in the first `lookahead` nodes below.
fn difference<P>(expected: &P, actual: &P, lookahead: &mut u32) -> Option<String>
where
    P: Problem<Choice: PartialEq + Debug, Solution: PartialEq + Debug> + Clone,
{
    let (choices, now) = (listed(expected), listed(actual));
    if choices != now {
        let reordered =
            choices.len() == now.len() && now.iter().all(|choice| choices.contains(choice));
        let what = if reordered { "order of the choices is" } else { "choices are" };
        return Some(format!("the {what} {now:?}, and should be {choices:?}"));
    }
    let solution = |state: &P| state.is_solution().then(|| state.solution());
    let (right, found) = (solution(expected), solution(actual));
    if right != found {
        return Some(format!("the solution is {found:?}, and should be {right:?}"));
    }
    let is_valid = |state: &P, choice: &P::Choice| state.is_valid(choice.clone());
    if let Some(choice) =
        choices.iter().find(|choice| is_valid(expected, choice) != is_valid(actual, choice))
    {
        return Some(format!("`is_valid({choice:?})` should be {}", is_valid(expected, choice)));
    }
    choices.iter().filter(|choice| is_valid(expected, choice)).find_map(|choice| {
        *lookahead = lookahead.checked_sub(1)?;
        let [expected, actual] = [expected, actual].map(|state| {
            let mut child = state.clone();
            child.make(choice.clone());
            child
        });
        difference(&expected, &actual, lookahead).map(|how| format!("after {choice:?}, {how}"))
    })
}

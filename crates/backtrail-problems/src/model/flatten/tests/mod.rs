//! The solver's answers on flattened models, against the plain evaluator on every assignment.

mod globals;
mod patterns;
mod random;

use std::ops::ControlFlow;

use backtrail::{Cost, Watch};
use backtrail_cp::{Search, Status};

use super::Flattened;
use crate::model::{Model, Solution};

fn flatten(model: &Model) -> Flattened {
    Flattened::new(model, &Watch::never()).unwrap().unwrap()
}

/// All solutions, by trying every assignment in ascending order.
fn brute_force(model: &Model) -> Vec<Solution> {
    let mut rows = vec![Vec::new()];
    for domain in &model.0.definition.domains {
        let longer = |row: &Vec<u64>, position| [&row[..], &[position as u64]].concat();
        rows = rows.iter().flat_map(|row| (0..domain.len()).map(|it| longer(row, it))).collect();
    }
    let mut solutions = Vec::new();
    for row in rows {
        if model.broken_condition(&row).is_none() {
            solutions.push(Solution { model: model.clone(), positions: row.into() });
        }
    }
    solutions
}

/// The best solution, as a caller of `Flattened` finds it.
fn solve(flattened: &Flattened) -> Option<Solution> {
    let outcome = Search::new(flattened.solver()).solve(&Watch::never()).unwrap();
    assert!(matches!(outcome.status, Status::Optimal | Status::Infeasible));
    let found = flattened.solution(&outcome.solution?).unwrap();
    let (best, is_proven) = flattened.settle(found, |it| Search::new(it), &Watch::never()).unwrap();
    assert!(is_proven);
    Some(best)
}

/// Compares the whole set of solutions, the optimum, the bound and the first of the best.
fn check(model: &Model, flattened: &Flattened, shown: &str) {
    let (expected, never) = (brute_force(model), Watch::never());
    let mut found = Vec::new();
    let listed = Search::new(flattened.solver()).for_each(flattened.variables(), &never, |it| {
        found.push(flattened.unverified(it).positions);
        ControlFlow::Continue(())
    });
    found.sort();
    assert_eq!(listed, Ok(true));
    assert!(found.iter().eq(expected.iter().map(|it| &it.positions)), "solutions of {shown}");

    let sign = model.0.definition.goals.first().map_or(0, |it| if it.is_maximum { -1 } else { 1 });
    let rank = |solution: &Solution| solution.objective().map_or(i128::MAX, |it| it.rank() * sign);
    let (best, first) = (solve(flattened), expected.iter().min_by_key(|it| rank(it)));
    assert_eq!(best.as_ref().map(rank), first.map(rank), "optimum of {shown}");
    let reduced = solve(&flattened.clone().without_symmetry());
    assert_eq!(reduced.as_ref().map(rank), first.map(rank), "symmetry of {shown}");
    let Some((best, first)) = best.zip(first) else { return };

    let bound = Search::new(flattened.solver()).solve(&never).unwrap().bound;
    let bound = bound.and_then(|it| flattened.bound(it)).map_or(i128::MAX, |it| it.rank() * sign);
    assert!(bound == rank(&best) || (bound < rank(&best) && !flattened.is_exact()), "{shown}");

    let mut tied = flattened.as_good_as(&best);
    let order = tied.in_order(&Vec::from_iter(0..best.positions.len()));
    let least = Search::new(tied.solver()).first_in_order(&order, &never).unwrap().solution;
    assert_eq!(tied.unverified(&least.unwrap()).positions, first.positions, "first of {shown}");
}

use std::cell::RefCell;
use std::ops::ControlFlow;

use backtrail::Watch;

use super::strategy::{Kind, Shared, Strategy};
use crate::testing::Case;
use crate::{Model, Relation, Search, Snapshot, Status, Sum, Var};

/// A solution's objective, and its values.
type Scored = (i64, Vec<i64>);

/// A random model with an objective, its variables, and each solution with its objective.
fn random_model(seed: u64) -> (Case, Vec<Var>, Vec<Scored>) {
    let mut case = Case::new(seed);
    let vars = if seed.is_multiple_of(2) { case.ints(10, 0, 1) } else { case.ints(5, -1, 3) };
    let row = |case: &mut Case| {
        let coefficients: Vec<_> =
            vars.iter().map(|_| case.random.i64(-4..=9) * case.random.i64(0..2)).collect();
        (vars.iter().zip(&coefficients).map(|(&var, &it)| var * it).sum::<Sum>(), coefficients)
    };
    let mut rows = Vec::new();
    for _ in 0..4 {
        let ((sum, coefficients), least) = (row(&mut case), case.random.i64(0..9));
        case.model.linear(sum, Relation::AtLeast, least);
        rows.push((coefficients, least));
    }
    let (objective, weights) = row(&mut case);
    case.model.minimize(objective);
    let total = |coefficients: &[i64], values: &[i64]| {
        coefficients.iter().zip(values).map(|(a, b)| a * b).sum::<i64>()
    };
    let mut solutions = case.assignments();
    solutions.retain(|values| rows.iter().all(|(row, least)| total(row, values) >= *least));
    (case, vars, solutions.into_iter().map(|values| (total(&weights, &values), values)).collect())
}

/// Items of nearly equal worth for their weight, which take many rounds to settle.
fn knapsack(items: usize) -> Model {
    let (mut model, mut random) = (Model::new(), fastrand::Rng::with_seed(1));
    let taken: Vec<_> = (0..items).map(|_| model.int(0, 1)).collect();
    let mut worth = Sum::default();
    for _ in 0..4 {
        let weights: Sum = taken.iter().map(|&item| item * random.i64(100..1000)).sum();
        model.linear(weights.clone(), Relation::AtMost, 250 * items as i64);
        worth += weights;
    }
    model.maximize(worth);
    model
}

#[test]
fn each_strategy_alone_finds_the_optimum() {
    for seed in 0..150 {
        let (case, _, solutions) = random_model(seed);
        for kind in [Kind::Steady, Kind::Restless, Kind::Relaxed, Kind::Cores, Kind::Bisection] {
            let mut strategy = Strategy::new(kind, 0, seed % 3);
            while !strategy.is_idle
                && !strategy.run(&case.model, &Shared::default(), 500, &Watch::never())
            {
            }
            let found = strategy.state.unwrap().best.map(|best| best.cost);
            assert!(
                strategy.is_idle || found == solutions.iter().map(|it| it.0).min(),
                "{seed} {kind:?}"
            );
        }
    }
}

#[test]
fn the_first_in_order_is_the_least_of_the_best() {
    for seed in 0..150 {
        let (case, vars, solutions) = random_model(seed);
        let outcome = Search::new(&case.model).first_in_order(&vars, &Watch::never()).unwrap();
        let found = outcome.solution.map(|it| (it.objective().unwrap(), case.project(&it.values)));
        assert_eq!(found, solutions.into_iter().min(), "{seed}");
    }
}

#[test]
fn every_assignment_of_some_variables_is_shown_once() {
    for seed in 0..150 {
        let ((case, vars, solutions), shown) = (random_model(seed), 1 + seed as usize % 5);
        let mut found = Vec::new();
        let is_whole =
            Search::new(&case.model).for_each(&vars[..shown], &Watch::never(), |solution| {
                found.push(case.project(&solution.values)[..shown].to_vec());
                ControlFlow::Continue(())
            });
        let mut expected: Vec<_> = solutions.iter().map(|(_, values)| &values[..shown]).collect();
        expected.dedup();
        found.sort();
        assert!(is_whole == Ok(true) && found == expected, "{seed}");
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let model = knapsack(20);
    let solve = |threads| Search::new(&model).threads(threads).solve(&Watch::never()).unwrap();
    let alone = solve(1);
    assert_eq!(alone.status, Status::Optimal);
    assert!([2, 3, 8].into_iter().all(|threads| solve(threads).solution == alone.solution));
    let raced = Search::new(&model).threads(6).racing().solve(&Watch::never()).unwrap();
    assert_eq!(raced.bound, alone.bound);
}

#[test]
fn a_search_in_many_short_runs_keeps_its_best_and_its_bound() {
    let (model, saved) = (knapsack(16), RefCell::new(Snapshot::default()));
    let optimum = Search::new(&model).solve(&Watch::never()).unwrap().bound.unwrap();
    let (mut best, mut bound) = (None, i64::MAX);
    for run in 1.. {
        let snapshot =
            serde_json::from_str(&serde_json::to_string(&*saved.borrow()).unwrap()).unwrap();
        let search = Search::new(&model).resume(&snapshot).most_work(run * run * 5000);
        let outcome = search
            .on_progress(|progress| *saved.borrow_mut() = progress.snapshot())
            .solve(&Watch::never())
            .unwrap();
        let found = outcome.solution.and_then(|solution| solution.objective());
        assert!(found >= best && (optimum..=bound).contains(&outcome.bound.unwrap()));
        (best, bound) = (found, outcome.bound.unwrap());
        if outcome.status == Status::Optimal {
            assert!(run > 1 && best == Some(optimum));
            break;
        }
    }
    let other = knapsack(5);
    let resumed = Search::new(&other).resume(&saved.borrow()).solve(&Watch::never()).unwrap();
    assert_eq!(resumed.bound, Search::new(&other).solve(&Watch::never()).unwrap().bound);
}

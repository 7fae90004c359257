//! Conflicts, ranked objectives and the several best, against listings by the tree.

use backtrail::{Cost, Search, Watch};
use backtrail_problems::model::{Builder, Model, Solution, Solving, Why};
use fastrand::Rng;

use crate::{count, uniform};

const VARIABLES: usize = 5;

fn random_constraint(rng: &mut Rng) -> String {
    let [a, b, c] = [(); 3].map(|()| format!("v{}", rng.usize(..VARIABLES)));
    let number = rng.i32(0..5);
    match rng.u32(..9) {
        0 => format!("{a} != {b} or {c} == 0"),
        1 => format!("{a} + {b} + {c} >= {number}"),
        2 => format!("{a} + {b} <= {number}"),
        3 => format!("{a} <= {b} < {c} + 1"),
        4 => format!("all_different({a}, {b} + 1, {c} - 1)"),
        5 => format!("{a} != {} and {b} * {c} != 2", number % 3),
        6 => format!("{a} // ({b} - {c} + 1) != 1"),
        7 => format!("sum([{a} == 1, {b} == 1, {c} == 1]) == 1"),
        _ => format!("{a} != v{}", rng.usize(..VARIABLES)),
    }
}

fn conflict(model: &Model, threads: usize) -> Option<Vec<String>> {
    match model.why(threads, &Watch::never()).unwrap() {
        Why::Conflict(conflict) => {
            assert!(conflict.is_minimal());
            Some(conflict.instances().map(|instance| instance.name).collect())
        }
        Why::Solvable(_) => None,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_conflict_has_no_solution_and_needs_every_constraint() {
    let (mut rng, mut largest) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let constraints: Vec<_> =
            (0..rng.usize(4..16)).map(|_| random_constraint(&mut rng)).collect();
        let model = uniform(VARIABLES, 3, constraints.clone());
        let Some(found) = conflict(&model, 1) else {
            assert_ne!(count(&model), 0, "{constraints:?}");
            continue;
        };
        assert_eq!(count(&uniform(VARIABLES, 3, found.clone())), 0, "{constraints:?}");
        for spared in 0..found.len() {
            let rest = [&found[..spared], &found[spared + 1..]].concat();
            assert_ne!(count(&uniform(VARIABLES, 3, rest)), 0, "{found:?} of {constraints:?}");
        }
        largest = largest.max(found.len());
    }
    assert!(largest >= 5);
}

#[test]
fn a_pigeonhole_conflict_is_every_pair_on_any_number_of_threads() {
    let pairs: Vec<_> =
        (0..14).flat_map(|b| (0..b).map(move |a| format!("v{a} != v{b}"))).collect();
    let idle = (14..30).map(|v| format!("v{v} != v{}", v - 1));
    let model = uniform(30, 13, idle.chain(pairs.clone()));
    assert_eq!(conflict(&model, 1), Some(pairs.clone()));
    assert_eq!(conflict(&model, 3), Some(pairs));
}

#[test]
fn a_conflict_is_found_where_the_numbers_are_too_large_for_the_solver() {
    let mut builder = Builder::new();
    builder.variable("x", [1i128 << 70, 1 << 71]).unwrap().variable("y", [1, 2]).unwrap();
    for constraint in ["x * y > 2**71", "x > y", "y == 1"] {
        builder.constraint(constraint).unwrap();
    }
    assert_eq!(conflict(&builder.build().unwrap(), 1).unwrap(), ["x * y > 2**71", "y == 1"]);
}

#[test]
fn a_stopped_search_never_calls_a_larger_conflict_minimal() {
    let model = uniform(3, 2, ["v2 == 0", "v0 < v1", "v2 <= v1", "v1 < v0"].map(String::from));
    let mut has_been_cut_short = false;
    for polls in 0..100 {
        let asked = std::cell::Cell::new(0);
        let should_stop = || asked.replace(asked.get() + 1) >= polls;
        if let Why::Conflict(conflict) = model.why(1, &Watch::new(&should_stop)).unwrap() {
            let found: Vec<_> = conflict.instances().map(|instance| instance.name).collect();
            assert!(!conflict.is_minimal() || found == ["v0 < v1", "v1 < v0"]);
            assert_eq!(count(&uniform(3, 2, found)), 0);
            has_been_cut_short |= !conflict.is_minimal();
        }
    }
    assert!(has_been_cut_short);
}

fn random_objective(rng: &mut Rng) -> String {
    let [a, b, c] = [(); 3].map(|()| format!("v{}", rng.usize(..VARIABLES)));
    match rng.u32(..7) {
        0 => format!("{a} + 2 * {b} - {c}"),
        1 => format!("0.1 * {a} + 0.2 * {b} + 0.3 * {c}"),
        2 => format!("max({a}, {b})"),
        3 => format!("{a} / ({b} - 1)"),
        4 => format!("({a} == 1) + ({b} != {c})"),
        5 => format!("7 // {a}"),
        _ => format!("0.5 * {a} - {b} * {c}"),
    }
}

#[test]
fn the_several_best_are_the_start_of_a_sorted_listing() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let mut builder = Builder::new();
        for number in 0..VARIABLES {
            builder.range(&format!("v{number}"), 0, 3, 1).unwrap();
        }
        let constraints = [(); 2].map(|()| random_constraint(&mut rng));
        constraints.iter().for_each(|text| _ = builder.constraint(text).unwrap());
        let goals: Vec<_> =
            (0..rng.usize(1..4)).map(|_| (random_objective(&mut rng), rng.bool())).collect();
        for (text, is_maximum) in &goals {
            if *is_maximum { builder.maximize(text) } else { builder.minimize(text) }.unwrap();
        }
        let model = builder.build().unwrap();
        let costs = |solution: &Solution| -> Vec<_> {
            let pairs = solution.objectives().into_iter().zip(&goals);
            let signed = |rank: i128, is_maximum| if is_maximum { -rank } else { rank };
            pairs.map(|(it, goal)| it.map_or(i128::MAX, |it| signed(it.rank(), goal.1))).collect()
        };
        let mut all: Vec<_> = Search::new(Solving::new(&model)).solutions().collect();
        all.sort_by_cached_key(costs);
        let Some(best) = all.first() else { continue };

        let size = [2, 5, 30, 300][rng.usize(..4)];
        let (top, is_proven) = model.top(size, best.clone(), 1, &Watch::never()).unwrap();
        let shown = format!("{size} of {constraints:?} by {goals:?}");
        assert!(is_proven && top.iter().map(costs).eq(all.iter().take(size).map(costs)), "{shown}");
        assert!((0..top.len()).all(|at| !top[..at].contains(&top[at])), "{shown}");
    }
}

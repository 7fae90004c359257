use backtrail::Watch;

use crate::engine::{Solver, Step};
use crate::testing::check;
use crate::{MAX_VALUE, Model, Var};

fn differ(values: &[i64]) -> bool {
    (0..values.len()).all(|at| !values[..at].contains(&values[at]))
}

#[test]
fn repeated_negated_and_fixed_variables_differ() {
    check(200, |case| {
        case.ints(4, -2, 2);
        let (vars, read) = case.arguments(0..=4);
        case.model.all_different(&vars);
        Box::new(move |values| differ(&read(values)))
    });
}

#[test]
fn crowded_variables_differ_by_values_and_by_bounds_alone() {
    check(300, |case| {
        let mut vars = Vec::new();
        for _ in 0..case.random.usize(3..=6) {
            let (low, width) = (case.random.i64(-3..=1), case.random.i64(1..=3));
            vars.push(case.int(low, low + width));
        }
        let has_negative = case.random.u8(..4) == 0;
        vars.extend(has_negative.then(|| -vars[0]));
        match case.random.bool() {
            true => case.model.differ_by_values(&vars),
            false => case.model.differ_by_bounds(&vars),
        }
        Box::new(move |values| differ(values) && !(has_negative && values.contains(&-values[0])))
    });
}

/// Whether variables with these domains can differ, and the conflicts that it takes to tell.
fn solve(count: usize, mut make: impl FnMut(&mut Model, i64) -> Var) -> (bool, u64) {
    let mut model = Model::new();
    let vars: Vec<_> = (0..count as i64).map(|at| make(&mut model, at)).collect();
    model.all_different(&vars);
    let mut solver = Solver::new(&model);
    (solver.search(&[], u64::MAX, &Watch::never()) == Step::Solution, solver.conflicts)
}

#[test]
fn too_many_pigeons_fail_with_no_search() {
    let spaced = |count: i64| (0..count).map(|value| 3 * value).collect::<Vec<_>>();
    let among_others = |model: &mut Model, at| match at {
        ..=20 => model.int_in(&spaced(20)),
        _ => model.int(0, 99),
    };
    assert_eq!(solve(30, |model, _| model.int(1, 29)), (false, 0));
    assert_eq!(solve(30, among_others), (false, 1));
    assert_eq!(solve(400, |model, _| model.int_in(&spaced(399))), (false, 0));
    assert_eq!(solve(5000, |model, at| model.int(1, 2999 + at / 3000 * 9999)), (false, 1));
}

#[test]
fn many_or_wide_variables_need_no_conflict() {
    assert_eq!(solve(600, |model, _| model.int(1, 600)), (true, 0));
    assert_eq!(solve(50, |model, _| model.int(-MAX_VALUE, MAX_VALUE)), (true, 0));
}

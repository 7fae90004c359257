use backtrail::Watch;

use crate::engine::{Solver, Step};
use crate::testing::{Case, Meaning, check};
use crate::{Error, Model, Relation, Sum, Var};

const RELATIONS: [Relation; 4] =
    [Relation::AtMost, Relation::AtLeast, Relation::Equal, Relation::Unequal];

/// A random comparison of some of `vars` with 0, which are the first of the case.
fn comparison(case: &mut Case, vars: &[Var]) -> (Sum, Relation, Meaning) {
    let largest = case.random.i64(1..4);
    let mut coefficient =
        |_| case.random.i64(-largest..=largest) * i64::from(case.random.u8(..4) > 0);
    let coefficients: Vec<_> = vars.iter().map(&mut coefficient).collect();
    let (constant, relation) = (case.random.i64(-3..4), RELATIONS[case.random.usize(..4)]);
    let sum = vars.iter().zip(&coefficients).map(|(&var, &it)| var * it).sum::<Sum>() + constant;
    let meaning = move |values: &[i64]| {
        let total = constant + values.iter().zip(&coefficients).map(|(a, b)| a * b).sum::<i64>();
        match relation {
            Relation::AtMost => total <= 0,
            Relation::AtLeast => total >= 0,
            Relation::Equal => total == 0,
            Relation::Unequal => total != 0,
        }
    };
    (sum, relation, Box::new(meaning))
}

#[test]
fn linear_constraints_mean_what_they_say_plain_conditional_or_reified() {
    check(600, |case| {
        let (count, low, high) = [(2, -9, 9), (4, -1, 3), (7, 0, 1)][case.random.usize(..3)];
        let (vars, flag) = (case.ints(count, low, high), case.bool());
        let mut parts = Vec::new();
        for _ in 0..case.random.usize(1..4) {
            let ((sum, relation, meaning), form) = (comparison(case, &vars), case.random.u8(..3));
            match form {
                0 => case.model.linear(sum, relation, 0),
                1 => case.model.linear_if(flag, sum, relation, 0),
                _ => {
                    let holds = case.model.compare(sum, relation, 0);
                    case.model.equivalent(holds, flag);
                }
            }
            parts.push((form, meaning));
        }
        Box::new(move |values| {
            parts.iter().all(|(form, meaning)| match (form, values[count] == 1) {
                (0, _) => meaning(values),
                (1, flag) => !flag || meaning(values),
                (_, flag) => flag == meaning(values),
            })
        })
    });
}

#[test]
fn logic_on_bounds_and_equalities_means_what_it_says() {
    check(200, |case| {
        let (vars, [a, b, c]) = (case.ints(3, -2, 3), [(); 3].map(|()| case.random.i64(-2..4)));
        let model = &mut case.model;
        let literals = [
            model.equals(vars[0], a),
            vars[1].at_most(b),
            vars[2].at_least(c),
            vars[0].at_least(b),
        ];
        let (either, both) =
            (model.or([literals[0], literals[3]]), model.and([literals[1], literals[2]]));
        let (odd, count) = (model.xor(either, both), model.count(literals));
        let count = model.variable_for(count);
        model.clause([odd, count.at_least(3)]);
        model.exclude(vars[0], b, c);
        Box::new(move |values| {
            let holds = [values[0] == a, values[1] <= b, values[2] >= c, values[0] >= b];
            let count = holds.iter().filter(|&&it| it).count();
            ((holds[0] || holds[3]) != (holds[1] && holds[2]) || count >= 3)
                && !(b..=c).contains(&values[0])
        })
    });
}

#[test]
fn a_cycle_of_inequalities_on_a_billion_values_fails_at_once() {
    for has_three_terms in [false, true] {
        let mut model = Model::new();
        let [x, y, z] = [(); 3].map(|()| model.int(1, 1_000_000_000));
        let flag = model.bool();
        model.linear(if has_three_terms { x + z } else { x + 1 }, Relation::AtMost, y);
        model.linear_if(flag, y, Relation::AtMost, x);
        assert_eq!(
            Solver::new(&model).search(&[flag], 1 << 20, &Watch::never()),
            Step::Core(vec![flag])
        );
    }
}

#[test]
fn numbers_past_the_limits_are_refused() {
    let refusal = |build: fn(&mut Model, Var)| {
        let mut model = Model::new();
        let x = model.int(0, 1 << 30);
        build(&mut model, x);
        model.error().cloned()
    };
    assert_eq!(refusal(|model, _| _ = model.int(0, i64::MAX)), Some(Error::ValueTooLarge));
    assert_eq!(refusal(|model, x| _ = model.variable_for(x * 1000)), Some(Error::ValueTooLarge));
    assert_eq!(
        refusal(|model, x| model.linear(x * (1 << 40), Relation::Equal, 0)),
        Some(Error::SumTooLarge)
    );
    let cancelled = |model: &mut Model, x| {
        let huge = Sum::from(i64::MAX) * i64::MAX * i64::MAX;
        model.linear(huge.clone() - huge, Relation::Equal, x);
    };
    assert_eq!(refusal(cancelled), Some(Error::SumTooLarge));
}

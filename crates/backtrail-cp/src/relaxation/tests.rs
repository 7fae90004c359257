use backtrail::Watch;
use fastrand::Rng;

use super::{Cuts, End, Formulation, Program};
use crate::engine::{Order, Solver, Step};
use crate::testing::{Case, Meaning};
use crate::{Lit, Model, Relation, Sum, Var};

fn relaxed(model: &Model) -> Option<Solver> {
    let mut solver = Solver::new(model);
    solver.add_propagator(super::of(model)?);
    solver.order = Order::Relaxation;
    Some(solver)
}

/// The least cost, by branch and bound.
fn least_cost(model: &Model, solver: &mut Solver) -> Option<i64> {
    let (cost, mut best) = (model.objective.as_ref().unwrap().cost, None);
    while solver.search(&[], u64::MAX, &Watch::never()) == Step::Solution {
        let value = solver.domains.lower(cost);
        solver.add_clause(&[cost.at_most(value - 1)], 0);
        best = Some(value);
    }
    best
}

/// Audits every reason on random models, and compares their optima with brute force. `build` returns
/// a model's meaning, and the cost of some values.
fn check<Price: Fn(&[i64]) -> i64>(cases: u64, build: impl Fn(&mut Case) -> (Meaning, Price)) {
    let scale = std::env::var("BACKTRAIL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut checked = 0;
    for seed in 0..cases * scale {
        println!("seed {seed}");
        let mut case = Case::new(seed);
        let (meaning, price) = build(&mut case);
        let Some(mut solver) = relaxed(&case.model) else { continue };
        case.check(solver.clone(), &meaning);
        let solutions = case.assignments().into_iter().filter(|values| meaning(values));
        assert_eq!(least_cost(&case.model, &mut solver), solutions.map(|it| price(&it)).min());
        checked += 1;
    }
    assert!(2 * checked > cases, "only {checked} models had a relaxation");
}

fn weighted(weights: &[i64], vars: &[Var]) -> Sum {
    vars.iter().zip(weights).map(|(&var, &weight)| var * weight).sum()
}

fn dot(weights: &[i64], values: &[i64]) -> i64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

#[test]
fn inequalities_of_any_size_keep_every_solution_and_the_optimum() {
    check(150, |case| {
        let flags: Vec<_> = (0..3).map(|_| case.bool()).collect();
        let mut vars: Vec<_> = flags.iter().map(|flag| flag.var()).collect();
        vars.extend(case.ints(3, -1, 2));
        let (random, mut rows) = (&mut case.random, Vec::new());
        for _ in 0..random.usize(1..5) {
            let size = [3, 20, 1_000_000, 1 << 55][random.usize(..4)];
            let weights: Vec<_> = vars.iter().map(|_| random.i64(-size..=size)).collect();
            let (bound, flag) = (random.i64(-size..=size), random.usize(..8));
            let is_equation = size == 3 && random.bool();
            let relation = if is_equation { Relation::Equal } else { Relation::AtMost };
            let condition = flags.get(flag).copied().unwrap_or(Lit::TRUE);
            case.model.linear_if(condition, weighted(&weights, &vars), relation, bound);
            rows.push((weights, bound, flag, is_equation));
        }
        let size = [2, 30, 1_000_000_000][random.usize(..3)];
        let prices: Vec<_> = vars.iter().map(|_| random.i64(-size..=size)).collect();
        case.model.minimize(weighted(&prices, &vars));
        let meaning = move |values: &[i64]| {
            rows.iter().all(|(weights, bound, flag, is_equation)| {
                let sum = dot(weights, values);
                (*flag < 3 && values[*flag] == 0) || sum == *bound || (sum < *bound && !is_equation)
            })
        };
        (Box::new(meaning), move |values: &[i64]| dot(&prices, values))
    });
}

#[test]
fn clauses_on_values_and_bounds_keep_every_solution_and_the_optimum() {
    check(150, |case| {
        let vars = case.ints(4, -1, 3);
        let Case { model, random, .. } = case;
        // A statement is a variable's place, a value, and one of `==`, `!=`, `>=` and `<`.
        let statement =
            |random: &mut Rng| (random.usize(..4), random.i64(-1..=3), random.usize(..4));
        let literal = |model: &mut Model, (at, value, kind): (usize, i64, usize)| {
            let it =
                if kind < 2 { model.equals(vars[at], value) } else { vars[at].at_least(value) };
            if kind % 2 == 0 { it } else { !it }
        };
        let holds = |values: &[i64], (at, value, kind): (usize, i64, usize)| {
            [values[at] == value, values[at] != value, values[at] >= value, values[at] < value]
                [kind]
        };
        let mut clauses = Vec::new();
        for _ in 0..random.usize(3..12) {
            let clause: Vec<_> = (0..random.usize(2..4)).map(|_| statement(random)).collect();
            let literals: Vec<_> = clause.iter().map(|&it| literal(model, it)).collect();
            model.clause(literals);
            clauses.push(clause);
        }
        let fees: Vec<_> = (0..10).map(|_| (statement(random), random.i64(-9..=9))).collect();
        let prices: Vec<_> = vars.iter().map(|_| random.i64(-2..=2)).collect();
        let mut cost = weighted(&prices, &vars);
        for &(statement, fee) in &fees {
            let literal = literal(model, statement);
            cost += model.indicator(literal) * fee;
        }
        model.minimize(cost);
        let meaning = move |values: &[i64]| {
            clauses.iter().all(|clause| clause.iter().any(|&it| holds(values, it)))
        };
        let price = move |values: &[i64]| {
            let fees = fees.iter().filter(|it| holds(values, it.0)).map(|it| it.1);
            dot(&prices, values) + fees.sum::<i64>()
        };
        (Box::new(meaning), price)
    });
}

/// Asks for the shortest circuit through random places, and returns their distances.
fn add_tour(model: &mut Model, next: &[Var], random: &mut Rng) -> Vec<Vec<i64>> {
    let places: Vec<_> = next.iter().map(|_| (random.i64(0..1000), random.i64(0..1000))).collect();
    let distance =
        |(a, b): (i64, i64), (c, d): (i64, i64)| ((a - c).pow(2) + (b - d).pow(2)).isqrt();
    let distances: Vec<Vec<_>> =
        places.iter().map(|&from| places.iter().map(|&to| distance(from, to)).collect()).collect();
    model.circuit(next);
    let legs = next.iter().zip(&distances).map(|(&to, row)| Sum::from(model.element_of(to, row)));
    let length: Sum = legs.sum();
    model.minimize(length);
    distances
}

#[test]
fn subtour_cuts_keep_every_circuit() {
    check(20, |case| {
        let next = case.ints(5, 0, 4);
        let distances = add_tour(&mut case.model, &next, &mut case.random);
        let meaning = |next: &[i64]| {
            let walk = std::iter::successors(Some(next[0]), |&node| Some(next[node as usize]));
            walk.take(5).position(|node| node == 0) == Some(4)
        };
        let price =
            move |next: &[i64]| distances.iter().zip(next).map(|(row, &to)| row[to as usize]).sum();
        (Box::new(meaning), price)
    });
}

#[test]
fn tours_match_dynamic_programming_with_few_conflicts() {
    const CITIES: usize = 13;
    for seed in 0..5 {
        let mut model = Model::new();
        let next: Vec<_> = (0..CITIES).map(|_| model.int(0, CITIES as i64 - 1)).collect();
        let distances = add_tour(&mut model, &next, &mut Rng::with_seed(seed));
        // The shortest path from city 0 through each set of cities, by its last one.
        let mut shortest = vec![[i64::MAX / 2; CITIES]; 1 << CITIES];
        shortest[0][0] = 0;
        for set in 0..1usize << CITIES {
            for to in (0..CITIES).filter(|to| set >> to & 1 == 0) {
                let lengths = (0..CITIES).map(|from| shortest[set][from] + distances[from][to]);
                shortest[set | 1 << to][to] = lengths.min().unwrap();
            }
        }
        let mut solver = relaxed(&model).unwrap();
        assert_eq!(least_cost(&model, &mut solver), Some(shortest[(1 << CITIES) - 1][0]));
        assert!(solver.conflicts < 100, "{} conflicts", solver.conflicts);
    }
}

#[test]
fn knapsacks_match_dynamic_programming_with_few_conflicts() {
    for seed in 0..10 {
        let (mut model, mut random) = (Model::new(), Rng::with_seed(seed));
        let items: Vec<_> = (0..100).map(|_| model.int(0, 1)).collect();
        let weights: Vec<_> = items.iter().map(|_| random.i64(10..100)).collect();
        let values: Vec<_> = weights.iter().map(|weight| weight + random.i64(-9..40)).collect();
        model.linear(weighted(&weights, &items), Relation::AtMost, 2000);
        model.maximize(weighted(&values, &items));
        let mut best = [0; 2001];
        for (&weight, value) in weights.iter().zip(&values) {
            for room in (weight as usize..=2000).rev() {
                best[room] = best[room].max(best[room - weight as usize] + value);
            }
        }
        let mut solver = relaxed(&model).unwrap();
        assert_eq!(least_cost(&model, &mut solver), Some(-best[2000]));
        assert!(solver.conflicts < 2000, "{} conflicts", solver.conflicts);
    }
}

#[test]
fn too_many_pigeons_are_refuted_without_a_decision() {
    let mut model = Model::new();
    let pigeons: Vec<_> = (0..15).map(|_| model.int(1, 14)).collect();
    for (at, &one) in pigeons.iter().enumerate() {
        pigeons[..at].iter().for_each(|&other| model.linear(one, Relation::Unequal, other));
    }
    let mut solver = relaxed(&model).unwrap();
    assert_eq!(solver.search(&[], u64::MAX, &Watch::never()), Step::Core(Vec::new()));
    assert_eq!(solver.decisions, 0);
}

#[test]
fn tasks_that_only_take_turns_get_no_relaxation() {
    let mut model = Model::new();
    let (starts, end) = ([0; 4].map(|_| model.int(0, 100)), model.int(0, 100));
    for (at, &start) in starts.iter().enumerate() {
        model.linear(start + 5, Relation::AtMost, end);
        for &other in &starts[..at] {
            let before = model.compare(start + 5, Relation::AtMost, other);
            model.linear_if(!before, other + 5, Relation::AtMost, start);
        }
    }
    model.minimize(end);
    assert!(super::of(&model).is_none());
}

#[test]
fn cuts_keep_every_point_in_integers() {
    let mut cuts = 0;
    for seed in 0..300 {
        let mut case = Case::new(seed);
        let mut vars: Vec<_> = (0..7).map(|_| case.model.int(0, 1)).collect();
        vars.push(case.model.int(-1, 2));
        let (random, mut rows) = (&mut case.random, Vec::new());
        let least = [-20, 1][random.usize(..2)];
        for _ in 0..random.usize(1..4) {
            let weights: Vec<_> = vars.iter().map(|_| random.i64(least..30)).collect();
            let bound = weights.iter().sum::<i64>() / 2;
            case.model.linear(weighted(&weights, &vars), Relation::AtMost, bound);
            rows.push((weights, bound));
        }
        let prices: Vec<_> = vars.iter().map(|_| random.i64(1..30)).collect();
        case.model.maximize(weighted(&prices, &vars));

        let cost = case.model.objective.as_ref().unwrap().cost;
        let Some(formulation) = Formulation::of(&case.model) else { continue };
        let mut program = Program::new(formulation, cost).unwrap();
        let (mut domains, mut cutter) = (Solver::new(&case.model).domains, Cuts::new(&case.model));
        while matches!(program.solve(&mut domains, u64::MAX), End::Optimal)
            && (program.add_broken_rows(&mut domains) || cutter.add_to(&mut program, &mut domains))
        {
        }
        cuts += program.rows().count().saturating_sub(rows.len());
        for bits in 0..1 << 9 {
            let values: Vec<_> = (0..7).map(|at| bits >> at & 1).chain([(bits >> 7) - 1]).collect();
            if rows.iter().all(|(weights, bound)| dot(weights, &values) <= *bound) {
                for row in program.rows() {
                    let term = |&(column, it): &(usize, i64)| {
                        it * (values[column - 1] - program.columns.origins[column])
                    };
                    let sum: i64 = row.terms.iter().map(term).sum();
                    assert!((row.low..=row.high).contains(&sum), "{row:?} cuts off {values:?}");
                }
            }
        }
    }
    assert!(cuts > 500, "only {cuts} cuts were made");
}

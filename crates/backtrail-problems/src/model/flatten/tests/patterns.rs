//! Models that match a pattern, and models that only nearly do.

use std::ops::ControlFlow;

use backtrail::Watch;
use backtrail_cp::Search;
use fastrand::Rng;

use super::{brute_force, check, flatten, solve};
use crate::model::Builder;
use crate::model::tests::scaled;

/// A model as text.
#[derive(Debug, Default)]
struct Case {
    variables: Vec<(String, String)>,
    constraints: Vec<String>,
    objective: Option<String>,
}

impl Case {
    fn variable(&mut self, name: String, values: impl std::fmt::Debug) {
        self.variables.push((name, format!("{values:?}")));
    }
}

fn check_all(count: usize, make: impl Fn(&mut Rng) -> Case) {
    for seed in 0..scaled(count) {
        let (case, mut builder) = (make(&mut Rng::with_seed(seed as u64)), Builder::new());
        for (name, values) in &case.variables {
            builder.variable_from(name, values).unwrap();
        }
        for constraint in &case.constraints {
            builder.constraint(constraint).unwrap();
        }
        if let Some(objective) = &case.objective {
            let aim = if seed % 3 == 0 { Builder::maximize } else { Builder::minimize };
            aim(&mut builder, objective).unwrap();
        }
        let model = builder.build().unwrap();
        check(&model, &flatten(&model), &format!("{case:?}"));
    }
}

fn joined(count: usize, separator: &str, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

#[test]
fn pairs_that_differ_need_not_form_a_clique() {
    check_all(40, |random| {
        let mut case = Case::default();
        let pool = pick(
            random,
            &[["0", "1", "2", "3"], ["'a'", "'b'", "1", "1.0"], ["7", "-2", "0.5", "True"]],
        );
        for a in 0..5 {
            let mut values = pool;
            random.shuffle(&mut values);
            case.variables
                .push((format!("x{a}"), format!("[{}]", values[..random.usize(2..5)].join(", "))));
            for b in 0..a {
                let forms = [
                    format!("x{a} != x{b}"),
                    format!("not x{b} == x{a}"),
                    format!("x{a} != x{b} or x0 == 1"),
                    "True".into(),
                ];
                case.constraints.push(forms[pick(random, &[0, 0, 0, 1, 1, 2, 3])].clone());
            }
        }
        case
    });
}

#[test]
fn tasks_are_kept_apart_just_as_written() {
    check_all(60, |random| {
        let mut case = Case::default();
        case.variable("d".into(), [0, 2]);
        let lengths = [(); 4].map(|()| pick(random, &["0", "1", "1", "2", "2", "3", "d", "-1"]));
        for a in 0..4 {
            case.variable(format!("s{a}"), Vec::from_iter(0..random.i32(3..7)));
            for b in 0..a {
                let (d, e) = (lengths[a], lengths[b]);
                case.constraints.push(match random.usize(..14) {
                    0 => format!("s{a} + {d} < s{b} or s{b} + {e} <= s{a}"),
                    1 => format!("s{a} + {d} <= s{b} or s{b} + {e} <= s0"),
                    2 => format!("s{a} + {d} <= s{b} or s{b} + {e} <= s{a} or d == 2"),
                    3 => format!("abs(s{a} - s{b}) >= {d}"),
                    4..=6 => format!("not (s{a} + {d} > s{b} and s{a} - s{b} < {e})"),
                    _ => format!("s{a} + {d} <= s{b} or s{b} + {e} <= s{a}"),
                });
            }
        }
        case.objective =
            Some(format!("max({})", joined(4, ", ", |at| format!("s{at} + {}", lengths[at]))));
        case
    });
}

#[test]
fn subtours_stay_wherever_the_positions_allow_them() {
    check_all(60, |random| {
        let (mut case, first, form) = (Case::default(), random.usize(..2), random.usize(..4));
        let flaw = random.usize(..12);
        for a in 0..4 {
            let others = (0..4 + usize::from(flaw == 0)).filter(|&b| b != a || (flaw, a) == (1, 2));
            case.variable(format!("n{a}"), Vec::from_iter(others.map(|b| b + first)));
            case.variable(format!("p{a}"), if a == 0 { vec![0] } else { vec![1, 2, 3] });
            for b in (1..4).filter(|&b| b != a) {
                let (key, is_flawed) = (b + first, (a, b) == (2, 3));
                case.constraints.push(match (flaw, form) {
                    (2, _) if is_flawed => continue,
                    (3, _) if is_flawed => format!("n{a} != {key} or p{a} > p{b}"),
                    (4, _) if is_flawed => format!("n{a} != {key} or p{b} > p1"),
                    (5, _) => format!("n{a} != {key} or p{b} >= p{a}"),
                    (6, _) if is_flawed => format!("n{a} == {key} or p{b} > p{a}"),
                    (7, _) => format!("p{a} - p{b} + 3 * (n{a} == {key}) <= 3"),
                    (_, 0) => format!("n{a} != {key} or p{b} == p{a} + 1"),
                    (_, 1) => format!("p{b} > p{a} if n{a} == {key} else True"),
                    (_, 2) => format!("p{a} - p{b} + 4 * (n{a} == {key}) <= 3"),
                    _ => format!("not (n{a} == {key} and p{b} <= p{a})"),
                });
            }
        }
        case.constraints.push(format!(
            "all_different({})",
            joined(4 - usize::from(flaw == 8), ", ", |at| format!("n{at}"))
        ));
        case
    });
}

#[test]
fn loads_add_up_only_where_every_item_is_in_some_bin() {
    check_all(60, |random| {
        let mut case = Case::default();
        let weights = [(); 5].map(|()| random.i32(1..7));
        for item in 0..5 {
            case.variable(
                format!("x{item}"),
                Vec::from_iter(1..=pick(random, &[1, 2, 3, 3, 3, 3, 4])),
            );
        }
        for bin in 1..4 {
            let load = joined(5, " + ", |item| match random.usize(..40) {
                0 => format!("{} * (x{item} == {bin})", random.i32(-1..7)),
                1 => format!("{} * (x{item} != {bin})", weights[item]),
                2 | 3 => format!("({} if x{item} == {bin} else 0)", weights[item]),
                _ => format!("{} * (x{item} == {bin})", weights[item]),
            });
            case.constraints.push(format!("{load} <= {}", random.i32(5..13)));
        }
        case.objective =
            Some(format!("max({})", joined(random.usize(4..6), ", ", |at| format!("x{at}"))));
        case
    });
}

#[test]
fn the_last_bin_is_bounded_only_by_what_cannot_share_one() {
    check_all(40, |random| {
        let mut case = Case::default();
        let weights = [(); 5].map(|()| random.i32(3..9));
        let values = pick(random, &[[1, 2, 3, 4], [-2, 0, 1, 5]]);
        for item in 0..5 {
            case.variable(format!("x{item}"), &values[..pick(random, &[1, 3, 4, 4, 4, 4])]);
        }
        for bin in values {
            let load = joined(5, " + ", |item| {
                let weight = if random.usize(..25) == 0 { random.i32(0..3) } else { weights[item] };
                format!("{weight} * (x{item} == {bin})")
            });
            let capacity = pick(random, &[10, 10, 10, 10, 10, 10, 0, 8, 17]);
            case.constraints.push(format!("{load} <= {capacity}"));
        }
        let count = pick(random, &[4, 5, 5, 5]);
        case.objective = Some(format!("max({})", joined(count, ", ", |at| format!("x{at}"))));
        case
    });
}

#[test]
fn only_variables_that_differ_and_have_a_total_form_a_cage() {
    check_all(200, |random| {
        let mut case = Case::default();
        let pools = [[1, 2, 3, 4, 5], [1, 2, 3, 4, 5], [-3, -1, 0, 2, 7], [8, 6, 4, 2, 0]];
        let mut pool = pick(random, &pools);
        let group = pick(random, &[3, 4, 5, 5]);
        for (at, planted) in pool.into_iter().enumerate() {
            let values = pool.into_iter().filter(|&it| it == planted || random.usize(..4) > 0);
            case.variable(format!("x{at}"), Vec::from_iter(values));
        }
        let different = format!("all_different({})", joined(group, ", ", |at| format!("x{at}")));
        case.constraints.push(different + pick(random, &["", "", "", "", " or x4 == 2"]));
        // Most totals come from one assignment, so that most models have solutions.
        pool[1] = pool[pick(random, &[0, 1, 1, 1, 1, 1])];
        for _ in 0..random.usize(1..4) {
            let (mut cells, common) = ([0, 1, 2, 3, 4], pick(random, &[1, 1, 1, -1, 2]));
            random.shuffle(&mut cells);
            let mut total = pick(random, &[0, 0, 0, 0, 0, 0, 1]);
            let sum = joined(pick(random, &[2, 2, 3, 4]), " + ", |at| {
                let factor = if random.usize(..12) == 0 { -2 } else { common };
                total += factor * pool[cells[at]];
                format!("{factor} * x{}", cells[at])
            });
            case.constraints.push(match random.usize(..12) {
                0 => format!("{sum} <= {total}"),
                1 => format!("{sum} != {total}"),
                2 => format!("{sum} == {total} or x0 == 2"),
                _ => format!("{sum} == {total}"),
            });
        }
        case
    });
}

#[test]
fn sums_with_many_ties_round_as_in_python() {
    check_all(150, |random| {
        let (mut case, is_compensated) = (Case::default(), random.bool());
        (0..5).for_each(|at| case.variable(format!("x{at}"), [0, 1, 3]));
        let (mut tenths, mut weights) = (1, Vec::new());
        let terms = joined(8, if is_compensated { ", " } else { " + " }, |_| {
            tenths = pick(random, &[tenths, tenths, tenths, 1, 2, 7, -3, 10]);
            let (price, at) = (f64::from(tenths) / 10.0, random.usize(..5));
            let amount =
                pick(random, &["X", "(X > 0)", "(X == 1)"]).replace('X', &format!("x{at}"));
            weights.push(format!("{tenths} * {amount}"));
            pick(
                random,
                &[format!("{price} * {amount}"), format!("({amount} and {price} * {amount})")],
            )
        });
        // Every solution has the same true sum.
        case.constraints.push(format!("{} == {}", weights.join(" + "), random.i32(3..20)));
        case.objective = Some(if is_compensated { format!("sum([{terms}])") } else { terms });
        case
    });
}

#[test]
fn sums_of_prices_round_as_in_python() {
    check_all(60, |random| {
        let mut case = Case::default();
        for at in 0..4 {
            let values =
                ["range(8)", "range(-3, 5)", "range(9)", "[0.1, 0.2, 0.3, 1, 1.0, 2.5, 0.7]"];
            case.variables.push((format!("x{at}"), pick(random, &values).into()));
        }
        let mut total = || {
            let is_compensated = random.bool();
            let terms = joined(4, if is_compensated { ", " } else { " + " }, |at| {
                let price =
                    pick(random, &["0.1", "0.1", "0.2", "0.3", "-0.7", "2.5", "1", "2 ** 0.5"]);
                match random.usize(..8) {
                    0 => format!("x{at} / 3"),
                    1 => format!("{price} * max(x{at}, x0)"),
                    2 => format!("({price} if x{at} > x1 else 0.1)"),
                    3 => format!("{price} * x{at} * x2"),
                    _ => format!("{price} * x{at}"),
                }
            });
            if is_compensated { format!("sum([{terms}])") } else { terms }
        };
        let (limited, objective) = (total(), total());
        let (comparison, limit) = (pick(random, &["<", "<=", "==", ">"]), random.i32(0..25));
        case.constraints.push(format!("{limited} {comparison} {limit} / 10"));
        case.objective = Some(objective);
        case
    });
}

#[test]
fn wide_ranges_divide_and_fault_as_in_python() {
    check_all(8, |random| {
        let mut case = Case::default();
        case.variables.push((
            "x".into(),
            pick(random, &["range(-600, 600)", "range(2000, -2000, -3)"]).into(),
        ));
        case.variable("y".into(), [-2, 0, 1, 7]);
        let mut part = || {
            let operator = pick(random, &["//", "%", "*", "^", "/", "and", "or"]);
            let [a, b] = pick(
                random,
                &[["x", "y"], ["y", "x"], ["x", "-7"], ["x * x", "(y - 1)"], ["500", "x"]],
            );
            format!("({a} {operator} {b})")
        };
        case.constraints.push(format!("y == 0 or {} < {}", part(), part()));
        case.constraints.push(format!("x % 50 < 2 and ({} if y else x)", part()));
        case.objective = Some(part());
        case
    });
}

#[test]
fn only_interchangeable_values_are_put_in_order() {
    check_all(300, |random| {
        let mut case = Case::default();
        for a in 0..4 {
            let values =
                pick(random, &[&[1, 2, 3][..], &[1, 2, 3], &[3, 1, 2], &[2, 3, 1], &[1, 2, 3, 0]]);
            case.variable(format!("x{a}"), if random.usize(..20) == 0 { &[2, 3] } else { values });
            case.constraints
                .extend((0..a).filter(|_| random.bool()).map(|b| format!("x{a} != x{b}")));
        }
        let limit = random.usize(2..6);
        for value in 1..4 {
            let load = joined(4, " + ", |at| format!("{} * (x{at} == {value})", at % 3 + 1));
            case.constraints
                .push(format!("{load} <= {}", limit + usize::from(random.usize(..8) == 0)));
        }
        let flaws =
            ["x0 != 1", "x1 > x2", "x2 in [2, 3]", "x3 == 3 or x0 == 2", "all_different(x0, 1)"];
        case.constraints.extend(flaws.get(random.usize(..12)).map(|&flaw| flaw.to_owned()));
        let objectives =
            ["max(x0, x1, x2, x3)", "max(x2, x3)", "(x0 == x3) - (x1 == x2)", "x0 == 3", "x1"];
        case.objective = objectives.get(random.usize(..6)).map(|&it| it.to_owned());
        case
    });
}

#[test]
fn a_count_of_used_values_keeps_its_optimum() {
    check_all(200, |random| {
        let mut case = Case::default();
        for a in 0..4 {
            let values = pick(random, &[&[1, 2, 3][..], &[3, 1, 2], &[1, 2, 3, 0]]);
            case.variable(format!("x{a}"), if random.usize(..12) == 0 { &[2, 3] } else { values });
            case.constraints
                .extend((0..a).filter(|_| random.bool()).map(|b| format!("x{a} != x{b}")));
        }
        let limit = random.usize(3..8);
        for value in 0..4 {
            let load =
                format!("sum(w for w, x in zip([1, 2, 3, 2], [x0, x1, x2, x3]) if x == {value})");
            case.constraints.push(format!("{load} <= {}", limit + random.usize(..8) / 7 * 3));
        }
        let objectives = [
            "len(set([x0, x1, x2, x3]))",
            "len(set([x1, x2, x3]))",
            "sum(any(x == v for x in [x0, x1, x2, x3]) for v in [1, 2])",
            "sum(any(x == v for x in [x0, x1, x2, x3]) for v in [1, 1, 1, 2, 3])",
            "sum(1 for v in range(4) if any(x == v for x in [x0, x1, x2, x3]))",
            "(x0 == 1 or x1 == 1) + (x2 == 2 or x3 == 2) + (x0 == 3 or x1 == 3)",
        ];
        case.objective = Some(pick(random, &objectives).into());
        case
    });
}

#[test]
fn a_makespan_keeps_each_end_that_may_be_last() {
    check_all(150, |random| {
        let mut case = Case::default();
        for a in 0..3 {
            case.variable(format!("x{a}"), [0, 1, 2, 3, 4]);
            let (next, gap) = ((a + random.usize(1..3)) % 3, random.i32(-1..3));
            case.constraints.extend(random.bool().then(|| format!("x{a} + {gap} <= x{next}")));
        }
        let ends = joined(4, ", ", |at| format!("x{} + {}", at % 3, random.usize(..6)));
        case.objective = Some(format!("max({ends})"));
        case
    });
}

#[test]
fn ranked_maxima_keep_their_optimum_without_symmetry() {
    let maxima = ["max(x0, x1, x2, x3)", "max(x0, x1)", "max(x2, x3)", "max(x1, x2, x3)"];
    for seed in 0..scaled(150) {
        let (random, mut builder) = (&mut Rng::with_seed(seed as u64), Builder::new());
        for a in 0..4 {
            builder.variable(&format!("x{a}"), pick(random, &[[1, 2, 3], [3, 1, 2]])).unwrap();
            for b in (0..a).filter(|_| random.bool()) {
                builder.constraint(&format!("x{a} != x{b}")).unwrap();
            }
        }
        for _ in 0..random.usize(2..4) {
            builder.minimize(pick(random, &maxima)).unwrap();
        }
        let model = builder.build().unwrap();
        let least = |solutions: &[Box<[u64]>]| solutions.iter().map(|it| model.costs(it)).min();
        let expected =
            least(&Vec::from_iter(brute_force(&model).into_iter().map(|it| it.positions)));

        let (reduced, mut kept) = (flatten(&model).without_symmetry(), Vec::new());
        let listed =
            Search::new(reduced.solver()).for_each(reduced.variables(), &Watch::never(), |it| {
                kept.push(reduced.unverified(it).positions);
                ControlFlow::Continue(())
            });
        assert_eq!((listed, least(&kept)), (Ok(true), expected.clone()), "seed {seed}");

        let mut best = None;
        for rank in 0..model.objective_count() {
            best = solve(&flatten(&model.at_rank(rank, best.as_ref())).without_symmetry());
        }
        assert_eq!(best.map(|it| model.costs(&it.positions)), expected, "seed {seed}, by rank");
    }
}

#[test]
fn a_limit_on_labels_is_their_maximum() {
    check_all(100, |random| {
        let mut case = Case::default();
        case.variable("last".into(), [1, 2, 3, 4]);
        for a in 0..4 {
            case.variable(format!("x{a}"), pick(random, &[[1, 2, 3], [3, 1, 2]]));
            case.constraints
                .extend((0..a).filter(|_| random.bool()).map(|b| format!("x{a} != x{b}")));
            let limits = ["x <= last", "x <= last", "last >= x", "x < last", "x >= last", "1"];
            case.constraints.push(pick(random, &limits).replace('x', &format!("x{a}")));
        }
        case.objective = Some("last".into());
        case
    });
}

#[test]
fn a_function_is_not_called_on_what_an_expression_rejects() {
    for size in [5, 60] {
        let mut builder = Builder::new();
        builder.range("x", 0, size, 1).unwrap().range("y", 0, size, 1).unwrap();
        let divides = |positions: &[usize]| 12 % (positions[0] - positions[1]) == 0;
        builder.predicate("divides", &["x", "y"], divides).unwrap();
        builder.constraint("x >= y").unwrap().constraint("all_different(x, y, 3)").unwrap();
        let model = builder.maximize("x - y").unwrap().clone().build().unwrap();
        let best = super::solve(&flatten(&model)).unwrap();
        assert_eq!(best.objective(), Some(size.min(13).saturating_sub(1).into()));
    }
}

#[test]
fn a_range_of_a_billion_values_is_never_gone_through() {
    let mut builder = Builder::new();
    builder.range("x", 0, 1_000_000_000, 1).unwrap().range("y", 0, 1_000_000_000, 1).unwrap();
    builder.constraint("x + y == 1000000007 and x % 11 == 3 and y >= 100").unwrap();
    let flattened = flatten(&builder.maximize("x").unwrap().clone().build().unwrap());
    assert!(flattened.solver().variable_count() < 20);
    let largest = (999_999_897..=999_999_907).find(|x| x % 11 == 3).map(Into::into);
    assert_eq!(super::solve(&flattened).unwrap().objective(), largest);
}

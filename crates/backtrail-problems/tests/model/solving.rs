use std::collections::HashMap;

use backtrail::{Count, Search, Watch};
use backtrail_problems::model::{Builder, Model, Optimizing, Solving};

use crate::{count, uniform};

fn power(base: u64, exponent: usize) -> Count {
    (0..exponent).map(|_| Count::from(base)).product()
}

fn joined(variables: usize, by: &str) -> String {
    (0..variables).map(|number| format!("v{number}")).collect::<Vec<_>>().join(by)
}

fn queens(first: usize, n: usize) -> impl Iterator<Item = String> {
    let pairs = (first..first + n).flat_map(move |a| (a + 1..first + n).map(move |b| (a, b)));
    pairs.map(|(a, b)| format!("v{a} != v{b} and abs(v{a} - v{b}) != {}", b - a))
}

fn first(model: &Model) -> Option<Vec<usize>> {
    let first = Search::new(Solving::new(model)).max_nodes(100_000).first().answer().unwrap();
    first.map(|solution| solution.positions().collect())
}

#[test]
fn expressions_that_other_solvers_misread_have_their_counts() {
    for (values, constraint, expected) in [
        ("'range(1, 6)'", "x % y == z", 15),
        ("'range(1, 6)'", "x != y != z", 80),
        ("[128, 256, 512]", "x * y < 65536 and z == 128", 3),
        ("[-1, 0, 1]", "x // y == -1 or z / 0", 6),
        ("[9223372036854775807, 1]", "x * y * z > 2 ** 188", 1),
        ("['auto', 1, 5]", "x == 'auto' or y == 'auto' or x * y < 5", 18),
    ] {
        let variables = format!("x = {values}\ny = {values}\nz = {values}");
        let model =
            Model::read(&format!("constraints = [{constraint:?}]\n[variables]\n{variables}"));
        assert_eq!(count(&model.unwrap()), expected, "{constraint}");
    }
}

#[test]
fn counts_multiply_parts_and_share_subtrees() {
    assert_eq!(count(&uniform(40, 1000, [])), power(1000, 40));
    let boards = (0..5).flat_map(|board| queens(8 * board, 8));
    assert_eq!(count(&uniform(43, 8, boards)), power(92, 5) * power(8, 3));
    let path = (1..2000).map(|node| format!("v{} != v{node}", node - 1));
    assert_eq!(count(&uniform(2000, 3, path)), power(2, 1999) * 3.into());
    let halves = count(&uniform(60, 2, [format!("{} == 30", joined(60, " + "))]));
    assert_eq!(halves, 118_264_581_564_861_424);
    assert_eq!(count(&uniform(2, 300_000, ["v0 + v1 == 300000".to_owned()])), 299_999);
}

#[test]
fn linked_variables_come_first_and_together() {
    let model = uniform(4, 2, ["v1 != v3".to_owned()]);
    let all = Search::new(Solving::new(&model)).solutions();
    let rows: Vec<String> =
        all.map(|row| row.positions().map(|at| at.to_string()).collect()).collect();
    assert_eq!(rows, ["0001", "0011", "1001", "1011", "0100", "0110", "1100", "1110"]);

    let shuffled =
        (1..5000).map(|node| format!("v{} != v{}", (node - 1) * 37 % 5000, node * 37 % 5000));
    assert!(first(&uniform(5000, 2, shuffled)).is_some());
}

#[test]
fn long_lists_are_solved_without_a_search() {
    let all_different = |n| [format!("all_different({})", joined(n, ", "))];
    assert_eq!(first(&uniform(700, 700, all_different(700))), Some((0..700).collect()));
    for pigeons in [20, 50] {
        assert!(
            Solving::new(&uniform(pigeons, pigeons as i64 - 1, all_different(pigeons)))
                .obstacle()
                .is_some()
        );
    }
    let sum = first(&uniform(9000, 3, [format!("{} == 9000", joined(9000, " + "))]));
    assert_eq!(sum.unwrap().into_iter().sum::<usize>(), 9000);
}

#[test]
fn narrowed_variables_are_not_left_for_last() {
    for (n, narrowing) in [(40, "v39 == 1"), (20, "v18 <= 2 and v19 <= 2")] {
        let constraints = [format!("all_different({})", joined(n, ", ")), narrowing.to_owned()];
        assert!(first(&uniform(n, n as i64, constraints)).is_some());
    }
}

#[test]
fn a_sum_with_floats_prunes_and_rounds_as_python_does() {
    assert_eq!(count(&uniform(40, 2, [format!("2.5 * ({}) <= 5", joined(40, " + "))])), 821);
    // Three tenths come to 0.30000000000000004, however they are shared out.
    assert_eq!(count(&uniform(3, 4, ["0.1 * v0 + 0.1 * v1 + 0.1 * v2 <= 0.3".to_owned()])), 10);
}

#[test]
fn ties_for_the_best_are_not_listed() {
    for objective in ["(v0 - v1) ** 2", "v0 / (v1 + 1)", "v0 // (v1 + 1) - v2 ** 2"] {
        let mut builder = Builder::new();
        for number in 0..20 {
            builder.range(&format!("v{number}"), 0, 9, 1).unwrap();
        }
        builder.minimize(objective).unwrap();
        let problem = Optimizing::new(&builder.build().unwrap()).unwrap();
        assert!(Search::new(problem).max_nodes(100_000).best().answer().is_ok(), "{objective}");
    }
}

#[test]
fn an_impossible_part_is_not_retried_under_the_others() {
    let path = (1..60).map(|node| format!("v{} != v{node}", node - 1));
    let model = uniform(63, 3, path.chain(queens(60, 3)));
    assert_eq!(
        Solving::new(&model).obstacle(),
        Some("the constraints on `v60`, `v61`, `v62` cannot all hold")
    );
    assert_eq!(first(&model), None);
}

#[test]
fn a_predicate_sees_only_what_the_expressions_allow() {
    let mut builder = Builder::new();
    builder.range("x", 0, 9, 1).unwrap().range("y", 0, 9, 1).unwrap().variable("k", [7]).unwrap();
    builder.predicate("divides", &["y", "k", "x"], |at| at[2] % at[0] == at[1]).unwrap();
    builder.constraint("0 < y < x").unwrap();
    assert_eq!(count(&builder.build().unwrap()), 12);
}

#[test]
fn every_ordered_pair_is_drawn_about_equally_often() {
    // The first variable's values have 3, 2 and 1 solutions below them.
    let (model, mut times) = (uniform(2, 4, ["v0 < v1".to_owned()]), HashMap::new());
    for seed in 0..9000 {
        let pair = format!("{:?}", Solving::new(&model).sample(2, seed, &Watch::never()).unwrap());
        *times.entry(pair).or_insert(0.0f64) += 1.0;
    }
    let chi_squared: f64 = times.values().map(|seen| (seen - 300.0).powi(2) / 300.0).sum();
    assert!(times.len() == 30 && chi_squared < 58.3, "{chi_squared}");
}

#[test]
fn a_sample_is_drawn_from_more_solutions_than_could_be_listed() {
    let path = (1..300).map(|node| format!("v{} != v{node}", node - 1));
    let model = uniform(340, 5, path);
    let sample = Solving::new(&model).sample(200, 3, &Watch::never()).unwrap();
    let rows: Vec<Vec<usize>> = sample.iter().map(|row| row.positions().collect()).collect();
    assert!(rows.iter().all(|row| row[..300].windows(2).all(|pair| pair[0] != pair[1])));
    for variable in [0, 150, 339] {
        assert!((20..60).contains(&rows.iter().filter(|row| row[variable] == 4).count()));
    }
    assert!(Solving::new(&model).sample(200, 3, &Watch::new(&|| true)).is_none());
}

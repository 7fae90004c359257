//! Every predicate against brute force.
//!
//! In a pattern, `I` is an integer and `B` a Boolean. Each becomes a constant or one of a few
//! variables, so that arguments are often fixed or the same. Its meaning gets their values in order.

use fastrand::Rng;

use crate::solve_all;

type Meaning = fn(&[i64]) -> bool;
type Holds = dyn Fn(&[i64]) -> bool;

/// Those that also have `_reif` and `_imp` forms.
const CONDITIONS: &[(&str, Meaning)] = &[
    ("int_eq(I, I)", |v| v[0] == v[1]),
    ("int_ne(I, I)", |v| v[0] != v[1]),
    ("int_le(I, I)", |v| v[0] <= v[1]),
    ("int_lt(I, I)", |v| v[0] < v[1]),
    ("int_ge(I, I)", |v| v[0] >= v[1]),
    ("int_gt(I, I)", |v| v[0] > v[1]),
    ("int_plus(I, I, I)", |v| v[0] + v[1] == v[2]),
    ("int_lin_eq([2, -1, 1], [I, I, I], 1)", |v| 2 * v[0] - v[1] + v[2] == 1),
    ("int_lin_ne([2, -1, 1], [I, I, I], 1)", |v| 2 * v[0] - v[1] + v[2] != 1),
    ("int_lin_le([2, -3, 0], [I, I, I], 1)", |v| 2 * v[0] - 3 * v[1] <= 1),
    ("int_lin_le([], [], -1)", |_| false),
    ("bool_lin_eq([2, -1], [B, B], I)", |v| 2 * v[0] - v[1] == v[2]),
    ("bool_lin_le([2, 1, 1], [B, B, B], 2)", |v| 2 * v[0] + v[1] + v[2] <= 2),
    ("set_in(I, {3, -2, 0, 1})", |v| [-2, 0, 1, 3].contains(&v[0])),
    ("set_in(I, 0..2)", |v| (0..=2).contains(&v[0])),
    ("set_in(I, {1})", |v| v[0] == 1),
    ("set_in(I, {})", |_| false),
    ("bool_eq(B, B)", |v| v[0] == v[1]),
    ("bool_not(B, B)", |v| v[0] != v[1]),
    ("bool_xor(B, B)", |v| v[0] != v[1]),
    ("bool_le(B, B)", |v| v[0] <= v[1]),
    ("bool_lt(B, B)", |v| v[0] < v[1]),
    ("bool_and(B, B)", |v| v[0] + v[1] == 2),
    ("bool_or(B, B)", |v| v[0] + v[1] > 0),
    ("bool_clause([B, B], [B])", |v| v[0] + v[1] >= v[2]),
    ("bool_clause([], [])", |_| false),
    ("array_bool_and([B, B, B])", |v| v[0] + v[1] + v[2] == 3),
    ("array_bool_or([B, B, B])", |v| v[0] + v[1] + v[2] > 0),
    ("array_bool_xor([B, B, B])", |v| v[0] ^ v[1] ^ v[2] == 1),
    ("array_bool_xor([])", |_| false),
];

const OTHERS: &[(&str, Meaning)] = &[
    ("bool2int(B, I)", |v| v[0] == v[1]),
    ("bool_and(B, B, B)", |v| v[0] & v[1] == v[2]),
    ("bool_or(B, B, B)", |v| v[0] | v[1] == v[2]),
    ("bool_xor(B, B, B)", |v| v[0] ^ v[1] == v[2]),
    ("array_bool_and([B, B], B)", |v| v[0] & v[1] == v[2]),
    ("array_bool_or([B, B], B)", |v| v[0] | v[1] == v[2]),
    ("array_bool_and([], B)", |v| v[0] == 1),
    ("int_lin_eq([1, 7, -1], [I, I, I], 0) :: domain", |v| v[0] + 7 * v[1] == v[2]),
    ("int_lin_eq([1, 1, -2], [I, I, I], 1) :: domain", |v| v[0] + v[1] - 2 * v[2] == 1),
    ("int_abs(I, I)", |v| v[0].abs() == v[1]),
    ("int_times(I, I, I)", |v| v[0] * v[1] == v[2]),
    ("int_div(I, I, I)", |v| v[1] != 0 && v[0] / v[1] == v[2]),
    ("int_mod(I, I, I)", |v| v[1] != 0 && v[0] % v[1] == v[2]),
    ("int_pow(I, I, I)", |v| {
        let power = v[0].pow(v[1].unsigned_abs() as u32);
        if v[1] >= 0 { power == v[2] } else { power != 0 && 1 / power == v[2] }
    }),
    ("int_max(I, I, I)", |v| v[0].max(v[1]) == v[2]),
    ("int_min(I, I, I)", |v| v[0].min(v[1]) == v[2]),
    ("array_int_maximum(I, [I, I, I])", |v| v[0] == v[1].max(v[2]).max(v[3])),
    ("array_int_minimum(I, [I, I, I])", |v| v[0] == v[1].min(v[2]).min(v[3])),
    ("array_int_element(I, [2, -1], I)", |v| v == [1, 2] || v == [2, -1]),
    ("array_int_element(I, [], I)", |_| false),
    ("array_bool_element(I, [true, false], B)", |v| v == [1, 1] || v == [2, 0]),
    ("array_var_int_element(I, [I, I], I)", is_element),
    ("array_var_bool_element(I, [B, B], B)", is_element),
    ("backtrail_all_different([I, I, I])", |v| v[0] != v[1] && v[0] != v[2] && v[1] != v[2]),
    ("backtrail_inverse([I, I], 0, [I, I], 1)", |v| v == [1, 2, 0, 1] || v == [2, 1, 1, 0]),
    ("backtrail_inverse([I, I], 1, [I, I], 1)", |v| v == [1, 2, 1, 2] || v == [2, 1, 2, 1]),
    ("backtrail_inverse([I], 1, [I, I], 1)", |_| false),
    ("backtrail_table([I, I], [1, 2, 0, 0, -1, 2])", |v| {
        v == [1, 2] || v == [0, 0] || v == [-1, 2]
    }),
    ("backtrail_regular([I, I], 2, [1, 2, 2, 0], 1, {2})", |v| v == [1, 2] || v == [2, 1]),
    ("backtrail_circuit([I, I, I], 1)", |v| v == [2, 3, 1] || v == [3, 1, 2]),
    ("backtrail_subcircuit([I, I, I], 0)", |v| {
        v[0] != v[1] && v[0] != v[2] && v[1] != v[2] && v.iter().all(|it| (0..3).contains(it))
    }),
    ("backtrail_diffn([I, I], [I, 0], [I, 2], [1, I])", |v| {
        are_apart(&[v[0], v[1], v[3], 2]) || are_apart(&[v[2], 0, 1, v[4]])
    }),
    ("backtrail_cumulative([I, I], [I, 2], [1, I], I)", |v| {
        let runs = |start, length, time| i64::from(start <= time && time < start + length);
        let load = |time| runs(v[0], v[2], time) + v[3] * runs(v[1], 2, time);
        v[2] >= 0 && v[3] >= 0 && (-9..9).all(|time| load(time) <= v[4])
    }),
    ("backtrail_disjunctive_strict([I, I], [I, I])", |v| v[2].min(v[3]) >= 0 && are_apart(v)),
    ("backtrail_disjunctive([I, I], [I, I])", |v| {
        v[2].min(v[3]) == 0 || (v[2].min(v[3]) > 0 && are_apart(v))
    }),
];

fn is_element(v: &[i64]) -> bool {
    (v[0] == 1 || v[0] == 2) && v[v[0] as usize] == v[3]
}

fn are_apart(v: &[i64]) -> bool {
    v[0] + v[2] <= v[1] || v[1] + v[3] <= v[0]
}

struct Predicate {
    pattern: String,
    holds: Box<Holds>,
}

fn predicates() -> Vec<Predicate> {
    let plain = |&(pattern, holds): &(&str, Meaning)| Predicate {
        pattern: pattern.to_owned(),
        holds: Box::new(holds),
    };
    let mut all: Vec<_> = CONDITIONS.iter().chain(OTHERS).map(plain).collect();
    for &(pattern, meaning) in CONDITIONS {
        for suffix in ["_reif(", "_imp("] {
            let pattern = pattern.replace('(', suffix).replace(')', ", B)");
            let holds = move |values: &[i64]| {
                let (&flag, rest) = values.split_last().unwrap();
                meaning(rest) == (flag == 1) || (flag == 0 && suffix == "_imp(")
            };
            all.push(Predicate { pattern, holds: Box::new(holds) });
        }
    }
    all
}

const INTEGERS: usize = 3;
const BOOLEANS: usize = 3;

/// The text of a call, and each argument as a variable's number or else a constant.
fn call(pattern: &str, random: &mut Rng) -> (String, Vec<Result<usize, i64>>) {
    let (mut text, mut arguments) = (String::new(), Vec::new());
    for letter in pattern.chars() {
        let argument = match (letter, random.u8(..5)) {
            ('I', 0) => Err(random.i64(-2..=3)),
            ('B', 0) => Err(random.i64(0..=1)),
            ('I', _) => Ok(random.usize(..INTEGERS)),
            ('B', _) => Ok(INTEGERS + random.usize(..BOOLEANS)),
            _ => {
                text.push(letter);
                continue;
            }
        };
        text += &match argument {
            Ok(variable) => format!("v{variable}"),
            Err(value) if letter == 'B' => (value == 1).to_string(),
            Err(value) => value.to_string(),
        };
        arguments.push(argument);
    }
    (text, arguments)
}

/// Returns the number of solutions.
fn compare_with_brute_force(predicates: &[&Predicate], random: &mut Rng) -> usize {
    let (mut text, mut solutions) = (String::new(), vec![Vec::new()]);
    for variable in 0..INTEGERS + BOOLEANS {
        let mut values = vec![0, 1];
        if variable < INTEGERS {
            let tenths = random.u8(4..=12);
            values = (-2..=3).filter(|_| random.u8(..10) < tenths).collect();
            let members = format!("{values:?}").replace('[', "{").replace(']', "}");
            text += &format!("var {members}: v{variable};\n");
        } else {
            text += &format!("var bool: v{variable};\n");
        }
        let longer = |start: &Vec<i64>| -> Vec<_> {
            values.iter().map(|&value| [start, &[value][..]].concat()).collect()
        };
        solutions = solutions.iter().flat_map(longer).collect();
    }
    text += "array [1..6] of var int: v :: output_array([1..6]) = [v0, v1, v2, v3, v4, v5];\n";
    for predicate in predicates {
        let (call, arguments) = call(&predicate.pattern, random);
        text += &format!("constraint {call};\n");
        solutions.retain(|values| {
            let value = |it: &Result<usize, i64>| it.map_or_else(|value| value, |at| values[at]);
            (predicate.holds)(&arguments.iter().map(value).collect::<Vec<_>>())
        });
    }
    text += "solve satisfy;";

    let mut expected: Vec<_> =
        solutions.iter().map(|values| format!("v = array1d(1..6, {values:?});")).collect();
    expected
        .push(if expected.is_empty() { "=====UNSATISFIABLE=====" } else { "==========" }.into());
    let output = solve_all(&text);
    let mut lines: Vec<_> = output.lines().filter(|&line| line != "----------").collect();
    lines.sort_unstable();
    expected.sort_unstable();
    assert_eq!(lines, expected, "{text}");
    solutions.len()
}

#[test]
fn each_predicate_has_exactly_the_solutions_of_its_meaning() {
    let mut random = Rng::with_seed(1);
    for predicate in &predicates() {
        let tries = if predicate.pattern.starts_with("backtrail") { 100 } else { 10 };
        for _ in 0..tries {
            compare_with_brute_force(&[predicate], &mut random);
        }
    }
}

#[test]
fn predicates_that_define_each_others_variables_keep_their_meaning() {
    let (mut random, predicates, mut solvable) = (Rng::with_seed(2), predicates(), 0);
    for _ in 0..1000 {
        let mixed: Vec<_> = (0..4).map(|_| random.choice(&predicates).unwrap()).collect();
        solvable += usize::from(compare_with_brute_force(&mixed, &mut random) > 0);
    }
    assert!(solvable > 200, "only {solvable} had a solution");
}

#[test]
fn a_power_of_many_values_is_still_exact() {
    for (domain, exponent, power, base) in [("-20000..5", "2", 900, -30), ("0..120", "e", 16807, 7)]
    {
        let output = solve_all(&format!(
            "var {domain}: x :: output_var; var 2..90: e;
             constraint int_pow(x, {exponent}, {power}); solve satisfy;"
        ));
        assert_eq!(output, format!("x = {base};\n----------\n==========\n"));
    }
}

//! Indexing and the global constraints, alone and inside other expressions. The tree is checked too.

use backtrail::Search;
use fastrand::Rng;

use super::{brute_force, check, flatten};
use crate::model::tests::scaled;
use crate::model::{Builder, Model, Solving};

const NUMBERS: &[&str] = &["range(3)", "range(4)", "range(-1, 3)", "[0, 1]", "[3, 0, 1]", "[2]"];

/// The variables are `a` to `e`, which are integers, and `s` and `t`, which are text.
fn check_all(count: usize, make: impl Fn(&mut Rng) -> String) {
    let mut refused = 0;
    for seed in 0..scaled(count) {
        let (random, mut builder) = (&mut Rng::with_seed(seed as u64), Builder::new());
        let (one, other) = (make(random), make(random));
        let text = match random.u8(..10) {
            0 => format!("not ({one})"),
            1 => format!("a == 1 or {one}"),
            2 => format!("({one}) != ({other})"),
            3 => format!("({one}) if b > 0 else ({other})"),
            _ => one.clone(),
        };
        let mut shown = text.clone();
        for name in ["a", "b", "c", "d", "e"] {
            let values = pick(random, NUMBERS);
            builder.variable_from(name, values).unwrap();
            shown += &format!("; {name} in {values}");
        }
        for (name, values) in [("s", ["x", "y"]), ("t", ["z", "x"])] {
            if text.split(|next: char| !next.is_alphabetic()).any(|word| word == name) {
                builder.variable(name, values).unwrap();
            }
        }
        // A constant index that is out of range is an error, and so is a string that nothing can be.
        if builder.constraint(&text).is_err() {
            refused += 1;
            continue;
        }
        builder.minimize("a - 2 * b + c").unwrap();
        check_both(&builder.build().unwrap(), &shown);
    }
    assert!(refused < scaled(count) / 4, "{refused} were refused");
}

fn check_both(model: &Model, shown: &str) {
    check(model, &flatten(model), shown);
    let mut listed = Vec::from_iter(Search::new(Solving::new(model)).solutions());
    listed.sort_by(|a, b| a.positions.cmp(&b.positions));
    assert_eq!(listed, brute_force(model), "tree of {shown}");
    let count = Search::new(Solving::new(model)).count().answer().unwrap();
    assert_eq!(count, listed.len() as u64, "count of {shown}");
}

fn pick<'a>(random: &mut Rng, items: &[&'a str]) -> &'a str {
    items[random.usize(..items.len())]
}

fn list(random: &mut Rng, len: usize, items: &[&str]) -> String {
    format!("[{}]", Vec::from_iter((0..len).map(|_| pick(random, items))).join(", "))
}

fn tasks(random: &mut Rng, count: usize) -> String {
    let starts = ["a", "b", "c", "a", "b", "c", "d", "1", "a + d", "c / 2", "0.1 * b", "2 // d"];
    let lengths =
        ["1", "1", "2", "2", "0", "e", "2 * (d == 1)", "1 if e else 0", "1.5", "d if e else 0"];
    format!("{}, {}", list(random, count, &starts), list(random, count, &lengths))
}

#[test]
fn tasks_keep_apart() {
    check_all(150, |random| {
        let count = random.usize(..=4);
        format!("no_overlap({})", tasks(random, count))
    });
}

#[test]
fn tasks_share_a_resource() {
    check_all(150, |random| {
        let count = random.usize(..=4);
        let demands =
            list(random, count, &["1", "1", "2", "0", "d", "e == 1", "2 * (d > 0)", "0.5"]);
        let capacity = pick(random, &["1", "1", "2", "3", "0", "e", "d + e", "2.1"]);
        format!("cumulative({}, {demands}, {capacity})", tasks(random, count))
    });
}

#[test]
fn successors_form_one_cycle() {
    check_all(120, |random| {
        let mut next = ["a", "b", "c", "d", "e"];
        next[random.usize(..5)] = pick(random, &["e", "e", "0", "1", "e + 1", "d + e", "2 // e"]);
        format!("circuit([{}])", next[..random.usize(..=5)].join(", "))
    });
}

#[test]
fn a_tuple_is_a_row_of_a_table() {
    check_all(120, |random| {
        let width = random.usize(2..=3);
        let tuple = |list: String| format!("({})", &list[1..list.len() - 1]);
        let terms =
            list(random, width, &["a", "b", "c", "d", "s", "a + e", "b / 2", "2 // c", "1"]);
        let mut cells = vec!["0", "1", "2", "0", "1", "1.0", "0.5"];
        cells.extend(["'x'"; 3].into_iter().filter(|_| terms.contains('s')));
        let rows = (0..random.usize(1..16)).map(|_| tuple(list(random, width, &cells)));
        format!("{} in [{}]", tuple(terms), Vec::from_iter(rows).join(", "))
    });
}

#[test]
fn a_variable_chooses_an_item() {
    check_all(250, |random| {
        let indices = ["a", "b", "a", "a + b", "d - e", "2 // c", "[c, d, 1][e]"];
        let numbers = ["c", "d", "e", "0", "2", "c + d", "0.5", "0.1 * d", "2 // e", "d > c"];
        let ([i, j], len) = ([(); 2].map(|()| pick(random, &indices)), random.usize(1..=4));
        let comparison = pick(random, &["==", "!=", "<="]);
        let [one, other] = [(); 2].map(|()| list(random, len, &numbers));
        let words = list(random, len, &["s", "t", "'x'", "'y'"]);
        match random.u8(..6) {
            0 => format!("{one}[{i}] {comparison} {other}[{j}]"),
            1 => format!("[{one}, {other}][{i}][{j}] {comparison} 1"),
            2 => format!("[[3, 1, 0], [0, 2.5, 1]][{i}][{j}] {comparison} c"),
            3 => format!("{words}[{i}] {comparison} {}", pick(random, &["'x'", "t"])),
            4 => format!("{{'x': c, 'z': 1}}[{words}[{i}] if d else t] {comparison} e"),
            _ => format!("{one}[{i}] + {{0: 1, 3: 2, 1: d}}[{j}] {comparison} 2"),
        }
    });
}

#[test]
fn a_route_in_order_has_the_length_of_its_legs() {
    for seed in 0..scaled(60) {
        let (random, mut builder) = (&mut Rng::with_seed(seed as u64), Builder::new());
        let (mut stops, values) = (
            ["a", "b", "c", "d"],
            pick(random, &["range(4)", "[2, 0, 3, 1]", "range(1, 5)", "range(5)"]),
        );
        for stop in stops {
            builder.variable_from(stop, values).unwrap();
        }
        let cells = ["1", "2", "3", "5", "8", pick(random, &["0", "0.1", "2.5"])];
        let rows = (0..5).map(|row| list(random, if row == 2 { 3 + seed % 3 } else { 5 }, &cells));
        let matrix = format!("[{}]", Vec::from_iter(rows).join(", "));
        random.shuffle(&mut stops);
        let mut legs = Vec::from_iter((0..random.usize(3..=4)).map(|at| [at, (at + 1) % 4]));
        if random.u8(..6) == 0 {
            legs[1].reverse();
        }
        let legs =
            legs.iter().map(|&[from, to]| format!("{matrix}[{}][{}]", stops[from], stops[to]));
        let length = Vec::from_iter(legs).join(" + ") + pick(random, &["", " + a", " + 0.3"]);
        let rule = pick(
            random,
            &[
                "all_different(a, b, c, d)",
                "all_different(a, b, c, d) and a == 1",
                "all_different(d, c, b, a)",
                "all_different(a, b, c)",
            ],
        );
        builder.constraint(rule).unwrap();
        match random.bool() {
            true => builder.minimize(&length).unwrap(),
            false => builder.constraint(&format!("d == 2 or {length} <= 12")).unwrap(),
        };
        check_both(&builder.build().unwrap(), &format!("{seed}: {values}, {rule}, {length}"));
    }
}

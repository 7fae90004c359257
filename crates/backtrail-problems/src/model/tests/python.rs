use std::process::Command;

use backtrail::{Search, Watch};
use serde_json::{Value as Json, from_value};

use crate::Simd;
use crate::model::{Builder, Error, Model, Optimizing, Solution, Solving};

type Rows = Vec<Vec<usize>>;

/// What Python computes, and models refuse to.
const BEYOND: [&str; 5] =
    ["bits", "complex", "gets the string", "too many cases", "no variable can be"];

/// Random models, each with what Python makes of it.
pub fn cases(seed: u64, count: usize) -> Vec<Json> {
    run(include_str!("oracle.py"), seed, count)
}

fn run(script: &str, seed: u64, count: usize) -> Vec<Json> {
    let arguments = ["-W", "ignore", "-c", script, &seed.to_string(), &count.to_string()];
    let output = Command::new("python3").args(arguments).output().expect("python3 is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn builders(case: &Json) -> Result<[Builder; 2], Error> {
    let variables = case["variables"].as_str().unwrap();
    let text = format!(r#"{{"variables": {variables}, "constraints": {}}}"#, case["constraints"]);
    let (mut least, objective) = (Builder::read(&text)?, case["objective"].as_str().unwrap());
    let mut most = least.clone();
    least.minimize(objective)?;
    most.maximize(objective)?;
    Ok([least, most])
}

fn rows(solutions: impl IntoIterator<Item = Solution>) -> Rows {
    solutions.into_iter().map(|solution| solution.positions().collect()).collect()
}

fn sorted(mut rows: Rows) -> Rows {
    rows.sort();
    rows
}

fn check(model: &Model, expected: &Rows, best: &Rows, case: &str) {
    let (search, mut visited) = (|| Search::new(Solving::new(model)), Vec::new());
    let listed = rows(search().solutions());
    search().visit(|state| visited.push(state.positions().collect::<Vec<_>>())).answer().unwrap();
    assert!(sorted(listed.clone()) == *expected && visited == listed, "solutions of {case}");
    assert_eq!(search().count().answer().unwrap(), expected.len() as u64, "{case}");

    let found = Search::new(Optimizing::new(model).unwrap()).best().answer().unwrap();
    assert_eq!(
        rows(found).first(),
        listed.iter().find(|row| best.binary_search(row).is_ok()),
        "{case}"
    );

    let sample =
        |wanted| sorted(rows(Solving::new(model).sample(wanted, 1, &Watch::never()).unwrap()));
    assert!(sample(usize::MAX) == *expected, "the whole sample of {case}");
    let few = sample(3);
    assert!(
        few.len() == expected.len().min(3) && few.iter().all(|row| expected.contains(row)),
        "{case}"
    );
}

#[test]
fn random_models_mean_what_python_says() {
    let count = super::scaled(1500);
    let (mut solved, mut refused) = (0, 0);
    for case in cases(1, count) {
        let shown = format!("{} {} {}", case["variables"], case["constraints"], case["objective"]);
        match builders(&case) {
            Err(error) => {
                let is_beyond = BEYOND.iter().any(|words| error.to_string().contains(words));
                let is_no_cost = error.to_string().starts_with("an objective");
                assert!(case["raises"] == true || is_beyond || is_no_cost, "{error} in {shown}");
                refused += 1;
            }
            Ok(builders) => {
                assert_eq!(case["raises"], false, "{shown}");
                let expected = from_value(case["solutions"].clone()).unwrap();
                let best: [Rows; 2] = from_value(case["best"].clone()).unwrap();
                for (number, simd) in Simd::available().enumerate() {
                    let side = (number + solved) % 2;
                    check(&builders[side].clone().build_for(simd), &expected, &best[side], &shown);
                }
                solved += 1;
            }
        }
    }
    println!("{solved} models agree, and {refused} are rightly refused");
    assert!(solved > count / 2 && refused > 0);
}

#[test]
fn random_loops_over_data_mean_what_python_says() {
    let (count, mut refused, mut wrong) = (super::scaled(1000), 0, Vec::new());
    for case in run(include_str!("loops.py"), 3, count) {
        let (text, expected) =
            (&case["text"], from_value::<Rows>(case["solutions"].clone()).unwrap());
        match Model::read(case["model"].as_str().unwrap()) {
            // These faults of constants are refused, where Python only fails the assignments that reach them.
            Err(error)
                if ["out of range", "divides by zero"]
                    .iter()
                    .any(|it| error.to_string().contains(it)) =>
            {
                refused += 1;
            }
            Err(error) => wrong.push(format!("{text}: {error}")),
            Ok(model) => {
                let found = sorted(rows(Search::new(Solving::new(&model)).solutions()));
                if found != expected {
                    wrong.push(format!(
                        "{text}: {} solutions, not {}",
                        found.len(),
                        expected.len()
                    ));
                }
            }
        }
    }
    assert!(refused < count / 100);
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(12)].join("\n")
    );
}

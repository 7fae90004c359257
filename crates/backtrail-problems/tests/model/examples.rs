//! The models in `examples/models`.

use std::path::Path;

use backtrail::Watch;
use backtrail_cp::{Search, Status};
use backtrail_problems::model::{Flattened, Model, Replacements, Solution, Value};

fn solve(name: &str) -> Solution {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/models");
    let model = Model::load(folder.join(format!("{name}.toml")), &Replacements::new()).unwrap();
    let flattened = Flattened::new(&model, &Watch::never()).unwrap().unwrap().without_symmetry();
    let outcome = Search::new(flattened.solver()).solve(&Watch::never()).unwrap();
    assert_eq!(outcome.status, Status::Optimal, "{name}");
    flattened.solution(&outcome.solution.unwrap()).unwrap()
}

/// The knapsack's is from dynamic programming. The others are from CP-SAT, on models written apart.
#[test]
fn the_optima_are_those_that_other_methods_find() {
    for (name, optimum) in [
        ("rota", 6),
        ("exams", 5),
        ("jobshop", 255),
        ("knapsack", 530),
        ("tour", 214),
        ("seating", 32),
    ] {
        assert_eq!(solve(name).objective(), Some(Value::Int(optimum)), "{name}");
    }
}

#[test]
fn the_killer_sudoku_gives_the_grid_that_its_cages_were_drawn_on() {
    let digits: String = solve("killer").iter().map(|(_, digit)| digit.to_string()).collect();
    let grid = "846295371259317846371864259125673984637948125984152637598721463463589712712436598";
    assert_eq!(digits, grid);
}

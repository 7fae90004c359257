use super::check;
use crate::model::Flattened;
use crate::model::tests::{python, scaled};

#[test]
fn random_expressions_keep_their_solutions_and_optimum() {
    let (cases, mut checked) = (python::cases(2, scaled(500)), 0);
    for (number, case) in cases.iter().enumerate() {
        let Ok(builders) = python::builders(case) else { continue };
        let shown = format!("{} {} {}", case["variables"], case["constraints"], case["objective"]);
        let model = builders[number % 2].clone().build().unwrap();
        let flattened = Flattened::new(&model, &backtrail::Watch::never()).unwrap();
        check(&model, &flattened.unwrap_or_else(|error| panic!("{error} in {shown}")), &shown);
        checked += 1;
    }
    assert!(checked > cases.len() / 2);
}

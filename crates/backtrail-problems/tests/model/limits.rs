//! Stopping long work, and refusing too much of it.

use backtrail::{Problem, Watch};
use backtrail_problems::model::{Builder, Model, Solving};

#[test]
fn planning_stops_when_told() {
    let builder = Builder::read("variables.x = 'range(10**7)'\nconstraints = 'x**9 % 7 == 1'");
    assert!(builder.unwrap().build_until(&Watch::new(&|| true)).is_none());
}

#[test]
fn a_choice_that_was_stopped_can_be_made_again() {
    let text = "variables = { x = [1, 2], y = 'range(7000)' }\nconstraints = '(x + y)**9 % 7 == 0'";
    let mut solving = Solving::new(&Model::read(text).unwrap());
    assert!(!solving.try_make(0, &Watch::new(&|| true)));
    assert!(solving.choices().eq([0, 1]));
    assert!(solving.try_make(0, &Watch::never()));
    assert!(solving.choices().eq((6..7000).step_by(7)));
}

#[test]
fn too_long_a_list_is_refused_before_it_is_parsed() {
    // The list is never closed, which a parser would report.
    let values = "0,".repeat(10_000_000);
    let error = Model::read(&format!("{{\"variables\": {{\n\"x\": [{values}0")).unwrap_err();
    assert_eq!(error.to_string(), "`x` has more than 10000000 values, which is the limit");
    assert_eq!(error.line(), Some(2));
}

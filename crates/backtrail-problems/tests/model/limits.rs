//! Stopping long work, and refusing too much of it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use backtrail::{Cancel, Checkpoint, Problem, Search, Watch};
use backtrail_problems::model::{Builder, Model, Solving};

#[test]
fn planning_stops_when_told() {
    let model = Model::read("variables.x = 'range(10**7)'\nconstraints = 'x**9 % 7 == 1'");
    assert!(Solving::plan(&model.unwrap(), &Watch::new(&|| true)).is_none());
}

#[test]
fn only_the_tree_refuses_a_wide_range() {
    let model = Model::read("variables.x = 'range(10**12)'").unwrap();
    let refusal = Solving::plan(&model, &Watch::never()).unwrap().err().unwrap();
    assert!(refusal.to_string().contains("`x` has more than 10000000 values"));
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

#[test]
fn a_count_that_is_stopped_inside_choices_resumes_to_the_whole() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    static MOST: AtomicU64 = AtomicU64::new(0);
    let mut builder = Builder::new();
    builder
        .range("x", 0, 4, 1)
        .unwrap()
        .range("y", 0, 3000, 1)
        .unwrap()
        .range("z", 0, 3001, 1)
        .unwrap();
    builder.constraint("y == z").unwrap();
    let is_even = |at: &[usize]| {
        CALLS.fetch_add(1, Relaxed);
        (at[0] + at[1]).is_multiple_of(2)
    };
    builder.predicate("is_even", &["x", "y"], is_even).unwrap();
    let (model, folder) = (builder.build().unwrap(), tempfile::tempdir().unwrap());
    let count = |most: u64| {
        CALLS.store(0, Relaxed);
        MOST.store(most, Relaxed);
        let saved = Checkpoint::new(folder.path().join("saved"), "model", model.identity());
        let stop = Cancel::when(|| CALLS.load(Relaxed) >= MOST.load(Relaxed));
        Search::new(Solving::new(&model)).cancel_on(&stop).checkpoint(saved).count().answer().ok()
    };
    for most in [100, 4000, 100, 4000] {
        assert_eq!(count(most), None);
        assert!(CALLS.load(Relaxed) < most + 200, "it went on to the end of a choice");
    }
    assert_eq!(count(u64::MAX).unwrap(), 6000);
}

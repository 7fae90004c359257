//! What the global constraints mean, and that the tree prunes by them.

use backtrail::Search;
use backtrail_problems::model::{Builder, Solving};
use fastrand::Rng;

use crate::{count, uniform};

fn holds(constraint: &str) -> bool {
    count(&uniform(0, 0, [constraint.to_owned()])) == 1
}

fn names(numbers: std::ops::Range<usize>) -> String {
    format!("[{}]", Vec::from_iter(numbers.map(|number| format!("v{number}"))).join(", "))
}

/// The ways to start the tasks before `horizon`, by adding up the load in each unit of time.
fn schedules(horizon: usize, lengths: &[usize], demands: &[usize], capacity: usize) -> u64 {
    let fits = |mut number: usize| {
        let mut loads = [0; 32];
        for (length, demand) in lengths.iter().zip(demands) {
            loads[number % horizon..][..*length].iter_mut().for_each(|load| *load += demand);
            number /= horizon;
        }
        loads.iter().all(|&load| load <= capacity)
    };
    (0..horizon.pow(lengths.len() as u32)).filter(|&number| fits(number)).count() as u64
}

#[test]
fn schedules_are_those_whose_load_fits_at_every_time() {
    let mut random = Rng::with_seed(1);
    for _ in 0..30 {
        let [lengths, demands] = [(); 2].map(|()| [(); 4].map(|()| random.usize(..4)));
        let (starts, capacity) = (names(0..4), random.usize(..6));
        let shared = format!("cumulative({starts}, {lengths:?}, {demands:?}, {capacity})");
        assert_eq!(count(&uniform(4, 5, [shared])), schedules(5, &lengths, &demands, capacity));
        let apart = format!("no_overlap({starts}, {lengths:?})");
        assert_eq!(count(&uniform(4, 5, [apart])), schedules(5, &lengths, &[1; 4], 1));
    }
}

#[test]
fn the_edge_cases_are_as_documented() {
    for (constraint, truth) in [
        ("no_overlap([], [])", true),
        ("no_overlap([0, 2], [2, 2])", true),
        ("no_overlap([0, 1], [2, 0])", true),
        ("no_overlap([0, 1.25], [1.5, 1])", false),
        ("no_overlap([0], [-1])", false),
        ("cumulative([0], [0], [5], 1)", true),
        ("cumulative([0, 0], [1, 1], [2, -1], 1)", false),
        ("cumulative([], [], [], -1)", false),
        ("circuit([])", true),
        ("circuit([0])", true),
        ("circuit([1, 2, 0])", true),
        ("circuit([1, 0, 2])", false),
        ("circuit([1, 0, 3, 2])", false),
        ("circuit([1, 2])", false),
        ("circuit([-1, 0])", false),
    ] {
        assert_eq!(holds(constraint), truth, "{constraint}");
    }
}

#[test]
fn text_is_no_time_and_a_float_is_no_node() {
    let mut builder = Builder::new();
    builder.variable("word", ["a", "b"]).unwrap().variable("half", [0.5, 1.5]).unwrap();
    for (constraint, why) in [
        ("no_overlap([word, 1], [1, 1])", "must be a number"),
        ("circuit([half, 0])", "must be an integer"),
    ] {
        let error = builder.constraint(constraint).err().unwrap().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn the_tree_meets_few_dead_ends() {
    let within = |nodes: u64, variables: usize, values: i64, constraint: String| {
        let model = uniform(variables, values, [constraint]);
        Search::new(Solving::new(&model)).max_nodes(nodes).count().answer().unwrap()
    };
    assert_eq!(within(20_000, 8, 8, format!("circuit({})", names(0..8))), 5040);
    let (starts, ones) = (names(0..6), [1; 6]);
    assert_eq!(within(20_000, 6, 11, format!("no_overlap({starts}, {:?})", [2; 6])), 720);
    assert_eq!(within(300, 6, 3, format!("cumulative({starts}, {ones:?}, {ones:?}, 2)")), 90);
    let row = "(v0, v1, v2, v3, v4, v5) in [(1, 2, 3, 4, 5, 6), (1, 2, 9, 9, 0, 0)]";
    assert_eq!(within(20, 6, 10, row.to_owned()), 2);
}

#[test]
fn a_resource_lists_the_tasks_that_are_present() {
    let rules = ["v0 == 2 and v1 == 0", "cumulative([v0, v1, 1], [2, 3, 1], [1, v1, 2], 3)"];
    let model = uniform(2, 3, rules.map(String::from));
    let solution = Search::new(Solving::new(&model)).first().answer().unwrap().unwrap();
    let [resource] = model.resources()[..] else { panic!("one resource") };
    let schedule = resource.schedule(&solution);
    let tasks = schedule.tasks.iter().map(|it| (&*it.label, it.start, it.length, it.demand));
    assert_eq!(Vec::from_iter(tasks), [("v0", 2.0, 2.0, 1.0), ("task 3", 1.0, 1.0, 2.0)]);
    assert_eq!((resource.origin, schedule.capacity), (1, 3.0));
}

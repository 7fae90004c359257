use backtrail::Watch;

use super::{Energy, Task, Timetable};
use crate::testing::{Case, check};
use crate::{MAX_VALUE, Model, Relation, Search, Status, Var};

fn are_apart(starts: &[i64], lengths: &[i64], i: usize, j: usize) -> bool {
    starts[i] + lengths[i] <= starts[j] || starts[j] + lengths[j] <= starts[i]
}

fn all_pairs(count: usize, holds: impl Fn(usize, usize) -> bool) -> bool {
    (0..count).all(|i| (0..i).all(|j| holds(i, j)))
}

/// Starts in windows of their own, which together have few assignments.
fn starts(case: &mut Case, count: usize) -> Vec<Var> {
    let width = [0, 6, 6, 5, 4, 3][count];
    let start = |_| {
        let low = case.random.i64(-3..=2);
        case.int(low, low + width)
    };
    (0..count).map(start).collect()
}

/// Lengths or demands from `least` to 3, of which about one can vary.
fn sizes(case: &mut Case, count: usize, least: i64) -> Vec<Var> {
    let size = |_| {
        let low = case.random.i64(least..=3);
        let spread = if case.random.usize(..=count) == 0 { 2 } else { 0 };
        case.int(least.max(low - spread), low)
    };
    (0..count).map(size).collect()
}

#[test]
fn no_overlap_keeps_every_pair_apart_with_or_without_order_literals() {
    check(300, |case| {
        let (count, least) = (case.random.usize(..=5), case.random.i64(-1..=1));
        let (starts, lengths) = (starts(case, count), sizes(case, count, least));
        if case.random.bool() {
            case.model.no_overlap(&starts, &lengths);
        } else {
            case.model.keep_apart(Task::list(&starts, &lengths, &lengths), 0);
        }
        Box::new(move |it| all_pairs(count, |i, j| are_apart(it, &it[count..], i, j)))
    });
}

#[test]
fn comparisons_made_before_or_after_no_overlap_keep_their_meaning() {
    check(100, |case| {
        let (starts, lengths, flags) = (starts(case, 2), sizes(case, 2, 0), case.ints(2, 0, 1));
        let mut steps = [0, 1, 2];
        case.random.shuffle(&mut steps);
        for at in steps {
            if at == 2 {
                case.model.no_overlap(&starts, &lengths);
            } else {
                let is_first =
                    case.model.compare(starts[at] + lengths[at], Relation::AtMost, starts[1 - at]);
                case.model.equivalent(is_first, flags[at].at_least(1));
            }
        }
        Box::new(|it| {
            are_apart(it, &it[2..], 0, 1)
                && (0..2).all(|at| (it[at] + it[2 + at] <= it[1 - at]) == (it[4 + at] == 1))
        })
    });
}

#[test]
fn cumulative_keeps_the_load_within_the_capacity() {
    check(300, |case| {
        let (count, least) = (case.random.usize(..=5), case.random.i64(0..=1));
        let starts = starts(case, count);
        let (lengths, demands) = (sizes(case, count, least), sizes(case, count, least));
        let (most, spread) = (case.random.i64(0..=5), case.random.i64(0..=1));
        let capacity = case.int(most - spread, most);
        case.model.cumulative(&starts, &lengths, &demands, capacity);
        Box::new(move |it| {
            (-3..12).all(|time| {
                let running =
                    (0..count).filter(|&i| (it[i]..it[i] + it[count + i]).contains(&time));
                running.map(|i| it[2 * count + i]).sum::<i64>() <= it[3 * count]
            })
        })
    });
}

#[test]
fn rectangles_do_not_overlap() {
    check(100, |case| {
        let (count, least) = (case.random.usize(..=3), case.random.i64(-1..=1));
        let (x, widths) = (case.ints(count, -1, 1), sizes(case, count, least));
        let (y, heights) = (case.ints(count, 0, 2), sizes(case, count, least));
        case.model.no_overlap_2d(&x, &y, &widths, &heights);
        Box::new(move |it| {
            let [x, widths, y, heights] = [0, 1, 2, 3].map(|at| &it[at * count..]);
            all_pairs(count, |i, j| are_apart(x, widths, i, j) || are_apart(y, heights, i, j))
        })
    });
}

/// Too many assignments to try, but a machine is also a resource with room for one.
#[test]
fn order_literals_edge_finding_and_time_tabling_agree_on_the_shortest_job_shop() {
    for seed in 0..12 {
        let shortest = |keep_apart: &dyn Fn(&mut Model, Vec<Task>)| {
            let (mut model, mut random) = (Model::new(), fastrand::Rng::with_seed(seed));
            let (makespan, demand) = (model.int(0, 300), model.constant(1));
            let mut machines = vec![Vec::new(); 4];
            for _ in 0..6 {
                random.shuffle(&mut machines);
                let mut next = makespan;
                for tasks in &mut machines {
                    let (start, length) = (model.int(0, 300), model.constant(random.i64(1..=12)));
                    model.linear(start + length, Relation::AtMost, next);
                    tasks.push(Task { start, length, demand });
                    next = start;
                }
            }
            machines.into_iter().for_each(|tasks| keep_apart(&mut model, tasks));
            model.minimize(makespan);
            Search::new(&model).solve(&Watch::never()).unwrap().bound
        };
        let by_pairs = shortest(&|model, tasks| {
            for (at, &task) in tasks.iter().enumerate() {
                tasks[..at].iter().for_each(|&other| model.order(task, other));
            }
        });
        assert_eq!(by_pairs, shortest(&|model, tasks| model.keep_apart(tasks, usize::MAX)));
        assert_eq!(by_pairs, shortest(&|model, tasks| model.keep_apart(tasks, 0)));
        let by_profile = shortest(&|model, tasks| {
            let capacity = model.constant(1);
            model.add_propagator(Energy::new(model, &tasks, capacity).unwrap());
            model.add_propagator(Timetable::new(tasks, capacity));
        });
        assert_eq!(by_pairs, by_profile);
    }
}

/// Solves for equal tasks of demand 1, with little work.
fn status(count: usize, length: i64, capacity: i64, deadline: i64) -> Status {
    let mut model = Model::new();
    let starts: Vec<_> = (0..count).map(|_| model.int(0, deadline - length)).collect();
    let [length, demand, capacity] = [length, 1, capacity].map(|value| model.constant(value));
    model.cumulative(&starts, &vec![length; count], &vec![demand; count], capacity);
    Search::new(&model).most_work(100_000_000).solve(&Watch::never()).unwrap().status
}

#[test]
fn too_much_work_for_the_time_is_seen_without_trying_every_order() {
    for capacity in [1, 3] {
        assert_eq!(status(30, 7, capacity, 210 / capacity - 1), Status::Infeasible);
        assert_eq!(status(30, 7, capacity, 210 / capacity), Status::Optimal);
    }
}

#[test]
fn a_long_horizon_or_many_tasks_cost_little() {
    assert_eq!(status(20, MAX_VALUE / 10, 2, MAX_VALUE), Status::Optimal);
    assert_eq!(status(300, 5, 1, MAX_VALUE), Status::Optimal);
}

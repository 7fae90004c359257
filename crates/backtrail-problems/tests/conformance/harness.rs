//! One expectation, from simple recursion, under every way of running a search.

use std::fmt::Debug;
use std::path::Path;

use backtrail::{
    Checkpoint, Count, Outcome, Output, Printer, Problem, Search, Shard, Status, Stop, Threads,
    merge,
};

/// The bounds that every problem in the suite meets.
pub trait Subject:
    Problem<Choice: PartialEq + Debug, Solution: PartialEq + Debug + Clone + Send>
    + Clone
    + Send
    + 'static
{
}

impl<P> Subject for P where
    P: Problem<Choice: PartialEq + Debug, Solution: PartialEq + Debug + Clone + Send>
        + Clone
        + Send
        + 'static
{
}

/// The textbook algorithm, with no kernel. It returns the number of nodes.
pub fn recurse<P: Problem>(problem: &mut P, report: &mut impl FnMut(&P)) -> u64 {
    if problem.is_solution() {
        report(problem);
    }
    let mut nodes = 1;
    for choice in problem.choices() {
        if problem.is_valid(choice.clone()) {
            problem.make(choice.clone());
            nodes += recurse(problem, report);
            problem.undo(choice);
        }
    }
    nodes
}

/// Thread counts, each with a number of nodes after which every task is paused and split.
pub const SCHEDULES: [(usize, u64); 7] =
    [(1, u64::MAX), (1, 1), (2, u64::MAX), (2, 1), (3, 2), (4, 7), (9, 3)];

pub fn search<P: Subject>(
    problem: &P,
    (threads, slice): (usize, u64),
) -> Search<'static, P, Threads> {
    Search::new(problem.clone()).threads(threads).slice_nodes(slice)
}

/// A folder for checkpoints, in memory where there is one, since each save waits for the disk.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

/// Runs a search a few nodes at a time, each time from its saved form and on other threads.
pub fn in_stages<P: Subject, T>(
    problem: &P,
    file: &Path,
    mut run: impl FnMut(Search<'static, P, Threads>) -> Outcome<T>,
) -> T {
    let mut random = fastrand::Rng::with_seed(7);
    for stage in 0.. {
        // Stages grow, so that a large tree takes a few hundred of them.
        let nodes = random.u64(1..=4 + stage * stage / 200);
        let search = search(problem, (random.usize(1..=4), random.u64(1..6))).max_nodes(nodes);
        match run(search.checkpoint(Checkpoint::new(file, "subject", ""))).answer() {
            Ok(answer) => return answer,
            Err(stop) => assert_eq!(stop, Stop::NodeLimit),
        }
    }
    unreachable!()
}

/// Runs each shard, and merges their checkpoints.
pub fn in_shards<P: Subject, T>(
    problem: &P,
    shards: u64,
    mut run: impl FnMut(Search<'static, P, Threads>) -> Outcome<T>,
) -> Result<backtrail::Merged, backtrail::Error> {
    let folder = scratch();
    let file = |number: u64| folder.path().join(number.to_string());
    for number in 1..=shards {
        let search =
            search(problem, (1 + number as usize % 3, 5)).shard(Shard::new(number, shards)?);
        run(search.checkpoint(Checkpoint::new(file(number), "subject", "")))
            .answer()
            .map(drop)
            .unwrap();
    }
    merge((1..=shards).rev().map(file))
}

pub fn assert_same_set<T: PartialEq + Debug>(actual: &[T], expected: &[T]) {
    let sorted = |items: &[T]| {
        let mut texts: Vec<_> = items.iter().map(|item| format!("{item:?}")).collect();
        texts.sort();
        texts
    };
    assert_eq!(sorted(actual), sorted(expected));
}

/// Checks every kind of answer that `problem` has, and returns its count.
pub fn conforms<P: Subject>(problem: &P) -> Count {
    backtrail::check(problem.clone()).unwrap();
    let mut all = Vec::new();
    recurse(&mut problem.clone(), &mut |state| all.push(state.solution()));
    let count = Count::from(all.len() as u64) / problem.copies();

    assert_eq!(Search::new(problem.clone()).first().answer().unwrap().as_ref(), all.first());
    for schedule in SCHEDULES {
        answers_match(&all, &count, || search(problem, schedule));
        limits_give_prefixes(&all, &count, || search(problem, schedule));
    }
    resuming_changes_nothing(problem, &all, &count);
    for shards in [1, 2, 5] {
        shards_hold_everything_once(problem, shards, &all, &count);
    }
    count
}

fn answers_match<P: Subject>(
    all: &[P::Solution],
    count: &Count,
    search: impl Fn() -> Search<'static, P, Threads>,
) {
    let counted = search().count();
    assert_eq!(*counted.status(), Status::Exhausted);
    assert_eq!(counted.answer().unwrap(), *count);
    assert_eq!(search().first().answer().unwrap().as_ref(), all.first());
    let any = search().any().answer().unwrap();
    assert!(any.map_or(all.is_empty(), |any| all.contains(&any)));
    assert_eq!(search().solutions().collect::<Vec<_>>(), all);
    assert_same_set(&search().unordered().solutions().collect::<Vec<_>>(), all);

    let mut visited = Vec::new();
    let visits = search().visit(|state| visited.push(state.solution()));
    assert_eq!((visits.answer(), visited.as_slice()), (Ok(all.len() as u64), all));
}

fn limits_give_prefixes<P: Subject>(
    all: &[P::Solution],
    count: &Count,
    search: impl Fn() -> Search<'static, P, Threads>,
) {
    for limit in [0, 1, all.len() / 2, all.len(), all.len() + 1] {
        let mut visited = Vec::new();
        let outcome = search().limit(limit as u64).visit(|state| visited.push(state.solution()));
        assert_eq!(visited, all[..limit.min(all.len())]);
        assert_eq!(
            *outcome.status(),
            if limit <= all.len() { Status::Enough } else { Status::Exhausted }
        );
        assert_eq!(search().limit(limit as u64).unordered().solutions().count(), visited.len());
        let capped = search().limit(limit as u64).count().answer().unwrap();
        assert_eq!(capped, count.clone().min(Count::from(limit as u64)));
    }
    let mut solutions = search().max_nodes(20).solutions();
    let so_far: Vec<_> = solutions.by_ref().collect();
    let outcome = solutions.finish();
    assert!(outcome.stats().nodes <= 20 && all.starts_with(&so_far));
    assert!(outcome.answer() == Err(Stop::NodeLimit) || so_far == all);
}

fn resuming_changes_nothing<P: Subject>(problem: &P, all: &[P::Solution], count: &Count) {
    let folder = scratch();
    let file = |name| folder.path().join(name);
    for _also_once_finished in 0..2 {
        assert_eq!(in_stages(problem, &file("count"), |search| search.count()), *count);
        assert_eq!(
            in_stages(problem, &file("first"), |search| search.first()).as_ref(),
            all.first()
        );
    }
    let mut visited = Vec::new();
    in_stages(problem, &file("visit"), |search| {
        search.visit(|state| visited.push(state.solution()))
    });
    assert_eq!(visited, all);

    // An iterator that is left early has solutions in hand that it never gave out.
    let mut taken = Vec::new();
    for stage in 1.. {
        let checkpoint = Checkpoint::new(file("take"), "subject", "");
        let mut solutions =
            search(problem, (1 + stage % 4, 50)).unordered().checkpoint(checkpoint).solutions();
        taken.extend(solutions.by_ref().take(stage * stage));
        if solutions.finish().answer() != Err(Stop::Cancelled) {
            break;
        }
    }
    assert_same_set(&taken, all);
}

fn shards_hold_everything_once<P: Subject>(
    problem: &P,
    shards: u64,
    all: &[P::Solution],
    count: &Count,
) {
    assert_eq!(in_shards(problem, shards, |search| search.count()).unwrap().count(), Some(count));
    let first = in_shards(problem, shards, |search| search.first()).unwrap();
    assert_eq!(first.solution(problem.clone()).unwrap().as_ref(), all.first());

    let mut visited = Vec::new();
    let listed =
        in_shards(problem, shards, |search| search.visit(|state| visited.push(state.solution())));
    assert!(listed.unwrap_err().to_string().contains("listing"));
    assert_same_set(&visited, all);
}

/// Checks that `printer`, with its kernel, writes what its plain `print` does.
pub fn prints_alike<P: Subject>(problem: &P, printer: &(impl Printer<P> + Clone + Send)) {
    let (mut all, mut plain) = (Vec::new(), printer.clone());
    recurse(&mut problem.clone(), &mut |state| {
        let mut bytes = Vec::new();
        plain.print(state, &mut bytes);
        all.push(bytes);
    });
    let expected = |limit: usize| [b"<", &all[..limit].join(&b"; "[..])[..], b">"].concat();

    for (schedule, limit) in
        SCHEDULES.into_iter().zip([all.len(), all.len(), all.len() / 2].into_iter().cycle())
    {
        let mut bytes = Vec::new();
        let output = Output::stream(&mut bytes).separator("; ").enclosed("<", ">");
        let search = Search::new(problem.clone()).threads(schedule.0).slice_nodes(schedule.1);
        let written = search.limit(limit as u64).write(printer.clone(), output);
        assert_eq!(written.answer(), Ok(limit as u64));
        assert_eq!(bytes, expected(limit));
    }
    let folder = scratch();
    let file = folder.path().join("output");
    in_stages(problem, &folder.path().join("state"), |search| {
        search.write(printer.clone(), Output::file(&file).separator("; ").enclosed("<", ">"))
    });
    assert_eq!(std::fs::read(file).unwrap(), expected(all.len()));
}

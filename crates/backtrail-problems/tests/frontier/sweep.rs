//! The sweep on threads, on disk, in shards and through checkpoints.

use std::fs;
use std::path::Path;
use std::time::Duration;

use backtrail::{Checkpoint, Count, Shard, Stop, Watch};
use backtrail_problems::SweepOptions;
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::count::{Sweep, What};
use backtrail_problems::knight::{Tours, counting};

/// The closed tours of 6×7, from OEIS A175881.
const TOURS: u64 = 1_067_638;

fn tours(options: SweepOptions) -> Result<Count, Stop> {
    let problem = counting(&Tours::new(6, 7).unwrap().closed()).unwrap();
    problem.sweep(options, &Watch::never(), |_| {}).map(Option::unwrap)
}

fn saving(file: &Path, most_frontiers: Option<u64>) -> SweepOptions {
    let checkpoint = Checkpoint::new(file, "tours", "").every(Duration::ZERO);
    SweepOptions { checkpoint: Some(checkpoint), most_frontiers, ..Default::default() }
}

#[test]
fn threads_and_memory_never_change_a_count() {
    for (threads, memory) in [(3, 1 << 30), (1, 0), (2, 100_000)] {
        assert_eq!(tours(SweepOptions { threads, memory, ..Default::default() }).unwrap(), TOURS);
    }
}

#[test]
fn counts_that_outgrow_a_word_pass_through_the_disk() {
    let problem = counting(&Tours::new(3, 300).unwrap().closed()).unwrap();
    let count = |options| problem.sweep(options, &Watch::never(), |_| {}).ok().flatten();
    let folder = tempfile::tempdir().unwrap();
    let mut runs = (0..1000).map(|_| count(saving(&folder.path().join("saved"), Some(1))));
    assert_eq!(runs.next(), Some(None));
    assert_eq!(runs.flatten().next().unwrap(), count(SweepOptions::default()).unwrap());
}

#[test]
fn a_count_resumes_with_other_resources_and_leaves_only_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let mut runs = (0..1000).map(|run| {
        let (threads, memory) = [(1, 0), (3, 1 << 30)][run % 2];
        tours(SweepOptions { threads, memory, ..saving(&file, Some(20_000)) })
    });
    assert_eq!(runs.next(), Some(Err(Stop::NodeLimit)));
    assert_eq!(runs.find(|result| *result != Err(Stop::NodeLimit)), Some(Ok(TOURS.into())));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(tours(saving(&file, Some(0))).unwrap(), TOURS);
}

#[test]
fn a_damaged_or_missing_level_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    assert_eq!(tours(saving(&file, Some(50_000))), Err(Stop::NodeLimit));
    let levels = fs::read_dir(folder.path().join("saved.data")).unwrap();
    let level = levels.map(|entry| entry.unwrap().path()).max().unwrap();
    let bytes = fs::read(&level).unwrap();
    let refusal = || tours(saving(&file, None)).unwrap_err().to_string();

    fs::write(&level, &bytes[1..]).unwrap();
    assert!(refusal().contains("damaged"));
    fs::remove_file(&level).unwrap();
    assert!(refusal().contains("start afresh"));
    fs::write(&level, bytes.iter().map(|byte| byte ^ 1).collect::<Vec<_>>()).unwrap();
    assert!(refusal().contains("damaged"));
}

#[test]
fn the_users_files_in_a_checkpoints_folder_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (file, own) = (folder.path().join("game"), folder.path().join("game.data/level-1"));
    fs::create_dir(own.parent().unwrap()).unwrap();
    fs::write(&own, "mine").unwrap();
    assert_eq!(tours(saving(&file, Some(1))), Err(Stop::NodeLimit));
    assert_eq!(fs::read_to_string(own).unwrap(), "mine");
}

#[test]
fn a_file_in_place_of_the_folder_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    fs::write(folder.path().join("game.data"), "mine").unwrap();
    assert!(tours(saving(&file, None)).unwrap_err().to_string().contains("another name"));
    assert!(!file.exists());
}

#[test]
fn any_number_of_shards_add_up() {
    let open = |rows, columns| Tours::new(rows, columns).unwrap();
    for (board, whole) in [(open(6, 6).closed(), 9862), (open(5, 5), 1728), (open(3, 4), 16)] {
        let problem = counting(&board).unwrap();
        for of in [2, 3, 8, 13] {
            let share = |number| {
                let shard = Shard::new(number, of).unwrap();
                let options = SweepOptions { shard, ..Default::default() };
                problem.sweep(options, &Watch::never(), |_| {}).unwrap().unwrap()
            };
            assert_eq!((1..=of).map(share).sum::<Count>(), whole, "{of}");
        }
    }
}

#[test]
fn shards_add_up_through_stops() {
    let folder = tempfile::tempdir().unwrap();
    let files = [1, 2].map(|number| folder.path().join(number.to_string()));
    for (file, number) in files.iter().zip(1..) {
        let shard = Shard::new(number, 2).unwrap();
        let run = |_| tours(SweepOptions { shard, ..saving(file, Some(50_000)) }).ok();
        let share = (0..1000).find_map(run).unwrap().to_u64().unwrap();
        assert!((TOURS / 8..7 * TOURS / 8).contains(&share), "{share}");
    }
    assert_eq!(backtrail::merge(files).unwrap().count(), Some(&TOURS.into()));
}

#[test]
fn a_graph_of_several_blocks_is_counted_through_stops_and_shards() {
    // Two 8×8 grids that share a corner. OEIS A007764 has the paths across one.
    let across = (0..64).filter(|at| at % 8 > 0).map(|at| (at - 1, at));
    let grid = across.chain((8..64).map(|at| (at - 8, at)));
    let graph = Graph::numbered(127, grid.flat_map(|(a, b)| [(a, b), (a + 63, b + 63)]), false);
    let sweep = Sweep::plan(&graph, What::Paths(0, 126), None, &Watch::never()).unwrap();
    let paths = Count::from(789_360_053_252) * Count::from(789_360_053_252);

    for by_length in [false, true] {
        let run = |options| sweep.run(by_length, options, &Watch::never(), |_| {});
        let folder = tempfile::tempdir().unwrap();
        let files = [1, 2].map(|number| folder.path().join(number.to_string()));
        for (file, number) in files.iter().zip(1..) {
            let (shard, most) =
                (Shard::new(number, 2).unwrap(), if by_length { 40_000 } else { 1 });
            let mut runs =
                (0..1000).map(|_| run(SweepOptions { shard, ..saving(file, Some(most)) }));
            assert_eq!(runs.next(), Some(Err(Stop::NodeLimit)));
            assert!(
                !runs.find(|result| *result != Err(Stop::NodeLimit)).unwrap().unwrap().is_empty()
            );
        }
        let merged = backtrail::merge(files).unwrap();
        assert_eq!(merged.count(), Some(&paths));
        let lengths = by_length.then(|| run(SweepOptions::default()).unwrap());
        assert_eq!(merged.tally().ok(), lengths);
    }
}

use std::fs;
use std::path::Path;
use std::time::Duration;

use backtrail::{Cancel, Checkpoint, Output, Search, Shard, Stop};

use crate::{Uniform, endless, failure, print_path, uniform};

fn saving_to<'a>(file: &Path) -> Search<'a, Uniform> {
    Search::new(uniform(3, 4)).checkpoint(Checkpoint::new(file, "uniform", "3x4"))
}

fn stop_early(file: &Path) -> Vec<u8> {
    assert_eq!(saving_to(file).max_nodes(30).count().answer(), Err(Stop::NodeLimit));
    fs::read(file).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn a_resumed_search_repeats_no_node_and_leaves_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    stop_early(&file);
    let outcome = saving_to(&file).count();
    assert_eq!((outcome.stats().nodes, outcome.stats().resumed), (121, true));
    assert_eq!(saving_to(&file).max_nodes(0).count().answer().unwrap(), 81);
    assert_eq!(names_in(folder.path()), ["state"]);
}

#[test]
fn a_file_of_another_search_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    let saved = stop_early(&file);
    let named = |name, input| Checkpoint::new(&file, name, input);
    let count = |checkpoint| failure(Search::new(uniform(3, 4)).checkpoint(checkpoint).count());
    for (message, reason) in [
        (count(named("other", "3x4")), r#"its problem is "uniform", not "other""#),
        (count(named("uniform", "3x5")), r#"its input is "3x4", not "3x5""#),
        (count(named("uniform", "3x4").tree_version(2)), "choice order is 1, not 2"),
        (failure(saving_to(&file).first()), r#"its mode is "count", not "first""#),
        (failure(saving_to(&file).limit(5).count()), "its limit is none, not 5"),
        (
            failure(saving_to(&file).shard(Shard::new(1, 2).unwrap()).count()),
            "shard is 1/1, not 1/2",
        ),
    ] {
        assert!(message.contains(reason), "{message}");
    }
    assert_eq!(fs::read(&file).unwrap(), saved);
}

#[test]
fn long_inputs_that_differ_only_at_the_end_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    let count = |end| {
        Search::new(uniform(2, 2))
            .checkpoint(Checkpoint::new(&file, "", "é".repeat(9999) + end))
            .count()
    };
    assert_eq!(count("a").answer().unwrap(), 4);
    assert!(fs::metadata(&file).unwrap().len() < 1000);
    assert!(failure(count("b")).contains("input's hash"));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    let good = stop_early(&file);
    for at in 0..good.len() {
        let mut changed = good.clone();
        changed[at] ^= 0x11;
        for bad in [&good[..at], &changed] {
            fs::write(&file, bad).unwrap();
            let message = failure(saving_to(&file).count());
            assert!(
                message.contains("is damaged") || message.contains("is not a checkpoint"),
                "{message}"
            );
            assert_eq!(fs::read(&file).unwrap(), bad);
        }
    }
    fs::write(&file, "backtrail checkpoint 2 anything").unwrap();
    assert!(failure(saving_to(&file).count()).contains("from a newer Backtrail"));
}

#[test]
fn a_tree_that_has_changed_is_noticed_on_replay() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    stop_early(&file);
    let narrower = Search::new(uniform(1, 4)).checkpoint(Checkpoint::new(&file, "uniform", "3x4"));
    assert!(failure(narrower.count()).starts_with("the search tree has changed"));
}

#[test]
fn two_searches_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    let holder = saving_to(&file).solutions();
    assert!(failure(saving_to(&folder.path().join("./state")).visit(|_| {})).contains("is in use"));
    drop(holder);
    assert_eq!(saving_to(&file).visit(|_| {}).answer(), Ok(81));
}

#[test]
fn a_failed_save_stops_the_search_and_keeps_the_last_good_state() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    let checkpoint = Checkpoint::new(&file, "endless", "").every(Duration::ZERO);
    let (draft, mut visits) = (folder.path().join(".state.new"), 0);
    let outcome =
        Search::new(endless()).checkpoint(checkpoint.clone()).slice_nodes(20).visit(|_| {
            visits += 1;
            if visits == 100 {
                fs::create_dir(&draft).unwrap();
            }
        });
    assert!(failure(outcome).starts_with("cannot save checkpoint"));

    fs::remove_dir(draft).unwrap();
    let cancel = Cancel::new();
    cancel.cancel();
    let kept = Search::new(endless()).checkpoint(checkpoint).cancel_on(&cancel).visit(|_| {});
    assert!((80..100).contains(&kept.partial()));
}

#[test]
fn a_listing_resumes_only_into_the_file_that_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let (file, listing) = (folder.path().join("state"), folder.path().join("listing"));
    let write = |nodes| saving_to(&file).max_nodes(nodes).write(print_path, Output::file(&listing));
    assert_eq!(write(30).answer(), Err(Stop::NodeLimit));
    let start = fs::read_to_string(&listing).unwrap();

    for other in [&start[..start.len() - 1], &start.replace('1', "2")] {
        fs::write(&listing, other).unwrap();
        assert!(failure(write(999)).contains("is not the file that the checkpoint wrote"));
        assert_eq!(fs::read_to_string(&listing).unwrap(), other);
    }
    let to_stream = saving_to(&file).write(print_path, Output::stream(Vec::new()));
    assert!(failure(to_stream).contains("went to a file"));

    fs::write(&listing, start + "[written after the last sa").unwrap();
    assert_eq!(write(999).answer(), Ok(81));
    assert_eq!(fs::read_to_string(&listing).unwrap().len(), 81 * "[0, 0, 0, 0]\n".len());
}

#[test]
fn a_stream_carries_on_unless_it_is_enclosed() {
    let folder = tempfile::tempdir().unwrap();
    let print = |tree: &Uniform, out: &mut Vec<u8>| out.push(b'0' + tree.path[0] as u8);
    for (open, close, expected) in [("", "", "0,1,2,3"), ("[", "]", "[0,1][2,3]")] {
        let mut bytes = Vec::new();
        for _ in 0..2 {
            let checkpoint = Checkpoint::new(folder.path().join(expected), "", "");
            let output = Output::stream(&mut bytes).separator(",").enclosed(open, close);
            let _ =
                Search::new(uniform(4, 1)).checkpoint(checkpoint).max_nodes(3).write(print, output);
        }
        assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    }
}

#[test]
fn the_output_cannot_be_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state");
    assert!(
        failure(saving_to(&file).write(print_path, Output::file(&file))).contains("cannot be both")
    );
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn an_answer_outlives_the_failure_of_the_last_save() {
    let folder = tempfile::tempdir().unwrap();
    let block_saves = |_: &Uniform| drop(fs::create_dir(folder.path().join(".state.new")));
    let outcome = saving_to(&folder.path().join("state")).visit(block_saves);
    assert!(outcome.is_complete() && matches!(outcome.clone().answer(), Err(Stop::Failed(_))));
    assert_eq!(outcome.partial(), 81);
    assert!(!Search::new(uniform(3, 4)).max_nodes(9).count().is_complete());
}

//! Checkpoints that release 0.1 wrote, which every later release must resume. They pin the file
//! format, each tree and the dealing of shards: add files, and never write these again.

use std::fs;
use std::path::Path;
use std::time::Duration;

use backtrail::Cluster;
use backtrail_catalog::entries::Queens;
use backtrail_catalog::{Question, Request, Saving, Settings, answer, remote_worker};
use backtrail_problems::queens::{Board, Order};

use crate::harness::{Folder, run};

fn copy_of_saved_files() -> Folder {
    let folder = Folder::new();
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/saved");
    for file in fs::read_dir(saved).unwrap().map(Result::unwrap) {
        folder.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    folder
}

/// Runs a part-way search to its end, and returns what it prints.
#[track_caller]
fn resume(folder: &Folder, name: &str, line: &str) -> String {
    let file = format!("{name}.checkpoint");
    assert!(folder.saved_nodes(&file) > 0 && folder.state(&file)["tasks"][0].is_object());
    folder.run(&format!("{line} --checkpoint {file}")).answer()
}

/// Changes a checkpoint, and gives it the right checksum.
fn rewrite(folder: &Folder, name: &str, change: impl Fn(&mut serde_json::Value)) {
    let mut state = folder.state(name);
    change(&mut state);
    let body = format!("{state}\n");
    let checksum = crc32fast::hash(body.as_bytes());
    folder.write(name, format!("backtrail checkpoint 1 crc32 {checksum:08x}\n{body}"));
}

#[test]
fn saved_counts_resume() {
    let folder = copy_of_saved_files();
    for (name, line, count) in [
        ("halves-even", "queens 14 --count", "365596\n"),
        ("halves-odd", "queens 13 --count", "73712\n"),
        ("halves-distinct", "queens 13 --count --distinct", "9233\n"),
        ("halves-constrained", "queens --board board.txt --count", "541\n"),
    ] {
        assert_eq!(resume(&folder, name, line), count, "{name}");
    }
}

#[test]
fn a_saved_search_for_the_first_board_resumes() {
    assert_eq!(
        resume(&copy_of_saved_files(), "lookahead-first", "queens 22 --first --format columns"),
        "0 2 4 1 3 9 13 16 19 12 18 21 17 7 20 11 8 5 15 6 10 14\n"
    );
}

#[test]
fn saved_listings_resume_at_the_next_solution() {
    let folder = copy_of_saved_files();
    for (name, line, next, solutions_left) in [
        ("queens", "queens 10 --format columns", "5 3 8 4 2 9 6 1 7 0", 315),
        (
            "queens-distinct",
            "queens 10 --distinct --by columns --format columns",
            "7 2 0 6 1 9 5 3 8 4",
            25,
        ),
        ("permute-swap", "permute a b c d e f g h i", "f d i b e a g h c", 146880),
        ("permute-lex", "permute a b c d e f g h i --order lex -k 8", "d g b a c e f h", 216000),
        ("permute-distinct", "permute a b a c b d e a f --distinct", "d b e c b a a a f", 9480),
        ("permute-skip", "permute a b c d e f g h --skip 12345", "d f c a e b g h", 22320),
        ("combine", "combine -k 7 a b c d e f g h i j k l m n o p q r", "b e i j k l m", 13408),
        (
            "combine-distinct",
            "combine -k 7 a b c a d e f b g h i j c k l m n o --distinct",
            "b b e f g h i",
            5181,
        ),
        ("subsets", "subsets a b c d e f g h i j k l m n o", "b c d k", 14364),
    ] {
        let rest = resume(&folder, name, line);
        assert_eq!(rest.lines().next(), Some(next), "{name}");
        assert_eq!(rest.lines().count(), solutions_left, "{name}");
        assert!(run(line).answer().ends_with(&rest), "{name}");
    }
}

#[test]
fn a_saved_listing_completes_its_file() {
    let (folder, line) = (copy_of_saved_files(), "queens 7 --format json");
    assert_eq!(resume(&folder, "listing", &format!("{line} -o listing.json")), "");
    run(line).prints(&folder.read("listing.json"));
}

/// The first names its own depth to cut at, and the engine found one for the second.
const SHARDED: [(&str, &str, &str); 2] = [
    ("halves", "queens 13 --count", "73712\n"),
    ("rows", "queens --board board.txt --count --distinct", "523\n"),
];

fn merge_line(name: &str) -> String {
    format!(
        "merge {}",
        [1, 2, 3].map(|number| format!("{name}-shard-{number}.checkpoint")).join(" ")
    )
}

#[test]
fn a_saved_shard_resumes_and_merges_with_finished_ones() {
    let folder = copy_of_saved_files();
    for (name, line, count) in SHARDED {
        resume(&folder, &format!("{name}-shard-2"), &format!("{line} --shard 2/3"));
        folder.run(&merge_line(name)).prints(count);
    }
}

#[test]
fn a_new_shard_merges_with_saved_ones() {
    let folder = copy_of_saved_files();
    for (name, line, count) in SHARDED {
        let file = format!("{name}-shard-2.checkpoint");
        fs::remove_file(folder.path(&file)).unwrap();
        folder.run(&format!("{line} --shard 2/3 --checkpoint {file}")).exits(0, "");
        folder.run(&merge_line(name)).prints(count);
    }
}

#[test]
fn a_saved_count_of_a_large_board_keeps_its_tree_and_matches_new_shards() {
    let folder = copy_of_saved_files();
    for (shard, tree) in [(1, "queens by halves"), (2, "queens by parts")] {
        let file = format!("halves-24-shard-{shard}.checkpoint");
        let line = format!("queens 24 --count --shard {shard}/2 --timeout 0.2s");
        folder.run(&format!("{line} --checkpoint {file}")).exits(3, "time limit");
        assert_eq!(folder.state(&file)["search"]["problem"], tree);
    }
    let merged = folder.run("merge halves-24-shard-1.checkpoint halves-24-shard-2.checkpoint");
    merged.is_refused("shard 1/2 is unfinished");
    merged.is_refused("shard 2/2 is unfinished");
}

#[test]
fn finished_shards_of_a_large_board_merge_across_its_two_trees() {
    let (folder, old, new) = (copy_of_saved_files(), "halves-23-finished.checkpoint", "new");
    // This shard is one split, for which release 0.1 printed the same.
    let line = format!("queens 23 --count --shard 7000001/10000000 --checkpoint {new}");
    assert_eq!(folder.run(&line).exits(0, ""), "994632\n");

    // A whole set would take hours, so these two are renumbered to make one.
    for (file, tree, number) in [(old, "queens by halves", 1), (new, "queens by parts", 2)] {
        assert_eq!(folder.state(file)["search"]["problem"], tree);
        rewrite(&folder, file, |state| {
            (state["shard"]["number"], state["shard"]["of"]) = (number.into(), 2.into());
        });
    }
    for files in [[old, new], [new, old]] {
        folder.run(&format!("merge {}", files.join(" "))).prints(&format!("{}\n", 802904 + 994632));
    }
}

/// A cluster of one worker, which does each job as it is sent.
struct OneWorker<F>(F, Option<String>);

impl<F: FnMut(&str) -> Result<String, backtrail::Error>> Cluster for OneWorker<F> {
    fn capacity(&self) -> usize {
        1
    }

    fn send(&mut self, job: String, _: Duration) {
        self.1 = Some(self.0(&job).unwrap());
    }

    fn receive(&mut self, _: Duration) -> Option<String> {
        self.1.take()
    }
}

#[test]
fn a_cluster_walks_the_tree_of_a_saved_count() {
    // All that is left in this file is one subtree, which release 0.1 counted too.
    let (folder, name) = (copy_of_saved_files(), "halves-24-rows.checkpoint");
    let entry = Queens::new(Board::new(24).unwrap(), false, Order::Rows).unwrap();
    let worker = remote_worker(&entry, Question::Count, &Settings::default()).unwrap();
    let settings = Settings {
        checkpoint: Some(Saving { file: folder.path(name), ..Saving::default() }),
        cluster: Some(Box::new(OneWorker(worker, None))),
        ..Settings::default()
    };
    let reply = answer(&entry, Request::new(Question::Count, settings)).unwrap();
    assert!(reply.is_complete, "{:?}", reply.stop);
    assert_eq!(folder.state(name)["tally"]["found"], "804");
}

#[test]
fn saved_searches_of_a_sudoku_resume() {
    let folder = copy_of_saved_files();
    assert_eq!(resume(&folder, "sudoku-count", "sudoku sudoku-6.txt --count"), "45696\n");
    let line = "sudoku sudoku-9.txt --limit 30000";
    let rest = resume(&folder, "sudoku-listing", line);
    assert_eq!(rest.lines().count(), 522);
    assert!(folder.run(line).answer().ends_with(&rest));
}

#[test]
fn saved_searches_for_tours_and_paths_resume() {
    let folder = copy_of_saved_files();
    for (name, line, count) in [
        ("knight-closed", "knight 6 --closed --count", "9862\n"),
        ("knight-open", "knight 5x6 --count", "37568\n"),
        ("maze-count", "maze maze.txt --count", "2360\n"),
    ] {
        assert_eq!(resume(&folder, name, line), count, "{name}");
    }
    for (name, line, solutions_left) in [
        ("knight-listing", "knight 5x6 --all --format jsonl", 22852),
        ("maze-listing", "maze maze.txt --all --format jsonl", 1612),
    ] {
        let rest = resume(&folder, name, line);
        assert_eq!(rest.lines().count(), solutions_left, "{name}");
        assert!(folder.run(line).answer().ends_with(&rest), "{name}");
    }
}

#[test]
fn saved_searches_of_covers_and_models_resume() {
    let folder = copy_of_saved_files();
    for (name, line, answer) in [
        ("cover-count", "cover matrices.dlx --count", "1042\n"),
        ("model-count", "solve model.toml --count", "7846\n"),
        (
            "model-best",
            "solve model.toml",
            "g=1 a=5 b=4 c=0 d=3 e=0 f=\"x\" h=2  # objective: 23\n",
        ),
    ] {
        assert_eq!(resume(&folder, name, line), answer, "{name}");
    }
    for (name, line, solutions_left) in [
        ("cover-listing", "cover matrices.dlx --all --format jsonl", 594),
        ("model-listing", "solve model.toml --all", 3401),
    ] {
        let rest = resume(&folder, name, line);
        assert_eq!(rest.lines().count(), solutions_left, "{name}");
        assert!(folder.run(line).answer().ends_with(&rest), "{name}");
    }
}

/// Python's files differed from the command's in these fields alone.
#[test]
fn what_python_saved_for_any_board_or_the_first_sudoku_resumes() {
    let folder = copy_of_saved_files();
    rewrite(&folder, "lookahead-first.checkpoint", |state| state["search"]["mode"] = "any".into());
    assert!(
        resume(&folder, "lookahead-first", "queens 22 --any --format columns").starts_with("0 2 4")
    );

    let line = "sudoku 1...............";
    folder.run(&format!("{line} --count --max-nodes 0 --checkpoint sudoku")).exits(3, "");
    rewrite(&folder, "sudoku", |state| {
        let search = &mut state["search"];
        (search["problem"], search["mode"]) = ("sudoku".into(), "first".into());
    });
    folder.run(&format!("{line} --first --checkpoint sudoku")).prints("1234341221434321\n");
}

//! Stopping and resuming with `--checkpoint`.

use std::fs;

use crate::harness::{ENDLESS, Folder, Running, assert_same_text, run, wait_until};

const COUNT: &str = "queens 12 --count --checkpoint state";
const LISTING: &str = "queens 9 --checkpoint state -o out";

/// Runs `line` to its end, `nodes` at a time and on changing threads, and joins what it prints.
fn in_stages(folder: &Folder, line: &str, nodes: u64) -> String {
    let mut printed = String::new();
    for stage in 0.. {
        let threads = 1 + stage % 4;
        let ended =
            folder.run(&format!("{line} --checkpoint state --max-nodes {nodes} -j {threads}"));
        if ended.code == Some(0) {
            assert!(stage > 0, "{line} never stopped");
            return printed + &ended.stdout;
        }
        printed += ended.exits(3, "run the same command to resume from state");
    }
    unreachable!()
}

fn stopped(line: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{line} --max-nodes 150 -j 1")).exits(3, "node limit");
    folder
}

#[track_caller]
fn assert_refused_and_untouched(folder: &Folder, line: &str, cause: &str) {
    let before = folder.read("state");
    folder.run(line).is_refused(cause);
    assert_eq!(folder.read("state"), before);
}

#[test]
fn a_search_resumes_after_a_node_limit_on_any_threads() {
    for (line, nodes) in [
        ("queens 12 --count", 40),
        ("queens 11 --count --distinct", 40),
        ("queens 12 --count --fix c4", 40),
        ("queens 22 --first", 40),
        ("queens 8", 300),
        ("queens 8 --limit 30 --format columns", 200),
        ("permute a b c d e f g h", 3),
    ] {
        assert_same_text(&in_stages(&Folder::new(), line, nodes), &run(line).answer(), line);
    }
}

#[test]
fn a_resumed_file_is_the_uninterrupted_one() {
    for format in ["text", "json"] {
        let (folder, line) = (Folder::new(), format!("queens 9 --format {format}"));
        assert_eq!(in_stages(&folder, &format!("{line} -o out"), 900), "");
        folder.run(&line).prints(&folder.read("out"));
    }
}

#[test]
fn a_search_resumes_on_another_instruction_set() {
    let folder = stopped(COUNT);
    let mut command = folder.command(COUNT);
    let running = Running::start(command.env("BACKTRAIL_SIMD", "scalar"));
    running.finish().prints("14200\n");
}

#[test]
fn a_time_limit_saves_the_search() {
    let folder = Folder::new();
    folder.run(&format!("{ENDLESS} --checkpoint state --timeout 50ms")).exits(3, "time limit");
    assert!(folder.state("state")["elapsed_ms"].as_u64().unwrap() >= 50);
}

#[test]
fn a_finished_checkpoint_answers_without_searching() {
    for line in ["queens 12 --count", "queens 12 --first", "queens 8 --format json -o out"] {
        let (folder, line) = (Folder::new(), format!("{line} --checkpoint state"));
        let answer = folder.run(&line).answer();
        let files = || ["state", "out"].map(|name| fs::read(folder.path(name)).ok());
        let before = files();
        folder.run(&format!("{line} --max-nodes 0")).prints(&answer);
        assert_eq!(files(), before);
    }
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_left_untouched() {
    let folder = stopped(COUNT);
    let good = folder.read("state");
    for (contents, cause) in [
        (good.replace("\"nodes\":", "\"nodes\":1"), "state is damaged"),
        (good[..good.len() / 2].to_owned(), "state is damaged"),
        (good.replace('\n', "\r\n"), "line endings"),
        (good.replace("checkpoint 1 ", "checkpoint 999 "), "from a newer Backtrail"),
        ("my notes\n".to_owned(), "state is not a checkpoint"),
        (String::new(), "state is not a checkpoint"),
    ] {
        folder.write("state", contents);
        assert_refused_and_untouched(&folder, COUNT, cause);
        assert_refused_and_untouched(&folder, "merge state", cause);
    }
}

#[test]
fn a_file_of_another_search_is_refused_and_left_untouched() {
    let folder = stopped(COUNT);
    for (line, cause) in [
        ("queens 13 --count", "its input"),
        ("queens 12 --count --distinct", "its input"),
        ("queens 12 --count --fix a1", "its input"),
        ("queens 12 --count --limit 9", "its limit"),
        ("queens 12 --count --shard 1/2", "its shard"),
        ("queens 12 --first", "its mode"),
        ("permute a b --count", "its problem"),
    ] {
        let cause = format!("state is a checkpoint of another search: {cause}");
        assert_refused_and_untouched(&folder, &format!("{line} --checkpoint state"), &cause);
    }
}

#[test]
fn every_flag_that_changes_a_listing_makes_it_another_search() {
    let (folder, line) = (Folder::new(), "permute a b c --checkpoint state");
    folder.run(line).exits(0, "");
    for flag in
        ["d", "-k 2", "--order lex", "--distinct", "--skip 1", "--separator ,", "--format jsonl"]
    {
        assert_refused_and_untouched(&folder, &format!("{line} {flag}"), "another search");
    }
    let folder = stopped(LISTING);
    for flag in ["--by columns", "--distinct", "--format json", "--unordered"] {
        assert_refused_and_untouched(&folder, &format!("{LISTING} {flag}"), "another search");
    }
}

#[test]
fn a_listing_resumes_only_into_the_file_that_it_wrote() {
    let folder = stopped(LISTING);
    assert_refused_and_untouched(&folder, "queens 9 --checkpoint state", "the same output");
    folder.write("out", "my notes\n");
    assert_refused_and_untouched(&folder, LISTING, "out is not the file");
    assert_eq!(folder.read("out"), "my notes\n");
    fs::remove_file(folder.path("out")).unwrap();
    assert_refused_and_untouched(&folder, LISTING, "out is missing");
}

#[test]
fn two_processes_cannot_share_a_file() {
    let (folder, line) = (Folder::new(), format!("{ENDLESS} --checkpoint state -j 1"));
    let owner = folder.start(&line);
    wait_until(|| folder.path("state").exists());
    let briefly = format!("{line} --max-nodes 1");
    folder.run(&briefly).is_refused("state is in use by another search");
    drop(owner);
    folder.run(&briefly).exits(3, "node limit");
}

#[test]
fn a_checkpoint_that_cannot_be_made_is_refused_before_the_search() {
    run(&format!("{ENDLESS} --checkpoint absent/state")).is_refused("absent/state");
    run(&format!("{ENDLESS} --checkpoint .")).is_refused("not a regular file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_keeps_the_last_good_state() {
    let folder = stopped(COUNT);
    std::os::unix::fs::symlink("/dev/full", folder.path(".state.new")).unwrap();
    assert_refused_and_untouched(&folder, COUNT, "cannot save checkpoint state: No space");
    folder.run(COUNT).prints("14200\n");
}

#[test]
fn a_save_that_fails_part_way_through_a_search_is_reported() {
    let (folder, line) = (Folder::new(), format!("{ENDLESS} --checkpoint state -j 1"));
    let running = folder.start(&format!("{line} --checkpoint-every 5ms"));
    wait_until(|| folder.saved_nodes("state") > 0);
    // A folder in the draft's place stops even the superuser, whom permissions do not.
    wait_until(|| fs::create_dir(folder.path(".state.new")).is_ok());
    running.finish().is_refused("cannot save checkpoint state");
    fs::remove_dir(folder.path(".state.new")).unwrap();
    folder.run(&format!("{line} --max-nodes 1")).exits(3, "node limit");
}

#[test]
fn two_searches_cannot_share_an_output_file() {
    let folder = Folder::new();
    let _running = folder.start("queens 30 --checkpoint state --checkpoint-every 5ms -o out -j 1");
    wait_until(|| folder.saved_nodes("state") > 0);
    folder.run("queens 6 --checkpoint other -o out").is_refused("another running search");
}

#[test]
fn a_finished_listing_that_has_grown_or_gone_is_refused() {
    let folder = Folder::new();
    folder.run(LISTING).prints("");
    let grown = folder.read("out") + "my notes\n";
    folder.write("out", &grown);
    folder.run(LISTING).is_refused("out is not the file that the checkpoint wrote");
    assert_eq!(folder.read("out"), grown);
    fs::remove_file(folder.path("out")).unwrap();
    folder.run(LISTING).is_refused("out is missing");
}

#[test]
fn a_stop_says_what_resuming_will_take() {
    let folder = Folder::new();
    folder.run("queens 9 --checkpoint listing --max-nodes 99").exits(3, "with >>, not >");
    folder.run("queens 9 --checkpoint shard --shard 1/2 --timeout 0").exits(3, "too soon to save");
    folder.run("queens 9 --checkpoint -").is_refused("needs a file");
}

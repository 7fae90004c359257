//! What reaches the output is whole and as it was asked for, or the run says why not.

use std::fs::{File, OpenOptions};
use std::process::Command;

use crate::harness::{Ended, Folder, Running, run, wait_until};

const MODEL: &str = "maximize = 'x + y'\n[variables]\nx = [1, 2, 3, 4]\ny = [1, 2, 3, 4]\n";

/// Runs `line > out`, or `line >> out`.
fn redirected(folder: &Folder, line: &str, appends: bool) -> Ended {
    let mut options = OpenOptions::new();
    let file = options.create(true).write(true).append(appends).truncate(!appends);
    Running::start(folder.command(line).stdout(file.open(folder.path("out")).unwrap())).finish()
}

#[test]
fn a_listing_does_not_resume_into_a_file_that_was_emptied() {
    for first_run in ["--max-nodes 500", ""] {
        let (folder, line) = (Folder::new(), "queens 8 --checkpoint state -j 1");
        assert!(redirected(&folder, &format!("{line} {first_run}"), false).code != Some(2));
        let saved = folder.read("state");
        redirected(&folder, line, false).is_refused("for the whole listing, delete");
        assert_eq!(folder.read("state"), saved);
    }
}

#[test]
fn a_listing_that_is_appended_in_pieces_has_one_heading() {
    let (folder, line) = (Folder::new(), "solve m.toml --all --format csv");
    folder.write("m.toml", MODEL);
    let in_pieces = format!("{line} --checkpoint state --max-nodes 3 -j 1");
    wait_until(|| redirected(&folder, &in_pieces, true).code == Some(0));
    redirected(&folder, &in_pieces, true).prints("");
    assert_eq!(folder.read("out"), folder.run(line).answer());
}

#[test]
fn the_output_files_name_chooses_the_format() {
    let folder = Folder::new();
    folder.write("m.toml", MODEL);
    for (line, file, format) in [
        ("queens 6 --first", "board.svg", "svg"),
        ("queens 6", "boards.JSON", "json"),
        ("permute a b", "orders.ndjson", "jsonl"),
        ("solve m.toml --all", "all.csv", "csv"),
        ("queens 6 --count", "count.csv", "text"),
        ("queens 6 --format columns", "chosen.json", "columns"),
    ] {
        folder.run(&format!("{line} -o {file}")).prints("");
        let flag =
            if line.contains("--format") { String::new() } else { format!("--format {format}") };
        assert_eq!(folder.read(file), folder.run(&format!("{line} {flag}")).answer(), "{file}");
    }
    folder.run("permute a b -o orders.svg").is_refused("asks for svg");
    folder.run("queens 6 --count -o count.svg").is_refused("does not apply to --count");
}

#[test]
fn a_stopped_optimisation_delivers_its_best_so_far() {
    let folder = Folder::new();
    folder.write("m.toml", MODEL);
    folder.write("best.json", "old");
    folder.run("solve m.toml --best --max-nodes 4 -j 1 -o best.json").exits(3, "best so far");
    let best: serde_json::Value = serde_json::from_str(&folder.read("best.json")).unwrap();
    assert!(best[0]["x"].is_u64() && best[0]["y"].is_u64(), "{best}");
}

#[test]
fn the_shares_of_shards_add_up_exactly() {
    let share = |number| run(&format!("queens 9 --distinct --count --shard {number}/7")).answer();
    let shares: Vec<f64> = (1..=7).map(|number| share(number).trim().parse().unwrap()).collect();
    assert_eq!(shares.iter().sum::<f64>(), 46.0);
}

#[test]
fn the_time_limit_holds_while_input_is_awaited() {
    for command in ["solve -", "permute --file -", "maze -", "cover -", "sudoku - --count"] {
        let folder = Folder::new();
        let mut running = folder.start(&format!("{command} --timeout 10ms"));
        wait_until(|| running.child.try_wait().unwrap().is_some());
        running.finish().exits(3, "time limit");
    }
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len(1 << 32).unwrap();
    folder.run("cover huge").is_refused("larger than 256 MiB");
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_reported() {
    let folder = Folder::new();
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -f 1; exec \"$0\" queens 9 -o \"$1\""]);
    let ended =
        shell.arg(env!("CARGO_BIN_EXE_backtrail")).arg(folder.path("out")).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write"));
}

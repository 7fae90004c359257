//! Counting and listing knight's tours and grid paths, against the fastest other programs.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;

use backtrail::Search;
use backtrail_problems::knight::{Listing, Tours};

use crate::race::{BACKTRAIL, command, output_of, race};
use crate::table::{Target, report, skip};

#[derive(clap::Args)]
#[group(skip)]
pub struct Peers {
    /// A program on TdZdd that prints the count for `closed 6 8` or `grid 12 12`
    #[arg(long, value_name = "BINARY")]
    tdzdd: Option<PathBuf>,
    /// A wrapper of Knuth's SSHAM that prints the undirected tours for `closed 6 7` or `open 6 6`
    #[arg(long, value_name = "BINARY")]
    ssham: Option<PathBuf>,
}

pub fn run(peers: &Peers) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let grid = folder.path().join("grid.csv");
    fs::write(&grid, format!("{}\n", ["0"; 12].join(",")).repeat(12)).expect("room for a grid");
    let checkpoint = folder.path().join("checkpoint");
    for (way, is_saved) in [("sweep", false), ("sweep with a checkpoint", true)] {
        let count = |command: &mut Command| {
            if is_saved {
                let _ = fs::remove_file(&checkpoint);
                command.arg("--checkpoint").arg(&checkpoint);
            }
            output_of(command)
        };
        let tours = || count(&mut command(BACKTRAIL, "knight 6x8 --closed --count -j 1"));
        let paths = || count(command(BACKTRAIL, "maze --count -j 1").arg(&grid));
        against(&peers.tdzdd, "closed 6 8", &format!("TdZdd / our {way}"), &tours, 5.0);
        against(&peers.tdzdd, "grid 12 12", &format!("TdZdd / our {way}"), &paths, 3.0);
    }

    let board = |rows, columns| Tours::new(rows, columns).expect("a small board");
    for (work, tours, directions) in
        [("closed 6 7", board(6, 7).closed(), 1), ("open 6 6", board(6, 6), 2)]
    {
        let list = || {
            let search = Search::new(Listing::new(&tours).expect("a small board"));
            let visited = search.visit(|tour| _ = black_box(tour)).answer().expect("no limit");
            (visited / directions).to_string()
        };
        against(&peers.ssham, work, "SSHAM / our listing", &list, 2.0);
    }
}

fn against(
    peer: &Option<PathBuf>,
    work: &str,
    ratio: &str,
    ours: &dyn Fn() -> String,
    target: f64,
) {
    let Some(peer) = peer else {
        return skip(&format!("{ratio}: {work}"), "a binary");
    };
    let [theirs, ours] = race(5, [&|| output_of(&mut command(peer, work)), ours]);
    report(&format!("{ratio}: {work}"), theirs, ours, Target::Beats(target));
}

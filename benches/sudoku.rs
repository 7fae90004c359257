//! Solving Sudokus against the fastest other solvers, as whole processes from file to file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use backtrail::Watch;
use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Puzzle, Solver};
use fastrand::Rng;

use crate::race::{BACKTRAIL, command, output_of, peak_megabytes, race, timed};
use crate::table::{Target, report, skip};
use crate::threads;

/// Each set's file, the number of shuffled copies to solve, and the speed-up wanted.
const SETS: [(&str, usize, f64); 6] = [
    ("kaggle.csv", 500_000, 5.0),
    ("17-clue.txt", 196_632, 5.0),
    ("top1465.txt", 43_950, 2.5),
    ("hardest-11plus.txt", 8000, 2.5),
    ("hardest-1106.txt", 4500, 2.5),
    ("serg.txt", 200_000, 1.5),
];

const MANY_SOLUTIONS: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.4...9.........\n";

const ROUNDS: u32 = 7;

#[derive(clap::Args)]
#[group(skip)]
pub struct Inputs {
    /// A folder that holds the puzzle sets in `sets/`, and a 25x25 puzzle in `layouts/`
    #[arg(long, value_name = "FOLDER")]
    sudoku_data: Option<PathBuf>,
    /// A solver that takes a limit, reads lines of 81 cells, and writes `SOLUTION COUNT` for each
    #[arg(long, value_name = "BINARY")]
    sudoku_peer: Vec<PathBuf>,
    /// The AVX2 prototype of the kernel, which takes a file of puzzles
    #[arg(long, value_name = "BINARY")]
    sudoku_lanes: Option<PathBuf>,
}

struct Bench<'a> {
    peers: &'a [PathBuf],
    input: PathBuf,
    output: PathBuf,
}

pub fn run(inputs: &Inputs) {
    let Some(data) = &inputs.sudoku_data else { return skip("Sudoku", "its data") };
    let folder = tempfile::tempdir().expect("a scratch folder");
    let (input, output) = (folder.path().join("input"), folder.path().join("output"));
    let bench = Bench { peers: &inputs.sudoku_peer, input, output };
    let is_avx512 = Simd::default().name() == "avx512";

    for (set, copies, factor) in SETS {
        let puzzles = shuffled_copies(&data.join("sets").join(set), copies);
        fs::write(&bench.input, &puzzles).expect("room for the puzzles");
        let [theirs, ours] = bench.race("", 2);
        verify(&puzzles, &fs::read_to_string(&bench.output).expect("our solutions"));
        report(
            &format!("Best peer / ours: Sudoku, {copies} of {set}"),
            theirs,
            ours,
            Target::Beats(factor),
        );
        let prototype = inputs.sudoku_lanes.as_deref().filter(|_| !is_avx512);
        match set {
            "17-clue.txt" => {
                bench.against_prototype(prototype, set, 1.1);
                bench.scaling(set, &puzzles);
            }
            "hardest-1106.txt" => {
                bench.against_prototype(prototype, set, 1.8);
                one_at_a_time(&puzzles, theirs);
            }
            _ => {}
        }
    }
    fs::write(&bench.input, MANY_SOLUTIONS).expect("room for a puzzle");
    let [theirs, ours] = bench.race("--count", u64::MAX >> 1);
    report(
        "Best peer / ours: counting a Sudoku's 394,987 solutions",
        theirs,
        ours,
        Target::Beats(if is_avx512 { 3.0 } else { 2.0 }),
    );

    for (file, allowance) in [("sets/16x16.txt", 1.0), ("layouts/25x25_commas.txt", 3.0)] {
        let [ours] =
            race(3, [&|| output_of(command(BACKTRAIL, "sudoku -j 1").arg(data.join(file)))]);
        report(&format!("Ours / allowance: {file}"), ours, allowance, Target::AtMost(1.0));
    }
}

impl Bench<'_> {
    fn ours(&self, flags: &str, output: &Path) -> Command {
        let mut ours = command(BACKTRAIL, &format!("sudoku {flags}"));
        ours.arg(&self.input).arg("-o").arg(output);
        ours
    }

    /// The best time of any peer, and ours. Our output is left in its file.
    fn race(&self, flags: &str, limit: u64) -> [f64; 2] {
        let time = |mut command: Command| timed(|| output_of(&mut command)).1;
        let (mut theirs, mut ours) = (f64::NAN, f64::NAN);
        for _ in 0..ROUNDS {
            for peer in self.peers {
                let _ = fs::remove_file(&self.output);
                let mut peer = command(peer, &limit.to_string());
                peer.stdin(File::open(&self.input).expect("the puzzles"));
                peer.stdout(File::create(&self.output).expect("an output file"));
                theirs = theirs.min(time(peer));
            }
            let _ = fs::remove_file(&self.output);
            ours = ours.min(time(self.ours(&format!("{flags} -j 1"), &self.output)));
        }
        [theirs, ours]
    }

    fn against_prototype(&self, prototype: Option<&Path>, set: &str, factor: f64) {
        let Some(prototype) = prototype else { return };
        let output = || File::create(&self.output).expect("an output file");
        let theirs = || output_of(Command::new(prototype).arg(&self.input).stdout(output()));
        let ours =
            || output_of(command(BACKTRAIL, "sudoku -j 1").arg(&self.input).stdout(output()));
        let [theirs, ours] = race(ROUNDS, [&theirs, &ours]);
        report(&format!("Prototype / ours: {set}"), theirs, ours, Target::AtLeast(factor));
    }

    /// More threads, and more puzzles.
    fn scaling(&self, set: &str, puzzles: &str) {
        let ours = |threads| self.ours(&format!("-j {threads}"), Path::new("/dev/null"));
        let measure = || (race(3, [&|| output_of(&mut ours(1))])[0], peak_megabytes(&mut ours(1)));
        let (seconds, megabytes) = measure();
        fs::write(&self.input, puzzles.repeat(10)).expect("room for the puzzles");
        let (more_seconds, more_megabytes) = measure();
        report(&format!("Ten times {set} / once"), more_seconds, seconds, Target::AtMost(11.0));
        report("The same, peak MB", more_megabytes, megabytes, Target::AtMost(1.1));
        threads::compare(&format!("ten times {set}"), 1.8, |threads| output_of(&mut ours(threads)));
    }
}

/// Each puzzle through the library alone, with a new solver, against `theirs` for them all.
fn one_at_a_time(puzzles: &str, theirs: f64) {
    let puzzles: Vec<Puzzle> =
        puzzles.lines().map(|line| line.parse().expect("a puzzle")).collect();
    let is_unique =
        |puzzle| Solver::new().solve(puzzle, &Watch::never()).is_some_and(|found| found.count == 1);
    let [ours] = race(ROUNDS, [&|| assert!(puzzles.iter().all(is_unique))]);
    report("Ours / best peer: the same, one library call each", ours, theirs, Target::AtMost(2.0));
}

/// Lines of puzzles from a set, each with its bands, lines and digits shuffled.
fn shuffled_copies(set: &Path, copies: usize) -> String {
    let text = fs::read_to_string(set).unwrap_or_else(|error| panic!("{}: {error}", set.display()));
    let lines = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#'));
    let (mut rng, mut out) = (Rng::with_seed(1), String::new());
    for line in lines.cycle().take(copies) {
        let (rows, columns, is_turned) = (line_order(&mut rng), line_order(&mut rng), rng.bool());
        let mut digits = *b"123456789";
        rng.shuffle(&mut digits);
        for (row, column) in rows.iter().flat_map(|row| columns.map(|column| (*row, column))) {
            let cell = line.as_bytes()[if is_turned { 9 * column + row } else { 9 * row + column }];
            out.push(cell.checked_sub(b'1').map_or('.', |digit| digits[usize::from(digit)].into()));
        }
        out.push('\n');
    }
    out
}

fn line_order(rng: &mut Rng) -> [usize; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    rng.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| rng.shuffle(band));
    std::array::from_fn(|line| bands[line / 3][line % 3])
}

fn verify(puzzles: &str, solutions: &str) {
    assert_eq!(puzzles.len(), solutions.len(), "a puzzle has no answer");
    for (puzzle, solution) in puzzles.lines().zip(solutions.lines()) {
        let mut houses = [0_u32; 27];
        for (cell, (given, value)) in puzzle.bytes().zip(solution.bytes()).enumerate() {
            assert!(given == b'.' || given == value, "{solution} changes a given of {puzzle}");
            for house in [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3] {
                houses[house] |= 1 << (value - b'1');
            }
        }
        assert_eq!(houses, [0x1ff; 27], "{solution} is not a solution");
    }
}

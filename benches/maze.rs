//! A shortest path against the `pathfinding` crate, and the memory that a large maze takes.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use backtrail::Watch;
use backtrail_problems::Square;
use backtrail_problems::maze::{self, Grid};

use crate::race::{BACKTRAIL, command, peak_megabytes, race};
use crate::table::{Target, report, skip};

const LARGE_SIDE: usize = 10_000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Inputs {
    /// A folder that holds perfect2k.png
    #[arg(long, value_name = "FOLDER")]
    maze_data: Option<PathBuf>,
}

pub fn run(inputs: &Inputs) {
    match &inputs.maze_data {
        Some(data) => race_peer(&data.join("perfect2k.png")),
        None => skip("Shortest path", "its data"),
    }
    measure_memory();
}

/// Both sides start from the decoded maze, and end with the path.
fn race_peer(file: &Path) {
    let picture = fs::read(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let maze = Grid::from_png(&picture).expect("a picture").with_ends(None, None).expect("ends");

    // The peer gets its quickest form: numbered squares, inside a border of walls.
    let (rows, width) = (maze.grid().rows() as u32 + 2, maze.grid().columns() as u32 + 2);
    let line = |padded: u32| (padded as usize).wrapping_sub(1);
    let is_open: Vec<bool> = (0..rows * width)
        .map(|cell| maze.grid().is_open(Square::new(line(cell / width), line(cell % width))))
        .collect();
    let [start, goal] =
        [maze.start(), maze.goal()].map(|end| (end.row as u32 + 1) * width + end.column as u32 + 1);
    let neighbours = |&cell: &u32| {
        let around = [cell + 1, cell + width, cell - 1, cell - width];
        around.into_iter().filter(|&next| is_open[next as usize])
    };

    let theirs = || {
        pathfinding::prelude::bfs(&start, neighbours, |&cell| cell == goal).map(|path| path.len())
    };
    let ours = || maze::shortest(&maze, &Watch::never()).flatten().map(|route| route.moves() + 1);
    let [theirs, ours] = race(9, [&theirs, &ours]);
    report("pathfinding's BFS / ours: perfect2k.png", theirs, ours, Target::Beats(4.0));
}

fn measure_memory() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("winding.png");
    write_winding_maze(&file).expect("room for the maze");
    let mut ours = command(BACKTRAIL, &format!("maze --start 0,0 --goal {},0", LARGE_SIDE - 2));
    let millions_of_bytes = peak_megabytes(ours.arg(&file)) * 1.048_576;
    let millions_of_squares = (LARGE_SIDE * LARGE_SIDE) as f64 / 1e6;
    let work = "Peak bytes / squares, in millions: 10,000x10,000 with a path through half";
    report(work, millions_of_bytes, millions_of_squares, Target::AtMost(8.0));
}

/// One corridor, which runs along every other row.
fn write_winding_maze(file: &Path) -> Result<(), png::EncodingError> {
    let bytes = LARGE_SIDE / 8;
    let mut rows = vec![0; 4 * bytes];
    rows[..bytes].fill(0xff);
    rows[2 * bytes - 1] = 0x01;
    rows[2 * bytes..3 * bytes].fill(0xff);
    rows[3 * bytes] = 0x80;
    let side = LARGE_SIDE as u32;
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(file)?), side, side);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header()?.write_image_data(&rows.repeat(LARGE_SIDE / 4))
}

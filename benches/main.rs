//! Every speed target, each measured beside its rival in one run. See `docs/performance.md`.

mod avx2;
mod cluster;
mod cover;
mod graphs;
mod long_runs;
mod maze;
mod models;
mod overhead;
mod permutations;
mod queens;
mod race;
mod restarts;
mod scripts;
mod sudoku;
mod table;
mod threads;
mod tours;

use std::num::NonZero;
use std::path::PathBuf;
use std::{fs, thread};

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Args {
    /// The sections to run [default: all]
    sections: Vec<Section>,
    #[command(flatten)]
    queens: queens::Peers,
    #[command(flatten)]
    sudoku: sudoku::Inputs,
    #[command(flatten)]
    maze: maze::Inputs,
    #[command(flatten)]
    tours: tours::Peers,
    #[command(flatten)]
    cover: cover::Inputs,
    #[command(flatten)]
    models: models::Inputs,
    #[command(flatten)]
    graphs: graphs::Inputs,
    /// The browser that opens traces and the playground
    #[arg(long, value_name = "BINARY")]
    chromium: Option<PathBuf>,
    /// Also put the results in this page, and their chart beside it
    #[arg(long, value_name = "PAGE")]
    save: Option<PathBuf>,
    #[arg(long = avx2::ROWS_OF, hide = true)]
    rows_of: Option<Section>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// The engine against hand-written recursion
    Overhead,
    /// Restarts and strategies
    Restarts,
    /// Counting queens
    Queens,
    /// Memory for counting queens
    Memory,
    /// Permutations
    Permutations,
    /// Sudoku
    Sudoku,
    /// Tours and grid paths
    Tours,
    /// Mazes
    Maze,
    /// Exact cover
    Cover,
    /// Large exact covers
    LargeCover,
    /// Graphs
    Graphs,
    /// Models
    Models,
    /// Two threads
    Threads,
    /// Checkpoints, shards and forecasts
    LongRuns,
    /// A simulated cluster
    Cluster,
    /// The Python package
    Python,
    /// The viewer
    Viewer,
    /// The playground
    Playground,
}

fn main() {
    let args = Args::parse();
    if let Some(section) = args.rows_of {
        return run(section, &args);
    }
    table::line(format!("{}. Figures are seconds unless marked.", machine()));
    let sections =
        if args.sections.is_empty() { Section::value_variants() } else { &args.sections };
    for section in sections {
        let value = section.to_possible_value().expect("no section is hidden");
        let title = value.get_help().map(ToString::to_string).unwrap_or_default();
        table::section(&title);
        run(*section, &args);
        if matches!(section, Section::Queens | Section::Sudoku | Section::Cover) {
            avx2::repeat(value.get_name(), &title);
        }
    }
    args.save.iter().for_each(|page| table::save(page));
}

fn run(section: Section, args: &Args) {
    let (python, models) = (args.models.python.as_deref(), args.models.model_data.as_ref());
    match section {
        Section::Overhead => overhead::run(),
        Section::Restarts => restarts::run(),
        Section::Queens => queens::race_peers(&args.queens),
        Section::Memory => queens::measure_memory(),
        Section::Permutations => permutations::run(),
        Section::Sudoku => sudoku::run(&args.sudoku),
        Section::Tours => tours::run(&args.tours),
        Section::Maze => maze::run(&args.maze),
        Section::Cover => cover::run(&args.cover),
        Section::LargeCover => cover::run_large(&args.cover),
        Section::Graphs => graphs::run(&args.graphs, python),
        Section::Models => models::run(&args.models),
        Section::Threads => threads::run(),
        Section::LongRuns => long_runs::run(),
        Section::Cluster => cluster::run(),
        Section::Python => {
            scripts::run(python, "package.py", models.map(|data| data.join("hotspot.toml")))
        }
        Section::Viewer if args.chromium.is_none() => table::skip("viewer.py", "--chromium"),
        Section::Viewer => scripts::run(python, "viewer.py", args.chromium.as_ref()),
        Section::Playground if args.chromium.is_none() => {
            table::skip("playground.py", "--chromium")
        }
        Section::Playground => scripts::run(python, "playground.py", args.chromium.as_ref()),
    }
}

fn machine() -> String {
    let simd = backtrail_problems::Simd::from_env().unwrap_or_else(|error| panic!("{error}"));
    let about = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        about.lines().find_map(|line| {
            Some(line.split_once(':').filter(|(key, _)| key.trim() == name)?.1.trim())
        })
    };
    let [model, family, number] =
        ["model name", "cpu family", "model"].map(|name| field(name).unwrap_or("unknown"));
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    format!(
        "Measured on {cores} cores of {model} (family {family}, model {number}), with {simd} kernels"
    )
}

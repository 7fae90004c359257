//! Every speed target, each measured beside its rival in one run. See `docs/benchmarks.md`.

mod cluster;
mod cover;
mod long_runs;
mod maze;
mod models;
mod overhead;
mod permutations;
mod queens;
mod race;
mod sudoku;
mod threads;
mod tours;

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
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    Overhead,
    Queens,
    Memory,
    Permutations,
    Threads,
    LongRuns,
    Sudoku,
    Tours,
    Maze,
    Cover,
    LargeCover,
    Models,
    Cluster,
}

fn main() {
    let args = Args::parse();
    let simd = backtrail_problems::Simd::from_env().unwrap_or_else(|error| panic!("{error}"));
    println!("Kernels use {simd}. Figures are seconds unless marked.\n");
    println!("| Work | Figures | Ratio | Target |\n|---|---|---|---|");
    let sections =
        if args.sections.is_empty() { Section::value_variants() } else { &args.sections };
    for section in sections {
        match section {
            Section::Overhead => overhead::run(),
            Section::Queens => queens::race_peers(&args.queens),
            Section::Memory => queens::measure_memory(),
            Section::Permutations => permutations::run(),
            Section::Threads => threads::run(),
            Section::Sudoku => sudoku::run(&args.sudoku),
            Section::Tours => tours::run(&args.tours),
            Section::Maze => maze::run(&args.maze),
            Section::Cover => cover::run(&args.cover),
            Section::LargeCover => cover::run_large(&args.cover),
            Section::Models => models::run(&args.models),
            Section::Cluster => cluster::run(),
            Section::LongRuns => long_runs::run(),
        }
    }
}

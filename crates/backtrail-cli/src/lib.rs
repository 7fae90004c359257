//! The `backtrail` command. As a library, it gives a problem of your own the same command line: see
//! [`Program`].

pub mod own;

mod commands;
mod data_flags;
mod exit;
mod flags;
mod graph_flags;
mod input;
mod report;
mod runner;
mod table;
mod table_flags;
mod watchdog;

pub use own::Program;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::{
    arrangements, cover, graph, knight, maze, merge, minizinc, pack, queens, solve, sudoku,
};
use crate::exit::Exit;

/// Backtracking searches on every core, with progress, resume and shards.
#[derive(Parser)]
#[command(name = "backtrail", version, after_help = examples(&["queens 18 --count", "sudoku --help"]))]
enum Command {
    /// Place N queens so that no two attack each other
    #[command(after_help = examples(&[
        "queens 8 --first",
        "queens 18 --count",
        "queens 8 --fix b4 --fix d5",
        "queens 4 --trace search.html",
    ]))]
    Queens(queens::Args),
    /// List the orders of some items
    #[command(after_help = examples(&[
        "permute a b c",
        "permute --distinct --separator '' l e v e l",
    ]))]
    Permute(arrangements::Permute),
    /// List the ways to pick K of some items
    #[command(after_help = examples(&[
        "combine -k 2 tea milk sugar",
        "combine -k 6 --file names.txt --count",
    ]))]
    Combine(arrangements::Combine),
    /// List the subsets of some items
    #[command(after_help = examples(&[
        "subsets a b c --format json",
    ]))]
    Subsets(arrangements::Subsets),
    /// Solve Sudoku puzzles and check them for uniqueness, or make new ones
    #[command(after_help = examples(&[
        "sudoku 1..4..1..3..4..3",
        "sudoku puzzles.txt -o solutions.txt",
        "sudoku --generate 10 --seed 1",
    ]))]
    Sudoku(sudoku::Args),
    /// Find, list or count knight's tours
    #[command(after_help = examples(&[
        "knight 8 --start b1",
        "knight 6 --closed --count",
    ]))]
    Knight(knight::Args),
    /// Find, list or count the paths through a maze
    #[command(after_help = examples(&[
        "maze maze.txt",
        "maze maze.png --format png -o solved.png",
    ]))]
    Maze(maze::Args),
    /// Find the paths, cycles, colourings or cliques of a graph
    #[command(subcommand, after_help = examples(&[
        "graph paths roads.csv --from Oslo --to Rome",
        "graph cycles imports.txt --directed",
        "graph colour clashes.col",
        "graph cliques friends.graphml --best",
    ]))]
    Graph(graph::Problem),
    /// Solve an exact cover problem, with colours and multiplicities
    #[command(after_help = examples(&[
        "cover rota.dlx",
        "cover matrix.csv --count",
    ]))]
    Cover(cover::Args),
    /// Pack polyominoes or polycubes into a board, all drawn in text
    #[command(after_help = examples(&[
        "pack pentominoes.txt",
        "pack soma.txt --count --distinct",
    ]))]
    Pack(pack::Args),
    /// Solve a model of variables and constraints
    #[command(after_help = examples(&[
        "solve model.toml",
        "solve rota.toml --data people=march.csv --set weeks=2 -o rota.csv",
        "solve model.toml --all --format csv",
        "solve model.toml --best --limit 5",
        "solve model.toml --why",
        "solve model.toml --sample 10 --seed 1",
        "solve model.fzn -a",
    ]))]
    Solve(solve::Args),
    /// Make Backtrail a solver for MiniZinc
    #[command(subcommand, after_help = examples(&[
        "minizinc install",
    ]))]
    Minizinc(minizinc::Action),
    /// Print the whole answer from the checkpoints of finished shards
    #[command(after_help = examples(&[
        "queens 16 --count --shard 1/2 --checkpoint 1.ckpt",
        "queens 16 --count --shard 2/2 --checkpoint 2.ckpt",
        "merge 1.ckpt 2.ckpt",
    ]))]
    Merge(merge::Args),
    /// Print a script that completes this command in a shell
    #[command(after_help = examples(&[
        "completions bash > backtrail.bash",
    ]))]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command, whose name is the first of `arguments`, and ends the process.
///
/// If the running program is an interpreter, `launcher` is the program and the first arguments with
/// which MiniZinc can start the command.
pub fn main(arguments: impl IntoIterator<Item = OsString>, launcher: Option<Vec<String>>) -> ! {
    exit::now(run(&Command::command().get_matches_from(arguments), launcher))
}

fn run(matches: &clap::ArgMatches, launcher: Option<Vec<String>>) -> anyhow::Result<Exit> {
    let flags = std::iter::successors(Some(matches), |outer| Some(outer.subcommand()?.1)).last();
    let timeout = flags.and_then(|flags| flags.try_get_one::<Duration>("timeout").ok()?);
    watchdog::start(timeout.copied())?;
    match Command::from_arg_matches(matches)? {
        Command::Queens(args) => args.run(),
        Command::Permute(args) => args.run(),
        Command::Combine(args) => args.run(),
        Command::Subsets(args) => args.run(),
        Command::Sudoku(args) => args.run(),
        Command::Knight(args) => args.run(),
        Command::Maze(args) => args.run(),
        Command::Graph(problem) => problem.run(),
        Command::Cover(args) => args.run(),
        Command::Pack(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Minizinc(action) => action.run(launcher),
        Command::Merge(args) => args.run(),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn examples(lines: &[&str]) -> String {
    let lines: String = lines.iter().map(|line| format!("  backtrail {line}\n")).collect();
    format!("Examples:\n{lines}\n{}", exit::HELP)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "backtrail", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}

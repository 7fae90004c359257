//! The `backtrail` command. It is a library only so that the Python package can hold it too.

mod commands;
mod exit;
mod flags;
mod input;
mod runner;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser};

use crate::commands::{arrangements, cover, knight, maze, merge, queens, solve, sudoku};
use crate::exit::Exit;

/// Backtracking searches on every core, with progress, resume and shards.
#[derive(Parser)]
#[command(name = "backtrail", version, after_help = exit::HELP)]
enum Command {
    /// Place N queens so that no two attack each other
    Queens(queens::Args),
    /// List the orders of some items
    Permute(arrangements::Permute),
    /// List the ways to pick K of some items
    Combine(arrangements::Combine),
    /// List the subsets of some items
    Subsets(arrangements::Subsets),
    /// Solve Sudoku puzzles and check them for uniqueness, or make new ones
    Sudoku(sudoku::Args),
    /// Find, list or count knight's tours
    Knight(knight::Args),
    /// Find, list or count the paths through a maze
    Maze(maze::Args),
    /// Solve an exact cover problem, with colours and multiplicities
    Cover(cover::Args),
    /// Solve a model of variables and constraints
    Solve(solve::Args),
    /// Print the whole answer from the checkpoints of finished shards
    Merge(merge::Args),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command, whose name is the first of `arguments`, and ends the process.
#[doc(hidden)]
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ! {
    exit::now(match Command::parse_from(arguments) {
        Command::Queens(args) => args.run(),
        Command::Permute(args) => args.run(),
        Command::Combine(args) => args.run(),
        Command::Subsets(args) => args.run(),
        Command::Sudoku(args) => args.run(),
        Command::Knight(args) => args.run(),
        Command::Maze(args) => args.run(),
        Command::Cover(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Completions { shell } => print_completions(shell),
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "backtrail", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}

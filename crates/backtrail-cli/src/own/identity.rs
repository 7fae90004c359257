//! What a checkpoint knows a user's problem by.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use backtrail::Problem;
use sha2::{Digest, Sha256};

use super::Datum;

const DIVES: usize = 8;
const DIVE_DEPTH: usize = 50;
const CHOICES_SEEN: usize = 50;

/// A hash of the running program, and of the state that it has put `problem` in.
pub fn of_program(problem: &impl Debug) -> Result<String> {
    let program = std::env::current_exe().and_then(fs::read);
    let program =
        program.context("cannot read this program to identify it; give it a `version`")?;
    let mut state = Datum::of_debug(problem);
    state.sort();
    // A program is large, and SHA-256 slow in a debug build.
    Ok(hash(format!("{} {} {}", program.len(), crc32fast::hash(&program), state.json())))
}

/// A hash of the shape of the tree along a few paths.
pub fn of_tree<P: Problem + Clone>(root: &P) -> String {
    let mut seen = Vec::new();
    for dive in 0..DIVES {
        let mut problem = root.clone();
        for depth in 0..DIVE_DEPTH {
            seen.push(b'0' + u8::from(problem.is_solution()));
            let mut choices = Vec::from_iter(problem.choices().into_iter().take(CHOICES_SEEN));
            choices.retain(|choice| {
                let is_valid = problem.is_valid(choice.clone());
                seen.push(is_valid.into());
                is_valid
            });
            let Some(at) = (dive * (depth + 1)).checked_rem(choices.len()) else { break };
            problem.make(choices.swap_remove(at));
        }
    }
    hash(seen)
}

/// Whether an argument names a file. A number does not, even if there is a file of that name.
pub fn is_file(argument: &str) -> bool {
    argument.parse::<f64>().is_err() && Path::new(argument).is_file()
}

/// The argument itself, or the hash of the file that it names.
pub fn of_argument(argument: &str) -> Result<String> {
    if !is_file(argument) {
        return Ok(argument.escape_debug().to_string());
    }
    let contents = fs::read(argument).with_context(|| format!("cannot read {argument}"))?;
    Ok(format!("file:{}", hash(contents)))
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

//! FlatZinc text in, and the solver's output out.

mod errors;
mod output;
mod predicates;
mod unbounded;

use backtrail::Watch;
use backtrail_flatzinc::{Error, Instance, Options};

fn try_solve(text: &str, options: &Options) -> Result<String, Error> {
    let mut output = Vec::new();
    Instance::read(text)?.solve(options, &Watch::never(), &mut output)?;
    Ok(String::from_utf8(output).unwrap())
}

fn solve(text: &str) -> String {
    try_solve(text, &Options::default()).unwrap()
}

fn solve_all(text: &str) -> String {
    try_solve(text, &Options { all: true, ..Options::default() }).unwrap()
}

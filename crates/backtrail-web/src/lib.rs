//! The playground's front end: it turns a request in JSON into one for the catalog, and the answer
//! into JSON. A page calls [`run`] from a worker, and stops it by ending the worker.

#[cfg(target_family = "wasm")]
mod browser;
mod input;
mod runner;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use backtrail_problems::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::Input;
use crate::runner::{Ask, Runner};

#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    input: Input,
    ask: Ask,
    /// Whether a trace is of the search with no pruning.
    #[serde(default)]
    plain: bool,
}

/// Answers a request such as `{"problem": "queens", "input": {"size": 8}, "ask": "count"}`.
///
/// | `ask` | Reply |
/// |---|---|
/// | `answer` | `text`, `svg` and `note` |
/// | `count` | `count` in digits, and `note` |
/// | `trace` | `page`, the `nodes` visited in digits, whether that count `isWhole`, and whether the search `isPlain` |
///
/// A refusal has only `error`. `progress` is told the share of the work that is done, if that is known.
pub fn run(request: &str, progress: impl Fn(f64) + Send + Sync + 'static) -> String {
    let reply = reply(request, Arc::new(progress));
    reply.unwrap_or_else(|error| json!({ "error": located(&error) })).to_string()
}

fn reply(request: &str, progress: Arc<dyn Fn(f64) + Send + Sync>) -> Result<Value, Error> {
    let Request { input, ask, plain } = serde_json::from_str(request)
        .map_err(|error| Error::new(format!("this is not a request: {error}")))?;
    input.answer(Runner { ask, is_plain: plain, notes: Vec::new(), progress })
}

/// An error or a warning, with its place in the input.
fn located(error: &Error) -> String {
    match (error.line(), error.column()) {
        (Some(line), Some(column)) => format!("line {line}, column {column}: {error}"),
        (Some(line), None) => format!("line {line}: {error}"),
        _ => error.to_string(),
    }
}

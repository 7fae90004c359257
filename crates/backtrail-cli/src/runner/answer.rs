//! One solution, printed in every format, so that `merge` can show it without its problem.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use backtrail::{Objective, Problem, Watch};

use crate::flags::{Format, Layout};

/// The whole output for a solution, by the name of its format.
#[derive(Clone)]
pub struct Answer(BTreeMap<String, String>);

impl Answer {
    pub fn in_every_format<F: Format>(print: impl Fn(F, &mut Vec<u8>)) -> Self {
        let in_format = |&format: &F| {
            let mut bytes = Vec::new();
            print(format, &mut bytes);
            (format.name(), String::from_utf8_lossy(&bytes).into_owned())
        };
        Self(
            F::value_variants()
                .iter()
                .filter(|format| format.layout() != Layout::Sheet)
                .map(in_format)
                .collect(),
        )
    }

    pub fn to_stored(&self) -> String {
        serde_json::json!(self.0).to_string()
    }

    /// What other programs store is their answer's text.
    pub fn from_stored(stored: &str) -> Self {
        let as_text = |_| BTreeMap::from([("text".to_owned(), format!("{}\n", stored.trim_end()))]);
        Self(serde_json::from_str(stored).unwrap_or_else(as_text))
    }

    /// The output of a search that found `answer`, or nothing.
    pub fn text_of<'a>(answer: Option<&'a Self>, format: &str) -> Result<&'a str> {
        let Some(Self(texts)) = answer else {
            return Ok(if format == "json" { "[]\n" } else { "" });
        };
        texts.get(format).map(String::as_str).with_context(|| {
            let formats: Vec<_> = texts.keys().map(String::as_str).collect();
            format!("this answer has no format {format:?}, only {}", formats.join(", "))
        })
    }
}

/// A problem whose solutions are printed as soon as they are found.
#[derive(Clone)]
pub struct Printed<'a, P> {
    pub problem: P,
    pub print: &'a (dyn Fn(&P) -> Answer + Sync),
}

impl<P: Problem> Problem for Printed<'_, P> {
    type Choice = P::Choice;
    type Choices = P::Choices;
    type Solution = Answer;

    fn choices(&self) -> P::Choices {
        self.problem.choices()
    }

    fn is_valid(&self, choice: P::Choice) -> bool {
        self.problem.is_valid(choice)
    }

    fn make(&mut self, choice: P::Choice) {
        self.problem.make(choice);
    }

    fn try_make(&mut self, choice: P::Choice, watch: &Watch<'_>) -> bool {
        self.problem.try_make(choice, watch)
    }

    fn undo(&mut self, choice: P::Choice) {
        self.problem.undo(choice);
    }

    fn is_solution(&self) -> bool {
        self.problem.is_solution()
    }

    fn solution(&self) -> Answer {
        (self.print)(&self.problem)
    }

    fn shard_depth(&self) -> Option<usize> {
        self.problem.shard_depth()
    }
}

impl<P: Objective> Objective for Printed<'_, P> {
    type Cost = P::Cost;

    fn cost(&self) -> P::Cost {
        self.problem.cost()
    }

    fn bound(&self) -> Option<P::Cost> {
        self.problem.bound()
    }
}

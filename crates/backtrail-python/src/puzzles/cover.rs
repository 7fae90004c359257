//! Exact cover.

use std::sync::Arc;

use backtrail_problems::cover::{Builder, Covering, Instance, illustrated};
use pyo3::prelude::*;

use super::{Puzzle, label};
use crate::escape::refused;
use crate::search::Native;
use crate::tree::{Aim, Plain, Tree};
use crate::view::Tracing;

/// The search, and the numbers of the options that were dropped.
type Built = (Native, Vec<usize>);

/// Items are numbers: the primary ones, which have bounds, and then the rest. So are colours.
#[pyfunction]
pub fn cover(
    py: Python<'_>,
    names: Vec<String>,
    bounds: Vec<(u64, u64)>,
    options: Vec<Vec<(usize, Option<usize>)>>,
) -> PyResult<Built> {
    py.detach(|| {
        let mut builder = Builder::new();
        for (number, name) in names.iter().enumerate() {
            match bounds.get(number) {
                Some(&(lower, upper)) => builder.primary_between(name, lower..=upper),
                None => builder.secondary(name),
            }
            .map_err(refused)?;
        }
        for (number, option) in options.iter().enumerate() {
            let plain =
                option.iter().filter(|(_, colour)| colour.is_none()).map(|(item, _)| &names[*item]);
            let coloured = option
                .iter()
                .filter_map(|(item, colour)| Some((&names[*item], colour.as_ref()?.to_string())));
            builder
                .coloured_option(plain, coloured)
                .map_err(|error| refused(format_args!("option {number}: {error}")))?;
        }
        Ok(built(builder.build()))
    })
}

/// Reads Knuth's format, or else a JSON matrix with a row on each line.
#[pyfunction]
pub fn cover_text(py: Python<'_>, text: &str, is_matrix: bool) -> PyResult<Built> {
    let read = if is_matrix { Instance::from_json } else { Instance::from_dlx };
    py.detach(|| read(text)).map(built).map_err(|error| match error.line() {
        Some(line) if is_matrix => refused(format_args!("row {}: {error}", line - 1)),
        Some(line) => refused(format_args!("line {line}: {error}")),
        None => refused(error),
    })
}

fn built(instance: Instance) -> Built {
    let dropped = instance.dropped().iter().map(|dropped| dropped.option).collect();
    (Native::new(Arc::new(instance)), dropped)
}

impl Puzzle for Arc<Instance> {
    fn page(&self, Tracing { trace, watch, .. }: Tracing<'_>) -> PyResult<String> {
        Ok(trace.page(&mut illustrated(self), watch))
    }

    fn tree(&self, _: Aim, _: Option<u64>) -> PyResult<Box<dyn Tree>> {
        let instance = Arc::clone(self);
        Ok(Box::new(Plain(
            Covering::new(self),
            label("cover", Covering::VERSION, move || instance.identity()),
        )))
    }

    fn obstacle(&self) -> Option<String> {
        Instance::obstacle(self)
    }
}

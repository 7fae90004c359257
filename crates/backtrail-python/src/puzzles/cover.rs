//! Exact cover.

use std::sync::Arc;

use backtrail_problems::cover::{Builder, Covering, Instance, illustrated};
use backtrail_problems::table::Options;
use pyo3::prelude::*;

use super::messages::explained;
use super::{Puzzle, label};
use crate::escape::refused;
use crate::search::Native;
use crate::tree::{Aim, Plain, Tree};
use crate::view::Tracing;

/// The search, and the warnings.
type Built = (Native, Vec<String>);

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

/// Reads the `format` "dlx", "table" or "json", or "rows", which is JSON with a row on each line.
#[pyfunction]
pub fn cover_text(
    py: Python<'_>,
    text: &str,
    format: &str,
    heading: Option<bool>,
    labels: Option<bool>,
) -> PyResult<Built> {
    let instance = py.detach(|| match format {
        "dlx" => Instance::from_dlx(text),
        "table" => Instance::from_table(text, Options { heading, labels }),
        _ => Instance::from_json(text),
    });
    instance.map(built).map_err(|error| match error.line() {
        Some(line) if format == "rows" => refused(format_args!("row {}: {error}", line - 1)),
        _ => refused(explained(&error)),
    })
}

fn built(instance: Instance) -> Built {
    let mut warnings: Vec<_> = instance.notes().iter().map(explained).collect();
    if let dropped @ [first, ..] = instance.dropped() {
        let (count, first) = (dropped.len(), first.option);
        warnings
            .push(format!("{count} options have no primary item, and are dropped: first {first}"));
    }
    (Native::new(Arc::new(instance)), warnings)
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

//! Exact cover.

use backtrail_catalog::entries::Cover;
use backtrail_problems::cover::{Builder, Instance};
use backtrail_problems::table::Options;
use pyo3::prelude::*;

use crate::errors::{explained, message, refused};
use crate::search::Native;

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
        built(builder.build())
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
    built(instance.map_err(|error| match error.line() {
        Some(line) if format == "rows" => refused(format_args!("row {}: {error}", line - 1)),
        _ => explained(error),
    })?)
}

fn built(instance: Instance) -> PyResult<Built> {
    let mut warnings: Vec<_> = instance.notes().iter().map(message).collect();
    if let dropped @ [first, ..] = instance.dropped() {
        let (count, first) = (dropped.len(), first.option);
        warnings
            .push(format!("{count} options have no primary item, and are dropped: first {first}"));
    }
    Ok((Native::new(Cover::new(instance).map_err(explained)?), warnings))
}

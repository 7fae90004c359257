//! Graphs.

use std::sync::Arc;

use backtrail_catalog::entries::graph::{Cliques, Colourings, Cycles, Options, Paths};
use backtrail_problems::graph::{Builder, Graph, read};
use backtrail_problems::{Error, file, table};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::errors::{explained, message, refused};
use crate::search::Native;

/// A graph as Python packs it: distinct names, the two ends of each edge as `u32`, a weight for each
/// as `f64` or none at all, and whether it is directed. It can be pickled for a cluster's workers.
#[derive(FromPyObject)]
pub struct Packed(Vec<PyBackedStr>, PyBackedBytes, PyBackedBytes, bool);

/// The same four, unpacked, and the warnings.
type Read = (Vec<String>, Vec<u32>, Option<Vec<f64>>, bool, Vec<String>);

impl Packed {
    fn unpack(&self) -> Arc<Graph> {
        let Self(names, ends, weights, is_directed) = self;
        let mut builder = Builder::default();
        for name in names {
            builder.vertex(name);
        }
        let mut weights = weights.as_chunks().0.iter().copied().map(f64::from_ne_bytes);
        for &[from, to] in ends.as_chunks::<4>().0.as_chunks().0 {
            builder.edge(u32::from_ne_bytes(from), u32::from_ne_bytes(to), weights.next());
        }
        Arc::new(builder.build(*is_directed))
    }
}

#[pyfunction]
pub fn paths(
    py: Python<'_>,
    graph: Packed,
    source: Option<u32>,
    target: Option<u32>,
    max_length: Option<usize>,
    is_hamiltonian: bool,
) -> PyResult<Native> {
    let options = Options { max_length, is_hamiltonian };
    py.detach(|| Paths::new(graph.unpack(), source, target, options).map(Native::new))
        .map_err(explained)
}

#[pyfunction]
pub fn cycles(
    py: Python<'_>,
    graph: Packed,
    max_length: Option<usize>,
    is_hamiltonian: bool,
) -> Native {
    py.detach(|| Native::new(Cycles::new(graph.unpack(), Options { max_length, is_hamiltonian })))
}

#[pyfunction]
pub fn colourings(py: Python<'_>, graph: Packed, k: Option<usize>) -> Native {
    py.detach(|| Native::new(Colourings::new(graph.unpack(), k)))
}

#[pyfunction]
pub fn cliques(py: Python<'_>, graph: Packed) -> Native {
    py.detach(|| Native::new(Cliques::new(graph.unpack())))
}

/// Reads the bytes of a file. `table` says whether it has a heading, and an index column.
#[pyfunction]
pub fn read_graph(
    py: Python<'_>,
    bytes: &[u8],
    name: &str,
    format: Option<&str>,
    is_directed: Option<bool>,
    weight: Option<String>,
    table: (Option<bool>, Option<bool>),
) -> PyResult<Read> {
    let format = format.map(str::parse).transpose().map_err(|error: Error| refused(error))?;
    let table = table::Options { heading: table.0, labels: table.1 };
    let options = read::Options { format, is_directed, weight, table };
    py.detach(|| {
        let (graph, notes) = Graph::read(&file::decode(bytes)?, name, &options)?;
        let names = (0..graph.len() as u32).map(|vertex| graph.name(vertex).to_owned()).collect();
        let edges = || graph.edges().chain(graph.loops().map(|vertex| (vertex, vertex)));
        let weights = || edges().filter_map(|(from, to)| graph.weight(from, to)).collect();
        let ends = edges().flat_map(<[u32; 2]>::from).collect();
        let notes = notes.iter().map(message).collect();
        Ok((names, ends, graph.is_weighted().then(weights), graph.is_directed(), notes))
    })
    .map_err(explained)
}

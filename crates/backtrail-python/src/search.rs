//! A puzzle, as the object that Python holds.

use std::time::Instant;

use backtrail::{Picture, Stop, Watch};
use backtrail_problems::model::Optimizing;
use backtrail_view::Trace;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::cluster::Worker;
use crate::columns;
use crate::decode::{Decoder, Row};
use crate::escape::{guarded, is_interrupted, refused};
use crate::puzzles::Puzzle;
use crate::puzzles::model::Modelled;
use crate::settings::{Partial, Settings, exception, integer, stopped};
use crate::stream::Stream;
use crate::tree::{Aim, Ending, Found};
use crate::view::Tracing;

#[pyclass(frozen, module = "backtrail._native")]
pub struct Native(Box<dyn Puzzle>);

#[pymethods]
impl Native {
    /// A count, a solution or `None`, or a stream of solutions.
    fn run(
        &self,
        py: Python<'_>,
        aim: &str,
        mut settings: Settings,
        decoder: Py<Decoder>,
    ) -> PyResult<Py<PyAny>> {
        let (aim, keeps_gil) = (parse(aim)?, self.0.calls_python());
        if keeps_gil {
            settings.threads = 1;
        }
        let Ending { found, stop } = guarded(py, keeps_gil, || self.answer(aim, &mut settings))??;
        let value = match found {
            Found::Count(count) => integer(py, &count)?,
            Found::One(row) => row.map_or(Ok(py.None()), |row| decoder.get().decode(py, row))?,
            Found::Rows(rows) => Stream::new(rows, decoder, keeps_gil).into_py_any(py)?,
        };
        stop.map_or(Ok(value.clone_ref(py)), |stop| Err(stopped(stop, value)))
    }

    /// What does a cluster's jobs, for a run with this aim and limit.
    fn worker(&self, aim: &str, limit: Option<u64>, memory: usize) -> PyResult<Worker> {
        Ok(Worker::new(self.0.tree(parse(aim)?, limit)?.work(memory), self.0.calls_python()))
    }

    fn trace(
        &self,
        py: Python<'_>,
        title: &str,
        nodes: u64,
        limit: Option<u64>,
        is_for_best: bool,
        names: Vec<String>,
    ) -> PyResult<String> {
        let trace = limit.into_iter().fold(Trace::new(title).nodes(nodes), Trace::limit);
        let page = || {
            self.0.page(Tracing { trace, is_for_best, names, watch: &Watch::new(&is_interrupted) })
        };
        guarded(py, self.0.calls_python(), page)?
    }

    fn has_objective(&self) -> PyResult<bool> {
        Ok(Optimizing::new(&self.model()?.model).is_some())
    }

    fn obstacle(&self) -> Option<String> {
        self.0.obstacle()
    }

    fn sample(
        &self,
        py: Python<'_>,
        wanted: usize,
        seed: u64,
        settings: Settings,
        decoder: &Decoder,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let model = self.model()?;
        let draw = || settings.watching(|watch| model.model.sample(wanted, seed, watch));
        let sample =
            guarded(py, model.calls_python(), draw)?.map_err(|stop| stopped(stop, py.None()))?;
        sample.into_iter().map(|solution| decoder.decode(py, Row::from(solution))).collect()
    }

    /// Each variable's name and its values.
    fn variables(&self, py: Python<'_>) -> PyResult<Vec<(&str, Py<PyAny>)>> {
        self.model()?.variables(py)
    }

    /// For each variable, its table's entry at each solution, and why they are not all if so.
    fn columns(
        &self,
        py: Python<'_>,
        tables: Vec<columns::Table<'_>>,
        settings: Settings,
    ) -> PyResult<Partial<Vec<Py<PyAny>>>> {
        let (columns, stop) = columns::gather(py, self.model()?, &tables, &settings)?;
        Ok((columns, stop.map(|stop| exception(py, stop))))
    }
}

impl Native {
    pub fn new(puzzle: impl Puzzle + 'static) -> Self {
        Self(Box::new(puzzle))
    }

    pub fn picture(&self, row: Row) -> Option<Picture> {
        self.0.picture(row)
    }

    fn answer(&self, aim: Aim, settings: &mut Settings) -> PyResult<Ending> {
        let start = Instant::now();
        let shortcut = match settings.is_plain() {
            true => self.0.shortcut(aim, settings),
            false => Ok(None),
        };
        let tree = match shortcut {
            Ok(Some(found)) => return Ok(Ending::complete(found)),
            Ok(None) => {
                settings.spend(start);
                let start = Instant::now();
                self.0.plan(aim, settings).inspect(|_| settings.spend(start))
            }
            Err(stop) => Err(stop),
        };
        Ok(match tree {
            Ok(tree) => tree?.run(aim, settings),
            Err(stop) => nothing_found(aim, stop),
        })
    }

    fn model(&self) -> PyResult<&Modelled> {
        self.0.as_model().ok_or_else(|| PyTypeError::new_err("this is not a model"))
    }
}

fn nothing_found(aim: Aim, stop: Stop) -> Ending {
    let found = if matches!(aim, Aim::Count | Aim::List) {
        Found::Count(0.into())
    } else {
        Found::One(None)
    };
    Ending { found, stop: Some(stop) }
}

fn parse(aim: &str) -> PyResult<Aim> {
    match aim {
        "count" => Ok(Aim::Count),
        "first" => Ok(Aim::First),
        "any" => Ok(Aim::Any),
        "best" => Ok(Aim::Best),
        "list" => Ok(Aim::List),
        _ => Err(refused(format_args!("unknown aim {aim:?}"))),
    }
}

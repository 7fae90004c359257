//! The questions that only a model answers.

use backtrail::{Stop, Watch};
use backtrail_catalog::{Answer, Question, Reply, Request, answer};
use backtrail_problems::model::{Solution, Value, Why};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::data::{data_object, object};
use super::model_in;
use crate::decode::Decoder;
use crate::errors::{Partial, exception, explained, stopped};
use crate::search::{Native, question};
use crate::settings::Keywords;
use crate::unwinding::{guarded, is_interrupted};

/// The status, the solution, its objectives and their bounds.
type Solved = (&'static str, Option<Found>, Vec<Py<PyAny>>, Vec<Py<PyAny>>);

/// A solution that can still be asked about.
#[pyclass(frozen, module = "backtrail._native")]
pub struct Found(Solution);

#[pymethods]
impl Found {
    fn values(&self, py: Python<'_>, decoder: &Decoder) -> PyResult<Py<PyAny>> {
        decoder.decode(py, self.0.clone().into())
    }

    fn objectives(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        numbers(py, &self.0.objectives())
    }

    fn timetable(&self) -> PyResult<String> {
        self.0.timetable().map_err(explained)
    }
}

/// Raises if the model is too large for a search tree.
#[pyfunction]
pub fn plan(py: Python<'_>, native: &Native) -> PyResult<()> {
    let model = model_in(native)?;
    let plan = || model.root(&Watch::new(&is_interrupted)).map(drop);
    guarded(py, native.calls_python, plan)?.map_err(explained)
}

#[pyfunction]
pub fn sample(
    py: Python<'_>,
    native: &Native,
    size: usize,
    seed: u64,
    settings: Keywords,
    decoder: Py<Decoder>,
) -> PyResult<Py<PyAny>> {
    native.ask(py, model_in(native)?.sample(size, seed).map_err(explained)?, settings, decoder)
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    native: &Native,
    aim: &str,
    settings: Keywords,
) -> PyResult<Partial<Solved>> {
    let question = question(aim)?;
    let reply = ask(py, native, question, settings)?;
    let verdict = model_in(native)?.verdict(question, &reply);
    let Answer::One(solution) = reply.answer else { unreachable!("one was asked for") };
    let (objectives, bounds) = (numbers(py, &verdict.objectives)?, numbers(py, &verdict.bounds)?);
    partial(py, (verdict.status.name(), solution.map(Found), objectives, bounds), reply.stop)
}

/// The `size` best solutions, best first.
#[pyfunction]
pub fn top(
    py: Python<'_>,
    native: &Native,
    size: u64,
    settings: Keywords,
) -> PyResult<Partial<Vec<Found>>> {
    let reply = ask(py, native, model_in(native)?.top(size).map_err(explained)?, settings)?;
    let found = match reply.answer {
        Answer::Several(solutions) => solutions,
        Answer::One(solution) => Vec::from_iter(solution),
        _ => unreachable!("solutions were asked for"),
    };
    partial(py, found.into_iter().map(Found).collect(), reply.stop)
}

/// The names and loop values of a conflict, or the name of a variable with no values, or `None`.
#[pyfunction]
pub fn why(py: Python<'_>, native: &Native, settings: Keywords) -> PyResult<Partial<Py<PyAny>>> {
    let (model, settings) = (model_in(native)?, settings.settings(native.calls_python));
    let ask = move || (model.why(&settings), settings.stop());
    let (why, stop) = guarded(py, native.calls_python, ask)?;
    match why.map_err(explained)? {
        Why::Solvable(_) => partial(py, py.None(), None),
        Why::NoValues(variable) => partial(py, variable.into_py_any(py)?, None),
        Why::Unknown => partial(py, py.None(), stop),
        Why::Conflict(conflict) => {
            let mut instances = Vec::new();
            for instance in conflict.instances() {
                let values = instance.loop_values.into_iter();
                let values = values.map(|(name, value)| Ok((name, data_object(py, &value)?)));
                instances.push((instance.name, values.collect::<PyResult<Vec<_>>>()?));
            }
            partial(py, instances.into_py_any(py)?, stop.filter(|_| !conflict.is_minimal()))
        }
    }
}

fn ask(
    py: Python<'_>,
    native: &Native,
    question: Question,
    settings: Keywords,
) -> PyResult<Reply<Solution>> {
    let model = model_in(native)?;
    let request = Request::new(question, settings.settings(native.calls_python));
    guarded(py, native.calls_python, || answer(model, request))?.map_err(explained)
}

/// A failure raises at once. Whether a limit does is for Python to say.
fn partial<T>(py: Python<'_>, found: T, stop: Option<Stop>) -> PyResult<Partial<T>> {
    match stop {
        Some(failure @ Stop::Failed(_)) => Err(stopped(failure, py.None())),
        stop => Ok((found, stop.map(|stop| exception(py, stop)))),
    }
}

fn numbers(py: Python<'_>, values: &[Option<Value>]) -> PyResult<Vec<Py<PyAny>>> {
    values.iter().map(|value| object(py, value.as_ref())).collect()
}

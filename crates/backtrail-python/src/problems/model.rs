//! Constraint models.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use backtrail::{Stop, Watch};
use backtrail_catalog::entries::Model;
use backtrail_catalog::{Answer, Entry, Request, answer};
use backtrail_problems::Error;
use backtrail_problems::model::{Builder, Value, Values};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyZeroDivisionError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyRange, PyString, PyTuple};

use crate::decode::Decoder;
use crate::errors::{explained, stopped};
use crate::search::Native;
use crate::settings::Keywords;
use crate::unwinding::{OrUnwind, guarded, is_interrupted};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// As much as a main thread has, for deeply nested expressions.
const STACK: usize = 8 << 20;

#[derive(FromPyObject)]
pub enum Domain {
    Text(String),
    Range { start: i64, stop: i64, step: i64 },
    List(Py<PyList>),
}

#[derive(FromPyObject)]
pub enum Constraint {
    Expression(String),
    /// Its name, the function, and for each argument a variable and its sequence of values.
    Function(String, Py<PyAny>, Vec<(String, Py<PyAny>)>),
}

#[pyfunction]
pub fn model(
    py: Python<'_>,
    variables: Vec<(String, Domain)>,
    constraints: Vec<Constraint>,
    minimize: Option<String>,
    maximize: Option<String>,
) -> PyResult<Native> {
    let has_functions =
        constraints.iter().any(|constraint| matches!(constraint, Constraint::Function(..)));
    let mut lists = Vec::new();
    for (_, domain) in &variables {
        lists.push(match domain {
            Domain::List(list) => list.bind(py).iter().map(value).collect::<PyResult<_>>()?,
            _ => Vec::new(),
        });
    }
    compile(py, has_functions, move || {
        let mut builder = Builder::new();
        for ((name, domain), values) in variables.into_iter().zip(lists) {
            match domain {
                Domain::Text(text) => builder.variable_from(&name, &text),
                Domain::Range { start, stop, step } => builder.range(&name, start, stop, step),
                Domain::List(_) => builder.variable(&name, values),
            }?;
        }
        for constraint in constraints {
            add(&mut builder, constraint)?;
        }
        minimize.map(|objective| builder.minimize(&objective).map(drop)).transpose()?;
        maximize.map(|objective| builder.maximize(&objective).map(drop)).transpose()?;
        Ok(builder)
    })
}

#[pyfunction]
pub fn model_text(py: Python<'_>, text: String) -> PyResult<Native> {
    compile(py, false, move || Builder::read(&text))
}

/// A token is a pair of its id and its truth.
fn value(given: Bound<'_, PyAny>) -> PyResult<Value> {
    given.py().check_signals()?;
    Ok(if given.is_instance_of::<PyBool>() {
        Value::Bool(given.extract()?)
    } else if given.is_instance_of::<PyInt>() {
        Value::Int(given.extract()?)
    } else if given.is_instance_of::<PyFloat>() {
        Value::Float(given.extract()?)
    } else if given.is_instance_of::<PyString>() {
        given.extract::<String>()?.into()
    } else {
        let (id, is_true) = given.extract()?;
        Value::Token { id, is_true }
    })
}

/// Reads a model. A signal ends the wait.
fn compile(
    py: Python<'_>,
    has_functions: bool,
    read: impl FnOnce() -> Result<Builder, Error> + Send + 'static,
) -> PyResult<Native> {
    // A parser takes no watch, so it runs on a thread that can be left to end by itself.
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || _ = sender.send(read()))?;
    let wait = move || loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
            result => return result.ok(),
        }
    };
    let builder =
        guarded(py, false, wait)?.expect("only a signal leaves no result").map_err(explained)?;
    let model = builder.build().map_err(explained)?;
    Ok(Native::new(Model::new(model).map_err(explained)?).calling_python(has_functions))
}

fn add(builder: &mut Builder, constraint: Constraint) -> Result<&mut Builder, Error> {
    let (name, function, arguments) = match constraint {
        Constraint::Expression(text) => return builder.constraint(&text),
        Constraint::Function(name, function, arguments) => (name, function, arguments),
    };
    let (variables, domains): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
    let holds = move |py: Python<'_>, positions: &[usize]| {
        let values = domains.iter().zip(positions).map(|(values, at)| values.bind(py).get_item(at));
        match function.bind(py).call1(PyTuple::new(py, values.collect::<PyResult<Vec<_>>>()?)?) {
            Err(error) if error.is_instance_of::<PyZeroDivisionError>(py) => Ok(false),
            result => result?.is_truthy(),
        }
    };
    let variables: Vec<_> = variables.iter().map(String::as_str).collect();
    builder.predicate(&name, &variables, move |positions| {
        Python::attach(|py| holds(py, positions)).or_unwind()
    })
}

pub fn model_in(native: &Native) -> PyResult<&Model> {
    native.entry().ok_or_else(|| PyTypeError::new_err("this is not a model"))
}

#[pyfunction]
pub fn has_objective(native: &Native) -> PyResult<bool> {
    Ok(model_in(native)?.model().has_objective())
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

/// The status, the solution, its objective and the bound. A limit raises nothing.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    native: &Native,
    settings: Keywords,
    decoder: Py<Decoder>,
) -> PyResult<(&'static str, [Py<PyAny>; 3])> {
    let model = model_in(native)?;
    let (question, settings) = (model.default_question(), settings.settings(native.calls_python));
    let ask = || answer(model, Request::new(question, settings));
    let reply = guarded(py, native.calls_python, ask)?.map_err(explained)?;
    if let Some(failure @ Stop::Failed(_)) = reply.stop {
        return Err(stopped(failure, py.None()));
    }
    let Answer::One(solution) = reply.answer else { unreachable!("one was asked for") };
    let objective = solution.as_ref().and_then(|solution| solution.objective());
    let bound = reply.solver_stats.and_then(|solver_stats| solver_stats.bound);
    let (status, bound) = match (solution.is_some(), reply.is_complete) {
        (true, true) => ("optimal", objective.clone()),
        (true, false) => ("feasible", bound),
        (false, true) => ("infeasible", None),
        (false, false) => ("unknown", bound),
    };
    let values = solution.map_or(Ok(py.None()), |found| decoder.get().decode(py, found.into()))?;
    Ok((status, [values, object(py, objective.as_ref())?, object(py, bound.as_ref())?]))
}

/// A token comes back as `None`: its object is the caller's.
pub fn object(py: Python<'_>, value: Option<&Value>) -> PyResult<Py<PyAny>> {
    match value {
        Some(Value::Bool(value)) => value.into_py_any(py),
        Some(Value::Int(value)) => value.into_py_any(py),
        Some(Value::Float(value)) => value.into_py_any(py),
        Some(Value::Text(value)) => (**value).into_py_any(py),
        _ => Ok(py.None()),
    }
}

/// Each variable's name and its values.
#[pyfunction]
pub fn variables(py: Python<'_>, native: &Native) -> PyResult<Vec<(String, Py<PyAny>)>> {
    let model = model_in(native)?.model();
    let sequence = |values| match values {
        Values::Range { first, step, len } => {
            let stop = i128::from(first) + i128::from(step) * len as i128;
            Ok(py.get_type::<PyRange>().call1((first, stop, step))?.unbind())
        }
        Values::List(values) => values
            .iter()
            .map(|value| object(py, Some(value)))
            .collect::<PyResult<Vec<_>>>()?
            .into_py_any(py),
        _ => unreachable!("both crates are of one version"),
    };
    model
        .names()
        .zip(model.values())
        .map(|(name, values)| Ok((name.to_owned(), sequence(values)?)))
        .collect()
}

//! The command line of a problem that is written in Python.

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};

use backtrail::ExactRank;
use backtrail_catalog::Question;
use backtrail_cli::own::{self, Costs, Datum, Own, Spelling, Style, TallyBy};
use backtrail_problems::model::Value;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::cluster::Executor;
use crate::cost::{approximately, number, rank};
use crate::problems::custom::{Methods, Object};
use crate::unwinding::{OrUnwind, guarded};

const ADVICE: &str = "the arguments, the data, the code or a value that it reads has changed, so \
    delete the file to start afresh; or, if the change cannot affect the answers, give main() the \
    name= that the file's input starts with, up to \"choices\"";

/// A solution that holds itself would otherwise overflow the stack.
const DEEPEST: usize = 100;

/// A `backtrail._main.Command`.
#[derive(FromPyObject)]
struct Command {
    name: String,
    about: String,
    parameters: Vec<Parameter>,
    has_objective: bool,
    has_tally: bool,
    has_pictures: bool,
}

/// A `backtrail._parameters.Parameter`.
#[derive(FromPyObject)]
struct Parameter {
    flag: String,
    is_positional: bool,
    is_switch: bool,
    is_list: bool,
    shown_default: Option<String>,
}

/// The part of a `backtrail._options.Settings` that only Python can work out.
#[derive(FromPyObject)]
struct Settings {
    identity: String,
    memory: Option<usize>,
    key_name: Option<String>,
    cluster: Option<Py<PyAny>>,
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Invocation(Mutex<own::Invocation>);

#[pymethods]
impl Invocation {
    #[new]
    fn new(command: Command, arguments: Vec<OsString>) -> Self {
        let Command { name, about, parameters, has_objective, has_tally, has_pictures } = command;
        let parameters = parameters.into_iter().map(|parameter| own::Parameter {
            name: parameter.flag,
            spelling: match (parameter.is_positional, parameter.is_switch) {
                (true, _) => Spelling::Positional,
                (_, true) => Spelling::Switch,
                _ => Spelling::Option,
            },
            default: parameter.shown_default,
            is_list: parameter.is_list,
        });
        let command = own::Command {
            name,
            about,
            parameters: parameters.collect(),
            has_objective,
            has_tally,
            has_pictures,
            uses_processes: true,
        };
        Self(command.parse(arguments).into())
    }

    /// For each parameter that is given, what messages call it, and its texts.
    fn values(&self) -> Vec<Option<(String, Vec<String>)>> {
        let invocation = self.invocation();
        let values = invocation.values().into_iter().enumerate();
        values.map(|(at, value)| invocation.is_given(at).then_some(value)).collect()
    }

    /// The aim, the options that Python's half needs, and the number of processes to start.
    fn options<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(&'static str, Bound<'py, PyDict>, Option<usize>)> {
        let (invocation, options) = (self.invocation(), PyDict::new(py));
        options.set_item("checkpoint", invocation.checkpoint())?;
        options.set_item("limit", invocation.limit())?;
        options.set_item("memory", invocation.memory())?;
        options.set_item("max_nodes", invocation.max_nodes())?;
        options.set_item("timeout", invocation.time_left().map(|time| time.as_secs_f64()))?;
        let aim = match invocation.question() {
            _ if invocation.is_tally() => "tally",
            Question::Count => "count",
            Question::First => "first",
            Question::Any => "any",
            Question::Best => "best",
            Question::Sample { .. } => "sample",
            _ => "list",
        };
        Ok((aim, options, invocation.processes()))
    }

    fn is_estimate(&self) -> bool {
        self.invocation().is_estimate()
    }

    fn refuse(&self, why: &str) {
        self.invocation().refuse(why)
    }

    /// Answers, and returns the exit status.
    fn run(
        &self,
        py: Python<'_>,
        problem: Methods,
        traced: Methods,
        settings: Settings,
        has_costs: bool,
    ) -> PyResult<u8> {
        guarded(py, true, || {
            let own = Own {
                name: "python",
                problem,
                traced,
                identity: settings.identity,
                advice: ADVICE,
                style: Style { text, datum },
                tally: settings.key_name.map(|name| TallyBy::new(name.leak(), crate::tally::key)),
                costs: has_costs.then(|| Box::new(Costs { parse, value }) as _),
            };
            self.invocation().set_memory(settings.memory);
            self.invocation().run(own, settings.cluster.map(|it| Box::new(Executor(it)) as _))
        })
    }
}

impl Invocation {
    fn invocation(&self) -> MutexGuard<'_, own::Invocation> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn text(solution: &Object) -> String {
    Python::attach(|py| string(solution.0.bind(py))).or_unwind()
}

fn string(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.str()?.to_string_lossy().into_owned())
}

fn datum(solution: &Object) -> Datum {
    Python::attach(|py| datum_of(solution.0.bind(py), 0)).or_unwind()
}

fn datum_of(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Datum> {
    let inner = |item: Bound<'_, PyAny>| datum_of(&item, depth + 1);
    let is_finite = || object.extract().is_ok_and(f64::is_finite);
    Ok(if object.is_none() {
        Datum::Literal("null".to_owned())
    } else if let Ok(truth) = object.cast::<PyBool>() {
        Datum::Literal(truth.is_true().to_string())
    } else if object.is_exact_instance_of::<PyInt>()
        || object.is_exact_instance_of::<PyFloat>() && is_finite()
    {
        Datum::Literal(string(object)?)
    } else if object.is_instance_of::<PyString>() || depth > DEEPEST {
        Datum::Text(string(object)?)
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let pairs = dict.iter().map(|(key, value)| Ok((inner(key)?, inner(value)?)));
        Datum::Map(pairs.collect::<PyResult<_>>()?)
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        Datum::List(object.try_iter()?.map(|item| inner(item?)).collect::<PyResult<_>>()?)
    } else {
        inner(object.py().import("backtrail._main")?.call_method1("plain", (object,))?)?
    })
}

fn parse(text: &str) -> Option<ExactRank> {
    let ranked =
        |py: Python<'_>| rank(&py.import("backtrail._main")?.call_method1("cost", (text,))?);
    Python::attach(ranked).ok()?
}

fn value(cost: ExactRank) -> Value {
    if cost.tiebreak.is_empty() {
        return approximately(cost.rank);
    }
    Python::attach(|py| string(number(py, cost)?.bind(py))).or_unwind().into()
}

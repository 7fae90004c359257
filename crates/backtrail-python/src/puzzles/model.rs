//! Constraint models.

use backtrail_problems::Error;
use backtrail_problems::model::{Builder, Model, Optimizing, Solving, Value, Values};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyZeroDivisionError};
use pyo3::prelude::*;
use pyo3::types::{PyRange, PyTuple};

use super::{Puzzle, label};
use crate::escape::{OrUnwind, guarded, refused};
use crate::search::Native;
use crate::settings::Label;
use crate::tree::{Aim, Plain, Ranked, Tree};
use crate::view::Tracing;

pub struct Modelled {
    pub model: Model,
    has_functions: bool,
}

#[derive(FromPyObject)]
pub enum Domain {
    Text(String),
    Range { start: i64, stop: i64, step: i64 },
    List(Vec<Given>),
}

#[derive(FromPyObject)]
pub enum Given {
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(String),
    Token(u64, bool),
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
    minimize: Option<&str>,
    maximize: Option<&str>,
) -> PyResult<Native> {
    let has_functions =
        constraints.iter().any(|constraint| matches!(constraint, Constraint::Function(..)));
    let build = || {
        let mut builder = Builder::new();
        for (name, domain) in variables {
            match domain {
                Domain::Text(text) => builder.range_from(&name, &text),
                Domain::Range { start, stop, step } => builder.range(&name, start, stop, step),
                Domain::List(values) => builder.variable(&name, values),
            }?;
        }
        for constraint in constraints {
            add(&mut builder, constraint)?;
        }
        minimize.map(|objective| builder.minimize(objective).map(drop)).transpose()?;
        maximize.map(|objective| builder.maximize(objective).map(drop)).transpose()?;
        builder.build()
    };
    Ok(Native::new(Modelled {
        model: guarded(py, has_functions, build)?.map_err(refused)?,
        has_functions,
    }))
}

#[pyfunction]
pub fn model_text(py: Python<'_>, text: &str) -> PyResult<Native> {
    let model = py.detach(|| Model::read(text)).map_err(|error| match error.line() {
        Some(line) => refused(format_args!("line {line}: {error}")),
        None => refused(error),
    })?;
    Ok(Native::new(Modelled { model, has_functions: false }))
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

impl From<Given> for Value {
    fn from(given: Given) -> Self {
        match given {
            Given::Bool(value) => value.into(),
            Given::Int(value) => value.into(),
            Given::Float(value) => value.into(),
            Given::Text(value) => value.into(),
            Given::Token(id, is_true) => Self::Token { id, is_true },
        }
    }
}

impl Modelled {
    pub fn label(&self) -> Label {
        let model = self.model.clone();
        label("model", Solving::VERSION, move || model.identity())
    }

    /// A token comes back as `None`: its object is the caller's to know.
    pub fn variables(&self, py: Python<'_>) -> PyResult<Vec<(&str, Py<PyAny>)>> {
        let object = |value: &Value| match value {
            Value::Bool(value) => value.into_py_any(py),
            Value::Int(value) => value.into_py_any(py),
            Value::Float(value) => value.into_py_any(py),
            Value::Text(value) => (**value).into_py_any(py),
            _ => Ok(py.None()),
        };
        let sequence = |values| match values {
            Values::Range { first, step, len } => {
                let stop = i128::from(first) + i128::from(step) * len as i128;
                Ok(py.get_type::<PyRange>().call1((first, stop, step))?.unbind())
            }
            Values::List(values) => {
                values.iter().map(object).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
            }
            _ => unreachable!("both crates are of one version"),
        };
        self.model
            .names()
            .zip(self.model.values())
            .map(|(name, values)| Ok((name, sequence(values)?)))
            .collect()
    }
}

impl Puzzle for Modelled {
    fn page(&self, Tracing { trace, watch, is_for_best, .. }: Tracing<'_>) -> PyResult<String> {
        Ok(match is_for_best.then(|| Optimizing::new(&self.model)).flatten() {
            Some(mut problem) => trace.page_of_best(&mut problem, watch),
            None => trace.page(&mut Solving::new(&self.model), watch),
        })
    }

    fn tree(&self, aim: Aim, _: Option<u64>) -> PyResult<Box<dyn Tree>> {
        if aim != Aim::Best {
            return Ok(Box::new(Plain(Solving::new(&self.model), self.label())));
        }
        let problem = Optimizing::new(&self.model);
        let problem = problem.ok_or_else(|| {
            PyTypeError::new_err("best() needs a model with minimize or maximize")
        })?;
        Ok(Box::new(Ranked(problem, self.label())))
    }

    fn obstacle(&self) -> Option<String> {
        self.model.obstacle().map(str::to_owned)
    }

    fn calls_python(&self) -> bool {
        self.has_functions
    }

    fn as_model(&self) -> Option<&Modelled> {
        Some(self)
    }
}

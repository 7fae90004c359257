//! Making a model from the pieces that Python has gathered.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use backtrail_catalog::entries::Model;
use backtrail_problems::Error;
use backtrail_problems::model::{
    Builder, Data, DataTable, Files, Over, Replacements, Sources, Value,
};
use pyo3::exceptions::PyZeroDivisionError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::data::{Table, data, fields, value};
use crate::errors::explained;
use crate::search::Native;
use crate::unwinding::{OrUnwind, guarded, is_interrupted};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// As much as a main thread has, for deeply nested expressions.
const STACK: usize = 8 << 20;

type Named<'py> = Vec<(String, Bound<'py, PyAny>)>;

/// The model, the tables that it read, and warnings about them.
type Loaded = (Native, Vec<(String, Table)>, Vec<String>);

enum Variable {
    Listed(Vec<Value>),
    /// With no dimensions, it is a single variable.
    Array(Vec<Over>, Over),
}

#[derive(FromPyObject)]
pub enum Constraint {
    Expression(String),
    /// Its name, the function, and for each argument a variable and its sequence of values.
    Function(String, Py<PyAny>, Vec<(String, Py<PyAny>)>),
}

/// It starts from a `file`'s text, if there is one, whose replacements include all its tables.
#[pyfunction]
pub fn model<'py>(
    py: Python<'py>,
    file: Option<(String, Named<'py>)>,
    constants: Named<'py>,
    variables: Vec<(String, Vec<Bound<'py, PyAny>>, Bound<'py, PyAny>)>,
    constraints: Vec<(Option<String>, Constraint)>,
    objectives: Vec<(bool, String)>,
) -> PyResult<Native> {
    let has_functions = constraints.iter().any(|(_, it)| matches!(it, Constraint::Function(..)));
    let (text, replaced) = file.unzip();
    let replacements = replacements(replaced.unwrap_or_default())?;
    let constants = constants.into_iter().map(|(name, given)| Ok((name, data(&given)?)));
    let constants = constants.collect::<PyResult<Vec<_>>>()?;
    let variables = variables.into_iter().map(|(name, over, of)| Ok((name, variable(&over, &of)?)));
    let variables = variables.collect::<PyResult<Vec<_>>>()?;
    let builder = interruptibly(py, move || {
        let mut builder = match text {
            Some(text) => Builder::read_with(&text, &mut Files::new(None, &replacements))?,
            None => Builder::new(),
        };
        for (name, data) in constants {
            builder.data(&name, data)?;
        }
        for (name, variable) in variables {
            match variable {
                Variable::Listed(values) => builder.variable(&name, values),
                Variable::Array(over, values) => builder.array(&name, &over, values),
            }?;
        }
        for (name, constraint) in constraints {
            add(&mut builder, name.as_deref(), constraint)?;
        }
        for (is_maximum, text) in objectives {
            if is_maximum { builder.maximize(&text) } else { builder.minimize(&text) }?;
        }
        Ok(builder)
    })?;
    Ok(native(builder)?.calling_python(has_functions))
}

/// Reads the `text` of the file at `path`.
#[pyfunction]
pub fn load(py: Python<'_>, path: PathBuf, text: String, replaced: Named<'_>) -> PyResult<Loaded> {
    let replacements = replacements(replaced)?;
    let (builder, tables, notes) = interruptibly(py, move || {
        let mut sources = Recording(Files::new(Some(&path), &replacements), Vec::new());
        let builder = Builder::read_with(&text, &mut sources)?;
        let misspelt = builder.notes();
        let notes = sources.0.notes().iter().chain(&misspelt).map(ToString::to_string).collect();
        Ok((builder, sources.1, notes))
    })?;
    let tables = tables.into_iter().map(|(name, table)| Ok((name, fields(py, &table)?)));
    Ok((native(builder)?, tables.collect::<PyResult<_>>()?, notes))
}

/// Reads a table's file, and gives warnings about it.
#[pyfunction]
pub fn table(py: Python<'_>, path: PathBuf) -> PyResult<(Table, Vec<String>)> {
    let (read, notes) = interruptibly(py, move || {
        let mut named = Replacements::new();
        let mut files = Files::new(None, named.file("table", path));
        Ok((files.replacements()?, files.notes().iter().map(ToString::to_string).collect()))
    })?;
    let [(_, Over::Data(Data::Table(table)))] = &read[..] else { unreachable!("one was named") };
    Ok((fields(py, table)?, notes))
}

/// Keeps the tables that it reads.
struct Recording<'a>(Files<'a>, Vec<(String, Arc<DataTable>)>);

impl Sources for Recording<'_> {
    fn table(&mut self, name: &str, path: &str) -> Result<Data, Error> {
        let data = self.0.table(name, path)?;
        if let Data::Table(table) = &data {
            self.1.push((name.to_owned(), table.clone()));
        }
        Ok(data)
    }

    fn replacements(&mut self) -> Result<Vec<(String, Over)>, Error> {
        self.0.replacements()
    }
}

fn replacements(replaced: Named<'_>) -> PyResult<Replacements> {
    let mut replacements = Replacements::new();
    for (name, given) in replaced {
        replacements.data(&name, data(&given)?);
    }
    Ok(replacements)
}

fn variable(dimensions: &[Bound<'_, PyAny>], values: &Bound<'_, PyAny>) -> PyResult<Variable> {
    let over = |given: &Bound<'_, PyAny>| match given.is_instance_of::<PyString>() {
        true => given.extract().map(Over::Expression),
        false => data(given).map(Over::Data),
    };
    Ok(match values.cast::<PyList>() {
        Ok(list) if dimensions.is_empty() => {
            Variable::Listed(list.iter().map(|item| value(&item)).collect::<PyResult<_>>()?)
        }
        _ => Variable::Array(dimensions.iter().map(over).collect::<PyResult<_>>()?, over(values)?),
    })
}

fn native(builder: Builder) -> PyResult<Native> {
    Ok(Native::new(builder.build().and_then(Model::new).map_err(explained)?))
}

/// Waits for `read`, or for a signal.
fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    read: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    // A parser takes no watch, so it runs on a thread that can be left to end by itself.
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || _ = sender.send(read()))?;
    let wait = move || loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
            result => return result.ok(),
        }
    };
    guarded(py, false, wait)?.expect("only a signal leaves no result").map_err(explained)
}

fn add(builder: &mut Builder, name: Option<&str>, constraint: Constraint) -> Result<(), Error> {
    let (title, function, arguments) = match (name, constraint) {
        (None, Constraint::Expression(text)) => return builder.constraint(&text).map(drop),
        (Some(name), Constraint::Expression(text)) => {
            return builder.named_constraint(name, &text).map(drop);
        }
        (_, Constraint::Function(title, function, arguments)) => (title, function, arguments),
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
    let test = move |positions: &[usize]| Python::attach(|py| holds(py, positions)).or_unwind();
    match name {
        Some(name) => builder.named_predicate(name, &title, &variables, test).map(drop),
        None => builder.predicate(&title, &variables, test).map(drop),
    }
}

//! Solutions as Python's values.

use backtrail::{Count, Picture};
use backtrail_catalog::entries::Queens;
use backtrail_problems::maze::Route;
use backtrail_problems::sudoku::{Alphabet, Puzzle};
use backtrail_problems::{Square, model};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyInt, PyList, PyTuple};

use crate::errors::refused;
use crate::view::Drawn;

const LARGEST_BOARD: usize = Queens::LARGEST_DRAWN;

/// A solution, on its way out of the engine.
pub enum Row {
    Numbers(Vec<usize>),
    /// The vertices of a graph, or the colour of each.
    Vertices(Vec<u32>),
    Squares(Vec<Square>),
    Grid(Puzzle),
    Object(Py<PyAny>),
    /// `None` if it cannot be drawn.
    Picture(Option<Box<Picture>>),
}

macro_rules! rows {
    ($($solution:ty => $row:expr;)*) => {$(
        impl From<$solution> for Row {
            fn from(solution: $solution) -> Self {
                $row(solution)
            }
        }
    )*};
}

rows! {
    Vec<usize> => Self::Numbers;
    Vec<u32> => Self::Vertices;
    Vec<Square> => Self::Squares;
    Puzzle => Self::Grid;
    Route => |route: Route| Self::Squares(route.squares().collect());
    model::Solution => |solution: model::Solution| Self::Numbers(solution.positions().collect());
}

/// What a row's numbers stand for. It holds the caller's objects, which so never reach a worker.
#[pyclass(frozen, module = "backtrail._native")]
pub struct Decoder(Meaning);

/// The keys of one index of an array, and whether it is a list.
type Dimension = (Vec<Py<PyAny>>, bool);

/// A name, its dimensions and its sequence of values.
type Declared = (Py<PyAny>, Vec<Dimension>, Py<PyAny>);

enum Meaning {
    Themselves,
    Board,
    Tuple(Vec<Py<PyAny>>),
    List(Vec<Py<PyAny>>),
    /// A dict from each of these keys to its number.
    Dict(Vec<Py<PyAny>>),
    /// The variables and arrays, and what makes an empty solution if that is no plain dict.
    Assignment(Vec<Declared>, Option<Py<PyAny>>),
    Line(Alphabet),
    /// Not the solution, but its picture.
    Picture,
}

#[pymethods]
impl Decoder {
    #[staticmethod]
    fn plain() -> Self {
        Self(Meaning::Themselves)
    }

    #[staticmethod]
    fn board() -> Self {
        Self(Meaning::Board)
    }

    #[staticmethod]
    fn pictures() -> Self {
        Self(Meaning::Picture)
    }

    #[staticmethod]
    fn tuples(items: Vec<Py<PyAny>>) -> Self {
        Self(Meaning::Tuple(items))
    }

    #[staticmethod]
    fn lists(items: Vec<Py<PyAny>>) -> Self {
        Self(Meaning::List(items))
    }

    #[staticmethod]
    fn dicts(keys: Vec<Py<PyAny>>) -> Self {
        Self(Meaning::Dict(keys))
    }

    #[staticmethod]
    fn assignment(variables: Vec<Declared>, empty: Option<Py<PyAny>>) -> Self {
        Self(Meaning::Assignment(variables, empty))
    }
}

impl Decoder {
    /// For a Sudoku that was given as text in an alphabet, or else as rows.
    pub fn of_grids(alphabet: Option<Alphabet>) -> Self {
        Self(alphabet.map_or(Meaning::Themselves, Meaning::Line))
    }

    pub fn wants_pictures(&self) -> bool {
        matches!(self.0, Meaning::Picture)
    }

    pub fn decode_vertices(&self, py: Python<'_>, numbers: &[u32]) -> PyResult<Py<PyAny>> {
        match &self.0 {
            Meaning::List(items) => {
                PyList::new(py, numbers.iter().map(|&at| &items[at as usize]))?.into_py_any(py)
            }
            Meaning::Dict(keys) => keys.iter().zip(numbers).into_py_dict(py)?.into_py_any(py),
            _ => numbers.into_py_any(py),
        }
    }

    pub fn decode(&self, py: Python<'_>, row: Row) -> PyResult<Py<PyAny>> {
        match (row, &self.0) {
            (Row::Picture(Some(picture)), _) => Drawn(*picture).into_py_any(py),
            (Row::Picture(None), _) => Err(refused("this board is empty, or too large to draw")),
            (Row::Object(object), _) => Ok(object),
            (Row::Vertices(vertices), _) => self.decode_vertices(py, &vertices),
            (Row::Squares(squares), _) => {
                let pair = |at: &Square| {
                    py.check_signals().and_then(|()| (at.row, at.column).into_py_any(py))
                };
                squares.iter().map(pair).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
            }
            (Row::Grid(grid), Meaning::Line(alphabet)) => {
                let mut line = Vec::new();
                grid.write_line(*alphabet, &mut line);
                String::from_utf8_lossy(&line).trim_end().into_py_any(py)
            }
            (Row::Grid(grid), _) => {
                let rows = grid.cells().chunks(grid.shape().side()).map(|row| PyList::new(py, row));
                rows.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
            }
            (Row::Numbers(columns), Meaning::Board) if columns.len() > LARGEST_BOARD => {
                Err(refused(format_args!(
                    "a board above size {LARGEST_BOARD} is too large as strings; use as_columns=True"
                )))
            }
            (Row::Numbers(columns), Meaning::Board) => {
                let row = |&column: &usize| {
                    [".".repeat(column), ".".repeat(columns.len() - 1 - column)].join("Q")
                };
                PyList::new(py, columns.iter().map(row))?.into_py_any(py)
            }
            (Row::Numbers(numbers), Meaning::Tuple(items)) => {
                PyTuple::new(py, numbers.iter().map(|&at| &items[at]))?.into_py_any(py)
            }
            (Row::Numbers(numbers), Meaning::List(items)) => {
                PyList::new(py, numbers.iter().map(|&at| &items[at]))?.into_py_any(py)
            }
            (Row::Numbers(positions), Meaning::Assignment(variables, empty)) => {
                let assignment = match empty {
                    Some(empty) => empty.bind(py).call0()?.cast_into()?,
                    None => PyDict::new(py),
                };
                let mut positions = positions.into_iter();
                for (name, dimensions, values) in variables {
                    let shaped = shaped(dimensions, values.bind(py), &mut positions)?;
                    assignment.set_item(name, shaped)?;
                }
                assignment.into_py_any(py)
            }
            (Row::Numbers(numbers), _) => numbers.into_py_any(py),
        }
    }
}

/// The values at the next `positions`, in lists and dicts.
fn shaped<'py>(
    dimensions: &[Dimension],
    values: &Bound<'py, PyAny>,
    positions: &mut impl Iterator<Item = usize>,
) -> PyResult<Bound<'py, PyAny>> {
    let Some(((keys, is_list), rest)) = dimensions.split_first() else {
        return values.get_item(positions.next().expect("each variable has a position"));
    };
    let items = keys.iter().map(|_| shaped(rest, values, positions));
    if *is_list {
        return Ok(PyList::new(values.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any());
    }
    let dict = PyDict::new(values.py());
    for (key, item) in keys.iter().zip(items) {
        dict.set_item(key, item?)?;
    }
    Ok(dict.into_any())
}

pub fn integer(py: Python<'_>, count: &Count) -> PyResult<Py<PyAny>> {
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    Ok(py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?.unbind())
}

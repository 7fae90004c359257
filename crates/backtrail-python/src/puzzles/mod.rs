//! The problems that Python can ask for. Each picks its trees as the command line does.

pub mod arrangements;
pub mod cover;
pub mod custom;
mod messages;
pub mod model;
pub mod paths;
pub mod queens;
pub mod sudoku;

use backtrail::{Picture, Stop};
use backtrail_problems::Square;
use pyo3::prelude::*;

use crate::decode::Row;
use crate::escape::refused;
use crate::settings::{Label, Settings};
use crate::tree::{Aim, Found, Tree};
use crate::view::Tracing;

pub trait Puzzle: Send + Sync {
    /// The tree for an aim. Python asks for the best only where there is an objective.
    fn tree(&self, aim: Aim, limit: Option<u64>) -> PyResult<Box<dyn Tree>>;

    /// The same tree, unless the run is stopped while it is being planned.
    fn plan(&self, aim: Aim, settings: &Settings) -> Result<PyResult<Box<dyn Tree>>, Stop> {
        Ok(self.tree(aim, settings.limit))
    }

    /// The answer by a direct method, if there is one for this aim.
    fn shortcut(&self, _: Aim, _: &Settings) -> Result<Option<Found>, Stop> {
        Ok(None)
    }

    /// The page that plays its plain search.
    fn page(&self, tracing: Tracing<'_>) -> PyResult<String>;

    /// The picture of a solution, if it has pictures and this one fits.
    fn picture(&self, _: Row) -> Option<Picture> {
        None
    }

    /// Why there is no solution, if that is plain.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// Whether its nodes run Python code, and so need the GIL and have no use for threads.
    fn calls_python(&self) -> bool {
        false
    }

    fn as_model(&self) -> Option<&model::Modelled> {
        None
    }
}

/// A square as `"b4"` or as a row and a column.
#[derive(FromPyObject)]
pub enum Place {
    Name(String),
    Pair(usize, usize),
}

impl Place {
    fn on(&self, rows: usize, columns: usize) -> PyResult<Square> {
        match self {
            Self::Name(name) => Square::parse(name, rows, columns),
            Self::Pair(row, column) => Square::parse(&format!("{row},{column}"), rows, columns),
        }
        .map_err(refused)
    }
}

/// The input is worked out only if there is a checkpoint.
fn label(name: &'static str, version: u32, input: impl Fn() -> String + Send + 'static) -> Label {
    Label { name, version, input: Box::new(input) }
}

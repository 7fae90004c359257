//! One Sudoku, or a batch.

use std::sync::{Mutex, PoisonError};

use backtrail::Stop;
use backtrail_catalog::entries::Sudoku;
use backtrail_catalog::{Question, Report, Settings, batch};
use backtrail_problems::sudoku::{Alphabet, Found, Puzzle, Reader, Shape};
use backtrail_problems::{Error, table};
use pyo3::prelude::*;

use crate::decode::{Decoder, Row};
use crate::errors::{Partial, exception, explained, message, refused};
use crate::search::Native;
use crate::settings::Keywords;
use crate::unwinding::guarded;

/// Text in any layout, or the cells of a square grid.
#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    Cells(Vec<u8>),
}

#[derive(FromPyObject)]
pub enum Batch {
    Text(String),
    Each(Vec<Given>),
}

/// What the caller has fixed: the boxes, the alphabet, and whether text has a heading and labels.
#[derive(FromPyObject)]
pub struct Layout(Option<(usize, usize)>, Option<String>, Option<bool>, Option<bool>);

/// A puzzle, its alphabet if it was text, and whether that was a grid.
type Read = (Puzzle, Option<Alphabet>, bool);

#[pyfunction]
pub fn sudoku(given: Given, layout: Layout) -> PyResult<(Native, Decoder)> {
    let (puzzle, alphabet, is_grid) = layout.read(&given).map_err(explained)?;
    let entry = Sudoku::new(puzzle, alphabet.unwrap_or(Alphabet::USUAL), is_grid);
    Ok((Native::new(entry.map_err(explained)?), Decoder::of_grids(alphabet)))
}

/// A solution or `None`, and the number of solutions up to 2.
type Answer = (Py<PyAny>, u64);

#[pyfunction]
pub fn solve_sudokus(
    py: Python<'_>,
    puzzles: Batch,
    layout: Layout,
    settings: Keywords,
) -> PyResult<Partial<Vec<Answer>>> {
    let numbered = |(number, given)| {
        layout
            .read(given)
            .map_err(|error| refused(format_args!("puzzle {number}: {}", message(&error))))
    };
    let read = py.detach(|| match &puzzles {
        Batch::Text(text) => layout.read_all(text).map_err(explained),
        Batch::Each(all) => all.iter().enumerate().map(numbered).collect(),
    })?;
    let mut settings = settings.settings(false);
    settings.threads = settings.thread_count().min(read.len().max(1));
    let found = guarded(py, false, || solve(read.iter().map(|read| &read.0).collect(), settings))?;
    let stop = (found.len() < read.len()).then(|| exception(py, Stop::Timeout));
    let answers =
        found.into_iter().zip(read).map(|(Found { count, solution, .. }, (_, alphabet, _))| {
            let decoded =
                solution.map(|grid| Decoder::of_grids(alphabet).decode(py, Row::Grid(grid)));
            Ok((decoded.transpose()?.unwrap_or_else(|| py.None()), count))
        });
    Ok((answers.collect::<PyResult<_>>()?, stop))
}

/// What was found in each puzzle, up to the first that there was no time for.
fn solve(puzzles: Vec<&Puzzle>, settings: Settings) -> Vec<Found> {
    let (all, size) = (Mutex::new(Vec::new()), puzzles.len() as f64);
    let mut solver = Sudoku::batch_solver(Question::One, None, true);
    let Ok(_) = batch::run(
        puzzles,
        &settings,
        move |puzzles, piece, watch| {
            piece.buffer = solver.solve_all(puzzles.iter().copied(), watch)?;
            Some(())
        },
        &|found| {
            all.lock().unwrap_or_else(PoisonError::into_inner).append(found);
            true
        },
        |progress| settings.report(Report::Share(progress.done as f64 / size)),
    );
    all.into_inner().unwrap_or_else(PoisonError::into_inner)
}

impl Layout {
    fn shape(&self) -> Result<Option<Shape>, Error> {
        self.0.map(|(rows, columns)| Shape::new(rows, columns)).transpose()
    }

    fn read(&self, given: &Given) -> Result<Read, Error> {
        match given {
            Given::Cells(cells) => Ok((Puzzle::from_cells(cells, self.shape()?)?, None, false)),
            Given::Text(text) => match <[Read; 1]>::try_from(self.read_all(text)?) {
                Ok([read]) => Ok(read),
                Err(all) => {
                    Err(Error::new(format!("the text holds {} puzzles, expected one", all.len())))
                }
            },
        }
    }

    fn read_all(&self, text: &str) -> Result<Vec<Read>, Error> {
        let Self(_, ref alphabet, heading, labels) = *self;
        let mut reader = Reader::of_text(text).table(table::Options { heading, labels });
        reader = self.shape()?.into_iter().fold(reader, Reader::shape);
        if let Some(symbols) = alphabet {
            reader = reader.alphabet(symbols.parse()?);
        }
        let mut items = Vec::new();
        while reader.read_some(&mut items).map_err(|error| Error::new(error.to_string()))? {}
        if items.is_empty() {
            return Err(Error::new("the text holds no puzzle"));
        }
        let read = items
            .into_iter()
            .map(|item| item.map(|entry| (entry.puzzle, Some(entry.alphabet), entry.is_grid)));
        read.collect()
    }
}

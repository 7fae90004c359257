//! One Sudoku, and reading those of a batch.

use backtrail::{Picture, Stop};
use backtrail_problems::sudoku::{self as library, Alphabet, Order, Reader, Shape, Solver, Sudoku};
use backtrail_problems::table;
use pyo3::prelude::*;

use super::messages::with_keywords;
use super::{Puzzle, label};
use crate::decode::{Decoder, Row};
use crate::escape::refused;
use crate::search::Native;
use crate::settings::Settings;
use crate::tree::{Aim, Found, Plain, Tree};
use crate::view::Tracing;

/// Counting up to this takes no time worth sharing between threads.
const FEW_SOLUTIONS: u64 = 1000;

/// Text in any layout, or the cells of a square grid.
#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    Cells(Vec<u8>),
}

/// A puzzle, and its alphabet if it was text.
type Entry = (library::Puzzle, Option<Alphabet>);

struct Written(library::Puzzle, Alphabet);

/// What the caller has fixed: the boxes, the alphabet, and whether text has a heading and labels.
#[derive(FromPyObject)]
pub struct Layout(Option<(usize, usize)>, Option<String>, Option<bool>, Option<bool>);

#[pyfunction]
pub fn sudoku(given: Given, layout: Layout) -> PyResult<(Native, Decoder)> {
    let (puzzle, alphabet) = read(&given, &layout).map_err(refused)?;
    Ok((
        Native::new(Written(puzzle, alphabet.unwrap_or(Alphabet::USUAL))),
        Decoder::of_grids(alphabet),
    ))
}

pub fn read(given: &Given, layout: &Layout) -> Result<Entry, String> {
    let cells = match given {
        Given::Cells(cells) => cells,
        Given::Text(text) => {
            return match <[Entry; 1]>::try_from(read_all(text, layout)?) {
                Ok([entry]) => Ok(entry),
                Err(all) => Err(format!("the text holds {} puzzles, expected one", all.len())),
            };
        }
    };
    let with = |(rows, columns)| {
        let shape = Shape::new(rows, columns).map_err(|error| error.to_string())?;
        library::Puzzle::new(shape, cells).map_err(|error| error.to_string())
    };
    let Layout(boxes, ..) = *layout;
    let usual = Shape::for_side(cells.len().isqrt()).map_err(|error| error.to_string())?;
    let (rows, columns) = (usual.box_rows(), usual.box_columns());
    let puzzle = with(boxes.unwrap_or((rows, columns)))?;
    let may_turn = boxes.is_none() && rows != columns && puzzle.clash().is_some();
    let turned = may_turn.then(|| with((columns, rows))).transpose()?;
    Ok((turned.filter(|turned| turned.clash().is_none()).unwrap_or(puzzle), None))
}

pub fn read_all(text: &str, layout: &Layout) -> Result<Vec<Entry>, String> {
    let Layout(boxes, ref alphabet, heading, labels) = *layout;
    let mut reader = Reader::of_text(text).table(table::Options { heading, labels });
    let mut items = Vec::new();
    if let Some((rows, columns)) = boxes {
        reader = reader.shape(Shape::new(rows, columns).map_err(|error| error.to_string())?);
    }
    if let Some(symbols) = alphabet {
        reader = reader.alphabet(symbols.parse::<Alphabet>().map_err(|error| error.to_string())?);
    }
    while reader.read_some(&mut items).map_err(|error| error.to_string())? {}
    if items.is_empty() {
        return Err("the text holds no puzzle".to_owned());
    }
    let entries = items.into_iter().map(|item| match item {
        Ok(entry) => Ok((entry.puzzle, Some(entry.alphabet))),
        Err(error) => Err(with_keywords(format!("line {}: {error}", error.line()))),
    });
    entries.collect()
}

impl Puzzle for Written {
    fn page(&self, Tracing { trace, watch, .. }: Tracing<'_>) -> PyResult<String> {
        Ok(trace.page(&mut library::textbook(&self.0, self.1), watch))
    }

    fn picture(&self, row: Row) -> Option<Picture> {
        let Row::Grid(grid) = row else { return None };
        library::picture(&self.0, &grid, self.1)
    }

    fn tree(&self, aim: Aim, _: Option<u64>) -> PyResult<Box<dyn Tree>> {
        let (order, name) = match aim {
            Aim::Count | Aim::Any => (Order::Fewest, "sudoku by fewest"),
            _ => (Order::Reading, "sudoku"),
        };
        let input = format!("box={} puzzle={}", self.0.shape(), self.0);
        Ok(Box::new(Plain(
            Sudoku::new(&self.0, order),
            label(name, Sudoku::VERSION, move || input.clone()),
        )))
    }

    /// The solver is far quicker than a tree, and has the whole answer unless there are many solutions.
    fn shortcut(&self, aim: Aim, settings: &Settings) -> Result<Option<Found>, Stop> {
        let enough = match aim {
            Aim::Any => 1,
            Aim::Count if self.0.shape() == Shape::CLASSIC => FEW_SOLUTIONS,
            _ => 2,
        };
        let found = settings.watching(|watch| Solver::new().limit(enough).solve(&self.0, watch))?;
        let (limit, row) = (settings.limit.unwrap_or(u64::MAX), found.solution.map(Row::Grid));
        Ok(match aim {
            Aim::Any => Some(Found::One(row)),
            Aim::Count if found.count < enough || limit <= enough => {
                Some(Found::Count(found.count.min(limit).into()))
            }
            _ if found.count == enough => None,
            Aim::List => Some(Found::Rows(Box::new((row.filter(|_| limit > 0), 0)))),
            _ => Some(Found::One(row)),
        })
    }

    fn obstacle(&self) -> Option<String> {
        self.0.clash().map(|clash| clash.to_string())
    }
}

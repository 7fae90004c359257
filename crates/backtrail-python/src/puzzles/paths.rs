//! Knight's tours and mazes.

use std::time::{Duration, Instant};

use backtrail::{Picture, Stop, Watch};
use backtrail_problems::knight::{self as tours, Tours};
use backtrail_problems::maze::{self as mazes, Grid, Maze, Notation};
use backtrail_problems::table::Options;
use backtrail_problems::{PathCounting, TooLargeToCount};
use pyo3::prelude::*;

use super::messages::explained;
use super::{Place, Puzzle, label};
use crate::decode::Row;
use crate::escape::refused;
use crate::search::Native;
use crate::settings::Settings;
use crate::tree::{Aim, Counted, Found, Plain, Tree};
use crate::view::Tracing;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(FromPyObject)]
pub enum Drawing {
    Text(String),
    Png(Vec<u8>),
}

#[pyfunction]
pub fn knight(rows: usize, columns: usize, start: Option<Place>, closed: bool) -> PyResult<Native> {
    let mut tours = Tours::new(rows, columns).map_err(refused)?;
    if let Some(start) = start {
        tours = tours.starting_at(start.on(rows, columns)?).map_err(refused)?;
    }
    Ok(Native::new(if closed { tours.closed() } else { tours }))
}

/// The search, and the warnings. `symbols` are those of walls, open squares, the start and goals.
#[pyfunction]
pub fn maze(
    py: Python<'_>,
    drawing: Drawing,
    start: Option<Place>,
    goal: Option<Place>,
    symbols: [Vec<String>; 4],
    heading: Option<bool>,
    labels: Option<bool>,
) -> PyResult<(Native, Vec<String>)> {
    let [wall, open, start_marks, goal_marks] = symbols;
    let table = Options { heading, labels };
    let notation = Notation { wall, open, start: start_marks, goal: goal_marks, table };
    if matches!(drawing, Drawing::Png(_)) && notation != Notation::default() {
        return Err(refused("a picture has no symbols: its walls are black"));
    }
    let grid = py.detach(|| match &drawing {
        Drawing::Text(text) => Grid::from_text(text, Some(&notation)),
        Drawing::Png(file) => Grid::from_png(file),
    });
    let grid = grid.map_err(|error| refused(explained(&error)))?;
    let notes = grid.notes().iter().map(explained).collect();
    let [start, goal] =
        [start, goal].map(|end| end.map(|end| end.on(grid.rows(), grid.columns())).transpose());
    Ok((Native::new(grid.with_ends(start?, goal?).map_err(refused)?), notes))
}

impl Puzzle for Tours {
    fn page(&self, Tracing { trace, watch, .. }: Tracing<'_>) -> PyResult<String> {
        Ok(trace.page(&mut tours::Listing::new(self).map_err(refused)?, watch))
    }

    fn picture(&self, row: Row) -> Option<Picture> {
        let Row::Squares(squares) = row else { return None };
        tours::picture(self, squares)
    }

    fn tree(&self, aim: Aim, limit: Option<u64>) -> PyResult<Box<dyn Tree>> {
        let tours = *self;
        let label = |name, version| label(name, version, move || tours.identity());
        if aim == Aim::Count && PathCounting::suits(limit) && self.obstacle().is_none() {
            let problem = tours::counting(self).map_err(refused)?;
            return Ok(Box::new(Counted(problem, label("knight by edges", PathCounting::VERSION))));
        }
        let problem = tours::Listing::new(self).map_err(refused)?;
        Ok(Box::new(Plain(problem, label("knight by squares", tours::Listing::VERSION))))
    }

    fn shortcut(&self, aim: Aim, settings: &Settings) -> Result<Option<Found>, Stop> {
        match aim {
            Aim::Any => settings.watching(|watch| {
                Some(Some(Found::One(tours::find(self, watch)?.map(Into::into))))
            }),
            Aim::Count if settings.limit.is_none() && self.obstacle().is_none() => {
                Ok(sweep(|_| tours::counting(self).ok(), settings))
            }
            _ => Ok(None),
        }
    }

    fn obstacle(&self) -> Option<String> {
        Tours::obstacle(self).map(|obstacle| obstacle.to_string())
    }
}

impl Puzzle for Maze {
    fn page(&self, Tracing { trace, watch, .. }: Tracing<'_>) -> PyResult<String> {
        Ok(trace.page(&mut mazes::textbook(self), watch))
    }

    fn picture(&self, row: Row) -> Option<Picture> {
        let Row::Squares(squares) = row else { return None };
        mazes::picture(self, squares)
    }

    fn tree(&self, aim: Aim, limit: Option<u64>) -> PyResult<Box<dyn Tree>> {
        if aim == Aim::Count && PathCounting::suits(limit) {
            return counted(self, mazes::counting(self));
        }
        let maze = self.clone();
        let label = label("maze", mazes::Listing::VERSION, move || maze.identity());
        Ok(Box::new(Plain(mazes::Listing::new(self), label)))
    }

    fn plan(&self, aim: Aim, settings: &Settings) -> Result<PyResult<Box<dyn Tree>>, Stop> {
        if aim == Aim::Count && PathCounting::suits(settings.limit) {
            let problem = settings.watching(|watch| mazes::counting_until(self, watch))?;
            return Ok(counted(self, problem));
        }
        Ok(self.tree(aim, settings.limit))
    }

    fn shortcut(&self, aim: Aim, settings: &Settings) -> Result<Option<Found>, Stop> {
        let method = match aim {
            Aim::Any => mazes::shortest,
            Aim::First => mazes::first,
            Aim::Count if settings.limit.is_none() => {
                return Ok(sweep(|watch| mazes::counting_until(self, watch)?.ok(), settings));
            }
            _ => return Ok(None),
        };
        settings.watching(|watch| Some(Some(Found::One(method(self, watch)?.map(Into::into)))))
    }
}

fn counted(maze: &Maze, problem: Result<PathCounting, TooLargeToCount>) -> PyResult<Box<dyn Tree>> {
    let maze = maze.clone();
    let label = label("maze by edges", PathCounting::VERSION, move || maze.identity());
    Ok(Box::new(Counted(problem.map_err(refused)?, label)))
}

/// Where it gives up, the search takes over, and stops at once if that was the reason.
fn sweep(
    plan: impl FnOnce(&Watch<'_>) -> Option<PathCounting>,
    settings: &Settings,
) -> Option<Found> {
    let (start, mut reported) = (Instant::now(), Instant::now());
    let report = |fraction| {
        if reported.elapsed() >= REPORT_INTERVAL {
            settings.report(start, fraction);
            reported = Instant::now();
        }
    };
    let count = settings.watching(|watch| plan(watch)?.sweep(settings.memory, watch, report));
    count.ok().map(Found::Count)
}

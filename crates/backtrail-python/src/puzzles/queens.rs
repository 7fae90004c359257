//! N-Queens.

use backtrail::{Picture, Stop};
use backtrail_problems::queens::{
    Answer, Board, Counting, Distinct, Listing, Lookahead, Order, Queens, VERSION, any, picture,
    textbook,
};
use pyo3::prelude::*;

use super::{Place, Puzzle, label};
use crate::decode::Row;
use crate::escape::refused;
use crate::search::Native;
use crate::settings::Settings;
use crate::tree::{Aim, Counted, Found, Plain, Portable, Tree};
use crate::view::Tracing;

struct Placing {
    board: Board,
    distinct: bool,
    order: Order,
}

#[pyfunction]
pub fn queens(
    size: usize,
    fixed: Vec<Place>,
    banned: Vec<Place>,
    distinct: bool,
    by_columns: bool,
) -> PyResult<Native> {
    let mut board = Board::new(size).map_err(refused)?;
    for place in fixed {
        board.fix(place.on(size, size)?).map_err(refused)?;
    }
    for place in banned {
        board.ban(place.on(size, size)?).map_err(refused)?;
    }
    Ok(Native::new(Placing {
        board,
        distinct,
        order: if by_columns { Order::Columns } else { Order::Rows },
    }))
}

impl Puzzle for Placing {
    fn page(&self, Tracing { trace, watch, .. }: Tracing<'_>) -> PyResult<String> {
        let Self { board, distinct, order } = self;
        Ok(match Queens::new(board, *order) {
            Ok(queens) if *distinct => trace.page(&mut textbook(Distinct::new(queens)), watch),
            Ok(queens) => trace.page(&mut textbook(queens), watch),
            Err(_) => {
                trace.page(&mut textbook(Lookahead::new(board, *order).map_err(refused)?), watch)
            }
        })
    }

    fn picture(&self, row: Row) -> Option<Picture> {
        let Row::Numbers(columns) = row else { return None };
        picture(&self.board, &columns)
    }

    fn tree(&self, aim: Aim, limit: Option<u64>) -> PyResult<Box<dyn Tree>> {
        let Self { board, distinct, order } = self;
        if aim == Aim::Count && Counting::suits(board, *distinct, limit) {
            let problem =
                if *distinct { Counting::distinct(board.size()) } else { Counting::new(board) };
            let input = board.identity(*distinct, None);
            let label = label("queens by halves", Counting::VERSION, move || input.clone());
            Ok(Box::new(Counted(problem.map_err(refused)?, label)))
        } else if matches!(aim, Aim::Count | Aim::List) && board.size() <= Queens::MAX_SIZE {
            Ok(self.listing(Queens::new(board, *order).map_err(refused)?, "queens"))
        } else {
            Ok(self
                .listing(Lookahead::new(board, *order).map_err(refused)?, "queens with look-ahead"))
        }
    }

    fn shortcut(&self, aim: Aim, settings: &Settings) -> Result<Option<Found>, Stop> {
        if aim != Aim::Any || self.distinct {
            return Ok(None);
        }
        settings.watching(|watch| match any(&self.board, watch) {
            Answer::Found(columns) => Some(Some(Found::One(Some(columns.into())))),
            Answer::NoneExists => Some(Some(Found::One(None))),
            _ => None,
        })
    }

    fn obstacle(&self) -> Option<String> {
        self.board.clash().map(|clash| clash.to_string())
    }
}

impl Placing {
    fn listing<P: Listing + Portable>(&self, listing: P, name: &'static str) -> Box<dyn Tree>
    where
        Distinct<P>: Portable,
    {
        let input = self.board.identity(self.distinct, Some(self.order));
        let label = label(name, VERSION, move || input.clone());
        if self.distinct {
            Box::new(Plain(Distinct::new(listing), label))
        } else {
            Box::new(Plain(listing, label))
        }
    }
}

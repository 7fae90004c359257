//! The puzzle as given: a size, fixed queens and banned squares.

use std::collections::{BTreeSet, HashMap};

use super::Order;
use crate::square::off_board;
use crate::{Error, Square};

/// A square board with the queens that must stand on it and the squares that must stay empty.
/// It takes memory for those alone.
///
/// ```
/// use backtrail_problems::queens::Board;
///
/// let mut board = Board::new(8)?;
/// board.fix(board.square("b4")?)?;
/// board.ban(board.square("0,0")?)?;
/// assert!(board.fix(board.square("a8")?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    fixed: BTreeSet<Square>,
    banned: BTreeSet<Square>,
}

impl Board {
    /// The largest size.
    pub const MAX_SIZE: usize = 10_000_000;

    /// An empty board of `size` rows and columns.
    pub fn new(size: usize) -> Result<Self, Error> {
        if size > Self::MAX_SIZE {
            let message =
                format!("a board of size {size} is too large: the largest is {}", Self::MAX_SIZE);
            return Err(Error::new(message));
        }
        Ok(Self { size, fixed: BTreeSet::new(), banned: BTreeSet::new() })
    }

    /// The number of rows, of columns and of queens in a solution.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Reads a square of this board, as [`Square::parse`] does.
    pub fn square(&self, text: &str) -> Result<Square, Error> {
        Square::parse(text, self.size, self.size)
    }

    /// Requires a queen on `square`. It may attack another: see [`clash`](Self::clash).
    pub fn fix(&mut self, square: Square) -> Result<(), Error> {
        self.check(square, &self.banned)?;
        self.fixed.insert(square);
        Ok(())
    }

    /// Forbids a queen on `square`.
    pub fn ban(&mut self, square: Square) -> Result<(), Error> {
        self.check(square, &self.fixed)?;
        self.banned.insert(square);
        Ok(())
    }

    /// The squares of the fixed queens, in reading order.
    pub fn fixed(&self) -> impl Iterator<Item = Square> + '_ {
        self.fixed.iter().copied()
    }

    /// The banned squares, in reading order.
    pub fn banned(&self) -> impl Iterator<Item = Square> + '_ {
        self.banned.iter().copied()
    }

    /// What checkpoints know a search of this board by. Only a listing has an `order`.
    pub fn identity(&self, distinct: bool, order: Option<Order>) -> String {
        let order = match order {
            Some(Order::Rows) => " by=rows",
            Some(Order::Columns) => " by=columns",
            None => "",
        };
        let fixed = self.fixed().map(|square| format!(" Q{square}"));
        let squares: String =
            fixed.chain(self.banned().map(|square| format!(" x{square}"))).collect();
        format!("n={} distinct={distinct}{order}{squares}", self.size())
    }

    /// Says which two fixed queens attack each other, if any do. The board then has no solution.
    pub fn clash(&self) -> Option<String> {
        let mut occupants = HashMap::new();
        self.fixed().find_map(|queen| {
            let Square { row, column } = queen;
            let lines = [row, column, row + column, row + self.size - column];
            let attacker =
                lines.into_iter().enumerate().find_map(|line| occupants.insert(line, queen))?;
            let [first, second] = [attacker, queen].map(|queen| queen.name(self.size));
            Some(format!("the fixed queens on {first} and {second} attack each other"))
        })
    }

    pub(super) fn is_banned(&self, square: Square) -> bool {
        self.banned.contains(&square)
    }

    /// Whether nothing is fixed and nothing is banned.
    pub(crate) fn is_free(&self) -> bool {
        self.fixed.is_empty() && self.banned.is_empty()
    }

    /// For each row, the columns that are neither banned nor attacked by a fixed queen; bit 0 is
    /// the leftmost. It is `None` above size 64.
    pub(super) fn allowed_columns(&self) -> Option<Vec<u64>> {
        let spare_bits = 64_usize.checked_sub(self.size)?;
        let mut allowed: Vec<u64> = (0..self.size).map(|_| u64::MAX >> spare_bits).collect();
        for Square { row, column } in self.banned() {
            allowed[row] &= !(1 << column);
        }
        for queen in self.fixed() {
            let bit = 1_u64 << queen.column;
            for (row, columns) in allowed.iter_mut().enumerate() {
                *columns &= match row.abs_diff(queen.row) {
                    0 => bit,
                    distance => !(bit | bit << distance | bit >> distance),
                };
            }
        }
        Some(allowed)
    }

    /// Whether queens in these columns, one a row, include every fixed queen and obey every ban.
    pub(super) fn admits(&self, column_of: impl Fn(usize) -> usize) -> bool {
        self.fixed().all(|queen| column_of(queen.row) == queen.column)
            && (0..self.size).all(|row| !self.is_banned(Square::new(row, column_of(row))))
    }

    /// The board to search row by row in order to search this one in `order`.
    pub(super) fn turned_for(&self, order: Order) -> Self {
        match order {
            Order::Rows => self.clone(),
            Order::Columns => Self {
                size: self.size,
                fixed: self.fixed().map(Square::transposed).collect(),
                banned: self.banned().map(Square::transposed).collect(),
            },
        }
    }

    fn check(&self, square: Square, opposed: &BTreeSet<Square>) -> Result<(), Error> {
        let size = self.size;
        if square.row >= size || square.column >= size {
            return Err(off_board(&square.to_string(), size, size));
        }
        if opposed.contains(&square) {
            let why = "has a fixed queen and is also banned: drop one of the two";
            return Err(Error::new(format!("{} {why}", square.name(size))));
        }
        Ok(())
    }
}

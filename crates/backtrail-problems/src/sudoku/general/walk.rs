//! A depth-first walk that fills in singles and then guesses at the cell with fewest candidates.
//!
//! It stores no candidates, only the values that each house has used. The blanks are one list with
//! the filled ones at its front, so going back copies nothing and a sweep sees only open cells.

use backtrail::Bits;

use super::{Halt, Tally};
use crate::sudoku::puzzle::Cells;
use crate::sudoku::rules::{Contradiction, is_several};
use crate::sudoku::{Puzzle, Shape};

/// A set of values for each row, each column and each box.
type Houses = [[u32; Shape::MAX_SIDE]; 3];

#[derive(Clone, Copy)]
struct Blank {
    cell: u16,
    houses: [u8; 3],
    allowed: u32,
    /// Its value if it is filled, and otherwise its candidates at the last sweep.
    values: u32,
}

impl Blank {
    /// The union of the sets of its three houses.
    #[inline]
    fn union(&self, sets: &Houses) -> u32 {
        (0..3).fold(0, |union, kind| union | sets[kind][usize::from(self.houses[kind])])
    }

    #[inline]
    fn toggle(&self, sets: &mut Houses) {
        for (sets, house) in sets.iter_mut().zip(self.houses) {
            sets[usize::from(house)] ^= self.values;
        }
    }
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    used: Houses,
    blanks: Vec<Blank>,
    filled: usize,
    dead_ends: u64,
    /// The dead ends allowed at first, and for each solution.
    allowance: u64,
}

/// Adds the solutions of `puzzle` to `tally`, until it has met too many dead ends.
pub(super) fn count(
    puzzle: &Puzzle,
    ban: Option<(usize, u32)>,
    allowance: u64,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let blanks = Vec::with_capacity(puzzle.cells().len());
    let mut walk =
        Walk { puzzle, used: Houses::default(), blanks, filled: 0, dead_ends: 0, allowance };
    match walk.read_givens(ban) {
        Ok(()) => walk.descend(tally),
        Err(Contradiction) => Ok(()),
    }
}

impl Walk<'_> {
    fn read_givens(&mut self, ban: Option<(usize, u32)>) -> Result<(), Contradiction> {
        let shape = self.puzzle.shape();
        let all = (1 << shape.side()) - 1;
        for (cell, &value) in self.puzzle.cells().iter().enumerate() {
            let banned = ban.filter(|ban| ban.0 == cell).map_or(0, |(_, values)| values);
            let houses = shape.houses_of(cell).map(|house| house as u8);
            let (allowed, values) = (all & !banned, 1 << value >> 1);
            let blank = Blank { cell: cell as u16, houses, allowed, values };
            if value == 0 {
                self.blanks.push(blank);
            } else if blank.union(&self.used) & values == 0 {
                blank.toggle(&mut self.used);
            } else {
                return Err(Contradiction);
            }
        }
        Ok(())
    }

    /// Counts the solutions below this node. The caller takes back the cells that it fills.
    fn descend(&mut self, tally: &mut Tally<'_>) -> Result<(), Halt> {
        tally.spend(4 * (1 + self.blanks.len() - self.filled))?;
        if self.fill_singles().is_err() {
            self.dead_ends += 1;
            let gives_up = self.dead_ends > self.allowance.saturating_mul(tally.found.count + 1);
            return if gives_up { Err(Halt::TooManyDeadEnds) } else { Ok(()) };
        }
        let mark = self.filled;
        let Some(most_constrained) = self.most_constrained() else {
            return tally.add(|| self.solution());
        };
        self.blanks.swap(mark, most_constrained);
        for value in Bits(self.blanks[mark].values.into()) {
            self.fill(mark, 1 << value);
            self.descend(tally)?;
            for blank in &self.blanks[mark..self.filled] {
                blank.toggle(&mut self.used);
            }
            self.filled = mark;
        }
        Ok(())
    }

    /// Afterwards every open cell has several candidates, and knows them.
    fn fill_singles(&mut self) -> Result<(), Contradiction> {
        loop {
            while self.fill_naked_singles()? {}
            if self.filled == self.blanks.len() || !self.fill_hidden_singles()? {
                return Ok(());
            }
        }
    }

    /// Fills the cells that have one candidate, and says whether there were any.
    fn fill_naked_singles(&mut self) -> Result<bool, Contradiction> {
        let mark = self.filled;
        for index in mark..self.blanks.len() {
            let blank = &mut self.blanks[index];
            let values = blank.allowed & !blank.union(&self.used);
            blank.values = values;
            if !is_several(values) {
                (values != 0).then_some(()).ok_or(Contradiction)?;
                self.fill(index, values);
            }
        }
        Ok(self.filled > mark)
    }

    /// Fills in the values that have one place in a house, and says whether there were any.
    fn fill_hidden_singles(&mut self) -> Result<bool, Contradiction> {
        let (mark, side) = (self.filled, self.puzzle.shape().side());
        let all = (1 << side) - 1;
        let (mut seen, mut unique) = (self.used, [[all; Shape::MAX_SIDE]; 3]);
        for blank in &self.blanks[mark..] {
            for (kind, house) in blank.houses.map(usize::from).into_iter().enumerate() {
                unique[kind][house] &= !(seen[kind][house] & blank.values);
                seen[kind][house] |= blank.values;
            }
        }
        if seen.iter().any(|houses| houses[..side].iter().any(|&values| values != all)) {
            return Err(Contradiction);
        }
        for index in mark..self.blanks.len() {
            let blank = &self.blanks[index];
            let needed = blank.values & blank.union(&unique);
            if needed != 0 {
                if is_several(needed) || needed & blank.union(&self.used) != 0 {
                    return Err(Contradiction);
                }
                self.fill(index, needed);
            }
        }
        Ok(self.filled > mark)
    }

    #[inline]
    fn fill(&mut self, index: usize, value: u32) {
        self.blanks[index].values = value;
        self.blanks[index].toggle(&mut self.used);
        self.blanks.swap(self.filled, index);
        self.filled += 1;
    }

    /// The open cell with fewest candidates. Ties go in reading order, which finishes houses.
    fn most_constrained(&self) -> Option<usize> {
        let rank = |blank: &Blank| blank.values.count_ones() << 16 | u32::from(blank.cell);
        (self.filled..self.blanks.len()).min_by_key(|&index| rank(&self.blanks[index]))
    }

    fn solution(&self) -> Puzzle {
        let mut cells = Cells::from_slice(self.puzzle.cells());
        for blank in &self.blanks {
            cells[usize::from(blank.cell)] = blank.values.trailing_zeros() as u8 + 1;
        }
        Puzzle::from_checked(self.puzzle.shape(), cells)
    }
}

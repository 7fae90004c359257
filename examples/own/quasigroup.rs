//! Completes a Latin square. A plain search solves many of these at once, and is stuck on others.

use backtrail::{Bits, Problem, Search, Stop};

#[derive(Clone)]
pub struct Quasigroup {
    square: Vec<Vec<Option<u32>>>,
    holes: Vec<(usize, usize)>,
    /// The symbols that each row and each column lacks.
    rows: Vec<u64>,
    columns: Vec<u64>,
}

impl Quasigroup {
    /// A shuffled addition table with 70% of its cells erased.
    pub fn random(order: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let [mut across, mut down] = [(); 2].map(|()| Vec::from_iter(0..order));
        random.shuffle(&mut across);
        random.shuffle(&mut down);
        let (mut rows, mut columns, mut holes) = (vec![0; order], vec![0; order], Vec::new());
        let mut square = vec![vec![None; order]; order];
        for (row, column) in (0..order * order).map(|cell| (cell / order, cell % order)) {
            let symbol = ((down[row] + across[column]) % order) as u32;
            if random.u32(..100) < 70 {
                holes.push((row, column));
                rows[row] |= 1 << symbol;
                columns[column] |= 1 << symbol;
            } else {
                square[row][column] = Some(symbol);
            }
        }
        Self { square, holes, rows, columns }
    }

    fn set(&mut self, (row, column, symbol): (usize, usize, u32), is_filled: bool) {
        self.square[row][column] = is_filled.then_some(symbol);
        self.rows[row] ^= 1 << symbol;
        self.columns[column] ^= 1 << symbol;
    }
}

impl Problem for Quasigroup {
    type Choice = (usize, usize, u32);
    type Choices = Vec<Self::Choice>;
    type Solution = Vec<Vec<u32>>;

    /// The symbols for the hole that has the fewest.
    fn choices(&self) -> Self::Choices {
        let symbols = |row: usize, column: usize| self.rows[row] & self.columns[column];
        let open = self.holes.iter().filter(|&&(row, column)| self.square[row][column].is_none());
        let hole = open.min_by_key(|&&(row, column)| symbols(row, column).count_ones());
        let Some(&(row, column)) = hole else { return Vec::new() };
        Bits(symbols(row, column)).map(|symbol| (row, column, symbol)).collect()
    }

    fn make(&mut self, choice: Self::Choice) {
        self.set(choice, true);
    }

    fn undo(&mut self, choice: Self::Choice) {
        self.set(choice, false);
    }

    fn is_solution(&self) -> bool {
        self.rows.iter().all(|&lacking| lacking == 0)
    }

    fn solution(&self) -> Self::Solution {
        self.square.iter().map(|row| row.iter().flatten().copied().collect()).collect()
    }
}

fn main() -> Result<(), Stop> {
    let search = || Search::new(Quasigroup::random(20, 2)).max_nodes(1_000_000);
    println!("plain: {:?}", search().any().status());
    let outcome = search().restarts(0).any();
    println!("with restarts: {} nodes", outcome.stats().nodes);
    outcome.answer()?.iter().flatten().for_each(|row| println!("{row:2?}"));
    Ok(())
}

#[test]
fn restarts_complete_a_square_on_which_a_plain_search_is_stuck() {
    let puzzle = Quasigroup::random(20, 2);
    let search = || Search::new(puzzle.clone()).max_nodes(20_000);
    assert_eq!(search().any().answer(), Err(Stop::NodeLimit));
    let square = search().restarts(0).any().answer().unwrap().unwrap();
    for (at, given) in puzzle.square.iter().enumerate() {
        assert!(
            given.iter().zip(&square[at]).all(|(given, &found)| given.unwrap_or(found) == found)
        );
        for mut line in [square[at].clone(), square.iter().map(|row| row[at]).collect()] {
            line.sort_unstable();
            assert_eq!(line, Vec::from_iter(0..20));
        }
    }
}

//! The ways to tile a board with dominoes. There are far too many to visit, so a key shares counts.

use backtrail::{Problem, Search, Stop};

/// Bit `row * width + column` of `empty` is a cell. Each domino covers the first empty one.
#[derive(Clone)]
pub struct Dominoes {
    width: u32,
    empty: u128,
    laid: Vec<u128>,
}

impl Dominoes {
    /// The board and one more row must have 128 cells at most.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, empty: (1 << (width * height)) - 1, laid: Vec::new() }
    }
}

impl Problem for Dominoes {
    type Choice = u128;
    type Choices = Vec<u128>;
    type Solution = Vec<u128>;

    fn choices(&self) -> Vec<u128> {
        if self.empty == 0 {
            return Vec::new();
        }
        let cell = self.empty.trailing_zeros();
        let [across, down] = [1, self.width].map(|step| (1 << cell) | (1 << (cell + step)));
        if cell % self.width == self.width - 1 { vec![down] } else { vec![across, down] }
    }

    fn is_valid(&self, domino: u128) -> bool {
        self.empty & domino == domino
    }

    fn make(&mut self, domino: u128) {
        self.empty ^= domino;
        self.laid.push(domino);
    }

    fn undo(&mut self, domino: u128) {
        self.empty ^= domino;
        self.laid.pop();
    }

    fn is_solution(&self) -> bool {
        self.empty == 0
    }

    fn solution(&self) -> Vec<u128> {
        self.laid.clone()
    }

    /// The rest depends on which cells are empty, and not on how the others were covered.
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        Some([self.empty as u64, (self.empty >> 64) as u64])
    }
}

fn main() -> Result<(), Stop> {
    println!("{}", Search::new(Dominoes::new(10, 10)).count().answer()?);
    Ok(())
}

#[test]
fn square_boards_have_the_published_numbers_of_tilings() {
    backtrail::check(Dominoes::new(4, 5)).unwrap();
    // OEIS A004003.
    for (half, tilings) in (1..).zip([2, 36, 6728, 12_988_816, 258_584_046_368]) {
        let board = Dominoes::new(2 * half, 2 * half);
        assert_eq!(Search::new(board).count().answer().unwrap(), tilings);
    }
}

//! The ways to pay a sum with coins, each of which may be used many times.

use backtrail::{Problem, Search, Stop};

#[derive(Clone)]
struct Change {
    coins: Vec<u32>,
    owed: u32,
    /// Positions in `coins`. They never fall, so that each combination comes up once.
    paid: Vec<usize>,
}

impl Problem for Change {
    type Choice = usize;
    type Choices = std::ops::Range<usize>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Self::Choices {
        self.paid.last().copied().unwrap_or(0)..self.coins.len()
    }

    fn is_valid(&self, coin: usize) -> bool {
        self.coins[coin] <= self.owed
    }

    fn make(&mut self, coin: usize) {
        self.owed -= self.coins[coin];
        self.paid.push(coin);
    }

    fn undo(&mut self, coin: usize) {
        self.owed += self.coins[coin];
        self.paid.pop();
    }

    fn is_solution(&self) -> bool {
        self.owed == 0
    }

    fn solution(&self) -> Vec<u32> {
        self.paid.iter().map(|&coin| self.coins[coin]).collect()
    }
}

fn change(coins: &[u32], owed: u32) -> Change {
    Change { coins: coins.to_vec(), owed, paid: Vec::new() }
}

fn main() -> Result<(), Stop> {
    for coins in Search::new(change(&[2, 3, 6, 7], 12)).solutions() {
        println!("{coins:?}");
    }
    let ways = Search::new(change(&[200, 100, 50, 20, 10, 5, 2, 1], 200)).parallel().count();
    println!("{} ways to pay two pounds", ways.answer()?);
    Ok(())
}

#[test]
fn seven_is_paid_in_two_ways() {
    backtrail::check(change(&[2, 3, 6, 7], 20)).unwrap();
    assert!(Search::new(change(&[2, 3, 6, 7], 7)).solutions().eq([vec![2, 2, 3], vec![7]]));
}

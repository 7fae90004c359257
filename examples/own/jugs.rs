//! Halves a jug of water in the fewest pourings. Water can go back and forth for ever, so a plain
//! search never leaves its first branch.

use backtrail::{Objective, Problem, Search, Stop, Strategy};

#[derive(Clone)]
pub struct Jugs {
    sizes: [u32; 3],
    /// What the jugs held at the start and after each pouring.
    levels: Vec<[u32; 3]>,
}

impl Jugs {
    /// The first jug is full.
    pub fn new(sizes: [u32; 3]) -> Self {
        Self { sizes, levels: vec![[sizes[0], 0, 0]] }
    }

    fn now(&self) -> [u32; 3] {
        self.levels[self.levels.len() - 1]
    }

    fn amount(&self, (from, to): (usize, usize)) -> u32 {
        self.now()[from].min(self.sizes[to] - self.now()[to])
    }
}

impl Problem for Jugs {
    type Choice = (usize, usize);
    type Choices = [(usize, usize); 6];
    type Solution = Vec<[u32; 3]>;

    fn choices(&self) -> Self::Choices {
        [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]
    }

    fn is_valid(&self, pouring: Self::Choice) -> bool {
        self.amount(pouring) > 0
    }

    fn make(&mut self, (from, to): Self::Choice) {
        let (mut next, amount) = (self.now(), self.amount((from, to)));
        next[from] -= amount;
        next[to] += amount;
        self.levels.push(next);
    }

    fn undo(&mut self, _: Self::Choice) {
        self.levels.pop();
    }

    fn is_solution(&self) -> bool {
        self.now() == [self.sizes[0] / 2, self.sizes[0] / 2, 0]
    }

    fn solution(&self) -> Self::Solution {
        self.levels.clone()
    }
}

impl Objective for Jugs {
    type Cost = usize;

    fn cost(&self) -> usize {
        self.levels.len() - 1
    }

    /// Going on cannot take a pouring back. This is what lets the search end.
    fn bound(&self) -> Option<usize> {
        Some(self.cost())
    }
}

fn main() -> Result<(), Stop> {
    let outcome = Search::new(Jugs::new([8, 5, 3])).strategy(Strategy::Deepening).best();
    println!("{} nodes", outcome.stats().nodes);
    println!("{:?}", outcome.answer()?.unwrap_or_default());
    Ok(())
}

#[test]
fn the_classic_puzzle_takes_seven_pourings() {
    let search = || Search::new(Jugs::new([8, 5, 3])).max_nodes(50_000);
    let levels = search().strategy(Strategy::Deepening).best().answer().unwrap().unwrap();
    assert_eq!((levels.len() - 1, levels[7]), (7, [4, 4, 0]));
    assert_eq!(search().best().partial(), None);
}

//! The most valuable load within a weight limit, by branch and bound.

use std::cmp::Reverse;

use backtrail::{Objective, Problem, Search, Stop};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Item {
    weight: u64,
    value: u64,
}

#[derive(Clone)]
struct Knapsack {
    /// The most valuable for their weight come first.
    items: Vec<Item>,
    packed: Vec<usize>,
    room: u64,
    value: u64,
}

impl Problem for Knapsack {
    type Choice = usize;
    type Choices = std::ops::Range<usize>;
    type Solution = Vec<Item>;

    fn choices(&self) -> Self::Choices {
        self.packed.last().map_or(0, |last| last + 1)..self.items.len()
    }

    fn is_valid(&self, item: usize) -> bool {
        self.items[item].weight <= self.room
    }

    fn make(&mut self, item: usize) {
        self.packed.push(item);
        self.room -= self.items[item].weight;
        self.value += self.items[item].value;
    }

    fn undo(&mut self, item: usize) {
        self.packed.pop();
        self.room += self.items[item].weight;
        self.value -= self.items[item].value;
    }

    /// Every load that fits is a solution, if not a good one.
    fn is_solution(&self) -> bool {
        true
    }

    fn solution(&self) -> Vec<Item> {
        self.packed.iter().map(|&item| self.items[item]).collect()
    }
}

impl Objective for Knapsack {
    type Cost = Reverse<u64>;

    fn cost(&self) -> Self::Cost {
        Reverse(self.value)
    }

    /// No load beats filling all the room at the rate of the best item that is left.
    fn bound(&self) -> Option<Self::Cost> {
        let best = self.items.get(self.choices().start)?;
        Some(Reverse(self.value + self.room * best.value / best.weight))
    }
}

fn knapsack(room: u64) -> Knapsack {
    let item = |i: u64| Item { weight: 10 + i * 37 % 53, value: 20 + i * 71 % 89 };
    let mut items: Vec<Item> = (0..60).map(item).collect();
    items.sort_by(|a, b| (b.value * a.weight).cmp(&(a.value * b.weight)));
    Knapsack { items, packed: Vec::new(), room, value: 0 }
}

fn main() -> Result<(), Stop> {
    let load = Search::new(knapsack(300)).parallel().best().answer()?.unwrap_or_default();
    println!("{} items, worth {}", load.len(), load.iter().map(|item| item.value).sum::<u64>());
    Ok(())
}

#[test]
fn the_best_load_is_worth_what_dynamic_programming_says() {
    backtrail::check_objective(knapsack(60)).unwrap();
    let mut worth = [0; 301];
    for Item { weight, value } in knapsack(300).items {
        for room in (weight as usize..=300).rev() {
            worth[room] = worth[room].max(worth[room - weight as usize] + value);
        }
    }
    let load = Search::new(knapsack(300)).parallel().best().answer().unwrap().unwrap();
    assert_eq!(load.iter().map(|item| item.value).sum::<u64>(), worth[300]);
}

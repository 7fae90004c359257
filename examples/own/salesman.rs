//! A short round trip through too many cities to try every order. The nearest city is usually the
//! right one to go to next, which suits limited discrepancy search.

use backtrail::{Objective, Problem, Search, Strategy};

#[derive(Clone)]
pub struct Salesman {
    cities: Vec<(i32, i32)>,
    tour: Vec<usize>,
    length: u32,
}

impl Salesman {
    pub fn random(size: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let cities = (0..size).map(|_| (random.i32(0..1000), random.i32(0..1000))).collect();
        Self { cities, tour: vec![0], length: 0 }
    }

    /// The distance from the last city of the tour, along a grid of streets.
    fn distance_to(&self, city: usize) -> u32 {
        let (from, to) = (self.cities[self.tour[self.tour.len() - 1]], self.cities[city]);
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

impl Problem for Salesman {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Solution = (u32, Vec<usize>);

    fn choices(&self) -> Vec<usize> {
        let mut left = Vec::from_iter((0..self.cities.len()).filter(|it| !self.tour.contains(it)));
        left.sort_by_key(|&city| self.distance_to(city));
        left
    }

    fn make(&mut self, city: usize) {
        self.length += self.distance_to(city);
        self.tour.push(city);
    }

    fn undo(&mut self, city: usize) {
        self.tour.pop();
        self.length -= self.distance_to(city);
    }

    fn is_solution(&self) -> bool {
        self.tour.len() == self.cities.len()
    }

    fn solution(&self) -> Self::Solution {
        (self.cost(), self.tour.clone())
    }
}

impl Objective for Salesman {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.length + self.distance_to(0)
    }

    /// No way home is shorter than the direct one.
    fn bound(&self) -> Option<u32> {
        Some(self.cost())
    }
}

fn main() {
    let search = || Search::new(Salesman::random(40, 1)).max_nodes(1_000_000);
    println!("plain: {:?}", search().best().partial());
    println!("discrepancy: {:?}", search().strategy(Strategy::Discrepancy).best().partial());
}

#[test]
fn discrepancy_finds_a_shorter_tour_early_and_the_same_one_in_the_end() {
    let search = |size| Search::new(Salesman::random(size, 1)).max_nodes(20_000);
    let early = search(40).strategy(Strategy::Discrepancy).best().partial().unwrap();
    assert!(early.0 < search(40).best().partial().unwrap().0);
    let shortest = search(7).solutions().min_by_key(|(length, _)| *length);
    assert_eq!(search(7).strategy(Strategy::Discrepancy).best().answer(), Ok(shortest));
}

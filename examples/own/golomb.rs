//! The shortest ruler on which no two pairs of marks are the same distance apart.

use backtrail::{Objective, Problem, Search, Stop};

#[derive(Clone)]
pub struct Golomb {
    size: usize,
    marks: Vec<usize>,
    is_measured: Vec<bool>,
}

impl Golomb {
    pub fn new(size: usize) -> Self {
        Self { size, marks: vec![0], is_measured: vec![false; size * size] }
    }

    fn length(&self) -> usize {
        self.marks[self.marks.len() - 1]
    }

    fn set_distances(&mut self, mark: usize, is_measured: bool) {
        for earlier in &self.marks {
            self.is_measured[mark - earlier] = is_measured;
        }
    }
}

impl Problem for Golomb {
    type Choice = usize;
    type Choices = std::ops::Range<usize>;
    type Solution = Vec<usize>;

    fn choices(&self) -> Self::Choices {
        if self.is_solution() { 0..0 } else { self.length() + 1..self.is_measured.len() }
    }

    fn is_valid(&self, mark: usize) -> bool {
        self.marks.iter().rev().all(|earlier| !self.is_measured[mark - earlier])
    }

    fn make(&mut self, mark: usize) {
        self.set_distances(mark, true);
        self.marks.push(mark);
    }

    fn undo(&mut self, mark: usize) {
        self.marks.pop();
        self.set_distances(mark, false);
    }

    fn is_solution(&self) -> bool {
        self.marks.len() == self.size
    }

    fn solution(&self) -> Vec<usize> {
        self.marks.clone()
    }
}

impl Objective for Golomb {
    type Cost = usize;

    fn cost(&self) -> usize {
        self.length()
    }

    /// The gaps after this mark all differ, so they add at least 1 + 2 + 3 and so on.
    fn cuts_off(&self, mark: usize, best: usize) -> bool {
        let gaps = self.size - self.marks.len() - 1;
        mark + gaps * (gaps + 1) / 2 >= best
    }
}

fn main() -> Result<(), Stop> {
    let search = Search::new(Golomb::new(11)).parallel().better_than(90);
    let search = search.on_improvement(|ruler| eprintln!("length {}", ruler.length()));
    println!("{:?}", search.best().answer()?.unwrap_or_default());
    Ok(())
}

#[test]
fn the_shortest_rulers_have_the_published_lengths() {
    backtrail::check_objective(Golomb::new(5)).unwrap();
    // OEIS A003022.
    for (size, length) in (2..).zip([1, 3, 6, 11, 17, 25, 34, 44]) {
        let ruler = Search::new(Golomb::new(size)).parallel().best().answer().unwrap().unwrap();
        assert_eq!(ruler.last(), Some(&length));
    }
}

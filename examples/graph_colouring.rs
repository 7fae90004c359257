//! Colouring the vertices of a graph so that no edge joins two of the same colour.

use backtrail::{Problem, Search, Stop};

#[derive(Clone)]
struct Colouring {
    neighbours: Vec<Vec<usize>>,
    palette: u8,
    /// The colours of the first few vertices.
    colours: Vec<u8>,
}

impl Problem for Colouring {
    type Choice = u8;
    type Choices = std::ops::Range<u8>;
    type Solution = Vec<u8>;

    fn choices(&self) -> Self::Choices {
        if self.is_solution() { 0..0 } else { 0..self.palette }
    }

    fn is_valid(&self, colour: u8) -> bool {
        let neighbours = &self.neighbours[self.colours.len()];
        neighbours.iter().all(|&neighbour| self.colours.get(neighbour) != Some(&colour))
    }

    fn make(&mut self, colour: u8) {
        self.colours.push(colour);
    }

    fn undo(&mut self, _: u8) {
        self.colours.pop();
    }

    fn is_solution(&self) -> bool {
        self.colours.len() == self.neighbours.len()
    }

    fn solution(&self) -> Vec<u8> {
        self.colours.clone()
    }
}

/// The Petersen graph: a pentagon, with a spoke from each corner to a pentagram.
fn petersen(palette: u8) -> Colouring {
    let pentagon = (0..5).map(|i| vec![(i + 1) % 5, (i + 4) % 5, i + 5]);
    let pentagram = (0..5).map(|i| vec![5 + (i + 2) % 5, 5 + (i + 3) % 5, i]);
    Colouring { neighbours: pentagon.chain(pentagram).collect(), palette, colours: Vec::new() }
}

fn main() -> Result<(), Stop> {
    for palette in 2..=4 {
        let count = Search::new(petersen(palette)).parallel().count().answer()?;
        match Search::new(petersen(palette)).first().answer()? {
            Some(colours) => println!("{palette} colours: {count} ways, such as {colours:?}"),
            None => println!("{palette} colours are too few"),
        }
    }
    Ok(())
}

#[test]
fn counts_match_the_chromatic_polynomial() {
    backtrail::check(petersen(3)).unwrap();
    for (palette, ways) in [(2, 0), (3, 120), (4, 12_960)] {
        assert_eq!(Search::new(petersen(palette)).parallel().count().answer().unwrap(), ways);
    }
}

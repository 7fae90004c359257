//! Every way to find paths, against the textbook search.

use backtrail::{Search, Watch};
use backtrail_problems::Square;
use backtrail_problems::maze::textbook::Paths;
use backtrail_problems::maze::{self, Grid, Listing, Maze, Route};
use fastrand::Rng;

fn random_maze(seed: u64, longest_side: usize, open_percent: u32) -> Maze {
    let mut rng = Rng::with_seed(seed);
    let (rows, columns) = (rng.usize(1..=longest_side), rng.usize(1..=longest_side));
    let ends = [(); 2].map(|()| Square::new(rng.usize(..rows), rng.usize(..columns)));
    let is_open = |square| ends.contains(&square) || rng.u32(..100) < open_percent;
    Grid::from_fn(rows, columns, is_open).with_ends(Some(ends[0]), Some(ends[1])).unwrap()
}

fn open_grid(side: usize) -> Maze {
    let ends = [0, side - 1].map(|line| Some(Square::new(line, line)));
    Grid::from_fn(side, side, |_| true).with_ends(ends[0], ends[1]).unwrap()
}

fn count(maze: &Maze) -> String {
    let counting = maze::counting(maze, &Watch::never()).unwrap().unwrap();
    Search::new(counting).memory(1 << 22).count().answer().unwrap().to_string()
}

#[test]
fn every_method_agrees_with_the_textbook() {
    let squares = |route: Route| route.squares().collect::<Vec<_>>();
    for seed in 0..2000 {
        let maze = random_maze(seed, 6, 60 + seed as u32 % 25);
        let all: Vec<_> = Search::new(Paths::new(&maze)).solutions().collect();

        let listed: Vec<_> = Search::new(Listing::new(&maze)).solutions().map(squares).collect();
        assert!(listed == all, "seed {seed}");
        assert_eq!(count(&maze), all.len().to_string(), "seed {seed}");
        let first = maze::first(&maze, &Watch::never()).unwrap().map(squares);
        assert_eq!(first.as_ref(), all.first(), "seed {seed}");
        let shortest = maze::shortest(&maze, &Watch::never()).unwrap().map(squares);
        assert_eq!(shortest.as_ref().map(Vec::len), all.iter().map(Vec::len).min(), "seed {seed}");
        assert!(shortest.is_none_or(|path| all.contains(&path)), "seed {seed}");
    }
}

#[test]
fn counts_of_larger_mazes_agree_with_the_listing() {
    const LIMIT: u64 = 20_000;
    for seed in 0..600 {
        let maze = random_maze(seed, 15, 58 + seed as u32 % 15);
        let listed = Search::new(Listing::new(&maze)).limit(LIMIT).count().answer().unwrap();
        if listed != LIMIT {
            assert_eq!(count(&maze), listed.to_string(), "seed {seed}");
        }
    }
}

#[test]
fn open_grids_have_the_counts_of_oeis_a007764() {
    let counts = ["1", "2", "12", "184", "8512", "1262816", "575780564", "789360053252"];
    for (side, expected) in (1..).zip(counts) {
        assert_eq!(count(&open_grid(side)), expected);
    }
    assert_eq!(Search::new(Paths::new(&open_grid(5))).count().answer().unwrap(), 8512);
}

#[test]
fn the_listing_stays_out_of_a_room_that_leads_nowhere() {
    let is_open = |square: Square| square.column != 1 || square.row == 0;
    let maze = Grid::from_fn(30, 30, is_open).with_ends(None, Some(Square::new(29, 0))).unwrap();
    assert_eq!(Search::new(Listing::new(&maze)).max_nodes(31).count().answer().unwrap(), 1);
}

#[test]
fn the_first_path_of_a_large_listing_is_not_searched_for_at_every_junction() {
    // The path winds through about every square, and each is a junction.
    let ends = (Some(Square::new(0, 0)), Some(Square::new(1, 0)));
    let maze = Grid::from_fn(700, 700, |_| true).with_ends(ends.0, ends.1).unwrap();
    let listed = Search::new(Listing::new(&maze)).first().answer().unwrap();
    assert!(Some(listed) == maze::first(&maze, &Watch::never()));
}

#[test]
fn direct_methods_stop_when_told() {
    assert_eq!(maze::shortest(&open_grid(9), &Watch::new(&|| true)), None);
    assert_eq!(maze::first(&open_grid(9), &Watch::new(&|| true)), None);
    assert!(maze::counting(&open_grid(9), &Watch::new(&|| true)).is_none());
}

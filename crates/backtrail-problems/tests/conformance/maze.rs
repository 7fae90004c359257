use backtrail_problems::maze::{self, Grid, Listing, Maze};
use backtrail_problems::{Format, Square};

use crate::harness::{conforms, prints_alike};

/// Mazes with a dead end and a loop, with no path, and with nowhere to go, and their counts.
fn mazes() -> [(Maze, u64); 3] {
    let read = |text, goal| Grid::from_text(text, None).unwrap().with_ends(None, goal).unwrap();
    [
        (read("S..#..\n......\n..E#..", None), 12),
        (read("S.#E\n..#.", None), 0),
        (read("S.\n..", Some(Square::new(0, 0))), 1),
    ]
}

#[test]
fn the_listing_and_the_counting_conform() {
    for (maze, count) in mazes() {
        assert_eq!(conforms(&Listing::new(&maze)), count);
        assert_eq!(
            conforms(&maze::counting(&maze, &backtrail::Watch::never()).unwrap().unwrap()),
            count
        );
    }
}

#[test]
fn drawings_are_printed_alike() {
    let [(maze, _), ..] = mazes();
    prints_alike(&Listing::new(&maze), &|listing: &Listing, out: &mut Vec<u8>| {
        maze::write(Format::Text, &maze, listing.route(), out).unwrap();
    });
}

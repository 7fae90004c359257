use backtrail::{Problem, Search};
use backtrail_problems::Square;
use backtrail_problems::knight::{Format, Listing, TourPrinter, Tours, counting};

use crate::harness::{conforms, prints_alike, recurse};

fn board(rows: usize, columns: usize) -> Tours {
    Tours::new(rows, columns).unwrap()
}

fn squares(rows: usize, columns: usize) -> Vec<Square> {
    (0..rows * columns).map(|number| Square::new(number / columns, number % columns)).collect()
}

fn listed(tours: &Tours) -> Vec<Vec<Square>> {
    let mut all = Vec::new();
    let search = Search::new(Listing::new(tours).unwrap());
    search.visit(|state| all.push(state.solution())).answer().unwrap();
    all
}

fn walked(tours: &Tours) -> Vec<Vec<Square>> {
    let mut all = Vec::new();
    recurse(&mut Listing::new(tours).unwrap(), &mut |state| all.push(state.solution()));
    all
}

fn is_a_move(from: Square, to: Square) -> bool {
    from.row.abs_diff(to.row) * from.column.abs_diff(to.column) == 2
}

/// Adds every order of `squares` that is a tour and keeps the first `placed`, with no pruning.
fn brute_force(squares: &mut [Square], placed: usize, all: &mut Vec<Vec<Square>>) {
    if placed == squares.len() {
        all.push(squares.to_vec());
    }
    for next in placed..squares.len() {
        if placed == 0 || is_a_move(squares[placed - 1], squares[next]) {
            squares.swap(placed, next);
            brute_force(squares, placed + 1, all);
            squares.swap(placed, next);
        }
    }
}

#[test]
fn the_listing_has_the_tours_that_brute_force_finds() {
    for (rows, columns) in [(1, 1), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4), (3, 7), (4, 5), (5, 4)]
    {
        let (mut expected, mut actual) = (Vec::new(), listed(&board(rows, columns)));
        brute_force(&mut squares(rows, columns), 0, &mut expected);
        assert_eq!(actual, walked(&board(rows, columns)));
        expected.sort();
        actual.sort();
        assert_eq!(actual, expected, "{rows}x{columns}");
    }
}

#[test]
fn the_listing_has_the_published_number_of_tours() {
    for (tours, count) in
        [(board(5, 5), 1728), (board(5, 6).closed(), 8), (board(6, 6).closed(), 9862)]
    {
        let mut all = listed(&tours);
        assert_eq!(all, walked(&tours));
        all.sort();
        all.dedup();
        assert_eq!(all.len(), count);
    }
}

#[test]
fn counting_agrees_with_listing_from_every_start() {
    for (rows, columns) in [(1, 1), (3, 4), (3, 8), (4, 6), (5, 5), (6, 5), (10, 3)] {
        for start in squares(rows, columns) {
            let open = board(rows, columns).starting_at(start).unwrap();
            for tours in [open, open.closed()] {
                let (all, count) = (listed(&tours), Search::new(counting(&tours).unwrap()).count());
                assert_eq!(count.answer().unwrap(), all.len() as u64, "{tours:?}");
                assert!(all.iter().all(|tour| tour[0] == start));
            }
        }
    }
}

#[test]
fn the_kernel_keeps_the_order_on_boards_that_fill_its_words() {
    let start = Square::new(3, 4);
    for tours in
        [board(8, 8), board(8, 8).starting_at(start).unwrap().closed(), board(3, 21), board(16, 4)]
    {
        let (search, mut visited) =
            (|| Search::new(Listing::new(&tours).unwrap()).limit(5000), Vec::new());
        search().visit(|state| visited.push(state.solution())).answer().unwrap();
        assert!(search().solutions().eq(visited), "{tours:?}");
    }
}

#[test]
fn small_boards_conform() {
    let from_a_corner = board(3, 7).starting_at(Square::new(0, 0)).unwrap();
    for (tours, count) in [
        (board(1, 1), 1),
        (board(4, 4), 0),
        (board(3, 4), 16),
        (from_a_corner, 8),
        (board(5, 6).closed(), 8),
    ] {
        assert_eq!(conforms(&Listing::new(&tours).unwrap()), count);
        assert_eq!(conforms(&counting(&tours).unwrap()), count);
    }
}

#[test]
fn the_printing_kernel_writes_what_the_walk_does() {
    for format in [Format::Text, Format::Json, Format::JsonLines] {
        prints_alike(&Listing::new(&board(3, 7)).unwrap(), &TourPrinter::new(format));
    }
}

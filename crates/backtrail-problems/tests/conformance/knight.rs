use backtrail::{Problem, Search};
use backtrail_problems::knight::textbook::Knight;
use backtrail_problems::knight::{Listing, TourPrinter, Tours, counting, write};
use backtrail_problems::{Format, Square};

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

#[test]
fn the_listing_has_the_tours_of_the_textbook_in_the_same_order() {
    let small = [(1, 1), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4)];
    let from = |tours: Tours, row, column| tours.starting_at(Square::new(row, column)).unwrap();
    let larger = [from(board(3, 7), 0, 0), from(board(4, 5), 0, 1), from(board(5, 4), 2, 0)];
    let closed = [board(1, 1).closed(), from(board(3, 10).closed(), 1, 4)];
    let small = small.map(|(rows, columns)| board(rows, columns));
    for tours in small.into_iter().chain(larger).chain(closed) {
        let expected: Vec<_> = Search::new(Knight::new(&tours)).solutions().collect();
        assert_eq!(listed(&tours), expected, "{tours:?}");
        assert_eq!(walked(&tours), expected, "{tours:?}");
    }
}

#[test]
fn a_tour_in_csv_has_a_field_for_each_square() {
    let mut out = Vec::new();
    write(Format::Csv, &board(3, 12), &[Square::new(0, 11), Square::new(2, 10)], &mut out).unwrap();
    assert_eq!(out, b"\"0,11\",\"2,10\"\n");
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
    for format in [Format::Text, Format::Json, Format::JsonLines, Format::Csv] {
        prints_alike(&Listing::new(&board(3, 7)).unwrap(), &TourPrinter::new(format));
    }
}

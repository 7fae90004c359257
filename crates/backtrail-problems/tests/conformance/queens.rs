//! Every search of N-Queens. The counts of free boards are from OEIS A000170 and A002562.

use backtrail::Search;
use backtrail_problems::Format;
use backtrail_problems::Simd;
use backtrail_problems::queens::{
    Board, BoardPrinter, Counting, Distinct, Listing, Lookahead, Order, Queens,
};

use crate::harness::{conforms, prints_alike, recurse};

const SOLUTIONS: [u64; 10] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352];
const CLASSES: [u64; 10] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46];
const ORDERS: [Order; 2] = [Order::Rows, Order::Columns];

fn free(size: usize) -> Board {
    Board::new(size).unwrap()
}

fn constrained_boards() -> [Board; 6] {
    let board = |size, fixed: &[&str], banned: &[&str]| {
        let mut board = free(size);
        fixed.iter().for_each(|name| board.fix(board.square(name).unwrap()).unwrap());
        banned.iter().for_each(|name| board.ban(board.square(name).unwrap()).unwrap());
        board
    };
    [
        board(8, &["b4", "d5"], &[]),
        board(9, &["e5"], &[]),
        board(7, &[], &["a1", "a7", "g1", "g7"]),
        board(9, &["c9"], &["a1", "b5", "h2", "i8"]),
        board(6, &["a1", "c3"], &[]),
        board(4, &[], &["a2", "b2", "c2", "d2"]),
    ]
}

fn solutions(listing: &impl Listing) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    recurse(&mut listing.clone(), &mut |state| all.push(state.solution()));
    all
}

fn count_by_rows(board: &Board) -> u64 {
    solutions(&Queens::new(board, Order::Rows).unwrap()).len() as u64
}

#[test]
fn listings_of_free_boards_conform() {
    for (size, order) in (0..=8).flat_map(|size| ORDERS.map(|order| (size, order))) {
        let plain = Queens::new(&free(size), order).unwrap();
        let lookahead = Lookahead::new(&free(size), order).unwrap();
        assert_eq!(conforms(&plain), SOLUTIONS[size]);
        assert_eq!(conforms(&lookahead), SOLUTIONS[size]);
        assert_eq!(solutions(&lookahead), solutions(&plain));
    }
}

#[test]
fn distinct_listings_of_free_boards_conform() {
    for (size, order) in (0..=8).flat_map(|size| ORDERS.map(|order| (size, order))) {
        let plain = Distinct::new(Queens::new(&free(size), order).unwrap());
        let lookahead = Distinct::new(Lookahead::new(&free(size), order).unwrap());
        assert_eq!(conforms(&plain), CLASSES[size]);
        assert_eq!(conforms(&lookahead), CLASSES[size]);
    }
}

#[test]
fn listings_of_constrained_boards_conform() {
    for (board, order) in constrained_boards().iter().flat_map(|it| ORDERS.map(|by| (it, by))) {
        let plain = Queens::new(board, order).unwrap();
        let lookahead = Lookahead::new(board, order).unwrap();
        assert_eq!(conforms(&plain), count_by_rows(board));
        assert_eq!(conforms(&lookahead), count_by_rows(board));
        assert_eq!(conforms(&Distinct::new(plain)), conforms(&Distinct::new(lookahead)));
    }
}

#[test]
fn counts_of_free_boards_conform_on_every_instruction_set() {
    for simd in Simd::available() {
        for size in 0..SOLUTIONS.len() {
            let all = Counting::new(&free(size)).unwrap().with_simd(simd);
            let distinct = Counting::distinct(size).unwrap().with_simd(simd);
            assert_eq!(conforms(&all), SOLUTIONS[size], "size {size} on {simd}");
            assert_eq!(conforms(&distinct), CLASSES[size], "size {size} on {simd}");
        }
    }
}

#[test]
fn counts_of_constrained_boards_conform_on_every_instruction_set() {
    for simd in Simd::available() {
        for board in constrained_boards() {
            let counting = Counting::new(&board).unwrap().with_simd(simd);
            assert_eq!(conforms(&counting), count_by_rows(&board), "{board:?} on {simd}");
        }
    }
}

#[test]
fn the_counted_boards_are_large_enough_for_the_kernel() {
    let [_, constrained, ..] = constrained_boards();
    for counting in [Counting::new(&free(8)), Counting::distinct(9), Counting::new(&constrained)] {
        assert!(Search::new(counting.unwrap()).count().stats().kernel_calls > 0);
    }
}

#[test]
fn boards_are_printed_alike_in_every_format() {
    let [constrained, ..] = constrained_boards();
    for format in [Format::Text, Format::Json, Format::JsonLines, Format::Columns, Format::Csv] {
        let printer = BoardPrinter::new(format);
        for order in ORDERS {
            for board in [&free(0), &free(3), &free(7), &constrained] {
                let plain = Queens::new(board, order).unwrap();
                prints_alike(&plain, &printer);
                prints_alike(&Distinct::new(plain), &printer);
                prints_alike(&Lookahead::new(board, order).unwrap(), &printer);
            }
        }
    }
}
